//! The director's goals and settings.

use super::{Draft, cast::DeclaredThings, only};
use greenroom_narrative::Goal;
use greenroom_syntax::{Context, Element, Luck, Problem, Scope, Text, tidy};
use greenroom_world::{ActionId, KindId, limits};

const FARE: f64 = 0.02;
/// In thousands of units of work.
const BUDGET: u32 = 200;

pub(super) fn define(draft: &mut Draft, things: &DeclaredThings) {
    let (director, cx) = (only(draft.report, draft.root, "director"), draft.cx());
    let fare =
        director.and_then(|director| cx.number(director, "metre", 0.0..=1_000.0)).unwrap_or(FARE);
    let budget = director
        .and_then(|director| cx.count(director, "budget", (limits::DIRECTOR_WORK / 1_000) as usize))
        .unwrap_or(BUDGET);
    let children = |tag| director.into_iter().flat_map(move |director| director.all(tag));
    let goals: Vec<Goal> = children("goal").filter_map(|it| goal(cx, it)).collect();
    let nevers = children("never")
        .filter_map(|never| cx.condition(never.get("when")?, &Scope::default(), Luck::Barred))
        .collect();
    let mut posts = Vec::new();
    for (mark, watched) in draft
        .root
        .all("mark")
        .filter_map(|mark| Some((things.first_of(mark)?, mark.get("watches")?)))
    {
        let things = watched
            .words()
            .filter_map(|(name, span)| cx.operand(name, span, &Scope::default(), KindId::THING));
        posts.extend(things.map(|(thing, _)| (thing.of(&Default::default()), mark)));
    }
    if let Some(director) = director.filter(|_| {
        goals.len() > limits::GOALS || draft.out.model.set.places.len() > limits::DIRECTED_PLACES
    }) {
        draft.report.add(
            Problem::Limit,
            director.span,
            format!(
                "a director has at most {} goals, and {} places",
                limits::GOALS,
                limits::DIRECTED_PLACES
            ),
            "",
        );
    }
    let takes_a_mark = |action: &ActionId| matches!(&draft.out.model.action(*action).roles[..], [_, spot] if cx.fits(KindId::MARK, spot.kind));
    let stand_by = draft.out.names.actions.get("stand_by").filter(takes_a_mark);
    let weight = director.and_then(|director| cx.number(director, "salience", 0.0..=1_000.0));
    let salience = cx.property(KindId::THING, "salience").zip(weight);
    let spec = &mut draft.out.spec;
    spec.salience = salience;
    (spec.goals, spec.nevers, spec.posts, spec.stand_by) = (goals, nevers, posts, stand_by);
    (spec.fare, spec.budget) = (fare, u64::from(budget) * 1_000);
}

fn goal(cx: Context, element: &Element) -> Option<Goal> {
    let mut scope = Scope::default();
    let texts: Vec<&Text> =
        ["event", "when"].into_iter().filter_map(|name| element.get(name)).collect();
    if texts.is_empty() {
        cx.report.add(Problem::Missing, element.span, "a goal needs \"when\" or \"event\"", "");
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
    let when = element.get("when").and_then(|when| cx.condition(when, &scope, Luck::Barred));
    let text = texts.iter().map(|text| tidy(&text.value)).collect::<Vec<_>>().join(" when ");
    Some(Goal {
        text: text.into(),
        scope: scope.roles(),
        event,
        when,
        deadline: cx.deadline(element, &Scope::default()),
    })
}
