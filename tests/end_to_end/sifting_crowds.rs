//! Sifting and endings in a large cast, and under the budget.

use crate::support::*;
use greenroom::{Input, Scenario, Story};

fn crowd(budget: u32, body: &str) -> Scenario {
    Scenario::parse(&format!(
        r#"<scenario format="1" length="20s" budget="{budget}"><place name="hall"/><place name="yard"/><property name="rich" type="flag"/>
        <character name="c" count="60" in="hall"/><character name="crier" in="yard"/>
        <action name="a" roles="me:character you:character" background="false"/><action name="b" roles="me:character you:character" background="false"/>
        <action name="cry" roles="me:character" background="false"/>{body}</scenario>"#
    ))
    .unwrap()
}

fn sifting(story: &mut Story) -> (usize, bool) {
    AsMut::<greenroom_runtime::Story>::as_mut(story).sifting()
}

const PATTERNS: &str = r#"
    <pattern name="p" roles="x:character" story="a(x, _); unless b(x, _); cry when x.rich"/>
    <pattern name="p" story="b(x, _); cry"/>
    <pattern name="q" roles="x:character y:character" within="3s" story="a(x, y); cry; b(y, _) when y.rich"/>
    <pattern name="r" roles="x:character" story="p(x); a(_, x)"/>"#;

/// Acts among the crowd, a few cries that bear on all of them, and changes to what the conditions read.
fn hubbub(random: &mut Random) -> Vec<Timed> {
    let input = |tick: u32| {
        let [x, y] = [0; 2].map(|_| 1 + random.below(60));
        let input = match random.below(40) {
            0 => Input::happened("cry(crier)"),
            1..10 => Input::set(format!("c_{x}.rich = not c_{x}.rich")),
            10..18 => Input::happened(format!("b(c_{x}, c_{y})")),
            _ => Input::happened(format!("a(c_{x}, c_{y})")),
        };
        (f64::from(tick) / 30.0, input)
    };
    (1..400).map(input).collect()
}

fn found(episode: &Episode) -> Vec<(f64, String)> {
    episode
        .acts()
        .filter(|(_, act)| ["p(", "q(", "r(", "s("].iter().any(|it| act.starts_with(it)))
        .collect()
}

#[test]
fn under_a_tight_budget_the_same_patterns_are_found_later_with_conditions_as_of_the_act() {
    let two_open = r#"<pattern name="s" roles="x:character" story="a(x, ?y); cry when x.rich and not y.rich"/>"#;
    on_seeds(6, |random| {
        let (inputs, patterns) = (hubbub(random), random.pick(&[PATTERNS, two_open]));
        let [ample, tight] =
            [9_000, 1].map(|budget| found(&play_seed(&crowd(budget, patterns), 1, &inputs)));
        let [at_once, later] = [&ample, &tight].map(|all| {
            let mut acts = Vec::from_iter(all.iter().map(|(_, act)| act));
            acts.sort();
            acts
        });
        assert!(at_once.len() > 20 && ample != tight);
        assert_eq!(at_once, later);
    });
}

#[test]
fn a_save_at_any_tick_of_a_backlog_makes_no_difference() {
    let (scenario, inputs) = (crowd(1, PATTERNS), hubbub(&mut Random::new(1)));
    let (mut broken, mut behind) = (Episode::new(Story::new(&scenario, 1)), 0);
    for tick in 0..=600_usize {
        broken
            .step(&Vec::from_iter(
                tick.checked_sub(1).and_then(|it| inputs.get(it)).map(|it| it.1.clone()),
            ))
            .unwrap();
        behind += usize::from(sifting(&mut broken.story).1);
        broken.story = reloaded(&broken.story);
    }
    assert!(behind > 50, "{behind}");
    assert_eq!(broken.entries, play_seed(&scenario, 1, &inputs).entries);
}

#[test]
fn one_act_that_completes_a_great_many_matches_is_spread_over_ticks() {
    let scenario =
        crowd(200, r#"<pattern name="q" roles="x:character y:character" story="a(x, y); cry"/>"#);
    let pairs = (1..=60).flat_map(|x| {
        (1..=60).map(move |y| (f64::from(x) / 30.0, Input::happened(format!("a(c_{x}, c_{y})"))))
    });
    let found = found(&play_seed(
        &scenario,
        1,
        &Vec::from_iter(pairs.chain([(5.0, Input::happened("cry(crier)"))])),
    ));
    let most = found.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap();
    assert!(found.len() == 3_600 && most < 500 && found[3_599].0 < 6.0, "{} {most}", found.len());
}

#[test]
fn matches_that_are_out_of_time_do_not_pile_up() {
    let scenario = crowd(
        200,
        r#"<pattern name="q" roles="x:character y:character" within="1s" story="a(x, y); cry"/>"#,
    );
    let mut episode = Episode::new(Story::new(&scenario, 1));
    for tick in 0..500 {
        episode
            .step(&[Input::happened(format!("a(c_{}, c_{})", 1 + tick % 60, 1 + tick / 60))])
            .unwrap();
        assert_eq!(sifting(&mut episode.story).0, 31.min(tick + 1));
    }
}

#[test]
fn an_ending_that_counts_the_cast_judges_again_only_those_who_have_changed() {
    let scenario = crowd(
        200,
        r#"<mood name="cross" fades="4s"/><ending name="boom" when="count(x in character: x.rich) at least 50
        and every(x in character: x.cross under 0.5) and some(x in character: x.place == yard and x.rich)"/>"#,
    );
    let riches = (1..=50).map(|x| set(f64::from(x) / 30.0, &format!("c_{x}.rich = true")));
    let mut episode = play_seed(
        &scenario,
        1,
        &Vec::from_iter(riches.chain([set(3.0, "c_9.cross = 1"), set(4.0, "c_2.place = yard")])),
    );
    assert_eq!(episode.story.ending(), Some("boom"));
    assert_near(episode.story.time(), 5.0, 0.05);
    let judged =
        AsMut::<greenroom_runtime::Story>::as_mut(&mut episode.story).things_judged_for_endings();
    assert!(judged < 3 * 61 + 2 * 60, "{judged}");
}

#[test]
fn a_quantifier_that_names_a_thing_or_a_place_comes_to_what_going_through_everyone_does() {
    let mut episode = Episode::new(Story::new(&crowd(200, r#"<prop name="cup" in="yard"/>"#), 1));
    episode
        .step(&[Input::set(
            "c_1.place = yard; c_2.place = yard; c_2.rich = true; c_3.place = none",
        )])
        .unwrap();
    for body in [
        "x.place == yard",
        "x.rich and hall == x.place",
        "x.place == c_3.place",
        "x == c_2 and x.rich",
        "x == c_3",
        "x.place == x.place",
    ] {
        episode.assert_finally(&format!(
            "count(x in character: {body}) == count(x in character: not not ({body}))"
        ));
    }
    episode.assert_finally("count(x in character: x.place == yard) == 3");
}
