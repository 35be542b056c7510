//! The director's goals and settings.

use super::{Draft, cast::DeclaredThings, events::filters, named, only};
use greenroom_narrative::{Goal, GoalPool, PooledGoal, Post, Salience};
use greenroom_syntax::{Context, Element, Problem, Scope, Table};
use greenroom_world::{ActionId, KindId, Term, limits};

const FARE: f64 = 0.02;
/// For a goal of the pool that does not say.
const SECONDS_OF_REST: u32 = 30;
const SECONDS_TO_REACH: u32 = 600;

pub(super) fn define(draft: &mut Draft, things: &DeclaredThings) {
    let (cx, unwritten) = (draft.cx(), Element::default());
    let written = only(draft.report, draft.root, "director");
    let director = written.unwrap_or(&unwritten);
    let fare = cx.number(director, "metre", 0.0..=1_000.0).unwrap_or(FARE);
    let budget = super::budget::written(cx, director);
    let goals: Vec<Goal> =
        director.all("goal").filter_map(|it| goal(cx, it, Scope::default())).collect();
    let pool = only(cx.report, director, "pool").map(|it| pool(cx, it)).unwrap_or_default();
    let never = |element| cx.condition_at(element, "when", &Scope::default());
    let nevers = director.all("never").filter_map(never).collect();
    let mut posts = Vec::new();
    for element in draft.root.all("mark") {
        let Some((mark, watched)) = things.first_of(element).zip(element.get("watches")) else {
            continue;
        };
        let post = |(name, span)| {
            Some(Post { watched: cx.require_thing(name, span, KindId::THING)?, mark })
        };
        posts.extend(watched.words().filter_map(post));
    }
    let (most_goals, most_places) = (limits::GOALS, limits::DIRECTED_PLACES);
    if written.is_some()
        && (goals.len() + pool.goals.len() > most_goals || cx.model.set.places.len() > most_places)
    {
        let message =
            format!("a director has at most {most_goals} goals, and {most_places} places");
        cx.report.add(Problem::Limit, director.span, message);
    }
    let takes_a_mark = |action: &ActionId| matches!(&draft.out.model.action(*action).roles[..], [_, spot] if cx.fits(KindId::MARK, spot.kind));
    let stand_by = draft.out.names.actions.get("stand_by").filter(takes_a_mark);
    let weight = cx.number(director, "salience", 0.0..=1_000.0);
    let salience = cx.property(KindId::THING, "salience").zip(weight);
    let spec = &mut draft.out.spec;
    spec.salience = salience.map(|(field, weight)| Salience { field, weight });
    (spec.goals, spec.nevers, spec.posts, spec.stand_by) = (goals, nevers, posts, stand_by);
    (spec.pool, spec.fare, spec.budget) = (pool, fare, budget);
}

fn pool(cx: Context, element: &Element) -> GoalPool {
    let (mut names, mut goals) = (Table::new("goal of the pool"), Vec::new());
    for (element, (name, span)) in named(element, "goal") {
        names.declare(name, span, (), cx.report);
        goals.extend(pooled_goal(cx, element, name));
    }
    let most =
        cx.count(element, "most", limits::PURSUITS).map_or(limits::PURSUITS, |it| it as usize);
    GoalPool { goals, most }
}

fn pooled_goal(cx: Context, element: &Element, name: &str) -> Option<PooledGoal> {
    let roles = cx.role_list(element);
    let (scope, second) = (Scope::of(&roles), cx.model.ticks_per_second);
    let priority = cx.cost_at(element, "priority", &scope);
    if let Some((text, priority)) = element.get("priority").zip(priority.as_ref()) {
        cx.expect_within(
            text,
            priority,
            [0.0, f64::INFINITY],
            "a priority under 0 is the least that there is",
        );
    }
    let within = cx.duration(element, "within").unwrap_or(SECONDS_TO_REACH * second);
    if let Some(text) = element.get("within").filter(|_| within == 0) {
        cx.bad_value::<()>(text, "long enough to reach a goal in", "give it some time, as in 10m");
    }
    let pooled = PooledGoal {
        name: name.into(),
        origin: cx.report.origin(element.span),
        role_count: roles.len(),
        condition: cx.condition_at(element, "if", &scope),
        filters: filters(cx, element, &roles),
        priority,
        rest: cx.duration(element, "rest").unwrap_or(SECONDS_OF_REST * second),
        within,
        most: cx.count(element, "most", limits::PURSUITS).unwrap_or(1) as usize,
        goal: goal(cx, element, scope)?,
    };
    if let Some((text, pattern)) = element.get("event").zip(pooled.goal.event.as_ref()) {
        let terms = &pattern.terms;
        if (0..terms.len()).any(|at| terms[at] != Term::Any && terms[..at].contains(&terms[at])) {
            let hint = "each role of an event is filled by a different thing";
            cx.bad_value::<()>(text, "an event that can be cast", hint);
        }
    }
    Some(pooled)
}

/// `scope` has the roles that are cast before it is pursued.
fn goal(cx: Context, element: &Element, mut scope: Scope) -> Option<Goal> {
    let texts = Vec::from_iter(["event", "when"].iter().filter_map(|it| element.tidied(it)));
    if texts.is_empty() {
        cx.report.add(Problem::Missing, element.span, "a goal needs \"when\" or \"event\"");
    }
    let event = element.get("event").and_then(|text| {
        let pattern = cx.pattern(text, &mut scope)?;
        let is_event = cx.model.action(pattern.action).event.is_some()
            && pattern.phase == greenroom_world::Phase::Done;
        is_event.then_some(pattern).or_else(|| {
            cx.bad_value(
                text,
                "an event that is done",
                "the director can only bring about an <event>; put this act in one",
            )
        })
    });
    let when = cx.condition_at(element, "when", &scope);
    let deadline = cx.deadline(element, &Scope::default());
    Some(Goal { text: texts.join(" when ").into(), scope: scope.roles(), event, when, deadline })
}
