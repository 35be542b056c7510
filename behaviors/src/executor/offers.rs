//! Choices: the player is asked and waited for, and anyone else answers at once.

use super::{Executor, FAILED, Status};
use crate::{
    AnswerCost, Report, Weighing,
    errands::Errand,
    offers::{self, Chosen},
    tree_state::Note,
};
use alloc::vec::Vec;
use greenroom_world::{
    Act, Direction, Eval, Event, ListRange, Offer, Opening, Tick, hash_text, limits, mix,
};
use ordered_float::OrderedFloat;

/// The notes of a choice while an act of talk is played, and while the reply to that is.
pub(crate) const TALKING: Note = [0, 1];
pub(crate) const REPLYING: Note = [0, 2];
/// The second half of the note of a choice that can lapse, while it is asked. The first is a hash of what is open.
pub(crate) const ASKING: u64 = 3;

impl Executor<'_, '_> {
    /// Its note is the answer that has been given, while the story commits that.
    pub(super) fn choice(&mut self, node: u32, offer: &Offer) -> Status {
        if let Some(child) = self.running_child(node).or_else(|| self.sought_child(node)) {
            return self.tick(child);
        }
        let (status, note) = (self.own_cue(node), self.note(node));
        if status == Some(Status::Running) {
            let Some([shown, ASKING]) = note else { return Status::Running };
            if shown == self.watch_openings(node, offer) {
                return Status::Running;
            }
            self.let_go(node);
            self.set_note(node, None);
            return self.put_question(node, offer);
        }
        self.set_note(node, None);
        match (status, note) {
            (Some(Status::Success), Some(TALKING)) => self.reply(node, offer),
            (Some(_), Some(TALKING | REPLYING)) => Status::Success,
            (Some(_), None | Some([_, ASKING])) => {
                self.give(Weighing { node, costs: Vec::new() }, offer, None)
            }
            (Some(_), Some([index, _])) => {
                self.children(node).nth(index as usize).map_or(FAILED, |child| self.tick(child))
            }
            (None, _) => self.put_question(node, offer),
        }
    }

    /// A hash of the answers that are open. The tree is woken when they may have changed.
    fn watch_openings(&mut self, node: u32, offer: &Offer) -> u64 {
        let act = self.act;
        self.turn.restless = true;
        let openings = offer.openings(&mut self.truth(node, false), &act.cast);
        let each = |all, it: &Opening| {
            self.cx.world.mix_names(mix(all, it.index as u64), it.scope.things())
        };
        openings.iter().filter(|it| it.is_open).fold(0, each)
    }

    /// The answer that is given when time runs out. In a choice that can lapse, it must be open.
    fn default_of(&self, offer: &Offer) -> Option<usize> {
        let is_open = |&it: &usize| {
            offer.answers[it]
                .when
                .iter()
                .all(|when| Eval::truth(self.cx.model, self.cx.world).holds(when, &self.act.cast))
        };
        offer.default.filter(|it| !offer.may_lapse || is_open(it))
    }

