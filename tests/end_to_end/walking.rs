//! Routes, doors, and finding people.

use crate::support::*;
use greenroom::{Scenario, Story};

const GOES: &str =
    r#"<plan name="trip" roles="me:character to:place"><do action="go(me, to)"/></plan>"#;
const MEETS: &str = r#"<action name="greet" roles="me:character other:character" at="other" takes="1s" succeeds="me.place == other.place"/>
    <plan name="meet" roles="me:character other:character"><do action="greet(me, other)"/></plan>"#;

/// Places `r0`, `r1` and so on, each joined to the next.
fn rooms(count: usize, ring: bool) -> String {
    let ways = (1..count + usize::from(ring))
        .map(|n| format!(r#"<way between="r{} r{}"/>"#, n - 1, n % count));
    (0..count).map(|n| format!(r#"<place name="r{n}"/>"#)).chain(ways).collect()
}

#[test]
fn a_walk_takes_its_length_over_the_speed_at_any_tick_rate() {
    for (rate, speed, length, expected) in [
        (30, "", "", 28.0 / 1.4),
        (5, "", "", 28.0 / 1.4),
        (240, r#"speed="4""#, "", 7.0),
        (30, "", r#"length="70""#, 50.0),
        (30, "", r#"length="0.7""#, 0.5),
    ] {
        let xml = format!(
            r#"<scenario format="1" ticks="{rate}"><place name="a" at="0 0" size="1 1"/><place name="b" at="28 0" size="1 1"/><way between="a b" {length}/>
            <mark name="spot" in="b" at="28 0"/><action name="visit" roles="me:character" at="spot"/><plan name="p" roles="me:character"><do action="visit(me)"/></plan>
            <character name="ann" in="a" at="0 0" plan="p(me)" {speed}/></scenario>"#
        );
        let arrival = play_seed(&Scenario::parse(&xml).unwrap(), 1, &[]).time("visit(ann)");
        // Each of its four legs is rounded to a tick.
        assert_near(arrival, expected, 2.0 / f64::from(rate));
    }
}

#[test]
fn the_shortest_route_is_taken() {
    let body = rooms(3, false) + GOES + r#"<character name="ann" in="r0" plan="trip(me, r2)"/>"#;
    assert_eq!(
        play(&(body.clone() + r#"<way between="r0 r2" length="40"/>"#), &[]).route("ann"),
        ["r1", "r2"]
    );
    assert_eq!(play(&(body + r#"<way between="r0 r2" length="4"/>"#), &[]).route("ann"), ["r2"]);
}

#[test]
fn a_route_longer_than_a_walker_keeps_in_mind_is_walked_to_its_end() {
    let body = rooms(40, false)
        + GOES
        + r#"<character name="ann" in="r0" speed="9" plan="trip(me, r39)"/>"#;
    assert_eq!(play(&body, &[]).route("ann"), (1..40).map(|n| format!("r{n}")).collect::<Vec<_>>());
}

#[test]
fn a_walker_moves_smoothly_and_what_they_hold_goes_with_them() {
    let body = rooms(3, false)
        + GOES
        + r#"<character name="ann" in="r0" plan="trip(me, r2)"/><prop name="bag" in="ann"/>"#;
    let mut episode = Episode::new(Story::new(&scenario(&body), 1));
    let mut last = episode.story.pose("ann").unwrap().position;
    while !episode.story.is_over() {
        episode.step(&[]).unwrap();
        let pose = episode.story.pose("ann").unwrap();
        assert!((pose.position[0] - last[0]).hypot(pose.position[1] - last[1]) < 1.5 / 30.0);
        assert_eq!(Some(pose), episode.story.pose("bag"));
        last = pose.position;
    }
    episode.assert_finally("bag.place == r2 and bag.holder == ann");
}

#[test]
fn an_interrupted_walk_goes_on_from_where_it_stopped() {
    let body = format!(
        r#"<place name="a"/><place name="b"/><way between="a b" length="56"/>{GOES}<character name="ann" in="a" plan="trip(me, b)"/><player/>
        <action name="stall" roles="me:character other:character" at="other" takes="5s"/>"#
    );
    let delay = play(&body, &[attempt(12.0, "stall(player, ann)")]).time("go(ann, b)")
        - play(&body, &[]).time("go(ann, b)");
    assert_near(delay, 5.0, 0.1);
}

const SHORT_CUT: &str = r#"<place name="home"/><place name="lane"/><place name="shop"/><way between="home lane"/><door name="gate" between="lane shop"/>
    <character name="ann" in="home" plan="trip(me, shop)"/>"#;

#[test]
fn a_door_that_was_shut_unseen_is_found_shut_and_gone_round() {
    let body = format!(r#"{SHORT_CUT}{GOES}<way between="home shop" length="30"/>"#);
    assert_eq!(play(&body, &[]).route("ann"), ["lane", "shop"]);
    assert_eq!(
        play(&body, &[set(0.0, "gate.closed = true")]).route("ann"),
        ["lane", "home", "shop"]
    );
    assert_eq!(
        play(&body.replace(r#"name="gate""#, r#"name="gate" closed="true""#), &[]).route("ann"),
        ["shop"]
    );
}

#[test]
fn with_no_other_way_the_walker_tries_the_door() {
    let body =
        format!("{SHORT_CUT}{GOES}").replace(r#"name="gate""#, r#"name="gate" closed="true""#);
    let shut = play(&body, &[]);
    assert_eq!((shut.story().as_str(), shut.route("ann")), ("failed go(ann, shop)", vec!["lane"]));
    shut.assert_finally("reaches(ann, home) and reaches(ann, gate) and not reaches(ann, shop)");
    assert_eq!(play(&body, &[set(0.5, "gate.closed = false")]).story(), "go(ann, shop)");
}

#[test]
fn a_door_can_be_walked_to_from_either_side() {
    for (side, route) in [("home", vec!["lane"]), ("shop", vec![])] {
        let body = SHORT_CUT
            .replace(r#"in="home" plan="trip(me, shop)""#, &format!(r#"in="{side}" plan="p(me)""#))
            + r#"<action name="shut" roles="me:character it:door" at="it" effect="it.closed = true"/><plan name="p" roles="me:character"><do action="shut(me, gate)"/></plan>"#;
        let episode = play(&body, &[]);
        assert_eq!(episode.route("ann"), route);
        episode.assert_finally("gate.closed and distance(ann, gate) under 1");
    }
}

#[test]
fn two_who_walk_to_each_other_meet() {
    let mut random = Random::new(1);
    for case in 0..300 {
        let count = 1 + random.below(8);
        let (ring, mirrored) = (count > 2 && random.one_in(2), random.one_in(2));
        let mut set = rooms(count, ring);
        if random.one_in(3) {
            set = set.replace(
                r#"<way "#,
                random.pick(&[r#"<way see-through="true" "#, r#"<way length="15" "#]),
            );
        }
        let [a, b] = [0, 1].map(|_| {
            format!(
                r#"in="r{}" speed="{}""#,
                random.below(count),
                if mirrored { 1.4 } else { random.pick(&[0.9, 1.4, 3.0]) }
            )
        });
        let body = format!(
            r#"{set}{MEETS}<character name="a{case}" {a} plan="meet(me, b)"/><character name="b" {b} plan="meet(me, a{case})"/>"#
        );
        let episode =
            play_seed(&Scenario::parse(&wrap(&body).replace("1m", "10m")).unwrap(), case, &[]);
        assert_eq!(
            (episode.of_type("done").count(), episode.of_type("failed").count()),
            (2, 0),
            "{body}\n{}",
            episode.story()
        );
        // A stated length can make a passage shorter to walk than it looks.
        let near = if set.contains("length") {
            "true".into()
        } else {
            format!("distance(a{case}, b) under 1.3")
        };
        episode.assert_finally(&format!("a{case}.place == b.place and {near}"));
    }
}

#[test]
fn two_who_swap_places_in_a_doorway_at_one_tick_still_meet() {
    let body = format!(
        r#"<place name="w" at="-3 0"/><place name="e" at="3 0"/><way between="w e"/>{MEETS}
        <character name="a" in="w" at="-3 0" plan="meet(me, b)"/><character name="b" in="e" at="3 0" plan="meet(me, a)"/>"#
    );
    let episode = play(&body, &[]);
    assert!(
        episode.time("greet(a, b)").max(episode.time("greet(b, a)")) < 5.0,
        "{}",
        episode.story()
    );
}

#[test]
fn someone_who_has_moved_unseen_is_looked_for() {
    let body = rooms(5, false)
        + MEETS
        + r#"<character name="ann" in="r0" plan="meet(me, bo)"/><character name="bo" in="r2"/>"#;
    let found = play(&body, &[set(0.0, "bo.place = r4")]);
    assert_eq!(
        (found.story().as_str(), found.route("ann").last()),
        ("greet(ann, bo)", Some(&"r4"))
    );
    assert_eq!(
        found.of_type("looking").map(|entry| (&entry["for"], &entry["place"])).collect::<Vec<_>>(),
        [(&"bo".into(), &"r2".into())]
    );
    let gone = play(&body, &[set(0.0, "bo.place = none")]);
    assert_eq!(gone.story(), "failed greet(ann, bo)");
    assert!(gone.route("ann").contains(&"r4"));
}

#[test]
fn someone_who_never_stops_walking_is_called_to() {
    let laps = r#"<plan name="laps" roles="me:character"><repeat><do action="go(me, r1)"/><do action="go(me, r0)"/></repeat></plan>"#;
    let body = rooms(3, false)
        + MEETS
        + laps
        + r#"<character name="ann" in="r2" speed="0.7" plan="meet(me, bo)"/><character name="bo" in="r0" speed="3" plan="laps(me)"/>"#;
    let episode = play(&body, &[]);
    assert!(episode.time("greet(ann, bo)") < 20.0);
    assert_eq!(episode.of_type("cancelled").count(), 1);
}

#[test]
fn places_without_geometry_are_laid_out_apart_and_around_those_that_have_it() {
    let names = ["hub", "a", "b", "c", "d", "e", "f", "island"];
    let spokes: String = names[1..7]
        .iter()
        .map(|name| format!(r#"<place name="{name}"/><way between="hub {name}"/>"#))
        .collect();
    let story = Story::new(
        &scenario(&format!(
            r#"<place name="hub" at="1 1" size="8 8"/>{spokes}<place name="island"/>"#
        )),
        1,
    );
    for (index, a) in names.iter().enumerate() {
        for b in &names[..index] {
            let [p, q] = [a, b].map(|name| story.pose(name).unwrap().position);
            assert!(
                (p[0] - q[0]).abs().max((p[1] - q[1]).abs()) >= if *b == "hub" { 7.0 } else { 6.0 },
                "{a} and {b}"
            );
        }
    }
}

#[test]
fn a_caller_who_is_kept_waiting_follows_a_target_who_walks_off() {
    let body = rooms(4, false)
        + MEETS
        + r#"<action name="errand" roles="me:character" at="r3" takes="20s" interruptible="false"/>
        <plan name="rush" roles="me:character"><do action="errand(me)"/></plan>
        <character name="ann" in="r0" at="0 0" plan="meet(me, bo)"/><character name="bo" in="r0" at="0.5 0" plan="rush(me)"/>"#;
    let episode =
        play(&body.replace(r#"<do action="greet"#, r#"<wait for="100ms"/><do action="greet"#), &[]);
    assert_eq!(episode.time("started greet(ann, bo)"), episode.time("errand(bo)"));
    assert_eq!((episode.of_type("waiting").count(), episode.of_type("looking").count()), (1, 0));
}

#[test]
fn one_who_will_not_stop_is_followed_the_length_of_a_long_street() {
    let body = r#"<place name="street" size="150 10"/> <mark name="far_end" in="street" at="70 0"/>
        <character name="ann" in="street" at="-70 0" plan="p(me)"/> <character name="bo" in="street" at="-71.4 0" plan="q(me)"/>
        <behavior name="march" roles="me:character"><walk to="far_end"/></behavior> <action name="march" roles="me:character" interruptible="false" behavior="march"/>
        <action name="tap" roles="me:character other:character" at="other"/>
        <plan name="p" roles="me:character"><do action="march(me)"/></plan> <plan name="q" roles="me:character"><do action="tap(me, ann)"/></plan>"#;
    let street =
        greenroom::Scenario::parse(&crate::support::wrap(body).replace("1m", "3m")).unwrap();
    assert_eq!(crate::support::play_seed(&street, 1, &[]).story(), "march(ann); tap(bo, ann)");
}
