//! Faults that are planted in stock scenarios are found, shrunk, and shown again.

use crate::{command::Folder, support::*};
use serde_json::Value;

const END: &str = "</scenario>";

fn dinner(edits: &[(&str, &str)], more: &str) -> Folder {
    let edit = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    };
    let text = edits.iter().fold(DINNER.to_string(), edit).replace(END, &format!("{more}{END}"));
    Folder::with(&[("scenario.xml", &text)])
}

fn faults(folder: &Folder, options: &str) -> Vec<Value> {
    let (code, _, errors) = folder
        .type_in(&format!("rehearse scenario.xml --seeds 1..127 --json report.json {options}"));
    let report: Value = serde_json::from_str(&folder.read("report.json")).expect(&errors);
    let faults: Vec<Value> = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["severity"] == "fault")
        .cloned()
        .collect();
    assert_eq!(code, i32::from(!faults.is_empty()), "{errors}");
    faults
}

/// The one fault, whose test, if it has one, fails where it is pasted. Gives what its command prints.
#[track_caller]
fn assert_finds(
    folder: &Folder,
    options: &str,
    (kind, moves): (&str, &[&str]),
    words: &[&str],
) -> String {
    let found = faults(folder, options);
    let [fault] = &found[..] else { panic!("{found:#?}") };
    let made: Vec<&Value> =
        fault["example"]["moves"].as_array().unwrap().iter().map(|it| &it[1]).collect();
    assert_eq!(fault["kind"], kind, "{fault:#}");
    assert!(
        made.len() == moves.len()
            && made.iter().zip(moves).all(|(made, it)| made.as_str().unwrap().starts_with(it)),
        "{fault:#}"
    );
    assert_mentions(fault["message"].as_str().unwrap(), words);
    let (_, shown, errors) = folder.type_in(fault["example"]["command"].as_str().unwrap());
    if let Some(test) = fault["test"].as_str() {
        let (name, with_it) = (test.split('"').nth(1).unwrap(), |text: &str| {
            text.replace(END, &format!("{test}{END}"))
        });
        std::fs::write(folder.path().join("pasted.xml"), with_it(&folder.read("scenario.xml")))
            .unwrap();
        let (code, report, errors) = folder.run(&["test", "pasted.xml", "--test", name]);
        assert!(code != 0 && report.contains("0 passed, 1 failed"), "{test}{report}{errors}");
        // Where the stock dinner has all that the test names, the test passes there.
        if let Ok(clean) = greenroom::Scenario::parse(&with_it(DINNER)) {
            let test = clean.tests().last().unwrap();
            assert!(test.run(test.seeds()).passed());
        }
    }
    shown + &errors
}

#[test]
fn the_dinner_as_written_has_none() {
    assert_eq!(faults(&dinner(&[], ""), "--heckle --jitter 30%"), [Value::Null; 0]);
}

