//! The tick, as a table of contents. Each phase is a method here, or a module beside this one.

pub(crate) mod cuts;
mod engine;
pub(crate) mod inputs;
pub(crate) mod labels;
pub(crate) mod prefetch;
pub(crate) mod reports;
pub(crate) mod spawning;

use crate::{
    commit::Committer,
    sources::{Sources, Turn, player},
    state::Progress,
    watchers::Watchers,
};
use greenroom_world::{Bindings, Event, Fault, Thing};

/// A story's state, lent to one tick.
pub(crate) struct TickContext<'a> {
    pub(crate) cx: Committer<'a>,
    pub(crate) sources: &'a mut Sources,
    pub(crate) watchers: &'a mut Watchers,
    pub(crate) progress: &'a mut Progress,
    /// When no more of this tick's cues than this are left, it is time to prefetch again.
    pub(crate) prefetched_to: usize,
}

/// What a round of a tick leads to.
#[derive(PartialEq)]
enum Round {
    Again,
    /// Nobody has anything more to do until the clock moves, or the story is over.
    Last,
}

impl TickContext<'_> {
    pub(crate) fn play(&mut self) -> Result<(), Fault> {
        self.cx.budget.open(self.cx.now(), self.cx.compiled.budget);
        self.ring_timers();
        inputs::admit_all(self);
        player::make_due_moves(self);
        // Acts that take no time lead to more in the same tick. Minds, reactions and goals count
        // their own steps, and raise a fault where this would not end.
        let mut closings = 0;
        while self.play_round(&mut closings)? == Round::Again
            || player::crossing::keep_poses(self)
            || spawning::forget_the_leaving(self)
        {}
        self.leave_the_opening();
        Ok(())
    }

    fn play_round(&mut self, closings: &mut u32) -> Result<Round, Fault> {
        reports::commit_all(self);
        self.sift_backlog(self.cx.now() >= self.watchers.length);
        self.cx.runner.check()?;
        if self.close_goals(closings)? || cuts::cut(self)? {
            return Ok(Round::Again);
        } else if self.concludes() {
            return Ok(Round::Last);
        }

        // Reactions have effects, so what was asked above must be asked again after them.
        let has_reacted = self.give_turn(Turn::React)?;
        if (has_reacted && self.concludes()) || self.runs_out() {
            return Ok(Round::Last);
        } else if (has_reacted && self.close_goals(closings)?) || cuts::cut(self)? {
            return Ok(Round::Again);
        }

        // Minds wait for the director, so that nobody sets off only to be called back.
        if !self.give_turn(Turn::Direct)? {
            self.give_turn(Turn::Decide)?;
            if self.is_quiet() && !self.give_turn(Turn::Idle)? {
                return Ok(Round::Last);
            }
        }
        self.settle_claims();
        Ok(Round::Again)
    }

    fn ring_timers(&mut self) {
        let (compiled, now) = (self.cx.compiled, self.cx.now());
        if now == 0 {
            self.cx.show_opening_moods();
        }
        self.sources.each(|source| source.begin_tick(compiled, now));
        self.cx.runner.ring(now);
        prefetch::begin(self);
    }

    /// Goes on sifting the acts that there has not been time for, and commits the patterns that come of them.
    #[inline]
    fn sift_backlog(&mut self, must_finish: bool) {
        while self.watchers.sifter.is_behind()
            && self.watchers.sifter.catch_up(&mut self.cx, must_finish)
        {
            reports::commit_all(self);
        }
    }

    /// True if any character's goal has been reached, or has lapsed.
    #[inline(always)]
    fn close_goals(&mut self, closings: &mut u32) -> Result<bool, Fault> {
        Ok(self.cx.has_talk() && self.cx.close_goals(&mut self.watchers.goals, closings)?)
    }

    fn is_quiet(&self) -> bool {
        let mut has_work = self.cx.runner.has_work() || self.cx.has_patterns_to_commit();
        self.sources.inspect(|source| has_work |= source.has_work(self.cx.compiled));
        !has_work
    }

    fn settle_claims(&mut self) {
        let (world, runner, _) = self.cx.split();
        runner.open_bids(world);
        for settled in 0_usize.. {
            prefetch::bids(self, settled);
            reports::commit_all(self);
            let (runner, mut stage) = self.cx.stage();
            if !runner.settle_next(&mut stage) {
                return;
            }
        }
    }

    /// Ends the story if it has come to an ending.
    #[inline(always)]
    fn concludes(&mut self) -> bool {
        self.watchers.judges_states(self.cx.compiled) && self.reaches_an_ending()
    }

    #[inline(never)]
    fn reaches_an_ending(&mut self) -> bool {
        let reached = self.watchers.ending_reached(self.cx.compiled, self.cx.world());
        reached.inspect(|_| self.end(reached)).is_some()
    }

    /// Ends the story if its time is up.
    fn runs_out(&mut self) -> bool {
        (self.cx.now() >= self.watchers.length).then(|| self.end(None)).is_some()
    }

    /// Ends the story, with an ending's index and its variables if it has reached one.
    #[cold]
    pub(crate) fn end(&mut self, reached: Option<(usize, Bindings)>) {
        self.sift_backlog(true);
        let (runner, mut stage) = self.cx.stage();
        runner.stop(&mut stage);
        if let Some((ending, cast)) = reached {
            self.cx.narrate_lines(&self.cx.compiled.endings[ending].lines, cast, Event::Epilogue);
        }
        let ending = reached.map(|(ending, _)| ending as u32);
        tracing::debug!(tick = self.cx.now(), ?ending, "the story is over");
        *self.progress = Progress::Over { ending };
        self.cx.write(Thing::NONE, Event::End { ending });
    }

    /// Everyone decides and sets out in the first few ticks, so once they all have, the room for that is given back.
    fn leave_the_opening(&mut self) {
        if *self.progress == Progress::Opened && !self.sources.plans.minds.any_awake() {
            *self.progress = Progress::Playing;
            if self.cx.world().is_large() {
                self.cx.shrink();
                self.sources.each(|source| source.shrink());
            }
        }
    }
}
