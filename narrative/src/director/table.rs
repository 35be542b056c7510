//! The policy for a whole plan, for a writer to read, and the holes in it.

pub use super::explorer::Interval;
use super::{
    explorer::{Case, Explorer, Order, Row},
    forecast::Forecast,
    inquiry::Meter,
    links::Link,
    plan::{DirectorPlan, Step},
    response::Exception,
    sandbox::Sandbox,
    stakes::Stake,
};

use crate::{DirectorView, NoPlan, cache::PlanCache};
use alloc::{format, string::String, vec::Vec};
use greenroom_world::{Act, limits};

/// How many exceptions in a row are tried for one that leaves no plan, and with how much work in all.
const AUDIT_DEPTH: u32 = 3;
const AUDIT_WORK: u64 = 150_000_000;

/// One exception, and what would be done about it the first time.
pub struct Entry {
    /// The player's act.
    pub act: Act,
    /// When it is an exception.
    pub interval: Interval,
    /// Whether its conditions can be met as the interval begins.
    pub is_possible: bool,
    /// The link that it breaks, if one can be named.
    pub threat: Option<Link>,
    /// The failure modes and the bystander's act that could be played, the least costly first. Empty if it is accommodated.
    pub instead: Vec<Act>,
    /// The failure modes that would break a link themselves, each with the step that needs it.
    pub unusable: Vec<(Act, Option<Act>)>,
    /// The plan that would follow if it happened, or why there would be none.
    pub sequel: Result<Vec<Act>, String>,
}

/// The policy for a plan: each exception that the player could raise, and the response to it.
pub struct Table {
    /// The plan's causal links.
    pub links: Vec<Link>,
    /// The exceptions, by interval.
    pub entries: Vec<Entry>,
    /// Why it may lack entries, if it may.
    pub omission: Option<String>,
}

/// An act after which there can be no plan, and for which no failure mode could be played.
pub struct Hole {
    /// The exceptions that lead up to the act, and then the act.
    pub acts: Vec<Act>,
    /// Why no plan can follow.
    pub why: String,
}

fn plan_of(view: DirectorView, cache: &mut PlanCache, events: &[Act]) -> DirectorPlan {
    let mut plan = DirectorPlan::of(events.iter().copied().map(Step::waiting));
    plan.reached = Forecast::of(view, cache, &plan).outset().reached;
    plan
}

fn instead(view: DirectorView, exception: &Exception) -> Vec<Act> {
    let weights = &view.spec.mediation.weights;
    let scored =
        exception.responses.iter().filter_map(|it| Some((it.score(weights, &[]), it.mode?)));
    let mut modes = Vec::from_iter(scored.filter(|_| exception.intervenes(view, &[])));
    modes.sort_by(|a, b| a.0.total_cmp(&b.0));
    modes.into_iter().map(|(_, act)| act).collect()
}

impl Table {
    /// Works out the table for a plan that begins now.
    pub fn of(story: &mut Sandbox, events: &[Act]) -> Self {
        let (mut cache, mut entries) = (PlanCache::default(), Vec::new());
        let plan = plan_of(story.view(), &mut cache, events);
        let mut explorer =
            Explorer::new(story.view().world.seed, &[Stake::whole(&plan)], Order::Fair, 1);
        while !explorer.is_done() {
            if let Ok(Some(row)) = explorer.step(story, &mut cache, &mut Meter::endless()) {
                let Row { case: Case { act, interval, .. }, is_possible, exception } = row;
                entries.push(Entry {
                    act,
                    interval,
                    is_possible,
                    threat: exception.threat.map(|(link, _)| link),
                    instead: instead(story.view(), &exception),
                    sequel: exception
                        .accommodation()
                        .first()
                        .map(DirectorPlan::waiting)
                        .ok_or_else(|| exception.loss.unwrap_or_default().why),
                    unusable: exception.unusable,
                });
            }
        }
        entries.sort_by_key(|entry| (entry.interval, entry.act));
        let links = Forecast::of(story.view(), &mut cache, &plan).links();
        Self { links, entries, omission: omission(&explorer) }
    }
}

/// The limit that has kept an explorer from trying every exception, if one has.
fn omission(explorer: &Explorer) -> Option<String> {
    let casts = format!("an action is past the limit of {} casts", limits::POLICY_ACTS);
    let work = format!("they are past the limit of {AUDIT_WORK} units of work");
    explorer.is_cut.then_some(casts).or((!explorer.is_done()).then_some(work))
}

/// Looks for holes in a plan's policy. Gives one for each action that has any, and why not every exception was tried, if not.
pub fn holes(story: &mut Sandbox, events: &[Act]) -> (Vec<Hole>, Option<String>) {
    let (mut cache, mut holes, mut gave_up) = (PlanCache::default(), Vec::new(), None);
    let plan = plan_of(story.view(), &mut cache, events);
    let mut explorer =
        Explorer::new(story.view().world.seed, &[Stake::whole(&plan)], Order::Fair, AUDIT_DEPTH);
    while !explorer.is_done() && explorer.work + cache.work < AUDIT_WORK {
        if let Ok(Some(Row { case, exception, .. })) =
            explorer.step(story, &mut cache, &mut Meter::endless())
            && exception.responses.is_empty()
            && let Some(NoPlan { why, limit }) = exception.loss
        {
            if limit.is_some() {
                gave_up = Some(why);
            } else {
                holes.push(Hole { acts: case.branch.acts().chain([case.act]).collect(), why });
                explorer.ignored.push(case.act.action);
            }
        }
    }
    (holes, omission(&explorer).or(gave_up))
}
