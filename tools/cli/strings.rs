//! `greenroom strings`.

use crate::{Failure, files, load_in, say};
use clap::Args;
use greenroom::strings;
use std::{
    io::{self, Write},
    path::PathBuf,
};

#[derive(Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    /// List by speaker each wording that can be said, for recording
    #[arg(long)]
    voice: bool,
    /// Fill in this translation, or with --voice, list its wordings
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Write a CSV file that Excel opens as UTF-8
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn strings(options: &Options) -> Result<(), Failure> {
    if options
        .output
        .as_ref()
        .and_then(|path| path.extension())
        .is_some_and(|it| it.eq_ignore_ascii_case("xlsx"))
    {
        return Err(Failure::Usage(
            "the table is written as CSV; name it .csv, and save it as .xlsx from your spreadsheet"
                .into(),
        ));
    }
    let scenario = load_in(&options.scenario, options.language.as_deref())?;
    let csv = if options.voice {
        strings::voice(&scenario)?
    } else {
        let table = strings::table(&scenario);
        if options.language.is_some() && table.untranslated > 0 {
            say(&format!("note: {} strings have no translation", table.untranslated));
        }
        table.csv
    };
    match &options.output {
        Some(path) => files::replace(path, &format!("\u{feff}{csv}")).map(drop),
        None => Ok(io::stdout().write_all(csv.as_bytes())?),
    }
}
