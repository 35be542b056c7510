//! `greenroom why`.

use crate::{Failure, TEST_FAILED, files, load, say, story_args::StoryArgs};
use clap::Args;
use greenroom_recording::Replay;
use greenroom_syntax::{encoding::decode, parse_seconds};
use greenroom_why::{Question, Source};
use std::{
    io::{self, Read, Write},
    path::PathBuf,
};

#[derive(Args)]
pub struct Options {
    /// A file that `--record` wrote, or a scenario
    file: PathBuf,
    /// Whose choice, or whose knowledge
    character: String,
    /// Their last choice by this time, such as 15.6s, or 1:05 for the end of that second
    #[arg(long, value_name = "TIME", value_parser = parse_time, required_unless_present = "knows")]
    at: Option<f64>,
    /// Also say what ruled this out: an act, or a pattern for one
    #[arg(long, value_name = "ACT")]
    not: Option<String>,
    /// Say instead how they came to know this, by the end or by --at: a topic, with _ for any thing
    #[arg(long, value_name = "TOPIC", conflicts_with = "not")]
    knows: Option<String>,
    /// Which of a recording's episodes, if the game loaded or began again
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    episode: Option<u32>,
    #[command(flatten, next_help_heading = "For a scenario")]
    story_args: StoryArgs,
}

/// A duration, the journal's bare seconds, or the screenplay's minutes and seconds.
fn parse_time(text: &str) -> Result<f64, String> {
    let parts: Option<Vec<u32>> = text.split(':').map(|it| it.trim().parse().ok()).collect();
    match parts.filter(|it| (2..=3).contains(&it.len())) {
        Some(parts) => {
            Ok(parts.into_iter().fold(0.0, |all, it| all * 60.0 + f64::from(it)) + 0.999)
        }
        None => {
            parse_seconds(text).or_else(|hint| parse_seconds(&format!("{text}s")).map_err(|_| hint))
        }
    }
}

fn is_a_recording(options: &Options) -> bool {
    let mut start = Vec::new();
    let read =
        std::fs::File::open(&options.file).and_then(|it| it.take(16).read_to_end(&mut start));
    read.is_ok() && decode(&start, None).text.starts_with('{')
}

fn open(options: &Options) -> Result<Source, Failure> {
    let name = options.file.display();
    match (options.file.is_file() && is_a_recording(options), options.episode) {
        (false, None) => {
            Ok(Source::Opening(Box::new(options.story_args.open(&load(&options.file)?)?)))
        }
        (false, Some(_)) => {
            Err(Failure::Usage(format!("--episode is for a recording, and {name} is not one")))
        }
        (true, _) if options.story_args.is_given() => {
            Err(Failure::Usage(format!("{name} is a recording, which has its own seed and moves")))
        }
        (true, episode) => {
            let first = Replay::open(&files::read(&options.file, files::LARGEST)?)
                .map_err(|error| Failure::in_file(&options.file, &error))?;
            let replay =
                (1..episode.unwrap_or(1)).try_fold(first, |replay, _| replay.next_episode());
            replay
                .map(|it| Source::Recording(Box::new(it)))
                .ok_or_else(|| Failure::Usage(format!("{name} has fewer episodes than that")))
        }
    }
}

pub fn why(options: &Options) -> Result<(), Failure> {
    let mut source = open(options)?;
    let (who, seconds) = (&options.character, options.at.unwrap_or(f64::INFINITY));
    let text = match &options.knows {
        Some(_) if options.at.is_none() && source.is_endless() => {
            return Err(Failure::Usage("this story has no end, so say when with --at".into()));
        }
        Some(topic) => source.trace(who, topic, seconds)?,
        None => {
            source.explain(&Question { who, seconds, act: None, not: options.not.as_deref() })?
        }
    };
    let printed = io::stdout().write_all(text.as_bytes());
    match source.departure() {
        Some(departure) => {
            say(departure);
            Err(Failure::Exit(TEST_FAILED))
        }
        None => Ok(printed?),
    }
}
