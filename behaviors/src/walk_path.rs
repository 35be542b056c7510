//! The whole of a walk as far as it can be foreseen, for an engine to follow.

use crate::walk::{ARMS_LENGTH, SLACK, Walk};
use alloc::{vec, vec::Vec};
use greenroom_world::{Body, Family, Model, Point, Spot, Thing, WayId, World};

/// A goal that has moved less than this is the same goal.
const SAME_SPOT: f64 = 0.5;

#[derive(Clone, Debug)]
pub(crate) struct WalkPath {
    /// The place that it starts in, then each that it enters.
    pub(crate) places: Vec<Thing>,
    /// What it makes for, and where it stops short of that.
    pub(crate) aim: Point,
    pub(crate) end: Point,
    /// The shut door that it ends at.
    pub(crate) way: Option<WayId>,
}

impl WalkPath {
    /// The course that `who` has just set out on, and the points along it.
    pub(crate) fn chart(
        model: &Model,
        world: &World,
        who: Thing,
        walk: &Walk,
    ) -> (Self, Vec<Point>) {
        let (me, mut place) = (world.body(who).halted(world.now), world.place_of(who));
        let (mut points, mut places) = (vec![me.to.point], vec![place]);
        let mouth = |way: WayId, place: Thing| {
            let way = world.layout(model).way(way);
            way.mouths[way.side(place)]
        };
        let in_passage = me.way.filter(|_| me.to.depth > 0.0);
        points.extend(
            in_passage.filter(|way| walk.hops.last() != Some(way)).map(|way| mouth(way, place)),
        );
        let mut shut = None;
        for &id in walk.hops.iter().rev() {
            let way = world.layout(model).way(id);
            if in_passage != Some(id) || world.is_shut(model, way) {
                points.push(mouth(id, place));
            }
            if world.is_shut(model, way) {
                shut = Some(id);
                break;
            }
            place = way.beyond(place);
            points.push(mouth(id, place));
            places.push(place);
        }
        let last = points[points.len() - 1];
        let (aim, short) =
            if shut.is_some() { (last, 0.0) } else { aim_in(model, world, who, walk, place) };
        let whole = last.distance(aim);
        if whole > if short > 0.0 { short + SLACK } else { 0.0 } {
            points.push(last + (aim - last) * ((whole - short) / whole));
        }
        points.dedup();
        (Self { places, aim, end: points[points.len() - 1], way: shut }, points)
    }

    pub(crate) fn place(&self) -> Thing {
        self.places[self.places.len() - 1]
    }

    pub(crate) fn leads_as(&self, other: &Self) -> bool {
        self.place() == other.place() && self.aim.distance(other.aim) < SAME_SPOT
    }

    /// Whether `who` has come to the end of it, or as near to its aim.
    pub(crate) fn is_run_by(&self, world: &World, who: Thing) -> bool {
        world.place_of(who) == self.place()
            && world.position(who).distance(self.aim) <= self.end.distance(self.aim) + SAME_SPOT
    }

    /// The place after `here`, unless that is the last.
    pub(crate) fn after(&self, here: Thing) -> Option<Thing> {
        match self.places.iter().position(|&place| place == here) {
            Some(index) => self.places.get(index + 1).copied(),
            None => Some(self.place()),
        }
    }

    /// A body at its end.
    pub(crate) fn arrival(&self, facing: Point) -> Body {
        let spot = Spot::from(self.end);
        let facing = self.end.toward(self.aim).unwrap_or(facing);
        Body { from: spot, to: spot, way: self.way, facing, ..Body::standing(self.end) }
    }
}

/// What a walker makes for on coming to `place`, and how far short of it they stop.
fn aim_in(model: &Model, world: &World, who: Thing, walk: &Walk, place: Thing) -> (Point, f64) {
    let (target, family) = (walk.target, world.def(walk.target).family);
    if world.sides_of(model, target).contains(&place) {
        let (spot, short) = walk.last_leg(model, world, who, place);
        (spot.to.point, short)
    } else if family == Family::Prop && place == walk.heading {
        (world.layout(model).spot(world.def(target), place), ARMS_LENGTH)
    } else {
        (world.layout(model).spot(world.def(who), place), 0.0)
    }
}
