//! Indices to names for a save, and back again in a scenario that may have been edited since.

use crate::{
    Act, ActionId, Bindings, Expr, Fact, Failure, FieldId, HashSet, KindId, Map, Model, Nature,
    OpId, Thing, Topic, Type, Value, WayId, World, Write,
};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use serde::{Deserialize, Serialize};

/// No name can be this.
const UNKNOWN: &str = "?";

/// A [`Value`] in a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum SavedValue {
    /// A flag.
    Flag(bool),
    /// A number.
    Number(f64),
    /// A thing, a word, `none`, or `?` for unknown.
    Name(String),
}

/// An act in a save: the name of its action, and the names in its cast.
pub type SavedAct = (String, Vec<String>);
/// A way in a save: its two places, and which of the ways between them it is.
pub type SavedWay = (String, String, usize);

/// A [`Failure`] in a save.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedFailure {
    /// The name of what was not found.
    Missing(String),
    /// The name of what could not be reached.
    Blocked(String),
    /// The text of the conjunct of `when` that was false.
    Unmet(String),
    /// The text of the conjunct of `succeeds` that was false.
    Unsuccessful(String),
    /// The behaviour tree failed.
    Behavior,
    /// A wait ran out.
    TimedOut,
    /// The engine could not perform a cue. This is an index into the saved excuses.
    Engine(u32),
    /// The engine never said how a cue ended.
    Unanswered,
    /// The player's character saw no way or no reason to do the task.
    Unthought,
}

/// Turns indices into names, for a save.
#[derive(Clone, Copy)]
pub struct Saver<'a> {
    /// The model that the indices are into.
    pub model: &'a Model,
    /// The world that is being saved.
    pub world: &'a World,
}

impl Saver<'_> {
    /// A thing's name.
    pub fn thing(self, thing: Thing) -> String {
        self.world.def(thing).name.to_string()
    }

    /// The names in a cast.
    pub fn cast(self, cast: &Bindings) -> Vec<String> {
        cast.things().map(|thing| self.thing(thing)).collect()
    }

    /// An act, by name.
    pub fn act(self, act: &Act) -> SavedAct {
        (self.model.action(act.action).name.to_string(), self.cast(&act.cast))
    }

    /// A way, by the names of its places.
    pub fn way(self, id: WayId) -> SavedWay {
        let [a, b] = self.model.set.way(id).places;
        (
            self.thing(a),
            self.thing(b),
            ways_between(self.model, a, b).take_while(|&way| way != id).count(),
        )
    }

    /// A value of this field, with any thing or word by name.
    pub fn value(self, field: FieldId, value: Value) -> SavedValue {
        match self.model.schema.field(field).ty {
            _ if value == Value::UNKNOWN => SavedValue::Name(UNKNOWN.into()),
            Type::Flag => SavedValue::Flag(value.flag()),
            Type::Number => SavedValue::Number(value.number()),
            Type::Word(_) => SavedValue::Name(
                value.word().map_or("none", |word| &self.model.schema.words[word]).into(),
            ),
            Type::Thing(_) | Type::Nothing => SavedValue::Name(self.thing(value.thing())),
        }
    }

    /// A failure of an act of this action, by names and text.
    pub fn failure(self, action: Option<ActionId>, failure: Failure) -> SavedFailure {
        let action = action.map(|action| self.model.action(action));
        let text = |expr: Option<&Expr>, op| expr.map_or("", |expr| expr.text_of(op)).into();
        match failure {
            Failure::Missing(thing) => SavedFailure::Missing(self.thing(thing)),
            Failure::Blocked(thing) => SavedFailure::Blocked(self.thing(thing)),
            Failure::Unmet(op) => {
                SavedFailure::Unmet(text(action.and_then(|action| action.when.as_ref()), op))
            }
            Failure::Unsuccessful(op) => SavedFailure::Unsuccessful(text(
                action.and_then(|action| action.succeeds.as_ref()),
                op,
            )),
            Failure::Behavior => SavedFailure::Behavior,
            Failure::TimedOut => SavedFailure::TimedOut,
            Failure::Engine(excuse) => SavedFailure::Engine(excuse),
            Failure::Unanswered => SavedFailure::Unanswered,
            Failure::Unthought => SavedFailure::Unthought,
        }
    }
}

