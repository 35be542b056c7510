//! The nodes that choose among several children.

use super::{Executor, FAILED, Status};
use crate::{blackboard, stage::CueKey, tree_state::Note};
use alloc::format;
use core::ops::Range;
use greenroom_world::{Expr, Link, Manner, Port, Test, TreeOp, Verdict, mix};
use slotmap::Key;

impl Executor<'_, '_> {
    /// A sequence or a fallback, which goes on while its children come to `on`. Its note is the
    /// child to go on from, and whether all before that were skipped.
    #[inline]
    pub(super) fn series(&mut self, node: u32, on: Verdict, manner: Manner) -> Status {
        if matches!(manner, Manner::Reactive | Manner::Watchful) {
            return self.reactive_series(node, on, manner);
        }
        let (end, note, mut running) =
            (self.end_of(node), self.note(node), self.running_child(node));
        if note.is_some() {
            self.let_go(node);
            self.set_note(node, None);
        }
        let noted = note.map(|[child, _]| child as u32);
        let mut child = running.or(noted).or_else(|| self.sought_child(node)).unwrap_or(node + 1);
        let mut all_skipped = child == node + 1 || note.is_some_and(|[_, skipped]| skipped == 1);
        let mut last = Status::from(on);
        while child < end {
            let (status, next) = (self.tick(child), self.end_of(child));
            if status.verdict() == on {
                (last, all_skipped) = (status, false);
                if manner != Manner::Plain && running.is_none() && next < end {
                    return self.give_way(node, [next.into(), 0]);
                }
            } else if status != Status::Skipped {
                let counts_skips = status == Status::Running && all_skipped && child > node + 1;
                if manner == Manner::Remembering || counts_skips {
                    self.set_note(node, Some([child.into(), all_skipped.into()]));
                }
                return status;
            }
            (child, running) = (next, None);
        }
        if all_skipped && end > node + 1 { Status::Skipped } else { last }
    }

    /// A watchful one's note is how the conditions before its running child stood.
    fn reactive_series(&mut self, node: u32, on: Verdict, manner: Manner) -> Status {
        let reached = self.running_child(node).filter(|_| manner == Manner::Watchful).unwrap_or(0);
        let has_news = reached > 0 && self.note(node) != Some(self.conditions(node..reached));
        let mut last = Status::Skipped;
        for child in self.children(node) {
            let is_past = child < reached && !(has_news && self.tree.nodes[child as usize].tests);
            let status = if is_past { on.into() } else { self.tick(child) };
            if status == Status::Running {
                self.halt_children_but(node, Some(child));
                self.turn.restless |= child > node + 1;
                if manner == Manner::Watchful && (has_news || child != reached) {
                    let conditions = self.conditions(node..child);
                    self.set_note(node, Some(conditions));
                }
                return status;
            } else if status != Status::Skipped {
                last = status;
                if status.verdict() != on {
                    break;
                }
            }
        }
        self.halt_children_but(node, None);
        self.set_note(node, None);
        last
    }

    /// A hash of whether each condition among these nodes holds.
    fn conditions(&mut self, nodes: Range<u32>) -> Note {
        let mut hash = 0;
        for node in nodes {
            if let TreeOp::Check(Test::World(expr))
            | TreeOp::Gate { test: Test::World(expr), .. }
            | TreeOp::Until(expr) = self.op(node)
            {
                hash = mix(hash, 1 + u64::from(self.holds(node, expr)));
            }
        }
        [hash, 0]
    }

    pub(super) fn branch(&mut self, node: u32, reactive: bool) -> Status {
        let test = node + 1;
        if let Some(branch) = self.running_child(node).filter(|&child| child != test && !reactive) {
            return self.tick(branch);
        }
        let chosen = match self.tick(test) {
            Status::Running => {
                // The end of a cue is told once, so its branch cannot wait for the test.
                let ended = self.turn.ended.and_then(|it| self.child_over(node, it.node));
                let branch = ended.filter(|&child| child != test);
                let status = branch.map_or(Status::Running, |branch| self.tick(branch));
                if status != Status::Running {
                    self.halt(test);
                }
                return status;
            }
            Status::Success => self.children(node).nth(1),
            Status::Failure(_) => self.children(node).nth(2),
            Status::Skipped => {
                self.fail(node, "its condition was skipped, so neither branch is chosen".into());
                None
            }
        };
        self.choose(node, chosen, reactive)
    }

