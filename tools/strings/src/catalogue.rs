//! Everything in a scenario that a player can come to read, as the rows that a translator is given.

use greenroom_runtime::compiled::Compiled;
use greenroom_screenplay::prose::{conjugated, has_lines};
use greenroom_syntax::fold;
use greenroom_world::{
    Action, ActionId, Expr, Family, FormId, KindId, Operand, Piece, Role, Shown, Sort, StyleId,
    Type, Words,
};
use std::collections::{HashMap, HashSet};

/// One thing to be worded: its id, its form and its style.
pub(crate) type Key = (String, FormId, StyleId);

pub(crate) struct Row {
    pub(crate) key: Key,
    /// Its variants, in the scenario's own language.
    pub(crate) texts: Vec<String>,
    /// What its writer says to the translator.
    pub(crate) note: Option<String>,
    /// Where it is used. A line has a [setting](crate::settings) instead.
    pub(crate) context: String,
    /// Its text is Greenroom's own, and so is in English.
    pub(crate) is_built_in: bool,
}

pub(crate) struct Catalogue<'a> {
    compiled: &'a Compiled,
    /// In the order to export them.
    pub(crate) rows: Vec<Row>,
    index: HashMap<Key, usize>,
    /// By id: the words of each action that needs no translation, in case it has one.
    unasked: HashMap<String, String>,
}

/// The words that the engine makes of a name that has no phrase: "give [it] and [to]".
fn from_name(name: &str, objects: &[Role]) -> String {
    let mut text = name.replace('_', " ");
    for (at, role) in objects.iter().enumerate() {
        let gap = match at {
            0 => " ",
            _ if at + 1 == objects.len() => " and ",
            _ => ", ",
        };
        text += &format!("{gap}[{}]", role.name);
    }
    text
}

impl<'a> Catalogue<'a> {
    pub(crate) fn of(compiled: &'a Compiled) -> Self {
        let mut catalogue =
            Self { compiled, rows: Vec::new(), index: HashMap::new(), unasked: HashMap::new() };
        catalogue.lines();
        catalogue.labels();
        catalogue.words();
        catalogue.phrases();
        (0..)
            .map(ActionId)
            .zip(&compiled.model.actions)
            .for_each(|(id, it)| catalogue.action(id, it));
        catalogue.topics();
        // What is particular to the scenario comes first.
        catalogue.rows.sort_by_key(|it| {
            ["pronoun.", "prose."].iter().any(|sort| it.key.0.starts_with(sort))
                && it.key.0 != "prose.title"
        });
        catalogue.index = catalogue.rows.iter().map(|it| it.key.clone()).zip(0..).collect();
        catalogue
    }

    /// The row that has this key, which is added with `text` if there is none.
    fn row(&mut self, key: Key, text: &str) -> &mut Row {
        let at = *self.index.entry(key.clone()).or_insert(self.rows.len());
        if at == self.rows.len() {
            let (context, texts) = (self.context(&key), vec![text.into()]);
            self.rows.push(Row { key, texts, note: None, context, is_built_in: false });
        }
        &mut self.rows[at]
    }

    fn add(&mut self, id: String, form: FormId, text: &str) -> &mut Row {
        self.row((id, form, 0), text)
    }

    /// Keeps a row that only a translation has, such as a form that the scenario's own language has no need of.
    pub(crate) fn add_translators_own(&mut self, key: Key) {
        let plain = self.index.get(&(key.0.clone(), Words::PLAIN, 0));
        let text = plain.map(|&at| &self.rows[at].texts[0]).or(self.unasked.get(&key.0));
        self.row(key, &text.cloned().unwrap_or_default());
    }

