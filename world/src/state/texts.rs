//! Keeps the texts that facts hold, and drops the rest.

use crate::{HashSet, Texts, Value, World};
use alloc::sync::Arc;

/// So many more texts than twice those in use are let lie before they are swept.
const SLACK: usize = 1_000;

impl World {
    /// The texts that facts hold, or have lately held.
    pub fn texts(&self) -> &Texts {
        &self.texts
    }

    /// Keeps a text that a fact is about to hold, and gives its value.
    pub fn keep_text(&mut self, text: &str) -> Value {
        Arc::make_mut(&mut self.texts).keep(text)
    }

    /// Whether enough texts have been made for it to be worth [sweeping](Self::sweep_texts) them.
    #[inline]
    pub fn has_stale_texts(&self) -> bool {
        self.texts.count() > 2 * self.texts.in_use + SLACK
    }

    /// Drops each text that is in no fact, belief or `promised` value. The journal must have been put in words first.
    #[cold]
    pub fn sweep_texts(&mut self, promised: impl Iterator<Item = Value>) {
        let values = self.truth.values().chain(self.beliefs.values()).chain(promised);
        let held = HashSet::from_iter(values.filter(|it| self.texts.by_value.contains_key(it)));
        let texts = Arc::make_mut(&mut self.texts);
        texts.by_value.retain(|value, _| held.contains(value));
        texts.in_use = texts.count();
    }
}
