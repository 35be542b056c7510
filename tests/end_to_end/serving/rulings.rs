//! What an engine is told of the director's rulings.

use super::{Theatre, of_type};
use crate::weighing::{STUDY, starved};
use greenroom::Scenario;
use serde_json::{Value, json};

fn bank() -> Theatre {
    let mut theatre = Theatre::of(&Scenario::stock("bank").unwrap(), 1, &[]);
    theatre.tick(0.2);
    theatre
}

fn rulings(messages: &[Value]) -> Vec<Value> {
    of_type(messages, "ruling").into_iter().cloned().collect()
}

#[test]
fn an_intervention_names_its_failure_mode_and_one_whose_turn_comes_later_is_answered_again() {
    let (mut theatre, shot) = (bank(), "shoot(player, quill, revolver)");
    theatre.send(json!({"type": "attempt", "id": 1, "act": shot}));
    assert_eq!(
        rulings(&theatre.say(json!({"type": "attempt", "id": 2, "act": "buy(player)"}))),
        [
            json!({"type": "ruling", "id": 1, "act": shot, "allowed": false, "instead": "miss(nell, revolver)"}),
            json!({"type": "ruling", "id": 2, "act": "buy(player)", "allowed": true})
        ]
    );
    assert_eq!(
        rulings(&theatre.tick(2.0)),
        [
            json!({"type": "ruling", "act": "buy(nell)", "allowed": false, "instead": "refund(nell)"})
        ]
    );
}

#[test]
fn a_pose_or_a_happening_that_is_the_players_step_counts_as_its_event() {
    let mut theatre = bank();
    theatre.say(json!({"type": "pose", "who": "nell", "place": "strongroom"}));
    assert_eq!(
        theatre.story(),
        "done go(nell, strongroom); done head_for(nell, strongroom, lobby)"
    );
    theatre.tick(35.0);
    theatre.say(json!({"type": "happened", "act": "shoot(nell, quill, revolver)"}));
    theatre.say(json!({"type": "happened", "act": "telephone(nell)"}));
    assert!(
        theatre.story().ends_with(
            "stop_thief(nell, quill, revolver); done telephone(nell); done report(nell)"
        )
    );
    assert_eq!(theatre.journal().last().unwrap()["ending"], "foiled");
}

#[test]
fn what_has_happened_is_accommodated_however_ruinous() {
    let mut theatre = bank();
    theatre.say(json!({"type": "happened", "act": "shoot(nell, quill, revolver)"}));
    theatre.tick(1.0);
    assert_eq!(
        (theatre.ask("quill.dead"), of_type(&theatre.journal(), "no_plan").len()),
        (json!(true), 1)
    );
}

#[test]
fn a_step_into_a_room_can_be_met_with_a_failure_mode_and_the_player_is_put_back() {
    let mut theatre = Theatre::new(
        r#"<place name="hall"/><place name="attic"/><way between="hall attic"/><character name="pat" in="hall"/>
        <player is="pat" may="go"/><property name="seen" of="place"/><action name="stumble" roles="me:character"/>
        <action name="go" roles="me:character to:place" at="to" effect="to.seen = true"><instead action="stumble(me)"/></action>
        <event name="reveal" when="not attic.seen"><wait for="20s"/></event><director><goal event="reveal"/></director>"#,
        &[],
    );
    theatre.tick(0.2);
    let heard = theatre.say(json!({"type": "pose", "who": "pat", "place": "attic"}));
    assert_eq!(rulings(&heard)[0]["instead"], "stumble(pat)");
    assert_eq!(
        (&of_type(&heard, "pose")[0]["place"], theatre.story().as_str()),
        (&json!("hall"), "done stumble(pat)")
    );
}

#[test]
fn a_player_whom_the_engine_walks_toward_a_threat_is_headed_off_too() {
    let page = crate::docs::page_scenario(include_str!("../../../docs/mediation.md"));
    let mut theatre = Theatre::of(&Scenario::parse(&page).unwrap(), 1, &[]);
    theatre.tick(0.2);
    theatre.say(json!({"type": "pose", "who": "heir", "place": "study"}));
    theatre.tick(15.0);
    assert_eq!(theatre.story(), "done go(heir, study); done offer_tea(effie, heir)");
}

#[test]
fn a_refusal_is_in_the_language_of_the_story() {
    let french = Scenario::stock("elevenses").unwrap().in_language("fr").unwrap();
    let mut theatre = Theatre::of(&french, 1, &[]);
    let answer =
        rulings(&theatre.say(json!({"type": "attempt", "id": 1, "act": "resist(player)"})));
    assert_eq!(
        (&answer[0]["allowed"], &answer[0]["why"]),
        (&json!(false), &json!("ce n'est pas possible"))
    );
}

#[test]
fn an_attempt_that_needs_a_long_search_is_allowed_for_now_and_answered_again() {
    let (mut theatre, act) = (Theatre::of(&starved(STUDY), 1, &[]), "smash(player, candle)");
    theatre.say(json!({"type": "set", "effect": "lamp.broken = true"}));
    theatre.tick(8.0);
    assert_eq!(
        rulings(&theatre.say(json!({"type": "attempt", "id": 1, "act": act}))),
        [json!({"type": "ruling", "id": 1, "act": act, "allowed": true})]
    );
    assert_eq!(
        rulings(&theatre.tick(8.0)),
        [
            json!({"type": "ruling", "act": "smash(pat, candle)", "allowed": false, "instead": "wobble(pat, candle)"})
        ]
    );
}

#[test]
fn a_step_into_a_room_that_needs_a_long_search_counts_only_once_it_has_been_allowed() {
    let body = STUDY.replace("not it.lit", "not it.lit and (it == lamp or not world.draught)")
        + r#"<property name="draught" of="world"/>
        <action name="go" roles="me:character to:place" at="to" effect="world.draught = true"><instead action="hum(me)"/></action>"#;
    for (effect, then, place, is_put_back) in [
        ("lamp.broken = false", "study", "study", false),
        ("lamp.broken = true", "study", "hall", true),
        ("lamp.broken = false", "hall", "hall", false),
    ] {
        let mut theatre = Theatre::of(&starved(&body), 1, &[]);
        theatre.say(json!({"type": "set", "effect": effect}));
        theatre.tick(8.0);
        let heard = theatre.say(json!({"type": "pose", "who": "pat", "place": "study"}));
        assert_eq!(
            (&rulings(&heard)[0]["allowed"], theatre.ask("pat.place")),
            (&json!(true), json!("hall"))
        );
        let mut heard = theatre.say(json!({"type": "pose", "who": "pat", "place": then}));
        heard.extend(theatre.tick(8.0));
        let put_back = of_type(&heard, "pose").iter().any(|it| it["who"] == "pat");
        assert_eq!((theatre.ask("pat.place"), put_back), (json!(place), is_put_back), "{effect}");
        assert_eq!(
            (theatre.ask("world.draught"), rulings(&heard).len()),
            (json!(place == "study"), is_put_back.into())
        );
    }
}
