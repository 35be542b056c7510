//! A player who leaves an event that they were at in person, and answers that two choices share.

use crate::{command::Folder, support::*};

fn house(attributes: &str) -> String {
    format!(
        r#"<place name="near"/> <place name="mid"/> <place name="far"/> <way between="near mid"/> <way between="mid far"/>
        <character name="insp" in="near"/> <character name="ann" in="near"/> <player is="insp"/> <action name="hum" roles="me:character" takes="1s"/>
        <event name="talk" roles="who:character" planned="false" trigger="who == ann" {attributes}>
            <line by="who" to="insp">What is it?</line> <choice who="insp"><option name="bye"/></choice></event>"#
    )
}

#[test]
fn it_waits_until_they_come_back_and_neither_fetches_them_nor_calls_after_them() {
    for attributes in ["", r#"at="who""#, r#"at="near""#] {
        let moves = [
            attempt(4.0, "go(insp, far)"),
            attempt(35.0, "go(insp, near)"),
            attempt(58.0, "bye(insp)"),
        ];
        let away = play(&house(attributes), &moves[..1]);
        assert_eq!(away.times("started talk(ann)"), [0.0], "{attributes}");
        away.assert_finally("insp.place == far");
        let back = play(&house(attributes), &moves);
        assert_eq!(back.times("started talk(ann)")[1..], [back.time("go(insp, near)")]);
        assert_eq!(back.times("talk(ann)"), [58.0]);
    }
}

#[test]
fn one_that_was_held_from_afar_or_that_they_have_not_left_goes_on_at_once() {
    let afar = house("").replace(r#"name="ann" in="near""#, r#"name="ann" in="far""#);
    for story in [afar, house("")] {
        assert_eq!(
            play(&story, &[attempt(4.0, "hum(insp)")]).times("started talk(ann)"),
            [0.0, 5.0]
        );
    }
}

#[test]
fn one_whose_choice_has_a_timeout_fetches_them_so_that_the_story_can_end() {
    let story = house(r#"at="near""#).replace("<choice", r#"<choice timeout="9s" default="bye""#);
    assert_eq!(play(&story, &[attempt(4.0, "go(insp, far)")]).times("talk(ann)").len(), 1);
}

#[test]
fn an_answer_that_counts_itself_and_is_in_two_choices_gets_a_warning() {
    let event = |name: &str, answer: &str| {
        format!(
            r#"<event name="{name}" planned="false" trigger="true"><choice who="d"><option name="{answer}" when="times({answer}) == 0"/></choice></event>"#
        )
    };
    for (second, warns) in [("weather", true), ("news", false)] {
        let story = format!(
            r#"<character name="d"/> <player is="d"/> {}{}"#,
            event("e1", "weather"),
            event("e2", second)
        );
        let (_, printed, errors) =
            Folder::with(&[("talk.xml", &wrap(&story))]).type_in("check talk.xml");
        assert_eq!((printed + &errors).contains("another choice has an answer \"weather\""), warns);
    }
}
