//! Plays the rest of a solution forward on what the character now believes, to see whether it still works.

use super::Search;
use crate::{
    NodeId, NodeOp, PlanLibrary,
    context::DecisionContext,
    instances::{Id, Instances},
};
use greenroom_world::{
    Act, Bindings, Cause, Expr, Fact, FactStore, Family, Op, OpId, Query, Reads, Schema,
};

/// How many of a solution's nodes are looked at, so that following a long one is not quadratic.
const LOOK_AHEAD: usize = 200;

impl Search {
    /// Whether the character foresees that a step of `guide` could not begin, once they have done `first`, which is the act of `leaf`.
    /// What that rests on is added to the decision's watch.
    pub(crate) fn is_spoilt(
        context: &mut DecisionContext,
        instances: &Instances,
        leaf: Id,
        first: Option<&Act>,
        guide: &[(NodeId, Bindings)],
    ) -> bool {
        if guide.is_empty() {
            return false;
        }
        let mut search = context.scratch.search.take().unwrap_or_default();
        search.watch.clear();
        search.obstacles.clear();
        search.trade_memory(context);
        context.supposed.clear();
        search.open.clear();
        search.open.extend(instances.path(leaf).map(|id| (instances[id].node, instances[id].cast)));
        search.open.reverse();
        let is_spoilt = search.meets_an_obstacle(context, instances, first, guide);
        search.trade_memory(context);
        context.scratch.watch.merge(&search.watch);
        context.scratch.search = Some(search);
        is_spoilt
    }

    fn meets_an_obstacle(
        &mut self,
        context: &mut DecisionContext,
        instances: &Instances,
        first: Option<&Act>,
        guide: &[(NodeId, Bindings)],
    ) -> bool {
        let (mut last, model, library) = (first.copied(), context.model, context.library);
        for (id, cast) in guide.iter().rev().take(LOOK_AHEAD) {
            context.work += 2 * crate::charges::NODE;
            if let Some(act) = last.take() {
                if !context.can_foresee(&act) {
                    break;
                }
                context.perform(&act, 0, &mut self.scratch);
            }
            let node = library.node(*id);
            while self.open.pop_if(|(above, _)| !is_under(library, *id, *above)).is_some() {}
            self.open.push((*id, *cast));
            // What is left of a node that is done will not be played.
            if self.open.iter().any(|(id, cast)| context.is_done(library.node(*id), cast)) {
                continue;
            }
            let can_begin = context.admits(instances, *id, cast, None)
                && match &node.op {
                    NodeOp::Do(template) => {
                        last = context.act(*id, template, cast);
                        last.is_some_and(|act| !context.is_shut_out(&act))
                    }
                    NodeOp::Call { args, .. } => context.callee(*id, args, cast).is_some(),
                    NodeOp::Wait { until: Some(until), .. } if !context.holds(until, cast) => break,
                    _ => true,
                };
            if !can_begin {
                let cause = context.scratch.obstacles.met.last().map(|it| it.cause);
                let (when, op) = match (cause, &node.op) {
                    (Some(Cause::Guarded(op)), _) => (&node.when, op),
                    (Some(Cause::RuledOut(op)), NodeOp::Do(act)) => {
                        (&model.action(act.action).when, op)
                    }
                    _ => return true,
                };
                return when.as_ref().is_none_or(|when| is_foreseeable(&model.schema, when, op));
            }
        }
        false
    }
}

/// Whether a node is one of the children of `above`, or the root of the plan that it calls.
fn is_under(library: &PlanLibrary, node: NodeId, above: NodeId) -> bool {
    match library.node(above).op {
        NodeOp::Call { plan, .. } => library.plan(plan).root == node,
        _ => library.children(above).contains(&node),
    }
}

/// Whether a condition that is false on the projected facts will be false when the character comes to it.
/// Their own steps take time, move them within a place, and are remembered, and none of that is projected.
fn is_foreseeable(schema: &Schema, when: &Expr, at: OpId) -> bool {
    let (op, facts) = (when.ops[at as usize], Reads::FIELD | Reads::VIEWPOINT | Reads::BELIEFS);
    let description = op.describe();
    let is_a_mood = description.field.is_some_and(|it| schema.field(it).mood().is_some());
    let is_steady =
        (facts | Reads::PRESENCE | Reads::VALUES).contains(description.reads) && !is_a_mood;
    (is_steady || matches!(op, Op::Call(Query::Reaches, _)))
        && op.operands().all(|operand| is_foreseeable(schema, when, operand))
}

impl DecisionContext<'_> {
    /// False of an act whose target is lost, since there is no saying where it will be found. False too of
    /// one whose effect goes by chance, which would come out otherwise than in the search with nothing changed.
    fn can_foresee(&mut self, act: &Act) -> bool {
        let (mut effects, world) = (self.model.action(act.action).effects(), self.world);
        let mover = self.model.target_of(act).filter(|&it| world.def(it).family.can_move());
        effects.all(|it| !it.uses_luck)
            && mover.is_none_or(|it| self.eval().whereabouts(it).is_some())
    }

    /// Whether the character has yet to come to the place where an act is done.
    pub(crate) fn is_on_the_way(&mut self, act: &Act) -> bool {
        let (model, world) = (self.model, self.world);
        let (mut eval, Some(target)) = (self.eval(), model.target_of(act)) else { return false };
        let here = eval.read(Fact::place(act.performer()));
        match world.def(target).family {
            Family::Thing | Family::World => false,
            Family::Door => !world.sides_of(model, target).contains(&here.thing()),
            _ => eval.read(Fact::place(target)) != here,
        }
    }
}
