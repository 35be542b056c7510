//! Disguises: what a thing can be taken for, and by whom.

use crate::{Expr, OpId, Role, Thing};
use alloc::vec::Vec;

/// How someone comes by their idea of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impression {
    Sight,
    Hearing,
    /// It is spoken of.
    Name,
}

/// Its scope is the observer, and then the thing.
#[derive(Clone, Debug)]
pub struct Guise {
    pub scope: Vec<Role>,
    /// The one thing that has it, or none for any of its kind.
    pub only: Thing,
    pub seeming: Expr,
    pub when: Option<Expr>,
    /// The conjuncts of `when` that are the same for every observer.
    pub common: Vec<OpId>,
    /// None for both sight and hearing.
    pub by: Option<Impression>,
}

impl Guise {
    pub fn codes(&self) -> impl Iterator<Item = &Expr> {
        self.when.iter().chain([&self.seeming])
    }
}
