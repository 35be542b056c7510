//! A character's plans as they stand, for the studio to draw. Looking changes nothing.

use crate::{
    Library, Minds, NodeId, NodeOp, Thoughts, Verdict,
    alternatives::Alternatives,
    instances::{Id, Instances},
    thinker::{Scratch, Thinker},
    weigh::Ask,
};
use alloc::vec::Vec;
use greenroom_world::{Cast, Cause, Model, OpId, Thing, World};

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
    Barred(NodeId, Cast, Cause),
}

/// One node, for one cast.
#[derive(Clone, Copy, Debug)]
pub struct Sprig {
    pub node: NodeId,
    pub cast: Cast,
    pub depth: usize,
    pub prospect: Prospect,
    pub cost: Option<f64>,
    /// How many further fillings of its picks are left out.
    pub others: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    Pursued,
    /// A reaction, an event or a more urgent plan has the character.
    SetAside,
    /// This conjunct of its `when` is false.
    Dormant(OpId),
    Stuck,
    Finished,
}

pub struct Outline {
    pub footing: Footing,
    /// Depth first. A call is followed only where the character has been.
    pub sprigs: Vec<Sprig>,
}

struct Draughtsman<'a> {
    thinker: Thinker<'a>,
    instances: &'a Instances,
    path: Vec<Id>,
    sprigs: Vec<Sprig>,
}

impl Minds {
    /// One for each of the character's pursuits.
    pub fn outlines(&self, view: (&Model, &Library, &World), who: Thing) -> Vec<Outline> {
        let ((_, library, world), mind) = (view, &self.minds[who.index()]);
        let pursuits =
            library.pursuits[world.def(who).part as usize].iter().zip(&mind.undertakings);
        let outlines = pursuits.enumerate().map(|(index, (pursuit, undertaking))| {
            let (mut scratch, mut thoughts) = (Scratch::default(), Thoughts::default());
            let mut thinker = Thinker::new(view, who, mind.pace.leaves, &mut scratch);
            thinker.thoughts = Some(&mut thoughts);
            let (course, root, me) =
                (&undertaking.course, library.plan(pursuit.plan).root, Cast::of(who));
            let (footing, tense) =
                match pursuit.when.as_ref().and_then(|it| thinker.eval().objection(it, &me)) {
                    Some(conjunct) => (Footing::Dormant(conjunct), Prospect::Later),
                    None if course.is_finished() => (Footing::Finished, Prospect::Done),
                    None if undertaking.stuck.is_some() => (Footing::Stuck, Prospect::Open),
                    None if mind.in_hand == Some(index) || course.wait_ends.is_some() => {
                        (Footing::Pursued, Prospect::Open)
                    }
                    None => (Footing::SetAside, Prospect::Open),
                };
            let (instances, first) =
                (&course.instances, course.has_begun().then_some(Instances::ROOT));
            let cast = first
                .map(|it| instances[it].cast)
                .or_else(|| thinker.callee(root, &pursuit.args, &me));
            let leaf = course.at().filter(|&it| {
                library.children(instances[it].node).is_empty() && footing != Footing::Stuck
            });
            let path = leaf.into_iter().flat_map(|it| instances.path(it)).collect();
            let mut draughtsman = Draughtsman { thinker, instances, path, sprigs: Vec::new() };
            let sprig = draughtsman.judge((root, cast.unwrap_or_default(), first), 0, tense);
            draughtsman.draw(sprig, first);
            Outline { footing, sprigs: draughtsman.sprigs }
        });
        outlines.collect()
    }
}

impl Draughtsman<'_> {
    /// `tense` is what its place in the plan makes of it.
    fn judge(
        &mut self,
        (node, cast, instance): (NodeId, Cast, Option<Id>),
        depth: usize,
        tense: Prospect,
    ) -> Sprig {
        let mut appraise =
            |ask| self.thinker.appraise(self.instances, (node, &cast, instance), ask);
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
                Ok(_) if self.thinker.is_done(self.thinker.library.node(node), &cast) => {
                    (Prospect::Done, None)
                }
                cost => (Prospect::Open, cost.ok()),
            },
        };
        Sprig { node, cast, depth, prospect, cost, others: 0 }
    }

    fn draw(&mut self, sprig: Sprig, instance: Option<Id>) {
        if self.sprigs.len() >= SPRIGS {
            return;
        }
        self.sprigs.push(sprig);
        let (library, instances) = (self.thinker.library, self.instances);
        let (progress, first) = instance
            .map_or((0, None), |it| (instances[it].progress as usize, instances[it].first_child));
        let tense = match sprig.prospect {
            Prospect::Done | Prospect::Past => Prospect::Past,
            Prospect::Later => Prospect::Later,
            _ => Prospect::Open,
        };
        let op = &library.node(sprig.node).op;
        let mut next = tense;
        for (index, &child) in library.children(sprig.node).iter().enumerate() {
            let (cast, own) = match op {
                NodeOp::Call { .. } => match first {
                    Some(callee) => (instances[callee].cast, tense),
                    None => return,
                },
                NodeOp::All(_) if index < progress => (sprig.cast, Prospect::Done),
                NodeOp::All(_) => (sprig.cast, next),
                _ => (sprig.cast, tense),
            };
            for (sprig, instance) in self.fillings((child, &cast, first), sprig.depth + 1, own) {
                if sprig.prospect != Prospect::Done && next == Prospect::Open {
                    next = Prospect::Later;
                }
                self.draw(sprig, instance);
            }
        }
    }

    /// Those that have been tried come first, and then the cheapest. `first` is its parent's first instance.
    fn fillings(
        &mut self,
        (node, scope, first): (NodeId, &Cast, Option<Id>),
        depth: usize,
        tense: Prospect,
    ) -> Vec<(Sprig, Option<Id>)> {
        let (library, world, instances, nodes) =
            (self.thinker.library, self.thinker.world, self.instances, [node]);
        let bare = Sprig { node, cast: *scope, depth, prospect: tense, cost: None, others: 0 };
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
        let rank = |(it, instance): &(Sprig, Option<Id>)| {
            (it.prospect != Prospect::Current, instance.is_none(), it.cost.is_none())
        };
        let cost = |(it, _): &(Sprig, _)| it.cost.unwrap_or_default();
        all.sort_by(|a, b| rank(a).cmp(&rank(b)).then(cost(a).total_cmp(&cost(b))));
        let others = all.len().saturating_sub(FILLINGS_KEPT);
        all.truncate(FILLINGS_KEPT);
        match all.last_mut() {
            Some((last, _)) => last.others = others,
            None => all.push((
                Sprig { prospect: Prospect::Barred(node, *scope, Cause::Uncast), ..bare },
                None,
            )),
        }
        all
    }
}
