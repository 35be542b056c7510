//! Builds one wording, going into the phrases of what it mentions.

use crate::{Found, Phrasebook, Wording, choosing::Chooser, draft::Draft, people::Referred};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use greenroom_world::{
    Act, Bindings, Capital, Case, FormId, Grouping, Operand, PLURALS, Piece, Sort, StyleId, Thing,
    Topic, Value, Worded, Words, limits, markup,
};

/// What the pieces in hand are of.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    cast: Bindings,
    /// They are a phrase's, which knows who is speaking to whom, and not a line's own.
    is_phrase: bool,
    /// They are a whole kind's, so the topic's own words must be used next, or this would never end.
    is_general: bool,
}

impl Frame {
    pub(crate) fn of_line(cast: Bindings) -> Self {
        Self { cast, is_phrase: false, is_general: false }
    }

    fn of_phrase(cast: Bindings) -> Self {
        Self { cast, is_phrase: true, is_general: false }
    }
}

pub(crate) struct Sentence<'a> {
    pub(crate) book: Phrasebook<'a>,
    pub(crate) chooser: Chooser,
    pub(crate) style: StyleId,
    pub(crate) speaker: Thing,
    pub(crate) hearer: Thing,
    /// Whose clause this is.
    pub(crate) subject: Thing,
    /// Who has been referred to so far, and how.
    pub(crate) referred: Vec<(Thing, Referred)>,
    pub(crate) values: [Value; limits::LINE_VALUES],
    pub(crate) hides_numbers: bool,
    /// The language that the pieces in hand are in, whose rules they follow.
    pub(crate) language: usize,
    /// In the engine's own prose, what each role stands for.
    pub(crate) blanks: Vec<String>,
    pub(crate) draft: Draft,
}

impl<'a> Sentence<'a> {
    pub(crate) fn new(book: Phrasebook<'a>, chooser: Chooser) -> Self {
        Self {
            book,
            chooser,
            style: 0,
            speaker: Thing::NONE,
            hearer: Thing::NONE,
            subject: Thing::NONE,
            referred: Vec::new(),
            values: Default::default(),
            hides_numbers: false,
            language: book.language,
            blanks: Vec::new(),
            draft: Draft::default(),
        }
    }

    pub(crate) fn finish(self) -> Wording {
        self.draft.finish(self.book, self.language)
    }

    /// Adds a phrase, which may be in another language than what is around it.
    fn found(&mut self, found: Found, frame: Frame, nth: u64) {
        let outer = core::mem::replace(&mut self.language, found.language);
        self.pieces(found.pieces, frame, nth);
        self.language = outer;
    }

    /// `nth` is how often these pieces have been come to before.
    pub(crate) fn pieces(&mut self, pieces: &[Piece], frame: Frame, nth: u64) {
        let cast = &frame.cast;
        for piece in pieces {
            match *piece {
                Piece::Text(ref text) => self.text(text),
                Piece::Capital(capital) => self.draft.next.capital = Some(capital),
                Piece::Label(Operand::Role(slot)) if usize::from(slot) < self.blanks.len() => {
                    self.name(&self.blanks[usize::from(slot)].clone(), self.book.language)
                }
                Piece::Label(who) => self.label(who.of(cast), Words::PLAIN, Referred::Plainly),
                Piece::Pronoun(who, form) => self.pronoun(who.of(cast), form, frame.is_phrase),
                Piece::Person(who, case) => self.person(who.of(cast), case),
                Piece::Verb(who, ref forms) => self.verb(who.of(cast), forms, frame.is_phrase),
                Piece::Agreeing(who, ref cases) => {
                    let own = self.book.world.def(who.of(cast)).pronouns;
                    let fitting = cases.iter().find(|(of, _)| of.is_none_or(|of| of == own));
                    self.text(fitting.map_or("", |(_, words)| words));
                }
                Piece::Phrase { of, form, doer } => self.phrase(of, form, doer, frame, nth),
                Piece::Number(index, grouping, ref classes) => {
                    self.number(self.values[index].number(), grouping, classes)
                }
                Piece::Value(index, ref shown) => self.value(self.values[index], shown, nth),
                Piece::Cases(index, ref by, ref cases) => {
                    let words = self.case(self.values[index], by, cases);
                    self.pieces(words, frame, nth)
                }
                Piece::Mark(ref marker) => self.mark(marker, frame),
                Piece::Unmark(ref name) => self.unmark(name.as_deref()),
                Piece::Choice { salt, is_ordered, ref options } => {
                    let (option, nth) =
                        self.chooser.choose((!is_ordered).then_some(salt), options.len(), nth);
                    self.pieces(&options[option], frame, nth);
                }
            }
        }
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.draft.push(text, self.language);
    }

    /// What comes next gets a capital if it opens a sentence.
    pub(crate) fn mind_the_capital(&mut self) {
        self.draft.next.capital.get_or_insert(Capital::Opening);
    }

    /// Adds a label, with a capital if it opens a sentence.
    pub(crate) fn name(&mut self, name: &str, language: usize) {
        self.mind_the_capital();
        self.draft.next.is_name = true;
        self.draft.push(name, language);
        self.draft.next = Default::default();
    }

    /// Adds `pattern`, with what `add` adds in place of each `#` that is not within a tag.
    pub(crate) fn fill(&mut self, pattern: &str, language: usize, add: impl Fn(&mut Self)) {
        for (part, is_tag) in markup::parts(pattern) {
            for (at, text) in part.split(|c| c == '#' && !is_tag).enumerate() {
                if at > 0 {
                    add(self);
                }
                self.draft.push(text, language);
            }
        }
    }

