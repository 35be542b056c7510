//! Dialogues: the leaps between their passages, their effects, and their choices by saliency.
//!
//! After each leap a dialogue waits for the story to commit what it has reported, so that the next passage reads that.

use super::{Executor, Status};
use crate::{Report, bookmark::Place, stage::CueKey};
use alloc::format;
use core::cmp::Reverse;
use greenroom_world::{
    Candidate, Destination, Dialogue, Fact, Leap, Saliency, Thing, TreeOp, limits, mix,
};
use slotmap::Key;

/// The note of a dialogue, but for its count of leaps, while its player is with someone else who is in it.
const TOGETHER: u64 = u64::MAX;

impl Executor<'_, '_> {
    /// Its note counts the leaps, and while it waits after one, has the place that it is to go on from.
    pub(super) fn dialogue(&mut self, node: u32, dialogue: &Dialogue) -> Status {
        let [leaps, heading] = self.note(node).unwrap_or_default();
        let passage = match (self.running_child(node), self.own_cue(node)) {
            (Some(passage), _) => passage,
            (None, Some(Status::Running)) => return Status::Running,
            (None, Some(_)) if Place::of_bits(heading).node == node => {
                self.set_note(node, None);
                return Status::Success;
            }
            (None, waited) => {
                self.turn.sought = waited.map(|_| Place::of_bits(heading)).or(self.turn.sought);
                self.sought_child(node).unwrap_or(node + 1)
            }
        };
        let status = self.tick(passage);
        let next = match (self.turn.leap.take(), status) {
            (Some(from), _) => {
                self.halt(passage);
                self.leap(node, passage, from)
            }
            (None, Status::Running) => {
                let is_together = self.mind_the_player(node, dialogue, heading == TOGETHER);
                self.set_note(node, Some([leaps, if is_together { TOGETHER } else { 0 }]));
                return status;
            }
            (None, Status::Failure(_)) => {
                self.leave_dialogue(node);
                return status;
            }
            (None, Status::Success | Status::Skipped) => self.come_back(node, passage),
        };
        self.set_note(node, Some([leaps + 1, next.bits()]));
        self.await_commit(node, Thing::WORLD)
    }

    /// The passage that a node is in, or if it is a dialogue, that it is about to go on from.
    pub(super) fn passage_in_hand(&self, node: u32) -> Option<u32> {
        let heading = self.note(node).filter(|_| matches!(self.op(node), TreeOp::Dialogue(_)));
        let node =
            heading.filter(|it| it[1] != TOGETHER).map_or(node, |it| Place::of_bits(it[1]).node);
        self.tree.passage_of(node)
    }

    /// A leap waits to be found by its dialogue, which halts it.
    pub(super) fn ask_to_leap(&mut self, node: u32) -> Status {
        self.turn.leap.get_or_insert(node);
        self.let_go(node);
        self.wait_on(node, CueKey::null())
    }

    /// Gives the place to go on from, after the leap at `from`.
    fn leap(&mut self, node: u32, passage: u32, from: u32) -> Place {
        let TreeOp::Leap(leap) = self.op(from) else { return Place::past(node) };
        let next = leap.destination().and_then(|to| self.passage_for(node, from, to));
        match leap {
            Leap::Return => return self.come_back(node, passage),
            Leap::Detour(_) if self.memory.detours.len() < limits::DETOURS => {
                self.memory.detours.push(Place::past(self.tree.statement_of(from)))
            }
            Leap::Detour(_) => {
                let most = limits::DETOURS;
                self.fail(from, format!("it is past the limit of {most} detours that have not come back; jump instead"));
            }
            Leap::Jump(_) | Leap::Stop => {
                let mut left = Some(passage);
                while let Some(passage) = left {
                    let back = self.come_back(node, passage);
                    left = self.child_over(node, back.node);
                }
            }
        }
        next.map_or(Place::past(node), Place::at)
    }

    fn passage_for(&mut self, node: u32, from: u32, to: &Destination) -> Option<u32> {
        let name = match to {
            Destination::Fixed(index) => return self.tree.passage_at(node, *index),
            Destination::Named(name) => {
                let act = self.act;
                self.truth(from, name.uses_luck).text(name, &act.cast)
            }
        };
        let found = self.tree.passage_called(node, &name);
        if found.is_none() {
            self.fail(from, format!("there is no node {name:?} that these roles can play"));
        }
        found
    }

