//! The time on the story's clock, and the tick at which it will show another.

use crate::{Model, Tick, World, model::calendar::HAIR};

impl World {
    /// The time on the story's clock now.
    pub fn time(&self, model: &Model) -> f64 {
        model.time_at(self.now, self.skipped)
    }

    /// The first tick at which it is `time` or later, if there is no cut before then.
    pub fn tick_of(&self, model: &Model, time: f64) -> Tick {
        let ticks = (time - HAIR - model.time_at(0, self.skipped)) / model.clock_pace();
        if ticks <= 0.0 { 0 } else { (ticks as Tick).saturating_add(1) }
    }

    /// The next tick at which a character's goal may lapse.
    #[inline]
    pub fn next_deadline(&self, model: &Model) -> Option<Tick> {
        let ticks = model.calendar.deadlines.iter().map(|&time| self.tick_of(model, time));
        ticks.filter(|&tick| tick > self.now).min()
    }
}
