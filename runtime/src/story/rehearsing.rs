//! What a rehearsal does to a story that a game cannot.

use super::Story;
use crate::{
    Error, Outputs,
    compiled::{Move, Trigger},
};
use greenroom_world::{Act, Bindings, Roughness, Tick, mix};

impl Story {
    /// Has durations stray and cues fail, by so much, from now on.
    pub fn set_roughness(&mut self, roughness: Roughness) {
        self.state.world.roughness = roughness;
    }

    /// Has time run out at this tick, unless it would sooner.
    pub fn cut_short(&mut self, tick: Tick) {
        self.state.watchers.length = self.length().min(tick);
    }

    /// The tick at which time runs out.
    pub fn length(&self) -> Tick {
        self.state.watchers.length
    }

    /// Adds what `<player at does>` would, to the moves that there are.
    pub fn add_move(&mut self, tick: Tick, does: &str) -> Result<(), Error> {
        let compiled = self.scenario.compiled();
        let act = compiled.player_act(&compiled.roster, does)?;
        let player = &mut self.state.sources.player;
        if tick >= self.next_tick {
            player.due.set(tick, (player.moves.len(), Bindings::default()));
            let new =
                Move { trigger: Trigger::At(tick), act: Some(act), on: None, does: does.into() };
            player.moves.push((new, false));
        }
        Ok(())
    }

    /// Plays up to a tick, and prepares nothing for a player who is not there. `out` is emptied first.
    pub fn rush_to(&mut self, last: Tick, out: &mut Outputs) -> Result<(), Error> {
        out.clear();
        self.play_through(last, out)
    }

    /// What the players could answer.
    pub fn open_answers(&self) -> Vec<Act> {
        self.offerings().into_iter().filter(|it| it.is_open).map(|it| it.act).collect()
    }

    /// What the players could start, or a sample by the dice if that is too much.
    pub fn open_acts(&mut self) -> Vec<Act> {
        let roll = mix(self.seed(), self.next_tick.into());
        let players = Vec::from_iter(self.model().players.iter().map(|it| it.thing));
        players
            .into_iter()
            .flat_map(|who| self.openings(who, None, roll).0)
            .map(|(act, _)| act)
            .collect()
    }
}
