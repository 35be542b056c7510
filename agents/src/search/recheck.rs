//! Plays the rest of a solution forward on what the character now believes, to see whether it still works.

use super::Search;
use crate::{NodeId, NodeOp, context::DecisionContext, instances::Instances};
use greenroom_world::{Act, Bindings, Fact, FactStore, Family};

/// How many of a solution's nodes are looked at, so that following a long one is not quadratic.
const LOOK_AHEAD: usize = 200;

impl Search {
    /// Whether the character foresees that a step of `guide` could not begin, once they have done `first`.
    /// What that rests on is added to the decision's watch.
    pub(crate) fn is_spoilt(
        context: &mut DecisionContext,
        instances: &Instances,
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
        let (mut last, library) = (first.copied(), context.library);
        for (id, cast) in guide.iter().rev().take(LOOK_AHEAD) {
            if let Some(act) = last.take() {
                if !context.can_foresee(&act) {
                    break;
                }
                context.perform(&act, 0, &mut self.scratch);
            }
            let node = library.node(*id);
            if context.is_done(node, cast) {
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
                return true;
            }
        }
        false
    }
}

impl DecisionContext<'_> {
    /// False of an act whose target is lost, since there is no saying where it will be found. False too of
    /// one whose effect goes by chance, which would come out otherwise than in the search with nothing changed.
    fn can_foresee(&mut self, act: &Act) -> bool {
        let (effect, world) = (&self.model.action(act.action).effect, self.world);
        let mover = self.model.target_of(act).filter(|&it| world.def(it).family.can_move());
        effect.as_ref().is_none_or(|it| !it.uses_luck)
            && mover.is_none_or(|it| self.eval().read(Fact::place(it)).or_unset().flag())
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
