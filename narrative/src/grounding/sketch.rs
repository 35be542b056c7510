//! What every cast of an event needs of the acts within it, when only some of its roles are known.

use super::Grounder;
use crate::{
    planner::{Cond, Var},
    spec::Writer,
};
use alloc::vec::Vec;
use greenroom_world::{Action, Bindings, Expr, Op, Test, Thing, TreeOp};

impl Grounder<'_> {
    /// The conjuncts of a condition that are about no role but those that `given` fills.
    pub(super) fn shared_conjuncts(&mut self, expr: &Expr, given: &Bindings) -> Vec<Cond> {
        let filled = given.0.iter().rev().fold(0, |bits, it| bits << 1 | u32::from(it.is_some()));
        self.bind(given);
        let shared = expr.conjuncts().into_iter().filter(|&at| expr.roles_at(at) & !filled == 0);
        shared.map(|at| self.cond(&expr.ops, at)).collect()
    }

    /// What must hold as an event begins for its tree to succeed, whoever has the roles that `given` leaves empty.
    /// It asks no more than the operator of any such cast does. `writers` are all that the event may change.
    pub(super) fn shared_needs(
        &mut self,
        event: &Action,
        given: &Bindings,
        writers: &[Writer],
    ) -> Vec<Cond> {
        let mut needs = Vec::new();
        self.needs_of_tree(event, given, &mut needs);
        needs.iter().map(|it| self.untouched(it, writers)).collect()
    }

    fn needs_of_tree(&mut self, action: &Action, given: &Bindings, needs: &mut Vec<Cond>) {
        // An event that has a `when` has said all that it needs.
        if !action.play.nodes.is_empty() && (action.event.is_none() || action.when.is_none()) {
            self.needs_of_node(action, 0, given, needs);
        }
    }

    fn needs_of_node(
        &mut self,
        action: &Action,
        node: usize,
        given: &Bindings,
        needs: &mut Vec<Cond>,
    ) {
        self.vars.work += 5;
        match &action.play.nodes[node].op {
            TreeOp::Do(template, None) => {
                let mut cast = Bindings::default();
                for (thing, arg) in cast.0.iter_mut().zip(&template.args) {
                    // Any other argument may come to nobody, and then the act is not played.
                    let Some(known) = sure_argument(action, arg, given) else { return };
                    *thing = known;
                }
                let part = self.view.model.action(template.action);
                for expr in part.when.iter().chain(&part.succeeds) {
                    needs.extend(self.shared_conjuncts(expr, &cast));
                }
                return self.needs_of_tree(part, &cast, needs);
            }
            TreeOp::Check(Test::World(expr)) | TreeOp::Gate { test: Test::World(expr), .. } => {
                needs.extend(self.shared_conjuncts(expr, given));
            }
            // What is under these may be left out, or may fail and let the event go on.
            TreeOp::Do(..)
            | TreeOp::Fallback(_)
            | TreeOp::Random(_)
            | TreeOp::Choice(_)
            | TreeOp::Recast(_)
            | TreeOp::Loop { .. } => return,
            _ => {}
        }
        for child in action.play.children(node) {
            self.needs_of_node(action, child, given, needs);
        }
    }

    /// A condition, with whatever the event might itself bring about on the way taken to be so.
    fn untouched(&self, cond: &Cond, writers: &[Writer]) -> Cond {
        let stays = |var: Var| writers.iter().all(|it| it.field != self.vars.fact(var).field);
        match *cond {
            Cond::Is(var, ..) if stays(var) => cond.clone(),
            Cond::Same(a, b, _) if stays(a) && stays(b) => cond.clone(),
            Cond::AtLeast(need, ref parts) => Cond::at_least(
                need.into(),
                parts.iter().map(|it| self.untouched(it, writers)).collect(),
            ),
            _ => Cond::of(true),
        }
    }
}

/// What an argument is, if it is something in every cast. That is nothing for a role that `given` leaves empty.
fn sure_argument(action: &Action, arg: &Expr, given: &Bindings) -> Option<Thing> {
    let op = arg.ops[arg.root() as usize];
    if let Op::Const(value) = op {
        return value.flag().then(|| value.thing());
    }
    let Op::Local(slot) = op else { return None };
    (usize::from(slot) < action.required()).then(|| given.0[usize::from(slot)])
}
