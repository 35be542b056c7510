//! What an edit has done to a scenario's stories.

use crate::{
    Take,
    observer::Observer,
    report::{Against, Difference, Reporter, Share, Shift},
    sketch::Count,
};
use greenroom_runtime::{Entry, Outputs, Story};
use greenroom_world::{Event, Tick, hash_text, mix};
use std::collections::BTreeMap;

/// Patterns are left out: they tell of a story, and `--find` adds some to only one of the two.
fn told<'a>(story: &'a Story, out: &'a Outputs) -> impl Iterator<Item = (Tick, Entry<'a>)> {
    let model = &story.scenario().compiled().model;
    let entries = out.journal.entries.iter().zip(out.entries(story));
    entries.filter(|(it, _)| !matches!(it.event, Event::Act { act, .. } if model.action(act.action).is_pattern)).map(|(it, entry)| (it.tick, entry))
}

/// Adds some of a journal to a hash of it. It goes by the words, since an edit moves every index.
pub(crate) fn digest(hash: u64, story: &Story, out: &Outputs) -> u64 {
    told(story, out).fold(hash, |hash, (_, entry)| mix(hash, hash_text(&entry.to_string())))
}

fn journal(reporter: &Reporter, take: &Take) -> Vec<(f64, String)> {
    let mut entries = Vec::new();
    Observer::new(reporter.production).watch(reporter.production.open(take), &mut |story, out| {
        entries.extend(
            told(story, out).map(|(tick, entry)| (reporter.seconds(tick), entry.to_string())),
        );
    });
    entries
}

fn difference(new: &Reporter, old: &Reporter, take: &Take) -> Difference {
    let (after, before) = (journal(new, take), journal(old, take));
    let at = after.iter().zip(&before).take_while(|(a, b)| a == b).count();
    let [before, after] = [&before, &after].map(|it| it.get(at).cloned());
    let seconds = before.iter().chain(&after).map(|(seconds, _)| *seconds).fold(f64::MAX, f64::min);
    let example = crate::report::Example { seconds, ..new.example(take, 0) };
    Difference { example, before: before.map(|(_, it)| it), after: after.map(|(_, it)| it) }
}

/// Whether each thing is covered, by its kind, its name, and which of that name it is.
fn covered(reporter: &Reporter) -> BTreeMap<(&'static str, String, usize), (bool, String)> {
    let mut all = BTreeMap::new();
    for (kind, item) in reporter
        .coverage()
        .into_iter()
        .flat_map(|it| it.items.into_iter().map(move |item| (it.kind, item)))
    {
        let nth =
            all.range((kind, item.name.clone(), 0)..(kind, item.name.clone(), usize::MAX)).count();
        all.insert((kind, item.name, nth), (item.stories > 0, item.at));
    }
    all
}

pub(crate) fn of(new: &Reporter, old: &Reporter, changed: &Count) -> Against {
    let (played, [after, before]) = (new.tally.played, [new, old].map(Reporter::endings));
    let share = |endings: &[crate::report::Ending], name: &Option<String>| {
        endings
            .iter()
            .find(|it| it.name == *name)
            .map_or(Share::of(0, played), |it| it.share.clone())
    };
    let gone = before.iter().filter(|it| after.iter().all(|own| own.name != it.name));
    let shifts = after.iter().chain(gone).map(|it| Shift {
        name: it.name.clone(),
        before: share(&before, &it.name),
        after: share(&after, &it.name),
    });
    let (is, was) = (covered(new), covered(old));
    let turned = |to: bool| {
        let items = is
            .iter()
            .filter(|(key, (is, _))| *is == to && was.get(*key).is_some_and(|(was, _)| *was) != to);
        items.map(|((kind, name, _), (_, at))| format!("{at}: the {kind} \"{name}\"")).collect()
    };
    Against {
        changed: Share::of(changed.stories, played),
        first_difference: (changed.stories > 0).then(|| difference(new, old, &changed.first)),
        endings: shifts.collect(),
        gained: turned(true),
        lost: turned(false),
    }
}
