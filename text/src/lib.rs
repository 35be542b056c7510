//! Puts lines and phrases into words. **Internal:** depend on `greenroom`.
//!
//! A [`Phrasebook`] is a story's words in one language. It gives [`Wording`]s, which know what they [`Mention`].
#![no_std]

extern crate alloc;

mod capitals;
mod choosing;
mod draft;
mod joins;
mod people;
mod sentence;
mod values;

use alloc::{format, string::String, vec::Vec};
use choosing::{Chooser, Odometer};
use core::ops::Range;
use greenroom_world::{
    Act, ActionId, Bindings, Dice, FormId, LineId, Locale, Model, Piece, StyleId, Thing, Topic,
    Utterance, Value, Worded, Words, World, hash_text, markup::ISOLATE, mix,
};
use sentence::{Frame, Sentence};

/// Where a wording names a thing, or speaks of a goal, a task or a fact.
#[derive(Clone, Debug)]
pub struct Mention {
    /// The part of the wording's text that does so.
    pub bytes: Range<usize>,
    /// What is mentioned: a topic, or only a thing.
    pub of: Topic,
}

/// Markup on a part of a wording, or at a point in it.
#[derive(Clone, Debug)]
pub struct Mark {
    /// Its name, as written.
    pub name: String,
    /// The part of the wording's text that it covers.
    pub bytes: Range<usize>,
    /// Each property's name and value.
    pub properties: Vec<(String, String)>,
}

/// Finished words.
#[derive(Clone, Debug)]
pub struct Wording {
    /// The words, with any markup that the writer gave them.
    pub text: String,
    /// What the text mentions. A topic comes after the names within it.
    pub mentions: Vec<Mention>,
    /// Its markup, in the order that each begins in.
    pub marks: Vec<Mark>,
    /// The rules of the language that it begins in, which a translation may have left as it was.
    pub locale: Locale,
}

impl Wording {
    /// The text as it opens a sentence, or stands in a menu.
    pub fn capitalised(&self) -> String {
        self.locale.capitalised(&self.text)
    }

    /// The text in capitals, by its language's rules.
    pub fn uppercase(&self) -> String {
        self.locale.uppercase(&self.text)
    }
}

/// The pieces of a line or a phrase, with the language whose rules they follow.
#[derive(Clone, Copy)]
struct Found<'a> {
    pieces: &'a [Piece],
    language: usize,
    is_built_in: bool,
}

/// A story's words in one language. What has not been translated is in the scenario's own.
#[derive(Clone, Copy)]
pub struct Phrasebook<'a> {
    /// The scenario, which has the lines and phrases.
    pub model: &'a Model,
    /// The story, which has the things that are named.
    pub world: &'a World,
    /// The index of the language among the scenario's.
    pub language: usize,
}

impl<'a> Phrasebook<'a> {
    /// The phrasebook for the language that a story is told in.
    pub fn of(model: &'a Model, world: &'a World) -> Self {
        Self { model, world, language: world.language }
    }

    /// The languages to look in, in turn.
    fn languages(self) -> impl Iterator<Item = usize> {
        core::iter::once(self.language).chain((self.language != 0).then_some(0))
    }

