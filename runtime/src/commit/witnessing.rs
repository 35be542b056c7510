//! Who perceives an act: who reacts to it, who remembers it, and who mistakes it.

use super::{Committer, Occurrence, Witnesses};
use greenroom_agents::{ActContext, Stimulus};
use greenroom_world::{
    Act, Askers, Bindings, Cell, Event, Fact, Impression, KindId, Phase, Thing, Type, Value,
};

impl Committer<'_> {
    /// Adds the reactions that an act sets off in those who perceive it.
    #[inline]
    pub(crate) fn stimulate(&mut self, it: &Occurrence, stimuli: &mut Vec<Stimulus>) {
        if self.compiled.library.has_reactions_to(it.scene.act().action) {
            self.sensing().stimulate(&it.scene, it.phase, it.chain, stimuli);
        }
    }

    /// The witnesses of an act whom the records may need, each with what they take it for.
    #[inline]
    pub(super) fn recallers(&mut self, scene: &ActContext, phase: Phase) -> Vec<(Thing, Act)> {
        let (model, action) = (self.model, scene.act().action);
        // It is known whom `times` and `since` need. Any other record may need everyone.
        let askers = match () {
            () if !model.recorded.is_empty() => Askers::Onlookers,
            () if model.action(action).is_recalled => model.memory.askers(action, phase),
            () => Askers::Nobody,
        };
        match askers {
            Askers::Nobody => Vec::new(),
            Askers::Cast => self.sensing().cast_who_perceive(scene),
            Askers::Onlookers => self.sensing().onlookers(scene, None, |_, _| true),
        }
    }

    /// The witnesses of an effect who are wrong about its act, each with its cast and what they take that for.
    #[inline]
    pub(super) fn misled(&mut self, witnesses: Witnesses) -> Vec<(Thing, [Bindings; 2])> {
        match witnesses {
            Witnesses::Of(scene) if scene.is_deceptive(self.model, self.world) => {
                let seen = self.sensing().onlookers(scene, None, |_, _| true).into_iter();
                seen.filter(|(_, act)| act != scene.act())
                    .map(|(who, act)| (who, [scene.act().cast, act.cast]))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// Writes that `who` has taken the first of these for the second, if they have.
    pub(crate) fn note_mistake(&mut self, who: Thing, things: Option<[Thing; 2]>) {
        let Some(things) = things else { return };
        let world = &*self.world;
        let by_name =
            world.perception(self.model).seems(who, things[0], Impression::Name) == things[1];
        self.write(world.place_of(who), Event::Mistook { who, things, by_name });
        self.misread(who, things[1]);
    }

    /// `who` has made something of what they wrongly, or only half, took in of `whom`.
    pub(crate) fn misread(&mut self, who: Thing, whom: Thing) {
        if let Some(action) =
            self.compiled.misread.filter(|_| who != whom && self.world.is_character(whom))
        {
            self.buffers.patterns.add(Act { action, cast: Bindings::of(whom).behind(who) });
        }
    }

    /// Has `who` learn of a fact that an act has changed, having taken its `real` cast for another.
    pub(super) fn learn_amiss(&mut self, who: Thing, fact: Fact, [real, taken]: [&Bindings; 2]) {
        let (field, cell) =
            (self.model.schema.field(fact.field), self.world.cell(self.model, fact));
        let swap = |thing: Thing, kind: KindId| {
            let taken = real.things().position(|it| it == thing).map_or(thing, |at| taken.0[at]);
            if self.model.schema.is_a(self.world.def(taken).kind, kind) { taken } else { thing }
        };
        let others = fact.to.things().zip(field.others()).map(|(it, &kind)| swap(it, kind));
        let of = swap(fact.of, field.owner);
        let believed = Fact::relation(&self.model.schema, fact.field, of, others.collect());
        let value = match field.ty {
            Type::Thing(kind) => Value::from_thing(swap(cell.value.thing(), kind)),
            _ => cell.value,
        };
        if believed.of != who {
            self.world.believe(self.model, who, believed, Cell { value, ..cell });
        }
    }
}
