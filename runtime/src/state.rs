//! All that changes as a story plays.

use crate::{
    Outputs,
    commit::{CommitBuffers, Committer},
    compiled::Compiled,
    scenario::Loaded,
    sources::Sources,
    tick::TickContext,
    watchers::Watchers,
};
use greenroom_agents::Senses;
use greenroom_behaviors::ActRunner;
use greenroom_world::{Budget, Tick, World};

/// Whether a story is still going.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Progress {
    /// It has been opened or loaded, and nobody knows yet what they are waiting for.
    Opened,
    Playing,
    /// `ending` is none if it ran out of time, or was stopped.
    Over {
        ending: Option<u32>,
    },
}

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) world: World,
    pub(crate) senses: Senses,
    pub(crate) runner: ActRunner,
    pub(crate) buffers: CommitBuffers,
    pub(crate) budget: Budget,
    pub(crate) sources: Sources,
    pub(crate) watchers: Watchers,
    pub(crate) progress: Progress,
}

impl State {
    /// The opening of an episode, with the givens and moves of the test that has this index.
    pub(crate) fn open(loaded: &Loaded, seed: u64, test: Option<usize>) -> Self {
        let compiled = &loaded.compiled;
        let mut state = Self {
            world: World::new(&compiled.model, compiled.roster.clone()),
            senses: Senses::default(),
            runner: ActRunner::default(),
            buffers: CommitBuffers::default(),
            budget: Budget::default(),
            sources: Sources::default(),
            watchers: Watchers::new(compiled, test),
            progress: Progress::Opened,
        };
        let test = test.map(|index| &compiled.tests[index]);
        state.world.seed = seed;
        state.runner.grow(state.world.roster());
        state.sources.each(|source| source.grow(compiled, &state.world));
        if let Some(test) = test {
            state.world.roughness = test.roughness;
            state.sources.player.schedule(&test.moves, 0);
        }
        let givens = compiled.givens.iter().chain(test.into_iter().flat_map(|test| &test.givens));
        state.context(loaded, &mut Outputs::new()).cx.set_opening(givens);
        state
    }

    /// Lends the state to a tick, in which only the committer can change the world.
    #[inline]
    pub(crate) fn context<'a>(
        &'a mut self,
        loaded: &'a Loaded,
        out: &'a mut Outputs,
    ) -> TickContext<'a> {
        let Self { world, senses, runner, buffers, budget, sources, watchers, progress } = self;
        let cx = Committer::new(loaded, world, senses, runner, buffers, budget, out);
        TickContext { cx, sources, watchers, progress, prefetched_to: 0 }
    }

    /// No tick before this one has anything in it.
    pub(crate) fn next_due(&self, compiled: &Compiled) -> Tick {
        if self.progress == Progress::Opened {
            return 0;
        }
        let mut due = self.watchers.next_due();
        let mut hasten = |tick: Option<Tick>| due = due.min(tick.unwrap_or(Tick::MAX));
        hasten(self.runner.next_due());
        hasten(self.world.next_deadline(&compiled.model));
        self.sources.inspect(|source| hasten(source.next_due(compiled, self.world.now)));
        due
    }
}
