//! The roles of a scope, and acts whose roles are still to be filled.

use crate::{Act, ActionId, Bindings, Expr, KindId, Op};
use alloc::boxed::Box;
use serde::{Deserialize, Serialize};

/// A name in a scope, to be filled by a thing of some kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Role {
    /// Its name, as written.
    pub name: Box<str>,
    /// The kind of thing that can fill it.
    pub kind: KindId,
}

/// An act whose arguments are still expressions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ActTemplate {
    /// What is to be done.
    pub action: ActionId,
    /// An expression for each role.
    pub args: Box<[Expr]>,
}

impl ActTemplate {
    /// The act that it comes to, if every argument is just a name, or a role that `scope` has filled. Most are, and need no evaluator.
    #[inline(always)]
    pub fn of_roles(&self, scope: &Bindings) -> Option<Act> {
        let mut cast = Bindings::default();
        for (slot, arg) in cast.0.iter_mut().zip(&self.args) {
            let thing = if let [Op::Local(role)] = *arg.ops {
                *scope.0.get(usize::from(role))?
            } else {
                arg.constant()?.thing()
            };
            *slot = thing.is_some().then_some(thing)?;
        }
        Some(Act { action: self.action, cast })
    }
}
