//! Lays a tree out, a node at a time.

use crate::compile::lines::Lines;
use greenroom_syntax::{Context, Element, Problem, Report, Scope, Span, fold};
use greenroom_world::{
    CueSpec, Family, Key, Lasting, Length, LineId, Operand, Role, SECONDS_A_LINE, Slot, Start,
    Tree, TreeNode, TreeOp, limits,
};
use std::collections::HashMap;

/// The nodes and blackboard keys of a tree that is being laid out.
#[derive(Default)]
pub(crate) struct TreeBuilder {
    nodes: Vec<TreeNode>,
    open: Vec<usize>,
    /// What each node was written as, and where. The last is of the nodes to come.
    sources: Vec<(Box<str>, Span)>,
    source: (Box<str>, Span),
    keys: Vec<Key>,
    signals: HashMap<String, Slot>,
    /// The behaviours and subtrees that are being put in place, outermost first.
    callers: Vec<Span>,
    /// How many elements have been read into it.
    elements: usize,
    /// In an event, who gets the cues that name nobody.
    pub(super) lead: Option<Operand>,
    /// In an action, what it is performed at.
    pub(super) at: Option<Operand>,
    /// The first slot that no role has.
    pub(super) free_slot: u8,
    /// What its answers pick, each in the next slot from that.
    picks: Vec<Role>,
    /// The folded names of the passages of the `<dialogue>` in hand.
    pub(super) passages: Vec<String>,
    /// What a graph has said of its priority.
    pub(crate) priority: Option<i32>,
}

impl TreeBuilder {
    pub(crate) fn leaf(op: Option<TreeOp>) -> Tree {
        let mut tree = Self::default();
        op.into_iter().for_each(|op| tree.add(op));
        tree.finish()
    }

    pub(super) fn performer(&self) -> Operand {
        self.lead.unwrap_or(Operand::PERFORMER)
    }

    pub(super) fn saying(&self, lines: &Lines, line: LineId, lasting: Lasting) -> TreeOp {
        TreeOp::cue(lines.get(line).by.unwrap_or(self.performer()), CueSpec::Say { line, lasting })
    }

    /// Says where the next nodes come from.
    pub(super) fn blame(&mut self, what: &str, span: Span) {
        self.source = (what.into(), span);
    }

    /// How many nodes it has so far.
    pub(super) fn size(&self) -> usize {
        self.nodes.len()
    }

    /// Adds what an answer picks to a scope, and gives its slot. All that pick by one name share a slot.
    pub(super) fn pick(
        &mut self,
        cx: Context,
        role: &Role,
        span: Span,
        scope: &mut Scope,
    ) -> Option<u8> {
        let known = self.picks.iter().position(|it| fold(&it.name) == fold(&role.name));
        let slot = usize::from(self.free_slot) + known.unwrap_or(self.picks.len());
        let (problem, message) = match (known, scope.get(&role.name)) {
            (_, Some(it)) if usize::from(it.slot) != slot => {
                (Problem::Duplicate, format!("there is already a role \"{}\" here", role.name))
            }
            (Some(at), _) if self.picks[at].kind != role.kind => (
                Problem::Type,
                format!(
                    "\"{}\" is {} elsewhere in this conversation",
                    role.name,
                    cx.a_kind(self.picks[at].kind)
                ),
            ),
            _ if slot >= limits::ROLES => (
                Problem::Limit,
                format!("this is past the limit of {} roles and picks in one act", limits::ROLES),
            ),
            (_, in_scope) => {
                if in_scope.is_none() {
                    scope.add_at(&role.name, role.kind, slot as u8);
                }
                self.picks.extend(known.is_none().then(|| role.clone()));
                return Some(slot as u8);
            }
        };
        cx.report
            .add(problem, span, message)
            .hint("pick by another name, or by the same name and kind")
            .refuse()
    }

    /// Closes the `<dialogue>` at `node`, whose company is all who are cued or asked in it, but for those who join or are picked.
    pub(super) fn close_dialogue(&mut self, node: usize) {
        let (within, mut company) = (self.nodes[node + 1..].iter().map(|it| &it.op), Vec::new());
        for &who in within.clone().flat_map(TreeOp::company) {
            let is_late = matches!(who, Operand::Role(slot) if slot >= self.free_slot)
                || within.clone().any(|it| matches!(it, TreeOp::Join(joiner) if *joiner == who));
            company.extend((!company.contains(&who) && !is_late).then_some(who));
        }
        if let TreeOp::Dialogue(dialogue) = &mut self.nodes[node].op {
            dialogue.company = company;
        }
        self.close();
    }

    /// Has the performer turn to what an action is performed `at`, and if that is a character, the other way round too.
    pub(crate) fn face(&mut self, at: Option<(Operand, Family)>) {
        let Some((to, family)) = at else { return };
        self.add(TreeOp::cue(Operand::PERFORMER, CueSpec::Face { to }));
        if family == Family::Character {
            self.add(TreeOp::cue(to, CueSpec::Face { to: Operand::PERFORMER }));
        }
    }

