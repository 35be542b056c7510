//! Bytes that are cut up, run together or wrong.

use super::{ERRAND, Theatre, complaint, done, hello, of_type};
use crate::support::{Random, assert_mentions, scenario};
use greenroom_bridge::Rules;
use serde_json::json;

#[test]
fn messages_mean_the_same_split_at_any_byte_or_run_together() {
    let text = format!(
        "\u{feff}{}\r\n\r\n{{\"type\":\"tick\",\"dt\":1}}\n{{\"type\":\"done\",\"cue\":1.0}}\r\n{{\"type\":\"ask\",\"id\":\"好🎭\"}}\n {{\"dt\":1e-1,\"type\":\"tick\",\"who\":7}} \n",
        hello(&["walk"])
    );
    let errand = scenario(ERRAND);
    let heard = |pieces: &mut dyn Iterator<Item = &[u8]>| {
        let mut theatre = Theatre::open(&errand, 1, Rules::default());
        pieces.flat_map(|piece| theatre.send_bytes(piece)).collect::<Vec<_>>()
    };
    let whole = heard(&mut [text.as_bytes()].into_iter());
    assert!(of_type(&whole, "error").is_empty() && of_type(&whole, "answer")[0]["id"] == "好🎭");
    assert!(whole.iter().any(|message| message["do"] == "attach"));
    assert_eq!(heard(&mut text.as_bytes().chunks(1)), whole);
    for at in 0..text.len() {
        assert_eq!(heard(&mut <[_; 2]>::from(text.as_bytes().split_at(at)).into_iter()), whole);
    }
}

#[test]
fn a_bad_line_gets_one_error_that_names_its_cause_and_the_next_is_understood() {
    let utf16: Vec<u8> = "{\"type\":\"save\"}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut theatre = Theatre::new(ERRAND, &[]);
    for (line, hint) in [
        (&b"{\"type\":"[..], "not a JSON object"),
        (b"[1]", "one JSON object"),
        (b"{}", "needs \"type\""),
        (b"{\"type\":\"dance\"}", "no message of type \"dance\""),
        (b"{\"type\":\"set\",\"effect\":\"\xE9\"}", "not UTF-8"),
        (b"{\"type\":\"tick\",\"dt\":NaN}", "no NaN"),
        (b"{\"type\":\"tick\",\"dt\":-Infinity}", "no NaN"),
        (b"{\"type\":\"tick\",\"dt\":1e999}", "number of seconds"),
        (b"{\"type\":\"tick\",\"dt\":-1}", "from 0 up"),
        (b"{\"type\":\"tick\",\"dt\":1,5}", "decimal comma"),
        (b"{\"type\":\"pose\",\"who\":\"bo\",\"at\":[1,5,0,2,5]}", "decimal comma"),
        (b"{\"type\":\"pose\",\"who\":\"bo\",\"at\":[1e9,0,0]}", "within 1000000 metres"),
        (b"{\"type\":\"bye\",\"stop\":True}", "lower case"),
        (b"{\"type\":\"done\",\"cue\":1.5}", "whole number"),
        (b"{\"type\":\"save\",\"id\":{}}", "a number or a string"),
        (b"{\"type\":\"save\"}{\"type\":\"save\"}", "line feed"),
        (b"\x10\0\0\0{\"type\":\"save\"}", "put_data"),
        (&utf16, "UTF-16"),
    ] {
        assert_mentions(complaint(&theatre.send_bytes(&[line, b"\n"].concat())), &[hint]);
        assert_eq!(theatre.ask("bo.place"), "hall");
    }
    // Neither of these need ever send a line end.
    for (start, hint) in
        [(&b"\x0f\0\0\0{\"type\":\"save\"}"[..], "put_utf8_string"), (&utf16, "UTF-16")]
    {
        assert_mentions(complaint(&Theatre::new(ERRAND, &[]).send_bytes(start)), &[hint]);
    }
}

#[test]
fn an_unknown_cue_is_an_error_and_a_repeated_or_late_answer_is_ignored() {
    let mut theatre = Theatre::new(ERRAND, &["walk"]);
    theatre.tick(0.1);
    assert_mentions(complaint(&theatre.say(json!({"type": "done", "cue": 99}))), &["no cue 99"]);
    let walk = theatre.cue("walk");
    theatre.heard.clear();
    theatre.send(done(&walk));
    theatre.say(json!({"type": "failed", "cue": walk["cue"]}));
    theatre.say(done(&walk));
    assert_eq!(
        (theatre.story().as_str(), of_type(&theatre.heard, "error").len()),
        ("done take(ann, cup)", 0)
    );
}

#[test]
fn a_fault_in_the_scenario_is_told_to_the_engine() {
    let body = r#"<place name="room"/> <character name="ann" in="room" plan="once(ann)"/>
        <behavior name="spin" roles="me:character"><repeat><cue name="blink"/></repeat></behavior>
        <action name="spin" roles="me:character" behavior="spin"/> <plan name="once" roles="me:character"><do action="spin(me)"/></plan>"#;
    let mut theatre = Theatre::new(body, &[]);
    assert_mentions(complaint(&theatre.tick(1.0)), &["spin(ann)", "takes no story time"]);
    let mut replay = greenroom::Replay::open(theatre.tape.0.borrow().as_bytes()).unwrap();
    assert!((0..9).any(|_| replay.advance(&mut greenroom::Outputs::new()).is_err()));
    assert!(theatre.hub.outbox(theatre.engine).is_none());
}

