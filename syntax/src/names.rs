//! Names, which match without regard to case or Unicode normal form.

use crate::diagnostics::{Problem, Report, Span};
use caseless::Caseless;
use greenroom_world::{
    ActionId, FieldId, FormId, KindId, Map, Model, Role, RoleGroup, Roster, Thing, Value, limits,
};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// The kind of whatever was declared with a kind that does not exist. It fits anywhere, so that
/// one mistake gives one error.
pub const MISTAKEN: KindId = KindId(7);

/// Words that could not be told from a name where an expression expects one.
const RESERVED: [&str; 8] = ["not", "and", "or", "if", "true", "false", "none", "_"];

/// The form in which two spellings of one name are equal.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfkd().default_case_fold().nfkc().collect()
    }
}

/// Whether a name can begin with this character.
pub fn starts_name(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_start(c)
}

/// Whether this character can come in a name after its first.
pub fn continues_name(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

/// Whether `name` can be declared. If not, says why.
pub fn check_name(name: &str, span: Span, report: &Report) -> bool {
    if !name.starts_with(starts_name) || !name.chars().all(continues_name) {
        let hint = "a name is letters, digits and underscores, and starts with a letter; put anything else in a label";
        report.add(Problem::BadValue, span, format!("\"{name}\" cannot be a name")).hint(hint);
    } else if RESERVED.contains(&fold(name).as_str()) {
        let message = format!("\"{name}\" is a word of the language, and cannot be a name");
        report.add(Problem::BadValue, span, message);
    } else {
        return true;
    }
    false
}

/// The known name that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 100;
    const MOST_COMPARED: usize = 20_000;
    let name = fold(name);
    let allowed = 1 + name.chars().count() / 3;
    let plausible = |known: &&str| name.len() <= LONGEST && known.len() <= LONGEST;
    let distances = known
        .into_iter()
        .take(MOST_COMPARED)
        .filter(plausible)
        .map(|known| (strsim::osa_distance(&name, &fold(known)), known));
    distances
        .filter(|&(distance, known)| distance <= allowed && distance < known.chars().count())
        .min()
        .map(|(_, known)| known)
}

/// The names of one sort of thing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table<T> {
    what: Cow<'static, str>,
    entries: Map<String, (String, T)>,
}

impl<T: Copy> Table<T> {
    /// An empty table. `what` is the noun for its entries, in messages.
    pub fn new(what: &'static str) -> Self {
        Self { what: what.into(), entries: Map::default() }
    }

    /// What a name stands for, however it is cased.
    pub fn get(&self, name: &str) -> Option<T> {
        self.entries.get(&fold(name)).map(|(_, value)| *value)
    }

    /// Adds or replaces a name, with no checks.
    pub fn insert(&mut self, name: &str, value: T) {
        self.entries.insert(fold(name), (name.into(), value));
    }

    /// Adds a name, unless it is not one or is taken.
    pub fn declare(&mut self, name: &str, span: Span, value: T, report: &Report) -> bool {
        if let Some((first, _)) = self.entries.get(&fold(name)) {
            report.taken(&with_article(&self.what), first, span);
            return false;
        }
        let valid = check_name(name, span, report);
        if valid {
            self.insert(name, value);
        }
        valid
    }

    /// Every name as it was declared, in no fixed order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.values().map(|(name, _)| name.as_str())
    }

    /// Finds a name, or reports that it is unknown.
    pub fn require(&self, name: &str, span: Span, report: &Report) -> Option<T> {
        self.get(name).or_else(|| report.no_such(&self.what, name, span, self.names()).refuse())
    }
}

/// A noun with "a" or "an" before it.
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// Every name in a scenario but those of things, which the roster keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Names {
    /// The kinds of thing.
    pub kinds: Table<KindId>,
    /// The properties, traits and moods, by folded name. Kinds that have nothing in common may each have one of a name.
    pub properties: Map<String, Vec<FieldId>>,
    /// The relations.
    pub relations: Table<FieldId>,
    /// The named expressions, each with its index in `defined`.
    pub definitions: Table<u32>,
    /// What each of those stands for.
    pub defined: Vec<crate::Definition>,
    /// The words that properties can be set to.
    pub words: Table<Value>,
    /// The actions, and the events and rules, which are actions too.
    pub actions: Table<ActionId>,
    /// The plans, each with its index.
    pub plans: Table<u32>,
    /// The heads of topics.
    pub topics: Table<Thing>,
    /// The kinds of topic that a rule can be about.
    pub topic_kinds: Table<KindId>,
    /// The grammatical forms of phrases.
    pub forms: Table<FormId>,
    /// Whether the scenario is compiled, so that what is read now is text that comes while it plays.
    pub is_sealed: bool,
}

