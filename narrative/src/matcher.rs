//! Finds a run of acts in a story as it is played: this, and later that, unless the other.

mod waiting;

use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use greenroom_world::{
    Act, Action, Bindings, Eval, Expr, KindId, Loader, Pattern, Phase, Role, Saver, Thing, Tick,
    World, limits::Limit,
};
use serde::{Deserialize, Serialize};
use waiting::{Partial, Waiting};

/// An act, and what must be true once it has happened.
#[derive(Clone, Debug)]
pub struct StepPattern {
    /// The acts that it matches.
    pub on: Pattern,
    /// What must be true once one has happened.
    pub when: Option<Expr>,
}

/// One step of a [`SequencePattern`].
#[derive(Clone, Debug)]
pub struct Step {
    /// The act that takes this step.
    pub pattern: StepPattern,
    /// What must not have happened since the step before.
    pub unless: Vec<StepPattern>,
    /// The least ticks since the step before.
    pub after: Tick,
    /// The most ticks since the step before.
    pub within: Option<Tick>,
    /// The step as written.
    pub text: Box<str>,
}

/// A run of steps, as written. It has one at least.
#[derive(Clone, Debug)]
pub struct SequencePattern {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The most ticks from the first step to the last.
    pub within: Option<Tick>,
    /// The variables that its steps share.
    pub scope: Vec<Role>,
    /// The steps as written.
    pub text: Box<str>,
}

/// The start or the end of an act, as a [`SequenceMatcher`] is told of it.
#[derive(Clone, Copy)]
pub struct Happening<'a> {
    /// Whether the act started, or how it ended.
    pub phase: Phase,
    /// The act, with its cast.
    pub act: &'a Act,
    /// Whether the act is background, which a step that takes any action passes over.
    pub is_background: bool,
}

/// How far one story has got through one [`SequencePattern`].
#[derive(Clone, Debug)]
pub struct SequenceMatcher {
    /// By step: the matches that are waiting for it.
    waiting: Vec<Waiting>,
    progress: usize,
}

/// A [`SequenceMatcher`] as a save holds it, with names in place of indices.
#[derive(Serialize, Deserialize)]
pub struct SavedMatcher {
    /// The name of the pattern that it is for.
    pub pattern: String,
    /// Its steps as written, since an edit to them leaves the rest meaning nothing.
    pub story: String,
    /// Its [`SequencePattern::shape`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shape: Option<String>,
    /// Each match: the step that it waits for, its variables, and the ticks of its first and latest acts.
    waiting: Vec<(usize, Vec<String>, Tick, Tick)>,
}

impl SavedMatcher {
    /// Whether its matches mean the same to this sequence, of which `roles` variables are wanted.
    pub fn fits(&self, sequence: &SequencePattern, roles: usize) -> bool {
        *sequence.text == self.story && self.shape.iter().all(|it| *it == sequence.shape(roles))
    }
}

impl StepPattern {
    fn could_be(&self, happening: Happening) -> bool {
        let is_any = self.on.action == Pattern::ANY && !happening.is_background;
        self.on.phase == happening.phase && (is_any || self.on.action == happening.act.action)
    }

    fn bind(
        &self,
        scope: &[Role],
        truth: &mut Eval,
        happening: Happening,
        bound: &Bindings,
    ) -> Option<Bindings> {
        self.could_be(happening).then_some(())?;
        let cast = self.on.bind(happening.phase, happening.act, bound)?;
        let (schema, world) = (&truth.model.schema, truth.world);
        let fits =
            |(role, it): (&Role, Thing)| it.is_none() || schema.is_a(world.def(it).kind, role.kind);
        (scope.iter().zip(cast.0).all(fits) && self.when.iter().all(|it| truth.holds(it, &cast)))
            .then_some(cast)
    }
}

impl Step {
    fn patterns(&self) -> impl Iterator<Item = &StepPattern> {
        self.unless.iter().chain([&self.pattern])
    }
}

impl SequencePattern {
    /// The conditions of all its steps.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.steps.iter().flat_map(Step::patterns).flat_map(|pattern| &pattern.when)
    }

    /// What decides how much of a waiting match is kept: the variables, the conditions, and the bounds on time.
    fn shape(&self, roles: usize) -> String {
        let names = Vec::from_iter(self.scope.iter().map(|role| &*role.name));
        let conditions = Vec::from_iter(self.conditions().map(|it| &*it.source.text));
        let times = Vec::from_iter(self.steps.iter().map(|it| (it.after > 0, it.within.is_some())));
        format!("{roles} {names:?} {conditions:?} {} {times:?}", self.within.is_some())
    }
}

impl SequenceMatcher {
    /// A matcher that has heard nothing.
    ///
    /// `roles` is how many of its variables a match is wanted with, or none if all that matters is whether there is one.
    pub fn new(sequence: &SequencePattern, roles: Option<usize>) -> Self {
        let waiting = (0..sequence.steps.len()).map(|index| Waiting::new(sequence, index, roles));
        Self { waiting: waiting.collect(), progress: 0 }
    }

