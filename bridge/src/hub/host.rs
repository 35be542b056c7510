//! The story that is being served, with its hooks called at the right moments.

use crate::ServeHooks;
use greenroom_runtime::{Error, Input, Outputs, Story};
use greenroom_world::{InputMessage, Tag};

/// Each `String` error is in words for the peer.
pub(super) struct Host<H> {
    pub(super) story: Story,
    /// What was last played.
    pub(super) out: Outputs,
    pub(super) hooks: H,
    /// What in the scenario stopped the story, if something did.
    pub(super) fault: Option<Error>,
}

impl<H: ServeHooks> Host<H> {
    /// Keeps an input for the next tick.
    pub(super) fn tell(&mut self, message: InputMessage, tag: Tag) {
        self.hooks.tell(&mut self.story, Input { message, tag });
    }

    /// True if the time made up at least a tick, or inputs have taken effect at once. After an error the story goes no further.
    pub(super) fn advance(&mut self, seconds: f64) -> Result<bool, String> {
        let before = self.story.next_tick();
        let result = self.hooks.advance(&mut self.story, seconds, &mut self.out);
        self.hooks.watch(&self.story, &self.out)?;
        result.map_err(|fault| self.fault.insert(fault).brief())?;
        Ok(self.story.next_tick() != before || !self.out.inputs.is_empty())
    }

    /// Ends the story with no ending.
    pub(super) fn stop(&mut self) -> Result<(), String> {
        self.hooks.interrupt(&self.story);
        self.story.stop(&mut self.out);
        self.hooks.watch(&self.story, &self.out)
    }

    /// Gives what in the save no longer fits.
    pub(super) fn load(&mut self, save: &str) -> Result<Vec<String>, String> {
        let (story, misfits) = Story::load(self.story.scenario(), save).map_err(|it| it.brief())?;
        self.replace(story).map(|()| misfits)
    }

    /// Begins a new episode, with the same seed unless one is given.
    pub(super) fn restart(&mut self, seed: Option<u64>) -> Result<(), String> {
        let seed = seed.unwrap_or(self.story.world().seed);
        let story = self.hooks.opening(self.story.scenario(), seed);
        self.replace(story)
    }

    fn replace(&mut self, mut story: Story) -> Result<(), String> {
        story.set_threads(self.story.threads());
        self.story.stop(&mut self.out);
        self.hooks.watch(&self.story, &self.out)?;
        (self.story, self.fault) = (story, None);
        self.hooks.open(&self.story)
    }
}
