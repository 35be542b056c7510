//! Stages the director's events, and begins their errands.

use super::lifecycle::announce_start;
use crate::{
    ActRunner, Context, Proposal, Report,
    acts::{Running, Step},
    holdings::Demand,
};
use greenroom_world::{ActKey, Failure, Model, Thing};

impl ActRunner {
    /// Whether a character could be taken for an event.
    pub fn is_free(&self, model: &Model, who: Thing) -> bool {
        self.holdings.can_take(model, &self.acts, Demand::for_event(who))
    }

    /// The outermost event that has this character, or else the key of no act.
    pub fn family_of(&self, who: Thing) -> ActKey {
        self.holdings.events.family_of(who).unwrap_or_default()
    }

    /// The outermost event that an act is within, or else the act itself.
    pub fn family_of_act(&self, key: ActKey) -> ActKey {
        self.holdings.events.family(key)
    }

    /// Begins an event, whose company must be free. One that only `hosts` claims nobody, and lasts until it is ended.
    pub fn stage_event(&mut self, cx: &mut Context, event: Proposal, hosts: bool) {
        let key = self.acts.begin(cx.world.now, event);
        if hosts {
            self.acts[key].step = Step::Hosting;
            self.reports.push_back(announce_start(cx, &self.acts[key]));
        } else {
            self.engage(cx, key);
        }
    }

    /// Takes an event's company from whatever they are doing, and starts it.
    fn engage(&mut self, cx: &mut Context, key: ActKey) {
        let (act, events) = (self.acts[key].act, &self.holdings.events);
        let mut company = cx.model.action(act.action).company(cx.model, cx.world, &act);
        company.characters.retain(|&who| events.event_of(who).is_none() && cx.world.in_play(who));
        for &who in &company.characters {
            self.interrupt(cx, who, ActKey::default());
        }
        self.holdings.engage(key, company);
        self.acts[key].has_partners = true;
        self.start(cx, key);
    }

    /// Frees the company of an event that has ended.
    pub(super) fn disband(&mut self, cx: &Context, key: ActKey) {
        for who in self.holdings.events.disband(key) {
            self.holdings.claims.release(who, key);
            self.reports.push_back(Report::Freed(who));
            self.bids.freed(cx.model, cx.world, &mut self.acts, who);
        }
    }

    /// Begins the next errand that can begin. False if there is none, and the stage has nothing new to report.
    pub(super) fn run_errand(&mut self, cx: &mut Context) -> bool {
        let Self { errands, acts, holdings, stage, bids, .. } = self;
        let Some(at) = errands.next_ready(cx.model, cx.world, acts, holdings, stage) else {
            return stage.has_work() && bids.is_settled();
        };
        let (act, family) = (errands.list[at].act, errands.list[at].family(holdings, stage));
        let is_event = cx.model.action(act.action).event.is_some();
        if !is_event && !cx.world.in_play(act.performer()) {
            errands.close(stage, at, Err(Failure::Missing(act.performer())));
            return true;
        }
        let Running { source, rank, .. } = acts[stage.cues[errands.list[at].cue].leaf.act];
        let key = acts.begin(cx.world.now, Proposal { act, source, rank, chain: 0 });
        errands.list[at].key = Some(key);
        holdings.events.families.insert(key, family);
        if is_event {
            self.engage(cx, key)
        } else {
            self.set_off(cx, key)
        }
        true
    }
}
