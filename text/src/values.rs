//! Words for the values that a line works out, and its markup.

use crate::{
    Mark,
    choosing::Chooser,
    sentence::{Frame, Sentence},
};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use greenroom_world::{
    Bindings, Capital, Family, Grouping, Marker, PLURALS, Piece, Selector, Shown, Value, Worded,
    Words,
};

const MINUTES_A_DAY: u64 = 24 * 60;

impl Sentence<'_> {
    pub(crate) fn value(&mut self, value: Value, shown: &Shown, nth: u64) {
        let book = self.book;
        match shown {
            Shown::Thing(family, piece) => {
                let is_named =
                    matches!(**piece, Piece::Label(_) | Piece::Person(..) | Piece::Phrase { .. });
                if value.thing().is_none() && is_named {
                    return self.absence(*family);
                }
                let frame = Frame::of_line(Bindings::of(value.thing()));
                self.pieces(core::slice::from_ref(piece), frame, nth);
            }
            Shown::Word => {
                let Some(word) = value.word() else { return self.absence(Family::Prop) };
                let plain = book.model.schema.words[word].replace('_', " ");
                let (text, language) = book
                    .find_plain(Worded::Word(word as u32), &[Words::PLAIN])
                    .unwrap_or((&plain, 0));
                self.name(text, language);
            }
            Shown::Time if self.hides_numbers => self.text("#"),
            Shown::Time => self.text(&self.time(value.number())),
            Shown::Text | Shown::Figure if self.hides_numbers => self.text("#"),
            Shown::Text | Shown::Figure | Shown::Flag => {
                self.draft.next.capital.get_or_insert(Capital::Never);
                self.text(&self.plainly(value, shown));
                self.draft.next = Default::default();
            }
        }
    }

    fn plainly(&self, value: Value, shown: &Shown) -> String {
        match shown {
            Shown::Flag => if value.flag() { "True" } else { "False" }.into(),
            Shown::Text => self.book.world.texts().get(value).into(),
            _ => self.book.model.words.locale(self.language).figure(value.number()),
        }
    }

    /// The words for the case that a value is of, or else those for `other`.
    pub(crate) fn case<'c>(
        &mut self,
        value: Value,
        by: &Selector,
        cases: &'c [(Box<str>, Vec<Piece>)],
    ) -> &'c [Piece] {
        let locale = self.book.model.words.locale(self.language);
        let name = match (&mut self.chooser, by) {
            (Chooser::Each(odometer), _) if self.hides_numbers && !cases.is_empty() => {
                return &cases[odometer.take(cases.len())].1;
            }
            (_, Selector::Plural) => PLURALS[locale.plural(value.number())].into(),
            (_, Selector::Ordinal) => PLURALS[locale.ordinal(value.number())].into(),
            (_, Selector::Words(shown)) => self.plainly(value, shown),
        };
        let find = |name: &str| cases.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        find(&name).or_else(|| find("other")).map_or(&[], |(_, words)| words)
    }

    /// Opens a stretch of markup, or marks a point.
    pub(crate) fn mark(&mut self, Marker { name, properties, is_point }: &Marker, frame: Frame) {
        let worded = |(name, value): &(Box<str>, Vec<Piece>)| {
            let mut own = Self::new(self.book, Chooser::Each(Default::default()));
            own.values = self.values;
            own.pieces(value, frame, 0);
            ((**name).into(), own.finish().text)
        };
        let mark = Mark {
            name: (**name).into(),
            bytes: 0..0,
            properties: properties.iter().map(worded).collect(),
        };
        let start = self.draft.runs.len();
        self.draft.marks.push((start, is_point.then_some(start), mark));
    }

    pub(crate) fn unmark(&mut self, name: Option<&str>) {
        let end = Some(self.draft.runs.len());
        let open = self.draft.marks.iter_mut().rev().filter(|(_, end, _)| end.is_none());
        let meant = open.filter(|(.., mark)| name.is_none_or(|it| it == mark.name));
        meant.take(name.map_or(usize::MAX, |_| 1)).for_each(|it| it.1 = end);
    }

    fn absence(&mut self, family: Family) {
        let name = match family {
            Family::Character => "value_nobody",
            Family::Place | Family::Mark => "value_nowhere",
            _ => "value_nothing",
        };
        self.mind_the_capital();
        self.text(&self.book.prose(name, &[], 1));
    }

    /// A language that has not been given words for a time has the 24-hour clock, in its own digits.
    fn time(&self, seconds: f64) -> String {
        let locale = self.book.model.words.locale(self.language);
        let minutes = (seconds.max(0.0) / 60.0 + 1e-6) as u64 % MINUTES_A_DAY;
        let digits = |number: u64| locale.number(number as f64, Grouping::Ungrouped);
        let (hour, minute) = (minutes / 60, digits(minutes % 60 / 10) + &digits(minutes % 10));
        let name = if hour < 12 { "value_before_noon" } else { "value_after_noon" };
        if locale.is_english() || self.book.is_reworded(name) {
            self.book.prose(name, &[&digits((hour + 11) % 12 + 1), &minute, &digits(hour)], 1)
        } else {
            format!("{}:{minute}", digits(hour))
        }
    }
}