fn ways_between(model: &Model, a: Thing, b: Thing) -> impl Iterator<Item = WayId> {
    model.set.place(a).ways.iter().copied().filter(move |&way| model.set.way(way).places == [a, b])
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
    /// The moods that now fade otherwise, each as it was.
    pub(crate) retuned: Map<FieldId, crate::Field>,
    pub(crate) saved_at: crate::Tick,
    noted: HashSet<String>,
    fold: fn(&str) -> String,
    actions: Map<String, ActionId>,
    fields: Map<String, Vec<FieldId>>,
}

impl<'a> Loader<'a> {
    /// A loader for a model. `fold` gives the form in which two spellings of a name are equal.
    pub fn new(model: &'a Model, fold: fn(&str) -> String) -> Self {
        let actions = model
            .actions
            .iter()
            .enumerate()
            .map(|(index, action)| (fold(&action.name), ActionId::at(index)))
            .collect();
        let mut fields: Map<String, Vec<FieldId>> = Map::default();
        for (index, field) in model.schema.fields.iter().enumerate() {
            fields.entry(fold(&field.name)).or_default().push(FieldId::at(index));
        }
        let (misfits, is_edited, retuned, saved_at, noted) = Default::default();
        Self { model, misfits, is_edited, retuned, saved_at, noted, fold, actions, fields }
    }

    /// Notes that something no longer fits, and gives none.
    pub fn misfit<T>(&mut self, message: String) -> Option<T> {
        if self.noted.insert(message.clone()) {
            self.misfits.push(message);
        }
        None
    }

    /// Whether two spellings are of one name.
    pub fn same_name(&self, a: &str, b: &str) -> bool {
        a == b || (self.fold)(a) == (self.fold)(b)
    }

    /// The thing of this name, or [`Thing::NONE`] for `none`.
    pub fn thing(&mut self, world: &World, name: &str, kind: KindId) -> Option<Thing> {
        match world.roster().find(&(self.fold)(name)) {
            Some(thing)
                if thing.is_none() || self.model.schema.is_a(world.def(thing).kind, kind) =>
            {
                Some(thing)
            }
            Some(_) => self.misfit(format!(
                "\"{name}\" is no longer of the kind {}",
                self.model.schema.kind(kind).name
            )),
            None => self.misfit(format!("there is no longer anything called \"{name}\"")),
        }
    }

    /// The cast for a scope of these kinds, if the names still fill it.
    pub fn cast(&mut self, world: &World, names: &[String], kinds: &[KindId]) -> Option<Bindings> {
        let mut cast = Bindings::default();
        for ((slot, name), &kind) in cast.0.iter_mut().zip(names).zip(kinds) {
            *slot = self.thing(world, name, kind)?;
        }
        (names.len() == kinds.len()).then_some(cast)
    }

    /// A saved act, if its action is still there and its cast still fits.
    pub fn act(&mut self, world: &World, (name, cast): &SavedAct) -> Option<Act> {
        let action = self
            .actions
            .get(&(self.fold)(name))
            .copied()
            .or_else(|| self.misfit(format!("there is no longer an action \"{name}\"")))?;
        let kinds: Vec<KindId> = self
            .model
            .action(action)
            .roles
            .iter()
            .take(cast.len().max(self.model.action(action).required()))
            .map(|role| role.kind)
            .collect();
        let filled = self.cast_with_topic(world, cast, kinds).or_else(|| {
            self.misfit(format!("{name}({}) no longer fits its roles", cast.join(", ")))
        })?;
        Some(Act { action, cast: filled })
    }

    /// Fills these roles, and those of any topic in the last of them.
    fn cast_with_topic(
        &mut self,
        world: &World,
        names: &[String],
        mut kinds: Vec<KindId>,
    ) -> Option<Bindings> {
        let model = self.model;
        while let Some((&kind, name)) = kinds.last().zip(names.get(kinds.len().wrapping_sub(1)))
            && !model.topics.is_empty()
            && model.schema.is_a(kind, model.topics.kind)
        {
            let head = model.topics.head(self.thing(world, name, kind)?)?;
            kinds.extend(head.roles.iter().map(|role| role.kind));
        }
        self.cast(world, names, &kinds)
    }

