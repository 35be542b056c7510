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

/// A search for the shortest route between places, by A*. It keeps only working memory from one search to the next.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Place, Point};
    use alloc::sync::Arc;

    const DOOR: Thing = Thing(99);

    fn room(index: usize) -> Thing {
        Thing::at(Thing::FIRST_PLACE.index() + index)
    }

    /// Twelve rooms in a row, 10 metres apart, and a door that joins the two ends by a way of 200 metres.
    fn ring() -> (Model, World) {
        let mut model = Model::default();
        model.set.places.extend((0..12).map(|index| Place {
            centre: Point::new(f64::from(index) * 10.0, 0.0, 0.0),
            size: Point::new(10.0, 10.0, 3.0),
            outdoors: false,
            hash: 0,
            carrier: Thing::NONE,
            ways: Vec::new(),
            within_reach: Vec::new(),
        }));
        (0..11).for_each(|at| model.set.join([room(at), room(at + 1)], None, false, Thing::NONE));
        model.set.join([room(0), room(11)], Some(200.0), false, DOOR);
        model.set.survey();
        let world = World::new(&model, Arc::default());
        (model, world)
    }

    /// The first ways from one room to another, in the order that they are walked.
    fn route(
        (model, world): &(Model, World),
        [from, to]: [usize; 2],
        passable: impl Fn(&Way) -> bool,
    ) -> Option<Vec<u32>> {
        let (ends, mut hops) = ((room(from), Some(room(to))), Hops::new());
        Router::default().find((model, world), ends, |it| it == room(to), passable, &mut hops)?;
        Some(hops.iter().rev().map(|way| way.0).collect())
    }

    #[test]
    fn a_route_is_the_shortest_in_metres_and_only_its_first_ways_are_kept() {
        assert_eq!(route(&ring(), [0, 11], |_| true).unwrap(), [0, 1, 2, 3, 4, 5, 6, 7]);
        assert_eq!(route(&ring(), [4, 4], |_| true).unwrap(), [0; 0]);
    }

    #[test]
    fn a_route_goes_round_what_cannot_be_passed_unless_there_is_no_way_round() {
        let is_clear = |way: &Way| way.places != [room(0), room(1)];
        assert_eq!(route(&ring(), [0, 10], is_clear).unwrap(), [11, 10]);
        assert_eq!(route(&ring(), [0, 10], |way| is_clear(way) && way.door != DOOR), None);
    }

    #[test]
    fn a_way_that_has_been_shortened_is_taken_though_it_first_leads_away() {
        let (model, mut world) = ring();
        world.ways.set_length(&model, [room(11), room(0)], 1.0);
        assert_eq!(route(&(model, world), [2, 10], |_| true).unwrap(), [1, 0, 11, 10]);
    }
}
