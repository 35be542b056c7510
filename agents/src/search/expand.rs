//! Expands one vertex of the full search, projecting effects as it goes.

use super::{
    Connector, Cost, GOAL, Search, VertexId,
    agenda::{AgendaId, Agendas, Job, Task},
    negative,
};
use crate::{NodeOp, alternatives::Alternatives, context::DecisionContext, instances::Instances};
use greenroom_world::{
    Act, Cause, Fact, Family, FieldId, Sense, Thing, Value, Viewpoint, Write, limits,
};

impl Search {
    pub(super) fn expand(
        &mut self,
        context: &mut DecisionContext,
        instances: &Instances,
        at: VertexId,
    ) {
        let (library, vertex, first) =
            (context.library, &self.vertices[at as usize], self.connectors.len() as u32);
        self.states.unpack(vertex.state, &mut context.supposed);
        let (task, rest) = (self.agendas[vertex.agenda].task, self.agendas[vertex.agenda].rest);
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
                self.connect(
                    at,
                    Connector { cost: Cost::default(), children, enters: false, tie_break: 0 },
                );
            }
            Job::Passes(passes) => {
                let agenda = self.passes(context, &task, Some(passes), rest);
                self.lead_to(context, at, Cost::default(), agenda);
            }
            Job::Enter => {
                self.enter(context, instances, at, &task, rest);
                if let Some(connector) = self.connectors.get(first as usize) {
                    negative::refuse(context, task.node, connector.cost.total);
                }
                self.connectors[first as usize..]
                    .iter_mut()
                    .for_each(|connector| connector.enters = true);
            }
        }
        self.vertices[at as usize].connectors = Some(first..self.connectors.len() as u32);
    }

    fn lead_to(&mut self, context: &DecisionContext, at: VertexId, cost: Cost, agenda: AgendaId) {
        let children = [self.vertex(agenda, &context.supposed), GOAL];
        self.connect(at, Connector { cost, children, enters: false, tie_break: 0 });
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
        let instance = task.instance.map(|id| &instances[id]);
        let (progress, mut child) =
            instance.map_or((0, None), |instance| (instance.progress, instance.first_child));
        // What has been played is paid for.
        let paid = instance.is_some_and(|instance| instance.played);
        let mut cost = Cost::of(if paid { 0.0 } else { context.cost(node, cast).unwrap_or(0.0) });
        if summary.may_end_early {
            rest = self.agendas.push(library, task.then(Job::Leave), rest);
        }
        let agenda = match &node.op {
            NodeOp::All(children) => {
                children.iter().enumerate().skip(progress as usize).rev().fold(
                    rest,
                    |rest, (index, &step)| {
                        let instance = child.filter(|_| index == progress as usize);
                        self.agendas.push(
                            library,
                            Task::enter(step, *cast, instance, task.recursions),
                            rest,
                        )
                    },
                )
            }
            NodeOp::Any(children) => {
                context.watch_picks(children, cast);
                for (node, cast) in Alternatives::new(library, context.world, children, cast)
                    .take(limits::SEARCH_SIZE + 1)
                {
                    let instance = instances.match_sibling(&mut child, node, &cast);
                    let agenda = self.agendas.push(
                        library,
                        Task::enter(node, cast, instance, task.recursions),
                        rest,
                    );
                    let children = [self.vertex(agenda, &context.supposed), GOAL];
                    self.connect(
                        at,
                        Connector {
                            cost,
                            children,
                            enters: true,
                            tie_break: context.tie_break(node, &cast),
                        },
                    );
                }
                return;
            }
            NodeOp::Call { plan, args } => {
                let Some(callee) = child
                    .map(|child| instances[child].cast)
                    .or_else(|| context.callee(task.node, args, cast))
                else {
                    return;
                };
                cost.recursions = u32::from(summary.recurs && child.is_none());
                if task.recursions + cost.recursions > limits::SEARCH_RECURSION {
                    return self.cut(at);
                }
                self.agendas.push(
                    library,
                    Task::enter(
                        library.plan(*plan).root,
                        callee,
                        child,
                        task.recursions + cost.recursions,
                    ),
                    rest,
                )
            }
            NodeOp::Repeat { times, .. } => self.passes(
                context,
                &Task { instance: child, ..*task },
                times.map(|times| times - progress),
                rest,
            ),
            NodeOp::Wait { until: Some(until), .. } if !context.holds(until, cast) => {
                self.agendas.push(library, task.then(Job::Horizon), rest)
            }
            NodeOp::Wait { .. } => rest,
            NodeOp::Do(template) => {
                let Some(act) = context.act(task.node, template, cast) else { return };
                if is_shut_out(context, &act) {
                    return context.object(task.node, cast, Cause::Unreachable);
                }
                self.project(context, &act);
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
        self.agendas.push(
            library,
            Task::enter(library.children(task.node)[0], task.cast, task.instance, task.recursions),
            rest,
        )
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

    /// Supposes that an act has been done: the walk, and then the effect.
    fn project(&mut self, context: &mut DecisionContext, act: &Act) {
        let (action, who) = (context.model.action(act.action), context.who);
        let target = action
            .at
            .map(|at| at.of(&act.cast))
            .filter(|&target| context.world.def(target).family != Family::Door);
        if let Some(place) = target
            .map(|target| context.eval().read(Fact::place(target)).or_unset())
            .filter(|place| place.flag())
        {
            suppose(context, Fact::place(who), place);
        }
        let Some(effect) = &action.effect else { return };
        self.writes.clear();
        let luck = if effect.uses_luck { context.roll() } else { 0 };
        let mut eval = context.eval();
        eval.luck = luck;
        eval.writes(effect, &act.cast, &mut self.writes);
        Write::sort(&mut self.writes);
        for write in &self.writes {
            match *write {
                Write::Set(fact, value) => suppose_change(context, fact, value),
                Write::Add(fact, by) => {
                    let value =
                        Value::from_number(context.eval().read(fact).or_unset().number() + by);
                    suppose(context, fact, value);
                }
                Write::Believe(believer, fact, cell) if fact.of != believer => {
                    suppose_belief(context, believer, fact, cell.value)
                }
                Write::Believe(..) | Write::Length(..) | Write::Tell(_) => {}
            }
        }
    }
}

/// Whether closed doors lie between the character and where they take the act's target to be.
fn is_shut_out(context: &mut DecisionContext, act: &Act) -> bool {
    let at = context.model.action(act.action).at.filter(|_| !context.model.set.doors.is_empty());
    let (who, mut eval) = (context.who, context.eval());
    at.map(|at| at.of(&act.cast)).is_some_and(|target| {
        eval.read(Fact::place(target)).or_unset().flag()
            && !eval.sense(Sense::Reaches, who, target).flag()
    })
}

/// Supposes a fact, and keeps a prop's place and holder in step as the world would.
fn suppose_change(context: &mut DecisionContext, fact: Fact, value: Value) {
    if fact.field == FieldId::HOLDER {
        let place =
            context.eval().read(Fact::place(if value.flag() { value.thing() } else { fact.of }));
        suppose(context, Fact::place(fact.of), place);
    } else if fact.field == FieldId::PLACE && context.world.def(fact.of).family == Family::Prop {
        suppose(context, Fact::holder(fact.of), Value::from_thing(Thing::NONE));
    }
    suppose(context, fact, value);
}

/// Supposes a fact for the character, and for whoever it is about, who always knows.
fn suppose(context: &mut DecisionContext, fact: Fact, value: Value) {
    suppose_belief(context, context.who, fact, value);
    if fact.of != context.who && context.world.is_character(fact.of) {
        suppose_belief(context, fact.of, fact, value);
    }
}

fn suppose_belief(context: &mut DecisionContext, who: Thing, fact: Fact, value: Value) {
    let value = if value == Value::UNKNOWN {
        value
    } else {
        context.model.schema.field(fact.field).admit(value)
    };
    let as_believed = context.world.belief(context.model, who, fact) == value;
    let key = (Viewpoint::of(who), fact);
    match context.supposed.binary_search_by_key(&key, |(belief, _)| *belief) {
        Ok(at) if as_believed => drop(context.supposed.remove(at)),
        Ok(at) => context.supposed[at].1 = value,
        Err(_) if as_believed => {}
        Err(at) => context.supposed.insert(at, (key, value)),
    }
}
