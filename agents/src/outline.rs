//! A character's plans as they stand, for the studio to draw. Looking changes nothing.

use crate::{
    DecisionTrace, Minds, NodeId, NodeOp, PlanLibrary, Verdict,
    alternatives::Alternatives,
    context::{DecisionContext, Scratch},
    instances::{Id, Instances},
    weigh::Ask,
};
use alloc::vec::Vec;
use greenroom_world::{Bindings, Cause, Model, OpId, Thing, World};

/// Nodes in one plan's outline. Of a pick, so many fillings are weighed, and so many are kept.
const SPRIGS: usize = 400;
const FILLINGS_WEIGHED: usize = 1_000;
const FILLINGS_KEPT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prospect {
    /// It is on the way from the root to the leaf in hand.
    Current,
    /// It has been played, or its `done` holds.
    Done,
    /// It lies under one that is.
    Past,
    /// It could begin now.
    Open,
    /// It is for after something else, and so its conditions are not asked.
    Later,
    /// It cannot begin, because of this node, which is itself or lies under it.
    Barred(NodeId, Bindings, Cause),
}

/// One node, for one cast.
#[derive(Clone, Copy, Debug)]
pub struct OutlineNode {
    pub node: NodeId,
    pub cast: Bindings,
    pub depth: usize,
    pub prospect: Prospect,
    pub cost: Option<f64>,
    /// How many further fillings of its picks are left out.
    pub others: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlanStatus {
    Pursued,
    /// A reaction, an event or a more urgent plan has the character.
    SetAside,
    /// This conjunct of its `when` is false.
    Dormant(OpId),
    Stuck,
    Finished,
}

pub struct Outline {
    pub status: PlanStatus,
    /// Depth first. A call is followed only where the character has been.
    pub nodes: Vec<OutlineNode>,
}

struct Draughtsman<'a> {
    context: DecisionContext<'a>,
    instances: &'a Instances,
    path: Vec<Id>,
    nodes: Vec<OutlineNode>,
}

impl Minds {
    /// One for each of the character's pursuits.
    pub fn outlines(&self, view: (&Model, &PlanLibrary, &World), who: Thing) -> Vec<Outline> {
        let ((_, library, world), mind) = (view, &self.minds[who.index()]);
        let pursuits =
            library.pursuits[world.def(who).part as usize].iter().zip(&mind.undertakings);
        let outlines = pursuits.enumerate().map(|(index, (pursuit, undertaking))| {
            let (mut scratch, mut thoughts) = (Scratch::default(), DecisionTrace::default());
            let mut context = DecisionContext::new(view, who, mind.pace.leaves, &mut scratch);
            context.thoughts = Some(&mut thoughts);
            let (course, root, me) =
                (&undertaking.course, library.plan(pursuit.plan).root, Bindings::of(who));
            let (status, tense) =
                match pursuit.when.as_ref().and_then(|it| context.eval().objection(it, &me)) {
                    Some(conjunct) => (PlanStatus::Dormant(conjunct), Prospect::Later),
                    None if course.is_finished() => (PlanStatus::Finished, Prospect::Done),
                    None if undertaking.stuck.is_some() => (PlanStatus::Stuck, Prospect::Open),
                    None if mind.in_hand == Some(index) || course.wait_ends.is_some() => {
                        (PlanStatus::Pursued, Prospect::Open)
                    }
                    None => (PlanStatus::SetAside, Prospect::Open),
                };
            let (instances, first) =
                (&course.instances, course.has_begun().then_some(Instances::ROOT));
            let cast = first
                .map(|it| instances[it].cast)
                .or_else(|| context.callee(root, &pursuit.args, &me));
            let leaf = course.at().filter(|&it| {
                library.children(instances[it].node).is_empty() && status != PlanStatus::Stuck
            });
            let path = leaf.into_iter().flat_map(|it| instances.path(it)).collect();
            let mut draughtsman = Draughtsman { context, instances, path, nodes: Vec::new() };
            let node = draughtsman.judge((root, cast.unwrap_or_default(), first), 0, tense);
            draughtsman.draw(node, first);
            Outline { status, nodes: draughtsman.nodes }
        });
        outlines.collect()
    }
}

