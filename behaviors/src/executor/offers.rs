//! Choices: the player is asked and waited for, and anyone else answers at once.

use super::{Executor, FAILED, Status};
use crate::{AnswerCost, Report, Weighing};
use alloc::vec::Vec;
use greenroom_world::{Direction, Eval, Event, ListRange, Offer, Tick, hash_text, limits, mix};
use ordered_float::OrderedFloat;

impl Executor<'_, '_> {
    /// Its note is the answer that has been given, while the story commits that.
    pub(super) fn choice(&mut self, node: u32, offer: &Offer) -> Status {
        if let Some(child) = self.running_child(node).or_else(|| self.sought_child(node)) {
            return self.tick(child);
        }
        match (self.own_cue(node), self.note(node)) {
            (Some(Status::Running), _) => Status::Running,
            (Some(_), Some([index, _])) => {
                self.set_note(node, None);
                self.children(node).nth(index as usize).map_or(FAILED, |child| self.tick(child))
            }
            (Some(_), None) => self.answer(node, offer, offer.default),
            (None, _) => self.put_question(node, offer),
        }
    }

    fn put_question(&mut self, node: u32, offer: &Offer) -> Status {
        let (model, cast, luck) = (self.cx.model, self.act.cast, self.luck(node));
        let (who, mut truth) = (offer.who.of(&cast), Eval::truth(model, self.cx.world));
        let open = offer.open(&mut truth, &cast);
        if who.is_none() {
            return Status::Success;
        } else if open.is_empty() || !model.is_player(who) {
            let rated = open.into_iter().map(|(index, answer)| {
                truth.luck = mix(luck, hash_text(&model.action(answer.action).name));
                let cost = answer.cost.as_ref().map_or(0.0, |it| truth.value(it, &cast).number());
                AnswerCost { index, cost, luck: truth.luck }
            });
            let costs: Vec<_> = rated.collect();
            let cheapest = costs.iter().min_by_key(|it| (OrderedFloat(it.cost), it.luck));
            let index = cheapest.map(|it| it.index).or(offer.default);
            return self.give(Weighing { node, costs }, offer, index);
        }
        let lasts = offer.timeout.map(|length| length.roll(|| luck).max(1));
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
        let answers: Vec<_> = crate::offers::answers(self.cx.model, self.cx.world, offer, self.act);
        Direction::Offer {
            answers: ListRange::add(&mut self.cx.journal.answers, answers),
            default: offer.default.map(|index| offer.answers[index].action),
            lasts,
        }
    }

    /// With no answer, it fails. What follows one waits for its effect.
    pub(crate) fn answer(&mut self, node: u32, offer: &Offer, index: Option<usize>) -> Status {
        self.give(Weighing { node, costs: Vec::new() }, offer, index)
    }

    fn give(&mut self, weighing: Weighing, offer: &Offer, index: Option<usize>) -> Status {
        let node = weighing.node;
        self.let_go(node);
        let Some(index) = index else { return FAILED };
        let act = offer.act(index, &self.act.cast);
        self.reports.push_back(Report::Answered { act, within: self.key, weighing });
        self.set_note(node, Some([index as u64, 0]));
        let cue = self.stage.suspend(self.call(node, act.performer(), 0));
        self.stage.answer(cue, Ok(()));
        self.wait_on(node, cue)
    }
}
