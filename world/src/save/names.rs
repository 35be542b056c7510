//! Indices to names for a save, and back again in a scenario that may have been edited since.

use crate::{
    ActionId, Bindings, Fact, Field, FieldId, HashSet, KindId, Map, Model, Others, Roster, Texts,
    Thing, Tick, Type, Value, basics::act::FORGOTTEN,
};
use alloc::{
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A way to put a value into a save by name, and to find it again.
///
/// Call it through [`Saver::save`] and [`Loader::load`]. For a struct, [`saved!`](crate::saved) implements it.
pub trait Form {
    /// The value, as a story has it.
    type Live;
    /// The value, as a save has it.
    type Saved: Serialize + DeserializeOwned;

    /// Turns the value's indices into names.
    fn to_saved(live: &Self::Live, saver: Saver) -> Self::Saved;

    /// Turns the names back. None if the value no longer fits the scenario.
    fn from_saved(saved: &Self::Saved, loader: &mut Loader) -> Option<Self::Live>;
}

/// What comes before a text, to tell it from a name.
pub(crate) const TEXT: char = '"';
/// What divides the later things of a relation.
pub(crate) const AND: &str = ", ";
/// No name can be this.
pub(crate) const UNKNOWN: &str = "?";

/// A [`Value`] in a save.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum SavedValue {
    /// A flag.
    Flag(bool),
    /// A number.
    Number(f64),
    /// A thing, a word, `none`, a text after a quotation mark, or `?` for unknown.
    Name(String),
}

/// An act in a save: the name of its action, and the names in its cast.
pub type SavedAct = (String, Vec<String>);

/// Turns indices into names, for a save.
#[derive(Clone, Copy)]
pub struct Saver<'a> {
    /// The model that the indices are into.
    pub model: &'a Model,
    /// The things that there are.
    pub roster: &'a Roster,
    /// The texts that facts hold.
    pub texts: &'a Texts,
    /// The tick of the save.
    pub now: Tick,
}

impl Saver<'_> {
    /// A value in the form `F`.
    pub fn save<F: Form>(self, live: &F::Live) -> F::Saved {
        F::to_saved(live, self)
    }

    /// Each of these values in the form `F`.
    pub fn each<'v, F: Form<Live: 'v>>(
        self,
        live: impl IntoIterator<Item = &'v F::Live>,
    ) -> Vec<F::Saved> {
        live.into_iter().map(|it| F::to_saved(it, self)).collect()
    }

    /// A thing's name. That of one which has been forgotten is empty, since another may have it now.
    pub fn thing(self, thing: Thing) -> String {
        if self.roster.is_forgotten(thing) {
            String::new()
        } else {
            self.roster.get(thing).name.to_string()
        }
    }

    /// The names of the later things of a relation.
    pub(crate) fn others(self, others: Others) -> String {
        Vec::from_iter(others.things().map(|it| self.thing(it))).join(AND)
    }

    /// The names in a cast.
    pub fn cast(self, cast: &Bindings) -> Vec<String> {
        cast.things().map(|thing| self.thing(thing)).collect()
    }

    /// A value of this field, with any thing or word by name.
    pub(crate) fn value(self, field: FieldId, value: Value) -> SavedValue {
        match self.model.schema.field(field).ty {
            _ if value == Value::UNKNOWN => SavedValue::Name(UNKNOWN.into()),
            Type::Flag => SavedValue::Flag(value.flag()),
            Type::Number => SavedValue::Number(value.number()),
            Type::Text => SavedValue::Name(format!("{TEXT}{}", self.texts.get(value))),
            Type::Word(_) => SavedValue::Name(
                value.word().map_or("none", |word| &self.model.schema.words[word]).into(),
            ),
            Type::Thing(_) | Type::Nothing => SavedValue::Name(self.thing(value.thing())),
        }
    }
}

