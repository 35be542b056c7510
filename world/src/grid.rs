//! Finds who is near a point, so that a sense with a range costs no more in a vast place than in a room.

use crate::{Point, Thing};
use alloc::{vec, vec::Vec};

/// A character is filed under a point that they stay within this many metres of, until filed again.
pub(crate) const STRAY: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    at: [f32; 2],
    /// One more than its bucket, or 0 if it is not filed.
    bucket: u32,
    previous: Thing,
    next: Thing,
}

/// Squares hashed into buckets, each a linked list. Their order must decide nothing.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    side: f64,
    heads: Vec<Thing>,
    entries: Vec<Entry>,
}

impl Grid {
    pub(crate) fn new(farthest: f64, things: usize) -> Self {
        Self {
            side: farthest + STRAY,
            heads: vec![Thing::NONE; things.next_power_of_two()],
            entries: Vec::new(),
        }
    }

    pub(crate) fn grow(&mut self, things: usize) {
        self.entries.resize(things, Entry::default());
    }

    fn square(&self, metres: f64) -> i64 {
        libm::floor(metres / self.side) as i64
    }

    /// Squares that are side by side from west to east have buckets that are too.
    fn bucket(&self, x: i64, y: i64) -> usize {
        (x.wrapping_add(y.wrapping_mul(0x9e37_79b1)) as usize) & (self.heads.len() - 1)
    }

    pub(crate) fn file(&mut self, who: Thing, at: Point) {
        let bucket = self.bucket(self.square(at.x), self.square(at.y));
        let Entry { bucket: old, previous, next, .. } = self.entries[who.index()];
        self.entries[who.index()].at = [at.x as f32, at.y as f32];
        if old as usize == bucket + 1 {
            return;
        } else if old > 0 {
            self.entries[next.index()].previous = previous;
            *if previous.is_some() {
                &mut self.entries[previous.index()].next
            } else {
                &mut self.heads[old as usize - 1]
            } = next;
        }
        let next = core::mem::replace(&mut self.heads[bucket], who);
        self.entries[next.index()].previous = who;
        let entry = &mut self.entries[who.index()];
        (entry.bucket, entry.previous, entry.next) = (bucket as u32 + 1, Thing::NONE, next);
    }

    /// Adds everyone who may be within `radius` of `point`. One may come twice.
    pub(crate) fn near(&self, point: Point, radius: f64, out: &mut Vec<Thing>) {
        // The margin covers the rounding of an entry's position.
        let reach = radius + STRAY + 0.25;
        for y in self.square(point.y - reach)..=self.square(point.y + reach) {
            for x in self.square(point.x - reach)..=self.square(point.x + reach) {
                let mut who = self.heads[self.bucket(x, y)];
                while who.is_some() {
                    let Entry { at, next, .. } = self.entries[who.index()];
                    let (east, north) = (f64::from(at[0]) - point.x, f64::from(at[1]) - point.y);
                    out.extend((east * east + north * north <= reach * reach).then_some(who));
                    who = next;
                }
            }
        }
    }
}