    pub(super) fn switch(&mut self, node: u32, variable: &Port, cases: &[Port]) -> Status {
        let board = self.board();
        let is_it = |case| Some(blackboard::same(board.get(variable)?, board.get(case)?));
        let matched = cases.iter().position(|case| is_it(case) == Some(true));
        self.choose(node, self.children(node).nth(matched.unwrap_or(cases.len())), true)
    }

    /// Halts the other children, and then ticks this one. With none it fails.
    fn choose(&mut self, node: u32, child: Option<u32>, looks_again: bool) -> Status {
        self.halt_children_but(node, child);
        let status = child.map_or(FAILED, |child| self.tick(child));
        self.turn.restless |= looks_again && status == Status::Running;
        status
    }

    pub(super) fn try_catch(&mut self, node: u32) -> Status {
        let catch = self.children(node).last().unwrap_or(node + 1);
        let mut child = self.running_child(node).unwrap_or(node + 1);
        let mut all_skipped = child == node + 1;
        while child != catch {
            child = match self.tick(child) {
                Status::Running => return Status::Running,
                Status::Failure(_) => catch,
                status => {
                    all_skipped &= status == Status::Skipped;
                    if self.end_of(child) == catch {
                        return if all_skipped { Status::Skipped } else { Status::Success };
                    }
                    self.end_of(child)
                }
            };
        }
        if self.tick(catch) == Status::Running { Status::Running } else { FAILED }
    }

    /// Gives a halted node's last child one tick.
    pub(super) fn clean_up(&mut self, node: u32) {
        if let Some(catch) = self.children(node).last() {
            self.tick(catch);
            self.halt(catch);
        }
    }

    pub(super) fn random(&mut self, node: u32, weights: &[Option<Expr>]) -> Status {
        if let Some(child) = self.running_child(node).or_else(|| self.sought_child(node)) {
            return self.tick(child);
        }
        let (act, share) = (self.act, (self.luck(node) >> 11) as f64 / (1u64 << 53) as f64);
        let mut weigh = |weight: &Option<Expr>| {
            let Some(weight) = weight else { return 1.0 };
            let value = self.truth(node, false).value(weight, &act.cast);
            if value.is_negative() {
                let (text, number) = (&weight.source.text, value.number());
                self.fail(node, format!("the weight \"{text}\" comes to {number}, and none can be negative; write max(0, …) if that means never"));
            }
            value.number().max(0.0)
        };
        let mut left = share * weights.iter().map(&mut weigh).sum::<f64>();
        let chosen = weights.iter().position(|weight| {
            left -= weigh(weight);
            left < 0.0
        });
        self.choose(node, chosen.and_then(|index| self.children(node).nth(index)), false)
    }

    /// Its note is the child that it is at, and whether that has ended. Each child's own note
    /// would be lost with it, so a link is open for good once its signal has been raised.
    pub(super) fn graph(&mut self, node: u32, start: u32, links: &[Link]) -> Status {
        let [at, has_ended] = self.note(node).unwrap_or([start.into(), 0]);
        self.let_go(node);
        let status = match self.children(node).nth(at as usize) {
            Some(child) if has_ended == 0 => self.tick(child),
            _ => Status::Success,
        };
        let mut onward = links.iter().filter(|link| u64::from(link.from) == at).peekable();
        let goes_on = status == Status::Success && onward.peek().is_some();
        let is_open = |link: &&Link| {
            link.on.is_none_or(|slot| self.memory.board[slot as usize].value.is_some())
        };
        match onward.find(is_open) {
            _ if status == Status::Running => self.set_note(node, Some([at, 0])),
            Some(link) if goes_on => return self.give_way(node, [link.to.into(), 0]),
            None if goes_on && !self.turn.stalled => {
                self.set_note(node, Some([at, 1]));
                return self.wait_on(node, CueKey::null());
            }
            _ => self.set_note(node, None),
        }
        status
    }
}
