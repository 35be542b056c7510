//! A peer that plays some of the story's characters.
//!
//! `vetting` has what it may send, `telling` what it is told, and `sightings` the names by which it knows things.

mod sightings;
mod telling;
mod vetting;

use super::PeerId;
use greenroom_runtime::{Story, Vantage};
use greenroom_world::{Tag, Thing};
use sightings::Sightings;

pub(super) struct Guest {
    /// The characters that it plays. They go by name, since an edit in the studio may move them.
    pub(super) plays: Vec<String>,
    /// It asked for the lockstep clock.
    pub(super) is_lockstep: bool,
    /// Begins the tag of each of its inputs. No JSON does, so no other peer takes the reply for its own.
    mark: String,
    vantage: Vantage,
    shown: Sightings,
}

/// The player whom a name stands for, who must have senses.
fn player_called(story: &Story, name: &str) -> Result<Thing, String> {
    let who = story.compiled().player(story.world().roster(), name).map_err(|it| it.brief())?;
    if story.model().is_unseen(who) {
        return Err("a player with no body sees everything, so leave out \"plays\"".into());
    }
    Ok(who)
}

impl Guest {
    pub(super) fn new(
        story: &Story,
        id: PeerId,
        names: &[String],
        is_lockstep: bool,
    ) -> Result<Self, String> {
        let name = |it: &String| Ok(story.world().def(player_called(story, it)?).name.to_string());
        let plays = names.iter().map(name).collect::<Result<_, String>>()?;
        let (vantage, shown) = Default::default();
        Ok(Self { plays, is_lockstep, mark: format!("@{}:", id.0), vantage, shown })
    }

    /// The tag for one of its inputs.
    pub(super) fn marked(&self, tag: &Tag) -> Tag {
        Some([&self.mark, tag.as_deref().unwrap_or_default()].concat().into())
    }

    fn owns(&self, thing: Thing) -> bool {
        self.vantage.own().contains(&thing)
    }
}
