//! The player's attempts that are checked and done on the spot, with no walk and no cue, as a shop's are.

use super::mediation::{forget, is_thinkable, mediate, refuse, within};
use crate::{
    commit::Committer,
    tick::{TickContext, reports},
};
use greenroom_narrative::{Manner, Ruling};
use greenroom_world::{Act, Eval, Event, Failure, Family, Phase, Thing, hash_text, mix};

/// Why an act cannot be done from where its performer stands, if it cannot: its `when`, or that no open way leads to its place.
pub(crate) fn objection(cx: &Committer, act: &Act) -> Option<Failure> {
    let (model, world) = (cx.model, cx.world());
    let when = model.action(act.action).when.as_ref();
    let is_open = |door: Thing| {
        world.def(door).family != Family::Door
            || !world.is_shut(model, model.set.way(model.set.doors[&door]))
    };
    let from = world.place_of(act.performer());
    let is_cut_off = |&place: &Thing| {
        world.def(place).family == Family::Place
            && from.is_some()
            && !world.layout(model).connects(from, place, is_open)
    };
    let unmet = when.and_then(|when| Eval::truth(model, world).objection(when, &act.cast));
    world
        .inert_actor(model, act)
        .map(Failure::Inert)
        .or(unmet.map(Failure::Unmet))
        .or_else(|| model.target_of(act).filter(is_cut_off).map(Failure::Blocked))
}

/// All that would stop the act from being done.
fn failure(tick: &mut TickContext, act: &Act) -> Option<Failure> {
    if !is_thinkable(tick, act) {
        return Some(Failure::Unthought);
    }
    let (model, world, action) = (tick.cx.model, tick.cx.world(), tick.cx.model.action(act.action));
    let is_gone = |&it: &Thing| {
        matches!(world.def(it).family, Family::Character | Family::Prop)
            && !model.is_unseen(it)
            && !world.in_play(it)
    };
    let mut needed =
        [act.performer()].into_iter().chain(action.partners.iter().map(|it| it.of(&act.cast)));
    let mut truth = Eval::truth(model, world);
    truth.luck = mix(tick.cx.input_luck(), hash_text("succeeds"));
    let unsuccessful =
        || Some(Failure::Unsuccessful(truth.objection(action.succeeds.as_ref()?, &act.cast)?));
    needed
        .find(is_gone)
        .map(Failure::Missing)
        .or_else(|| objection(&tick.cx, act))
        .or_else(unsuccessful)
}

/// Drops each of a player's that is waiting.
pub(super) fn withdraw(tick: &mut TickContext, who: Thing) {
    for (at, act) in std::mem::take(&mut tick.sources.player.instants).into_iter().enumerate() {
        if act.performer() != who {
            tick.sources.player.instants.push_back(act);
            continue;
        } else if at == 0 && std::mem::take(&mut tick.sources.player.is_weighing_instant) {
            forget(tick, &act);
        }
        let place = tick.cx.world().place_of(act.performer());
        tick.cx.write(place, Event::Act { phase: Phase::Cancelled, act, failure: None });
    }
}

/// Does or refuses each that is waiting, in order, as far as one that the director is still weighing. True if any no longer waits.
pub(super) fn settle(tick: &mut TickContext) -> bool {
    let waiting = tick.sources.player.instants.len();
    while let Some(&act) = tick.sources.player.instants.front() {
        let weighed =
            tick.sources.player.is_weighing_instant.then(|| tick.sources.director.ruling_on(&act));
        if weighed == Some(Some(Ruling::Pending)) {
            break;
        }
        let ruling = match (weighed, failure(tick, &act)) {
            (Some(None | Some(Ruling::Instead(_))), _) => None,
            (_, Some(failure)) => {
                if weighed.is_some() {
                    forget(tick, &act);
                }
                super::rulings::answer_again(&mut tick.cx, &act);
                refuse(tick, act, failure);
                None
            }
            (Some(ruling), None) => ruling,
            (None, None) => Some(mediate(tick, act, Manner::Posed)),
        };
        tick.sources.player.is_weighing_instant = matches!(ruling, Some(Ruling::Pending));
        match ruling {
            Some(Ruling::Pending) => break,
            Some(Ruling::Allowed) => reports::commit_happening(tick, act),
            Some(Ruling::Constituent(event)) => {
                within(tick, Some(event), |tick| reports::commit_happening(tick, act))
            }
            Some(Ruling::Instead(_)) | None => {}
        }
        tick.sources.player.instants.pop_front();
    }
    tick.sources.player.instants.len() < waiting
}
