//! The members of crowds that a fact can be planned to be set to.

use super::CROWD;
use crate::DirectorView;
use alloc::{sync::Arc, vec::Vec};
use greenroom_world::{Act, Fact, KindId, Thing, mix};

/// How many properties in a row are followed from a cast, as in `it.owner.heir`.
const HOPS: usize = 3;

/// Those whom some casts could set a fact to, sorted. None where no fact that changes can be set to one of a crowd.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Pool(Option<Arc<[Thing]>>);

impl Pool {
    /// It has `cast`, whoever is named, and all that an event could copy from the facts of those.
    pub(crate) fn of(view: DirectorView, cast: impl Iterator<Item = Thing>) -> Self {
        let DirectorView { model, spec, world } = view;
        let (survey, members) = (&spec.survey, |kind| world.roster().members(kind));
        if survey.assigned.iter().all(|&kind| members(kind).len() <= CROWD) {
            return Self(None);
        }
        let mut things = Vec::from_iter(cast.chain(survey.named.iter().copied()));
        if survey.copies_widely {
            things
                .extend(survey.copied.iter().flat_map(|&it| members(model.schema.field(it).owner)));
        }
        for hop in 0..=HOPS {
            things.sort_unstable();
            things.dedup();
            for &field in survey.copied.iter().filter(|_| hop < HOPS) {
                let has_it = |it: &Thing| {
                    it.is_some() && model.schema.has_property(world.def(*it).kind, field)
                };
                let owners = things.iter().copied().chain([Thing::WORLD]).filter(has_it);
                let values =
                    Vec::from_iter(owners.map(|it| view.read(Fact::property(field, it)).thing()));
                things.extend(values);
            }
        }
        Self(Some(things.into()))
    }

    /// The pool for these events, of which only those count that can change which thing a fact is set to.
    pub(crate) fn for_acts<'a>(view: DirectorView, acts: impl Iterator<Item = &'a Act>) -> Self {
        let giving =
            acts.filter(|act| view.spec.outline(act.action).is_none_or(|it| it.sets_things));
        Self::of(view, giving.flat_map(|act| act.cast.things()))
    }

    /// Whether it leaves out any of a kind.
    pub(crate) fn cuts(&self, view: DirectorView, kind: KindId) -> bool {
        self.0.is_some() && view.world.roster().members(kind).len() > CROWD
    }

    /// Those of a kind that are in it, or all if they are few.
    pub(crate) fn among(&self, view: DirectorView, kind: KindId) -> Vec<Thing> {
        let Some(own) = self.0.as_ref().filter(|_| self.cuts(view, kind)) else {
            return view.world.roster().members(kind).to_vec();
        };
        own.iter().copied().filter(|&it| view.is_member(it, kind)).collect()
    }

    pub(crate) fn stamp(&self, stamp: u64) -> u64 {
        self.0.iter().flat_map(|it| &**it).fold(stamp, |stamp, thing| mix(stamp, thing.0.into()))
    }
}
