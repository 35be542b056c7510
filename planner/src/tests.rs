//! Both searches, held to a blind one on small random tasks.

use crate::{
    Cond, Effect, Exit, Mode, Operator, Plan, Progress, Reach, Roads, Search, Task, Term, Toll, Val,
};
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

/// Two who walk about a set of sixty places, of which they have business in a few, and open some of its forty doors.
fn wide_task(seed: u64) -> Task {
    const PLACES: u64 = 60;
    let mut rolls = (0..).map(|nth| mix(seed, nth));
    let mut below = |bound: u64| rolls.next().unwrap() % bound;
    let mut task = Task::default();
    let mut roads = Roads { exits: vec![Vec::new(); PLACES as usize + 1], ..Roads::default() };
    (0..3).for_each(|_| _ = task.add_var(PLACES as Val + 1, 1 + below(PLACES) as Val, true));
    for way in 0..2 * PLACES {
        let ends = [1 + way % PLACES, 1 + below(PLACES)].map(|it| it as Val);
        let door = (way % 3 == 0).then(|| task.add_var(2, Val::from(below(4) > 0), false));
        let metres = 1.0 + below(1_000) as f64;
        roads.doors.extend(door);
        roads.tolls.push(Toll { ends, fare: below(9) as u32 });
        for [from, to] in [ends, [ends[1], ends[0]]] {
            roads.exits[usize::from(from)].push(Exit { to, door, metres });
        }
    }
    let haunts = [(); 4].map(|()| 1 + below(PLACES) as Val);
    for name in 0..12 {
        let who = below(2) as u32;
        let to = if below(4) == 0 { Term::Var(2) } else { Term::Fixed(haunts[below(4) as usize]) };
        let before = (below(3) == 0).then(|| haunts[below(4) as usize]);
        let ends = [Term::Var(who), to];
        let when = Cond::Reaches(Reach { ends, forced: Vec::new(), before }.into(), true);
        let door = Effect::always(roads.doors[below(6) as usize], 0);
        let effects = vec![Effect { when: Cond::of(true), var: who, to }, door];
        task.operators.push(Operator { name, when, effects, cost: 1, walks: vec![ends] });
    }
    task.goal = Cond::all([Cond::Is(0, haunts[0], true), Cond::Same(1, 2, true)]);
    let all = (0..=PLACES as Val).flat_map(|from| (0..=PLACES as Val).map(move |to| [from, to]));
    let fares = roads.price(all).collect();
    Task { roads: Roads { fares, ..roads }.into(), ..task }
}

#[test]
fn leaving_out_the_places_that_only_lie_on_the_way_changes_no_plan_and_no_cost() {
    let mut found = 0;
    for seed in 0..40 {
        let task = wide_task(seed);
        let plan = solve(&task, Mode::Optimal);
        assert_eq!(plan.as_ref().map(|it| it.cost), least_cost(&task), "seed {seed}");
        plan.iter().for_each(|plan| assert_reaches_the_goal(&task, plan));
        found += u32::from(plan.is_some());
    }
    assert!((8..36).contains(&found), "{found} of 40 had a plan");
}

#[test]
fn the_deciding_doors_are_those_whose_turning_changes_whether_there_is_a_way() {
    let mut deciding = 0;
    for (task, from) in
        (0..20).map(wide_task).flat_map(|task| (1..=60).map(move |from| (task.clone(), from)))
    {
        let reach =
            Reach { ends: [Term::Fixed(from), Term::Var(0)], forced: Vec::new(), before: None };
        let (cond, view) = (Cond::Reaches(reach.clone().into(), true), task.view(&task.start));
        let decides = |door: &u32| {
            let mut turned = task.start.clone();
            turned[*door as usize] ^= 1;
            task.view(&turned).holds(&cond) != view.holds(&cond)
        };
        let expected = Vec::from_iter(task.roads.doors.iter().copied().filter(decides));
        assert_eq!(Vec::from_iter(view.deciding_doors(&reach)), expected);
        deciding += expected.len();
    }
    assert!(deciding > 50, "{deciding}");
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
