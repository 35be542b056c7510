//! What comes out of a story.

use crate::{Cue, Entry, Error, Story};

/// What happened in the last call that was given this. Keep one and reuse it, and a steady tick
/// allocates nothing: words are made only when you read them.
#[derive(Clone, Debug, Default)]
pub struct Outputs(pub(crate) greenroom_runtime::Outputs);

impl Outputs {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// The journal's new entries, in order. `story` must be the one that wrote them.
    pub fn entries<'a>(&'a self, story: &'a Story) -> impl ExactSizeIterator<Item = Entry<'a>> {
        self.0.entries(&story.0)
    }

    /// The cues for an engine to show, in order. `story` must be the one that gave them.
    pub fn cues<'a>(&'a self, story: &'a Story) -> impl ExactSizeIterator<Item = Cue<'a>> {
        self.0.cues(&story.0)
    }

    /// Why each input that was not taken was not.
    pub fn rejections(&self) -> &[Error] {
        self.0.rejections()
    }

    /// The lines to add to a recording of `story`: see [`Story::begin_recording`].
    pub fn recording(&self, story: &Story) -> String {
        greenroom_recording::lines(&story.0, &self.0)
    }
}
