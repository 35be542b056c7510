//! What a thing seems to be, which can differ for each who sees it, hears it, or hears it named.

use crate::{
    Act, Bindings, Eval, Family, Guise, Impression, KindId, Model, Perception, Sense, Thing, Topic,
    World,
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

impl Eval<'_> {
    /// Nobody is wrong about who they are themself, or takes another for themself.
    pub(crate) fn seeming(&mut self, who: Thing, thing: Thing, by: Impression) -> Thing {
        let (model, world, cast) = (self.model, self.world, Bindings::of(who).with(1, thing));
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

impl Perception<'_> {
    /// What `who` takes `thing` for, by one sort of impression.
    #[inline]
    pub fn seems(self, who: Thing, thing: Thing, by: Impression) -> Thing {
        if self.model.guises.is_empty() {
            return thing;
        }
        Eval::truth(self.model, self.world).seeming(who, thing, by)
    }

    /// Whether anyone might take `thing` for something else.
    #[inline]
    pub fn is_guised(self, thing: Thing) -> bool {
        let Self { model, world } = self;
        model.guises.iter().filter(|guise| guise.covers(model, world, thing)).any(|guise| {
            let (mut truth, cast) = (Eval::truth(model, world), Bindings::default().with(1, thing));
            let Guise { when, common, .. } = guise;
            when.iter().all(|when| common.iter().all(|&at| truth.holds_at(when, at, &cast)))
        })
    }

    /// Whether `who` would know `thing` on sight. A player picks for themself, and is never led astray.
    #[inline]
    pub fn recognises(self, who: Thing, thing: Thing) -> bool {
        self.seems(who, thing, Impression::Sight) == thing || self.model.is_player(who)
    }

    /// What there is in a place that someone might take for something else. One may come twice.
    pub fn guised_in(self, place: Thing) -> Vec<Thing> {
        let wearers = self.model.guises.iter().map(|guise| match guise.only {
            Thing::NONE => self.world.roster().members(guise.scope[1].kind),
            _ => core::slice::from_ref(&guise.only),
        });
        let mut found = Vec::new();
        if wearers.clone().map(<[_]>::len).sum::<usize>() > self.world.count_in(place) {
            found.extend(self.world.everything_in(place));
        } else {
            found.extend(wearers.flatten());
        }
        found.retain(|&it| self.world.place_of(it) == place && self.is_guised(it));
        found
    }

    /// Something at hand that `who` takes for `wanted`, unless they can see the real one for what it is.
    pub fn double_of(self, who: Thing, wanted: Thing) -> Option<Thing> {
        let here = self.world.place_of(who);
        let is_it = |&it: &Thing| self.seems(who, it, Impression::Sight) == wanted;
        if here.is_none()
            || !self.world.def(wanted).family.can_move()
            || (self.world.place_of(wanted) == here && is_it(&wanted))
        {
            return None;
        }
        let doubles = self.guised_in(here).into_iter().filter(|it| *it != wanted && is_it(it));
        doubles.min_by_key(|&it| (self.world.holder_of(it) != who, self.world.def(it).hash))
    }

    fn seems_as(self, who: Thing, (thing, kind): (Thing, KindId), by: Impression) -> Thing {
        let taken = self.seems(who, thing, by);
        if self.model.schema.is_a(self.world.def(taken).kind, kind) { taken } else { thing }
    }

    /// A topic as `who` hears it.
    pub fn mishear(self, who: Thing, topic: &Topic) -> Topic {
        let (predicate, matter) = self.model.topics.split(topic);
        let roles = self.model.topics.head(matter.head()).into_iter().flat_map(|head| &head.roles);
        let mut args = matter.args();
        for (thing, role) in args.0.iter_mut().zip(roles) {
            *thing = self.seems_as(who, (*thing, role.kind), Impression::Name);
        }
        Topic::new(matter.head(), &args).under(predicate)
    }

    /// An act as it seems to `who`. Its props, and those who take part, go by their looks or their
    /// sound, and the rest by their names.
    #[inline]
    pub fn perceive(self, who: Thing, act: &Act, sense: Sense) -> Act {
        if self.model.guises.is_empty() { *act } else { self.misperceive(who, act, sense) }
    }

    fn misperceive(self, who: Thing, act: &Act, sense: Sense) -> Act {
        let (action, mut cast) = (self.model.action(act.action), act.cast);
        let present = if sense == Sense::Sees { Impression::Sight } else { Impression::Hearing };
        let speaks = self.world.lead_of(act) == who;
        for (slot, (thing, role)) in act.cast.things().zip(&action.roles).enumerate() {
            let is_present = self.world.def(thing).family == Family::Prop
                || action.participants(act).any(|it| it == thing);
            if self.model.topics.head(thing).is_some() {
                let topic = act.cast.after(slot).into();
                cast =
                    cast.then(slot, if speaks { topic } else { self.mishear(who, &topic) }.flat());
            } else if is_present || !speaks {
                let by = if is_present { present } else { Impression::Name };
                cast.0[slot] = self.seems_as(who, (thing, role.kind), by);
            }
        }
        Act { cast, ..*act }
    }
}

/// The first thing that differs between an act and how it was perceived, and what it was taken for.
pub fn first_mistake(real: &Bindings, taken: &Bindings) -> Option<[Thing; 2]> {
    real.things().zip(taken.0).find(|(real, taken)| real != taken).map(Into::into)
}
