//! Who witnessed what was done in each place, kept as their comings and goings.
//!
//! The audiences of a place are numbered in turn, and each witness has the runs of those that they
//! were in. So a crowd costs nothing more for each act that it watches.

use super::Tally;
use crate::{
    Thing,
    basics::paged::{Key, Paged},
};
use alloc::vec::Vec;

/// One audience: a place, and which of its audiences it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Showing {
    pub(super) place: Thing,
    pub(super) nth: u32,
}

/// A run of a place's audiences that someone was in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stay {
    pub(super) from: u32,
    /// The first that they were not in, or [`Self::STILL`].
    pub(super) until: u32,
}

impl Stay {
    /// The end of a stay that has not ended.
    pub(super) const STILL: u32 = u32::MAX;
}

/// The latest audience in a place.
#[derive(Clone, Debug, Default)]
struct House {
    nth: u32,
    /// In order.
    members: Vec<Thing>,
}

impl Key for Thing {
    fn newest(&self) -> Thing {
        *self
    }
}

impl Key for [Thing; 2] {
    fn newest(&self) -> Thing {
        self[0].max(self[1])
    }
}

impl Key for Showing {
    fn newest(&self) -> Thing {
        self.place
    }
}

/// Who was in each audience that still has something counted for it.
#[derive(Clone, Debug, Default)]
pub(super) struct Audiences {
    houses: Paged<Thing, House>,
    /// By place and witness, each in order. One that has ended is dropped once nothing is counted for any of its audiences.
    stays: Paged<[Thing; 2], Vec<Stay>>,
    /// How many casts are counted for each.
    held: Paged<Showing, u32>,
}

/// The sum of those of one place's counts that fall within these stays.
fn within(mut shared: &[(Showing, Tally)], mut stays: &[Stay]) -> Tally {
    let mut total = Tally::default();
    while let Some((next, _)) = shared.first() {
        stays = &stays[stays.partition_point(|stay| stay.until <= next.nth)..];
        let Some(stay) = stays.first() else { break };
        let (before, later) = shared.split_at(shared.partition_point(|it| it.0.nth < stay.until));
        before.iter().rev().take_while(|it| it.0.nth >= stay.from).for_each(|it| total.add(it.1));
        shared = later;
    }
    total
}

fn by_place(shared: &[(Showing, Tally)]) -> impl Iterator<Item = (Thing, &[(Showing, Tally)])> {
    shared.chunk_by(|a, b| a.0.place == b.0.place).map(|run| (run[0].0.place, run))
}

impl Audiences {
    /// The audience that has just these members, who are in order.
    pub(super) fn gather(&mut self, place: Thing, members: &[Thing]) -> Showing {
        if let Some(house) = self.houses.get(&place).filter(|it| it.members == members) {
            return Showing { place, nth: house.nth };
        }
        let house = self.houses.entry(place);
        house.nth += 1;
        let (nth, before) = (house.nth, core::mem::replace(&mut house.members, members.into()));
        for &who in before.iter().filter(|it| members.binary_search(it).is_err()) {
            let last = self.stays.entry([place, who]).last_mut();
            last.into_iter().for_each(|stay| stay.until = nth);
            self.prune([place, who], nth - 1);
        }
        for &who in members.iter().filter(|it| before.binary_search(it).is_err()) {
            let stays = self.stays.entry([place, who]);
            crate::make_room(stays, 1);
            stays.push(Stay { from: nth, until: Stay::STILL });
        }
        Showing { place, nth }
    }

    /// Drops the stay that has this audience in it, if it is over and nothing is counted for it.
    fn prune(&mut self, key @ [place, _]: [Thing; 2], nth: u32) {
        let Some(stays) = self.stays.get(&key) else { return };
        let at = stays.partition_point(|stay| stay.until <= nth);
        let Some(&Stay { from, until }) = stays.get(at).filter(|it| it.from <= nth) else { return };
        let is_in_it = |(it, _): &(Showing, u32)| *it < Showing { place, nth: until };
        if until == Stay::STILL
            || self.held.from(Showing { place, nth: from }).next().is_some_and(is_in_it)
        {
            return;
        }
        if stays.len() == 1 {
            self.stays.remove(&key);
        } else {
            self.stays.entry(key).remove(at);
        }
    }

    /// Notes that one more cast is counted for an audience.
    pub(super) fn hold(&mut self, showing: Showing) {
        *self.held.entry(showing) += 1;
    }

    /// The sum of those of these counts whose audiences `who` was in.
    pub(super) fn seen_by(&self, who: Thing, shared: &[(Showing, Tally)]) -> Tally {
        let mut total = Tally::default();
        for (place, shared) in by_place(shared) {
            self.stays.get(&[place, who]).into_iter().for_each(|it| total.add(within(shared, it)));
        }
        total
    }

    /// Lets go of these counts, and gives each witness their part of them.
    pub(super) fn release(
        &mut self,
        shared: &[(Showing, Tally)],
        mut give: impl FnMut(Thing, Tally),
    ) {
        for (place, shared) in by_place(shared) {
            let visitors =
                self.stays.from([place, Thing::NONE]).take_while(|(it, _)| it[0] == place);
            let parts = visitors.map(|([_, who], stays)| (*who, within(shared, stays)));
            let parts = Vec::from_iter(parts.filter(|(_, part)| part.count > 0));
            parts.iter().for_each(|&(who, part)| give(who, part));
            for &(showing, _) in shared {
                let held = self.held.entry(showing);
                *held -= 1;
                if *held == 0 {
                    self.held.remove(&showing);
                    parts.iter().for_each(|&(who, _)| self.prune([place, who], showing.nth));
                }
            }
        }
    }

    /// Takes these things, which are in order, out of every audience.
    pub(super) fn forget(&mut self, things: &[Thing]) {
        for key @ [place, who] in
            self.stays.keys_from_thing(things[0], |it| things.contains(&it[1]))
        {
            self.stays.remove(&key);
            self.houses.entry(place).members.retain(|&it| it != who);
        }
    }

    /// Each place and witness, with their stays.
    pub(super) fn stays(&self) -> impl Iterator<Item = &([Thing; 2], Vec<Stay>)> {
        self.stays.iter()
    }

    /// Each place's latest audience.
    pub(super) fn latest(&self) -> impl Iterator<Item = Showing> {
        self.houses.iter().map(|(place, house)| Showing { place: *place, nth: house.nth })
    }

    /// Puts back from a save that a place has had this audience.
    pub(super) fn restore_latest(&mut self, Showing { place, nth }: Showing) {
        self.houses.entry(place).nth = nth;
    }

    /// Puts back from a save someone's stays in a place.
    pub(super) fn restore_stays(&mut self, key @ [place, who]: [Thing; 2], stays: Vec<Stay>) {
        let members = &mut self.houses.entry(place).members;
        if let Err(at) = members.binary_search(&who)
            && stays.last().is_some_and(|it| it.until == Stay::STILL)
        {
            members.insert(at, who);
        }
        *self.stays.entry(key) = stays;
    }
}
