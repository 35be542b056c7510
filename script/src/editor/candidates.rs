//! What could be written at a place in a file.

use super::{
    Index, Name, Sort,
    declarations::variables,
    markup::{Cursor, Tag},
};
use crate::{grammar::Rule, library};
use Sort::{
    Action, Behavior, Ending, Function, Kind, Plan, Property, Relation, Thing, Topic, Variable,
    Word,
};
use greenroom_syntax::{continues_name, fold, functions};
use greenroom_world::limits;

const VALUES: &[Sort] = &[Variable, Thing, Word, Relation, Function, Sort::Keyword, Topic, Action];
const KEYWORDS: [&str; 18] = [
    "and",
    "or",
    "not",
    "if",
    "then",
    "else",
    "over",
    "under",
    "at least",
    "at most",
    "for every",
    "true",
    "false",
    "none",
    "unknown",
    "now",
    "clock",
    "day",
];

/// What an attribute holds.
pub(super) enum Holding {
    Names(&'static [Sort]),
    /// A name of one of these sorts, and then its arguments.
    Calls(&'static [Sort]),
    Roles,
    Expression,
    OneOf(Vec<&'static str>),
}

fn holding(tag: &str, attribute: &str) -> Holding {
    let one_of = |words: &[&'static str]| Holding::OneOf(words.into());
    match (tag, attribute) {
        (_, "roles" | "pick") => Holding::Roles,
        ("goal", "priority" | "if") => Holding::Expression,
        ("parallel", _)
        | ("goal", "by")
        | ("move.player" | "player", "at")
        | (_, "name" | "label" | "id") => Holding::Names(&[]),
        ("guise" | "reaction", "by") => one_of(&["sight", "hearing"]),
        ("predicate", "of") => one_of(&["goal", "task", "aim", "fact"]),
        ("casting", "of") => Holding::Names(&[Variable, Thing]),
        ("guise", "of") | ("reaction" | "model" | "social", "for") => {
            Holding::Names(&[Thing, Kind])
        }
        ("kind", "is") | ("affordance" | "intercept", "by") | (_, "kind" | "of" | "type") => {
            Holding::Names(&[Kind])
        }
        ("obstacle", "for") | (_, "may" | "without" | "default") => Holding::Names(&[Action]),
        ("player", "is")
        | (_, "in" | "between" | "watches" | "at" | "who" | "to" | "by" | "with" | "role" | "as") => {
            Holding::Names(&[Variable, Thing])
        }
        (_, "ending") => Holding::Names(&[Ending]),
        (_, "during") => Holding::Names(&[Word]),
        (_, "values") => Holding::Names(&[Property]),
        (
            _,
            "action" | "do" | "does" | "on" | "story" | "never" | "event" | "answers" | "nudge",
        ) => Holding::Calls(&[Action]),
        (_, "dialogue") | ("dialogue" | "jump" | "detour", "node") => Holding::Names(&[Sort::Node]),
        (_, "plan") => Holding::Calls(&[Plan]),
        (_, "behavior") => Holding::Calls(&[Behavior]),
        (_, "opens") => Holding::Calls(&[Topic]),
        (_, "library") => Holding::OneOf(library::names().collect()),
        (_, "pronouns") => one_of(&["he", "she", "they", "it"]),
        (
            _,
            "closed" | "outdoors" | "see-through" | "mutual" | "interruptible" | "background"
            | "reactive" | "planned" | "compound" | "secret",
        ) => one_of(&["true", "false"]),
        (
            _,
            "when" | "effect" | "cost" | "done" | "until" | "succeeds" | "set" | "trigger"
            | "finally" | "always" | "sight" | "muffles" | "weight",
        )
        | (
            _,
            "missed" | "importance" | "appeal" | "motive" | "salience" | "primed" | "retry" | "is"
            | "known-to" | "stance",
        ) => Holding::Expression,
        _ => Holding::Names(&[]),
    }
}

fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(continues_name).len())
}

impl Index {
    /// `at` is where a word begins.
    pub(super) fn candidates(&self, file: usize, at: usize) -> Vec<Name> {
        if self.files[file].is_yarn() {
            return self.in_yarn(file, at);
        }
        let element =
            |rule: &Rule| Name::built_in(Sort::Element, rule.tag(), &rule.outline(), rule.about);
        match self.files[file].markup.cursor(at) {
            Cursor::Element(None) => Rule::roots().map(element).collect(),
            Cursor::Element(Some(parent)) => {
                parent.rule().iter().flat_map(|it| it.children()).map(element).collect()
            }
            Cursor::Attribute(tag) => {
                let own = |rule: &Rule| {
                    let rest = &self.files[file].text()[at..];
                    rule.attributes()
                        .filter(|(name, _)| tag.get(name).is_none() || rest.starts_with(name))
                        .map(|(name, _)| Name {
                            name: name.into(),
                            sort: Sort::Attribute,
                            ..element(rule)
                        })
                        .collect()
                };
                tag.rule().map(own).unwrap_or_default()
            }
            Cursor::Value(tag, attribute, typed) => self.in_a_value((file, tag), attribute, typed),
            Cursor::Text(tag) if self.files[file].text()[..at].ends_with('[') => {
                self.of_sorts(&variables(file, tag, ""), &[Variable, Thing])
            }
            Cursor::Text(_) | Cursor::Elsewhere => Vec::new(),
        }
    }

    fn in_a_value(&self, (file, tag): (usize, Tag), attribute: &str, typed: &str) -> Vec<Name> {
        let (scope, holding) = (variables(file, tag, typed), holding(tag.name(), attribute));
        let mut names = self.held(&scope, holding, typed);
        if attribute == "set" && !typed.ends_with('.') && last_word(typed).1 != "in" {
            names.extend(self.properties(self.kind_of(&scope, "me.", 0)));
        }
        names
    }

    /// What could come after `typed`, in a value that holds this.
    pub(super) fn held(&self, scope: &[Name], holding: Holding, typed: &str) -> Vec<Name> {
        let is_outermost = typed.matches('(').count() <= typed.matches(')').count();
        let sorts = match holding {
            Holding::OneOf(words) => {
                return words.iter().map(|it| Name::built_in(Sort::Keyword, it, "", "")).collect();
            }
            Holding::Names(sorts) => sorts,
            Holding::Roles if typed.trim_end().ends_with(':') => &[Kind],
            Holding::Roles => &[Variable],
            Holding::Calls(sorts) if is_outermost => sorts,
            _ if typed.ends_with('.') => return self.properties(self.kind_of(scope, typed, 0)),
            _ if last_word(typed).1 == "in" => &[Kind, Variable],

            _ => VALUES,
        };
        self.of_sorts(scope, sorts)
    }

    fn of_sorts(&self, scope: &[Name], sorts: &[Sort]) -> Vec<Name> {
        let functions =
            functions().iter().map(|it| Name::built_in(Function, it.name(), it.call, it.about));
        let own: Vec<Name> =
            functions.chain(KEYWORDS.map(|it| Name::built_in(Sort::Keyword, it, "", ""))).collect();
        let all = || scope.iter().chain(&self.names).chain(&own);
        sorts.iter().flat_map(|sort| all().filter(move |it| it.sort == *sort)).cloned().collect()
    }

    /// The kind of what comes before the dot that `typed` ends with, if that can be told.
    fn kind_of(&self, scope: &[Name], typed: &str, depth: usize) -> Option<String> {
        let (before, word) =
            last_word(typed.strip_suffix('.').filter(|_| depth < limits::NESTING)?);
        let names = match before.ends_with('.') {
            true => self.properties(self.kind_of(scope, before, depth + 1)),
            false => self.of_sorts(scope, &[Variable, Thing]),
        };
        names.into_iter().find(|it| fold(&it.name) == fold(word)).map(|it| it.kind)
    }

    /// All of them, if the kind is not known.
    pub(super) fn properties(&self, kind: Option<String>) -> Vec<Name> {
        let declared =
            |kind: &String| self.names.iter().find(|it| it.sort == Kind && fold(&it.name) == *kind);
        let lineage =
            std::iter::successors(kind.as_ref().and_then(declared), |it| declared(&it.kind));
        let lineage: Vec<String> = lineage.take(limits::NESTING).map(|it| fold(&it.name)).collect();
        let has =
            |it: &&Name| it.sort == Property && (lineage.is_empty() || lineage.contains(&it.owner));
        self.names.iter().filter(has).cloned().collect()
    }
}
