//! Warnings that need all the phrases to have been read.

use crate::{
    compile::Compiler,
    diagnostics::Problem,
    fold,
    sheet::ORIGINAL,
    template::tidy_part,
    xml::{Element, Text},
};
use greenroom_world::{LineId, Piece, Words};
use std::collections::{HashMap, HashSet};

impl<'a> Compiler<'a> {
    /// Warns of each translation of a line that has been reworded since it was exported.
    pub(super) fn lint_originals(
        &self,
        actions: &[&'a Element],
        lines: &HashMap<String, Vec<LineId>>,
    ) {
        let own = self.out.phrases.iter().filter(|it| it.language == 0);
        let own: HashSet<(&str, &str)> = own.map(|it| (&*it.id, &*it.text)).collect();
        for (_, row) in self.written_phrases(actions) {
            let Some((id, original)) = row.get("id").zip(row.get(ORIGINAL)) else { continue };
            let Some(lines) = lines.get(id.trimmed()) else { continue };
            let text = tidy_part(original, &original.value);
            let is_it = |&line: &LineId| {
                let line = self.out.model.line(line);
                let words = line.text.split_whitespace();
                line.is_built_in
                    || words.eq(text.split_whitespace())
                    || own.contains(&(&*line.id, &*text))
            };
            if row.get("form").is_none() && !lines.iter().any(is_it) {
                let message = "this line has been reworded since it was translated";
                let hint =
                    "see to its translation, and then empty this cell or export the table again";
                self.report.add(Problem::Unused, original.span(), message, hint);
            }
        }
    }

    /// Warns of a form that nothing asks for, which is most likely misspelt.
    pub(super) fn lint_forms(&self, actions: &[&'a Element]) {
        let (model, mut asked) = (&self.out.model, vec![false; self.out.model.words.forms.len()]);
        let phrases = model.words.languages.iter().flat_map(|it| it.phrases.values());
        let mut pieces: Vec<&Piece> =
            phrases.chain(model.lines.iter().map(|it| &it.pieces)).flatten().collect();
        while let Some(piece) = pieces.pop() {
            match piece {
                Piece::Phrase { form, .. } => asked[*form as usize] = true,
                Piece::Choice { options, .. } => pieces.extend(options.iter().flatten()),
                _ => {}
            }
        }
        let written = self.written_phrases(actions);
        let forms = |own: bool| {
            written
                .iter()
                .filter(move |(_, it)| self.is_own(it) == own)
                .filter_map(|(_, it)| it.get("form"))
        };
        let known: Vec<&str> =
            Words::FORMS.into_iter().chain(forms(false).map(Text::trimmed)).collect();
        for text in forms(true)
            .filter(|it| !known.contains(&&*fold(it.trimmed())) && self.report.errors() == 0)
        {
            if self.out.names.forms.get(text.trimmed()).is_some_and(|form| !asked[form as usize]) {
                let message = format!("nothing asks for the form \"{}\"", text.trimmed());
                self.report.unknown(
                    Problem::Unused,
                    text.span(),
                    message,
                    text.trimmed(),
                    known.iter().copied(),
                );
            }
        }
    }
}
