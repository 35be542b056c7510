//! The director's goals, and the events that are to reach them.

use greenroom_narrative::{Booking, GoalState, Link, PoolEntry, PooledGoal};
use greenroom_runtime::Story;
use greenroom_world::FieldId;
use serde_json::{Value, json};

fn word(state: GoalState) -> &'static str {
    match state {
        GoalState::Reached => "reached",
        GoalState::Missed => "missed",
        GoalState::Current => "current",
        GoalState::Later => "later",
    }
}

pub(crate) fn schedule(story: &Story) -> Value {
    let (view, world) = (story.director_view(), story.world());
    let agenda = story.director().agenda(view);
    let step = |Booking { act, is_running, things, round, toward }: &Booking| {
        let cast =
            things.iter().filter(|&&it| world.is_character(it)).map(|&it| &*world.def(it).name);
        json!({"act": world.notation(view.model).act(act), "running": is_running, "round": round, "cast": Value::from_iter(cast), "goal": toward.map(|it| view.goal_name(&it))})
    };
    let pooled = |(goal, PoolEntry { running, rests_until }): (&PooledGoal, &PoolEntry)| {
        let running = Value::from_iter(running.iter().map(|it| view.goal_name(it)));
        let rests_until = rests_until.map(|it| view.model.seconds(it));
        json!({"name": &*goal.name, "running": running, "rests_until": rests_until})
    };
    // That there is a way to walk says little.
    let links = agenda.links.iter().filter(|it| !(it.is_loose && it.fact.field == FieldId::PLACE));
    json!({
        "goals": Value::from_iter(view.spec.goals.iter().zip(&agenda.goals).map(|(goal, state)| json!({"text": &*goal.text, "state": word(*state)}))),
        "pool": Value::from_iter(view.spec.pool.goals.iter().zip(&agenda.pool).map(pooled)),
        "planning": agenda.is_planning,
        "excuse": agenda.excuse.as_deref(),
        "steps": Value::from_iter(agenda.bookings.iter().map(step)),
        "links": Value::from_iter(links.map(|it: &Link| json!({"from": it.from, "to": it.to, "needs": it.words(view)}))),
    })
}