    fn context(&self, (id, form, _): &Key) -> String {
        let form = &*self.compiled.model.words.forms[*form as usize];
        let text = match (id.split_once('.').map_or("", |it| it.0), form) {
            ("action", "" | "infinitive") => "An act, as it follows \"to\", and as menus offer it.",
            ("action", "past") => "An act, as a clause that tells of it afterwards.",
            ("action", "present") => "An act that has no lines, as a whole sentence of narration.",
            ("topic" | "any", "question") => "Part of a line: a question about a fact.",
            ("action" | "topic", _) => "Part of a line: something that characters talk about.",
            ("any", _) => "Part of a line, for a topic that has no words of its own in this form.",
            ("pronoun", _) => "A pronoun, in the case that the form shows.",
            ("thing", _) => "A label.",
            ("mood", _) => "A mood, as in \"Ann is …\", and as a direction to the actor.",
            ("word", _) => "Part of a line: one of the words that a property can hold.",
            ("ending", _) => "The title of an ending.",
            ("grammar", _) => "A rule of the language, which needs no counterpart in any other.",
            _ if id == "prose.title" => "The story's title.",
            _ if id.starts_with("prose.key_") => {
                "What a key does, at the foot of the screen in play. Keep it short."
            }
            _ if id.starts_with("prose.play_") => "A prompt or a message in play.",
            _ if id.starts_with("prose.why_") => {
                "Why an act is refused or has failed, or a character is stuck."
            }
            _ => "Greenroom's own words, in narration, the screenplay and menus.",
        };
        text.into()
    }

    fn lines(&mut self) {
        for line in &self.compiled.model.lines {
            self.add(line.id.to_string(), Words::PLAIN, &line.text).is_built_in = line.is_built_in;
            if let Some(manner) = &line.manner {
                let row = self.add(line.id.to_string(), Words::MANNER, manner);
                (row.note, row.is_built_in) =
                    (Some("how the line is said".into()), line.is_built_in);
            }
        }
    }

    fn labels(&mut self) {
        let (Compiled { model, roster, title, endings, .. }, mut pronouns) =
            (self.compiled, Vec::new());
        self.add("prose.title".into(), Words::PLAIN, title);
        for thing in roster.things().skip(1).filter(|&it| model.topics.head(it).is_none()) {
            let def = roster.get(thing);
            if def.family == Family::World {
                continue;
            }
            // A crowd has one label, and each of it a number.
            let crowd =
                def.name.rsplit_once('_').zip(def.label.rsplit_once(' ')).filter(|_| def.in_crowd);
            let (name, label) =
                crowd.map_or((&*def.name, &*def.label), |(name, label)| (name.0, label.0));
            let kind = model.schema.kind(def.kind).name.replace('_', " ");
            let (forms, number) = (
                &model.pronouns[def.pronouns as usize].forms,
                crowd.map_or("", |_| ", before a number"),
            );
            self.add(format!("thing.{}", fold(name)), Words::PLAIN, label).context =
                format!("A label{number}: {kind} ({}).", forms[0]);
            pronouns.extend((!pronouns.contains(&forms)).then_some(forms));
        }
        for forms in pronouns {
            let is_english = ["he", "she", "they", "it"].contains(&&*forms[0]);
            for (form, text) in (1..).zip(forms) {
                self.add(format!("pronoun.{}", fold(&forms[0])), form, text).is_built_in =
                    is_english;
            }
        }
        for field in model.schema.fields.iter().filter(|field| field.mood().is_some()) {
            self.add(
                format!("mood.{}", fold(&field.name)),
                Words::PLAIN,
                &field.name.replace('_', " "),
            );
        }
        for ending in endings {
            self.add(format!("ending.{}", fold(&ending.name)), Words::PLAIN, &ending.label);
        }
    }

    /// The expressions that lines name things, words and times by.
    fn said_values(&self) -> impl Iterator<Item = &'a Expr> + use<'a> {
        fn shown(pieces: &[Piece], index: usize) -> bool {
            pieces.iter().any(|piece| match piece {
                Piece::Choice { options, .. } => options.iter().any(|it| shown(it, index)),
                Piece::Cases(_, _, cases) => cases.iter().any(|(_, words)| shown(words, index)),
                Piece::Value(_, Shown::Text | Shown::Flag | Shown::Figure) => false,
                _ => matches!(piece, Piece::Value(own, _) if *own == index),
            })
        }
        self.compiled.model.lines.iter().flat_map(|line| {
            line.values
                .iter()
                .enumerate()
                .filter(|(index, _)| shown(&line.pieces, *index))
                .map(|it| it.1)
        })
    }

    /// The words of the properties that lines say.
    fn words(&mut self) {
        let schema = &self.compiled.model.schema;
        for expr in self.said_values() {
            let listed = match expr.type_of(expr.root(), schema) {
                Some(Type::Word(field)) => schema.field(field).words.to_vec(),
                _ => Vec::from_iter(expr.constant()),
            };
            for word in listed.iter().filter_map(|it| Some(&schema.words[it.word()?])) {
                self.add(format!("word.{}", fold(word)), Words::PLAIN, &word.replace('_', " "));
            }
        }
    }

