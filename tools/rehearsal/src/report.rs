//! A rehearsal in words and figures. `docs/rehearsal.md` describes its JSON.

use crate::{
    Part, Production, Rehearsal, Take,
    catalogue::KINDS,
    coverage, diff, findings, flow,
    shard::{FORMAT, Sealed},
    sketch::{Count, Merge, interval, rounded},
    tally::Tally,
};
use greenroom_agents::{NodeId, NodeOp};
use greenroom_runtime::stored;
use greenroom_world::Tick;
use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    format: &'static str,
    version: u32,
    pub title: String,
    /// Those that were asked for, and those that were played.
    pub seeds: [u64; 2],
    pub seeds_done: Vec<[u64; 2]>,
    pub complete: bool,
    pub stories: u64,
    pub heckled: bool,
    pub jitter_percent: u8,
    pub endings: Vec<Ending>,
    pub length: Length,
    pub distinct_stories: Distinct,
    pub paths: Paths,
    pub coverage: Vec<Coverage>,
    pub plans: Vec<Plan>,
    pub findings: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<Found>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
    /// What `--merge` reads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Sealed>,
}

/// What takes the place of an earlier report when a rehearsal cannot be held.
#[derive(Serialize)]
pub struct Failed<'a> {
    format: &'static str,
    version: u32,
    complete: bool,
    error: &'a str,
}

impl<'a> Failed<'a> {
    pub fn new(error: &'a str) -> Self {
        Self { format: FORMAT, version: stored::VERSION, complete: false, error }
    }
}

#[derive(Clone, Serialize)]
pub struct Share {
    pub stories: u64,
    pub share: f64,
    /// At 95% confidence.
    pub interval: [f64; 2],
}

/// A story that shows something.
#[derive(Clone, Serialize)]
pub struct Example {
    pub seed: u64,
    pub moves: Vec<(u32, String)>,
    pub seconds: f64,
    pub command: String,
}

#[derive(Serialize)]
pub struct Ending {
    /// None for the stories that came to no ending.
    pub name: Option<String>,
    #[serde(flatten)]
    pub share: Share,
    pub example: Option<Example>,
}

/// In seconds.
#[derive(Serialize)]
pub struct Length {
    pub shortest: f64,
    pub mean: f64,
    pub longest: f64,
    /// These are whole seconds, and over four minutes are up to 1% short.
    pub median: u32,
    pub percentile_95: u32,
    pub histogram: Vec<(u32, u64)>,
}

#[derive(Serialize)]
pub struct Distinct {
    pub count: u64,
    pub is_estimate: bool,
}

#[derive(Serialize)]
pub struct Paths {
    /// How many stories they are taken from. If that is not all, they are an estimate.
    pub sample: u64,
    pub is_estimate: bool,
    pub common: Vec<Path>,
}

#[derive(Serialize)]
pub struct Path {
    pub beats: Vec<String>,
    pub ending: Option<String>,
    pub stories: u64,
}

#[derive(Serialize)]
pub struct Coverage {
    pub kind: &'static str,
    pub covered: usize,
    pub items: Vec<Item>,
}

#[derive(Serialize)]
pub struct Item {
    pub name: String,
    pub at: String,
    pub stories: u64,
}

#[derive(Serialize)]
pub struct Plan {
    pub name: String,
    /// Each before those under it.
    pub nodes: Vec<Node>,
}

#[derive(Serialize)]
pub struct Node {
    pub depth: usize,
    #[serde(flatten)]
    pub item: Item,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Fault,
    /// Something that a writer may have meant.
    Note,
    /// Something that no story covered.
    Gap,
}

#[derive(Serialize)]
pub struct Finding {
    pub severity: Severity,
    pub kind: String,
    pub at: Option<String>,
    pub message: String,
    /// How many stories showed it.
    pub stories: u64,
    pub example: Example,
    /// A `<test>` that fails until it is mended.
    pub test: Option<String>,
}

