//! Saving and loading. Every story played through `support::play` is also played through saves.

mod edits;

use crate::support::*;
use greenroom::{Input, Scenario, Story};

fn theft() -> [Timed; 2] {
    [attempt(2.0, "take(player, diary)"), (9.0, Input::spawn("twin", "diary", "hall"))]
}

#[test]
fn saved_and_loaded_at_every_tick_a_story_goes_on_as_the_unbroken_one_does() {
    for (name, seeds, every) in [("dinner", 1..=2, 1.0 / 30.0), ("sitcom", 1..=12, 2.9)] {
        let scenario = Scenario::stock(name).unwrap();
        for seed in seeds {
            let mut broken = Episode::new(reloaded(&Story::new(&scenario, seed)));
            broken.saves_every = Some(every);
            let (broken, unbroken) =
                (perform(broken, &theft()).unwrap(), play_seed(&scenario, seed, &theft()));
            assert_eq!(
                (broken.entries, broken.cues),
                (unbroken.entries, unbroken.cues),
                "{name}, seed {seed}"
            );
            assert_eq!(reloaded(&broken.story).ending(), unbroken.story.ending());
        }
    }
}

#[test]
fn every_stock_test_tells_the_same_story_through_saves() {
    for scenario in stock_episodes().map(|name| Scenario::stock(name).unwrap()) {
        for test in scenario.tests() {
            let mut broken = Episode::new(test.story(1));
            // The wedding is long, and has two hundred guests to write out each time.
            broken.saves_every =
                Some(if broken.story.pose("guest_1").is_some() { 97.3 } else { 7.3 });
            assert_eq!(
                perform(broken, &[]).unwrap().entries,
                perform(Episode::new(test.story(1)), &[]).unwrap().entries,
                "{}",
                test.name()
            );
        }
    }
}

fn dinner_at(seconds: f64) -> Story {
    let mut episode = Episode::new(Story::new(&Scenario::stock("dinner").unwrap(), 1));
    episode.advance(seconds).unwrap();
    episode.story
}

/// What follows when dinner is saved at `seconds` and loaded into `edited`, and what did not fit.
fn after_edit(seconds: f64, edited: &str) -> (Episode, Vec<String>) {
    let (story, misfits) =
        Story::load(&Scenario::parse(edited).unwrap(), &dinner_at(seconds).save().unwrap())
            .unwrap();
    (perform(Episode::new(story), &[]).unwrap(), misfits)
}

#[test]
fn one_save_loaded_twice_gives_two_stories_that_share_nothing() {
    let (save, dinner) = (dinner_at(3.0).save().unwrap(), Scenario::stock("dinner").unwrap());
    let ending = |inputs: &[Timed]| {
        perform(Episode::new(Story::load(&dinner, &save).unwrap().0), inputs)
            .unwrap()
            .story
            .ending()
            .map(String::from)
    };
    assert_eq!(
        [ending(&[set(4.0, "nina.jealous = 1")]), ending(&[])],
        [Some("turned_down".into()), Some("date".into())]
    );
}

