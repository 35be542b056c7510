//! A wording while it is put together. Each letter knows where it came from, so that articles, capitals and the
//! direction of names can be settled at the end, when both neighbours of each word are known.

use crate::{Mark, Mention, Phrasebook, Wording};
use alloc::{string::String, vec::Vec};
use core::ops::Range;
use greenroom_world::{
    Capital, Topic, is_right_to_left,
    markup::{self, ISOLATE},
};

/// A stretch of text that was added in one go.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub(crate) language: usize,
    /// It is a label, or whatever fills a blank in the engine's own prose.
    pub(crate) is_name: bool,
    /// Its first word is no article, whatever it looks like, and so is never merged into the word before.
    pub(crate) has_no_article: bool,
    pub(crate) capital: Option<Capital>,
}

#[derive(Clone, Copy)]
pub(crate) struct Letter {
    pub(crate) c: char,
    /// An index into the draft's runs. It never falls from one letter to the next.
    pub(crate) run: usize,
    pub(crate) is_tag: bool,
}

#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) letters: Vec<Letter>,
    pub(crate) runs: Vec<Run>,
    /// What is known so far of the run to come.
    pub(crate) next: Run,
    /// Each with its runs.
    pub(crate) mentions: Vec<(Range<usize>, Topic)>,
    /// Each with its first run and, once it is closed, the run after its last.
    pub(crate) marks: Vec<(usize, Option<usize>, Mark)>,
    /// It will go in the middle of some other sentence.
    pub(crate) is_in_passing: bool,
}

impl Draft {
    pub(crate) fn push(&mut self, text: &str, language: usize) {
        // An empty option can leave two spaces side by side.
        let is_spaced = self.letters.last().is_none_or(|it| it.c == ' ');
        let text = if is_spaced { text.trim_start_matches(' ') } else { text };
        if !text.is_empty() {
            let run = self.runs.len();
            self.letters.extend(text.chars().map(|c| Letter { c, run, is_tag: false }));
            self.runs.push(Run { language, ..core::mem::take(&mut self.next) });
        }
    }

    pub(crate) fn text(&self, range: Range<usize>) -> String {
        self.letters[range].iter().map(|it| it.c).collect()
    }

    pub(crate) fn run_at(&self, at: usize) -> Run {
        self.runs[self.letters[at].run]
    }

    /// The index of the first letter of a run, or of whatever follows it if it has none left.
    pub(crate) fn start_of(&self, run: usize) -> usize {
        self.letters.partition_point(|it| it.run < run)
    }

    /// Puts `text` in place of some letters, as part of the run of the first.
    pub(crate) fn replace(&mut self, range: Range<usize>, text: &str) {
        let run = self.letters[range.start].run;
        self.letters.splice(range, text.chars().map(|c| Letter { c, run, is_tag: false }));
    }

    fn mark_tags(&mut self) {
        if self.letters.iter().any(|it| matches!(it.c, '<' | '[')) {
            let text = self.text(0..self.letters.len());
            let marks = markup::parts(&text).flat_map(|(part, it)| part.chars().map(move |_| it));
            self.letters.iter_mut().zip(marks).for_each(|(letter, is_tag)| letter.is_tag = is_tag);
        }
    }

    /// Isolates each name that runs against the line, or its signs would be shown on the wrong side of it.
    fn isolate_names(&mut self, book: Phrasebook, language: usize) {
        let mut is_backward = book.model.words.locale(language).is_right_to_left();
        if !is_backward && self.letters.iter().all(|it| it.c.is_ascii()) {
            return;
        }
        let own = self.letters.iter().filter(|it| !it.is_tag && !self.runs[it.run].is_name);
        let mut directions = own.filter_map(|it| is_right_to_left(it.c)).peekable();
        // A line may be wholly in some language that it does not declare.
        is_backward ^= directions.peek().is_some() && directions.all(|it| it != is_backward);
        for run in (0..self.runs.len()).filter(|&it| self.runs[it].is_name) {
            let (start, end, mut depth) = (self.start_of(run), self.start_of(run + 1), 0);
            let runs_against = |it: &Letter| {
                depth += i32::from(it.c == ISOLATE[0]) - i32::from(it.c == ISOLATE[1]);
                depth == 0 && !it.is_tag && is_right_to_left(it.c) == Some(!is_backward)
            };
            if self.letters[start..end].iter().any(runs_against) {
                self.letters.insert(end, Letter { c: ISOLATE[1], run, is_tag: false });
                self.letters.insert(start, Letter { c: ISOLATE[0], run, is_tag: false });
            }
        }
    }

    /// `language` is that of the line as a whole.
    pub(crate) fn finish(mut self, book: Phrasebook, language: usize) -> Wording {
        while self.letters.pop_if(|it| it.c.is_whitespace()).is_some() {}
        self.mark_tags();
        if book.languages().any(|it| !book.model.words.languages[it].joins.is_empty()) {
            self.join_words(&book.model.words);
        }
        self.capitalise(book);
        self.isolate_names(book, language);
        let offset = |run| {
            self.letters[..self.start_of(run)].iter().map(|it| it.c.len_utf8()).sum::<usize>()
        };
        let mention = |(runs, of): &(Range<usize>, Topic)| Mention {
            bytes: offset(runs.start)..offset(runs.end),
            of: *of,
        };
        let first = self.letters.iter().find(|it| !it.is_tag && it.c.is_alphabetic());
        let language = first.map_or(language, |it| self.runs[it.run].language);
        Wording {
            text: self.text(0..self.letters.len()),
            mentions: self.mentions.iter().map(mention).filter(|it| !it.bytes.is_empty()).collect(),
            marks: self
                .marks
                .iter()
                .map(|(start, end, mark)| Mark {
                    bytes: offset(*start)..offset(end.unwrap_or(*start)),
                    ..mark.clone()
                })
                .collect(),
            locale: book.model.words.locale(language).clone(),
        }
    }
}
