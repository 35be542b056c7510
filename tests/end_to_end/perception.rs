//! Hiding, overhearing, and taking one thing for another.

use crate::support::*;
use greenroom::{Scenario, Story};

const ROOMS: &str = r#"<place name="a"/> <place name="b"/> <place name="c"/> <place name="d"/>"#;

#[test]
fn a_sound_loses_a_step_at_each_way_and_two_at_a_closed_door() {
    for (first, expected) in [
        (r#"<way between="a b"/>"#, ["", "a", "ab", "abc"]),
        (r#"<door name="x" between="a b" closed="true"/>"#, ["", "a", "a", "ab"]),
        (r#"<way between="a b" muffles="0"/>"#, ["", "ab", "abc", "abcd"]),
        (r#"<way between="a b" muffles="if from == a then 3 else 0"/>"#, ["", "a", "a", "a"]),
    ] {
        for (loudness, expected) in ["whisper", "normal", "loud", "shout"].into_iter().zip(expected)
        {
            let ears = ["a", "b", "c", "d"]
                .map(|it| format!(r#"<character name="in_{it}" in="{it}"/>"#))
                .concat();
            let episode = play(
                &format!(
                    r#"{ROOMS} {first} <way between="b c"/> <way between="c d"/> {ears} <character name="me1" in="a"/> <player is="me1"/>
                    <property name="heard"/> <action name="speak" roles="me:character" loudness="{loudness}"/>
                    <reaction on="speak(?who)" by="hearing" when="who != me" effect="me.heard = true"/>"#
                ),
                &[attempt(1.0, "speak(me1)")],
            );
            let heard: String =
                episode.of_type("reacted").map(|it| &it["who"].as_str().unwrap()[3..]).collect();
            assert_eq!(heard, expected, "{loudness} through {first}");
        }
    }
}

#[test]
fn a_radius_of_hearing_grows_with_loudness_in_a_crowd_too() {
    for (loudness, reach) in [("normal", 2), ("loud", 4), ("shout", 6)] {
        let episode = play_seed(
            &scenario(&format!(
                r#"<place name="field" size="40 40"/> <character name="crier" in="field" hearing="2"/> <player is="crier"/>
                <character name="ear" count="300" in="field" hearing="2"/> <property name="heard"/>
                <action name="cry" roles="me:character" loudness="{loudness}"/> <reaction on="cry" by="hearing" effect="me.heard = true"/>"#
            )),
            1,
            &[attempt(59.0, "cry(crier)")],
        );
        episode.assert_finally(&format!(
            "every(c in character: c.heard == (distance(c, crier) at most {reach}))"
        ));
        episode.assert_finally("count(c in character: c.heard) over 2");
    }
}

#[test]
fn a_watcher_sees_into_the_next_room_when_its_light_goes_on_and_is_not_seen() {
    let episode = play(
        &format!(
            r#"{ROOMS} <property name="lit" of="place"/> <way between="a b" sight="from == a and to.lit"/>
            <character name="spy" in="a" plan="watch(me)"/> <character name="mark" in="c"/> <action name="nod" roles="me:character"/>
            <plan name="watch" roles="me:character"><wait until="mark.place == b"/><do action="nod(me)"/></plan>"#
        ),
        &[set(1.0, "mark.place = b"), set(5.0, "b.lit = true; a.lit = true")],
    );
    assert_eq!(episode.times("nod(spy)"), [5.0]);
    episode.assert_finally("sees(spy, mark) and not sees(mark, spy)");
}

const TRUNK: &str = r#"<place name="attic"/> <place name="hall"/> <place name="yard"/> <way between="attic hall"/> <way between="hall yard"/>
    <prop name="trunk" in="attic"/> <place name="inside"/> <character name="porter" in="attic"/> <player is="porter"/>"#;

#[test]
fn someone_climbs_in_is_carried_off_and_climbs_out_somewhere_else() {
    let episode = play(
        &format!(
            r#"{TRUNK} <way between="trunk inside"/> <character name="imp" in="hall" plan="ride(me)"/>
            <plan name="ride" roles="me:character"><do action="go(me, inside)"/><wait for="30s"/><do action="go(me, hall)"/></plan>"#
        ),
        &[
            attempt(12.0, "take(porter, trunk)"),
            attempt(14.0, "go(porter, yard)"),
            attempt(15.0, "drop(porter, trunk)"),
        ],
    );
    assert_eq!(episode.route("imp"), ["attic", "inside", "yard", "hall"]);
    episode.assert_finally("distance(inside, trunk) == 0");
}

#[test]
fn a_lid_keeps_them_in_and_a_search_passes_them_by() {
    let episode = play(
        &format!(
            r#"{TRUNK} <door name="lid" between="inside trunk"/> <character name="imp" in="inside" plan="escape(me)"/>
            <character name="nanny" in="yard" plan="seek(me)" set="believes(me, imp.place) = unknown"/>
            <action name="scold" roles="me:character it:character" at="it"/>
            <plan name="seek" roles="me:character"><do action="scold(me, imp)"/></plan>
            <plan name="escape" roles="me:character"><wait for="40s"/><do action="go(me, hall)"/></plan>"#
        ),
        &[set(30.0, "lid.closed = true")],
    );
    assert_eq!(episode.story(), "failed scold(nanny, imp); failed go(imp, hall)");
    assert_eq!(episode.route("nanny"), ["hall", "attic"]);
}

#[test]
fn nobody_climbs_into_what_they_hold_and_a_prop_inside_itself_opens_on_nothing() {
    let body = format!(r#"{TRUNK} <way between="trunk inside"/>"#);
    let held =
        play(&body, &[attempt(1.0, "take(porter, trunk)"), attempt(2.0, "go(porter, inside)")]);
    assert_eq!(held.story(), "take(porter, trunk); failed go(porter, inside)");
    play(&body, &[set(1.0, "trunk.place = inside")]).assert_finally("not reaches(porter, inside)");
    play(&body, &[set(1.0, "trunk.place = none")]).assert_finally("not reaches(porter, inside)");
}

#[test]
fn a_hiding_place_is_sought_where_its_prop_was_last_seen() {
    let episode = play(
        &format!(
            r#"{TRUNK} <way between="trunk inside"/> <place name="cellar"/> <character name="imp" in="yard" plan="stow(me)"/>
            <plan name="stow" roles="me:character"><wait for="5s"/><do action="go(me, inside)"/></plan>"#
        ),
        &[set(1.0, "trunk.place = cellar")],
    );
    assert_eq!(
        (episode.route("imp"), &*episode.story()),
        (vec!["hall", "attic"], "failed go(imp, inside)")
    );
}

#[test]
fn the_director_follows_a_hiding_place_that_has_been_moved() {
    let episode = play(
        &format!(
            r#"{TRUNK} <way between="trunk inside"/> <place name="cellar"/> <character name="imp" in="yard"/>
            <event name="stow"><walk who="imp" to="inside"/></event> <director><goal when="imp.place == inside"/></director>
            <given effect="trunk.place = cellar"/>"#
        ),
        &[set(10.0, "trunk.place = hall")],
    );
    assert_eq!(
        (episode.of_type("no_plan").count(), episode.route("imp")),
        (1, vec!["hall", "inside"])
    );
}

const MASQUE: &str = r#"<place name="hall"/> <place name="garden"/> <way between="hall garden"/> <property name="masked"/> <property name="rich"/>
    <character name="count" in="garden"/> <character name="valet" in="hall" set="masked = true"/> <player is="valet"/>"#;

#[test]
fn an_act_goes_to_the_double_who_is_called_by_the_wrong_name() {
    let episode = play(
        &format!(
            r#"{MASQUE} <guise of="x:character" as="count" when="x.masked"/> <place name="gate"/> <way between="gate hall"/>
            <character name="banker" in="gate" plan="settle(me)"/> <action name="gloat" roles="me:character" when="count.rich"/>
            <action name="pay" roles="me:character to:character" at="to" effect="to.rich = true">
              <line by="me" to="to">Yours, [to].</line><line>[to] pockets it.</line></action>
            <plan name="settle" roles="me:character"><do action="pay(me, count)"/><do action="gloat(me)"/></plan>"#
        ),
        &[],
    );
    assert_eq!(episode.story(), "pay(banker, valet); failed gloat(banker)");
    assert_eq!(episode.lines(), ["Yours, Count.", "Valet pockets it."]);
    let mistake = episode.of_type("mistook").next().unwrap();
    assert_eq!([&mistake["who"], &mistake["thing"], &mistake["for"]], ["banker", "valet", "count"]);
    episode.assert_finally("valet.rich and believes(banker, count.rich and count.place == hall)");
}

#[test]
fn the_disguised_are_not_found_until_they_unmask() {
    let body = format!(
        r#"{MASQUE} <guise of="valet" as="count" when="valet.masked"/> <character name="cook" in="hall" plan="seek(me)"/>
        <action name="scold" roles="me:character it:character" at="it"/>
        <plan name="seek" roles="me:character"><do action="scold(me, valet)" retry="20s"/></plan>"#
    );
    assert_eq!(
        play(&body, &[set(15.0, "valet.masked = false")]).story(),
        "failed scold(cook, valet); scold(cook, valet)"
    );
}

#[test]
fn a_voice_gives_away_what_the_eye_does_not() {
    let episode = play(
        &format!(
            r#"{MASQUE} <guise of="valet" as="count" by="sight"/> <place name="stairs"/> <way between="stairs hall"/>
            <character name="near" in="hall"/> <character name="far" in="stairs"/> <property name="blames" type="character"/>
            <action name="swear" roles="me:character" loudness="loud"/> <reaction on="swear(?who)" effect="me.blames = who"/>"#
        ),
        &[attempt(1.0, "swear(valet)")],
    );
    episode.assert_finally("near.blames == count and far.blames == valet and valet.blames == valet and count.blames == valet");
}

#[test]
fn the_wrong_suitcase_is_carried_home_and_handed_over() {
    let episode = play(
        r#"<prop name="mine"/> <prop name="yours"/> <guise of="mine" as="yours"/> <guise of="yours" as="mine"/>
        <character name="ann" plan="travel(me)"/> <character name="bo"/>
        <plan name="travel" roles="me:character"><do action="take(me, mine)"/><do action="give(me, mine, bo)"/></plan>"#,
        &[],
    );
    assert_eq!(episode.story(), "take(ann, yours); give(ann, yours, bo)");
    episode.assert_finally("yours.holder == bo and believes(ann, mine.holder == bo)");
}

#[test]
fn a_double_never_fills_a_role_that_it_does_not_fit() {
    let episode = play(
        r#"<kind name="priest" is="character"/> <property name="vows" of="priest" type="number"/> <property name="saw" type="priest"/>
        <character name="abbot" kind="priest"/> <character name="cook"/> <character name="boy"/> <player is="abbot"/> <guise of="abbot" as="cook"/>
        <action name="swear" roles="me:priest" effect="me.vows += 1"/> <reaction for="boy" on="swear(?who)" effect="me.saw = who"/>"#,
        &[attempt(1.0, "swear(abbot)")],
    );
    episode.assert_finally("boy.saw == abbot and seems(boy, abbot) == cook");
}

#[test]
fn what_cannot_be_meant_is_refused() {
    for (body, message) in [
        (
            r#"<character name="a"/><character name="b"/><guise of="a" as="b" when="sees(me, a)"/>"#,
            "cannot ask sees",
        ),
        (
            r#"<character name="a"/><prop name="b"/><guise of="a" as="b"/>"#,
            "this needs a character",
        ),
        (r#"<place name="a"/><place name="b"/><guise of="a" as="b"/>"#, "only be misheard"),
        (
            r#"<place name="a"/><place name="b"/><way between="a b" sight="true" see-through="true"/>"#,
            "already says",
        ),
        (
            r#"<place name="a"/><place name="b"/><prop name="p" in="a"/><way between="p b"/><way between="a b"/>"#,
            "no other way",
        ),
        (
            r#"<action name="a" roles="me:character" loudness="ff"/>"#,
            "one of whisper, normal, loud, shout",
        ),
    ] {
        assert_mentions(&refusal(body), &[message]);
    }
}

/// Whatever is moved, shut or disguised, and whenever: no panic, and saves make no difference.
#[test]
fn random_farces_go_the_same_way_through_saves() {
    let scenario = Scenario::parse(&wrap(
        r#"<place name="a"/> <place name="b"/> <place name="c"/> <way between="a b" sight="world.lit"/> <door name="d" between="b c"/>
        <prop name="box" in="a"/> <prop name="bag" in="b"/> <place name="in_box"/> <place name="in_bag"/>
        <door name="lid" between="box in_box" sight="from == in_box"/> <way between="bag in_bag"/>
        <property name="lit" of="world"/> <property name="masked"/>
        <guise of="x:character" as="ann" when="x.masked"/> <guise of="box" as="bag" when="not world.lit"/>
        <character name="ann" in="a" plan="roam(me)"/> <character name="imp" count="3" in="b" plan="roam(me)"/>
        <action name="hail" roles="me:character it:character" at="it" takes="1s" loudness="loud" effect="it.masked = not it.masked"/>
        <action name="flick" roles="me:character" takes="1s" effect="world.lit = not world.lit; lid.closed = chance(0.3); d.closed = chance(0.2)"/>
        <reaction on="hail(_, ?whom)" when="whom != me and times(hail(_, whom)) under 2" do="flick(me)"/>
        <plan name="roam" roles="me:character"><repeat><wait for="0.2s..2s"/><any>
          <do action="go(me, it)" pick="it:place" cost="random(0, 1)"/> <do action="take(me, it)" pick="it:prop" cost="random(0, 1)"/>
          <do action="drop(me, it)" pick="it:prop" cost="random(0, 1)"/> <do action="hail(me, it)" pick="it:character" when="it != me" cost="random(0, 1)"/>
          <do action="flick(me)" cost="random(0, 1)"/></any></repeat></plan>"#,
    ))
    .unwrap();
    let (mut mistakes, mut hidings) = (0, 0);
    for seed in 1..=40 {
        let mut broken = Episode::new(Story::new(&scenario, seed));
        broken.saves_every = Some(1.9);
        let unbroken = play_seed(&scenario, seed, &[]);
        let broken = perform(broken, &[]).unwrap();
        let difference = broken.entries.iter().zip(&unbroken.entries).find(|(a, b)| a != b);
        assert_eq!(difference, None, "seed {seed}");
        mistakes += unbroken.of_type("mistook").count();
        hidings += unbroken.of_type("moved").filter(|it| it["to"] == "in_bag").count();
    }
    assert!(mistakes > 40 && hidings > 40, "{mistakes} {hidings}");
}

#[test]
fn one_who_waits_on_how_things_seem_is_woken_when_the_truth_changes() {
    for condition in ["seems(me, bo) == cy", "believes(player, world.dark)"] {
        let body = format!(
            r#"<place name="hall"/><property name="dark" of="world"/><player may="nod"/><action name="nod" roles="me:character"/>
            <character name="ann" in="hall" plan="p(me)"/><character name="bo" in="none"/><character name="cy" in="none"/>
            <guise of="bo" as="cy" when="world.dark"/>
            <plan name="p" roles="me:character"><do action="nod(me)" when="{condition}"/></plan>"#
        );
        let episode = crate::support::play(&body, &[crate::support::set(5.0, "world.dark = true")]);
        assert_eq!(episode.time("nod(ann)"), 5.0, "{condition}");
    }
}
