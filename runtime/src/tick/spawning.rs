//! Things that the game brings into a story, takes out of play, and has it forget.
//!
//! One that is to be forgotten loses its name at once, and the rest when the tick's rounds are over. So its
//! index is used again in a later tick at the soonest, and until then what it did can still be put into words.

use super::{
    TickContext,
    engine::{self, MOVABLE},
    labels::Naming,
    reports,
};
use crate::{Error, commit::Witnesses, sources::director, state::Progress};
use greenroom_syntax::fold;
use greenroom_world::{
    Bindings, Body, Dice, KindId, Removal, Thing, ThingDef, hash_text, limits, mix,
};

/// What a thing that is to be spawned will be.
struct Draft {
    /// Its folded name.
    key: String,
    def: ThingDef,
    like: Thing,
}

impl Draft {
    fn new(tick: &TickContext, name: &str, like: &str) -> Result<Self, Error> {
        let (compiled, world) = (tick.cx.compiled, tick.cx.world());
        compiled.new_name(world.roster(), name)?;
        let (like, key) = (compiled.thing(&compiled.roster, like, MOVABLE)?, fold(name));
        let def = ThingDef {
            name: name.into(),
            hash: hash_text(&key),
            stance: None,
            ..compiled.roster.get(like).clone()
        };
        Ok(Self { key, def, like })
    }

    /// Adds it at a new index.
    fn append(self, tick: &mut TickContext) -> Thing {
        let thing = tick.cx.add_thing(&self.key, self.def);
        tick.sources.each(|source| source.grow(tick.cx.compiled, tick.cx.world()));
        tick.sources.player.spawned.push((thing, self.like));
        thing
    }

    /// Adds it at an index that a forgotten thing has left, if there is one.
    fn fill_vacancy(&self, tick: &mut TickContext) -> Option<Thing> {
        let thing = tick.cx.fill_vacancy(&self.key, &self.def)?;
        tick.sources.each(|source| source.renew(&tick.cx, thing));
        let spawned = &mut tick.sources.player.spawned;
        let at = spawned.partition_point(|(own, _)| *own < thing);
        spawned[at].1 = self.like;
        Some(thing)
    }
}

/// What is to be a spawned thing's own, and not as its like has it.
pub(super) struct Particulars<'a> {
    pub(super) naming: Naming<'a>,
    pub(super) at: Option<[f64; 3]>,
    pub(super) set: Option<&'a str>,
}

pub(super) fn spawn(
    tick: &mut TickContext,
    name: &str,
    like: &str,
    place: &str,
    Particulars { naming, at, set }: Particulars,
) -> Result<(), Error> {
    let at = at.map(engine::point).transpose()?;
    let place = engine::named(&tick.cx, place, &[KindId::PLACE])?;
    let draft @ Draft { like, .. } = Draft::new(tick, name, like)?;
    let read = |text| tick.cx.compiled.settings(tick.cx.world().roster(), draft.def.kind, text);
    let set = set.filter(|it| !it.trim().is_empty()).map(read).transpose()?;
    let thing = draft.fill_vacancy(tick).unwrap_or_else(|| draft.append(tick));
    naming.give_to(&mut tick.cx, thing);
    tick.cx.out.spawned.push(thing);
    let luck = Dice::new(tick.cx.world().seed, "opening", tick.cx.world().def(thing).hash).roll(0);
    for given in tick.cx.compiled.givens.iter().filter(|given| given.subjects.contains(&like.0)) {
        tick.cx.apply(&given.effect, &Bindings::of(thing), luck, Witnesses::Nobody);
    }
    let before = tick.cx.world().place_of(thing);
    set.iter()
        .for_each(|it| tick.cx.apply(it, &Bindings::of(thing), mix(luck, 1), Witnesses::Nobody));
    // Its `set` may have put it in someone's hands.
    if tick.cx.world().place_of(thing) == before {
        tick.cx.teleport(thing, place);
        if let Some(at) = at {
            let facing = tick.cx.world().body(thing).facing;
            tick.cx.pose(thing, place, Body { facing, ..Body::standing(at) });
        }
    }
    Ok(())
}

