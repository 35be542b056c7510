//! Who perceives what, and what they come to believe of it.
//!
//! Perceivers are listed only when something subscribes, and then from the shorter of two lists:
//! those who are near, and those who have an interest.

use crate::{
    Library, Stimulus, Subject,
    interest::{Audience, Ranged},
};
use alloc::vec::Vec;
use greenroom_world::{
    Ability, Act, Cast, Fact, Family, FieldId, KindId, Model, Phase, Sense, Thing, Value, World,
};

/// With fewer than this to ask, it is quicker to ask them all than to find who is near.
const WORTH_A_GRID: usize = 32;

/// An act as it can be perceived.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    act: Act,
    /// Whether its partners took part.
    met: bool,
    /// None for an act of the unseen player that happens nowhere, which everyone hears.
    place: Thing,
    spot: Thing,
}

impl Scene {
    pub fn of(model: &Model, world: &World, act: Act, met: bool) -> Self {
        let (place, spot) = world.scene_of(model, &act);
        Self { act, met, place, spot }
    }

    pub fn act(&self) -> &Act {
        &self.act
    }

    fn participants<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = Thing> + 'a {
        model.action(self.act.action).participants(&self.act).take(if self.met {
            usize::MAX
        } else {
            1
        })
    }

    fn is_perceived(&self, model: &Model, world: &World, who: Thing, by: Option<Sense>) -> bool {
        let seen = || world.sees_in(model, who, self.place, self.spot);
        let everywhere = self.place.is_none() && model.is_unseen(self.act.performer());
        world.in_play(who)
            && (self.participants(model).any(|participant| participant == who)
                || (by != Some(Sense::Hears) && seen())
                || (by != Some(Sense::Sees)
                    && (everywhere || world.hears_in(model, who, self.place, self.spot))))
    }
}

/// Working memory, and the characters whom the scenario's own indices do not know.
#[derive(Clone, Debug, Default)]
pub struct Senses {
    latecomers: Vec<Thing>,
    found: Vec<Thing>,
    things: Vec<Thing>,
}

type View<'a> = (&'a Model, &'a Library);

impl Senses {
    /// Takes note of a character who has joined in mid-story.
    pub fn welcome(&mut self, who: Thing) {
        self.latecomers.push(who);
    }

    /// Leaves in `found` every member of `audience` who might be within reach of one of `places`.
    fn gather(&mut self, model: &Model, world: &World, places: &[Thing], audience: Audience) {
        let within_reach = || {
            places
                .iter()
                .filter(|place| place.is_some())
                .flat_map(|&place| &model.set.place(place).within_reach)
        };
        self.found.clear();
        if let Audience::Some(lists) = audience {
            let listed = lists[0].len() + lists[1].len() + self.latecomers.len();
            if listed == 0 || listed <= within_reach().map(|&place| world.count_in(place)).sum() {
                self.found.extend(lists.into_iter().flatten().chain(&self.latecomers));
                return;
            }
        }
        self.found.extend(
            within_reach()
                .flat_map(|&place| world.contents(place))
                .filter(|&thing| world.is_character(thing)),
        );
    }

    /// As [`Self::gather`], for those who might perceive a scene by one sense, or by either.
    fn gather_for_scene(
        &mut self,
        (model, library): View,
        world: &World,
        scene: &Scene,
        by: Option<Sense>,
        audience: Audience,
    ) {
        self.found.clear();
        if scene.place.is_none() {
            return self.found.extend(world.roster().members(KindId::CHARACTER));
        }
        let listed = if let Audience::Some(lists) = audience {
            lists[0].len() + lists[1].len()
        } else {
            usize::MAX
        };
        let Ranged { radius, others } = library.interests.ranged(by);
        let in_reach = || {
            model
                .set
                .place(scene.place)
                .within_reach
                .iter()
                .map(|&place| world.count_in(place))
                .sum::<usize>()
        };
        match radius {
            Some(radius)
                if listed > WORTH_A_GRID
                    && others.len() + WORTH_A_GRID < listed.min(in_reach()) =>
            {
                world.near(world.position(scene.spot), *radius, &mut self.found);
                self.found.extend(others.iter().chain(&self.latecomers));
            }
            _ => self.gather(model, world, &[scene.place], audience),
        }
        self.found.extend(scene.participants(model).filter(|&thing| world.is_character(thing)));
        self.gather_told(world, scene.spot);
    }

