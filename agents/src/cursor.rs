//! One character's way through one plan: depth first and left to right, as far as the next act.
//!
//! At an OR node the real-time planner weighs the alternatives there and then. Under a plan with
//! a full search it follows that search's solution, and searches again when the world departs
//! from it.

use crate::{
    Node, NodeId, NodeOp, Pursuit, Verdict, charges,
    context::DecisionContext,
    instances::{Id, Instance, Instances},
    leftover::Leftover,
    library::Ranked,
    search::{Progress, Search},
    weigh::Lookahead,
};
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{
    Act, ActTemplate, Bindings, Cause, Expr, Failure, Fault, Length, Tick, limits, limits::Limit,
};

#[derive(Clone, Copy)]
pub(crate) enum Next {
    /// The decision has chosen an act.
    Act,
    /// The act in hand, a wait or a search goes on.
    Busy,
    Finished,
    Blocked,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Move {
    /// Come to a node from above.
    Enter(Id),
    /// Go on in a node that has been entered.
    Resume(Id),
    Finish(Id),
    /// There is no way through this node now.
    Block(Id),
}

#[derive(Clone, Default)]
pub(crate) struct PlanCursor {
    pub(crate) instances: Instances,
    /// Where the next decision takes up.
    pub(crate) next: Option<Move>,
    /// The number of the latest decision.
    pub(crate) decision: u32,
    /// When the wait in hand runs out.
    pub(crate) wait_ends: Option<Tick>,
    /// The rest of a full search's solution: each node to be entered, the next one last.
    pub(crate) guide: Vec<(NodeId, Bindings)>,
    pub(crate) leftover: Option<Box<Leftover>>,
    /// For how many ticks a paused search has gone on. If a save does not have it, a new one catches up.
    pub(crate) ticks_searched: u16,
    /// The guide was found in this decision, so it needs no checking.
    pub(crate) is_fresh: bool,
}

impl PlanCursor {
    pub(crate) fn has_begun(&self) -> bool {
        !self.instances.is_empty()
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.has_begun() && self.next.is_none()
    }

    /// Begins a pursuit's plan, unless one of its arguments comes to `none`.
    #[inline(never)]
    pub(crate) fn begin(&mut self, context: &mut DecisionContext, pursuit: &Pursuit) {
        let root = context.library.plan(pursuit.plan).root;
        if let Some(cast) = context.callee(root, &pursuit.args, &Bindings::of(context.who)) {
            self.next = Some(Move::Enter(self.instances.child(context.library, None, root, &cast)));
        }
    }

    pub(crate) fn reset(&mut self) {
        self.instances.clear();
        self.guide.clear();
        (self.next, self.wait_ends, self.leftover, self.ticks_searched) = (None, None, None, 0);
    }

    pub(crate) fn at(&self) -> Option<Id> {
        self.next
            .map(|(Move::Enter(id) | Move::Resume(id) | Move::Finish(id) | Move::Block(id))| id)
    }

    /// Takes note of how the leaf in hand turned out.
    pub(crate) fn leaf_ended(&mut self, now: Tick, result: Result<(), Failure>) {
        self.next = self.at().map(|leaf| self.end_leaf(leaf, now, result));
    }

    fn end_leaf(&mut self, leaf: Id, now: Tick, result: Result<(), Failure>) -> Move {
        self.wait_ends = None;
        if let Err(failure) = result {
            self.instances[leaf].failed = Some((now, failure));
            // Coming to it again finds it futile, notes why, and sets the alarm for a retry.
            return Move::Enter(leaf);
        }
        let mut next = Some(leaf);
        while let Some(id) = next.filter(|&id| !self.instances[id].played) {
            self.instances[id].played = true;
            next = self.instances[id].parent;
        }
        Move::Finish(leaf)
    }

    /// The outermost active node whose `done` has come true.
    #[inline(always)]
    fn achieved(&self, context: &mut DecisionContext) -> Option<Id> {
        self.achieved_above(self.at().filter(|&at| self.instances[at].watched)?, context)
    }

