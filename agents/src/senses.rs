//! Who perceives what, and what they come to believe of it.
//!
//! Perceivers are listed only when something subscribes, and then from the shorter of two lists:
//! those who are near, and those who have an interest.

mod looking;

use crate::{
    PlanLibrary, Stimulus, Subject, prefetch,
    relevance::{Audience, Ranged},
};
use alloc::vec::Vec;
use greenroom_world::{
    Act, Bindings, Fact, KindId, Layout, Model, Perception, Phase, Sense, Thing, World,
    first_mistake, limits,
};

/// With fewer than this to ask, it is quicker to ask them all than to find who is near.
const WORTH_A_GRID: usize = 32;

/// An act as it can be perceived.
#[derive(Clone, Copy, Debug)]
pub struct ActContext {
    act: Act,
    /// Whether its partners took part.
    met: bool,
    /// None for an act of the unseen player that happens nowhere, which everyone hears.
    place: Thing,
    spot: Thing,
}

impl ActContext {
    /// Places an act where it is now happening. `met` is whether its partners took part.
    #[inline(always)]
    pub fn of(model: &Model, world: &World, act: Act, met: bool) -> Self {
        let (place, spot) = world.scene_of(model, &act);
        Self { act, met, place, spot }
    }

    /// The act as it really is.
    pub fn act(&self) -> &Act {
        &self.act
    }

    fn participants<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = Thing> + 'a {
        let present = if self.met { usize::MAX } else { 1 };
        model.action(self.act.action).participants(&self.act).take(present)
    }

    /// Whether anyone might be wrong about who or what is in it.
    #[inline]
    pub fn is_deceptive(&self, model: &Model, world: &World) -> bool {
        !model.guises.is_empty()
            && self.act.cast.things().any(|it| world.perception(model).is_guised(it))
    }
}

/// What the senses keep: working memory, and the characters who joined in mid-story.
#[derive(Clone, Debug, Default)]
pub struct Senses {
    latecomers: Vec<Thing>,
    found: Vec<Thing>,
    things: Vec<Thing>,
}

impl Senses {
    /// Does nothing, but does not compile if a field is added that might need saving.
    pub fn assert_nothing_to_save(&self) {
        // A load welcomes each latecomer again, and the rest is working memory.
        let Self { latecomers: _, found: _, things: _ } = self;
    }

    /// Takes note of a character who has joined in mid-story.
    pub fn welcome(&mut self, who: Thing) {
        self.latecomers.push(who);
    }

    /// Takes note that these things have left the story for good.
    pub fn forget(&mut self, things: &[Thing]) {
        self.latecomers.retain(|it| !things.contains(it));
    }

    /// The order in which they were found is an accident, which a save does not keep.
    #[inline]
    fn put_in_order(&mut self) {
        self.found.sort_unstable();
        self.found.dedup();
    }

    /// Adds the characters who are in these places.
    #[inline]
    fn gather_in(&mut self, world: &World, places: impl Iterator<Item = Thing>) {
        let present = places.flat_map(|place| world.contents(place));
        self.found.extend(present.filter(|&thing| world.is_character(thing)));
    }

    /// Adds those who the engine has said perceive a thing, however far off they are.
    #[inline]
    fn gather_told(&mut self, world: &World, thing: Thing) {
        if world.engine.is_connected() {
            let told = |thing| world.engine.sensers_of(thing);
            self.found.extend(told(thing).chain(told(world.holder_of(thing))));
        }
    }
}

/// A place, and each from which it might be seen.
fn in_sight_of(set: &Layout, place: Thing) -> impl Iterator<Item = Thing> {
    let clear = set.exits(place).filter(|way| way.may_be_clear());
    clear.map(move |way| way.beyond(place)).chain([place])
}

/// The senses at work on one world. It works out who perceives what, and changes nothing but beliefs.
pub struct Sensing<'a> {
    /// What the scenario fixes about the world.
    pub model: &'a Model,
    /// The scenario's reactions, and which beliefs are kept.
    pub library: &'a PlanLibrary,
    /// The world, with everyone's beliefs.
    pub world: &'a mut World,
    /// What the senses keep between calls.
    pub senses: &'a mut Senses,
}

