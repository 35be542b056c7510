//! Plans as written: one AND/OR graph for the whole cast.

mod ranking;
mod reach;
mod walk;

pub(crate) use ranking::{Look, Ranked};

use crate::{BeliefRelevance, Reaction};
use alloc::{boxed::Box, vec, vec::Vec};
use greenroom_world::{
    ActTemplate, ActionId, Expr, FieldId, KindId, Length, Model, Origin, Role, Thing, Tick, World,
};
use serde::{Deserialize, Serialize};

/// An index into [`PlanLibrary::nodes`].
pub type NodeId = u32;

/// What kind of node a [`Node`] is, with its children.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum NodeOp {
    /// An AND node: every child, in order.
    All(Box<[NodeId]>),
    /// An OR node: one of the children, whose ids ascend.
    Any(Box<[NodeId]>),
    /// A leaf that performs an act.
    Do(ActTemplate),
    /// A leaf that waits. With both a length and a condition, running out of time is a failure.
    Wait {
        /// The longest that it waits.
        length: Option<Length>,
        /// What it waits for.
        until: Option<Expr>,
    },
    /// A leaf that stands for another plan.
    Call {
        /// An index into [`PlanLibrary::plans`].
        plan: u32,
        /// What fills that plan's roles.
        args: Box<[Expr]>,
    },
    /// One child, over and over.
    Repeat {
        /// The node that is repeated.
        child: NodeId,
        /// How many passes it makes, or none for ever.
        times: Option<u32>,
    },
}

/// When a failure stops counting.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Retry {
    /// So many ticks after the failure.
    After(Tick),
    /// Once this is believed, and a second has passed.
    When(Expr),
}

/// One node of a plan, as it was written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    /// What it does.
    pub op: NodeOp,
    /// The plan that it is in, as an index into [`PlanLibrary::plans`].
    pub plan: u32,
    /// How messages refer to it.
    pub label: Box<str>,
    /// Where it is written.
    pub origin: Origin,
    /// A hash of its label, so that it rolls the same when other nodes are added.
    pub salt: u64,
    /// What it costs as an alternative. With none, it costs what lies under it.
    pub cost: Option<Expr>,
    /// What must be believed for it to begin.
    pub when: Option<Expr>,
    /// What makes it count as achieved, at any time.
    pub done: Option<Expr>,
    /// When a failure in or under it lapses. With none here or above, it never does.
    pub retry: Option<Retry>,
    /// The slots that it fills, one alternative for each filling. Only a child of `Any` has these.
    pub picks: Box<[(u8, KindId)]>,
}

impl Node {
    fn fixed_cost(&self) -> Option<f64> {
        Some(self.cost.as_ref()?.constant()?.number())
    }
}

/// A named tree of nodes, which characters can pursue and other plans can call.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// Its name in the scenario.
    pub name: Box<str>,
    /// Its parameters.
    pub roles: Vec<Role>,
    /// Its top node.
    pub root: NodeId,
    /// Whether it is solved whole before any of it is played.
    pub full_search: bool,
}

/// A plan that a character holds. Its expressions know the character as `me`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pursuit {
    /// An index into [`PlanLibrary::plans`].
    pub plan: u32,
    /// What fills the plan's roles.
    pub args: Box<[Expr]>,
    /// How urgent it is. A higher one interrupts a lower.
    pub priority: f64,
    /// What must be believed for it to be pursued at all.
    pub when: Option<Expr>,
}

/// What is known of a node and all below it before any search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// The fields that its choices depend on, and that it may change: see [`FieldId::bit`].
    pub(crate) reads: u64,
    pub(crate) writes: u64,
    /// No solution of it costs less.
    pub(crate) floor: f64,
    /// Its own effects could make its `done` come true part way through.
    pub(crate) may_end_early: bool,
    /// It is a call that can lead back to itself.
    pub(crate) recurs: bool,
    /// It, or something below it, has a cost that could come to less than 0.
    pub(crate) may_be_negative: bool,
}

/// A scenario's plans and reactions, which every mind shares.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PlanLibrary {
    /// The nodes of all plans. A plan's lie together, each after its children.
    pub nodes: Vec<Node>,
    /// Every plan.
    pub plans: Vec<Plan>,
    /// Every reaction, in the order of the scenario.
    pub reactions: Vec<Reaction>,
    /// The plans that characters hold, by [`ThingDef::part`](greenroom_world::ThingDef), the most urgent first.
    pub pursuits: Vec<Vec<Pursuit>>,
    /// Which beliefs those plans and reactions could read.
    pub relevance: BeliefRelevance,
    /// By action: the reactions to it.
    pub(crate) reactions_to: Vec<Vec<u32>>,
    pub(crate) summaries: Vec<Summary>,
    /// By node. For an OR node whose children can be tried in the order of their least costs: those, in that order.
    pub(crate) rankings: Vec<Box<[Ranked]>>,
    /// By plan.
    reaches: Vec<reach::Reach>,
}

/// Floors only rise toward the truth, so stopping early costs a search time but never its answer.
const ROUNDS_FOR_FLOORS: usize = 32;

