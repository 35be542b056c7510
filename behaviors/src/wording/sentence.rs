//! Builds one wording, going into the phrases of what it mentions.

use super::{Mention, Phrasebook, Wording, choosing::Chooser, people::Referred};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use greenroom_world::{
    Act, Case, Cast, FormId, Operand, PLURALS, Piece, Sort, StyleId, Thing, Value, Worded, Words,
    limits,
};

/// What the pieces in hand are of.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    cast: Cast,
    /// They are a phrase's, which knows who is speaking to whom, and not a line's own.
    pub(super) is_phrase: bool,
    /// They are a whole kind's, so the topic's own words must be used next, or this would never end.
    is_general: bool,
}

impl Frame {
    pub(super) fn of_line(cast: Cast) -> Self {
        Self { cast, is_phrase: false, is_general: false }
    }

    fn of_phrase(cast: Cast) -> Self {
        Self { cast, is_phrase: true, is_general: false }
    }
}

pub(super) struct Sentence<'a> {
    pub(super) book: Phrasebook<'a>,
    pub(super) chooser: Chooser,
    pub(super) style: StyleId,
    pub(super) speaker: Thing,
    pub(super) hearer: Thing,
    /// Whose clause this is.
    pub(super) subject: Thing,
    /// Who has been referred to so far, and how.
    pub(super) referred: Vec<(Thing, Referred)>,
    pub(super) numbers: [Value; limits::NUMBERS],
    pub(super) hides_numbers: bool,
    /// The language that its own pieces are in, whose plurals they have.
    pub(super) counts_in: usize,
    /// In the engine's own prose, what each role stands for.
    pub(super) blanks: Vec<String>,
    /// A phrase is opening a sentence, and has had no letter yet.
    owes_a_capital: bool,
    /// It will go in the middle of some other sentence.
    is_in_passing: bool,
    out: Wording,
}

impl<'a> Sentence<'a> {
    pub(super) fn new(book: Phrasebook<'a>, chooser: Chooser) -> Self {
        Self {
            book,
            chooser,
            style: 0,
            speaker: Thing::NONE,
            hearer: Thing::NONE,
            subject: Thing::NONE,
            referred: Vec::new(),
            numbers: Default::default(),
            hides_numbers: false,
            counts_in: book.language,
            blanks: Vec::new(),
            owes_a_capital: false,
            is_in_passing: false,
            out: Wording::default(),
        }
    }

    pub(super) fn finish(mut self) -> Wording {
        let length = self.out.text.trim_end().len();
        self.out.text.truncate(length);
        self.out.mentions.iter_mut().for_each(|it| it.bytes.end = it.bytes.end.min(length));
        self.out.mentions.retain(|mention| !mention.bytes.is_empty());
        self.out
    }

    /// `nth` is how often these pieces have been come to before.
    pub(super) fn pieces(&mut self, pieces: &[Piece], frame: Frame, nth: u64) {
        let cast = &frame.cast;
        for piece in pieces {
            match *piece {
                Piece::Text(ref text) => self.text(text),
                Piece::Label(Operand::Role(slot)) if usize::from(slot) < self.blanks.len() => {
                    self.name(&self.blanks[usize::from(slot)].clone())
                }
                Piece::Label(who) => self.label(who.of(cast), Words::PLAIN, Referred::Plainly),
                Piece::Pronoun(who, form) => self.pronoun(who.of(cast), form, frame),
                Piece::Person(who, case) => self.person(who.of(cast), case),
                Piece::Verb(who, ref forms) => self.verb(who.of(cast), forms, frame),
                Piece::Agreeing(who, ref cases) => {
                    let own = self.book.world.def(who.of(cast)).pronouns;
                    let fitting = cases.iter().find(|(of, _)| of.is_none_or(|of| of == own));
                    self.text(fitting.map_or("", |(_, words)| words));
                }
                Piece::Phrase { of, form, doer } => self.phrase(of, form, doer, frame, nth),
                Piece::Number(index, ref classes) => {
                    self.number(self.numbers[index].number(), classes)
                }
                Piece::Choice { salt, is_ordered, ref options } => {
                    let (option, nth) =
                        self.chooser.choose((!is_ordered).then_some(salt), options.len(), nth);
                    self.pieces(&options[option], frame, nth);
                }
            }
        }
    }

