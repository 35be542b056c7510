//! Puts troubles in words, each with the least story that shows it.

use crate::{
    Take,
    detectors::Trouble,
    observer::Observer,
    report::{Finding, Reporter, Severity},
    shrink::shrink,
    sketch::Count,
};
use greenroom_runtime::explain::{self, clock};
use greenroom_script::escaped;
use greenroom_world::{ActionId, Event, Origin, Phase, Thing, Tick, limits::Culprit};
use std::collections::BTreeMap;

/// What a story that has a trouble shows when it is played again.
#[derive(Default)]
struct Evidence {
    since: Tick,
    who: Thing,
    /// The last word on why: the character's, the director's or the engine's.
    why: String,
    /// What first reached the limit, if that is the trouble.
    culprit: Option<Culprit>,
    /// How often each act, as a pattern would name it, came after the trouble began.
    acts: BTreeMap<String, u32>,
}

pub(crate) fn of(reporter: &Reporter) -> Vec<Finding> {
    let mut observer = Observer::new(reporter.production);
    reporter
        .tally
        .troubles
        .0
        .iter()
        .map(|(&trouble, count)| finding(reporter, &mut observer, trouble, count))
        .collect()
}

fn evidence(observer: &mut Observer, take: &Take, trouble: Trouble) -> Evidence {
    observer.replay(take);
    let case = observer.detectors.cases.iter().find(|(own, ..)| *own == trouble);
    let mut found = case.map_or_else(Evidence::default, |&(_, since, who)| Evidence {
        since,
        who,
        ..Evidence::default()
    });
    observer.watch(observer.production.open(take), &mut |story, out| {
        for (entry, told) in out.journal.entries.iter().zip(out.entries(story)) {
            let is_its_reason = match (&entry.event, trouble) {
                (Event::NoPlan { .. }, Trouble::Planless | Trouble::Thwarted) => true,
                (&Event::Limit { limit, culprit, .. }, Trouble::Limited(own))
                    if limit == own && found.culprit.is_none() =>
                {
                    found.culprit = Some(culprit);
                    true
                }
                (
                    Event::Stuck { who, plan: own, .. },
                    Trouble::Stuck { plan, .. } | Trouble::Stranded { plan, .. },
                ) => (*who, *own) == (found.who, plan),
                (
                    Event::Act { act, .. },
                    Trouble::Thrashing { action, .. } | Trouble::Looping { action, .. },
                ) => (act.performer(), act.action.0) == (found.who, action),
                _ => false,
            };
            found.why = told
                .why()
                .filter(|_| is_its_reason)
                .map_or(std::mem::take(&mut found.why), Into::into);
            let Event::Act { phase, act, .. } = entry.event else { continue };
            let counts = match trouble {
                Trouble::Thrashing { .. } | Trouble::Looping { .. } => {
                    is_its_reason && matches!(phase, Phase::Failed | Phase::Cancelled)
                }
                Trouble::Echoing { reaction } => {
                    let asked = story.scenario().compiled().library.reactions[reaction as usize]
                        .act
                        .as_ref();
                    phase == Phase::Started
                        && act.performer() == found.who
                        && asked.is_some_and(|it| it.action == act.action)
                }
                _ => phase == Phase::Done && entry.tick > found.since,
            };
            if let Some(name) = told.act().filter(|_| counts) {
                let phase =
                    if phase == Phase::Done { String::new() } else { format!("{} ", told.kind()) };
                *found.acts.entry(phase + name).or_default() += 1;
            }
        }
    });
    if let Some(error) = &observer.error {
        found.why = error.brief();
    }
    found
}

impl Evidence {
    fn commonest(&self) -> Vec<(&str, u32)> {
        let mut acts: Vec<_> =
            self.acts.iter().map(|(act, count)| (act.as_str(), *count)).collect();
        acts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        acts.truncate(3);
        acts
    }

    fn repeated(&self) -> String {
        let acts: Vec<String> =
            self.commonest().iter().map(|(act, count)| format!("{act} {count} times")).collect();
        acts.join(", ")
    }
}

