//! A character's plans as they stand, for the studio to draw. Looking changes nothing.

use super::{Appraisal, Candidate};
use crate::{
    MindView, Minds, NodeId, NodeOp, Pursuit, Verdict,
    alternatives::Alternatives,
    context::{DecisionContext, Scratch},
    instances::{Id, Instances},
    mind::{Mind, Stuck, Undertaking},
    weigh::Ask,
};
use alloc::vec::Vec;
use greenroom_world::{Bindings, Cause, OpId, Thing};

/// The most nodes in one plan's outline.
const NODES: usize = 400;
/// Of a pick, so many fillings are weighed, and so many are kept.
const FILLINGS_WEIGHED: usize = 1_000;
const FILLINGS_KEPT: usize = 3;

/// One plan of a character's as it stands, node by node.
pub struct Outline {
    /// Whether the character is at it.
    pub status: PlanStatus,
    /// Its nodes, depth first. A call is followed only where the character has been.
    pub nodes: Vec<OutlineNode>,
}

/// One line of an [`Outline`]: a node, for one filling of its roles.
#[derive(Clone, Copy, Debug)]
pub struct OutlineNode {
    /// The node as it was written.
    pub node: NodeId,
    /// What fills its roles.
    pub cast: Bindings,
    /// How many nodes lie above it.
    pub depth: usize,
    /// Whether it is taken, open, barred, achieved, past or for later.
    pub verdict: Verdict,
    /// What it would cost, if it is yet to be played and is not barred.
    pub cost: Option<f64>,
    /// How many further fillings of its picks are left out.
    pub others: usize,
}

/// How a character stands with one of their plans.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlanStatus {
    /// Its act or its wait is in hand.
    Pursued,
    /// A reaction, an event or a more urgent plan has the character.
    SetAside,
    /// This conjunct of its `when` is false.
    Dormant(OpId),
    /// It has no way on.
    Stuck,
    /// It has been played to the end.
    Finished,
}

struct OutlineBuilder<'a> {
    context: DecisionContext<'a>,
    instances: &'a Instances,
    /// From the leaf in hand to the root.
    path: Vec<Id>,
    nodes: Vec<OutlineNode>,
}

impl Minds {
    /// An outline of each of a character's pursuits.
    pub fn outlines(&self, view: MindView, who: Thing) -> Vec<Outline> {
        let pursuits = 0..self.minds[who.index()].undertakings.len();
        pursuits.map(|index| self.minds[who.index()].outline(view, who, index)).collect()
    }
}

impl Mind {
    fn outline(&self, view: MindView, who: Thing, index: usize) -> Outline {
        let (library, mut scratch, me) = (view.library, Scratch::default(), Bindings::of(who));
        let mut context = DecisionContext::new(view, who, self.pace.clone(), &mut scratch);
        let Pursuit { plan, args, when, .. } = &library.pursuits_of(view.world, who)[index];
        let Undertaking { cursor, stuck, .. } = &self.undertakings[index];
        let is_in_hand = self.in_hand() == Some(index) || cursor.wait_ends.is_some();
        let (status, tense) = match when.as_ref().and_then(|it| context.eval().objection(it, &me)) {
            Some(conjunct) => (PlanStatus::Dormant(conjunct), Verdict::Later),
            None if cursor.is_finished() => (PlanStatus::Finished, Verdict::Achieved),
            None if *stuck != Stuck::No => (PlanStatus::Stuck, Verdict::Open),
            None if is_in_hand => (PlanStatus::Pursued, Verdict::Open),
            None => (PlanStatus::SetAside, Verdict::Open),
        };
        let (instances, root) = (&cursor.instances, library.plan(*plan).root);
        let first = cursor.has_begun().then_some(Instances::ROOT);
        let cast = first.map(|it| instances[it].cast).or_else(|| context.callee(root, args, &me));
        let is_leaf = |&it: &Id| library.children(instances[it].node).is_empty();
        let leaf = cursor.at().filter(|it| is_leaf(it) && status != PlanStatus::Stuck);
        let path = leaf.into_iter().flat_map(|it| instances.path(it)).collect();
        let mut builder = OutlineBuilder { context, instances, path, nodes: Vec::new() };
        let root = Candidate { node: root, cast: cast.unwrap_or_default(), instance: first };
        let node = builder.judge(root, 0, tense);
        builder.draw(node, first);
        Outline { status, nodes: builder.nodes }
    }
}

