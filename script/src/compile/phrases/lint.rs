//! Warnings that need all the phrases to have been read.

use super::Written;
use crate::{compile::OwnFiles, sheet::ORIGINAL, template::tidy_part};
use greenroom_runtime::compiled::Phrase;
use greenroom_syntax::{Context, Problem, Text, fold};
use greenroom_world::{LineId, Piece, Words};
use std::collections::{HashMap, HashSet};

/// Warns of each translation of a line that has been reworded since it was exported.
pub(super) fn originals(
    cx: Context,
    phrases: &[Phrase],
    written: &[Written],
    lines: &HashMap<String, Vec<LineId>>,
) {
    let own = phrases.iter().filter(|it| it.language == 0);
    let own: HashSet<(&str, &str)> = own.map(|it| (&*it.id, &*it.text)).collect();
    for Written { element: row, .. } in written {
        let Some((id, original)) = row.get("id").zip(row.get(ORIGINAL)) else { continue };
        let Some(lines) = lines.get(id.trimmed()) else { continue };
        let text = tidy_part(original, &original.value);
        let is_it = |&line: &LineId| {
            let line = cx.model.line(line);
            let words = line.text.split_whitespace();
            line.is_built_in
                || words.eq(text.split_whitespace())
                || own.contains(&(&*line.id, &*text))
        };
        if !row.has("form") && !lines.iter().any(is_it) {
            let message = "this line has been reworded since it was translated";
            let hint = "see to its translation, and then empty this cell or export the table again";
            cx.report.add(Problem::Unused, original.span(), message).hint(hint);
        }
    }
}

/// Warns of a form that nothing asks for, which is most likely misspelt.
pub(super) fn forms(cx: Context, own: OwnFiles, written: &[Written]) {
    let (model, mut asked) = (cx.model, vec![false; cx.model.words.forms.len()]);
    let phrases = model.words.languages.iter().flat_map(|it| it.phrases.values());
    let mut pieces: Vec<&Piece> =
        phrases.chain(model.lines.iter().map(|it| &it.pieces)).flatten().collect();
    while let Some(piece) = pieces.pop() {
        match piece {
            Piece::Phrase { form, .. } => asked[*form as usize] = true,
            Piece::Value(_, greenroom_world::Shown::Thing(_, piece)) => pieces.push(piece),
            Piece::Choice { options, .. } => pieces.extend(options.iter().flatten()),
            _ => {}
        }
    }

    let forms = |is_own: bool| {
        let elements = written.iter().map(|it| it.element);
        elements.filter(move |it| own.has(it) == is_own).filter_map(|it| it.get("form"))
    };
    let known: Vec<&str> =
        Words::FORMS.into_iter().chain(forms(false).map(Text::trimmed)).collect();
    for text in
        forms(true).filter(|it| !known.contains(&&*fold(it.trimmed())) && cx.report.errors() == 0)
    {
        if cx.names.forms.get(text.trimmed()).is_some_and(|form| !asked[form as usize]) {
            let message = format!("nothing asks for the form \"{}\"", text.trimmed());
            let known = known.iter().copied();
            cx.report.add(Problem::Unused, text.span(), message).suggest(text.trimmed(), known);
        }
    }
}
