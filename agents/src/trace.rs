//! What minds make of their options, for a caller who asks: `why`, a rehearsal's coverage, or the studio.
//!
//! The planners stop weighing as soon as they can. So `appraise` judges an option
//! afresh, with working memory of its own, and asking changes nothing in the story.

pub(crate) mod outline;

use crate::{
    Barrier, NodeId,
    alternatives::Alternatives,
    context::{DecisionContext, Scratch},
    instances::{Id, Instance, Instances},
    weigh::{Ask, Lookahead},
};
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{Bindings, Cause, OpId, Supposition, Thing, Tick};

/// What a mind makes of one node of a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It could begin now.
    Open,
    /// It cannot begin, because of a node that is itself or lies under it.
    Barred(Barrier),
    /// It has been played, or its `done` holds.
    Achieved,
    /// It lies under a node that is achieved.
    Past,
    /// It is for after something else, and so its conditions are not asked.
    Later,
    /// It lies on the way from the leaf that has been begun to the root.
    Taken,
    /// It is the alternative that an OR node went by, at this cost.
    Chosen(f64),
    /// It could begin, but an OR node went by another alternative.
    Outbid {
        /// What it would have cost.
        cost: f64,
        /// The alternative that was chosen.
        rival: NodeId,
    },
    /// It is the root of a pursuit whose `when` is believed false.
    Dormant {
        /// An index into the character's pursuits.
        pursuit: usize,
        /// The conjunct that is false.
        conjunct: OpId,
    },
    /// A full search has solved it at this cost.
    Solved(f64),
    /// It could begin, but a search has found no solution that goes by it.
    LeadsNowhere,
    /// It is an OR node that goes the way that a full search chose, at this [step](Projection::step).
    Guided(usize),
}

impl Verdict {
    pub(crate) fn barred(node: NodeId, cast: Bindings, cause: Cause) -> Self {
        Self::Barred(Barrier { node, cast, cause })
    }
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
    /// Whether the search followed it to the end. Otherwise the cost is the least that it could be.
    pub is_whole: bool,
}

/// One verdict that a mind came to in the course of a decision.
#[derive(Clone, Debug)]
pub struct TracedOption {
    /// The character who decided.
    pub who: Thing,
    /// When they did.
    pub tick: Tick,
    /// The node that was judged.
    pub node: NodeId,
    /// What filled its roles.
    pub cast: Bindings,
    /// What they made of it. Of the nodes that are [taken](Verdict::Taken), the leaf comes first.
    pub verdict: Verdict,
    /// The roll behind any `random` in a cost, if they are the trace's subject.
    pub luck: u64,
    /// Where a full search stood, if the verdict is one's and they are the trace's subject.
    pub projection: Option<Box<Projection>>,
}

/// Says which of the minds' verdicts are wanted, and collects them.
#[derive(Clone, Default)]
pub struct DecisionTrace {
    /// The character whose every verdict is wanted, or none.
    pub subject: Thing,
    /// By node: whether anyone's reasons for not taking it are wanted.
    pub wanted: Vec<bool>,
    /// Each node that anyone has taken, in no order and perhaps more than once.
    pub taken: Vec<NodeId>,
    /// The verdicts that were wanted, in the order that they were reached.
    pub list: Vec<TracedOption>,
    scratch: Box<Scratch>,
}

/// A node with its roles filled, and its instance if the character has been there.
#[derive(Clone, Copy)]
struct Candidate {
    node: NodeId,
    cast: Bindings,
    instance: Option<Id>,
}

/// What a node comes to on its own, with no regard to its rivals.
struct Appraisal {
    /// Open, barred or achieved.
    verdict: Verdict,
    /// None if it cannot begin, or is too big to weigh.
    cost: Option<f64>,
}

