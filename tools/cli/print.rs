//! Prints an episode as it plays.

use clap::ValueEnum;
use greenroom_runtime::{Outputs, Story};
use greenroom_screenplay::{Screenplay, Style};
use std::io::{self, BufWriter, StdoutLock, Write};

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// For reading
    Screenplay,
    /// The journal, an object a line
    Jsonl,
    /// For screenwriting programs
    Fountain,
}

impl Format {
    /// None for the journal.
    pub fn style(self) -> Option<Style> {
        match self {
            Self::Screenplay => Some(Style::Plain),
            Self::Fountain => Some(Style::Fountain),
            Self::Jsonl => None,
        }
    }
}

pub struct Printer {
    screenplay: Option<Screenplay>,
    stdout: BufWriter<StdoutLock<'static>>,
    /// Why it has stopped printing, if it has. There may still be files to finish.
    failure: Option<io::Error>,
}

impl Printer {
    pub fn new(story: &Story, format: Format) -> Self {
        let screenplay = format.style().map(|style| Screenplay::new(story, style));
        Self { screenplay, stdout: BufWriter::new(io::stdout().lock()), failure: None }
    }

    pub fn follow(&mut self, story: &Story, name: &str) -> Result<(), crate::Failure> {
        let no_screenplay = || {
            crate::Failure::Usage("--follow is for a screenplay; the journal has everything".into())
        };
        Ok(self.screenplay.as_mut().ok_or_else(no_screenplay)?.follow(story, name)?)
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn print(&mut self, story: &Story, out: &Outputs) {
        let printed = match &mut self.screenplay {
            _ if self.failure.is_some() => return,
            Some(screenplay) => self.stdout.write_all(screenplay.add(story, out).as_bytes()),
            None => out.entries(story).try_for_each(|entry| writeln!(self.stdout, "{entry}")),
        };
        self.failure = printed.err();
    }

    pub fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = self.stdout.flush().err();
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.failure.map_or_else(|| self.stdout.flush(), Err)
    }
}
