//! `greenroom play`.

mod game;
mod keys;
mod lines;
mod menu;
mod page;
mod screen;

use crate::{Failure, load_in, story_args::StoryArgs};
use clap::Args;
use game::Game;
use greenroom_play::Session;
use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

#[derive(Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    #[command(flatten)]
    story_args: StoryArgs,
    /// Play in one of the scenario's translations
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Print and read plain lines, as for a screen reader. Pipes get this anyway
    #[arg(long)]
    plain: bool,
}

pub fn play(options: &Options) -> Result<(), Failure> {
    let scenario = load_in(&options.scenario, options.language.as_deref())?;
    let story_args = &options.story_args;
    let session = match story_args.save() {
        Some(path) => {
            let (session, warnings) =
                game::load(&scenario, path, story_args.seed(), &story_args.premise()?)?;
            warnings.iter().for_each(|warning| crate::say(warning));
            session
        }
        None => Session::open(story_args.open(&scenario)?)?,
    };
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let game = Game::new(session, story_args.save().map(Into::into));
    if options.plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        lines::play(game)
    } else {
        screen::play(game)
    }
}
