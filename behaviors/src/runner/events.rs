//! Stages the director's events, and begins their errands.

use super::lifecycle::announce_start;
use crate::{
    ActRunner, Context, Proposal,
    acts::{Running, Step},
    errands::Errand,
    holdings::Demand,
};
use greenroom_world::{Act, ActKey, Eval, Failure, Model, Rank, SourceId, Thing, TreeOp};

impl ActRunner {
    /// Whether a character could be taken for an event.
    pub fn is_free(&self, model: &Model, who: Thing) -> bool {
        self.holdings.can_take(model, &self.acts, Demand::for_event(who))
    }

    /// The outermost event that has this character, or else the key of no act.
    pub fn family_of(&self, who: Thing) -> ActKey {
        self.holdings.events.family_of(who).unwrap_or_default()
    }

    /// The event or the conversation that has this character.
    pub fn engagement_of(&self, who: Thing) -> Option<Act> {
        self.acts.act(self.holdings.events.event_of(who)?)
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
        let act = self.acts[key].act;
        let mut company = cx.model.action(act.action).company(cx.model, cx.world, &act);
        let gives_way = |family: ActKey| {
            family != self.family_of_act(key)
                && cx.model.action(self.acts[family].act.action).is_host()
        };
        company.characters.retain(|&who| {
            self.holdings.events.family_of(who).is_none_or(gives_way) && cx.world.in_play(who)
        });
        for &who in &company.characters {
            self.interrupt(cx, who, ActKey::default());
        }
        self.holdings.engage(cx.model, cx.world, &self.acts, key, company);
        self.acts[key].has_partners = true;
        self.start(cx, key);
    }

    /// Has an action whose conversation is starting hold those in it as a company.
    #[cold]
    pub(super) fn host(&mut self, cx: &Context, key: ActKey) {
        let act = self.acts[key].act;
        let mut company = cx.model.action(act.action).company(cx.model, cx.world, &act);
        company.characters.retain(|&who| self.holdings.events.event_of(who).is_none());
        self.holdings.engage(cx.model, cx.world, &self.acts, key, company);
    }

    /// Takes someone from what they are doing into the company of the act that has this key. False if they cannot be had.
    fn admit(&mut self, cx: &mut Context, key: ActKey, who: Thing) -> bool {
        if self.family_of(who) == self.family_of_act(key) {
            return true;
        }
        let mut company =
            self.holdings.events.companies.get(key).into_iter().flat_map(|it| &it.characters);
        let is_with_them = company.any(|&it| cx.world.place_of(it) == cx.world.place_of(who));
        // A player is not fetched.
        let is_away = cx.model.is_player(who) && !cx.model.is_unseen(who) && !is_with_them;
        if is_away || !cx.world.can_act(cx.model, who) || !self.is_free(cx.model, who) {
            return false;
        }
        self.interrupt(cx, who, ActKey::default());
        let is_playing = self.holdings.events.is_event(key);
        if is_playing {
            self.holdings.events.admit(key, who);
            self.holdings.rejoin(cx.model, cx.world, &self.acts, who);
        }
        is_playing
    }

    /// Frees the company of an event that has ended.
    pub(super) fn disband(&mut self, cx: &Context, key: ActKey) {
        for who in self.holdings.events.disband(key) {
            self.holdings.claims.release(who, key);
            self.freed(cx, who);
        }
    }

    /// Turns what leaves have asked for into errands: one for each member of a group.
    fn take_calls(&mut self, cx: &mut Context) {
        for cue in core::mem::take(&mut self.errands.calls) {
            let Some(leaf) = self.stage.cues.get(cue).map(|cue| cue.leaf) else { continue };
            let Act { cast, action } = self.acts[leaf.act].act;
            let (action, cast) = (cx.model.action(action), self.trees.scope(leaf.act, &cast));
            if let TreeOp::Join(who) = action.play.nodes[leaf.node as usize].op {
                let has_joined = self.admit(cx, leaf.act, who.of(&cast));
                if self.stage.cues.contains_key(cue) {
                    self.stage.answer(cue, has_joined.then_some(()).ok_or(Failure::Behavior));
                }
            }
            let list = &mut self.errands.list;
            let TreeOp::Do(template, group) = &action.play.nodes[leaf.node as usize].op else {
                continue;
            };
            let company = self.holdings.events.companies.get(leaf.act).into_iter();
            let members =
                company.flat_map(|it| &it.members).filter(|(own, _)| Some(*own) == *group);
            let scopes = members.filter_map(|&(group, member)| {
                Some(action.event.as_ref()?.groups.get(group)?.with(&cast, member))
            });
            let asked = scopes
                .chain(group.is_none().then_some(cast))
                .filter_map(|scope| Eval::truth(cx.model, cx.world).errand(template, &scope));
            let before = list.len();
            list.extend(asked.map(|act| Errand { cue, act, key: None }));
            if list.len() == before {
                self.stage.answer(cue, Ok(()));
            }
        }
    }

    /// The event whose tree has asked for an errand.
    fn asker_of(&self, errand: &Errand) -> ActKey {
        self.stage.cues[errand.cue].leaf.act
    }

    fn can_begin(&self, cx: &Context, errand @ Errand { act, .. }: &Errand) -> bool {
        let (action, family) =
            (cx.model.action(act.action), self.family_of_act(self.asker_of(errand)));
        let can_take =
            |demand| self.holdings.can_take(cx.model, &self.acts, Demand { family, ..demand });
        if action.event.is_none() {
            return can_take(Demand::for_performer(cx.model, act, Rank::Director));
        }
        action.company(cx.model, cx.world, act).characters.into_iter().all(|who| {
            self.holdings.events.family_of(who) == Some(family)
                || can_take(Demand { priority: action.priority, ..Demand::for_event(who) })
        })
    }

    /// Begins the next errand that can begin. False if there is none, and the stage has nothing new to report.
    pub(super) fn run_errand(&mut self, cx: &mut Context) -> bool {
        self.take_calls(cx);
        let ready =
            self.errands.list.iter().position(|it| it.key.is_none() && self.can_begin(cx, it));
        self.errands.is_stirred = ready.is_some();
        let Some(at) = ready else { return self.stage.has_work() && self.bids.is_settled() };
        let (act, asker) = (self.errands.list[at].act, self.asker_of(&self.errands.list[at]));
        let is_event = cx.model.action(act.action).event.is_some();
        let who = act.performer();
        if let Some(failure) = cx.world.inability(cx.model, who).filter(|_| !is_event) {
            self.errands.close(&mut self.stage, at, Err(failure));
            return true;
        }
        let (source, rank) = match self.acts[asker] {
            Running { act, .. } if cx.model.action(act.action).is_host() => {
                (SourceId::NOBODY, Rank::Director)
            }
            Running { source, rank, .. } => (source, rank),
        };
        let key = self.acts.begin(cx.world.now, Proposal { act, source, rank, chain: 0 });
        self.errands.list[at].key = Some(key);
        let family = self.family_of_act(asker);
        self.holdings.events.families.insert(key, family);
        if is_event {
            self.engage(cx, key)
        } else {
            self.set_off(cx, key)
        }
        true
    }
}
