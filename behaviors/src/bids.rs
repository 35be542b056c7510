//! Settles who gets whom.
//!
//! The performer is claimed on setting out, and the partners on arrival, all or none. One who is
//! waiting holds only themself, and gives way to whoever wants them, so nothing can deadlock.
//!
//! An act that outranks another of the same performer takes only the channels that it needs. The
//! other goes on if it is using none of them, and has them back afterwards.

use crate::{
    Context,
    performers::{Outcome, Performers, Report, Running, Step, tree_of},
    walk,
};
use core::cmp::Reverse;
use greenroom_world::{
    Act, ActKey, Channels, Event, Failure, Family, Hold, Model, Rank, Thing, Tick, TreeOp, World,
    mix,
};
use slotmap::Key;

/// An act that somebody wants done.
#[derive(Clone, Copy, Debug)]
pub struct Proposal {
    pub act: Act,
    pub rank: Rank,
    /// How many reactions led to it without the clock moving.
    pub chain: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Want {
    SetOut(Proposal),
    Partners(ActKey),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bid {
    pub(crate) want: Want,
    /// The greatest goes first: by rank, priority, a joint act, the longest wait, then the dice.
    priority: (Rank, i32, bool, Reverse<Tick>, u64),
}

/// Those whom an act claims on arrival, each once.
fn partners<'a>(
    model: &'a Model,
    world: &'a World,
    act: &'a Act,
) -> impl Iterator<Item = Thing> + 'a {
    let listed = &model.action(act.action).partners;
    let claimable = move |thing: Thing| {
        thing != act.performer()
            && !model.is_unseen(thing)
            && matches!(
                world.def(thing).family,
                Family::Character | Family::Prop | Family::Door | Family::Mark
            )
    };
    listed.iter().enumerate().filter_map(move |(index, partner)| {
        let thing = partner.of(&act.cast);
        (claimable(thing) && listed[..index].iter().all(|earlier| earlier.of(&act.cast) != thing))
            .then_some(thing)
    })
}

fn is_joint(model: &Model, world: &World, act: &Act) -> bool {
    partners(model, world, act).any(|thing| world.is_character(thing))
}

fn has_arrived(model: &Model, world: &World, act: &Act) -> bool {
    model
        .action(act.action)
        .at
        .is_none_or(|at| walk::is_at(model, world, act.performer(), at.of(&act.cast)))
}

/// A character is claimed on the action's channels, and anything else whole.
fn channels(model: &Model, world: &World, act: &Act, thing: Thing) -> Channels {
    if world.is_character(thing) { model.action(act.action).channels } else { Channels::ALL }
}

impl Performers {
    pub fn propose(&mut self, model: &Model, world: &World, proposal: Proposal) {
        let joint =
            is_joint(model, world, &proposal.act) && has_arrived(model, world, &proposal.act);
        let priority = match proposal.rank {
            // The player's acts keep the order in which they were made.
            Rank::Player => {
                (Rank::Player, 0, false, Reverse(world.now), u64::MAX - self.bids.len() as u64)
            }
            rank => (
                rank.level(),
                model.action(proposal.act.action).priority,
                joint,
                Reverse(world.now),
                toss(world, &proposal.act),
            ),
        };
        self.bids.push(Bid { want: Want::SetOut(proposal), priority });
    }

    pub(crate) fn bid_for_partners(&mut self, cx: &Context, key: ActKey) {
        self.bids.push(partners_bid(cx, key, &self.acts[key]));
    }

    /// Closes the bidding for this round.
    pub fn open_bids(&mut self) {
        core::mem::swap(&mut self.bids, &mut self.settling);
        self.settling.sort_unstable_by_key(|bid| bid.priority);
    }

    /// Settles the best bid that is left, if there is one. An act that takes no time may be over
    /// already, so its reports must be committed before the next.
    pub fn settle_next(&mut self, cx: &mut Context) -> bool {
        match self.settling.pop().map(|bid| bid.want) {
            Some(Want::SetOut(proposal)) => self.set_out(cx, proposal),
            Some(Want::Partners(key)) => self.seek_partners(cx, key),
            None => return false,
        }
        true
    }

