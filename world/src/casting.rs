//! Who and what can fill the roles of an action, as the world stands.

use crate::{
    Act, Action, ActionId, Bindings, Company, Eval, Fillings, Model, Role, Thing, World, hash_text,
    mix,
};
use alloc::vec::Vec;

impl Action {
    /// A hash of its name, which tells it from other actions in a [`tie_break`].
    pub fn salt(&self) -> u64 {
        hash_text(&self.name)
    }

    /// Who would be in an event that began now.
    pub fn company(&self, model: &Model, world: &World, act: &Act) -> Company {
        let mut members = Vec::new();
        for (index, group) in self.event.iter().flat_map(|event| &event.groups).enumerate() {
            let fits = |&it: &Thing| {
                world.can_act(model, it)
                    && group.when.as_ref().is_none_or(|when| {
                        Eval::truth(model, world).holds(when, &group.with(&act.cast, it))
                    })
            };
            let candidates = world.roster().members(group.kind).iter().copied();
            members.extend(candidates.filter(fits).map(|member| (index, member)));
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
    pub fn casts_of(&self, model: &Model, action: ActionId, who: Thing) -> Fillings<Vec<Thing>> {
        let members = |role: &Role| self.roster().members(role.kind).iter().copied();
        let in_play = |role| members(role).filter(|&it| self.in_play(it)).collect();
        let roles = model.action(action).roles.iter().skip(1);
        Fillings::new(Bindings::of(who), (1..).zip(roles.map(in_play)))
    }
}

/// An alternative's place in a tie, the lowest first.
///
/// `roll` is shared by the whole decision, and `salt` and `cast` tell its alternatives apart. The cast counts
/// by its names, so one alternative's place depends neither on the others nor on who else is in the story.
#[inline]
pub fn tie_break(world: &World, roll: u64, salt: u64, cast: &Bindings) -> u64 {
    world.mix_names(mix(roll, salt), cast.things())
}
