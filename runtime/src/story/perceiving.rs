//! Perception's part in a commit: what is remembered, what is mistaken, and when to look again.

use super::{commit::Witnesses, tick::TickContext};
use greenroom_agents::ActContext;
use greenroom_world::{
    Act, Bindings, Event, Expr, Fact, Impression, KindId, Model, Phase, Sense, Thing, World,
};

/// The fields whose change can alter what is seen through a way, and what something seems to be.
pub(crate) fn fields_that_alter_sight(model: &Model) -> [u64; 2] {
    let ways = model.set.ways.iter().filter_map(|way| way.sight.as_deref());
    let guises = model.guises.iter().flat_map(|guise| guise.codes());
    [
        ways.map(Expr::reads).fold(0, |all, it| all | it),
        guises.map(Expr::reads).fold(0, |all, it| all | it),
    ]
}

impl TickContext<'_> {
    pub(super) fn onlookers(
        &mut self,
        scene: &ActContext,
        by: Option<Sense>,
        matters: impl Fn(&World, Thing) -> bool,
    ) -> Vec<(Thing, Act)> {
        let (view, state) = (self.compiled.sense_view(), &mut *self.state);
        state.senses.onlookers(view, &state.world, scene, by, |who| matters(&state.world, who))
    }

    /// Those who will remember an act, each with what they take it for. None stands for the truth.
    #[inline]
    pub(super) fn recallers(&mut self, scene: &ActContext) -> Vec<(Thing, Act)> {
        let (relevance, act) = (&self.compiled.library.relevance, *scene.act());
        if !self.model.action(act.action).is_recalled {
            return Vec::new();
        }
        let mut recallers = vec![(Thing::NONE, act)];
        if relevance.is_recalled(act.action) {
            recallers.extend(
                self.onlookers(scene, None, |world, who| relevance.recalls(world, who, act.action)),
            );
        }
        recallers
    }

    #[inline]
    pub(super) fn remember(&mut self, phase: Phase, recallers: Vec<(Thing, Act)>) {
        recallers.into_iter().for_each(|(who, act)| self.state.world.remember(who, phase, act));
    }

    /// The witnesses of an effect who are wrong about its act, each with its cast and what they take that for.
    #[inline]
    pub(super) fn misled(&mut self, witnesses: Witnesses) -> Vec<(Thing, [Bindings; 2])> {
        match witnesses {
            Witnesses::Of(scene) if scene.is_deceptive(self.model, &self.state.world) => {
                let seen = self.onlookers(scene, None, |_, _| true).into_iter();
                seen.filter(|(_, act)| act != scene.act())
                    .map(|(who, act)| (who, [scene.act().cast, act.cast]))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// Writes that `who` has taken the first of these for the second.
    pub(super) fn note_mistake(&mut self, who: Thing, things: [Thing; 2]) {
        let world = &self.state.world;
        let by_name = world.seems(self.model, who, things[0], Impression::Name) == things[1];
        self.write(world.place_of(who), Event::Mistook { who, things, by_name });
        self.misread(who, things[1]);
    }

    /// A fact has changed that sight may depend on, so those who could be affected look again.
    pub(super) fn look_afresh(&mut self, fact: Fact) {
        let (model, state) = (self.model, &mut *self.state);
        let (view, [ways, guises]) = (self.compiled.sense_view(), self.loaded.alters_sight);
        let mut places = Vec::new();
        if ways & fact.field.bit() != 0 {
            let all = state.world.layout(model).ways.iter();
            let altered = all.filter(|way| {
                way.sight.as_ref().is_some_and(|it| it.reads() & fact.field.bit() != 0)
            });
            places.extend(altered.flat_map(|way| way.places));
        }
        if guises & fact.field.bit() != 0 {
            match state.world.place_of(fact.of) {
                Thing::NONE => places.extend(state.world.roster().members(KindId::PLACE)),
                place => places.extend(&state.world.layout(model).place(place).within_reach),
            }
        }
        places.sort_unstable();
        places.dedup();
        state.senses.look_round(view, &mut state.world, places);
    }

    /// A thing has been moved with places inside it, whose occupants go along and find a new view.
    pub(super) fn carry_along(&mut self, thing: Thing) {
        let (model, state) = (self.model, &mut *self.state);
        for inside in state.world.insides_of(model, thing).collect::<Vec<_>>() {
            let mut occupants: Vec<Thing> = state.world.contents(inside).collect();
            occupants.sort_unstable();
            self.out.placed.extend(occupants);
            let places = [inside, state.world.place_of(thing)];
            state.senses.look_round(self.compiled.sense_view(), &mut state.world, places);
        }
    }
}
