//! Words for the things, words and times that a line works out.

use crate::sentence::{Frame, Sentence};
use alloc::{format, string::String};
use greenroom_world::{Bindings, Family, Grouping, Piece, Shown, Value, Worded, Words};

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
        }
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