    pub(crate) fn topic(&mut self, world: &World, names: &[String]) -> Option<Topic> {
        let kinds =
            Vec::from_iter((!self.model.topics.is_empty()).then_some(self.model.topics.kind));
        self.cast_with_topic(world, names, kinds)
            .map(Topic::from)
            .or_else(|| self.misfit(format!("the topic {} no longer fits", names.join(" "))))
    }

    /// A saved way, if it is still there.
    pub fn way(&mut self, world: &World, (a, b, nth): &SavedWay) -> Option<WayId> {
        let [from, to] =
            [self.thing(world, a, KindId::PLACE)?, self.thing(world, b, KindId::PLACE)?];
        ways_between(self.model, from, to)
            .nth(*nth)
            .or_else(|| self.misfit(format!("there is no longer a way from {a} to {b}")))
    }

    /// The fields of this name that are relations, or those that are not.
    pub(crate) fn fields(
        &self,
        name: &str,
        relations: bool,
    ) -> impl Iterator<Item = FieldId> + use<'_, 'a> {
        let is_wanted = move |field: &FieldId| {
            matches!(self.model.schema.field(*field).nature, Nature::Relation { .. }) == relations
        };
        self.fields.get(&(self.fold)(name)).into_iter().flatten().copied().filter(is_wanted)
    }

    /// A property of `of`, or with `to`, a relation.
    pub fn fact(&mut self, world: &World, name: &str, of: Thing, to: Option<&str>) -> Option<Fact> {
        let schema = &self.model.schema;
        let found = self
            .fields(name, to.is_some())
            .find(|&field| schema.is_a(world.def(of).kind, schema.field(field).owner));
        let field = found.or_else(|| {
            self.misfit(format!(
                "the kind {} no longer has \"{name}\"",
                schema.kind(world.def(of).kind).name
            ))
        })?;
        match (to, &schema.field(field).nature) {
            (Some(to), &Nature::Relation { other, .. }) => {
                Some(Fact::pair(schema, field, of, self.thing(world, to, other)?))
            }
            _ => Some(Fact::property(field, of)),
        }
    }

    /// A saved value, if the field can still hold it.
    pub fn value(&mut self, world: &World, field: FieldId, saved: &SavedValue) -> Option<Value> {
        let (words, field) = (&self.model.schema.words, self.model.schema.field(field));
        match (saved, field.ty) {
            (SavedValue::Name(name), _) if name == UNKNOWN => Some(Value::UNKNOWN),
            (&SavedValue::Flag(flag), Type::Flag) => Some(Value::from_flag(flag)),
            (&SavedValue::Number(number), Type::Number) => {
                Some(field.admit(Value::from_number(number)))
            }
            (SavedValue::Name(name), Type::Thing(kind)) => {
                self.thing(world, name, kind).map(Value::from_thing)
            }
            (SavedValue::Name(name), Type::Word(_)) if name == "none" => Some(Value::UNSET),
            (SavedValue::Name(name), Type::Word(_)) => {
                let word = field.words.iter().copied().find(|word| {
                    word.word().is_some_and(|word| self.same_name(&words[word], name))
                });
                word.or_else(|| {
                    self.misfit(format!("\"{}\" can no longer be \"{name}\"", field.name))
                })
            }
            _ => self.misfit(format!("\"{}\" is now of another type", field.name)),
        }
    }

