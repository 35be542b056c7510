//! `greenroom play`, through a pipe and through a real terminal.

use crate::{command::Folder, support::assert_mentions};
use greenroom::{Scenario, Story};
use greenroom_play::Session;
use std::{io::Write, process::Stdio};

pub fn piped(folder: &Folder, args: &[&str], input: &str) -> (i32, String, String) {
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
fn a_list_that_is_cut_says_so_and_asking_about_someone_gives_what_was_left_out() {
    let text = r#"<scenario format="1" length="1m"><place name="bridge"/><place name="hold"/><way between="bridge hold"/>
        <character name="pilot" in="bridge"/><character name="hand" count="3000" in="hold"/><character name="zed" in="hold"/><player is="pilot" may="stun wonder"/>
        <action name="stun" roles="me:character who:character" at="who"><phrase>stun [who]</phrase></action>
        <action name="wonder" roles="me:character"><line>[me] wonders about [zed].</line></action></scenario>"#;
    let folder = Folder::with(&[("ship.xml", text)]);
    let shown = |input: &str| piped(&folder, &["ship.xml"], input).1;
    assert_mentions(&shown(""), &["Ask about someone or something for more."]);
    assert_eq!(last_list(&shown("wonder(pilot)\n/about zed\n")), ["Stun Zed"]);
    assert_eq!(last_list(&shown("/about ZED\n")), ["Stun Zed"]);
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
    let mut session =
        Session::open(Story::new(&Scenario::stock("mutiny").unwrap(), 1).into(), &[]).unwrap();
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

#[cfg(unix)]
#[test]
fn the_full_screen_is_in_the_language_of_the_story() {
    let folder = Folder::with(&[]);
    let mut terminal =
        crate::terminal::Terminal::open(&folder, &["play", "elevenses", "--language", "fr"]);
    terminal.press("", &["Que faire ?", "> Attendre", "^Q fin"]);
    terminal.press("\x1a", &["Désolé : il n'y a rien à annuler"]);
    terminal.press("zz", &["Chercher : zz", "Aucun choix ne contient ces mots."]);
}

/// With every row of the table in capitals, a small letter is a word that could not be translated.
#[test]
fn every_word_of_play_can_be_translated() {
    let body = r#"<property name="keen"/><character name="cy"/><player is="cy" may="wave"/>
        <action name="wave" roles="me:character"/><action name="fly" roles="me:character"/>"#;
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["id", "form", "translation"]).unwrap();
    let export = greenroom_strings::table(crate::support::scenario(body).as_ref()).csv;
    for row in csv::Reader::from_reader(export.as_bytes()).records().map(Result::unwrap) {
        let parts = row[3].split_inclusive(['[', ']']);
        let text = parts.map(|it| if it.ends_with(']') { it.into() } else { it.to_uppercase() });
        table.write_record([&row[0], &row[1], &text.collect::<String>()]).unwrap();
    }
    let table = String::from_utf8(table.into_inner().unwrap()).unwrap();
    let scenario =
        crate::support::wrap(&format!(r#"{body}<strings file="de.csv" language="de"/>"#));
    let folder = Folder::with(&[("scenario.xml", &scenario), ("de.csv", &table)]);
    let typed = "/help\n/undo\n9\nZZ\n/ZZ\n/about ZZ\n/wait ZZ\nfly(cy)\n2\n/about CY\n/back\n/save S\n/load S\n/load ZZ\n/wait 1s\n/undo\n/wait 2m\n/wait\n/save S\n";
    let (_, out, errors) = piped(&folder, &[".", "--language", "de"], typed);
    assert_mentions(&out, &["WHAT NOW?", "CY WAVES.", "SAVED TO S.", "THE END"]);
    assert_mentions(&errors, &["ERROR: THAT CANNOT BE DONE"]);
    let all = out + &errors;
    let english =
        all.split_whitespace().filter(|it| !it.starts_with('/') && it.contains(char::is_lowercase));
    assert_eq!(Vec::from_iter(english), [""; 0]);
}
