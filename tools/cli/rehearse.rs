//! `greenroom rehearse`.

mod charts;
mod flow;
mod html;
mod progress;
mod reports;
mod text;

use crate::{Failure, INTERRUPTED, TEST_FAILED, files, load, output::Output, say, shell};
use clap::Args;
use greenroom_rehearsal::{
    Part, Progress, Rehearsal, Settings, Shard, TABLE_HEADINGS,
    report::{Report, Severity, Shell},
};
use greenroom_script::csv_row;
use greenroom_syntax::{parse_percentage, parse_seconds, parse_seeds};
use reports::Reports;
use std::{
    fs::File,
    io::{self, BufWriter, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::atomic::Ordering::Relaxed,
};

#[derive(Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    /// Which seeds to play, both ends included
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, default_value = "1..1000")]
    seeds: RangeInclusive<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Stop each story after this long, such as 10m. A story with no length needs it
    #[arg(long = "for", value_name = "TIME", value_parser = parse_seconds)]
    seconds: Option<f64>,
    /// Add a player who tries to break the story
    #[arg(long)]
    heckle: bool,
    /// Let durations stray by up to this much, such as 20%
    #[arg(long, value_name = "PERCENT", value_parser = parse_percentage)]
    jitter: Option<u8>,
    /// Fail so many cues, such as 5%, as an engine does that asks for another try
    #[arg(long, value_name = "PERCENT", value_parser = parse_percentage)]
    fail_cues: Option<u8>,
    /// Look for a story, such as 'misunderstanding' or 'lie(?a, ?b, _); condemn(b, a, _)'
    #[arg(long, value_name = "PATTERN")]
    find: Option<String>,
    /// Play each seed in this earlier version too, and say what has changed
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
    /// Play only the Ith of N equal parts of the seeds, and write what --merge needs in the --json file
    #[arg(long, value_name = "I/N", requires = "json")]
    shard: Option<Shard>,
    /// Play nothing, and report on these shards' --json files together
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["seeds", "seconds", "heckle", "jitter", "fail_cues", "find", "shard", "journals"])]
    merge: Vec<PathBuf>,
    /// Also write the report as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also write it as one page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write every story's journal as a table of CSV
    #[arg(long, value_name = "FILE")]
    journals: Option<PathBuf>,
    /// Check the scenario, the options and the files to be written, and play nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn rehearse(options: &Options) -> Result<(), Failure> {
    let (reports, progress) = (Reports::new(options)?, Progress::default());
    if options.dry_run {
        return prepare(options).map(drop);
    }
    let (rehearsal, first) = prepare(options).inspect_err(|failure| reports.withdraw(failure))?;
    let table =
        reports.journals.as_ref().map(|it| it.spool().map(|spool| (it, spool))).transpose()?;
    let report = perform(options, &rehearsal, first, &progress, table.as_ref())
        .inspect_err(|failure| reports.withdraw(failure))?;
    let printed = io::stdout().write_all(text::of(&report).as_bytes());
    let was_interrupted = progress.stop.load(Relaxed);
    reports.write(&report, table.map(|(_, spool)| spool), was_interrupted)?;
    if report.findings.iter().any(|it| it.severity == Severity::Fault) {
        Err(Failure::Exit(TEST_FAILED))
    } else if was_interrupted {
        Err(Failure::Exit(INTERRUPTED))
    } else if !options.merge.is_empty() && !report.complete {
        Err(Failure::Usage(
            "some seeds are in none of these shards, so the report is of the rest".into(),
        ))
    } else {
        Ok(printed?)
    }
}

/// Where the journals are to go, and the spool that they are gathered in.
type Table<'a> = (&'a Output, File);

/// Also gives the first shard to merge, whose settings it takes.
fn prepare(options: &Options) -> Result<(Rehearsal, Option<Part>), Failure> {
    let (scenario, old) =
        (load(&options.scenario)?, options.against.as_deref().map(load).transpose()?);
    let first = options.merge.first().map(|path| read_part(path)).transpose()?;
    let settings = match &first {
        Some(first) => first.settings().clone(),
        None => Settings {
            seeds: options.seeds.clone(),
            heckles: options.heckle,
            roughness: greenroom_world::Roughness {
                jitter: options.jitter.unwrap_or(0),
                fail_cues: options.fail_cues.unwrap_or(0),
            },
            find: options.find.clone(),
            seconds: options.seconds.map(|it| it.ceil() as u32),
        },
    };
    Ok((Rehearsal::new(&scenario, old.as_ref(), settings)?, first))
}

/// Plays the seeds, or merges the shards.
fn perform(
    options: &Options,
    rehearsal: &Rehearsal,
    mut first: Option<Part>,
    progress: &Progress,
    table: Option<&Table>,
) -> Result<Report, Failure> {
    let mut whole = rehearsal.nothing();
    for path in &options.merge {
        let part = first.take().map_or_else(|| read_part(path), Ok)?;
        whole.join(part).map_err(|error| Failure::in_file(path, &error))?;
    }
    if options.merge.is_empty() {
        whole = play(options, rehearsal, progress, table)?;
    }
    let mut report = rehearsal
        .report(&whole, &Shell { scenario: &shell::path(&options.scenario), quote: shell::quote });
    report.part = options.shard.map(|_| whole.seal());
    Ok(report)
}

fn read_part(path: &Path) -> Result<Part, Failure> {
    Part::read(&files::read_text(path)?).map_err(|error| Failure::in_file(path, &error))
}

fn play(
    options: &Options,
    rehearsal: &Rehearsal,
    progress: &Progress,
    table: Option<&Table>,
) -> Result<Part, Failure> {
    let shard = options.shard.unwrap_or(Shard::WHOLE);
    let jobs = greenroom_runtime::threads::size(options.jobs);
    if options.heckle && !rehearsal.has_a_player() {
        say("warning: this scenario has no <player>, so there is nobody to heckle");
    }
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        // The first stops the rehearsal, and the second the program.
        signal_hook::flag::register_conditional_shutdown(
            signal,
            INTERRUPTED.into(),
            progress.stop.clone(),
        )?;
        signal_hook::flag::register(signal, progress.stop.clone())?;
    }
    let mut rows = table.map(|(_, spool)| BufWriter::new(spool));
    let played = progress::showing(progress, shard.size(&options.seeds), || {
        rows.iter_mut().try_for_each(|it| it.write_all(csv_row(TABLE_HEADINGS).as_bytes()))?;
        let sink = rows.as_mut().map(|it| it as &mut (dyn Write + Send));
        let part = rehearsal.play(shard, jobs, progress, sink)?;
        rows.iter_mut().try_for_each(BufWriter::flush).map(|()| part)
    });
    played.map_err(|error| match table {
        Some((output, _)) => output.failure(&error),
        None => Failure::Usage(format!("cannot start the jobs: {error}")),
    })
}
