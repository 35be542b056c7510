//! What minds made of their options, for a caller who asks: a rehearsal's coverage, or `why`.
//!
//! The planners stop weighing as soon as they can. So an option is judged afresh here, by a second
//! thinker with memory of its own, and asking changes nothing in the story.

use crate::{
    NodeId,
    alternatives::Alternatives,
    context::{DecisionContext, Scratch},
    instances::{Id, Instances},
    weigh::{Ask, Lookahead},
};
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{Bindings, Cause, OpId, Supposition, Thing, Tick};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It lies on the way from the leaf that has been begun, which comes first, to the root.
    Taken,
    /// It is the alternative that an OR node went by, at this cost.
    Chosen(f64),
    Outbid {
        cost: f64,
        rival: NodeId,
    },
    /// It cannot begin, because of this node, which is itself or lies under it.
    Barred(NodeId, Bindings, Cause),
    /// Its `done` holds already.
    Achieved,
    /// It is the root of the pursuit at this index, whose `when` has this false conjunct.
    Dormant(usize, OpId),
    /// A full search has solved it at this cost.
    Solved(f64),
    /// It could begin, but a search has found no solution that goes by it.
    LeadsNowhere,
    /// It is an OR node that goes the way that a full search chose, at this [step](Projection::step).
    Guided(usize),
}

/// The point in a full search at which it came to a verdict. A cost is then of the node and all that follows it.
#[derive(Clone, Debug, Default)]
pub struct Projection {
    /// What the acts before it would have made the character believe, sorted.
    pub supposed: Vec<Supposition>,
    /// For an alternative: how many nodes the solution has left to enter when the choice is made.
    pub step: Option<usize>,
    /// What the node's own cost came to, if the search got as far as reading it.
    pub own_cost: Option<f64>,
    /// The search followed it to the end. Otherwise the cost is the least that it could be.
    pub is_whole: bool,
}

#[derive(Clone, Debug)]
pub struct TracedOption {
    pub who: Thing,
    pub tick: Tick,
    pub node: NodeId,
    pub cast: Bindings,
    pub verdict: Verdict,
    /// The roll behind any `random` in a cost, for the subject.
    pub luck: u64,
    /// Some if it is a full search's, for the subject.
    pub projection: Option<Box<Projection>>,
}

#[derive(Clone, Default)]
pub struct DecisionTrace {
    /// Every thought of theirs is wanted.
    pub subject: Thing,
    /// By node: whether anyone's reasons for not taking it are wanted.
    pub wanted: Vec<bool>,
    /// Each node that anyone has taken, in no order and perhaps more than once.
    pub taken: Vec<NodeId>,
    pub list: Vec<TracedOption>,
    scratch: Box<Scratch>,
}

