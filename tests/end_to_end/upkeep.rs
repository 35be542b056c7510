//! The director in a crowd: its work is shared, can be paused, and follows what has changed.

use crate::{
    pools::{goals, most_at_once},
    support::{Episode, Timed, on_seeds, play_seed, reloaded, scenario, set},
};
use greenroom::{Input, Scenario, Story};
use greenroom_narrative::Effort;
use std::collections::BTreeSet;

fn effort(story: &mut Story) -> Effort {
    let story: &mut greenroom_runtime::Story = story.as_mut();
    story.director().effort()
}

/// So many people, ten to a place, each with one rival. `more` follows.
fn town(people: usize, more: &str) -> Scenario {
    let place = |at: usize| {
        format!(
            r#"<place name="p{at}" at="{} 0" size="8 8"/><way between="square p{at}"/>"#,
            10 * at + 10
        )
    };
    let person = |at: usize| format!(r#"<character name="c{at}" in="p{}"/>"#, at / 10);
    let rivalry =
        |at: usize| format!(r#"<given effect="rival(c{at}, c{}) = true"/>"#, (at + 7) % people);
    let all =
        (0..people / 10).map(place).chain((0..people).map(person)).chain((0..people).map(rivalry));
    scenario(&format!(
        r#"<place name="square" at="0 0" size="8 8"/><relation name="rival" of="character character"/><property name="cross"/><property name="rank" type="number"/>
        <event name="sing" roles="a:character"><wait for="3s"/></event>{}{more}"#,
        all.collect::<String>()
    ))
}

/// Plays the first seconds jumped, stepped, and with a save and a load after every tick, which must all be the same.
#[track_caller]
fn in_every_way(scenario: &Scenario, seconds: u32, inputs: &[Timed]) -> Episode {
    let rate = scenario.ticks_per_second();
    let at = |tick: u32| {
        let due = inputs.iter().filter(|it| (it.0 * f64::from(rate)).round() as u32 == tick);
        Vec::<Input>::from_iter(due.map(|it| it.1.clone()))
    };
    let [stepped, saved] = [false, true].map(|saves| {
        let mut episode = Episode::new(Story::new(scenario, 1));
        for tick in 0..seconds * rate {
            episode.step(&at(tick)).unwrap();
            if saves {
                episode.story = reloaded(&episode.story);
            }
        }
        episode
    });
    let jumped = play_seed(scenario, 1, inputs);
    let is_early = |it: &&serde_json::Value| it["t"].as_f64().unwrap() < f64::from(seconds);
    assert_eq!(stepped.entries, saved.entries, "saving and loading changed the story");
    assert_eq!(
        Vec::from_iter(jumped.entries.iter().filter(is_early)),
        Vec::from_iter(&stepped.entries)
    );
    jumped
}

const FEUDS: &str = r#"<event name="brawl" roles="a:character b:character" when="rival(a, b)"><wait for="3s"/></event>
    <director budget="9"><pool most="4">
    <goal name="feud" roles="a:character b:character" if="rival(a, b)" event="brawl(a, b)" rest="0s" most="3"/>
    <goal name="duet" roles="a:character b:character" event="sing(b)" rest="1s" most="2"><casting role="b" within="6" of="a"/></goal>
    </pool></director>"#;

#[test]
fn auditions_and_searches_pause_under_the_budget_and_a_save_at_any_tick_changes_nothing() {
    let episode = in_every_way(
        &town(60, FEUDS),
        6,
        &[set(0.1, "rival(c1, c8) = false"), set(1.0, "c3.place = p4")],
    );
    let (taken, planned) = (goals(&episode, "taken_up"), goals(&episode, "planned"));
    assert!(
        taken[0].0 > 0.0 && taken.iter().zip(&planned).any(|(it, plan)| plan.0 > it.0),
        "{taken:?} {planned:?}"
    );
    assert_eq!(most_at_once(&episode), 4);
}

#[test]
fn casting_from_ten_times_the_crowd_tries_no_more_than_twelve_times_as_many() {
    let tried = |people| {
        let mut episode =
            Episode::new(Story::new(&town(people, &FEUDS.replace(" budget=\"9\"", "")), 1));
        episode.advance(2.0).unwrap();
        assert_eq!(goals(&episode, "taken_up").len(), 4);
        effort(&mut episode.story).casts_tried
    };
    let (few, many) = (tried(100), tried(1_000));
    assert!(many < 12 * few && many < 100_000, "{few} and {many}");
}

#[test]
fn a_pool_that_grows_with_the_crowd_is_filled_for_no_more_work_each_and_across_saves() {
    let feuds = |most: usize| {
        format!(
            r#"<event name="brawl" roles="a:character b:character" when="rival(a, b)"><wait for="1m"/></event><director><pool most="{most}">
            <goal name="feud" roles="a:character b:character" if="rival(a, b)" event="brawl(a, b)" most="{most}"/></pool></director>"#
        )
    };
    let tried = |people: usize| {
        let mut episode = Episode::new(Story::new(&town(people, &feuds(people / 40)), 1));
        episode.advance(6.0).unwrap();
        let taken = goals(&episode, "taken_up");
        let cast = taken
            .iter()
            .flat_map(|it| it.1.split(['(', ',', ' ', ')']).filter(|it| it.starts_with('c')));
        assert_eq!(std::collections::BTreeSet::from_iter(cast).len(), people / 20);
        effort(&mut episode.story).casts_tried
    };
    let (few, many) = (tried(400), tried(4_000));
    assert!(many < 16 * few, "{few} and {many}");
    in_every_way(
        &town(400, &feuds(10)),
        1,
        &[set(0.1, "for every c in character: c.cross = true")],
    );
}

#[test]
fn a_rare_pair_that_nothing_points_to_is_found_in_time() {
    let more = r#"<given effect="c17.rank = 5; c240.rank = -5"/><director><pool>
        <goal name="odd" roles="a:character b:character" if="a.rank - b.rank over 9" event="sing(a)" rest="9m"/></pool></director>"#;
    assert_eq!(goals(&play_seed(&town(300, more), 1, &[]), "goal")[0].1, "odd(c17, c240)");
}

#[test]
fn searches_share_the_budget_and_the_one_in_the_players_place_ends_first() {
    for player in ["c5", "c15"] {
        let more = format!(
            r#"<event name="calm" roles="a:character" effect="a.cross = false"/>
            <event name="rise" roles="a:character" when="not a.cross" effect="a.rank += 1"><wait for="9s"/></event>
            <given effect="c1.rank = 19; c11.rank = 19"/><player is="{player}"/><director budget="1"><pool>
            <goal name="song" roles="a:character" if="a == c1 or a == c11" when="a.rank at least 20" most="2" rest="9m"/></pool></director>"#
        );
        let episode =
            play_seed(&town(20, &more), 1, &[set(5.0, "c1.cross = true; c11.cross = true")]);
        let planned = goals(&episode, "planned");
        let near = if player == "c5" { "song(c1)" } else { "song(c11)" };
        assert!(planned[2].1 == near && planned[2].0 < planned[3].0, "{planned:?}");
    }
}

#[test]
fn only_the_pursuits_that_a_change_touches_look_again() {
    let more = r#"<event name="mope" roles="a:character" when="not a.cross"><wait for="50s"/></event>
        <director><pool><goal name="gloom" roles="a:character" if="a.place == p0" event="mope(a)" most="6"/></pool></director>"#;
    let mut episode = Episode::new(Story::new(&town(100, more), 1));
    episode.advance(5.0).unwrap();
    let (cast, before) = (goals(&episode, "planned"), effort(&mut episode.story).looks);
    for other in 10..100 {
        episode
            .step(&[Input::set(format!("c{other}.cross = true; c{other}.place = square"))])
            .unwrap();
    }
    assert_eq!((cast.len(), effort(&mut episode.story).looks), (6, before));
    let who = cast[0].1.trim_start_matches("gloom(").trim_end_matches(')');
    episode.step(&[Input::set(format!("{who}.cross = true"))]).unwrap();
    assert_eq!(episode.times(&format!("cancelled mope({who})")).len(), 1);
}

/// A plan of twice so many steps, in which one key opens each cell in turn.
fn gaol(cells: usize) -> Scenario {
    let cell = |at| format!(r#"<thing name="cell_{at}" kind="cell"/>"#);
    let body = format!(
        r#"<place name="hall"/><kind name="cell"/><property name="oiled" of="cell"/><property name="open" of="cell"/>
        <character name="ann" in="hall"/><character name="bo" in="hall"/>{}
        <event name="oil" roles="c:cell" when="not c.oiled" effect="c.oiled = true"><animate who="ann" name="oil" for="0.2s"/></event>
        <event name="undo" roles="c:cell" when="c.oiled and not c.open" effect="c.open = true"><animate who="bo" name="undo" for="0.2s"/></event>
        <director budget="60"><goal when="every(c in cell: c.open)"/></director>"#,
        (0..cells).map(cell).collect::<String>()
    );
    Scenario::parse(&crate::support::wrap(&body).replace("length=\"1m\"", "length=\"10m\""))
        .unwrap()
}

#[test]
fn a_plan_four_times_as_long_is_played_forward_little_more_for_each_step() {
    let steps = |cells| {
        let mut episode = play_seed(&gaol(cells), 1, &[]);
        assert_eq!((episode.of_type("goal").count(), episode.of_type("planned").count()), (1, 1));
        effort(&mut episode.story).steps_forecast
    };
    let (short, long) = (steps(50), steps(200));
    assert!(long < 5 * short, "{short} and {long}");
}

#[test]
fn a_long_plan_is_checked_over_several_ticks_and_mended_far_ahead() {
    let scenario = gaol(120);
    let unspoilt = play_seed(&scenario, 1, &[]);
    let planned = unspoilt.of_type("planned").next().unwrap();
    let last = planned["events"].as_array().unwrap().last().unwrap().as_str().unwrap();
    let (cell, at) = (&last["undo(".len()..last.len() - 1], planned["t"].as_f64().unwrap().ceil());
    assert!(unspoilt.acts().next().unwrap().0 > planned["t"].as_f64().unwrap());
    let episode =
        in_every_way(&scenario, at as u32 + 4, &[set(at, &format!("{cell}.open = true"))]);
    let mended = episode.of_type("planned").nth(1).unwrap();
    assert!(mended["t"].as_f64().unwrap() < at + 15.0 && !mended.to_string().contains(last));
    episode.assert_finally("every(c in cell: c.open)");
}

#[test]
fn a_change_has_a_trigger_tried_only_on_the_casts_that_it_could_be_in() {
    for (trigger, most) in [
        ("rival(a, b) and a.cross", 5),
        ("a.cross and b.place == a.place and b == c502", 5),
        ("a.cross and a.rank - b.rank under 0", 1_100),
    ] {
        let more = format!(
            r#"<given effect="c502.rank = 1"/><event name="spat" roles="a:character b:character" planned="false" trigger="{trigger}"><wait for="1s"/></event>"#
        );
        let mut episode = Episode::new(Story::new(&town(1_000, &more), 1));
        episode.advance(2.0).unwrap();
        let before = effort(&mut episode.story).casts_tried;
        episode.step(&[Input::set("c505.cross = true")]).unwrap();
        let tried = effort(&mut episode.story).casts_tried - before;
        assert!(episode.of_type("started").count() == 1 && tried <= most, "{trigger}: {tried}");
    }
}

#[test]
fn a_crowds_triggers_are_found_and_fired_over_several_ticks_and_each_fires_once() {
    let more = r#"<property name="alarm" of="world"/><director budget="1"/>
        <event name="flee" roles="a:character" planned="false" trigger="world.alarm and not a.cross"><wait for="1s"/></event>"#;
    let episode = in_every_way(
        &town(500, more),
        1,
        &[set(0.1, "world.alarm = true"), set(0.2, "c499.cross = true; c0.rank = 1")],
    );
    let times = BTreeSet::from_iter(episode.of_type("started").map(|it| it["t"].to_string()));
    let fled = BTreeSet::from_iter(episode.of_type("done").map(|it| it["act"].to_string()));
    assert!(times.len() > 3 && (499..=500).contains(&fled.len()));
    assert_eq!(episode.of_type("done").count(), fled.len());
}

#[test]
fn a_trigger_fires_for_just_those_casts_that_a_search_of_all_would_find() {
    let conditions = [
        "rival(a, b)",
        "rival(b, a)",
        "not rival(a, b)",
        "a.cross",
        "not b.cross",
        "a.place == b.place",
        "a.rank over b.rank",
        "b == a.idol",
        "b.idol == a",
        "a.idol == b.idol",
        "a.idol.cross",
        "c0.cross",
        "b == a.idol.idol",
        "some(x in character: x.cross and x.place == b.place)",
        "a.rank over c1.rank",
    ];
    on_seeds(40, |dice| {
        let trigger = [(); 2].map(|()| dice.pick(&conditions)).join(" and ");
        let people = String::from_iter(
            (0..4).map(|at| format!(r#"<character name="c{at}" in="p{}"/>"#, at % 2)),
        );
        let scenario = scenario(&format!(
            r#"<place name="p0"/><place name="p1"/><relation name="rival" of="character character"/><property name="cross"/><property name="rank" type="number"/>
            <property name="idol" type="character"/>{people}
            <event name="spat" roles="a:character b:character" planned="false" trigger="{trigger}"/>"#
        ));
        let (mut episode, mut were) = (Episode::new(Story::new(&scenario, 1)), BTreeSet::new());
        for _ in 0..25 {
            let [a, b] = [(); 2].map(|()| dice.below(4));
            let change = match dice.below(6) {
                0 => format!("rival(c{a}, c{b}) = not rival(c{a}, c{b})"),
                1 => format!("c{a}.cross = not c{a}.cross"),
                2 => format!("c{a}.rank = {b}"),
                3 => format!("c{a}.idol = c{b}"),
                4 => format!("c{a}.place = p{}", b % 2),
                _ => format!("c{a}.place = none"),
            };
            episode.entries.clear();
            episode.step(&[Input::set(change)]).unwrap();
            episode.advance(1.0).unwrap();
            let holds = |&(a, b): &(usize, usize)| {
                let words = trigger.split_inclusive(|c: char| !c.is_alphanumeric()).map(|word| {
                    let (name, rest) = word
                        .split_at(word.find(|c: char| !c.is_alphanumeric()).unwrap_or(word.len()));
                    match name {
                        "a" => format!("c{a}{rest}"),
                        "b" => format!("c{b}{rest}"),
                        _ => word.into(),
                    }
                });
                let question = format!(
                    "c{a}.place != none and c{b}.place != none and {}",
                    words.collect::<String>()
                );
                a != b && episode.story.ask(&question).unwrap() == greenroom::Answer::Flag(true)
            };
            let are = BTreeSet::from_iter((0..16).map(|at| (at / 4, at % 4)).filter(holds));
            let expected =
                Vec::from_iter(are.difference(&were).map(|(a, b)| format!("spat(c{a}, c{b})")));
            let mut fired = Vec::from_iter(
                episode.of_type("done").map(|it| it["act"].as_str().unwrap().to_string()),
            );
            fired.sort();
            assert_eq!(fired, expected, "{trigger}");
            were = are;
        }
    });
}