    fn find_in(
        self,
        language: usize,
        of: Worded,
        form: FormId,
        style: StyleId,
    ) -> Option<Found<'a>> {
        let words = self.model.words.languages.get(language)?;
        let with = |style| words.phrases.get_key_value(&(of, form, style));
        let (key, pieces) = with(style).or_else(|| with(0))?;
        Some(self.found(pieces, language, words.built_in.contains(key)))
    }

    fn found(self, pieces: &'a [Piece], language: usize, is_built_in: bool) -> Found<'a> {
        Found { pieces, language: self.model.words.written_in(language, is_built_in), is_built_in }
    }

    /// In the first language that has one of these forms.
    fn find(self, of: Worded, forms: &[FormId], style: StyleId) -> Option<Found<'a>> {
        self.languages()
            .find_map(|it| forms.iter().find_map(|&form| self.find_in(it, of, form, style)))
    }

    /// A phrase that is plain text, with its language.
    fn find_plain(self, of: Worded, forms: &[FormId]) -> Option<(&'a str, usize)> {
        let found = self.find(of, forms, 0)?;
        if let [Piece::Text(text)] = found.pieces { Some((text, found.language)) } else { None }
    }

    /// A phrase that is plain text, such as a label.
    pub fn plain(self, of: Worded, forms: &[FormId]) -> Option<&'a str> {
        self.find_plain(of, forms).map(|(text, _)| text)
    }

    fn wording(self, text: String, language: usize) -> Wording {
        Wording {
            text,
            mentions: Vec::new(),
            marks: Vec::new(),
            locale: self.model.words.locale(language).clone(),
        }
    }

    /// A phrase that is plain text, or else `own`, which is in the scenario's own language.
    pub fn plain_or(self, of: Worded, own: &str) -> Wording {
        let (text, language) = self.find_plain(of, &[Words::PLAIN]).unwrap_or((own, 0));
        self.wording(text.into(), language)
    }

    /// What a thing is called in a line.
    pub fn label(self, thing: Thing) -> String {
        self.label_in(thing, Words::PLAIN).0
    }

    /// A thing's label, ready to have its case changed.
    pub fn label_wording(self, thing: Thing) -> Wording {
        let (text, language) = self.label_in(thing, Words::PLAIN);
        self.wording(text, language)
    }

    /// A thing's label in some form, with its language.
    fn label_in(self, thing: Thing, form: FormId) -> (String, usize) {
        let (def, forms) = (self.world.def(thing), [form, Words::PLAIN]);
        if def.is_label_given {
            return (String::from(&*def.label), self.world.language);
        }
        let as_declared = || {
            let (label, language) = self.find_plain(Worded::Thing(def.declared_as), &forms)?;
            let number =
                def.label.rfind(' ').filter(|_| def.in_crowd).map_or("", |at| &def.label[at..]);
            Some((format!("{label}{number}"), language))
        };
        let own = self.find_plain(Worded::Thing(def.hash), &forms);
        let own = own.map(|(label, language)| (label.into(), language));
        own.or_else(as_declared).unwrap_or_else(|| (String::from(&*def.label), 0))
    }

    /// A name that is to go beside other words, isolated if it is written in the other direction.
    pub fn isolated(self, name: &str) -> String {
        self.in_passing(Thing::NONE, |it| it.name(name, self.language)).text
    }

    /// The direction that says how a line is spoken, if it has one.
    pub fn manner(self, line: LineId) -> Option<&'a str> {
        self.plain(Worded::Line(line), &[Words::MANNER]).or(self.model.line(line).manner.as_deref())
    }

    fn style(self, who: Thing) -> StyleId {
        self.model.words.style_of.get(self.world.def(who).part as usize).copied().unwrap_or(0)
    }

    fn say(self, utterance: &Utterance, chooser: Chooser, hides_numbers: bool) -> Sentence<'a> {
        let (line, [real, taken]) = (self.model.line(utterance.line), utterance.mistake);
        let cast = Bindings(utterance.cast.0.map(|it| if it == real { taken } else { it }));
        let [speaker, hearer] = line.parties(&cast);
        let mut sentence = Sentence::new(self, chooser);
        sentence.style = self.style(if speaker.is_some() { speaker } else { cast.0[0] });
        (sentence.speaker, sentence.hearer) = (speaker, hearer);
        (sentence.values, sentence.hides_numbers) = (utterance.values, hides_numbers);
        let own = self.find(Worded::Line(utterance.line), &[Words::PLAIN], sentence.style);
        let found = own.unwrap_or_else(|| self.found(&line.pieces, 0, line.is_built_in));
        sentence.language = found.language;
        sentence.pieces(found.pieces, Frame::of_line(cast), utterance.nth.into());
        sentence
    }

    fn dice(self, utterance: &Utterance) -> Chooser {
        let (performer, line) =
            (self.world.def(utterance.cast.0[0]), self.model.line(utterance.line));
        Chooser::Dice(Dice::new(self.world.seed, "wording", mix(performer.hash, line.hash)))
    }

    /// The words of one saying of a line. They depend on the seed and on nothing that the plot rolls.
    pub fn line(self, utterance: &Utterance) -> Wording {
        self.say(utterance, self.dice(utterance), false).finish()
    }

    /// The id of the recording of this very wording. Numbers are left out of it.
    pub fn clip(self, utterance: &Utterance) -> String {
        self.clip_of(utterance.line, &self.say(utterance, self.dice(utterance), true).finish().text)
    }

    /// The id of the recording of a line that has come out as `text`.
    pub fn clip_of(self, line: LineId, text: &str) -> String {
        format!("{}-{:08x}", self.model.line(line).id, hash_text(&text.replace(ISOLATE, "")) as u32)
    }

    /// Each way that a line can come out for this cast and these values, with `#` for its numbers and times.
    pub fn wordings(
        self,
        line: LineId,
        cast: Bindings,
        values: [Value; greenroom_world::limits::LINE_VALUES],
    ) -> impl Iterator<Item = String> + use<'a> {
        let (nth, mistake) = Default::default();
        let utterance = Utterance { line, cast, nth, values, mistake };
        let mut next = Some(Odometer::default());
        core::iter::from_fn(move || {
            let mut sentence = self.say(&utterance, Chooser::Each(next.take()?), true);
            if let Chooser::Each(odometer) = &mut sentence.chooser {
                next = core::mem::take(odometer).advance();
            }
            Some(sentence.finish().text)
        })
    }

    /// The first of each choice, as `viewer` would put it, or anyone if that is none.
    fn steadily(self, viewer: Thing, add: impl FnOnce(&mut Sentence<'a>)) -> Wording {
        let mut sentence = Sentence::new(self, Chooser::Each(Odometer::default()));
        sentence.speaker = viewer;
        add(&mut sentence);
        sentence.finish()
    }

    /// Steady words that will go in the middle of some other sentence.
    fn in_passing(self, viewer: Thing, add: impl FnOnce(&mut Sentence<'a>)) -> Wording {
        self.steadily(viewer, |sentence| {
            sentence.draft.is_in_passing = true;
            add(sentence)
        })
    }

    /// A goal, a task or a fact in words, as `viewer` would put it.
    pub fn topic(self, topic: &Topic, viewer: Thing) -> String {
        self.topic_wording(topic, viewer).text
    }

    /// What follows "to" in speaking of a topic, ready to have its case changed.
    pub fn topic_wording(self, topic: &Topic, viewer: Thing) -> Wording {
        self.in_passing(viewer, |it| it.topic(topic, Words::INFINITIVE, true, 0))
    }

    /// As in "Take the key".
    pub fn offer(self, act: &Act) -> String {
        self.steadily(act.performer(), |it| it.act(act, Words::INFINITIVE)).text
    }

    /// The words by which an answer, or an act of talk, is offered.
    pub fn offering(self, offering: &greenroom_world::Offering) -> String {
        offering.label.map_or_else(|| self.offer(&offering.act), |label| self.line(&label).text)
    }

    /// What the writer has said of how to tell an act that has no lines.
    pub fn present(self, act: &Act) -> Option<String> {
        self.find(Worded::Action(act.action), &[Words::PRESENT], 0)?;
        Some(self.steadily(Thing::NONE, |it| it.act(act, Words::PRESENT)).text)
    }

    /// As in "take the key".
    pub fn infinitive(self, act: &Act) -> String {
        self.in_passing(Thing::NONE, |it| it.act(act, Words::INFINITIVE)).text
    }

    /// Whether the language in use has words for an action, or else is the one that its name is in.
    pub fn has_words_for(self, action: ActionId) -> bool {
        let mut forms = [Words::INFINITIVE, Words::PLAIN].into_iter();
        self.language == 0
            || forms.any(|it| self.find_in(self.language, Worded::Action(action), it, 0).is_some())
    }

    /// What to call all the acts of an action: its words as far as the first thing that they name.
    pub fn verb(self, action: ActionId) -> Wording {
        let found = self.find(Worded::Action(action), &[Words::INFINITIVE, Words::PLAIN], 0);
        // Where the verb comes last, as in German or Japanese, it is the words after the last thing.
        let is_english = |language| self.model.words.locale(language).is_english();
        let (verb, language) = match found.map(|it| (it.pieces, it.language)) {
            Some(([Piece::Text(verb), ..], it)) => (verb.trim().into(), it),
            Some(([.., Piece::Text(verb)], it)) if !is_english(it) => (verb.trim().into(), it),
            _ => (self.model.action(action).name.replace('_', " "), 0),
        };
        self.wording(verb, language)
    }

    fn find_prose(self, name: &str) -> Option<Found<'a>> {
        self.find(Worded::Prose(hash_text(name)), &[Words::PLAIN], 0)
    }

    /// Whether a writer or a translator has given their own words for one of the engine's sentences.
    pub fn is_reworded(self, name: &str) -> bool {
        self.find_prose(name).is_some_and(|it| !it.is_built_in)
    }

    /// The scenario's own words for the sentence `name` if it has any, and otherwise `detail`, which is in English.
    pub fn reworded_or(self, name: &str, detail: String) -> String {
        if self.is_reworded(name) { self.prose(name, &["", "", &detail], 1) } else { detail }
    }

    /// One of the engine's own sentences, with its blanks filled, for so many people.
    pub fn prose(self, name: &str, blanks: &[&str], count: usize) -> String {
        self.prose_wording(name, blanks, count).text
    }

    /// One of the engine's own sentences, ready to have its case changed.
    pub fn prose_wording(self, name: &str, blanks: &[&str], count: usize) -> Wording {
        self.steadily(Thing::NONE, |sentence| {
            let Some(found) = self.find_prose(name) else { return };
            // A translation may use a blank that this sentence has nothing for.
            let blank = |at: usize| blanks.get(at).copied().unwrap_or("").into();
            sentence.blanks = (0..3).map(blank).collect();
            sentence.language = found.language;
            sentence.values[0] = Value::from_number(count as f64);
            sentence.pieces(found.pieces, Frame::of_line(Bindings::default()), 0);
        })
    }

    /// As in "Ann, Bo and Cy".
    pub fn list(self, names: &[String]) -> String {
        let add = |it: &mut Sentence| {
            for (at, name) in names.iter().enumerate() {
                it.separate(at, names.len());
                it.name(name, self.language);
            }
        };
        self.in_passing(Thing::NONE, add).text
    }
}
