//! The commands, on a scenario that has Yarn and on Yarn alone.

use super::*;
use crate::{command::Folder, playing::piped};

fn folder(yarn: &str) -> Folder {
    Folder::with(&[("scenario.xml", &wrap(MANOR)), ("a.yarn", yarn)])
}

#[test]
fn the_voice_list_has_just_what_each_can_come_to_say() {
    let hub = r#"-> me: This? #pick:it:clue
    <<if holds("it == key and who == ann")>>
        who: My {say("it")}!
    <<else>>
        who: No.
    <<endif>>
    <<stop>>
    who: Dead.
-> Silent.
    <<jump Rest>>"#;
    let yarn = start(hub)
        + "title: Rest\n---\nwho: In {say(\"who.alibi\")}.\n===\ntitle: Unplayed\n---\ncook: Never.\n===\n";
    let (_, csv, _) = folder(&yarn).run(&["strings", ".", "--voice"]);
    let rows = csv
        .lines()
        .skip(1)
        .map(|row| Vec::from_iter(row.split(',').map(|it| it.trim_matches('"'))));
    let mut said = Vec::from_iter(rows.map(|it| format!("{} {}", it[0], it[4])));
    said.retain(|it| !it.ends_with("Well!") && !it.starts_with(' '));
    said.sort();
    assert_eq!(
        said,
        [
            "ann In the yard.",
            "ann My the key!",
            "ann No.",
            "bo In the hall.",
            "bo No.",
            "dot This?"
        ]
    );
}

#[test]
fn a_rehearsal_names_the_lines_and_options_that_its_heckler_never_reached() {
    let yarn = start(
        "-> Open.\n    who: Reached.\n-> Shut. <<if holds(\"who.trust over 5\")>>\n    who: Unheard.",
    );
    let (_, report, _) = folder(&yarn).run(&["rehearse", ".", "--seeds", "1..40", "--heckle"]);
    assert_mentions(&report, &["Shut.", "a.yarn:6", "Unheard.", "a.yarn:7"]);
    assert!(!report.contains("Open.") && !report.contains("Reached."), "{report}");
}

#[test]
fn why_says_what_closed_an_option() {
    let yarn = start(
        "-> Open. #name:open #timeout:1s\n-> Shut. <<if holds(\"who.trust over 5\")>> #name:shut",
    );
    let (_, out, errors) = folder(&yarn).run(&[
        "why",
        ".",
        "dot",
        "--at",
        "9s",
        "--not",
        "shut",
        "--move",
        "0s quiz(dot, ann)",
    ]);
    assert_mentions(&(out + &errors), &["“Shut.” shut(dot) is ruled out", "who.trust over 5"]);
}

#[test]
fn a_bare_folder_plays_from_start_with_its_answers_alone_from_1() {
    let first = "title: Start\n---\nMae: Tea?\n<<pour 2>>\n-> Gin <<if false>>\n-> Yes\n    <<jump Tea>>\n-> No\n===\n";
    let folder = Folder::with(&[
        ("talk/a.yarn", first),
        ("talk/more/b.yarn", "title: Tea\n---\nOld Tom: Here.\n===\n"),
    ]);
    let (code, out, _) = piped(&folder, &["talk", "--plain"], "2\n");
    assert_mentions(
        &out,
        &[
            "Mae: Tea?\n<<pour 2>>\n",
            "Your answer?\n1. Gin (unavailable)\n2. Yes\n3. No\n\nOld Tom: Here.\n",
        ],
    );
    assert_eq!((code, piped(&folder, &["talk", "--plain"], "1\n").0), (0, 2));
    let (_, out, _) = piped(&folder, &["talk", "--node", "Tea"], "");
    assert!(out.contains("Here.") && !out.contains("Mae"), "{out}");
    assert_mentions(
        &folder.run(&["strings", "talk", "--language", "fr"]).1,
        &["Old Tom", "Here.", "Gin"],
    );
}

#[test]
fn play_waits_only_as_long_as_it_is_told_and_asks_again_after_an_edit() {
    let folder = folder(&start("-> A\n-> B #timeout:30s"));
    let (_, out, _) = piped(&folder, &["."], "quiz(dot, ann)\n/wait 5s\n/save s.json\n");
    assert_mentions(&out, &["0:05. Your answer?"]);
    std::fs::write(folder.path().join("a.yarn"), start("who: New.\n-> A\n-> B\n-> C")).unwrap();
    assert_mentions(
        &piped(&folder, &[".", "--load", "s.json"], "").1,
        &["Your answer?\n1. A\n2. B\n3. C"],
    );
}

#[test]
fn one_who_joins_a_whisper_hears_it_and_a_bystander_does_not() {
    let body = MANOR.replace(r#"dialogue="Start""#, r#"dialogue="Start" loudness="whisper""#);
    let folder = Folder::with(&[
        ("scenario.xml", &wrap(&body)),
        ("a.yarn", &start("<<join cook>>\nwho: Psst.")),
    ]);
    let hears = |who| {
        folder
            .run(&["run", ".", "--follow", who, "--move", "0s quiz(dot, ann)"])
            .1
            .contains("Psst.")
    };
    assert_eq!([hears("cook"), hears("bo")], [true, false]);
}

#[test]
fn a_project_brings_its_files_functions_and_translations() {
    let project = r#"{"sourceFiles": ["**/*.yarn"], "excludeFiles": ["old/*.yarn"], "baseLanguage": "en",
            "localisation": {"de": {"strings": "de.csv"}}, "definitions": "game.ysls.json", /* kept by Unity */}"#;
    let folder = Folder::with(&[
        ("talk/game.yarnproject", project),
        (
            "talk/game.ysls.json",
            r#"{"functions": [{"yarnName": "gold", "return": {"type": "number"}}]}"#,
        ),
        ("talk/de.csv", "language,id,text\nde,line:a,ann: Gold: {0}\n"),
        ("talk/a.yarn", &start("ann: I have {gold()}. #line:a")),
        ("talk/old/a.yarn", "broken"),
        ("scenario.xml", &wrap(&MANOR.replace("a.yarn", "talk/game.yarnproject"))),
    ]);
    assert_eq!(folder.run(&["pack", ".", "--output", "a.pack"]).0, 0);
    let (_, out, errors) =
        folder.run(&["run", "a.pack", "--language", "de", "--move", "0s quiz(dot, ann)"]);
    assert_mentions(&(out + &errors), &["Gold: 0"]);
}

#[test]
fn the_editors_definitions_name_our_functions_and_commands() {
    let file: serde_json::Value =
        serde_json::from_str(&folder("").run(&["schema", "--yarn"]).1).unwrap();
    let names = |list: &str| {
        Vec::from_iter(
            file[list].as_array().unwrap().iter().map(|it| it["yarnName"].as_str().unwrap()),
        )
    };
    assert_eq!(
        [names("functions"), names("commands")].concat(),
        ["holds", "amount", "say", "effect", "do", "join", "talk"]
    );
}
