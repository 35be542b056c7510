//! One playing of a scenario.

mod choices;
mod directing;
mod inspecting;
mod questions;
mod rehearsing;
mod retelling;
mod save;

pub use questions::{Answer, Pose};

use crate::{
    Error, Input, Outputs, Scenario,
    compiled::{Compiled, Move},
    explain,
    state::{Progress, State},
    tick::TickContext,
};
use greenroom_world::{Event, InputMessage, Model, Notation, Thing, Tick, World};
use std::fmt;

/// An episode in progress: all that changes as a [`Scenario`] plays.
///
/// It reads no clock, file or socket. The same scenario, seed and inputs at the same ticks give
/// the same journal, however the time is cut into calls. A clone goes on independently.
#[derive(Clone)]
pub struct Story {
    scenario: Scenario,
    /// It is large, and a short story is moved about for a good part of its time.
    state: Box<State>,
    /// The first tick that has not been played.
    next_tick: Tick,
    /// Time given to [`Self::advance`] that does not yet make a whole tick.
    spare: f64,
    /// What stopped the story, if something did.
    failure: Option<Error>,
}

impl Story {
    /// Opens an episode. Nothing happens until the first tick is played.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self::for_test(scenario, seed, None)
    }

    pub(crate) fn for_test(scenario: &Scenario, seed: u64, test: Option<usize>) -> Self {
        let mut state = Box::new(State::open(&scenario.0, seed, test));
        state.world.language = scenario.language();
        Self { scenario: scenario.clone(), state, next_tick: 0, spare: 0.0, failure: None }
    }

    /// Plays one tick, with `inputs` taking effect in it. `out` is emptied first.
    ///
    /// An error is a fault in the scenario, such as a loop that takes no time. `out` then holds
    /// what came before it, and the story goes no further.
    pub fn step(&mut self, inputs: &[Input], out: &mut Outputs) -> Result<(), Error> {
        self.play_to(self.next_tick, inputs, out)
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
        let last = self.tick_after(seconds);
        self.play_to(last, inputs, out)
    }

    /// Has `inputs`, and any that are waiting, take effect now, with all that follows from them in no time. `out` is emptied first.
    pub fn apply(&mut self, inputs: &[Input], out: &mut Outputs) -> Result<(), Error> {
        self.play_to(
            self.state.world.now,
            &[inputs, &[InputMessage::AtOnce(()).into()]].concat(),
            out,
        )
    }

    /// The inputs that have yet to take effect.
    pub fn waiting_inputs(&self) -> impl Iterator<Item = &InputMessage> {
        self.state.sources.player.inputs.iter().map(|it| &it.message)
    }

    /// The tick that so much more time comes to. What is left over is kept for the next call.
    pub fn tick_after(&mut self, seconds: f64) -> Tick {
        // `max` also turns NaN into no time at all.
        let ticks = self.spare
            + (seconds.max(0.0) * f64::from(self.scenario.ticks_per_second()))
                .min(f64::from(Tick::MAX));
        // A sixtieth of a second twice over must make a tick, though it rounds to a hair less.
        let whole = (ticks + 1e-6).floor();
        self.spare = ticks - whole;
        self.state.world.now.saturating_add(whole as Tick)
    }

    /// Plays up to and including the tick `last`, with `inputs` taking effect in the first. `out` is emptied first.
    pub fn play_to(
        &mut self,
        last: Tick,
        inputs: &[Input],
        out: &mut Outputs,
    ) -> Result<(), Error> {
        out.clear();
        self.failure.clone().map_or(Ok(()), Err)?;
        if !self.is_over() {
            self.state.sources.player.inputs.extend_from_slice(inputs);
        }
        // A caller who keeps real time, and has said nothing, leaves time to spare.
        let is_attempt = |input: &Input| matches!(input.message, InputMessage::Attempt(_));
        let half_a_second = self.scenario.ticks_per_second() / 2;
        let is_leisurely = !self.state.sources.player.inputs.iter().any(is_attempt)
            && last.checked_sub(self.next_tick).is_some_and(|more| more <= half_a_second);
        self.play_through(last, out)?;
        if is_leisurely && !self.is_over() {
            self.prepare_in_spare_time();
        }
        Ok(())
    }

    /// Plays the next tick in which anything happens, or else up to `last`. `out` is emptied first.
    pub fn play_next(&mut self, last: Tick, out: &mut Outputs) -> Result<(), Error> {
        out.clear();
        self.failure.clone().map_or(Ok(()), Err)?;
        let due = self.state.next_due(self.scenario.compiled());
        self.play_through(due.max(self.next_tick).min(last), out)
    }

    fn play_through(&mut self, last: Tick, out: &mut Outputs) -> Result<(), Error> {
        // The last journal, which may have had lines with them, has been dropped.
        if self.state.world.has_stale_texts() {
            let crate::state::State { world, sources, .. } = &mut *self.state;
            world.sweep_texts(sources.director.promised_values());
        }
        if !self.state.sources.player.inputs.is_empty() {
            self.play_asides(out)?;
        }
        while self.next_tick <= last && !self.is_over() {
            let due = self.state.next_due(self.scenario.compiled());
            let tick = due.clamp(self.next_tick, last);
            (self.state.world.now, self.next_tick) = (tick, tick + 1);
            if due <= tick {
                self.play_tick(out)?;
            }
        }
        Ok(())
    }

    /// Plays on in the tick that was last played, for each run of inputs that is to take effect at once.
    #[cold]
    fn play_asides(&mut self, out: &mut Outputs) -> Result<(), Error> {
        let is_mark = |it: &Input| matches!(it.message, InputMessage::AtOnce(()));
        while let Some(at) =
            self.state.sources.player.inputs.iter().position(is_mark).filter(|_| !self.is_over())
        {
            let later = self.state.sources.player.inputs.split_off(at + 1);
            let (known, next) = (out.inputs.len(), self.next_tick);
            (self.next_tick, self.state.world.asides) =
                (next.max(1), self.state.world.asides.wrapping_add(1));
            self.state.sources.director.begin_aside();
            let played = self.play_tick(out);
            // Whoever plays them again gives them as they would any input for the next tick.
            out.inputs[known..].iter_mut().for_each(|(tick, _)| *tick = next);
            self.state.sources.player.inputs.extend(later);
            played?;
        }
        Ok(())
    }

    #[inline]
    fn play_tick(&mut self, out: &mut Outputs) -> Result<(), Error> {
        self.playing(out).play().map_err(|fault| {
            out.was_stopped = true;
            let error = explain::fault(self.compiled(), self.world(), &fault);
            self.failure.insert(error).clone()
        })
    }

    fn playing<'a>(&'a mut self, out: &'a mut Outputs) -> TickContext<'a> {
        self.state.context(&self.scenario.0, out)
    }

    /// Lets characters decide on so many threads, in ticks when thousands do. It is 1 in a story that is new or has been loaded.
    /// The journal is the same on any number.
    pub fn set_threads(&mut self, threads: usize) {
        self.state.sources.plans.more_threads = threads.saturating_sub(1);
    }

    /// Ends the episode where it stands, with no ending. `out` is emptied first.
    pub fn stop(&mut self, out: &mut Outputs) {
        out.clear();
        if !self.is_over() {
            self.playing(out).end(None);
            out.was_stopped = true;
        }
    }

    /// Whether it has reached an ending or its length, or has been stopped.
    pub fn is_over(&self) -> bool {
        matches!(self.state.progress, Progress::Over { .. }) || self.failure.is_some()
    }

    /// The name of the ending that it reached.
    pub fn ending(&self) -> Option<&str> {
        self.ending_index().map(|index| &*self.compiled().endings[index as usize].name)
    }

    /// Story seconds at the last tick played.
    pub fn time(&self) -> f64 {
        self.model().seconds(self.state.world.now)
    }

    /// The seed that it was opened with.
    pub fn seed(&self) -> u64 {
        self.state.world.seed
    }

    /// The scenario being played.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Has the player make these moves, in place of any scheduled before. One whose time has passed is left out.
    pub fn schedule(&mut self, moves: &[Move]) {
        self.state.sources.player.schedule(moves, self.next_tick);
    }

    /// Keeps an input for the next tick to be played.
    pub fn queue(&mut self, input: Input) {
        if !self.is_over() {
            self.state.sources.player.inputs.push(input);
        }
    }

    /// Fills `out` with the cues in flight, as they now stand, or with the end. After [`Self::load`],
    /// these are what a game shows first. It changes nothing in the story.
    pub fn repeat_cues(&self, out: &mut Outputs) {
        out.clear();
        if let Progress::Over { ending } = self.state.progress {
            return out.journal.write(self.state.world.now, Thing::NONE, Event::End { ending });
        }
        let mut copy = self.clone();
        if !copy.world().engine.is_connected() {
            // Paths are worked out only for an engine.
            copy.state.world.engine.connect(Some(1));
        }
        let mut play = copy.playing(out).cx;
        let (runner, mut cx) = play.stage();
        runner.repeat_cues(&mut cx);
    }

    /// How many threads its minds may think on.
    pub fn threads(&self) -> usize {
        self.state.sources.plans.more_threads + 1
    }

    /// The index of the ending that it reached.
    pub fn ending_index(&self) -> Option<u32> {
        if let Progress::Over { ending } = self.state.progress { ending } else { None }
    }

    /// The first tick that has not been played.
    pub fn next_tick(&self) -> Tick {
        self.next_tick
    }

    /// What the compiler made of its scenario.
    pub fn compiled(&self) -> &Compiled {
        self.scenario.compiled()
    }

    /// All that its scenario fixes about its world.
    pub fn model(&self) -> &Model {
        &self.compiled().model
    }

    /// All that is so at this moment.
    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// Its words, in the language that it is told in.
    pub fn phrasebook(&self) -> greenroom_text::Phrasebook<'_> {
        greenroom_text::Phrasebook::of(self.model(), self.world())
    }

    /// How the scenario language writes its acts and topics.
    pub fn notation(&self) -> Notation<'_> {
        self.world().notation(self.model())
    }

    /// The name of a thing, unless it is none.
    pub fn name_of(&self, thing: Thing) -> Option<&str> {
        thing.is_some().then(|| &*self.world().def(thing).name)
    }

    /// How far the story has got with the test's expectation at `index`, a `story` or a `never`.
    pub(crate) fn matcher(&self, index: usize) -> Option<&greenroom_narrative::SequenceMatcher> {
        let mut expected = self.state.watchers.sifter.expected.iter();
        expected.find(|(own, _)| *own == index).map(|(_, matcher)| matcher)
    }

    /// When the test's expectation at `index`, an `always`, first failed to hold.
    pub(crate) fn first_broken(&self, index: usize) -> Option<Tick> {
        self.state.watchers.first_broken(index)
    }
}

impl fmt::Debug for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Story")
            .field("title", &self.scenario.title())
            .field("seed", &self.state.world.seed)
            .field("time", &self.time())
            .finish()
    }
}
