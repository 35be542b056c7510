//! What the director plans, how it schedules that, and what it does when things go wrong.

use crate::{
    events::CAST,
    support::{Episode, Timed, assert_mentions, play, play_seed, scenario, set},
};

fn body(events: &str, goals: &str) -> String {
    format!("{CAST}{events}<director>{goals}</director>")
}

fn direct(events: &str, goals: &str, inputs: &[Timed]) -> Episode {
    play(&body(events, goals), inputs)
}

const WIN: &str = r#"<goal when="world.won"/>"#;
/// Winning takes a light, or else is very dear.
const WAYS: &str = r#"<event name="light" when="not world.lit" effect="world.lit = true"><wait for="2s"/></event>
    <event name="win" roles="a:character" when="a == ann and world.lit and not bo.awake" effect="world.won = true"><wait for="2s"/></event>
    <event name="cheat" cost="9" when="not gus.awake" effect="world.won = true"><wait for="2s"/></event>"#;

#[test]
fn it_takes_the_cheapest_way_and_keeps_the_causal_order() {
    let episode = direct(WAYS, WIN, &[]);
    assert_eq!(
        (episode.story().as_str(), episode.time("started win(ann)")),
        ("light(); win(ann)", 2.0)
    );
    assert_eq!(
        episode
            .of_type("goal")
            .map(|goal| (goal["t"].as_f64(), goal["goal"].as_str()))
            .collect::<Vec<_>>(),
        [(Some(4.0), Some("world.won"))]
    );
}

#[test]
fn it_replans_when_a_later_step_is_spoilt_and_drops_what_is_done_for_it() {
    assert_eq!(direct(WAYS, WIN, &[set(1.0, "bo.awake = true")]).story(), "light(); cheat()");
    assert_eq!(
        direct(WAYS, WIN, &[set(3.0, "bo.awake = true")]).story(),
        "light(); cancelled win(ann); cheat()"
    );
    assert_eq!(
        direct(WAYS, WIN, &[set(1.0, "world.lit = true")]).story(),
        "cancelled light(); win(ann)"
    );
    assert_eq!(direct(WAYS, WIN, &[set(1.0, "world.won = true")]).story(), "light()");
}

#[test]
fn with_no_plan_it_says_why_once_and_tries_again_when_something_changes() {
    let episode = direct(
        WAYS,
        WIN,
        &[
            set(0.0, "bo.awake = true; gus.awake = true"),
            set(5.0, "gil.awake = true"),
            set(20.0, "gus.awake = false"),
        ],
    );
    let [none] = episode.of_type("no_plan").collect::<Vec<_>>()[..] else {
        panic!("{:?}", episode.entries)
    };
    assert_eq!(
        (none["why"].as_str(), none["impossible"].as_bool()),
        (Some("nothing can bring about \"world.won\""), Some(true))
    );
    assert_eq!(episode.time("cheat()"), 22.0);
    let shut_in = direct(
        r#"<given effect="gate.closed = true"/><event name="slam" effect="gate.closed = true"/><event name="out" roles="a:guard"><do action="go(a, yard)"/></event>"#,
        r#"<goal when="gus.place == yard"/>"#,
        &[],
    );
    assert_mentions(&shut_in.of_type("no_plan").next().unwrap().to_string(), &["not gate.closed"]);
}

const WAKE: &str = r#"<event name="wake" roles="a:character" when="not a.awake" effect="a.awake = true"><wait for="2s"/></event>"#;

