//! The nodes that have one child, which follows them directly.

use super::{Executor, Status};
use crate::{blackboard, stage::CueKey};
use greenroom_world::{
    Datum, Hooks, Moment, Period, Port, Slot, Test, TreeNode, TreeOp, Verdict, VerdictPort,
};
use slotmap::Key;

impl Executor<'_, '_> {
    pub(super) fn recast(&mut self, node: u32, [success, failure]: [Verdict; 2]) -> Status {
        match self.tick(node + 1) {
            Status::Success => success.into(),
            Status::Failure(_) if failure != Verdict::Failure => failure.into(),
            status => status,
        }
    }

    /// Ticks a loop's child. True if it was over at once and did nothing, and so would be again
    /// until something that it read has changed.
    fn lap(&mut self, node: u32) -> (Status, bool) {
        let (was_running, changed) =
            (self.is_running(node + 1), core::mem::take(&mut self.turn.changed));
        let status = self.tick(node + 1);

        let rolls = |it: &TreeNode| {
            matches!(it.op, TreeOp::Random(_)) || it.op.exprs().any(|expr| expr.uses_luck)
        };
        let is_idle = !was_running
            && !self.turn.changed
            && status != Status::Running
            && !self.subtree(node).iter().any(rolls);
        self.turn.changed |= changed;
        (status, is_idle)
    }

    fn reads_anything(&self, node: u32) -> bool {
        let reads = |it: &TreeNode| {
            it.tests
                || matches!(
                    it.op,
                    TreeOp::Updated { .. } | TreeOp::Switch { .. } | TreeOp::Cue { .. }
                )
        };
        self.subtree(node).iter().any(reads)
    }

    /// Its note counts the laps.
    pub(super) fn repeat(&mut self, node: u32, on: Verdict, times: &Port) -> Status {
        let (times, [mut laps, _]) =
            (self.number(node, times), self.note(node).unwrap_or_default());
        let has_more = |laps: u64| times == -1.0 || (laps as f64) < times;
        self.let_go(node);
        let mut status = Status::from(on);
        while has_more(laps) {
            let was_running = self.is_running(node + 1);
            let is_idle;
            (status, is_idle) =
                if times == -1.0 { self.lap(node) } else { (self.tick(node + 1), false) };
            if status == Status::Running
                || (status == Status::Skipped && self.is_retried_if_skipped(node))
            {
                return status;
            } else if status.verdict() != on {
                break;
            } else if is_idle && self.reads_anything(node) {
                // Going round and doing nothing is waiting for something to change.
                return self.settle(node, Status::Running);
            }
            laps += 1;
            if !was_running && has_more(laps) {
                return self.give_way(node, [laps, 0]);
            }
            self.set_note(node, Some([laps, 0]));
        }
        self.set_note(node, None);
        status
    }

    /// Its note counts the laps, and has the first tick at which the next may begin.
    pub(super) fn keep_running(&mut self, node: u32) -> Status {
        let ([laps, from], now) = (self.note(node).unwrap_or_default(), self.cx.world.now);
        if u64::from(now) >= from {
            self.let_go(node);
            match self.lap(node) {
                (Status::Running, _) => return Status::Running,
                (Status::Success | Status::Skipped, true) => {
                    return self.settle(node, Status::Running);
                }
                (Status::Success | Status::Skipped, false) => {
                    self.set_note(node, Some([laps + 1, u64::from(now) + 1]))
                }
                (status, _) => {
                    self.set_note(node, None);
                    return status;
                }
            }
        }
        self.memory.watch.wake_by(now.saturating_add(1));
        self.settle(node, Status::Running)
    }

    /// Its note counts the items taken, and has the first tick at which the next may be.
    pub(super) fn each(
        &mut self,
        node: u32,
        list: &Port,
        slot: Option<Slot>,
        numbers: bool,
        if_empty: VerdictPort,
    ) -> Status {
        let ([mut taken, from], now) = (self.note(node).unwrap_or_default(), self.cx.world.now);
        if u64::from(now) >= from {
            self.let_go(node);
            if !self.is_running(node + 1) {
                if self.take_item(node, list, taken, slot, numbers) != Some(true) {
                    let status = self.verdict(node, if_empty);
                    self.set_note(node, (status == Status::Running).then_some([taken, 0]));
                    return self.settle(node, status);
                }
                taken += 1;
                self.set_note(node, Some([taken, 0]));
            }
            match self.tick(node + 1) {
                Status::Running => return Status::Running,
                status @ Status::Failure(_) => {
                    self.set_note(node, None);
                    return status;
                }
                _ => self.set_note(node, Some([taken, u64::from(now) + 1])),
            }
        }
        self.memory.watch.wake_by(now.saturating_add(1));
        self.settle(node, Status::Running)
    }

    /// A list on the blackboard is copied as the loop begins, and left as it was. False if there is no next item.
    fn take_item(
        &mut self,
        node: u32,
        list: &Port,
        taken: u64,
        slot: Option<Slot>,
        numbers: bool,
    ) -> Option<bool> {
        let kept = self.memory.queues.remove(&node).filter(|_| taken > 0);
        let (text, skipped) = match list {
            Port::Fixed(datum) => (datum.text(), taken as usize),
            Port::Entry(_) | Port::Value(_) | Port::Fact(_) => {
                let read = || self.on_board(node, |board| board.read(list).map(Datum::text));
                let text = kept.or_else(read)?;
                let rest = text.split_once(';').map_or("", |(_, rest)| rest);
                self.memory.queues.insert(node, rest.into());
                (text, 0)
            }
        };
        self.on_board(node, |board| {
            let Some(item) = text.split_terminator(';').nth(skipped) else { return Ok(false) };
            let item = Datum::Text(item.into());
            let item = if numbers { Datum::Number(blackboard::number(&item)?) } else { item };
            slot.into_iter().for_each(|slot| board.write(slot, Some(item.clone())));
            Ok(true)
        })
    }

