//! Costs order choices as they are written, and no number is swapped for another without a word.

use crate::support::*;
use greenroom::{Scenario, Story};

const CAST: &str = r#"<relation name="likes" of="character character" type="number"/><property name="debt" type="number"/><trait name="bold"/>
    <character name="ann" plan="p(me)" set="bold = 1"/><character name="bo"/><character name="cy"/><given effect="likes(ann, bo) = 0.9; likes(ann, cy) = 0.1"/>
    <action name="hug" roles="me:character you:character" takes="1s"/><action name="nod" roles="me:character" takes="1s"/>
    <action name="borrow" roles="me:character" takes="1s" effect="me.debt += 5"/>"#;

fn plan(search: &str, nodes: &str) -> String {
    format!(r#"{CAST}<plan name="p" roles="me:character" search="{search}">{nodes}</plan>"#)
}

/// The one story that twenty seeds all tell.
#[track_caller]
fn always(body: &str, inputs: &[Timed]) -> String {
    let scenario = scenario(body);
    let mut stories =
        Vec::from_iter((1..=20).map(|seed| play_seed(&scenario, seed, inputs).story()));
    stories.dedup();
    assert_eq!(stories.len(), 1, "{stories:?}");
    stories.remove(0)
}

fn fault(body: &str, inputs: &[Timed]) -> String {
    try_play(&scenario(body), 1, inputs).err().expect("the story should stop").to_string()
}

#[test]
fn a_plan_takes_the_most_negative_alternative() {
    for nodes in [
        r#"<do pick="you:character" when="you != me" action="hug(me, you)" cost="-likes(me, you)"/>"#,
        r#"<any><do action="hug(me, cy)" cost="-1"/><do action="hug(me, bo)" cost="-2"/></any>"#,
        r#"<any><do action="hug(me, cy)"/><do action="hug(me, bo)" cost="-0.5"/></any>"#,
        r#"<any><do action="hug(me, cy)" cost="1"/><all><wait for="1s" cost="3"/><do action="hug(me, bo)" cost="-3"/></all></any>"#,
    ] {
        assert_eq!(always(&plan("realtime", nodes), &[]), "hug(ann, bo)", "{nodes}");
    }
}

#[test]
fn a_full_search_refuses_a_negative_cost_with_its_place_even_where_it_would_not_have_looked() {
    let behind = |cost: &str| {
        format!(
            r#"<any><do action="nod(me)" cost="1"/><all cost="5"><do action="nod(me)"/><do action="hug(me, bo)" cost="{cost}"/></all></any>"#
        )
    };
    for cost in ["-9", "if me.bold over 0 then -9 else 0", "-1 - me.bold", "random(-9, 9)"] {
        assert_mentions(
            &refusal(&plan("full", &behind(cost))),
            &["error[negative-cost]", "a full search", "scenario.xml:4:"],
        );
    }
    assert_mentions(
        &fault(&plan("full", &behind("-10 * likes(me, bo)")), &[]),
        &["ann's do hug(me, bo) comes to -9", "scenario.xml:4:", r#"cost="-10 * likes(me, bo)""#],
    );
    let after_a_loan =
        |cost: &str| format!(r#"<do action="borrow(me)"/><do action="nod(me)" cost="{cost}"/>"#);
    assert_mentions(&fault(&plan("full", &after_a_loan("1 - me.debt")), &[]), &["comes to -4"]);
    let passed_over = |first: &str, cost: &str| {
        format!(
            r#"<any><do action="nod(me)" cost="1"/><all cost="2">{first}<do action="hug(me, bo)" cost="{cost}"/></all></any>"#
        )
    };
    let borrowing = passed_over(r#"<do action="borrow(me)"/>"#, "-me.debt");
    assert_mentions(&fault(&plan("full", &borrowing), &[]), &["comes to -5"]);
    // These are negative only where they are never paid.
    let barred = passed_over(r#"<do action="nod(me)" when="me.debt over 2"/>"#, "me.debt - 2");
    assert_eq!(always(&plan("full", &barred), &[]), "nod(ann)");
    assert_eq!(always(&plan("full", &after_a_loan("me.debt - 1")), &[]), "borrow(ann); nod(ann)");
    let guarded = r#"<any><do action="nod(me)" cost="1"/><do action="hug(me, bo)" when="me.debt over 2" cost="me.debt - 2"/></any>"#;
    assert_eq!(always(&plan("full", guarded), &[]), "nod(ann)");
}

fn directed(cost: &str, modes: &str) -> String {
    format!(
        r#"<property name="lit" of="world"/><property name="zeal" type="number"/><given effect="world.lit = true"/><character name="ann" set="zeal = 3"/><player may="snuff"/>
        <action name="snuff" roles="me:character" effect="world.lit = false">{modes}</action><action name="cough" roles="me:character"/><action name="trip" roles="me:character"/>
        <event name="vigil" roles="me:character" when="world.lit" cost="{cost}"><wait for="9s"/></event><director><goal event="vigil(_)"/></director>"#
    )
}

#[test]
fn the_director_refuses_a_negative_event_with_its_place() {
    assert_mentions(
        &refusal(&directed("-1", "")),
        &["error[negative-cost]", "the director's search", "scenario.xml:3:"],
    );
    assert_mentions(
        &fault(&directed("1 - me.zeal", ""), &[]),
        &["vigil(ann) comes to -2", "scenario.xml:3:"],
    );
}

#[test]
fn the_most_negative_failure_mode_is_played() {
    let modes = r#"<instead action="cough(me)" cost="-1"/><instead action="trip(me)" cost="-2"/>"#;
    assert_eq!(
        always(&directed("1", modes), &[attempt(1.0, "snuff(player)")]),
        "trip(player); vigil(ann)"
    );
}

#[test]
fn dice_in_the_cost_of_an_event_or_a_failure_mode_go_by_the_seed() {
    let modes = r#"<instead action="cough(me)" cost="random(0, 1)"/><instead action="trip(me)" cost="0.5"/>"#;
    let events = r#"<property name="ok" of="world"/><event name="a" cost="random(0, 2)" effect="world.ok = true"/><event name="b" effect="world.ok = true"/>
        <director><goal when="world.ok"/></director>"#;
    for (body, inputs) in
        [(&*directed("1", modes), &[attempt(1.0, "snuff(player)")][..]), (events, &[])]
    {
        let stories = (1..=20).map(|seed| play_seed(&scenario(body), seed, inputs).story());
        assert_eq!(std::collections::BTreeSet::from_iter(stories).len(), 2, "{body}");
    }
}

#[test]
fn a_full_search_takes_the_cheapest_of_very_many_alternatives() {
    let body = r#"<property name="price" of="prop" type="number"/><prop name="pin" count="40000" set="price = random(2, 9)"/>
        <prop name="peg" set="price = 1"/><action name="buy" roles="me:character it:prop" takes="1s"/>"#;
    let nodes = r#"<do pick="it:prop" action="buy(me, it)" cost="it.price"/>"#;
    let mut episode = Episode::new(Story::new(&scenario(&(plan("full", nodes) + body)), 1));
    episode.advance(3.0).unwrap();
    assert_eq!(episode.story(), "buy(ann, peg)");
}

#[test]
fn costs_that_are_written_alike_are_rolled_apart() {
    let (bo, cy) = (
        r#"<do action="hug(me, bo)" cost="random(0, 1)"/>"#,
        r#"<do action="hug(me, cy)" cost="random(0, 1)"/>"#,
    );
    let nod = r#"<do action="nod(me)" cost="0.5"/>"#;
    let called = format!(r#"<plan name="q" roles="me:character">{cy}</plan>"#);
    for search in ["realtime", "full"] {
        for second in [cy, r#"<call plan="q(me)"/>"#] {
            let scenario =
                scenario(&(plan(search, &format!("<any>{bo}{second}{nod}</any>")) + &called));
            let nods =
                (1..=400).filter(|&seed| play_seed(&scenario, seed, &[]).story() == "nod(ann)");
            assert_near(nods.count() as f64 / 400.0, 0.25, 0.07);
        }
    }
}

#[test]
fn a_negative_weight_is_an_error_with_its_place() {
    let weighted = |weight: &str| {
        let tree = format!(
            r#"<behavior name="b" roles="me:character"><random><option weight="{weight}"><wait for="1s"/></option><wait for="2s"/></random></behavior>"#
        );
        plan("realtime", r#"<do action="dither(me)"/>"#)
            + &tree
            + r#"<action name="dither" roles="me:character" behavior="b"/>"#
    };
    assert_mentions(&refusal(&weighted("-1")), &["error[negative-cost]", "a weight"]);
    assert_mentions(&fault(&weighted("0.5 - me.bold"), &[]), &["comes to -0.5", "scenario.xml:4:"]);
    assert_eq!(always(&weighted("max(0, 0.5 - me.bold)"), &[]), "dither(ann)");
}

#[test]
fn a_number_that_is_sure_to_be_swapped_for_another_is_warned_of() {
    let warnings = |more: &str| {
        let body = format!(
            r#"<place name="hall"/><place name="yard"/><trait name="bold"/><property name="n" type="number"/><character name="ann" in="hall"/><player is="ann"/>{more}"#
        );
        Scenario::parse(&wrap(&body))
            .unwrap()
            .warnings()
            .map(|it| it.to_string())
            .unwrap_or_default()
    };
    let given = |effect: &str| format!(r#"<way between="hall yard"/><given effect="{effect}"/>"#);
    let moving = |at: &str| {
        format!(
            r#"<test name="t"><player at="{at}" does="go(ann, hall)"/><expect finally="true"/></test>"#
        )
    };
    let way = |muffles: &str| format!(r#"<way between="hall yard" muffles="{muffles}"/>"#);
    let event = |cost: &str| format!(r#"<event name="e" cost="{cost}"/>"#);
    let goal = |it: &str| {
        format!(r#"<goal name="g" roles="me:character" done="false" importance="{it}"/>"#)
    };
    for [mistaken, meant] in [
        ["ann.bold = random(0, 100)", "ann.bold = random(0, 1)"].map(given),
        ["ann.bold = if ann.n over 1 then 50 else 0", "ann.bold = ann.n + 0.5"].map(given),
        ["ann.bold += 10", "ann.bold -= 0.1"].map(given),
        ["if chance(50) then ann.n = 1", "if chance(0.5) then ann.n = 1"].map(given),
        ["ann.n = 1 / 0", "ann.n = 1 / ann.n"].map(given),
        ["length(hall, yard) = 0", "length(hall, yard) = 2"].map(given),
        ["if from == hall then -1 else 1", "0"].map(way),
        ["1000000", "1000"].map(event),
        ["2 + me.bold", "me.bold"].map(goal),
        ["2m", "20s"].map(moving),
    ] {
        assert_mentions(&warnings(&mistaken), &["warning[out-of-range]", "scenario.xml:1:"]);
        assert_eq!(warnings(&meant), "");
    }
}
