//! What minds do about things that leave the story for good.

use super::Minds;
use crate::{
    Intent, PlanLibrary,
    cursor::{Move, PlanCursor},
    instances::Instances,
    mind::Mind,
    packing::Packer,
};
use alloc::vec::Vec;
use greenroom_world::{Rank, Thing, World};

impl PlanCursor {
    /// Drops each step that has one of these things. True if it was at one, and so goes on from the nearest above.
    fn forget(&mut self, things: &[Thing]) -> bool {
        let names = |it: &crate::instances::Instance| it.cast.has_any(things);
        if self.guide.iter().any(|(_, cast)| cast.has_any(things)) {
            self.guide.clear();
        }
        let mut has_met = self.instances.any(names);
        for (_, failure) in self.instances.slots.iter_mut().flat_map(|it| &mut it.failed) {
            *failure = failure.without(things);
        }
        if let Some(leftover) = self.leftover.as_deref().filter(|_| !has_met) {
            // A search may have met them anywhere in its tables, all of which go into a save.
            let mut packer = Packer { sought: things.into(), ..Packer::default() };
            leftover.pack(&mut packer);
            has_met = packer.has_met;
        }
        if has_met {
            (self.leftover, self.ticks_searched) = (None, 0);
        }
        if !self.instances.any(names) {
            return false;
        } else if names(&self.instances[Instances::ROOT]) {
            // A plan that is over stays so.
            let is_finished = self.is_finished();
            self.instances.drop_children(Instances::ROOT);
            if is_finished {
                self.instances[Instances::ROOT]
                    .cast
                    .0
                    .iter_mut()
                    .filter(|it| things.contains(it))
                    .for_each(|it| *it = Thing::NONE);
            } else {
                self.reset();
            }
            return !is_finished;
        }
        let lost = self
            .at()
            .and_then(|at| self.instances.path(at).filter(|&id| names(&self.instances[id])).last());
        if let Some(above) = lost.and_then(|id| self.instances[id].parent) {
            (self.next, self.wait_ends) =
                (Some(Move::Enter(self.instances[above].scope.unwrap_or(above))), None);
            self.guide.clear();
        }
        self.instances.drop_where(Instances::ROOT, &names);
        lost.is_some()
    }
}

impl Minds {
    /// Drops the minds of these things, and all that others have in mind of them. Gives the acts that are no longer wanted.
    pub fn forget(&mut self, things: &[Thing]) -> Vec<Intent> {
        let mut intents = Vec::new();
        things.iter().for_each(|it| self.minds[it.index()] = Mind::default());
        self.awake.retain(|it| !things.contains(it));
        for who in (0..self.minds.len()).map(Thing::at) {
            let mind = &mut self.minds[who.index()];
            let (owed, mut has_changed) = (mind.reactions.len(), false);
            mind.reacting &= mind.reactions.front().is_some_and(|it| !it.act.cast.has_any(things));
            mind.reactions.retain(|it| !it.act.cast.has_any(things));
            for (index, undertaking) in mind.undertakings.iter_mut().enumerate() {
                has_changed |= undertaking.cursor.leftover.is_some();
                if undertaking.cursor.forget(things) {
                    (has_changed, undertaking.is_refused) = (true, false);
                    intents.extend(
                        mind.in_hand
                            .take_if(|it| *it as usize == index)
                            .map(|_| Intent::Withdraw(who, Rank::Plan)),
                    );
                }
            }
            if has_changed || mind.reactions.len() < owed {
                self.wake(who);
            }
        }
        self.alarms.retain(|tick, who| self.minds[who.index()].alarm == Some(tick));
        intents
    }

    /// Gives a mind to a thing that has taken over the index of a forgotten one, and wakes it.
    pub fn renew(&mut self, library: &PlanLibrary, world: &World, who: Thing) {
        self.minds[who.index()] = Mind::of(library, world, who);
        self.wake(who);
    }
}
