//! A story as a file that outlasts edits to its scenario.

use super::{
    Story,
    tick::{State, TickContext},
};
use crate::{
    Error, ErrorKind, Input, Outputs, Scenario,
    compiled::{Compiled, Trigger},
    explain, stored,
};
use greenroom_agents::{ActOutcome, Minds, SavedMinds};
use greenroom_behaviors::{ActRunner, SavedRunner};
use greenroom_syntax::fold;
use greenroom_talk::{Narrator, SavedNarrator};
use greenroom_world::{
    Bindings, HashSet, InputMessage, KindId, Loader, SavedAct, SavedWorld, Saver, Tick, hash_text,
    limits, mix,
};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
struct File<T> {
    /// Of `story`. What passes this is trusted to hang together, as the engine wrote it.
    checksum: String,
    story: T,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    title: String,
    /// A hash of the scenario's files, by which a load knows whether they have been edited.
    #[serde(default)]
    sources: Option<String>,
    seed: u64,
    ticks_per_second: u32,
    tick: Tick,
    next_tick: Tick,
    spare: f64,
    over: bool,
    ending: Option<String>,
    /// What the game has brought in: each one's name, and what it is like.
    spawned: Vec<(String, String)>,
    world: SavedWorld,
    minds: SavedMinds,
    #[serde(rename = "performers")]
    runner: SavedRunner,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    director: Option<greenroom_narrative::SavedDirector>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    narrator: Option<SavedNarrator>,
    #[serde(rename = "sieves", default, skip_serializing_if = "Vec::is_empty")]
    matchers: Vec<greenroom_narrative::SavedMatcher>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    jitter: Option<u8>,
    taken_from: Vec<(String, String)>,
    inputs: Vec<InputMessage>,
    attempts: Vec<SavedAct>,
    moves: Vec<SavedMove>,
}

/// A move that is still to be made.
#[derive(Serialize, Deserialize)]
struct SavedMove {
    on: Option<String>,
    does: String,
    after: Tick,
    /// Its tick and its pattern's variables, unless it is still waiting for the pattern.
    due: Option<(Tick, Vec<String>)>,
}

impl Story {
    /// The story as it stands, as JSON. It refers to everything by name, so it still loads after
    /// the scenario has been edited.
    pub fn save(&self) -> Result<String, Error> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let (compiled, state) = (self.scenario.compiled(), &self.state);
        let saver = Saver { model: &compiled.model, world: &state.world };
        let pair = |(a, b): (&_, &_)| (saver.thing(*a), saver.thing(*b));
        let mut taken_from: Vec<_> = state.world.taken_from.iter().map(pair).collect();
        taken_from.sort_unstable();
        let story = Saved {
            title: compiled.title.clone(),
            sources: Some(fingerprint(compiled)),
            seed: state.world.seed,
            ticks_per_second: compiled.model.ticks_per_second,
            tick: state.world.now,
            next_tick: self.next_tick,
            spare: self.spare,
            over: self.is_over(),
            ending: self.ending().map(Into::into),
            spawned: state.player.spawned.iter().map(|(thing, like)| pair((thing, like))).collect(),
            world: saver.save_world(),
            minds: state.minds.save(saver, &compiled.library),
            runner: state.runner.save(saver),
            director: (!compiled.spec.is_empty())
                .then(|| state.director.save(self.director_view())),
            narrator: (!compiled.rules.is_empty()).then(|| state.narrator.save(saver)),
            matchers: state.sifter.save(saver, compiled),
            jitter: Some(state.world.jitter).filter(|&it| it > 0),
            taken_from,
            inputs: state.player.inputs.iter().map(|input| input.message.clone()).collect(),
            attempts: state.player.attempts.iter().map(|act| saver.act(act)).collect(),
            moves: save_moves(saver, state),
        };
        let save = stored::sealed(&stored::json(&story)).expect("it has just been written as JSON");
        if save.len() as u64 > limits::SAVE_BYTES {
            let most = limits::SAVE_BYTES;
            return Err(Error::bad_input(format!(
                "a save would be past the limit of {most} bytes"
            )));
        }
        Ok(save)
    }

    /// Goes on from a save. With the same scenario it goes on as the unbroken story does. With an
    /// edited one, it also gives a sentence for each thing in the save that no longer fits.
    ///
    /// The built-in stage finishes whatever an engine was performing when `serve` made the save.
    pub fn load(scenario: &Scenario, save: &str) -> Result<(Self, Vec<String>), Error> {
        let (mut story, misfits) =
            Self::load_as_saved(scenario, save).map_err(|it| it.with_kind(ErrorKind::BadSave))?;
        let is_calling = story
            .state
            .player
            .inputs
            .iter()
            .any(|input| matches!(input.message, InputMessage::Connect(_)));
        if is_calling || story.world().engine.is_connected() {
            story.queue(Input::from(InputMessage::Connect(None)));
        }
        Ok((story, misfits))
    }

    /// For a replay, whose recording has every input, those that were waiting in the save too.
    pub fn load_without_inputs(scenario: &Scenario, save: &str) -> Result<Self, Error> {
        let (mut story, _) = Self::load_as_saved(scenario, save)?;
        story.state.player.inputs.clear();
        Ok(story)
    }

    fn load_as_saved(scenario: &Scenario, save: &str) -> Result<(Self, Vec<String>), Error> {
        let File::<stored::Checksum> { checksum, story: sum } = stored::read(save, stored::SAVE)?;
        let compiled = scenario.compiled();
        if checksum != sum.to_string() {
            return Err(Error::bad_input(
                "this save is damaged, or has been edited: its checksum is wrong",
            ));
        }
        let saved = stored::read_known::<File<Saved>>(save, stored::SAVE)?.story;
        if saved.ticks_per_second != compiled.model.ticks_per_second {
            let (then, now) = (saved.ticks_per_second, compiled.model.ticks_per_second);
            return Err(Error::bad_input(format!(
                "this save counts {then} ticks a second, and the scenario now has {now}; set ticks=\"{then}\" to load it"
            )));
        }
        let (mut story, mut loader) =
            (Self::new(scenario, saved.seed), Loader::new(&compiled.model, fold));
        loader.is_edited = saved.sources != Some(fingerprint(compiled));
        if !saved.over && saved.tick > compiled.length {
            loader.misfit::<()>(format!(
                "this was saved at {}, which is past the scenario's length, so it ends at once",
                explain::clock(&compiled.model, saved.tick)
            ));
        }
        if saved.title != compiled.title {
            loader.misfit::<()>(format!(
                "this was saved from \"{}\", and the scenario is \"{}\"",
                saved.title, compiled.title
            ));
        }
        (story.next_tick, story.spare) = (saved.next_tick, saved.spare);
        loader.load_opening(&mut story.state.world, &saved.world, saved.tick);
        (story.state.world.now, story.state.world.jitter) = (saved.tick, saved.jitter.unwrap_or(0));
        for (name, like) in &saved.spawned {
            if TickContext::new(&scenario.0, &mut story.state, &mut Outputs::new())
                .create(name, like)
                .is_err()
            {
                loader.misfit::<()>(format!("\"{name}\" can no longer be made like \"{like}\""));
            }
        }
        story.state.load(&mut loader, compiled, &saved);
        Ok((story, loader.misfits))
    }
}