    /// Adds those who the engine has said perceive a thing, however far off they are.
    #[inline]
    fn gather_told(&mut self, world: &World, thing: Thing) {
        if world.engine.is_connected() {
            let told = |thing| world.engine.sensers_of(thing);
            self.found.extend(told(thing).chain(told(world.holder_of(thing))));
        }
    }

    /// Lists the reactions that an act sets off, in the order of the scenario and then of the cast.
    pub fn stimulate(
        &mut self,
        (model, library): View,
        world: &World,
        scene: &Scene,
        (phase, chain): (Phase, u8),
        out: &mut Vec<Stimulus>,
    ) {
        for &index in &library.reactions_to[scene.act.action.index()] {
            let reaction = &library.reactions[index as usize];
            let Some(mut cast) = reaction.on.bind(phase, &scene.act, &Cast::default()) else {
                continue;
            };
            let few = |subject: &Subject| matches!(subject, Subject::Named(_));
            self.found.clear();
            match *reaction.cast {
                _ if cast.0[0].is_some() => self.found.push(cast.0[0]),
                [Subject::Any(kind)] => self.gather_for_scene(
                    (model, library),
                    world,
                    scene,
                    reaction.by,
                    Audience::Some([world.roster().members(kind), &[]]),
                ),
                _ if reaction.cast.iter().all(few) => {
                    self.found.extend(reaction.cast.iter().filter_map(|subject| {
                        if let Subject::Named(who) = subject { Some(who) } else { None }
                    }));
                }
                _ => self.gather_for_scene(
                    (model, library),
                    world,
                    scene,
                    reaction.by,
                    Audience::Everyone,
                ),
            }
            self.found.sort_unstable();
            self.found.dedup();
            for &who in &self.found {
                if reaction.cast.iter().any(|subject| subject.covers(model, world, who))
                    && scene.is_perceived(model, world, who, reaction.by)
                {
                    cast.0[0] = who;
                    out.push(Stimulus { reaction: index, cast, act: scene.act, chain });
                }
            }
        }
    }

    /// Lists, in order, those who talk and who perceive an act.
    pub fn onlookers(
        &mut self,
        view: View,
        world: &World,
        scene: &Scene,
        by: Option<Sense>,
    ) -> Vec<Thing> {
        self.gather_for_scene(view, world, scene, by, Audience::Everyone);
        self.found.sort_unstable();
        self.found.dedup();
        let perceives = |&who: &Thing| {
            world.is_talker(view.0, who) && scene.is_perceived(view.0, world, who, by)
        };
        self.found.iter().copied().filter(perceives).collect()
    }

    /// Lists who will learn of a change that an act is about to make.
    pub fn witness(
        &mut self,
        (model, library): View,
        world: &World,
        scene: &Scene,
        fact: Fact,
        out: &mut Vec<(Thing, Fact)>,
    ) {
        let mutual = model.schema.field(fact.field).is_mutual();
        for subject in [fact.of, fact.to].into_iter().take(1 + usize::from(mutual)) {
            let audience = library.interests.audience(model, world, fact.field, subject);
            if matches!(audience, Audience::Some([[], []])) && self.latecomers.is_empty() {
                continue;
            }
            self.gather_for_scene((model, library), world, scene, None, audience);
            let learns = |&&who: &&Thing| {
                library.interests.keeps(model, world, who, fact)
                    && scene.is_perceived(model, world, who, None)
            };
            out.extend(self.found.iter().filter(learns).map(|&who| (who, fact)));
        }
    }

    /// Onlookers notice that a thing, and all that it carries, is no longer as it was in `from`.
    /// Those who saw it walk out know which way it went.
    pub fn notice(
        &mut self,
        view: View,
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
        (model, library): View,
        world: &mut World,
        thing: Thing,
        from: Thing,
        walked: bool,
    ) {
        let (fact, [near, far]) = (sight_of(world, thing), world.sides_of(model, thing));
        let other = if far == near { from } else { far };
        self.gather(
            model,
            world,
            &[near, other],
            library.interests.audience(model, world, fact.field, thing),
        );
        self.gather_told(world, thing);
        for &who in &self.found {
            if who == thing || !library.interests.keeps(model, world, who, fact) {
                continue;
            }
            let saw_it_leave = from != near && world.sees_in(model, who, from, thing);
            if (saw_it_leave && walked) || world.sees(model, who, thing) {
                glimpse(model, world, who, thing);
            } else if saw_it_leave {
                lose_track(model, world, who, thing);
            }
        }
    }

