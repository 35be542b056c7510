//! Expands one vertex of the full search, projecting effects as it goes.

use super::{
    Search, Situation,
    agenda::{AgendaId, Agendas, Job, Task},
    graph::{Connector, Cost, GOAL, VertexId},
    negative,
};
use crate::{
    NodeOp, alternatives::Alternatives, charges, context::DecisionContext, instances::Instances,
};
use greenroom_world::{Cause, FactStore, limits};

impl Search {
    pub(super) fn expand(
        &mut self,
        context: &mut DecisionContext,
        instances: &Instances,
        at: VertexId,
    ) {
        let (library, first) = (context.library, self.graph.connectors.len());
        let vertices = self.graph.len();
        let Situation { agenda, state } = self.graph[at].problem;
        self.states.unpack(state, &mut context.supposed);
        let fields = context.supposed.iter().fold(0, |all, ((_, fact), _)| all | fact.field.bit());
        self.unpacked = Some((state, fields));
        let (task, rest) = (self.agendas[agenda].task, self.agendas[agenda].rest);
        let independent = rest != Agendas::EMPTY
            && library.summaries[task.node as usize].writes & self.agendas[rest].reads == 0;
        match task.job {
            Job::Leave => self.lead_to(context, at, Cost::default(), rest),
            Job::Horizon => {
                self.lead_to(context, at, Cost::of(self.agendas[rest].floor), Agendas::EMPTY)
            }
            _ if independent => {
                let alone = self.agendas.push(library, task, Agendas::EMPTY);
                let children = [alone, rest].map(|agenda| self.vertex(agenda, &context.supposed));
                self.graph.connect(at, Connector { children, ..Connector::default() });
            }
            Job::Passes(passes) => {
                let agenda = self.passes(context, &task, Some(passes), rest);
                self.lead_to(context, at, Cost::default(), agenda);
            }
            Job::Enter => {
                self.enter(context, instances, at, &task, rest);
                if let Some(connector) = self.graph.connectors.get(first) {
                    negative::refuse(context, task.node, connector.cost.total);
                }
                self.graph.connectors[first..].iter_mut().for_each(|it| it.is_step = true);
            }
        }
        self.graph.close(at, first);
        let added = (self.graph.len() - vertices) as u64;
        context.work +=
            charges::EXPANSION + added * (charges::VERTEX + context.supposed.len() as u64);
    }

    fn lead_to(&mut self, context: &DecisionContext, at: VertexId, cost: Cost, agenda: AgendaId) {
        let children = [self.vertex(agenda, &context.supposed), GOAL];
        self.graph.connect(at, Connector { cost, children, ..Connector::default() });
    }

    fn enter(
        &mut self,
        context: &mut DecisionContext,
        instances: &Instances,
        at: VertexId,
        task: &Task,
        mut rest: AgendaId,
    ) {
        let (library, cast) = (context.library, &task.cast);
        let (node, summary) = (library.node(task.node), &library.summaries[task.node as usize]);
        if context.is_done(node, cast) {
            return self.lead_to(context, at, Cost::default(), rest);
        } else if !context.admits(instances, task.node, cast, task.instance) {
            return;
        }
        let (progress, mut child) = instances.progress(task.instance);
        // What has been played is paid for.
        let paid = task.instance.is_some_and(|id| instances[id].played);
        let mut cost = Cost::of(if paid { 0.0 } else { context.cost(node, cast).unwrap_or(0.0) });
        if summary.may_end_early {
            rest = self.agendas.push(library, task.then(Job::Leave), rest);
        }
        let agenda = match &node.op {
            NodeOp::All(children) => {
                let steps = children[progress as usize..].iter().enumerate();
                steps.rev().fold(rest, |rest, (index, &step)| {
                    let instance = child.filter(|_| index == 0);
                    self.agendas.push(library, task.child(step, *cast, instance), rest)
                })
            }
            NodeOp::Any(children) => {
                context.watch_picks(children, cast);
                let alternatives = Alternatives::new(context, children, cast);
                for (node, cast) in alternatives.take(limits::SEARCH_SIZE + 1) {
                    let instance = instances.match_sibling(&mut child, node, &cast);
                    let agenda = self.agendas.push(library, task.child(node, cast, instance), rest);
                    let children = [self.vertex(agenda, &context.supposed), GOAL];
                    let tie_break = context.tie_break(node, &cast);
                    self.graph.connect(at, Connector { cost, children, is_step: true, tie_break });
                }
                return;
            }
            NodeOp::Call { plan, args } => {
                let under_way = child.map(|child| instances[child].cast);
                let callee = under_way.or_else(|| context.callee(task.node, args, cast));
                let Some(callee) = callee else { return };
                cost.recursions = u32::from(summary.recurs && child.is_none());
                let recursions = task.recursions + cost.recursions;
                if recursions > limits::SEARCH_RECURSION {
                    return self.cut(at);
                }
                let root = task.child(library.plan(*plan).root, callee, child);
                self.agendas.push(library, Task { recursions, ..root }, rest)
            }
            NodeOp::Repeat { times, .. } => {
                let left = times.map(|times| times - progress);
                self.passes(context, &Task { instance: child, ..*task }, left, rest)
            }
            NodeOp::Wait { until: Some(until), .. } if !context.holds(until, cast) => {
                self.agendas.push(library, task.then(Job::Horizon), rest)
            }
            NodeOp::Wait { .. } => rest,
            NodeOp::Do(template) => {
                let Some(act) = context.act(task.node, template, cast) else { return };
                if context.is_shut_out(&act) {
                    return context.object(task.node, cast, Cause::Unreachable);
                }
                let mut effects = context.model.action(act.action).effects();
                let luck = if effects.any(|it| it.uses_luck) { context.roll() } else { 0 };
                context.perform(&act, luck, &mut self.scratch);
                self.unpacked = None;
                self.after_early_ends(context, rest)
            }
        };
        self.lead_to(context, at, cost, agenda);
    }

    /// One pass of a repeat, whose instance `task` carries, then the others. With no count, the
    /// repeat is planned a pass at a time.
    fn passes(
        &mut self,
        context: &DecisionContext,
        task: &Task,
        passes: Option<u32>,
        rest: AgendaId,
    ) -> AgendaId {
        let library = context.library;
        let rest = match passes {
            Some(0) => return rest,
            Some(1) => rest,
            Some(passes) => self.agendas.push(library, task.then(Job::Passes(passes - 1)), rest),
            None => self.agendas.push(library, task.then(Job::Horizon), rest),
        };
        let pass = task.child(library.children(task.node)[0], task.cast, task.instance);
        self.agendas.push(library, pass, rest)
    }

    /// What is left of an agenda once every node whose `done` now holds is dropped.
    fn after_early_ends(&self, context: &mut DecisionContext, agenda: AgendaId) -> AgendaId {
        let (mut left, mut at) = (agenda, agenda);
        while self.agendas[at].may_end_early {
            let task = &self.agendas[at].task;
            at = self.agendas[at].rest;
            if task.job == Job::Leave
                && context.is_done(context.library.node(task.node), &task.cast)
            {
                left = at;
            }
        }
        left
    }
}
