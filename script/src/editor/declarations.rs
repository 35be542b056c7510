//! The names that files declare, and the roles and variables that are in scope at a tag.

use super::{File, markup::Tag};
use greenroom_syntax::{continues_name, fold};
use std::ops::Range;

/// What a name is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// A role, or a variable of a pick, a pattern or a quantifier.
    Variable,
    /// A character, prop, place or other thing.
    Thing,
    /// A kind of thing.
    Kind,
    /// A property, trait, mood or value.
    Property,
    /// A relation between two things, or a named expression.
    Relation,
    /// A word that a property can hold, or a scene.
    Word,
    /// An action, affordance, event, rule, pattern or answer.
    Action,
    /// A plan.
    Plan,
    /// A behaviour tree.
    Behavior,
    /// A node of Yarn's, or a passage.
    Node,
    /// A goal, obstacle, fact or predicate.
    Topic,
    /// An ending.
    Ending,
    /// A goal of the director's pool.
    Goal,
    /// A function of the expression language.
    Function,
    /// A fixed word of the language, or of an attribute.
    Keyword,
    /// An XML element.
    Element,
    /// An XML attribute.
    Attribute,
}

/// A name that can be written in a scenario, with what an editor shows of it.
#[derive(Clone, Debug)]
pub struct Name {
    /// The name as it was declared.
    pub name: String,
    /// What it names.
    pub sort: Sort,
    /// Its start tag, or how it is called.
    pub written: String,
    /// The writer's comment on it, or else Greenroom's description.
    pub about: String,
    /// Where it is declared, unless it is part of the language.
    pub place: Option<Location>,
    /// The kind of its value, or for a kind its parent.
    pub(super) kind: String,
    /// The kind that has it, for a property.
    pub(super) owner: String,
}

/// Where a name is declared.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// An index into [`Index::files`](super::Index::files).
    pub file: usize,
    /// The bytes of the name in that file's text.
    pub bytes: Range<usize>,
}

impl Name {
    pub(super) fn built_in(sort: Sort, name: &str, written: &str, about: &str) -> Self {
        Self {
            name: name.into(),
            sort,
            written: written.into(),
            about: about.into(),
            place: None,
            kind: String::new(),
            owner: String::new(),
        }
    }

    /// `name` is a slice of the tag.
    fn at((file, tag): (usize, Tag), sort: Sort, name: &str, kind: &str) -> Self {
        let about = tag.comment().or(tag.rule().map(|it| it.about)).unwrap_or_default();
        let place = Some(Location { file, bytes: tag.place_of(name) });
        Self { place, kind: fold(kind), ..Self::built_in(sort, name, tag.as_written(), about) }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !continues_name(c)).filter(|it| !it.is_empty())
}

fn declared_by(at @ (_, tag): (usize, Tag), names: &mut Vec<Name>) {
    let Some((rule, name)) = tag.rule().zip(tag.get("name")) else { return };
    let mut add = |sort, kind: &str| names.push(Name::at(at, sort, name, kind));
    match rule.id {
        "kind" => add(Sort::Kind, tag.get("is").unwrap_or("thing")),
        "place" | "door" | "mark" | "thing" | "prop" | "character" => {
            let thing = Name::at(at, Sort::Thing, name, tag.get("kind").unwrap_or(rule.id));
            names.push(if tag.get("count").is_some() {
                Name { name: format!("{name}_1"), ..thing }
            } else {
                thing
            });
        }
        "property" | "trait" | "mood" | "value" => {
            let (ty, owner) =
                (tag.get("type").unwrap_or_default(), fold(tag.get("of").unwrap_or("character")));
            names.push(Name { owner, ..Name::at(at, Sort::Property, name, ty) });
            names.extend(
                words(ty)
                    .filter(|_| words(ty).count() > 1)
                    .map(|it| Name::at(at, Sort::Word, it, "")),
            );
        }
        "relation" | "define" => add(Sort::Relation, ""),
        "scene" => add(Sort::Word, ""),
        "action" | "affordance" | "scenario.event" | "rule" | "pattern" | "choice.option" => {
            add(Sort::Action, "")
        }
        "scenario.goal" | "scenario.obstacle" | "obstacle" | "fact" | "predicate" => {
            add(Sort::Topic, "")
        }
        "passage" => add(Sort::Node, ""),
        "plan" => add(Sort::Plan, ""),
        "behavior" => add(Sort::Behavior, ""),
        "ending" => add(Sort::Ending, ""),
        "pool.goal" => add(Sort::Goal, ""),
        _ => {}
    }
}