    fn set_out(&mut self, cx: &mut Context, Proposal { act, rank, chain }: Proposal) {
        let (who, action) = (act.performer(), cx.model.action(act.action));
        let embodied = !cx.model.is_unseen(who);
        if embodied
            && !(cx.world.in_play(who)
                && self.can_take(
                    cx.model,
                    (who, action.channels),
                    (rank, action.priority),
                    ActKey::default(),
                    false,
                ))
        {
            return self.reports.push_back(Report::Ended {
                act,
                rank,
                chain,
                outcome: Outcome::Refused,
                met: false,
                luck: 0,
                family: ActKey::default(),
            });
        }
        let key = self.begin(cx.world.now, act, rank, chain);
        self.set_off(cx, key);
    }

    /// Claims an act's performer, who can be taken, and begins its walk.
    pub(crate) fn set_off(&mut self, cx: &mut Context, key: ActKey) {
        self.mistake(cx, key);
        let act = self.acts[key].act;
        let (who, action) = (act.performer(), cx.model.action(act.action));
        if !cx.model.is_unseen(who) {
            self.seize(cx, who, action.channels, hold_of(cx.model, cx.world, key, &self.acts[key]));
        }
        if has_arrived(cx.model, cx.world, &act) {
            self.acts[key].step = Step::Waiting;
            self.seek_partners(cx, key);
        } else {
            self.enter(cx, key, Step::Approaching);
        }
    }

    /// The walk is over.
    pub(crate) fn arrive(&mut self, cx: &mut Context, key: ActKey) {
        let running = &mut self.acts[key];
        running.step = Step::Waiting;
        if running.has_partners {
            self.start(cx, key);
        } else {
            running.waiting_since.get_or_insert(cx.world.now);
            self.bid_for_partners(cx, key);
        }
    }

    fn seek_partners(&mut self, cx: &mut Context, key: ActKey) {
        let Some(running) = self.acts.get_mut(key).filter(|running| !running.has_partners) else {
            return;
        };
        let (model, act, step) = (cx.model, running.act, running.step);
        let target = model.action(act.action).at.map(|at| at.of(&act.cast));
        let (who, world) = (act.performer(), &*cx.world);
        let is_gullible = running.is_gullible(model);
        let stranger = target.filter(|&it| is_gullible && !world.recognises(model, who, it));
        // The target may have gone while this act waited its turn. A carried prop need only be in the room.
        let is_here = |target: Thing| world.sides_of(model, target).contains(&world.place_of(who));
        let has_gone = |target: Thing| {
            !has_arrived(model, world, &act) && (world.is_character(target) || !is_here(target))
        };
        match step {
            Step::Waiting if target.is_some_and(has_gone) => {
                return self.enter(cx, key, Step::Approaching);
            }
            Step::Waiting => {}
            Step::Approaching
                if target.is_some_and(|target| {
                    is_here(target) || walk::can_hail(model, world, who, target)
                }) => {}
            Step::Approaching | Step::Playing | Step::Failing(_) | Step::Hosting => return,
        }
        let absent =
            partners(model, cx.world, &act).find(|&thing| !cx.world.in_play(thing)).or(stranger);
        let busy =
            partners(model, cx.world, &act).find(|&thing| !self.is_available(cx, key, thing));
        match (step, absent, busy) {
            (_, None, None) => self.claim_partners(cx, key),
            // A call from across the room that goes unanswered is not a wait.
            (Step::Approaching, ..) => {}
            (_, Some(thing), _) => self.enter(cx, key, Step::Failing(Failure::Missing(thing))),
            (_, _, Some(thing)) => self.queue_for(cx, key, thing),
        }
    }

    fn queue_for(&mut self, cx: &mut Context, key: ActKey, thing: Thing) {
        let running = &mut self.acts[key];
        running.waiting_since.get_or_insert(cx.world.now);
        if running.waited_for.replace(thing) != Some(thing) {
            let who = running.act.performer();
            cx.journal.write(
                cx.world.now,
                cx.world.place_of(who),
                Event::Waiting { who, target: thing },
            );
        }
        if running.queued_on.replace(thing) != Some(thing) {
            self.queues.entry(thing).or_default().push(key);
        }
    }

    /// Has `who` think again if they are walking to `about`, or are waiting beside it.
    pub fn nudge(&mut self, cx: &Context, who: Thing, about: Thing) {
        self.stage.nudge(who, about);
        let waits_beside = |key: &ActKey| {
            let Some(Running { act, step, .. }) = self.acts.get(*key) else { return false };
            let target = cx.model.action(act.action).at.map(|at| at.of(&act.cast));
            *step == Step::Waiting && act.performer() == who && target == Some(about)
        };
        let waiting =
            self.claims.holds(who, Channels::LEGS).map(|hold| hold.act).find(waits_beside);
        if let Some(key) = waiting {
            self.bid_for_partners(cx, key);
        }
    }