    pub(super) fn timeout(&mut self, node: u32, period: &Period) -> Status {
        let was_running = self.is_running(node);
        if self.own_cue(node) == Some(Status::Success) {
            self.halt(node + 1);
            return Status::Failure(greenroom_world::Failure::TimedOut);
        }
        let status = self.tick(node + 1);
        if status != Status::Running {
            self.let_go(node);
        } else if !was_running {
            // After the child has begun, so that one which takes exactly this long is in time.
            self.wait(node, period);
        }
        status
    }

    /// It has a note if its time is over, and its child was skipped.
    pub(super) fn delay(&mut self, node: u32, period: &Period) -> Status {
        let is_over = self.is_running(node + 1) || self.note(node).is_some();
        if !is_over && self.wait(node, period) == Status::Running {
            return Status::Running;
        }
        let status = self.tick(node + 1);
        let is_kept = status == Status::Skipped && self.is_retried_if_skipped(node);
        self.set_note(node, is_kept.then_some([1, 0]));
        status
    }

    /// Its note is whether the child succeeded.
    pub(super) fn once(&mut self, node: u32, skips: &Port) -> Status {
        if let Some([succeeded, _]) = self.note(node) {
            return if self.number(node, skips) != 0.0 {
                Status::Skipped
            } else {
                Status::of(succeeded == 1)
            };
        }
        let status = self.tick(node + 1);
        if matches!(status, Status::Success | Status::Failure(_)) {
            self.set_note(node, Some([(status == Status::Success).into(), 0]));
            self.turn.changed = true;
        }
        status
    }

    pub(super) fn gate(
        &mut self,
        node: u32,
        test: &Test,
        wants: bool,
        watched: bool,
        otherwise: VerdictPort,
    ) -> Status {
        if (watched || !self.is_running(node + 1)) && self.test(node, test) != wants {
            self.halt(node + 1);
            let status = self.verdict(node, otherwise);
            return self.settle(node, status);
        }
        self.let_go(node);
        let status = self.tick(node + 1);
        self.turn.restless |= watched && status == Status::Running;
        status
    }

    pub(super) fn updated(&mut self, node: u32, slot: Slot, otherwise: Verdict) -> Status {
        let has_child = self.end_of(node) > node + 1;
        let goes_on = has_child && self.is_running(node + 1);
        if !goes_on && !self.sees_write(node, slot) {
            return self.settle(node, otherwise.into());
        }
        self.let_go(node);
        if has_child { self.tick(node + 1) } else { Status::Success }
    }

    /// Whether an entry has been written since this node last looked, which is its note.
    pub(super) fn sees_write(&mut self, node: u32, slot: Slot) -> bool {
        let writes = self.memory.board[slot as usize].writes;
        let is_new = self.note(node).unwrap_or_default()[0] != writes;
        if is_new {
            self.set_note(node, Some([writes, 0]));
            self.turn.changed = true;
        }
        is_new
    }

    pub(super) fn after(&mut self, node: u32, hooks: &Hooks) -> Status {
        let status = self.tick(node + 1);
        let own = match status {
            Status::Success => &hooks.success,
            Status::Failure(_) => &hooks.failure,
            Status::Skipped | Status::Running => return status,
        };
        self.script(node, own.as_ref());
        self.script(node, hooks.either.as_ref());
        status
    }

    /// It has a note once it has raised its signal.
    pub(super) fn raise(&mut self, node: u32, slot: Slot, moment: &Moment) -> Status {
        let was_running = self.is_running(node);
        let is_due = self.own_cue(node) == Some(Status::Success);
        let status = self.tick(node + 1);
        let has_come = self.note(node).is_none()
            && match moment {
                Moment::When(condition) => {
                    self.turn.restless |= status == Status::Running;
                    self.holds(node, condition)
                }
                Moment::After(length) if length.most == 0 => true,
                Moment::After(_) | Moment::End => is_due || status == Status::Success,
            };
        if has_come {
            self.raise_once(node, slot);
        }
        if status != Status::Running {
            self.let_go(node);
            self.set_note(node, None);
        } else if let (Moment::After(length), false) = (moment, was_running || has_come)
            && !self.stage.is_awaited(self.cue_under(node))
        {
            self.wait(node, &Period::Of(greenroom_world::Lasting::For(*length)));
        }
        status
    }

    fn cue_under(&self, node: u32) -> CueKey {
        self.own_leaf(self.end_of(node) - 1).unwrap_or(CueKey::null())
    }

    fn raise_once(&mut self, node: u32, slot: Slot) {
        if self.note(node).is_none() {
            self.set_note(node, Some([1, 0]));
            self.signal(node, slot);
        }
    }

    /// The engine says that the cue at `leaf` has passed a moment. False if it has none of that name.
    pub(crate) fn hear_signal(&mut self, leaf: u32, is_it: impl Fn(&str) -> bool) -> bool {
        let mut node = self.tree.nodes[leaf as usize].parent;
        while let TreeOp::Raise { slot, name, .. } = *self.op(node) {
            if is_it(&self.cx.model.cue_names[name as usize]) {
                self.raise_once(node, slot);
                return true;
            }
            node = self.tree.nodes[node as usize].parent;
        }
        false
    }

    pub(super) fn listen(&mut self, node: u32) -> Status {
        let status = self.tick(node + 1);
        if status != Status::Running {
            self.forget_answers(node);
        }
        status
    }
}
