//! What characters perceive, and what they make of it.

use crate::support::*;

/// Four rooms in a row. The first two see into each other.
const HOUSE: &str = r#"
    <place name="a" at="0 0"/><place name="b" at="6 0"/><place name="c" at="12 0"/><place name="d" at="18 0"/>
    <way between="a b" see-through="true"/><way between="b c"/><way between="c d"/>
    <property name="lit" of="world"/><property name="noticed"/><player/>
    <action name="light" roles="me:character" takes="1s" effect="world.lit = true"/>
    <plan name="lamp" roles="me:character"><do action="light(me)"/></plan>
    <character name="lighter" in="a" at="0 0" plan="lamp(me)"/>"#;

/// Whether a character with these attributes notices the lamp being lit, by the sense that `by` names.
fn notices(attributes: &str, by: &str) -> bool {
    let episode = play(
        &format!(
            r#"{HOUSE}<character name="ann" {attributes}/><reaction name="r" for="ann" on="light(_)" {by} effect="me.noticed = true"/>"#
        ),
        &[],
    );
    episode.of_type("reacted").count() == 1
}

#[test]
fn sight_is_by_place_and_see_through_ways_narrowed_by_range_and_view() {
    let cases = [
        (r#"in="a""#, true),
        (r#"in="b""#, true),
        (r#"in="c""#, false),
        (r#"in="b" at="5 0" sight="6""#, true),
        (r#"in="b" at="7 0" sight="6""#, false),
        (r#"in="b" at="6 0" view="90" facing="150""#, true),
        (r#"in="b" at="6 0" view="90" facing="120""#, false),
        (r#"in="none""#, false),
    ];
    for (attributes, expected) in cases {
        assert_eq!(notices(attributes, r#"by="sight""#), expected, "{attributes}");
    }
}

#[test]
fn hearing_is_by_radius_or_else_by_place() {
    for (attributes, expected) in [
        (r#"in="a""#, true),
        (r#"in="b""#, false),
        (r#"in="d" at="18 0" hearing="19""#, true),
        (r#"in="d" at="18 0" hearing="17""#, false),
        (r#"in="a" at="2 0" hearing="1""#, false),
    ] {
        assert_eq!(notices(attributes, r#"by="hearing""#), expected, "{attributes}");
    }
    assert!(
        notices(r#"in="b""#, "")
            && notices(r#"in="c" hearing="20""#, "")
            && !notices(r#"in="c""#, "")
    );
}

#[test]
fn only_those_who_perceive_an_act_learn_its_effect() {
    let body = format!(
        r#"{HOUSE}<action name="read" roles="me:character" when="world.lit"/><plan name="study" roles="me:character"><do action="read(me)"/></plan>
        <character name="near" in="b" plan="study(me)"/><character name="far" in="d" plan="study(me)"/>"#
    );
    let episode = play(&body, &[]);
    assert_eq!(episode.story(), "light(lighter); read(near)");
    episode
        .assert_finally("world.lit and believes(near, world.lit) and not believes(far, world.lit)");
}

#[test]
fn a_when_that_is_believed_but_false_fails_on_stage() {
    let body = format!(
        r#"{HOUSE}<action name="snooze" roles="me:character" when="not world.lit"><line>Zzz.</line><fails><line>Too bright.</line></fails></action>
        <plan name="rest" roles="me:character"><wait for="5s"/><do action="snooze(me)"/></plan><character name="ann" in="d" plan="rest(me)"/>"#
    );
    let episode = play(&body, &[]);
    assert_eq!((episode.time("failed snooze(ann)"), episode.lines()), (7.0, vec!["Too bright."]));
    assert!(episode.times("started snooze(ann)").is_empty());
}

const KEY: &str = r#"<prop name="key" in="c"/><plan name="fetch" roles="me:character"><wait for="2s"/><do action="take(me, key)" retry="knows(me, key.place)"/></plan>
    <character name="ann" in="a" plan="fetch(me)"/>"#;

#[test]
fn a_prop_is_sought_where_it_is_believed_to_be_and_the_belief_is_corrected() {
    let episode = play(&format!("{HOUSE}{KEY}"), &[set(0.0, "key.place = d")]);
    assert_eq!(
        (episode.route("ann"), episode.times("failed take(ann, key)").len()),
        (vec!["b", "c"], 1)
    );
    episode.assert_finally("not knows(ann, key.place) and believes(ann, key.place) == none");
}

#[test]
fn a_prop_that_comes_into_sight_is_known_of_at_once() {
    let moved = play(&format!("{HOUSE}{KEY}"), &[set(0.0, "key.place = b")]);
    assert_eq!((moved.route("ann"), moved.times("take(ann, key)").len()), (vec!["b"], 1));
    let returned = play(
        &format!("{HOUSE}{KEY}"),
        &[attempt(0.0, "take(player, key)"), attempt(30.0, "drop(player, key)")],
    );
    assert!(
        returned.story().ends_with("failed take(ann, key); drop(player, key); take(ann, key)"),
        "{}",
        returned.story()
    );
}

#[test]
fn a_scenario_can_open_with_a_secret_and_it_can_be_told() {
    let body = format!(
        r#"{HOUSE}{KEY}<given effect="believes(ann, key.place) = unknown"/>
        <action name="tip" roles="me:character other:character" at="other" effect="tells(me, other, key.place)"/>
        <plan name="help" roles="me:character"><wait for="10s"/><do action="tip(me, ann)"/></plan><character name="bo" in="a" plan="help(me)"/>"#
    );
    assert_eq!(
        play(&body, &[]).story(),
        "light(lighter); failed take(ann, key); tip(bo, ann); take(ann, key)"
    );
}

#[test]
fn a_false_opening_belief_about_what_is_in_plain_sight_does_not_last() {
    play(
        &format!(r#"{HOUSE}{KEY}<given effect="key.place = b; believes(ann, key.place) = d"/>"#),
        &[],
    )
    .assert_finally("key.holder == ann and ann.place == b");
}

#[test]
fn one_who_is_robbed_knows_that_the_thing_is_gone() {
    let body = format!(
        r#"{HOUSE}<prop name="key" in="ann"/><character name="ann" in="d" plan="guard(me)"/><action name="cry" roles="me:character"/>
        <plan name="guard" roles="me:character"><wait until="key.holder != me"/><do action="cry(me)"/></plan>"#
    );
    assert_eq!(play(&body, &[set(4.0, "key.place = a")]).time("cry(ann)"), 4.0);
}

#[test]
fn a_plan_that_waits_on_a_sense_wakes_when_it_comes_true() {
    for (condition, figure, expected) in [
        ("sees(me, bo)", "", 6.43),
        ("sees(me, bo)", r#"sight="7""#, 7.86),
        ("hears(me, bo)", r#"hearing="11""#, 5.0),
        ("distance(me, bo) under 4", "", 10.0),
    ] {
        let body = format!(
            r#"{HOUSE}<action name="wave" roles="me:character"/><mark name="spot" in="a" at="1 0"/><action name="come" roles="me:character" at="spot"/>
            <plan name="lurk" roles="me:character"><wait until="{condition}"/><do action="wave(me)"/></plan><plan name="visit" roles="me:character"><do action="come(me)"/></plan>
            <character name="ann" in="a" at="0 0" {figure} plan="lurk(me)"/><character name="bo" in="d" at="18 0" plan="visit(me)"/>"#
        );
        assert_near(play(&body, &[]).time("wave(ann)"), expected, 0.1);
    }
}

#[test]
fn endings_read_the_truth_and_come_at_the_tick_that_they_hold() {
    let by_fact = play(
        &format!(
            r#"{HOUSE}<ending name="later" when="now at least 9"/><ending name="lit" when="world.lit and now over 3"/>"#
        ),
        &[],
    );
    assert_eq!(
        by_fact.entries.last().unwrap().to_string(),
        r#"{"ending":"lit","t":3.033,"type":"end"}"#
    );
    let together = play(
        &format!(
            r#"{HOUSE}<ending name="no" on="light(?who)" when="who.noticed"/><ending name="first" when="world.lit"/><ending name="second" on="light(_)"/>"#
        ),
        &[],
    );
    assert_eq!(together.story.ending(), Some("first"));
    assert_eq!(
        play(HOUSE, &[]).entries.last().unwrap().to_string(),
        r#"{"ending":null,"t":60.0,"type":"end"}"#
    );
}

#[test]
fn the_unseen_player_is_never_picked_or_counted() {
    play(HOUSE, &[]).assert_finally("count(c in character) == 1 and player.place == none");
}

#[test]
fn in_a_crowd_on_the_move_exactly_those_within_range_perceive() {
    // Anyone who would be missed by the short cuts for finding perceivers is counted by the `count`.
    for (senses, by, sensed) in [
        (r#"hearing="9""#, r#"by="hearing""#, "hears(c, crier)"),
        (r#"sight="14" hearing="5""#, "", "hears(c, crier) or sees(c, crier)"),
    ] {
        let marks: String = (0..9)
            .map(|n| {
                format!(
                    r#"<mark name="m{n}" in="square" at="{} {}" room="9"/>"#,
                    n % 3 * 25 - 25,
                    n / 3 * 25 - 25
                )
            })
            .collect();
        let body = format!(
            r#"<place name="square" at="0 0" size="80 80"/>{marks}<property name="owed" of="world" type="number"/><property name="paid" of="world" type="number"/>
            <action name="visit" roles="me:character spot:mark" at="spot" takes="1s"/><action name="cry" roles="me:character" takes="700ms" effect="world.owed += count(c in character: {sensed})"/>
            <plan name="roam" roles="me:character"><repeat><do action="visit(me, m)" pick="m:mark"/></repeat></plan><plan name="shout" roles="me:character"><repeat><do action="cry(me)"/></repeat></plan>
            <character name="crier" in="square" at="3 2" plan="shout(me)"/><character name="slow" count="150" in="square" {senses} plan="roam(me)"/><character name="fast" count="9" speed="400" in="square" {senses} plan="roam(me)"/>
            <reaction name="heed" on="cry(_)" {by} effect="world.paid += 1"/>"#
        );
        play(&body, &[]).assert_finally(
            "world.paid == world.owed and world.paid over 500 and world.paid under 5000",
        );
    }
}

#[test]
fn a_belief_is_kept_up_to_date_wherever_it_is_asked_for() {
    const SECRET: &str = r#"<place name="hall"/><place name="yard"/><place name="shed"/>
        <way between="hall yard"/><way between="hall shed"/>
        <property name="secret" of="character" type="place"/><given effect="bo.secret = yard"/>
        <action name="move_it" roles="me:character" takes="1s" effect="me.secret = shed"/>
        <character name="ann" in="hall"/><character name="bo" in="hall" plan="hide(me)"/>
        <plan name="hide" roles="me:character"><do action="move_it(me)"/></plan>"#;
    let event = |act: &str| {
        format!(
            r#"<event name="hunt" roles="me:character" planned="false" trigger="me == ann and now over 3s and me.place == hall"><do action="{act}"/></event>"#
        )
    };
    let in_an_argument =
        play(&(SECRET.to_owned() + &event("go(me, believes(me, bo.secret))")), &[]);
    assert_mentions(&in_an_argument.story(), &["go(ann, shed)"]);

    let confide = r#"<property name="told"/><action name="confide" roles="me:character"
        effect="tells(me, if believes(me, bo.secret) == shed then cy else bo, me.told)"/>
        <character name="cy" in="yard"/><given effect="believes(cy, ann.told) = true"/>"#;
    play(&(SECRET.to_owned() + confide + &event("confide(me)")), &[])
        .assert_finally("not believes(cy, ann.told)");

    let obstacle = r#"<action name="dig" roles="me:character"><obstacle name="no_spade" when="true">
        <line by="me" when="believes(me, bo.secret) == shed">It is in the shed.</line></obstacle></action>"#;
    let in_an_obstacle = play(&(SECRET.to_owned() + obstacle + &event("dig(me)")), &[]);
    assert_mentions(&in_an_obstacle.lines().concat(), &["It is in the shed."]);

    let rule = r#"<include library="narrative"/><predicate name="tutted" of="task" past="true"/>
        <action name="sneak" roles="me:character" takes="1s" interest="1"/>
        <rule name="tut" roles="me:character to:character what:task" appeal="5" effect="heard(to, me, tutted(what)) = true"
              when="doer(what) == to and knows(me, finished(what)) and doer(what).secret == shed and not heard(to, me, tutted(what))"/>"#;
    let with_a_task = SECRET.replace(
        r#"<do action="move_it(me)"/>"#,
        r#"<all><do action="sneak(me)"/><do action="move_it(me)"/></all>"#,
    );
    assert_mentions(&play(&(with_a_task + rule), &[]).story(), &["tut(ann, bo, sneak(bo))"]);
}
