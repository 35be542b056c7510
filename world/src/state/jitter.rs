//! Durations that stray from what was written, as a real engine's will.

use crate::{Model, Thing, Tick, World, basics::dice::unit, hash_text, limits, mix};

impl World {
    /// What takes `ticks` as written. `luck` is called only if there is any jitter.
    #[inline]
    pub fn jittered(&self, ticks: Tick, luck: impl FnOnce() -> u64) -> Tick {
        if self.jitter == 0 || ticks == 0 {
            return ticks;
        }
        let stray = (2.0 * unit(mix(luck(), hash_text("jitter"))) - 1.0) * f64::from(self.jitter);
        ((f64::from(ticks) * (1.0 + stray / 100.0) + 0.5) as Tick).clamp(1, limits::TICKS)
    }

    /// How fast `who` walks. Jitter only slows them, since watchers sleep on the speed as written.
    #[inline]
    pub fn speed_of(&self, model: &Model, who: Thing) -> f64 {
        let speed = self.body_params(model, who).speed;
        if self.jitter == 0 {
            return speed;
        }
        let luck = mix(mix(self.seed, hash_text("jitter")), self.def(who).hash);
        speed / (1.0 + unit(luck) * f64::from(self.jitter) / 100.0)
    }
}