/// Adds a thing at a new index, out of play and with nothing set.
pub(crate) fn append(tick: &mut TickContext, name: &str, like: &str) -> Result<Thing, Error> {
    Ok(Draft::new(tick, name, like)?.append(tick))
}

/// Adds so many indices that forgotten things have left, unless nothing can be like that any more.
pub(crate) fn append_vacancies(tick: &mut TickContext, count: u32, like: &str) {
    let compiled = tick.cx.compiled;
    let Ok(like) = compiled.thing(&compiled.roster, like, MOVABLE) else { return };
    let room = limits::THINGS.saturating_sub(tick.cx.world().roster().things().len());
    for _ in 0..room.min(count as usize) {
        tick.sources.player.spawned.push((tick.cx.add_vacancy(like), like));
    }
    tick.sources.each(|source| source.grow(compiled, tick.cx.world()));
}

pub(super) fn remove(
    tick: &mut TickContext,
    Removal { who, forget }: &Removal,
) -> Result<(), Error> {
    let thing = engine::bodily(&tick.cx, who, MOVABLE)?;
    if *forget {
        unname(tick, thing)?;
        tick.sources.player.leaving.push(thing);
    }
    tick.cx.teleport(thing, Thing::NONE);
    Ok(())
}

/// Frees the name of a thing that was spawned.
pub(crate) fn unname(tick: &mut TickContext, thing: Thing) -> Result<(), Error> {
    let name = &tick.cx.world().def(thing).name;
    if thing.index() < tick.cx.compiled.roster.things().len() {
        return Err(Error::bad_input(format!(
            "the scenario declares \"{name}\", and only what was spawned can be forgotten; remove it without \"forget\""
        )));
    }
    tick.cx.unname(&fold(name), thing);
    Ok(())
}

/// Forgets whatever is leaving in this tick. True if there was anything, and the story has rounds to play for that.
#[inline]
pub(super) fn forget_the_leaving(tick: &mut TickContext) -> bool {
    !tick.sources.player.leaving.is_empty() && forget(tick)
}

#[cold]
fn forget(tick: &mut TickContext) -> bool {
    let mut things = std::mem::take(&mut tick.sources.player.leaving);
    things.sort_unstable();
    let is_playing = !matches!(tick.progress, Progress::Over { .. });
    if is_playing {
        wind_up(tick, &things);
    } else {
        // Nothing may be written after the end.
        let before = (tick.cx.out.journal.entries.len(), tick.cx.out.journal.cues.len());
        things.iter().for_each(|&thing| tick.cx.take_out(thing));
        tick.cx.out.journal.entries.truncate(before.0);
        tick.cx.out.journal.cues.truncate(before.1);
    }
    tick.cx.forget(&things);
    tick.watchers.sifter.forget(&things);
    if is_playing {
        tick.sources.each(|source| source.forget(&mut tick.cx, &things));
    }
    tick.cx.out.forgotten.extend(things);
    is_playing
}

/// Ends all that is going on with these things, and commits what comes of that.
fn wind_up(tick: &mut TickContext, things: &[Thing]) {
    // The end of one act may put them back, or have an event's tree begin another.
    for _ in 0..limits::STEPS_IN_A_TICK {
        things.iter().for_each(|&thing| tick.cx.take_out(thing));
        let has_dropped = director::drop_goals_of(&mut tick.sources.director, &mut tick.cx, things);
        let (runner, mut stage) = tick.cx.stage();
        let has_cancelled = runner.cancel_naming(&mut stage, things);
        let is_busy = tick.watchers.sifter.is_busy_with(things);
        if !(has_dropped || has_cancelled || is_busy || tick.cx.has_anything_to_commit()) {
            return;
        }
        reports::commit_all(tick);
        tick.sift_backlog(is_busy);
    }
}
