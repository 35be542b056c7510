//! Engines of each ability play whole stories.

use super::{ERRAND, Theatre, done, hello, of_type, with};
use crate::support::{Random, assert_mentions, play_seed, scenario, with_files};
use greenroom::Scenario;
use greenroom_bridge::Rules;
use serde_json::{Value, json};

const ALL: &[&str] = &["walk", "face", "animate", "say"];

fn point(value: &Value) -> [f64; 3] {
    serde_json::from_value(value.clone()).unwrap()
}

/// An engine that takes as long over each cue as it is told to, and may say where its walkers are.
#[derive(Clone, Default)]
struct Troupe {
    cues: Vec<Value>,
    poses: bool,
    time: f64,
}

impl Troupe {
    fn frame(&mut self, theatre: &mut Theatre) -> Vec<Value> {
        let (time, mut said) = (self.time, Vec::new());
        self.cues.retain(|cue| {
            let mut left = time - cue["t"].as_f64().unwrap();
            let mut is_over = left >= cue["seconds"].as_f64().unwrap_or(0.0);
            if let Some(path) = cue["path"].as_array() {
                left *= cue["speed"].as_f64().unwrap();
                let mut at = point(&path[0]);
                for to in path.iter().map(point) {
                    let length = (to[0] - at[0]).hypot(to[1] - at[1]);
                    let share = if length > 0.0 { (left / length).clamp(0.0, 1.0) } else { 1.0 };
                    (at, left) = (
                        [0, 1, 2].map(|axis| at[axis] + (to[axis] - at[axis]) * share),
                        left - length,
                    );
                }
                said.extend(
                    self.poses.then(|| json!({"type": "pose", "who": cue["who"], "at": at})),
                );
                is_over = left >= 0.0;
            }
            said.extend(is_over.then(|| done(cue)));
            !is_over
        });
        said.push(json!({"type": "tick", "dt": 0.2}));
        let heard = theatre.send_bytes(
            said.iter().map(|message| format!("{message}\n")).collect::<String>().as_bytes(),
        );
        for message in &heard {
            match message["type"].as_str().unwrap() {
                "cue" if message["report"] == true => self.cues.push(message.clone()),
                "cancel" => self.cues.retain(|cue| cue["cue"] != message["cue"]),
                "ticked" => self.time = message["t"].as_f64().unwrap(),
                "error" => panic!("{message}"),
                _ => {}
            }
        }
        heard
    }

    fn play_out(&mut self, theatre: &mut Theatre) {
        while self.frame(theatre).iter().all(|message| message["entry"]["type"] != "end") {}
    }
}

#[test]
fn an_engine_with_no_abilities_gets_the_journal_of_a_run_however_it_cuts_the_time() {
    let (sitcom, mut random) = (Scenario::stock("sitcom").unwrap(), Random::new(1));
    for seed in 1..=3 {
        let mut theatre = Theatre::of(&sitcom, seed, &[]);
        while theatre
            .tick(random.pick(&[0.0, 0.016, 0.7, 9.0]))
            .iter()
            .all(|message| message["entry"]["type"] != "end")
        {}
        assert_eq!(theatre.journal(), play_seed(&sitcom, seed, &[]).entries);
        assert!(of_type(&theatre.heard, "cue").iter().all(|cue| cue["report"] == false));
    }
}

#[test]
fn the_free_clock_plays_in_real_time_and_stands_still_while_paused() {
    let errand = scenario(ERRAND);
    let mut theatre = Theatre::open(&errand, 1, Rules::default());
    theatre.send(json!({"type": "hello", "protocol": 1}));
    assert_eq!(theatre.wait(0.5).last().unwrap(), &json!({"type": "ticked", "t": 0.5}));
    assert_mentions(super::complaint(&theatre.tick(1.0)), &["lockstep"]);
    theatre.send(json!({"type": "pause"}));
    assert_eq!(theatre.wait(30.0), [Value::Null; 0]);
    theatre.send(json!({"type": "resume"}));
    assert_eq!(theatre.wait(0.1).last().unwrap()["t"], 0.6);
    assert_eq!(theatre.wait(3600.0).last().unwrap()["t"], 1.6, "a stall is not made up for");
    (0..60).for_each(|_| drop(theatre.wait(0.5)));
    assert_eq!(theatre.journal(), play_seed(&errand, 1, &[]).entries);
    assert!(theatre.hub.outbox(theatre.engine).is_none());
}

