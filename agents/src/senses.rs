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
    Act, Bindings, Fact, KindId, Model, Phase, Sense, Thing, World, first_mistake, limits,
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
    pub fn of(model: &Model, world: &World, act: Act, met: bool) -> Self {
        let (place, spot) = world.scene_of(model, &act);
        Self { act, met, place, spot }
    }

    /// The act as it really is.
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

    /// How `who` perceives it, if they do so `by` that sense, or by either.
    fn sense_of(
        &self,
        model: &Model,
        world: &World,
        who: Thing,
        by: Option<Sense>,
    ) -> Option<Sense> {
        let seen = || world.perception(model).sees_in(who, self.place, self.spot);
        let everywhere = self.place.is_none() && model.is_unseen(self.act.performer());
        let loudness = model.action(self.act.action).loudness;
        let heard = || {
            everywhere || world.perception(model).hears_in(who, (self.place, self.spot), loudness)
        };
        if !world.in_play(who) {
            None
        } else if self.participants(model).any(|it| it == who)
            || (by != Some(Sense::Hears) && seen())
        {
            Some(Sense::Sees)
        } else if by != Some(Sense::Sees) && heard() {
            // One who is listening may have their eyes open too.
            Some(if by.is_some() && !model.guises.is_empty() && seen() {
                Sense::Sees
            } else {
                Sense::Hears
            })
        } else {
            None
        }
    }

    /// The act as it seems to `who`, if they perceive it.
    #[inline]
    fn seen_by(&self, model: &Model, world: &World, who: Thing, by: Option<Sense>) -> Option<Act> {
        self.sense_of(model, world, who, by)
            .map(|sense| world.perception(model).perceive(who, &self.act, sense))
    }

    /// Whether anyone might be wrong about who or what is in it.
    #[inline]
    pub fn is_deceptive(&self, model: &Model, world: &World) -> bool {
        !model.guises.is_empty()
            && self.act.cast.things().any(|it| world.perception(model).is_guised(it))
    }
}

/// Works out who perceives what. It holds only working memory, and the characters who joined in mid-story.
#[derive(Clone, Debug, Default)]
pub struct Senses {
    latecomers: Vec<Thing>,
    found: Vec<Thing>,
    things: Vec<Thing>,
}

/// What the senses read of a scenario. The world comes apart from it, since they change beliefs.
#[derive(Clone, Copy)]
pub struct SenseView<'a> {
    /// What the scenario fixes about the world.
    pub model: &'a Model,
    /// The scenario's reactions, and which beliefs are kept.
    pub library: &'a PlanLibrary,
}

impl Senses {
    /// Saves nothing, and does not compile if a field is added that might need saving.
    pub fn save(&self) {
        // A load welcomes each latecomer again, and the rest is working memory.
        let Self { latecomers: _, found: _, things: _ } = self;
    }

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
                .flat_map(|&place| &world.layout(model).place(place).within_reach)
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

    /// Leaves in `found`, in order, every member of `audience` who might perceive a scene by one sense, or by either.
    fn gather_for_scene(
        &mut self,
        SenseView { model, library }: SenseView,
        world: &World,
        scene: &ActContext,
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
        let Ranged { radius, others } = library.relevance.ranged(by);
        let in_reach = || {
            world
                .layout(model)
                .place(scene.place)
                .within_reach
                .iter()
                .map(|&place| world.count_in(place))
                .sum::<usize>()
        };
        let is_worth = |others: &[Thing]| {
            listed > WORTH_A_GRID && others.len() + WORTH_A_GRID < listed.min(in_reach())
        };
        // The grid is made for the loudest sound, and for sight as it is.
        let louder = model.action(scene.act.action).loudness.level().max(1.0);
        match (radius, library.relevance.ranged(Some(Sense::Hears))) {
            (Some(radius), _) if is_worth(others) => {
                let heard = model.set.hearing.filter(|_| by != Some(Sense::Sees) && louder > 1.0);
                let radius = heard.map_or(*radius, |heard| radius.max(heard * louder));
                world.bodies.near(world.position(scene.spot), radius, &mut self.found);
                self.found.extend(others.iter().chain(&self.latecomers));
            }
            // Sight goes by places, and only hearing by distance.
            (_, Ranged { radius: Some(radius), others }) if is_worth(others) => {
                let clear = world
                    .layout(model)
                    .exits(scene.place)
                    .filter(|way| way.see_through || way.sight.is_some());
                let places = clear.map(|way| way.beyond(scene.place)).chain([scene.place]);
                self.found.extend(
                    places.flat_map(|it| world.contents(it)).filter(|&it| world.is_character(it)),
                );
                if by != Some(Sense::Sees) {
                    world.bodies.near(world.position(scene.spot), radius * louder, &mut self.found);
                    self.found.extend(others.iter().chain(&self.latecomers));
                }
            }
            _ => self.gather(model, world, &[scene.place], audience),
        }
        self.found.extend(scene.participants(model).filter(|&thing| world.is_character(thing)));
        self.gather_told(world, scene.spot);
        self.put_in_order();
        prefetch::onlookers(world, &self.found);
    }

