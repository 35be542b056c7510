//! Recording a story, and playing it again.

use crate::support::*;
use greenroom::{Input, Outputs, Replay, Scenario, Story};

/// The recording and the journal of a sitcom in uneven frames, from `from` seconds in until `until`.
fn record(from: f64, until: f64) -> (String, Vec<String>) {
    let (mut story, mut out, mut random) =
        (Story::new(&Scenario::stock("sitcom").unwrap(), 4), Outputs::new(), Random::new(1));
    if from > 0.0 {
        story.advance(from, &[], &mut out).unwrap();
    }
    let (mut recording, mut journal) = (story.begin_recording().unwrap(), Vec::new());
    while !story.is_over() {
        let inputs = [
            Input::attempt("take(player, globe)"),
            Input::attempt("drop(player, globe)"),
            Input::set("wilf.nervous = 0.6"),
            Input::set("nonsense"),
        ];
        let inputs = Vec::from_iter(random.one_in(9).then(|| inputs[random.below(4)].clone()));
        if story.time() < until {
            story.advance(random.pick(&[0.0, 0.01, 0.4, 3.0]), &inputs, &mut out).unwrap();
        } else {
            story.stop(&mut out);
        }
        recording += &out.recording(&story);
        journal.extend(out.entries(&story).map(|entry| entry.to_string()));
    }
    (recording, journal)
}

fn replayed(recording: &[u8]) -> (Replay, Vec<String>) {
    let (mut replay, mut out, mut journal) =
        (Replay::open(recording).unwrap(), Outputs::new(), Vec::new());
    while !replay.story().is_over() {
        replay.advance(&mut out).unwrap();
        journal.extend(out.entries(replay.story()).map(|entry| entry.to_string()));
    }
    (replay, journal)
}

#[test]
fn a_recording_replays_to_the_same_journal_wherever_it_began_and_stopped() {
    for (from, until) in [(0.0, 900.0), (0.0, 33.0), (41.3, 900.0), (41.3, 0.0)] {
        let (recording, journal) = record(from, until);
        for text in [recording.clone(), format!("\u{feff}{}\r\n", recording.replace('\n', "\r\n"))]
        {
            let (replay, again) = replayed(text.as_bytes());
            assert_eq!((replay.departure(), replay.is_whole(), &again), (None, true, &journal));
        }
    }
}

#[test]
fn cut_off_at_any_byte_a_recording_replays_as_far_as_it_got() {
    let (recording, journal) = record(0.0, 60.0);
    for length in (recording.find('\n').unwrap()..recording.len() - 2).step_by(211) {
        let cut = &recording.as_bytes()[..length];
        let (replay, again) = replayed(cut);
        let whole_entries = cut
            .split_inclusive(|&byte| byte == b'\n')
            .skip(1)
            .filter(|line| {
                line.ends_with(b"}}\n") && line.windows(7).any(|word| word == b"\"entry\"")
            })
            .count();
        assert_eq!((replay.departure(), replay.is_whole()), (None, false), "at {length}");
        assert_eq!(again[..whole_entries], journal[..whole_entries]);
    }
}

#[test]
fn a_replay_that_goes_otherwise_says_where() {
    let (recording, _) = record(0.0, 900.0);
    let (replay, _) = replayed(
        recording
            .replacen(
                r#"{"attempt":"take(player, globe)"}"#,
                r#"{"attempt":"take(player, diary)"}"#,
                1,
            )
            .as_bytes(),
    );
    assert_mentions(
        replay.departure().unwrap(),
        &[
            "the replay departs at",
            "recorded: ",
            "take(player, globe)",
            "replayed: ",
            "take(player, diary)",
        ],
    );
}

#[test]
fn damage_in_the_middle_of_a_recording_is_refused_with_its_line() {
    let (recording, _) = record(0.0, 9.0);
    let error =
        Replay::open(recording.replacen("\n{\"tick\"", "\n{\"tock\"", 1).as_bytes()).err().unwrap();
    assert_mentions(&error.to_string(), &["line 2 of this recording is damaged"]);
}