    pub(super) fn text(&mut self, text: &str) {
        // An empty option can leave two spaces side by side.
        let is_spaced = self.out.text.is_empty() || self.out.text.ends_with(' ');
        let mut letters = if is_spaced { text.trim_start_matches(' ') } else { text }.chars();
        if !letters.as_str().is_empty() && core::mem::take(&mut self.owes_a_capital) {
            self.out.text.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        }
        self.out.text.push_str(letters.as_str());
    }

    fn mind_the_capital(&mut self) {
        let text = &self.out.text;
        let before = text.trim_end_matches([' ', '"', '“', '‘', '(', '«', '\u{a0}']);
        self.owes_a_capital = (before.is_empty() && !self.is_in_passing)
            || (before.ends_with(['.', '!', '?'])
                && !before.ends_with("..")
                && text.len() > before.len());
    }

    /// Adds a label or a pronoun, with a capital if it opens a sentence.
    pub(super) fn name(&mut self, name: &str) {
        self.mind_the_capital();
        self.text(name);
        self.owes_a_capital = false;
    }

    pub(super) fn in_passing(&mut self, add: impl FnOnce(&mut Self)) {
        self.is_in_passing = true;
        add(self);
    }

    fn mentioning(&mut self, of: Cast, add: impl FnOnce(&mut Self)) {
        let start = self.out.text.len();
        add(self);
        self.out.mentions.push(Mention { bytes: start..self.out.text.len(), of });
    }

    pub(super) fn label(&mut self, thing: Thing, form: FormId, how: Referred) {
        self.mentioning(Cast::of(thing), |it| it.name(&it.book.label_in(thing, form)));
        self.referred.push((thing, how));
    }

    fn number(&mut self, number: f64, classes: &[(usize, Box<str>)]) {
        const OTHER: usize = PLURALS.len() - 1;
        let shown = format!("{number:.2}");
        let shown = shown.trim_end_matches('0').trim_end_matches('.');
        let shown = if shown == "-0" { "0" } else { shown };
        let rule =
            self.book.model.words.languages.get(self.counts_in).and_then(|it| it.plural.as_ref());
        let class = match (&mut self.chooser, rule) {
            (Chooser::Each(odometer), _) if self.hides_numbers && !classes.is_empty() => {
                classes[odometer.take(classes.len())].0
            }
            (_, Some(rule)) => rule(shown.parse().unwrap_or(number)),
            (_, None) => OTHER,
        };
        let words =
            [class, OTHER].into_iter().find_map(|class| classes.iter().find(|it| it.0 == class));
        let shown = if self.hides_numbers { "#" } else { shown };
        self.text(&words.map_or("#", |(_, words)| words).replace('#', shown));
    }

    fn phrase(&mut self, of: Operand, form: FormId, doer: Option<Operand>, frame: Frame, nth: u64) {
        let (topics, thing) = (&self.book.model.topics, of.of(&frame.cast));
        let (Operand::Role(slot), Some(_)) = (of, topics.head(thing)) else {
            return self.label(thing, form, Referred::ByName);
        };
        let (predicate, mut matter) = topics.split(&frame.cast.after(slot.into()));
        doer.into_iter().for_each(|doer| matter.0[1] = doer.of(&frame.cast));
        self.topic(&matter.behind(predicate), form, !frame.is_general, nth);
    }

