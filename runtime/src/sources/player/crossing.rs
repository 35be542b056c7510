//! The player's steps from place to place, when it is an engine that moves them.
//!
//! Such a step has been made before it is ruled on. While the director weighs it, the story keeps the player where they were.

use super::mediation::{forget, mediate, within};
use crate::tick::{TickContext, reports};
use greenroom_narrative::{Manner, Ruling};
use greenroom_world::{
    Act, Body, Point, Thing,
    form::{MaybeThing, Place},
    saved,
};

/// Where an engine has last said that a thing is.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub(crate) place: Thing,
    pub(crate) at: Point,
    pub(crate) facing: Point,
}

/// A step into another place, which is waiting for its ruling.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    /// The act of going that it counts as.
    act: Act,
    /// Where the story has the player meanwhile. None once the scene has been cut.
    from: Thing,
    to: Stance,
}

saved! { tuple for Stance { place as Place, at as Point, facing as Point } }
saved! { tuple for Crossing { act as Act, from as MaybeThing, to as Stance } }

impl Crossing {
    pub(super) fn call_off(&mut self) {
        self.from = Thing::NONE;
    }
}

/// Takes in a pose of the player's while a step of theirs may be waiting. True if it only says more of that step.
pub(crate) fn follow(tick: &mut TickContext, who: Thing, to: Stance) -> bool {
    let crossings = &mut tick.sources.player.crossings;
    let Some(crossing) = crossings.extract_if(.., |it| it.act.performer() == who).next() else {
        return false;
    };
    if crossing.to.place == to.place {
        crossings.push(Crossing { to, ..crossing });
    } else {
        forget(tick, &crossing.act);
    }
    crossing.to.place == to.place
}

/// Has the director rule on a step, which counts as `act`, and carries out the ruling if it can be had at once.
pub(crate) fn begin(tick: &mut TickContext, act: Act, to: Stance) {
    let (who, from) = (act.performer(), tick.cx.world().place_of(act.performer()));
    match mediate(tick, act, Manner::Posed) {
        Ruling::Allowed => stand(tick, who, to, Some(act)),
        Ruling::Constituent(event) => {
            within(tick, Some(event), |tick| stand(tick, who, to, Some(act)))
        }
        Ruling::Instead(_) => tick.cx.out.placed.push(who),
        Ruling::Pending => tick.sources.player.crossings.push(Crossing { act, from, to }),
    }
}

/// Settles each step whose ruling has come. True if any no longer waits.
pub(super) fn settle(tick: &mut TickContext) -> bool {
    let mut crossings = std::mem::take(&mut tick.sources.player.crossings);
    let waiting = crossings.len();
    crossings.retain(|&it| !settle_one(tick, it));
    tick.sources.player.crossings = crossings;
    tick.sources.player.crossings.len() < waiting
}

/// Carries out a step, or puts the player back, if its ruling has come. True if it no longer waits.
fn settle_one(tick: &mut TickContext, Crossing { act, from, to }: Crossing) -> bool {
    let (who, runner) = (act.performer(), &*tick.cx.runner);
    let is_taken = runner.is_walking(who) || runner.claims().is_held(who);
    let is_overtaken = is_taken || tick.cx.world().place_of(who) != from;
    match tick.sources.director.ruling_on(&act) {
        Some(Ruling::Pending) if !is_overtaken => return false,
        Some(Ruling::Allowed) if !is_overtaken => stand(tick, who, to, Some(act)),
        _ => {
            forget(tick, &act);
            tick.cx.out.placed.push(who);
        }
    }

    true
}

/// Puts a thing where an engine has said that it is. `going` is the act that this counts as, if any.
pub(crate) fn stand(tick: &mut TickContext, thing: Thing, to: Stance, going: Option<Act>) {
    let Stance { place, at, facing } = to;
    if place != tick.cx.world().place_of(thing) && !tick.cx.runner.is_walking(thing) {
        let (runner, mut stage) = tick.cx.stage();
        runner.interrupt(&mut stage, thing, Default::default());
    }
    tick.cx.pose(thing, place, Body { facing, ..Body::standing(at) });
    tick.cx.out.posed.push((thing, at));
    if tick.cx.runner.is_walking(thing) {
        tick.sources.player.posed_walkers.push((thing, to));
    }
    going.into_iter().for_each(|act| reports::commit_happening(tick, act));
}

/// A walk that is `done` ends where its path does, so that its act can start. This puts back each walker
/// whom the engine posed in the same tick, since that is where they really are. True if it has moved any.
#[inline]
pub(crate) fn keep_poses(tick: &mut TickContext) -> bool {
    let mut has_moved = false;
    while let Some((who, Stance { place, at, .. })) = tick.sources.player.posed_walkers.pop() {
        let (world, cx) = (tick.cx.world(), &tick.cx);
        let has_arrived = !cx.runner.is_walking(who) && world.place_of(who) == place;
        if has_arrived && !cx.out.placed.contains(&who) {
            let body = Body { facing: world.body(who).facing, ..Body::standing(at) };
            let is_elsewhere = world.position(who) != at;
            tick.sources.player.posed_walkers.retain(|(other, _)| *other != who);
            is_elsewhere.then(|| tick.cx.pose(who, place, body));
            has_moved |= is_elsewhere;
        }
    }
    has_moved
}
