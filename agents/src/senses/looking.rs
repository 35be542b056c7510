//! What characters come to believe of where things are, by seeing them or by missing them.

use super::Sensing;
use crate::{PlanLibrary, Subject, charges, relevance::Audience};
use greenroom_world::{
    Ability, Fact, Family, FieldId, Impression, Model, Sense, Thing, Value, Viewpoint, World,
};
use smallvec::SmallVec;

impl Sensing<'_> {
    /// Has onlookers notice that a thing, and all that it carries, is no longer as it was in `from`.
    /// Those who saw it walk out know which way it went. Gives the work.
    pub fn notice(&mut self, thing: Thing, from: Thing, walked: bool) -> u64 {
        let mut things = core::mem::take(&mut self.senses.things);
        things.clear();
        things.extend(self.world.with_load(thing));
        let asked: usize = things.iter().map(|&it| self.notice_one(it, from, walked)).sum();
        self.senses.things = things;
        asked as u64 * charges::BYSTANDER
    }

    /// Gives how many might have noticed.
    fn notice_one(&mut self, thing: Thing, from: Thing, walked: bool) -> usize {
        let Self { model, library, .. } = *self;
        let (fact, [near, far]) = (sight_of(self.world, thing), self.world.sides_of(model, thing));
        let other = if far == near { from } else { far };
        let is_guised = self.perception().is_guised(thing);
        let audience = match is_guised {
            true => Audience::Everyone,
            false => library.relevance.audience(model, self.world, fact.field, thing),
        };
        self.gather(&[near, other], Some(Sense::Sees), audience);
        self.senses.gather_told(self.world, thing);
        self.senses.put_in_order();
        for &who in &self.senses.found {
            let perception = self.perception();
            let taken =
                if is_guised { perception.seems(who, thing, Impression::Sight) } else { thing };
            if who == thing || !self.keeps(who, Fact { of: taken, ..fact }) {
                continue;
            }
            let saw_it_leave = from != near && perception.sees_in(who, from, thing);
            if (saw_it_leave && walked) || perception.sees(who, thing) {
                glimpse(model, library, self.world, who, [thing, taken]);
            } else if saw_it_leave {
                lose_track(model, self.world, who, taken);
            }
        }
        self.senses.found.len()
    }

    /// Tells those who do not see all round that a body has set off, stopped or turned. Gives the work.
    pub fn notice_motion(&mut self, thing: Thing) -> u64 {
        let work = self.notice(thing, self.world.place_of(thing), false);
        let looks = self.world.is_character(thing) && self.has_narrow_sight(thing);
        work + if looks { self.look(thing) } else { 0 }
    }

    fn has_narrow_sight(&self, who: Thing) -> bool {
        self.world.body_params(self.model, who).has_narrow_sight()
    }

    /// Has everyone in these places look again. Gives the work.
    pub fn look_round(&mut self, places: impl IntoIterator<Item = Thing>) -> u64 {
        self.senses.found.clear();
        self.senses.gather_in(self.world, places.into_iter().filter(|place| place.is_some()));
        self.senses.put_in_order();
        let mut work = 0;
        while let Some(who) = self.senses.found.pop() {
            work += charges::BYSTANDER + self.look(who);
        }
        work
    }

    /// Does as [`Self::look`] does at the opening, when a character can be wrong only about what they have been told.
    pub fn first_look(&mut self, who: Thing) {
        let (model, world, here) = (self.model, &*self.world, self.world.place_of(who));
        let told: usize = world.beliefs.of_whereabouts(who).map(<[_]>::len).sum();
        if here.is_none() || !model.guises.is_empty() || told >= world.count_in(here) {
            self.look(who);
            return;
        }
        let mut things = core::mem::take(&mut self.senses.things);
        things.clear();
        things.extend(world.beliefs.of_whereabouts(who).flatten().map(|(fact, _)| fact.of));
        things.retain(|&thing| self.keeps(who, sight_of(world, thing)));
        self.senses.things = things;
        self.check_on_things(who, !self.has_narrow_sight(who));
    }

    /// Has a character take in what is in sight, and what is not there that they thought was. Gives the work.
    pub fn look(&mut self, who: Thing) -> u64 {
        let (model, relevance) = (self.model, &self.library.relevance);
        let (world, things) = (&*self.world, &mut self.senses.things);
        let here = world.place_of(who);
        if here.is_none() || world.is_inert(model, who) {
            return 0;
        }
        let (mut anything, in_view) = (false, || world.perception(model).in_view(here));
        let crowd = || in_view().map(|place| world.count_in(place)).sum();
        things.clear();
        for subject in relevance.whereabouts(model, world, who) {
            match subject {
                Subject::Named(thing) => things.push(thing),
                // One who minds a few in a crowd looks for those, and not at everyone.
                Subject::Any(kind) if world.roster().members(kind).len() < crowd() => {
                    things.extend(world.roster().members(kind))
                }
                Subject::Any(_) => anything = true,
            }
        }
        let can_be_fooled = !model.guises.is_empty() && (anything || !things.is_empty());
        if !model.set.doors.is_empty() {
            let ways = in_view().flat_map(|place| world.layout(model).exits(place));
            things.extend(ways.map(|way| way.door).filter(|door| door.is_some()));
        }
        for place in in_view().take_while(|_| anything) {
            let expected = world.beliefs.expected_in(Viewpoint::of(who), place);
            let kinds = relevance.whereabouts(model, world, who).filter(|it| it.named().is_none());
            let kinds = SmallVec::<[Subject; 4]>::from_iter(kinds);
            let kept = |&thing: &Thing| kinds.iter().any(|it| it.covers(model, world, thing));
            things.extend(world.everything_in(place).chain(expected).filter(kept));
        }
        let is_told = world.engine.can(who, Ability::Senses);
        if is_told {
            let kept = |&thing: &Thing| relevance.keeps(model, world, who, sight_of(world, thing));
            let told =
                world.engine.sensed_by(who).filter(|&it| world.def(it).family != Family::Place);
            things.extend(told.flat_map(|thing| world.with_load(thing)).filter(kept));
        }
        let work = things.len() as u64 * charges::GLANCE;
        // With part of the room out of sight, not seeing a thing says nothing.
        self.check_on_things(who, !is_told && !self.has_narrow_sight(who));
        if can_be_fooled {
            self.see_doubles(who);
        }
        work
    }

    /// Has a character see those of the listed things that are in sight, and if `thorough`, miss those that they thought were.
    #[inline]
    fn check_on_things(&mut self, who: Thing, thorough: bool) {
        let (model, here) = (self.model, self.world.place_of(who));
        for &thing in self.senses.things.iter().filter(|&&thing| thing != who) {
            let perception = self.perception();
            if perception.sees(who, thing)
                && perception.seems(who, thing, Impression::Sight) == thing
            {
                glimpse(model, self.library, self.world, who, [thing; 2]);
            } else if thorough && sight_of(self.world, thing).field == FieldId::PLACE {
                let believed = self.world.believed_place(model, who, thing);
                if !self.world.is_own(model, who, Fact::place(thing))
                    && perception.in_view(here).any(|place| place == believed)
                {
                    lose_track(model, self.world, who, thing);
                }
            }
        }
    }

    /// What seems to be something else is taken for that, whatever has been found of the real one.
    fn see_doubles(&mut self, who: Thing) {
        let (perception, things) = (self.world.perception(self.model), &mut self.senses.things);
        let in_view = perception.in_view(self.world.place_of(who));
        things.clear();
        things.extend(in_view.flat_map(|place| perception.guised_in(place)));
        things.sort_unstable();
        for &thing in &self.senses.things {
            let taken = self.perception().seems(who, thing, Impression::Sight);
            if taken != thing
                && self.keeps(who, sight_of(self.world, taken))
                && self.perception().sees(who, thing)
            {
                glimpse(self.model, self.library, self.world, who, [thing, taken]);
            }
        }
    }
}

