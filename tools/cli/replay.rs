//! `greenroom replay`.

use crate::{Failure, TEST_FAILED, files, print::Format, say};
use clap::Args;
use greenroom_recording::Replay;
use greenroom_runtime::Outputs;
use greenroom_screenplay::Screenplay;
use std::{
    io::{self, Write},
    path::PathBuf,
};

#[derive(Args)]
pub struct Options {
    /// A file that `--record` wrote
    file: PathBuf,
    /// How to print the episode
    #[arg(long, value_enum, default_value_t = Format::Screenplay)]
    format: Format,
}

pub fn replay(options: &Options) -> Result<(), Failure> {
    let replay = Replay::open(&files::read(&options.file, files::LARGEST)?)
        .map_err(|error| Failure::in_file(&options.file, &error))?;
    let (mut next, mut outcome) = (Some(replay), Ok(()));
    while let Some(mut replay) = next {
        outcome = outcome.and(print(&mut replay, options.format));
        next = replay.next_episode();
    }
    outcome
}

/// Prints one episode as it was recorded, and says if it no longer plays so.
fn print(replay: &mut Replay, format: Format) -> Result<(), Failure> {
    let mut screenplay = format.style().map(|style| Screenplay::new(replay.story(), style));
    let (mut out, mut text, mut played) = (Outputs::new(), String::new(), Ok(()));
    while !replay.story().is_over() && replay.departure().is_none() {
        played = replay.advance(&mut out);
        match &mut screenplay {
            Some(screenplay) => text += &screenplay.add(replay.story(), &out),
            None => text.extend(out.entries(replay.story()).map(|entry| format!("{entry}\n"))),
        }
    }
    if replay.departure().is_some() {
        text = format
            .style()
            .map_or_else(|| replay.recorded_journal(), |it| replay.recorded_screenplay(it));
    }
    let printed = io::stdout().write_all(text.as_bytes());
    if let Some(departure) = replay.departure() {
        say(&format!("{departure}\nwhat is printed is the story as it was recorded"));
        return Err(Failure::Exit(TEST_FAILED));
    }
    played?;
    if !replay.is_whole() {
        say(&format!(
            "warning: the recording was cut off, and was replayed as far as {:.3} s",
            replay.story().time()
        ));
    }
    Ok(printed?)
}
