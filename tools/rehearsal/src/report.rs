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

/// All that a rehearsal has found.
#[derive(Serialize)]
pub struct Report {
    format: &'static str,
    version: u32,
    /// The scenario's title.
    pub title: String,
    /// The first and last of the seeds that were asked for.
    pub seeds: [u64; 2],
    /// The runs of seeds that were played.
    pub seeds_done: Vec<[u64; 2]>,
    /// Whether every seed was played.
    pub complete: bool,
    /// How many stories were played.
    pub stories: u64,
    /// Whether a player tried to break them.
    pub heckled: bool,
    /// The percentage by which durations strayed.
    pub jitter_percent: u8,
    /// The percentage of cues that were failed.
    pub fail_cues_percent: u8,
    /// How often each ending was reached.
    pub endings: Vec<Ending>,
    /// How long the stories were.
    pub length: Length,
    /// How many of the stories differ.
    pub distinct_stories: Distinct,
    /// The common ways through the story.
    pub paths: Paths,
    /// What was seen of each kind of part.
    pub coverage: Vec<Coverage>,
    /// What was seen of each plan.
    pub plans: Vec<Plan>,
    /// The faults, notes and gaps.
    pub findings: Vec<Finding>,
    /// The stories that `--find` matched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<Found>,
    /// What has changed from the scenario of `--against`.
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
    /// The report of an error that says `error`.
    pub fn new(error: &'a str) -> Self {
        Self { format: FORMAT, version: stored::version(FORMAT), complete: false, error }
    }
}

/// Some of the stories, as a number and a fraction.
#[derive(Clone, Serialize)]
pub struct Share {
    /// How many they are.
    pub stories: u64,
    /// Their fraction of all.
    pub share: f64,
    /// The bounds of that fraction, at 95% confidence.
    pub interval: [f64; 2],
}

/// A story that shows something.
#[derive(Clone, Serialize)]
pub struct Example {
    /// Its seed.
    pub seed: u64,
    /// The player's acts, each at a whole second.
    pub moves: Vec<(u32, String)>,
    /// The time at which it shows that.
    pub seconds: f64,
    /// The command that plays it.
    pub command: String,
}

/// How often one ending was reached.
#[derive(Serialize)]
pub struct Ending {
    /// The ending's name, or none for the stories that came to no ending.
    pub name: Option<String>,
    /// The stories that reached it.
    #[serde(flatten)]
    pub share: Share,
    /// One of those stories.
    pub example: Option<Example>,
}

/// How long the stories were, in seconds.
#[derive(Serialize)]
pub struct Length {
    /// The shortest story's length.
    pub shortest: f64,
    /// The mean length.
    pub mean: f64,
    /// The longest story's length.
    pub longest: f64,
    /// The median, in whole seconds. Over four minutes it is up to 1% short.
    pub median: u32,
    /// The 95th percentile, as exact as the median.
    pub percentile_95: u32,
    /// Lengths, each with how many stories had it.
    pub histogram: Vec<(u32, u64)>,
}

/// How many of the stories differ.
#[derive(Serialize)]
pub struct Distinct {
    /// The number of different stories.
    pub count: u64,
    /// Whether there were too many to count exactly.
    pub is_estimate: bool,
}

/// The common ways through the story.
#[derive(Serialize)]
pub struct Paths {
    /// How many stories they are taken from. If that is not all, they are an estimate.
    pub sample: u64,
    /// Whether the sample is less than all of the stories.
    pub is_estimate: bool,
    /// The paths that the most stories took.
    pub common: Vec<Path>,
}

/// One way through the story.
#[derive(Serialize)]
pub struct Path {
    /// The acts that tell it from the others, in order.
    pub beats: Vec<String>,
    /// The ending that it comes to.
    pub ending: Option<String>,
    /// How many stories of the sample took it.
    pub stories: u64,
}

