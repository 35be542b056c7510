//! Play in plain lines, for pipes and screen readers.

use super::game::{Game, Outcome};
use crate::{BAD_INPUT, Failure, say};
use greenroom_syntax::{encoding::decode, fold, parse_seconds};
use std::io::{self, BufRead, IsTerminal, Write};

fn help(game: &Game) -> String {
    let prose = |name| game.session.prose(name);
    let [words, time, file] = ["play_words", "play_time", "play_file"].map(prose);
    let commands = [
        (format!("/about {words}"), prose("play_help_about")),
        ("/back".into(), prose("play_help_back")),
        (format!("/wait [{time}]"), prose("play_help_wait")),
        ("/history".into(), prose("play_help_history")),
        ("/undo".into(), prose("play_help_undo")),
        (format!("/save [{file}]"), format!("{} /load [{file}]", prose("and"))),
    ];
    let commands = commands.map(|(command, meaning)| format!("{command:14} {meaning}\n")).concat();
    format!("{}\n{}\n{commands}/quit", prose("play_help_choose"), prose("play_help_act"))
}

fn about(game: &mut Game, words: &str) -> Outcome {
    let links = game
        .session
        .history()
        .iter()
        .rev()
        .flat_map(|it| it.links.iter().map(|link| (&it.text[link.bytes.clone()], &link.about)));
    let found: Vec<_> = links.filter(|(text, _)| fold(text).contains(&fold(words))).collect();
    // A name is within many phrases, and is what is meant if it is all that was typed.
    let is_exact =
        |(text, about): &&(&str, &String)| fold(text) == fold(words) || fold(about) == fold(words);
    let met = found
        .iter()
        .find(is_exact)
        .or(found.first())
        .map(|(text, about)| (text.to_string(), about.to_string()));
    // A list that is cut may have left out someone who has not come up.
    let (text, about) = met
        .or_else(|| game.session.thing_called(|it| game.menu.is_cut && fold(it) == fold(words)))
        .ok_or_else(|| game.session.prose_about("play_no_mention", words, 1))?;
    game.menu.turn_to(&mut game.session, text, about);
    Ok(String::new())
}

fn obey(game: &mut Game, line: &str) -> Outcome {
    let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
    let file = if rest.is_empty() { game.file.clone() } else { rest.into() };
    match (word, line.trim_end_matches('.').parse::<usize>()) {
        ("/help" | "?", _) => return Ok(help(game)),
        ("/about", _) => return about(game, rest),
        ("/back", _) => game.menu.back(),
        ("/wait", _) => {
            let seconds = (!rest.is_empty()).then(|| parse_seconds(rest)).transpose();
            return game
                .wait(seconds.map_err(|why| game.session.reworded_or("play_no_time", why))?);
        }
        ("/history", _) => {
            return Ok(Vec::from_iter(game.session.history().iter().map(|it| &*it.text)).join("\n"));
        }
        ("/undo", _) => return game.undo(),
        ("/save", _) => return game.save(file),
        ("/load", _) => return game.load(file),
        _ if line.starts_with('/') => {
            return Err(game.session.prose_about("play_no_command", word, 1));
        }
        (_, Ok(number)) => {
            let item = number.checked_sub(1).and_then(|at| game.items().into_iter().nth(at));
            return game.choose(item.ok_or(game.session.prose_about(
                "play_no_number",
                &number.to_string(),
                1,
            ))?);
        }
        _ if line.ends_with(')') => return game.act(line),
        _ if line.is_empty() => {}
        _ => {
            let before = std::mem::replace(&mut game.menu.filter, line.into());
            if game.items().is_empty() {
                game.menu.filter = before;
                return Err(game.session.prose_about("play_no_words", line, 1));
            }
        }
    }
    Ok(String::new())
}

fn prompt(out: &mut impl Write, game: &Game) -> io::Result<()> {
    if game.session.story().is_over() {
        writeln!(out, "\n{}", game.session.prose("play_after"))?;
    } else {
        writeln!(out, "\n{}. {}", game.session.whereabouts(), game.menu.title(&game.session))?;
        (1..).zip(game.items()).try_for_each(|(number, item)| {
            writeln!(out, "{number}. {}", item.label(&game.session))
        })?;
    }
    out.flush()
}

pub fn play(mut game: Game) -> Result<(), Failure> {
    let (mut out, mut input, mut told, mut erred) =
        (io::stdout().lock(), io::stdin().lock(), 0, false);
    let greeting = game.session.prose("play_greeting");
    writeln!(out, "{}\n{greeting}\n", game.session.story().scenario().title())?;
    loop {
        game.session.history()[told..]
            .iter()
            .try_for_each(|passage| writeln!(out, "{}", passage.text))?;
        told = game.session.history().len();
        prompt(&mut out, &game)?;
        let mut bytes = Vec::new();
        let is_closed = input.read_until(b'\n', &mut bytes)? == 0;
        let decoded = decode(&bytes, None);
        let line = decoded.text.trim();
        if is_closed || line == "/quit" {
            // A script that went wrong must not pass for one that was played.
            return if erred && !input.is_terminal() {
                Err(Failure::Exit(BAD_INPUT))
            } else {
                Ok(())
            };
        }
        writeln!(out)?;
        let refusal = decoded.flaw.map(|it| Err(format!("{}; send UTF-8", it.cause)));
        match refusal.unwrap_or_else(|| obey(&mut game, line)) {
            Ok(message) if message.is_empty() => {}
            Ok(message) => writeln!(out, "{message}")?,
            Err(message) => {
                erred = true;
                say(&game.session.prose_about("play_error", &message, 1));
            }
        }
        if line.starts_with("/load") || line.starts_with("/undo") {
            told = game.session.history().len().saturating_sub(1);
        }
    }
}
