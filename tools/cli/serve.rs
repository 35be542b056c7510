//! `greenroom serve`.

use crate::{
    Failure, files, load_in,
    print::{Format, Printer},
    recorder::Recorder,
    say,
};
use clap::Args;
use greenroom_bridge::{Hub, Parent, Rules, ServeHooks, Server, Stops};
use greenroom_runtime::{Outputs, Story};
use std::path::PathBuf;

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
    /// Print the episode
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
    /// Stop when the program that started this one ends. It must hold a pipe to this one's standard input
    #[arg(long)]
    exit_with_parent: bool,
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

    pub fn open(&self, listen: &str) -> Result<(Server, Rules), Failure> {
        let rules = self.admission.rules();
        let door = match &self.connect {
            Some(address) => Server::call(address),
            None => Server::listen(listen, rules.token.is_some()),
        };
        Ok((door.map_err(Failure::Usage)?, rules))
    }
}

impl Admission {
    pub fn rules(&self) -> Rules {
        Rules {
            token: self.token.clone().filter(|token| !token.is_empty()),
            secret: None,
            origins: self.allow_origin.clone(),
            stays: false,
        }
    }
}

/// Where a served story goes, besides its peers.
struct Files<'a> {
    options: &'a Options,
    printer: Option<Printer>,
    recorder: Recorder,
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
}

impl ServeHooks for Files<'_> {
    fn open(&mut self, story: &Story) -> Result<(), String> {
        self.printer = self.options.format.map(|format| Printer::new(story, format));
        let result = self.recorder.open(story);
        self.note(result)
    }

    fn watch(&mut self, story: &Story, out: &Outputs) -> Result<(), String> {
        if let Some(printer) = &mut self.printer {
            printer.print(story, out);
            printer.flush();
        }
        let result = self.recorder.watch(story, out);
        self.note(result)
    }

    fn interrupt(&mut self, story: &Story) {
        if let Err(failure) = self.recorder.save(story) {
            self.failure.get_or_insert(failure);
        }
    }
}

pub fn serve(options: &Options) -> Result<(), Failure> {
    let parent = options.exit_with_parent.then(Parent::watch).transpose();
    let parent = parent.map_err(|error| Failure::Usage(format!("cannot serve: {error}")))?;
    let scenario = load_in(&options.scenario, options.language.as_deref())?;
    let mut story = match &options.load {
        Some(path) => files::load_story(&scenario, path, options.seed)?,
        None => Story::new(&scenario, options.seed.unwrap_or(1)),
    };
    story.set_threads(greenroom_runtime::threads::size(None));
    // Before any file is touched, so that a second `serve` leaves the first one's recording alone.
    let (door, rules) = options.access.open(&options.listen)?;
    let recorder = Recorder::new(options.record.as_deref(), options.save.as_deref())?;
    let mut hooks = Files { options, printer: None, recorder, failure: None };
    if let Err(why) = hooks.open(&story) {
        return Err(hooks.failure.unwrap_or(Failure::Usage(why)));
    }
    let rules = Rules { stays: options.stay, ..rules };
    let mut hub = Hub::new(story, hooks, rules);
    let served = door.serve_for(Stops { parent, hangup: options.save.is_some() }, &mut hub, say);
    let (hooks, fault) = hub.finish();
    served.map_err(Failure::Usage)?;
    fault.map(Failure::Story).or(hooks.failure).map_or(Ok(()), Err)?;
    Ok(hooks.printer.map_or(Ok(()), Printer::finish)?)
}
