//! Puts a line into words.

mod choosing;
mod people;
mod sentence;

use alloc::{format, string::String, vec::Vec};
use choosing::{Chooser, Odometer};
use core::ops::Range;
use greenroom_world::{
    Act, ActionId, Cast, Dice, FormId, LineId, Model, Piece, StyleId, Thing, Utterance, Value,
    Worded, Words, World, hash_text, mix,
};
use sentence::{Frame, Sentence};

/// The words of one saying of a line. They depend on the seed and on nothing that the plot rolls.
pub fn word(model: &Model, world: &World, utterance: &Utterance) -> String {
    Phrasebook::of(model, world).line(utterance).text
}

/// Where a wording names a thing, or speaks of a goal, a task or a fact.
#[derive(Clone, Debug)]
pub struct Mention {
    pub bytes: Range<usize>,
    /// A topic, or only a thing.
    pub of: Cast,
}

#[derive(Clone, Debug, Default)]
pub struct Wording {
    pub text: String,
    /// A topic comes after the names within it.
    pub mentions: Vec<Mention>,
}

/// A story's words in one language. What has not been translated is in the scenario's own.
#[derive(Clone, Copy)]
pub struct Phrasebook<'a> {
    pub model: &'a Model,
    pub world: &'a World,
    pub language: usize,
}

