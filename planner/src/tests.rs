//! Both searches, held to a blind one on small random tasks.

use crate::{Cond, Effect, Mode, Operator, Plan, Progress, Search, Task, Term, Val};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use greenroom_world::mix;

const SEEDS: u64 = 400;

fn random_task(seed: u64) -> Task {
    let mut rolls = (0..).map(|nth| mix(seed, nth));
    let mut below = |bound: u64| rolls.next().unwrap() % bound;
    let mut task = Task::default();
    (0..5).for_each(|_| _ = task.add_var(3, below(3) as Val, false));
    let mut literal = || Cond::Is(below(5) as u32, below(3) as Val, below(4) > 0);
    task.goal = Cond::all([literal(), literal(), Cond::any([literal(), literal()])]);
    let conditions: Vec<_> = (0..14).map(|_| [literal(), literal(), literal()]).collect();
    for (name, [first, second, guard]) in (0..).zip(conditions) {
        let when = if below(2) == 0 { first } else { Cond::all([first, second]) };
        let mut effect =
            |when| Effect { when, var: below(5) as u32, to: Term::Fixed(below(3) as Val) };
        let effects = vec![effect(Cond::of(true)), effect(guard)];
        let cost = 1 + below(4) as u32;
        task.operators.push(Operator { name, when, effects, cost, walks: Vec::new() });
    }
    task
}

/// By Dijkstra's algorithm.
fn least_cost(task: &Task) -> Option<u64> {
    let (mut open, mut closed) = (BTreeSet::from([(0, task.start.clone())]), BTreeSet::new());
    while let Some((cost, state)) = open.pop_first() {
        if task.view(&state).holds(&task.goal) {
            return Some(cost);
        }
        for operator in task.operators.iter().filter(|_| !closed.contains(&state)) {
            let mut next = state.clone();
            open.extend(task.take(operator, &mut next).map(|it| (cost + u64::from(it), next)));
        }
        closed.insert(state);
    }
    None
}

fn solve(task: &Task, mode: Mode) -> Option<Plan> {
    match Search::new(task, mode).advance_to(u64::MAX) {
        Progress::Found(plan) => Some(plan),
        Progress::Impossible(_) => None,
        Progress::Unfinished => panic!("a search with no limit gave up"),
    }
}

fn assert_reaches_the_goal(task: &Task, plan: &Plan) {
    let mut state = task.start.clone();
    let take =
        |&step: &u32| u64::from(task.take(&task.operators[step as usize], &mut state).unwrap());
    assert_eq!(plan.steps.iter().map(take).sum::<u64>(), plan.cost);
    assert!(task.view(&state).holds(&task.goal));
}

fn fast(old: Vec<u32>) -> Mode {
    Mode::Fast { old, polish: 200 }
}

#[test]
fn the_optimal_search_finds_the_least_cost_or_that_there_is_no_plan() {
    let (mut long, mut impossible) = (0, 0);
    for seed in 0..SEEDS {
        let task = random_task(seed);
        let plan = solve(&task, Mode::Optimal);
        assert_eq!(plan.as_ref().map(|it| it.cost), least_cost(&task), "seed {seed}");
        plan.iter().for_each(|plan| assert_reaches_the_goal(&task, plan));
        long += u32::from(plan.as_ref().is_some_and(|it| it.steps.len() > 2));
        impossible += u32::from(plan.is_none());
    }
    assert!(long > 20 && impossible > 20, "{long} long plans, and {impossible} impossible tasks");
}

#[test]
fn the_fast_search_finds_a_plan_whenever_there_is_one_whatever_it_is_given_to_repair() {
    for seed in 0..SEEDS {
        let task = random_task(seed);
        let stale = solve(&random_task(seed + 1), Mode::Optimal).unwrap_or_default().steps;
        for old in [Vec::new(), stale] {
            let plan = solve(&task, fast(old));
            assert_eq!(plan.is_some(), least_cost(&task).is_some(), "seed {seed}");
            plan.iter().for_each(|plan| assert_reaches_the_goal(&task, plan));
        }
    }
}

#[test]
fn pausing_makes_no_difference_to_the_answer_or_the_work() {
    let mut pauses = 0;
    for (seed, mode) in (0..SEEDS).flat_map(|it| [(it, Mode::Optimal), (it, fast(Vec::new()))]) {
        let mut whole = Search::new(&random_task(seed), mode);
        let mut paused = whole.clone();
        while paused.advance_to(paused.effort().work + 1) == Progress::Unfinished {
            pauses += 1;
        }
        assert_eq!(paused.advance_to(0), whole.advance_to(u64::MAX), "seed {seed}");
        assert_eq!(paused.effort().work, whole.effort().work, "seed {seed}");
    }
    assert!(pauses > SEEDS);
}
