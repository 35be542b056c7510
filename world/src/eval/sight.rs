//! Who can see and hear what, in truth.

use crate::{Ability, Act, Eval, Fact, Loudness, Model, Thing, Way, World};

/// Something this near is noticed whichever way one is facing.
const TOUCHING: f64 = 0.3;

impl World {
    /// Whether a way has a door that is closed.
    #[inline]
    pub fn is_shut(&self, model: &Model, way: &Way) -> bool {
        way.door.is_some() && self.truth(model, Fact::closed(way.door)).flag()
    }

    /// `place`, then each place that can be seen from it. One may come twice.
    #[inline]
    pub fn in_view<'a>(
        &'a self,
        model: &'a Model,
        place: Thing,
    ) -> impl Iterator<Item = Thing> + 'a {
        let clear = move |way: &&Way| match way.sight {
            Some(_) => Eval::truth(model, self).is_clear(way, place),
            None => way.see_through && !self.is_shut(model, way),
        };
        let beyond =
            self.layout(model).exits(place).filter(clear).map(move |way| way.beyond(place));
        core::iter::once(place).chain(beyond)
    }

    /// The places that a thing is in: a door is in two.
    #[inline]
    pub fn sides_of(&self, model: &Model, thing: Thing) -> [Thing; 2] {
        match self.def(thing).family {
            crate::Family::Door => self.layout(model).way(model.set.doors[&thing]).places,
            _ => [self.place_of(thing); 2],
        }
    }

    /// An act's performer, or the first character in an event, if it has one.
    #[inline]
    pub fn lead_of(&self, act: &Act) -> Thing {
        act.cast.things().find(|&thing| self.is_character(thing)).unwrap_or_default()
    }

    /// Where an act is seen and heard: its place, and the thing that marks the spot. The unseen
    /// player's acts, and events with no character in a role, happen at the first thing that they involve which is on the set.
    #[inline]
    pub fn scene_of(&self, model: &Model, act: &Act) -> (Thing, Thing) {
        let lead = self.lead_of(act);
        if self.place_of(lead).is_some() {
            return (self.place_of(lead), lead);
        }
        let at = model.target_of(act);
        let named = model.action(act.action).participants(act).filter(|&it| self.is_character(it));
        let mut involved = at
            .into_iter()
            .chain(act.cast.things())
            .chain(named)
            .map(|thing| (self.place_of(thing), thing));
        involved.find(|(place, _)| place.is_some()).unwrap_or_default()
    }

    /// What the engine has said of whether `who` sees, and hears, `what`, if that is its to say.
    #[inline]
    pub fn as_engine_senses(&self, who: Thing, what: Thing) -> Option<[bool; 2]> {
        self.engine.can(who, Ability::Senses).then(|| {
            let (here, holder) = (self.place_of(who), self.holder_of(what));
            let is_own = [what, holder].contains(&who) || what == here;
            let told = [what, holder].map(|thing| self.engine.sensed(who, thing));
            [0, 1].map(|sense| here.is_some() && (is_own || told[0][sense] || told[1][sense]))
        })
    }

    /// Whether `who` sees `what`, taking that to be in `place`.
    pub fn sees_in(&self, model: &Model, who: Thing, place: Thing, what: Thing) -> bool {
        if let Some([sees, _]) = self.as_engine_senses(who, what) {
            return sees && place.is_some();
        }
        let here = self.place_of(who);
        if here.is_none() || !self.in_view(model, here).any(|seen| seen == place) {
            return false;
        }
        let figure = self.figure(model, who);
        if !figure.has_narrow_sight() {
            return true;
        }
        let (eye, point) = (self.position(who), self.position(what));
        let distance = eye.distance(point);
        let ahead = |least: f64| {
            eye.toward(point).is_none_or(|line| line.dot(self.body(who).facing) >= least - 1e-9)
        };
        figure.sight.is_none_or(|range| distance <= range)
            && (distance <= TOUCHING || figure.view.is_none_or(ahead))
    }

    /// Whether `who` sees `what`, where that is now.
    pub fn sees(&self, model: &Model, who: Thing, what: Thing) -> bool {
        let [near, far] = self.sides_of(model, what);
        let seen = |place| self.sees_in(model, who, place, what);
        seen(near) || (far != near && seen(far))
    }

    /// Whether `who` hears a sound that `what` makes in `place`.
    pub fn hears_in(
        &self,
        model: &Model,
        who: Thing,
        (place, what): (Thing, Thing),
        loudness: Loudness,
    ) -> bool {
        let here = self.place_of(who);
        if loudness == Loudness::Whisper || place.is_none() {
            return false;
        } else if let Some([_, hears]) = self.as_engine_senses(who, what) {
            return hears;
        }
        here.is_some()
            && match self.figure(model, who).hearing {
                Some(radius) => {
                    self.position(who).distance(self.position(what)) <= radius * loudness.level()
                }
                None => here == place || Eval::truth(model, self).carries(place, here, loudness),
            }
    }

    /// Whether `who` would hear an ordinary sound from where `what` is now.
    pub fn hears(&self, model: &Model, who: Thing, what: Thing) -> bool {
        let heard = |place| self.hears_in(model, who, (place, what), Loudness::Normal);
        self.sides_of(model, what).into_iter().any(heard)
    }
}
