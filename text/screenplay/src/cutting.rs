//! Orders beats so that the screenplay stays in one place for as long as it honestly can.

use crate::beats::Beat;
use greenroom_world::{Map, Thing, Tick};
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
    /// The beat that decides the ending, and all that must follow it, are being kept for last.
    holding: bool,
}

/// `beats` in the order to tell them in, starting from the scene in `place`.
pub fn cut(beats: Vec<Beat>, place: Thing, ticks_per_second: u32) -> Vec<Beat> {
    let mut queues = Map::<Thing, VecDeque<usize>>::default();
    for (index, beat) in beats.iter().enumerate() {
        beat.things.iter().for_each(|&thing| queues.entry(thing).or_default().push_back(index));
    }
    let beats = beats.into_iter().map(Some).collect();
    let mut cutter = Cutter { beats, queues, told: Vec::new(), holding: true };
    let place = cutter.tell_all(place, SECONDS_AHEAD * ticks_per_second);
    cutter.holding = false;
    cutter.tell_all(place, SECONDS_AHEAD * ticks_per_second);
    cutter.told
}

impl Cutter {
    /// Tells every beat that it can, and gives the place of the last scene.
    fn tell_all(&mut self, mut place: Thing, ahead: Tick) -> Thing {
        for earliest in 0..self.beats.len() {
            let Some(beat) = &self.beats[earliest] else { continue };
            let horizon = beat.tick.saturating_add(ahead);
            let cut_to =
                Some(beat.place).filter(|there| there.is_some() && !beat.passages.is_empty());
            let is_near = |cutter: &Self, next: usize| {
                cutter.beats[next].as_ref().is_some_and(|beat| beat.tick <= horizon)
            };
            while self.front(place).is_some_and(|next| is_near(self, next) && self.tell(next, 0)) {}
            if self.tell(earliest, 0) {
                place = cut_to.unwrap_or(place);
            }
        }
        place
    }

    fn front(&self, thing: Thing) -> Option<usize> {
        self.queues.get(&thing)?.front().copied()
    }

    /// Tells a beat, if all that must come before it has been told or shows nothing.
    fn tell(&mut self, index: usize, depth: usize) -> bool {
        let Some(beat) = self.beats[index].as_ref().filter(|beat| !(beat.decides && self.holding))
        else {
            return false;
        };
        let things = beat.things.clone();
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