fn finding(
    reporter: &Reporter,
    observer: &mut Observer,
    trouble: Trouble,
    count: &Count,
) -> Finding {
    let compiled = reporter.production.scenario.compiled();
    let take = if trouble.is_fault() {
        shrink(observer, &count.first, trouble)
    } else {
        count.first.clone()
    };
    let evidence = evidence(observer, &take, trouble);
    let (who, since, why) = (
        if evidence.who.is_some() {
            &*compiled.roster.get(evidence.who).name
        } else {
            "the director"
        },
        clock(&compiled.model, evidence.since),
        &evidence.why,
    );
    let plan = |plan: u32| {
        let plan = compiled.library.plan(plan);
        (&plan.name, Some(&compiled.library.node(plan.root).origin))
    };
    let action = |action: u32| Some(&compiled.origins.actions[ActionId(action).index()]);
    let because = if why.is_empty() { String::new() } else { format!(": {why}") };
    let (kind, at, message): (_, Option<&Origin>, _) = match trouble {
        Trouble::Broke(_) => ("error", None, why.clone()),
        Trouble::Limited(_) => {
            let at = evidence.culprit.and_then(|it| explain::origin(compiled, it));
            ("limit", at, format!("at {since}, {why}"))
        }
        Trouble::Planless => (
            "softlock",
            None,
            format!("the clock runs out, and the director has had no plan since {since}{because}"),
        ),
        Trouble::Stranded { plan: id, .. } => (
            "softlock",
            plan(id).1,
            format!(
                "the clock runs out, and {who} has been stuck in {} since {since}{because}",
                plan(id).0
            ),
        ),
        Trouble::Standstill => (
            "softlock",
            None,
            format!("the clock runs out, and nobody has changed anything since {since}"),
        ),
        Trouble::Circling => (
            "livelock",
            None,
            format!(
                "the clock runs out, with nothing new since {since}, but {}",
                evidence.repeated()
            ),
        ),
        Trouble::Overrun => (
            "overrun",
            None,
            "the clock runs out while the story is still going somewhere; is its length too short?"
                .into(),
        ),
        Trouble::Thrashing { action: id, .. } => (
            "livelock",
            action(id),
            format!(
                "from {since} to the end, {who} gets nowhere: {}{because}",
                evidence.repeated()
            ),
        ),
        Trouble::Echoing { reaction } => {
            let reaction = &compiled.library.reactions[reaction as usize];
            let message = format!(
                "reactions keep answering each other, \"{}\" among them: {}",
                reaction.name,
                evidence.repeated()
            );
            ("livelock", Some(&reaction.origin), message)
        }
        Trouble::AwaitsPlayer => {
            ("waiting", None, "the clock runs out while the story is waiting for the player".into())
        }
        Trouble::Thwarted => {
            ("no plan", None, format!("the director has no plan from {since} to the end{because}"))
        }
        Trouble::Stuck { plan: id, .. } => (
            "stuck",
            plan(id).1,
            format!("{who} is stuck in {} from {since} to the end{because}", plan(id).0),
        ),
        Trouble::Looping { action: id, .. } => (
            "looping",
            action(id),
            format!("from {since}, {who} tries again and again: {}{because}", evidence.repeated()),
        ),
        Trouble::Searching { .. } => (
            "searching",
            None,
            format!(
                "from {since} to the end, {who} stands and thinks, in a full search that is never finished"
            ),
        ),
        Trouble::Idle { .. } => {
            ("idle", None, format!("from {since}, {who} does nothing for over half of the story"))
        }
    };
    let expectation = match (trouble, evidence.commonest().first()) {
        (Trouble::Thrashing { .. } | Trouble::Echoing { .. }, Some((act, count))) => {
            format!("finally=\"{}\"", escaped(&format!("times({act}) under {}", count.div_ceil(2))))
        }
        // Any test fails whose story reaches a limit.
        (Trouble::Limited(_), _) => "finally=\"true\"".into(),
        _ if compiled.endings.is_empty() || reporter.production.seconds.is_some() => {
            "ending=\"none\"".into()
        }
        _ => "ending=\"none\" share=\"0%\"".into(),
    };
    Finding {
        severity: if trouble.is_fault() { Severity::Fault } else { Severity::Note },
        kind: kind.into(),
        at: at.map(Origin::to_string),
        message,
        stories: count.stories,
        example: reporter.example(&take, evidence.since),
        test: trouble.is_fault().then(|| test(reporter, kind, &take, &expectation)),
    }
}

fn test(reporter: &Reporter, kind: &str, take: &Take, expectation: &str) -> String {
    let moves = take
        .moves
        .iter()
        .map(|(second, act)| format!("  <player at=\"{second}s\" does=\"{}\"/>\n", escaped(act)));
    let (seed, roughness, moves) =
        (take.seed, reporter.production.roughness.attributes(), moves.collect::<String>());
    let length =
        reporter.production.seconds.map(|it| format!(" for=\"{it}s\"")).unwrap_or_default();
    // Two findings may have one seed, and no two tests may have one name.
    let mark = greenroom_world::hash_text(&[&*moves, expectation].concat()) as u16;
    format!(
        "<test name=\"no {kind} on seed {seed} ({mark:04x})\" seeds=\"{seed}\"{roughness}{length}>\n{moves}  <expect {expectation}/>\n</test>"
    )
}
