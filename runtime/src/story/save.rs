//! A story as a file that outlasts edits to its scenario.

use super::Story;
use crate::{
    Error, ErrorKind, Outputs, Scenario,
    compiled::Compiled,
    explain,
    sources::{self, Listed, Loading, Plans, player::SavedSpawn},
    state::{Progress, State},
    stored::{self, Fields, Parts},
    tick::{cuts, labels, spawning},
    watchers::sifting::SavedBacklog,
};
use greenroom_agents::{ActOutcome, Minds};
use greenroom_behaviors::{ActRunner, SavedRunner};
use greenroom_syntax::fold;
use greenroom_world::{
    Act, Budget, HashSet, InputMessage, Loader, Map, SavedWorld, Spender, Tick,
    form::{Place, Prop},
    hash_text, limits, mix,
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
    world: SavedWorld,
    #[serde(rename = "performers")]
    runner: SavedRunner,
    #[serde(rename = "sieves", default, skip_serializing_if = "Vec::is_empty")]
    matchers: Vec<greenroom_narrative::SavedMatcher>,
    #[serde(default, skip_serializing_if = "SavedBacklog::is_empty")]
    unsifted: SavedBacklog,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    jitter: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fail_cues: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    asides: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    labels: Vec<labels::SavedLabel>,
    /// The tick at which a test stops it, if that is short of the scenario's length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    length: Option<Tick>,
    taken_from: Vec<(String, String)>,
    /// Those whom the budget of this tick left short.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    short: Vec<Spender>,
    /// What the sources write. It is read apart, since a flattened field would be held in memory value by value.
    #[serde(flatten, skip_deserializing)]
    parts: Fields,
}

