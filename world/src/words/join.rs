//! A rule for how two words change where they meet, as "a" does before "owl".

use alloc::{boxed::Box, string::String, vec::Vec};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// A rule such as `de + a* e* = d'*`: patterns for two words, and what is written in their place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Join {
    /// The patterns for the first word. Each is a word, a beginning such as `a*`, an ending such as `*s`, or `*`, in [`Self::spelling`].
    pub first: Vec<Box<str>>,
    /// The patterns for the second word.
    pub second: Vec<Box<str>>,
    /// The result, without the `*` at either end that stands for a word that is kept.
    pub text: Box<str>,
    /// Whether the first word stays, before the text.
    pub keeps_first: bool,
    /// Whether the second word stays, after the text.
    pub keeps_second: bool,
}

/// How much of `word` the closest of the patterns spells out, if any matches.
fn closeness(patterns: &[Box<str>], word: &str, minds_case: bool) -> Option<usize> {
    let lower = word.to_lowercase();
    let of = |pattern: &str| {
        let word = if minds_case || pattern.contains(char::is_uppercase) { word } else { &lower };
        match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
            (Some(end), _) => word.ends_with(end).then_some(end.len()),
            (_, Some(start)) => word.starts_with(start).then_some(start.len()),
            _ => (word == pattern).then_some(word.len() + 1),
        }
    };
    patterns.iter().filter_map(|it| of(it)).max()
}

impl Join {
    /// A word as it is compared: with each accent apart from its letter, so that `e*` matches "école".
    pub fn spelling(word: &str) -> String {
        word.nfd().map(|c| if c == '’' { '\'' } else { c }).collect()
    }

    /// How closely the rule fits two words, if it does. Of several rules, the one with the greatest fit applies.
    pub fn fit(&self, first: &str, second: &str) -> Option<(usize, usize)> {
        let first = closeness(&self.first, first, false)?;
        // A word is swallowed only as it is spelt, or "de Le Corbusier" would lose part of his name.
        Some((closeness(&self.second, second, !self.keeps_second)?, first))
    }
}