/// Turns a save's names back into indices, in a scenario that may have been edited since.
///
/// Whatever it cannot find it gives as none, and notes once in [`Self::misfits`].
pub struct Loader<'a> {
    /// The model that the save is loaded into.
    pub model: &'a Model,
    /// What the save holds that no longer fits the scenario.
    pub misfits: Vec<String>,
    /// The scenario's files are not known to be the ones that the save was made with.
    pub is_edited: bool,
    /// The things that there are, which is more once the save's own have been made again.
    pub(crate) roster: Arc<Roster>,
    /// The moods that now fade otherwise, each as it was.
    pub(crate) retuned: Map<FieldId, Field>,
    /// The tick of the save.
    pub(crate) now: Tick,
    /// The name of each thing in the story that was saved, and what it has been found to be, once that has been asked.
    pub(crate) names: Vec<(String, Found)>,
    /// The texts that it has come across.
    pub(crate) texts: Texts,
    noted: HashSet<String>,
    fold: fn(&str) -> String,
    actions: Map<String, ActionId>,
    fields: Map<String, Vec<FieldId>>,
}

/// What has come of looking for a name.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    NotYet,
    Gone,
    Thing(Thing),
}

impl<'a> Loader<'a> {
    /// A loader for a save that was made at `now`. `fold` gives the form in which two spellings of a name are equal.
    pub fn new(model: &'a Model, roster: Arc<Roster>, now: Tick, fold: fn(&str) -> String) -> Self {
        let actions =
            model.actions.iter().map(|it| fold(&it.name)).zip((0..).map(ActionId)).collect();
        let mut fields: Map<String, Vec<FieldId>> = Map::default();
        for (index, field) in model.schema.fields.iter().enumerate() {
            fields.entry(fold(&field.name)).or_default().push(FieldId::at(index));
        }
        let (misfits, is_edited, retuned, names, noted, texts) = Default::default();
        Self {
            model,
            misfits,
            is_edited,
            roster,
            retuned,
            now,
            names,
            texts,
            noted,
            fold,
            actions,
            fields,
        }
    }

    /// A value that was saved in the form `F`, if it still fits.
    pub fn load<F: Form>(&mut self, saved: &F::Saved) -> Option<F::Live> {
        F::from_saved(saved, self)
    }

    /// Those of these values, each saved in the form `F`, that still fit.
    pub fn each<F: Form>(&mut self, saved: &[F::Saved]) -> impl Iterator<Item = F::Live> {
        saved.iter().filter_map(|it| F::from_saved(it, self))
    }

    /// Notes that something no longer fits.
    pub fn note(&mut self, message: String) {
        if self.noted.insert(message.clone()) {
            self.misfits.push(message);
        }
    }

    /// Notes that something no longer fits, and gives none.
    pub fn misfit<T>(&mut self, message: String) -> Option<T> {
        self.note(message);
        None
    }

    /// Whether two spellings are of one name.
    pub fn same_name(&self, a: &str, b: &str) -> bool {
        a == b || (self.fold)(a) == (self.fold)(b)
    }

    /// The thing of this name, or [`Thing::NONE`] for `none`.
    pub fn thing(&mut self, name: &str, kind: KindId) -> Option<Thing> {
        let schema = &self.model.schema;
        let Some(thing) = self.roster.find(&(self.fold)(name)) else {
            return self.misfit(format!("there is no longer anything called \"{name}\""));
        };
        if thing.is_none() || schema.is_a(self.roster.get(thing).kind, kind) {
            return Some(thing);
        }
        self.misfit(format!("\"{name}\" is no longer of the kind {}", schema.kind(kind).name))
    }

    /// The thing that had this index in the story that was saved.
    pub fn numbered(&mut self, saved: Thing) -> Option<Thing> {
        if let (name, Found::NotYet) = self.names.get(saved.index())? {
            self.names[saved.index()].1 =
                self.thing(&name.clone(), KindId::THING).map_or(Found::Gone, Found::Thing);
        }
        if let Found::Thing(thing) = self.names[saved.index()].1 { Some(thing) } else { None }
    }

    /// A cast of things that are [`Self::numbered`], unless one of them is gone.
    pub fn numbered_cast(&mut self, saved: Bindings) -> Option<Bindings> {
        Some(self.remembered(saved)).filter(|it| !it.0.contains(&FORGOTTEN))
    }

    /// A cast of things that are [`Self::numbered`], with any that is gone as forgotten.
    pub(crate) fn remembered(&mut self, saved: Bindings) -> Bindings {
        Bindings(saved.0.map(|it| self.numbered(it).unwrap_or(FORGOTTEN)))
    }

