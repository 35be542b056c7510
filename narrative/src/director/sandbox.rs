//! Tries acts on the story's own world, and takes them back.

use crate::{DirectorSpec, DirectorView};
use alloc::vec::Vec;
use greenroom_world::{
    Act, ActScratch, Change, Fact, FactStore, Model, Overlay, Router, Thing, Value, World, Write,
};

/// The story as the director sees it, with leave to try acts in it. Whatever is tried is undone when this is dropped.
pub struct Sandbox<'a> {
    pub(super) model: &'a Model,
    pub(super) spec: &'a DirectorSpec,
    world: Overlay<'a>,
}

/// What would come of an act.
pub(super) struct Trial {
    /// It can be walked to, would start there, and could succeed.
    pub(super) works: bool,
    /// What it changes that could bear on a plan.
    pub(super) changes: Vec<Change>,
}

/// The place that an act leaves its performer in, but for its effect. None if there is no open way there.
pub(super) fn destination(view: DirectorView, act: &Act) -> Option<Thing> {
    let (mut truth, here) = (view.truth(), view.world.place_of(act.performer()));
    truth.can_walk(act).then(|| truth.destination(act, &mut Router::default()).unwrap_or(here))
}

impl<'a> Sandbox<'a> {
    /// Opens one on a world, which it leaves as it found it.
    #[inline]
    pub fn new(model: &'a Model, spec: &'a DirectorSpec, world: &'a mut World) -> Self {
        Self { model, spec, world: Overlay::new(model, world) }
    }

    /// The story, with whatever has been tried so far.
    #[inline]
    pub fn view(&self) -> DirectorView<'_> {
        DirectorView { model: self.model, spec: self.spec, world: &self.world }
    }

    /// Opens another, to try more on top of what has been tried in this one.
    pub(super) fn nest(&mut self) -> Sandbox<'_> {
        Sandbox { model: self.model, spec: self.spec, world: self.world.nest() }
    }

    pub(super) fn assume(&mut self, fact: Fact, value: Value) {
        self.world.apply_write(Write::Set(fact, value));
    }

    /// Makes an act's walk, if it can be made. True if the act would then start, and could succeed.
    pub(super) fn arrive(&mut self, act: &Act) -> bool {
        if !self.world.eval().can_walk(act) {
            return false;
        }
        self.world.walk(act, &mut ActScratch::default());
        let action = self.model.action(act.action);
        let mut sure = action.when.iter().chain(&action.succeeds).filter(|expr| !expr.uses_luck);
        sure.all(|expr| self.world.eval().holds(expr, &act.cast))
    }

    pub(super) fn take_effect(&mut self, act: &Act) {
        self.world.take_effect(act, 0, &mut ActScratch::default());
    }

    /// Makes the walk, and the effect if the act works or `is_forced`. True if it works.
    pub(super) fn perform(&mut self, act: &Act, is_forced: bool) -> bool {
        let works = self.arrive(act);
        if works || is_forced {
            self.take_effect(act);
        }
        works
    }

    /// Performs an act, and takes it back.
    pub(super) fn trial(&mut self, act: &Act, is_forced: bool) -> Trial {
        let mut after = self.nest();
        Trial { works: after.perform(act, is_forced), changes: after.changes() }
    }

    /// What has been changed in this one that could bear on a plan.
    pub(super) fn changes(&self) -> Vec<Change> {
        let changes = self.world.changes.iter().copied();
        changes.filter(|&change| self.spec.survey.bears_on_a_plan(change)).collect()
    }
}
