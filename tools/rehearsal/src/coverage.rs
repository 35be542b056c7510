//! What no story covered, what stood in its way, and whether that makes it a fault.

use crate::{
    Take,
    catalogue::{Listing, Part},
    observer::{Hindrance, Observer},
    report::{Example, Finding, Reporter, Severity},
    sketch::Count,
};
use greenroom_agents::{NodeId, NodeOp, PlanLibrary};
use greenroom_runtime::{
    compiled::Compiled,
    explain::{Voice, word_cause},
};
use greenroom_world::{Cause, Expr, Op, OpId, Thing, TreeOp};

/// With fewer stories than this, that something was not seen says little.
const ENOUGH: u64 = 100;
/// Each of the scenario's tests is asked for so many of its seeds at most.
const WITNESSES: u64 = 100;
const REASONS_GIVEN: usize = 3;

struct Gap<'a> {
    listing: Listing<'a>,
    /// The commonest first.
    hindrances: Vec<(Hindrance, &'a Count)>,
}

/// `is_searching` says that the rehearsal is whole, and left out no player.
pub(crate) fn of(reporter: &Reporter, is_searching: bool) -> Vec<Finding> {
    let (compiled, tally) = (reporter.production.scenario.compiled(), reporter.tally);
    let Some(any) = tally.endings.0.values().map(|it| &it.first).min_by_key(|it| it.rank()) else {
        return Vec::new();
    };
    let parents = parents(&compiled.library);
    let is_covered = |node: &NodeId| tally.covered[*node as usize] > 0;
    let mut gaps = Vec::new();
    for listing in reporter.production.catalogue.list(compiled) {
        // What lies under a node that was never taken has only that to blame.
        let is_shadowed = matches!(listing.part, Part::Node(node) if {
            let above = &parents[node as usize];
            !above.is_empty() && !above.iter().any(is_covered)
        });
        if tally.covered[listing.item as usize] == 0 && !is_shadowed {
            let own = tally
                .hindrances
                .0
                .range((listing.item, Hindrance::Rival(0))..)
                .take_while(|((item, _), _)| *item == listing.item);
            let mut hindrances: Vec<_> =
                own.map(|((_, hindrance), count)| (*hindrance, count)).collect();
            // That a goal was taken up says nothing more, if it is known to have been dropped.
            if hindrances.iter().any(|(it, _)| *it == Hindrance::Dropped) {
                hindrances.retain(|(it, _)| *it != Hindrance::TakenUp);
            }
            hindrances.sort_by_key(|(_, count)| std::cmp::Reverse(count.stories));
            gaps.push(Gap { listing, hindrances });
        }
    }
    let is_judged = is_searching && tally.played >= ENOUGH;
    let mut faults: Vec<&Gap> = gaps
        .iter()
        .filter(|it| it.is_hopeless(compiled) || (is_judged && it.is_suspect(reporter)))
        .collect();
    acquit(reporter, &mut faults);
    let finding = |gap: &Gap| {
        let is_fault = faults.iter().any(|it| it.listing.item == gap.listing.item);
        let kind = match gap.listing.part {
            Part::Ending(_) if is_fault => "unreachable ending".into(),
            _ if is_fault => "dead branch".into(),
            _ => format!("unseen {}", gap.listing.kind),
        };
        Finding {
            severity: if is_fault { Severity::Fault } else { Severity::Gap },
            kind,
            at: Some(gap.listing.origin.to_string()),
            message: gap.words(compiled, &parents, &is_covered),
            stories: gap.hindrances.first().map_or(0, |(_, count)| count.stories),
            example: gap.example(reporter, any),
            test: None,
        }
    };
    gaps.iter().map(finding).collect()
}

/// By node: those that it is directly under. A plan's root is under each call of it.
fn parents(library: &PlanLibrary) -> Vec<Vec<NodeId>> {
    let mut parents = vec![Vec::new(); library.nodes.len()];
    for node in 0..library.nodes.len() as NodeId {
        library.children(node).iter().for_each(|&child| parents[child as usize].push(node));
    }
    for pursuit in library.pursuits.iter().flatten() {
        parents[library.plan(pursuit.plan).root as usize].clear();
    }
    parents
}

/// Keeps only what none of the scenario's own tests comes to either.
fn acquit(reporter: &Reporter, faults: &mut Vec<&Gap>) {
    let (scenario, mut observer) =
        (&reporter.production.scenario, Observer::new(reporter.production));
    for (nth, test) in (0..WITNESSES).flat_map(|nth| scenario.tests().map(move |test| (nth, test)))
    {
        if let Some(seed) = test.seeds().nth(nth as usize).filter(|_| !faults.is_empty()) {
            observer.watch(test.story(seed), &mut |_, _| {});
            faults.retain(|gap| !observer.covered.contains(&gap.listing.item));
        }
    }
}