#[test]
fn events_with_no_conflict_run_side_by_side_but_goals_come_in_order() {
    let together = direct(WAKE, r#"<goal when="every(c in character: c.awake)"/>"#, &[]);
    assert_eq!(
        ["ann", "bo", "gus", "gil"].map(|who| together.time(&format!("wake({who})"))),
        [2.0; 4]
    );
    let in_turn = direct(
        WAKE,
        r#"<goal when="bo.awake"/><goal event="wake(ann)"/><goal when="count(g in guard: g.awake) at least 1"/>"#,
        &[],
    );
    assert_eq!(
        (in_turn.time("wake(bo)"), in_turn.time("wake(ann)"), in_turn.of_type("done").count()),
        (2.0, 4.0, 3)
    );
}

#[test]
fn an_event_waits_for_one_that_it_would_harm() {
    let events = r#"<event name="come_in" roles="a:guard" when="reaches(a, hall)"><do action="go(a, hall)"/></event>
        <event name="lock_up" effect="gate.closed = true"/>"#;
    let episode = direct(events, r#"<goal when="gil.place == hall and gate.closed"/>"#, &[]);
    assert_eq!(episode.of_type("moved").next().unwrap()["t"], episode.time("lock_up()"));
    assert_eq!((episode.of_type("failed").count(), episode.of_type("goal").count()), (0, 1));
}

#[test]
fn whoever_is_in_an_event_is_told_where_things_are() {
    let events = r#"<prop name="cup" in="yard"/><given effect="believes(ann, cup.place) = hall"/>
        <event name="fetch"><do action="take(ann, cup)"/></event>"#;
    assert_eq!(
        direct(events, r#"<goal when="cup.holder == ann"/>"#, &[]).story(),
        "take(ann, cup); fetch()"
    );
}

#[test]
fn no_plan_passes_through_what_must_never_be() {
    assert_eq!(
        direct(WAYS, &format!(r#"{WIN}<never when="world.lit and not world.won"/>"#), &[]).story(),
        "cheat()"
    );
}

#[test]
fn it_counts_and_reckons_with_distance() {
    let events = r#"<event name="earn" effect="world.tally += 2"/><event name="spend" when="world.tally at least 5" effect="world.tally -= 5; world.won = true"/>"#;
    assert_eq!(direct(events, WIN, &[]).story(), "earn(); earn(); earn(); spend()");
    let far = scenario(&body(
        r#"<event name="ring" roles="a:guard" effect="world.won = true"><walk to="ann"/></event>"#,
        WIN,
    ));
    assert!((1..=6).all(|seed| play_seed(&far, seed, &[]).story() == "ring(gus)"));
}

#[test]
fn equal_plans_are_chosen_between_by_the_dice() {
    let any = scenario(&body(WAKE, r#"<goal event="wake(_)"/>"#));
    assert_eq!(
        (1..=40)
            .map(|seed| play_seed(&any, seed, &[]).story())
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        4
    );
}

#[test]
fn what_it_cannot_foresee_is_checked_when_the_event_is_due() {
    let late = r#"<event name="late" when="now at least 10s" effect="world.won = true"/>"#;
    assert_eq!(direct(late, WIN, &[]).time("late()"), 10.0);
    assert_eq!(direct(&format!("{late}{WAYS}"), WIN, &[]).story(), "light(); win(ann)");
}

#[test]
fn a_goal_that_it_cannot_plan_for_is_waited_for_and_one_that_comes_early_is_taken() {
    let late = direct(WAYS, r#"<goal when="now at least 9s"/>"#, &[]);
    assert_eq!(
        (late.of_type("no_plan").count(), late.of_type("goal").next().unwrap()["t"].as_f64()),
        (1, Some(9.0))
    );
    let twice = r#"<action name="earn" roles="me:character" takes="1s" effect="world.tally += 1"/>
        <event name="work"><repeat times="2"><do action="earn(ann)"/></repeat></event>"#;
    assert_eq!(
        direct(twice, r#"<goal when="world.tally == 2"/>"#, &[]).story(),
        "earn(ann); earn(ann); work()"
    );
}

#[test]
fn an_event_that_fails_is_done_without_or_tried_again_later() {
    let fumble = r#"<event name="fumble" retry="25s" when="true" effect="world.won = true"><do action="slip(ann)"/></event>"#;
    assert_eq!(direct(fumble, WIN, &[]).times("failed fumble()"), [1.0, 27.0, 53.0]);
    assert_eq!(
        direct(&format!("{fumble}{WAYS}"), WIN, &[]).story(),
        "failed slip(ann); failed fumble(); light(); win(ann)"
    );
}

#[test]
fn a_compound_is_one_step_whose_parts_overlap() {
    let parts = WAKE.replace("roles=", r#"planned="false" roles="#);
    let whole = r#"<event name="chat" roles="a:character b:character" planned="false" when="a.awake and b.awake"><wait for="1s"/></event>
        <event name="morning" compound="true" effect="world.won = true"><do event="wake(ann)"/><do event="wake(bo)"/><do event="chat(ann, bo)"/></event>"#;
    let episode = direct(&format!("{parts}{whole}"), WIN, &[]);
    assert_eq!(
        episode.of_type("planned").map(|plan| plan["events"].to_string()).collect::<Vec<_>>(),
        [r#"["morning()"]"#]
    );
    assert_eq!(
        ["wake(ann)", "wake(bo)", "chat(ann, bo)", "morning()"].map(|act| episode.time(act)),
        [2.0, 2.0, 3.0, 3.0]
    );
    episode.assert_finally("world.won");
}

#[test]
fn one_who_is_waiting_stands_at_an_observation_point_until_called() {
    let events = r#"<mark name="step" in="hall" at="-2 1" watches="gate"/> <event name="light" effect="world.lit = true"><wait for="9s"/></event>
        <event name="leave" roles="a:character d:door" when="a == ann and world.lit" effect="world.won = true"><walk to="d"/></event>"#;
    let episode = direct(events, WIN, &[]);
    assert!(episode.time("started stand_by(ann, step)") < 3.0);
    assert_eq!(
        (episode.time("cancelled stand_by(ann, step)"), episode.time("started leave(ann, gate)")),
        (9.0, 9.0)
    );
}

#[test]
fn a_search_is_spread_over_ticks_by_its_budget_and_a_save_in_the_middle_changes_nothing() {
    let crowd = format!(
        r#"{CAST}{WAKE}<character name="extra" count="60" in="hall"/><director budget="1"><goal when="every(c in character: c.awake)"/></director>"#
    );
    let episode = play(&crowd, &[]);
    assert!(episode.of_type("planned").next().unwrap()["t"].as_f64().unwrap() > 0.8);
    episode.assert_finally("every(c in character: c.awake)");
}

#[test]
fn it_plans_for_what_the_unseen_player_holds_and_knows_where_they_would_drop_it() {
    let body = r#"<place name="hall"/><prop name="key" in="hall"/><character name="ann" in="hall"/>
        <property name="won" of="world"/><player may="take drop"/>
        <event name="dawdle" when="not ann.ready" effect="ann.ready = true"><wait for="5s"/></event><property name="ready"/>
        <event name="find" when="ann.ready and key.place == hall" effect="world.won = true"><wait for="1s"/></event>
        <event name="snatch" cost="9" when="key.holder == player" effect="key.holder = none"><wait for="1s"/></event>
        <director><goal when="world.won"/></director>"#;
    let episode = play(body, &[crate::support::attempt(1.0, "take(player, key)")]);
    assert!(episode.story().contains("snatch()"), "{}", episode.story());
    episode.assert_finally("world.won");
}
