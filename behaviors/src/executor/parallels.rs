//! The nodes that run their children at once.
//!
//! A child that is skipped has not ended: it is ticked again for as long as its parent runs.

use super::{Executor, FAILED, Status};
use alloc::format;
use greenroom_world::{Port, TreeNode, TreeOp, Verdict};

impl Executor<'_, '_> {
    /// Its note counts the children that failed, and those that stand skipped.
    #[inline]
    pub(super) fn parallel(&mut self, node: u32, successes: &Port, failures: &Port) -> Status {
        let children = u64::from(self.tree.nodes[node as usize].children);
        let counts = [successes, failures].map(|port| self.number(node, port));
        let [enough, too_many] = counts
            .map(|count| if count < 0.0 { children as f64 + count + 1.0 } else { count } as u64);
        if enough.max(too_many) > children {
            return self.too_many(node, counts[0].max(counts[1]));
        }
        let resumes = self.is_running(node);
        let [mut failed, mut skipped] = self.note(node).unwrap_or_default();
        let retried = self.count_skipped(node, resumes);
        skipped = skipped.saturating_sub(retried);
        let mut left = if resumes {
            retried + self.children(node).filter(|&it| self.is_running(it)).count() as u64
        } else {
            children
        };
        let mut failure = FAILED;
        for child in self.children(node) {
            if resumes && (self.is_unmoved(child) || !self.is_unfinished(child)) {
                continue;
            }
            let status = self.tick_beside_others(child);
            left -= u64::from(status != Status::Running);
            skipped += u64::from(status == Status::Skipped);
            if let Status::Failure(_) = status {
                (failed, failure) = (failed + 1, status);
            }
            let passed = children - left - failed - if counts[0] < 0.0 { 0 } else { skipped };
            if passed >= enough || children - failed < enough || failed == too_many {
                self.halt(node);
                self.set_note(node, None);
                return if passed >= enough { Status::Success } else { failure };
            }
        }
        if skipped == children {
            self.set_note(node, None);
            return Status::Skipped;
        }
        self.set_note(node, (failed + skipped > 0).then_some([failed, skipped]));
        self.turn.restless |= skipped > 0;
        // With none left running, only a skipped child can yet make up the count.
        if left == 0 { self.settle(node, Status::Running) } else { Status::Running }
    }

    /// Its note is as a parallel's.
    pub(super) fn parallel_all(&mut self, node: u32, failures: &Port) -> Status {
        let (children, most) =
            (self.tree.nodes[node as usize].children, self.number(node, failures));
        if most > f64::from(children) {
            return self.too_many(node, most);
        }
        let most = if most < 0.0 { f64::from(children) + most + 1.0 } else { most };
        let (resumes, [mut failed, mut skipped]) =
            (self.is_running(node), self.note(node).unwrap_or_default());
        skipped = skipped.saturating_sub(self.count_skipped(node, resumes));
        for child in self.children(node) {
            if !resumes || self.is_unfinished(child) {
                let verdict = self.tick_beside_others(child).verdict();
                failed += u64::from(verdict == Verdict::Failure);
                skipped += u64::from(verdict == Verdict::Skipped);
            }
        }
        let runs_on = self.is_running(node);
        self.set_note(node, runs_on.then_some([failed, skipped]));
        self.turn.restless |= runs_on && skipped > 0;
        match () {
            () if runs_on => Status::Running,
            () if skipped == u64::from(children) => Status::Skipped,
            () => Status::of((failed as f64) < most),
        }
    }

    /// How many children are to be ticked again. A parallel that begins afresh forgets those of its last run.
    #[inline]
    fn count_skipped(&mut self, node: u32, resumes: bool) -> u64 {
        if self.memory.skipped.is_empty() {
            return 0;
        } else if resumes {
            self.let_go(node);
            return self.children(node).filter(|it| self.memory.skipped.contains(it)).count()
                as u64;
        }
        for mut child in self.children(node) {
            let mut goes_down = self.memory.skipped.remove(&child);
            while goes_down {
                if matches!(self.op(child), TreeOp::Loop { .. } | TreeOp::Delay(_)) {
                    self.set_note(child, None);
                }
                goes_down = self.tree.nodes[child as usize].children == 1;
                child += 1;
            }
        }
        0
    }

    #[inline]
    fn is_unfinished(&self, child: u32) -> bool {
        self.is_running(child) || self.memory.skipped.contains(&child)
    }

    #[inline]
    fn tick_beside_others(&mut self, child: u32) -> Status {
        let status = self.tick(child);
        if status == Status::Skipped {
            self.memory.skipped.insert(child);
        } else if !self.memory.skipped.is_empty() {
            self.memory.skipped.remove(&child);
        }
        status
    }

    /// Whether a decorator that is skipped will be ticked again by a parallel, and so must keep its place.
    pub(super) fn is_retried_if_skipped(&self, mut node: u32) -> bool {
        while node > 0 {
            node = self.tree.nodes[node as usize].parent;
            match self.op(node) {
                TreeOp::Parallel { .. } | TreeOp::ParallelAll { .. } => return true,
                TreeOp::Sequence(_)
                | TreeOp::Fallback(_)
                | TreeOp::KeepRunning
                | TreeOp::Each { .. } => return false,
                _ if self.tree.nodes[node as usize].children > 1 => return false,
                _ => {}
            }
        }
        false
    }

    /// Whether this tick is for the end of some other node's cue, and nothing else can move this one on.
    fn is_unmoved(&self, node: u32) -> bool {
        let TreeNode { end, is_plain, .. } = self.tree.nodes[node as usize];
        is_plain && self.turn.cause.is_some_and(|leaf| !(node..end).contains(&leaf))
    }

    fn too_many(&mut self, node: u32, count: f64) -> Status {
        let children = self.tree.nodes[node as usize].children;
        self.fail(node, format!("it counts to {count}, and has {children} children"));
        FAILED
    }
}