impl DecisionContext<'_> {
    #[inline]
    pub(crate) fn is_subject(&self) -> bool {
        self.thoughts.as_ref().is_some_and(|it| it.subject == self.who)
    }

    #[inline]
    pub(crate) fn is_asked_about(&self, node: NodeId) -> bool {
        self.thoughts
            .as_ref()
            .is_some_and(|it| it.subject == self.who || it.wanted.get(node as usize) == Some(&true))
    }

    /// Notes a verdict, if it is wanted.
    #[inline]
    pub(crate) fn trace(&mut self, node: NodeId, cast: &Bindings, verdict: Verdict) {
        self.trace_within(node, cast, verdict, None);
    }

    /// Notes a verdict, if it is wanted, with the point in a full search that it is from.
    #[inline]
    pub(crate) fn trace_within(
        &mut self,
        node: NodeId,
        cast: &Bindings,
        verdict: Verdict,
        projection: Option<Projection>,
    ) {
        if self.is_asked_about(node) {
            let luck = if self.is_subject() { self.roll() } else { 0 };
            let projection = projection.filter(|_| self.is_subject()).map(Box::new);
            let (who, tick, cast) = (self.who, self.world.now, *cast);
            if let Some(thoughts) = &mut self.thoughts {
                thoughts.list.push(TracedOption {
                    who,
                    tick,
                    node,
                    cast,
                    verdict,
                    luck,
                    projection,
                });
            }
        }
    }

    /// A leaf has been begun.
    #[cold]
    pub(crate) fn trace_on_leaf(&mut self, instances: &Instances, leaf: Id) {
        let path = || instances.path(leaf).map(|id| &instances[id]);
        self.thoughts.iter_mut().for_each(|it| it.taken.extend(path().map(|it| it.node)));
        if self.is_subject() {
            path().for_each(|it| self.trace(it.node, &it.cast, Verdict::Taken));
        }
    }

    /// There is no way through a node.
    #[cold]
    pub(crate) fn trace_on_block(&mut self, instances: &Instances, id: Id) {
        let (node, cast) = (instances[id].node, instances[id].cast);
        // A full search tells its subject what it really ran into.
        if self.is_asked_about(node)
            && !(self.is_subject() && instances[id].scope.is_some())
            && let Err(Some(verdict)) = self.appraise(instances, (node, &cast, Some(id)), Ask::Next)
        {
            self.trace(node, &cast, verdict);
        }
    }

    /// An OR node has gone by one of its alternatives, or by none.
    #[cold]
    pub(crate) fn trace_on_choice(
        &mut self,
        instances: &Instances,
        any: Id,
        (chosen, decision): (Option<(NodeId, Bindings)>, u32),
    ) {
        let (library, world) = (self.library, self.world);
        let instance_of = |node, cast: &Bindings| {
            instances.match_sibling(&mut { instances[any].first_child }, node, cast)
        };
        for child in library.children(instances[any].node) {
            if !self.is_asked_about(*child) {
                continue;
            }
            let mut nearest = None;
            for (node, cast) in Alternatives::new(
                library,
                world,
                core::slice::from_ref(child),
                &instances[any].cast,
            ) {
                let instance = instance_of(node, &cast);
                let was_tried = instance.is_some_and(|it| instances[it].passed_over == decision);
                let verdict =
                    match (self.appraise(instances, (node, &cast, instance), Ask::Next), chosen) {
                        (Ok(_), _) if was_tried && self.is_subject() => Some(Verdict::LeadsNowhere),
                        (Ok(cost), Some(chosen)) if chosen == (node, cast) => {
                            Some(Verdict::Chosen(cost))
                        }
                        (Ok(cost), Some((rival, _))) => Some(Verdict::Outbid { cost, rival }),
                        (Ok(_), None) => None,
                        (Err(barred), _) => barred,
                    };
                let Some(verdict) = verdict else { continue };

                nearest = Some((cast, verdict));
                if self.is_subject() {
                    self.trace(node, &cast, verdict);
                } else if !matches!(verdict, Verdict::Barred(..)) {
                    break;
                }
            }
            // Of the many fillings of a pick, coverage needs only the one that came nearest.
            let unfilled =
                (instances[any].cast, Verdict::Barred(*child, instances[any].cast, Cause::Uncast));
            match nearest {
                Some(_) if self.is_subject() => {}
                None if library.node(*child).picks.is_empty() => {}
                nearest => {
                    let (cast, verdict) = nearest.unwrap_or(unfilled);
                    self.trace(*child, &cast, verdict)
                }
            }
        }
    }

    /// A node's cost if it could begin now, and otherwise what bars it.
    pub(crate) fn appraise(
        &mut self,
        instances: &Instances,
        (node, cast, instance): (NodeId, &Bindings, Option<Id>),
        ask: Ask,
    ) -> Result<f64, Option<Verdict>> {
        let scratch = &mut *self.thoughts.as_mut().ok_or(None)?.scratch;
        scratch.watch.clear();
        scratch.obstacles.clear();
        scratch.memo.clear();
        let mut second = DecisionContext::new(
            (self.model, self.library, self.world),
            self.who,
            self.dice.0,
            scratch,
        );
        // No decision has this number, so nothing counts as passed over.
        let mut lookahead =
            Lookahead { context: &mut second, instances, decision: u32::MAX, depth: 0 };
        let cost = lookahead.weigh(node, cast, instance, ask, f64::INFINITY);
        cost.ok_or_else(|| {
            scratch
                .obstacles
                .met
                .last()
                .map(|&(node, cast, cause)| Verdict::Barred(node, cast, cause))
        })
    }
}
