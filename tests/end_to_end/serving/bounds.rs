//! The limits on what a peer says and asks. Those on peers themselves are in `peers.rs`.

use super::*;
use crate::support::{assert_mentions, scenario};
use greenroom_bridge::limits::{LOAD_BYTES, MESSAGE_BYTES, WAITING_BYTES};
use greenroom_world::limits::{EXCUSE_LETTERS, EXCUSES, OFFERS};

#[test]
fn an_endless_line_gets_one_error_and_is_not_kept() {
    let mut theatre = Theatre::open(&scenario(ERRAND), 1, Rules::default());
    for _ in 0..100 {
        theatre.send_bytes(&[b'x'; 10_000]);
        assert!(theatre.hub.inbox(theatre.engine).unwrap().len() <= MESSAGE_BYTES);
    }
    assert_mentions(complaint(&theatre.heard), &["limit of 65536 bytes"]);
    assert_eq!(theatre.send_bytes(format!("x\n{}\n", hello(&[])).as_bytes())[0]["type"], "welcome");
    assert_mentions(
        complaint(&theatre.send(json!({"type": "set", "effect": " ".repeat(70_000)}))),
        &["limit of 65536 bytes"],
    );
    let save = theatre.send(json!({"type": "save"}))[0]["save"].as_str().unwrap().to_string()
        + &" ".repeat(70_000);
    assert_eq!(theatre.send(json!({"type": "load", "save": save}))[0]["type"], "welcome");
}

#[test]
fn messages_that_wait_for_a_tick_are_bounded() {
    let mut theatre = Theatre::new(ERRAND, &[]);
    let message = json!({"type": "release", "who": "bo", "padding": " ".repeat(60_000)});
    let taken = (0..1_000).take_while(|_| theatre.send(message.clone()).is_empty()).count();
    assert_eq!(taken, WAITING_BYTES / 60_150 + 1);
    theatre.tick(0.1);
    assert!(theatre.send(message).is_empty());
}

#[test]
fn a_load_may_be_long_but_not_endless() {
    let mut theatre = Theatre::new(ERRAND, &[]);
    let line = [&br#"{"type":"load","save":""#[..], &vec![b' '; LOAD_BYTES], b"\"}\n"].concat();
    assert_mentions(complaint(&theatre.send_bytes(&line)), &["limit of 67108864 bytes"]);
    assert_eq!(theatre.ask("cup.place"), "pantry");
}

#[test]
fn whatever_is_saved_can_be_loaded_however_long_and_after_the_end_too() {
    let mut theatre = Theatre::new(ERRAND, &[]);
    let save = |theatre: &mut Theatre| {
        theatre.send(json!({"type": "save"}))[0]["save"].as_str().unwrap().to_string()
    };
    let early = save(&mut theatre) + &" ".repeat(LOAD_BYTES);
    theatre.tick(60.0);
    let late = save(&mut theatre);
    let line = format!("{}\n", json!({"type": "load", "save": early}));
    let answers =
        line.as_bytes().chunks(LOAD_BYTES / 2 + 1).flat_map(|part| theatre.send_bytes(part));
    assert_eq!(Vec::from_iter(answers)[0]["type"], "welcome");
    assert_eq!(theatre.ask("cup.place"), "pantry");
    let answers = theatre.send(json!({"type": "load", "save": late}));
    assert_eq!((of_type(&answers, "welcome").len(), of_type(&answers, "error").len()), (1, 0));
    assert_eq!(theatre.ask("cup.holder"), "ann");
}

#[test]
fn so_many_reasons_for_failed_cues_are_kept_and_each_is_cut_short() {
    let body = r#"<character name="mob" count="1005" plan="p(me)"/>
        <action name="bow" roles="me:character" takes="9s"/><plan name="p" roles="me:character"><do action="bow(me)"/></plan>"#;
    let mut theatre = Theatre::new(body, &["animate"]);
    for cue in of_type(&theatre.tick(0.1), "cue") {
        let why = format!("{} {}", cue["cue"], "é".repeat(300));
        theatre.send(json!({"type": "failed", "cue": cue["cue"], "why": why}));
    }
    theatre.tick(0.1);
    let journal = theatre.journal();
    let failures = of_type(&journal, "failed");
    let reasons = failures.iter().filter_map(|it| it["why"].as_str()?.split_once("it: "));
    let letters = Vec::from_iter(reasons.map(|(_, why)| why.chars().count()));
    assert_eq!((failures.len(), letters), (1005, vec![EXCUSE_LETTERS; EXCUSES]));
    let limits = |name| of_type(&journal, "limit").iter().filter(|it| it["limit"] == name).count();
    assert_eq!((limits("excuse_letters"), limits("excuses")), (EXCUSES, 5));
}

#[test]
fn an_answer_says_when_there_are_more_acts_than_it_lists_or_casts_than_it_tried() {
    for (when, acts) in [("true", OFFERS), ("a != a", 0)] {
        let mut theatre = Theatre::new(
            &format!(
                r#"<place name="hall"/><prop name="pin" in="hall" count="5000"/><player may="swap"/>
                <action name="swap" roles="me:character a:prop b:prop" when="{when}"/>"#
            ),
            &[],
        );
        let answer = &theatre.send(json!({"type": "ask"}))[0];
        assert_eq!(
            (answer["acts"].as_array().unwrap().len(), &answer["more"]),
            (acts, &json!(true))
        );
    }
}