    #[inline(never)]
    fn achieved_above(&self, at: Id, context: &mut DecisionContext) -> Option<Id> {
        let instances = &self.instances;
        let watched = instances.path(at).take_while(|&id| instances[id].watched);
        watched
            .filter(|&id| {
                context.is_done(context.library.node(instances[id].node), &instances[id].cast)
            })
            .last()
    }

    /// Whether the act in hand is still wanted. Whatever could change the answer is left in the watch.
    #[inline(always)]
    pub(crate) fn holds_good(&self, context: &mut DecisionContext) -> bool {
        self.achieved(context).is_none() && (self.guide.is_empty() || !self.walks_in_vain(context))
    }

    /// Whether the character is on their way to another place, for a solution that no longer works.
    #[inline(never)]
    fn walks_in_vain(&self, context: &mut DecisionContext) -> bool {
        let Some(at) = self.at() else { return false };
        let leaf = &self.instances[at];
        let NodeOp::Do(template) = &context.library.node(leaf.node).op else { return false };
        let action = context.model.action(template.action);
        leaf.scope.is_some()
            && action.at.is_some()
            && action.interruptible
            && context.eval().act(template, &leaf.cast).is_some_and(|act| {
                context.is_on_the_way(&act)
                    && Search::is_spoilt(context, &self.instances, at, Some(&act), &self.guide)
            })
    }

    /// Whether a leaf that is about to begin, with this act, is part of a solution that no longer works.
    #[inline]
    fn is_pointless(&self, leaf: Id, act: Option<&Act>, context: &mut DecisionContext) -> bool {
        self.instances[leaf].scope.is_some()
            && !self.is_fresh
            && Search::is_spoilt(context, &self.instances, leaf, act, &self.guide)
    }

    /// Goes on to the next thing to do. Whatever could change the answer is left in the watch.
    #[inline(never)]
    pub(crate) fn advance(&mut self, context: &mut DecisionContext) -> Result<Next, Fault> {
        let Some(mut next) = self.next else { return Ok(Next::Finished) };
        if let Some(Leftover::DeadEnd(dead_end)) = self.leftover.as_deref() {
            context.scratch.obstacles.clone_from(&dead_end.obstacles);
            return Ok(Next::Blocked);
        }

        let watch = &context.scratch.watch;
        let (mask, until, others) = (watch.mask, watch.until, watch.others.len());
        if let Some(achieved) = self.achieved(context) {
            (next, self.wait_ends, self.leftover, self.ticks_searched) =
                (Move::Finish(achieved), None, None, 0);
        }
        if self.leftover.as_deref().is_none_or(Leftover::is_dead_end) {
            self.decision = self.decision.wrapping_add(1).max(1);
        }
        if !context.scratch.memo.is_empty() {
            context.scratch.memo.clear();
        }
        (context.nodes_weighed, self.is_fresh) = (0, false);
        let outcome = loop {
            context.work += charges::NODE;
            self.next = Some(next);
            let step = self.step(next, context);
            if context.is_halted() {
                break self.halt(context);
            }
            match step {
                Ok(onward) => next = onward,
                Err(outcome) => break outcome,
            }
        };
        context.check()?;
        if matches!(outcome, Next::Blocked) || self.leftover.is_some() {
            self.close_decision(context, outcome);
        }
        if let Next::Act = outcome {
            // The roads not taken no longer matter: only a `done`, or a spoilt solution, can take the act away.
            let watch = &mut context.scratch.watch;
            (watch.mask, watch.until) = (mask, until);
            watch.others.truncate(others);
            self.holds_good(context);
        }
        Ok(outcome)
    }

    /// Ends a decision that has met a fault, or has weighed too much to go on.
    #[cold]
    fn halt(&mut self, context: &mut DecisionContext) -> Next {
        if let Some(at) = self.at().filter(|_| context.fault.is_none()) {
            context.scratch.obstacles.met.clear();
            let Instance { node, cast, .. } = self.instances[at];
            context.give_up(Limit::SearchNodes, node, &cast);
            let verdict = Verdict::barred(node, cast, Cause::GaveUp(Limit::SearchNodes));
            context.trace(node, &cast, verdict);
            self.next = Some(Move::Enter(Instances::ROOT));
        }
        Next::Blocked
    }

