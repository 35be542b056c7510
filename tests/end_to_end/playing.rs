//! `greenroom play`, through a pipe and through a real terminal.

use crate::{command::Folder, support::assert_mentions};
use greenroom::{Scenario, Story, playing::Session};
use std::{io::Write, process::Stdio};

fn piped(folder: &Folder, args: &[&str], input: &str) -> (i32, String, String) {
    let mut command = folder.command(&[&["play"], args].concat());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_string());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// The choices in the last list that was printed.
fn last_list(output: &str) -> Vec<&str> {
    output
        .trim_end()
        .rsplit("\n\n")
        .next()
        .unwrap()
        .lines()
        .skip(1)
        .filter_map(|line| Some(line.split_once(". ")?.1))
        .collect()
}

#[test]
fn every_choice_is_at_most_three_selections_away() {
    let (folder, opening) = (Folder::with(&[]), crate::mutiny::PATH[..5].join("\n") + "\n");
    let lists = |paths: &[Vec<usize>]| {
        let steps = |path: &Vec<usize>| {
            path.iter().map(|number| format!("{number}\n")).collect::<String>()
                + "/help\n/back\n/back\n"
        };
        let output = piped(
            &folder,
            &["mutiny"],
            &(opening.clone() + &paths.iter().map(steps).collect::<String>()),
        )
        .1;
        let mut before_help: Vec<&str> = output.split("Type a number").collect();
        before_help.pop();
        before_help
            .into_iter()
            .map(|text| last_list(text).into_iter().map(String::from).collect::<Vec<_>>())
            .collect::<Vec<_>>()
    };
    let (mut paths, mut acts, mut longest) = (vec![Vec::new()], 0, 0);
    for _ in 0..3 {
        let (opened, mut deeper) = (lists(&paths), Vec::new());
        for (path, list) in paths.iter().zip(opened) {
            longest = longest.max(list.len());
            for (number, label) in (1..).zip(list).filter(|(_, label)| label != "Wait") {
                if label.ends_with(" choices)") {
                    deeper.push([&path[..], &[number]].concat())
                } else {
                    acts += 1
                }
            }
        }
        paths = deeper;
    }
    assert!(paths.is_empty() && acts > 93 && longest <= 25, "{acts} acts, and a list of {longest}");
    let mut session = Session::open(Story::new(&Scenario::stock("mutiny").unwrap(), 1)).unwrap();
    opening.lines().for_each(|act| session.act(act).unwrap());
    assert_eq!(acts, session.choices().len());
}

#[test]
fn lines_can_filter_follow_a_phrase_undo_save_and_load() {
    let folder = Folder::with(&[("notes", "mine")]);
    let play = |input: &str| {
        piped(&folder, &["mutiny"], &format!("\u{feff}take the SHIP\r\n1\r\n{input}"))
    };
    assert_eq!(
        last_list(&play("kess confide\n").1),
        ["Confide in Kess that I want to take the ship"]
    );
    assert_eq!(
        last_list(&play("/about the ship\n").1)[..2],
        ["Storm the deck", "Confide in Obadiah that I want to take the ship"]
    );
    assert_eq!(last_list(&play("storm\n1\n/undo\n").1), last_list(&play("").1));

    let (code, unbroken, _) = play("/save my game\nstorm_deck(wren)\n/wait 20s\n/history\n");
    let resumed =
        piped(&folder, &["mutiny", "--load", "my game"], "storm_deck(wren)\n/wait 20s\n/history\n")
            .1;
    let tail = |output: &str| output[output.rfind("The Perpetua makes").unwrap()..].to_string();
    assert_eq!((code, tail(&unbroken)), (0, tail(&resumed)));
    assert_eq!(folder.run(&["run", "mutiny", "--load", "my game", "--for", "1s"]).0, 0);

    let (code, _, errors) = play(
        "99\nxyzzy\n/dance\nlever_grating(wren)\nfly(wren)\n/load nothing\n/wait soon\n/about kraken\ncondemn(wren, kess, tip_off(kess))\n/save notes\n",
    );
    assert_eq!((code, errors.lines().count()), (2, 10), "{errors}");
    assert_eq!(folder.read("notes"), "mine");
}

#[test]
fn any_scenario_can_be_played_and_choosing_changes_nothing() {
    let folder = Folder::with(&[]);
    assert_mentions(
        &piped(&folder, &["dinner"], "take diary\n1\n/wait 10m\n").1,
        &["An unseen hand takes Nina's diary", "THE END: Turned down"],
    );
    assert_mentions(
        &piped(&folder, &["elevenses", "--language", "fr"], "2\n").1,
        &["2. Chiper un biscuit", "Une main invisible regarde"],
    );
    for name in Scenario::stock_names() {
        let mut story = Story::new(&Scenario::stock(name).unwrap(), 1);
        let before = story.save().unwrap();
        story.choices();
        assert_eq!(story.save().unwrap(), before);
        assert_eq!(piped(&folder, &[name], "1\n").0, 0, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_story_is_played_to_its_end_in_a_real_terminal() {
    use crate::terminal::{Terminal, size};
    const DOWN: &str = "\x1b[B";
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::open(&folder, &["play", "mutiny"]);
    terminal.press(
        "",
        &["The Perpetua", "Wren, the cable tier, 0:00", "> Wait", "Talk to Kess (", "^Q quit"],
    );
    assert!(terminal.screen.screen().alternate_screen());
    terminal.press(&format!("{DOWN}\r"), &["Wren decides to take the ship.", "Storm the deck"]);

    // The past: the phrase is underlined, and choosing it leaves the few acts that relate to it.
    let (row, column) = terminal.find("take the ship.");
    assert!(terminal.screen.screen().cell(row, column).unwrap().underline());
    terminal.press(
        "\t",
        &["About “take the ship”", "Confide in Kess that I want to take the ship", "Arrows move"],
    );
    assert!(terminal.screen.screen().cell(row, column).unwrap().inverse());
    terminal.press("\x1b[A", &["About “Kess”"]);
    terminal.click("Tobin, Obadiah", &["About “Tobin”"]);
    terminal.click("take the ship.", &["About “take the ship”", "Storm the deck"]);
    terminal.click("Storm the deck", &["It is bolted.", "Wren, the orlop"]);

    terminal.press("\x1a", &["Undone.", "Wren, the cable tier"]);
    terminal.press("\x13\x15one\r", &["Saved to one."]);
    terminal.press("kess confidx", &["Find: kess confidx", "No choice has those words."]);
    terminal.press("\x7fe", &["> Confide in Kess that I want to take the ship"]);
    terminal.press("\r", &["Wren to Kess (low)"]);
    terminal.press("\x11", &["not saved"]);
    terminal.press(" \r\r\r\r\r\r", &["THE END: Sold", "PgUp read back"]);

    terminal.press("\x0f\r", &["Loaded one.", "Wren decides to take the ship.", "Storm the deck"]);
    for (rows, columns) in [(2, 3), (12, 30)] {
        terminal.master.resize(size(rows, columns)).unwrap();
    }
    terminal.screen.screen_mut().set_size(12.try_into().unwrap(), 30.try_into().unwrap());
    terminal.until(|screen| {
        screen.rows(0, 30).last().is_some_and(|row| row.starts_with("Type to find"))
    });
    terminal.press("\x11", &[]);
    terminal.until(|screen| !screen.alternate_screen() && !screen.hide_cursor());
    assert!(terminal.child.wait().unwrap().success());
}
