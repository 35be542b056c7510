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
pub(crate) fn follow(tick: &mut TickContext, to: Stance) -> bool {
    let Some(crossing) = tick.sources.player.crossing.take() else { return false };
    if crossing.to.place == to.place {
        tick.sources.player.crossing = Some(Crossing { to, ..crossing });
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
        Ruling::Pending => tick.sources.player.crossing = Some(Crossing { act, from, to }),
    }
}

/// Carries out the step that is waiting, or puts the player back, if its ruling has come. True if it no longer waits.
pub(super) fn settle(tick: &mut TickContext) -> bool {
    let Some(Crossing { act, from, to }) = tick.sources.player.crossing else { return false };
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
    tick.sources.player.crossing = None;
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
    going.into_iter().for_each(|act| reports::commit_happening(tick, act));
}
