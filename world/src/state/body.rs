//! Where a thing is within its place, as a function of time.

use super::grid::{Grid, STRAY};
use crate::{Model, Point, Thing, Tick, WayId};
use alloc::vec::Vec;

/// Where a body is: a point, and how far into a passage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// Its position on the set.
    pub point: Point,
    /// Metres into the passage of the body's way.
    pub depth: f64,
}

impl From<Point> for Spot {
    fn from(point: Point) -> Self {
        Self { point, depth: 0.0 }
    }
}

/// One straight leg of a walk. A body at rest is a leg that has ended.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// Where the leg begins.
    pub from: Spot,
    /// Where the leg ends.
    pub to: Spot,
    /// The tick at which it begins.
    pub start: Tick,
    /// The tick at which it ends.
    pub end: Tick,
    /// The way whose mouth or passage this leg ends in.
    pub way: Option<WayId>,
    /// The direction that the body faces in.
    pub facing: Point,
}

impl Body {
    /// A body at rest at a point, facing south.
    pub fn standing(point: Point) -> Self {
        let (spot, facing) = (Spot::from(point), Point::new(0.0, -1.0, 0.0));
        Self { from: spot, to: spot, start: 0, end: 0, way: None, facing }
    }

    /// Whether the leg has yet to end.
    #[inline]
    pub fn is_moving(&self, now: Tick) -> bool {
        now < self.end
    }

    /// Where it is at a tick.
    #[inline]
    pub fn spot(&self, now: Tick) -> Spot {
        if !self.is_moving(now) {
            return self.to;
        }
        let share = f64::from(now - self.start) / f64::from(self.end - self.start);
        Spot {
            point: self.from.point + (self.to.point - self.from.point) * share,
            depth: self.from.depth + (self.to.depth - self.from.depth) * share,
        }
    }

    /// Metres a tick, as seen from outside.
    pub fn pace(&self, now: Tick) -> f64 {
        if self.is_moving(now) {
            self.from.point.distance(self.to.point) / f64::from(self.end - self.start)
        } else {
            0.0
        }
    }

    /// This body, stopped where it has got to.
    pub fn halted(&self, now: Tick) -> Self {
        let spot = self.spot(now);
        let way = self.way.filter(|_| spot.depth > 0.0 || !self.is_moving(now));
        Self { from: spot, to: spot, start: now, end: now, way, facing: self.facing }
    }
}

/// The body of every thing, and an index of where the characters are.
#[derive(Clone, Debug)]
pub struct Bodies {
    /// By thing. A prop in someone's hands keeps the body that it had when it was picked up.
    pub(crate) own: Vec<Body>,
    /// None if nobody's senses have a range.
    pub(crate) grid: Option<Grid>,
}

impl Bodies {
    pub(crate) fn new(model: &Model, things: usize) -> Self {
        let heard = |radius: f64| radius * model.set.loudest.level();
        let ranges = model
            .body_params
            .iter()
            .flat_map(|it| it.sight.into_iter().chain(it.hearing.map(heard)));
        Self { own: Vec::new(), grid: ranges.reduce(f64::max).map(|it| Grid::new(it, things)) }
    }

    pub(crate) fn grow(&mut self, things: usize) {
        self.grid.iter_mut().for_each(|grid| grid.grow(things));
        self.own.resize(things, Body::standing(Point::default()));
    }

    /// Notes where a character is for [`Self::near`], and gives the tick at which that must be done
    /// again: the end of their leg, or sooner if it is a long one.
    pub fn update_grid(&mut self, who: Thing, now: Tick) -> Tick {
        let body = &self.own[who.index()];
        let Some(grid) = &mut self.grid else { return body.end };
        let ticks = (2.0 * STRAY / body.pace(now)) as Tick;
        let until =
            if ticks == 0 { body.end } else { now.saturating_add(ticks).min(body.end).max(now) };
        grid.file(who, (ticks > 0).then(|| (body.spot(now).point + body.spot(until).point) * 0.5));
        until
    }

    /// Adds every character who may be within `radius` of `point`, which is no more than the
    /// longest range of anyone's senses. One may come twice.
    pub fn near(&self, point: Point, radius: f64, out: &mut Vec<Thing>) {
        self.grid.iter().for_each(|grid| grid.near(point, radius, out));
    }
}
