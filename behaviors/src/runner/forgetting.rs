//! What the runner does about things that leave the story for good.

use crate::{
    ActRunner, Context, Outcome,
    acts::{Running, Step},
    bids::Want,
};
use alloc::vec::Vec;
use greenroom_world::{ActKey, Failure, Thing};

impl ActRunner {
    /// Ends each act, event and errand that has one of these things in it. False if there was none.
    pub fn cancel_naming(&mut self, cx: &mut Context, things: &[Thing]) -> bool {
        let mut has_any = false;
        // An errand that is cut short would begin again.
        while let Some(at) = self.errands.list.iter().position(|it| it.act.cast.has_any(things)) {
            self.errands.close(&mut self.stage, at, Err(Failure::Behavior));
            has_any = true;
        }
        let companies = &self.holdings.events.companies;
        let names = |&(key, it): &(ActKey, &Running)| {
            let blames =
                matches!(it.step, Step::Failing(failure) if failure.without(things) != failure);
            let has = companies
                .get(key)
                .is_some_and(|it| it.members.iter().any(|(_, it)| things.contains(it)));
            self.trees.scope(key, &it.act.cast).has_any(things) || blames || has
        };
        let mut keys = Vec::from_iter(
            self.acts.running.iter().filter(names).map(|(key, it)| (it.order(), key)),
        );
        keys.sort_unstable();
        keys.iter().for_each(|&(_, key)| self.end(cx, key, Outcome::Cancelled));
        has_any || !keys.is_empty()
    }

    /// Drops all that it keeps of these things, whose acts have been [cancelled](Self::cancel_naming).
    pub fn forget(&mut self, things: &[Thing]) {
        self.bids
            .open
            .retain(|bid| !matches!(bid.want, Want::SetOut(it) if it.act.cast.has_any(things)));
        self.shared.bookmarks.retain(|act, it| {
            !act.cast.has_any(things) && it.picks.iter().all(|it| !things.contains(&it.1))
        });
        self.lines.forget(things);
        for running in self.acts.running.values_mut().filter(|it| things.contains(&it.waited_for)) {
            running.waited_for = Thing::NONE;
        }
        for &thing in things {
            self.acts.begun[thing.index()] = 0;
            self.holdings.take_from_game(thing);
            self.bids.waiting.remove(&thing);
        }
    }
}