    /// Adds the comma or the "and" that comes before one of a list of `count`.
    pub(crate) fn separate(&mut self, at: usize, count: usize) {
        match at {
            0 => {}
            _ if at + 1 == count => self.text(&format!(" {} ", self.book.prose("and", &[], 0))),
            _ => self.text(", "),
        }
    }

    fn mentioning(&mut self, of: Topic, add: impl FnOnce(&mut Self)) {
        let start = self.draft.runs.len();
        add(self);
        self.draft.mentions.push((start..self.draft.runs.len(), of));
    }

    pub(crate) fn label(&mut self, thing: Thing, form: FormId, how: Referred) {
        let (label, language) = self.book.label_in(thing, form);
        self.mentioning(Topic::of(thing), |it| it.name(&label, language));
        self.referred.push((thing, how));
    }

    fn number(&mut self, number: f64, grouping: Grouping, classes: &[(usize, Box<str>)]) {
        const OTHER: usize = PLURALS.len() - 1;
        let locale = self.book.model.words.locale(self.language);
        let class = match &mut self.chooser {
            Chooser::Each(odometer) if self.hides_numbers && !classes.is_empty() => {
                classes[odometer.take(classes.len())].0
            }
            _ => locale.plural(number),
        };
        let words =
            [class, OTHER].into_iter().find_map(|class| classes.iter().find(|it| it.0 == class));
        let shown = if self.hides_numbers { "#".into() } else { locale.number(number, grouping) };
        self.fill(words.map_or("#", |(_, words)| words), self.language, |it| it.text(&shown));
    }

    fn phrase(&mut self, of: Operand, form: FormId, doer: Option<Operand>, frame: Frame, nth: u64) {
        let (topics, thing) = (&self.book.model.topics, of.of(&frame.cast));
        let (Operand::Role(slot), Some(_)) = (of, topics.head(thing)) else {
            return self.label(thing, form, Referred::ByName);
        };
        let (predicate, matter) = topics.split(&frame.cast.after(slot.into()).into());
        let matter = doer.map_or(matter, |doer| matter.with_doer(doer.of(&frame.cast)));
        self.topic(&matter.under(predicate), form, !frame.is_general, nth);
    }

    /// The topic's own words in this form, or else its kind's, or else its own in no form.
    pub(crate) fn topic(&mut self, topic: &Topic, form: FormId, may_be_general: bool, nth: u64) {
        let (book, style) = (self.book, self.style);
        let (topics, def) = (&book.model.topics, book.world.def(topic.head()));
        let Some(head) = topics.head(topic.head()) else { return };
        let (predicate, matter) = topics.split(topic);
        let own = match head.sort {
            Sort::Task(action) => Worded::Action(action),
            _ => Worded::Thing(def.hash),
        };
        // An obstacle is worded in the roles of its action.
        let first_role = if matches!(head.sort, Sort::Obstacle) { 2 } else { 1 };
        let roles = Frame::of_phrase(topic.flat().after(first_role));
        let general = Frame { cast: *topic.flat(), is_phrase: true, is_general: true };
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
        self.draft.next.has_no_article |= form == Words::INFINITIVE;
        let add = |it: &mut Self| match found {
            Some((found, frame)) => it.found(found, frame, nth),
            None if is_of_the_matter => it.topic(&matter, form, true, nth),
            None => it.unworded(topic, nth),
        };
        if predicate.is_some() || found.is_some_and(|(_, frame)| frame.is_general) {
            return add(self);
        }
        let doer = if matches!(head.sort, Sort::Fact) { Thing::NONE } else { matter.doer() };
        let outer = core::mem::replace(&mut self.subject, doer);
        self.mentioning(matter, add);
        self.subject = outer;
    }

    /// A topic that the writer has given no words to goes by its name, taken as English.
    fn unworded(&mut self, topic: &Topic, nth: u64) {
        let Some(head) = self.book.model.topics.head(topic.head()) else { return };
        if matches!(head.sort, Sort::Fact) && topic.doer().is_some() {
            self.person(topic.doer(), Case::Subject);
            self.text(" ");
        }
        match head.sort {
            Sort::Obstacle => self.verb_and_objects(&head.name, &Bindings::default()),
            Sort::Predicate { .. } => {
                self.verb_and_objects(&head.name, &Bindings::default());
                self.text(": ");
                self.topic(&topic.args().into(), Words::INFINITIVE, true, nth);
            }
            _ => self.verb_and_objects(&head.name, &topic.flat().after(2)),
        }
    }

    fn verb_and_objects(&mut self, name: &str, objects: &Bindings) {
        self.draft.push(&name.replace('_', " "), 0);
        let is_plain = |thing: &Thing| self.book.model.topics.head(*thing).is_none();
        let objects: Vec<Thing> = objects.things().take_while(is_plain).collect();
        for (at, &object) in objects.iter().enumerate() {
            self.text(if at == 0 { " " } else { "" });
            self.separate(at, objects.len());
            self.person(object, Case::Object);
        }
    }

    pub(crate) fn act(&mut self, act: &Act, form: FormId) {
        let (book, forms) = (self.book, [form, Words::PLAIN]);
        self.mind_the_capital();
        self.subject = act.performer();
        if let Some(found) = book.find(Worded::Action(act.action), &forms, self.style) {
            return self.found(found, Frame::of_phrase(act.cast), 0);
        }
        self.verb_and_objects(&book.model.action(act.action).name, &act.cast.after(1));
        if let Some(topic) = book.model.topics.within(&act.cast) {
            self.text(": ");
            self.topic(&topic, Words::PLAIN, true, 0);
        }
    }
}