#[test]
fn what_the_writer_adds_or_rewords_leaves_a_save_going_on_where_it_was() {
    let additions = r#"<property name="aaa" type="number"/><place name="attic" at="50 50"/><prop name="trunk" in="attic"/><character name="ghost" in="attic" set="aaa = 3"/>
        <action name="yawn" roles="me:character" takes="1s"/>"#;
    let edited = DINNER
        .replace("<!-- What can be true. -->", additions)
        .replace("leafs through", "flicks through")
        .replace(r#"<any name="learn her taste" done="me.knows_taste">"#, r#"<do action="yawn(me)"/><any name="learn her taste" done="me.knows_taste"><do action="yawn(me)" cost="0"/>"#);
    for seconds in [1.0, 7.0, 12.0, 17.0] {
        let (episode, misfits) = after_edit(seconds, &edited);
        assert_eq!(
            (Vec::from_iter(episode.acts()), misfits),
            (Vec::from_iter(after_edit(seconds, DINNER).0.acts()), vec![]),
            "at {seconds}"
        );
        episode.assert_finally("ghost.aaa == 3 and theo.has_date");
    }
}

#[test]
fn a_branch_with_no_name_is_known_again_by_what_is_in_it() {
    let body = |first: &str, more: &str| {
        let actions: String = ["a", "b", "c", "d"]
            .map(|name| format!(r#"<action name="{name}" roles="me:character" takes="2s"/>"#))
            .concat();
        format!(
            r#"{actions}<character name="ann" plan="p(me)"/><plan name="p" roles="me:character"><any>{first}<all cost="1"><do action="a(me)"/><do action="b(me)"/>{more}</all></any></plan>"#
        )
    };
    let mut episode = Episode::new(Story::new(&scenario(&body("", "")), 1));
    episode.advance(3.0).unwrap();
    let edited = scenario(&body(
        r#"<all><do action="c(me)"/><do action="c(me)"/></all>"#,
        r#"<do action="d(me)"/>"#,
    ));
    let rest =
        perform(Episode::new(Story::load(&edited, &episode.story.save().unwrap()).unwrap().0), &[])
            .unwrap();
    assert_eq!((rest.story().as_str(), rest.time("b(ann)")), ("b(ann); d(ann)", 4.0));
}

#[test]
fn what_no_longer_fits_is_reported_and_the_story_goes_on() {
    let cases = [
        (
            DINNER.replace("<line>[me] leafs", "<line>Ahem.</line><line>[me] leafs"),
            "read(theo, diary) cannot go on from where it was",
        ),
        (DINNER.replace("read", "peruse"), "there is no longer an action \"read\""),
        (
            DINNER
                .replace("(me, diary)", "(me, journal)")
                .replace(", diary)", ", journal)")
                .replace("\"diary\"", "\"journal\""),
            "there is no longer anything called \"diary\"",
        ),
        (DINNER.replace("nosy", "curious"), "no longer has \"nosy\""),
        (DINNER.replace(r#"at="-6 -4""#, r#"at="-20 -4""#), "\"bedroom\" has been rebuilt"),
        (
            DINNER.replace("ask_to_dinner", "woo"),
            "theo no longer follows the plan \"ask_to_dinner\"",
        ),
        (
            DINNER.replace("learn her taste", "find out"),
            "the step of \"ask_to_dinner\" that theo was at is gone",
        ),
    ];
    for (edited, misfit) in cases {
        let (episode, misfits) = after_edit(7.0, &edited);
        assert_mentions(&misfits.join("\n"), &[misfit]);
        assert_eq!(episode.story.ending(), Some("date"), "{misfit}: {}", episode.story());
    }
}

#[test]
fn a_save_loads_into_any_edit_without_a_crash() {
    let (sitcom, mut random, mut loaded) = (Scenario::stock("sitcom").unwrap(), Random::new(2), 0);
    let read = |path: &str| {
        std::fs::read_to_string(format!("{}/scenarios/sitcom/{path}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    for seed in 1..=150 {
        let mut episode = Episode::new(Story::new(&sitcom, seed));
        episode.advance(random.below(150) as f64).unwrap();
        let (file, cut) = (
            random.pick(&["plans.xml", "plans.xml", "actions.xml", "world.xml"]),
            random.below(1000),
        );
        let edit = |path: &str| {
            let text = read(path);
            let is_whole = |line: &&str| line.ends_with("/>") || line.ends_with("</line>");
            let gone: Vec<&str> = text
                .lines()
                .filter(is_whole)
                .cycle()
                .skip(cut)
                .step_by(17)
                .take(if path == file { 3 } else { 0 })
                .collect();
            Some(
                text.lines()
                    .filter(|line| !gone.contains(line))
                    .collect::<Vec<_>>()
                    .join("\n")
                    .into(),
            )
        };
        if let Ok(edited) = Scenario::from_files("scenario.xml", edit) {
            let (story, _) = Story::load(&edited, &episode.story.save().unwrap()).unwrap();
            loaded += usize::from(perform(Episode::new(story), &[]).is_ok());
        }
    }
    assert!(loaded > 40, "{loaded}");
}

#[test]
fn a_save_that_is_damaged_or_of_another_version_is_refused() {
    let (save, dinner) = (dinner_at(7.0).save().unwrap(), Scenario::stock("dinner").unwrap());
    let cases = [
        (save[..save.len() / 2].to_string(), "not a whole Greenroom save"),
        (save.replacen("\"tick\":210", "\"tick\":21", 1), "checksum"),
        (save.replacen("\"version\":2", "\"version\":9", 1), "version 9"),
        (r#"{"format":"greenroom-save","version":3,"story":[]}"#.into(), "version 3"),
        (save.replacen("greenroom-save", "greenroom-recording", 1), "not a Greenroom save"),
    ];
    for (text, why) in cases {
        assert_mentions(&Story::load(&dinner, &text).unwrap_err().to_string(), &[why]);
    }
    let faster = Scenario::parse(&DINNER.replace("length=", "ticks=\"60\" length=")).unwrap();
    assert_mentions(&Story::load(&faster, &save).unwrap_err().to_string(), &["30 ticks a second"]);
    let reformatted =
        format!("\u{feff}{:#}", serde_json::from_str::<serde_json::Value>(&save).unwrap())
            .replace('\n', "\r\n");
    let reformatted = reformatted.replace(".0,", ",");
    assert_eq!(Story::load(&dinner, &reformatted).unwrap().0.time(), 7.0);
}

#[test]
fn one_who_was_in_a_place_that_is_gone_stands_where_they_now_begin() {
    let hall = r#"<place name="hall" at="0 0" size="4 4"/><character name="ann" in="hall"/>"#;
    let before = crate::support::scenario(&format!(r#"{hall}<place name="yard" at="90 0"/>"#));
    let (mut story, mut out) = (Story::new(&before, 1), greenroom::Outputs::new());
    story.advance(1.0, &[greenroom::Input::set("ann.place = yard")], &mut out).unwrap();
    let (story, _) = Story::load(&crate::support::scenario(hall), &story.save().unwrap()).unwrap();
    let pose = story.pose("ann").unwrap();
    assert!(pose.place == "hall" && pose.position[0].abs() <= 2.0, "{pose:?}");
}
