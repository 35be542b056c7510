//! Puts acts, failures and faults in a writer's own words.

use crate::{Error, ErrorKind, compiled::Compiled};
use greenroom_agents::{NodeId, NodeOp};
use greenroom_text::Phrasebook;
use greenroom_world::{
    Act, Cause, Expr, Failure, Fault, Journal, Model, OpId, Origin, Reason, Thing, Tick, Value,
    World,
    limits::{self, Culprit, Limit},
};
use std::ops::Range;

/// A length of time as a clock shows it, as in `1:05`.
pub fn minutes_and_seconds(seconds: f64) -> String {
    match seconds as u64 {
        whole @ 3600.. => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
        whole => format!("{}:{:02}", whole / 60, whole % 60),
    }
}

/// The story time of a tick, as in `1:05`.
pub fn clock(model: &Model, tick: Tick) -> String {
    minutes_and_seconds((tick / model.ticks_per_second).into())
}

/// Why an act failed, as a clause.
pub fn failure(model: &Model, world: &World, act: Option<&Act>, failure: Failure) -> String {
    let (action, book) = (act.map(|act| model.action(act.action)), Phrasebook::of(model, world));
    let (when, succeeds) =
        action.map(|it| (it.when.as_ref(), it.succeeds.as_ref())).unwrap_or_default();
    let (name, sought, detail) = match failure {
        Failure::Missing(thing) => ("why_missing", Some(thing), ""),
        Failure::Inert(who) => ("why_inert", Some(who), ""),
        Failure::Blocked(thing) => ("why_blocked", Some(thing), ""),
        Failure::Unmet(op) => ("why_unmet", None, when.map_or("", |it| it.text_of(op))),
        Failure::Unsuccessful(op) => {
            ("why_unsuccessful", None, succeeds.map_or("", |it| it.text_of(op)))
        }
        Failure::Behavior => ("why_behavior", None, ""),
        Failure::TimedOut => ("why_timed_out", None, ""),
        Failure::Engine(excuse) | Failure::Hindered(Some(excuse)) => {
            match world.engine.excuse(excuse) {
                "" => ("why_engine", None, ""),
                why => ("why_engine_said", None, why),
            }
        }
        Failure::Unthought => ("why_unthought", None, ""),
        Failure::Unanswered | Failure::Hindered(None) => ("why_unanswered", None, ""),
    };
    // Greenroom's own sentences are for the writer, who knows things by their names. Any others are for a player.
    if !book.is_reworded(name) {
        return book.prose(name, &["", sought.map_or("", |it| &world.def(it).name), detail], 1);
    }
    let tried = act.map(|act| match book.has_words_for(act.action) {
        true => book.infinitive(act),
        false => world.notation(model).act(act),
    });
    let who = act.map(|act| book.label(world.lead_of(act))).unwrap_or_default();
    let what = sought.map(|it| book.label(it)).or(tried).unwrap_or_default();
    book.prose(name, &[&who, &what, detail], 1)
}

/// Why a character is stuck. It names no file or line, so that an edit elsewhere leaves the journal alone.
pub fn reasons(
    compiled: &Compiled,
    world: &World,
    journal: &Journal,
    reasons: &Range<u32>,
) -> String {
    let reasons = &journal.reasons[reasons.start as usize..reasons.end as usize];
    let reasons: Vec<String> = reasons.iter().map(|kept| reason(compiled, world, kept)).collect();
    if reasons.is_empty() {
        Phrasebook::of(&compiled.model, world).prose("why_nothing_left", &[], 1)
    } else {
        reasons.join("; ")
    }
}

fn reason(compiled: &Compiled, world: &World, &Reason { node, act, cause }: &Reason) -> String {
    let model = &compiled.model;
    let label = || compiled.library.node(node).label.to_string();
    let what = act.map_or_else(label, |known| world.notation(model).act(&known));
    let book = Phrasebook::of(model, world);
    let say = |name: &str, detail: &str| book.prose(name, &["", &what, detail], 1);
    let voice = Voice::Journal { world, act, say: &say };
    word_cause(compiled, node, cause, voice, |when, op| say("why_needs", when.text_of(op)))
}

