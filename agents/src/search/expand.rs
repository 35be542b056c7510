//! Expands one vertex of the full search, projecting effects as it goes.

use super::{
    Connector, Cost, GOAL, Search, VertexId,
    agenda::{AgendaId, Agendas, Job, Task},
    negative,
};
use crate::{NodeOp, alternatives::Alternatives, instances::Instances, thinker::Thinker};
use greenroom_world::{Act, Cause, Fact, Family, FieldId, Sense, Thing, Value, Write, limits};

impl Search {
    pub(super) fn expand(&mut self, thinker: &mut Thinker, instances: &Instances, at: VertexId) {
        let (library, vertex, first) =
            (thinker.library, &self.vertices[at as usize], self.connectors.len() as u32);
        self.states.unpack(vertex.state, &mut thinker.supposed);
        let (task, rest) = (self.agendas[vertex.agenda].task, self.agendas[vertex.agenda].rest);
        let independent = rest != Agendas::EMPTY
            && library.summaries[task.node as usize].writes & self.agendas[rest].reads == 0;
        match task.job {
            Job::Leave => self.lead_to(thinker, at, Cost::default(), rest),
            Job::Horizon => {
                self.lead_to(thinker, at, Cost::of(self.agendas[rest].floor), Agendas::EMPTY)
            }
            _ if independent => {
                let alone = self.agendas.push(library, task, Agendas::EMPTY);
                let children = [alone, rest].map(|agenda| self.vertex(agenda, &thinker.supposed));
                self.connect(
                    at,
                    Connector { cost: Cost::default(), children, enters: false, tie_break: 0 },
                );
            }
            Job::Passes(passes) => {
                let agenda = self.passes(thinker, &task, Some(passes), rest);
                self.lead_to(thinker, at, Cost::default(), agenda);
            }
            Job::Enter => {
                self.enter(thinker, instances, at, &task, rest);
                if let Some(connector) = self.connectors.get(first as usize) {
                    negative::refuse(thinker, task.node, connector.cost.total);
                }
                self.connectors[first as usize..]
                    .iter_mut()
                    .for_each(|connector| connector.enters = true);
            }
        }
        self.vertices[at as usize].connectors = Some(first..self.connectors.len() as u32);
    }

    fn lead_to(&mut self, thinker: &Thinker, at: VertexId, cost: Cost, agenda: AgendaId) {
        let children = [self.vertex(agenda, &thinker.supposed), GOAL];
        self.connect(at, Connector { cost, children, enters: false, tie_break: 0 });
    }

