//! Reactions as written, and who they fire for.

use crate::Subject;
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{Act, ActTemplate, Bindings, Expr, Origin, Pattern, Role, Sense, Tick};
use serde::{Deserialize, Serialize};

/// A rule for what a character does on perceiving an act.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reaction {
    /// Its name in the scenario.
    pub name: Box<str>,
    /// Where it is written.
    pub origin: Origin,
    /// Its variables: `me` in the first slot, then those of its pattern.
    pub scope: Vec<Role>,
    /// The acts that set it off.
    pub on: Pattern,
    /// Sight or hearing, if only one will do.
    pub by: Option<Sense>,
    /// Who has this reaction.
    pub cast: Vec<Subject>,
    /// What must hold for it to fire.
    pub when: Option<Expr>,
    /// What changes at once when it fires.
    pub effect: Option<Expr>,
    /// The act that the character then owes.
    pub act: Option<ActTemplate>,
    /// How long that act may wait to be taken up before it is dropped.
    pub within: Option<Tick>,
}

/// A character has perceived an act that one of their reactions matches.
#[derive(Clone, Copy, Debug)]
pub struct Stimulus {
    /// An index into [`PlanLibrary::reactions`](crate::PlanLibrary::reactions).
    pub reaction: u32,
    /// The reaction's scope, filled in.
    pub cast: Bindings,
    /// The act as it was perceived.
    pub act: Act,
    /// The first thing in the act that was taken for another, and that other.
    pub mistake: Option<[greenroom_world::Thing; 2]>,
    /// How many reactions led to the act without the clock moving.
    pub chain: u8,
}

/// An act that a reaction has asked of a character.
#[derive(Clone, Copy, Debug)]
pub struct Impulse {
    /// The act that is owed.
    pub act: Act,
    /// How many reactions led to it without the clock moving, as of `fired`.
    pub chain: u8,
    /// When the reaction fired.
    pub fired: Tick,
    /// How long the act may wait to be taken up before it is dropped.
    pub within: Option<Tick>,
}
