//! Where things and acts are to be seen and heard.

use crate::{Act, Fact, Family, Model, Thing, Way, World};

impl World {
    /// Whether a way has a door that is closed.
    #[inline]
    pub fn is_shut(&self, model: &Model, way: &Way) -> bool {
        way.door.is_some() && self.truth(model, Fact::closed(way.door)).flag()
    }

    /// The places that a thing is in: a door is in two.
    #[inline(always)]
    pub fn sides_of(&self, model: &Model, thing: Thing) -> [Thing; 2] {
        match self.def(thing).family {
            Family::Door => self.sides_of_door(model, thing),
            _ => [self.place_of(thing); 2],
        }
    }

    #[inline(never)]
    fn sides_of_door(&self, model: &Model, door: Thing) -> [Thing; 2] {
        self.layout(model).way(model.set.doors[&door]).places
    }

    /// An act's performer, or the first character in an event, if it has one.
    #[inline]
    pub fn lead_of(&self, act: &Act) -> Thing {
        act.cast.things().find(|&thing| self.is_character(thing)).unwrap_or_default()
    }

    /// Where an act is seen and heard: its place, and the thing that marks the spot. The unseen
    /// player's acts, and events with no character in a role, happen at the first thing that they involve which is on the set.
    #[inline(always)]
    pub fn scene_of(&self, model: &Model, act: &Act) -> (Thing, Thing) {
        let (who, place) = (act.performer(), self.place_of(act.performer()));
        if self.is_character(who) && place.is_some() {
            (place, who)
        } else {
            self.seek_scene(model, act)
        }
    }

    #[inline(never)]
    fn seek_scene(&self, model: &Model, act: &Act) -> (Thing, Thing) {
        let lead = self.lead_of(act);
        if self.place_of(lead).is_some() {
            return (self.place_of(lead), lead);
        }
        let at = model.target_of(act);
        let named = model.action(act.action).participants(act).filter(|&it| self.is_character(it));
        let involved = at.into_iter().chain(act.cast.things()).chain(named);
        let mut scenes = involved.map(|thing| (self.place_of(thing), thing));
        scenes.find(|(place, _)| place.is_some()).unwrap_or_default()
    }

    /// A thing, and then all that it carries.
    #[inline]
    pub fn with_load(&self, thing: Thing) -> impl Iterator<Item = Thing> {
        core::iter::once(thing).chain(self.contents(thing))
    }

    /// What is in a place, and what is carried there.
    pub fn everything_in(&self, place: Thing) -> impl Iterator<Item = Thing> {
        self.contents(place).flat_map(|thing| self.with_load(thing))
    }
}
