//! The story's clock, which may run faster than play, and the scenes that cut across it.

use crate::{Expr, FieldId, LineId, Model, Tick, Value};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Serialize};

/// The seconds in a day on the story's clock.
pub const DAY: f64 = 86_400.0;
/// Rounding must not leave the clock a hair short of a time that falls on a tick.
pub(crate) const HAIR: f64 = 1e-6;

/// The story's clock. Its times are seconds from the midnight before the story opens.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Clock {
    /// The time at the first tick.
    pub starts: f64,
    /// How many of its seconds pass in one second of play.
    pub rate: f64,
}

/// When a goal is given up, and what comes of that.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deadline {
    /// The time on the clock.
    pub at: f64,
    /// What changes if the goal is missed.
    pub effect: Option<Expr>,
}

/// How far a cut moves the clock.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Skip {
    /// By so many seconds.
    By(f64),
    /// To the next time that the clock shows this.
    To(f64),
}

/// A stretch of the story, which begins with a cut.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    /// Its name, as written.
    pub name: Box<str>,
    /// What `world.scene` is during it.
    pub word: Value,
    /// It follows the scene before it as soon as this holds.
    pub when: Option<Expr>,
    /// How far its cut moves the clock.
    pub skip: Option<Skip>,
    /// What changes at its cut.
    pub effect: Option<Expr>,
    /// Its captions.
    pub lines: Vec<LineId>,
}

/// A scenario's clock, scenes and deadlines.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Calendar {
    /// The clock that the writer has set. Without one, the time is that of play.
    pub clock: Option<Clock>,
    /// The scenes, in order.
    pub scenes: Vec<Scene>,
    /// `world.scene`, about which nobody can be wrong.
    pub field: Option<FieldId>,
    /// The times at which characters' goals lapse.
    pub deadlines: Vec<f64>,
}

impl Calendar {
    /// The clock that the writer has set, or else one that shows the time of play.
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
    /// The seconds that it skips, when the clock shows `time`.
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
