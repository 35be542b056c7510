//! Events: acts that hold a whole company, and whose trees have others perform acts of their own.
//!
//! An event holds each of its company whenever nothing within it does. An act within it takes over
//! what it needs, and that goes back to the event afterwards.

use crate::{ActRunner, Context, Outcome, Proposal, Report, runner::Step, stage::CueKey};
use alloc::vec::Vec;
use greenroom_world::{
    Act, ActKey, Channels, Company, Direction, Eval, Event, Failure, Hold, LineId, Map, Model,
    Rank, SECONDS_A_LINE, Thing, TreeOp,
};
use slotmap::SecondaryMap;

/// An act that an event's tree has asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Errand {
    /// That of the leaf which waits for it.
    pub(crate) cue: CueKey,
    pub(crate) act: Act,
    /// None until its performer is free, and again if it is interrupted.
    pub(crate) key: Option<ActKey>,
}

#[derive(Clone, Default)]
pub(crate) struct EventCasts {
    /// For each event, its groups' members, and those whom it holds and no event around it does.
    pub(crate) companies: SecondaryMap<ActKey, Company>,
    /// For each act within an event, the outermost event.
    pub(crate) families: SecondaryMap<ActKey, ActKey>,
    pub(crate) engaged: Map<Thing, ActKey>,
    pub(crate) errands: Vec<Errand>,
    /// Something has ended, so an errand may be able to begin.
    pub(crate) is_stirred: bool,
}

impl EventCasts {
    pub(crate) fn family(&self, key: ActKey) -> ActKey {
        self.families.get(key).copied().unwrap_or(key)
    }
}

fn hold_of(act: ActKey) -> Hold {
    Hold { act, performs: false, rank: Rank::Director, joint: true, firm: false }
}

impl ActRunner {
    /// Whether a character could be taken for an event.
    pub fn is_free(&self, model: &Model, who: Thing) -> bool {
        self.can_take(model, (who, Channels::ALL), (Rank::Director, 0), ActKey::default(), false)
    }

    /// The outermost event that has this character, or else no act.
    pub fn family_of(&self, who: Thing) -> ActKey {
        self.ensemble
            .engaged
            .get(&who)
            .map_or_else(ActKey::default, |&event| self.ensemble.family(event))
    }

    pub fn act_at(&self, key: ActKey) -> Option<Act> {
        self.acts.get(key).map(|running| running.act)
    }

    /// One of the director's own acts, if it is being performed.
    pub fn directed(&self, act: &Act) -> Option<ActKey> {
        let is_it = |key: &ActKey| {
            self.acts[*key].act == *act
                && self.acts[*key].rank == Rank::Director
                && !self.ensemble.families.contains_key(*key)
        };
        self.acts.keys().find(is_it)
    }

    pub fn is_playing(&self, act: &Act) -> bool {
        self.acts.values().any(|running| running.act == *act)
    }

    /// Ends one of the director's own acts.
    pub fn end_directed(&mut self, cx: &mut Context, act: &Act, outcome: Outcome) {
        self.directed(act).into_iter().for_each(|key| self.end(cx, key, outcome));
    }

    /// Begins an event, whose company must be free. One that only `hosts` claims nobody, and lasts until it is ended.
    pub fn stage_event(&mut self, cx: &mut Context, act: Act, hosts: bool) {
        let key = self.begin(cx.world.now, act, Rank::Director, 0);
        if hosts {
            self.acts[key].step = Step::Hosting;
            self.announce(cx, key);
        } else {
            self.engage(cx, key);
        }
    }

    fn engage(&mut self, cx: &mut Context, key: ActKey) {
        let act = self.acts[key].act;
        let mut company = cx.model.action(act.action).company(cx.model, cx.world, &act);
        company
            .characters
            .retain(|who| !self.ensemble.engaged.contains_key(who) && cx.world.in_play(*who));
        for &who in &company.characters {
            self.interrupt(cx, who, ActKey::default());
        }
        self.hold_company(key, company);
        self.acts[key].has_partners = true;
        self.start(cx, key);
    }

    pub(crate) fn hold_company(&mut self, key: ActKey, company: Company) {
        for &who in &company.characters {
            self.claims.take_free(who, Channels::ALL, hold_of(key));
            self.ensemble.engaged.insert(who, key);
        }
        self.ensemble.companies.insert(key, company);
    }

    /// Notes where a conversation is being broken off, if it has got going. Gives its line for that.
    pub(crate) fn mark_the_place(&mut self, cx: &Context, key: ActKey) -> Option<LineId> {
        let running = self.acts.get(key)?;
        let action = cx.model.action(running.act.action);
        let (conversation, &(leaf, _)) = (action.conversation()?, running.leaves.first()?);
        (leaf as usize >= action.play.children(0).last()?).then_some(())?;
        self.shared.bookmarks.insert(action.bare(&running.act), leaf);
        conversation.last_word
    }

    /// Nothing waits for it, since whatever has broken in comes first.
    pub(crate) fn say_in_parting(&mut self, cx: &mut Context, key: ActKey, line: LineId) {
        let Some(Act { action, cast }) = self.act_at(key) else { return };
        let lead = cx.world.lead_of(&Act { action, cast });
        let who = cx.model.line(line).by.map_or(lead, |by| by.of(&cast));
        if cx.world.place_of(who).is_some() && cx.world.may_say(cx.model, line, &cast) {
            let utterance = self.utter(cx.model, cx.world, line, cast);
            let real = crate::lengths::of_line(cx.model, cx.world, &utterance);
            let lasts = real.unwrap_or(SECONDS_A_LINE * cx.model.ticks_per_second);
            cx.journal.write(cx.world.now, cx.world.place_of(who), Event::Line(action, utterance));
            self.show(cx, who, Direction::Say { utterance, lasts });
        }
    }

