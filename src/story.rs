//! One playing of a scenario.

use crate::{Answer, Choice, Error, Input, Outputs, Pose, Scenario};
use greenroom_runtime as runtime;
use ref_cast::{RefCastCustom, ref_cast_custom};
use std::fmt;

/// An episode in progress: all that changes as a [`Scenario`] plays.
///
/// It reads no clock, file or socket. The same scenario, seed and inputs at the same ticks give
/// the same journal, however the time is cut into calls. A clone goes on independently.
#[derive(Clone, RefCastCustom)]
#[repr(transparent)]
pub struct Story(pub(crate) runtime::Story);

impl Story {
    #[ref_cast_custom]
    pub(crate) fn wrap(story: &runtime::Story) -> &Self;

    /// Opens an episode. Nothing happens until the first tick is played.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self(runtime::Story::new(&scenario.0, seed))
    }

    /// Plays one tick, with `inputs` taking effect in it. `out` is emptied first.
    ///
    /// An error is a fault in the scenario, such as a loop that takes no time. `out` then holds
    /// what came before it, and the story goes no further.
    pub fn step(&mut self, inputs: &[Input], out: &mut Outputs) -> Result<(), Error> {
        self.queue(inputs);
        self.0.step(&[], &mut out.0)
    }

    /// Plays on for `seconds`, as [`Self::step`] would tick by tick, but spending nothing on ticks
    /// in which nothing happens. Part of a tick is carried over to the next call, and so are
    /// `inputs`, which take effect in the next tick to be played.
    pub fn advance(
        &mut self,
        seconds: f64,
        inputs: &[Input],
        out: &mut Outputs,
    ) -> Result<(), Error> {
        self.queue(inputs);
        self.0.advance(seconds, &[], &mut out.0)
    }

    /// Has `inputs` take effect now, with no time passing, as a game needs that is paused or must [`ask`](Self::ask) what came of them. `out` is emptied first.
    pub fn apply(&mut self, inputs: &[Input], out: &mut Outputs) -> Result<(), Error> {
        self.queue(inputs);
        self.0.apply(&[], &mut out.0)
    }

    fn queue(&mut self, inputs: &[Input]) {
        inputs.iter().for_each(|input| self.0.queue(input.0.clone()));
    }

    /// Lets characters decide on so many threads, in ticks when thousands do. It is 1 in a story that is new or has been loaded.
    /// The journal is the same on any number.
    pub fn set_threads(&mut self, threads: usize) {
        self.0.set_threads(threads);
    }

    /// Ends the episode where it stands, with no ending. `out` is emptied first.
    pub fn stop(&mut self, out: &mut Outputs) {
        self.0.stop(&mut out.0);
    }

    /// Whether it has reached an ending or its length, or has been stopped.
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The name of the ending that it reached.
    pub fn ending(&self) -> Option<&str> {
        self.0.ending()
    }

    /// Story seconds at the last tick played.
    pub fn time(&self) -> f64 {
        self.0.time()
    }

    /// The seed that it was opened with.
    pub fn seed(&self) -> u64 {
        self.0.seed()
    }

    /// The scenario being played.
    pub fn scenario(&self) -> &Scenario {
        Scenario::wrap(self.0.scenario())
    }

    /// Fills `out` with the cues in flight, as they now stand, or with the end. After [`Self::load`],
    /// these are what a game shows first. It changes nothing in the story.
    pub fn repeat_cues(&self, out: &mut Outputs) {
        self.0.repeat_cues(&mut out.0);
    }

    /// Evaluates an expression on the truth, such as `nina.jealous` or `believes(theo, diary.place)`.
    ///
    /// A character keeps only the beliefs that something in the scenario could read. Asking for
    /// another is an error, and never a stale answer.
    pub fn ask(&self, expression: &str) -> Result<Answer, Error> {
        self.0.ask(expression)
    }

    /// Where a thing is now. None if there is no such thing, or it is not on the set.
    pub fn pose(&self, name: &str) -> Option<Pose<'_>> {
        self.0.pose(name)
    }

    /// What the player could answer, and then what they could start, with those of one group, and of one topic, together. It changes nothing in the story.
    pub fn choices(&mut self) -> Vec<Choice> {
        self.0.choices()
    }

    /// The [choices](Self::choices) of one of several players, who is named by their character.
    pub fn choices_of(&mut self, who: &str) -> Result<Vec<Choice>, Error> {
        let who = self.0.compiled().player(self.0.world().roster(), who)?;
        Ok(self.0.choices_of(who, None).0)
    }

    /// The story as it stands, as JSON. It refers to everything by name, so it still loads after
    /// the scenario has been edited.
    pub fn save(&self) -> Result<String, Error> {
        self.0.save()
    }

    /// Goes on from a save. With the same scenario it goes on as the unbroken story does. With an
    /// edited one, it also gives a sentence for each thing in the save that no longer fits.
    ///
    /// The built-in stage finishes whatever an engine was performing when `serve` made the save.
    pub fn load(scenario: &Scenario, save: &str) -> Result<(Self, Vec<String>), Error> {
        runtime::Story::load(&scenario.0, save).map(|(story, misfits)| (Self(story), misfits))
    }

    /// The start of a recording of this story from where it stands.
    ///
    /// Write it to a file, and after each call append [`Outputs::recording`]. Cut off at any point
    /// after its first line, the file still plays in a [`Replay`](crate::Replay) as far as it got.
    pub fn begin_recording(&self) -> Result<String, Error> {
        greenroom_recording::begin(&self.0)
    }
}

/// For the tools in Greenroom's own workspace. The engine's type may change in any release.
impl From<Story> for runtime::Story {
    fn from(it: Story) -> Self {
        it.0
    }
}

/// For the tools in Greenroom's own workspace. The engine's type may change in any release.
impl AsRef<runtime::Story> for Story {
    fn as_ref(&self) -> &runtime::Story {
        &self.0
    }
}

/// For the tools in Greenroom's own workspace. The engine's type may change in any release.
impl AsMut<runtime::Story> for Story {
    fn as_mut(&mut self) -> &mut runtime::Story {
        &mut self.0
    }
}

impl fmt::Debug for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
