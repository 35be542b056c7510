//! The journal as a screenplay.

use crate::{Error, Outputs, Story, Style};

/// Writes an episode as it plays: scene headings, action, dialogue and moods.
#[derive(Debug)]
pub struct Screenplay(greenroom_screenplay::Screenplay);

impl Screenplay {
    /// Begins one for a story that is about to be played.
    pub fn new(story: &Story, style: Style) -> Self {
        Self(greenroom_screenplay::Screenplay::new(&story.0, style))
    }

    /// Keeps to what one character sees and hears, background and all. That is judged at each
    /// [`Self::add`], which should then come after every [`Story::step`].
    pub fn follow(&mut self, story: &Story, name: &str) -> Result<(), Error> {
        self.0.follow(&story.0, name)
    }

    /// Takes in what has just happened, and gives whatever text is ready. The last of it comes
    /// when the story is over.
    pub fn add(&mut self, story: &Story, out: &Outputs) -> String {
        self.0.add(&story.0, &out.0)
    }
}
