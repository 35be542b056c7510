//! The story's clock, which may run faster than play, and the scenes that cut across it.

use crate::{Eval, Expr, FieldId, LineId, Model, Thing, Tick, Value, World};
use alloc::{boxed::Box, vec::Vec};

/// Seconds on the clock.
pub const DAY: f64 = 86_400.0;
/// Rounding must not leave the clock a hair short of a time that falls on a tick.
const HAIR: f64 = 1e-6;

/// Times are seconds from the midnight before the story opens.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub starts: f64,
    /// Its seconds in one of play.
    pub rate: f64,
}

/// When a goal is given up, and what comes of that.
#[derive(Clone, Debug)]
pub struct Deadline {
    pub at: f64,
    pub effect: Option<Expr>,
}

#[derive(Clone, Copy, Debug)]
pub enum Skip {
    By(f64),
    /// To the next time that the clock shows this.
    To(f64),
}

/// A stretch of the story, which begins with a cut.
#[derive(Clone, Debug)]
pub struct Scene {
    pub name: Box<str>,
    /// What `world.scene` is during it.
    pub word: Value,
    /// It follows the scene before it as soon as this holds.
    pub when: Option<Expr>,
    pub skip: Option<Skip>,
    pub effect: Option<Expr>,
    pub lines: Vec<LineId>,
}

#[derive(Clone, Debug, Default)]
pub struct Calendar {
    /// None if the writer has set none. Then it is the time of play.
    pub clock: Option<Clock>,
    pub scenes: Vec<Scene>,
    /// `world.scene`, about which nobody can be wrong.
    pub field: Option<FieldId>,
    /// Those of the characters' goals.
    pub deadlines: Vec<f64>,
}

impl Calendar {
    pub fn clock(&self) -> Clock {
        self.clock.unwrap_or(Clock { starts: 0.0, rate: 1.0 })
    }
}

/// The whole days in a time, and the seconds that are left.
pub fn day_and_time(time: f64) -> (f64, f64) {
    let days = ((time + HAIR) / DAY) as u64 as f64;
    (days, (time - days * DAY).max(0.0))
}

impl Skip {
    pub fn seconds_from(self, time: f64) -> f64 {
        match self {
            Self::By(seconds) => seconds,
            Self::To(hour) => day_and_time(DAY + hour - day_and_time(time).1).1,
        }
    }
}

impl Model {
    /// The time on the clock at a tick, once cuts have `skipped` so much.
    pub fn time_at(&self, tick: Tick, skipped: f64) -> f64 {
        let Clock { starts, rate } = self.calendar.clock();
        starts + rate * self.seconds(tick) + skipped
    }

    pub(crate) fn clock_pace(&self) -> f64 {
        self.calendar.clock().rate * self.seconds(1)
    }
}

impl World {
    pub fn time(&self, model: &Model) -> f64 {
        model.time_at(self.now, self.skipped)
    }

    /// The first tick at which it is `time` or later, if there is no cut before then.
    pub fn tick_of(&self, model: &Model, time: f64) -> Tick {
        let ticks = (time - HAIR - model.time_at(0, self.skipped)) / model.clock_pace();
        if ticks <= 0.0 { 0 } else { (ticks as Tick).saturating_add(1) }
    }

    /// The next tick at which a character's goal may lapse.
    pub fn next_deadline(&self, model: &Model) -> Option<Tick> {
        let ticks = model.calendar.deadlines.iter().map(|&time| self.tick_of(model, time));
        ticks.filter(|&tick| tick > self.now).min()
    }
}

impl Eval<'_> {
    /// Whether the clock has come to `time`.
    pub fn is_past(&mut self, time: f64) -> bool {
        let tick = self.world.tick_of(self.model, time);
        if let Some(watch) = self.watch.as_mut().filter(|_| tick > self.world.now) {
            watch.wake_by(tick);
            // A cut wakes every mind, and whoever else follows the world.
            if self.believer.is_none() {
                watch.follow(Thing::WORLD);
            }
        }
        tick <= self.world.now
    }

    /// The days that have gone by, and the time of day.
    pub(crate) fn read_clock(&mut self) -> (f64, f64) {
        let (days, time) = day_and_time(self.world.time(self.model));
        self.is_past((days + 1.0) * DAY);
        (days, time)
    }
}
