//! `greenroom pack`.

use crate::{
    Failure, load,
    output::{Kind, Output},
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    /// The file to write, such as story.pack
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

pub fn pack(options: &Options) -> Result<(), Failure> {
    let output = Output::new(&options.output, Kind::Pack)?;
    let pack = greenroom_script::pack(&load(&options.scenario)?)?;
    output.write(pack.as_slice()).map(drop)
}