impl Draughtsman<'_> {
    /// `tense` is what its place in the plan makes of it.
    fn judge(
        &mut self,
        (node, cast, instance): (NodeId, Bindings, Option<Id>),
        depth: usize,
        tense: Prospect,
    ) -> OutlineNode {
        let mut appraise =
            |ask| self.context.appraise(self.instances, (node, &cast, instance), ask);
        let (prospect, cost) = match tense {
            Prospect::Done | Prospect::Past => (tense, None),
            Prospect::Later => (tense, appraise(Ask::Later).ok()),
            _ => match appraise(Ask::Next) {
                cost if instance.is_some_and(|it| self.path.contains(&it)) => {
                    (Prospect::Current, cost.ok())
                }
                Err(Some(Verdict::Barred(at, own, cause))) => {
                    (Prospect::Barred(at, own, cause), None)
                }
                Ok(_) if self.context.is_done(self.context.library.node(node), &cast) => {
                    (Prospect::Done, None)
                }
                cost => (Prospect::Open, cost.ok()),
            },
        };
        OutlineNode { node, cast, depth, prospect, cost, others: 0 }
    }

    fn draw(&mut self, node: OutlineNode, instance: Option<Id>) {
        if self.nodes.len() >= SPRIGS {
            return;
        }
        self.nodes.push(node);
        let (library, instances) = (self.context.library, self.instances);
        let (progress, first) = instance
            .map_or((0, None), |it| (instances[it].progress as usize, instances[it].first_child));
        let tense = match node.prospect {
            Prospect::Done | Prospect::Past => Prospect::Past,
            Prospect::Later => Prospect::Later,
            _ => Prospect::Open,
        };
        let op = &library.node(node.node).op;
        let mut next = tense;
        for (index, &child) in library.children(node.node).iter().enumerate() {
            let (cast, own) = match op {
                NodeOp::Call { .. } => match first {
                    Some(callee) => (instances[callee].cast, tense),
                    None => return,
                },
                NodeOp::All(_) if index < progress => (node.cast, Prospect::Done),
                NodeOp::All(_) => (node.cast, next),
                _ => (node.cast, tense),
            };
            for (node, instance) in self.fillings((child, &cast, first), node.depth + 1, own) {
                if node.prospect != Prospect::Done && next == Prospect::Open {
                    next = Prospect::Later;
                }
                self.draw(node, instance);
            }
        }
    }

    /// Those that have been tried come first, and then the cheapest. `first` is its parent's first instance.
    fn fillings(
        &mut self,
        (node, scope, first): (NodeId, &Bindings, Option<Id>),
        depth: usize,
        tense: Prospect,
    ) -> Vec<(OutlineNode, Option<Id>)> {
        let (library, world, instances, nodes) =
            (self.context.library, self.context.world, self.instances, [node]);
        let bare =
            OutlineNode { node, cast: *scope, depth, prospect: tense, cost: None, others: 0 };
        if tense != Prospect::Open && !library.node(node).picks.is_empty() {
            return alloc::vec![(bare, None)];
        }
        let tried = core::iter::successors(first, |&it| instances[it].next_sibling)
            .filter(|&it| instances[it].node == node);
        let tried = tried.map(|it| (node, instances[it].cast, Some(it)));
        let fresh = Alternatives::new(library, world, &nodes, scope).take(FILLINGS_WEIGHED);
        let fresh =
            fresh.filter(|(_, cast)| instances.match_sibling(&mut { first }, node, cast).is_none());
        let all = tried.chain(fresh.map(|(_, cast)| (node, cast, None)));
        let mut all: Vec<_> = all.map(|it| (self.judge(it, depth, tense), it.2)).collect();
        let rank = |(it, instance): &(OutlineNode, Option<Id>)| {
            (it.prospect != Prospect::Current, instance.is_none(), it.cost.is_none())
        };
        let cost = |(it, _): &(OutlineNode, _)| it.cost.unwrap_or_default();
        all.sort_by(|a, b| rank(a).cmp(&rank(b)).then(cost(a).total_cmp(&cost(b))));
        let others = all.len().saturating_sub(FILLINGS_KEPT);
        all.truncate(FILLINGS_KEPT);
        match all.last_mut() {
            Some((last, _)) => last.others = others,
            None => all.push((
                OutlineNode { prospect: Prospect::Barred(node, *scope, Cause::Uncast), ..bare },
                None,
            )),
        }
        all
    }
}
