//! What every cast of an event needs of the acts within it, when only some of its roles are known.

use super::Grounder;
use crate::{
    planner::{Cond, Var},
    spec::Writer,
};
use alloc::vec::Vec;
use greenroom_world::{Action, Bindings, Expr, Model, Op, OpId, Test, Thing, TreeOp};

/// A condition within an event, and what fills those of its roles that are known.
pub(super) type Need<'a> = (&'a Expr, Bindings);

/// The conjuncts of a condition that are about no role but those that are filled.
pub(super) fn filled_conjuncts((expr, given): Need) -> impl Iterator<Item = OpId> {
    let filled = given.0.iter().rev().fold(0, |bits, it| bits << 1 | u32::from(it.is_some()));
    expr.conjuncts().into_iter().filter(move |&at| expr.roles_at(at) & !filled == 0)
}

/// Adds the conditions that an action's tree cannot succeed without, whoever has the roles that `given` leaves empty.
pub(super) fn needs_of_tree<'a>(
    model: &'a Model,
    action: &'a Action,
    given: &Bindings,
    needs: &mut Vec<Need<'a>>,
) {
    // An event that has a `when` has said all that it needs.
    if !action.play.nodes.is_empty() && (action.event.is_none() || action.when.is_none()) {
        needs_of_node(model, (action, 0), given, needs);
    }
}

fn needs_of_node<'a>(
    model: &'a Model,
    (action, node): (&'a Action, usize),
    given: &Bindings,
    needs: &mut Vec<Need<'a>>,
) {
    match &action.play.nodes[node].op {
        TreeOp::Do(template, None) => {
            let mut cast = Bindings::default();
            for (thing, arg) in cast.0.iter_mut().zip(&template.args) {
                // Any other argument may come to nobody, and then the act is not played.
                let Some(known) = sure_argument(action, arg, given) else { return };
                *thing = known;
            }
            let part = model.action(template.action);
            needs.extend(part.when.iter().chain(&part.succeeds).map(|expr| (expr, cast)));
            return needs_of_tree(model, part, &cast, needs);
        }
        TreeOp::Check(Test::World(expr)) | TreeOp::Gate { test: Test::World(expr), .. } => {
            needs.push((expr, *given))
        }
        // What is under these may be left out, or may fail and let the event go on.
        TreeOp::Do(..)
        | TreeOp::Fallback(_)
        | TreeOp::Random(_)
        | TreeOp::Choice(_)
        | TreeOp::Dialogue(_)
        | TreeOp::Recast(_)
        | TreeOp::Loop { .. } => return,
        _ => {}
    }
    for child in action.play.children(node) {
        needs_of_node(model, (action, child), given, needs);
    }
}

impl Grounder<'_> {
    /// The conjuncts of a condition that are about no role but those that `given` fills, and that are the same whoever is left out.
    pub(super) fn shared_conjuncts(&mut self, expr: &Expr, given: &Bindings) -> Vec<Cond> {
        self.bind(given);
        let shared = filled_conjuncts((expr, *given));
        shared.filter_map(|at| self.without_leaning(|this| this.cond(&expr.ops, at))).collect()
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
        needs_of_tree(self.view.model, event, given, &mut needs);
        self.vars.work += 10 * (1 + needs.len() as u64);
        let conds =
            Vec::from_iter(needs.iter().flat_map(|(expr, cast)| self.shared_conjuncts(expr, cast)));
        conds.iter().map(|it| self.untouched(it, writers)).collect()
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