/// What was seen of one kind of part, such as lines.
#[derive(Serialize)]
pub struct Coverage {
    /// The kind's name.
    pub kind: &'static str,
    /// How many of its parts were seen.
    pub covered: usize,
    /// Each of its parts.
    pub items: Vec<Item>,
}

/// One part of a scenario, and how often it was seen.
#[derive(Serialize)]
pub struct Item {
    /// What it is called.
    pub name: String,
    /// Where it is written.
    pub at: String,
    /// How many stories had it.
    pub stories: u64,
}

/// What was seen of one plan.
#[derive(Serialize)]
pub struct Plan {
    /// The plan's name.
    pub name: String,
    /// Its nodes, each before those under it.
    pub nodes: Vec<Node>,
}

/// One node of a plan, and how often it was taken.
#[derive(Serialize)]
pub struct Node {
    /// How many nodes it lies under.
    pub depth: usize,
    /// Its name, place and count.
    #[serde(flatten)]
    pub item: Item,
}

/// How much a finding matters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Something that is wrong.
    Fault,
    /// Something that a writer may have meant.
    Note,
    /// Something that no story covered.
    Gap,
}

/// A fault, a note or a gap.
#[derive(Serialize)]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// What sort it is, in one word.
    pub kind: String,
    /// Where its cause is written.
    pub at: Option<String>,
    /// What is wrong, in a writer's words.
    pub message: String,
    /// How many stories showed it.
    pub stories: u64,
    /// The story with the fewest moves that shows it.
    pub example: Example,
    /// A `<test>` that fails until it is mended.
    pub test: Option<String>,
}

/// The stories that have a pattern in them.
#[derive(Serialize)]
pub struct Found {
    /// The pattern, as it was given.
    pub pattern: String,
    /// How many have it.
    #[serde(flatten)]
    pub share: Share,
    /// Some of those stories.
    pub examples: Vec<Example>,
}

/// What an edit has done to a scenario's stories.
#[derive(Serialize)]
pub struct Against {
    /// The stories whose journal is not what it was.
    pub changed: Share,
    /// Where the lowest seed that has changed first does so.
    pub first_difference: Option<Difference>,
    /// How often each ending was reached, before and after.
    pub endings: Vec<Shift>,
    /// What is covered and was not.
    pub gained: Vec<String>,
    /// What was covered and is not.
    pub lost: Vec<String>,
}

/// How often one ending was reached, before and after an edit.
#[derive(Serialize)]
pub struct Shift {
    /// The ending's name, or none for the stories that came to no ending.
    pub name: Option<String>,
    /// The stories that reached it before.
    pub before: Share,
    /// The stories that reach it now.
    pub after: Share,
}

/// Where a story first goes otherwise than it did before an edit.
#[derive(Serialize)]
pub struct Difference {
    /// The story.
    pub example: Example,
    /// The old journal's entry there, or none if it has no more.
    pub before: Option<String>,
    /// The new journal's entry there, or none if it has no more.
    pub after: Option<String>,
}

/// How commands are written for the user's shell.
pub struct Shell<'a> {
    /// The scenario, as one word.
    pub scenario: &'a str,
    /// Makes any text into one word of a command.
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
            version: stored::version(FORMAT),
            title: self.production.scenario.title().into(),
            seeds,
            seeds_done: part.done.0.clone(),
            complete,
            stories: tally.played,
            heckled: settings.heckles,
            jitter_percent: settings.roughness.jitter,
            fail_cues_percent: settings.roughness.fail_cues,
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
        let moves = take.moves.iter().map(|(second, act)| {
            format!(" --move {}", (self.shell.quote)(&format!("{second}s {act}")))
        });
        format!(
            "--seed {}{}{}",
            take.seed,
            self.production.roughness.options(),
            moves.collect::<String>()
        )
    }

    pub(crate) fn example(&self, take: &Take, tick: Tick) -> Example {
        let length = self.production.seconds.map(|it| format!(" --for {it}s")).unwrap_or_default();
        let command =
            format!("greenroom run {} {}{length}", self.shell.scenario, self.options(take));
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
