//! What is inferred of an event from its tree agrees with performing it.

use crate::support::{Random, assert_mentions, play, play_seed, scenario};
use greenroom::{Answer, Input, Outputs, Story};
use greenroom_lab::inferences;
use std::collections::BTreeSet;

const WORLD: &str = r#"<place name="room"/> <kind name="crate" is="prop"/> <kind name="porter" is="character"/> <kind name="clerk" is="character"/>
    <property name="tired"/> <property name="full" of="crate"/> <relation name="minds" of="character thing"/> <property name="go" of="world"/>
    <character name="ann" kind="porter" in="room"/> <character name="bo" kind="clerk" in="room"/> <prop name="box" kind="crate" in="room"/>"#;
/// The event's roles have the names of those who fill them, so that what is inferred can be asked as it stands.
const ROLES: &str = "ann:porter bo:clerk box:crate";
const FACTS: [&str; 7] = [
    "ann.tired",
    "bo.tired",
    "box.full",
    "minds(ann, bo)",
    "minds(bo, ann)",
    "minds(ann, box)",
    "minds(bo, box)",
];

/// The first three are of the crate, and the others of a character.
fn affordance(random: &mut Random, index: usize) -> String {
    let (of, facts) = match index {
        ..3 => ("crate", &["me.tired", "it.full", "minds(me, it)"][..]),
        _ => ("character", &["me.tired", "it.tired", "minds(me, it)", "minds(it, me)"][..]),
    };
    let literal =
        |random: &mut Random| format!("{}{}", random.pick(&["", "not "]), random.pick(facts));
    let when = match random.below(4) {
        0 => "true".into(),
        1 => format!("{} {} {}", literal(random), random.pick(&["and", "or"]), literal(random)),
        _ => literal(random),
    };
    let change = |fact: &&str| match random.below(6) {
        0..=1 => Some(format!("{fact} = {}", !random.one_in(3))),
        2 => Some(format!("{fact} = {}", literal(random))),
        3 => Some(format!("if {} then {fact} = {}", literal(random), random.one_in(2))),
        _ => None,
    };
    let effect: Vec<String> = facts.iter().filter_map(change).collect();
    let effect = if effect.is_empty() {
        String::new()
    } else {
        format!(r#"effect="{}""#, effect.join("; "))
    };
    format!(r#"<affordance name="use_{index}" of="{of}" when="{when}" {effect}/>"#)
}

fn acts() -> Vec<String> {
    let of = |index, [me, other]: [&str; 2]| {
        format!("use_{index}({me}, {})", if index < 3 { "box" } else { other })
    };
    (0..5).flat_map(|index| [of(index, ["ann", "bo"]), of(index, ["bo", "ann"])]).collect()
}

fn tree(random: &mut Random, depth: usize) -> String {
    let tag = match random.below(if depth == 0 { 5 } else { 11 }) {
        0..=3 => return format!(r#"<do action="{}"/>"#, acts()[random.below(10)]),
        4 => {
            return format!(
                r#"<check when="{}{}"/>"#,
                random.pick(&["", "not "]),
                random.pick(&FACTS)
            );
        }
        5..=7 => "fallback",
        _ => random.pick(&["sequence", "sequence", "succeed", "invert", r#"repeat times="2""#]),
    };
    format!(
        "<{tag}>{}{}</{}>",
        tree(random, depth - 1),
        tree(random, depth - 1),
        tag.split(' ').next().unwrap()
    )
}

fn state(story: &Story) -> [bool; 7] {
    FACTS.map(|fact| story.ask(fact).unwrap() == Answer::Flag(true))
}

/// The story some time after an effect, and whether the event was done in that time.
fn after(story: &Story, effect: &str) -> (Story, bool) {
    let (mut story, mut out) = (story.clone(), Outputs::new());
    story.advance(15.0, &[Input::set(effect)], &mut out).unwrap();
    assert!(out.rejections().is_empty(), "{:?}", out.rejections());
    let is_done =
        out.entries(&story).any(|entry| entry.kind() == "done" && entry.act() == Some("run()"));
    (story, is_done)
}

#[test]
fn on_random_small_worlds_from_every_reachable_state() {
    let mut outcomes = [0; 2];
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let affordances: String = (0..5).map(|index| affordance(&mut random, index)).collect();
        let single = |(index, act)| {
            format!(
                r#"<event name="only_{index}" when="true" trigger="world.next == {index}"><do action="{act}"/></event>"#
            )
        };
        let body = format!(
            r#"{WORLD}{affordances}<property name="next" of="world" type="number"/>{}
            <event name="run" when="true" trigger="world.go"><do event="whole(ann, bo, box)"/></event>
            <event name="whole" roles="{ROLES}">{}{}</event>"#,
            (1..).zip(acts()).map(single).collect::<String>(),
            tree(&mut random, 2),
            tree(&mut random, 2)
        );
        let opening = Story::new(&scenario(&body), 1);
        let inferred = inferences(opening.as_ref());
        let [when, effect] = ["  when ", "  effect "]
            .map(|key| inferred.lines().find_map(|line| line.strip_prefix(key)).unwrap().trim());
        let setting = |state: [bool; 7]| {
            FACTS
                .iter()
                .zip(state)
                .map(|(fact, is)| format!("{fact} = {is}"))
                .collect::<Vec<_>>()
                .join("; ")
        };
        let (mut pending, mut seen) = (vec![state(&opening)], BTreeSet::from([state(&opening)]));
        // It is reused, so that its events are grounded once.
        let mut story = after(&opening, "world.go = true").0;
        while let Some(from) = pending.pop() {
            story
                .step(&[Input::set(setting(from) + "; world.go = false")], &mut Outputs::new())
                .unwrap();
            pending.extend(
                (1..=10)
                    .map(|index| state(&after(&story, &format!("world.next = {index}")).0))
                    .filter(|it| seen.insert(*it)),
            );
            let (performed, is_done) = after(&story, "world.go = true");
            assert_eq!(story.ask(when).unwrap(), Answer::Flag(is_done), "{from:?}{inferred}{body}");
            if is_done {
                let predicted =
                    if effect == "none" { story.clone() } else { after(&story, effect).0 };
                assert_eq!(state(&predicted), state(&performed), "{from:?}{inferred}{body}");
            }
            outcomes[usize::from(is_done)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

const MORE: &str = r#"<property name="coins" type="number"/> <mood name="joy"/>
    <affordance name="fill" of="crate" takes="1s" effect="it.full = true"/> <affordance name="rest" of="crate" takes="1s" effect="me.tired = true"/>
    <affordance name="pay" of="character" when="me.coins at least 1" effect="me.coins -= 1; it.joy = 1"/>
    <affordance name="prise" of="crate" succeeds="chance(0.2)" effect="minds(me, it) = true"/>"#;

fn inferred(tree: &str) -> String {
    inferences(
        Story::new(
            &scenario(&format!(
                r#"{WORLD}{MORE}<event name="e" roles="x:porter y:clerk z:crate">{tree}</event>"#
            )),
            1,
        )
        .as_ref(),
    )
}

#[test]
fn it_is_put_in_the_events_own_roles_with_nothing_that_it_does_not_read_or_write() {
    assert_eq!(
        inferred(
            r#"<do action="take(x, z)"/><do action="give(x, z, y)"/><do action="fill(y, z)"/>"#
        ),
        "\nevent e(x, y, z)\n  when    reaches(x, z) and z.holder == none and reaches(x, y)\n  effect  x.place = y.place; z.holder = y; z.full = true\n"
    );
    assert_mentions(
        &inferred(r#"<do action="pay(x, y)"/><do action="pay(x, y)"/>"#),
        &["x.coins at least 2", "x.coins -= 2", "unforeseen by the director, y.joy"],
    );
}

#[test]
fn numbers_are_put_as_ranges_and_steps_and_what_cannot_be_followed_is_marked() {
    let earn = r#"<affordance name="earn" of="character" effect="me.coins += 2"/>"#;
    assert_mentions(
        &inferred(&format!(
            r#"<fallback><do action="pay(x, y)"/><do action="earn(x, y)"/></fallback></event>{earn}<event name="f" when="true">"#
        )),
        &["if x.coins at most 0 then x.coins += 2", "if x.coins at least 1 then x.coins -= 1"],
    );
    let double = r#"<affordance name="double" of="character" effect="me.coins = me.coins * 2"/>"#;
    assert_mentions(
        &inferred(&format!(
            r#"<do action="double(x, y)"/><do action="pay(x, y)"/></event>{double}<event name="f" when="true">"#
        )),
        &["x.coins at least 1 [by then]", "unforeseen by the director, x.coins"],
    );
}

#[test]
fn of_several_outcomes_it_takes_the_likeliest() {
    let (fill, rest) = (r#"<do action="fill(x, z)"/>"#, r#"<do action="rest(x, z)"/>"#);
    for (tree, expected) in [
        (format!(r#"<random>{fill}<option weight="3">{rest}</option></random>"#), "x.tired = true"),
        (
            format!(r#"<random><option weight="1.5">{rest}</option>{fill}{fill}</random>"#),
            "z.full = true",
        ),
        (format!(r#"<fallback><do action="prise(x, z)"/>{fill}</fallback>"#), "z.full = true"),
        (r#"<do action="prise(x, z)"/>"#.into(), "minds(x, z) = true"),
    ] {
        assert_mentions(&inferred(&tree), &[&format!("effect  x.place = z.place; {expected}\n")]);
    }
}

#[test]
fn the_director_plans_for_the_likeliest_and_repairs_on_the_others() {
    let body = format!(
        r#"{WORLD}{MORE}<director><goal when="box.full"/></director>
        <event name="chance_it"><random><do action="rest(ann, box)"/><option weight="2"><do action="fill(ann, box)"/></option></random></event>
        <event name="make_sure" cost="5"><do action="fill(bo, box)"/></event>"#
    );
    play(&body, &[]).assert_finally("box.full");
    let stories: BTreeSet<String> =
        (1..=12).map(|seed| play_seed(&scenario(&body), seed, &[]).story()).collect();
    assert_eq!(
        Vec::from_iter(stories),
        ["fill(ann, box); chance_it()", "rest(ann, box); chance_it(); fill(bo, box); make_sure()"]
    );
}

#[test]
fn a_walk_to_a_door_is_taken_to_end_on_its_nearer_side() {
    let body = r#"<place name="hall"/><place name="study"/><place name="closet"/>
        <door name="oak" between="hall study"/><way between="study closet"/><character name="ann" in="closet"/>
        <action name="shut" roles="me:character" at="oak" effect="oak.closed = true"/>
        <event name="hide" roles="me:character"><do action="shut(me)"/></event>
        <director><goal when="oak.closed and ann.place == study"/></director>"#;
    assert_eq!(play(body, &[]).of_type("goal").count(), 1);
    let inferred = inferences(Story::new(&scenario(body), 1).as_ref());
    assert_mentions(&inferred, &["[me is nearer to study than to hall]"]);
}