    /// Tells it of an act, and gives `found` the variables of each match that this completes, which is then used up.
    ///
    /// The error is that a match had no room to wait in. All else is done even so.
    pub fn hear(
        &mut self,
        sequence: &SequencePattern,
        truth: &mut Eval,
        happening: Happening,
        mut found: impl FnMut(Bindings),
    ) -> Result<(), Limit> {
        let (now, mut outcome) = (truth.world.now, Ok(()));
        // Last step first, so that one act does not match two steps.
        for (index, step) in sequence.steps.iter().enumerate().rev() {
            if !step.patterns().any(|it| it.could_be(happening)) {
                continue;
            }
            for partial in self.take_step(sequence, index, truth, happening) {
                self.progress = self.progress.max(index + 1);
                match self.waiting.get_mut(index + 1) {
                    Some(next) => outcome = next.add(partial, now).and(outcome),
                    None => found(partial.cast),
                }
            }
        }
        outcome
    }

    /// The matches that an act takes past the step at `index`. Those that it uses up or rules out are dropped.
    fn take_step(
        &mut self,
        sequence: &SequencePattern,
        index: usize,
        truth: &mut Eval,
        happening: Happening,
    ) -> Vec<Partial> {
        let (step, now, waiting) =
            (&sequence.steps[index], truth.world.now, &mut self.waiting[index]);
        let mut bind =
            |it: &StepPattern, bound: &_| it.bind(&sequence.scope, truth, happening, bound);
        if index == 0 {
            let cast = bind(&step.pattern, &Bindings::default());
            return Vec::from_iter(cast.map(|cast| Partial { cast, first: now, latest: now }));
        }
        let (mut concerned, mut matched) = (Vec::new(), Vec::new());
        let Happening { phase, act, .. } = happening;
        for pattern in step.patterns().filter(|it| it.could_be(happening)) {
            if let Some(cast) = pattern.on.bind(phase, act, &Bindings::default()) {
                waiting.agreeing(pattern, &cast, &mut concerned);
            }
        }
        concerned.sort_unstable();
        concerned.dedup();
        for partial in concerned {
            let is_over = if waiting.is_stale(&partial, now) {
                true
            } else if now - partial.latest >= step.after
                && let Some(cast) = bind(&step.pattern, &partial.cast)
            {
                matched.push(Partial { cast, latest: now, ..partial });
                // One that leaves a variable open may yet be completed by somebody else.
                index + 1 == sequence.steps.len() && cast == partial.cast
            } else {
                step.unless.iter().any(|it| bind(it, &partial.cast).is_some())
            };
            if is_over {
                waiting.remove(&partial);
            }
        }
        matched
    }

    /// The most steps that have happened in order.
    pub fn progress(&self) -> usize {
        self.progress
    }

    /// Whether every step has happened in order.
    pub fn has_matched(&self) -> bool {
        self.progress == self.waiting.len()
    }

    /// Writes down the matches that are waiting. None if there are none.
    pub fn save(
        &self,
        saver: Saver,
        pattern: &Action,
        sequence: &SequencePattern,
    ) -> Option<SavedMatcher> {
        let names = |cast: &Bindings| {
            cast.0[..sequence.scope.len()].iter().map(|&it| saver.thing(it)).collect()
        };
        // Only a test reads its progress, and a test's matchers are not saved.
        let Self { waiting, progress: _ } = self;
        let waiting = waiting.iter().enumerate().flat_map(|(index, all)| {
            let fresh = all.iter().filter(move |it| !all.is_stale(it, saver.now));
            fresh.map(move |&Partial { cast, first, latest }| (index, names(&cast), first, latest))
        });
        let waiting: Vec<_> = waiting.collect();
        (!waiting.is_empty()).then(|| SavedMatcher {
            pattern: (*pattern.name).into(),
            shape: Some(sequence.shape(pattern.roles.len())),
            story: (*sequence.text).into(),
            waiting,
        })
    }

    /// Reads one back from a save that [fits](SavedMatcher::fits) this sequence of a pattern.
    pub fn load(
        loader: &mut Loader,
        world: &World,
        (pattern, sequence): (&Action, &SequencePattern),
        saved: &SavedMatcher,
    ) -> Self {
        let SavedMatcher { pattern: _, story: _, shape: _, waiting: matches } = saved;
        let Self { mut waiting, progress } = Self::new(sequence, Some(pattern.roles.len()));
        for (index, names, first, latest) in matches {
            let cast = loader.cast(names, &vec![KindId::THING; names.len()]);
            if let Some((waiting, cast)) = waiting.get_mut(*index).zip(cast) {
                // It had room when it was saved.
                _ = waiting.add(Partial { cast, first: *first, latest: *latest }, world.now);
            }
        }
        Self { waiting, progress }
    }
}
