//! `greenroom lab`.

use crate::{Failure, OUT_OF_BUDGET, TEST_FAILED, load, say, serve::Access};
use clap::Args;
use greenroom_bridge::Hub;
use greenroom_lab as lab;
use greenroom_lab::Lab;
use greenroom_runtime::Story;
use std::{
    io::{self, Write},
    path::PathBuf,
};

#[derive(Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    /// Have an engine perform the trials, and wait for it here; port 0 takes any that is free
    #[arg(long, value_name = "HOST:PORT", conflicts_with = "connect")]
    listen: Option<String>,
    #[command(flatten)]
    access: Access,
    /// The seed of the opening, and of the dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after so many performances
    #[arg(long, value_name = "N", default_value_t = 5_000)]
    trials: usize,
    /// Perform nothing, and print how the opening states of these things are encoded
    #[arg(long, value_name = "THING", num_args = 2..=8, conflicts_with_all = ["listen", "connect"])]
    encode: Vec<String>,
}

fn with_engine(options: &Options, mut lab: Lab) -> Result<Lab, Failure> {
    let (door, rules) = options.access.open(options.listen.as_deref().unwrap_or_default())?;
    let Some(story) = lab.next_trial() else { return Ok(lab) };
    let mut hub = Hub::new(story, lab, rules);
    door.serve(&mut hub, say).map_err(Failure::Usage)?;
    let (lab, fault) = hub.finish();
    fault.map_or(Ok(lab), |fault| Err(fault.into()))
}

pub fn lab(options: &Options) -> Result<(), Failure> {
    let scenario = load(&options.scenario)?;
    let story = Story::new(&scenario, options.seed);
    if !options.encode.is_empty() {
        return Ok(write!(io::stdout(), "{}", lab::encodings(&story, &options.encode)?)?);
    }
    let mut lab = Lab::new(&scenario, options.seed, options.trials)?;
    if options.listen.is_some() || options.access.calls() {
        lab = with_engine(options, lab)?;
    } else {
        lab.run()?;
    }
    write!(io::stdout(), "{}{}", lab.report(), lab::inferences(&story))?;
    if !lab.is_complete() {
        say(
            "stopped with states still to try; a larger --trials goes on, unless an affordance counts without end",
        );
    }
    match (lab.differences(), lab.is_complete()) {
        (0, true) => Ok(()),
        (0, false) => Err(Failure::Exit(OUT_OF_BUDGET)),
        _ => Err(Failure::Exit(TEST_FAILED)),
    }
}
