//! Cuts from one scene to another.

use super::{commit::Witnesses, tick::TickContext};
use greenroom_narrative::ConditionWatcher;
use greenroom_world::{
    Bindings, Change, Dice, Eval, Event, Fact, FactStore, Fault, FieldId, Model, Scene, Thing,
    Tick, Value, World, hash_text,
};

#[derive(Clone, Default)]
pub(super) struct Cuts {
    /// What `world.scene` was at the last cut.
    pub(super) current: Value,
    /// On the `when` of the scene that comes next.
    pub(super) watcher: ConditionWatcher,
}

pub(super) fn scene_now(model: &Model, world: &World) -> Value {
    model
        .calendar
        .field
        .map_or(Value::UNSET, |field| world.truth(model, Fact::property(field, Thing::WORLD)))
}

impl TickContext<'_> {
    #[inline]
    pub(super) fn has_scenes(&self) -> bool {
        !self.model.calendar.scenes.is_empty()
    }

    /// Makes a cut if an effect has changed the scene, or the next one is due. True if it has.
    pub(super) fn cut(&mut self) -> Result<bool, Fault> {
        let (model, state) = (self.model, &mut *self.state);
        let (scenes, now) = (&model.calendar.scenes, scene_now(model, &state.world));
        let was = std::mem::replace(&mut state.cuts.current, now);
        let Some(mut index) = scenes.iter().position(|scene| scene.word == now) else {
            return Ok(false);
        };
        if was == now {
            let when = scenes.get(index + 1).and_then(|next| next.when.as_ref());
            let is_due =
                |truth: &mut Eval| when.is_some_and(|when| truth.holds(when, &Bindings::default()));
            let is_due = state.cuts.watcher.look(model, &state.world, is_due) == Some(true);
            let Some(field) = model.calendar.field.filter(|_| is_due) else { return Ok(false) };
            index += 1;
            state.cuts.current = scenes[index].word;
            state.world.set(model, Fact::property(field, Thing::WORLD), scenes[index].word);
        }
        // What has just happened still has its effect on those who saw it.
        self.react()?;
        self.open_scene(index, &scenes[index]);
        Ok(true)
    }

    fn open_scene(&mut self, index: usize, scene: &Scene) {
        let (runner, mut cx) = self.stage();
        runner.clear_the_stage(&mut cx);
        self.commit_reports();
        let (model, state) = (self.model, &mut *self.state);
        state.reactions.stimuli.clear();
        state.minds.start_afresh();
        state.cuts.watcher.unsettle();
        if state.world.now > 0 {
            state.player.attempts.clear();
        }
        let seconds = scene.skip.map_or(0.0, |skip| skip.seconds_from(state.world.time(model)));
        state.world.skipped += seconds;
        // Whoever was waiting on the clock must look at it again.
        state.world.changes.push(Change::Presence);
        let skipped = state.world.skipped;
        self.write(Thing::NONE, Event::Cut { scene: index as u32, skipped });
        self.let_moods_fade((seconds / model.calendar.clock().rate / model.seconds(1)) as Tick);
        if let Some(effect) = &scene.effect {
            let world = &self.state.world;
            let luck =
                Dice::new(world.seed, "scenes", hash_text(&scene.name)).roll(world.now.into());
            self.apply(effect, &Bindings::default(), luck, Witnesses::Nobody);
        }
        self.narrate_lines(&scene.lines, Bindings::default(), Event::Caption);
    }

    fn let_moods_fade(&mut self, ticks: Tick) {
        let fields = (0..).map(FieldId).zip(&self.model.schema.fields);
        for (id, field) in fields.filter(|(_, field)| field.mood().is_some() && ticks > 0) {
            for who in self.state.world.roster().members(field.owner).to_vec() {
                let (fact, world) = (Fact::property(id, who), &self.state.world);
                self.set(
                    fact,
                    field.value_at(world.cell(self.model, fact), world.now.saturating_add(ticks)),
                );
            }
        }
    }
}
