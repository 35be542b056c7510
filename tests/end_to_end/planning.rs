//! `greenroom plan`, and the planner against an exhaustive search.

use crate::{
    command::Folder,
    support::{Random, assert_mentions, play_seed, scenario},
};
use greenroom::{Answer, Input, Outputs, Story};
use greenroom_narrative::Solution;
use greenroom_plan::Planning;
use greenroom_planner::{Mode, Search};
use std::collections::{BTreeMap, BTreeSet};

const SET: &str = r#"<place name="p"/> <place name="q"/> <place name="r"/> <door name="d" between="p q"/> <door name="e" between="q r"/>
    <character name="ann" in="p"/> <character name="bo" in="r"/> <prop name="key" in="q"/>
    <property name="hot" of="character"/> <property name="sum" of="world" type="number"/>"#;
const FACTS: &[&str] = &[
    "ann.place",
    "bo.place",
    "key.place",
    "key.holder",
    "d.closed",
    "e.closed",
    "ann.hot",
    "bo.hot",
    "world.sum",
];
/// `X` is the event's role.
const TESTS: &[&str] = &[
    "X.hot",
    "d.closed",
    "e.closed",
    "key.holder == X",
    "reaches(X, key)",
    "reaches(X, e)",
    "X.place == q",
    "ann.place == bo.place",
    "key.place == r",
    "world.sum over 1",
    "count(c in character: c.hot) == 1",
    "some(c in character: c != X and reaches(c, X))",
];
const EFFECTS: &[&str] = &[
    "X.hot = not X.hot",
    "d.closed = not d.closed",
    "e.closed = X.hot",
    "key.holder = X",
    "key.holder = none",
    "X.place = q",
    "X.place = r",
    "X.place = key.place",
    "if world.sum under 3 then world.sum += 1",
    "for every c in character: if c.place == X.place then c.hot = true",
];

fn condition(random: &mut Random, most: usize) -> String {
    let literal =
        |random: &mut Random| format!("{}({})", random.pick(&["", "", "not "]), random.pick(TESTS));
    (0..random.below(most)).fold(literal(random), |text, _| {
        format!("{text} {} {}", random.pick(&["and", "and", "or"]), literal(random))
    })
}

/// The least cost, by trying every event on the real world. It shares nothing with the planner.
fn exhaust(start: &Story, events: &[(String, String, u64)], goal: &str) -> Option<u64> {
    let holds = |story: &Story, text: &str| story.ask(text).unwrap() == Answer::Flag(true);
    let (mut open, mut seen, mut count) =
        (BTreeMap::from([((0, 0), start.clone())]), BTreeSet::new(), 0);
    while let Some(((cost, _), story)) = open.pop_first() {
        if holds(&story, goal) {
            return Some(cost);
        } else if seen.insert(format!(
            "{:?}",
            FACTS.iter().map(|fact| story.ask(fact).unwrap()).collect::<Vec<_>>()
        )) {
            for ((when, effect, own), who) in
                events.iter().flat_map(|event| [(event, "ann"), (event, "bo")])
            {
                if holds(&story, &when.replace('X', who)) {
                    let mut next = story.clone();
                    next.step(&[Input::set(effect.replace('X', who))], &mut Outputs::new())
                        .unwrap();
                    count += 1;
                    open.insert((cost + own, count), next);
                }
            }
        }
    }
    None
}