impl Story {
    /// The story as it stands, as JSON. It refers to everything by name, so it still loads after
    /// the scenario has been edited.
    pub fn save(&self) -> Result<String, Error> {
        let Self { scenario, state, next_tick, spare, failure } = self;
        failure.clone().map_or(Ok(()), Err)?;
        // The buffers hold nothing between ticks.
        let State { world, senses, runner, buffers: _, budget, sources, watchers, progress } =
            &**state;
        let compiled = scenario.compiled();
        let (saver, mut parts) = (world.saver(&compiled.model), Fields::default());
        senses.assert_nothing_to_save();
        sources.inspect(|source| source.save(world, compiled, &mut parts));
        let (matchers, unsifted) = watchers.sifter.save(saver, compiled);
        let story = Saved {
            title: compiled.title.clone(),
            sources: Some(fingerprint(compiled)),
            seed: world.seed,
            ticks_per_second: compiled.model.ticks_per_second,
            tick: world.now,
            next_tick: *next_tick,
            spare: *spare,
            over: matches!(progress, Progress::Over { .. }),
            ending: self.ending().map(Into::into),
            world: saver.save_world(world),
            runner: runner.save(saver, sources::NAMES),
            matchers,
            unsifted,
            jitter: Some(state.world.roughness.jitter).filter(|&it| it > 0),
            fail_cues: Some(state.world.roughness.fail_cues).filter(|&it| it > 0),
            asides: Some(state.world.asides).filter(|&it| it > 0),
            labels: labels::save(state.world.saver(self.model())),
            length: Some(watchers.length).filter(|&it| it < compiled.length),
            taken_from: saver.save::<Map<Prop, Place>>(&world.taken_from),
            short: budget.save(world.now),
            parts,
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
        let inputs = &story.state.sources.player.inputs;
        let is_calling = inputs.iter().any(|it| matches!(it.message, InputMessage::Connect(_)));
        if is_calling || story.world().engine.is_connected() {
            story.queue(InputMessage::Connect(None).into());
        }
        Ok((story, misfits))
    }

    /// Loads a save without the inputs that were waiting in it, since a recording has those too.
    pub fn load_without_inputs(scenario: &Scenario, save: &str) -> Result<Self, Error> {
        let (mut story, _) = Self::load_as_saved(scenario, save)?;
        story.state.sources.player.inputs.clear();
        Ok(story)
    }

    fn load_as_saved(scenario: &Scenario, save: &str) -> Result<(Self, Vec<String>), Error> {
        let save = &stored::unmarked(save);
        let parts: Parts = stored::open(save, stored::SAVE)?;
        let File::<stored::Checksum> { checksum, story: sum } = stored::parse(save, stored::SAVE)?;
        let compiled = scenario.compiled();
        if checksum != sum.to_string() {
            return Err(Error::bad_input(
                "this save is damaged, or has been edited: its checksum is wrong",
            ));
        }
        let mut saved = stored::parse::<File<Saved>>(save, stored::SAVE)?.story;
        saved
            .world
            .unpack()
            .ok_or_else(|| Error::bad_input("this save is damaged: its facts make no sense"))?;
        if saved.ticks_per_second != compiled.model.ticks_per_second {
            let (then, now) = (saved.ticks_per_second, compiled.model.ticks_per_second);
            return Err(Error::bad_input(format!(
                "this save counts {then} ticks a second, and the scenario now has {now}; set ticks=\"{then}\" to load it"
            )));
        }
        let mut story = Self::new(scenario, saved.seed);
        let mut loader = Loader::new(&compiled.model, compiled.roster.clone(), saved.tick, fold);
        loader.is_edited = saved.sources != Some(fingerprint(compiled));
        if !saved.over && saved.tick > compiled.length {
            loader.note(format!(
                "this was saved at {}, which is past the scenario's length, so it ends at once",
                explain::clock(&compiled.model, saved.tick)
            ));
        }
        if saved.title != compiled.title {
            loader.note(format!(
                "this was saved from \"{}\", and the scenario is \"{}\"",
                saved.title, compiled.title
            ));
        }
        (story.next_tick, story.spare) = (saved.next_tick, saved.spare);
        loader.load_opening(&mut story.state.world, &saved.world);
        let [jitter, fail_cues] = [saved.jitter, saved.fail_cues].map(Option::unwrap_or_default);
        (story.state.world.now, story.state.world.roughness) =
            (saved.tick, greenroom_world::Roughness { jitter, fail_cues });
        for spawn in &parts.require::<Vec<SavedSpawn>>("spawned")? {
            let mut out = Outputs::new();
            match spawn {
                SavedSpawn::Thing(name, like) => {
                    if spawning::append(&mut story.playing(&mut out), name, like).is_err() {
                        loader.note(format!("\"{name}\" can no longer be made like \"{like}\""));
                    }
                }
                SavedSpawn::Vacancies(count, like) => {
                    spawning::append_vacancies(&mut story.playing(&mut out), *count, like)
                }
            }
        }
        story.state.world.asides = saved.asides.unwrap_or(0);
        story.cut_short(saved.length.unwrap_or(Tick::MAX));
        story.state.load(&mut loader, compiled, &saved, &parts)?;
        story.state.world.keep_loaded_texts(&loader);
        Ok((story, loader.misfits))
    }
}

fn fingerprint(compiled: &Compiled) -> String {
    let lines = compiled.sources().flat_map(|(_, text)| text.lines());
    format!("{:016x}", lines.map(hash_text).fold(0, mix))
}

impl State {
    fn load(
        &mut self,
        loader: &mut Loader,
        compiled: &Compiled,
        saved: &Saved,
        parts: &Parts,
    ) -> Result<(), Error> {
        let Self { world, senses: _, runner, buffers: _, budget, sources, watchers, progress } =
            self;
        *budget = Budget::load(saved.tick, &saved.short);
        let displaced = loader.load_world(world, &saved.world);
        world.keep_loaded_texts(loader);
        labels::load(loader, world, &saved.labels);
        greenroom_talk::Learning::new(&compiled.model, world).relink(loader.is_edited);
        if saved.over {
            let ending = saved.ending.as_ref().and_then(|name| {
                let found =
                    compiled.endings.iter().position(|ending| loader.same_name(&ending.name, name));
                found.or_else(|| loader.misfit(format!("there is no longer an ending \"{name}\"")))
            });
            *progress = Progress::Over { ending: ending.map(|index| index as u32) };
            return Ok(());
        }
        let minds = &mut sources.plans.minds;
        *minds = Minds::load(loader, &compiled.library, world, &parts.require("minds")?);
        let mut wanted: HashSet<_> = minds.acts_in_hand().collect();
        // A mind whose plan has been edited may no longer be waiting for its act.
        let adopt = |act: &Act, rank, source: Option<&str>| {
            sources::saved_source(source, rank)
                .filter(|&source| source != Plans::ID || wanted.remove(&(act.performer(), rank)))
        };
        *runner = ActRunner::load(loader, world, &saved.runner, adopt, &displaced);
        wanted.into_iter().for_each(|(who, rank)| {
            minds.act_ended(who, rank, ActOutcome::Interrupted, saved.tick)
        });

        world.keep_under_way(|act| runner.acts().is_playing(act));
        let scene = (saved.next_tick > 0).then(|| cuts::scene_now(&compiled.model, world));
        world.taken_from = loader.each::<(Prop, Place)>(&saved.taken_from).collect();
        watchers.load(
            loader,
            compiled,
            scene.unwrap_or_default(),
            (&saved.matchers, &saved.unsifted),
        );
        let story = Loading { compiled, world, runner, next_tick: saved.next_tick, fields: parts };
        let mut loaded = Ok(());
        sources.each(|source| {
            if loaded.is_ok() {
                loaded = source.load(loader, &story);
            }
        });
        runner.restore_holds(sources.director.held_back());
        loaded
    }
}