impl Default for Names {
    fn default() -> Self {
        Self {
            kinds: Table::new("kind"),
            properties: Map::default(),
            relations: Table::new("relation"),
            definitions: Table::new("definition"),
            defined: Vec::new(),
            words: Table::new("word"),
            actions: Table::new("action"),
            plans: Table::new("plan"),
            topics: Table::new("goal, task, fact or predicate"),
            topic_kinds: Table::new("kind of topic"),
            forms: Table::new("form"),
            is_sealed: false,
        }
    }
}

/// A role or a variable in a [`Scope`].
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name, folded.
    pub key: String,
    /// Its name as written, and its kind.
    pub role: Role,
    /// Its index in the evaluator's locals.
    pub slot: u8,
}

/// The roles and variables that an expression can name. A later one hides an earlier.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The roles and variables, in the order that they were added in.
    pub variables: Vec<Variable>,
    /// Whether a bare property is the first slot's, as it is in a `set`.
    pub has_subject: bool,
    /// Whether it is a rule's, whose last role is of a kind of topic.
    pub ends_in_a_topic: bool,
    /// An event's groups, which quantifiers can range over.
    pub groups: Vec<RoleGroup>,
}

impl Scope {
    /// A scope of these roles.
    pub fn of(roles: &[Role]) -> Self {
        let mut scope = Self::default();
        for role in roles {
            scope.add(&role.name, role.kind);
        }
        scope
    }

    /// A scope whose only name is `me`.
    pub fn me(kind: KindId) -> Self {
        Self::of(&[Role { name: "me".into(), kind }])
    }

    /// Adds a variable in the next slot, and gives that slot.
    pub fn add(&mut self, name: &str, kind: KindId) -> u8 {
        let slot = self.variables.len() as u8;
        self.add_at(name, kind, slot);
        slot
    }

    /// Adds a variable in a given slot.
    pub fn add_at(&mut self, name: &str, kind: KindId, slot: u8) {
        self.variables.push(Variable {
            key: fold(name),
            role: Role { name: name.into(), kind },
            slot,
        });
    }

    /// The innermost variable of this name.
    pub fn get(&self, name: &str) -> Option<&Variable> {
        let key = fold(name);
        self.variables.iter().rev().find(|variable| variable.key == key)
    }

    /// The group of this name.
    pub fn group(&self, name: &str) -> Option<&RoleGroup> {
        self.groups.iter().find(|group| fold(&group.name) == fold(name))
    }

    /// The name and kind of what is in each slot. One that no variable has could hold anything.
    pub fn roles_by_slot(&self) -> Vec<Role> {
        let slots = self.variables.iter().map(|it| usize::from(it.slot) + 1).max().unwrap_or(0);
        let mut roles = vec![Role { name: "".into(), kind: KindId::THING }; slots];
        self.variables.iter().for_each(|it| roles[usize::from(it.slot)] = it.role.clone());
        roles
    }

    /// The name and kind of each variable, in order.
    pub fn roles(&self) -> Vec<Role> {
        self.variables.iter().map(|variable| variable.role.clone()).collect()
    }
}

/// The thing of this name, however it is cased. `player` names the first player's character.
pub fn thing_called(model: &Model, roster: &Roster, name: &str) -> Option<Thing> {
    let key = fold(name);
    let player = || model.players.first().filter(|_| key == "player").map(|player| player.thing);
    roster.find(&key).filter(|thing| thing.is_some()).or_else(player)
}

/// All that is needed to make sense of a name.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The scenario, as far as it has been compiled.
    pub model: &'a Model,
    /// The things that there are.
    pub roster: &'a Roster,
    /// The names of everything else.
    pub names: &'a Names,
    /// Where errors and warnings go.
    pub report: &'a Report,
}

