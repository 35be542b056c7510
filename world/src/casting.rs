//! Who and what can fill the roles of an action, as the world stands.

use crate::{Act, Action, ActionId, Bindings, Company, Eval, Model, Role, Thing, World};
use alloc::vec::Vec;

impl Action {
    /// For an event that begins now.
    pub fn company(&self, model: &Model, world: &World, act: &Act) -> Company {
        let mut members = Vec::new();
        for (index, group) in self.event.iter().flat_map(|event| &event.groups).enumerate() {
            let fits = |&it: &Thing| {
                world.in_play(it)
                    && group.when.as_ref().is_none_or(|when| {
                        Eval::truth(model, world).holds(when, &group.with(&act.cast, it))
                    })
            };
            members.extend(
                world
                    .roster()
                    .members(group.kind)
                    .iter()
                    .copied()
                    .filter(fits)
                    .map(|member| (index, member)),
            );
        }
        let all = self.participants(act).chain(members.iter().map(|(_, member)| *member));
        let mut characters: Vec<Thing> =
            all.filter(|&it| world.is_character(it) && !model.is_unseen(it)).collect();
        characters.sort_unstable();
        characters.dedup();
        Company { members, characters }
    }
}

impl World {
    /// Whether an act is a crowd's own business, or has been said to be background.
    #[inline]
    pub fn is_background(
        &self,
        model: &Model,
        act: &Act,
        stands_out: impl Fn(Thing) -> bool,
    ) -> bool {
        let action = model.action(act.action);
        let is_an_extra = |it: Thing| self.def(it).in_crowd && !stands_out(it);
        action.is_background.unwrap_or_else(|| {
            action.event.is_none()
                && action.participants(act).filter(|&it| self.is_character(it)).all(is_an_extra)
        })
    }

    /// Every way that `who` could fill an action's other roles, with what is in play.
    pub fn acts_of(
        &self,
        model: &Model,
        action: ActionId,
        who: Thing,
    ) -> impl Iterator<Item = Act> + use<> {
        self.acts_from(model, action, who, 0)
    }

    /// How many acts [`Self::acts_of`] gives.
    pub fn count_acts(&self, model: &Model, action: ActionId) -> usize {
        let members = |role: &Role| {
            self.roster().members(role.kind).iter().filter(|&&it| self.in_play(it)).count()
        };
        model.action(action).roles.iter().skip(1).map(members).fold(1, usize::saturating_mul)
    }

    /// The acts of [`Self::acts_of`], beginning at one that `roll` picks, for a caller who may not take them all.
    pub fn acts_from(
        &self,
        model: &Model,
        action: ActionId,
        who: Thing,
        roll: u64,
    ) -> impl Iterator<Item = Act> + use<> {
        let members = |role: &Role| {
            self.roster()
                .members(role.kind)
                .iter()
                .copied()
                .filter(|&it| self.in_play(it))
                .collect()
        };
        let roles: Vec<Vec<Thing>> =
            model.action(action).roles.iter().skip(1).map(members).collect();
        let casts = roles.iter().fold(1usize, |casts, role| casts.saturating_mul(role.len()));
        let first = (roll % casts.max(1) as u64) as usize;
        (first..casts).chain(0..first).map(move |mut index| {
            let mut cast = Bindings::of(who);
            for (slot, role) in roles.iter().enumerate().rev() {
                (cast.0[slot + 1], index) = (role[index % role.len()], index / role.len());
            }
            Act { action, cast }
        })
    }
}
