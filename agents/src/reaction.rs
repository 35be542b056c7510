//! Reactions as written, and who they fire for.

use crate::Subject;
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{Act, ActTemplate, Bindings, Expr, Origin, Pattern, Role, Sense, Tick};

/// Its scope has `me` in the first slot, then the variables of its pattern.
#[derive(Clone, Debug)]
pub struct Reaction {
    pub name: Box<str>,
    pub origin: Origin,
    pub scope: Vec<Role>,
    pub on: Pattern,
    /// Sight or hearing, if only one will do.
    pub by: Option<Sense>,
    /// Who has this reaction.
    pub cast: Vec<Subject>,
    pub when: Option<Expr>,
    pub effect: Option<Expr>,
    pub act: Option<ActTemplate>,
    /// The act is dropped if it cannot be taken up within this long.
    pub within: Option<Tick>,
}

/// A character has perceived an act that one of their reactions matches.
#[derive(Clone, Copy, Debug)]
pub struct Stimulus {
    pub reaction: u32,
    /// The reaction's scope, filled in.
    pub cast: Bindings,
    /// As it was perceived, and the first thing in it that was taken for another.
    pub act: Act,
    pub mistake: Option<[greenroom_world::Thing; 2]>,
    /// How many reactions led to the act without the clock moving.
    pub chain: u8,
}

/// An act that a reaction has asked of a character.
#[derive(Clone, Copy, Debug)]
pub struct Impulse {
    pub act: Act,
    /// How many reactions led to it without the clock moving, as of `fired`.
    pub chain: u8,
    pub fired: Tick,
    pub within: Option<Tick>,
}
