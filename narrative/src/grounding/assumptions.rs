//! All that grounding has read from the world and built in, so that what it made can be known to hold still.
//!
//! Checking costs as much as was read, however large the cast is.

use super::{DirectorView, Variables};
use crate::view::Presence;
use alloc::vec::Vec;
use greenroom_world::{Fact, FieldId, KindId, Map, Thing, Type, Value, mix};

#[derive(Clone, Default)]
pub(super) struct Assumptions {
    /// The stamp of the ways.
    ways: u64,
    /// Things, each with the hash of its name and whether it is in play.
    things: Map<Thing, (u64, Presence)>,
    /// Kinds that were gone through, each with its members.
    kinds: Vec<(KindId, Vec<Thing>)>,
    /// Kinds that were only asked whether they are a crowd, each with the answer.
    crowds: Vec<(KindId, bool)>,
    facts: Map<Fact, Value>,
}

fn presence(view: DirectorView, thing: Thing) -> (u64, Presence) {
    (view.world.def(thing).hash, view.presence(thing))
}

impl Assumptions {
    pub(super) fn new(view: DirectorView) -> Self {
        Self { ways: view.world.ways.stamp(view.model), ..Self::default() }
    }

    /// Whether a thing is in play, and whether it is inert, which is then assumed.
    pub(super) fn presence(&mut self, view: DirectorView, thing: Thing) -> Presence {
        self.things.entry(thing).or_insert_with(|| presence(view, thing)).1
    }

    /// The members of a kind, which are then assumed.
    pub(super) fn members<'a>(&mut self, view: DirectorView<'a>, kind: KindId) -> &'a [Thing] {
        let members = view.world.roster().members(kind);
        if self.kinds.iter().all(|(own, _)| *own != kind) {
            self.kinds.push((kind, members.to_vec()));
        }
        members
    }

    /// Assumes that a kind is a crowd, or is not.
    pub(super) fn crowd(&mut self, kind: KindId, is_crowd: bool) {
        self.crowds.extend((!self.crowds.contains(&(kind, is_crowd))).then_some((kind, is_crowd)));
    }

    /// The value of a fact, which is then assumed.
    pub(super) fn fact(&mut self, view: DirectorView, fact: Fact) -> Value {
        *self.facts.entry(fact).or_insert_with(|| view.read(fact))
    }

    /// A hash of them all.
    pub(super) fn stamp(&self) -> u64 {
        let things = self.things.values().map(|&(hash, presence)| mix(hash, presence as u64));
        let members =
            self.kinds.iter().flat_map(|(_, members)| members).map(|it| mix(0, it.0.into()));
        let facts = self.facts.iter().map(|(Fact { field, of, to }, value)| {
            [field.0.into(), of.0.into(), to.value().bits()].into_iter().fold(value.bits(), mix)
        });
        things.chain(members).chain(facts).fold(self.ways, u64::wrapping_add)
    }
}

impl Variables {
    /// Whether grounding the same things in this world would make the same of them.
    pub(crate) fn hold_in(&self, view: DirectorView) -> bool {
        let (Assumptions { ways, things, kinds, crowds, facts }, roster) =
            (&self.assumed, view.world.roster());
        let exists = |thing: Thing| thing.index() < roster.things().len();
        let has_its_value = |(fact, values): &(Fact, alloc::sync::Arc<[Value]>)| {
            fact.field == FieldId::PLACE
                || !matches!(view.model.schema.field(fact.field).ty, Type::Thing(_) | Type::Word(_))
                || values.contains(&view.read(*fact))
        };
        *ways == view.world.ways.stamp(view.model)
            && things.iter().all(|(&thing, &was)| exists(thing) && presence(view, thing) == was)
            && kinds.iter().all(|(kind, members)| roster.members(*kind) == members)
            && crowds.iter().all(|&(kind, was)| self.pool.cuts(view, kind) == was)
            && facts.iter().all(|(&fact, &value)| exists(fact.of) && view.read(fact) == value)
            && self.meanings.iter().all(|it| exists(it.0.of) && has_its_value(it))
    }
}