    fn is_available(&self, cx: &Context, key: ActKey, thing: Thing) -> bool {
        let Running { act, rank, .. } = &self.acts[key];
        if cx.world.def(thing).family == Family::Mark {
            return self.claims.seated(thing) < cx.model.set.marks[&thing].room;
        }
        let (claim, standing) = (
            (thing, channels(cx.model, cx.world, act, thing)),
            (*rank, cx.model.action(act.action).priority),
        );
        self.can_take(
            cx.model,
            claim,
            standing,
            self.ensemble.family(key),
            cx.world.is_character(thing),
        )
    }

    /// Whether all that hold these channels would give way to an act of this rank and priority,
    /// which is within the event `family`. `wanted` is as for [`Hold::yields_to`].
    #[inline]
    pub(crate) fn can_take(
        &self,
        model: &Model,
        (thing, channels): (Thing, Channels),
        standing: (Rank, i32),
        family: ActKey,
        wanted: bool,
    ) -> bool {
        let mut holds = self.claims.holds(thing, channels);
        if standing.0 != Rank::Director {
            return holds.all(|hold| self.yields(model, hold, standing, wanted));
        }
        // The director's acts outside any event only fill in time.
        let is_idling = |hold: &Hold| {
            hold.rank == Rank::Director && !self.ensemble.families.contains_key(hold.act)
        };
        (!self.ensemble.engaged.contains_key(&thing) || self.family_of(thing) == family)
            && holds.all(|hold| {
                is_idling(hold)
                    || self.is_event(hold.act)
                    || self.yields(model, hold, standing, wanted)
            })
    }

    #[inline]
    fn is_event(&self, key: ActKey) -> bool {
        self.ensemble.companies.contains_key(key)
    }

    #[inline]
    fn yields(
        &self,
        model: &Model,
        hold: &Hold,
        (rank, priority): (Rank, i32),
        wanted: bool,
    ) -> bool {
        let own =
            self.acts.get(hold.act).map_or(0, |running| model.action(running.act.action).priority);
        if rank.level() == hold.rank.level() && priority != own {
            priority > own && !hold.firm
        } else {
            hold.yields_to(rank, wanted)
        }
    }

    fn claim_partners(&mut self, cx: &mut Context, key: ActKey) {
        let running = &mut self.acts[key];
        running.has_partners = true;
        let (model, act, step) = (cx.model, running.act, running.step);
        let action = model.action(act.action);
        let hold = hold_of(model, cx.world, key, running);
        if !model.is_unseen(act.performer()) {
            self.claims.release(act.performer(), key);
            self.claims.take_free(act.performer(), action.channels, hold);
        }
        for index in 0.. {
            let Some(thing) = partners(model, cx.world, &act).nth(index) else { break };
            if cx.world.def(thing).family == Family::Mark {
                self.claims.sit(thing);
            } else {
                self.seize(
                    cx,
                    thing,
                    channels(model, cx.world, &act, thing),
                    Hold { performs: false, ..hold },
                );
            }
        }
        if step == Step::Waiting {
            self.start(cx, key);
        } else {
            self.stage.await_walker(act.performer());
        }
    }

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
    fn seize(&mut self, cx: &mut Context, thing: Thing, channels: Channels, hold: Hold) {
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
    fn can_lend(&self, model: &Model, hold: &Hold, channels: Channels) -> bool {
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

/// An act's hold on its performer.
fn hold_of(model: &Model, world: &World, key: ActKey, running: &Running) -> Hold {
    let is_joint = is_joint(model, world, &running.act);
    // Two who want each other must be able to break in on each other's walk.
    let firm =
        !model.action(running.act.action).interruptible && (running.has_partners || !is_joint);
    Hold {
        act: key,
        performs: true,
        rank: running.rank,
        joint: is_joint && running.has_partners,
        firm,
    }
}

fn partners_bid(cx: &Context, key: ActKey, running: &Running) -> Bid {
    let since = Reverse(running.waiting_since.unwrap_or(cx.world.now));
    let priority = (
        running.rank.level(),
        cx.model.action(running.act.action).priority,
        is_joint(cx.model, cx.world, &running.act),
        since,
        toss(cx.world, &running.act),
    );
    Bid { want: Want::Partners(key), priority }
}

/// Decides between equal bids, by names, so that a stranger's bid changes nobody else's order.
fn toss(world: &World, act: &Act) -> u64 {
    world.mix_names(mix(world.seed, u64::from(world.now)), act.cast.things())
}
