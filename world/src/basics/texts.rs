//! The texts that facts hold. A fact has only a text's hash, so that it is one word like any other.

use crate::{Map, Value};
use alloc::sync::Arc;

/// The text that each value stands for.
#[derive(Clone, Debug, Default)]
pub struct Texts {
    pub(crate) by_value: Map<Value, Arc<str>>,
    /// How many the last sweep left.
    pub(crate) in_use: usize,
}

impl Texts {
    /// The text of a value. That of one which is unset is empty.
    pub fn get(&self, value: Value) -> &str {
        self.by_value.get(&value).map_or("", |text| text)
    }

    /// Keeps a text, and gives its value.
    pub fn keep(&mut self, text: &str) -> Value {
        let value = Value::from_text(text);
        self.by_value.entry(value).or_insert_with(|| text.into());
        value
    }

    pub(crate) fn take_in(&mut self, other: &Self) {
        self.by_value.extend(other.by_value.iter().map(|(value, text)| (*value, text.clone())));
    }

    /// How many there are, with those that no fact holds any more.
    pub fn count(&self) -> usize {
        self.by_value.len()
    }
}