    /// Leaves a dead end, if the decision found nothing to do and would be dear to make again.
    #[inline(never)]
    fn close_decision(&mut self, context: &mut DecisionContext, outcome: Next) {
        let was_saved = self.leftover.take_if(|it| it.is_dead_end()).is_some();
        let plan = context.library.node(self.instances[Instances::ROOT].node).plan;
        let is_dear = context.limit.is_some() || context.library.is_dear(context.world, plan);
        if matches!(outcome, Next::Blocked) && is_dear {
            self.leftover = Some(Box::new(Leftover::dead_end(context.scratch)));
            context.has_moved = true;
            // The journal had the limit before the save.
            context.limit.take_if(|_| was_saved);
        }
    }

    /// Makes one move, and gives the next, or else the outcome of the decision.
    #[inline(always)]
    fn step(&mut self, next: Move, context: &mut DecisionContext) -> Result<Move, Next> {
        match next {
            Move::Enter(id) => self.enter(id, context),
            Move::Resume(id) => self.resume(id, context),
            Move::Finish(id) => self.finish(id, context),
            Move::Block(id) => {
                if context.trace.is_some() {
                    context.trace_on_block(&self.instances, id);
                }
                match self.instances[id].scope {
                    Some(scope) => Ok(Move::Enter(scope)),
                    None => self.roll_back(id, context),
                }
            }
        }
    }

    /// Climbs from a finished node to the first above it that has more to do.
    #[inline]
    fn finish(&mut self, mut id: Id, context: &mut DecisionContext) -> Result<Move, Next> {
        while let Some(parent) = self.instances[id].parent {
            let progress = self.instances[parent].progress.saturating_add(1);
            let has_more = match &context.library.node(self.instances[parent].node).op {
                NodeOp::All(children) => (progress as usize) < children.len(),
                NodeOp::Repeat { times, .. } => {
                    if !self.instances[id].played {
                        context.count_step();
                    }
                    *times != Some(progress)
                }
                _ => false,
            };
            if has_more {
                self.instances.drop_children(parent);
                self.instances[parent].progress = progress;
                return Ok(Move::Resume(parent));
            }
            id = parent;
        }
        self.next = None;
        Err(Next::Finished)
    }

    /// Passes a dead end up to the OR node that must choose again.
    #[inline(never)]
    fn roll_back(&mut self, id: Id, context: &DecisionContext) -> Result<Move, Next> {
        self.instances[id].passed_over = self.decision;
        let instances = &self.instances;
        let node = |id: Id| context.library.node(instances[id].node);
        let Some(parent) = instances[id].parent else {
            self.next = Some(Move::Enter(Instances::ROOT));
            return Err(Next::Blocked);
        };
        let is_choice = |&id: &Id| matches!(node(id).op, NodeOp::Any(_));
        if !is_choice(&parent) {
            return Ok(Move::Block(parent));
        }
        // A branch that was chosen for its children's costs is weighed again without the lost one.
        let by_children = |&id: &Id| node(id).cost.is_none() && !instances[id].played;
        let above =
            instances.path(parent).take_while(by_children).filter_map(|id| instances[id].parent);
        Ok(Move::Resume(above.filter(is_choice).last().unwrap_or(parent)))
    }

    #[inline(always)]
    fn enter(&mut self, id: Id, context: &mut DecisionContext) -> Result<Move, Next> {
        let instance = &self.instances[id];
        context.pace.trace(instance.node);
        if usize::from(instance.depth) > limits::PLAN_DEPTH {
            context.fault = Some(Fault::PlanTooDeep { who: context.who, node: instance.node });
            return Err(Next::Blocked);
        }
        if context.is_done(context.library.node(instance.node), &instance.cast) {
            context.trace(instance.node, &instance.cast, Verdict::Achieved);
            Ok(Move::Finish(id))
        } else if instance.scope == Some(id) {
            self.solve(id, context)
        } else if context.admits(&self.instances, instance.node, &instance.cast, Some(id)) {
            Ok(Move::Resume(id))
        } else {
            Ok(Move::Block(id))
        }
    }

