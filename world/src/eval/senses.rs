//! `sees`, `hears`, `reaches` and `distance`, from a point of view that may be mistaken.

use super::Eval;
use crate::{
    Ability, Fact, Family, Impression, Loudness, Perception, Point, Sense, Thing, Value, Way,
};

/// The distance to something that is nowhere.
const FAR: f64 = 1e9;

impl Eval<'_> {
    /// The value of `sees(a, b)`, `distance(a, b)` or the like, from this point of view.
    pub fn sense(&mut self, sense: Sense, a: Thing, b: Thing) -> Value {
        let (here, there) = (self.sides(a), self.sides(b));
        if !self.model.set.insides.is_empty() {
            self.watch_presence();
        }
        match sense {
            Sense::Seems => {
                [a, b].into_iter().for_each(|thing| self.follow(thing));
                Value::from_thing(self.seeming(a, b, Impression::Sight))
            }
            Sense::Reaches => {
                let set = self.world.layout(self.model);
                let mut pairs = here.into_iter().flat_map(|from| there.map(|to| (from, to)));
                let mut open = |door| !self.read(Fact::closed(door)).or_unset().flag();
                let mut joined = |from: Thing, to: Thing| {
                    from.is_some() && to.is_some() && set.connects(from, to, &mut open)
                };
                Value::from_flag(if here[0] == here[1] && there[0] == there[1] {
                    joined(here[0], there[0])
                } else {
                    pairs.any(|(from, to)| joined(from, to))
                })
            }
            Sense::Distance => Value::from_number(self.distance((a, here[0]), (b, there[0]))),
            Sense::Sees | Sense::Hears if a.is_none() || b.is_none() || here[0].is_none() => {
                Value::from_flag(false)
            }
            // To whoever is watching, becoming inert is a change of place, which has just been read.
            Sense::Sees | Sense::Hears
                if self.viewpoint.is_truth() && self.world.is_inert(self.model, a) =>
            {
                Value::from_flag(false)
            }
            Sense::Sees | Sense::Hears if self.outruns_beliefs(sense, a) => {
                [a, b, self.world.holder_of(b)].into_iter().for_each(|thing| self.follow(thing));
                self.in_truth(|truth| truth.sense(sense, a, b))
            }
            Sense::Sees | Sense::Hears
                if self.viewpoint.is_truth() && self.world.engine.can(a, Ability::Senses) =>
            {
                [a, b].into_iter().for_each(|thing| self.follow(thing));
                let ask = if sense == Sense::Sees { Perception::sees } else { Perception::hears };
                Value::from_flag(ask(self.world.perception(self.model), a, b))
            }
            Sense::Sees => Value::from_flag(self.sees((a, here[0]), (b, there))),
            Sense::Hears => Value::from_flag(self.hears((a, here[0]), (b, there))),
        }
    }

    /// One knows what one sees and hears oneself. Beliefs say as much, unless it depends on distance.
    fn outruns_beliefs(&self, sense: Sense, who: Thing) -> bool {
        let params = self.world.body_params(self.model, who);
        let by_distance = params.has_narrow_sight()
            || (sense == Sense::Hears && params.hearing.is_some())
            || self.world.engine.can(who, Ability::Senses);
        who == self.viewpoint.believer() && self.supposed.is_empty() && by_distance
    }

    /// Where a thing is taken to be. A door is in two places.
    fn sides(&mut self, thing: Thing) -> [Thing; 2] {
        match self.world.def(thing).family {
            _ if thing.is_none() => [Thing::NONE; 2],
            Family::Door => self.world.sides_of(self.model, thing),
            _ => [self.read(Fact::place(thing)).or_unset().thing(); 2],
        }
    }

    /// Whether this point of view has `thing`, which it takes to be in `place`, at its true spot.
    fn is_exact(&mut self, thing: Thing, place: Thing) -> bool {
        for mover in [thing, self.world.holder_of(thing), self.viewpoint.believer()] {
            if mover.is_some() {
                self.follow(mover);
            }
        }
        let viewer = self.viewpoint.believer();
        if viewer.is_some() && self.world.body_params(self.model, viewer).has_narrow_sight() {
            self.wake_before_closing(0.0, self.closing_speed(viewer, thing));
        }
        place == self.world.place_of(thing)
            && (viewer.is_none()
                || viewer == thing
                || !self.world.def(thing).family.can_move()
                || self.world.perception(self.model).sees(viewer, thing))
    }

    fn distance(&mut self, a: (Thing, Thing), b: (Thing, Thing)) -> f64 {
        let mut point = |(thing, place): (Thing, Thing)| -> Option<Point> {
            let usual =
                |eval: &Self| eval.world.layout(eval.model).spot(eval.world.def(thing), place);
            place.is_some().then(|| {
                if self.is_exact(thing, place) { self.world.position(thing) } else { usual(self) }
            })
        };
        point(a).zip(point(b)).map_or(FAR, |(a, b)| a.distance(b))
    }

    fn closing_speed(&self, a: Thing, b: Thing) -> f64 {
        self.world.body(a).pace(self.world.now) + self.world.body(b).pace(self.world.now)
    }

    fn sees(&mut self, (a, here): (Thing, Thing), (b, there): (Thing, [Thing; 2])) -> bool {
        let set = self.world.layout(self.model);
        let mut clear = |way: &Way| there.contains(&way.beyond(here)) && self.is_clear(way, here);
        if !there.contains(&here) && !set.exits(here).any(&mut clear) {
            return false;
        }
        // It takes both true spots to say more.
        let is_narrow = self.world.body_params(self.model, a).has_narrow_sight();
        if is_narrow && self.is_exact(a, here) & self.is_exact(b, there[0]) {
            self.wake_before_closing(0.0, self.closing_speed(a, b));
            return self.world.perception(self.model).sees(a, b);
        }
        true
    }

    fn hears(&mut self, (a, here): (Thing, Thing), (b, there): (Thing, [Thing; 2])) -> bool {
        match self.world.body_params(self.model, a).hearing {
            None => {
                there.into_iter().any(|it| it.is_some() && self.carries(it, here, Loudness::Normal))
            }
            Some(radius) => {
                let distance = self.distance((a, here), (b, there[0]));
                self.wake_before_closing((distance - radius).abs(), self.closing_speed(a, b));
                distance <= radius
            }
        }
    }
}
