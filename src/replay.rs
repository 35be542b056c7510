//! Recordings, played again.

use crate::{Error, Outputs, Story, Style};

/// Plays a recording again from its own sources and inputs, and checks the journal against it.
#[derive(Debug)]
pub struct Replay(greenroom_recording::Replay);

impl Replay {
    /// Opens a recording. A last line that was cut off in the writing is left out.
    pub fn open(recording: &[u8]) -> Result<Self, Error> {
        greenroom_recording::Replay::open(recording).map(Self)
    }

    /// The replay of what came next, if the game went on to load a save or to start again.
    pub fn next_episode(self) -> Option<Self> {
        self.0.next_episode().map(Self)
    }

    /// The story as far as it has been played again.
    pub fn story(&self) -> &Story {
        Story::wrap(self.0.story())
    }

    /// Whether the recording goes on to the story's end. If not, the replay stops where it does.
    pub fn is_whole(&self) -> bool {
        self.0.is_whole()
    }

    /// Where the story first went otherwise than the recording says, if it has.
    pub fn departure(&self) -> Option<&str> {
        self.0.departure()
    }

    /// The journal as it was recorded, a line of JSON for each entry, however the story goes now.
    pub fn recorded_journal(&self) -> String {
        self.0.recorded_journal()
    }

    /// The screenplay of the journal as it was recorded, however the story goes now.
    pub fn recorded_screenplay(&self, style: Style) -> String {
        self.0.recorded_screenplay(style)
    }

    /// Plays on a little. Call it until the story is over.
    pub fn advance(&mut self, out: &mut Outputs) -> Result<(), Error> {
        self.0.advance(&mut out.0)
    }
}
