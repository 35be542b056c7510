//! Negative costs, which a full search cannot take.
//!
//! It leaves a branch as soon as that has cost more than another, so it might never come to the
//! negative cost that would have made the branch the best. Those that the plan's own effects do not
//! change are therefore looked for before it begins.

use crate::{NodeId, NodeOp, alternatives::Alternatives, thinker::Thinker};
use alloc::collections::VecDeque;
use greenroom_world::{Cast, Code, Eval, Fault, Group, Value};

/// How many nodes, each with its cast, are looked at beforehand. The search itself judges all that it comes to.
const LOOKED_AHEAD: usize = 10_000;

/// Raises the fault, if this cost of a node is negative.
#[inline]
pub(super) fn refuse(thinker: &mut Thinker, node: NodeId, cost: f64) {
    let cost = Value::from_number(cost);
    if cost.is_negative() {
        thinker.fault.get_or_insert(Fault::NegativeNodeCost { who: thinker.who, node, cost });
    }
}

/// Goes through all that could begin under `root` as things stand.
pub(super) fn look_ahead(thinker: &mut Thinker, root: NodeId, cast: &Cast) {
    let (model, library, world) = (thinker.model, thinker.library, thinker.world);
    let summary = |node: NodeId| &library.summaries[node as usize];
    if !summary(root).may_be_negative {
        return;
    }
    let (mut open, mut seen) = (VecDeque::from([(root, *cast)]), Group::default());
    let mut beliefs = Eval::beliefs(model, world, thinker.who);
    while let Some((id, cast)) = open.pop_front() {
        let node = library.node(id);
        let act = if let NodeOp::Do(template) = &node.op {
            Some(beliefs.act(template, &cast))
        } else {
            None
        };
        let mut holds = |when: &Option<Code>, cast| when.as_ref().map(|it| beliefs.holds(it, cast));
        let can_act = act.as_ref().is_none_or(|act| {
            act.as_ref()
                .is_some_and(|act| holds(&model.action(act.action).when, &act.cast) != Some(false))
        });
        if !can_act
            || holds(&node.when, &cast) == Some(false)
            || holds(&node.done, &cast) == Some(true)
        {
            continue;
        }
        if node.cost.as_ref().is_some_and(|cost| cost.reads() & summary(root).writes == 0) {
            let cost = thinker.cost(node, &cast).unwrap_or(0.0);
            refuse(thinker, id, cost);
        }
        let scope = match &node.op {
            NodeOp::Call { args, .. } => beliefs.cast(args, &cast),
            _ => Some(cast),
        };
        let children = library.children(id).iter().filter(|&&it| summary(it).may_be_negative);
        for (child, scope) in children.zip(scope.iter().cycle()) {
            let fillings = Alternatives::new(library, world, core::slice::from_ref(child), scope);
            let room = LOOKED_AHEAD.saturating_sub(seen.len());
            open.extend(fillings.take(room).filter(|&it| seen.insert(it)));
        }
    }
}
