//! Durations that stray from what was written, and cues that fail, as a real engine's will.

use crate::{CueId, Model, Thing, Tick, World, basics::dice::unit, hash_text, limits, mix};
use alloc::{format, string::String};

/// How far the built-in stage falls short of perfect, for a rehearsal. Each is a percentage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Roughness {
    /// By how much durations may stray.
    pub jitter: u8,
    /// How many cues are hindered.
    pub fail_cues: u8,
}

impl Roughness {
    /// The options that ask a command for it, each after a space.
    pub fn options(self) -> String {
        self.given().map(|(name, it)| format!(" --{} {it}%", name.replace('_', "-"))).collect()
    }

    /// The attributes that ask a `<test>` for it, each after a space.
    pub fn attributes(self) -> String {
        self.given().map(|(name, it)| format!(" {name}=\"{it}%\"")).collect()
    }

    fn given(self) -> impl Iterator<Item = (&'static str, u8)> {
        let Self { jitter, fail_cues } = self;
        [("jitter", jitter), ("fail_cues", fail_cues)].into_iter().filter(|&(_, it)| it > 0)
    }
}

impl World {
    /// Whether the built-in stage is to fail the cue that has this id.
    pub fn fails_cue(&self, id: CueId) -> bool {
        100.0 * unit(mix(mix(self.seed, hash_text("fail_cues")), id))
            < f64::from(self.roughness.fail_cues)
    }

    /// What takes `ticks` as written. `luck` is called only if there is any jitter.
    #[inline]
    pub fn jittered(&self, ticks: Tick, luck: impl FnOnce() -> u64) -> Tick {
        if self.roughness.jitter == 0 || ticks == 0 {
            return ticks;
        }
        let stray =
            (2.0 * unit(mix(luck(), hash_text("jitter"))) - 1.0) * f64::from(self.roughness.jitter);
        ((f64::from(ticks) * (1.0 + stray / 100.0) + 0.5) as Tick).clamp(1, limits::TICKS)
    }

    /// How fast `who` walks. Jitter only slows them, since watchers sleep on the speed as written.
    #[inline]
    pub fn speed_of(&self, model: &Model, who: Thing) -> f64 {
        let speed = self.body_params(model, who).speed;
        if self.roughness.jitter == 0 {
            return speed;
        }
        let luck = mix(mix(self.seed, hash_text("jitter")), self.def(who).hash);
        speed / (1.0 + unit(luck) * f64::from(self.roughness.jitter) / 100.0)
    }
}
