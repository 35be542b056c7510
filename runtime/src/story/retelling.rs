//! What it takes for a story to stand in for one that was recorded, while that is told and not played.

use super::Story;
use crate::{
    Outputs,
    tick::{labels, spawning},
};
use greenroom_world::{Act, Thing, Tick};

impl Story {
    /// Makes a thing as `spawn` would, and leaves it out of play. One that `spawn` would refuse is not made.
    pub fn introduce(&mut self, name: &str, like: &str) {
        _ = spawning::append(&mut self.playing(&mut Outputs::new()), name, like);
    }

    /// Calls a thing as `relabel` would. What that would refuse is not done.
    pub fn relabel(&mut self, who: &str, label: Option<&str>, pronouns: Option<&str>) {
        if let Ok(naming) = labels::Naming::read(self.model(), label, pronouns) {
            _ = labels::relabel(&mut self.playing(&mut Outputs::new()).cx, who, &naming);
        }
    }

    /// Frees a spawned thing's name as forgetting it would, and gives the thing, which is otherwise left as it is.
    pub fn dismiss(&mut self, name: &str) -> Option<Thing> {
        let thing = self.compiled().find(self.world().roster(), name)?;
        spawning::unname(&mut self.playing(&mut Outputs::new()), thing).ok().map(|()| thing)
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
