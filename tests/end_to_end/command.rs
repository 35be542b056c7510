//! The `greenroom` command.

use crate::support::{DINNER, assert_mentions, wrap};
use std::{
    fs,
    process::{Command, Stdio},
};
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            let path = folder.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_greenroom"));
        command.args(args).current_dir(self.0.path());
        command
    }

    /// The exit code, standard output and standard error.
    pub fn run(&self, args: &[&str]) -> (i32, String, String) {
        Self::outcome(self.command(args))
    }

    fn outcome(mut command: Command) -> (i32, String, String) {
        let output = command.output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    /// Runs what follows `greenroom` on a command line.
    pub fn type_in(&self, line: &str) -> (i32, String, String) {
        Self::outcome(self.typed(line))
    }

    /// The command for such a line, in which quotes keep words together.
    pub fn typed(&self, line: &str) -> Command {
        let parts = line.trim_start_matches("greenroom ").split('\'').enumerate();
        let words =
            parts.flat_map(
                |(at, it)| if at % 2 == 1 { vec![it] } else { it.split_whitespace().collect() },
            );
        self.command(&words.collect::<Vec<_>>())
    }

    pub fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_scenario_is_a_file_a_folder_or_a_stock_name_and_the_default_seed_is_one() {
    let folder = Folder::with(&[("scenario.xml", DINNER)]);
    let stock = folder.run(&["run", "dinner", "--seed", "1"]);
    assert_eq!((stock.0, stock.2.as_str()), (0, ""));
    assert_mentions(&stock.1, &["INT. THE LOUNGE", "Dinner tonight?", "THE END"]);
    assert_eq!(
        (folder.run(&["run", "scenario.xml"]), folder.run(&["run", "."])),
        (stock.clone(), stock)
    );
}

#[test]
fn for_stops_the_run_with_an_end_entry() {
    for (time, last) in [
        ("2.5s", r#"{"t":2.5,"type":"end","ending":null}"#),
        ("0s", r#"{"t":0.0,"type":"end","ending":null}"#),
        ("9h", r#"{"t":22.5,"type":"end","ending":"date"}"#),
    ] {
        let (code, journal, _) =
            Folder::with(&[]).run(&["run", "dinner", "--format", "jsonl", "--for", time]);
        assert_eq!((code, journal.lines().last()), (0, Some(last)));
    }
}

#[test]
fn the_players_moves_come_from_a_file() {
    let moves =
        |does: &str| format!(r#"<moves format="1"><player at="0s" does="{does}"/></moves>"#);
    let folder = Folder::with(&[
        ("theft.xml", &moves("take(player, diary)")),
        ("wrong.xml", &moves("take(player, dairy)")),
    ]);
    let played =
        folder.run(&["run", "dinner", "--seed", "7", "--format", "jsonl", "--player", "theft.xml"]);
    assert_eq!(played.1, include_str!("../transcripts/dinner.jsonl"));
    let (code, output, errors) = folder.run(&["run", "dinner", "--player", "wrong.xml"]);
    assert_eq!((code, output.as_str()), (2, ""));
    assert_mentions(&errors, &["wrong.xml:1:", "did you mean \"diary\"?"]);
}

#[test]
fn bad_usage_and_bad_input_exit_with_two_and_print_no_result() {
    let folder = Folder::with(&[
        ("bad.xml", &DINNER.replace("me.bold", "me.bld")),
        ("a.xml", &wrap(r#"<include file="./a.xml"/>"#)),
    ]);
    let cases: [(&[&str], &str); 9] = [
        (&["check", "bad.xml"], "bad.xml:75:57"),
        (&["run", "bad.xml"], "did you mean"),
        (&["test", "a.xml"], "a.xml -> a.xml"),
        (&["run", "diner"], "dinner"),
        (&["run", "."], "scenario.xml"),
        (&["run", "dinner", "--for", "10"], "a unit"),
        (&["test", "dinner", "--seeds", "9..1"], "greater"),
        (&["test", "dinner", "--jobs", "0"], "--jobs"),
        (&["run", "dinner", "--test", "none"], "advice saves him the search"),
    ];
    for (args, message) in cases {
        let (code, output, errors) = folder.run(args);
        assert_eq!((code, output.as_str()), (2, ""), "{args:?}");
        assert_mentions(&errors, &[message]);
        assert!(!errors.contains('\x1b'));
    }
}

#[test]
fn a_warning_goes_to_standard_error_and_is_no_failure() {
    let (code, output, errors) = Folder::with(&[("s.xml", "<scenario/>")]).run(&["check", "s.xml"]);
    assert_eq!((code, output.as_str()), (0, "s.xml: no errors\n"));
    assert_mentions(&errors, &["warning[no-format]"]);
}

#[test]
fn a_fault_in_play_exits_with_two_after_showing_what_led_to_it() {
    let body = r#"<character name="a" plan="p(me)"/><action name="hello" roles="me:character"><line>Hello.</line></action><action name="blink" roles="me:character" when="true"/>
        <plan name="p" roles="me:character"><do action="hello(me)"/><repeat><do action="blink(me)"/></repeat></plan><test name="t"><expect ending="none"/></test>"#;
    let folder = Folder::with(&[("s.xml", &wrap(body))]);
    let (code, output, errors) = folder.run(&["run", "s.xml", "--seed", "4"]);
    assert_eq!(code, 2);
    assert_mentions(&output, &["Hello."]);
    assert_mentions(&errors, &["no story time", "greenroom run s.xml --seed 4"]);
    assert_eq!(folder.run(&["test", "s.xml", "--seeds", "1..2"]).0, 2);
}

#[test]
fn dinner_fails_when_any_expectation_is_made_false() {
    let falsehoods = [
        (
            r#"read(theo, diary); send_away(theo, jo);"#,
            r#"send_away(theo, jo); read(theo, diary);"#,
            "after send_away(theo, jo), read(theo, diary) never happened",
        ),
        (
            r#"<expect ending="date"/>"#,
            r#"<expect ending="turned_down none"/>"#,
            "the ending was \"date\"",
        ),
        (
            r#"<expect never="read(theo, diary)"/>"#,
            r#"<expect never="ask_about(?a, _, ?b); failed ask_out(?a, ?b)"/>"#,
            "it happened",
        ),
        (
            r#"story="failed read(theo, diary); ask_about(theo, mara, nina)""#,
            r#"story="failed read(?x, _); ask_about(_, ?x, _)""#,
            "never happened",
        ),
        (
            r#"finally="theo.has_date""#,
            r#"finally="theo.has_date and nina.has_date""#,
            "\"nina.has_date\" was false at the end",
        ),
        (r#"finally="theo.has_date""#, r#"always="theo.place != bedroom""#, "it was false at 0:02"),
        (
            r#"finally="theo.has_date""#,
            r#"always="now under 4 or now over 4.05""#,
            "it was false at 0:04",
        ),
        (
            r#"finally="theo.has_date""#,
            r#"finally="theo.has_date" share="20%..60%""#,
            "100.0%, and 20.0% to 60.0% is wanted",
        ),
    ];
    for (truth, falsehood, why) in falsehoods {
        let (code, output, _) = Folder::with(&[("s.xml", &DINNER.replacen(truth, falsehood, 1))])
            .run(&["test", "s.xml", "--seeds", "3..9"]);
        assert_eq!(code, 1, "{falsehood}");
        assert_mentions(
            &output,
            &[why, "s.xml:", "greenroom run s.xml --seed 3 --test=", "3 passed, 1 failed"],
        );
    }
}

const CHANCY: &str = r#"<property name="won" of="world"/><given effect="world.won = chance(0.7)"/><ending name="won" when="world.won"/>
    <test name="it's &lt;b&gt; $(luck)" seeds="1..300"><expect ending="won"/><expect ending="won" share="at least 60%"/></test>"#;

#[test]
fn one_job_or_many_give_the_same_report() {
    let folder = Folder::with(&[("s.xml", &wrap(CHANCY))]);
    let one = folder.run(&["test", "s.xml", "--jobs", "1"]);
    assert_eq!((one.0, one.1.matches("held on").count()), (1, 1));
    assert_eq!(folder.run(&["test", "s.xml", "--jobs", "7"]), one);
    assert_ne!(folder.run(&["test", "s.xml", "--jobs", "7", "--seeds", "1..299"]), one);
}

#[cfg(unix)]
#[test]
fn the_command_that_a_failure_prints_shows_it_again() {
    let folder = Folder::with(&[("my play.xml", &wrap(CHANCY))]);
    let report = folder.run(&["test", "my play.xml"]).1;
    let again =
        report.lines().find_map(|line| line.trim().strip_prefix("to see it: greenroom")).unwrap();
    let shell = Command::new("sh")
        .args(["-c", &format!("\"$0\" {again}"), env!("CARGO_BIN_EXE_greenroom")])
        .current_dir(folder.0.path())
        .output()
        .unwrap();
    assert_mentions(&String::from_utf8(shell.stdout).unwrap(), &["Time runs out"]);
}

#[test]
fn junit_keeps_a_tests_name_as_text() {
    let folder = Folder::with(&[("s.xml", &wrap(CHANCY))]);
    assert_eq!(folder.run(&["test", "s.xml", "--junit", "out/report.xml"]).0, 1);
    assert_mentions(
        &folder.read("out/report.xml"),
        &[r#"tests="1" failures="1" errors="0""#, "&lt;b&gt; $(luck)", "<failure message="],
    );
}

#[test]
fn new_makes_a_scenario_that_passes_its_tests_and_overwrites_nothing() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run(&["new", "plays/mine"]).0, 0);
    assert_eq!(folder.run(&["check", "plays/mine"]).2, "");
    assert_mentions(&folder.run(&["test", "plays/mine"]).1, &["2 passed, 0 failed"]);
    assert_mentions(&folder.read("plays/mine/greenroom.xsd"), &[r#"<xs:element name="scenario""#]);
    fs::write(folder.0.path().join("plays/mine/scenario.xml"), "my work").unwrap();
    assert_eq!(
        (folder.run(&["new", "plays/mine"]).0, folder.read("plays/mine/scenario.xml").as_str()),
        (2, "my work")
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let long = r#"<scenario format="1" length="99h"><character name="a" plan="p(me)"/><action name="hum" roles="me:character" takes="1s"/>
        <plan name="p" roles="me:character"><repeat><do action="hum(me)"/></repeat></plan></scenario>"#;
    let folder = Folder::with(&[("s.xml", long)]);
    let mut child = folder
        .command(&["run", "s.xml", "--format", "jsonl"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), b"".as_slice()));
}

#[test]
fn a_run_that_is_saved_and_loaded_goes_on_as_the_unbroken_one_does() {
    let moves = r#"<moves format="1"><player at="50s" does="take(player, recorder)"/><player on="charge(?who)" after="40s" does="annoy(player, who)"/></moves>"#;
    let folder = Folder::with(&[("moves.xml", moves), ("s.json", "")]);
    let run =
        |more: &[&str]| folder.run(&[&["run", "sitcom", "--format", "jsonl"], more].concat()).1;
    let unbroken = run(&["--seed", "3", "--player", "moves.xml"]);
    let first =
        run(&["--seed", "3", "--player", "moves.xml", "--for", "20.5s", "--save", "s.json"]);
    let second = run(&["--load", "s.json", "--for", "1m", "--save", "s.json"]);
    let without_end =
        |journal: &str| journal[..journal.trim_end().rfind('\n').unwrap() + 1].to_string();
    assert_eq!(without_end(&first) + &without_end(&second) + &run(&["--load", "s.json"]), unbroken);
    assert_mentions(&unbroken, &["take(player, recorder)", "annoy(player, ines)"]);
    assert_mentions(
        &folder.run(&["run", "sitcom", "--load", "s.json", "--seed", "4"]).2,
        &["saved with seed 3"],
    );
    assert_mentions(
        &folder.run(&["run", "sitcom", "--load", "moves.xml"]).2,
        &["moves.xml: this is not a whole Greenroom save"],
    );
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
}

#[test]
fn a_recording_replays_without_its_scenario_and_a_departure_exits_with_one() {
    let folder = Folder::with(&[("s.xml", DINNER)]);
    let played = folder.run(&[
        "run",
        "s.xml",
        "--test",
        "advice saves him the search",
        "--record",
        "r.jsonl",
    ]);
    fs::remove_file(folder.0.path().join("s.xml")).unwrap();
    assert_eq!(folder.run(&["replay", "r.jsonl"]), played);
    let recording = folder.read("r.jsonl");
    fs::write(folder.0.path().join("cut.jsonl"), &recording[..recording.len() - 300]).unwrap();
    let cut = folder.run(&["replay", "cut.jsonl"]);
    assert!(cut.0 == 0 && cut.2.contains("cut off"), "{cut:?}");
    fs::write(
        folder.0.path().join("r.jsonl"),
        recording.replacen("takes=\\\"2s", "takes=\\\"3s", 1),
    )
    .unwrap();
    let (code, _, errors) = folder.run(&["replay", "r.jsonl"]);
    assert_eq!(code, 1);
    assert_mentions(&errors, &["the replay departs at", "send_away(theo, jo)"]);
}

#[test]
fn a_run_stops_at_the_nearest_tick_whether_or_not_it_follows_someone() {
    let folder = Folder::with(&[]);
    for follow in ["", "--follow theo"] {
        assert_eq!(
            folder.type_in(&format!("run dinner --for 0.33333s --save a.json {follow}")).0,
            0
        );
        assert_mentions(&folder.read("a.json"), &["\"tick\":10,"]);
    }
}

#[test]
fn a_save_or_a_recording_replaces_nothing_that_would_be_missed() {
    let folder = Folder::with(&[("scenario.xml", DINNER)]);
    for flag in ["--save", "--record"] {
        let (code, printed, said) = folder.type_in(&format!("run . --for 5s {flag} scenario.xml"));
        assert_eq!((code, printed.as_str(), folder.read("scenario.xml").as_str()), (2, "", DINNER));
        assert_mentions(&said, &["left alone"]);
    }
    folder.type_in("run . --for 5s --save a.json --record a.jsonl");
    let kept = [folder.read("a.json"), folder.read("a.jsonl")];
    assert_mentions(&folder.type_in("run . --load a.json --save a.json").2, &["the story is over"]);
    assert_eq!(folder.type_in("run . --follow nobody --record a.jsonl").0, 2);
    assert_mentions(
        &folder.type_in("run . --load a.json --move '1s take(player, diary)'").2,
        &["too late"],
    );
    assert_eq!([folder.read("a.json"), folder.read("a.jsonl")], kept);
}

#[test]
fn a_file_that_is_included_by_two_names_is_still_one_in_a_recording() {
    let folder = Folder::with(&[("set.xml", &wrap(r#"<place name="hall"/>"#))]);
    let whole = folder.path().join("set.xml");
    let body = format!(r#"<include file="set.xml"/><include file="{}"/>"#, whole.display());
    fs::write(folder.path().join("scenario.xml"), wrap(&body)).unwrap();
    let recorded = folder.type_in("run scenario.xml --record a.jsonl");
    assert_eq!((recorded.0, folder.type_in("replay a.jsonl").1), (0, recorded.1));
}

#[test]
fn a_stock_scenario_can_be_copied_out() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.type_in("new mine --from customs").0, 0);
    assert_eq!(folder.type_in("run mine"), folder.type_in("run customs"));
    assert_mentions(&folder.type_in("new other --from custons").2, &["no stock scenario"]);
}