#[test]
fn an_ending_whose_condition_never_holds() {
    let folder =
        dinner(&[], r#"<ending name="eloped" when="theo.knows_taste and nina.bold over 0.5"/>"#);
    assert_finds(
        &folder,
        "--heckle",
        ("unreachable ending", &[]),
        &["eloped", r#"always, "nina.bold over 0.5" was false"#],
    );
    // Without the heckler, the player might have brought it about.
    assert_eq!(faults(&folder, "").len(), 0);
}

#[test]
fn an_ending_that_another_always_comes_before() {
    let folder = dinner(&[], r#"<ending name="booked" on="ask_out(theo, nina)"/>"#);
    assert_finds(
        &folder,
        "--heckle",
        ("unreachable ending", &[]),
        &["booked: always, the ending date came first"],
    );
}

#[test]
fn an_ending_that_one_of_the_scenarios_tests_comes_to_is_only_rare() {
    let more = r#"<ending name="eloped" when="nina.bold over 0.5"/><test name="rare" seeds="1"><given effect="nina.bold = 1"/><expect ending="eloped"/></test>"#;
    assert_eq!(faults(&dinner(&[], more), "--heckle").len(), 0);
}

#[test]
fn a_branch_whose_condition_never_holds() {
    let folder = dinner(
        &[(
            r#"<wait for="30s" cost="3"/>"#,
            r#"<do action="hum(me)" when="me.knows_taste and me.bold over 1" cost="0"/>"#,
        )],
        "",
    );
    let why = assert_finds(
        &folder,
        "--heckle",
        ("dead branch", &[]),
        &[r#"always, "me.bold over 1" was false (scenario.xml:76:"#],
    );
    assert_mentions(&why, &["Why not hum?", "theo.bold is 0.9"]);
}

#[test]
fn a_branch_whose_rival_cannot_lose() {
    let folder = dinner(
        &[
            (r#"cost="1 + 4 * me.jealous""#, r#"cost="1""#),
            (r#"cost="3 - 2 * me.jealous""#, r#"cost="2""#),
        ],
        "",
    );
    let why = assert_finds(
        &folder,
        "",
        ("dead branch", &[]),
        &["do sulk(me) in pass_the_day: always, it lost to do hum(me) (scenario.xml:85:"],
    );
    assert_mentions(&why, &["sulk(nina) (scenario.xml:86:10) is passed over, at 2"]);
}

#[test]
fn a_softlock_that_needs_no_player() {
    let folder = dinner(
        &[(
            r#"<do action="ask_out(me, love)"/>"#,
            r#"<do action="ask_out(me, love)" when="love.bold over 0"/>"#,
        )],
        "",
    );
    assert_finds(
        &folder,
        "",
        ("softlock", &[]),
        &["theo has been stuck in ask_to_dinner since 0:1", "love.bold over 0"],
    );
}

#[test]
fn a_softlock_that_needs_one_act() {
    let edits = [
        (r#"<ending name="turned_down" on="failed ask_out(theo, nina)"/>"#, ""),
        (
            r#"<do action="ask_about(me, pal, love)" pick="pal:character" when="pal != me" cost="3"/>"#,
            "",
        ),
    ];
    let shown = assert_finds(
        &dinner(&edits, ""),
        "--heckle",
        ("softlock", &["take(player, diary)"]),
        &["diary could not be found"],
    );
    assert_mentions(&shown, &["An unseen hand takes Nina's diary"]);
}

#[test]
fn a_softlock_that_needs_two_acts_in_order() {
    let edits = [
        (r#"may="take drop advise""#, r#"may="take drop advise read_out""#),
        (r#"when="friend(pal, love)""#, r#"when="friend(pal, love)" succeeds="not world.scandal""#),
    ];
    let more = r#"<property name="scandal" of="world"/><action name="read_out" roles="me:character it:book" when="it.holder == me" effect="world.scandal = true"/>"#;
    assert_finds(
        &dinner(&edits, more),
        "--heckle",
        ("softlock", &["take(player, diary)", "read_out(player, diary)"]),
        &["not world.scandal"],
    );
}

#[test]
fn a_livelock_of_reactions() {
    let more = r#"<action name="scoff" roles="me:character" takes="100ms"/>
        <reaction for="mara" on="advise(_, jo)" do="scoff(me)"/>
        <reaction name="scoff_back" for="jo mara" on="scoff(?other)" when="other != me and sees(me, other) and me.place != bedroom" do="scoff(me)"/>"#;
    assert_finds(
        &dinner(&[], more),
        "--heckle",
        ("livelock", &["advise(player, jo)"]),
        &["scoff_back", "started scoff("],
    );
}

#[test]
fn a_livelock_of_retries() {
    let edits = [
        (r#"<ending name="turned_down" on="failed ask_out(theo, nina)"/>"#, ""),
        (r#"<do action="ask_out(me, love)"/>"#, r#"<do action="ask_out(me, love)" retry="1s"/>"#),
        (r#"fades="10m""#, r#"fades="10h""#),
    ];
    let words = ["theo gets nowhere: failed ask_out(theo, nina)", "love.jealous under 0.5"];
    assert_finds(&dinner(&edits, ""), "--heckle", ("livelock", &["take(player, diary)"]), &words);
}

#[test]
fn a_loop_that_takes_no_time() {
    let more = r#"<action name="blink" roles="me:character"/><reaction name="start" for="mara" on="advise(_, me)" do="blink(me)"/>
        <reaction name="again" for="mara" on="blink(me)" do="blink(me)"/>"#;
    let shown = assert_finds(
        &dinner(&[], more),
        "--heckle",
        ("error", &["advise(player, mara)"]),
        &["takes no story time", "\"again\""],
    );
    assert_mentions(&shown, &["takes no story time", "--move"]);
}

#[test]
fn a_race_that_only_jitter_loses() {
    let folder = dinner(
        &[(
            r#"<do action="ask_out(me, love)"/>"#,
            r#"<do action="ask_out(me, love)" when="now under 20s"/>"#,
        )],
        "",
    );
    assert_eq!(faults(&folder, "").len(), 0);
    assert_finds(&folder, "--jitter 30%", ("softlock", &[]), &["now under 20s"]);
}

#[test]
fn an_act_that_leaves_the_director_no_plan() {
    let files = ["scenario.xml", "actions.xml", "events.xml", "tests.xml"].map(|name| {
        let text = std::fs::read_to_string(format!(
            "{}/scenarios/bank/{name}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
        (
            name,
            text.lines()
                .filter(|line| !line.contains("<instead") && !line.contains("<intercept"))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    });
    let folder = Folder::with(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
    assert_finds(&folder, "--heckle", ("softlock", &[""]), &["the director has had no plan since"]);
}
