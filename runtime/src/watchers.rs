//! What watches the story and proposes nothing: endings, cuts, goals, patterns, and a test's expectations.

pub(crate) mod sifting;

use crate::{
    commit::Committer,
    compiled::{Check, Compiled},
};
use greenroom_narrative::{Endings, WatchedCondition};
use greenroom_talk::GoalWatch;
use greenroom_world::{Act, Bindings, Change, Phase, Tick, Value, World};
use sifting::Sifter;

#[derive(Clone)]
pub(crate) struct Watchers {
    /// The tick at which time runs out: the scenario's, unless a test or a rehearsal stops it sooner.
    pub(crate) length: Tick,
    pub(crate) endings: Endings,
    /// Says whose goals may have been reached.
    pub(crate) goals: GoalWatch,
    /// What `world.scene` was at the last cut.
    pub(crate) scene: Value,
    /// On the `when` of the scene that comes next.
    pub(crate) next_scene: WatchedCondition,
    pub(crate) sifter: Sifter,
    always_checks: Vec<AlwaysCheck>,
}

/// A test's `always`, watched as the story plays.
#[derive(Clone)]
struct AlwaysCheck {
    test: usize,
    expectation: usize,
    watcher: WatchedCondition,
    broken_at: Option<Tick>,
}

impl Watchers {
    /// `test` is the index of the test whose expectations are to be watched.
    pub(crate) fn new(compiled: &Compiled, test: Option<usize>) -> Self {
        let mut always_checks = Vec::new();
        if let Some(test) = test {
            let all = compiled.tests[test].expectations.iter().enumerate();
            let always = all.filter(|(_, it)| matches!(it.check, Check::Always(_)));
            always_checks.extend(always.map(|(expectation, _)| AlwaysCheck {
                test,
                expectation,
                watcher: WatchedCondition::default(),
                broken_at: None,
            }));
        }
        let (endings, goals, scene, next_scene) = Default::default();
        Self {
            length: test.map_or(compiled.length, |it| compiled.tests[it].length),
            endings,
            goals,
            scene,
            next_scene,
            sifter: Sifter::new(compiled, test),
            always_checks,
        }
    }

    /// Loads a save into the watchers of a story that has just been opened.
    pub(crate) fn load(
        &mut self,
        loader: &mut greenroom_world::Loader,
        compiled: &Compiled,
        last_scene: Value,
        saved: (&[greenroom_narrative::SavedMatcher], &sifting::SavedBacklog),
    ) {
        // Only the matches that are waiting were saved: the rest look afresh.
        let Self {
            scene,
            sifter,
            length: _,
            endings: _,
            goals: _,
            next_scene: _,
            always_checks: _,
        } = self;
        *scene = last_scene;
        sifter.load(loader, compiled, saved);
    }

    /// The first tick at which time alone could change what any of them sees, or else that at which time runs out.
    #[inline]
    pub(crate) fn next_due(&self) -> Tick {
        let unbroken = self.always_checks.iter().filter(|check| check.broken_at.is_none());
        let own = [
            self.endings.next_due(),
            self.next_scene.next_due(),
            self.goals.next_due(),
            self.sifter.is_behind().then_some(0),
        ];
        own.into_iter()
            .chain(unbroken.map(|it| it.watcher.next_due()))
            .flatten()
            .fold(self.length, Tick::min)
    }

    #[inline]
    pub(crate) fn on_change(&mut self, cx: &Committer, change: Change) {
        if cx.has_talk() {
            self.goals.hear(&cx.compiled.rules, change);
        }
        self.next_scene.hear(change);
        self.endings.hear_change(change);
        self.always_checks.iter_mut().for_each(|check| check.watcher.hear(change));
    }

    #[inline(always)]
    pub(crate) fn after_effect(&mut self, cx: &mut Committer, phase: Phase, act: &Act) {
        if !cx.compiled.endings.is_empty() {
            self.endings.hear(&cx.compiled.endings, cx.model, cx.world(), phase, act);
        }
        self.sifter.sift(cx, phase, act);
    }

    /// Whether there is any ending, or any `always`, for [`Self::ending_reached`] to judge.
    #[inline]
    pub(crate) fn judges_states(&self, compiled: &Compiled) -> bool {
        !compiled.endings.is_empty() || !self.always_checks.is_empty()
    }

    /// The index and the variables of an ending that the story has come to. Each `always` is judged first.
    pub(crate) fn ending_reached(
        &mut self,
        compiled: &Compiled,
        world: &World,
    ) -> Option<(usize, Bindings)> {
        for check in self.always_checks.iter_mut().filter(|check| check.broken_at.is_none()) {
            if let Check::Always(condition) =
                &compiled.tests[check.test].expectations[check.expectation].check
                && !check.watcher.holds(&compiled.model, world, condition)
            {
                check.broken_at = Some(world.now);
            }
        }
        self.endings.reached(&compiled.endings, &compiled.model, world)
    }

    /// When the test's expectation at `index`, an `always`, first failed to hold.
    pub(crate) fn first_broken(&self, index: usize) -> Option<Tick> {
        self.always_checks.iter().find(|check| check.expectation == index)?.broken_at
    }
}
