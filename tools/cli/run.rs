//! `greenroom run`.

use crate::{
    Failure, colour, exit_code, files, load_in,
    print::{Format, Printer},
    say,
    staging::Staging,
};
use clap::Args;
use greenroom::{Outputs, Story, playing};
use greenroom_script::parse_seconds;
use std::{fs::File, io::Write, path::PathBuf};

/// The journal is written out this often, so that a long story takes no more memory.
const SECONDS_AT_A_TIME: f64 = 1.0;

#[derive(Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    #[command(flatten)]
    staging: Staging,
    /// How to print the episode
    #[arg(long, value_enum, default_value_t = Format::Screenplay)]
    format: Format,
    /// Stop after this much more story time, such as 90s or 10m
    #[arg(long = "for", value_name = "TIME", value_parser = parse_seconds)]
    seconds: Option<f64>,
    /// Tell only what this character sees and hears
    #[arg(long, value_name = "NAME")]
    follow: Option<String>,
    /// Tell it in one of the scenario's translations
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Write a recording, for `greenroom replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write the story as it stands when the run stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// A story being played, and where it goes.
struct Run<'a> {
    options: &'a Options,
    story: Story,
    out: Outputs,
    printer: Printer,
    recording: Option<File>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let story = options.staging.open(&load_in(&options.scenario, options.language.as_deref())?)?;
    let recording = options
        .record
        .as_ref()
        .map(|path| files::replace(path, &story.begin_recording()?))
        .transpose()?;
    let mut run = Run {
        options,
        printer: Printer::new(&story, options.format),
        story,
        out: Outputs::new(),
        recording,
    };
    if let Some(name) = &options.follow {
        run.printer.follow(&run.story, name)?;
    }
    let played = run.play();
    let printed = run.printer.finish();
    match played {
        Err(Failure::Story(error)) => {
            say(&format!(
                "{}\nto see it again: {}",
                error.render(colour()),
                options.staging.again(&options.scenario)
            ));
            Err(Failure::Exit(exit_code(&error)))
        }
        _ => played.and(printed.map_err(Into::into)),
    }
}

impl Run<'_> {
    fn play(&mut self) -> Result<(), Failure> {
        let mut left = self.options.seconds.unwrap_or(f64::INFINITY);
        let (until, tick) =
            (self.story.time() + left, 0.999 / f64::from(self.story.scenario().ticks_per_second()));
        let writes_a_file = self.options.save.is_some() || self.recording.is_some();
        while !self.story.is_over() && (writes_a_file || !self.printer.has_failed()) {
            // What a character perceives is judged as the story stands, so it goes a tick at a time.
            let result = match self.options.follow {
                Some(_) => playing::play_next(&mut self.story, until, &mut self.out),
                None => self.story.advance(left.min(SECONDS_AT_A_TIME), &[], &mut self.out),
            };
            self.pass_on()?;
            result.and(self.out.rejections().first().cloned().map_or(Ok(()), Err))?;
            left = if self.options.follow.is_some() {
                until - self.story.time() - tick
            } else {
                left - SECONDS_AT_A_TIME
            };
            if left <= 0.0 {
                break;
            }
        }
        let saved = self
            .options
            .save
            .as_ref()
            .map_or(Ok(()), |path| files::replace(path, &self.story.save()?).map(drop));
        self.story.stop(&mut self.out);
        self.pass_on().and(saved)
    }

    fn pass_on(&mut self) -> Result<(), Failure> {
        self.printer.print(&self.story, &self.out);
        let Some((file, path)) = self.recording.as_mut().zip(self.options.record.as_ref()) else {
            return Ok(());
        };
        file.write_all(self.out.recording(&self.story).as_bytes())
            .map_err(|error| files::cannot("write", path, &error))
    }
}
