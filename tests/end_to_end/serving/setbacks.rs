//! A game that blocks ways, unloads levels and takes people away does not stop anyone for good.

use super::{ERRAND, Theatre, done, hello, of_type, with};
use crate::support::{Episode, assert_mentions, on_seeds, perform, wrap};
use greenroom::Scenario;
use greenroom_bridge::Rules;
use greenroom_play::Premise;
use serde_json::{Value, json};

/// Dagny digs in one room and tips in the next, for ever.
const MINE: &str = r#"<place name="face" at="0 0" size="8 4"/> <place name="yard" at="8 0" size="8 4"/> <way between="face yard"/>
    <mark name="seam" in="face" at="-3 0"/> <mark name="cart" in="yard" at="11 0"/> <property name="ore" type="number"/>
    <character name="dagny" in="yard" at="11 1" plan="mining(me)"/>
    <action name="dig" roles="me:character" at="seam" takes="3s"/> <action name="tip" roles="me:character" at="cart" takes="2s" effect="me.ore += 1"/>
    <plan name="mining" roles="me:character"><repeat><do action="dig(me)"/><do action="tip(me)"/></repeat></plan>"#;

const SQUARE: &str = r#"<place name="square" size="20 20"/> <place name="inn"/> <way between="square inn"/> <player is="hero"/>
    <character name="hero" in="square" at="0 0"/> <character name="gwen" in="square" at="8 0"/> <character name="marta" in="square" at="0 8"/>
    <action name="chat" roles="me:character other:character" at="other"><line by="other">Hello.</line></action>"#;

fn lasting(body: &str) -> Scenario {
    Scenario::parse(&wrap(body).replace("\"1m\"", "\"none\"")).unwrap()
}

fn failed(cue: &Value) -> Value {
    json!({"type": "failed", "cue": cue["cue"], "why": "a cart"})
}

fn attempt(act: &str) -> Value {
    json!({"type": "attempt", "act": act})
}

/// Plays for so many seconds, and answers each awaited cue at once as `answer` says. Gives those cues.
fn answering(
    theatre: &mut Theatre,
    seconds: usize,
    answer: impl Fn(&Value) -> Value,
) -> Vec<Value> {
    let mut cues = Vec::new();
    for _ in 0..seconds * 2 {
        for cue in theatre.tick(0.5).into_iter().filter(|it| it["report"] == true) {
            theatre.send(answer(&cue));
            cues.push(cue);
        }
    }
    cues
}

#[test]
fn a_walk_that_fails_is_tried_again_ever_more_slowly_and_the_routine_outlives_its_last_try() {
    for reloads in [false, true] {
        let mut theatre = Theatre::of(&lasting(MINE), 1, &["walk"]);
        let mut walks = answering(&mut theatre, 6, failed);
        if reloads {
            assert_eq!(of_type(&theatre.reload(), "cue"), [&Value::Null; 0]);
        }
        walks.extend(answering(&mut theatre, 62, failed));
        let times = Vec::from_iter(walks.iter().map(|it| it["t"].as_f64().unwrap()));
        let pauses = Vec::from_iter(times.windows(2).map(|it| (it[1] - it[0] - 0.25).round()));
        assert_eq!(pauses[..6], [1.0, 2.0, 4.0, 8.0, 16.0, 32.0], "{times:?}");
        assert_eq!(theatre.story(), "failed dig(dagny)");
        let first = of_type(&theatre.journal(), "hindered")[0].clone();
        assert_eq!(
            (&first["why"], &first["seconds"]),
            (&json!("the engine could not perform it: a cart"), &json!(1.0))
        );
        assert_eq!(theatre.ask("dagny.place"), "yard", "she got through by the story's guess");
        answering(&mut theatre, 30, done);
        assert_eq!(theatre.ask("dagny.ore over 1"), true);
    }
}

