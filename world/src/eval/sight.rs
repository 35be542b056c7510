//! Who can see and hear what, in truth.

use crate::{Ability, Eval, Loudness, Model, Thing, Way, World};

/// Something this near is noticed whichever way one is facing.
const TOUCHING: f64 = 0.3;

/// Answers who truly sees and hears what, and what they take it for.
#[derive(Clone, Copy)]
pub struct Perception<'a> {
    pub(super) model: &'a Model,
    pub(super) world: &'a World,
}

impl World {
    /// The world as its characters' senses have it.
    #[inline]
    pub fn perception<'a>(&'a self, model: &'a Model) -> Perception<'a> {
        Perception { model, world: self }
    }
}

impl Perception<'_> {
    /// `place`, then each place that can be seen from it. One may come twice.
    #[inline]
    pub fn in_view(self, place: Thing) -> impl Iterator<Item = Thing> {
        let clear = move |way: &&Way| match way.sight {
            Some(_) => Eval::truth(self.model, self.world).is_clear(way, place),
            None => way.see_through && !self.world.is_shut(self.model, way),
        };
        let exits = self.world.layout(self.model).exits(place);
        core::iter::once(place).chain(exits.filter(clear).map(move |way| way.beyond(place)))
    }

    /// What the engine has said of whether `who` sees, and hears, `what`, if that is its to say.
    #[inline]
    fn as_engine_senses(self, who: Thing, what: Thing) -> Option<[bool; 2]> {
        self.world.engine.can(who, Ability::Senses).then(|| {
            let (here, holder) = (self.world.place_of(who), self.world.holder_of(what));
            let is_own = [what, holder].contains(&who) || what == here;
            let told = [what, holder].map(|thing| self.world.engine.sensed(who, thing));
            [0, 1].map(|sense| here.is_some() && (is_own || told[0][sense] || told[1][sense]))
        })
    }

    /// Whether `who` sees `what`, taking that to be in `place`.
    pub fn sees_in(self, who: Thing, place: Thing, what: Thing) -> bool {
        if self.world.is_inert(self.model, who) {
            return false;
        } else if let Some([sees, _]) = self.as_engine_senses(who, what) {
            return sees && place.is_some();
        }
        let here = self.world.place_of(who);
        if here.is_none() || !self.in_view(here).any(|seen| seen == place) {
            return false;
        }
        let params = self.world.body_params(self.model, who);
        if !params.has_narrow_sight() {
            return true;
        }
        let (eye, point) = (self.world.position(who), self.world.position(what));
        let distance = eye.distance(point);
        let ahead = |least: f64| {
            eye.toward(point)
                .is_none_or(|line| line.dot(self.world.body(who).facing) >= least - 1e-9)
        };
        params.sight.is_none_or(|range| distance <= range)
            && (distance <= TOUCHING || params.view.is_none_or(ahead))
    }

    /// Whether `who` sees `what`, where that is now.
    pub fn sees(self, who: Thing, what: Thing) -> bool {
        let [near, far] = self.world.sides_of(self.model, what);
        let seen = |place| self.sees_in(who, place, what);
        seen(near) || (far != near && seen(far))
    }

    /// Whether `who` hears a sound that `what` makes in `place`.
    pub fn hears_in(self, who: Thing, (place, what): (Thing, Thing), loudness: Loudness) -> bool {
        let here = self.world.place_of(who);
        if loudness == Loudness::Whisper || place.is_none() || self.world.is_inert(self.model, who)
        {
            return false;
        } else if let Some([_, hears]) = self.as_engine_senses(who, what) {
            return hears;
        }
        let Self { model, world } = self;
        here.is_some()
            && match world.body_params(model, who).hearing {
                Some(radius) => {
                    world.position(who).distance(world.position(what)) <= radius * loudness.level()
                }
                None => here == place || Eval::truth(model, world).carries(place, here, loudness),
            }
    }

    /// Whether `who` would hear an ordinary sound from where `what` is now.
    pub fn hears(self, who: Thing, what: Thing) -> bool {
        let heard = |place| self.hears_in(who, (place, what), Loudness::Normal);
        self.world.sides_of(self.model, what).into_iter().any(heard)
    }
}