    /// A saved failure. If what it blames is gone, it still stands, and blames nothing in particular.
    pub fn failure(
        &mut self,
        world: &World,
        action: Option<ActionId>,
        saved: &SavedFailure,
    ) -> Failure {
        let action = action.map(|action| self.model.action(action));
        let conjunct = |expr: Option<&Expr>, text: &str| -> Option<OpId> {
            expr.map(|expr| {
                (0..=expr.root()).rfind(|&op| expr.text_of(op) == text).unwrap_or(expr.root())
            })
        };
        let failure = match saved {
            SavedFailure::Missing(name) => {
                self.thing(world, name, KindId::THING).map(Failure::Missing)
            }
            SavedFailure::Blocked(name) => {
                self.thing(world, name, KindId::THING).map(Failure::Blocked)
            }
            SavedFailure::Unmet(text) => {
                conjunct(action.and_then(|action| action.when.as_ref()), text).map(Failure::Unmet)
            }
            SavedFailure::Unsuccessful(text) => {
                conjunct(action.and_then(|action| action.succeeds.as_ref()), text)
                    .map(Failure::Unsuccessful)
            }
            SavedFailure::Behavior => None,
            SavedFailure::TimedOut => Some(Failure::TimedOut),
            SavedFailure::Engine(excuse) => Some(Failure::Engine(*excuse)),
            SavedFailure::Unanswered => Some(Failure::Unanswered),
            SavedFailure::Unthought => Some(Failure::Unthought),
        };
        failure.unwrap_or(Failure::Behavior)
    }
}

/// A field, whose it is, and for a relation the other.
type SavedFact = (String, String, Option<String>);

/// Part of an effect that has been worked out and not yet committed.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedWrite {
    /// A fact, and its new value.
    Set(SavedFact, SavedValue),
    /// A fact, and what is added to it.
    Add(SavedFact, f64),
    /// Who is to believe it, the fact, its value, and the tick from which a mood fades.
    Believe(String, SavedFact, SavedValue, crate::Tick),
    /// Two places, and the metres between them.
    Length([String; 2], f64),
    /// Who, from whom unless from anyone, the topic, whether it holds, and whether it is aloud.
    Tell(String, Option<String>, Vec<String>, bool, bool),
}

impl Saver<'_> {
    /// A write, by name.
    pub fn write(self, write: Write) -> SavedWrite {
        let fact = |Fact { field, of, to }| {
            (
                String::from(&*self.model.schema.field(field).name),
                self.thing(of),
                to.is_some().then(|| self.thing(to)),
            )
        };
        match write {
            Write::Set(it, value) => SavedWrite::Set(fact(it), self.value(it.field, value)),
            Write::Add(it, by) => SavedWrite::Add(fact(it), by),
            Write::Believe(who, it, cell) => SavedWrite::Believe(
                self.thing(who),
                fact(it),
                self.value(it.field, cell.value),
                cell.since,
            ),
            Write::Tell(crate::Telling { who, from, topic, holds, is_aloud }) => {
                let from = (from != crate::ANYTHING).then(|| self.thing(from));
                SavedWrite::Tell(self.thing(who), from, self.cast(topic.flat()), holds, is_aloud)
            }
            Write::Length(places, metres) => {
                SavedWrite::Length(places.map(|place| self.thing(place)), metres)
            }
        }
    }
}

impl Loader<'_> {
    /// A saved write, if all that it names is still there.
    pub fn write(&mut self, world: &World, saved: &SavedWrite) -> Option<Write> {
        let mut fact = |(field, of, to): &SavedFact| {
            self.thing(world, of, KindId::THING)
                .and_then(|of| self.fact(world, field, of, to.as_deref()))
        };
        Some(match saved {
            SavedWrite::Set(it, value) => {
                fact(it).and_then(|it| Some(Write::Set(it, self.value(world, it.field, value)?)))?
            }
            SavedWrite::Add(it, by) => Write::Add(fact(it)?, *by),
            SavedWrite::Believe(who, it, value, since) => {
                let it = fact(it)?;
                Write::Believe(
                    self.thing(world, who, KindId::CHARACTER)?,
                    it,
                    crate::Cell { value: self.value(world, it.field, value)?, since: *since },
                )
            }
            &SavedWrite::Tell(ref who, ref from, ref topic, holds, is_aloud) => {
                let mut named = |name: &str| self.thing(world, name, KindId::CHARACTER);
                let (who, from) =
                    (named(who)?, from.as_deref().map_or(Some(crate::ANYTHING), named)?);
                Write::Tell(crate::Telling {
                    who,
                    from,
                    topic: self.topic(world, topic)?,
                    holds,
                    is_aloud,
                })
            }
            SavedWrite::Length([a, b], metres) => Write::Length(
                [self.thing(world, a, KindId::PLACE)?, self.thing(world, b, KindId::PLACE)?],
                *metres,
            ),
        })
    }
}