impl DecisionContext<'_> {
    #[inline]
    pub(crate) fn is_subject(&self) -> bool {
        self.trace.as_ref().is_some_and(|it| it.subject == self.who)
    }

    #[inline]
    pub(crate) fn is_asked_about(&self, node: NodeId) -> bool {
        self.trace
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
            if let Some(trace) = &mut self.trace {
                trace.list.push(TracedOption { who, tick, node, cast, verdict, luck, projection });
            }
        }
    }

    /// A leaf has been begun.
    #[cold]
    pub(crate) fn trace_on_leaf(&mut self, instances: &Instances, leaf: Id) {
        let path = || instances.path(leaf).map(|id| &instances[id]);
        self.trace.iter_mut().for_each(|it| it.taken.extend(path().map(|it| it.node)));
        if self.is_subject() {
            path().for_each(|it| self.trace(it.node, &it.cast, Verdict::Taken));
        }
    }

    /// There is no way through a node.
    #[cold]
    pub(crate) fn trace_on_block(&mut self, instances: &Instances, id: Id) {
        let Instance { node, cast, scope, .. } = instances[id];
        let candidate = Candidate { node, cast, instance: Some(id) };
        // A full search tells its subject what it really ran into.
        if self.is_asked_about(node)
            && !(self.is_subject() && scope.is_some())
            && let verdict @ Verdict::Barred(_) =
                self.appraise(instances, candidate, Ask::Next).verdict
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
        chosen: Option<(NodeId, Bindings)>,
        decision: u32,
    ) {
        let (library, Instance { cast: scope, first_child, .. }) = (self.library, &instances[any]);
        for child in library.children(instances[any].node) {
            if !self.is_asked_about(*child) {
                continue;
            }
            let mut nearest = None;
            for (node, cast) in Alternatives::new(self, core::slice::from_ref(child), scope) {
                let instance = instances.match_sibling(&mut { *first_child }, node, &cast);
                let was_tried = instance.is_some_and(|it| instances[it].passed_over == decision);
                let own = self.appraise(instances, Candidate { node, cast, instance }, Ask::Next);
                let verdict = match (own.cost, chosen) {
                    (Some(_), _) if was_tried && self.is_subject() => Verdict::LeadsNowhere,
                    (Some(cost), Some(chosen)) if chosen == (node, cast) => Verdict::Chosen(cost),
                    (Some(cost), Some((rival, _))) => Verdict::Outbid { cost, rival },
                    _ if matches!(own.verdict, Verdict::Barred(_)) => own.verdict,
                    _ => continue,
                };
                nearest = Some((cast, verdict));
                if self.is_subject() {
                    self.trace(node, &cast, verdict);
                } else if !matches!(verdict, Verdict::Barred(..)) {
                    break;
                }
            }
            // Of the many fillings of a pick, coverage needs only the one that came nearest.
            match nearest {
                Some((cast, verdict)) if !self.is_subject() => self.trace(*child, &cast, verdict),
                None if !library.node(*child).picks.is_empty() => {
                    self.trace(*child, scope, Verdict::barred(*child, *scope, Cause::Uncast))
                }
                _ => {}
            }
        }
    }

    /// Judges a node in a second context, so that this one's watch, obstacles and memo stay as they are.
    fn appraise(&mut self, instances: &Instances, candidate: Candidate, ask: Ask) -> Appraisal {
        let (Candidate { node, cast, instance }, view) = (candidate, self.view());
        let mut spare = None;
        let scratch = match &mut self.trace {
            Some(trace) => &mut *trace.scratch,
            None => spare.insert(Scratch::default()),
        };
        scratch.watch.clear();
        scratch.obstacles.clear();
        scratch.memo.clear();
        let mut second = DecisionContext::new(view, self.who, self.pace.clone(), scratch);
        // No decision has this number, so nothing counts as passed over.
        let mut lookahead =
            Lookahead { context: &mut second, instances, decision: u32::MAX, depth: 0 };
        let cost = lookahead.weigh(node, &cast, instance, ask, f64::INFINITY);
        let verdict = match cost {
            Some(_) if second.is_done(view.library.node(node), &cast) => Verdict::Achieved,
            Some(_) => Verdict::Open,
            None => scratch.obstacles.met.last().map_or(Verdict::Open, |&it| Verdict::Barred(it)),
        };
        Appraisal { verdict, cost }
    }
}
