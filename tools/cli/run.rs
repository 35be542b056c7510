//! `greenroom run`.

use crate::{Failure, colour, exit_code, load, say, shell};
use clap::{Args, ValueEnum};
use greenroom::{Outputs, Scenario, Screenplay, Story, Style};
use greenroom_script::parse_seconds;
use greenroom_world::limits;
use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::PathBuf,
};

/// The journal is written out this often, so that a long story takes no more memory.
const SECONDS_AT_A_TIME: f64 = 1.0;

#[derive(Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    /// Each seed gives its own episode, and always the same one
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// How to print the episode
    #[arg(long, value_enum, default_value_t = Format::Screenplay)]
    format: Format,
    /// Stop after this much story time, such as 90s or 10m
    #[arg(long = "for", value_name = "TIME", value_parser = parse_seconds)]
    seconds: Option<f64>,
    /// A <moves> file of the player's acts
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
    /// Play with the givens and the player's acts of this test
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For reading
    Screenplay,
    /// The journal, an object a line
    Jsonl,
    /// For screenwriting programs
    Fountain,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let mut story = open(options, &load(&options.scenario)?)?;
    let mut screenplay = match options.format {
        Format::Screenplay => Some(Screenplay::new(&story, Style::Plain)),
        Format::Fountain => Some(Screenplay::new(&story, Style::Fountain)),
        Format::Jsonl => None,
    };
    let (mut out, mut stdout) = (Outputs::new(), BufWriter::new(io::stdout().lock()));
    let mut left = Some(options.seconds.unwrap_or(f64::INFINITY));
    while !story.is_over() {
        let result = match left {
            Some(seconds) => story.advance(seconds.min(SECONDS_AT_A_TIME), &[], &mut out),
            None => {
                story.stop(&mut out);
                Ok(())
            }
        };
        left = left.map(|seconds| seconds - SECONDS_AT_A_TIME).filter(|&seconds| seconds > 0.0);
        match &mut screenplay {
            Some(screenplay) => stdout.write_all(screenplay.add(&story, &out).as_bytes())?,
            None => out.entries(&story).try_for_each(|entry| writeln!(stdout, "{entry}"))?,
        }
        if let Some(error) = result.as_ref().err().or(out.rejections().first()) {
            stdout.flush()?;
            let again = shell::run_again(
                &options.scenario,
                options.seed,
                options.test.as_deref(),
                options.player.as_deref(),
            );
            say(&format!("{}\nto see it again: {again}", error.render(colour())));
            return Err(Failure::Exit(exit_code(error)));
        }
    }
    Ok(stdout.flush()?)
}

fn open(options: &Options, scenario: &Scenario) -> Result<Story, Failure> {
    let mut story = match &options.test {
        Some(name) => crate::test::find(scenario, name)?.story(options.seed),
        None => Story::new(scenario, options.seed),
    };
    if let Some(path) = &options.player {
        let mut file = Vec::new();
        let read = File::open(path)
            .and_then(|open| open.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut file));
        read.map_err(|error| Failure::Usage(format!("cannot read {}: {error}", path.display())))?;
        story.schedule(&path.to_string_lossy(), &file)?;
    }
    Ok(story)
}
