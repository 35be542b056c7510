//! Whatever is done to a file, reading it gives a result or an error with a place, and never a panic.

use crate::{docs, planning, support::*};
use greenroom::{Outputs, Replay, Scenario, Story};
use greenroom_planner::{Mode, Search};
use std::ops::Range;

const ODDITIES: &[&str] = &[
    "",
    "",
    " ",
    "é",
    "\u{301}",
    "𝒳",
    "none",
    "world",
    "me",
    "_",
    "?",
    "?x",
    "0",
    "-1",
    "1",
    "7",
    "0.5",
    "1e308",
    "255",
    "65536",
    "4294967295",
    "99999999999999999999",
    "null",
    "true",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "|",
    ">",
    "#",
    ":",
    ";",
    ",",
    ".",
    "..",
    "=",
    "\\",
    "'",
];

/// Each word, and each sign, of a text.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut was_word): (Vec<Range<usize>>, _) = (Vec::new(), false);
    for (at, letter) in text.char_indices() {
        let is_word = letter.is_alphanumeric() || letter == '_';
        match tokens.last_mut() {
            Some(word) if is_word && was_word => word.end = at + letter.len_utf8(),
            _ if letter.is_whitespace() => {}
            _ => tokens.push(at..at + letter.len_utf8()),
        }
        was_word = is_word;
    }
    tokens
}

/// A text with a slip or two, at tokens that `suits` takes, given all that comes before them.
pub fn slipped(text: &str, random: &mut Random, suits: impl Fn(&str) -> bool) -> String {
    let mut text = text.to_string();
    for _ in 0..1 + random.below(4) / 3 {
        let all = tokens(&text);
        let mut pick = |fits: &dyn Fn(&Range<usize>) -> bool| {
            (0..50)
                .map(|_| random.below(all.len().max(1)))
                .find(|&it| all.get(it).is_some_and(fits))
        };
        let Some(at) = pick(&|it| suits(&text[..it.start])) else { break };
        // What follows the same sign, and begins in the same way, will most often still make sense.
        let sort = |it: &Range<usize>| {
            let first = text[it.clone()].chars().next().unwrap();
            (text[..it.start].chars().next_back(), first.is_numeric(), first.is_alphabetic())
        };
        let alike =
            pick(&|it| sort(it) == sort(&all[at]) && suits(&text[..it.start])).unwrap_or(at);
        let other = pick(&|it| suits(&text[..it.start])).unwrap_or(at);
        let mut run =
            |from: usize| all[from].start..all[(from + random.below(8)).min(all.len() - 1)].end;
        let (here, there) = (run(at), run(other));
        let (gone, new) = match random.below(8) {
            0 => (here, ""),
            1 => (here.start..here.start, &text[there]),
            2 => (here.start..here.start, random.pick(ODDITIES)),
            3 | 4 => (all[at].clone(), random.pick(ODDITIES)),
            _ => (all[at].clone(), &text[all[alike].clone()]),
        };
        text = [&text[..gone.start], new, &text[gone.end..]].concat();
    }
    text
}

/// Plays for a while, and reads all that comes of it. An error is a fair outcome.
fn play_on(mut story: Story) {
    let mut out = Outputs::new();
    for _ in 0..3 {
        let played = story.advance(15.0, &[], &mut out);
        out.entries(&story).for_each(|entry| assert!(entry.to_string().starts_with("{\"t\":")));
        out.cues(&story).for_each(drop);
        greenroom::Screenplay::new(&story, greenroom::Style::Fountain).add(&story, &out);
        if played.is_err() {
            return;
        }
        story.save().unwrap();
    }
}

/// Spoils one file of a page's scenario each time, and says how many still loaded.
fn fuzz_scenarios(count: u64, suits: fn(&str) -> bool) -> u64 {
    let mut loaded = 0;
    on_seeds(count, |random| {
        let page = random.pick(docs::STORIES);
        let mut names = Vec::new();
        let file = |path: &str| docs::page_file(page, path);
        let names_seen = std::cell::RefCell::new(&mut names);
        let noting =
            |path: &str| file(path).inspect(|_| names_seen.borrow_mut().push(path.to_string()));
        Scenario::from_files("scenario.xml", noting).unwrap();
        let victim = &names[random.below(names.len())];
        let text = String::from_utf8(file(victim).unwrap()).unwrap();
        let text = slipped(&text, random, |before| !victim.ends_with(".xml") || suits(before));
        let _evidence = Evidence(&text);
        let files =
            |path: &str| if path == victim { Some(text.clone().into()) } else { file(path) };
        match Scenario::from_files("scenario.xml", files) {
            Ok(scenario) => {
                loaded += 1;
                play_on(Story::new(&scenario, 1));
                scenario.tests().for_each(|test| drop(test.run(1..=1)));
            }
            Err(error) => assert_mentions(&error.to_string(), &["error[", "┌─"]),
        }
    });
    loaded
}

/// The name of the attribute whose value this text ends in.
fn attribute(before: &str) -> Option<&str> {
    let (name, _) = before.rsplit_once('"')?;
    name.strip_suffix('=')?.rsplit([' ', '\n']).next()
}

#[test]
fn markup() {
    assert!(fuzz_scenarios(400, |_| true) > 20);
}

