//! What a scenario fixes, which never changes as it plays.

pub(crate) mod abilities;
pub(crate) mod action;
pub(crate) mod blackboard;
pub(crate) mod calendar;
pub(crate) mod guise;
pub(crate) mod layout;
pub(crate) mod offer;
pub(crate) mod pattern;
pub(crate) mod role;
pub(crate) mod topic;
pub(crate) mod tree;
pub(crate) mod walk;

use crate::{
    Act, Action, ActionId, BodyParams, Layout, Line, LineId, Pronouns, Schema, Thing, Tick,
};
use alloc::{boxed::Box, vec::Vec};

#[derive(Clone, Debug)]
pub struct Player {
    pub thing: Thing,
    /// False for the unseen player, who has no body and no place.
    pub embodied: bool,
    pub may: Vec<ActionId>,
}

/// What a scenario fixes about its world.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub ticks_per_second: u32,
    pub schema: Schema,
    pub set: Layout,
    pub actions: Vec<Action>,
    pub lines: Vec<Line>,
    pub pronouns: Vec<Pronouns>,
    /// The names of animations, of authors' own cues and their arguments, and of signals and meetings.
    pub cue_names: Vec<Box<str>>,
    /// The signals that cues can raise, as indices into `cue_names`. The first list is empty.
    pub signal_lists: Vec<Vec<u32>>,
    /// By [`ThingDef::part`].
    pub figures: Vec<BodyParams>,
    pub player: Option<Player>,
    pub topics: crate::Topics,
    pub words: crate::Words,
    pub guises: Vec<crate::Guise>,
    pub calendar: crate::Calendar,
}

impl Model {
    #[inline]
    pub fn action(&self, action: ActionId) -> &Action {
        &self.actions[action.index()]
    }

    /// What an act's performer goes to.
    #[inline]
    pub fn target_of(&self, act: &Act) -> Option<Thing> {
        self.action(act.action).at.map(|at| at.of(&act.cast))
    }

    #[inline]
    pub fn line(&self, line: LineId) -> &Line {
        &self.lines[line.index()]
    }

    #[inline]
    pub fn is_unseen(&self, thing: Thing) -> bool {
        self.player.as_ref().is_some_and(|player| player.thing == thing && !player.embodied)
    }

    #[inline]
    pub fn is_player(&self, thing: Thing) -> bool {
        self.player.as_ref().is_some_and(|player| player.thing == thing)
    }

    pub fn seconds(&self, ticks: Tick) -> f64 {
        f64::from(ticks) / f64::from(self.ticks_per_second)
    }
}
