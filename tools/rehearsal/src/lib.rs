//! Plays a scenario on many seeds, and says what can happen in it.
//!
//! An `observer` reads one story as it plays, and a `tally` adds stories up. A tally is of bounded
//! size, holds only whole numbers, and merges in any order, so threads and shards change nothing.
//! Nothing is put in words until the `report`, which plays again the few stories that it cites.

mod catalogue;
mod coverage;
mod detectors;
mod diff;
mod findings;
mod flow;
mod heckler;
mod observer;
pub mod report;
mod runner;
mod shard;
mod shrink;
mod sketch;
mod table;
mod tally;

pub use greenroom_runtime::explain::minutes_and_seconds;
pub use runner::{Progress, Shard};
pub use shard::Part;
pub use table::HEADINGS as TABLE_HEADINGS;

use catalogue::Catalogue;
use greenroom_runtime::{Error, Scenario, Story};
use greenroom_world::{ActionId, Roughness, Tick};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// Everything that decides a report, besides the scenario.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The seeds to play.
    pub seeds: RangeInclusive<u64>,
    /// Whether a player tries to break each story.
    pub heckles: bool,
    /// How much durations stray, and cues fail.
    pub roughness: Roughness,
    /// The steps of a story to look for.
    pub find: Option<String>,
    /// The story seconds after which each story is stopped, if it has not ended.
    pub seconds: Option<u32>,
}

/// One story, as all that is needed to play it again. The one with the fewest moves is the least.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Take {
    /// Its seed.
    pub seed: u64,
    /// The player's acts, each at a whole second.
    pub moves: Vec<(u32, String)>,
}

impl Take {
    fn rank(&self) -> (usize, u64) {
        (self.moves.len(), self.seed)
    }
}

/// A scenario, made ready to be observed.
struct Production {
    scenario: Scenario,
    catalogue: Catalogue,
    roughness: Roughness,
    seconds: Option<u32>,
    sought: Option<ActionId>,
}

impl Production {
    fn new(scenario: &Scenario, settings: &Settings, find: Option<&str>) -> Result<Self, Error> {
        let &Settings { roughness, seconds, .. } = settings;
        let scenario = find
            .map_or_else(|| Ok(scenario.clone()), |it| greenroom_script::finding(scenario, it))?;
        let compiled = scenario.compiled();
        if compiled.is_endless() && seconds.is_none() {
            return Err(Error::bad_input(
                "this story has no length, so say how long to play each seed, as in --for 10m",
            ));
        }
        Ok(Self {
            catalogue: Catalogue::of(compiled),
            roughness,
            seconds,
            sought: greenroom_script::sought(&scenario),
            scenario,
        })
    }

    fn tick_at(&self, second: u32) -> Tick {
        second.saturating_mul(self.scenario.ticks_per_second())
    }

    /// A move that this scenario has no such act for is left out.
    fn open(&self, take: &Take) -> Story {
        let mut story = Story::new(&self.scenario, take.seed);
        story.set_roughness(self.roughness);
        story.cut_short(self.seconds.map_or(Tick::MAX, |it| self.tick_at(it)));
        take.moves.iter().for_each(|(second, act)| _ = story.add_move(self.tick_at(*second), act));
        story
    }
}

/// A scenario that is ready to be played on many seeds.
pub struct Rehearsal {
    settings: Settings,
    production: Production,
    /// What the scenario was before an edit.
    old: Option<Production>,
}

impl Rehearsal {
    /// Prepares a rehearsal of a scenario, and of an older version if that is to be compared.
    pub fn new(
        scenario: &Scenario,
        old: Option<&Scenario>,
        settings: Settings,
    ) -> Result<Self, Error> {
        let production = Production::new(scenario, &settings, settings.find.as_deref())?;
        let old = old.map(|it| Production::new(it, &settings, None)).transpose()?;
        Ok(Self { settings, production, old })
    }

    /// Whether the scenario has a player, as heckling needs.
    pub fn has_a_player(&self) -> bool {
        !self.production.scenario.compiled().model.players.is_empty()
    }
}