    fn enter(
        &mut self,
        thinker: &mut Thinker,
        instances: &Instances,
        at: VertexId,
        task: &Task,
        mut rest: AgendaId,
    ) {
        let (library, cast) = (thinker.library, &task.cast);
        let (node, summary) = (library.node(task.node), &library.summaries[task.node as usize]);
        if thinker.is_done(node, cast) {
            return self.lead_to(thinker, at, Cost::default(), rest);
        } else if !thinker.admits(instances, task.node, cast, task.instance) {
            return;
        }
        let instance = task.instance.map(|id| &instances[id]);
        let (progress, mut child) =
            instance.map_or((0, None), |instance| (instance.progress, instance.first_child));
        // What has been played is paid for.
        let paid = instance.is_some_and(|instance| instance.played);
        let mut cost = Cost::of(if paid { 0.0 } else { thinker.cost(node, cast).unwrap_or(0.0) });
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
                thinker.watch_picks(children, cast);
                for (node, cast) in Alternatives::new(library, thinker.world, children, cast)
                    .take(limits::SEARCH_SIZE + 1)
                {
                    let instance = instances.match_sibling(&mut child, node, &cast);
                    let agenda = self.agendas.push(
                        library,
                        Task::enter(node, cast, instance, task.recursions),
                        rest,
                    );
                    let children = [self.vertex(agenda, &thinker.supposed), GOAL];
                    self.connect(
                        at,
                        Connector {
                            cost,
                            children,
                            enters: true,
                            tie_break: thinker.tie_break(node, &cast),
                        },
                    );
                }
                return;
            }
            NodeOp::Call { plan, args } => {
                let Some(callee) = child
                    .map(|child| instances[child].cast)
                    .or_else(|| thinker.callee(task.node, args, cast))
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
                thinker,
                &Task { instance: child, ..*task },
                times.map(|times| times - progress),
                rest,
            ),
            NodeOp::Wait { until: Some(until), .. } if !thinker.holds(until, cast) => {
                self.agendas.push(library, task.then(Job::Horizon), rest)
            }
            NodeOp::Wait { .. } => rest,
            NodeOp::Do(template) => {
                let Some(act) = thinker.act(task.node, template, cast) else { return };
                if is_shut_out(thinker, &act) {
                    return thinker.object(task.node, cast, Cause::Unreachable);
                }
                self.project(thinker, &act);
                self.after_early_ends(thinker, rest)
            }
        };
        self.lead_to(thinker, at, cost, agenda);
    }

    /// One pass of a repeat, whose instance `task` carries, then the others. With no count, the
    /// repeat is planned a pass at a time.
    fn passes(
        &mut self,
        thinker: &Thinker,
        task: &Task,
        passes: Option<u32>,
        rest: AgendaId,
    ) -> AgendaId {
        let library = thinker.library;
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
    fn after_early_ends(&self, thinker: &mut Thinker, agenda: AgendaId) -> AgendaId {
        let (mut left, mut at) = (agenda, agenda);
        while self.agendas[at].may_end_early {
            let task = &self.agendas[at].task;
            at = self.agendas[at].rest;
            if task.job == Job::Leave
                && thinker.is_done(thinker.library.node(task.node), &task.cast)
            {
                left = at;
            }
        }
        left
    }

    /// Supposes that an act has been done: the walk, and then the effect.
    fn project(&mut self, thinker: &mut Thinker, act: &Act) {
        let (action, who) = (thinker.model.action(act.action), thinker.who);
        let target = action
            .at
            .map(|at| at.of(&act.cast))
            .filter(|&target| thinker.world.def(target).family != Family::Door);
        if let Some(place) = target
            .map(|target| thinker.eval().read(Fact::place(target)).or_unset())
            .filter(|place| place.flag())
        {
            suppose(thinker, Fact::place(who), place);
        }
        let Some(effect) = &action.effect else { return };
        self.writes.clear();
        let luck = if effect.uses_luck { thinker.roll() } else { 0 };
        let mut eval = thinker.eval();
        eval.luck = luck;
        eval.writes(effect, &act.cast, &mut self.writes);
        Write::sort(&mut self.writes);
        for write in &self.writes {
            match *write {
                Write::Set(fact, value) => suppose_change(thinker, fact, value),
                Write::Add(fact, by) => {
                    let value =
                        Value::from_number(thinker.eval().read(fact).or_unset().number() + by);
                    suppose(thinker, fact, value);
                }
                Write::Believe(believer, fact, cell) if fact.of != believer => {
                    suppose_belief(thinker, believer, fact, cell.value)
                }
                Write::Believe(..) | Write::Length(..) | Write::Tell(_) => {}
            }
        }
    }
}

/// Whether closed doors lie between the character and where they take the act's target to be.
fn is_shut_out(thinker: &mut Thinker, act: &Act) -> bool {
    let at = thinker.model.action(act.action).at.filter(|_| !thinker.model.set.doors.is_empty());
    let (who, mut eval) = (thinker.who, thinker.eval());
    at.map(|at| at.of(&act.cast)).is_some_and(|target| {
        eval.read(Fact::place(target)).or_unset().flag()
            && !eval.sense(Sense::Reaches, who, target).flag()
    })
}

/// Supposes a fact, and keeps a prop's place and holder in step as the world would.
fn suppose_change(thinker: &mut Thinker, fact: Fact, value: Value) {
    if fact.field == FieldId::HOLDER {
        let place =
            thinker.eval().read(Fact::place(if value.flag() { value.thing() } else { fact.of }));
        suppose(thinker, Fact::place(fact.of), place);
    } else if fact.field == FieldId::PLACE && thinker.world.def(fact.of).family == Family::Prop {
        suppose(thinker, Fact::holder(fact.of), Value::from_thing(Thing::NONE));
    }
    suppose(thinker, fact, value);
}

/// Supposes a fact for the character, and for whoever it is about, who always knows.
fn suppose(thinker: &mut Thinker, fact: Fact, value: Value) {
    suppose_belief(thinker, thinker.who, fact, value);
    if fact.of != thinker.who && thinker.world.is_character(fact.of) {
        suppose_belief(thinker, fact.of, fact, value);
    }
}

fn suppose_belief(thinker: &mut Thinker, who: Thing, fact: Fact, value: Value) {
    let value = if value == Value::UNKNOWN {
        value
    } else {
        thinker.model.schema.field(fact.field).admit(value)
    };
    let as_believed = thinker.world.belief(thinker.model, who, fact) == value;
    match thinker.supposed.binary_search_by_key(&(who, fact), |(belief, _)| *belief) {
        Ok(at) if as_believed => drop(thinker.supposed.remove(at)),
        Ok(at) => thinker.supposed[at].1 = value,
        Err(_) if as_believed => {}
        Err(at) => thinker.supposed.insert(at, ((who, fact), value)),
    }
}
