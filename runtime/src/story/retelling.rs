//! What it takes for a story to stand in for one that was recorded, while that is told and not played.

use super::Story;
use crate::Outputs;
use greenroom_world::{Act, Tick};

impl Story {
    /// Makes a thing as `spawn` would, and leaves it out of play. One that `spawn` would refuse is not made.
    pub fn introduce(&mut self, name: &str, like: &str) {
        _ = crate::tick::inputs::create(&mut self.playing(&mut Outputs::new()), name, like);
    }

    /// The acts that have begun and not ended, oldest first.
    pub fn acts_under_way(&self) -> Vec<Act> {
        self.state.runner.acts().in_order()
    }

    /// Ends it at a tick, with nothing played on the way.
    pub fn skip_to_the_end(&mut self, tick: Tick, ending: Option<u32>) {
        (self.state.world.now, self.state.progress) =
            (tick, crate::state::Progress::Over { ending });
    }
}
