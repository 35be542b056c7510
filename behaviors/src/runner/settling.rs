//! Settles who gets whom.
//!
//! The performer is claimed on setting out, and the partners on arrival, all or none. One who is
//! waiting holds only themself, and gives way to whoever wants them, so nothing can deadlock.

use crate::{
    ActRunner, Context, EndedAct, Outcome, Proposal, Report,
    acts::Step,
    bids::Want,
    holdings::{Demand, channels, hold_of, on_a_partner, partners},
    mistakes::as_it_turns_out,
    walk::{self, has_arrived},
};
use core::mem::replace;
use greenroom_world::{
    ActKey, Channels, Event, Failure, Family, Hold, Leeway, Model, Thing, World, first_mistake,
};

impl ActRunner {
    /// Enters an act for the next round of bids.
    #[inline(always)]
    pub fn propose(&mut self, model: &Model, world: &World, proposal: Proposal) {
        self.bids.bid_to_set_out(model, world, proposal);
    }

    /// Closes the bidding for this round, so that [`Self::settle_next`] can go through the bids.
    #[inline]
    pub fn open_bids(&mut self, world: &World) {
        self.bids.close(world, &self.acts);
    }

    /// Settles the best bid that is left. False if there is none. An act that takes no time may be
    /// over already, so its reports must be committed before the next call.
    pub fn settle_next(&mut self, cx: &mut Context) -> bool {
        match self.bids.pop() {
            Some(Want::SetOut(proposal)) => self.set_out(cx, proposal),
            Some(Want::Partners(key)) => self.seek_partners(cx, key),
            None => return false,
        }
        true
    }

    /// Has `who` think again if they are walking to `about`, or are waiting beside it.
    pub fn nudge(&mut self, cx: &Context, who: Thing, about: Thing) {
        self.stage.nudge(who, about);
        let Some(key) = self.holdings.act_afoot(&self.acts, who) else { return };
        let running = &self.acts[key];
        if running.step == Step::Waiting && cx.model.target_of(&running.act) == Some(about) {
            self.bids.bid_for_partners(cx.model, cx.world, key, running);
        }
    }

    /// Has someone who is on their way to a thing look at what is now before them, which may be a double.
    #[inline]
    pub fn look_again(&mut self, cx: &mut Context, who: Thing) {
        if cx.model.guises.is_empty() {
            return;
        }
        let Some(key) = self.holdings.act_afoot(&self.acts, who) else { return };
        let running = &self.acts[key];
        if running.step == Step::Approaching && !running.has_partners && self.mistake(cx, key) {
            self.enter(cx, key, Step::Approaching);
        }
    }

    fn set_out(&mut self, cx: &mut Context, proposal: Proposal) {
        let Proposal { act, source, rank, chain } = proposal;
        let demand = Demand::for_performer(cx.model, &act, rank);
        if cx.model.is_unseen(act.performer())
            || (cx.world.can_act(cx.model, act.performer())
                && self.holdings.can_take(cx.model, &self.acts, demand))
        {
            let key = self.acts.begin(cx.world.now, proposal);
            return self.set_off(cx, key);
        }
        let (outcome, family) = (Outcome::Refused, ActKey::default());
        let refused = EndedAct { act, source, rank, chain, outcome, met: false, luck: 0, family };
        self.reports.push_back(Report::Ended(refused));
    }

    /// Claims an act's performer, who can be taken, and begins its walk.
    pub(super) fn set_off(&mut self, cx: &mut Context, key: ActKey) {
        if !cx.model.guises.is_empty() {
            self.mistake(cx, key);
        }
        let act = self.acts[key].act;
        let (who, action) = (act.performer(), cx.model.action(act.action));
        if !cx.model.is_unseen(who) {
            self.seize(cx, who, action.channels, hold_of(cx.model, cx.world, key, &self.acts[key]));
        }
        if action.at.is_none() && action.partners.is_empty() && self.leeway(key).is_none() {
            // There is nowhere to go and nobody to wait for.
            self.acts[key].has_partners = true;
            self.start(cx, key);
        } else if has_arrived(cx.model, cx.world, &act) {
            self.acts[key].step = Step::Waiting;
            self.seek_partners(cx, key);
        } else if self.leeway(key) == Some(Leeway::Stand) {
            self.acts[key].step = Step::Waiting;
        } else {
            self.enter(cx, key, Step::Approaching);
        }
    }