    fn put_question(&mut self, node: u32, offer: &Offer) -> Status {
        let (model, cast, luck) = (self.cx.model, self.act.cast, self.luck(node));
        let (who, social) = (offer.asked(model, &cast), self.cx.social());
        let mut truth = Eval::truth(model, social.world);
        let mut open = offer.openings(&mut truth, &cast);
        open.retain(|it| it.is_open);
        if who.is_none() {
            return Status::Success;
        } else if let Some(talk) = &offer.talk {
            if !model.is_player(who) {
                let act = social.best_remark(who, talk.to.of(&cast), &talk.rules, luck);
                return act.map_or(Status::Success, |act| self.send_to_talk(node, act, TALKING));
            } else if offers::talk(social, offer, &cast).is_empty() {
                return Status::Success;
            }
        } else if open.is_empty() || !model.is_player(who) {
            let rated = open.into_iter().map(|opening @ Opening { index, scope, .. }| {
                let (answer, act) = (&offer.answers[index], offer.act(model, index, &scope));
                let own = mix(luck, hash_text(&model.action(answer.action).name));
                truth.luck = social.world.mix_names(own, act.cast.things().skip(1));
                let cost = answer.cost.as_ref().map_or(0.0, |it| truth.value(it, &scope).number());
                AnswerCost { opening, cost, luck: truth.luck }
            });
            let costs: Vec<_> = rated.collect();
            let cheapest = costs.iter().min_by_key(|it| (OrderedFloat(it.cost), it.luck));
            let opening = cheapest.map(|it| it.opening);
            return self.give(Weighing { node, costs }, offer, opening);
        }
        let timeout = offer.timeout.filter(|_| self.default_of(offer) == offer.default);
        let lasts = timeout.map(|length| length.roll(|| luck).max(1));
        if offer.may_lapse {
            let shown = self.watch_openings(node, offer);
            self.set_note(node, Some([shown, ASKING]));
        }
        let direction = self.offer(offer, lasts);
        if let Direction::Offer { answers, .. } = direction {
            let place = self.cx.world.place_of(who);
            self.cx.journal.write(self.cx.world.now, place, Event::Offered { who, answers });
            self.reports.push_back(Report::Offered(answers));
        }
        let (id, call) = (self.stage.show(self.cx, who, direction, 0), self.call(node, who, 0));
        let timer = self.stage.time(self.cx.world, call, id, lasts.unwrap_or(limits::TICKS));
        timer.map_or(FAILED, |timer| self.wait_on(node, timer))
    }

    pub(super) fn offer(&mut self, offer: &Offer, lasts: Option<Tick>) -> Direction {
        let answers = offers::offerings(self.cx.social(), offer, &self.act.cast);
        Direction::Offer {
            answers: ListRange::add(&mut self.cx.journal.answers, answers),
            default: self.default_of(offer).map(|index| offer.answers[index].action),
            lasts,
        }
    }

    /// Takes the player's answer.
    pub(crate) fn answer(&mut self, node: u32, offer: &Offer, chosen: Chosen) {
        match chosen {
            Chosen::Answer(it) => self.give(Weighing { node, costs: Vec::new() }, offer, Some(it)),
            Chosen::Talk(act) => self.send_to_talk(node, act, TALKING),
        };
    }

    /// Gives an answer, or else the default. What follows it waits for its effect.
    fn give(&mut self, weighing: Weighing, offer: &Offer, answer: Option<Opening>) -> Status {
        let (node, scope) = (weighing.node, self.act.cast);
        self.let_go(node);
        let default = self.default_of(offer).map(|index| Opening { index, scope, is_open: true });
        let Some(Opening { index, scope, .. }) = answer.or(default) else {
            return Status::of(offer.may_lapse);
        };
        let act = offer.act(self.cx.model, index, &scope);
        if let Some((slot, _)) = offer.answers[index].pick {
            self.memory.pick(slot, act.cast.0[1]);
        }
        self.reports.push_back(Report::Answered { act, within: self.key, weighing });
        self.set_note(node, Some([index as u64, 0]));
        self.await_commit(node, act.performer())
    }

    /// Has an act of talk played, and waits for that.
    fn send_to_talk(&mut self, node: u32, act: Act, note: Note) -> Status {
        self.let_go(node);
        self.set_note(node, Some(note));
        let cue = self.stage.suspend(self.call(node, greenroom_world::Thing::WORLD, 0));
        self.errands.list.push(Errand { cue, act, key: None });
        self.errands.is_stirred = true;
        self.wait_on(node, cue)
    }

    /// Has whoever was spoken to say the best that they can in return, unless they are a player's character.
    fn reply(&mut self, node: u32, offer: &Offer) -> Status {
        let (model, cast) = (self.cx.model, &self.act.cast);
        let hearer = offer.talk.iter().map(|it| it.to.of(cast)).find(|&it| !model.is_player(it));
        let (speaker, luck) = (offer.asked(model, cast), self.luck(node));
        let reply = hearer.and_then(|it| self.cx.social().best_remark(it, speaker, &[], luck));
        reply.map_or(Status::Success, |act| self.send_to_talk(node, act, REPLYING))
    }
}
