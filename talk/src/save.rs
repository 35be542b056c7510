//! The narrator, in a save.

use crate::{Narrator, rests::Rests};
use alloc::collections::VecDeque;
use greenroom_world::{Act, Loader, Map, Saver, Tick, World, form::Character, saved};

saved! {
    /// A [`Narrator`] in a save.
    struct SavedNarrator for Narrator {
        chosen as u64,
        balked as Map<Act, Tick>,
        #[serde(default)]
        rests as Rests,
        #[serde(default)]
        queue as VecDeque<Character>,
        #[serde(default)]
        mark as u32,
        #[serde(default, rename = "crowded")]
        is_crowded as bool,
        #[serde(default)]
        player_ponders as bool,
    }
    // What is known says when it fades, and the rest is of one tick.
    rebuilt { fades, hushed, after, kept_house }
}

impl Narrator {
    /// Its state, by name.
    pub fn save(&self, saver: Saver) -> SavedNarrator {
        let mut saved = saver.save::<Self>(self);
        saved.balked.retain(|(_, until)| *until > saver.now);
        saved
    }

    /// The narrator of a save, which may have none. `next_tick` is the first tick that has not been played.
    pub fn load(
        loader: &mut Loader,
        saved: Option<&SavedNarrator>,
        world: &World,
        next_tick: Tick,
    ) -> Self {
        let mut narrator = saved.and_then(|it| loader.load::<Self>(it)).unwrap_or_default();
        if loader.is_edited {
            narrator.rests.wake_all();
        }
        let fades = world.knowledge().fading().next().map(|(tick, _)| tick);
        Self { after: next_tick, kept_house: next_tick, fades, ..narrator }
    }
}
