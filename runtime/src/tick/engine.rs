//! What an engine says of its abilities, its cues, and where things really are.

use super::TickContext;
use crate::{
    Error,
    commit::Committer,
    explain,
    sources::player::{
        crossing::{self, Stance},
        instant, rulings,
    },
};

use greenroom_syntax::fold;
use greenroom_text::Phrasebook;
use greenroom_world::{
    Ability, Act, Bindings, CueId, Datum, Eval, Failure, KindId, Point, Tag, Thing, Tick,
    limits::{self, Culprit},
};

pub(super) const MOVABLE: &[KindId] = &[KindId::CHARACTER, KindId::PROP];

/// The thing of this name, which must be of one of these kinds.
pub(super) fn named(cx: &Committer, name: &str, kinds: &[KindId]) -> Result<Thing, Error> {
    let roster = cx.world().roster();
    let fits = |thing: &Thing| {
        kinds.iter().any(|&kind| cx.model.schema.is_a(roster.get(*thing).kind, kind))
    };
    let found = cx.compiled.find(roster, name).filter(fits);
    found.map_or_else(|| cx.compiled.thing(roster, name, kinds).map_err(Error::from), Ok)
}

/// The thing of this name, which must be of one of these kinds and have a body.
pub(super) fn bodily(cx: &Committer, name: &str, kinds: &[KindId]) -> Result<Thing, Error> {
    let thing = Some(named(cx, name, kinds)?).filter(|&it| !cx.model.is_unseen(it));
    thing.ok_or_else(|| Error::bad_input("the player is unseen, and has no body"))
}

pub(super) fn connect(cx: &mut Committer, patience: Option<f64>) {
    let ticks = |seconds: f64| {
        ((seconds * f64::from(cx.model.ticks_per_second)).ceil() as Tick).clamp(1, limits::TICKS)
    };
    let patience = patience.map(ticks);
    cx.engine().connect(patience);
    let (runner, mut stage) = cx.stage();
    runner.held().into_iter().for_each(|who| runner.hold(&mut stage, who, false));
}

pub(super) fn enable(cx: &mut Committer, who: Option<&str>, can: &[String]) -> Result<(), Error> {
    let who = who.map_or(Ok(Thing::NONE), |who| named(cx, who, &[KindId::CHARACTER]))?;
    // One engine may serve many scenarios, so a cue that this one lacks is no mistake.
    let abilities = can.iter().filter_map(|name| Ability::called(cx.model, name)).collect();
    cx.engine().enable(who, abilities);
    Ok(())
}

/// Those who perceive only what the engine tells them of.
pub(super) fn told(cx: &Committer) -> Vec<Thing> {
    let world = cx.world();
    let characters = world.roster().members(KindId::CHARACTER).iter().copied();
    characters.filter(|&who| world.engine.can(who, Ability::Senses)).collect()
}

/// Acts on a change of abilities, or of engine. `told` is as it was before.
pub(super) fn recast(cx: &mut Committer, is_new: bool, told: &[Thing]) {
    let (runner, mut stage) = cx.stage();
    runner.recast(&mut stage, is_new);
    for &who in told {
        cx.look_again(who);
    }
}

/// The failure of a cue, as the engine has put it.
pub(super) fn failure(cx: &mut Committer, why: &str, may_pass: bool) -> Failure {
    let (excuse, limit) = cx.engine().note_excuse(why);
    if let Some(limit) = limit {
        cx.note_limit(limit, Thing::NONE, Culprit::Nothing);
    }
    if may_pass { Failure::Hindered(Some(excuse)) } else { Failure::Engine(excuse) }
}

pub(super) fn answer(
    cx: &mut Committer,
    cue: CueId,
    result: Result<(), Failure>,
    outputs: &[(String, Datum)],
) -> Result<(), Error> {
    let (runner, mut stage) = cx.stage();
    runner.answer(&mut stage, cue, result, outputs).map_err(Error::bad_input)
}

pub(super) fn signal(cx: &mut Committer, cue: CueId, name: &str) -> Result<(), Error> {
    let (runner, mut stage) = cx.stage();
    runner.signal(&mut stage, cue, name, |own| fold(own) == fold(name)).map_err(Error::bad_input)
}

