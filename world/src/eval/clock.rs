//! The time on the story's clock, as an expression reads it.

use crate::{DAY, Eval, Thing, day_and_time};

impl Eval<'_> {
    /// Whether the clock has come to `time`.
    pub fn is_past(&mut self, time: f64) -> bool {
        let tick = self.world.tick_of(self.model, time);
        if let Some(watch) = self.watch.as_mut().filter(|_| tick > self.world.now) {
            watch.wake_by(tick);
            // A cut wakes every mind, and whoever else follows the world.
            if self.viewpoint.is_truth() {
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
