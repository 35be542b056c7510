//! A choice among the branches of a plan.

use super::{Inquest, Quarter, Witness, indented, listed, terms::number};
use crate::explain;
use greenroom_agents::{NodeId, NodeOp, Thought, Verdict};
use greenroom_world::{Act, ActionId, Cast, Cause, Eval};
use std::collections::BTreeMap;

impl Witness<'_> {
    fn act_of(&self, node: NodeId, cast: &Cast) -> Option<Act> {
        let NodeOp::Do(template) = &self.compiled.library.node(node).op else { return None };
        Eval::beliefs(&self.compiled.model, self.world, self.who).act(template, cast)
    }

    /// A node by its act, or else by its label and what it picks.
    pub(crate) fn label(&self, id: NodeId, cast: &Cast) -> String {
        let node = self.compiled.library.node(id);
        let picked =
            node.picks.iter().map(|&(slot, _)| cast.0[usize::from(slot)]).filter(|it| it.is_some());
        let picked: String =
            picked.map(|it| format!(" with {}", self.world.def(it).name)).collect();
        self.act_of(id, cast)
            .map_or_else(|| format!("{}{picked}", node.label), |act| self.act(&act))
    }

    fn node(&self, id: NodeId, cast: &Cast) -> String {
        format!("{} ({})", self.label(id, cast), self.compiled.library.node(id).origin)
    }

    fn has_leaf(&self, node: NodeId, action: ActionId) -> Option<NodeId> {
        let library = &self.compiled.library;
        library
            .below(node)
            .find(|&it| matches!(&library.node(it).op, NodeOp::Do(act) if act.action == action))
    }

    pub(crate) fn bar(&self, id: NodeId, cast: &Cast, cause: Cause) -> String {
        let (model, node, act) =
            (&self.compiled.model, self.compiled.library.node(id), self.act_of(id, cast));
        let unmet = match cause {
            Cause::Guarded(op) => node.when.as_ref().map(|when| (when, *cast, op)),
            Cause::RuledOut(op) => {
                act.and_then(|act| Some((model.action(act.action).when.as_ref()?, act.cast, op)))
            }
            Cause::Failed(how) => {
                return format!(
                    "it has failed: {}",
                    explain::failure(model, self.world, act.as_ref(), how)
                );
            }
            Cause::Uncast => return "there is nobody and nothing to fill its roles".into(),
            Cause::Unreachable => return "there is no open way there".into(),
            Cause::TooDeep => return "the search went as deep as it may".into(),
        };
        unmet.map_or_else(String::new, |(when, cast, op)| {
            self.believes(when, &cast, 0).objection(op)
        })
    }

    fn verdict(&self, Thought { node: id, cast, verdict, luck, .. }: &Thought) -> String {
        let (library, what) = (&self.compiled.library, self.node(*id, cast));
        let node = library.node(*id);
        let terms = || match &node.cost {
            _ if node.done.iter().any(|done| {
                Eval::beliefs(&self.compiled.model, self.world, self.who).holds(done, cast)
            }) =>
            {
                "  its \"done\" holds\n".into()
            }
            Some(cost) => indented(&self.believes(cost, cast, *luck).cost(), 2),
            None if library.children(*id).is_empty() => String::new(),
            None => "  it has no cost of its own, so that is of what lies under it\n".into(),
        };
        match *verdict {
            Verdict::Chosen(cost) => format!("{what} is chosen, at {}\n{}", number(cost), terms()),
            Verdict::Outbid { cost, .. } => {
                format!("{what} is passed over, at {}\n{}", number(cost), terms())
            }
            Verdict::Barred(at, own, cause) if at == *id => {
                format!("{what} is ruled out\n{}", indented(&self.bar(at, &own, cause), 2))
            }
            Verdict::Barred(at, own, cause) => format!(
                "{what} is ruled out by {}\n{}",
                self.node(at, &own),
                indented(&self.bar(at, &own, cause), 2)
            ),
            Verdict::Achieved => {
                let grounds = node.done.iter().map(|done| {
                    format!(
                        "\"{}\" holds\n{}",
                        done.source.text,
                        self.believes(done, cast, 0).grounds(done.root())
                    )
                });
                format!("{what} is skipped, since {}", grounds.collect::<String>())
            }
            Verdict::Dormant(index, op) => {
                let when =
                    library.pursuits[self.world.def(self.who).part as usize][index].when.iter();
                let why: String = when.map(|it| self.believes(it, cast, 0).objection(op)).collect();
                format!("the plan {} is not being pursued: {why}", library.plan(node.plan).name)
            }
            Verdict::Solved(cost) => format!(
                "a full search of {} finds that the cheapest whole solution costs {}",
                library.plan(node.plan).name,
                number(cost)
            ),
            Verdict::Taken => what,
        }
    }

    /// The picks of one node that are ruled out for the very same reason are told once.
    fn verdicts(&self, options: &[&Thought]) -> String {
        let reason = |it: &Thought| match it.verdict {
            Verdict::Barred(at, cast, cause) => Some((it.node, at, self.bar(at, &cast, cause))),
            _ => None,
        };
        let alike = options.chunk_by(|a, b| reason(a).is_some_and(|it| Some(it) == reason(b)));
        let told = alike.map(|alike| match alike.len() - 1 {
            0 => self.verdict(alike[0]),
            1 => self.verdict(alike[0]) + "  and so is one other pick\n",
            more => format!("{}  and so are {more} other picks\n", self.verdict(alike[0])),
        });
        listed(told.collect::<Vec<_>>().into_iter())
    }
}