/// Each of these must also replay, which the theatre checks as it is dropped.
#[test]
fn no_run_of_well_formed_messages_breaks_a_story_or_its_saves() {
    let sitcom = greenroom::Scenario::stock("sitcom").unwrap();
    for seed in 0..12 {
        let (mut random, mut theatre) =
            (Random::new(seed), Theatre::of(&sitcom, seed, &["walk", "say"]));
        let names = |list: &str| {
            theatre.heard[0][list]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["name"].as_str().unwrap().to_string())
                .collect::<Vec<_>>()
        };
        let (things, places) = (names("things"), names("places"));
        let mut last_cue = 1;
        for _ in 0..400 {
            let [who, what] = [0; 2].map(|_| &things[random.below(things.len())]);
            let (place, cue) =
                (&places[random.below(places.len())], last_cue - random.below(6.min(last_cue)));
            let can: Vec<&str> = ["walk", "face", "animate", "say", "senses"]
                .into_iter()
                .filter(|_| random.one_in(2))
                .collect();
            let message = match random.below(29) {
                0..=5 => json!({"type": "done", "cue": cue}),
                6 => json!({"type": "failed", "cue": cue, "retry": random.one_in(2)}),
                7 => json!({"type": "can", "can": can}),
                8 => json!({"type": "pose", "who": who, "place": place}),
                9 | 10 => {
                    json!({"type": "pose", "who": who, "at": [random.below(24) as f64 - 12.0, random.below(24) as f64 - 12.0, 0]})
                }
                11 => json!({"type": "sense", "who": who, "what": what, "sees": random.one_in(2)}),
                12 => {
                    json!({"type": random.pick(&["hold", "release", "release", "release"]), "who": who})
                }
                13 => {
                    json!({"type": "happened", "act": format!("{}({who}, {what})", random.pick(&["take", "drop"]))})
                }
                14 if random.one_in(4) => json!({"type": "remove", "who": who}),
                15 if random.one_in(4) => {
                    json!({"type": "load", "save": theatre.send(json!({"type": "save"}))[0]["save"]})
                }
                16 if random.one_in(4) => {
                    theatre.replace_engine(hello(&can));
                    continue;
                }
                17 => json!({"type": "ask", "expression": "now"}),
                18 => {
                    json!({"type": "attempt", "act": format!("take(player, {what})"), "instant": random.one_in(2)})
                }
                19 => json!({"type": "withdraw"}),
                20 => {
                    json!({"type": "subscribe", "id": random.below(3), "expression": format!("{who}.place")})
                }
                21 => json!({"type": "relabel", "who": who, "label": place}),
                _ => json!({"type": "tick", "dt": random.pick(&[0.04, 0.5, 3.0])}),
            };
            for heard in theatre.send(message) {
                assert!(
                    heard["fatal"] != true
                        && heard["warnings"].as_array().is_none_or(Vec::is_empty),
                    "seed {seed}: {heard}"
                );
                last_cue = last_cue.max(heard["cue"].as_u64().unwrap_or(0) as usize);
            }
        }
    }
}

#[test]
fn no_slip_in_a_message_does_more_than_bring_an_error() {
    use crate::{
        fuzzing::slipped,
        support::{Evidence, on_seeds},
    };
    const MESSAGES: &str = r#"{"type":"tick","dt":0.5}
{"type":"tick","dt":2,"id":"a\u00e9\n"}
{"type":"done","cue":1,"outputs":{"a":[1,2.5,"x"]}}
{"type":"failed","cue":2,"why":"stuck"}
{"type":"signal","cue":3,"name":"now"}
{"type":"can","can":["walk","senses"],"who":"ann"}
{"type":"pose","who":"ann","at":[1.5,-1,0],"facing":[0,1,0],"place":"hall"}
{"type":"pose","who":"cup","at":[9,1,0]}
{"type":"sense","who":"bo","what":"cup","sees":true,"hears":false}
{"type":"attempt","id":7,"act":"take(ann, cup)"}
{"type":"happened","act":"give(ann, cup, bo)"}
{"type":"hold","who":"bo"}
{"type":"release","who":"bo"}
{"type":"set","effect":"hatch.closed = true; length(hall, pantry) = 40; cup.holder = bo"}
{"type":"spawn","name":"mug","like":"cup","place":"hall"}
{"type":"remove","who":"cup"}
{"type":"ask","expression":"distance(ann, bo) over 2 and some(p in prop: p.holder == ann)"}
{"type":"ask","about":"cup"}
{"type":"restart","seed":4}"#;
    let messages: Vec<&str> = MESSAGES.lines().collect();
    let errand = crate::support::scenario(&format!(r#"{ERRAND}<player is="ann"/>"#));
    on_seeds(100, |random| {
        let mut theatre = Theatre::of(&errand, 1, &["walk"]);
        let said: String = (0..40)
            .map(|_| {
                let message = random.pick(&messages);
                (if random.one_in(3) { message.into() } else { slipped(message, random, |_| true) })
                    + "\n"
            })
            .collect();
        let _evidence = Evidence(&said);
        assert!(theatre.send_bytes(said.as_bytes()).iter().all(|heard| heard["fatal"] != true));
        let save = theatre.send(json!({"type": "save"})).pop().unwrap();
        assert_eq!(
            theatre.send(json!({"type": "load", "save": save["save"]}))[0]["type"],
            "welcome"
        );
    });
}
