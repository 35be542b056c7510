//! What tools may ask of a story's director.

use super::Story;
use crate::{
    compiled::Compiled,
    sources::director::{directed, director_view},
    state::Progress,
};
use greenroom_narrative::{Director, DirectorView, Sandbox};
use greenroom_world::Thing;

impl Story {
    /// What the director reads.
    pub fn director_view(&self) -> DirectorView<'_> {
        director_view(self.scenario.compiled(), &self.state.world)
    }

    /// The story, with leave to try acts in it, which are undone when this is dropped.
    pub fn sandbox(&mut self) -> Sandbox<'_> {
        let Compiled { model, spec, .. } = self.scenario.compiled();
        Sandbox::new(model, spec, &mut self.state.world)
    }

    /// Grows the whole policy tree.
    pub fn prepare_rulings(&mut self) {
        let Compiled { model, spec, .. } = self.scenario.compiled();
        self.state.sources.director.prepare(&mut Sandbox::new(model, spec, &mut self.state.world))
    }

    /// Grows the policy tree with what the last tick has left of its budget.
    pub(super) fn prepare_in_spare_time(&mut self) {
        let (Compiled { model, spec, budget, .. }, state) =
            (self.scenario.compiled(), &mut *self.state);
        let spare = state.budget.spare(state.world.now, *budget);
        let mut story = Sandbox::new(model, spec, &mut state.world);
        state.sources.director.prepare_in_spare_time(&mut story, spare, *budget);
    }

    /// Puts an act's performer in a place, and has them set out on it at the next tick.
    pub fn audition(&mut self, act: greenroom_world::Act, place: Thing) {
        let mut unseen = crate::Outputs::new();
        let mut play = self.playing(&mut unseen).cx;
        play.teleport(act.performer(), place);
        play.propose(directed(act));
        self.state.progress = Progress::Opened;
    }

    /// The director, with its plan as it stands.
    pub fn director(&self) -> &Director {
        &self.state.sources.director
    }
}