impl PlanLibrary {
    /// The node that has this id.
    #[inline]
    pub fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }

    /// The plan that has this index.
    #[inline]
    pub fn plan(&self, plan: u32) -> &Plan {
        &self.plans[plan as usize]
    }

    /// The plans that a character holds, the most urgent first.
    #[inline]
    pub fn pursuits_of(&self, world: &World, who: Thing) -> &[Pursuit] {
        &self.pursuits[world.def(who).part as usize]
    }

    /// Whether any reaction is to an action.
    #[inline]
    pub fn has_reactions_to(&self, action: ActionId) -> bool {
        !self.reactions_to[action.index()].is_empty()
    }

    /// The nodes directly under `node`, through a call too.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        match &self.node(node).op {
            NodeOp::All(children) | NodeOp::Any(children) => children,
            NodeOp::Repeat { child, .. } => core::slice::from_ref(child),
            NodeOp::Call { plan, .. } => core::slice::from_ref(&self.plan(*plan).root),
            NodeOp::Do(_) | NodeOp::Wait { .. } => &[],
        }
    }

    /// `node` and all that lies under it, each once.
    pub fn below(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let (mut seen, mut pending) = (vec![false; self.nodes.len()], vec![node]);
        seen[node as usize] = true;
        core::iter::from_fn(move || {
            let next = pending.pop()?;
            let is_new = |it: &&NodeId| !core::mem::replace(&mut seen[**it as usize], true);
            pending.extend(self.children(next).iter().rev().filter(is_new));
            Some(next)
        })
    }

    /// Works out the indices and summaries, once every plan and reaction is in.
    pub fn survey(&mut self, model: &Model) {
        self.reactions_to = vec![Vec::new(); model.actions.len()];
        for (index, reaction) in self.reactions.iter().enumerate() {
            self.reactions_to[reaction.on.action.index()].push(index as u32);
        }
        self.rank_alternatives(model);
        self.measure_reaches(model);
        if !self.plans.iter().any(|plan| plan.full_search) {
            return;
        }
        let own: Vec<Summary> = self.nodes.iter().map(|node| own_summary(model, node)).collect();
        self.summaries = own.clone();
        for round in 0.. {
            let (mut masks_grew, mut floors_rose) = (false, false);
            for (id, own) in own.iter().enumerate() {
                let (old, new) = (self.summaries[id], self.summarise(id as NodeId, *own));
                masks_grew |= Summary { floor: new.floor, ..old } != new;
                floors_rose |= old.floor != new.floor;
                self.summaries[id] = new;
            }
            if !masks_grew && (!floors_rose || round >= ROUNDS_FOR_FLOORS) {
                break;
            }
        }
        self.mark_recursion();
    }

    fn summarise(&self, id: NodeId, mut summary: Summary) -> Summary {
        let node = self.node(id);
        let below = || self.children(id).iter().map(|&child| &self.summaries[child as usize]);
        for child in below() {
            summary.reads |= child.reads;
            summary.writes |= child.writes;
            summary.may_be_negative |= child.may_be_negative;
        }
        let floors = below().map(|child| child.floor);
        summary.floor += match node.op {
            NodeOp::Any(_) => floors.reduce(f64::min).unwrap_or(0.0),
            _ => floors.sum(),
        };
        if let Some(done) = &node.done {
            summary.floor = 0.0;
            summary.may_end_early = below().next().is_some() && done.reads() & summary.writes != 0;
        }
        summary
    }

    /// Marks one call on every cycle of calls: the back edges of a depth-first walk.
    fn mark_recursion(&mut self) {
        let mut calls = vec![Vec::new(); self.plans.len()];
        for (id, node) in self.nodes.iter().enumerate() {
            if let NodeOp::Call { plan, .. } = node.op {
                calls[node.plan as usize].push((id, plan as usize));
            }
        }
        let (mut seen, mut on_path) = (vec![false; calls.len()], vec![false; calls.len()]);
        for first in 0..calls.len() {
            let mut path = if seen[first] { vec![] } else { vec![first] };
            while let Some(&plan) = path.last() {
                (seen[plan], on_path[plan]) = (true, true);
                match calls[plan].pop() {
                    Some((call, callee)) if on_path[callee] => self.summaries[call].recurs = true,
                    Some((_, callee)) if !seen[callee] => path.push(callee),
                    Some(_) => {}
                    None => {
                        on_path[plan] = false;
                        path.pop();
                    }
                }
            }
        }
    }
}

fn own_summary(model: &Model, node: &Node) -> Summary {
    fn reads<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> u64 {
        exprs.into_iter().fold(0, |fields, expr| fields | expr.reads())
    }
    let mut summary = Summary {
        reads: reads([&node.cost, &node.when, &node.done].into_iter().flatten()),
        ..Summary::default()
    };
    summary.floor = node.fixed_cost().unwrap_or(0.0).max(0.0);
    summary.may_be_negative = node.cost.iter().any(|cost| cost.bounds(&model.schema).least < 0.0);
    match &node.op {
        NodeOp::Do(template) => {
            let action = model.action(template.action);
            summary.reads |=
                reads(template.args.iter().chain(&action.when).chain(action.effects()));
            if action.at.is_some() && !model.set.doors.is_empty() {
                summary.reads |=
                    FieldId::PLACE.bit() | FieldId::HOLDER.bit() | FieldId::CLOSED.bit();
            }
            summary.writes = action.writes() | action.at.map_or(0, |_| FieldId::PLACE.bit());
        }
        NodeOp::Call { args, .. } => summary.reads |= reads(args),
        // Nobody can say what the world will be like after these.
        NodeOp::Wait { until: Some(until), .. } => {
            (summary.reads, summary.writes) = (summary.reads | until.reads(), u64::MAX)
        }
        NodeOp::Repeat { times: None, .. } => summary.writes = u64::MAX,
        _ => {}
    }
    summary
}