    /// A body has set off, stopped or turned, which matters to those who do not see all round.
    pub fn notice_motion(&mut self, view: View, world: &mut World, thing: Thing) {
        self.notice(view, world, thing, world.place_of(thing), false);
        if world.is_character(thing) && world.figure(view.0, thing).has_narrow_sight() {
            self.look(view, world, thing);
        }
    }

    /// Everyone in these places looks again.
    pub fn look_round(&mut self, view: View, world: &mut World, places: [Thing; 2]) {
        self.found.clear();
        self.found.extend(
            places
                .into_iter()
                .flat_map(|place| world.contents(place))
                .filter(|&thing| world.is_character(thing)),
        );
        while let Some(who) = self.found.pop() {
            self.look(view, world, who);
        }
    }

    /// A character takes in what is in sight, and what is not there that they thought was.
    pub fn look(&mut self, (model, library): View, world: &mut World, who: Thing) {
        let here = world.place_of(who);
        if here.is_none() {
            return;
        }
        let mut anything = false;
        self.things.clear();
        for subject in library.interests.subjects(world, who, FieldId::PLACE) {
            match subject {
                Subject::Named(thing) => self.things.push(thing),
                Subject::Any(_) => anything = true,
            }
        }
        if !model.set.doors.is_empty() {
            self.things.extend(
                world
                    .in_view(model, here)
                    .flat_map(|place| model.set.exits(place))
                    .map(|way| way.door)
                    .filter(|door| door.is_some()),
            );
        }
        for place in world.in_view(model, here).take_while(|_| anything) {
            let present = world
                .contents(place)
                .flat_map(|thing| core::iter::once(thing).chain(world.contents(thing)));
            let kept =
                |&thing: &Thing| library.interests.keeps(model, world, who, Fact::place(thing));
            self.things.extend(present.chain(world.expected_in(who, place)).filter(kept));
        }
        let is_told = world.engine.can(who, Ability::Senses);
        if is_told {
            let with_load = |thing| core::iter::once(thing).chain(world.contents(thing));
            let kept =
                |&thing: &Thing| library.interests.keeps(model, world, who, sight_of(world, thing));
            let told = world
                .engine
                .sensed_by(who)
                .filter(|&thing| world.def(thing).family != Family::Place);
            self.things.extend(told.flat_map(with_load).filter(kept));
        }
        // With part of the room out of sight, not seeing a thing says nothing.
        let thorough = !is_told && !world.figure(model, who).has_narrow_sight();
        for &thing in self.things.iter().filter(|&&thing| thing != who) {
            if world.sees(model, who, thing) {
                glimpse(model, world, who, thing);
            } else if thorough && sight_of(world, thing).field == FieldId::PLACE {
                let believed = world.believed_place(model, who, thing);
                if !world.is_own(model, who, Fact::place(thing))
                    && world.in_view(model, here).any(|place| place == believed)
                {
                    lose_track(model, world, who, thing);
                }
            }
        }
    }
}

/// The fact that one learns by seeing a thing.
fn sight_of(world: &World, thing: Thing) -> Fact {
    if world.def(thing).family == Family::Door { Fact::closed(thing) } else { Fact::place(thing) }
}

fn glimpse(model: &Model, world: &mut World, who: Thing, thing: Thing) {
    world.learn(model, who, sight_of(world, thing));
    if world.def(thing).family == Family::Prop {
        world.learn(model, who, Fact::holder(thing));
    }
}

fn lose_track(model: &Model, world: &mut World, who: Thing, thing: Thing) {
    world.believe(model, who, Fact::place(thing), Value::UNKNOWN.into());
    if world.def(thing).family == Family::Prop {
        world.believe(model, who, Fact::holder(thing), Value::UNKNOWN.into());
    }
}