impl Context<'_> {
    /// The thing of this name, if there is one.
    pub fn thing(&self, name: &str) -> Option<Thing> {
        thing_called(self.model, self.roster, name)
    }

    /// Reports a name that is neither a thing nor in `scope`.
    pub fn no_such_thing(&self, name: &str, span: Span, scope: &Scope) {
        let message = format!("nothing here is called \"{name}\"");
        let hint = match fold(name).as_str() {
            "player" => "declare one: <player may=\"…\"/>".into(),
            "me" => "\"me\" must be one of the roles here".into(),
            key if self.roster.find(&format!("{key}_1")).is_some() => {
                format!("that is a crowd; its first member is \"{name}_1\"")
            }
            key if self.names.definitions.get(key).is_some() => {
                format!("that is a definition; give its roles, as in {name}(…)")
            }
            key if self.names.properties.contains_key(key) => {
                format!("that is a property; say whose, as in x.{name}")
            }
            _ => {
                let things = self
                    .roster
                    .things()
                    .skip(1)
                    .filter(|&it| !self.roster.is_forgotten(it))
                    .map(|thing| &*self.roster.get(thing).name);
                let known = scope
                    .variables
                    .iter()
                    .map(|variable| &*variable.role.name)
                    .chain(self.names.words.names())
                    .chain(["true", "false", "none", "now"]);
                let bare = self.names.definitions.names();
                // A thing that is being forgotten is still in the roster.
                let known = known.chain(things).chain(bare).filter(|it| *it != name);
                self.report.add(Problem::UnknownName, span, message).suggest(name, known);
                return;
            }
        };
        self.report.add(Problem::UnknownName, span, message).hint(hint);
    }

    /// The property, trait or mood of this name that things of `kind` have.
    pub fn property(&self, kind: KindId, name: &str) -> Option<FieldId> {
        let (schema, namesakes) = (&self.model.schema, self.names.properties.get(&fold(name))?);
        namesakes.iter().copied().find(|&field| schema.is_a(kind, schema.field(field).owner))
    }

    /// Whether a thing of `kind` will do where one of `wanted` is needed.
    pub fn fits(&self, kind: KindId, wanted: KindId) -> bool {
        kind == MISTAKEN || wanted == MISTAKEN || self.model.schema.is_a(kind, wanted)
    }

    /// The narrowest kind that both of these descend from.
    pub fn common_kind(&self, a: KindId, b: KindId) -> KindId {
        let schema = &self.model.schema;
        schema.lineage(a).find(|&kind| schema.is_a(b, kind)).unwrap_or_default()
    }

    /// The built-in kind that a kind descends from.
    pub fn family_kind(&self, kind: KindId) -> KindId {
        self.model.schema.lineage(kind).find(|&it| it <= MISTAKEN).unwrap_or_default()
    }

    /// Whether this is a kind of topic.
    pub fn is_topic(&self, kind: KindId) -> bool {
        let topic = self.model.topics.kind;
        topic != KindId::THING && self.model.schema.is_a(kind, topic)
    }

    /// The index of the pronouns that begin with this word.
    pub fn pronouns(&self, name: &str) -> Option<u32> {
        let at = self.model.pronouns.iter().position(|it| fold(&it.forms[0]) == fold(name))?;
        Some(at as u32)
    }

    /// A kind's name with its article, as in "a prop".
    pub fn a_kind(&self, kind: KindId) -> String {
        with_article(&self.model.schema.kind(kind).name)
    }

    /// Checks that ranging over all these kinds at once is within the limit.
    pub fn check_combinations(&self, kinds: impl Iterator<Item = KindId>, span: Span) {
        let sizes = kinds.map(|kind| self.roster.members(kind).len() as u64);
        let combinations = sizes.fold(1, u64::saturating_mul);
        if combinations > limits::COMBINATIONS {
            let message = format!(
                "this ranges over {combinations} combinations, past the limit of {}",
                limits::COMBINATIONS
            );
            self.report.add(Problem::Limit, span, message).hint("use narrower kinds");
        }
    }

    /// Whether one more thing can be called `name`. If not, says why.
    pub fn is_new_thing(&self, name: &str, span: Span) -> bool {
        if let Some(first) = self.thing(name) {
            let first = self.roster.get(first);
            self.report.taken(&self.a_kind(first.kind), &first.name, span);
        } else if self.roster.things().len() >= limits::THINGS
            || self.roster.cells() >= limits::FACTS
        {
            let message = format!(
                "this is past the limit of {} things, or of {} property values",
                limits::THINGS,
                limits::FACTS
            );
            self.report.add(Problem::Limit, span, message);
        } else {
            return check_name(name, span, self.report);
        }
        false
    }
}