/// Who is telling why a plan's node cannot be taken.
#[derive(Clone, Copy)]
pub enum Voice<'a> {
    /// The journal, whose sentences can be reworded and translated.
    Journal {
        /// The world at the time.
        world: &'a World,
        /// The node's act, if it has one.
        act: Option<Act>,
        /// Gives the engine's sentence of this name about the node, with this detail.
        say: &'a dyn Fn(&str, &str) -> String,
    },
    /// `why` and the studio, which speak of one decision, under a line that names the node.
    Decision {
        /// The world at the time.
        world: &'a World,
        /// The node's act, if it has one.
        act: Option<Act>,
    },
    /// A rehearsal's coverage, which speaks of many stories that are over.
    Coverage,
}

/// Why a plan's node cannot be taken. Every [`Cause`] is worded here, but for a conjunct that is false, which `unmet` words.
pub fn word_cause(
    compiled: &Compiled,
    id: NodeId,
    cause: Cause,
    voice: Voice,
    unmet: impl FnOnce(&Expr, OpId) -> String,
) -> String {
    use Voice::{Coverage, Decision, Journal};
    let (model, node) = (&compiled.model, compiled.library.node(id));
    let label = &node.label;
    match (cause, voice) {
        (Cause::Guarded(op), _) => node.when.as_ref().map_or_else(String::new, |it| unmet(it, op)),
        (Cause::RuledOut(op), _) => {
            let NodeOp::Do(act) = &node.op else { return String::new() };
            model.action(act.action).when.as_ref().map_or_else(String::new, |it| unmet(it, op))
        }
        (Cause::Failed(how), Journal { world, act, say }) => {
            say("why_failed", &failure(model, world, act.as_ref(), how))
        }
        (Cause::Failed(how), Decision { world, act }) => {
            format!("it has failed: {}", failure(model, world, act.as_ref(), how))
        }
        (Cause::Failed(_), Coverage) => format!("{label} had failed"),
        (Cause::Uncast, Journal { say, .. }) => say("why_uncast", ""),
        (Cause::Uncast, Decision { .. }) => "there is nobody and nothing to fill its roles".into(),
        (Cause::Uncast, Coverage) => format!("{label} had nobody and nothing to fill its roles"),
        (Cause::Unreachable, Journal { say, .. }) => say("why_unreachable", ""),
        (Cause::Unreachable, Decision { .. }) => "there is no open way there".into(),
        (Cause::Unreachable | Cause::GaveUp(_), Coverage) => {
            format!("the search found no way to {label}")
        }
        (Cause::GaveUp(Limit::SearchRecursion), Journal { say, .. }) => {
            say("why_too_deep", &limits::SEARCH_RECURSION.to_string())
        }
        (Cause::GaveUp(limit), Journal { .. }) => {
            format!("the search in {} gave up at {limit}", within(compiled, id))
        }
        (Cause::GaveUp(limit), Decision { .. }) => format!("the search gave up at {limit}"),
    }
}

/// The plan that a node is in.
fn within(compiled: &Compiled, node: u32) -> String {
    format!("the plan \"{}\"", compiled.library.plan(compiled.library.node(node).plan).name)
}

/// What reached a limit, and what came of that. Like a character's reasons, it names no file or line.
pub fn limit(
    compiled: &Compiled,
    world: &World,
    (limit, who, culprit): (Limit, Thing, Culprit),
) -> String {
    let (model, name) = (&compiled.model, &world.def(who).name);
    let what = match culprit {
        Culprit::Node(node) => format!("{name}'s search in {}", within(compiled, node)),
        Culprit::Act(act) => world.notation(model).act(&act),
        Culprit::Pattern(action) => format!("the pattern \"{}\"", model.action(action).name),
        Culprit::Expectation(test, index) => {
            compiled.tests[test as usize].expectations[index as usize].text.clone()
        }
        Culprit::Nothing if who.is_some() => name.to_string(),
        Culprit::Nothing => match limit {
            Limit::Excuses | Limit::ExcuseLetters => "the engine".into(),
            Limit::WayLength => "an effect".into(),
            _ => "the director".into(),
        },
    };
    format!("{what} reached {limit}, so {}", limit.consequence())
}