fn cost_of(thought: &Thought) -> (u8, f64) {
    match thought.verdict {
        Verdict::Chosen(cost) => (0, cost),
        Verdict::Outbid { cost, .. } => (1, cost),
        _ => (2, 0.0),
    }
}

impl Inquest {
    pub(super) fn plans(&mut self, witness: Witness, thoughts: &[Thought]) {
        let library = &witness.compiled.library;
        let any_over = |node: NodeId| {
            let is_over = |it: &NodeId| matches!(&library.node(*it).op, NodeOp::Any(children) if children.contains(&node));
            (node..library.nodes.len() as NodeId).find(is_over)
        };
        // A node that is weighed twice in one decision is told as it was the second time.
        let (mut choices, mut asides) =
            (BTreeMap::<NodeId, BTreeMap<_, &Thought>>::new(), Vec::new());
        for thought in thoughts.iter().filter(|it| it.verdict != Verdict::Taken) {
            match (thought.verdict, any_over(thought.node)) {
                (Verdict::Dormant(..), _) => self.turn_down(witness, thought, ""),
                (Verdict::Chosen(_) | Verdict::Outbid { .. } | Verdict::Barred(..), Some(any)) => {
                    choices.entry(any).or_default().insert((thought.node, thought.cast), thought);
                }
                // What is ruled out by something under it is told there.
                (Verdict::Barred(at, ..), _) if at != thought.node => {}
                _ => asides.push(thought),
            }
        }
        for (&any, options) in &choices {
            let mut options: Vec<&Thought> = options.values().copied().collect();
            options.sort_by(|a, b| {
                cost_of(a).partial_cmp(&cost_of(b)).unwrap_or(std::cmp::Ordering::Equal)
            });
            let settled = match (cost_of(options[0]), options.get(1).map(|it| cost_of(it))) {
                ((0, own), Some((1, next))) if next < own - 1e-9 => {
                    "a full search goes by the whole solution, and these are the costs of the next step alone\n"
                }
                ((0, own), Some((1, next))) if next <= own + 1e-9 => "the dice settle the tie\n",
                _ => "",
            };
            let winner = options
                .first()
                .filter(|it| cost_of(it).0 == 0)
                .map(|it| witness.verdict(it))
                .unwrap_or_default();
            options.iter().rev().for_each(|it| {
                self.turn_down(witness, it, if cost_of(it).0 == 1 { &winner } else { "" })
            });
            self.weighings.insert(any, (witness.world.now, witness.verdicts(&options) + settled));
        }
        asides.iter().for_each(|it| self.turn_down(witness, it, ""));
        let mut asides: Vec<String> = asides.iter().map(|it| witness.verdict(it)).collect();
        asides.dedup();
        // Waits that take no time may have come first, and the last leaf is the one in hand.
        let is_leaf =
            |it: &Thought| it.verdict == Verdict::Taken && library.children(it.node).is_empty();
        let path = thoughts.iter().rposition(is_leaf).map_or(&[][..], |at| &thoughts[at..]);
        let path: Vec<&Thought> =
            path.iter().take_while(|it| it.verdict == Verdict::Taken).collect();
        let beside = choices.keys().filter(|any| path.iter().all(|it| it.node != **any));
        let steps = path
            .iter()
            .rev()
            .map(|it| it.node)
            .chain(beside.copied())
            .filter_map(|node| self.step(witness, node));
        let body = indented(&(steps.collect::<String>() + &listed(asides.into_iter())), 2);
        match path.first() {
            Some(leaf) => {
                let act = witness.act_of(leaf.node, &leaf.cast);
                let plans: Vec<&str> = path
                    .iter()
                    .rev()
                    .filter(|it| library.plan(library.node(it.node).plan).root == it.node)
                    .map(|it| &*library.plan(library.node(it.node).plan).name)
                    .collect();
                let verb = if act.is_some() { "sets out on" } else { "begins to" };
                let account = format!(
                    "{} {verb} {}, in the plan {}\n{body}",
                    witness.name(),
                    witness.node(leaf.node, &leaf.cast),
                    plans.join(" > ")
                );
                self.decide(witness, act.as_ref(), &account);
            }
            None if !body.is_empty() => self.note(
                witness,
                &format!("{} thinks again, and begins nothing\n{body}", witness.name()),
            ),
            None => {}
        }
    }

