//! Cuts from one scene to another.

use super::{TickContext, reports};
use crate::{commit::Witnesses, sources::Turn};
use greenroom_agents::WORK_OF_AN_ACT;
use greenroom_world::{
    Bindings, Dice, Event, Fact, FactStore, Fault, KindId, Model, Spender, Thing, Value, World,
    hash_text,
};

/// The value of `world.scene`.
pub(crate) fn scene_now(model: &Model, world: &World) -> Value {
    model
        .calendar
        .field
        .map_or(Value::UNSET, |field| world.truth(model, Fact::property(field, Thing::WORLD)))
}

/// Makes a cut if an effect has changed the scene, or the next one is due. True if it has.
#[inline(always)]
pub(super) fn cut(tick: &mut TickContext) -> Result<bool, Fault> {
    if tick.cx.model.calendar.scenes.is_empty() { Ok(false) } else { cut_if_due(tick) }
}

#[inline(never)]
fn cut_if_due(tick: &mut TickContext) -> Result<bool, Fault> {
    let Some(index) = due(tick) else { return Ok(false) };
    // What has just happened still has its effect on those who saw it.
    tick.give_turn(Turn::React)?;
    open_scene(tick, index);
    Ok(true)
}

/// The scene to cut to, which `world.scene` is then set to.
fn due(TickContext { cx, watchers, .. }: &mut TickContext) -> Option<usize> {
    let (calendar, now) = (&cx.model.calendar, scene_now(cx.model, cx.world()));
    let was = std::mem::replace(&mut watchers.scene, now);
    let index = calendar.scenes.iter().position(|scene| scene.word == now)?;
    if was != now {
        return Some(index);
    }
    let when = calendar.scenes.get(index + 1).and_then(|next| next.when.as_ref());
    let is_due = when.is_some_and(|when| watchers.next_scene.holds(cx.model, cx.world(), when));
    let field = calendar.field.filter(|_| is_due)?;
    watchers.scene = calendar.scenes[index + 1].word;
    cx.set(Fact::property(field, Thing::WORLD), watchers.scene);
    Some(index + 1)
}

fn open_scene(tick: &mut TickContext, index: usize) {
    let (runner, mut stage) = tick.cx.stage();
    runner.clear_the_stage(&mut stage);
    reports::commit_all(tick);
    let TickContext { cx, sources, watchers, .. } = tick;
    let (scene, now) = (&cx.model.calendar.scenes[index], cx.now());
    sources.each(|source| source.on_cut(now));
    watchers.next_scene = Default::default();
    // A cut cannot be divided. It may stop and move everyone, so a large cast takes longer to decide after it.
    let cast = cx.world().roster().members(KindId::CHARACTER).len() as u64;
    cx.budget.spend(Spender::Minds, cast * 2 * WORK_OF_AN_ACT);
    cx.skip(scene.skip.map_or(0.0, |skip| skip.seconds_from(cx.world().time(cx.model))), index);
    if let Some(effect) = &scene.effect {
        let luck = Dice::new(cx.world().seed, "scenes", hash_text(&scene.name)).roll(now.into());
        cx.apply(effect, &Bindings::default(), luck, Witnesses::Nobody);
    }
    cx.narrate_lines(&scene.lines, Bindings::default(), Event::Caption);
}
