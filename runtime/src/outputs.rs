//! What comes out of a story.

use crate::{Cue, Entry, Error, Input, Story};
use greenroom_world::{Act, Journal, Point, Reply, Tag, Thing, Tick};

/// What happened in the last call that was given this. Keep one and reuse it, and a steady tick
/// allocates nothing: words are made only when you read them.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    /// The entries and cues, still as indices.
    pub journal: Journal,
    /// By entry, if the journal has been read from a recording: the words that it had there.
    pub recorded: Vec<Option<String>>,
    /// Why each input that was not taken was not.
    pub rejections: Vec<Error>,
    /// The inputs that took effect, each with its tick, for a recording.
    pub inputs: Vec<(Tick, Input)>,
    /// Whether the story was stopped, or met a fault.
    pub was_stopped: bool,
    /// The answers to inputs, each with its input's tag.
    pub replies: Vec<(Tag, Reply)>,
    /// The attempts that were allowed, each with its tick and its index in `replies`.
    pub(crate) open_rulings: Vec<(Tick, Act, usize)>,
    /// What the story has put somewhere with no walk.
    pub placed: Vec<Thing>,
    /// What the game has spawned.
    pub spawned: Vec<Thing>,
    /// What the game has given a label or pronouns, but for what it has spawned with them.
    pub relabelled: Vec<Thing>,
    /// Those who have become inert, or have ceased to be.
    pub inert_changes: Vec<Thing>,
    /// What the story has forgotten. Its index stands for it until the next input is taken, and may then be another's.
    pub forgotten: Vec<Thing>,
    /// What the engine has put somewhere, and where.
    pub posed: Vec<(Thing, Point)>,
    /// It has held the opening of a large story, which is far more than any tick after.
    pub(crate) is_oversized: bool,
    /// Set this to have decisions traced.
    pub traces: Option<Box<crate::traces::Tracing>>,
}

impl Outputs {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        if self.is_oversized {
            *self = Self { traces: self.traces.take(), ..Self::default() };
        }
        self.traces.iter_mut().for_each(|it| it.clear());
        self.journal.clear();
        self.rejections.clear();
        self.inputs.clear();
        self.replies.clear();
        self.open_rulings.clear();
        self.placed.clear();
        self.spawned.clear();
        self.relabelled.clear();
        self.inert_changes.clear();
        self.forgotten.clear();
        self.posed.clear();
        self.was_stopped = false;
    }

    /// The journal's new entries, in order. `story` must be the one that wrote them.
    pub fn entries<'a>(&'a self, story: &'a Story) -> impl ExactSizeIterator<Item = Entry<'a>> {
        self.journal.entries.iter().map(|entry| Entry::new(story, &self.journal, entry))
    }

    /// One of the journal's new entries.
    pub fn entry<'a>(&'a self, story: &'a Story, index: usize) -> Entry<'a> {
        Entry::new(story, &self.journal, &self.journal.entries[index])
    }

    /// The cues for an engine to show, in order. `story` must be the one that gave them.
    pub fn cues<'a>(&'a self, story: &'a Story) -> impl ExactSizeIterator<Item = Cue<'a>> {
        self.journal.cues.iter().map(|cue| Cue::new(story, &self.journal, cue))
    }

    /// Why each input that was not taken was not.
    pub fn rejections(&self) -> &[Error] {
        &self.rejections
    }
}
