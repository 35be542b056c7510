//! The story so far, cut into rows that know which name or phrase each word is part of.

use greenroom_play::Passage;
use std::ops::Range;
use textwrap::{Options, core::display_width, wrap};

/// A link, by the index of its passage and then its own.
pub type Place = (usize, usize);

/// What the rows after a passage's first begin with.
pub const INDENT: &str = "  ";

pub struct Row {
    pub passage: usize,
    pub bytes: Range<usize>,
}

impl Row {
    pub fn indent(&self) -> &'static str {
        if self.bytes.start == 0 { "" } else { INDENT }
    }

    /// The shortest of `links` that is in a column of this row.
    pub fn link_at(&self, history: &[Passage], column: usize, links: &[Place]) -> Option<Place> {
        let (passage, start) = (&history[self.passage], self.bytes.start);
        let text = &passage.text[self.bytes.clone()];
        let is_past = |&(at, letter): &(usize, char)| {
            self.indent().len() + display_width(&text[..at + letter.len_utf8()]) > column
        };
        let byte = start + text.char_indices().find(is_past)?.0;
        let here = links.iter().filter(|(own, link)| {
            *own == self.passage && passage.links[*link].bytes.contains(&byte)
        });
        here.min_by_key(|(_, link)| passage.links[*link].bytes.len()).copied()
    }
}

pub fn rows(history: &[Passage], width: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for (passage, Passage { text, .. }) in history.iter().enumerate() {
        let mut from = 0;
        for line in wrap(text, Options::new(width.max(INDENT.len() + 2)).subsequent_indent(INDENT))
        {
            let line = line.trim_start();
            let start = from + text[from..].find(line).unwrap_or(0);
            from = (start + line.len()).min(text.len());
            rows.push(Row { passage, bytes: start..from });
        }
    }
    rows
}
