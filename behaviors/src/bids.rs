//! The order in which acts get to claim what they need.

use crate::{
    acts::{ActTable, Running},
    holdings::is_joint,
    walk::has_arrived,
};
use alloc::vec::Vec;
use core::cmp::Reverse;
use greenroom_world::{Act, ActKey, Map, Model, Rank, SourceId, Thing, Tick, World, tie_break};

/// An act that somebody wants done.
#[derive(Clone, Copy, Debug)]
pub struct Proposal {
    /// The act that is wanted.
    pub act: Act,
    /// Who wants it.
    pub source: SourceId,
    /// How strongly.
    pub rank: Rank,
    /// How many reactions led to it without the clock moving.
    pub chain: u8,
}

/// What a bid is for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Want {
    /// A new act wants its performer.
    SetOut(Proposal),
    /// An act that has arrived wants the rest.
    Partners(ActKey),
}

/// A bid's place in the order. The greatest goes first, and the fields count from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Precedence {
    level: Rank,
    priority: i32,
    is_joint: bool,
    waiting_since: Reverse<Tick>,
    /// A roll, which is made only if there are others to put it in order with.
    toss: Option<u64>,
}

impl Precedence {
    #[inline(always)]
    fn of(model: &Model, world: &World, act: &Act, rank: Rank) -> Self {
        Self {
            level: rank.level(),
            priority: model.action(act.action).priority,
            is_joint: is_joint(model, world, act),
            waiting_since: Reverse(world.now),
            toss: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bid {
    pub(crate) want: Want,
    precedence: Precedence,
}

/// The bids of this round and the next, and the acts that will bid again when something is free.
#[derive(Clone, Default)]
pub(crate) struct BidQueue {
    /// The bids for the next round.
    pub(crate) open: Vec<Bid>,
    /// The bids being settled, best last.
    pub(crate) settling: Vec<Bid>,
    /// The acts that are waiting for each thing.
    pub(crate) waiting: Map<Thing, Vec<ActKey>>,
}

impl BidQueue {
    pub(crate) fn has_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.open.is_empty() && self.settling.is_empty()
    }

    pub(crate) fn shrink(&mut self) {
        self.open.shrink_to_fit();
        self.settling.shrink_to_fit();
    }

    #[inline(always)]
    pub(crate) fn bid_to_set_out(&mut self, model: &Model, world: &World, proposal: Proposal) {
        let mut precedence = Precedence::of(model, world, &proposal.act, proposal.rank);
        if proposal.rank == Rank::Player {
            // The player's acts keep the order in which they were made.
            let toss = Some(u64::MAX - self.open.len() as u64);
            precedence = Precedence { priority: 0, is_joint: false, toss, ..precedence };
        }
        precedence.is_joint = precedence.is_joint && has_arrived(model, world, &proposal.act);
        self.open.push(Bid { want: Want::SetOut(proposal), precedence });
    }

    pub(crate) fn bid_for_partners(
        &mut self,
        model: &Model,
        world: &World,
        key: ActKey,
        running: &Running,
    ) {
        self.open.push(partners_bid(model, world, key, running));
    }

    /// Closes the bidding, and puts the bids in order.
    #[inline]
    pub(crate) fn close(&mut self, world: &World, acts: &ActTable) {
        core::mem::swap(&mut self.open, &mut self.settling);
        if self.settling.len() > 1 {
            self.put_in_order(world, acts);
        }
    }

    #[inline(never)]
    fn put_in_order(&mut self, world: &World, acts: &ActTable) {
        for Bid { want, precedence } in &mut self.settling {
            if let Want::SetOut(proposal) = want {
                precedence.toss.get_or_insert_with(|| toss(world, &proposal.act));
            }
        }
        let last_resort = |bid: &Bid| match bid.want {
            Want::SetOut(it) => (false, Some((it.act.action, it.rank))),
            Want::Partners(key) => (true, acts.get(key).map(|it| (it.act.action, it.rank))),
        };
        self.settling.sort_unstable_by(|a, b| {
            a.precedence.cmp(&b.precedence).then_with(|| last_resort(a).cmp(&last_resort(b)))
        });
    }

    /// Takes the best of the closed bids.
    pub(crate) fn pop(&mut self) -> Option<Want> {
        self.settling.pop().map(|bid| bid.want)
    }

    /// Has an act bid again when `thing` is next freed, if it is still [queued on](Running::queued_on) that.
    pub(crate) fn wait_for(&mut self, thing: Thing, key: ActKey) {
        self.waiting.entry(thing).or_default().push(key);
    }

    /// Lets those who were waiting for `thing` bid again.
    pub(crate) fn freed(
        &mut self,
        model: &Model,
        world: &World,
        acts: &mut ActTable,
        thing: Thing,
    ) {
        for waiter in self.waiting.get_mut(&thing).into_iter().flat_map(|queue| queue.drain(..)) {
            if let Some(running) = acts.get_mut(waiter).filter(|it| it.queued_on == thing) {
                running.queued_on = Thing::NONE;
                self.open.push(partners_bid(model, world, waiter, running));
            }
        }
    }
}

/// It goes by names, so that a stranger's bid changes nobody else's order.
fn toss(world: &World, act: &Act) -> u64 {
    tie_break(world, world.seed, world.now.into(), &act.cast)
}

fn partners_bid(model: &Model, world: &World, key: ActKey, running: &Running) -> Bid {
    let precedence = Precedence {
        waiting_since: Reverse(running.waiting_since.unwrap_or(world.now)),
        toss: Some(toss(world, &running.act)),
        ..Precedence::of(model, world, &running.act, running.rank)
    };
    Bid { want: Want::Partners(key), precedence }
}
