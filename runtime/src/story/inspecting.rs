//! What the studio sees of a story, and how it plays one again.

use super::Story;
use crate::{Error, Input, Outputs, compiled::Move};
use greenroom_agents::Minds;
use greenroom_behaviors::ActRunner;
use greenroom_world::{Spender, Tick};

impl Story {
    /// The characters' minds.
    pub fn minds(&self) -> &Minds {
        &self.state.sources.plans.minds
    }

    /// The work that a part of the engine was charged in the last tick.
    pub fn spent(&self, spender: Spender) -> u64 {
        self.state.budget.spent_in(self.state.world.now, spender)
    }

    /// How many matches of the scenario's patterns are part way, and whether sifting has fallen behind the story.
    pub fn sifting(&self) -> (usize, bool) {
        let sifter = &self.state.watchers.sifter;
        (sifter.named.iter().map(|it| it.matches_waiting()).sum(), sifter.is_behind())
    }

    /// How many things the quantifiers in its endings have gone through.
    pub fn things_judged_for_endings(&self) -> u64 {
        self.state.watchers.endings.things_judged()
    }

    /// The acts in progress.
    pub fn runner(&self) -> &ActRunner {
        &self.state.runner
    }

    /// The player's moves that were written in advance.
    pub fn moves(&self) -> impl Iterator<Item = &Move> {
        self.state.sources.player.moves.iter().map(|(written, _)| written)
    }

    /// The fault that stopped the story, if one did.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// Plays the next tick with those of `inputs` that are for it, and goes on up to `last` or to the next of them. It adds to `out`.
    pub fn follow(
        &mut self,
        inputs: &[(Tick, Input)],
        last: Tick,
        out: &mut Outputs,
    ) -> Result<(), Error> {
        let inputs = &inputs[inputs.partition_point(|(tick, _)| *tick < self.next_tick)..];
        let (due, later) =
            inputs.split_at(inputs.partition_point(|(tick, _)| *tick == self.next_tick));
        due.iter().for_each(|(_, input)| self.queue(input.clone()));
        self.play_through(later.first().map_or(last, |(tick, _)| last.min(tick - 1)), out)
    }
}
