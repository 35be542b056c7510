//! `<define>`, and `one`.

use crate::{command::Folder, support::*};
use greenroom::{Answer, Story};
use std::collections::BTreeMap;

const HOUSE: &str = r#"<place name="hall"/> <place name="study"/> <way between="hall study"/> <kind name="suspect" is="character"/>
    <property name="debt" type="number"/> <property name="rival" type="character"/> <property name="killer" of="world" type="suspect"/>
    <character name="ann" kind="suspect" in="hall" set="debt = 9; rival = bo"/> <character name="bo" kind="suspect" in="hall" set="debt = 1; rival = cy"/>
    <character name="cy" kind="suspect" in="study" set="debt = 5"/> <character name="insp" in="hall"/>
    <define name="worst" roles="it:character" is="desperate(it) and poorer(it) == 0"/>
    <define name="desperate" roles="it:character" is="it.debt over 3"/>
    <define name="poorer" roles="it:character" is="count(other in suspect: other.debt over it.debt)"/>
    <define name="owed" is="sum(s in suspect: s.debt)"/> <define name="same" roles="a:character b:character" is="a"/>"#;

#[test]
fn a_definition_means_what_it_would_written_out_wherever_it_is_and_whatever_it_is_given() {
    let episode = play(HOUSE, &[]);
    for truth in [
        "worst(ann) and not worst(cy) and owed == 15 and owed() == 15",
        "desperate(ann.rival.rival) and not desperate(none)",
        "sum(a in suspect: poorer(a)) == 3 and some(a in suspect: some(b in suspect: poorer(a) == poorer(b) + 2))",
        "same(ann.rival, cy.rival).debt == 1 and poorer(same(cy, bo)) == 1",
    ] {
        episode.assert_finally(truth);
    }
}

#[test]
fn plans_the_director_and_why_see_through_a_definition() {
    let body = format!(
        r#"{HOUSE}<property name="solved" of="world"/>
        <character name="broker" in="hall"><pursue plan="dun(me)" when="desperate(bo)"/></character>
        <action name="knock" roles="me:character" takes="1s"/> <plan name="dun" roles="me:character"><do action="knock(me)"/></plan>
        <event name="gamble" roles="it:suspect" when="it == bo" effect="it.debt = 20"><wait for="5s"/></event>
        <event name="accuse" when="worst(bo)" effect="world.solved = true"><wait for="5s"/></event>
        <director><goal when="world.solved"/></director>"#
    );
    assert_mentions(&play(&body, &[]).story(), &["gamble(bo)", "knock(broker)", "accuse()"]);
    let folder = Folder::with(&[("house.xml", &wrap(&body))]);
    let why = folder.type_in("why house.xml broker --at 1 --not knock").1;
    assert_mentions(&why, &["desperate(bo)", "bo.debt is 1"]);
}

#[test]
fn a_definition_that_is_wrong_is_refused_once_with_its_cause() {
    let doubling = (1..20).map(|n| format!(r#"<define name="d{n}" is="d{0} + d{0}"/>"#, n - 1));
    let doubling = format!(r#"<define name="d0" is="1"/>{}"#, String::from_iter(doubling));
    for (more, cause) in [
        (r#"<define name="hen" is="egg"/><define name="egg" is="not hen"/>"#, "by way of itself"),
        (r#"<define name="ann" is="true"/>"#, "a thing or a word"),
        (
            r#"<relation name="owes" of="character character"/><define name="owes" is="true"/>"#,
            "a relation",
        ),
        (r#"<ending name="e" when="desperate(hall)"/>"#, "needs a character"),
        (r#"<ending name="e" when="desperate(ann, bo)"/>"#, "has 1 role"),
        (r#"<ending name="e" when="desperate"/>"#, "give its roles"),
        (r#"<ending name="e" when="poorer(ann)"/>"#, "is a number"),
        (
            r#"<define name="toss" is="chance(0.5)"/><ending name="e" when="toss"/>"#,
            "the same answer each time",
        ),
        (r#"<ending name="e" when="one(s in suspect) == ann"/>"#, "the same answer each time"),
        (r#"<define name="bad" is="ann.det over 1"/><ending name="e" when="bad"/>"#, "no property"),
        (&doubling, "past the limit of 10000 terms"),
    ] {
        let message = refusal(&format!("{HOUSE}{more}"));
        assert_mentions(&message, &[cause]);
        assert_eq!(message.matches("error[").count(), 1, "{message}");
    }
}

#[test]
fn a_writers_own_names_come_before_one_and_a_role_before_a_definition() {
    let own =
        r#"<relation name="one" of="character character"/> <given effect="one(ann, bo) = true"/>"#;
    play(&format!("{HOUSE}{own}"), &[])
        .assert_finally("one(ann, bo) and some(owed in suspect: owed == ann)");
}

/// How often each answer to a question comes, over the openings of many seeds.
fn tally(given: &str, question: &str) -> BTreeMap<String, usize> {
    let (scenario, mut counts) =
        (scenario(&format!(r#"{HOUSE}<given effect="{given}"/>"#)), BTreeMap::new());
    for seed in 0..600 {
        let answer: Answer = Story::new(&scenario, seed).ask(question).unwrap();
        *counts.entry(format!("{answer:?}")).or_default() += 1;
    }
    counts
}

#[test]
fn one_picks_evenly_among_those_that_fit_and_each_pick_rolls_apart() {
    let killers = tally("world.killer = one(s in suspect: desperate(s))", "world.killer");
    assert!(
        killers.len() == 2 && killers.values().all(|it| (250..350).contains(it)),
        "{killers:?}"
    );
    assert!(killers.keys().all(|it| it.contains("ann") || it.contains("cy")));
    let twice = tally(
        "ann.rival = one(s in suspect); bo.rival = one(s in suspect)",
        "ann.rival == bo.rival",
    );
    assert!(twice.values().any(|it| (160..240).contains(it)), "{twice:?}");
    let never = tally("world.killer = one(s in suspect: s.debt over 99)", "world.killer == none");
    assert!(never.len() == 1 && never.keys().all(|it| it.contains("true")));
}
