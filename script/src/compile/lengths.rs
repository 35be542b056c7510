//! The lengths of a game's real clips and animations.

use super::Compiler;
use crate::{
    attributes::parse_number, diagnostics::Problem, names::Scope, parse_seconds, xml::Element,
};
use greenroom_world::{KindId, Operand, hash_text};
use std::collections::HashSet;

/// A whole number past this is more likely to be of milliseconds than of seconds.
const LONGEST_BARE: f64 = 200.0;

/// `1.5`, `1,5`, `1.5s` or `0:01.5`. Only in milliseconds is a clip so long that a comma marks its thousands.
fn seconds(text: &str) -> Option<f64> {
    let text = text.trim().trim_start_matches(crate::sheet::A_TIME);
    let after_comma = text.trim().strip_suffix("ms").and_then(|it| it.rsplit_once(','));
    let marks_thousands = after_comma.is_some_and(|(_, digits)| digits.trim().len() == 3);
    let text = text.trim().replace(',', if marks_thousands { "" } else { "." });
    let mut parts =
        text.split(':').map(|part| parse_number(part).filter(|it| it.is_sign_positive()));
    let on_a_clock = parts.try_fold(0.0, |seconds, part| Some(seconds * 60.0 + part?));
    on_a_clock.filter(|_| text.matches(':').count() <= 2).or_else(|| parse_seconds(&text).ok())
}

impl Compiler<'_> {
    pub(super) fn lengths(&mut self) {
        let model = &self.out.model;
        let ids = || {
            model
                .lines
                .iter()
                .map(|line| &*line.id)
                .chain(model.cue_names.iter().map(|name| &**name))
        };
        let rows: Vec<&Element> =
            self.root.all("lengths").flat_map(|table| &table.children).collect();
        let known: HashSet<&str> = if rows.is_empty() { HashSet::new() } else { ids().collect() };
        let (cx, mut lengths) = (self.cx(), greenroom_world::Map::default());
        for (row, id) in rows.into_iter().filter_map(|row| Some((row, row.get("id")?.trimmed()))) {
            let line_of_clip =
                id.rsplit_once('-').filter(|(_, hash)| hash.len() == 8).map(|(line, _)| line);
            if !known.contains(id) && !line_of_clip.is_some_and(|line| known.contains(line)) {
                let message = format!("no line, clip or animation has the id \"{id}\"");
                cx.report.unknown(Problem::Unused, row.span, message, id, ids());
                continue;
            }
            let who = match cx.operand_at(row, "speaker", &Scope::default(), KindId::CHARACTER) {
                Some((Operand::Named(who), _)) => cx.roster.get(who).hash,
                _ => 0,
            };
            let seconds = seconds(&row.text.value)
                .or_else(|| cx.bad_value(&row.text, "a length", "write its seconds, as in 1.5"));
            if seconds.is_some_and(|it| it > LONGEST_BARE)
                && row.text.trimmed().bytes().all(|it| it.is_ascii_digit())
            {
                cx.bad_value::<()>(
                    &row.text,
                    "a likely number of seconds",
                    "give its unit, as in 3500ms",
                );
            }
            let Some(ticks) =
                seconds.and_then(|seconds| cx.ticks(&row.text, &format!("{seconds}s")))
            else {
                continue;
            };
            if lengths.insert((hash_text(id), who), ticks).is_some_and(|first| first != ticks) {
                cx.report.add(
                    Problem::Duplicate,
                    row.span,
                    format!("\"{id}\" has another length already"),
                    "",
                );
            }
        }
        self.out.model.words.lengths = lengths;
    }
}
