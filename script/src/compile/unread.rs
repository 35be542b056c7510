//! Warns of the parts of a table that were passed over, but have the scenario's ids in them.

use super::lengths::line_of_clip;
use crate::sheet::UNREAD;
use greenroom_syntax::{Context, Element, Problem, Text, fold};
use std::collections::HashSet;

/// What comes before the dot of a phrase's full id.
const SORTS: [&str; 8] = ["action", "topic", "thing", "any", "pronoun", "mood", "ending", "prose"];

pub(super) fn check(cx: Context, root: &Element) {
    let tables = root.all("strings").chain(root.all("lengths"));
    let mut parts = tables.flat_map(|table| table.all(UNREAD)).peekable();
    if parts.peek().is_none() {
        return;
    }
    // Not the bare names of things, which a sheet of notes on the cast would have.
    let (model, names) = (cx.model, cx.names);
    let lines = model.lines.iter().flat_map(|line| [&*line.id, &*line.text]);
    let cues = model.cue_names.iter().map(|name| &**name);
    let ids = lines.chain(cues).chain(names.actions.names()).chain(names.topics.names());
    let ids: HashSet<String> = ids.map(fold).collect();
    let is_an_id = |text: &&Text| {
        let id = fold(text.trimmed());
        let is_in_full = |(sort, name): (&str, &str)| {
            SORTS.contains(&sort) && !name.is_empty() && !name.contains(' ')
        };
        ids.contains(&id)
            || line_of_clip(&id).is_some_and(|line| ids.contains(line))
            || id.split_once('.').is_some_and(is_in_full)
    };
    for part in parts {
        if let Some(id) = part.children.iter().map(|cell| &cell.text).find(is_an_id) {
            let [message, hint] =
                ["message", "hint"].map(|name| part.get(name).map_or("", Text::trimmed));
            cx.report.add(Problem::Unused, id.span(), message).hint(hint);
        }
    }
}