impl OutlineBuilder<'_> {
    /// `tense` is what its place in the plan makes of it: open, later, achieved or past.
    fn judge(&mut self, candidate: Candidate, depth: usize, tense: Verdict) -> OutlineNode {
        let Candidate { node, cast, instance } = candidate;
        let mut appraise = |ask| self.context.appraise(self.instances, candidate, ask);
        let Appraisal { verdict, cost } = match tense {
            Verdict::Open => match appraise(Ask::Next) {
                own if instance.is_some_and(|it| self.path.contains(&it)) => {
                    Appraisal { verdict: Verdict::Taken, ..own }
                }
                own if own.verdict == Verdict::Achieved => Appraisal { cost: None, ..own },
                own => own,
            },
            Verdict::Later => Appraisal { verdict: tense, ..appraise(Ask::Later) },
            _ => Appraisal { verdict: tense, cost: None },
        };
        OutlineNode { node, cast, depth, verdict, cost, others: 0 }
    }

    fn draw(&mut self, node: OutlineNode, instance: Option<Id>) {
        if self.nodes.len() >= NODES {
            return;
        }
        self.nodes.push(node);
        let (library, instances) = (self.context.library, self.instances);
        let (progress, first) = instances.progress(instance);
        let tense = match node.verdict {
            Verdict::Achieved | Verdict::Past => Verdict::Past,
            Verdict::Later => Verdict::Later,
            _ => Verdict::Open,
        };
        let op = &library.node(node.node).op;
        let mut next = tense;
        for (index, &child) in library.children(node.node).iter().enumerate() {
            let (cast, own) = match op {
                NodeOp::Call { .. } => match first {
                    Some(callee) => (instances[callee].cast, tense),
                    None => return,
                },
                NodeOp::All(_) if index < progress as usize => (node.cast, Verdict::Achieved),
                NodeOp::All(_) => (node.cast, next),
                _ => (node.cast, tense),
            };
            for (node, instance) in self.fillings(child, &cast, first, node.depth + 1, own) {
                if node.verdict != Verdict::Achieved && next == Verdict::Open {
                    next = Verdict::Later;
                }
                self.draw(node, instance);
            }
        }
    }

    /// Those that have been tried come first, and then the cheapest. `first` is its parent's first instance.
    fn fillings(
        &mut self,
        node: NodeId,
        scope: &Bindings,
        first: Option<Id>,
        depth: usize,
        tense: Verdict,
    ) -> Vec<(OutlineNode, Option<Id>)> {
        let (library, instances, nodes) = (self.context.library, self.instances, [node]);
        let bare = OutlineNode { node, cast: *scope, depth, verdict: tense, cost: None, others: 0 };
        if tense != Verdict::Open && !library.node(node).picks.is_empty() {
            return alloc::vec![(bare, None)];
        }
        let tried = instances.siblings(first).filter(|&it| instances[it].node == node);
        let tried =
            tried.map(|it| Candidate { node, cast: instances[it].cast, instance: Some(it) });
        let fresh = Alternatives::new(&self.context, &nodes, scope).take(FILLINGS_WEIGHED);
        let fresh =
            fresh.filter(|(_, cast)| instances.match_sibling(&mut { first }, node, cast).is_none());
        let all = tried.chain(fresh.map(|(_, cast)| Candidate { node, cast, instance: None }));
        let mut all: Vec<_> = all.map(|it| (self.judge(it, depth, tense), it.instance)).collect();
        let rank = |(it, instance): &(OutlineNode, Option<Id>)| {
            (it.verdict != Verdict::Taken, instance.is_none(), it.cost.is_none())
        };
        let cost = |(it, _): &(OutlineNode, _)| it.cost.unwrap_or_default();
        all.sort_by(|a, b| rank(a).cmp(&rank(b)).then(cost(a).total_cmp(&cost(b))));
        let others = all.len().saturating_sub(FILLINGS_KEPT);
        all.truncate(FILLINGS_KEPT);
        let uncast = Verdict::barred(node, *scope, Cause::Uncast);
        match all.last_mut() {
            Some((last, _)) => last.others = others,
            None => all.push((OutlineNode { verdict: uncast, ..bare }, None)),
        }
        all
    }
}