    #[inline(never)]
    fn solve(&mut self, scope: Id, context: &mut DecisionContext) -> Result<Move, Next> {
        let now = context.world.now;
        let (slices, mut search) = match self.leftover.take_if(|it| !it.is_dead_end()).map(|it| *it)
        {
            // It has had its slice of this tick, and another wake does not earn it a second.
            Some(Leftover::Search(search)) if search.sliced_at == now => (0, search),
            Some(Leftover::Search(search)) => (1, search),
            _ => {
                let mut search = context.scratch.search.take().unwrap_or_default();
                search.start(context, &self.instances, scope);
                search.sliced_at = now.wrapping_sub(1);
                let had = if self.leftover.is_some() { u16::MAX } else { self.ticks_searched };
                (1 + u64::from(had), search)
            }
        };
        context.has_moved |= slices > 0;
        let progress = match slices {
            0 => Progress::Unfinished,
            _ => search.advance(context, &self.instances, slices, &mut self.guide),
        };
        let is_paused = progress == Progress::Unfinished;
        let ticks = now.wrapping_sub(core::mem::replace(&mut search.sliced_at, now));
        let ticks = self.ticks_searched.saturating_add(ticks.try_into().unwrap_or(u16::MAX));
        self.ticks_searched = if is_paused { ticks } else { 0 };
        if is_paused {
            context.scratch.watch.wake_by(context.world.now + 1);
            self.leftover = Some(Box::new(Leftover::Search(search)));
            return Err(Next::Busy);
        }
        if context.trace.is_some() {
            search.trace(context, &self.instances[scope], progress);
        }
        // The room that a search took to reach its limit is given back.
        context.scratch.search = Some(search).filter(|_| progress != Progress::TooBig);
        if progress != Progress::Found {
            return self.roll_back(scope, context);
        }
        self.guide.pop();
        self.is_fresh = true;
        Ok(Move::Resume(scope))
    }

    /// Tells a paused search, or a dead end, that a belief has changed under it.
    pub(crate) fn unsettle(&mut self) {
        match self.leftover.as_deref_mut() {
            Some(Leftover::Search(search)) => search.unsettled = true,
            _ => self.leftover = None,
        }
    }

    /// Goes on in a node that has been entered, and straight on down through those that need no admitting.
    #[inline(always)]
    fn resume(&mut self, mut id: Id, context: &mut DecisionContext) -> Result<Move, Next> {
        let library = context.library;
        loop {
            let instance = &mut self.instances[id];
            instance.failed = None;
            let (node, is_guided) = (instance.node, instance.scope.is_some());
            context.pace.trace(node);
            let child = match &library.node(node).op {
                NodeOp::Do(template) => return self.begin_act(id, template, context),
                NodeOp::All(children) if !is_guided => children[instance.progress as usize],
                NodeOp::Repeat { child, .. } if !is_guided => *child,
                NodeOp::Any(_) if !is_guided && !library.rankings[node as usize].is_empty() => {
                    // If it must give up, this is where.
                    self.next = Some(Move::Resume(id));
                    let chosen = self.choose_ranked(id, &library.rankings[node as usize], context);
                    let Some(child) = chosen.filter(|_| !context.is_halted()) else {
                        return Ok(Move::Block(id));
                    };
                    // It has been admitted already, and has no `done`.
                    id = self.instances.heir(library, id, child);
                    continue;
                }
                _ => {
                    self.next = Some(Move::Resume(id));
                    return self.resume_rarer(id, context);
                }
            };
            let is_plain = instance.first_child.is_none()
                && usize::from(instance.depth) < limits::PLAN_DEPTH
                && matches!(library.node(child), Node { when: None, done: None, .. });
            id = self.instances.heir(library, id, child);
            if !is_plain {
                return Ok(Move::Enter(id));
            }
            context.work += charges::NODE;
        }
    }

    #[inline(always)]
    fn begin_act(
        &mut self,
        id: Id,
        template: &ActTemplate,
        context: &mut DecisionContext,
    ) -> Result<Move, Next> {
        let Instance { node, ref cast, .. } = self.instances[id];
        let Some(act) = context.act(node, template, cast) else { return Ok(Move::Block(id)) };
        context.chosen = act;
        if self.is_pointless(id, Some(&act), context) {
            return Ok(Move::Block(id));
        } else if context.trace.is_some() {
            context.trace_on_leaf(&self.instances, id);
        }
        self.next = Some(Move::Enter(id));
        Err(Next::Act)
    }

