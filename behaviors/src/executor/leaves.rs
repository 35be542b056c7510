//! The leaves that wait: for a time, a condition, a signal or another actor.

use super::{Executor, FAILED, Status};
use crate::stage::{CueKey, Stage};
use alloc::vec::Vec;
use greenroom_world::{Bindings, Datum, Expr, Map, Operand, Period, Slot, Thing};

#[derive(Clone, Debug)]
pub(crate) struct Meeting {
    /// It is over once this cue is.
    cue: CueKey,
    with: Vec<Thing>,
}

impl Meeting {
    pub(crate) fn new(cue: CueKey, with: &[Operand], cast: &Bindings) -> Self {
        Self { cue, with: with.iter().map(|other| other.of(cast)).collect() }
    }
}

/// Who has come to a meeting of which name.
pub(crate) type Meetings = Map<(u32, Thing), Meeting>;

impl Executor<'_, '_> {
    #[inline]
    pub(super) fn wait(&mut self, node: u32, period: &Period) -> Status {
        self.own_cue(node).unwrap_or_else(|| {
            let (ticks, call) =
                (self.ticks(node, period), self.call(node, self.act.performer(), 0));
            let timer = self.stage.time(self.cx.world, call, 0, ticks);
            timer.map_or(Status::Success, |timer| self.wait_on(node, timer))
        })
    }

    pub(super) fn until(&mut self, node: u32, condition: &Expr) -> Status {
        let holds = self.holds(node, condition);
        self.settle(node, if holds { Status::Success } else { Status::Running })
    }

    pub(super) fn signal(&mut self, node: u32, slot: Slot) -> Status {
        self.board().write(slot, Some(Datum::flag(true)));
        self.turn.again = Some(node);
        Status::Success
    }

    pub(super) fn await_signal(&mut self, node: u32, slot: Slot) -> Status {
        let was_waiting = self.let_go(node);
        if self.sees_write(node, slot) {
            Status::Success
        } else if self.turn.stalled && was_waiting {
            // Whatever follows from this may yet raise the others.
            self.turn.stalled = false;
            FAILED
        } else {
            self.wait_on(node, CueKey::default())
        }
    }

    pub(super) fn errand(&mut self, node: u32) -> Status {
        self.own_cue(node).unwrap_or_else(|| {
            let cue = self.stage.suspend(self.call(node, Thing::WORLD, 0));
            self.errands.calls.push(cue);
            self.wait_on(node, cue)
        })
    }

    pub(super) fn meet(&mut self, node: u32, name: u32, who: Operand, with: &[Operand]) -> Status {
        self.own_cue(node).unwrap_or_else(|| {
            let who = who.of(&self.act.cast);
            let cue = self.stage.suspend(self.call(node, who, 0));
            self.shared.meetings.insert((name, who), Meeting::new(cue, with, &self.act.cast));
            gather(&mut self.shared.meetings, self.stage, name, who);
            self.wait_on(node, cue)
        })
    }
}

/// Lets go of the one who has just come, and of those they came to meet, if each has all their company.
fn gather(meetings: &mut Meetings, stage: &mut Stage, name: u32, newcomer: Thing) {
    let present =
        |who: Thing| meetings.get(&(name, who)).filter(|it| stage.cues.contains_key(it.cue));
    let company = meetings[&(name, newcomer)].with.iter().copied().chain([newcomer]);
    let has_everyone = |who: &Thing| {
        present(*who).is_some_and(|it| it.with.iter().all(|&other| present(other).is_some()))
    };
    for who in company.filter(has_everyone).collect::<Vec<_>>() {
        if let Some(meeting) = meetings.remove(&(name, who)) {
            stage.answer(meeting.cue, Ok(()));
        }
    }
}