    /// A phrase takes the place of the line or the label that it is for.
    fn phrases(&mut self) {
        let (own, mut seen) =
            (self.compiled.phrases.iter().filter(|it| it.language == 0), HashSet::new());
        let has_pool = !self.compiled.spec.pool.goals.is_empty();
        let own = own.filter(|it| has_pool || !it.id.starts_with("prose.pool_"));
        let has_values = self.said_values().next().is_some();
        let own = own.filter(|it| has_values || !it.id.starts_with("prose.value_"));
        for phrase in own.filter(|it| !["grammar.join", "grammar.abbreviations"].contains(&&*it.id))
        {
            let key = (phrase.id.clone(), phrase.form, phrase.style);
            let (is_first, row) = (seen.insert(key.clone()), self.row(key, ""));
            row.texts.retain(|_| !is_first);
            row.texts.push(phrase.text.clone());
            row.note = row.note.take().or(phrase.note.clone());
            row.is_built_in = phrase.is_built_in;
        }
    }

    fn infinitive(&self, id: &str) -> Option<String> {
        let mut rows = [Words::INFINITIVE, Words::PLAIN]
            .into_iter()
            .filter_map(|it| self.index.get(&(id.into(), it, 0)));
        rows.next().map(|&at| self.rows[at].texts[0].clone())
    }

    /// An action that has no phrase goes by its name. That needs a translation only where a player would read it.
    fn action(&mut self, id: ActionId, action: &Action) {
        let Compiled { model, rules, roster, .. } = self.compiled;
        let (key, rule) = (format!("action.{}", fold(&action.name)), rules.rule_of(id));
        if action.event.is_some() || action.is_pattern || rule.is_some_and(|it| it.performs) {
            return;
        }
        let (own, objects) = (self.infinitive(&key), action.roles.get(1..).unwrap_or_default());
        let text = own.clone().unwrap_or_else(|| from_name(&action.name, objects));
        let is_offered = model.players.iter().any(|player| {
            !action.is_answer && (player.may.contains(&id) || (rule.is_some() && player.embodied))
        });
        let is_talked_of = model.topics.of_action.get(id.index()).is_some_and(|it| it.is_some());
        if own.is_none() && (is_offered || is_talked_of) {
            self.add(key.clone(), Words::PLAIN, &text);
        } else {
            self.unasked.insert(key.clone(), text.clone());
        }
        let kind_of = |at| match at {
            Operand::Role(slot) => action.roles[usize::from(slot)].kind,
            Operand::Named(thing) => roster.get(thing).kind,
        };
        let is_journey = action.play.nodes.is_empty()
            && action.at.is_some_and(|at| model.schema.is_a(kind_of(at), KindId::PLACE));
        if !has_lines(&action.play) && !is_journey && !action.is_answer {
            let doer = action.roles.first().map_or("", |role| &role.name);
            let sentence = match model.words.locale(0).is_english() {
                true => format!("[{doer}] {}.", conjugated(&text)),
                false => format!("[{doer}]: {text}."),
            };
            self.add(key, Words::PRESENT, &sentence);
        }
    }

    /// The goals, facts and obstacles that have no phrase, and so are spoken of by their names.
    fn topics(&mut self) {
        for head in &self.compiled.model.topics.heads {
            let (key, objects) =
                (format!("topic.{}", fold(&head.name)), head.roles.get(1..).unwrap_or_default());
            let first = head.roles.first().map_or("", |it| &it.name);
            let text = match head.sort {
                Sort::Task(_) => continue,
                Sort::Predicate { .. } if head.interest <= 0.0 => continue,
                Sort::Predicate { .. } => {
                    format!("{}: [what:infinitive]", from_name(&head.name, &[]))
                }
                Sort::Obstacle => from_name(&head.name, &[]),
                Sort::Fact if !first.is_empty() => {
                    format!("[{first}] {}", from_name(&head.name, objects))
                }
                Sort::Fact | Sort::Goal(_) => from_name(&head.name, objects),
            };
            if self.infinitive(&key).is_none() {
                self.add(key, Words::PLAIN, &text);
            }
        }
    }
}