impl Sensing<'_> {
    #[inline]
    fn perception(&self) -> Perception<'_> {
        self.world.perception(self.model)
    }

    /// Whether what `who` learns of `fact` is kept.
    #[inline]
    fn keeps(&self, who: Thing, fact: Fact) -> bool {
        self.library.relevance.keeps(self.model, self.world, who, fact)
    }

    /// How `who` perceives an act, if they do so `by` that sense, or by either.
    fn sense_of(&self, scene: &ActContext, who: Thing, by: Option<Sense>) -> Option<Sense> {
        let (model, perception) = (self.model, self.perception());
        let seen = || perception.sees_in(who, scene.place, scene.spot);
        let everywhere = scene.place.is_none() && model.is_unseen(scene.act.performer());
        let loudness = model.action(scene.act.action).loudness;
        let heard = || everywhere || perception.hears_in(who, (scene.place, scene.spot), loudness);
        let takes_part = || scene.participants(model).any(|it| it == who);
        if !self.world.can_act(model, who) {
            None
        } else if takes_part() || (by != Some(Sense::Hears) && seen()) {
            Some(Sense::Sees)
        } else if by != Some(Sense::Sees) && heard() {
            // One who is listening may have their eyes open too.
            let also_sees = by.is_some() && !model.guises.is_empty() && seen();
            Some(if also_sees { Sense::Sees } else { Sense::Hears })
        } else {
            None
        }
    }

    /// An act as it seems to `who`, if they perceive it.
    #[inline]
    fn seen_by(&self, scene: &ActContext, who: Thing, by: Option<Sense>) -> Option<Act> {
        Some(self.perception().perceive(who, &scene.act, self.sense_of(scene, who, by)?))
    }

    /// Leaves in `found` every member of `audience` who might perceive what is in one of `places`, by sight or by either sense.
    fn gather(&mut self, places: &[Thing], by: Option<Sense>, audience: Audience) {
        let (set, world, senses) = (self.world.layout(self.model), &*self.world, &mut *self.senses);
        senses.found.clear();
        let lists = audience.lists(world);
        let listed = lists
            .map(|lists| lists.iter().map(|it| it.len()).sum::<usize>() + senses.latecomers.len());
        if listed == Some(0) {
            return;
        }
        let around = |&place: &Thing| {
            let (is_by_sight, reach) = (by == Some(Sense::Sees), &set.place(place).within_reach);
            let in_sight = is_by_sight.then(|| in_sight_of(set, place));
            in_sight
                .into_iter()
                .flatten()
                .chain(reach.iter().copied().take_while(move |_| !is_by_sight))
        };
        let around = || places.iter().filter(|place| place.is_some()).flat_map(around);
        match lists.filter(|_| listed <= Some(around().map(|it| world.count_in(it)).sum())) {
            Some(lists) => {
                senses.found.extend(lists.into_iter().flatten().chain(&senses.latecomers))
            }
            None => senses.gather_in(world, around()),
        }
    }

    /// Leaves in `found`, in order, every member of `audience` who might perceive a scene by one sense, or by either.
    fn gather_for_scene(&mut self, scene: &ActContext, by: Option<Sense>, audience: Audience) {
        let (model, relevance) = (self.model, &self.library.relevance);
        let (set, world, senses) = (self.world.layout(model), &*self.world, &mut *self.senses);
        senses.found.clear();
        if scene.place.is_none() {
            return senses.found.extend(world.roster().members(KindId::CHARACTER));
        }
        let listed =
            audience.lists(world).map_or(usize::MAX, |lists| lists.iter().map(|it| it.len()).sum());
        let Ranged { radius, others } = relevance.ranged(by);
        let in_reach =
            || set.place(scene.place).within_reach.iter().map(|&it| world.count_in(it)).sum();
        let is_worth = |others: &[Thing]| {
            listed > WORTH_A_GRID && others.len() + WORTH_A_GRID < listed.min(in_reach())
        };
        // The grid is made for the loudest sound, and for sight as it is.
        let louder = model.action(scene.act.action).loudness.level().max(1.0);
        match (radius, relevance.ranged(Some(Sense::Hears))) {
            (Some(radius), _) if is_worth(others) => {
                let heard = model.set.hearing.filter(|_| by != Some(Sense::Sees) && louder > 1.0);
                let radius = heard.map_or(*radius, |heard| radius.max(heard * louder));
                world.bodies.near(world.position(scene.spot), radius, &mut senses.found);
                senses.found.extend(others.iter().chain(&senses.latecomers));
            }
            // Sight goes by places, and only hearing by distance.
            (_, Ranged { radius: Some(radius), others }) if is_worth(others) => {
                senses.gather_in(world, in_sight_of(set, scene.place));
                if by != Some(Sense::Sees) {
                    let point = world.position(scene.spot);
                    world.bodies.near(point, radius * louder, &mut senses.found);
                    senses.found.extend(others.iter().chain(&senses.latecomers));
                }
            }
            _ => self.gather(&[scene.place], by, audience),
        }
        let Self { world, senses, .. } = self;
        senses.found.extend(scene.participants(model).filter(|&thing| world.is_character(thing)));
        senses.gather_told(world, scene.spot);
        senses.put_in_order();
        prefetch::onlookers(world, &senses.found);
    }

    /// Lists the reactions that an act sets off, in the order of the scenario and then of the cast.
    #[inline(never)]
    pub fn stimulate(
        &mut self,
        scene: &ActContext,
        phase: Phase,
        chain: u8,
        out: &mut Vec<Stimulus>,
    ) {
        let Self { model, library, .. } = *self;
        for &index in &library.reactions_to[scene.act.action.index()] {
            // The story will stop at so many, and more would only use up memory.
            if out.len() > limits::REACTIONS_IN_A_TICK as usize {
                return;
            }
            let reaction = &library.reactions[index as usize];
            let real = reaction.on.bind(phase, &scene.act, &Bindings::default());
            let is_deceptive = phase == reaction.on.phase && scene.is_deceptive(model, self.world);
            let Some(cast) = is_deceptive.then(Bindings::default).or(real) else { continue };
            let named = reaction.cast.iter().map(|subject| subject.named());
            self.senses.found.clear();
            match *reaction.cast {
                _ if cast.0[0].is_some() => self.senses.found.push(cast.0[0]),
                [Subject::Any(kind)] => {
                    self.gather_for_scene(scene, reaction.by, Audience::Kind(kind))
                }
                _ if named.clone().all(|it| it.is_some()) => {
                    self.senses.found.extend(named.flatten())
                }
                _ => self.gather_for_scene(scene, reaction.by, Audience::Everyone),
            }
            self.senses.put_in_order();
            for &who in &self.senses.found {
                if reaction.cast.iter().any(|subject| subject.covers(model, self.world, who))
                    && let Some(act) = self.seen_by(scene, who, reaction.by)
                    && let Some(cast) = reaction.on.bind(phase, &act, &Bindings::of(who))
                {
                    let mistake = first_mistake(&scene.act.cast, &act.cast);
                    out.push(Stimulus { reaction: index, cast, act, mistake, chain });
                }
            }
        }
    }

    /// Lists, in order, those who perceive an act and who `matter`, each with what it seems to them to be.
    pub fn onlookers(
        &mut self,
        scene: &ActContext,
        by: Option<Sense>,
        matters: impl Fn(&World, Thing) -> bool,
    ) -> Vec<(Thing, Act)> {
        self.gather_for_scene(scene, by, Audience::Everyone);
        let found = self.senses.found.iter().filter(|&&who| matters(self.world, who));
        found.filter_map(|&who| Some((who, self.seen_by(scene, who, by)?))).collect()
    }

    /// Lists, in order, those in an act's own cast who perceive it, each with what it seems to them to be.
    pub fn cast_who_perceive(&mut self, scene: &ActContext) -> Vec<(Thing, Act)> {
        self.senses.found.clear();
        self.senses.found.extend(scene.act.cast.things().filter(|&it| self.world.is_character(it)));
        self.senses.put_in_order();
        self.senses
            .found
            .iter()
            .filter_map(|&who| Some((who, self.seen_by(scene, who, None)?)))
            .collect()
    }

    /// Lists who will learn of a change that an act is about to make.
    pub fn witness(&mut self, scene: &ActContext, fact: Fact, out: &mut Vec<(Thing, Fact)>) {
        let Self { model, library, .. } = *self;
        let mutual = model.schema.field(fact.field).is_mutual();
        for subject in fact.things().take(1 + usize::from(mutual)) {
            let audience = library.relevance.audience(model, self.world, fact.field, subject);
            if matches!(audience, Audience::Some([[], [], []])) && self.senses.latecomers.is_empty()
            {
                continue;
            }
            self.gather_for_scene(scene, None, audience);
            prefetch::witnesses(self.world, &self.senses.found);
            let learns =
                |&&who: &&Thing| self.keeps(who, fact) && self.sense_of(scene, who, None).is_some();
            out.extend(self.senses.found.iter().filter(learns).map(|&who| (who, fact)));
        }
    }
}