    /// Says where the next nodes come from. None, with an error, if there is no room for them.
    pub(super) fn read(&mut self, element: &Element, report: &Report) -> Option<()> {
        self.blame(&element.tag, element.span);
        self.elements += 1;
        let (most, deepest) = (limits::TREE_NODES, limits::TREE_DEPTH);
        let has_room = self.elements <= most && self.open.len() + self.callers.len() < deepest;
        if !has_room {
            let message = format!(
                "with its subtrees in place, this is past the limit of {most} nodes or {deepest} deep"
            );
            report.add(Problem::Limit, self.callers.first().copied(), message);
            self.elements = most;
        }
        has_room.then_some(())
    }

    /// Begins to put the tree at `callee` in place. False, with an error, if it is within itself.
    pub(super) fn call(&mut self, callee: Span, at: Span, report: &Report) -> bool {
        let is_within = self.callers.contains(&callee);
        if is_within {
            let message = "a tree cannot have itself as a subtree";
            report.add(Problem::Unsupported, at, message).hint("use a loop");
        } else {
            self.callers.push(callee);
        }
        !is_within
    }

    pub(super) fn end_call(&mut self) {
        self.callers.pop();
    }

    pub(crate) fn add(&mut self, op: TreeOp) {
        self.open(op);
        self.close();
    }

    pub(crate) fn open(&mut self, op: TreeOp) {
        self.open.push(self.nodes.len());
        self.nodes.push(TreeNode::new(op));
        self.sources.push(self.source.clone());
    }

    pub(super) fn close(&mut self) {
        if let Some(node) = self.open.pop() {
            self.nodes[node].end = self.nodes.len() as u32;
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.open.len()
    }

    pub(super) fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.close();
        }
    }

    /// Closes a node that has one child, or leaves the child in its place if nothing under it is `needy`.
    pub(super) fn close_if_needed(&mut self, needy: impl Fn(&TreeOp) -> bool) {
        let Some(&node) = self.open.last() else { return };
        if self.nodes[node + 1..].iter().any(|it| needy(&it.op)) {
            return self.close();
        }
        self.open.pop();
        self.nodes.remove(node);
        self.sources.remove(node);
        self.nodes[node..].iter_mut().for_each(|it| it.end -= 1);
    }

    /// A new entry of the blackboard.
    pub(super) fn key(&mut self, name: &str, start: Start) -> Slot {
        self.keys.push(Key { name: name.into(), start });
        (self.keys.len() - 1) as Slot
    }

    pub(super) fn start_of(&self, slot: Slot) -> &Start {
        &self.keys[slot as usize].start
    }

    /// The entry for a signal, which every part of the tree shares.
    pub(super) fn signal(&mut self, name: &str) -> Slot {
        let known = self.signals.get(&fold(name)).copied();
        let slot = known.unwrap_or_else(|| self.key(name, Start::Unset));
        self.signals.insert(fold(name), slot);
        slot
    }

    /// Reports each wait for a signal that nothing raises.
    pub(super) fn check_signals(&self, report: &Report) {
        let raised = |node: &TreeNode| match node.op {
            TreeOp::Signal(slot) | TreeOp::Raise { slot, .. } => {
                Some(&*self.keys[slot as usize].name)
            }
            _ => None,
        };
        let raised: Vec<&str> = self.nodes.iter().filter_map(raised).collect();
        for (node, (_, span)) in self.nodes.iter().zip(&self.sources) {
            if let TreeOp::Await(slot) = node.op
                && let name = &*self.keys[slot as usize].name
                && !raised.contains(&name)
            {
                let message = format!("nothing in this behavior raises the signal \"{name}\"");
                let known = raised.iter().copied();
                report.add(Problem::UnknownName, *span, message).suggest(name, known);
            }
        }
    }

    /// The lines in turn, sharing the act's length. One that may be left out has a time of its own.
    pub(in crate::compile) fn say(&mut self, cx: Context, all: &Lines, lines: &[LineId]) {
        self.open(TreeOp::SEQUENCE);
        let is_sure = |line: &LineId| all.get(*line).when.is_none();
        let (mut index, of) = (0, all.count_sure(lines));
        let own = Lasting::For(Length::exactly(SECONDS_A_LINE * cx.model.ticks_per_second));
        for line in lines {
            let lasting = if is_sure(line) { Lasting::Share { index, of } } else { own };
            index += u32::from(is_sure(line));
            self.add(self.saying(all, *line, lasting));
        }
        self.close();
    }

    /// For a tree that nobody wrote, and that cannot go wrong.
    pub(crate) fn finish(mut self) -> Tree {
        self.close_to(0);
        let picks = (self.free_slot..).zip(self.picks).map(|(slot, it)| ((slot, it.kind), it.name));
        let (picks, pick_names) = picks.unzip();
        Tree { picks, pick_names, ..Tree::new(self.nodes, self.keys) }
    }

    pub(super) fn finish_written(mut self, report: &Report) -> Tree {
        let sources = std::mem::take(&mut self.sources).into_iter();
        Tree {
            origins: sources.map(|(name, span)| (name, report.origin(span))).collect(),
            ..self.finish()
        }
    }
}