/// Where what reached a limit is written, if it is one thing.
pub fn origin(compiled: &Compiled, culprit: Culprit) -> Option<&Origin> {
    match culprit {
        Culprit::Nothing => None,
        Culprit::Node(node) => Some(&compiled.library.node(node).origin),
        Culprit::Act(Act { action, .. }) | Culprit::Pattern(action) => {
            compiled.origins.actions.get(action.index())
        }
        Culprit::Expectation(test, index) => {
            Some(&compiled.tests[test as usize].expectations[index as usize].origin)
        }
    }
}

/// Says that a search has met a negative cost, and what to do.
fn negative(what: &str, cost: Option<&Expr>, value: Value, search: &str) -> String {
    let (origin, text) =
        cost.map(|it| (it.source.origin.to_string(), &*it.source.text)).unwrap_or_default();
    format!(
        "the cost of {what} comes to {}, and {search} cannot take a negative one:\n  {origin}: cost=\"{text}\"\nadd as much to each alternative as keeps them all at 0 or more, or write max(0, …)",
        value.number()
    )
}

/// The error for a fault that has stopped a story, with its place in the scenario.
pub fn fault(compiled: &Compiled, world: &World, fault: &Fault) -> Error {
    let (library, notation) = (&compiled.library, world.notation(&compiled.model));
    let node = |&id: &u32| {
        let node = library.node(id);
        format!("\n  {}: {}, in {}", node.origin, node.label, within(compiled, id))
    };
    let reaction = |&index: &u32| {
        let reaction = &library.reactions[index as usize];
        format!("\n  {}: the reaction \"{}\"", reaction.origin, reaction.name)
    };
    let name = |who: &Thing| &world.def(*who).name;
    let advice = "\ngive an action in it a \"takes\", or add a <wait>; an act takes no time if its \"done\" holds already, or if a reaction cancels it as it starts";
    let message = match fault {
        Fault::PlanLoop { who, nodes } => format!(
            "{} goes round a loop that takes no story time:{}{advice}",
            name(who),
            nodes.iter().map(node).collect::<String>()
        ),
        Fault::ReactionLoop { reactions } => format!(
            "reactions set each other off in a loop that takes no story time:{}{advice}",
            reactions.iter().map(reaction).collect::<String>()
        ),
        Fault::PlanTooDeep { who, node: id } => format!(
            "{}'s plan recursion goes past the limit of {} nodes deep:{}",
            name(who),
            limits::PLAN_DEPTH,
            node(id)
        ),
        Fault::NegativeNodeCost { who, node, cost } => {
            let node = library.node(*node);
            let what = format!("{}'s {}", name(who), node.label);
            negative(&what, node.cost.as_ref(), *cost, "a full search") + ", or search in real time"
        }
        Fault::NegativeEventCost(event, cost) => {
            let expr = compiled.spec.event_spec(event.action).and_then(|it| it.cost.as_ref());
            negative(&notation.act(event), expr, *cost, "the director's search")
        }
        Fault::EventLoop(event) => format!(
            "events set each other off in a loop that takes no story time, {} among them\ngive one of them a line, a <wait> or an act that takes time",
            notation.act(event)
        ),
        Fault::GoalLoop(goal) => format!(
            "goals end and are wanted again in a loop that takes no story time, {} among them\na \"missed\" effect must not make someone want a goal that is overdue",
            notation.topic(goal)
        ),
        Fault::TooManyEvents(event) => format!(
            "with \"{}\", the ways to cast events go past the limit of {}; give its roles narrower kinds, or take some as a <group>",
            compiled.model.action(*event).name,
            limits::GROUND_EVENTS
        ),
        Fault::Tree { act, node, why } => {
            let (act, (element, origin)) = (notation.act(act), &**node);
            format!("the behavior of {act} cannot go on:\n  {origin}: <{element}>: {why}")
        }
        Fault::TooManyReactions { reaction: index } => format!(
            "reactions go past the limit of {} in one tick, with no story time between them:{}",
            limits::REACTIONS_IN_A_TICK,
            reaction(index)
        ),
    };
    Error::new(ErrorKind::Fault, format!("at {}, {message}", clock(&compiled.model, world.now)))
}

/// Which day a time on the story's clock falls in, and its hours and minutes.
pub fn time_of_day(time: f64) -> (u32, String) {
    let (days, seconds) = greenroom_world::day_and_time(time);
    let minutes = ((seconds + 1e-3) / 60.0) as u32;
    (days as u32 + 1, format!("{:02}:{:02}", minutes / 60, minutes % 60))
}
