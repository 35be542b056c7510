//! The roles of a scope, and acts whose roles are still to be filled.

use crate::{ActionId, Expr, KindId};
use alloc::boxed::Box;

#[derive(Clone, Debug)]
pub struct Role {
    pub name: Box<str>,
    pub kind: KindId,
}

/// An act whose arguments are still expressions.
#[derive(Clone, Debug)]
pub struct ActTemplate {
    pub action: ActionId,
    pub args: Box<[Expr]>,
}