    /// Recasts an act if its performer has come upon a double. True if so.
    fn mistake(&mut self, cx: &mut Context, key: ActKey) -> bool {
        let running = &self.acts[key];
        if !running.is_gullible(cx.model) {
            return false;
        }
        let (meant, source, who) = (running.act, running.source, running.act.performer());
        let act = as_it_turns_out(cx.model, cx.world, &meant);
        let Some(things) = first_mistake(&act.cast, &meant.cast) else { return false };
        self.halt(cx, key);
        self.acts[key].act = act;
        self.acts[key].is_mistaken = cx.model.target_of(&act) != cx.model.target_of(&meant);
        let event = Event::Mistook { who, things, by_name: false };
        cx.journal.write(cx.world.now, cx.world.place_of(who), event);
        self.reports.push_back(Report::Strayed { meant, source });
        true
    }

    #[inline(never)]
    fn seek_partners(&mut self, cx: &mut Context, key: ActKey) {
        let may_meet = self.leeway(key).is_none_or(|it| it == Leeway::Meet);
        let Some(running) = self.acts.get(key).filter(|it| may_meet && !it.has_partners) else {
            return;
        };
        let (model, act, step) = (cx.model, running.act, running.step);
        let target = model.target_of(&act);
        let (who, world) = (act.performer(), &*cx.world);
        let is_gullible = running.is_gullible(model);
        let stranger =
            target.filter(|&it| is_gullible && !world.perception(model).recognises(who, it));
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
        let absent = partners(model, world, &act).find(|&it| !world.in_play(it)).or(stranger);
        let busy = partners(model, world, &act)
            .find(|&it| !self.holdings.is_available(model, world, &self.acts, key, it));
        match (step, absent, busy) {
            (_, None, None) => self.claim_partners(cx, key),
            // A call from across the room that goes unanswered is not a wait.
            (Step::Approaching, ..) => {}
            (_, Some(thing), _) => self.enter(cx, key, Step::Failing(Failure::Missing(thing))),
            (_, _, Some(thing)) => self.queue_for(cx, key, thing),
        }
    }

    fn queue_for(&mut self, cx: &mut Context, key: ActKey, target: Thing) {
        let running = &mut self.acts[key];
        running.waiting_since.get_or_insert(cx.world.now);
        if replace(&mut running.waited_for, target) != target {
            let who = running.act.performer();
            cx.journal.write(cx.world.now, cx.world.place_of(who), Event::Waiting { who, target });
        }
        if replace(&mut running.queued_on, target) != target {
            self.bids.wait_for(target, key);
        }
    }

    fn claim_partners(&mut self, cx: &mut Context, key: ActKey) {
        let running = &mut self.acts[key];
        running.has_partners = true;
        let (model, act, step) = (cx.model, running.act, running.step);
        let hold = hold_of(model, cx.world, key, running);
        if !model.is_unseen(act.performer()) {
            let claims = &mut self.holdings.claims;
            claims.release(act.performer(), key);
            claims.take_free(act.performer(), model.action(act.action).channels, hold);
        }
        for index in 0.. {
            let Some(thing) = partners(model, cx.world, &act).nth(index) else { break };
            if cx.world.def(thing).family == Family::Mark {
                self.holdings.claims.sit(thing);
            } else {
                let channels = channels(model, cx.world, &act, thing);
                self.seize(cx, thing, channels, on_a_partner(model, cx.world, (&act, thing), hold));
            }
        }
        if step == Step::Waiting {
            self.start(cx, key);
        } else {
            self.stage.await_walker(act.performer());
        }
    }

    /// Takes a thing's channels, cancelling whatever has them and cannot lend them.
    #[inline(always)]
    fn seize(&mut self, cx: &mut Context, thing: Thing, channels: Channels, hold: Hold) {
        if self.claims().holds(thing, channels).next().is_some() {
            self.clear_the_way(cx, thing, channels, hold);
        }
        self.holdings.claims.take(thing, channels, hold);
    }

    #[inline(never)]
    fn clear_the_way(&mut self, cx: &mut Context, thing: Thing, channels: Channels, hold: Hold) {
        while let Some(other) =
            self.holdings.in_the_way(cx.model, &self.acts, thing, channels, hold)
        {
            self.end(cx, other, Outcome::Cancelled);
        }
    }
}
