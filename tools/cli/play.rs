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
use greenroom_runtime::{Input, Scenario};
use greenroom_world::InputMessage;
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
    /// Begin a bare Yarn file or folder at this node [default: Start]
    #[arg(long, value_name = "TITLE", conflicts_with = "load")]
    node: Option<String>,
    /// Print and read plain lines, as for a screen reader. Pipes get this anyway
    #[arg(long)]
    plain: bool,
}

/// The input that has a bare Yarn project begin at a node.
fn opening(scenario: &Scenario, node: Option<&str>) -> Result<Option<Input>, Failure> {
    let compiled = scenario.compiled();
    let trees = compiled.model.actions.iter().map(|it| &it.play).filter(|_| compiled.is_yarn_alone);
    let titles =
        trees.flat_map(|tree| (0..tree.nodes.len() as u32).map(|node| tree.passage_name(node)));
    let titles = Vec::from_iter(titles.filter(|it| !it.is_empty() && !it.contains('.')).skip(1));
    match node {
        Some(node) if titles.contains(&node) => {
            Ok(Some(InputMessage::Set(format!("world.greenroom_node = '{node}'")).into()))
        }
        Some(_) if !compiled.is_yarn_alone => {
            Err(Failure::Usage("--node is for a bare Yarn file or folder".into()))
        }
        Some(node) => Err(Failure::Usage(format!(
            "there is no node \"{node}\"; there are {}",
            titles.join(", ")
        ))),
        None => {
            if compiled.is_yarn_alone && !titles.contains(&"Start") {
                crate::say(
                    "note: there is no node called Start, so this plays the first; choose another with --node",
                );
            }
            Ok(None)
        }
    }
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
        None => Session::open(
            story_args.open(&scenario)?,
            opening(&scenario, options.node.as_deref())?.as_slice(),
        )?,
    };
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let game = Game::new(session, story_args.save().map(Into::into));
    if options.plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        lines::play(game)
    } else {
        screen::play(game)
    }
}
