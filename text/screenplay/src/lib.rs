//! The journal as a screenplay.
//!
//! Things happen at once in several places, and cutting at each would be unreadable. So entries
//! are gathered into beats, the beats are put in an order that stays in one place while cause and
//! effect allow, and those are told as scenes.

mod beats;
mod cutting;
mod focus;
mod fountain;
mod page;
pub mod prose;
mod scenes;

pub use focus::Focus;

use beats::Beats;
use greenroom_runtime::{Error, Outputs, Story};
use greenroom_world::{Worded, hash_text};
use page::Page;
use scenes::Scenes;
use std::{fmt, iter};

/// Beats are held back until there are this many, or a thing is forgotten, or the story ends.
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
        let book = story.phrasebook();
        let title = book.plain_or(Worded::Prose(hash_text("title")), story.scenario().title());
        page.title(&title, &book.prose("seed", &[&book.world.seed.to_string()], 1));
        Self { beats: Beats::default(), scenes: Scenes::new(story, page) }
    }

    /// Keeps to what one character sees and hears, background and all. That is judged at each
    /// [`Self::add`], which should then come after every [`Story::step`].
    pub fn follow(&mut self, story: &Story, name: &str) -> Result<(), Error> {
        self.beats.focus.followed =
            Some(story.character(name)?).filter(|&it| !story.model().is_unseen(it));
        Ok(())
    }

    /// Takes in what has just happened, and gives whatever text is ready. The last of it comes
    /// when the story is over.
    pub fn add(&mut self, story: &Story, out: &Outputs) -> String {
        self.beats.add(story, out);
        // What has been forgotten can be named only until the story goes on.
        if story.is_over() || self.beats.len() >= BEATS_AT_A_TIME || !out.forgotten.is_empty() {
            let mut beats = self.beats.take(story).into_iter().peekable();
            // Nothing is told out of order across a cut.
            while beats.peek().is_some() {
                let run = iter::from_fn(|| beats.next_if(|it| !it.is_a_cut())).collect();
                let told = cutting::cut(run, self.scenes.place, story.model().ticks_per_second);
                told.into_iter().chain(beats.next()).for_each(|it| self.scenes.tell(story, it));
            }
        }
        if !out.forgotten.is_empty() {
            self.beats.forget_things(&out.forgotten);
            self.scenes.forget(story, &out.forgotten);
        }
        if let Some(epilogue) = self.beats.take_ending() {
            self.scenes.finish(story, &epilogue);
        }
        self.scenes.page.take()
    }
}

impl fmt::Debug for Screenplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screenplay").finish_non_exhaustive()
    }
}
