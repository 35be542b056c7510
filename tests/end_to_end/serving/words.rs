//! What the game tells a story, and asks of it.

use super::{ERRAND, Theatre, complaint, hello, of_type, with};
use crate::support::{assert_mentions, scenario};
use greenroom_bridge::Rules;
use serde_json::{Value, json};

fn with_player(player: &str) -> Theatre {
    let mut theatre = Theatre::new(&format!("{ERRAND}<player {player}/>"), &[]);
    theatre.tick(0.1);
    theatre
}

#[test]
fn each_attempt_gets_one_ruling_with_its_id() {
    let mut theatre = with_player(r#"may="take drop""#);
    for (id, act) in
        ["drop(player, cup)", "take(player, cup)", "take(player, cupp)", "tell(player, bo)"]
            .iter()
            .enumerate()
    {
        theatre.send(json!({"type": "attempt", "id": format!("#{id}"), "act": act}));
    }
    let heard = theatre.tick(0.1);
    let rulings: Vec<String> = of_type(&heard, "ruling")
        .iter()
        .map(|it| format!("{} {} {}", it["id"], it["allowed"], it["why"]))
        .collect();
    assert_eq!(rulings.len(), 4);
    assert_mentions(&rulings[0], &["#0\" false", "it.holder == me"]);
    assert_mentions(&rulings[1], &["#1\" true null"]);
    assert_mentions(&rulings[2], &["#2\" false", "did you mean"]);
    assert_mentions(&rulings[3], &["#3\" false", "may not"]);
    assert_eq!(
        (&heard[0]["type"], &theatre.cue("attach")["to"]),
        (&json!("ruling"), &json!("player"))
    );
}

#[test]
fn asking_gives_a_value_or_the_acts_that_could_start() {
    let mut theatre = with_player(r#"is="bo" may="take drop go""#);
    assert_eq!(
        ["cup.place", "cup.holder", "hatch.closed", "1 + 1"].map(|it| theatre.ask(it)),
        [json!("pantry"), Value::Null, json!(false), json!(2.0)]
    );
    assert_eq!(
        theatre.send(json!({"type": "ask", "id": 1})),
        [
            json!({"type": "answer", "id": 1, "acts": ["take(bo, cup)", "go(bo, pantry)"], "more": false, "choices": [
                {"act": "take(bo, cup)", "group": "Take", "topic": "The cup", "text": "Take the cup", "about": ["bo", "cup"]},
                {"act": "go(bo, pantry)", "group": "Go to", "topic": "The pantry", "text": "Go to the pantry", "about": ["pantry", "bo"]},
            ]})
        ]
    );
    assert_eq!(
        theatre.send(json!({"type": "ask", "about": "Cup"}))[0]["acts"],
        json!(["take(bo, cup)"])
    );
    assert_mentions(
        complaint(&theatre.send(json!({"type": "ask", "expression": "cup."}))),
        &["end"],
    );
}

#[test]
fn what_happened_in_the_game_has_its_effect_and_is_not_cued() {
    let mut theatre = with_player(r#"may="take""#);
    let heard = theatre.say(json!({"type": "happened", "act": "take(bo, cup)"}));
    assert_eq!((theatre.ask("cup.holder"), of_type(&heard, "cue").len()), (json!("bo"), 1));
    theatre.say(json!({"type": "happened", "act": "go(bo, pantry)"}));
    assert_eq!(theatre.ask("bo.place"), "pantry");
    theatre.say(json!({"type": "happened", "act": "tell(bo, ann)"}));
    assert_eq!(theatre.journal().last().unwrap()["ending"], "told");
}

#[test]
fn a_held_character_does_nothing_and_is_waited_for_until_released() {
    let mut theatre = with_player(r#"may="take""#);
    theatre.send(json!({"type": "hold", "who": "bo"}));
    theatre.say(json!({"type": "hold", "who": "ann"}));
    theatre.tick(10.0);
    assert_eq!(theatre.story(), "cancelled take(ann, cup)");
    theatre.say(json!({"type": "release", "who": "ann"}));
    theatre.tick(30.0);
    assert_eq!(theatre.journal().last().unwrap()["type"], "waiting");
    // A new engine holds nobody.
    theatre.replace_engine(hello(&[]));
    theatre.tick(5.0);
    assert_eq!(
        theatre.story(),
        "cancelled take(ann, cup); done take(ann, cup); done tell(ann, bo)"
    );
    assert_eq!(["held", "released"].map(|kind| of_type(&theatre.journal(), kind).len()), [2, 2]);
}

#[test]
fn the_game_sets_facts_and_lengths_and_brings_things_in_and_out() {
    let mut theatre = with_player(r#"may="take""#);
    let heard =
        theatre.say(json!({"type": "spawn", "name": "mug", "like": "cup", "place": "hall"}));
    assert_eq!(
        (&heard[0]["type"], &heard[0]["name"], &heard[0]["place"]),
        (&json!("thing"), &json!("mug"), &json!("hall"))
    );
    let heard = theatre.say(json!({"type": "remove", "who": "mug"}));
    assert!(
        of_type(&heard, "pose").iter().any(|pose| pose["who"] == "mug" && pose["place"].is_null())
    );
    theatre.say(json!({"type": "remove", "who": "mug", "forget": true}));
    let heard =
        theatre.say(json!({"type": "spawn", "name": "jug", "like": "cup", "place": "hall"}));
    assert_eq!((&heard[0]["type"], &heard[0]["name"]), (&json!("thing"), &json!("jug")));
    assert_mentions(
        complaint(&theatre.say(json!({"type": "remove", "who": "cup", "forget": true}))),
        &["only what was spawned"],
    );
    let heard = theatre.say(json!({"type": "set", "effect": "hatch.closed = true"}));
    assert!(
        of_type(&heard, "pose")
            .iter()
            .any(|pose| pose["closed"] == true && pose["facing"] == json!([1.0, 0.0, 0.0]))
    );
    let heard = theatre.say(json!({"type": "set", "id": 4.5, "effect": "hatch.shut = true"}));
    assert_eq!((&heard[0]["id"], &heard[0]["fatal"]), (&json!(4.5), &json!(false)));

    assert_mentions(
        complaint(&theatre.say(json!({"type": "remove", "who": "hall"}))),
        &["a character or a prop"],
    );

    let arrival = |effect: &str| {
        let mut theatre = Theatre::new(ERRAND, &[]);
        theatre.send(json!({"type": "set", "effect": effect}));
        theatre.tick(60.0);
        theatre.journal().iter().find(|entry| entry["type"] == "done").unwrap()["t"]
            .as_f64()
            .unwrap()
    };
    crate::support::assert_near(
        arrival("length(hall, pantry) = 22") - arrival("length(hall, pantry) = 8"),
        14.0 / 1.4,
        0.15,
    );
}

#[test]
fn the_players_pose_in_another_place_is_an_attempt_to_go_there() {
    let pose = json!({"type": "pose", "who": "bo", "at": [6, 1, 0], "id": 3});
    let mut theatre = with_player(r#"is="bo" may="go""#);
    theatre.say(json!({"type": "set", "effect": "hatch.closed = true"}));
    let heard = theatre.say(pose.clone());
    assert_eq!((&heard[0]["allowed"], &heard[0]["id"]), (&json!(false), &json!(3)));
    assert!(
        of_type(&heard, "pose")
            .iter()
            .any(|pose| pose["who"] == "bo" && pose["at"] == json!([0.0, 1.0, 0.0]))
    );
    theatre.say(json!({"type": "set", "effect": "hatch.closed = false"}));
    let heard = theatre.say(pose);
    assert_eq!((&heard[0]["allowed"], theatre.ask("bo.place")), (&json!(true), json!("pantry")));
    assert!(of_type(&heard, "pose").iter().all(|pose| pose["who"] != "bo"));
    assert_mentions(&theatre.story(), &["done go(bo, pantry)"]);
}

#[test]
fn one_who_has_senses_perceives_only_what_the_engine_says() {
    let body = r#"<place name="hall"/> <place name="yard"/> <character name="ann" in="hall"/> <character name="bo" in="hall"/> <character name="cy" in="yard"/>
        <action name="wave" roles="me:character" takes="0s"/> <reaction name="notice" for="ann" on="wave(?who)" by="sight" effect="me.waves += 1"/>
        <property name="waves" of="character" type="number"/>"#;
    let mut theatre = Theatre::new(body, &[]);
    let mut waves = |before: Value| {
        theatre.send(before);
        theatre.say(json!({"type": "happened", "act": "wave(bo)"}));
        theatre.say(json!({"type": "happened", "act": "wave(cy)"}));
        (theatre.ask("ann.waves").as_f64().unwrap(), theatre.ask("sees(ann, cy)") == true)
    };
    assert_eq!(waves(json!({"type": "resume"})), (1.0, false));
    assert_eq!(waves(json!({"type": "can", "who": "ann", "can": ["senses"]})), (1.0, false));
    assert_eq!(
        waves(json!({"type": "sense", "who": "ann", "what": "cy", "sees": true})),
        (2.0, true)
    );
    assert_eq!(
        waves(json!({"type": "sense", "who": "ann", "what": "cy", "sees": false, "hears": true})),
        (2.0, false)
    );
}

#[test]
fn a_point_and_a_quarter_turn_go_there_and_back_in_each_engines_axes() {
    for (axes, cup, north, speed) in [
        ("scenario", [11.0, 2.0, 3.0], [0.0, 1.0, 0.0], 1.4),
        ("godot", [11.0, 2.0, 3.0], [0.0, 0.0, -1.0], 1.4),
        ("unity", [11.0, 2.0, 3.0], [0.0, 0.0, 1.0], 1.4),
        ("unreal", [1.0, 1002.0, 3.0], [1.0, 0.0, 0.0], 140.0),
    ] {
        let mut theatre = Theatre::open(&scenario(ERRAND), 1, Rules::default());
        let welcome =
            theatre.send(with(hello(&[]), json!({"axes": axes, "origin": [1, 2, 3]}))).remove(0);
        let thing = |name: &str| {
            welcome["things"]
                .as_array()
                .unwrap()
                .iter()
                .find(|thing| thing["name"] == name)
                .unwrap()
        };
        assert_eq!(
            (&thing("cup")["at"], &thing("bo")["speed"]),
            (&json!(cup), &json!(speed)),
            "{axes}"
        );
        let (watcher, _) = theatre.connect(json!({"type": "hello", "protocol": 1, "watch": true}));
        theatre.say(json!({"type": "pose", "who": "bo", "at": cup, "facing": north}));
        let seen = theatre.trade(watcher, b"");
        let pose = of_type(&seen, "pose").into_iter().find(|pose| pose["who"] == "bo").unwrap();
        assert_eq!(
            (&pose["at"], &pose["facing"], &pose["place"]),
            (&json!([10.0, 0.0, 0.0]), &json!([0.0, 1.0, 0.0]), &json!("pantry")),
            "{axes}"
        );
    }
}

#[test]
fn a_restart_begins_again_with_the_same_abilities_and_a_bad_save_changes_nothing() {
    let mut theatre = Theatre::new(ERRAND, &[]);
    theatre.tick(60.0);
    assert_mentions(complaint(&theatre.send(json!({"type": "remove", "who": "bo"}))), &["over"]);
    assert_eq!(theatre.replace_engine(hello(&[]))[1]["entry"]["ending"], "told");
    theatre.send(json!({"type": "can", "who": "ann", "can": ["walk"]}));
    let welcome = theatre.send(json!({"type": "restart", "seed": 9.0})).remove(0);
    assert_eq!((&welcome["seed"], &welcome["t"]), (&json!(9), &json!(0.0)));
    assert_mentions(complaint(&theatre.send(json!({"type": "load", "save": "{}"}))), &["save"]);
    theatre.tick(1.0);
    assert_eq!(
        (&theatre.cue("walk")["report"], &theatre.cue("walk")["t"]),
        (&json!(true), &json!(0.0))
    );
}

#[test]
fn a_phrase_in_a_line_leads_an_engine_to_the_choices_that_play_offers_for_it() {
    let mutiny = greenroom::Scenario::stock("mutiny").unwrap();
    let mut theatre = Theatre::of(&mutiny, 1, &[]);
    theatre.tick(1.0);
    let heard = theatre.say(json!({"type": "attempt", "act": "decide(wren, seize_ship(wren))"}));
    let cue = of_type(&heard, "cue").into_iter().find(|cue| cue["do"] == "say").unwrap().clone();
    assert_eq!(
        cue["mentions"],
        json!([{"text": "Wren", "about": "wren"}, {"text": "take the ship", "about": "seize_ship(wren)"}])
    );
    theatre.tick(2.5);
    let answer =
        theatre.send(json!({"type": "ask", "about": cue["mentions"][1]["about"]})).remove(0);
    let choices = answer["choices"].as_array().unwrap().iter();
    let menu: Vec<String> = choices
        .map(|it| ["group", "topic", "text"].map(|level| it[level].as_str().unwrap()).join(" / "))
        .collect();
    assert_eq!(menu.len(), 4, "{menu:#?}");
    assert_eq!(
        menu[..2],
        [
            "Do / Take the ship / Storm the deck",
            "Talk to Obadiah / Take the ship / Confide in Obadiah that I want to take the ship"
        ]
    );
    assert_mentions(
        complaint(&theatre.send(json!({"type": "ask", "about": "seize(wren)"}))),
        &["seize"],
    );
}
