//! Ground events, with a start and with prices: what one search is given.

use super::{
    DirectorView, Ground,
    ground::{passing, tolls},
    hundredths,
    lens::{Easing, Hopes},
    odds, risk, safety,
};
use crate::{
    casting::{Shortlist, obscurity},
    parts::{self, Part},
    planner::{Cond, Effect, Operator, Roads, Task, Term, Val, Var},
    spec::Objective,
};
use alloc::{collections::VecDeque, format, string::String, sync::Arc, vec, vec::Vec};
use greenroom_world::{Act, ActionId, Fact, Fault, Thing, Value, hash_text, mix};

/// What is added for an event that is a last resort.
const WARINESS: u32 = 100_000;

/// What a plan is wanted for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    /// Its goals, and who is in their roles. The other fields count along those goals.
    pub(crate) objective: Objective,
    /// The characters and props that other plans have, sorted. No event is cast with one.
    pub(crate) barred: Vec<Thing>,
    pub(crate) first_goal: usize,
    /// Later goals that are over already, and need nothing.
    pub(crate) overtaken: Vec<usize>,
    /// Facts to take as so, because what is under way will make them so.
    pub(crate) settled: Vec<(Fact, Value)>,
    /// The plan to repair.
    pub(crate) old: Vec<Act>,
    /// Events that have lately failed, or could not start.
    pub(crate) wary: Vec<Act>,
    /// The player has been waited for long enough.
    pub(crate) shuns_player: bool,
    /// If it comes to a circle, and that has neither a plan nor a proof, it gives up.
    pub(crate) is_brief: bool,
    /// If it is for an instalment of a longer plan: the things that the next part of the goal is about, and a few who have been in the plan.
    pub(crate) focus: Vec<Thing>,
    pub(crate) helpers: Vec<Thing>,
}

impl Request {
    /// Whether another plan has this character or prop.
    pub(crate) fn bars(&self, thing: Thing) -> bool {
        self.barred.binary_search(&thing).is_ok()
    }

    /// What a plan counts for an event, apart from its walks. `fields` is a summary of those that bear on the goals.
    /// The error is that it has a negative cost.
    pub(crate) fn cost(
        &self,
        view: DirectorView,
        act: &Act,
        fields: u64,
        work: &mut u64,
    ) -> Result<u32, Fault> {
        let price = Value::from_number(price(view, act));
        if price.is_negative() {
            return Err(Fault::NegativeEventCost(*act, price));
        }
        let risk = risk(price.number(), odds(view, act, fields, work));
        let wariness = if self.is_last_resort(view, act) { WARINESS } else { 0 };
        Ok(hundredths(price.number() + risk + obscurity(view, act)) + wariness)
    }

    fn is_last_resort(&self, view: DirectorView, act: &Act) -> bool {
        self.wary.contains(act)
            || match parts::players_part(view, act) {
                Part::None => false,
                Part::Awaited(_) => self.shuns_player,
                Part::Puppet => true,
            }
    }
}

/// The roll behind any `random` in the cost of an event or a failure mode. A story has one for each action.
pub fn cost_luck(view: DirectorView, action: ActionId) -> u64 {
    mix(mix(view.world.seed, hash_text("costs")), view.model.action(action).salt())
}

/// What the writer says that an event costs.
pub(crate) fn price(view: DirectorView, act: &Act) -> f64 {
    let cost = view.spec.event_spec(act.action).and_then(|event| event.cost.as_ref());
    cost.map_or(1.0, |cost| {
        let mut truth = view.truth();
        truth.luck = if cost.uses_luck { cost_luck(view, act.action) } else { 0 };
        truth.value(cost, &act.cast).number()
    })
}

/// What a search is to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Plan,
    /// A plan, or a way to take a number past the values that are counted.
    Overflow,
    /// Whether the goals are out of reach whatever is done by those who were left out.
    Proof,
}

/// It is priced a cast at a time, and its task is then made an operator at a time.
#[derive(Clone)]
pub(crate) struct Problem {
    pub(crate) ground: Arc<Ground>,
    pub(crate) shortlist: Arc<Shortlist>,
    pub(crate) aim: Aim,
    start: Vec<Val>,
    /// By an operator's name. None for a cast that is not admitted.
    costs: Vec<Option<u32>>,
    always: Cond,
    overtaken: Vec<usize>,
    /// The operators that note a goal, with the parts of it put off that are about those who were left out. None if no goal has any.
    eased: Option<Vec<Operator>>,
    hopes: Option<Hopes>,
    /// The names of the steps to repair.
    pub(crate) old: Vec<u32>,
    /// Once it is priced, a hash that is equal for two problems that come to the same search.
    pub(crate) key: u64,
    /// How many of the ground's operators have been looked at, and what has been made of them.
    copied: usize,
    operators: Vec<Operator>,
}

