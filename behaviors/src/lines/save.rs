//! How far each performer has got through each line's choices, in a save.
//!
//! A line's id is made from its words, so a reworded line is known again by its likeness to the old.

use super::{Count, LineCounts, Parties};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use greenroom_world::{HashSet, KindId, Line, LineId, Loader, Map, Saver, hash_text};
use serde::{Deserialize, Serialize};

/// The least share of words that a line has in common with another of its owner's that it is taken for.
const ALIKE: f64 = 0.5;

/// Who has come to which line, by its id, and how often. Any speaker and hearer follow the performer, each after a slash.
pub(crate) type SavedCounts = Vec<(String, String, u32)>;

/// What it takes to know a line again once it has been reworded.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SavedLines {
    /// The id and the text of each that has been said.
    texts: Vec<(String, String)>,
    /// A hash of the id of each other that has choices.
    unsaid: Vec<u32>,
}

pub(crate) fn save(
    saver: Saver,
    LineCounts(said): &LineCounts,
) -> (SavedCounts, Option<SavedLines>) {
    let count = |(&(parties, _), &Count { line, times }): (&(Parties, _), &Count)| {
        let names = parties.map(|it| if it.is_some() { saver.thing(it) } else { String::new() });
        (names.join("/").trim_end_matches('/').into(), saver.model.line(line).id.to_string(), times)
    };
    let mut counts: SavedCounts = said.iter().map(count).collect();
    counts.sort_unstable();
    let (ids, mut lines) = (HashSet::from_iter(said.keys().map(|it| it.1)), SavedLines::default());
    for line in saver.model.lines.iter().filter(|line| line.has_choices && !said.is_empty()) {
        if ids.contains(&line.hash) {
            lines.texts.push((line.id.to_string(), line.text.to_string()));
        } else {
            lines.unsaid.push(line.hash as u32);
        }
    }
    (counts, (!said.is_empty()).then_some(lines))
}

pub(crate) fn load(loader: &mut Loader, counts: &SavedCounts, lines: &SavedLines) -> LineCounts {
    let (model, SavedLines { texts, unsaid }) = (loader.model, lines);
    let ids = model.lines.iter().enumerate().map(|(at, line)| (&*line.id, LineId::at(at)));
    let mut found: Map<&str, LineId> = ids.collect();
    let mut gone: Vec<&str> = counts.iter().map(|(_, id, _)| id.as_str()).collect();
    let known = gone.iter().map(|id| hash_text(id) as u32).chain(unsaid.iter().copied());
    let known: HashSet<u32> = known.collect();
    gone.retain(|id| !found.contains_key(id));
    gone.sort_unstable();
    gone.dedup();
    let is_new =
        |&id: &LineId| model.line(id).has_choices && !known.contains(&(model.line(id).hash as u32));
    let new = (0..model.lines.len()).map(LineId::at).filter(is_new);
    found.extend(pair_off(loader, gone, new.collect(), texts));
    let count = |(names, id, count): &(String, String, u32)| {
        let mut parties = Parties::default();
        for (party, name) in parties.iter_mut().zip(names.split('/')).filter(|it| !it.1.is_empty())
        {
            *party = loader.thing(name, KindId::THING)?;
        }
        let &line = found.get(id.as_str())?;
        Some(((parties, model.line(line).hash), Count { line, times: *count }))
    };
    LineCounts(counts.iter().filter_map(count).collect())
}

/// Which of the `new` lines each id that is `gone` has become: the most alike, or else the only one of its owner's.
fn pair_off<'a>(
    loader: &mut Loader,
    mut gone: Vec<&'a str>,
    mut new: Vec<LineId>,
    texts: &[(String, String)],
) -> Vec<(&'a str, LineId)> {
    let (model, mut pairs, mut likely) = (loader.model, Vec::new(), Vec::new());
    let is_sibling = |id: &str, line: &Line| owner(id) == owner(&line.id);
    for (id, text) in texts {
        let Ok(at) = gone.binary_search(&id.as_str()) else { continue };
        let was = words(text);
        for &line in &new {
            let (now, is_sibling) =
                (words(&model.line(line).text), is_sibling(id, model.line(line)));
            let share =
                2.0 * was.intersection(&now).count() as f64 / (was.len() + now.len()) as f64;
            // A line moves unchanged, as when its action is renamed.
            let is_alike =
                if is_sibling { share >= ALIKE } else { **text == *model.line(line).text };
            likely.extend(is_alike.then_some((share, is_sibling, gone[at], line)));
        }
    }
    likely.sort_by(|a, b| b.1.cmp(&a.1).then(b.0.total_cmp(&a.0)));
    for (.., id, line) in likely {
        if gone.contains(&id) && new.contains(&line) {
            gone.retain(|&other| other != id);
            new.retain(|&other| other != line);
            pairs.push((id, line));
        }
    }
    for &id in &gone {
        let rivals = gone.iter().filter(|other| owner(other) == owner(id)).count();
        match Vec::from_iter(new.iter().filter(|&&line| is_sibling(id, model.line(line))))[..] {
            [] => {}
            [&only] if rivals == 1 => pairs.push((id, only)),
            _ => loader.note(format!(
                "the lines of \"{}\" have been rewritten, so their choices begin afresh; a line with an id keeps its place",
                owner(id)
            )),
        }
    }
    pairs
}

/// An id that was not given begins with the name of what the line is in.
fn owner(id: &str) -> &str {
    id.split('.').next().unwrap_or(id)
}

fn words(text: &str) -> HashSet<String> {
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    words.map(str::to_lowercase).collect()
}
