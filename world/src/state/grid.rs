//! Finds who is near a point, so that a sense with a range costs no more in a vast place than in a room.

use crate::{Point, Thing};
use alloc::{vec, vec::Vec};

/// A character is filed under a point that they stay within this many metres of, until filed again.
pub(crate) const STRAY: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    at: [f32; 2],
    /// One more than its bucket, or 0 if it is not filed.
    pub(super) bucket: u32,
    pub(super) previous: Thing,
    pub(super) next: Thing,
}

/// Squares hashed into buckets, each a linked list. Their order must decide nothing.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    side: f64,
    /// A power of two of them, and then one for those who could be anywhere.
    pub(super) heads: Vec<Thing>,
    pub(super) entries: Vec<Entry>,
}

impl Grid {
    pub(crate) fn new(farthest: f64, things: usize) -> Self {
        Self {
            side: farthest + STRAY,
            heads: vec![Thing::NONE; things.next_power_of_two() + 1],
            entries: Vec::new(),
        }
    }

    pub(crate) fn grow(&mut self, things: usize) {
        self.entries.resize(things, Entry::default());
    }

    fn square(&self, metres: f64) -> i64 {
        // This is `floor`, which without the standard library is a call.
        let squares = metres / self.side;
        (squares as i64).saturating_sub(((squares as i64) as f64 > squares).into())
    }

    /// Squares that are side by side from west to east have buckets that are too.
    fn bucket(&self, x: i64, y: i64) -> usize {
        (x.wrapping_add(y.wrapping_mul(0x9e37_79b1)) as usize) & (self.heads.len() - 2)
    }

    /// `at` is none for someone so fast that they stray too far in a single tick.
    pub(crate) fn file(&mut self, who: Thing, at: Option<Point>) {
        let bucket =
            at.map_or(self.heads.len() - 1, |at| self.bucket(self.square(at.x), self.square(at.y)));
        let at = at.unwrap_or_default();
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

    fn members(&self, bucket: usize) -> impl Iterator<Item = Thing> {
        let some = |thing: Thing| thing.is_some().then_some(thing);
        core::iter::successors(some(self.heads[bucket]), move |who| {
            some(self.entries[who.index()].next)
        })
    }

    /// Adds everyone who may be within `radius` of `point`. One may come twice.
    pub(crate) fn near(&self, point: Point, radius: f64, out: &mut Vec<Thing>) {
        out.extend(self.members(self.heads.len() - 1));
        // The margin covers the rounding of an entry's position.
        let reach = radius + STRAY + 0.25;
        for y in self.square(point.y - reach)..=self.square(point.y + reach) {
            for x in self.square(point.x - reach)..=self.square(point.x + reach) {
                let is_near = |who: &Thing| {
                    let [east, north] = self.entries[who.index()].at.map(f64::from);
                    let (east, north) = (east - point.x, north - point.y);
                    east * east + north * north <= reach * reach
                };
                out.extend(self.members(self.bucket(x, y)).filter(is_near));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{basics::dice::unit, mix};

    fn near(grid: &Grid, point: Point, radius: f64) -> Vec<Thing> {
        let mut found = Vec::new();
        grid.near(point, radius, &mut found);
        found.sort_unstable();
        found.dedup();
        found
    }

    #[test]
    fn the_grid_finds_all_who_are_near_and_none_who_are_far_as_they_move() {
        let anywhere = |roll| {
            let [x, y] = [1, 2].map(|axis| unit(mix(roll, axis)) * 100.0 - 50.0);
            Point::new(x, y, 0.0)
        };
        let (mut grid, mut met) = (Grid::new(10.0, 64), 0);
        grid.grow(64);
        for round in 0..20 {
            let at = |who: Thing| anywhere(mix(round, who.0.into()));
            (1..64).map(Thing).for_each(|who| grid.file(who, Some(at(who))));
            let found = near(&grid, anywhere(round), 10.0);
            for who in (1..64).map(Thing) {
                let beyond = at(who).distance(anywhere(round)) - 10.0 - STRAY;
                assert!(if found.contains(&who) { beyond < 0.3 } else { beyond > 0.0 }, "{who:?}");
            }
            met += found.len();
        }
        assert!(met > 20);
    }

    #[test]
    fn someone_too_fast_to_file_is_near_everything_until_they_slow_down() {
        let (mut grid, far) = (Grid::new(5.0, 4), Point::new(900.0, 0.0, 0.0));
        grid.grow(4);
        grid.file(Thing(2), None);
        assert_eq!(near(&grid, far, 5.0), [Thing(2)]);
        grid.file(Thing(2), Some(Point::default()));
        assert!(near(&grid, far, 5.0).is_empty());
    }
}
