//! Where a thing is within its place, as a function of time.

use crate::{Point, Tick, WayId};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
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
    pub from: Spot,
    pub to: Spot,
    pub start: Tick,
    pub end: Tick,
    /// The way whose mouth or passage this leg ends in.
    pub way: Option<WayId>,
    pub facing: Point,
}

impl Body {
    pub fn standing(point: Point) -> Self {
        let spot = Spot::from(point);
        Self {
            from: spot,
            to: spot,
            start: 0,
            end: 0,
            way: None,
            facing: Point::new(0.0, -1.0, 0.0),
        }
    }

    #[inline]
    pub fn is_moving(&self, now: Tick) -> bool {
        now < self.end
    }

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
