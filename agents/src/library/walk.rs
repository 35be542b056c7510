//! The expressions of plans and reactions, for the walk over all of a scenario's.

use crate::{Node, NodeOp, Plan, PlanLibrary, Pursuit, Reaction, Retry};
use greenroom_world::{HasExpressions, Owner, Walk, take_apart};

impl HasExpressions for PlanLibrary {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        take_apart!(
            PlanLibrary { nodes, plans, reactions, pursuits } = self,
            passing over relevance, reactions_to, summaries, rankings, reaches
        );
        for node in nodes {
            let Plan { roles, name: _, root: _, full_search: _ } = &plans[node.plan as usize];
            node.walk(walk.enter(Owner::Plan, roles));
        }
        pursuits.iter().flatten().for_each(|pursuit| pursuit.walk(walk.enter(Owner::Plan, &[])));
        reactions.iter().for_each(|reaction| reaction.walk(walk));
    }
}

impl HasExpressions for Node {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        let Node { op, cost, when, done, retry, picks, plan: _, label: _, origin: _, salt: _ } =
            self;
        walk.picking(picks).add(cost).add(when).add(done);
        match retry {
            Some(Retry::When(condition)) => _ = walk.add([condition]),
            Some(Retry::After(_)) | None => {}
        }
        match op {
            NodeOp::Do(act) => _ = walk.acts([act]),
            NodeOp::Wait { until, length: _ } => _ = walk.add(until),
            NodeOp::Call { args, plan: _ } => _ = walk.arguments(args),
            NodeOp::All(_) | NodeOp::Any(_) | NodeOp::Repeat { child: _, times: _ } => {}
        }
    }
}

impl HasExpressions for Pursuit {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        let Pursuit { args, when, plan: _, priority: _ } = self;
        walk.add(when).arguments(args);
    }
}

impl HasExpressions for Reaction {
    fn walk<'a>(&'a self, walk: &mut Walk<'a>) {
        take_apart!(
            Reaction { scope, when, effect, act } = self,
            passing over name, origin, on, by, cast, within
        );
        walk.enter(Owner::Reaction, scope).add(when).add(effect).acts(act);
    }
}