pub(super) fn hold(cx: &mut Committer, who: &str, held: bool) -> Result<(), Error> {
    let who = bodily(cx, who, &[KindId::CHARACTER])?;
    let (runner, mut stage) = cx.stage();
    runner.hold(&mut stage, who, held);
    Ok(())
}

pub(super) fn sense(
    cx: &mut Committer,
    who: &str,
    what: &str,
    by: [Option<bool>; 2],
) -> Result<(), Error> {
    let (who, what) = (bodily(cx, who, &[KindId::CHARACTER])?, named(cx, what, &[KindId::THING])?);
    cx.engine().sense(who, what, by);
    cx.look_again(who);
    Ok(())
}

/// Rules on the player's having stepped into a place, and gives the act if its conditions allow it.
fn rule_on_going(cx: &mut Committer, who: Thing, place: Thing, tag: &Tag) -> Option<Act> {
    let text = format!("go({}, {})", cx.world().def(who).name, cx.world().def(place).name);
    let verdict = judge_going(cx, &text);
    let act = verdict.as_ref().ok().copied();
    rulings::rule(cx, tag, text, act, verdict.err());
    act
}

/// The act of going that `text` names, or why it is not allowed.
fn judge_going(cx: &Committer, text: &str) -> Result<Act, String> {
    let (model, world) = (cx.model, cx.world());
    let refusal = |detail| Phrasebook::of(model, world).reworded_or("why_refused", detail);
    let template =
        cx.compiled.player_act(world.roster(), text).map_err(|it| refusal(it.brief()))?;
    let act = Eval::truth(model, world).act(&template, &Bindings::default());
    let act = act.ok_or_else(|| refusal("an argument comes to none".into()))?;
    instant::objection(cx, &act)
        .map_or(Ok(act), |it| Err(explain::failure(model, world, Some(&act), it)))
}

/// A point that the game has given.
pub(super) fn point(given @ [x, y, z]: [f64; 3]) -> Result<Point, Error> {
    if given.iter().all(|it| it.abs() <= limits::METRES) {
        return Ok(Point::new(x, y, z));
    }
    Err(Error::bad_input(format!(
        "this pose is not all numbers, or is past the limit of {} metres",
        limits::METRES
    )))
}

pub(super) fn pose(
    tick: &mut TickContext,
    who: &str,
    [at, facing]: [Option<[f64; 3]>; 2],
    place: Option<&str>,
    tag: &Tag,
) -> Result<(), Error> {
    let (at, facing) = (at.map(point).transpose()?, facing.map(point).transpose()?);
    let (thing, world) = (bodily(&tick.cx, who, MOVABLE)?, tick.cx.world());
    let from = world.place_of(thing);
    let place = match place {
        Some(place) => named(&tick.cx, place, &[KindId::PLACE])?,
        // A late pose must not bring back what has left play.
        None if from.is_none() => {
            return Err(Error::bad_input(format!(
                "{who} is not on the set; give a \"place\" to bring them back"
            )));
        }
        None => at.and_then(|at| world.layout(tick.cx.model).place_at(at, from)).unwrap_or(from),
    };
    if world.holder_of(thing).is_some() {
        return Err(Error::bad_input(format!("{who} is held, and goes with its holder")));
    }
    let at = match at {
        Some(at) => at,
        None if place == from => world.position(thing),
        None => world.layout(tick.cx.model).spot(world.def(thing), place),
    };
    let facing =
        facing.and_then(|it| Point::default().toward(it)).unwrap_or(world.body(thing).facing);
    let (to, runner) = (Stance { place, at, facing }, &*tick.cx.runner);
    let is_player = tick.cx.model.is_player(thing);
    let goes = is_player
        && place != from
        && from.is_some()
        && !runner.is_walking(thing)
        && !runner.claims().is_held(thing);
    if is_player && crossing::follow(tick, thing, to) {
        return Ok(());
    } else if !goes {
        crossing::stand(tick, thing, to, None);
    } else if let Some(act) = rule_on_going(&mut tick.cx, thing, place, tag) {
        crossing::begin(tick, act, to);
    } else {
        tick.cx.out.placed.push(thing);
    }
    Ok(())
}
