//! What an act would do to the world, worked out on a copy of it.

use crate::DirectorView;
use greenroom_world::{Act, Eval, Fact, Model, Sense, Thing, Value, World, Write};

/// The place that an act's walk ends in. None if there is no open way there.
pub(super) fn destination(model: &Model, world: &World, act: &Act) -> Option<Thing> {
    let (who, here) = (act.performer(), world.place_of(act.performer()));
    let Some(at) = model.action(act.action).at.filter(|_| here.is_some()) else {
        return Some(here);
    };
    let sides = world.sides_of(model, at.of(&act.cast));
    let is_open = |&side: &Thing| Eval::truth(model, world).sense(Sense::Reaches, who, side).flag();
    if sides.contains(&here) { Some(here) } else { sides.into_iter().find(is_open) }
}

pub(super) fn copy(world: &World) -> World {
    let mut world = world.clone();
    world.changes.clear();
    world
}

/// False if it cannot be walked.
pub(super) fn walk(model: &Model, world: &mut World, act: &Act) -> bool {
    let place = destination(model, world, act);
    place.into_iter().for_each(|it| {
        world.assume(model, Write::Set(Fact::place(act.performer()), Value::from_thing(it)))
    });
    place.is_some()
}

/// Whether it would start here and now, and could succeed.
pub(super) fn works(model: &Model, world: &World, act: &Act) -> bool {
    let action = model.action(act.action);
    let mut sure = action.when.iter().chain(&action.succeeds).filter(|code| !code.uses_luck);
    sure.all(|code| Eval::truth(model, world).holds(code, &act.cast))
}

/// The walk, and the effect if it `works` or is `forced`. True if it works.
pub(super) fn perform(model: &Model, world: &mut World, act: &Act, forced: bool) -> bool {
    let works = walk(model, world, act) && works(model, world, act);
    if works || forced {
        world.assume_effect(model, act);
    }
    works
}

/// Whether anything that has been done to a [`copy`] could bear on a plan.
pub(super) fn matters(view: DirectorView) -> bool {
    view.world.changes.iter().any(|&changes| view.spec.survey.bears_on_a_plan(changes))
}
