//! Phrases, wherever they are written, in each language and style.

mod lint;

use super::{Compiler, name_of};
use crate::{
    Phrase,
    diagnostics::Problem,
    fold,
    names::Scope,
    sheet::FROM_AN_ENGINE,
    template::{self, Setting, tidy, tidy_part},
    xml::{Element, Text},
};
use greenroom_world::{
    FieldId, FormId, KindId, LineId, Piece, Role, Sort, StyleId, Thing, Worded, Words, hash_text,
};
use std::collections::HashMap;

/// What a phrase may be written for.
struct Target {
    /// In full, as it is exported.
    id: String,
    of: Worded,
    scope: Scope,
    setting: Setting,
}

impl<'a> Compiler<'a> {
    /// Each phrase, with the id of the element that it is written in, if it is in one.
    fn written_phrases(&self, actions: &[&'a Element]) -> Vec<(Option<String>, &'a Element)> {
        let (mut found, root) = (Vec::new(), self.root);
        let others =
            root.children.iter().filter(|it| !matches!(&*it.tag, "action" | "affordance" | "rule"));
        for element in others
            .chain(actions.iter().copied())
            .flat_map(|it| [it].into_iter().chain(it.all("obstacle")))
        {
            let owner = name_of(element).map(|(name, _)| match &*element.tag {
                "action" | "affordance" | "rule" => format!("action.{name}"),
                _ => format!("topic.{name}"),
            });
            found.extend((element.tag == "phrase").then_some((None, element)));
            found.extend(element.all("phrase").map(|phrase| (owner.clone(), phrase)));
        }
        found
    }

    /// Names every form, style and language, so that any line can use any.
    pub(super) fn declare_words(&mut self, actions: &[&'a Element]) {
        self.out.model.words.styles.push("".into());
        let phrases = self.written_phrases(actions);
        let written =
            phrases.iter().filter_map(|(_, it)| it.get("form")).map(|form| fold(form.trimmed()));
        for form in Words::FORMS.map(String::from).into_iter().chain(written) {
            let forms = &mut self.out.model.words.forms;
            if self.out.names.forms.get(&form).is_none() {
                self.out.names.forms.insert(&form, forms.len() as FormId);
                forms.push(form.into());
            }
        }
        let tables = self.root.all("strings").chain(phrases.iter().map(|(_, phrase)| *phrase));
        for tag in tables.filter_map(|it| it.get("language")) {
            if self.out.language(tag.trimmed()).is_none() {
                self.add_language(Some(tag));
            }
        }
        self.out.model.words.style_of = vec![0; self.out.model.figures.len()];
        for element in self.root.all("character") {
            if let Some((style, who)) = element.get("style").zip(self.first_of(element)) {
                let style = self.style(style).unwrap_or_else(|| {
                    self.out.model.words.styles.push(fold(style.trimmed()).into());
                    self.out.model.words.styles.len() as StyleId - 1
                });
                self.out.model.words.style_of[self.roster.get(who).part as usize] = style;
            }
        }
    }

    fn style(&self, text: &Text) -> Option<StyleId> {
        self.out
            .model
            .words
            .styles
            .iter()
            .position(|it| **it == fold(text.trimmed()))
            .map(|at| at as StyleId)
    }

    /// The scope of a phrase about a whole topic of this kind, in which the doer comes at `slot`.
    fn topic_scope(&self, kind: KindId, slot: u8) -> Scope {
        let mut scope = Scope::of(&[Role { name: "what".into(), kind }]);
        if !self.out.model.schema.overlap(kind, self.topic_kind("fact")) {
            scope.add_at("doer", KindId::CHARACTER, slot);
        }
        scope
    }

    fn topic_target(&self, thing: Thing) -> Option<Scope> {
        let (model, head) = (&self.out.model, self.out.model.topics.head(thing)?);
        match head.sort {
            Sort::Task(_) => None,
            Sort::Predicate { .. } => Some(self.topic_scope(head.roles[0].kind, 1)),
            Sort::Obstacle => {
                let mut actions = model.actions.iter();
                actions
                    .find(|it| it.obstacles.iter().any(|it| it.head == thing))
                    .map(|it| Scope::of(&it.roles))
            }
            Sort::Goal(_) | Sort::Fact => Some(Scope::of(&head.roles)),
        }
    }

    /// What `sort.name` is the id of. An ending may be written several times.
    fn named_targets(&self, sort: &str, name: &str) -> Option<Vec<Target>> {
        let (cx, key) = (self.cx(), fold(name));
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
                let is_statement = cx.fits(kind, self.topic_kind("statement"));
                target(
                    Worded::Kind(kind),
                    self.topic_scope(kind, 1 + u8::from(is_statement)),
                    setting,
                )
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
                plain(Worded::Mood(
                    fields.find(|&it: &FieldId| cx.model.schema.field(it).mood().is_some())?,
                ))
            }
            "ending" => {
                let own = (0..).zip(&self.out.endings).filter(|(_, it)| fold(&it.name) == key);
                return Some(own.map(|(index, _)| plain(Worded::Ending(index))).collect());
            }
            "prose" => {
                let is_it = |it: &&Element| {
                    !self.is_own(it)
                        && it.get("id").is_some_and(|id| id.value == format!("prose.{key}"))
                };
                let blanks = ["who", "what", "other"]
                    .map(|name| Role { name: name.into(), kind: KindId::THING });
                let of = Worded::Prose(hash_text(&key));
                match &*key {
                    "title" | "possessive" => plain(of),
                    _ => self
                        .root
                        .all("phrase")
                        .find(is_it)
                        .map(|_| target(of, Scope::of(&blanks), Setting::Prose))?,
                }
            }
            _ => return None,
        }])
    }

    /// An id is a line's, or is in full, or is the bare name of just one action, topic or thing.
    fn targets(
        &self,
        id: &str,
        lines: &HashMap<String, Vec<LineId>>,
    ) -> Result<Vec<Target>, String> {
        if let Some(lines) = lines.get(id).or_else(|| lines.get(&fold(id))) {
            let target = |&line: &LineId| Target {
                id: self.out.model.line(line).id.to_string(),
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

    pub(super) fn is_own(&self, element: &Element) -> bool {
        element.span.file < self.own_files
    }

    pub(super) fn phrases(&mut self, actions: &[&'a Element]) {
        let mut lines: HashMap<String, Vec<LineId>> = HashMap::new();
        for (index, line) in self.out.model.lines.iter().enumerate() {
            lines.entry(line.id.to_string()).or_default().push(LineId::at(index));
        }
        let ids_by_text: HashMap<String, String> = self
            .out
            .model
            .lines
            .iter()
            .map(|it| (it.text.to_string(), it.id.to_string()))
            .collect();
        // The scenario's own come first, and leave no room for a library's.
        let mut written = self.written_phrases(actions);
        written.sort_by_key(|(_, phrase)| !self.is_own(phrase));
        let mut variants: HashMap<_, (bool, Vec<Vec<Piece>>)> = HashMap::new();
        for (owner, element) in written {
            let Some((language, form, style)) = self.placing(element) else { continue };
            let id = owner
                .or_else(|| element.get("id").map(|id| id.trimmed().into()))
                .unwrap_or_default();
            // An engine's table may have a line's own words as its key.
            let by_text = element.get(FROM_AN_ENGINE).and_then(|_| ids_by_text.get(&id));
            let is_unknown = |_: &&String| self.targets(&id, &lines).is_ok_and(|it| it.is_empty());
            let id = by_text.filter(is_unknown).cloned().unwrap_or(id);
            let (is_built_in, note) =
                (!self.is_own(element), element.get("note").map(|it| tidy(&it.value)));
            let as_written = |id| {
                let (text, note) = (tidy_part(&element.text, &element.text.value), note.clone());
                Phrase { id, language, form, style, text, note, is_built_in }
            };
            if !lines.contains_key(&id) && self.grammar(&id, &element.text, language) {
                self.out.phrases.push(as_written(fold(&id)));
                continue;
            }
            for (index, target) in
                self.found_targets(&id, element, language, &lines).into_iter().enumerate()
            {
                let (is_own, options) = variants
                    .entry((language, (target.of, form, style)))
                    .or_insert((self.is_own(element), Vec::new()));
                if *is_own != self.is_own(element) {
                    continue;
                }
                let pieces = self.phrase(element, &target, (language, form), options.len());
                options.push(pieces);
                self.out.phrases.extend((index == 0).then(|| as_written(target.id)));
            }
        }
        for ((language, key), (is_own, mut options)) in variants {
            let pieces = if options.len() == 1 {
                options.remove(0)
            } else {
                vec![Piece::Choice { salt: 0, is_ordered: false, options }]
            };
            if let Worded::Line(line) = key.0 {
                self.out.model.lines[line.index()].has_choices |= template::may_vary(&pieces);
            }
            let words = &mut self.out.model.words.languages[language];
            words.phrases.insert(key, pieces);
            words.built_in.extend((!is_own).then_some(key));
        }
        self.lint_forms(actions);
        self.lint_originals(actions, &lines);
    }

    fn placing(&self, element: &Element) -> Option<(usize, FormId, StyleId)> {
        let language =
            element.get("language").map_or(Some(0), |it| self.out.language(it.trimmed()))?;
        let form = element
            .get("form")
            .map_or(Some(Words::PLAIN), |it| self.out.names.forms.get(it.trimmed()))?;
        let Some(text) = element.get("style") else { return Some((language, form, 0)) };
        let style = self.style(text);
        if style.is_none() {
            let (name, styles) =
                (text.trimmed(), self.out.model.words.styles.iter().map(|it| &**it));
            self.report.unknown(
                Problem::Unused,
                text.span(),
                format!("nobody has the style \"{name}\""),
                name,
                styles,
            );
        }
        style.map(|style| (language, form, style))
    }

    fn found_targets(
        &self,
        id: &str,
        element: &Element,
        language: usize,
        lines: &HashMap<String, Vec<LineId>>,
    ) -> Vec<Target> {
        let span = element.get("id").map_or(element.span, Text::span);
        let targets = self.targets(id, lines).map_err(|hint| {
            self.report.add(
                Problem::BadValue,
                span,
                format!("more than one thing is called \"{id}\""),
                hint,
            )
        });
        // An element that was refused has had its error.
        if targets.as_ref().is_ok_and(Vec::is_empty) && element.get("id").is_some() {
            // A translation may lag behind the scenario, and an engine's table has the game's other words.
            let must_be_known = language == 0 && element.get(FROM_AN_ENGINE).is_none();
            let problem = if must_be_known { Problem::UnknownName } else { Problem::Unused };
            let names = &self.out.names;
            let things = self.roster.things().map(|thing| &*self.roster.get(thing).name);
            let known = lines
                .keys()
                .map(String::as_str)
                .chain(names.actions.names())
                .chain(names.topics.names())
                .chain(things);
            self.report.unknown(problem, span, format!("nothing has the id \"{id}\""), id, known);
        }
        targets.unwrap_or_default()
    }

    /// `earlier` is how many wordings it has already.
    fn phrase(
        &mut self,
        element: &Element,
        target: &Target,
        (language, form): (usize, FormId),
        earlier: usize,
    ) -> Vec<Piece> {
        let line = if let Worded::Line(line) = target.of { Some(line.index()) } else { None };
        let setting =
            if line.is_some() && form == Words::MANNER { Setting::Plain } else { target.setting };
        if line.is_some() && !matches!(form, Words::PLAIN | Words::MANNER) {
            self.report.add(
                Problem::BadValue,
                element.span,
                "a line has no form but \"manner\"",
                "",
            );
        } else if target.id.starts_with("pronoun.") && form == Words::PLAIN {
            let hint = "give it the form they, them, their, theirs or themself";
            self.report.add(
                Problem::Unused,
                element.span,
                "a pronoun with no form is never said",
                hint,
            );
        } else if element.text.trimmed().is_empty() {
            self.report.add(Problem::Missing, element.span, "this phrase has no words", "");
        } else if matches!(setting, Setting::Phrase(_))
            && form != Words::PRESENT
            && element.text.trimmed().ends_with('.')
            && !element.text.trimmed().ends_with("..")
        {
            let hint = "it goes in the middle of a sentence, as in \"steal the pie\"";
            self.report.add(
                Problem::Unused,
                element.text.span(),
                "this phrase ends in a full stop",
                hint,
            );
        } else if earlier > 0 && setting == Setting::Plain {
            self.report.add(
                Problem::Duplicate,
                element.span,
                format!("\"{}\" is worded already", target.id),
                "",
            );
        }
        let mut numbers =
            line.map(|line| self.out.model.lines[line].numbers.clone()).unwrap_or_default();
        let setting = (setting, self.locale_of(element, language));
        let pieces =
            template::parse(self.cx(), &element.text, &target.scope, setting, &mut numbers);
        line.into_iter()
            .for_each(|line| self.out.model.lines[line].numbers = std::mem::take(&mut numbers));
        pieces
    }
}
