//! A choice among the branches of a plan.

use crate::{ReasonSource, WhyQuery, Witness, indented, listed, terms::number};
use greenroom_agents::{Barrier, NodeId, NodeOp, TracedOption, Verdict};
use greenroom_runtime::explain;
use greenroom_world::{Act, ActionId, Bindings, Cause, Eval, Supposition};
use std::collections::BTreeMap;

/// An OR node, and for a choice that a full search has made ahead of time, which step of its solution that is.
pub(crate) type Occasion = (NodeId, Option<usize>);

impl Witness<'_> {
    fn act_of(&self, node: NodeId, cast: &Bindings) -> Option<Act> {
        self.act_supposing(node, cast, &[])
    }

    fn act_supposing(
        &self,
        node: NodeId,
        cast: &Bindings,
        supposed: &[Supposition],
    ) -> Option<Act> {
        let NodeOp::Do(template) = &self.compiled.library.node(node).op else { return None };
        self.beliefs(supposed).act(template, cast)
    }

    fn beliefs<'s>(&'s self, supposed: &'s [Supposition]) -> Eval<'s> {
        let mut beliefs = Eval::beliefs(&self.compiled.model, self.world, self.who);
        beliefs.supposed = supposed;
        beliefs
    }

    /// A node by its act, or else by its label and what it picks.
    pub fn label(&self, id: NodeId, cast: &Bindings) -> String {
        let node = self.compiled.library.node(id);
        let picked =
            node.picks.iter().map(|&(slot, _)| cast.0[usize::from(slot)]).filter(|it| it.is_some());
        let picked: String =
            picked.map(|it| format!(" with {}", self.world.def(it).name)).collect();
        self.act_of(id, cast)
            .map_or_else(|| format!("{}{picked}", node.label), |act| self.act(&act))
    }

    fn node(&self, id: NodeId, cast: &Bindings) -> String {
        format!("{} ({})", self.label(id, cast), self.compiled.library.node(id).origin)
    }

    fn has_leaf(&self, node: NodeId, action: ActionId) -> Option<NodeId> {
        let library = &self.compiled.library;
        library
            .below(node)
            .find(|&it| matches!(&library.node(it).op, NodeOp::Do(act) if act.action == action))
    }

    /// What rules an option out, in words.
    pub fn bar(&self, barrier: Barrier) -> String {
        self.bar_supposing(barrier, &[])
    }

    fn bar_supposing(&self, barrier: Barrier, supposed: &[Supposition]) -> String {
        let Barrier { node, cast, cause } = barrier;
        let act = self.act_supposing(node, &cast, supposed);
        // An action's `when` is of the act's own roles.
        let scope = if let Cause::RuledOut(_) = cause { act.map(|it| it.cast) } else { Some(cast) };
        let voice = explain::Voice::Decision { world: self.world, act };
        explain::word_cause(self.compiled, node, cause, voice, |when, op| {
            let reading = scope.as_ref().map(|it| self.believes(when, it, 0).supposing(supposed));
            reading.map_or_else(String::new, |it| it.objection(op))
        })
    }

    /// How the cost in a verdict comes about.
    fn terms(&self, thought: &TracedOption) -> String {
        let (library, cast) = (&self.compiled.library, &thought.cast);
        let (node, supposed) = (library.node(thought.node), supposed(thought));
        let reading =
            node.cost.as_ref().map(|it| self.believes(it, cast, thought.luck).supposing(supposed));
        let terms = match (reading, &thought.projection) {
            _ if node.done.iter().any(|done| self.beliefs(supposed).holds(done, cast)) => {
                "its \"done\" holds".into()
            }
            (Some(reading), None) => reading.cost(),
            (Some(reading), Some(projection)) => match projection.own_cost {
                Some(own) => {
                    format!("its own cost is {}\n{}", number(own), reading.cost_that_was(own))
                }
                None => String::new(),
            },
            (None, None) if !library.children(thought.node).is_empty() => {
                "it has no cost of its own, so that is of what lies under it".into()
            }
            (None, _) => String::new(),
        };
        indented(&terms, 2)
    }

    fn verdict(&self, thought: &TracedOption) -> String {
        let TracedOption { node: id, cast, verdict, projection, .. } = thought;
        let (library, what) = (&self.compiled.library, self.node(*id, cast));
        let node = library.node(*id);
        let at = |cost: f64| match projection {
            Some(it) if !it.is_whole => format!("at {} or more", number(cost)),
            _ => format!("at {}", number(cost)),
        };
        match *verdict {
            Verdict::Chosen(cost) => {
                format!("{what} is chosen, {}\n{}", at(cost), self.terms(thought))
            }
            Verdict::Outbid { cost, .. } => {
                format!("{what} is passed over, {}\n{}", at(cost), self.terms(thought))
            }
            Verdict::LeadsNowhere => format!("{what} leads to no solution"),
            Verdict::Barred(barrier @ Barrier { node: at, cast: own, .. }) => {
                let by =
                    if at == *id { String::new() } else { format!(" by {}", self.node(at, &own)) };
                let why = self.bar_supposing(barrier, supposed(thought));
                format!("{what} is ruled out{by}\n{}", indented(&why, 2))
            }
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
            Verdict::Dormant { pursuit, conjunct } => {
                let when = library.pursuits_of(self.world, self.who)[pursuit].when.iter();
                let why: String =
                    when.map(|it| self.believes(it, cast, 0).objection(conjunct)).collect();
                format!("the plan {} is not being pursued: {why}", library.plan(node.plan).name)
            }
            Verdict::Solved(cost) => format!(
                "a full search of {} finds that the cheapest whole solution costs {}",
                library.plan(node.plan).name,
                number(cost)
            ),
            Verdict::Open
            | Verdict::Past
            | Verdict::Later
            | Verdict::Taken
            | Verdict::Guided(_) => what,
        }
    }

    /// The picks of one node that are ruled out for the very same reason are told once.
    fn verdicts(&self, options: &[&TracedOption]) -> String {
        let reason = |it: &TracedOption| match it.verdict {
            Verdict::Barred(barrier) => {
                Some((it.node, barrier.node, self.bar_supposing(barrier, supposed(it))))
            }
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

fn supposed(thought: &TracedOption) -> &[Supposition] {
    thought.projection.as_ref().map_or(&[], |it| &it.supposed)
}

fn cost_of(thought: &TracedOption) -> (u8, f64) {
    match thought.verdict {
        Verdict::Chosen(cost) => (0, cost),
        Verdict::Outbid { cost, .. } => (1, cost),
        _ => (2, 0.0),
    }
}

impl WhyQuery {
    pub fn plans(&mut self, witness: Witness, thoughts: &[TracedOption]) {
        let library = &witness.compiled.library;
        let any_over = |node: NodeId| {
            let is_over = |it: &NodeId| matches!(&library.node(*it).op, NodeOp::Any(children) if children.contains(&node));
            (node..library.nodes.len() as NodeId).find(is_over)
        };
        // A node that is weighed twice in one decision is told as it was the second time.
        let (mut choices, mut asides) =
            (BTreeMap::<Occasion, BTreeMap<_, &TracedOption>>::new(), Vec::new());
        for thought in thoughts {
            let step = thought.projection.as_ref().map(|it| it.step);
            match (thought.verdict, any_over(thought.node).filter(|_| step != Some(None))) {
                (Verdict::Taken | Verdict::Guided(_), _) => {}
                (Verdict::Dormant { .. }, _) => self.turn_down(witness, thought, ""),
                (
                    Verdict::Chosen(_)
                    | Verdict::Outbid { .. }
                    | Verdict::Barred(..)
                    | Verdict::LeadsNowhere,
                    Some(any),
                ) => {
                    let options = choices.entry((any, step.flatten())).or_default();
                    options.insert((thought.node, thought.cast), thought);
                }
                // What is ruled out by something under it is told there.
                (Verdict::Barred(by), _) if by.node != thought.node => {}
                _ => asides.push(thought),
            }
        }
        for (&occasion, options) in &choices {
            self.weigh(witness, occasion, options.values().copied().collect());
        }
        for thought in thoughts {
            if let Verdict::Guided(step) = thought.verdict {
                let planned = self.weighings.get(&(thought.node, Some(step))).cloned();
                self.weighings.remove(&(thought.node, None));
                self.weighings.extend(planned.map(|it| ((thought.node, None), it)));
            }
        }
        asides.iter().for_each(|it| self.turn_down(witness, it, ""));
        let mut asides: Vec<String> = asides.iter().map(|it| witness.verdict(it)).collect();
        asides.dedup();
        // Waits that take no time may have come first, and the last leaf is the one in hand.
        let is_leaf = |it: &TracedOption| {
            it.verdict == Verdict::Taken && library.children(it.node).is_empty()
        };
        let path = thoughts.iter().rposition(is_leaf).map_or(&[][..], |at| &thoughts[at..]);
        let path: Vec<&TracedOption> =
            path.iter().take_while(|it| it.verdict == Verdict::Taken).collect();
        let beside = choices
            .keys()
            .filter(|(any, step)| step.is_none() && path.iter().all(|it| it.node != *any));
        // Of a node that a recursion has come to again, only the last weighing is kept.
        let is_innermost =
            |&(at, own): &(usize, &&TracedOption)| path[..at].iter().all(|it| it.node != own.node);
        let steps = path.iter().enumerate().filter(is_innermost).rev().map(|(_, it)| it.node);
        let steps =
            steps.chain(beside.map(|(any, _)| *any)).filter_map(|node| self.step(witness, node));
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

    /// Puts the alternatives of one OR node in words, the chosen first.
    fn weigh(&mut self, witness: Witness, occasion: Occasion, mut options: Vec<&TracedOption>) {
        options.sort_by(|a, b| {
            cost_of(a).partial_cmp(&cost_of(b)).unwrap_or(std::cmp::Ordering::Equal)
        });
        let settled = match (cost_of(options[0]), options.get(1).map(|it| cost_of(it))) {
            ((0, own), Some((1, next))) if (next - own).abs() <= 1e-9 => {
                "the dice settle the tie\n"
            }
            _ => "",
        };
        let whole = occasion.1.map_or("", |_| "a full search goes by the whole solution, so each of these is with all that follows it\n");
        let winner = options
            .first()
            .filter(|it| cost_of(it).0 == 0)
            .map(|it| witness.verdict(it))
            .unwrap_or_default();
        options.iter().rev().for_each(|it| {
            self.turn_down(witness, it, if cost_of(it).0 == 1 { &winner } else { "" })
        });
        self.weighings
            .insert(occasion, (witness.world.now, witness.verdicts(&options) + whole + settled));
    }

    /// How an OR node was last weighed.
    fn step(&self, witness: Witness, any: NodeId) -> Option<String> {
        let ((tick, options), node) =
            (self.weighings.get(&(any, None))?, witness.compiled.library.node(any));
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
    fn turn_down(&mut self, witness: Witness, thought: &TracedOption, rival: &str) {
        let leads_there = match (witness.act_of(thought.node, &thought.cast), &self.not) {
            (Some(act), _) => self.is_asked(&act),
            (None, not) => {
                not.as_ref().is_some_and(|it| witness.has_leaf(thought.node, it.action).is_some())
            }
        };
        match thought.verdict {
            _ if !leads_there => {}
            Verdict::Chosen(_) | Verdict::Solved(_) => {
                _ = self.objections.remove(&ReasonSource::Node(thought.node))
            }
            _ => self.object(
                witness,
                ReasonSource::Node(thought.node),
                indented(&witness.verdict(thought), 0) + &indented(rival, 2),
            ),
        }
    }
}

/// The plans of theirs that have an action, though it has never been weighed.
pub(crate) fn not_yet(witness: Witness, action: ActionId) -> Vec<String> {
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
