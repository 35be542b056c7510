//! Orders beats so that the screenplay stays in one place for as long as it honestly can.

use super::beats::Beat;
use greenroom_world::{Map, Thing};
use std::collections::VecDeque;

/// A scene may run this far ahead of what is happening elsewhere.
const SECONDS_AHEAD: u32 = 45;
/// How long a chain of unseen beats, such as someone's walk here, is followed to stay in a scene.
const UNSEEN_CHAIN: usize = 32;

struct Cutter {
    beats: Vec<Option<Beat>>,
    /// For each thing, its beats that have not been told.
    queues: Map<Thing, VecDeque<usize>>,
    told: Vec<Beat>,
}

/// `beats` in the order to tell them in, starting from the scene in `place`.
pub(super) fn cut(beats: Vec<Beat>, mut place: Thing, ticks_per_second: u32) -> Vec<Beat> {
    let mut cutter = Cutter { beats: Vec::new(), queues: Map::default(), told: Vec::new() };
    for (index, beat) in beats.iter().enumerate() {
        beat.things
            .iter()
            .for_each(|&thing| cutter.queues.entry(thing).or_default().push_back(index));
    }
    cutter.beats = beats.into_iter().map(Some).collect();
    for earliest in 0..cutter.beats.len() {
        let Some(tick) = cutter.beats[earliest].as_ref().map(|beat| beat.tick) else { continue };
        let horizon = tick.saturating_add(SECONDS_AHEAD * ticks_per_second);
        while cutter.front(place).is_some_and(|next| {
            cutter.beats[next].as_ref().is_some_and(|beat| beat.tick <= horizon)
                && cutter.tell(next, 0)
        }) {}
        if let Some(beat) = cutter.beats[earliest].as_ref() {
            place =
                if beat.passages.is_empty() || beat.place.is_none() { place } else { beat.place };
            cutter.tell(earliest, 0);
        }
    }
    cutter.told
}

impl Cutter {
    fn front(&self, thing: Thing) -> Option<usize> {
        self.queues.get(&thing)?.front().copied()
    }

    /// Tells a beat, if all that must come before it has been told or shows nothing.
    fn tell(&mut self, index: usize, depth: usize) -> bool {
        let things = self.beats[index].as_ref().map(|beat| beat.things.clone()).unwrap_or_default();
        for &thing in &things {
            while let Some(before) = self.front(thing).filter(|&before| before != index) {
                let is_unseen =
                    self.beats[before].as_ref().is_some_and(|beat| beat.passages.is_empty());
                if !(is_unseen && depth < UNSEEN_CHAIN && self.tell(before, depth + 1)) {
                    return false;
                }
            }
        }
        for thing in things {
            self.queues.entry(thing).or_default().pop_front();
        }
        self.told.extend(self.beats[index].take());
        true
    }
}
