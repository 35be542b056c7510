//! How a task's places are joined.

use crate::{Effort, Val, Var, relaxed::Lists};
use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

/// A way out of a place.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// Where it leads.
    pub to: Val,
    /// The variable that is 1 while it is shut.
    pub door: Option<Var>,
    /// How long it is.
    pub metres: f64,
}

/// What it costs to walk along a way, whether or not that is shut.
#[derive(Clone, Copy, Debug)]
pub struct Toll {
    /// The places that it joins.
    pub ends: [Val; 2],
    /// What it costs, in either direction.
    pub fare: u32,
}

/// The [tolls](Roads::tolls) of some roads, filed by place.
#[derive(Clone, Default)]
pub(crate) struct Tolls {
    /// For each place, those next to it, and in the same order what each costs.
    beyond: Lists,
    fares: Lists,
    is_free: bool,
}

impl Tolls {
    pub(crate) fn of(roads: &Roads) -> Self {
        let ways = roads.tolls.iter().flat_map(|&Toll { ends: [a, b], fare }| {
            [[a.into(), b.into(), fare], [b.into(), a.into(), fare]]
        });
        let [beyond, fares] = [1, 2].map(|part| {
            Lists::new(roads.exits.len(), ways.clone().map(move |it| (it[0], it[part])))
        });
        Self { beyond, fares, is_free: roads.tolls.is_empty() }
    }

    /// By place, what the cheapest walk from `from` costs, if that place is wanted. Empty if walking is free.
    pub(crate) fn fares_from(
        &self,
        from: Val,
        is_wanted: &[bool],
        effort: &mut Effort,
    ) -> Vec<u32> {
        if self.is_free {
            return Vec::new();
        }
        let (mut least, mut fares) = (vec![u32::MAX; is_wanted.len()], vec![0; is_wanted.len()]);
        let mut open = BinaryHeap::from([Reverse((0, u32::from(from)))]);
        let mut wanted = is_wanted.iter().filter(|&&it| it).count() - usize::from(is_wanted[0]);
        least[usize::from(from)] = 0;
        effort.work += 10 + is_wanted.len() as u64 / 8;
        while let Some(Reverse((cost, place))) = open.pop().filter(|_| wanted > 0) {
            if cost > least[place as usize] {
                continue;
            }
            fares[place as usize] = cost;
            wanted -= usize::from(is_wanted[place as usize]);
            effort.work += 4 + self.beyond.of(place).len() as u64 / 2;
            for (&next, &fare) in self.beyond.of(place).iter().zip(self.fares.of(place)) {
                let (cost, at) = (cost.saturating_add(fare), next as usize);
                if cost < least[at] && (is_wanted[at] || self.beyond.of(next).len() > 1) {
                    least[at] = cost;
                    open.push(Reverse((cost, next)));
                }
            }
        }
        fares
    }
}

/// The places, as the values of the variables that hold one. 0 is nowhere.
#[derive(Clone, Debug, Default)]
pub struct Roads {
    /// The ways out of each place.
    pub exits: Vec<Vec<Exit>>,
    /// The variables that are 1 while a way is shut.
    pub doors: Vec<Var>,
    /// What each way costs. Empty if walking is free.
    pub tolls: Vec<Toll>,
    /// What it costs to walk from each place to each, a row at a time. A search works it out from `tolls`.
    pub fares: Vec<u32>,
}

impl Roads {
    /// What each of these walks costs, by the tolls.
    pub fn price(&self, walks: impl IntoIterator<Item = [Val; 2]>) -> impl Iterator<Item = u32> {
        let (tolls, mut is_wanted) = (Tolls::of(self), vec![false; self.exits.len()]);
        walks.into_iter().map(move |[from, to]| {
            is_wanted[usize::from(to)] = true;
            let fares = tolls.fares_from(from, &is_wanted, &mut Effort::default());
            is_wanted[usize::from(to)] = false;
            fares.get(usize::from(to)).copied().unwrap_or(0)
        })
    }

    fn open(&self, place: Val, is_shut: &impl Fn(Var) -> bool) -> impl Iterator<Item = &Exit> {
        self.exits[usize::from(place)].iter().filter(move |it| !it.door.is_some_and(is_shut))
    }

    /// For each place, the first of those that it is joined to.
    pub(crate) fn zones(&self, is_shut: impl Fn(Var) -> bool) -> Vec<Val> {
        let (mut zones, mut stack) = (vec![0; self.exits.len()], Vec::new());
        for first in 1..self.exits.len() {
            if zones[first] == 0 {
                zones[first] = first as Val;
                stack.push(first as Val);
            }
            while let Some(place) = stack.pop() {
                for &Exit { to, .. } in self.open(place, &is_shut) {
                    if zones[usize::from(to)] == 0 {
                        zones[usize::from(to)] = first as Val;
                        stack.push(to);
                    }
                }
            }
        }
        zones
    }

