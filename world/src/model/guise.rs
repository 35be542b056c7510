//! Disguises: what a thing can be taken for, and by whom.

use crate::{Expr, OpId, Role, Thing};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// How someone comes by their idea of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Impression {
    /// It is seen.
    Sight,
    /// It is heard.
    Hearing,
    /// It is spoken of.
    Name,
}

/// A rule by which a thing is taken for another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guise {
    /// The roles of its expressions: the observer, and then the thing.
    pub scope: Vec<Role>,
    /// The one thing that has it, or none for any of its kind.
    pub only: Thing,
    /// What the thing is taken for.
    pub seeming: Expr,
    /// What must be true for it to apply.
    pub when: Option<Expr>,
    /// The conjuncts of `when` that are the same for every observer.
    pub common: Vec<OpId>,
    /// The impression that it deceives. None for both sight and hearing.
    pub by: Option<Impression>,
}

impl Guise {
    /// Its expressions.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.when.iter().chain([&self.seeming])
    }
}