    #[inline(always)]
    fn choose_ranked(
        &self,
        id: Id,
        ranking: &[Ranked],
        context: &mut DecisionContext,
    ) -> Option<NodeId> {
        let (instances, decision) = (&self.instances, self.decision);
        let depth = instances[id].depth.into();
        let chosen = Lookahead { context, instances, decision, depth }.choose_ranked(ranking, id);
        if context.trace.is_some() {
            let chosen = chosen.map(|child| (child, instances[id].cast));
            context.trace_on_choice(instances, id, chosen, decision);
        }
        chosen
    }

    /// Goes on in a wait, a call, a choice whose alternatives must all be weighed, or any part of a full search's solution.
    #[inline(never)]
    fn resume_rarer(&mut self, id: Id, context: &mut DecisionContext) -> Result<Move, Next> {
        let (library, instance) = (context.library, &self.instances[id]);
        let (node, cast, progress) = (instance.node, instance.cast, instance.progress);
        let child = match &library.node(node).op {
            NodeOp::Do(_) => return Ok(Move::Resume(id)),
            NodeOp::Wait { length, until } => {
                let begins = until.is_none() && self.wait_ends.is_none();
                if begins && self.is_pointless(id, None, context) {
                    return Ok(Move::Block(id));
                }
                if context.trace.is_some() && self.wait_ends.is_none() {
                    context.trace_on_leaf(&self.instances, id);
                }
                return self.wait(id, (*length, until.as_ref()), context);
            }
            NodeOp::All(children) => Some((children[progress as usize], cast)),
            NodeOp::Repeat { child, .. } => Some((*child, cast)),
            NodeOp::Call { plan, args } => {
                let under_way = instance.first_child.map(|child| self.instances[child].cast);
                under_way
                    .or_else(|| context.callee(node, args, &cast))
                    .map(|cast| (library.plan(*plan).root, cast))
            }
            NodeOp::Any(children) if instance.scope.is_some() => {
                self.guide.last().copied().filter(|(child, _)| children.contains(child))
            }
            NodeOp::Any(children) => {
                let (instances, decision, depth) =
                    (&self.instances, self.decision, instance.depth.into());
                Lookahead { context, instances, decision, depth }.choose(children, id)
            }
        };
        let guided = self.instances[id].scope.is_some();
        if context.trace.is_some() && matches!(library.node(node).op, NodeOp::Any(_)) {
            if guided && context.is_subject() {
                context.trace(node, &cast, Verdict::Guided(self.guide.len()));
            } else if !context.is_halted() {
                context.trace_on_choice(&self.instances, id, child, self.decision);
            }
        }
        match child {
            Some(child) if !guided || self.guide.pop() == Some(child) => {
                Ok(Move::Enter(self.instances.child(library, Some(id), child.0, &child.1)))
            }
            _ => {
                if guided {
                    context.count_step();
                }
                Ok(Move::Block(id))
            }
        }
    }

    #[inline(never)]
    fn wait(
        &mut self,
        id: Id,
        (length, until): (Option<Length>, Option<&Expr>),
        context: &mut DecisionContext,
    ) -> Result<Move, Next> {
        let (now, instance) = (context.world.now, &self.instances[id]);
        let lasts = |context: &mut DecisionContext| {
            length.map_or(Tick::MAX, |length| {
                length.roll(|| context.tie_break(instance.node, &instance.cast) >> 1)
            })
        };
        context.has_moved |= self.wait_ends.is_none();
        let due = self.wait_ends.unwrap_or_else(|| now.saturating_add(lasts(context)));
        let result = match until {
            Some(until) if context.holds(until, &instance.cast) => Ok(()),
            _ if now < due => {
                if length.is_some() {
                    context.scratch.watch.wake_by(due);
                }
                (self.wait_ends, self.next) = (Some(due), Some(Move::Resume(id)));
                return Err(Next::Busy);
            }
            Some(_) => Err(Failure::TimedOut),
            None => Ok(()),
        };
        // The next leaf has a roll of its own.
        context.pace.leaves += 1;
        context.has_moved = true;
        context.rolled = None;
        context.count_step();
        Ok(self.end_leaf(id, now, result))
    }
}