impl Problem {
    pub(crate) fn new(
        view: DirectorView,
        (ground, shortlist): (Arc<Ground>, Arc<Shortlist>),
        request: &Request,
        aim: Aim,
        work: &mut u64,
    ) -> Self {
        let (vars, mut start) = (&ground.vars, ground.vars.state(view));
        for (var, value) in request.settled.iter().filter_map(|it| vars.value(*it)) {
            start[var as usize] = value;
        }
        if let Some(stage) = vars.task.progress {
            start[stage as usize] = request.first_goal as Val;
        }
        let old = request.old.iter().filter_map(|act| Some((act, *ground.names.get(act)?)));
        let old =
            Vec::from_iter(old.filter(|it| !request.is_last_resort(view, it.0)).map(|it| it.1));
        *work += 50 + 3 * (start.len() + request.settled.len() + request.old.len()) as u64;
        let hopes = (aim == Aim::Proof).then(|| Hopes::of(view, &ground, &shortlist, work));
        let mut easing = Easing {
            view,
            shortlist: &shortlist,
            vars,
            start: vars.task.view(&start),
            has_eased: false,
        };
        let goals = vars.task.operators[ground.acts.len()..]
            .iter()
            .filter(|_| shortlist.is_cut() && hopes.is_none());
        let eased = Vec::from_iter(goals.map(|it| {
            *work += 6 * it.size();
            Operator {
                when: easing.cond(&it.when).unwrap_or_default(),
                effects: it.effects.clone(),
                walks: Vec::new(),
                ..*it
            }
        }));
        let eased = easing.has_eased.then_some(eased);
        let (always, set_aside) = safety(view, &ground.nevers);
        let numbers = (start.iter().map(|&value| u64::from(value)))
            .chain(old.iter().map(|&name| name.into()))
            .chain(request.overtaken.iter().map(|&goal| !(goal as u64)))
            .chain(eased.iter().flatten().map(Operator::size));
        let key = numbers.chain([aim as u64]).fold(mix(ground.stamp, set_aside), mix);
        let (overtaken, (costs, copied, operators)) =
            (request.overtaken.clone(), Default::default());
        Self {
            ground,
            shortlist,
            aim,
            start,
            costs,
            always,
            overtaken,
            eased,
            hopes,
            old,
            key,
            copied,
            operators,
        }
    }

    /// Prices one more cast. False if all have been. The error is that it has a negative cost, which no search can take.
    pub(crate) fn price_one(
        &mut self,
        view: DirectorView,
        request: &Request,
        work: &mut u64,
    ) -> Result<bool, Fault> {
        let Some(act) = self.ground.acts.get(self.costs.len()) else { return Ok(false) };
        let is_barred = view.model.action(act.action).participants(act).any(|it| request.bars(it));
        *work += 25;
        let cost = (!is_barred && view.admits(act))
            .then(|| request.cost(view, act, self.shortlist.bearing.fields, work));
        let cost = cost.transpose()?;
        self.key = mix(self.key, cost.map_or(u64::MAX, u64::from));
        self.costs.push(cost);
        Ok(true)
    }

    /// Makes one more operator, and gives the task once it has them all.
    pub(crate) fn make_task(&mut self, work: &mut u64) -> Option<Task> {
        let (task, at) = (&self.ground.vars.task, self.copied);
        if let Some(operator) = task.operators.get(at) {
            let eased = self.eased.as_ref().zip(at.checked_sub(self.costs.len()));
            let operator = eased.map_or(operator, |(eased, nth)| &eased[nth]);
            self.copied += 1;
            *work += 15 + 3 * operator.size();
            let cost = self.costs.get(at).copied().unwrap_or(Some(0))?;
            self.operators.push(match &self.hopes {
                Some(hopes) => hopes.operator(operator),
                None => Operator { cost, ..operator.clone() },
            });
            return None;
        }
        let skips = self.overtaken.iter().filter_map(|&goal| {
            let name = (self.ground.acts.len() + goal) as u32;
            Some(passing(task.progress?, goal, Cond::of(true), name))
        });
        let overflows = self.ground.overflows.iter().filter(|_| self.aim == Aim::Overflow);
        let overflows = (self.first_overflow()..).zip(overflows).filter_map(|(name, (_, when))| {
            let effects = vec![Effect::always(task.progress?, self.ground.hopeless.len() as Val)];
            Some(Operator { name, when: when.clone(), effects, ..Operator::default() })
        });
        let mut operators = core::mem::take(&mut self.operators);
        operators.extend(skips.chain(overflows));
        if let Some(hopes) = &self.hopes {
            operators.extend(self.ground.sketches.iter().map(|it| hopes.operator(it)));
            *work += 30 * self.ground.sketches.len() as u64;
        }
        let roads =
            self.hopes.as_ref().map_or(task.roads.clone(), |it| it.roads(&task.roads).into());
        *work += 30 + if self.hopes.is_some() { 5 * roads.exits.len() as u64 } else { 0 };
        let (start, always, goal) = (self.start.clone(), self.always.clone(), task.goal.clone());
        Some(Task { operators, start, always, goal, roads, ..task.frame() })
    }

