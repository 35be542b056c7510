//! The options that say which story to play, which `run`, `why`, `play` and `studio` share.

use crate::{Failure, files, shell};
use clap::Args;
use greenroom_play::Premise;
use greenroom_runtime::{Scenario, Story};
use greenroom_syntax::{parse_percentage, parse_seconds};
use greenroom_world::limits;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct StoryArgs {
    /// Each seed gives its own episode, and always the same one [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A <moves> file of the player's acts
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
    /// One more act of the player's, after its time, as in '3s take(player, diary)'. It may be repeated
    #[arg(long = "move", value_name = "TIME ACT", value_parser = parse_move)]
    moves: Vec<(f64, String)>,
    /// Play with the givens and the player's acts of this test
    #[arg(long, value_name = "NAME", conflicts_with_all = ["player", "load"])]
    test: Option<String>,
    /// Let durations stray by up to this much, such as 20%
    #[arg(long, value_name = "PERCENT", value_parser = parse_percentage)]
    jitter: Option<u8>,
    /// Fail so many cues, such as 5%, as an engine does that asks for another try
    #[arg(long, value_name = "PERCENT", value_parser = parse_percentage)]
    fail_cues: Option<u8>,
    /// Go on from a save
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
}

fn parse_move(text: &str) -> Result<(f64, String), String> {
    let (time, act) = text
        .trim()
        .split_once(char::is_whitespace)
        .ok_or("write a time and an act, as in '3s take(player, diary)'")?;
    Ok((parse_seconds(time)?, act.trim().into()))
}

/// Gives a story a premise's roughness and moves, all of which must fit it.
pub fn restage(mut story: Story, premise: &Premise) -> Result<Story, Failure> {
    let misfit = premise.apply(&mut story).into_iter().next();
    misfit.map_or(Ok(story), |it| Err(it.error.into()))
}

impl StoryArgs {
    pub fn is_given(&self) -> bool {
        let Self { seed, player, moves, test, jitter, fail_cues, load } = self;
        seed.is_some()
            || player.is_some()
            || !moves.is_empty()
            || test.is_some()
            || jitter.is_some()
            || fail_cues.is_some()
            || load.is_some()
    }

    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The save to go on from.
    pub fn save(&self) -> Option<&Path> {
        self.load.as_deref()
    }

    pub fn premise(&self) -> Result<Premise, Failure> {
        let read = |path: &PathBuf| {
            files::read(path, limits::FILE_BYTES as u64)
                .map(|it| (path.to_string_lossy().into(), it))
        };
        Ok(Premise {
            test: self.test.clone(),
            player: self.player.as_ref().map(read).transpose()?,
            jitter: self.jitter,
            fail_cues: self.fail_cues,
            moves: self.moves.clone(),
        })
    }

    pub fn open(&self, scenario: &Scenario) -> Result<Story, Failure> {
        self.open_with(scenario, &self.premise()?)
    }

    /// Opens the story with its premise already read, since a pipe can be read only once.
    pub fn open_with(&self, scenario: &Scenario, premise: &Premise) -> Result<Story, Failure> {
        let seed = self.seed.unwrap_or(1);
        let story = match (&self.load, &self.test) {
            (Some(path), _) => files::load_story(scenario, path, self.seed)?,
            (None, Some(name)) => crate::test::find(scenario, name)?.story(seed),
            (None, None) => Story::new(scenario, seed),
        };
        restage(story, premise)
    }

    /// The command that plays the same story.
    pub fn again(&self, scenario: &Path) -> String {
        let files = [("player", &self.player), ("load", &self.load)];
        let files = files
            .iter()
            .filter_map(|(flag, path)| Some(format!(" --{flag} {}", shell::path(path.as_ref()?))));
        let rough = [("jitter", self.jitter), ("fail-cues", self.fail_cues)]
            .into_iter()
            .filter_map(|(flag, percent)| Some(format!(" --{flag} {}%", percent?)));
        let moves = self.moves.iter().map(|(seconds, act)| {
            format!(" --move {}", shell::quote(&format!("{seconds}s {act}")))
        });
        let seed = self.seed.or(self.load.is_none().then_some(1));
        shell::run_again(scenario, seed, self.test.as_deref())
            + &files.chain(rough).chain(moves).collect::<String>()
    }
}