/// Whether a node can always begin, and never fails.
fn is_sure(compiled: &Compiled, id: NodeId) -> bool {
    let (library, node) = (&compiled.library, compiled.library.node(id));
    let mut children = library.children(id).iter().map(|&it| is_sure(compiled, it));
    node.when.is_none()
        && node.picks.is_empty()
        && match &node.op {
            NodeOp::Do(act) => {
                let action = compiled.model.action(act.action);
                let is_plain = action.play.nodes.iter().all(|it| {
                    matches!(
                        it.op,
                        TreeOp::Cue { .. } | TreeOp::Sequence(_) | TreeOp::Parallel { .. }
                    )
                });
                action.when.is_none()
                    && action.succeeds.is_none()
                    && action.partners.is_empty()
                    && is_plain
                    && act.args.iter().all(|it| it.ops.len() == 1)
            }
            NodeOp::Wait { until, length } => until.is_none() || length.is_none(),
            NodeOp::Any(_) => children.any(|it| it),
            NodeOp::All(_) | NodeOp::Repeat { .. } => children.all(|it| it),
            NodeOp::Call { .. } => false,
        }
}

impl Gap<'_> {
    /// Whether it has a rival that is cheaper as written, and that nothing can stop.
    fn is_hopeless(&self, compiled: &Compiled) -> bool {
        let (Part::Node(own), library) = (self.listing.part, &compiled.library) else {
            return false;
        };
        let cost = |node: NodeId| {
            let [Op::Const(cost)] = *library.node(node).cost.as_ref()?.ops else { return None };
            Some(cost.number())
        };
        let beats_it = |rival: NodeId| {
            cost(rival).zip(cost(own)).is_some_and(|(its, own)| its < own)
                && is_sure(compiled, rival)
        };
        !library.plans.iter().any(|it| it.full_search)
            && self
                .hindrances
                .iter()
                .any(|(it, _)| matches!(*it, Hindrance::Rival(rival) if beats_it(rival)))
    }

    /// Whether it is an ending, or a branch that could never begin, in all the many stories that came to it.
    fn is_suspect(&self, reporter: &Reporter) -> bool {
        let is_a_bar =
            |(it, _): &(Hindrance, _)| !matches!(it, Hindrance::Rival(_) | Hindrance::Achieved);
        match self.listing.part {
            Part::Ending(_) => true,
            Part::Node(_) => {
                self.hindrances.iter().all(is_a_bar)
                    && self
                        .hindrances
                        .first()
                        .is_some_and(|(_, it)| it.stories >= ENOUGH.min(reporter.tally.played / 2))
            }
            _ => false,
        }
    }

    fn example(&self, reporter: &Reporter, any: &Take) -> Example {
        let compiled = reporter.production.scenario.compiled();
        let Some((_, Count { first, moment: (tick, who), .. })) = self.hindrances.first() else {
            return reporter.example(any, 0);
        };
        let example = reporter.example(first, *tick);
        let first_act = |node| {
            let mut below = compiled.library.below(node).map(|it| &compiled.library.node(it).op);
            below.find_map(|op| if let NodeOp::Do(act) = op { Some(act.action) } else { None })
        };
        let action = match self.listing.part {
            Part::Node(node) => first_act(node),
            Part::Reaction(reaction) => {
                compiled.library.reactions[reaction as usize].act.as_ref().map(|it| it.action)
            }
            _ => return example,
        };
        let not = action
            .map(|it| format!(" --not {}", compiled.model.action(it).name))
            .unwrap_or_default();
        let (who, options) = (&compiled.roster.get(Thing(*who)).name, reporter.options(first));
        Example {
            command: format!(
                "greenroom why {} {who} --at {}s{not} {options}",
                reporter.shell.scenario, example.seconds
            ),
            ..example
        }
    }

    fn words(
        &self,
        compiled: &Compiled,
        parents: &[Vec<NodeId>],
        is_covered: &dyn Fn(&NodeId) -> bool,
    ) -> String {
        let name = match self.listing.part {
            Part::Line(_) => format!("\"{}\"", self.listing.name),
            _ => self.listing.name.clone(),
        };
        let reasons = self.hindrances.iter().take(REASONS_GIVEN).map(|(hindrance, count)| {
            match (self.hindrances.len(), count.stories) {
                (1, _) => format!("always, {}", self.reason(compiled, *hindrance)),
                (_, 1) => format!("in 1 story, {}", self.reason(compiled, *hindrance)),
                (_, stories) => {
                    format!("in {stories} stories, {}", self.reason(compiled, *hindrance))
                }
            }
        });
        let reasons = Some(reasons.collect::<Vec<_>>().join("; ")).filter(|it| !it.is_empty());
        format!(
            "{name}: {}",
            reasons.unwrap_or_else(|| self.silence(compiled, parents, is_covered))
        )
    }

    fn reason(&self, compiled: &Compiled, hindrance: Hindrance) -> String {
        let (library, model) = (&compiled.library, &compiled.model);
        let was_false = |expr: Option<&Expr>, op: OpId| {
            expr.map_or_else(String::new, |it| {
                format!("\"{}\" was false ({})", it.text_of(op), it.source.origin)
            })
        };
        let barred = |node, cause| {
            word_cause(compiled, node, cause, Voice::Coverage, |it, op| was_false(Some(it), op))
        };
        match (hindrance, self.listing.part) {
            (Hindrance::Rival(rival), Part::Ending(_)) => {
                format!(
                    "the ending {} came first ({})",
                    compiled.endings[rival as usize].name, compiled.origins.endings[rival as usize]
                )
            }
            (Hindrance::Rival(rival), _) => {
                format!("it lost to {} ({})", library.node(rival).label, library.node(rival).origin)
            }
            (Hindrance::Unmet(op), Part::Ending(id)) => {
                was_false(compiled.endings[id as usize].when.as_ref(), op)
            }
            (Hindrance::Unmet(op), Part::Reaction(id)) => {
                was_false(library.reactions[id as usize].when.as_ref(), op)
            }
            (Hindrance::Unmet(op), Part::Action(id)) => {
                was_false(model.action(id).when.as_ref(), op)
            }
            (Hindrance::Guarded(node, op), _) => barred(node, Cause::Guarded(op)),
            (Hindrance::RuledOut(node, op), _) => barred(node, Cause::RuledOut(op)),
            (Hindrance::Dormant(part, index, op), _) => {
                was_false(library.pursuits[part as usize][index as usize].when.as_ref(), op)
            }
            (Hindrance::Uncast(node), _) => barred(node, Cause::Uncast),
            (Hindrance::Unreachable(node), _) => barred(node, Cause::Unreachable),
            (Hindrance::Achieved, _) => "its \"done\" held already".into(),
            (Hindrance::Dropped, _) => "it was taken up, and then dropped".into(),
            (Hindrance::TakenUp, _) => "the story ended while it was being pursued".into(),
            (Hindrance::Cancelled, _) => "it was cancelled before it could start".into(),
            (Hindrance::Missing | Hindrance::Unmet(_), _) => {
                "it failed before it could start".into()
            }
        }
    }

    /// What to say if no story came so far as to turn it down.
    fn silence(
        &self,
        compiled: &Compiled,
        parents: &[Vec<NodeId>],
        is_covered: &dyn Fn(&NodeId) -> bool,
    ) -> String {
        let (library, name) = (&compiled.library, |action| &compiled.model.action(action).name);
        match self.listing.part {
            Part::Node(node) => {
                let siblings = parents[node as usize]
                    .iter()
                    .filter(|it| is_covered(it))
                    .flat_map(|&it| library.children(it));
                match siblings.take_while(|&&it| it != node).filter(|it| is_covered(it)).last() {
                    Some(&last) => format!(
                        "no story got past {} ({})",
                        library.node(last).label,
                        library.node(last).origin
                    ),
                    None => "nobody came to it".into(),
                }
            }
            Part::Reaction(id) => format!(
                "nobody who has it perceived any {} that fits",
                name(library.reactions[id as usize].on.action)
            ),
            Part::Ending(id) => match &compiled.endings[id as usize].on {
                Some(on) => format!("no {} fitted its pattern", name(on.action)),
                None => "no story came to its end".into(),
            },
            Part::Goal(id) => {
                let pooled = &compiled.spec.pool.goals[id as usize];
                let never = match &pooled.condition {
                    Some(it) => format!("\"{}\" never held of", it.source.text),
                    None => "it never had".into(),
                };
                // A cast that has reached the goal already is not taken up.
                let unmet = match (&pooled.goal.when, &pooled.goal.event) {
                    (Some(it), None) => {
                        format!(" and for which \"{}\" was not true already", it.source.text)
                    }
                    _ => String::new(),
                };
                format!("{never} a cast that was free{unmet}, or not while the pool had room")
            }
            Part::Line(id) => match &compiled.model.line(id).when {
                Some(when) => format!("no story came to it while \"{}\" held", when.source.text),
                None => "no story came to it".into(),
            },
            Part::Action(id) if compiled.model.action(id).is_pattern => {
                "no story matched it".into()
            }
            Part::Action(id) => match compiled.spec.event_spec(id) {
                Some(event) => match &event.trigger {
                    Some(trigger) => {
                        format!(
                            "\"{}\" never held, or not while it could start",
                            trigger.source.text
                        )
                    }
                    None => "the director never needed it".into(),
                },
                None => "nobody tried it".into(),
            },
        }
    }
}
