//! The real-time planner's look ahead: the forward heuristic of an alternative, with futility
//! rolled up from its leaves.

use crate::{
    NodeId, NodeOp,
    alternatives::Alternatives,
    charges,
    context::{DecisionContext, TIE},
    instances::{Id, Instances},
    library::{Look, Ranked},
};
use greenroom_world::{Bindings, Fault, Map, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ask {
    /// Could it begin now, and what would it cost?
    Next,
    /// Could it begin now?
    Possible,
    /// What would it cost? Its conditions are left alone: the steps before it may meet them.
    Later,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Weighed {
    UnderWay,
    Value(Option<f64>),
}

/// Each call met in this decision. Without this a shared subgraph would be weighed once for every
/// path to it.
pub(crate) type Memo = Map<(u32, Bindings, Ask), Weighed>;

pub(crate) struct Lookahead<'a, 't> {
    pub(crate) context: &'a mut DecisionContext<'t>,
    pub(crate) instances: &'a Instances,
    /// The number of this decision.
    pub(crate) decision: u32,
    pub(crate) depth: usize,
}

impl Lookahead<'_, '_> {
    /// The cheapest alternative of an OR node that can begin now.
    #[inline(never)]
    pub(crate) fn choose(&mut self, children: &[NodeId], any: Id) -> Option<(NodeId, Bindings)> {
        let (instances, context) = (self.instances, &mut *self.context);
        let (scope, mut sibling) = (&instances[any].cast, instances[any].first_child);
        let mut best: Option<(f64, NodeId, Bindings)> = None;
        context.watch_picks(children, scope);
        for (node, cast) in Alternatives::new(context, children, scope) {
            if self.context.is_halted() {
                break;
            }
            let instance = instances.match_sibling(&mut sibling, node, &cast);
            let bound = best.map_or(f64::INFINITY, |(value, ..)| value + TIE);
            let Some(value) = self.weigh(node, &cast, instance, Ask::Next, bound) else { continue };
            let mut tie_break = |node, cast: &Bindings| self.context.tie_break(node, cast);
            let wins = best.is_none_or(|(least, rival, rival_cast)| {
                value < least - TIE
                    || (value <= bound && tie_break(node, &cast) < tie_break(rival, &rival_cast))
            });
            if wins {
                best = Some((value, node, cast));
            }
        }
        best.map(|(_, node, cast)| (node, cast))
    }

    /// The cheapest alternative that can begin, of an OR node whose alternatives can be tried in the order of their least costs.
    #[inline(never)]
    pub(crate) fn choose_ranked(&mut self, ranking: &[Ranked], any: Id) -> Option<NodeId> {
        let (instances, library) = (self.instances, self.context.library);
        let (cast, first) = (&instances[any].cast, instances[any].first_child);
        let (mut best, mut least) = (None, f64::INFINITY);
        let met = self.context.scratch.obstacles.met.len();
        for rival in ranking {
            if rival.least > least + TIE {
                break;
            }
            self.context.work += charges::NODE;
            let instance = instances.match_sibling(&mut { first }, rival.node, cast);
            if !self.is_open(rival.node, cast, instance) {
                continue;
            }
            let own = (!rival.is_fixed).then(|| self.context.cost(library.node(rival.node), cast));
            let cost = own.flatten().unwrap_or(rival.least);
            let looks = match rival.look {
                Look::Never => false,
                Look::IfTried => instance.is_some() || cast.0[0] != self.context.who,
                Look::Always => true,
            };
            if cost > least + TIE
                || (looks && self.below(rival.node, cast, instance, Ask::Possible).is_none())
            {
                continue;
            }
            let mut tie_break = |node| self.context.tie_break(node, cast);
            if best.is_none_or(|best| cost < least - TIE || tie_break(rival.node) < tie_break(best))
            {
                (best, least) = (Some(rival.node), cost);
            }
        }
        if best.is_none() && ranking.iter().any(|it| !it.is_fixed) {
            // The reasons for being stuck are given in the order that they were written in.
            self.context.scratch.obstacles.met.truncate(met);
            return self.choose(library.children(instances[any].node), any).map(|(node, _)| node);
        }
        best
    }

    #[inline(always)]
    fn is_open(&mut self, id: NodeId, cast: &Bindings, instance: Option<Id>) -> bool {
        instance.is_none_or(|instance| self.instances[instance].passed_over != self.decision)
            && self.context.admits(self.instances, id, cast, instance)
    }

    /// None if the node cannot begin now, or if its own cost is over `bound`.
    pub(crate) fn weigh(
        &mut self,
        id: NodeId,
        cast: &Bindings,
        instance: Option<Id>,
        ask: Ask,
        bound: f64,
    ) -> Option<f64> {
        let node = self.context.library.node(id);
        self.context.nodes_weighed += 1;
        self.context.work += charges::NODE;
        if self.context.nodes_weighed > limits::SEARCH_SIZE {
            return None;
        } else if self.context.is_done(node, cast) {
            return Some(0.0);
        }
        let own = if ask == Ask::Possible { None } else { self.context.cost(node, cast) };
        if own.is_some_and(|own| own > bound) {
            return None;
        }
        if ask == Ask::Later {
            return own.or_else(|| self.below(id, cast, None, ask)).or(Some(0.0));
        }
        if !self.is_open(id, cast, instance) {
            return None;
        }
        let below =
            self.below(id, cast, instance, if own.is_some() { Ask::Possible } else { ask })?;
        Some(own.unwrap_or(below))
    }

    fn below(
        &mut self,
        id: NodeId,
        cast: &Bindings,
        instance: Option<Id>,
        ask: Ask,
    ) -> Option<f64> {
        let op = &self.context.library.node(id).op;
        match op {
            NodeOp::Do(template) if ask != Ask::Later => {
                return self.context.act(id, template, cast).map(|_| 0.0);
            }
            NodeOp::Do(_) | NodeOp::Wait { .. } => return Some(0.0),
            _ if self.context.is_halted() || self.is_too_deep(id, ask) => return None,
            _ => {}
        }
        let (progress, child) = self.instances.progress(instance);
        self.depth += 1;
        let value = match op {
            NodeOp::All(children) => self.sum(&children[progress as usize..], cast, child, ask),
            NodeOp::Any(children) => self.least(children, cast, child, ask),
            NodeOp::Repeat { child: node, times } => {
                let passes = times.map_or(1, |times| times - progress);
                self.weigh(*node, cast, child, ask, f64::INFINITY)
                    .map(|pass| pass * f64::from(passes))
            }
            _ => self.call(id, cast, child, ask),
        };
        self.depth -= 1;
        value
    }

    /// What lies that far down is an error only if it is what would be done next.
    fn is_too_deep(&mut self, node: NodeId, ask: Ask) -> bool {
        let is_too_deep = self.depth >= limits::PLAN_DEPTH;
        if is_too_deep && ask != Ask::Later {
            self.context.fault.get_or_insert(Fault::PlanTooDeep { who: self.context.who, node });
        }
        is_too_deep
    }

    fn sum(
        &mut self,
        children: &[NodeId],
        cast: &Bindings,
        mut instance: Option<Id>,
        mut ask: Ask,
    ) -> Option<f64> {
        let mut total = 0.0;
        for &child in children {
            let instance = instance.take();
            // What is achieved already is skipped, and the next child is the one to begin.
            if ask != Ask::Later && self.context.is_done(self.context.library.node(child), cast) {
                continue;
            }
            total += self.weigh(child, cast, instance, ask, f64::INFINITY)?;
            if ask == Ask::Possible {
                break;
            }
            ask = Ask::Later;
        }
        Some(total)
    }

    fn least(
        &mut self,
        children: &[NodeId],
        scope: &Bindings,
        mut sibling: Option<Id>,
        ask: Ask,
    ) -> Option<f64> {
        let mut least: Option<f64> = None;
        self.context.watch_picks(children, scope);
        for (node, cast) in Alternatives::new(self.context, children, scope) {
            let instance = self.instances.match_sibling(&mut sibling, node, &cast);
            let bound = least.unwrap_or(f64::INFINITY);
            let value = self.weigh(node, &cast, instance, ask, bound);
            least = value.map(|value| value.min(bound)).or(least);
            if (least.is_some() && ask == Ask::Possible) || self.context.is_halted() {
                break;
            }
        }
        least
    }

    fn call(&mut self, id: NodeId, cast: &Bindings, child: Option<Id>, ask: Ask) -> Option<f64> {
        let (library, instances) = (self.context.library, self.instances);
        let NodeOp::Call { plan, args } = &library.node(id).op else { return None };
        let root = library.plan(*plan).root;
        if let Some(child) = child {
            return self.weigh(root, &instances[child].cast, Some(child), ask, f64::INFINITY);
        }
        let key = (*plan, self.context.callee(id, args, cast)?, ask);
        match self.context.scratch.memo.get(&key) {
            Some(&Weighed::Value(value)) => value,
            Some(Weighed::UnderWay) => {
                // The call leads back to itself. Only with no act between is that a fault.
                if ask != Ask::Later {
                    self.context.scratch.obstacles.circular = Some(id);
                }
                None
            }
            None => {
                self.context.scratch.memo.insert(key, Weighed::UnderWay);
                let value = self.weigh(root, &key.1, None, ask, f64::INFINITY);
                self.context.scratch.memo.insert(key, Weighed::Value(value));
                value
            }
        }
    }
}
