//! The files that the command writes: what they may replace, and what is left when something goes wrong.

use crate::{
    command::Folder,
    support::{DINNER, assert_mentions},
};
use serde_json::Value;
use std::{collections::BTreeMap, fs};

/// A command for each kind of output, which lacks only the path.
const WRITERS: [&str; 7] = [
    "test . --seeds 1..1 --junit",
    "rehearse . --seeds 1..2 --html",
    "rehearse . --seeds 1..2 --json",
    "rehearse . --seeds 1..2 --journals",
    "run . --for 1s --save",
    "run . --for 1s --record",
    "strings . --force --output",
];

fn dinner() -> Folder {
    Folder::with(&[("scenario.xml", DINNER)])
}

fn put(folder: &Folder, name: &str, content: impl AsRef<[u8]>) {
    fs::write(folder.path().join(name), content).unwrap();
}

fn contents(folder: &Folder) -> BTreeMap<String, Option<Vec<u8>>> {
    let entries = fs::read_dir(folder.path()).unwrap().map(Result::unwrap);
    entries.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).ok())).collect()
}

#[track_caller]
fn succeed(folder: &Folder, command: &str) -> String {
    let (code, printed, said) = folder.type_in(command);
    assert_eq!(code, 0, "{command}: {said}");
    printed
}

/// The command is refused before it has done anything.
#[track_caller]
fn assert_refused(folder: &Folder, command: &str, why: &str) {
    let before = contents(folder);
    let (code, printed, said) = folder.type_in(command);
    assert_eq!((code, printed.as_str()), (2, ""), "{command}: {said}");
    assert_mentions(&said, &[why]);
    assert!(contents(folder) == before, "{command}");
}

