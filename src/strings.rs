//! A scenario's words, for translators and for voice actors. **Internal:** it is here for the `greenroom` command, and may change.

mod castings;
mod fixed;
mod voice;

pub use voice::voice;

use crate::Scenario;
use greenroom_script::{Compiled, csv_row, fold};
use greenroom_world::{Action, ActionId, Family, FormId, Operand, Role, Sort, StyleId, Words};
use std::collections::{BTreeMap, HashSet};

/// One thing to be worded, in one form and style.
type Key = (String, FormId, StyleId);

/// What is there to be worded, in the order to export it, each with its text and a note for the translator.
#[derive(Default)]
struct Catalogue {
    rows: Vec<(Key, String, String)>,
    seen: HashSet<Key>,
}

impl Catalogue {
    fn add(&mut self, id: String, form: FormId, text: &str, note: &str) {
        self.add_key((id, form, 0), text, note);
    }

    fn add_key(&mut self, key: Key, text: &str, note: &str) {
        if self.seen.insert(key.clone()) {
            self.rows.push((key, text.into(), note.into()));
        }
    }

    fn lines(&mut self, compiled: &Compiled) {
        let name = |roles: &[Role], who| match who {
            Operand::Role(slot) => {
                roles.get(usize::from(slot)).map_or("", |role| &role.name).to_string()
            }
            Operand::Named(thing) => compiled.roster.get(thing).name.to_string(),
        };
        let mut owners = BTreeMap::new();
        for action in &compiled.model.actions {
            owners.extend(voice::lines_of(action).map(|line| (line.index(), action)));
        }
        for (index, line) in compiled.model.lines.iter().enumerate() {
            let roles = owners.get(&index).map_or(&[][..], |action: &&Action| &action.roles);
            let note = match (line.by, line.to) {
                (Some(by), Some(to)) => format!("{} to {}", name(roles, by), name(roles, to)),
                (Some(by), None) => name(roles, by),
                (None, _) => "narration".into(),
            };
            self.add(line.id.to_string(), Words::PLAIN, &line.text, &note);
            line.manner
                .iter()
                .for_each(|manner| self.add(line.id.to_string(), Words::MANNER, manner, ""));
        }
    }

    fn labels(&mut self, compiled: &Compiled) {
        let (model, mut pronouns) = (&compiled.model, Vec::new());
        self.add("prose.title".into(), Words::PLAIN, &compiled.title, "");
        for thing in compiled.roster.things().skip(1).filter(|&it| model.topics.head(it).is_none())
        {
            let def = compiled.roster.get(thing);
            // A crowd has one label, and each of it a number.
            let crowd =
                def.name.rsplit_once('_').zip(def.label.rsplit_once(' ')).filter(|_| def.in_crowd);
            let (name, label) =
                crowd.map_or((&*def.name, &*def.label), |(name, label)| (name.0, label.0));
            self.add(
                format!("thing.{}", fold(name)),
                Words::PLAIN,
                label,
                &model.schema.kind(def.kind).name,
            );
            pronouns.extend(
                (def.family != Family::World && !pronouns.contains(&def.pronouns))
                    .then_some(def.pronouns),
            );
        }
        for forms in pronouns.into_iter().map(|index| &model.pronouns[index as usize].forms) {
            (1..).zip(forms).for_each(|(form, text)| {
                self.add(format!("pronoun.{}", fold(&forms[0])), form, text, "")
            });
        }
        for field in model.schema.fields.iter().filter(|field| field.mood().is_some()) {
            self.add(
                format!("mood.{}", fold(&field.name)),
                Words::PLAIN,
                &field.name.replace('_', " "),
                "",
            );
        }
        for ending in &compiled.endings {
            self.add(format!("ending.{}", fold(&ending.name)), Words::PLAIN, &ending.label, "");
        }
    }

    /// What goes by its name in the scenario's own language needs words in any other.
    fn unworded(&mut self, compiled: &Compiled) {
        let model = &compiled.model;
        let guess = |name: &str, roles: &[Role]| {
            roles
                .iter()
                .skip(1)
                .fold(name.replace('_', " "), |text, role| format!("{text} [{}]", role.name))
        };
        for (id, action) in
            (0..).map(ActionId).zip(&model.actions).filter(|(_, it)| it.event.is_none())
        {
            let (key, text) =
                (format!("action.{}", fold(&action.name)), guess(&action.name, &action.roles));
            if compiled.rules.rule_of(id).is_some_and(|rule| rule.performs) {
                continue;
            } else if !self.seen.contains(&(key.clone(), Words::INFINITIVE, 0)) {
                self.add(key.clone(), Words::PLAIN, &text, "after \"to\", and in menus");
            }
            if !action.play.nodes.is_empty()
                && action.play.cues().all(|(_, cue)| voice::line_of(cue).is_none())
            {
                let doer = action.roles.first().map_or("", |role| &role.name);
                self.add(
                    key,
                    Words::PRESENT,
                    &format!("[{doer}]: {text}."),
                    "a sentence for an act that has no lines",
                );
            }
        }
        for head in model.topics.heads.iter().filter(|it| !matches!(it.sort, Sort::Task(_))) {
            let key = format!("topic.{}", fold(&head.name));
            let is_said = head.interest > 0.0 || !matches!(head.sort, Sort::Predicate { .. });
            if is_said && !self.seen.contains(&(key.clone(), Words::INFINITIVE, 0)) {
                self.add(key, Words::PLAIN, &guess(&head.name, &head.roles), "");
            }
        }
    }
}

/// A table of strings as CSV, and how many of its rows have no translation yet.
pub struct Table {
    pub csv: String,
    pub untranslated: usize,
}

/// Every string, beside its translation into the scenario's language of the moment, if that is not its own.
pub fn table(scenario: &Scenario) -> Table {
    let (compiled, language) = (scenario.compiled(), scenario.language());
    let words = &compiled.model.words;
    let mut written: BTreeMap<(usize, Key), Vec<&str>> = BTreeMap::new();
    let mut catalogue = Catalogue::default();
    catalogue.lines(compiled);
    for phrase in compiled.phrases.iter().filter(|it| [0, language].contains(&it.language)) {
        let key = (phrase.id.clone(), phrase.form, phrase.style);
        written.entry((phrase.language, key.clone())).or_default().push(&phrase.text);
        if phrase.language == 0 {
            catalogue.add_key(key, "", "");
        }
    }
    catalogue.labels(compiled);
    catalogue.unworded(compiled);
    // A translation may have forms that the scenario's own language has no need of.
    written.keys().for_each(|(_, key)| catalogue.add_key(key.clone(), "", ""));
    let mut table = Table {
        csv: csv_row(["id", "form", "style", "text", "translation", "note"]),
        untranslated: 0,
    };
    for (key, text, note) in &catalogue.rows {
        let texts = written.get(&(0, key.clone())).cloned().unwrap_or_else(|| vec![text]);
        let translations = written
            .get(&(language, key.clone()))
            .filter(|_| language != 0)
            .map_or(&[][..], Vec::as_slice);
        table.untranslated += usize::from(translations.is_empty());
        for row in 0..texts.len().max(translations.len()) {
            let [text, translation] =
                [&texts[..], translations].map(|column| column.get(row).copied().unwrap_or(""));
            table.csv += &csv_row([
                &key.0,
                &*words.forms[key.1 as usize],
                &words.styles[key.2 as usize],
                text,
                translation,
                note,
            ]);
        }
    }
    table
}