#[derive(Serialize)]
pub struct Found {
    pub pattern: String,
    #[serde(flatten)]
    pub share: Share,
    pub examples: Vec<Example>,
}

#[derive(Serialize)]
pub struct Against {
    /// The stories whose journal is not what it was.
    pub changed: Share,
    pub first_difference: Option<Difference>,
    pub endings: Vec<Shift>,
    /// What is covered and was not, and what was and is not.
    pub gained: Vec<String>,
    pub lost: Vec<String>,
}

#[derive(Serialize)]
pub struct Shift {
    pub name: Option<String>,
    pub before: Share,
    pub after: Share,
}

#[derive(Serialize)]
pub struct Difference {
    pub example: Example,
    /// The journal's entries there. None if it has no more.
    pub before: Option<String>,
    pub after: Option<String>,
}

/// How commands are written for the user's shell.
pub struct Shell<'a> {
    /// The scenario, as one word.
    pub scenario: &'a str,
    pub quote: fn(&str) -> String,
}

/// What is needed to put a tally in words.
pub(crate) struct Reporter<'a> {
    pub(crate) production: &'a Production,
    pub(crate) tally: &'a Tally,
    pub(crate) shell: &'a Shell<'a>,
}

impl Share {
    pub(crate) fn of(stories: u64, played: u64) -> Self {
        Self {
            stories,
            share: rounded(stories as f64 / played.max(1) as f64),
            interval: interval(stories, played),
        }
    }
}

impl Rehearsal {
    /// A fault is shrunk here, which plays some more stories.
    pub fn report(&self, part: &Part, shell: &Shell) -> Report {
        let (settings, tally) = (&self.settings, &part.tally);
        let (reporter, seeds) = (
            Reporter { production: &self.production, tally, shell },
            [*settings.seeds.start(), *settings.seeds.end()],
        );
        let (complete, (count, is_estimate)) = (part.done.0 == [seeds], tally.plots.distinct());
        let has_tried_everything = settings.heckles || !self.has_a_player();
        let mut findings = findings::of(&reporter);
        findings.extend(coverage::of(&reporter, complete && has_tried_everything));
        findings.sort_by_key(|it| it.severity);
        let found = |pattern: &String| Found {
            pattern: pattern.clone(),
            share: Share::of(tally.found, tally.played),
            examples: tally
                .finds
                .0
                .values()
                .map(|it| reporter.example(&it.first, it.moment.0))
                .collect(),
        };
        Report {
            format: FORMAT,
            version: stored::VERSION,
            title: self.production.scenario.title().into(),
            seeds,
            seeds_done: part.done.0.clone(),
            complete,
            stories: tally.played,
            heckled: settings.heckles,
            jitter_percent: settings.jitter,
            endings: reporter.endings(),
            length: reporter.length(),
            distinct_stories: Distinct { count: count.min(tally.played), is_estimate },
            paths: flow::of(&reporter),
            coverage: reporter.coverage(),
            plans: reporter.plans(),
            findings,
            found: settings.find.as_ref().map(found),
            against: self.old.as_ref().zip(part.old.as_ref()).map(
                |(production, (tally, changed))| {
                    diff::of(&reporter, &Reporter { production, tally, shell }, changed)
                },
            ),
            part: None,
        }
    }
}