    /// The outermost event that an act is within, or else the act itself.
    pub fn family_of_act(&self, key: ActKey) -> ActKey {
        self.ensemble.family(key)
    }

    /// Gives a character back to the event that has them, if one does.
    pub(crate) fn rejoin(&mut self, who: Thing) {
        if let Some(&event) = self.ensemble.engaged.get(&who) {
            self.claims.take_free(who, Channels::ALL, hold_of(event));
        }
    }

    pub(crate) fn disband(&mut self, cx: &Context, key: ActKey) {
        for who in self.ensemble.companies.remove(key).unwrap_or_default().characters {
            self.ensemble.engaged.remove(&who);
            self.claims.release(who, key);
            self.reports.push_back(Report::Freed(who));
            self.call_next(cx, who);
        }
    }

    /// Cancels the acts that no leaf is waiting for any more.
    pub(crate) fn drop_errands(&mut self, cx: &mut Context) {
        while let Some(at) = self
            .ensemble
            .errands
            .iter()
            .position(|errand| !self.stage.cues.contains_key(errand.cue))
        {
            self.ensemble
                .errands
                .remove(at)
                .key
                .into_iter()
                .for_each(|key| self.end(cx, key, Outcome::Cancelled));
        }
    }

    pub(crate) fn errand_ended(&mut self, key: ActKey, outcome: Outcome) {
        let errands = &mut self.ensemble.errands;
        self.ensemble.is_stirred |= !errands.is_empty();
        self.ensemble.families.remove(key);
        let Some(at) = errands.iter().position(|errand| errand.key == Some(key)) else { return };
        match outcome {
            Outcome::Done => self.close_errand(at, Ok(())),
            Outcome::Failed(_) => self.close_errand(at, Err(Failure::Behavior)),
            _ => errands[at].key = None,
        }
    }

    fn close_errand(&mut self, at: usize, result: Result<(), Failure>) {
        let cue = self.ensemble.errands.remove(at).cue;
        if self.stage.cues.contains_key(cue)
            && (result.is_err() || self.ensemble.errands.iter().all(|other| other.cue != cue))
        {
            self.stage.answer(cue, result);
        }
    }

    /// Turns what leaves have asked for into errands: one for each member of a group.
    fn take_calls(&mut self, cx: &Context) {
        for cue in core::mem::take(&mut self.shared.calls) {
            let Some(leaf) = self.stage.cues.get(cue).map(|cue| cue.leaf) else { continue };
            let (cast, action) =
                (self.acts[leaf.act].act.cast, cx.model.action(self.acts[leaf.act].act.action));
            let TreeOp::Do(template, group) = &action.play.nodes[leaf.node as usize].op else {
                continue;
            };
            let members = self
                .ensemble
                .companies
                .get(leaf.act)
                .into_iter()
                .flat_map(|company| &company.members)
                .filter(|(own, _)| Some(*own) == *group);
            let scopes = members.filter_map(|&(group, member)| {
                Some(action.event.as_ref()?.groups.get(group)?.with(&cast, member))
            });
            let acts = scopes
                .chain(group.is_none().then_some(cast))
                .filter_map(|scope| Eval::truth(cx.model, cx.world).errand(template, &scope));
            let errands: Vec<Errand> = acts.map(|act| Errand { cue, act, key: None }).collect();
            if errands.is_empty() {
                self.stage.answer(cue, Ok(()));
            }
            self.ensemble.errands.extend(errands);
        }
    }

    /// Begins the next errand that can begin. False if there is none.
    pub(crate) fn run_errand(&mut self, cx: &mut Context) -> bool {
        self.take_calls(cx);
        let family = |errand: &Errand| self.ensemble.family(self.stage.cues[errand.cue].leaf.act);
        let can_begin = |errand: &Errand| {
            let action = cx.model.action(errand.act.action);
            let can_take = |who, channels| {
                self.can_take(
                    cx.model,
                    (who, channels),
                    (Rank::Director, action.priority),
                    family(errand),
                    false,
                )
            };
            match action.event {
                Some(_) => {
                    action.company(cx.model, cx.world, &errand.act).characters.into_iter().all(
                        |who| self.family_of(who) == family(errand) || can_take(who, Channels::ALL),
                    )
                }
                None => can_take(errand.act.performer(), action.channels),
            }
        };
        let Some(at) = self
            .ensemble
            .errands
            .iter()
            .position(|errand| errand.key.is_none() && can_begin(errand))
        else {
            self.ensemble.is_stirred = false;
            return self.stage.has_work() && self.bids.is_empty() && self.settling.is_empty();
        };
        let (act, family) = (self.ensemble.errands[at].act, family(&self.ensemble.errands[at]));
        self.ensemble.is_stirred = true;
        let is_event = cx.model.action(act.action).event.is_some();
        if !is_event && !cx.world.in_play(act.performer()) {
            self.close_errand(at, Err(Failure::Missing(act.performer())));
            return true;
        }
        let key = self.begin(cx.world.now, act, Rank::Director, 0);
        self.ensemble.errands[at].key = Some(key);
        self.ensemble.families.insert(key, family);
        if is_event {
            self.engage(cx, key)
        } else {
            self.set_off(cx, key)
        }
        true
    }

    /// Has a character perform an act of the director's that is no event.
    pub fn send(&mut self, cx: &Context, act: Act) {
        self.propose(cx.model, cx.world, Proposal { act, rank: Rank::Director, chain: 0 });
    }
}
