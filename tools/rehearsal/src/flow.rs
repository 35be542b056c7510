//! The common paths through a story: the few beats that best tell one telling from another, in the order that they came.

use crate::{
    observer::Beat,
    report::{Path, Paths, Reporter},
    tally,
};
use std::collections::{BTreeMap, BTreeSet};

const BEATS: usize = 6;
/// Telling endings apart counts for so much more than telling stories apart.
const WEIGHT_OF_ENDINGS: f64 = 4.0;
/// A beat that is in fewer stories than one in so many is left out.
const RAREST: usize = 25;

/// Gini's measure of how mixed a group is, times its size.
fn mixture(counts: impl Iterator<Item = usize> + Clone) -> f64 {
    let size = counts.clone().sum::<usize>().max(1) as f64;
    size - counts.map(|it| (it * it) as f64).sum::<f64>() / size
}

fn mixture_of_endings(group: &[&tally::Path]) -> f64 {
    let mut counts = BTreeMap::<_, usize>::new();
    group.iter().for_each(|it| *counts.entry(it.ending).or_default() += 1);
    mixture(counts.values().copied())
}

fn split<'a>(group: &[&'a tally::Path], beat: &Beat) -> [Vec<&'a tally::Path>; 2] {
    let (with, without) = group.iter().partition(|it| it.beats.contains(beat));
    [with, without]
}

/// Takes, each time, the beat that says most beyond those before it. Of two that say nothing, the commoner.
fn telling(sample: &[&tally::Path]) -> Vec<Beat> {
    let mut counts = BTreeMap::<Beat, usize>::new();
    sample.iter().flat_map(|it| &it.beats).for_each(|beat| *counts.entry(*beat).or_default() += 1);
    counts.retain(|_, count| *count * RAREST >= sample.len());
    let (mut groups, mut chosen) = (vec![sample.to_vec()], Vec::new());
    while chosen.len() < BEATS {
        let gain = |beat: &Beat| {
            let within = |group: &Vec<&tally::Path>| {
                let halves = split(group, beat);
                let left: f64 = halves.iter().map(|it| mixture_of_endings(it)).sum();
                WEIGHT_OF_ENDINGS * (mixture_of_endings(group) - left)
                    + mixture(halves.iter().map(Vec::len))
            };
            (groups.iter().map(within).sum::<f64>() * 1000.0).round() as i64
        };
        let Some((&beat, _)) = counts.iter().max_by_key(|(beat, count)| (gain(beat), **count))
        else {
            break;
        };
        groups = groups
            .iter()
            .flat_map(|group| split(group, &beat))
            .filter(|it| !it.is_empty())
            .collect();
        counts.remove(&beat);
        chosen.push(beat);
    }
    chosen
}

pub(crate) fn of(reporter: &Reporter) -> Paths {
    let compiled = reporter.production.scenario.compiled();
    let sample: Vec<&tally::Path> = reporter.tally.paths.0.values().collect();
    let chosen = BTreeSet::from_iter(telling(&sample));
    let name = |&(action, has_failed, who): &Beat| {
        let who = Some(greenroom_world::Thing(who))
            .filter(|it| it.is_some())
            .map(|it| format!("{}: ", compiled.roster.get(it).name));
        let outcome = if has_failed { " fails" } else { "" };
        format!(
            "{}{}{outcome}",
            who.unwrap_or_default(),
            compiled.model.actions[action as usize].name
        )
    };
    let mut counts = BTreeMap::<_, u64>::new();
    for path in &sample {
        let beats: Vec<String> =
            path.beats.iter().filter(|it| chosen.contains(it)).map(name).collect();
        *counts
            .entry((beats, path.ending.map(|it| compiled.endings[it as usize].name.to_string())))
            .or_default() += 1;
    }
    let mut common: Vec<Path> = counts
        .into_iter()
        .map(|((beats, ending), stories)| Path { beats, ending, stories })
        .collect();
    common.sort_by_key(|it| std::cmp::Reverse(it.stories));
    Paths {
        sample: sample.len() as u64,
        is_estimate: (sample.len() as u64) < reporter.tally.played,
        common,
    }
}