    /// Doors among which are all that would part two places by shutting, if there is a way between them, or else join them by opening.
    pub(crate) fn doors_between(
        &self,
        [from, to]: [Val; 2],
        is_shut: impl Fn(Var) -> bool,
    ) -> Vec<Var> {
        // For each place that is come to, where from and by which door.
        let (mut trails, mut stack) = (vec![None; self.exits.len()], vec![from]);
        trails[usize::from(from)] = Some((from, None));
        while let Some(place) = stack.pop().filter(|_| trails[usize::from(to)].is_none()) {
            for exit in self.open(place, &is_shut) {
                if trails[usize::from(exit.to)].is_none() {
                    trails[usize::from(exit.to)] = Some((place, exit.door));
                    stack.push(exit.to);
                }
            }
        }
        if let Some(last) = trails[usize::from(to)] {
            let back = |&(place, _): &(Val, Option<Var>)| {
                trails[usize::from(place)].filter(|_| place != from)
            };
            return core::iter::successors(Some(last), back).filter_map(|(_, door)| door).collect();
        }
        let zones = self.zones(&is_shut);
        let beyond =
            self.exits.iter().zip(&zones).filter(|(_, zone)| **zone == zones[usize::from(to)]);
        let exits = beyond.flat_map(|(exits, _)| exits);
        exits.filter(|it| trails[usize::from(it.to)].is_some()).filter_map(|it| it.door).collect()
    }

    /// The shut doors that lie on some route between two places, and not those that lead only to dead ends.
    pub fn doors_in_the_way(&self, ends: [Val; 2], is_shut: impl Fn(Var) -> bool) -> Vec<Var> {
        let zones = self.zones(&is_shut);
        let mut beyond = vec![Vec::new(); zones.len()];
        for (exits, &zone) in self.exits.iter().zip(&zones) {
            let out = exits
                .iter()
                .map(|it| (zones[usize::from(it.to)], it.door))
                .filter(|it| it.0 != zone);
            beyond[usize::from(zone)].extend(out);
        }
        // Zones with one way out are struck off, until only those between the ends are left.
        let (ends, mut ways) =
            (ends.map(|it| zones[usize::from(it)]), Vec::from_iter(beyond.iter().map(Vec::len)));
        let mut dead_ends =
            Vec::from_iter((0..).zip(&ways).filter(|(_, ways)| **ways == 1).map(|(zone, _)| zone));
        while let Some(zone) = dead_ends.pop() {
            for (next, _) in if ends.contains(&zone) {
                Vec::new()
            } else {
                core::mem::take(&mut beyond[usize::from(zone)])
            } {
                ways[usize::from(next)] -= 1;
                dead_ends.extend((ways[usize::from(next)] == 1).then_some(next));
            }
        }
        let left =
            beyond.iter().flatten().filter(|(next, _)| !beyond[usize::from(*next)].is_empty());
        let mut doors = Vec::from_iter(left.filter_map(|(_, door)| *door));
        doors.sort_unstable();
        doors.dedup();
        doors
    }

    /// For each place, how many are nearer to `from` by open ways. The lower of two wins a tie, and those with no way come last.
    pub(crate) fn by_distance(&self, from: Val, is_shut: impl Fn(Var) -> bool) -> Vec<Val> {
        // Numbers that are not negative have the order of their bits.
        let mut open = BinaryHeap::from([Reverse((0.0_f64.to_bits(), from))]);
        let (mut order, mut found) = (vec![Val::MAX; self.exits.len()], 0);
        while let Some(Reverse((metres, place))) = open.pop() {
            if order[usize::from(place)] == Val::MAX {
                order[usize::from(place)] = found;
                found += 1;
                let onward =
                    self.open(place, &is_shut).filter(|it| order[usize::from(it.to)] == Val::MAX);
                let end = |it: &Exit| ((f64::from_bits(metres) + it.metres).to_bits(), it.to);
                open.extend(onward.map(end).map(Reverse));
            }
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearer_place_goes_by_the_ways_that_are_open() {
        let mut roads = Roads { exits: vec![Vec::new(); 5], ..Roads::default() };
        for (a, b, door, metres) in [(1, 2, Some(0), 1.0), (1, 3, None, 5.0), (2, 3, None, 1.0)] {
            roads.exits[usize::from(a)].push(Exit { to: b, door, metres });
            roads.exits[usize::from(b)].push(Exit { to: a, door, metres });
        }
        assert_eq!(roads.by_distance(1, |_| false)[1..], [0, 1, 2, Val::MAX]);
        assert_eq!(roads.by_distance(1, |_| true)[1..], [0, 2, 1, Val::MAX]);
    }

    #[test]
    fn the_doors_in_the_way_are_those_of_every_route_and_of_no_side_room() {
        let mut roads = Roads { exits: vec![Vec::new(); 9], ..Roads::default() };
        // Two routes from 1 to 4, a suite off 2, and a cellar beyond the end.
        for (door, (a, b)) in
            (0..).zip([(1, 2), (2, 4), (1, 3), (3, 4), (2, 5), (5, 6), (4, 7), (7, 8)])
        {
            roads.exits[usize::from(a)].push(Exit { to: b, door: Some(door), metres: 1.0 });
            roads.exits[usize::from(b)].push(Exit { to: a, door: Some(door), metres: 1.0 });
        }
        assert_eq!(roads.doors_in_the_way([1, 4], |_| true), [0, 1, 2, 3]);
        assert_eq!(roads.doors_in_the_way([1, 6], |door| door > 3), [4, 5]);
        assert!(roads.doors_in_the_way([1, 8], |_| false).is_empty());
    }
}
