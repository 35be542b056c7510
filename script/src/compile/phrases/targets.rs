//! Finds what a phrase is written for, from its id.

use crate::{
    compile::{OwnFiles, topics::topic_kind},
    sheet::FROM_AN_ENGINE,
    template::Setting,
};
use greenroom_narrative::Ending;
use greenroom_syntax::{Context, Element, Problem, Scope, Text, fold};
use greenroom_world::{Action, KindId, LineId, Role, Sort, Thing, Worded, hash_text};
use std::collections::HashMap;

/// What a phrase may be written for.
pub(super) struct Target {
    /// In full, as it is exported.
    pub(super) id: String,
    pub(super) of: Worded,
    pub(super) scope: Scope,
    pub(super) setting: Setting,
}

/// Everything that the id of a phrase can name.
pub(super) struct Targets<'a> {
    pub(super) cx: Context<'a>,
    pub(super) root: &'a Element,
    pub(super) own: OwnFiles,
    pub(super) endings: &'a [Ending],
    pub(super) lines: &'a HashMap<String, Vec<LineId>>,
    pub(super) line_scopes: &'a [Scope],
}

impl Targets<'_> {
    /// The scope of a phrase about a whole topic of this kind, in which the doer comes at `slot`.
    fn topic_scope(&self, kind: KindId, slot: u8) -> Scope {
        let mut scope = Scope::of(&[Role { name: "what".into(), kind }]);
        if !self.cx.model.schema.overlap(kind, topic_kind(self.cx, "fact")) {
            scope.add_at("doer", KindId::CHARACTER, slot);
        }
        scope
    }

    fn topic_target(&self, thing: Thing) -> Option<Scope> {
        let (model, head) = (self.cx.model, self.cx.model.topics.head(thing)?);
        match head.sort {
            Sort::Task(_) => None,
            Sort::Predicate { .. } => Some(self.topic_scope(head.roles[0].kind, 1)),
            Sort::Obstacle => {
                let has_it = |action: &&Action| action.obstacles.iter().any(|it| it.head == thing);
                model.actions.iter().find(has_it).map(|it| Scope::of(&it.roles))
            }
            Sort::Goal(_) | Sort::Fact => Some(Scope::of(&head.roles)),
        }
    }

    /// What `sort.name` is the id of. An ending may be written several times.
    fn named_targets(&self, sort: &str, name: &str) -> Option<Vec<Target>> {
        let (cx, key) = (self.cx, fold(name));
        let target =
            |of, scope, setting| Target { id: format!("{sort}.{key}"), of, scope, setting };
        let plain = |of| target(of, Scope::default(), Setting::Plain);
        let setting = Setting::Phrase(hash_text(&key));
        Some(vec![match sort {
            "action" => {
                let action = cx.names.actions.get(name)?;
                target(Worded::Action(action), Scope::of(&cx.model.action(action).roles), setting)
            }
            "topic" => {
                let head = cx.names.topics.get(name)?;
                target(Worded::Thing(cx.roster.get(head).hash), self.topic_target(head)?, setting)
            }
            "any" => {
                let kind = cx.names.topic_kinds.get(name)?;
                let is_statement = cx.fits(kind, topic_kind(self.cx, "statement"));
                let scope = self.topic_scope(kind, 1 + u8::from(is_statement));
                target(Worded::Kind(kind), scope, setting)
            }
            "thing" => {
                let is_known =
                    cx.roster.find(&key).or(cx.roster.find(&format!("{key}_1"))).is_some();
                plain(Worded::Thing(is_known.then(|| hash_text(&key))?))
            }
            "pronoun" => plain(match &*key {
                "i" => Worded::Speaker,
                "you" => Worded::Hearer,
                _ => Worded::Pronouns(cx.pronouns(name)?),
            }),
            "mood" => {
                let mut fields = cx.names.properties.get(&key)?.iter().copied();
                let field = fields.find(|&it| cx.model.schema.field(it).mood().is_some())?;
                plain(Worded::Mood(field))
            }
            "word" => plain(Worded::Word(cx.names.words.get(name)?.word()? as u32)),
            "ending" => {
                let own = (0..).zip(self.endings).filter(|(_, it)| fold(&it.name) == key);
                return Some(own.map(|(index, _)| plain(Worded::Ending(index))).collect());
            }
            "prose" => {
                let is_it = |it: &Element| {
                    !self.own.has(it)
                        && it.get("id").is_some_and(|id| id.value == format!("prose.{key}"))
                };
                let blanks = ["who", "what", "other"]
                    .map(|name| Role { name: name.into(), kind: KindId::THING });
                let of = Worded::Prose(hash_text(&key));
                match &*key {
                    "title" | "possessive" => plain(of),
                    _ if self.root.all("phrase").any(is_it) => {
                        target(of, Scope::of(&blanks), Setting::Prose)
                    }
                    _ => return None,
                }
            }
            _ => return None,
        }])
    }

    /// An id is a line's, or is in full, or is the bare name of just one action, topic or thing.
    pub(super) fn find(&self, id: &str) -> Result<Vec<Target>, String> {
        if let Some((id, lines)) =
            self.lines.get_key_value(id).or_else(|| self.lines.get_key_value(&fold(id)))
        {
            let target = |&line: &LineId| Target {
                id: id.clone(),
                of: Worded::Line(line),
                scope: self.line_scopes[line.index()].clone(),
                setting: Setting::Line,
            };
            return Ok(lines.iter().map(target).collect());
        }
        let mut found: Vec<Vec<Target>> = match id.split_once('.') {
            Some((sort, name)) => self.named_targets(&fold(sort), name).into_iter().collect(),
            None => ["action", "topic", "thing"]
                .iter()
                .filter_map(|sort| self.named_targets(sort, id))
                .collect(),
        };
        match &*found {
            [a, b, ..] => Err(format!("write {} or {}", a[0].id, b[0].id)),
            _ => Ok(found.pop().unwrap_or_default()),
        }
    }

    /// What an id names. One that names nothing, or several things, is reported.
    pub(super) fn require(&self, id: &str, element: &Element, language: usize) -> Vec<Target> {
        let span = element.get("id").map_or(element.span, Text::span);
        let targets = self.find(id).map_err(|hint| {
            let message = format!("more than one thing is called \"{id}\"");
            self.cx.report.add(Problem::BadValue, span, message).hint(hint);
        });
        // An element that was refused has had its error.
        if targets.as_ref().is_ok_and(Vec::is_empty) && element.has("id") {
            // A translation may lag behind the scenario, and an engine's table has the game's other words.
            let must_be_known = language == 0 && !element.has(FROM_AN_ENGINE);
            let problem = if must_be_known { Problem::UnknownName } else { Problem::Unused };
            let names = self.cx.names;
            let things = self.cx.roster.things().map(|thing| &*self.cx.roster.get(thing).name);
            let known = self.lines.keys().map(String::as_str).chain(names.actions.names());
            let known = known.chain(names.topics.names()).chain(things);
            let message = format!("nothing has the id \"{id}\"");
            self.cx.report.add(problem, span, message).suggest(id, known);
        }
        targets.unwrap_or_default()
    }
}
