//! Files of each version of each format, which must go on opening. They are never edited, and never made again.

use crate::{
    command::Folder,
    support::{Episode, assert_mentions},
};
use greenroom::{Input, Outputs, Replay, Scenario, Story};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored");

/// What a command prints in that folder. It must end well, and warn of nothing.
#[track_caller]
fn printed(line: &str, input: &str) -> String {
    let folder = Folder::with(&[("input", input)]);
    let mut command = folder.command(&Vec::from_iter(line.split(' ')));
    let input = std::fs::File::open(folder.path().join("input")).unwrap();
    let output = command.current_dir(STORED).stdin(input).output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_scenario_with_its_tables_trees_and_moves() {
    assert_mentions(&printed("test scenario-1", ""), &["1 passed"]);
    assert_mentions(
        &printed("run scenario-1 --player moves-1.xml --language fr", ""),
        &["Qui sonne", "Rung"],
    );
}

#[test]
fn a_save_and_a_save_from_play() {
    assert_mentions(&printed("run scenario-1 --load save-1.json", ""), &["Who rings", "Rung"]);
    assert_mentions(
        &printed("play scenario-1 --load play-1.json", "/history\n/quit\n"),
        &["Who rings"],
    );
}

#[test]
fn a_recording() {
    assert_mentions(&printed("replay recording-1.jsonl", ""), &["THE END"]);
}

#[test]
fn a_recording_in_which_costs_that_were_written_alike_shared_a_roll() {
    assert_mentions(&printed("replay twins-1.jsonl", ""), &["HEADS OR TAILS"]);
}

/// Each holds a whole scenario, and a save from the thick of it. A corrected engine may go on otherwise than it did.
#[test]
fn recordings_that_begin_in_mid_story() {
    for name in ["wedding", "market", "prison"] {
        let mut replay =
            Replay::open(&std::fs::read(format!("{STORED}/{name}-1.jsonl")).unwrap()).unwrap();
        let (story, mut out) = (replay.story(), Outputs::new());
        let (mut story, misfits) = Story::load(story.scenario(), &story.save().unwrap()).unwrap();
        assert!(story.time() > 5.0 && misfits.is_empty(), "{name}");
        story.advance(1e5, &[], &mut out).unwrap();
        assert!(story.ending().is_some(), "{name}");
        while !replay.story().is_over() {
            replay.advance(&mut out).unwrap();
        }
    }
}

/// It was saved in the middle of a search for the list's plan, with a goal of the pool under way, and after a spawned thing was forgotten.
#[test]
fn a_save_whose_tables_are_packed() {
    let scenario = Scenario::load(format!("{STORED}/village-2.xml")).unwrap();
    let (story, misfits) = Story::load(&scenario, include_str!("../stored/save-2.json")).unwrap();
    assert_eq!(misfits, [""; 0]);
    let mut episode = Episode::new(story);
    for kept in [
        "pat.coins == 1 and ann.coins == 2.5 and bo.coins == -3 and guest.place == mill",
        "believes(ann, bo.coins) == 7 and believes(local_1, bo.coins) == 12",
        "believes(local_1, times(pinch(_))) == 1",
        "heard(cy, local_16, finished(pinch(pat))) and not knows(bo, finished(pinch(pat)))",
    ] {
        episode.assert_finally(kept);
    }
    episode.step(&[Input::attempt("repent(pat)"), Input::spawn("pedlar", "bo", "mill")]).unwrap();
    episode.advance(180.0).unwrap();
    episode.assert_finally("local_3.coins == 100 and bo.sore");
    assert_eq!(["taken_up", "goal"].map(|it| episode.of_type(it).count()), [0, 2]);
    assert_mentions(&episode.story(), &["remorse(pat)"]);
}