    /// The topic's own words in this form, or else its kind's, or else its own in no form.
    pub(super) fn topic(&mut self, topic: &Cast, form: FormId, may_be_general: bool, nth: u64) {
        let (book, style) = (self.book, self.style);
        let (topics, def) = (&book.model.topics, book.world.def(topic.0[0]));
        let (Some(head), (predicate, matter)) = (topics.head(topic.0[0]), topics.split(topic))
        else {
            return;
        };
        let own = if let Sort::Task(action) = head.sort {
            Worded::Action(action)
        } else {
            Worded::Thing(def.hash)
        };
        // An obstacle is worded in the roles of its action.
        let roles =
            Frame::of_phrase(topic.after(if matches!(head.sort, Sort::Obstacle) { 2 } else { 1 }));
        let general = Frame { cast: *topic, is_phrase: true, is_general: true };
        let is_of_the_matter = predicate.is_some() && form == Words::INFINITIVE;
        let found = book.languages().find_map(|language| {
            let own = |form| Some((book.find_in(language, own, form, style)?, roles));
            let mut kinds = book.model.schema.lineage(def.kind).filter(|_| may_be_general);
            let of_kind =
                |kind| Some((book.find_in(language, Worded::Kind(kind), form, style)?, general));
            own(form)
                .or_else(|| kinds.find_map(of_kind))
                .or_else(|| own(Words::PLAIN).filter(|_| !is_of_the_matter))
        });
        self.mind_the_capital();
        let add = |it: &mut Self| match found {
            Some((pieces, frame)) => it.pieces(pieces, frame, nth),
            None if is_of_the_matter => it.topic(&matter, form, true, nth),
            None => it.unworded(topic, nth),
        };
        if predicate.is_some() || found.is_some_and(|(_, frame)| frame.is_general) {
            return add(self);
        }
        let doer = if matches!(head.sort, Sort::Fact) { Thing::NONE } else { matter.0[1] };
        let outer = core::mem::replace(&mut self.subject, doer);
        self.mentioning(matter, add);
        self.subject = outer;
    }

    /// A topic that the writer has given no words to goes by its name, taken as English.
    fn unworded(&mut self, topic: &Cast, nth: u64) {
        let Some(head) = self.book.model.topics.head(topic.0[0]) else { return };
        let is_fact = matches!(head.sort, Sort::Fact);
        if is_fact && topic.0[1].is_some() {
            self.person(topic.0[1], Case::Subject);
            self.text(" ");
        }
        match head.sort {
            Sort::Obstacle => self.verb_and_objects(&head.name, &Cast::default()),
            Sort::Predicate { .. } => {
                self.verb_and_objects(&head.name, &Cast::default());
                self.text(": ");
                self.topic(&topic.after(1), Words::INFINITIVE, true, nth);
            }
            _ => self.verb_and_objects(&head.name, &topic.after(2)),
        }
    }

    fn verb_and_objects(&mut self, name: &str, objects: &Cast) {
        self.text(&name.replace('_', " "));
        let is_plain = |thing: &Thing| self.book.model.topics.head(*thing).is_none();
        let objects: Vec<Thing> = objects.things().take_while(is_plain).collect();
        for (at, &object) in objects.iter().enumerate() {
            let and = format!(" {} ", self.book.prose("and", &[], 0));
            self.text(match at {
                0 => " ",
                _ if at + 1 == objects.len() => &and,
                _ => ", ",
            });
            self.person(object, Case::Object);
        }
    }

    pub(super) fn act(&mut self, act: &Act, form: FormId, nth: u64) {
        self.mind_the_capital();
        self.subject = act.performer();
        match self.book.find(Worded::Action(act.action), &[form, Words::PLAIN], self.style) {
            Some(pieces) => self.pieces(pieces, Frame::of_phrase(act.cast), nth),
            None => {
                self.verb_and_objects(&self.book.model.action(act.action).name, &act.cast.after(1));
                if let Some(topic) = self.book.model.topics.within(&act.cast) {
                    self.text(": ");
                    self.topic(&topic, Words::PLAIN, true, nth);
                }
            }
        }
    }
}