    /// The order in which they were found is an accident, which a save does not keep.
    #[inline]
    fn put_in_order(&mut self) {
        self.found.sort_unstable();
        self.found.dedup();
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
        view @ SenseView { model, library }: SenseView,
        world: &World,
        scene: &ActContext,
        phase: Phase,
        chain: u8,
        out: &mut Vec<Stimulus>,
    ) {
        for &index in &library.reactions_to[scene.act.action.index()] {
            // The story will stop at so many, and more would only use up memory.
            if out.len() > limits::REACTIONS_IN_A_TICK as usize {
                return;
            }
            let reaction = &library.reactions[index as usize];
            let real = reaction.on.bind(phase, &scene.act, &Bindings::default());
            let is_deceptive = phase == reaction.on.phase && scene.is_deceptive(model, world);
            let Some(cast) = is_deceptive.then(Bindings::default).or(real) else { continue };
            let few = |subject: &Subject| matches!(subject, Subject::Named(_));
            self.found.clear();
            match *reaction.cast {
                _ if cast.0[0].is_some() => self.found.push(cast.0[0]),
                [Subject::Any(kind)] => self.gather_for_scene(
                    view,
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
                _ => self.gather_for_scene(view, world, scene, reaction.by, Audience::Everyone),
            }
            self.put_in_order();
            for &who in &self.found {
                if reaction.cast.iter().any(|subject| subject.covers(model, world, who))
                    && let Some(act) = scene.seen_by(model, world, who, reaction.by)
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
        view: SenseView,
        world: &World,
        scene: &ActContext,
        by: Option<Sense>,
        matters: impl Fn(Thing) -> bool,
    ) -> Vec<(Thing, Act)> {
        self.gather_for_scene(view, world, scene, by, Audience::Everyone);
        self.found.retain(|&who| matters(who));
        self.found
            .iter()
            .filter_map(|&who| Some((who, scene.seen_by(view.model, world, who, by)?)))
            .collect()
    }

    /// Lists who will learn of a change that an act is about to make.
    pub fn witness(
        &mut self,
        view @ SenseView { model, library }: SenseView,
        world: &World,
        scene: &ActContext,
        fact: Fact,
        out: &mut Vec<(Thing, Fact)>,
    ) {
        let mutual = model.schema.field(fact.field).is_mutual();
        for subject in [fact.of, fact.to].into_iter().take(1 + usize::from(mutual)) {
            let audience = library.relevance.audience(model, world, fact.field, subject);
            if matches!(audience, Audience::Some([[], []])) && self.latecomers.is_empty() {
                continue;
            }
            self.gather_for_scene(view, world, scene, None, audience);
            prefetch::witnesses(world, &self.found);
            let learns = |&&who: &&Thing| {
                library.relevance.keeps(model, world, who, fact)
                    && scene.sense_of(model, world, who, None).is_some()
            };
            out.extend(self.found.iter().filter(learns).map(|&who| (who, fact)));
        }
    }
}
