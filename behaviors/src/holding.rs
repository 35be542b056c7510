//! What acts hold: taking, lending and giving back.
//!
//! An act that outranks another of the same performer takes only the channels that it needs. The
//! other goes on if it is using none of them, and has them back afterwards.

use crate::{
    Context,
    bids::{channels, hold_of, partners, partners_bid},
    runner::{ActRunner, Outcome, Report, Running, tree_of},
};
use greenroom_world::{ActKey, Channels, Family, Hold, Model, Rank, Thing, TreeOp, World};
use slotmap::Key;

impl ActRunner {
    /// Gives an act from a save the claims, and the place in a queue, that it had.
    pub(crate) fn claim_again(
        &mut self,
        model: &Model,
        world: &World,
        key: ActKey,
        lent: Channels,
    ) {
        let running = &self.acts[key];
        let (act, hold) = (&running.act, hold_of(model, world, key, running));
        if !model.is_unseen(act.performer()) {
            self.claims.take(
                act.performer(),
                model.action(act.action).channels.without(lent),
                hold,
            );
        }
        for thing in partners(model, world, act).filter(|_| running.has_partners) {
            match world.def(thing).family {
                Family::Mark => self.claims.sit(thing),
                _ => self.claims.take(
                    thing,
                    channels(model, world, act, thing),
                    Hold { performs: false, ..hold },
                ),
            }
        }
        if let Some(thing) = running.queued_on {
            self.queues.entry(thing).or_default().push(key);
        }
    }

    /// Takes a thing's channels, cancelling whatever has them and cannot lend them.
    pub(crate) fn seize(&mut self, cx: &mut Context, thing: Thing, channels: Channels, hold: Hold) {
        loop {
            let is_in_the_way = |other: &&Hold| {
                !(hold.performs && self.can_lend(cx.model, other, channels)
                    || hold.rank == Rank::Director && self.is_event(other.act))
            };
            let Some(other) = self.claims.holds(thing, channels).find(is_in_the_way).copied()
            else {
                break;
            };
            self.end(cx, other.act, Outcome::Cancelled);
        }
        self.claims.take(thing, channels, hold);
    }

    /// Whether an act can go on without these channels. It always needs its legs, to stay where it is.
    pub(crate) fn can_lend(&self, model: &Model, hold: &Hold, channels: Channels) -> bool {
        let running = &self.acts[hold.act];
        let (action, who) = (model.action(running.act.action), running.act.performer());
        let uses = |needs: Channels| needs.shared_with(channels) != Channels::NONE;
        let is_cued = |&(node, cue): &(u32, crate::stage::CueKey)| {
            matches!(&tree_of(action, running.step).nodes[node as usize].op,
                TreeOp::Cue { who: cued, spec, .. }
                    if !cue.is_null() && cued.of(&running.act.cast) == who && uses(spec.channels(action.channels)))
        };
        hold.performs
            && (hold.rank != Rank::Director || self.ensemble.families.contains_key(hold.act))
            && !uses(action.channels.shared_with(Channels::LEGS))
            && self
                .claims
                .holds(who, Channels::ALL.without(channels))
                .any(|kept| kept.act == hold.act)
            && !running.leaves.iter().any(is_cued)
    }

    /// The channels of an act's performer that another act has taken over.
    pub(crate) fn lent(&self, model: &Model, key: ActKey) -> Channels {
        let act = &self.acts[key].act;
        let is_lent =
            |one: &Channels| self.claims.holds(act.performer(), *one).any(|hold| hold.act != key);
        let lent = (0..Channels::NAMES.len()).map(Channels::one).filter(is_lent);
        lent.fold(Channels::NONE, Channels::with).shared_with(model.action(act.action).channels)
    }

    /// Returns the channels that are free to the acts that lent them.
    pub(crate) fn give_back(&mut self, model: &Model, who: Thing) {
        for one in (0..Channels::NAMES.len()).map(Channels::one) {
            let Some(hold) = self.claims.holds(who, one).find(|hold| hold.performs).copied() else {
                continue;
            };
            if self.claims.take_free(
                who,
                model.action(self.acts[hold.act].act.action).channels,
                hold,
            ) {
                self.prompted.push_back(hold.act);
            }
        }
    }

    /// Frees all that an act held, and lets those who were waiting for it bid again.
    pub(crate) fn release(&mut self, cx: &Context, key: ActKey, running: &Running) {
        let partners = partners(cx.model, cx.world, &running.act).filter(|_| running.has_partners);
        for thing in core::iter::once(running.act.performer()).chain(partners) {
            match cx.world.def(thing).family {
                Family::Mark => self.claims.stand(thing),
                Family::Character => {
                    self.claims.release(thing, key);
                    if cx.model.action(running.act.action).channels != Channels::ALL {
                        self.give_back(cx.model, thing);
                    }
                    self.rejoin(thing);
                    self.reports.push_back(Report::Freed(thing));
                }
                _ => self.claims.release(thing, key),
            }
            self.call_next(cx, thing);
        }
    }

    /// Lets those who were waiting for `thing` bid again.
    pub(crate) fn call_next(&mut self, cx: &Context, thing: Thing) {
        for waiter in self.queues.get_mut(&thing).into_iter().flat_map(|queue| queue.drain(..)) {
            if let Some(running) =
                self.acts.get_mut(waiter).filter(|running| running.queued_on == Some(thing))
            {
                running.queued_on = None;
                self.bids.push(partners_bid(cx, waiter, running));
            }
        }
    }
}
