//! How a command takes part in a story that is being served.

use greenroom_runtime::{Error, Input, Outputs, Scenario, Story};
use serde_json::Value;
use std::borrow::Cow;

/// What a [`Hub`](crate::Hub) calls as it plays: to print and record the story, or in the
/// laboratory and the studio, to direct it. Each `String` error is in words for the peer.
pub trait ServeHooks {
    /// Makes the story that a `restart` begins.
    fn opening(&mut self, scenario: &Scenario, seed: u64) -> Story {
        Story::new(scenario, seed)
    }

    /// Is told that an episode begins, or goes on from a save.
    fn open(&mut self, _: &Story) -> Result<(), String> {
        Ok(())
    }

    /// Is shown what has just been played.
    fn watch(&mut self, _: &Story, _: &Outputs) -> Result<(), String> {
        Ok(())
    }

    /// Is told that the story is about to be stopped from outside.
    fn interrupt(&mut self, _: &Story) {}

    /// Decides what follows the ticks that were just played, once peers have been sent them.
    fn sequel(&mut self, _: &Story, _: &Outputs) -> AfterTick {
        AfterTick::GoOn
    }

    /// Keeps an input for the next tick.
    fn tell(&mut self, story: &mut Story, input: Input) {
        story.queue(input);
    }

    /// Plays on for so many seconds.
    fn advance(&mut self, story: &mut Story, seconds: f64, out: &mut Outputs) -> Result<(), Error> {
        story.advance(seconds, &[], out)
    }

    /// Gives the file at a path. Only hooks that have a page at `/` are asked to
    /// [`inspect`](Self::inspect), [`steer`](Self::steer) or [`tend`](Self::tend).
    fn page(&self, _path: &str) -> Option<Page> {
        None
    }

    /// Answers an `inspect` message, which is given whole, as JSON.
    fn inspect(&mut self, _: &Story, _message: &str) -> Result<Value, String> {
        Ok(Value::Null)
    }

    /// Obeys a `steer` message, which is given whole, as JSON. It may move the story to another moment.
    fn steer(&mut self, _: &mut Story, _message: &str) -> Result<(), String> {
        Ok(())
    }

    /// Looks for an edit, a few times a second. Returns whether it has replaced the story.
    fn tend(&mut self, _: &mut Story) -> bool {
        false
    }
}

/// No hooks: the story is only played.
impl ServeHooks for () {}

/// What follows a stretch of play.
pub enum AfterTick {
    /// The story goes on.
    GoOn,
    /// Another story takes this one's place, as after a `load`.
    Another(Story),
    /// The story is stopped, and the peers are seen off.
    Stop,
}

/// A file that is served over HTTP.
pub struct Page {
    /// Its `Content-Type`.
    pub media_type: &'static str,
    /// Its content.
    pub bytes: Cow<'static, [u8]>,
}
