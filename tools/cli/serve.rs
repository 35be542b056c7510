//! `greenroom serve`.

use crate::{
    Failure, files, load_in,
    print::{Format, Printer},
    say,
};
use clap::Args;
use greenroom::{
    Outputs, Story,
    serving::{Audience, Served},
};
use greenroom_bridge::{Door, Hub, Rules};
use std::{fs::File, io::Write, path::PathBuf};

pub const ADDRESS: &str = "127.0.0.1:4733";

#[derive(Args)]
pub struct Options {
    /// A file, a folder, or the name of a stock scenario
    scenario: PathBuf,
    /// Where to wait for an engine; port 0 takes any that is free
    #[arg(
        long,
        value_name = "HOST:PORT",
        default_value = ADDRESS,
        conflicts_with = "connect"
    )]
    listen: String,
    #[command(flatten)]
    access: Access,
    /// Each seed gives its own episode [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the episode as it plays
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Tell it in one of the scenario's translations
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Write a recording, for `greenroom replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write the story as it stands if it is stopped before its end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Keep serving after the story ends, so that the game can start it again
    #[arg(long)]
    stay: bool,
}

/// How an engine is reached, and who is let in.
#[derive(Args)]
pub struct Access {
    /// Call an engine that listens, and do not wait for one
    #[arg(long, value_name = "HOST:PORT")]
    connect: Option<String>,
    #[command(flatten)]
    admission: Admission,
}

#[derive(Args)]
pub struct Admission {
    /// What every peer must give in its hello
    #[arg(long, env = "GREENROOM_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Let in browser pages from here, such as http://localhost:8000; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
}

impl Access {
    pub fn calls(&self) -> bool {
        self.connect.is_some()
    }

    pub fn open(&self, listen: &str) -> Result<(Door, Rules), Failure> {
        let rules = self.admission.rules();
        let door = match &self.connect {
            Some(address) => Door::call(address),
            None => Door::listen(listen, rules.token.is_some()),
        };
        Ok((door.map_err(Failure::Usage)?, rules))
    }
}

impl Admission {
    pub fn rules(&self) -> Rules {
        Rules {
            token: self.token.clone().filter(|token| !token.is_empty()),
            origins: self.allow_origin.clone(),
            stays: false,
        }
    }
}

/// Where a served story goes, besides its peers.
struct Files<'a> {
    options: &'a Options,
    printer: Option<Printer>,
    recording: Option<File>,
    /// The first file that could not be written.
    failure: Option<Failure>,
}

impl Files<'_> {
    /// Keeps the reason, which names a file, for the terminal.
    fn note(&mut self, result: Result<(), Failure>) -> Result<(), String> {
        result.map_err(|failure| {
            self.failure.get_or_insert(failure);
            "the recording cannot be written".into()
        })
    }

    fn record(&mut self, text: &str, is_last: bool) -> Result<(), Failure> {
        let Some(path) = &self.options.record else { return Ok(()) };
        let Some(file) = &mut self.recording else {
            return files::replace(path, text).map(|file| self.recording = Some(file));
        };
        let is_on_disk = is_last && file.metadata().is_ok_and(|it| it.is_file());
        let written = file
            .write_all(text.as_bytes())
            .and_then(|()| if is_on_disk { file.sync_all() } else { Ok(()) });
        written.map_err(|error| files::cannot("write", path, &error))
    }
}

impl Audience for Files<'_> {
    fn open(&mut self, story: &Story) -> Result<(), String> {
        self.printer = self.options.format.map(|format| Printer::new(story, format));
        if self.options.record.is_none() {
            return Ok(());
        }
        let result = story
            .begin_recording()
            .map_err(Failure::from)
            .and_then(|header| self.record(&header, false));
        self.note(result)
    }

    fn watch(&mut self, story: &Story, out: &Outputs) -> Result<(), String> {
        if let Some(printer) = &mut self.printer {
            printer.print(story, out);
            printer.flush();
        }
        if self.options.record.is_none() {
            return Ok(());
        }
        let result = self.record(&out.recording(story), story.is_over());
        self.note(result)
    }

    fn interrupt(&mut self, story: &Story) {
        if let Some(path) = &self.options.save
            && let Err(failure) =
                story.save().map_err(Failure::from).and_then(|save| files::replace(path, &save))
        {
            self.failure.get_or_insert(failure);
        }
    }
}

pub fn serve(options: &Options) -> Result<(), Failure> {
    let scenario = load_in(&options.scenario, options.language.as_deref())?;
    let story = match &options.load {
        Some(path) => files::load_story(&scenario, path, options.seed)?,
        None => Story::new(&scenario, options.seed.unwrap_or(1)),
    };
    // Before any file is touched, so that a second `serve` leaves the first one's recording alone.
    let (door, rules) = options.access.open(&options.listen)?;
    let mut audience = Files { options, printer: None, recording: None, failure: None };
    if let Err(why) = audience.open(&story) {
        return Err(audience.failure.unwrap_or(Failure::Usage(why)));
    }
    let rules = Rules { stays: options.stay, ..rules };
    let mut hub = Hub::new(Served::new(story, audience), rules);
    let served = door.serve(&mut hub, say);
    let (audience, fault) = hub.into_host().finish();
    served.map_err(Failure::Usage)?;
    fault.map(Failure::Story).or(audience.failure).map_or(Ok(()), Err)?;
    Ok(audience.printer.map_or(Ok(()), Printer::finish)?)
}