/// The fact that one learns by seeing a thing.
fn sight_of(world: &World, thing: Thing) -> Fact {
    if world.def(thing).family == Family::Door { Fact::closed(thing) } else { Fact::place(thing) }
}

/// `who` sees a thing, and takes it for the second.
fn glimpse(
    model: &Model,
    library: &PlanLibrary,
    world: &mut World,
    who: Thing,
    [thing, taken]: [Thing; 2],
) {
    let fact = sight_of(world, thing);
    world.believe(model, who, Fact { of: taken, ..fact }, world.cell(model, fact));
    if world.def(thing).family == Family::Prop {
        let holder = world.perception(model).seems(who, world.holder_of(thing), Impression::Sight);
        world.believe(model, who, Fact::holder(taken), Value::from_thing(holder).into());
    } else if let Some(inert) =
        model.inert.filter(|&it| library.relevance.may_keep(it) && world.is_character(thing))
        && library.relevance.keeps(model, world, who, Fact::property(inert, taken))
    {
        world.believe(
            model,
            who,
            Fact::property(inert, taken),
            world.cell(model, Fact::property(inert, thing)),
        );
    }
}

fn lose_track(model: &Model, world: &mut World, who: Thing, thing: Thing) {
    world.believe(model, who, Fact::place(thing), Value::UNKNOWN.into());
    if world.def(thing).family == Family::Prop {
        world.believe(model, who, Fact::holder(thing), Value::UNKNOWN.into());
    }
}