#[test]
fn a_walk_that_is_never_answered_is_cancelled_and_does_not_arrive_by_guesswork() {
    let mut theatre = Theatre::open(&lasting(MINE), 1, Rules::default());
    theatre.send(with(hello(&["walk"]), json!({"patience": 2})));
    theatre.tick(0.1);
    let walk = theatre.cue("walk");
    theatre.tick(600.0);
    let cancel = of_type(&theatre.heard, "cancel")[0];
    assert_eq!((&cancel["cue"], &cancel["t"]), (&walk["cue"], &walk["timeout"]));
    assert_mentions(&of_type(&theatre.journal(), "hindered")[0].to_string(), &["never said"]);
    assert_mentions(&theatre.story(), &["failed dig(dagny)"]);
    answering(&mut theatre, 120, done);
    assert_eq!(theatre.ask("dagny.ore over 1"), true);
}

#[test]
fn any_other_cue_is_tried_again_only_if_the_engine_asks() {
    for retry in [true, false] {
        let mut theatre =
            Theatre::new(&ERRAND.replace(r#"<do action="take(me, cup)"/>"#, ""), &["say"]);
        let mut said = Vec::new();
        while said.is_empty() {
            said = answering(&mut theatre, 1, |cue| with(failed(cue), json!({"retry": retry})));
        }
        let again = answering(&mut theatre, 5, done);
        if retry {
            assert_eq!(
                [&again[0]["text"], &again[0]["seconds"]],
                [&said[0]["text"], &said[0]["seconds"]]
            );
            assert_ne!(again[0]["cue"], said[0]["cue"]);
        }
        let end = if retry { "done" } else { "failed" };
        assert_eq!(theatre.story(), format!("{end} tell(ann, bo)"));
        assert_eq!((again.len(), of_type(&theatre.journal(), "line").len()), (retry.into(), 1));
    }
}

#[test]
fn a_walk_changes_hands_both_ways_from_where_the_walker_is() {
    let mut theatre = Theatre::of(&lasting(MINE), 1, &[]);
    theatre.tick(2.0);
    let (first, at) =
        (theatre.cue("walk"), of_type(&theatre.heard, "pose").pop().unwrap()["at"].clone());
    let heard = theatre.say(json!({"type": "can", "who": "dagny", "can": ["walk"]}));
    let taken = theatre.cue("walk");
    assert_eq!(
        (&of_type(&heard, "cancel")[0]["cue"], &taken["report"]),
        (&first["cue"], &json!(true))
    );
    assert!(
        (taken["path"][0][0].as_f64().unwrap() - at[0].as_f64().unwrap()).abs() < 0.1,
        "{taken} {at}"
    );
    // Her level is unloaded while she is pausing at an obstacle.
    theatre.send(json!({"type": "pose", "who": "dagny", "at": [6, 1, 0]}));
    theatre.say(failed(&taken));
    theatre.say(json!({"type": "can", "who": "dagny", "can": []}));
    let given = theatre.cue("walk");
    assert_eq!((&given["path"][0], &given["report"]), (&json!([6.0, 1.0, 0.0]), &json!(false)));
    theatre.tick(30.0);
    assert_eq!(theatre.ask("dagny.ore"), 1.0);
}

#[test]
fn a_walk_to_a_place_may_end_anywhere_in_it() {
    let mut theatre = Theatre::new(SQUARE, &["walk"]);
    theatre.say(attempt("go(hero, inn)"));
    let walk = theatre.cue("walk");
    let end = Vec::from_iter(
        walk["path"]
            .as_array()
            .unwrap()
            .last()
            .unwrap()
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_f64().unwrap()),
    );
    theatre.send(json!({"type": "pose", "who": "hero", "at": [end[0] + 1.5, end[1] + 1.5, 0], "place": "inn"}));
    theatre.say(done(&walk));
    assert_eq!((&walk["anywhere"], theatre.story().as_str()), (&json!(true), "done go(hero, inn)"));
    theatre.say(attempt("chat(hero, gwen)"));
    assert_eq!(
        (&theatre.cue("walk")["to"], &theatre.cue("walk")["anywhere"]),
        (&json!("gwen"), &Value::Null)
    );
}

#[test]
fn an_act_of_the_players_that_the_game_is_holding_up_gives_way_to_their_next() {
    for wait in [0.0, 20.0] {
        let mut theatre = Theatre::new(SQUARE, &[]);
        theatre.send(json!({"type": "hold", "who": "gwen"}));
        theatre.say(attempt("chat(hero, gwen)"));
        theatre.tick(wait);
        theatre.say(attempt("chat(hero, marta)"));
        theatre.tick(25.0);
        assert_eq!(theatre.story(), "cancelled chat(hero, gwen); done chat(hero, marta)");
    }
    let mut theatre = Theatre::new(SQUARE, &["walk"]);
    theatre.say(attempt("chat(hero, gwen)"));
    theatre.say(failed(&theatre.cue("walk")));
    theatre.say(attempt("chat(hero, marta)"));
    assert_eq!(
        (theatre.story().as_str(), &theatre.cue("walk")["to"]),
        ("cancelled chat(hero, gwen)", &json!("marta"))
    );
}

#[test]
fn the_player_can_withdraw_all_that_has_not_begun_to_play() {
    let mut theatre = Theatre::new(SQUARE, &[]);
    theatre.send(attempt("chat(hero, gwen)"));
    theatre.say(attempt("chat(hero, marta)"));
    assert_eq!(of_type(&theatre.say(json!({"type": "withdraw"})), "cancel").len(), 1);
    theatre.tick(20.0);
    assert_eq!(
        (theatre.story().as_str(), theatre.ask("distance(hero, gwen) over 7")),
        ("cancelled chat(hero, gwen)", json!(true))
    );
    theatre.say(attempt("chat(hero, gwen)"));
    while theatre.tick(0.1).iter().all(|it| it["do"] != "say") {}
    theatre.say(json!({"type": "withdraw"}));
    theatre.tick(5.0);
    assert_mentions(&theatre.story(), &["done chat(hero, gwen)"]);
}

#[test]
fn a_rehearsal_fails_its_share_of_cues_and_a_save_changes_nothing_in_it() {
    let (mine, mut counts) =
        (Scenario::parse(&wrap(MINE).replace("\"1m\"", "\"10m\"")).unwrap(), [0, 0]);
    on_seeds(6, |random| {
        let mut story = greenroom::Story::new(&mine, random.below(999) as u64);
        assert!(
            Premise { fail_cues: Some(30), ..Premise::default() }.apply(story.as_mut()).is_empty()
        );
        let play = |saves_every| {
            perform(Episode { saves_every, ..Episode::new(story.clone()) }, &[]).unwrap()
        };
        let episode = play(None);
        assert_eq!(episode.entries, play(Some(7.3)).entries);
        episode.assert_finally("dagny.ore over 10");
        counts[0] += episode.of_type("hindered").count();
        counts[1] += 2 * episode.of_type("done").count();
    });
    let share = counts[0] as f64 / (counts[0] + counts[1]) as f64;
    assert!((0.24..0.36).contains(&share), "{counts:?}");
}

#[test]
fn a_walker_who_is_posed_as_their_walk_is_done_has_arrived_and_stays_where_they_really_are() {
    let body = r#"<place name="hall" size="20 20"/> <character name="hero" in="hall" at="0 0"/> <character name="bo" in="hall" at="3 0"/>
        <player is="hero"/> <action name="talk" roles="me:character to:character" at="to" takes="1s"/>"#;
    for (is_posed, metres) in [(true, 2.5), (false, 1.0)] {
        let mut theatre = Theatre::new(body, &["walk"]);
        theatre.say(json!({"type": "attempt", "act": "talk(hero, bo)"}));
        is_posed.then(|| theatre.send(json!({"type": "pose", "who": "hero", "at": [0.5, 0, 0]})));
        theatre.send(super::done(&theatre.cue("walk")));
        theatre.tick(2.0);
        assert_eq!(
            (theatre.story(), theatre.ask("distance(hero, bo)")),
            ("done talk(hero, bo)".into(), json!(metres))
        );
    }
}
