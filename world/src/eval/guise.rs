//! What a thing seems to be, which can differ for each who sees it, hears it, or hears it named.

use crate::{
    Act, Bindings, Eval, Family, Guise, Impression, KindId, Model, Sense, Thing, Topic, World,
};
use alloc::vec::Vec;

impl Guise {
    /// Whether a thing is one of those that can have this guise.
    pub fn covers(&self, model: &Model, world: &World, thing: Thing) -> bool {
        thing.is_some()
            && (self.only.is_none() || self.only == thing)
            && model.schema.is_a(world.def(thing).kind, self.scope[1].kind)
    }
}

fn scope(who: Thing, thing: Thing) -> Bindings {
    let mut cast = Bindings::of(who);
    cast.0[1] = thing;
    cast
}

impl Eval<'_> {
    /// Nobody is wrong about who they are themself, or takes another for themself.
    pub(crate) fn seeming(&mut self, who: Thing, thing: Thing, by: Impression) -> Thing {
        let (model, world, cast) = (self.model, self.world, scope(who, thing));
        if who == thing || !world.is_character(who) || model.is_unseen(who) {
            return thing;
        }
        let mut guises = model.guises.iter().filter(|guise| {
            guise.by.map_or(by != Impression::Name, |own| own == by)
                && guise.covers(model, world, thing)
        });
        let taken = self.in_truth(|truth| {
            let worn = guises.find(|guise| truth.allows(guise.when.as_ref(), &cast));
            worn.map_or(thing, |guise| truth.aside(&guise.seeming, &cast).thing())
        });
        let is_alike = taken.is_some() && world.def(taken).family == world.def(thing).family;
        if is_alike && taken != who { taken } else { thing }
    }
}

impl World {
    /// What `who` takes `thing` for, by one sort of impression.
    #[inline]
    pub fn seems(&self, model: &Model, who: Thing, thing: Thing, by: Impression) -> Thing {
        if model.guises.is_empty() {
            return thing;
        }
        Eval::truth(model, self).seeming(who, thing, by)
    }

    /// Whether anyone might take `thing` for something else.
    #[inline]
    pub fn is_guised(&self, model: &Model, thing: Thing) -> bool {
        model.guises.iter().filter(|guise| guise.covers(model, self, thing)).any(|guise| {
            let (mut truth, cast) = (Eval::truth(model, self), scope(Thing::NONE, thing));
            guise
                .when
                .iter()
                .all(|when| guise.common.iter().all(|&at| truth.holds_at(when, at, &cast)))
        })
    }

    /// Whether `who` would know `thing` on sight. A player picks for themself, and is never led astray.
    #[inline]
    pub fn recognises(&self, model: &Model, who: Thing, thing: Thing) -> bool {
        self.seems(model, who, thing, Impression::Sight) == thing || model.is_player(who)
    }

    /// What is in a place, and what is carried there.
    pub fn everything_in(&self, place: Thing) -> impl Iterator<Item = Thing> {
        self.contents(place).flat_map(|thing| core::iter::once(thing).chain(self.contents(thing)))
    }

    /// What there is in a place that someone might take for something else. One may come twice.
    pub fn guised_in(&self, model: &Model, place: Thing) -> Vec<Thing> {
        let wearers = |guise: &'_ Guise| {
            if guise.only.is_some() { 1 } else { self.roster().members(guise.scope[1].kind).len() }
        };
        let mut found = Vec::new();
        if model.guises.iter().map(wearers).sum::<usize>() > self.count_in(place) {
            found.extend(self.everything_in(place));
        } else {
            for guise in &model.guises {
                let members = self.roster().members(guise.scope[1].kind);
                found.extend(if guise.only.is_some() {
                    core::slice::from_ref(&guise.only)
                } else {
                    members
                });
            }
        }
        found.retain(|&it| self.place_of(it) == place && self.is_guised(model, it));
        found
    }

    /// Something at hand that `who` takes for `wanted`, unless they can see the real one for what it is.
    pub fn double_of(&self, model: &Model, who: Thing, wanted: Thing) -> Option<Thing> {
        let here = self.place_of(who);
        let is_it = |&it: &Thing| self.seems(model, who, it, Impression::Sight) == wanted;
        if here.is_none()
            || !self.def(wanted).family.can_move()
            || (self.place_of(wanted) == here && is_it(&wanted))
        {
            return None;
        }
        let doubles =
            self.guised_in(model, here).into_iter().filter(|it| *it != wanted && is_it(it));
        doubles.min_by_key(|&it| (self.holder_of(it) != who, self.def(it).hash))
    }

    fn seems_as(
        &self,
        model: &Model,
        who: Thing,
        (thing, kind): (Thing, KindId),
        by: Impression,
    ) -> Thing {
        let taken = self.seems(model, who, thing, by);
        if model.schema.is_a(self.def(taken).kind, kind) { taken } else { thing }
    }

    /// A topic as `who` hears it.
    pub fn mishear(&self, model: &Model, who: Thing, topic: &Topic) -> Topic {
        let (predicate, matter) = model.topics.split(topic);
        let roles = model.topics.head(matter.head()).into_iter().flat_map(|head| &head.roles);
        let mut args = matter.args();
        for (thing, role) in args.0.iter_mut().zip(roles) {
            *thing = self.seems_as(model, who, (*thing, role.kind), Impression::Name);
        }
        Topic::new(matter.head(), &args).under(predicate)
    }

    /// An act as it seems to `who`. Its props, and those who take part, go by their looks or their
    /// sound, and the rest by their names.
    #[inline]
    pub fn perceive(&self, model: &Model, who: Thing, act: &Act, sense: Sense) -> Act {
        if model.guises.is_empty() { *act } else { self.misperceive(model, who, act, sense) }
    }

    fn misperceive(&self, model: &Model, who: Thing, act: &Act, sense: Sense) -> Act {
        let (action, mut cast) = (model.action(act.action), act.cast);
        let present = if sense == Sense::Sees { Impression::Sight } else { Impression::Hearing };
        let speaks = self.lead_of(act) == who;
        for (slot, (thing, role)) in act.cast.things().zip(&action.roles).enumerate() {
            let is_present = self.def(thing).family == Family::Prop
                || action.participants(act).any(|it| it == thing);
            if model.topics.head(thing).is_some() {
                let topic = act.cast.after(slot).into();
                cast = cast.then(
                    slot,
                    if speaks { topic } else { self.mishear(model, who, &topic) }.flat(),
                );
            } else if is_present || !speaks {
                let by = if is_present { present } else { Impression::Name };
                cast.0[slot] = self.seems_as(model, who, (thing, role.kind), by);
            }
        }
        Act { cast, ..*act }
    }
}

/// The first thing that differs between an act and how it was perceived, and what it was taken for.
pub fn first_mistake(real: &Bindings, taken: &Bindings) -> Option<[Thing; 2]> {
    real.things().zip(taken.0).find(|(real, taken)| real != taken).map(Into::into)
}
