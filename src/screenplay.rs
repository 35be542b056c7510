//! The journal as a screenplay.
//!
//! Things happen at once in several places, and cutting at each would be unreadable. So entries
//! are gathered into beats, the beats are put in an order that stays in one place while cause and
//! effect allow, and those are told as scenes.

mod beats;
mod cutting;
mod page;
pub(crate) mod prose;
mod scenes;

use crate::{Outputs, Story};
use beats::Beats;
use page::Page;
pub(crate) use prose::capitalised;
use scenes::Scenes;

/// Beats are held back until there are this many, or the story ends.
const BEATS_AT_A_TIME: usize = 4_096;

/// How a screenplay is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Indented and wrapped, for reading.
    #[default]
    Plain,
    /// Fountain, the plain-text format that screenwriting programs open.
    Fountain,
}

/// Writes an episode as it plays: scene headings, action, dialogue and moods.
pub struct Screenplay {
    beats: Beats,
    scenes: Scenes,
}

impl Screenplay {
    /// Begins one for a story that is about to be played.
    pub fn new(story: &Story, style: Style) -> Self {
        let mut page = Page::new(style);
        page.title(story.scenario().title(), story.world().seed);
        Self { beats: Beats::default(), scenes: Scenes::new(story, page) }
    }

    /// Takes in what has just happened, and gives whatever text is ready. The last of it comes
    /// when the story is over.
    pub fn add(&mut self, story: &Story, out: &Outputs) -> String {
        self.beats.add(story, &out.journal);
        if story.is_over() || self.beats.len() >= BEATS_AT_A_TIME {
            let model = &story.scenario().compiled().model;
            for beat in
                cutting::cut(self.beats.take(story), self.scenes.place(), model.ticks_per_second)
            {
                self.scenes.tell(story, beat);
            }
        }
        if let Some(epilogue) = self.beats.take_ending() {
            self.scenes.finish(story, &epilogue);
        }
        self.scenes.page.take()
    }
}