#[test]
fn on_small_stories_an_exhaustive_search_agrees_with_both_modes_and_with_the_director() {
    let mut answers = [0; 2];
    for seed in 0..120 {
        let random = &mut Random::new(seed);
        let events: Vec<_> = (0..5)
            .map(|_| {
                (condition(random, 2), random.pick(EFFECTS).to_string(), 1 + random.below(4) as u64)
            })
            .collect();
        let goal = format!(
            "({}) and ({})",
            condition(random, 2).replace('X', "ann"),
            condition(random, 2).replace('X', "bo")
        );
        let world =
            format!(r#"{SET}<given effect="{}"/>"#, random.pick(EFFECTS).replace('X', "bo"));
        let event = |(index, (when, effect, cost)): (usize, &(String, String, u64))| {
            format!(
                r#"<event name="e{index}" roles="X:character" when="{when}" effect="{effect}" cost="{cost}"><wait for="1s"/></event>"#
            )
        };
        let xml = format!(
            r#"{world}{}<director><goal when="{goal}"/></director>"#,
            events.iter().enumerate().map(event).collect::<String>()
        );
        let (least, directed) =
            (exhaust(&Story::new(&scenario(&world), 1), &events, &goal), scenario(&xml));
        let story = Story::new(&directed, 1);
        let cost = |mode: Mode| {
            let search = |task: &_| Search::new(task, mode.clone()).advance_to(u64::MAX);
            match Planning::of(story.as_ref()).unwrap().solve(true, search).unwrap() {
                Solution::Found { cost, .. } => Some(cost as u64),
                _ => None,
            }
        };
        assert_eq!(
            (cost(Mode::Optimal), cost(Mode::Fast { old: Vec::new(), polish: u64::MAX })),
            (least, least),
            "{xml}"
        );
        let episode = play_seed(&directed, 1, &[]);
        assert_eq!(
            (episode.of_type("goal").count(), episode.of_type("no_plan").count()),
            if least.is_some() { (1, 0) } else { (0, 1) },
            "{xml}"
        );
        answers[usize::from(least.is_some())] += usize::from(least != Some(0));
    }
    assert!(answers.iter().all(|&count| count >= 15), "{answers:?}");
}

#[test]
fn plan_shows_the_schedule_or_says_which_of_two_things_stopped_it() {
    let body = |goal: &str| {
        crate::support::wrap(&format!(
            r#"{SET}<event name="warm" roles="a:character" effect="a.hot = true"/>
        <event name="open" cost="0.5" when="ann.hot and bo.hot" effect="d.closed = true"/><director><goal when="{goal}"/></director>"#
        ))
    };
    let folder = Folder::with(&[
        ("can.xml", &body("d.closed")),
        ("cannot.xml", &body("d.closed and world.sum == 2")),
    ]);
    let (code, plan, _) = folder.run(&["plan", "can.xml"]);
    assert_eq!(
        (code, plan.replace("ann", "_").replace("bo", "_").as_str()),
        (0, "  1. warm(_)\n     warm(_)\n  2. open()\n; cost = 2.5\n")
    );
    assert_eq!(
        folder.run(&["plan", "cannot.xml"]),
        (1, String::new(), "impossible: nothing can bring about \"world.sum == 2\"\n".into())
    );
    let (code, _, errors) = folder.run(&["plan", "prison", "--budget", "0"]);
    assert_eq!((code, errors.starts_with("out of budget")), (3, true));
    assert_eq!(folder.run(&["plan", "dinner"]).0, 2);
}

pub const DOMAIN: &str = "\u{feff}; Lamps, and a switch that flips every one in a room.\r
(define (DOMAIN lamps) (:requirements :adl :action-costs)
  (:types lamp room - object spot - lamp) (:constants cellar - room)
  (:predicates (lit ?l - lamp) (in ?l - lamp ?r - room) (at ?r - room)) (:functions (total-cost) (far ?a ?b - room) - number)
  (:action Walk :parameters (?a ?b -room) :precondition (and (at ?a) (not (= ?a ?b)) (or (= ?b cellar) (exists (?l - (either spot lamp)) (lit ?l))))
    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (far ?a ?b))))
  (:action flip :parameters (?r - room) :precondition (at ?r)
    :effect (and (increase (total-cost) 2) (forall (?l - lamp) (and (when (and (in ?l ?r) (lit ?l)) (not (lit ?l))) (when (and (in ?l ?r) (not (lit ?l))) (lit ?l)))))))";
pub const PROBLEM: &str = "(define (problem two) (:domain lamps) (:objects hall attic - room a - lamp b - spot)
  (:init (at hall) (in a cellar) (in b attic) (= (far hall cellar) 1) (= (far cellar hall) 1) (= (far hall attic) 3) (= (far cellar attic) 7) (= (total-cost) 0))
  (:goal (forall (?l - lamp) (lit ?l))) (:metric minimize (total-cost)))";

fn pddl(domain: &str, problem: &str, flags: &[&str]) -> (i32, String, String) {
    Folder::with(&[("d.pddl", domain), ("p.pddl", problem)])
        .run(&[&["plan", "d.pddl", "p.pddl"], flags].concat())
}

#[test]
fn pddl_gets_the_usual_plan_file() {
    let cheapest = "(walk hall cellar)\n(flip cellar)\n(walk cellar hall)\n(walk hall attic)\n(flip attic)\n; cost = 9\n";
    assert_eq!(pddl(DOMAIN, PROBLEM, &[]), (0, cheapest.into(), String::new()));
    assert_mentions(
        &pddl(DOMAIN, PROBLEM, &["--fast", "--stats"]).1,
        &["; cost = 9\n; search_seconds = 0.", "\n; expanded = "],
    );
    assert_mentions(
        &pddl(DOMAIN, &PROBLEM.replace("(:metric minimize (total-cost))", ""), &[]).1,
        &["(walk cellar attic)", "; cost = 4"],
    );
    let unlit = pddl(
        DOMAIN,
        &PROBLEM.replace("(in b attic)", "").replace("(forall (?l - lamp) (lit ?l))", "(lit b)"),
        &[],
    );
    assert_eq!((unlit.0, unlit.2.as_str()), (1, "impossible: nothing can bring about (lit b)\n"));
}

