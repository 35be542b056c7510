//! Cuts a task down to what can happen, and of that to what matters.

use crate::{
    Cond, Effect, Effort, Exit, Operator, Reach, Roads, Task, Term, Val, Var,
    relaxed::{Exploration, Graph},
};
use alloc::{boxed::Box, vec, vec::Vec};
use greenroom_world::HashSet;

/// What each variable has become.
struct Renaming<'a> {
    /// Its new self, or the value that it always has.
    terms: Vec<Term>,
    sizes: &'a [Val],
    is_possible: &'a dyn Fn(Var, Val) -> bool,
}

impl Renaming<'_> {
    fn of(&self, var: Var) -> Term {
        self.terms[var as usize]
    }

    fn term(&self, term: Term) -> Term {
        term.var().map_or(term, |var| self.of(var))
    }

    fn cond(&self, cond: &Cond) -> Cond {
        match *cond {
            Cond::Is(var, value, is) if !(self.is_possible)(var, value) => Cond::of(!is),
            Cond::Is(var, value, false) if self.sizes[var as usize] == 2 => {
                Cond::same(self.of(var), Term::Fixed(1 - value))
            }
            Cond::Is(var, value, is) => Cond::same(self.of(var), Term::Fixed(value)).as_it(is),
            Cond::Same(a, b, is) => Cond::same(self.of(a), self.of(b)).as_it(is),
            Cond::Reaches(ref reach, is) => {
                let door = |&(door, shut): &(Var, bool)| Some((self.of(door).var()?, shut));
                let forced = reach.forced.iter().filter_map(door).collect();
                let ends = reach.ends.map(|end| self.term(end));
                Cond::Reaches(Box::new(Reach { ends, forced, before: reach.before }), is)
            }
            Cond::AtLeast(need, ref parts) => {
                Cond::at_least(need.into(), parts.iter().map(|part| self.cond(part)).collect())
            }
            Cond::Open => Cond::of(true),
        }
    }

    fn operator(&self, operator: &Operator) -> Operator {
        let effect = |effect: &Effect| {
            let (var, when) = (self.of(effect.var).var()?, self.cond(&effect.when));
            (!when.is_false()).then(|| Effect { when, var, to: self.term(effect.to) })
        };
        Operator {
            when: self.cond(&operator.when),
            effects: operator.effects.iter().filter_map(effect).collect(),
            walks: operator.walks.iter().map(|walk| walk.map(|end| self.term(end))).collect(),
            ..*operator
        }
    }

    fn roads(&self, roads: &Roads) -> Roads {
        let exit = |exit: &Exit| match exit.door.map(|door| self.of(door)) {
            Some(Term::Fixed(1)) => None,
            door => Some(Exit { door: door.and_then(Term::var), ..*exit }),
        };
        let exits = roads.exits.iter().map(|exits| exits.iter().filter_map(exit).collect());
        Roads {
            exits: exits.collect(),
            doors: roads.doors.iter().filter_map(|&door| self.of(door).var()).collect(),
            fares: roads.fares.clone(),
        }
    }
}

/// Which variables the goal depends on, and which of these operators change one.
fn relevance(task: &Task, operators: &[&Operator]) -> (Vec<bool>, Vec<bool>) {
    let (mut matters, mut helps) = (vec![false; task.sizes.len()], vec![false; operators.len()]);
    for cond in [&task.goal, &task.always] {
        cond.vars(&task.roads, &mut |var| matters[var as usize] = true);
    }
    let mut is_followed: Vec<Vec<bool>> =
        operators.iter().map(|operator| vec![false; operator.effects.len()]).collect();
    let mut has_grown = true;
    while core::mem::take(&mut has_grown) {
        for (index, operator) in operators.iter().enumerate() {
            for (effect, is_followed) in operator.effects.iter().zip(&mut is_followed[index]) {
                if !matters[effect.var as usize] || core::mem::replace(is_followed, true) {
                    continue;
                }
                has_grown = true;
                let mut mark = |var: Var| matters[var as usize] = true;
                effect.when.vars(&task.roads, &mut mark);
                effect.to.var().into_iter().for_each(&mut mark);
                if !core::mem::replace(&mut helps[index], true) {
                    operator.when.vars(&task.roads, &mut mark);
                    operator.walks.iter().flatten().filter_map(|end| end.var()).for_each(mark);
                }
            }
        }
    }
    (matters, helps)
}

/// The error is that there can be no plan, for want of this value if of any one.
pub(crate) fn reduce(task: &Task, effort: &mut Effort) -> Result<Task, Option<(Var, Val)>> {
    let (graph, mut explored) = (Graph::new(task), Exploration::default());
    effort.work += graph.size() * 8;
    if !explored.explore(&graph, graph.sources(&task.start), true, effort) {
        return Err(explored.blame(task, &graph));
    }
    let is_possible = |var, value| explored.has_reached(graph.facts.fact(var, value));
    let possible = (graph.facts.count()..)
        .zip(&task.operators)
        .filter(|(node, _)| explored.has_reached(*node));
    let possible: Vec<&Operator> = possible.map(|(_, operator)| operator).collect();
    let (matters, helps) = relevance(task, &possible);
    let mut reduced = Task::default();
    let rename = |var: usize| {
        let (size, start) = (task.sizes[var], task.start[var]);
        // A door that never ends up otherwise may yet be taken to, part way through an event.
        let varies = (0..size).any(|value| value != start && is_possible(var as Var, value))
            || task.roads.doors.contains(&(var as Var));
        if varies && matters[var] {
            Term::Var(reduced.add_var(size, start, task.holds_place[var]))
        } else {
            Term::Fixed(start)
        }
    };
    let terms = (0..task.sizes.len()).map(rename).collect();
    let renaming = Renaming { terms, sizes: &task.sizes, is_possible: &is_possible };
    let helping = possible.iter().zip(helps).filter(|(_, helps)| *helps);
    let mut operators = Vec::from_iter(helping.map(|(it, _)| renaming.operator(it)));
    operators.retain(|it| !it.when.is_false() && !it.effects.is_empty());
    for operator in operators.iter_mut().filter(|it| it.effects.iter().all(Effect::is_plain)) {
        operator.effects.sort_by_key(|effect| effect.var);
    }
    // The same few in another order, as when any four guards will do, are the same operator.
    let mut seen = HashSet::default();
    let is_new =
        operators.iter().map(|it| seen.insert((&it.when, &it.effects, it.cost, &it.walks)));
    let is_new = Vec::from_iter(is_new);
    drop(seen);
    Ok(Task {
        operators: operators
            .into_iter()
            .zip(is_new)
            .filter_map(|(it, is_new)| is_new.then_some(it))
            .collect(),
        goal: renaming.cond(&task.goal),
        always: renaming.cond(&task.always),
        roads: renaming.roads(&task.roads).into(),
        ..reduced
    })
}