impl Reporter<'_> {
    pub(crate) fn seconds(&self, ticks: Tick) -> f64 {
        (self.production.scenario.compiled().model.seconds(ticks) * 1000.0).round() / 1000.0
    }

    /// The options that make a command play a take.
    pub(crate) fn options(&self, take: &Take) -> String {
        let jitter =
            Some(self.production.jitter).filter(|&it| it > 0).map(|it| format!(" --jitter {it}%"));
        let moves = take.moves.iter().map(|(second, act)| {
            format!(" --move {}", (self.shell.quote)(&format!("{second}s {act}")))
        });
        format!("--seed {}{}", take.seed, jitter.into_iter().chain(moves).collect::<String>())
    }

    pub(crate) fn example(&self, take: &Take, tick: Tick) -> Example {
        let command = format!("greenroom run {} {}", self.shell.scenario, self.options(take));
        Example { seed: take.seed, moves: take.moves.clone(), seconds: self.seconds(tick), command }
    }

    /// The commonest first. Elements that share a name are one ending.
    pub(crate) fn endings(&self) -> Vec<Ending> {
        let written = &self.production.scenario.compiled().endings;
        let mut counts: Vec<(Option<&str>, Count)> = Vec::new();
        let unended = self.tally.endings.0.contains_key(&None).then_some(None);
        for index in (0..written.len() as u32).map(Some).chain(unended) {
            let name = index.map(|it| &*written[it as usize].name);
            let count = self.tally.endings.0.get(&index).cloned().unwrap_or_default();
            match counts.iter_mut().find(|(own, _)| {
                own.map(greenroom_syntax::fold) == name.map(greenroom_syntax::fold)
            }) {
                Some((_, own)) => own.merge(count),
                None => counts.push((name, count)),
            }
        }
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(count.stories));
        let ending = |(name, count): (Option<&str>, Count)| Ending {
            name: name.map(Into::into),
            share: Share::of(count.stories, self.tally.played),
            example: (count.stories > 0).then(|| self.example(&count.first, count.moment.0)),
        };
        counts.into_iter().map(ending).collect()
    }

    fn length(&self) -> Length {
        let Tally { played, ticks, extremes, lengths, .. } = self.tally;
        let percentile = |percent: u128| {
            let mut passed = 0;
            let found = lengths.0.iter().find(|(_, count)| {
                passed += u128::from(**count);
                passed * 100 >= u128::from(*played) * percent
            });
            found.map_or(0, |(seconds, _)| *seconds)
        };
        let (shortest, longest) = extremes.unwrap_or_default();
        Length {
            shortest: self.seconds(shortest),
            mean: self.seconds((ticks / u128::from(*played).max(1)) as Tick),
            longest: self.seconds(longest),
            median: percentile(50),
            percentile_95: percentile(95),
            histogram: lengths.0.iter().map(|(seconds, count)| (*seconds, *count)).collect(),
        }
    }

    pub(crate) fn coverage(&self) -> Vec<Coverage> {
        let listings = self.production.catalogue.list(self.production.scenario.compiled());
        let of_kind = |kind: &'static str| {
            let items = listings.iter().filter(|it| it.kind == kind);
            let items = items.map(|it| Item {
                name: it.name.clone(),
                at: it.origin.to_string(),
                stories: self.tally.covered[it.item as usize],
            });
            let items: Vec<Item> = items.collect();
            Coverage { kind, covered: items.iter().filter(|it| it.stories > 0).count(), items }
        };
        KINDS.into_iter().map(of_kind).filter(|it| !it.items.is_empty()).collect()
    }

    fn plans(&self) -> Vec<Plan> {
        let library = &self.production.scenario.compiled().library;
        let plan = |plan: &greenroom_agents::Plan| {
            let (mut nodes, mut pending): (_, Vec<(NodeId, usize)>) =
                (Vec::new(), vec![(plan.root, 0)]);
            while let Some((id, depth)) = pending.pop() {
                let node = library.node(id);
                let item = Item {
                    name: node.label.to_string(),
                    at: node.origin.to_string(),
                    stories: self.tally.covered[id as usize],
                };
                nodes.push(Node { depth, item });
                if !matches!(node.op, NodeOp::Call { .. }) {
                    pending
                        .extend(library.children(id).iter().rev().map(|&child| (child, depth + 1)));
                }
            }
            Plan { name: plan.name.to_string(), nodes }
        };
        library.plans.iter().map(plan).collect()
    }
}
