//! The stock town, which has no end, and is too large for the tests that play every stock story whole.

use crate::support::*;
use greenroom::{Input, Scenario, Story};

fn town() -> Episode {
    Episode::new(Story::new(&Scenario::stock("town").unwrap(), 1))
}

#[test]
fn its_morning_is_the_same_stepped_jumped_or_by_way_of_saves() {
    let (mut stepped, mut jumped, mut saved) = (town(), town(), town());
    (0..=1_800).for_each(|_| stepped.step(&[]).unwrap());
    jumped.advance(60.0).unwrap();
    // The first ticks are those in which most is paused.
    for _ in 0..12 {
        saved.step(&[]).unwrap();
        saved.story = reloaded(&saved.story);
    }
    saved.saves_every = Some(5.1);
    saved.advance(60.0 - saved.story.time()).unwrap();
    assert!(jumped.of_type("planned").count() > 2 && jumped.entries.len() > 3_000);
    for other in [stepped, saved] {
        let first = other.entries.iter().zip(&jumped.entries).find(|(a, b)| a != b);
        assert_eq!((first, other.entries.len()), (None, jumped.entries.len()));
        assert!(other.cues == jumped.cues);
    }
}

#[test]
fn a_thousand_set_out_over_a_few_ticks_and_those_at_the_inn_go_first() {
    let mut episode = town();
    episode.step(&[]).unwrap();
    let walks =
        |episode: &Episode| episode.cue_texts().iter().filter(|it| it.contains(" walk ")).count();
    let first = walks(&episode);
    assert!(episode.cue_texts().iter().any(|it| it.starts_with("lottie_goodtree walk")));
    episode.advance(1.0).unwrap();
    assert!(first < 500 && walks(&episode) > 950, "{first}, then {}", walks(&episode));
}

/// The stranger tries to arrest the first who begins this event.
fn arrest(event: &str) -> Episode {
    let mut episode = town();
    episode.advance(1.0).unwrap();
    let begun =
        episode.of_type("started").find(|it| it["act"].as_str().unwrap().starts_with(event));
    let who = begun.unwrap()["who"].as_str().unwrap().to_string();
    episode.step(&[Input::set(format!("stranger.place = {who}.place"))]).unwrap();
    episode.step(&[Input::attempt(format!("lock_up(stranger, {who})"))]).unwrap();
    episode.advance(10.0).unwrap();
    episode
}

#[test]
fn the_stranger_can_arrest_a_suitor_whose_sweetheart_could_do_the_asking_but_not_a_thief() {
    assert_eq!(arrest("gather_a_posy").rulings(), ["accommodation"]);
    assert_eq!(arrest("case_the_house").times("fumble(stranger)").len(), 1);
}

#[cfg(feature = "cli")]
#[test]
fn a_rumour_from_the_inn_is_followed_across_town() {
    const RUMOUR: &str = "finished(water_the_ale(ada_ashley))";
    let mut episode = town();
    episode.advance(180.0).unwrap();
    let is_far =
        |it: &&serde_json::Value| it["place"].as_str().is_some_and(|it| it.starts_with("mill_"));
    let told = episode
        .of_type("done")
        .filter(is_far)
        .filter_map(|it| it["act"].as_str()?.strip_prefix("inform("));
    let hearer = told
        .filter(|it| it.contains(RUMOUR))
        .filter_map(|it| it.split(", ").nth(1))
        .last()
        .unwrap();
    let asked = ["why", "town", hearer, "--knows", RUMOUR, "--at", "3m"];
    let (code, said, _) = crate::command::Folder::with(&[]).run(&asked);
    assert_eq!(code, 0);
    assert_mentions(
        &said,
        &["in inn, ", "is a witness: water_the_ale(ada_ashley)", "in mill_", hearer],
    );
    assert!(said.lines().count() >= 3, "{said}");
}

#[test]
fn a_list_of_choices_that_is_cut_keeps_the_one_who_is_in_the_room() {
    for (crowd, may) in [(3_000, "stun"), (900, "stun hail")] {
        let body = format!(
            r#"<place name="bridge"/><place name="hold"/><way between="bridge hold"/><character name="pilot" in="bridge"/>
            <character name="hand" count="{crowd}" in="hold"/><character name="zed" in="bridge"/><player is="pilot" may="{may}"/>
            <action name="stun" roles="me:character who:character" at="who"/><action name="hail" roles="me:character who:character" at="who"/>"#
        );
        let choices = Story::new(&scenario(&body), 1).choices();
        assert_eq!(choices.len(), 1_000);
        assert!(choices.iter().any(|it| it.act == "stun(pilot, zed)"));
    }
}
