//! The `greenroom` command. Results go to standard output, and everything else to standard error.

mod check;
mod files;
mod junit;
mod lab;
mod lsp;
mod new;
mod output;
mod pack;
mod plan;
mod play;
mod print;
mod recorder;
mod rehearse;
mod replay;
mod run;
mod serve;
mod shell;
mod story_args;
mod strings;
mod studio;
mod test;
mod why;

use clap::{CommandFactory, Parser, Subcommand};
use greenroom_runtime::{ErrorKind, Scenario};
use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

/// Plays living stories that are scripted in XML and Yarn.
#[derive(Parser)]
#[command(
    version,
    after_help = "SCENARIO is a file, a pack, a folder that holds scenario.xml, or the name of a stock scenario.\nIt can also be a Yarn file, or a folder of them.\nTry: greenroom run sitcom"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Log what the engine is doing to standard error
    #[arg(long, short, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play one episode on the built-in stage
    Run(run::Options),
    /// Watch, play and debug a story in 3D, in your browser
    Studio(studio::Options),
    /// Play a story yourself, in the terminal
    Play(play::Options),
    /// Play a story for a 3D engine, over TCP or WebSocket
    Serve(serve::Options),
    /// Report every error and warning in a scenario
    Check {
        /// A file, a folder, or the name of a stock scenario
        scenario: PathBuf,
    },
    /// Run a scenario's own tests
    Test(test::Options),
    /// Play many seeds, and report endings, coverage and faults
    Rehearse(rehearse::Options),
    /// Explain a character's choice in a recording, or on a seed
    Why(why::Options),
    /// Print the director's plan for a scenario, or solve a problem in PDDL
    Plan(plan::Options),
    /// Perform each affordance from each state that it can be in, and show what events are inferred to need and do
    Lab(lab::Options),
    /// Play a recording again, and say where it departs, if it does
    Replay(replay::Options),
    /// Export a scenario's words, for translation or for voice recording
    Strings(strings::Options),
    /// Compile a scenario into one file, for a game to ship
    Pack(pack::Options),
    /// Make a starter scenario, with its schema and a test
    New {
        /// The folder to put it in
        dir: PathBuf,
        /// Copy this stock scenario instead
        #[arg(long, value_name = "NAME")]
        from: Option<String>,
    },
    /// Print a library that scenarios can include
    Library {
        #[arg(value_parser = Vec::from_iter(greenroom_script::library_names()))]
        name: String,
    },
    /// Print the XML schema of scenarios, for your editor
    Schema {
        /// Print the definitions of our functions and commands instead, as a .ysls.json file for Yarn's editor
        #[arg(long)]
        yarn: bool,
    },
    /// Print a script that completes this command's words in your shell
    Completions { shell: clap_complete::Shell },
    /// Be your editor's language server, over standard input and output
    Lsp {
        /// Some editors say this, and it changes nothing
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

/// Why a command did not end well.
enum Failure {
    /// All that there is to say has been said.
    Exit(u8),
    Usage(String),
    Story(greenroom_runtime::Error),
    Output(io::Error),
}

impl Failure {
    /// An error in a save or a recording, whose message does not name its file.
    fn in_file(path: &Path, error: &greenroom_runtime::Error) -> Self {
        Self::Usage(format!("{}: {error}", path.display()))
    }

    /// What the user is told. It is empty for `Exit`.
    fn describe(&self, has_colour: bool) -> String {
        match self {
            Self::Exit(_) => String::new(),
            Self::Usage(message) => format!("error: {message}"),
            Self::Output(error) => format!("error: cannot write the output: {error}"),
            Self::Story(error) => error.render(has_colour),
        }
    }
}

impl From<greenroom_runtime::Error> for Failure {
    fn from(error: greenroom_runtime::Error) -> Self {
        Self::Story(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

const TEST_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const OUT_OF_BUDGET: u8 = 3;
const INTERRUPTED: u8 = 130;

fn exit_code(error: &greenroom_runtime::Error) -> u8 {
    if error.kind() == ErrorKind::OutOfBudget { OUT_OF_BUDGET } else { BAD_INPUT }
}

/// Windows gives a program's first thread a small stack, so the work is done on another.
fn main() -> ExitCode {
    match greenroom_runtime::threads::share(1, &false.into(), obey) {
        Ok(codes) => codes[0],
        Err(_) => obey(),
    }
}

fn obey() -> ExitCode {
    let cli = Cli::parse();
    if cli.verbose {
        tracing_subscriber::fmt()
            .with_max_level(tracing::Level::DEBUG)
            .with_writer(io::stderr)
            // It would panic in saying that the terminal has gone.
            .log_internal_errors(false)
            .init();
    }
    let result = match &cli.command {
        Command::Run(options) => run::run(options),
        Command::Play(options) => play::play(options),
        Command::Strings(options) => strings::strings(options),
        Command::Pack(options) => pack::pack(options),
        Command::Serve(options) => serve::serve(options),
        Command::Check { scenario } => check::check(scenario),
        Command::Test(options) => test::test(options),
        Command::Rehearse(options) => rehearse::rehearse(options),
        Command::Why(options) => why::why(options),
        Command::Plan(options) => plan::plan(options),
        Command::Lab(options) => lab::lab(options),
        Command::Replay(options) => replay::replay(options),
        Command::New { dir, from } => new::new(dir, from.as_deref()),
        Command::Library { name } => {
            let text = greenroom_script::library_text(name).unwrap_or_default();
            io::stdout().write_all(text.as_bytes()).map_err(Failure::from)
        }
        Command::Studio(options) => studio::studio(options),
        Command::Schema { yarn } => {
            let text = if *yarn {
                greenroom_script::yarn_definitions()
            } else {
                greenroom_script::xml_schema()
            };
            io::stdout().write_all(text.as_bytes()).map_err(Failure::from)
        }
        Command::Completions { shell } => {
            // The generator would panic at a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "greenroom", &mut script);
            io::stdout().write_all(&script).map_err(Failure::from)
        }
        Command::Lsp { .. } => lsp::lsp(),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    let code = match &failure {
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Failure::Exit(code) => return ExitCode::from(*code),
        Failure::Usage(_) | Failure::Output(_) => BAD_INPUT,
        Failure::Story(error) => exit_code(error),
    };
    say(&failure.describe(colour()));
    ExitCode::from(code)
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn colour() -> bool {
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Whether a name stands for a stock scenario. A file or a folder of that name comes first.
fn is_stock(name: &Path) -> bool {
    greenroom::Scenario::stock_names().any(|stock| name == Path::new(stock))
        && !name.is_file()
        && !name.join("scenario.xml").exists()
}

/// Whether the paths of a scenario's files, which was loaded by this name, are those of files on the disk.
fn has_own_files(name: &Path, scenario: &Scenario) -> bool {
    !is_stock(name) && !scenario.compiled().is_packed
}

/// Loads a file, a pack, a folder or a stock scenario, and shows its warnings.
fn load(name: &Path) -> Result<Scenario, Failure> {
    let scenario: Scenario = match name.file_name() {
        Some(stock) if is_stock(name) => {
            greenroom::Scenario::stock(&stock.to_string_lossy())?.into()
        }
        _ if name.exists() => greenroom_script::load_file(name)?,
        _ => Err(greenroom_runtime::Error::bad_input(format!(
            "there is no file or folder {}; the stock scenarios are {}",
            name.display(),
            Vec::from_iter(greenroom::Scenario::stock_names()).join(", ")
        )))?,
    };
    if scenario.warnings().is_some() {
        say(scenario.compiled().warnings.render(colour()).trim_end());
    }
    Ok(scenario)
}

/// Loads a scenario, in one of its translations if that is asked for.
fn load_in(name: &Path, language: Option<&str>) -> Result<Scenario, Failure> {
    let scenario = load(name)?;
    Ok(language.map_or(Ok(scenario.clone()), |language| scenario.in_language(language))?)
}
