//! What a full search foresees of walks, and what it does when the world departs from its solution.

use crate::support::*;

/// Ida starts in the porch, and knocks on a gate before she calls out in the place that she is told to.
fn knocking(set: &str, side: &str, search: &str) -> Episode {
    let body = format!(
        r#"<place name="porch"/><place name="yard"/><place name="lane"/>{set}
        <character name="ida" in="porch" plan="p(me)"/>
        <action name="rap" roles="me:character" at="gate" takes="1s"/>
        <action name="call" roles="me:character" when="me.place == {side}" takes="1s"/>
        <plan name="p" roles="me:character" search="{search}"><do action="rap(me)"/><do action="call(me)"/></plan>"#
    );
    play(&body, &[])
}

#[test]
fn a_walk_to_a_door_is_foreseen_to_end_on_the_side_that_it_does() {
    let round = |yard: u32, lane: u32| {
        format!(
            r#"<way between="porch yard" length="{yard}"/><way between="porch lane" length="{lane}"/>"#
        )
    };
    let barred = r#"<door name="bar" between="porch yard" length="9" closed="true"/><way between="porch lane" length="40"/>"#;
    for (ways, side, other) in [
        (r#"<way between="porch yard"/>"#.into(), "yard", "lane"),
        (round(10, 30), "yard", "lane"),
        (round(30, 10), "lane", "yard"),
        (barred.into(), "lane", "yard"),
    ] {
        for between in ["yard lane", "lane yard"] {
            for closed in [false, true] {
                let set =
                    format!(r#"{ways}<door name="gate" between="{between}" closed="{closed}"/>"#);
                let _evidence = Evidence(&set);
                for search in ["realtime", "full"] {
                    assert_eq!(knocking(&set, side, search).story(), "rap(ida); call(ida)");
                }
                assert_eq!(knocking(&set, other, "full").story(), "");
            }
        }
    }
}

/// Ida means to do `first` and then read her letter at the inn, or else to sigh. `more` is declared beside her.
fn errand(first: &str, more: &str, inputs: &[Timed]) -> Episode {
    let body = format!(
        r#"<place name="house"/><place name="inn"/><way between="house inn" length="42"/><property name="calm"/>
        <character name="ida" in="house" plan="p(me)"/><prop name="letter" in="ida"/>
        <action name="dress" roles="me:character" takes="4s"/><action name="sigh" roles="me:character" takes="1s"/>
        <action name="read" roles="me:character" when="letter.holder == me" takes="1s"/>
        <plan name="p" roles="me:character" search="full">{first}
          <any><all><do action="go(me, inn)"/><do action="read(me)"/></all><do action="sigh(me)" cost="9"/></any>
        </plan>{more}"#
    );
    play(&body, inputs)
}

const DRESS: &str = r#"<do action="dress(me)"/>"#;
const LOSS: &str = "letter.place = none";

#[test]
fn a_solution_whose_later_step_is_spoilt_is_left_before_the_next_act() {
    assert_eq!(errand(DRESS, "", &[]).story(), "dress(ida); go(ida, inn); read(ida)");
    let spoilt = errand(DRESS, "", &[set(2.0, LOSS)]);
    assert_eq!(spoilt.story(), "dress(ida); sigh(ida)");
    assert_near(spoilt.time("sigh(ida)"), 5.0, 0.1);
    assert_eq!(errand(r#"<wait for="4s"/>"#, "", &[set(2.0, LOSS)]).story(), "sigh(ida)");
}

#[test]
fn a_walk_for_a_spoilt_solution_is_given_up_on_the_way() {
    let spoilt = errand(DRESS, "", &[set(8.0, LOSS)]);
    assert_eq!(spoilt.story(), "dress(ida); cancelled go(ida, inn); sigh(ida)");
    assert_near(spoilt.time("sigh(ida)"), 9.0, 0.1);
}

#[test]
fn a_change_that_spoils_nothing_or_is_undone_in_time_leaves_the_solution_alone() {
    for inputs in [
        vec![set(2.0, "ida.calm = true"), set(8.0, "ida.calm = false")],
        vec![set(1.0, LOSS), set(2.0, "letter.holder = ida")],
    ] {
        assert_eq!(errand(DRESS, "", &inputs).story(), "dress(ida); go(ida, inn); read(ida)");
    }
}

#[test]
fn one_who_has_lost_whom_they_walk_to_goes_on_looking() {
    let body = r#"<place name="a"/><place name="b"/><place name="c"/><way between="a b"/><way between="b c"/>
        <character name="ida" in="a" plan="p(me)"/><character name="jo" in="b"/>
        <action name="hail" roles="me:character" at="jo" takes="1s"/>
        <action name="hug" roles="me:character" when="jo.place == me.place" takes="1s"/>
        <plan name="p" roles="me:character" search="full"><do action="hail(me)"/><do action="hug(me)"/></plan>"#;
    assert_eq!(play(body, &[set(0.5, "jo.place = c")]).story(), "hail(ida); hug(ida)");
}

#[test]
fn an_effect_that_goes_by_chance_is_no_reason_to_search_again() {
    let body = r#"<property name="won"/><character name="ida" plan="p(me)"/>
        <action name="bow" roles="me:character" takes="1s"/><action name="toss" roles="me:character" takes="1s" effect="me.won = chance(0.5)"/>
        <plan name="p" roles="me:character" search="full"><do action="bow(me)"/><do action="toss(me)"/><do action="bow(me)" when="me.won"/></plan>"#;
    let stories = (1..=12).map(|seed| play_seed(&scenario(body), seed, &[]).story());
    let begun: Vec<String> = stories.filter(|story| !story.is_empty()).collect();
    assert!(begun.len() > 2 && begun.iter().all(|it| it.contains("toss")), "{begun:?}");
}

#[test]
fn a_later_step_is_not_spoilt_by_what_the_steps_before_it_will_have_mended() {
    for when in [
        "since(peer(me)) over 10",
        "distance(me, jo) under 3",
        "me.cross under 0.5",
        "times(rejoin(me)) == times(peer(me))",
    ] {
        let body = format!(
            r#"<place name="hall" size="30 30"/><mark name="sill" in="hall" at="12 12"/><mood name="cross" fades="10s"/>
            <character name="ida" in="hall" plan="p(me)"/><character name="jo" in="hall"/>
            <action name="hail" roles="me:character" at="jo" takes="1s"/>
            <action name="peer" roles="me:character" at="sill" takes="1s"/>
            <action name="mull" roles="me:character" takes="20s"/>
            <action name="rejoin" roles="me:character" at="jo" takes="1s"/>
            <action name="murmur" roles="me:character" when="{when}" takes="1s"/>
            <plan name="p" roles="me:character"><do action="hail(me)"/><call plan="q(me)"/></plan>
            <plan name="q" roles="me:character" search="SEARCH">
              <do action="peer(me)"/><do action="mull(me)"/><do action="rejoin(me)"/><do action="murmur(me)"/>
            </plan>"#
        );
        let _evidence = Evidence(&body);
        let [full, realtime] = ["full", "realtime"].map(|search| {
            let vexing = (8..14).map(|half| set(f64::from(half) * 2.0, "ida.cross = 1"));
            play(&body.replace("SEARCH", search), &Vec::from_iter(vexing)).time("murmur(ida)")
        });
        assert_eq!(full, realtime);
    }
}

#[test]
fn the_steps_of_a_node_that_has_come_to_be_done_spoil_nothing() {
    for lighting in [
        r#"<all done="world.lit"><do action="light(me)"/></all>"#,
        r#"<call plan="q(me)" done="world.lit"/>"#,
        r#"<all done="world.lit and me.rested"><do action="go(me, inn)"/><do action="rest(me)"/><do action="light(me)"/></all>"#,
    ] {
        let walk = if lighting.contains("go(") {
            ""
        } else {
            r#"<do action="go(me, inn)"/><do action="rest(me)"/>"#
        };
        let body = format!(
            r#"<place name="house"/><place name="inn"/><way between="house inn" length="30"/><property name="lit" of="world" type="flag"/>
            <character name="ida" in="house" plan="p(me)"/><character name="jo" in="house" plan="q(me)"/>
            <action name="light" roles="me:character" when="not world.lit" takes="1s" effect="world.lit = true"/>
            <property name="rested"/><action name="rest" roles="me:character" takes="1s" effect="me.rested = true"/>
            <action name="sit" roles="me:character" takes="1s"/>
            <plan name="q" roles="me:character"><do action="light(me)"/></plan>
            <plan name="p" roles="me:character" search="full">{walk}{lighting}<do action="sit(me)"/></plan>"#
        );
        assert_eq!(
            play(&body, &[]).story(),
            "light(jo); go(ida, inn); rest(ida); sit(ida)",
            "{lighting}"
        );
    }
}