    /// How an OR node was last weighed.
    fn step(&self, witness: Witness, any: NodeId) -> Option<String> {
        let ((tick, options), node) =
            (self.weighings.get(&any)?, witness.compiled.library.node(any));
        let when = (*tick != witness.world.now)
            .then(|| format!(", as weighed at {}", explain::clock(&witness.compiled.model, *tick)));
        Some(format!(
            "{} ({}){}:\n{}",
            node.label,
            node.origin,
            when.unwrap_or_default(),
            indented(options, 2)
        ))
    }

    /// Notes a verdict, if it is on the way to the act asked about.
    fn turn_down(&mut self, witness: Witness, thought: &Thought, rival: &str) {
        let leads_there = match (witness.act_of(thought.node, &thought.cast), &self.not) {
            (Some(act), _) => self.is_asked(&act),
            (None, not) => {
                not.as_ref().is_some_and(|it| witness.has_leaf(thought.node, it.action).is_some())
            }
        };
        match thought.verdict {
            _ if !leads_there => {}
            Verdict::Chosen(_) | Verdict::Solved(_) => {
                _ = self.objections.remove(&Quarter::Node(thought.node))
            }
            _ => self.object(
                witness,
                Quarter::Node(thought.node),
                indented(&witness.verdict(thought), 0) + &indented(rival, 2),
            ),
        }
    }
}

/// The plans of theirs that have an action, though it has never been weighed.
pub(super) fn not_yet(witness: Witness, action: ActionId) -> Vec<String> {
    let library = &witness.compiled.library;
    let plans = library.pursuits[witness.world.def(witness.who).part as usize]
        .iter()
        .map(|it| library.plan(it.plan));
    let told = |plan: &greenroom_agents::Plan| {
        let leaf = library.node(witness.has_leaf(plan.root, action)?);
        Some(format!(
            "the plan {} has {} ({}), but {} has not come to it with those roles",
            plan.name,
            leaf.label,
            leaf.origin,
            witness.name()
        ))
    };
    plans.filter_map(told).collect()
}