pub(super) fn all(files: &[File]) -> Vec<Name> {
    let mut names = Vec::new();
    for (index, file) in files.iter().enumerate() {
        if file.is_yarn() {
            super::yarn::declarations(index, file.text(), &mut names);
        }
        file.markup.tags().for_each(|tag| declared_by((index, tag), &mut names));
    }
    let own = |sort, name, [kind, owner]: [&str; 2], about| Name {
        kind: kind.into(),
        owner: owner.into(),
        ..Name::built_in(sort, name, name, about)
    };
    names.extend(
        ["thing", "world", "place", "mark", "door", "prop", "character"]
            .map(|it| own(Sort::Kind, it, ["thing", ""], "A kind that is built in.")),
    );
    names.extend([
        own(Sort::Thing, "world", ["world", ""], "What has the properties that are nobody's."),
        own(Sort::Thing, "player", ["character", ""], "The player's character, seen or unseen."),
        own(
            Sort::Property,
            "place",
            ["place", "thing"],
            "Where it is. What is out of play is in none.",
        ),
        own(Sort::Property, "holder", ["character", "prop"], "Who is holding it."),
        own(Sort::Property, "closed", ["", "door"], "Whether it is shut."),
        own(Sort::Property, "scene", ["", "world"], "Which scene it is."),
    ]);
    names
}

/// The innermost first. `typed` is the value that is being written, up to the cursor.
pub(super) fn variables(file: usize, tag: Tag, typed: &str) -> Vec<Name> {
    let bound: Vec<&str> = words(typed).collect();
    let bound = bound.windows(3).rev().filter(|it| it[1] == "in");
    let mut names: Vec<Name> =
        bound.map(|it| Name::at((file, tag), Sort::Variable, it[0], it[2])).collect();
    for tag in tag.lineage() {
        let variable = |name, kind| Name::at((file, tag), Sort::Variable, name, kind);
        for list in ["pick", "roles"].into_iter().filter_map(|it| tag.get(it)) {
            let pairs = list
                .match_indices(':')
                .filter_map(|(at, _)| words(&list[..at]).last().zip(words(&list[at..]).next()));
            names.extend(pairs.map(|(name, kind)| variable(name, kind)));
        }
        for pattern in ["on", "story", "never", "event"].into_iter().filter_map(|it| tag.get(it)) {
            names.extend(
                pattern
                    .split('?')
                    .skip(1)
                    .filter_map(|it| words(it).next())
                    .map(|it| variable(it, "")),
            );
        }
        let groups = (tag.name() == "event")
            .then(|| tag.children())
            .into_iter()
            .flatten()
            .filter(|it| it.name() == "group");
        names.extend(groups.filter_map(|it| {
            Some(Name::at((file, it), Sort::Variable, it.get("name")?, it.get("of")?))
        }));
        let implied: &[(&str, Option<&str>)] = match tag.name() {
            "character" | "prop" | "place" | "mark" | "thing" => {
                &[("me", tag.get("kind").or(Some(tag.name())))]
            }
            "reaction" | "mood" => &[("me", Some("character"))],
            "affordance" => &[("me", tag.get("by").or(Some("character"))), ("it", tag.get("of"))],
            "way" | "door" => &[("from", Some("place")), ("to", Some("place"))],
            _ => &[],
        };
        names.extend(implied.iter().map(|&(name, kind)| Name {
            name: name.into(),
            ..variable(tag.name(), kind.unwrap_or_default())
        }));
    }
    names
}
