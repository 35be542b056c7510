//! Shortest routes between places, by A*.

use crate::{Layout, Model, Thing, Way, WayId, World};
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;
use ordered_float::OrderedFloat;
use smallvec::SmallVec;

const HOPS_KEPT: usize = 8;

/// The first ways of a route, the next one last. A longer route is searched again when these run
/// out, which keeps every walker the same size.
pub type Hops = SmallVec<[WayId; HOPS_KEPT]>;

#[derive(Clone, Copy, Default)]
pub(super) struct Visit {
    pub(super) search: u64,
    cost: f64,
    by: WayId,
}

/// Working memory for searches. It holds nothing from one to the next.
#[derive(Clone, Default)]
pub struct Router {
    search: u64,
    pub(super) visits: Vec<Visit>,
    open: BinaryHeap<Reverse<(OrderedFloat<f64>, Thing)>>,
    trail: Vec<WayId>,
}

impl Router {
    /// Finds the nearest place that is a `goal`, by ways that are `passable`, and gives the first
    /// `hops` toward it. `toward` is the goal, where there is only one.
    pub fn find(
        &mut self,
        (model, world): (&Model, &World),
        (from, toward): (Thing, Option<Thing>),
        goal: impl Fn(Thing) -> bool,
        mut passable: impl FnMut(&Way) -> bool,
        hops: &mut Hops,
    ) -> Option<Thing> {
        let (set, least_squeeze) = (world.layout(model), world.ways.least_squeeze(model));
        let ahead = |place: Thing| {
            let line = |end: Thing| set.place(place).centre.distance(set.place(end).centre);
            toward.map_or(0.0, |end| line(end) * least_squeeze)
        };
        self.search += 1;
        self.visits.resize(set.places.len(), Visit::default());
        self.visits[Layout::slot(from)] = Visit { search: self.search, ..Visit::default() };
        self.open.clear();
        self.open.push(Reverse((OrderedFloat(ahead(from)), from)));
        hops.clear();
        while let Some(Reverse((_, place))) = self.open.pop() {
            if goal(place) {
                self.retrace(set, from, place, hops);
                return Some(place);
            }
            let so_far = self.visits[Layout::slot(place)].cost;
            for &by in &set.place(place).ways {
                let way = world.way(model, by);
                let (next, cost) = (way.beyond(place), so_far + way.length);
                let visit = &mut self.visits[Layout::slot(next)];
                if (visit.search != self.search || cost < visit.cost) && passable(way) {
                    *visit = Visit { search: self.search, cost, by };
                    self.open.push(Reverse((OrderedFloat(cost + ahead(next)), next)));
                }
            }
        }
        None
    }

    fn retrace(&mut self, set: &Layout, from: Thing, mut place: Thing, hops: &mut Hops) {
        self.trail.clear();
        self.trail.reserve(set.places.len());
        while place != from {
            let by = self.visits[Layout::slot(place)].by;
            self.trail.push(by);
            place = set.way(by).beyond(place);
        }
        hops.extend_from_slice(&self.trail[self.trail.len().saturating_sub(HOPS_KEPT)..]);
    }
}
