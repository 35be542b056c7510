//! `greenroom strings`.

use crate::{
    Failure, load,
    output::{Kind, Output},
    say,
};
use clap::Args;
use greenroom_runtime::Scenario;
use greenroom_script::{Disk, Sources, table_cells};
use greenroom_strings as strings;
use std::{
    collections::BTreeSet,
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
    /// Replace that file if it is a table already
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
    let output = Output::optional(options.output.as_deref(), Kind::Strings)?;
    if let Some(output) = output.as_ref().filter(|it| it.has_content() && !options.force) {
        return Err(Failure::Usage(format!(
            "{} exists, and may have a translator's work in it; add --force to replace it",
            output.path().display()
        )));
    }
    let own = load(&options.scenario)?;
    let scenario = match options.language.as_deref().map(|language| own.in_language(language)) {
        Some(translated) if options.voice => translated?,
        // This is how a new one is begun.
        Some(translated) => translated.unwrap_or(own.clone()),
        None => own.clone(),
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
    let Some(output) = output else { return Ok(io::stdout().write_all(csv.as_bytes())?) };
    let csv = format!("\u{feff}{csv}");
    let is_read = crate::has_own_files(&options.scenario, &own)
        && own.compiled().sources().map(|(path, _)| path).any(|it| output.is_at(it.as_ref()));
    if is_read {
        let lost = lost_cell(&output.content()?, &csv).map(|cell| format!(", such as {cell:?}"));
        if lost.is_some() || !keeps_every_word(&own, &output, &csv) {
            return Err(Failure::Usage(format!(
                "{} is part of the scenario, and has words that this table lacks{}, so it has been left alone; choose another name",
                output.path().display(),
                lost.unwrap_or_default()
            )));
        }
    }
    output.write(csv.as_bytes()).map(drop)
}

/// A cell of the `old` table that somebody may have typed, and that the `new` one lacks.
fn lost_cell(old: &[u8], new: &str) -> Option<String> {
    let [old, new] = [old, new.as_bytes()].map(|it| table_cells(it).unwrap_or_default());
    let kept = BTreeSet::from_iter(new.iter().map(|it| it.text.trim_start_matches('\'')));
    let is_translation = old.iter().any(|it| it.heading == "translation");
    let is_typed = |heading: &str| match heading {
        "id" | "form" | "style" | "speaker" | "context" => false,
        "text" => !is_translation,
        _ => true,
    };
    let mut typed = old.iter().filter(|it| is_typed(&it.heading)).map(|it| &it.text);
    typed.find(|cell| !kept.contains(cell.trim_start_matches('\''))).cloned()
}

/// The disk as it would be with a table written to an output.
struct AfterWriting<'a> {
    output: &'a Output,
    csv: &'a str,
}

impl Sources for AfterWriting<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        if self.output.is_at(path.as_ref()) { Ok(self.csv.into()) } else { Disk.read(path) }
    }

    fn yarn_in(&self, folder: &str) -> Result<Vec<String>, String> {
        Disk.yarn_in(folder)
    }

    fn identity(&self, path: &str) -> String {
        Disk.identity(path)
    }
}

/// Whether the scenario would say all that it does now, in each language, with `csv` written to `output`.
/// That holds when a translation is brought up to date in place.
fn keeps_every_word(scenario: &Scenario, output: &Output, csv: &str) -> bool {
    let paths = Vec::from_iter(scenario.compiled().sources().map(|(path, _)| path));

    let words = |scenario: &Scenario| {
        let told = scenario.languages().filter_map(|it| scenario.in_language(it).ok());
        let tables =
            told.flat_map(|it| [strings::table(&it).csv, strings::voice(&it).unwrap_or_default()]);
        Vec::from_iter(tables.map(|it| BTreeSet::from_iter(it.lines().map(String::from))))
    };
    greenroom_script::load(paths[0], &AfterWriting { output, csv })
        .is_ok_and(|after| words(&after) == words(scenario))
}