#[test]
fn interchangeable_prisoners_are_searched_as_one() {
    let (code, plan, _) = pddl(
        include_str!("../../tools/bench/prison/domain.pddl"),
        include_str!("../../tools/bench/prison/seven.pddl"),
        &["--stats"],
    );
    assert_eq!((code, plan.lines().filter(|line| line.starts_with("(leave")).count()), (0, 7));
    assert_mentions(&plan, &["; cost = 45\n"]);
    assert!(plan.trim_end().rsplit(' ').next().unwrap().parse::<u32>().unwrap() < 50_000, "{plan}");
}

#[test]
fn bad_pddl_is_refused_with_its_place_and_what_is_unsupported_by_name() {
    for (from, to, message) in [
        (":adl", ":durative-actions", "the requirement \":durative-actions\" is not supported"),
        ("(:constants", "(:derived (x) (y)) (:constants", "\":derived\" is not supported"),
        (
            ":precondition (at ?r)",
            ":precondition (> (far ?r ?r) 1)",
            "\":numeric-fluents\" is not supported",
        ),
        (":precondition (at ?r)", ":precondition (att ?r)", "did you mean \"at\""),
        (":precondition (at ?r)", ":precondition (at ?r ?r)", "takes 1 arguments"),
        (":precondition (at ?r)", ":precondition (at ?q)", "no variable \"?q\""),
        ("(total-cost) 2", "(total-cost) 1.5", "a cost is a whole number"),
        ("(total-cost) 2", "(total-cost) -2", "a cost cannot be negative"),
        ("(total-cost) 2", "(total-cost) (- 2)", "a cost cannot be negative"),
        ("(increase (total-cost) 2", "(decrease (total-cost) 2", "a cost cannot be negative"),
        ("(?a ?b -room)", "(?a ?a -room)", "given twice"),
        ("(:types", "((:types", "never closed"),
        ("(:types", &"(".repeat(500), "past the limit"),
    ] {
        let (code, _, errors) = pddl(&DOMAIN.replace(from, to), PROBLEM, &[]);
        assert_eq!(code, 2, "{to}");
        assert_mentions(&errors, &[message, "d.pddl:"]);
    }
    assert_mentions(&pddl(PROBLEM, DOMAIN, &[]).2, &["the domain's file comes first"]);
}

#[test]
fn a_slip_in_a_pddl_problem_is_told_with_its_place() {
    for (from, to, code, message) in [
        ("(:domain lamps)", "(:domain lifts)", 0, "names another domain, \"lifts\""),
        ("(:domain lamps)", "", 0, "names no domain"),
        ("(total-cost) 0", "(total-cost) 10", 0, "not counted"),
        ("(:metric minimize (total-cost))", "", 0, "each action costs 1"),
        ("(at hall)", "(at hall) (in hall a)", 0, "\"hall\" is not of the type \"lamp\""),
        ("b - spot", "b - spot b - room", 0, "with another type"),
        ("hall attic) 3", "hall attic) -3", 2, "a cost cannot be negative"),
        ("(total-cost) 0", "(total-cost) -1", 2, "a cost cannot be negative"),
        ("(at hall)", "(at hall) (= (far hall attic) 4)", 2, "another value"),
        ("(at hall)", "(at hall) (not (at hall))", 2, "both true and false"),
    ] {
        let (got, _, errors) = pddl(DOMAIN, &PROBLEM.replace(from, to), &[]);
        assert_eq!(got, code, "{to}: {errors}");
        assert_mentions(&errors, &[message, "p.pddl:"]);
    }
    let unpriced = pddl(DOMAIN, &PROBLEM.replace("(= (far hall cellar) 1)", ""), &[]);
    assert_mentions(&unpriced.2, &["impossible", "no value", "(far hall cellar)"]);
}

#[test]
fn an_actions_parameters_may_come_after_its_precondition() {
    let domain = "(define (domain d) (:predicates (p ?x) (q ?x))
        (:action a :precondition (exists (?y) (p ?y)) :parameters (?x) :effect (q ?x)))";
    let problem = "(define (problem p) (:domain d) (:objects m n) (:init (p m)) (:goal (q n)))";
    assert_eq!(pddl(domain, problem, &[]), (0, "(a n)\n; cost = 1\n".into(), String::new()));
}