#[test]
fn expressions_and_effects() {
    let names = |before: &str| {
        let code = [
            "when", "effect", "cost", "done", "set", "succeeds", "finally", "always", "trigger",
            "until",
        ];
        attribute(before).is_some_and(|it| code.contains(&it))
    };
    assert!(fuzz_scenarios(400, names) > 20);
}

#[test]
fn patterns_and_acts() {
    let names = |before: &str| {
        let patterns =
            ["on", "story", "never", "action", "event", "do", "does", "plan", "roles", "pick"];
        attribute(before).is_some_and(|it| patterns.contains(&it))
    };
    assert!(fuzz_scenarios(400, names) > 20);
}

#[test]
fn templates() {
    let is_text = |before: &str| before.rfind('>') > before.rfind('<');
    assert!(fuzz_scenarios(400, is_text) > 100);
}

#[test]
fn pddl() {
    let mut searched = 0;
    on_seeds(1500, |random| {
        let mut files = [planning::DOMAIN, planning::PROBLEM].map(String::from);
        let victim = random.below(2);
        files[victim] = slipped(&files[victim], random, |_| true);
        let _evidence = Evidence(&files[victim]);
        let file =
            |path, at: usize| greenroom_script::PddlFile { path, bytes: files[at].as_bytes() };
        match greenroom_script::Pddl::read(file("d", 0), file("p", 1)) {
            Ok(pddl) => {
                let found =
                    [Mode::Fast { old: Vec::new(), polish: 1000 }, Mode::Optimal].map(|mode| {
                        std::mem::discriminant(
                            &Search::new(&pddl.task, mode).advance_to(10_000_000),
                        )
                    });
                assert_eq!(found[0], found[1], "one mode has a plan, and the other has none");
                searched += 1;
            }
            Err(diagnostics) => assert_mentions(&diagnostics.render(false), &["error[", "┌─"]),
        }
    });
    assert!(searched > 75, "{searched}");
}

/// A story in full swing from each page, and from the stock scenarios that have small saves.
fn stories() -> Vec<Story> {
    let pages = docs::STORIES
        .iter()
        .map(|page| Scenario::from_files("scenario.xml", |path| docs::page_file(page, path)));
    let scenarios = pages.chain(["dinner", "sitcom", "bank", "customs"].map(Scenario::stock));
    let at = |scenario: &Scenario, seconds| {
        let mut story = Story::new(scenario, 1);
        story.advance(seconds, &[], &mut Outputs::new()).unwrap();
        story
    };
    scenarios
        .flat_map(|it| [1.0, 9.0, 35.0].map(|seconds| at(it.as_ref().unwrap(), seconds)))
        .filter(|it| !it.is_over())
        .collect()
}

#[test]
fn saves_whose_checksums_have_been_made_to_fit() {
    let (stories, mut loaded) = (stories(), 0);
    on_seeds(1000, |random| {
        let story = &stories[random.below(stories.len())];
        let save = story.save().unwrap();
        let body = save.split_once("\"story\":").unwrap().1.strip_suffix("}\n").unwrap();
        let body = slipped(body, random, |before| !before.ends_with("{\""));
        let Some(save) = greenroom_runtime::stored::sealed(&body) else { return };
        let _evidence = Evidence(&save);
        if let Ok((story, _)) = Story::load(story.scenario(), &save) {
            loaded += 1;
            play_on(story);
        }
    });
    assert!(loaded > 100, "{loaded}");
}

#[test]
fn a_save_in_which_a_true_place_is_unknown() {
    let mut story = Story::new(&Scenario::stock("sitcom").unwrap(), 1);
    story.advance(3.0, &[], &mut Outputs::new()).unwrap();
    let (save, mut loaded) = (story.save().unwrap(), 0);
    let body = save.split_once("\"story\":").unwrap().1.strip_suffix("}\n").unwrap();
    // The first letter of some packed facts has the sort of the first one's value.
    for (at, before) in body.match_indices("\"facts\":[\"") {
        for letter in '0'..='9' {
            let (head, rest) = body.split_at(at + before.len());
            let Some(save) =
                greenroom_runtime::stored::sealed(&format!("{head}{letter}{}", &rest[1..]))
            else {
                continue;
            };
            loaded += usize::from(Story::load(story.scenario(), &save).is_ok());
        }
    }
    assert!(loaded > 0);
}

#[test]
fn recordings() {
    let (whole, mut opened) = (include_str!("../stored/recording-1.jsonl"), 0);
    let first_line = whole.find('\n').unwrap();
    on_seeds(200, |random| {
        let is_early = random.one_in(4);
        let text = slipped(whole, random, |before| is_early || before.len() > first_line);
        let _evidence = Evidence(&text);
        if let Ok(mut replay) = Replay::open(text.as_bytes()) {
            opened += 1;
            while !replay.story().is_over() && replay.advance(&mut Outputs::new()).is_ok() {}
        }
    });
    assert!(opened > 20, "{opened}");
}

#[test]
fn a_save_whose_plan_nodes_do_not_hang_together() {
    let story = &stories()[0];
    let save: serde_json::Value = story.save().unwrap().parse().unwrap();
    let (whole, root) = (save["story"].to_string(), "\"parent\":null");
    for parent in [0, 99] {
        let body = whole.replace(root, &format!("\"parent\":{parent}"));
        let (story, misfits) =
            Story::load(story.scenario(), &greenroom_runtime::stored::sealed(&body).unwrap())
                .unwrap();
        assert!(!misfits.is_empty());
        play_on(story);
    }
}
