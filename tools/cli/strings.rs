//! `greenroom strings`.

use crate::{Failure, files, load, say};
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
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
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
    if let Some(path) = options.output.as_ref().filter(|path| path.is_file() && !options.force) {
        return Err(Failure::Usage(format!(
            "{} exists, and may have a translator's work in it; add --force to replace it",
            path.display()
        )));
    }
    let own = load(&options.scenario)?;
    let scenario = match options.language.as_deref().map(|language| own.in_language(language)) {
        Some(translated) if options.voice => translated?,
        // This is how a new one is begun.
        Some(translated) => translated.unwrap_or(own),
        None => own,
    };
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