#[test]
fn an_engine_that_performs_everything_plays_the_sitcom_to_an_ending_with_poses_or_without() {
    let sitcom = Scenario::stock("sitcom").unwrap();
    for seed in 1..=6 {
        let mut theatre = Theatre::of(&sitcom, seed, ALL);
        Troupe { poses: seed % 2 == 0, ..Troupe::default() }.play_out(&mut theatre);
        let journal = theatre.journal();
        assert!(journal.last().unwrap()["ending"].is_string(), "seed {seed}");
        assert!(
            journal.iter().all(|entry| !entry["why"].to_string().contains("engine")),
            "seed {seed}"
        );
        let mut cancelled: Vec<_> =
            of_type(&theatre.heard, "cancel").iter().map(|cancel| cancel["cue"].as_u64()).collect();
        cancelled.sort_unstable();
        assert!(cancelled.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn a_theft_makes_the_lead_replan() {
    let mut theatre = Theatre::of(&Scenario::stock("dinner").unwrap(), 1, ALL);
    let mut troupe = Troupe { poses: true, ..Troupe::default() };
    troupe.frame(&mut theatre);
    theatre.send(json!({"type": "attempt", "act": "take(player, diary)"}));
    troupe.play_out(&mut theatre);
    assert!(
        of_type(&theatre.heard, "cue")
            .iter()
            .all(|cue| cue["who"] != "player" || cue["report"] == false)
    );
    assert_mentions(
        &theatre.story(),
        &["done take(player, diary); failed read(theo, diary)", "done ask_about(theo, mara, nina)"],
    );
}

#[test]
fn a_save_in_mid_cue_goes_on_as_the_unbroken_story_does_and_needs_no_engine() {
    let dinner = Scenario::stock("dinner").unwrap();
    for (frames, poses) in [(5, false), (9, true), (30, true), (60, false)] {
        let (mut theatre, mut troupe) =
            (Theatre::of(&dinner, 1, ALL), Troupe { poses, ..Troupe::default() });
        (0..frames).for_each(|_| drop(troupe.frame(&mut theatre)));
        let save = theatre.send(json!({"type": "save"}))[0]["save"].clone();
        theatre.heard.clear();
        troupe.clone().play_out(&mut theatre);
        let unbroken = theatre.journal();
        theatre.heard.clear();
        let again = theatre.send(json!({"type": "load", "save": save}));
        let awaited: Vec<_> =
            again.iter().filter(|cue| cue["report"] == true).map(|cue| &cue["cue"]).collect();
        assert_eq!(
            (&again[0]["warnings"], awaited),
            (&json!([]), troupe.cues.iter().map(|cue| &cue["cue"]).collect())
        );
        troupe.play_out(&mut theatre);
        assert_eq!(theatre.journal(), unbroken);

        let (story, _) = greenroom::Story::load(&dinner, save.as_str().unwrap()).unwrap();
        let alone = crate::support::perform(crate::support::Episode::new(story), &[]).unwrap();
        assert_eq!(alone.story.ending(), unbroken.last().unwrap()["ending"].as_str());
    }
}

#[test]
fn the_story_waits_for_the_engines_word_and_takes_it_however_early() {
    let mut theatre = Theatre::new(ERRAND, &["walk"]);
    theatre.tick(20.0);
    let walk = theatre.cue("walk");
    assert_eq!(
        (&walk["path"], &walk["report"], theatre.story().as_str()),
        (&json!([[-2.0, 0.0, 0.0], [4.0, 0.0, 0.0], [9.4, 0.0, 0.0]]), &json!(true), "")
    );
    theatre.say(done(&walk));
    theatre.say(done(&theatre.cue("walk")));
    assert_eq!(
        (theatre.ask("ann.place"), &theatre.cue("say")["text"]),
        (json!("hall"), &json!("好的 🎭"))
    );
    assert!(of_type(&theatre.heard, "pose").iter().all(|pose| pose["who"] != "ann"));
}

#[test]
fn a_walker_who_stops_a_little_off_the_spot_has_arrived() {
    for target in ["pantry", "hatch", "cup", "bo", "stool"] {
        let body = ERRAND.replace(r#"<do action="take(me, cup)"/>"#, r#"<do action="visit(me)"/>"#)
            + &format!(
                r#"<mark name="stool" in="pantry"/><action name="visit" roles="me:character" at="{target}" takes="9s"/>"#
            );
        let mut theatre = Theatre::new(&body, &["walk"]);
        theatre.tick(0.1);
        let walk = theatre.cue("walk");
        let [x, y, _] = point(walk["path"].as_array().unwrap().last().unwrap());
        theatre.send(json!({"type": "pose", "who": "ann", "at": [x - 0.1, y + 0.1, 0.02]}));
        theatre.say(done(&walk));
        assert_eq!((theatre.cue("walk"), &theatre.cue("animate")["name"]), (walk, &json!("visit")));
    }
}

#[test]
fn a_cue_that_is_no_walk_and_fails_or_is_never_answered_fails_its_act() {
    let mut theatre = Theatre::new(ERRAND, &["animate"]);
    theatre.tick(10.0);
    theatre.say(json!({"type": "failed", "cue": theatre.cue("animate")["cue"], "why": "no clip"}));
    assert_mentions(
        &of_type(&theatre.journal(), "failed")[0].to_string(),
        &["could not perform it: no clip"],
    );

    let mut theatre = Theatre::open(&scenario(ERRAND), 1, Rules::default());
    theatre.send(with(hello(&["animate"]), json!({"patience": 2})));
    theatre.tick(50.0);
    let (cue, cancels) = (
        of_type(&theatre.heard, "cue").into_iter().find(|it| it["report"] == true).unwrap(),
        of_type(&theatre.heard, "cancel"),
    );
    let seconds = |it: &Value| it.as_f64().unwrap();
    assert_eq!(cancels[0]["cue"], cue["cue"]);
    crate::support::assert_near(
        seconds(&cancels[0]["t"]),
        seconds(&cue["t"]) + seconds(&cue["timeout"]),
        0.01,
    );
    assert_eq!(theatre.story(), "failed take(ann, cup)");
}

#[test]
fn the_built_in_stage_finishes_what_the_engine_no_longer_can() {
    let mut theatre = Theatre::new(ERRAND, ALL);
    theatre.tick(2.0);
    let heard = theatre.say(json!({"type": "can", "who": "ann", "can": []}));
    assert_eq!(
        (of_type(&heard, "cancel").len(), &theatre.cue("walk")["report"]),
        (1, &json!(false))
    );
    theatre.say(json!({"type": "can", "can": []}));
    theatre.tick(30.0);
    assert_eq!(theatre.story(), "done take(ann, cup); done tell(ann, bo)");
}

const TREE: &str = r#"<place name="room"/> <character name="ann" in="room" plan="once(ann)"/>
    <action name="perform" roles="me:character" behavior="tree"/>
    <plan name="once" roles="me:character"><do action="perform(me)"/></plan>"#;

#[test]
fn the_engine_raises_a_cues_signal_from_its_own_animation() {
    let tree = r#"<behavior name="tree" roles="me:character"><parallel><animate name="swing" for="4s"><signal name="hit" after="1s"/></animate>
        <sequence><wait signal="hit"/><cue name="spark"/></sequence></parallel></behavior>"#;
    let mut theatre = Theatre::new(&format!("{TREE}{tree}"), &["animate"]);
    theatre.tick(3.0);
    let swing = theatre.cue("animate");
    assert_eq!((&swing["signals"], of_type(&theatre.heard, "cue").len()), (&json!(["hit"]), 1));
    assert_mentions(
        super::complaint(
            &theatre.say(json!({"type": "signal", "cue": swing["cue"], "name": "miss"})),
        ),
        &["no signal \"miss\""],
    );
    theatre.say(json!({"type": "signal", "cue": swing["cue"], "name": "hit"}));
    assert_eq!(theatre.cue("spark")["t"], 3.133);
}

#[test]
fn a_groot_leaf_gives_outputs_and_a_question_is_asked_once_and_may_be_answered_again() {
    let file = r#"<root BTCPP_format="4"><BehaviorTree ID="T"><Sequence><Plot route="{r}"/>
        <ReactiveSequence><OnTrack/><Follow route="{r}"/></ReactiveSequence></Sequence></BehaviorTree></root>"#;
    let body = format!(r#"{TREE}<behavior name="tree" roles="me:character" file="t.xml"/>"#);
    let mut theatre = Theatre::of(
        &with_files(&body, &[("t.xml", file)]).unwrap(),
        1,
        &["Plot", "OnTrack", "Follow"],
    );
    theatre.tick(0.1);
    theatre.say(with(done(&theatre.cue("Plot")), json!({"outputs": {"route": "north"}})));
    let question = theatre.cue("OnTrack");
    theatre.say(done(&question));
    theatre.tick(3.0);
    assert_eq!(
        (
            &question["question"],
            &theatre.cue("Follow")["args"],
            of_type(&theatre.heard, "cue").len()
        ),
        (&json!(true), &json!({"route": "north"}), 3)
    );
    let save = theatre.send(json!({"type": "save"}))[0]["save"].clone();
    assert_eq!(of_type(&theatre.send(json!({"type": "load", "save": save})), "cue").len(), 2);
    let heard = theatre.say(json!({"type": "failed", "cue": question["cue"]}));
    assert_eq!(
        (of_type(&heard, "cancel").len(), theatre.story().as_str()),
        (2, "failed perform(ann)")
    );

    theatre.send(json!({"type": "restart"}));
    theatre.tick(0.1);
    theatre.send(done(&theatre.cue("Plot")));
    assert_eq!(
        of_type(&theatre.tick(30.0), "cancel").len(),
        1,
        "a question that lapses is cancelled once"
    );
}
