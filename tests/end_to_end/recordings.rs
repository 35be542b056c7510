//! Recording a story, and playing it again.

use crate::support::*;
use greenroom::{Input, Outputs, Replay, Scenario, Screenplay, Story, Style};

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

#[test]
fn what_was_recorded_can_be_told_without_playing_it() {
    for scenario in stock_episodes().map(|name| Scenario::stock(name).unwrap()) {
        let stories =
            scenario.tests().take(3).map(|test| test.story(2)).chain([Story::new(&scenario, 1)]);
        for mut story in stories.collect::<Vec<_>>() {
            let (mut out, mut screenplay) = (Outputs::new(), Screenplay::new(&story, Style::Plain));
            let recording = story.begin_recording().unwrap();
            story.advance(f64::INFINITY, &[], &mut out).unwrap();
            let replay = Replay::open((recording + &out.recording(&story)).as_bytes()).unwrap();
            let journal: String = out.entries(&story).map(|entry| format!("{entry}\n")).collect();
            assert_eq!(replay.recorded_journal(), journal);
            let (told, played) =
                (replay.recorded_screenplay(Style::Plain), screenplay.add(&story, &out));
            let first = told.lines().zip(played.lines()).find(|(told, played)| told != played);
            assert!(told == played, "{}: {first:?}", scenario.title());
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_recording_whose_story_now_goes_otherwise_is_printed_whole_as_it_was_recorded() {
    let body = r#"<character name="ann" plan="p(me)"/><action name="sing" roles="me:character"><line by="me">La.</line></action>
        <action name="sulk" roles="me:character" takes="1s"/><ending name="sung" on="sing"/>
        <plan name="p" roles="me:character" search="full"><any><do action="sing(me)" cost="1"/><do action="sulk(me)" cost="2"/></any></plan>"#;
    let folder = crate::command::Folder::with(&[("scenario.xml", &wrap(body))]);
    // The last is a scenario that would now be refused.
    for correction in [r#"cost=\"0\""#, r#"cost=\"-2\""#] {
        for format in ["screenplay", "fountain", "jsonl"] {
            let (_, told, _) = folder.type_in(&format!("run . --format {format} --record a.jsonl"));
            let corrected = folder.read("a.jsonl").replacen(r#"cost=\"2\""#, correction, 1);
            std::fs::write(folder.path().join("b.jsonl"), corrected).unwrap();
            let (code, again, said) = folder.type_in(&format!("replay b.jsonl --format {format}"));
            assert_eq!((code, again), (1, told), "{said}");
            assert_mentions(&said, &["the replay departs at 0", "as it was recorded"]);
        }
    }
}
