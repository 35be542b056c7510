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
