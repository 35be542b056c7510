//! `greenroom run`.

use crate::{
    Failure, colour, exit_code, load_in,
    print::{Format, Printer},
    recorder::Recorder,
    say,
    story_args::StoryArgs,
};
use clap::Args;
use greenroom_play as playing;
use greenroom_runtime::{Outputs, Story};
use greenroom_syntax::parse_seconds;
use std::path::PathBuf;

#[derive(Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    #[command(flatten)]
    story_args: StoryArgs,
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
    /// Write the story as it stands when --for stops it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// A story being played, and where it goes.
struct Run<'a> {
    options: &'a Options,
    story: Story,
    out: Outputs,
    printer: Printer,
    recorder: Recorder,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let mut recorder = Recorder::new(options.record.as_deref(), options.save.as_deref())?;
    let mut story =
        options.story_args.open(&load_in(&options.scenario, options.language.as_deref())?)?;
    story.set_threads(greenroom_runtime::threads::size(None));
    let mut printer = Printer::new(&story, options.format);
    options.follow.iter().try_for_each(|name| printer.follow(&story, name))?;
    recorder.open(&story)?;
    let mut run = Run { options, printer, story, out: Outputs::new(), recorder };
    let played = run.play();
    let printed = run.printer.finish();
    match played {
        Err(Failure::Story(error)) => {
            say(&format!(
                "{}\nto see it again: {}",
                error.render(colour()),
                options.story_args.again(&options.scenario)
            ));
            Err(Failure::Exit(exit_code(&error)))
        }
        _ => played.and(printed.map_err(Into::into)),
    }
}

impl Run<'_> {
    fn play(&mut self) -> Result<(), Failure> {
        let until = self.story.time() + self.options.seconds.unwrap_or(f64::INFINITY);
        while !self.story.is_over() && (self.recorder.has_work() || !self.printer.has_failed()) {
            // What a character perceives is judged as the story stands, so it goes a tick at a time.
            let has_more = playing::play_next(&mut self.story, until, &mut self.out);
            self.pass_on()?;
            let has_more = has_more?;
            self.out.rejections().first().cloned().map_or(Ok(()), Err)?;
            if !has_more {
                break;
            }
        }
        let saved = self.recorder.save(&self.story);
        self.story.stop(&mut self.out);
        self.pass_on().and(saved)
    }

    fn pass_on(&mut self) -> Result<(), Failure> {
        self.printer.print(&self.story, &self.out);
        self.recorder.watch(&self.story, &self.out)
    }
}