    /// The cast for a scope of these kinds, if the names still fill it.
    pub fn cast(&mut self, names: &[String], kinds: &[KindId]) -> Option<Bindings> {
        let mut cast = Bindings::default();
        for ((slot, name), &kind) in cast.0.iter_mut().zip(names).zip(kinds) {
            *slot = self.thing(name, kind)?;
        }
        (names.len() == kinds.len()).then_some(cast)
    }

    /// The action of this name.
    pub(super) fn action(&self, name: &str) -> Option<ActionId> {
        self.actions.get(&(self.fold)(name)).copied()
    }

    /// Fills these roles, and those of any topic in the last of them.
    pub(super) fn cast_with_topic(
        &mut self,
        names: &[String],
        mut kinds: Vec<KindId>,
    ) -> Option<Bindings> {
        let model = self.model;
        while let Some((&kind, name)) = kinds.last().zip(names.get(kinds.len().wrapping_sub(1)))
            && !model.topics.is_empty()
            && model.schema.is_a(kind, model.topics.kind)
        {
            let head = model.topics.head(self.thing(name, kind)?)?;
            kinds.extend(head.roles.iter().map(|role| role.kind));
        }
        self.cast(names, &kinds)
    }

    /// The fields of this name that are relations, or those that are not.
    pub(crate) fn fields(
        &self,
        name: &str,
        relations: bool,
    ) -> impl Iterator<Item = FieldId> + use<'_, 'a> {
        let is_wanted =
            move |field: &FieldId| self.model.schema.field(*field).is_relation() == relations;
        self.fields.get(&(self.fold)(name)).into_iter().flatten().copied().filter(is_wanted)
    }

    /// A property of `of`, or with `to`, a relation.
    pub(crate) fn fact(&mut self, name: &str, of: Thing, to: Option<&str>) -> Option<Fact> {
        let (schema, kind) = (&self.model.schema, self.roster.get(of).kind);
        let found = self
            .fields(name, to.is_some())
            .find(|&field| schema.is_a(kind, schema.field(field).owner));
        let count =
            name.strip_prefix("(count of ").and_then(|it| it.rsplit_once(' ')).map(|it| it.0);
        let field = found.or_else(|| match count {
            Some(of) => self.misfit(format!("the dialogue no longer counts {of}")),
            None => {
                self.misfit(format!("the kind {} no longer has \"{name}\"", schema.kind(kind).name))
            }
        })?;
        let (Some(to), kinds) = (to, schema.field(field).others()) else {
            return Some(Fact::property(field, of));
        };
        if to.split(AND).count() != kinds.len() {
            return self.misfit(
                count.map_or(format!("\"{name}\" is now of another number of things"), |of| {
                    format!("the dialogue now counts {of} for other roles, and so begins again")
                }),
            );
        }
        let others = to.split(AND).zip(kinds).map(|(name, &kind)| self.thing(name, kind));
        Some(Fact::relation(schema, field, of, others.collect::<Option<_>>()?))
    }

    /// A saved value, if the field can still hold it.
    pub(crate) fn value(&mut self, field: FieldId, saved: &SavedValue) -> Option<Value> {
        let (words, field) = (&self.model.schema.words, self.model.schema.field(field));
        match (saved, field.ty) {
            (SavedValue::Name(name), _) if name == UNKNOWN => Some(Value::UNKNOWN),
            (SavedValue::Name(name), Type::Text) if name.starts_with(TEXT) => {
                Some(self.texts.keep(&name[1..]))
            }
            (SavedValue::Name(name), _) if name.starts_with(TEXT) => {
                self.misfit(format!("\"{}\" is now of another type", field.name))
            }
            (&SavedValue::Flag(flag), Type::Flag) => Some(Value::from_flag(flag)),
            (&SavedValue::Number(number), Type::Number) => {
                Some(field.admit(Value::from_number(number)))
            }
            (SavedValue::Name(name), Type::Thing(kind)) => {
                self.thing(name, kind).map(Value::from_thing)
            }
            (SavedValue::Name(name), Type::Word(_)) if name == "none" => Some(Value::UNSET),
            (SavedValue::Name(name), Type::Word(_)) => {
                let is_it =
                    |it: &Value| it.word().is_some_and(|it| self.same_name(&words[it], name));
                field.words.iter().copied().find(is_it).or_else(|| {
                    self.misfit(format!("\"{}\" can no longer be \"{name}\"", field.name))
                })
            }
            _ => self.misfit(format!("\"{}\" is now of another type", field.name)),
        }
    }
}
