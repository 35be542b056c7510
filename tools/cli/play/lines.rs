//! Play in plain lines, for pipes and screen readers.

use super::game::{Game, Outcome};
use crate::{BAD_INPUT, Failure, say};
use greenroom_script::{fold, parse_seconds};
use std::io::{self, BufRead, IsTerminal, Write};

const HELP: &str = "\
Type a number to choose it, or some words to list the choices that have them.
An act such as take(player, key) is done at once, and an empty line lists the choices again.
/about WORDS   the choices about the latest name or phrase in the story that has those words
/back          the list before
/wait [TIME]   let the story go on, as in /wait 30s
/history       all that has happened
/undo          take a turn back
/save [FILE]   and /load [FILE]
/quit";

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
    let (text, about) = found
        .iter()
        .find(is_exact)
        .or(found.first())
        .ok_or(format!("nothing like {words:?} has come up"))?;
    (game.menu.about, game.menu.path, game.menu.filter) =
        (Some(((*text).into(), (*about).clone())), Vec::new(), String::new());
    Ok(String::new())
}

fn obey(game: &mut Game, line: &str) -> Outcome {
    let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
    let file = if rest.is_empty() { game.file.clone() } else { rest.into() };
    match (word, line.trim_end_matches('.').parse::<usize>()) {
        ("/help" | "?", _) => return Ok(HELP.into()),
        ("/about", _) => return about(game, rest),
        ("/back", _) => game.menu.back(),
        ("/wait", _) => {
            return game.wait((!rest.is_empty()).then(|| parse_seconds(rest)).transpose()?);
        }
        ("/history", _) => {
            return Ok(Vec::from_iter(game.session.history().iter().map(|it| &*it.text)).join("\n"));
        }
        ("/undo", _) => return game.undo(),
        ("/save", _) => return game.save(file),
        ("/load", _) => return game.load(file),
        _ if line.starts_with('/') => {
            return Err(format!("there is no command {word:?}; /help lists them"));
        }
        (_, Ok(number)) => {
            let item = number.checked_sub(1).and_then(|at| game.items().into_iter().nth(at));
            return game.choose(item.ok_or(format!("there is no choice {number}"))?);
        }
        _ if line.ends_with(')') => return game.act(line),
        _ if line.is_empty() => {}
        _ => {
            let before = std::mem::replace(&mut game.menu.filter, line.into());
            if game.items().is_empty() {
                game.menu.filter = before;
                return Err(format!("no choice here has {line:?} in it"));
            }
        }
    }
    Ok(String::new())
}

fn prompt(out: &mut impl Write, game: &Game) -> io::Result<()> {
    if game.session.story().is_over() {
        writeln!(out, "\nYou can /undo, /load or /quit.")?;
    } else {
        writeln!(out, "\n{}. {}", game.session.whereabouts(), game.menu.title())?;
        (1..)
            .zip(game.items())
            .try_for_each(|(number, item)| writeln!(out, "{number}. {}", item.label()))?;
    }
    out.flush()
}

pub fn play(mut game: Game) -> Result<(), Failure> {
    let (mut out, mut input, mut told, mut erred) =
        (io::stdout().lock(), io::stdin().lock(), 0, false);
    writeln!(out, "{}\nType /help for help.\n", game.session.story().scenario().title())?;
    loop {
        game.session.history()[told..]
            .iter()
            .try_for_each(|passage| writeln!(out, "{}", passage.text))?;
        told = game.session.history().len();
        prompt(&mut out, &game)?;
        let mut bytes = Vec::new();
        let is_closed = input.read_until(b'\n', &mut bytes)? == 0;
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim();
        if is_closed || line == "/quit" {
            // A script that went wrong must not pass for one that was played.
            return if erred && !input.is_terminal() {
                Err(Failure::Exit(BAD_INPUT))
            } else {
                Ok(())
            };
        }
        writeln!(out)?;
        match obey(&mut game, line) {
            Ok(message) if message.is_empty() => {}
            Ok(message) => writeln!(out, "{message}")?,
            Err(message) => {
                erred = true;
                say(&format!("error: {message}"));
            }
        }
        if line.starts_with("/load") || line.starts_with("/undo") {
            told = game.session.history().len().saturating_sub(1);
        }
    }
}