fn fingerprint(compiled: &Compiled) -> String {
    let lines = compiled.sources().flat_map(|(_, text)| text.lines());
    format!("{:016x}", lines.map(hash_text).fold(0, mix))
}

fn save_moves(saver: Saver, state: &State) -> Vec<SavedMove> {
    let mut due = vec![None; state.player.moves.len()];
    state
        .player
        .due
        .clone()
        .take_due(Tick::MAX, |tick, (index, cast)| due[index] = Some((tick, saver.cast(&cast))));
    let pending =
        state.player.moves.iter().zip(due).filter(|((_, waiting), due)| *waiting || due.is_some());
    let save = |((written, _), due): (&(crate::compiled::Move, bool), _)| {
        let after = if let Trigger::After(_, after) | Trigger::Every(after) = written.trigger {
            after
        } else {
            0
        };
        SavedMove { on: written.on.clone(), does: written.does.clone(), after, due }
    };
    pending.map(save).collect()
}

impl State {
    fn load(&mut self, loader: &mut Loader, compiled: &Compiled, saved: &Saved) {
        let displaced = loader.load_world(&mut self.world, &saved.world);
        if saved.over {
            let ending = saved.ending.as_ref().and_then(|name| {
                let found =
                    compiled.endings.iter().position(|ending| loader.same_name(&ending.name, name));
                found.or_else(|| loader.misfit(format!("there is no longer an ending \"{name}\"")))
            });
            self.ending = Some(ending.map(|index| index as u32));
            return;
        }
        self.minds = Minds::load(loader, &compiled.library, &self.world, &saved.minds);
        let mut wanted: HashSet<_> = self.minds.acts_in_hand().collect();
        self.runner = ActRunner::load(loader, &self.world, &saved.runner, &mut wanted, &displaced);
        wanted.into_iter().for_each(|(who, rank)| {
            self.minds.act_ended(who, rank, ActOutcome::Interrupted, saved.tick)
        });

        self.world.keep_under_way(|act| self.runner.acts().is_playing(act));
        if saved.next_tick > 0 {
            self.cuts.current = super::cutting::scene_now(&compiled.model, &self.world);
        }
        let taken = |(prop, place): &(String, String)| {
            let prop = loader.thing(&self.world, prop, KindId::PROP);
            prop.zip(loader.thing(&self.world, place, KindId::PLACE))
        };
        self.world.taken_from = saved.taken_from.iter().filter_map(taken).collect();
        let world = &self.world;
        if let Some(saved) = &saved.director {
            let is_playing = |act: &_| self.runner.acts().is_playing(act);
            self.director = greenroom_narrative::Director::load(
                loader,
                super::directing::director_view(compiled, world),
                saved,
                &is_playing,
            );
        }
        if let Some(narrator) = &saved.narrator {
            self.narrator = Narrator::load(loader, world, narrator, saved.next_tick);
        }
        self.sifter.load(loader, compiled, world, &saved.matchers);
        self.player.inputs = saved.inputs.iter().cloned().map(|word| Input::from(word)).collect();
        self.player.attempts =
            saved.attempts.iter().filter_map(|act| loader.act(world, act)).collect();
        for saved in &saved.moves {
            if self.load_move(loader, compiled, saved).is_none() {
                loader.misfit::<()>(format!("the player's move {} no longer fits", saved.does));
            }
        }
        self.needs_first_tick = true;
    }

    fn load_move(
        &mut self,
        loader: &mut Loader,
        compiled: &Compiled,
        saved: &SavedMove,
    ) -> Option<()> {
        let (written, scope) =
            compiled.player_move(saved.on.as_deref(), saved.after, &saved.does)?;
        if let Some((tick, names)) = &saved.due {
            let cast: Bindings = loader.cast(&self.world, names, &scope)?;
            self.player.due.set(*tick, (self.player.moves.len(), cast));
        }
        self.player.moves.push((written, saved.due.is_none()));
        Some(())
    }
}
