//! The scenario and the truth together, and the questions that the director asks of them most.

use crate::DirectorSpec;
use alloc::{format, string::String, vec::Vec};
use greenroom_world::{
    Act, ActionId, CastGoal, Eval, Expr, Fact, Family, KindId, Model, Notation, Thing, Value, World,
};

/// Whether a thing can be cast, and whether it can then do anything.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Presence {
    Absent,
    Able,
    Inert,
}

/// The story as the director sees it.
#[derive(Clone, Copy)]
pub struct DirectorView<'a> {
    /// What the scenario fixes about its world.
    pub model: &'a Model,
    /// What the writer has given the director.
    pub spec: &'a DirectorSpec,
    /// The truth.
    pub world: &'a World,
}

impl<'a> DirectorView<'a> {
    #[inline]
    pub(crate) fn truth(self) -> Eval<'a> {
        Eval::truth(self.model, self.world)
    }

    #[inline]
    pub(crate) fn read(self, fact: Fact) -> Value {
        self.world.truth(self.model, fact)
    }

    pub(crate) fn presence(self, thing: Thing) -> Presence {
        match self.world.in_play(thing) {
            false => Presence::Absent,
            true if self.world.is_inert(self.model, thing) => Presence::Inert,
            true => Presence::Able,
        }
    }

    /// Whether a thing is one of the members of a kind, which the world and the unseen player never are.
    pub(crate) fn is_member(self, thing: Thing, kind: KindId) -> bool {
        let def = self.world.def(thing);
        thing.is_some()
            && self.model.schema.is_a(def.kind, kind)
            && def.family != Family::World
            && !self.model.is_unseen(thing)
    }

    /// A goal of the pool with its cast, as in `feud(ann, bo)`.
    pub fn goal_name(self, it: &CastGoal) -> String {
        let names = Vec::from_iter(it.cast.things().map(|it| &*self.world.def(it).name));
        format!("{}({})", self.spec.pool.goals[it.goal as usize].name, names.join(", "))
    }

    pub(crate) fn notation(self) -> Notation<'a> {
        self.world.notation(self.model)
    }

    /// The characters who would be in an event that began now.
    pub(crate) fn company(self, act: &Act) -> Vec<Thing> {
        self.model.action(act.action).company(self.model, self.world, act).characters
    }

    /// What must hold for an event to begin: its `when`, and its trigger.
    pub(crate) fn conditions(self, event: ActionId) -> impl Iterator<Item = &'a Expr> {
        let trigger = self.spec.event_spec(event).and_then(|it| it.trigger.as_ref());
        self.model.action(event).when.iter().chain(trigger)
    }

    /// Whether an event's [conditions](Self::conditions) hold.
    pub(crate) fn allows(self, act: &Act) -> bool {
        self.conditions(act.action).all(|expr| self.truth().holds(expr, &act.cast))
    }

    /// Whether an act is an event, and all who are in it are primed and near enough.
    pub(crate) fn admits(self, act: &Act) -> bool {
        let event = self.spec.event_spec(act.action);
        event.is_some_and(|it| it.filters.is_empty() || it.admits(&mut self.truth(), &act.cast))
    }
}
