//! The names of cues, animations and signals, which trees refer to by index.

use greenroom_syntax::{Problem, Report, Span};
use greenroom_world::{Ability, Model};
use std::collections::HashMap;

/// Interns the names that cues use, and the lists of signals that they raise.
#[derive(Default)]
pub(super) struct CueNames {
    names: Vec<Box<str>>,
    indices: HashMap<String, u32>,
    /// All but the empty list, whose index is 0.
    signal_lists: Vec<Vec<u32>>,
}

impl CueNames {
    pub(super) fn intern(&mut self, name: &str) -> u32 {
        *self.indices.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            (self.names.len() - 1) as u32
        })
    }

    /// Interns the name of a cue of the author's own, and reports one that the protocol has taken.
    pub(super) fn custom(&mut self, name: &str, span: Span, report: &Report) -> u32 {
        if Ability::is_reserved(name) {
            let message =
                format!("\"{name}\" means something else to an engine, and cannot name a cue");
            report.add(Problem::BadValue, span, message).hint("give this one another name");
        }
        self.intern(name)
    }

    /// The index of a list of signals' names.
    pub(super) fn signal_list(&mut self, names: Vec<u32>) -> u32 {
        if names.is_empty() {
            return 0;
        }
        self.signal_lists.push(names);
        self.signal_lists.len() as u32
    }

    pub(super) fn finish(self, model: &mut Model) {
        model.cue_names = self.names;
        model.signal_lists = [Vec::new()].into_iter().chain(self.signal_lists).collect();
    }
}