impl<'a> Phrasebook<'a> {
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
    ) -> Option<&'a [Piece]> {
        let phrases = &self.model.words.languages.get(language)?.phrases;
        phrases.get(&(of, form, style)).or_else(|| phrases.get(&(of, form, 0))).map(Vec::as_slice)
    }

    /// In the first language that has one of these forms.
    fn find(self, of: Worded, forms: &[FormId], style: StyleId) -> Option<&'a [Piece]> {
        self.languages()
            .find_map(|it| forms.iter().find_map(|&form| self.find_in(it, of, form, style)))
    }

    /// The language that it will be found in.
    fn language_of(self, of: Worded, style: StyleId) -> usize {
        self.languages()
            .find(|&it| self.find_in(it, of, Words::PLAIN, style).is_some())
            .unwrap_or(0)
    }

    /// A phrase that is plain text, such as a label.
    pub fn plain(self, of: Worded, forms: &[FormId]) -> Option<&'a str> {
        if let [Piece::Text(text)] = self.find(of, forms, 0)? { Some(text) } else { None }
    }

    pub fn label(self, thing: Thing) -> String {
        self.label_in(thing, Words::PLAIN)
    }

    fn label_in(self, thing: Thing, form: FormId) -> String {
        let (def, forms) = (self.world.def(thing), [form, Words::PLAIN]);
        let as_one_of_a_crowd = || {
            let (crowd, number) = def.name.rsplit_once('_').filter(|_| def.in_crowd)?;
            Some(format!("{} {number}", self.plain(Worded::Thing(hash_text(crowd)), &forms)?))
        };
        let own = self.plain(Worded::Thing(def.hash), &forms).map(String::from);
        own.or_else(as_one_of_a_crowd).unwrap_or_else(|| String::from(&*def.label))
    }

    pub fn manner(self, line: LineId) -> Option<&'a str> {
        self.plain(Worded::Line(line), &[Words::MANNER]).or(self.model.line(line).manner.as_deref())
    }

    fn style(self, who: Thing) -> StyleId {
        self.model.words.style_of.get(self.world.def(who).part as usize).copied().unwrap_or(0)
    }

    fn say(self, utterance: &Utterance, chooser: Chooser, hides_numbers: bool) -> Sentence<'a> {
        let (line, [real, taken]) = (self.model.line(utterance.line), utterance.mistake);
        let cast = Cast(utterance.cast.0.map(|it| if it == real { taken } else { it }));
        let [speaker, hearer] =
            [line.by, line.to].map(|it| it.map_or(Thing::NONE, |it| it.of(&cast)));
        let mut sentence = Sentence::new(self, chooser);
        sentence.style = self.style(if speaker.is_some() { speaker } else { cast.0[0] });
        (sentence.speaker, sentence.hearer) = (speaker, hearer);
        (sentence.numbers, sentence.hides_numbers) = (utterance.numbers, hides_numbers);
        let own = self.find(Worded::Line(utterance.line), &[Words::PLAIN], sentence.style);
        sentence.counts_in = self.language_of(Worded::Line(utterance.line), sentence.style);
        sentence.pieces(own.unwrap_or(&line.pieces), Frame::of_line(cast), utterance.nth.into());
        sentence
    }

    fn dice(self, utterance: &Utterance) -> Chooser {
        let (performer, line) =
            (self.world.def(utterance.cast.0[0]), self.model.line(utterance.line));
        Chooser::Dice(Dice::new(self.world.seed, "wording", mix(performer.hash, line.hash)))
    }

    pub fn line(self, utterance: &Utterance) -> Wording {
        self.say(utterance, self.dice(utterance), false).finish()
    }

    /// The id of the recording of this very wording. Numbers are left out of it.
    pub fn clip(self, utterance: &Utterance) -> String {
        self.clip_of(utterance.line, &self.say(utterance, self.dice(utterance), true).finish().text)
    }

    pub fn clip_of(self, line: LineId, text: &str) -> String {
        format!("{}-{:08x}", self.model.line(line).id, hash_text(text) as u32)
    }

    /// Each way that a line can come out for this cast, with `#` for its numbers.
    pub fn wordings(self, line: LineId, cast: Cast) -> impl Iterator<Item = String> + use<'a> {
        let utterance = Utterance {
            line,
            cast,
            nth: 0,
            numbers: Default::default(),
            mistake: Default::default(),
        };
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

    pub fn topic(self, topic: &Cast, viewer: Thing) -> String {
        self.steadily(viewer, |it| it.in_passing(|it| it.topic(topic, Words::INFINITIVE, true, 0)))
            .text
    }

    /// As in "Take the key".
    pub fn offer(self, act: &Act) -> String {
        self.steadily(act.performer(), |it| it.act(act, Words::INFINITIVE, 0)).text
    }

    /// What the writer has said of how to tell an act that has no lines.
    pub fn present(self, act: &Act) -> Option<String> {
        self.find(Worded::Action(act.action), &[Words::PRESENT], 0)?;
        Some(self.steadily(Thing::NONE, |it| it.act(act, Words::PRESENT, 0)).text)
    }

    /// As in "take the key".
    pub fn infinitive(self, act: &Act) -> String {
        self.steadily(Thing::NONE, |it| it.in_passing(|it| it.act(act, Words::INFINITIVE, 0))).text
    }

    /// What to call all the acts of an action: its words as far as the first thing that they name.
    pub fn verb(self, action: ActionId) -> String {
        match self.find(Worded::Action(action), &[Words::INFINITIVE, Words::PLAIN], 0) {
            Some([Piece::Text(verb), ..]) => verb.trim().into(),
            _ => self.model.action(action).name.replace('_', " "),
        }
    }

    /// One of the engine's own sentences, with its blanks filled, for so many people.
    pub fn prose(self, name: &str, blanks: &[&str], count: usize) -> String {
        let pieces =
            self.find(Worded::Prose(hash_text(name)), &[Words::PLAIN], 0).unwrap_or_default();
        let add = |sentence: &mut Sentence| {
            sentence.blanks = blanks.iter().map(|&blank| blank.into()).collect();
            sentence.counts_in = self.language_of(Worded::Prose(hash_text(name)), 0);
            sentence.numbers[0] = Value::from_number(count as f64);
            sentence.pieces(pieces, Frame::of_line(Cast::default()), 0);
        };
        self.steadily(Thing::NONE, add).text
    }

    /// As in "Ann, Bo and Cy".
    pub fn list(self, names: &[String]) -> String {
        match names {
            [] | [_] => names.concat(),
            [most @ .., last] => {
                format!("{} {} {last}", most.join(", "), self.prose("and", &[], 0))
            }
        }
    }
}