#[test]
fn each_output_replaces_its_own_kind_and_an_empty_file_and_nothing_else() {
    let folder = dinner();
    let own = [
        ("tests.xml", "<!-- <testsuites> -->\n<scenario format=\"1\"/>"),
        ("index.html", "<!DOCTYPE html>\n<html><title>My game</title></html>"),
        ("package.json", r#"{"format": "mine"}"#),
        ("notes.txt", "Remember the <testsuites/>."),
    ];
    own.iter().for_each(|(name, text)| put(&folder, name, text));
    put(&folder, "ann.glb", b"glTF\x02\0\0\0\xff");
    for (index, writer) in WRITERS.iter().enumerate() {
        put(&folder, &index.to_string(), "");
        succeed(&folder, &format!("{writer} {index}"));
        let written = folder.read(&index.to_string());
        let resaved = format!("\u{feff}{}", written.trim_start_matches('\u{feff}'));
        put(&folder, &index.to_string(), resaved.replace("\r\n", "\n").replace('\n', "\r\n"));
        succeed(&folder, &format!("{writer} {index}"));
    }
    for (index, writer) in WRITERS.iter().enumerate() {
        let others = (0..WRITERS.len()).filter(|&it| it != index).map(|it| it.to_string());
        let own = own.iter().map(|it| it.0).chain(["scenario.xml", "ann.glb"]).map(String::from);
        for name in others.chain(own) {
            assert_refused(&folder, &format!("{writer} {name}"), "left alone");
        }
        assert_refused(&folder, &format!("{writer} new/"), "cannot write");
        assert_refused(&folder, &format!("{writer} scenario.xml/new"), "cannot write");
    }
}

#[test]
fn what_the_release_stored_can_be_replaced() {
    let folder = dinner();
    put(&folder, "save", include_str!("../stored/save-1.json"));
    put(&folder, "play", include_str!("../stored/play-1.json"));
    put(&folder, "recording", include_str!("../stored/recording-1.jsonl"));
    succeed(&folder, "run . --for 1s --save save --record recording");
    succeed(&folder, "run . --for 1s --save play");
    assert_eq!(folder.read("play"), folder.read("save"));
}

#[test]
fn two_outputs_cannot_share_a_file_and_a_merge_cannot_replace_its_shards() {
    let folder = dinner();
    succeed(&folder, "rehearse . --seeds 1..4 --shard 1/1 --json part.json");
    assert_refused(&folder, "rehearse . --merge part.json --json ./part.json", "is read by");
    assert_refused(&folder, "rehearse . --json r --html ./r", "cannot take both");
    assert_refused(&folder, "rehearse . --html r --journals r", "cannot take both");
    assert_refused(&folder, "run . --for 1s --save r --record r", "cannot take both");
    assert_refused(&folder, "serve . --listen 127.0.0.1:0 --save r --record r", "cannot take both");
}

#[test]
fn a_translation_is_brought_up_to_date_in_place_but_no_words_of_the_scenario_are_lost() {
    let folder = Folder::with(&[]);
    succeed(&folder, "new . --from elevenses");
    let french = succeed(&folder, "run . --language fr");
    for options in ["", "--language de", "--language fr --voice"] {
        let command = format!("strings . {options} --output fr.csv --force");
        assert_refused(&folder, &command, "part of the scenario");
    }
    succeed(&folder, "strings . --language fr --output fr.csv --force");
    assert_eq!(succeed(&folder, "run . --language fr"), french);
    put(&folder, "de.csv", "name,phone\nAnn,1\n");
    assert_refused(&folder, "strings . --output de.csv --force", "is not a table of strings");
    put(&folder, "de.csv", "Id;Text\n");
    assert_refused(&folder, "strings . --output de.csv", "--force");
    succeed(&folder, "strings . --output de.csv --force");
}

#[test]
fn bringing_a_translation_up_to_date_loses_no_cell_that_somebody_typed() {
    let folder = Folder::with(&[]);
    let update = "strings . --language fr --output fr.csv --force";
    succeed(&folder, "new . --from elevenses");
    succeed(&folder, update);
    let table = folder.read("fr.csv");
    let (header, rows) = table.split_once("\r\n").unwrap();
    for (edited, lost) in [
        (format!("{table}gone.1,,,Gone.,Parti.\r\n"), "Parti."),
        (format!("{table}gone.1,,,Gone.,,Ask Ann\r\n"), "Ask Ann"),
        (format!("{header},checked\r\n{rows}"), "checked"),
    ] {
        put(&folder, "fr.csv", edited);
        assert_refused(&folder, update, &format!("such as {lost:?}"));
    }
    put(&folder, "fr.csv", "keys,en,fr\nbill,Pay.,Payez.\nMENU_QUIT,Quit,Quitter\n");
    assert_refused(&folder, update, "left alone");
    put(&folder, "fr.csv", format!("{table}gone.1,,,Gone.,\r\n"));
    succeed(&folder, update);
    assert_eq!(folder.read("fr.csv"), table);
}

#[test]
fn a_read_only_file_is_left_alone_even_by_root() {
    let folder = dinner();
    for (index, writer) in WRITERS.iter().enumerate() {
        let (command, path) = (format!("{writer} {index}"), folder.path().join(index.to_string()));
        succeed(&folder, &command);
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_refused(&folder, &command, "cannot write");
    }
}

#[test]
fn a_test_run_that_fails_early_leaves_a_failing_report() {
    let folder = dinner();
    put(&folder, "bad.xml", DINNER.replace("me.bold", "me.bld"));
    for (arguments, why) in [
        ("bad.xml", "bad.xml:75:57"),
        ("gone\u{1b}.xml", "there is no file or folder gone\u{fffd}.xml"),
        (". --test none", "there is no test"),
    ] {
        succeed(&folder, "test . --seeds 1..1 --junit r.xml");
        assert_mentions(&folder.read("r.xml"), &[r#"failures="0" errors="0""#]);
        assert_eq!(folder.type_in(&format!("test {arguments} --junit r.xml")).0, 2);
        assert_mentions(&folder.read("r.xml"), &[r#"tests="1" failures="0" errors="1""#, why]);
    }
}

#[test]
fn a_rehearsal_that_cannot_be_held_leaves_no_earlier_verdict() {
    let (folder, files) = (dinner(), "--seeds 1..2 --json r.json --html r.html");
    put(&folder, "bad.xml", DINNER.replace("me.bold", "me.bld"));
    for (arguments, why) in [("bad.xml", "bad.xml:75:57"), (". --find raed", "did you mean")] {
        succeed(&folder, &format!("rehearse . {files}"));
        let before = contents(&folder);
        assert_eq!(succeed(&folder, &format!("rehearse . {files} --dry-run")), "");
        assert_refused(&folder, &format!("rehearse {arguments} {files} --dry-run"), why);
        assert!(contents(&folder) == before);
        assert_eq!(folder.type_in(&format!("rehearse {arguments} {files}")).0, 2);
        let (json, page) = (folder.read("r.json"), folder.read("r.html"));
        let json: Value = serde_json::from_str(&json).unwrap();
        assert!(json["complete"] == false && json["findings"].is_null());
        assert_mentions(json["error"].as_str().unwrap(), &[why]);
        assert!(page.contains(why) && !page.contains("No faults"));
    }
}

#[cfg(unix)]
mod on_unix {
    use super::*;
    use crate::terminal::Terminal;
    use std::{
        io::{BufRead, BufReader},
        os::unix::fs::{PermissionsExt, symlink},
        process::{Command, Stdio},
    };

    /// Runs a line of shell, in which `$0` is the command.
    fn shell(folder: &Folder, line: &str) -> bool {
        let mut shell = Command::new("sh");
        shell.args(["-c", line, env!("CARGO_BIN_EXE_greenroom")]).current_dir(folder.path());
        shell.output().unwrap().status.success()
    }

    #[test]
    fn a_file_keeps_its_permissions_and_a_link_stays_a_link() {
        for writer in WRITERS {
            let folder = dinner();
            let (link, file) = (folder.path().join("link"), folder.path().join("kept/file"));
            let mode = || file.metadata().unwrap().permissions().mode() & 0o777;
            symlink("kept/file", &link).unwrap();
            assert!(shell(&folder, &format!("umask 027; \"$0\" {writer} link")));
            assert_eq!(mode(), 0o640, "{writer}");
            for kept in [0o600, 0o664] {
                fs::set_permissions(&file, PermissionsExt::from_mode(kept)).unwrap();
                succeed(&folder, &format!("{writer} link"));
                assert_eq!((mode(), link.is_symlink()), (kept, true), "{writer}");
            }
            assert_eq!(fs::read_dir(folder.path().join("kept")).unwrap().count(), 1);
        }
    }

    #[test]
    fn standard_output_and_a_named_pipe_are_written_to_and_not_replaced() {
        for writer in WRITERS.iter().skip(1) {
            let folder = dinner();
            let printed = succeed(&folder, &format!("{writer} file"));
            let written = folder.read("file");
            assert!(shell(&folder, &format!("(echo first; \"$0\" {writer} /dev/stdout) >log")));
            let log = folder.read("log");
            assert!(log.starts_with("first\n"), "{writer}");
            assert_eq!(log.len(), 6 + printed.len() + written.len(), "{writer}");
            let piped = format!(
                "mkfifo pipe; cat pipe >heard & \"$0\" {writer} pipe && wait && test -p pipe"
            );
            assert!(shell(&folder, &piped), "{writer}");
            assert_eq!(folder.read("heard"), written, "{writer}");
        }
        assert_eq!(
            succeed(&dinner(), "test . --seeds 1..1 --junit /dev/stdout").matches("<?xml").count(),
            1
        );
    }

    #[test]
    fn a_write_that_fails_leaves_the_earlier_file_whole_and_nothing_beside_it() {
        for writer in WRITERS.iter().skip(1) {
            let folder = dinner();
            succeed(&folder, &format!("{writer} file"));
            let before = contents(&folder);
            assert!(!shell(&folder, &format!("trap '' XFSZ; ulimit -f 1; \"$0\" {writer} file")));
            assert!(contents(&folder) == before, "{writer}");
        }
    }

    #[test]
    fn a_rehearsal_that_is_interrupted_leaves_the_earlier_journals() {
        let folder = dinner();
        succeed(&folder, "rehearse . --seeds 1..2 --journals j.csv");
        let before = contents(&folder);
        let endless =
            ["rehearse", ".", "--seeds", "1..999999999", "--jobs", "1", "--journals", "j.csv"];
        let mut terminal = Terminal::open(&folder, &endless);
        terminal.press("", &[" to go"]);
        assert!(contents(&folder) == before);
        terminal.press("\x03", &["is as it was before"]);
        assert_eq!(terminal.exit_code(), 130);
        assert!(contents(&folder) == before);
    }

    #[test]
    fn a_test_run_that_is_killed_leaves_a_failing_report() {
        let folder = dinner();
        put(&folder, "scenario.xml", DINNER.replace(" format=\"1\"", ""));
        succeed(&folder, "test . --seeds 1..1 --junit r.xml");
        let mut endless =
            folder.command(&["test", ".", "--seeds", "1..999999999", "--junit", "r.xml"]);
        let mut child = endless.stderr(Stdio::piped()).spawn().unwrap();
        // Its warning shows that it has loaded the scenario.
        BufReader::new(child.stderr.take().unwrap()).lines().next();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_mentions(&folder.read("r.xml"), &[r#"errors="1""#, "have not finished"]);
    }
}