    /// Leaves a passage, and gives the place of the detour that led to it, or else the dialogue's end.
    fn come_back(&mut self, node: u32, passage: u32) -> Place {
        self.report_effect(passage);
        let detours = &mut self.memory.detours;
        let own = detours.iter().rposition(|it| self.tree.dialogue_over(it.node) == Some(node));
        own.map_or(Place::past(node), |at| detours.remove(at))
    }

    /// Drops what a dialogue kept, when it has failed or is halted.
    pub(super) fn leave_dialogue(&mut self, node: u32) {
        let within = node..self.end_of(node);
        self.memory.detours.retain(|it| !within.contains(&it.node));
        self.set_note(node, None);
    }

    /// Breaks a dialogue off if a player has parted from all the others, and not by its own doing. True while they have not.
    fn mind_the_player(&mut self, node: u32, dialogue: &Dialogue, were_together: bool) -> bool {
        let (model, act) = (self.cx.model, self.act);
        let company = dialogue.company.iter().map(|it| it.of(&act.cast)).filter(|it| it.is_some());
        let company = company.filter(|&it| !model.is_unseen(it));
        let is_talking = |node| {
            matches!(self.op(node), TreeOp::Choice(_) | TreeOp::Cue { .. } | TreeOp::Wait(_))
        };
        let is_talking = self.leaf_from(node).is_some_and(|it| is_talking(it.node));
        if !is_talking || !company.clone().any(|it| model.is_player(it)) {
            return false;
        }
        self.turn.restless = true;
        let mut truth = self.truth(node, false);
        let places =
            alloc::vec::Vec::from_iter(company.map(|it| (it, truth.read(Fact::place(it)))));
        let has_company = |&(who, place): &(Thing, _)| {
            model.is_player(who) && places.iter().any(|it| it.0 != who && it.1 == place)
        };
        let are_together = places.iter().any(has_company);
        self.shared.is_breaking_off |= were_together && !are_together;
        are_together
    }

    /// What follows an effect waits for it to be made.
    pub(super) fn effect(&mut self, node: u32) -> Status {
        self.own_cue(node).unwrap_or_else(|| {
            self.report_effect(node);
            self.await_commit(node, Thing::WORLD)
        })
    }

    fn report_effect(&mut self, node: u32) {
        if let Some(effect) = self.op(node).effect() {
            let luck = if effect.uses_luck { self.luck(node) } else { 0 };
            self.reports.push_back(Report::Effect {
                scope: *self.act,
                within: self.key,
                node,
                luck,
            });
        }
    }

    /// Waits until the story has committed what has been reported, which it does before the clock moves.
    pub(super) fn await_commit(&mut self, node: u32, who: Thing) -> Status {
        let cue = self.stage.suspend(self.call(node, who, 0));
        self.stage.answer(cue, Ok(()));
        self.wait_on(node, cue)
    }

    /// With no child that can be chosen, it succeeds.
    pub(super) fn select(&mut self, node: u32, by: Saliency, candidates: &[Candidate]) -> Status {
        if let Some(child) = self.running_child(node).or_else(|| self.sought_child(node)) {
            return self.tick(child);
        }
        let (act, mut best) = (self.act, None);
        let rolls = matches!(by, Saliency::Random | Saliency::RandomFreshest);
        let luck = if rolls { self.luck(node) } else { 0 };
        for (child, Candidate { when, complexity, showings }) in self.children(node).zip(candidates)
        {
            if when.as_ref().is_some_and(|when| !self.holds(child, when)) {
                continue;
            } else if by == Saliency::First {
                return self.tick(child);
            }
            let showings = showings.as_ref().map(|it| self.truth(node, false).value(it, &act.cast));
            let complexity = if by == Saliency::Random { 0 } else { *complexity };
            let dice = if rolls { mix(luck, child.into()) } else { 0 };
            let rank = (showings.map(|it| it.number() as u64), Reverse(complexity), dice, child);
            best = best.into_iter().chain([rank]).min();
        }
        best.map_or(Status::Success, |(.., child)| self.tick(child))
    }
}
