//! What characters come to believe of where things are, by seeing them or by missing them.

use super::{SenseView, Senses};
use crate::{Subject, relevance::Audience};
use greenroom_world::{
    Ability, Fact, Family, FieldId, Impression, Model, Thing, Value, Viewpoint, World,
};

impl Senses {
    /// Has onlookers notice that a thing, and all that it carries, is no longer as it was in `from`.
    /// Those who saw it walk out know which way it went.
    pub fn notice(
        &mut self,
        view: SenseView,
        world: &mut World,
        thing: Thing,
        from: Thing,
        walked: bool,
    ) {
        let mut things = core::mem::take(&mut self.things);
        things.clear();
        things.extend(core::iter::once(thing).chain(world.contents(thing)));
        things.iter().for_each(|&thing| self.notice_one(view, world, thing, from, walked));
        self.things = things;
    }

    fn notice_one(
        &mut self,
        SenseView { model, library }: SenseView,
        world: &mut World,
        thing: Thing,
        from: Thing,
        walked: bool,
    ) {
        let (fact, [near, far]) = (sight_of(world, thing), world.sides_of(model, thing));
        let other = if far == near { from } else { far };
        let is_guised = world.perception(model).is_guised(thing);
        let audience = match is_guised {
            true => Audience::Everyone,
            false => library.relevance.audience(model, world, fact.field, thing),
        };
        self.gather(model, world, &[near, other], audience);
        self.gather_told(world, thing);
        self.put_in_order();
        for &who in &self.found {
            let taken = if is_guised {
                world.perception(model).seems(who, thing, Impression::Sight)
            } else {
                thing
            };
            if who == thing
                || !library.relevance.keeps(model, world, who, Fact { of: taken, ..fact })
            {
                continue;
            }
            let saw_it_leave = from != near && world.perception(model).sees_in(who, from, thing);
            if (saw_it_leave && walked) || world.perception(model).sees(who, thing) {
                glimpse(model, world, who, [thing, taken]);
            } else if saw_it_leave {
                lose_track(model, world, who, taken);
            }
        }
    }

    /// Tells those who do not see all round that a body has set off, stopped or turned.
    pub fn notice_motion(&mut self, view: SenseView, world: &mut World, thing: Thing) {
        self.notice(view, world, thing, world.place_of(thing), false);
        if world.is_character(thing) && world.body_params(view.model, thing).has_narrow_sight() {
            self.look(view, world, thing);
        }
    }

    /// Has everyone in these places look again.
    pub fn look_round(
        &mut self,
        view: SenseView,
        world: &mut World,
        places: impl IntoIterator<Item = Thing>,
    ) {
        self.found.clear();
        self.found.extend(
            places
                .into_iter()
                .filter(|place| place.is_some())
                .flat_map(|place| world.contents(place))
                .filter(|&thing| world.is_character(thing)),
        );
        self.put_in_order();
        while let Some(who) = self.found.pop() {
            self.look(view, world, who);
        }
    }

    /// Has a character take in what is in sight, and what is not there that they thought was.
    pub fn look(
        &mut self,
        view @ SenseView { model, library }: SenseView,
        world: &mut World,
        who: Thing,
    ) {
        let here = world.place_of(who);
        if here.is_none() {
            return;
        }
        let (mut anything, in_view) =
            (false, || world.perception(model).in_view(here).map(|it| world.count_in(it)).sum());
        self.things.clear();
        for subject in library.relevance.subjects(world, who, FieldId::PLACE) {
            match subject {
                Subject::Named(thing) => self.things.push(thing),
                // One who minds a few in a crowd looks for those, and not at everyone.
                Subject::Any(kind) if world.roster().members(kind).len() < in_view() => {
                    self.things.extend(world.roster().members(kind))
                }
                Subject::Any(_) => anything = true,
            }
        }
        let can_be_fooled = !model.guises.is_empty() && (anything || !self.things.is_empty());
        if !model.set.doors.is_empty() {
            self.things.extend(
                world
                    .perception(model)
                    .in_view(here)
                    .flat_map(|place| world.layout(model).exits(place))
                    .map(|way| way.door)
                    .filter(|door| door.is_some()),
            );
        }
        for place in world.perception(model).in_view(here).take_while(|_| anything) {
            let present = world.everything_in(place);
            let kept =
                |&thing: &Thing| library.relevance.keeps(model, world, who, Fact::place(thing));
            self.things.extend(
                present.chain(world.beliefs.expected_in(Viewpoint::of(who), place)).filter(kept),
            );
        }
        let is_told = world.engine.can(who, Ability::Senses);
        if is_told {
            let with_load = |thing| core::iter::once(thing).chain(world.contents(thing));
            let kept =
                |&thing: &Thing| library.relevance.keeps(model, world, who, sight_of(world, thing));
            let told = world
                .engine
                .sensed_by(who)
                .filter(|&thing| world.def(thing).family != Family::Place);
            self.things.extend(told.flat_map(with_load).filter(kept));
        }
        // With part of the room out of sight, not seeing a thing says nothing.
        let thorough = !is_told && !world.body_params(model, who).has_narrow_sight();
        for &thing in self.things.iter().filter(|&&thing| thing != who) {
            if world.perception(model).sees(who, thing)
                && world.perception(model).seems(who, thing, Impression::Sight) == thing
            {
                glimpse(model, world, who, [thing; 2]);
            } else if thorough && sight_of(world, thing).field == FieldId::PLACE {
                let believed = world.believed_place(model, who, thing);
                if !world.is_own(model, who, Fact::place(thing))
                    && world.perception(model).in_view(here).any(|place| place == believed)
                {
                    lose_track(model, world, who, thing);
                }
            }
        }
        if can_be_fooled {
            self.see_doubles(view, world, who);
        }
    }

    /// What seems to be something else is taken for that, whatever has been found of the real one.
    fn see_doubles(
        &mut self,
        SenseView { model, library }: SenseView,
        world: &mut World,
        who: Thing,
    ) {
        let guised = world
            .perception(model)
            .in_view(world.place_of(who))
            .flat_map(|it| world.perception(model).guised_in(it));
        self.things.clear();
        self.things.extend(guised);
        self.things.sort_unstable();
        for &thing in &self.things {
            let taken = world.perception(model).seems(who, thing, Impression::Sight);
            if taken != thing
                && library.relevance.keeps(model, world, who, sight_of(world, taken))
                && world.perception(model).sees(who, thing)
            {
                glimpse(model, world, who, [thing, taken]);
            }
        }
    }
}

/// The fact that one learns by seeing a thing.
fn sight_of(world: &World, thing: Thing) -> Fact {
    if world.def(thing).family == Family::Door { Fact::closed(thing) } else { Fact::place(thing) }
}

/// `who` sees a thing, and takes it for the second.
fn glimpse(model: &Model, world: &mut World, who: Thing, [thing, taken]: [Thing; 2]) {
    let fact = sight_of(world, thing);
    world.believe(model, who, Fact { of: taken, ..fact }, world.cell(model, fact));
    if world.def(thing).family == Family::Prop {
        let holder = world.perception(model).seems(who, world.holder_of(thing), Impression::Sight);
        world.believe(model, who, Fact::holder(taken), Value::from_thing(holder).into());
    }
}

fn lose_track(model: &Model, world: &mut World, who: Thing, thing: Thing) {
    world.believe(model, who, Fact::place(thing), Value::UNKNOWN.into());
    if world.def(thing).family == Family::Prop {
        world.believe(model, who, Fact::holder(thing), Value::UNKNOWN.into());
    }
}