    /// Whether some casts are left out that could help.
    pub(crate) fn is_partial(&self) -> bool {
        self.shortlist.is_cut() || self.ground.demands.is_some()
    }

    /// Whether it is known what those casts might bring about, so that a search for a [proof](Aim::Proof) can give one.
    pub(crate) fn can_prove(&self) -> bool {
        let Ground { vars, overflows, demands, is_partial, .. } = &*self.ground;
        match demands {
            Some(_) => !is_partial,
            None => self.shortlist.is_faithful && !vars.leans_on_pool && overflows.is_empty(),
        }
    }

    /// If it asked for less than the goals do: the events of a plan in stretches, each with the goal that it ends with.
    pub(crate) fn stretches(&self, steps: &[u32]) -> Option<VecDeque<(Vec<Act>, usize)>> {
        self.eased.as_ref()?;
        let goal_of = |name: &u32| (*name as usize).checked_sub(self.ground.acts.len());
        let stretch = |steps: &[u32]| {
            (
                self.events(steps),
                steps.last().and_then(goal_of).unwrap_or(self.ground.hopeless.len() - 1),
            )
        };
        Some(steps.split_inclusive(|name| goal_of(name).is_some()).map(stretch).collect())
    }

    /// The ways of a world with their tolls, by which walks are priced.
    pub(crate) fn roads(view: DirectorView) -> Roads {
        Roads {
            exits: vec![Vec::new(); view.model.set.places.len() + 1],
            tolls: tolls(view),
            ..Roads::default()
        }
    }

    /// The name of the first operator that stands for an overflow. Events and goals come before it.
    fn first_overflow(&self) -> u32 {
        (self.ground.acts.len() + self.ground.hopeless.len()) as u32
    }

    /// A number that an event might take past the values that are counted, if there is one.
    pub(crate) fn overflow(&self) -> Option<Fact> {
        self.ground.overflows.first().map(|(fact, _)| *fact)
    }

    /// The number that these steps take past the values that are counted, if they do.
    pub(crate) fn overflow_in(&self, steps: &[u32]) -> Option<Fact> {
        let at = steps.iter().find_map(|name| name.checked_sub(self.first_overflow()))?;
        Some(self.ground.overflows[at as usize].0)
    }

    /// The events of a plan.
    pub(crate) fn events(&self, steps: &[u32]) -> Vec<Act> {
        steps.iter().filter_map(|&name| self.ground.acts.get(name as usize).copied()).collect()
    }

    /// Whether it could be for want of those whom other plans have that there is no plan, given the value that the planner blames.
    pub(crate) fn may_lack_the_barred(
        &self,
        view: DirectorView,
        request: &Request,
        blamed: Option<(Var, Val)>,
    ) -> bool {
        let Ground { vars, acts, sketches, .. } = &*self.ground;
        let mut events = self.shortlist.bearing.events.iter().zip(&self.shortlist.roles);
        // A role that is cut has its sketch, which stands for the barred too.
        let is_kept_off = events.any(|(&index, candidates)| {
            let roles = &view.model.action(view.spec.events[index].action).roles;
            candidates.iter().zip(roles).filter(|(it, _)| !it.is_cut).any(|(it, role)| {
                let mut barred = request.barred.iter();
                barred.any(|who| view.is_member(*who, role.kind) && !it.things.contains(who))
            })
        });
        let is_barred =
            |act: &Act| view.model.action(act.action).participants(act).any(|it| request.bars(it));
        let could_be_given = |(var, value): (Var, Val)| {
            let mut effects = vars.task.operators.iter().chain(sketches).flat_map(|it| &it.effects);
            effects.any(|it| it.var == var && !matches!(it.to, Term::Fixed(own) if own != value))
        };
        is_kept_off || (acts.iter().any(is_barred) && blamed.is_none_or(could_be_given))
    }

    /// Why there is no plan, given the value that the planner blames.
    pub(crate) fn explain(&self, view: DirectorView, blamed: Option<(Var, Val)>) -> String {
        let Ground { vars, hopeless, objective, .. } = &*self.ground;
        let Some((var, value)) = blamed else {
            return "no order of events reaches every goal".into();
        };
        let wanted = if Some(var) == vars.task.progress {
            let first = usize::from(self.start[var as usize]);
            let left = (first..hopeless.len()).filter(|goal| !self.overtaken.contains(goal));
            let plain = left.filter_map(|goal| hopeless[goal].as_deref()).next();
            plain.unwrap_or(&objective.goals(view.spec)[usize::from(value) - 1].text).into()
        } else {
            let (fact, value) = vars.meaning(var, value);
            view.notation().statement(fact, value)
        };
        format!("nothing can bring about \"{wanted}\"")
    }
}
