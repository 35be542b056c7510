//! Finds a run of acts in a story as it is played: this, and later that, unless the other.
//!
//! An act is first judged, as the world then stands, which gives a [`Trial`] for each step that it bears on.
//! A trial reads nothing more of the world, so the matches can be put through it in later ticks.

mod save;
mod trial;
mod waiting;

pub use save::{SavedMatcher, SavedTrial};
pub use trial::{Shift, Trial};

use alloc::{boxed::Box, format, string::String, vec::Vec};
use greenroom_world::{Act, Bindings, Eval, Expr, Pattern, Phase, Role, Thing, Tick};
use serde::{Deserialize, Serialize};
use waiting::Waiting;

/// An act, and what must be true once it has happened.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StepPattern {
    /// The acts that it matches.
    pub on: Pattern,
    /// What must be true once one has happened.
    pub when: Option<Expr>,
}

/// One step of a [`SequencePattern`].
#[derive(Clone, Debug, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Serialize, Deserialize)]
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

impl StepPattern {
    fn could_be(&self, happening: Happening) -> bool {
        let is_any = self.on.action == Pattern::ANY && !happening.is_background;
        self.on.phase == happening.phase && (is_any || self.on.action == happening.act.action)
    }

    /// The variables that an act fills, if it fits but for the condition.
    fn bind(&self, scope: &[Role], truth: &Eval, happening: Happening) -> Option<Bindings> {
        self.could_be(happening).then_some(())?;
        let cast = self.on.bind(happening.phase, happening.act, &Bindings::default())?;
        let (schema, world) = (&truth.model.schema, truth.world);
        let fits =
            |(role, it): (&Role, Thing)| it.is_none() || schema.is_a(world.def(it).kind, role.kind);
        scope.iter().zip(cast.0).all(fits).then_some(cast)
    }
}

impl Step {
    fn patterns(&self) -> impl Iterator<Item = &StepPattern> {
        self.unless.iter().chain([&self.pattern])
    }

    /// One of its [patterns](Self::patterns). Its own is the last.
    fn nth(&self, index: usize) -> &StepPattern {
        self.unless.get(index).unwrap_or(&self.pattern)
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

    /// The most steps that have happened in order.
    pub fn progress(&self) -> usize {
        self.progress
    }

    /// Whether every step has happened in order.
    pub fn has_matched(&self) -> bool {
        self.progress == self.waiting.len()
    }

    /// How many matches it has in memory.
    pub fn matches_waiting(&self) -> usize {
        self.waiting.iter().map(|it| it.iter().len()).sum()
    }

    /// Drops a few of the matches that can take no step from this tick on.
    pub fn sweep(&mut self, now: Tick) {
        self.waiting.iter_mut().for_each(|it| it.sweep(now, 2));
    }

    /// Drops each match that has one of these things, which are in order.
    pub fn forget(&mut self, things: &[Thing]) {
        self.waiting.iter_mut().for_each(|it| it.forget(things));
    }
}
