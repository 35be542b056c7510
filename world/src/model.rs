//! What a scenario fixes, which never changes as it plays.

pub(crate) mod abilities;
pub(crate) mod action;
pub(crate) mod blackboard;
pub(crate) mod calendar;
pub(crate) mod dialogue;
mod foresight;
pub(crate) mod guise;
pub(crate) mod layout;
pub(crate) mod memory;
pub(crate) mod offer;
pub(crate) mod pattern;
pub(crate) mod role;
pub(crate) mod topic;
pub(crate) mod tree;
pub(crate) mod walk;

use crate::{
    Act, Action, ActionId, BodyParams, Layout, Line, LineId, Operand, Pronouns, Schema, Thing, Tick,
};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Serialize};

/// A character whom a player plays.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    /// The character.
    pub thing: Thing,
    /// False for the unseen player, who has no body and no place.
    pub embodied: bool,
    /// The actions that the player may attempt.
    pub may: Vec<ActionId>,
}

/// What a scenario fixes about its world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Model {
    /// How many ticks make a second of play.
    pub ticks_per_second: u32,
    /// The kinds and their fields.
    pub schema: Schema,
    /// The places and ways as written. Read the set as it stands through [`World::layout`](crate::World::layout).
    pub set: Layout,
    /// The actions and events, by [`ActionId`].
    pub actions: Vec<Action>,
    /// The lines, by [`LineId`].
    pub lines: Vec<Line>,
    /// Each set of pronouns that something has.
    pub pronouns: Vec<Pronouns>,
    /// The names of animations, of authors' own cues and their arguments, and of signals and meetings.
    pub cue_names: Vec<Box<str>>,
    /// The signals that cues can raise, as indices into `cue_names`. The first list is empty.
    pub signal_lists: Vec<Vec<u32>>,
    /// How characters move and sense, by [`ThingDef::part`](crate::ThingDef::part).
    pub body_params: Vec<BodyParams>,
    /// The players, in the order written. If one is unseen, there is no other.
    pub players: Vec<Player>,
    /// The built-in property `inert`, unless the writer has used that name.
    pub inert: Option<crate::FieldId>,
    /// What can be talked about.
    pub topics: crate::Topics,
    /// The phrases of each language.
    pub words: crate::Words,
    /// What things can be taken for. The first that applies is the one that counts.
    pub guises: Vec<crate::Guise>,
    /// The clock, the scenes and the deadlines.
    pub calendar: crate::Calendar,
    /// The queries that the scenario asks and that read a record. No other's record is kept.
    pub recorded: Vec<crate::Query>,
    /// What `times` and `since` could ask, and of whom.
    pub memory: crate::Memory,
}

impl Model {
    /// The action with this id.
    #[inline]
    pub fn action(&self, action: ActionId) -> &Action {
        &self.actions[action.index()]
    }

    /// What an act's performer goes to.
    #[inline]
    pub fn target_of(&self, act: &Act) -> Option<Thing> {
        self.action(act.action).at.map(|at| at.of(&act.cast))
    }

    /// The line with this id.
    #[inline]
    pub fn line(&self, line: LineId) -> &Line {
        &self.lines[line.index()]
    }

    /// Whether a thing is the player, and has no body.
    #[inline]
    pub fn is_unseen(&self, thing: Thing) -> bool {
        self.players.first().is_some_and(|player| player.thing == thing && !player.embodied)
    }

    /// Whether a thing is a player.
    #[inline]
    pub fn is_player(&self, thing: Thing) -> bool {
        self.player(thing).is_some()
    }

    /// Whether an operand is a player's character by name, and so is one however the roles are cast.
    pub fn names_a_player(&self, operand: Operand) -> bool {
        matches!(operand, Operand::Named(who) if self.is_player(who))
    }

    /// The player who plays this character.
    #[inline]
    pub fn player(&self, thing: Thing) -> Option<&Player> {
        self.players.iter().find(|player| player.thing == thing)
    }

    /// The first player's character, whom `player` names. None if there is no player.
    pub fn first_player(&self) -> Thing {
        self.players.first().map_or(Thing::NONE, |player| player.thing)
    }

    /// So many ticks, in seconds of play.
    pub fn seconds(&self, ticks: Tick) -> f64 {
        f64::from(ticks) / f64::from(self.ticks_per_second)
    }
}
