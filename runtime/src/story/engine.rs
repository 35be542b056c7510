//! What an engine says of its abilities, its cues, and where things really are.

use super::tick::TickContext;
use crate::{Error, explain};
use greenroom_narrative::Ruling;
use greenroom_syntax::fold;
use greenroom_world::{
    Ability, Act, Bindings, Body, Change, CueId, Datum, Eval, Failure, Family, KindId, Point, Tag,
    Thing, Tick,
    limits::{self, Culprit},
};

pub(super) const MOVABLE: &[KindId] = &[KindId::CHARACTER, KindId::PROP];

impl TickContext<'_> {
    /// The thing of this name, which must be of one of these kinds.
    pub(super) fn named(&self, name: &str, kinds: &[KindId]) -> Result<Thing, Error> {
        let roster = self.state.world.roster();
        let fits = |thing: &Thing| {
            kinds.iter().any(|&kind| self.model.schema.is_a(roster.get(*thing).kind, kind))
        };
        let found = self.compiled.find(roster, name).filter(fits);
        found.map_or_else(|| self.compiled.thing(roster, name, kinds).map_err(Error::from), Ok)
    }

    /// The same, for one that has a body.
    pub(super) fn bodily(&self, name: &str, kinds: &[KindId]) -> Result<Thing, Error> {
        let thing = self.named(name, kinds)?;
        if self.model.is_unseen(thing) {
            Err(Error::bad_input("the player is unseen, and has no body"))
        } else {
            Ok(thing)
        }
    }

    pub(super) fn connect(&mut self, patience: Option<f64>) {
        let ticks = |seconds: f64| {
            ((seconds * f64::from(self.model.ticks_per_second)).ceil() as Tick)
                .clamp(1, limits::TICKS)
        };
        let patience = patience.map(ticks);
        self.state.world.engine.connect(patience);
        let (runner, mut cx) = self.stage();
        runner.held().into_iter().for_each(|who| runner.hold(&mut cx, who, false));
    }

    pub(super) fn enable(&mut self, who: Option<&str>, can: &[String]) -> Result<(), Error> {
        let who = who.map_or(Ok(Thing::NONE), |who| self.named(who, &[KindId::CHARACTER]))?;
        // One engine may serve many scenarios, so a cue that this one lacks is no mistake.
        let abilities = can.iter().filter_map(|name| Ability::called(self.model, name)).collect();
        self.state.world.engine.enable(who, abilities);
        Ok(())
    }

    /// Those who perceive only what the engine tells them of.
    pub(super) fn told(&self) -> Vec<Thing> {
        let world = &self.state.world;
        let characters = world.roster().members(KindId::CHARACTER).iter().copied();
        characters.filter(|&who| world.engine.can(who, Ability::Senses)).collect()
    }

    /// Acts on a change of abilities, or of engine. `told` is as it was before.
    pub(super) fn recast(&mut self, is_new: bool, told: &[Thing]) {
        let (runner, mut cx) = self.stage();
        runner.recast(&mut cx, is_new);
        for &who in told {
            self.look_again(who);
        }
    }

    fn look_again(&mut self, who: Thing) {
        self.state.senses.look(self.compiled.sense_view(), &mut self.state.world, who);
        self.state.world.changes.push(Change::Motion(who));
    }

    pub(super) fn answer(
        &mut self,
        cue: CueId,
        excuse: Option<&str>,
        outputs: &[(String, Datum)],
    ) -> Result<(), Error> {
        let (failure, limit) = excuse.map(|why| self.state.world.engine.failure(why)).unzip();
        if let Some(limit) = limit.flatten() {
            self.note_limit(limit, Thing::NONE, Culprit::Nothing);
        }
        let result = failure.map_or(Ok(()), Err);
        let (runner, mut cx) = self.stage();
        runner.answer(&mut cx, cue, result, outputs).map_err(Error::bad_input)
    }

    pub(super) fn signal(&mut self, cue: CueId, name: &str) -> Result<(), Error> {
        let (runner, mut cx) = self.stage();
        runner.signal(&mut cx, cue, name, |own| fold(own) == fold(name)).map_err(Error::bad_input)
    }

    pub(super) fn hold(&mut self, who: &str, held: bool) -> Result<(), Error> {
        let who = self.bodily(who, &[KindId::CHARACTER])?;
        let (runner, mut cx) = self.stage();
        runner.hold(&mut cx, who, held);
        Ok(())
    }

    pub(super) fn sense(
        &mut self,
        who: &str,
        what: &str,
        by: [Option<bool>; 2],
    ) -> Result<(), Error> {
        let (who, what) =
            (self.bodily(who, &[KindId::CHARACTER])?, self.named(what, &[KindId::THING])?);
        self.state.world.engine.sense(who, what, by);
        self.look_again(who);
        Ok(())
    }

    pub(super) fn pose(
        &mut self,
        who: &str,
        [at, facing]: [Option<[f64; 3]>; 2],
        place: Option<&str>,
        tag: &Tag,
    ) -> Result<(), Error> {
        if at.iter().chain(&facing).flatten().any(|it| it.abs() > limits::METRES) {
            return Err(Error::bad_input(format!(
                "this pose is not all numbers, or is past the limit of {} metres",
                limits::METRES
            )));
        }
        let (thing, world) = (self.bodily(who, MOVABLE)?, &self.state.world);
        let (from, [at, facing]) =
            (world.place_of(thing), [at, facing].map(|it| it.map(|[x, y, z]| Point::new(x, y, z))));
        let place = match place {
            Some(place) => self.named(place, &[KindId::PLACE])?,
            // A late pose must not bring back what has left play.
            None if from.is_none() => {
                return Err(Error::bad_input(format!(
                    "{who} is not on the set; give a \"place\" to bring them back"
                )));
            }
            None => at.and_then(|at| world.layout(self.model).place_at(at, from)).unwrap_or(from),
        };
        if world.holder_of(thing).is_some() {
            return Err(Error::bad_input(format!("{who} is held, and goes with its holder")));
        }
        let at = at.unwrap_or_else(|| {
            if place == from {
                world.position(thing)
            } else {
                world.layout(self.model).spot(world.def(thing), place)
            }
        });
        let facing =
            facing.and_then(|it| Point::default().toward(it)).unwrap_or(world.body(thing).facing);
        let is_walking = self.state.runner.is_walking(thing);
        let goes = place != from
            && from.is_some()
            && !is_walking
            && self.model.player.as_ref().is_some_and(|it| it.thing == thing);
        let (mut going, mut event) = (None, None);
        if goes && !self.state.runner.claims().is_held(thing) {
            going = self.judge_going(thing, place, tag);
            match going.map(|act| (act, self.mediate(act))) {
                Some((act, Ruling::Allowed)) => self.head_off(&act, Ruling::Allowed),
                Some((_, Ruling::Constituent(own))) => event = Some(own),
                refusal => {
                    if let Some((act, Ruling::Instead(mode))) = refusal {
                        self.substitute(&act, mode);
                    }
                    self.out.placed.push(thing);
                    return Ok(());
                }
            }
        }
        self.within(event, |play| {
            if place != from && !is_walking {
                let (runner, mut cx) = play.stage();
                runner.interrupt(&mut cx, thing, Default::default());
            }
            play.state.world.set_body(thing, Body { facing, ..Body::standing(at) });
            if place != from {
                play.move_to(thing, place, play.state.world.is_character(thing));
            } else if !play.state.world.is_character(thing) {
                play.state.world.carry_insides(play.model, thing);
            }
            play.state.runner.posed(thing, place != from);
            play.out.posed.push((thing, at));
            going.into_iter().for_each(|act| play.commit_happening(act));
        });
        Ok(())
    }

    /// Rules on the player's having stepped into a place, and gives the act if its conditions allow it.
    fn judge_going(&mut self, who: Thing, place: Thing, tag: &Tag) -> Option<Act> {
        let (model, world) = (self.model, &self.state.world);
        let text = format!("go({}, {})", world.def(who).name, world.def(place).name);
        let judge = || {
            let book = greenroom_text::Phrasebook::of(model, world);
            let refusal = |detail| book.reworded_or("why_refused", detail);
            let template = self.compiled.player_act(world.roster(), &text);
            let template = template.map_err(|errors| refusal(errors.brief()))?;
            let mut truth = Eval::truth(model, world);
            let act = truth
                .act(&template, &Bindings::default())
                .ok_or_else(|| refusal("an argument comes to none".into()))?;
            let unmet = model
                .action(act.action)
                .when
                .as_ref()
                .and_then(|when| truth.objection(when, &act.cast));
            let is_open = |door: Thing| {
                world.def(door).family != Family::Door
                    || !world.is_shut(model, model.set.way(model.set.doors[&door]))
            };
            let blocked = (!world.layout(model).connects(world.place_of(who), place, is_open))
                .then_some(Failure::Blocked(place));
            unmet
                .map(Failure::Unmet)
                .or(blocked)
                .map_or(Ok(act), |failure| Err(explain::failure(model, world, Some(&act), failure)))
        };
        let verdict: Result<Act, String> = judge();
        self.rule(tag, text, verdict.as_ref().ok().copied(), verdict.as_ref().err().cloned());
        verdict.ok()
    }
}
