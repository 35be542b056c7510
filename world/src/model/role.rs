//! The roles of a scope, and acts whose roles are still to be filled.

use crate::{ActionId, Expr, KindId};
use alloc::boxed::Box;

/// A name in a scope, to be filled by a thing of some kind.
#[derive(Clone, Debug)]
pub struct Role {
    /// Its name, as written.
    pub name: Box<str>,
    /// The kind of thing that can fill it.
    pub kind: KindId,
}

/// An act whose arguments are still expressions.
#[derive(Clone, Debug)]
pub struct ActTemplate {
    /// What is to be done.
    pub action: ActionId,
    /// An expression for each role.
    pub args: Box<[Expr]>,
}
