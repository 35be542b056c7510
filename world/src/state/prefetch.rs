//! Prefetching, which changes nothing but the speed. `agents`, `behaviors` and the tick each have a
//! `prefetch` module for their own tables.
//!
//! In a large cast, each table's entry for a thing misses the cache. Met one by one in the tick's logic, each
//! miss is waited for. Read in a tight loop over the next few who will act, the misses overlap.

use crate::{Claims, Layout, Model, Router, Thing, Viewpoint, World};

/// How many things to prefetch at a time: enough to overlap, and few enough to stay in the nearest caches.
pub const WINDOW: usize = 32;
/// With no more things than this, a story's tables fit in those caches anyway.
const LARGE_CAST: usize = 500;

/// Brings into the cache whatever `read` reads of each item. The numbers that it gives mean nothing.
#[inline(always)]
pub fn prefetch<T>(each: impl IntoIterator<Item = T>, read: impl Fn(T) -> u64) {
    core::hint::black_box(each.into_iter().fold(0, |sum, it| sum ^ read(it)));
}

impl Claims {
    /// Reads the claims on a thing, for a [`prefetch`] that reads other tables in the same loop.
    #[inline]
    pub fn touch(&self, thing: Thing) -> u64 {
        let claim = &self.0[thing.index()];
        let [first, .., last] = claim.holds.map(|it| u64::from(it.firm));
        u64::from(claim.seated) ^ claim.held.bits() ^ first ^ last
    }
}

impl Router {
    /// Prefetches what a search reads of each of these places.
    #[inline]
    pub fn prefetch(&self, set: &Layout, places: impl Iterator<Item = Thing>) {
        prefetch(places, |it| {
            let visited = self.visits.get(Layout::slot(it)).map_or(0, |visit| visit.search);
            set.place(it).centre.x.to_bits() ^ visited
        });
    }
}

impl World {
    /// Whether there are so many things that prefetching pays.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.bodies.own.len() > LARGE_CAST
    }

    /// Prefetches what these things are, and where.
    #[inline]
    pub fn prefetch(&self, things: impl Iterator<Item = Thing> + Clone) {
        prefetch(things.clone(), |thing| {
            let (def, body) = (self.def(thing), &self.bodies.own[thing.index()]);
            let small = def.row ^ def.family as u32 ^ self.contents.container(thing).0 ^ body.end;
            let points = [body.from.point.x, body.to.point.x, body.facing.z].map(f64::to_bits);
            def.hash ^ u64::from(small) ^ points[0] ^ points[1] ^ points[2]
        });
        prefetch(things, |thing| self.place_of(thing).0.into());
    }

    /// Prefetches what these characters believe.
    #[inline]
    pub fn prefetch_beliefs(&self, cast: impl Iterator<Item = Thing> + Clone) {
        prefetch(cast.clone(), |who| self.beliefs.learnt(Viewpoint::of(who)).len() as u64);
        let read = |it: Option<&(_, crate::Cell)>| it.map_or(0, |it| u64::from(it.1.since));
        prefetch(cast.map(|who| self.beliefs.learnt(Viewpoint::of(who))), |all| {
            read(all.first()) ^ read(all.last())
        });
    }

    /// Prefetches what a step of these walkers changes: the lists of who is near, and who is in their places.
    #[inline]
    pub fn prefetch_neighbours(&self, cast: impl Iterator<Item = Thing> + Clone) {
        if let Some(grid) = &self.bodies.grid {
            let entries = cast.map(|who| &grid.entries[who.index()]);
            prefetch(entries.clone(), |own| own.previous.0.into());
            prefetch(entries, |own| {
                let [a, b] = [own.previous, own.next].map(|it| grid.entries[it.index()].bucket);
                (a ^ b ^ grid.heads[own.bucket.saturating_sub(1) as usize].0).into()
            });
        }
    }

    /// Prefetches the places that these things are in, and with `ways`, the ways out of them.
    #[inline]
    pub fn prefetch_places(
        &self,
        model: &Model,
        things: impl Iterator<Item = Thing> + Clone,
        ways: bool,
    ) {
        let set = self.layout(model);
        let places = things.map(|it| self.place_of(it)).filter(|it| it.is_some());
        prefetch(places.clone(), |it| {
            let (place, small) = (set.place(it), self.def(it).row ^ self.contents.first(it).0);
            let floor = place.centre.x.to_bits() ^ place.size.z.to_bits();
            floor
                ^ place.ways.len() as u64
                ^ u64::from(small ^ place.carrier.0 ^ self.def(it).family as u32)
        });
        prefetch(places.clone(), |it| {
            (set.place(it).ways.first().map_or(0, |way| way.0) ^ self.place_of(it).0).into()
        });
        if ways {
            prefetch(places.flat_map(|it| set.exits(it)), |way| {
                way.length.to_bits()
                    ^ way.mouths[0].x.to_bits()
                    ^ u64::from(way.door.0 ^ way.places[0].0)
            });
        }
    }
}
