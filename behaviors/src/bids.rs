//! Settles who gets whom.
//!
//! The performer is claimed on setting out, and the partners on arrival, all or none. One who is
//! waiting holds only themself, and gives way to whoever wants them, so nothing can deadlock.

use crate::{
    Context,
    runner::{ActRunner, Outcome, Report, Running, Step},
    walk,
};
use core::cmp::Reverse;
use greenroom_world::{
    Act, ActKey, Channels, Event, Failure, Family, Hold, Model, Rank, Thing, Tick, World, mix,
};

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
pub(crate) fn partners<'a>(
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
pub(crate) fn channels(model: &Model, world: &World, act: &Act, thing: Thing) -> Channels {
    if world.is_character(thing) { model.action(act.action).channels } else { Channels::ALL }
}

impl ActRunner {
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
        self.settling.sort_unstable_by(|a, b| {
            let last = |bid: &Bid| match bid.want {
                Want::SetOut(it) => (false, it.act.action, it.rank),
                Want::Partners(key) => {
                    self.acts.get(key).map_or((true, Default::default(), Rank::Game), |it| {
                        (true, it.act.action, it.rank)
                    })
                }
            };
            a.priority.cmp(&b.priority).then_with(|| last(a).cmp(&last(b)))
        });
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
        let target = model.target_of(&act);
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
            let target = cx.model.target_of(act);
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
    pub(crate) fn is_event(&self, key: ActKey) -> bool {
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
}

/// An act's hold on its performer.
pub(crate) fn hold_of(model: &Model, world: &World, key: ActKey, running: &Running) -> Hold {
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

pub(crate) fn partners_bid(cx: &Context, key: ActKey, running: &Running) -> Bid {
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
