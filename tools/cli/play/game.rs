//! What both interfaces can do.

use super::menu::{Item, Menu};
use crate::{Failure, files, recorder, story_args};
use greenroom_play::{Premise, Session};
use greenroom_runtime::Scenario;
use std::path::{Path, PathBuf};

const USUAL_FILE: &str = "greenroom.save";

pub struct Game {
    pub session: Session,
    pub menu: Menu,
    /// What was last saved to or loaded from.
    pub file: PathBuf,
}

/// What to tell the player: how it went, or why it did not.
pub type Outcome = Result<String, String>;

/// Also gives a warning for each thing in the save that no longer fits.
pub fn load(
    scenario: &Scenario,
    path: &Path,
    seed: Option<u64>,
    premise: &Premise,
) -> Result<(Session, Vec<String>), Failure> {
    let save = files::read_text(path)?;
    let (story, warnings) = files::open_save(scenario, (path, &save), seed)?;
    Ok((Session::from_save(story_args::restage(story, premise)?, &save)?, warnings))
}

fn reason(failure: impl Into<Failure>) -> String {
    match failure.into() {
        Failure::Usage(message) => message,
        Failure::Story(error) => error.to_string(),
        Failure::Output(error) => error.to_string(),
        Failure::Exit(_) => String::new(),
    }
}

impl Game {
    pub fn new(mut session: Session, file: Option<PathBuf>) -> Self {
        Self {
            menu: Menu::new(&mut session),
            session,
            file: file.unwrap_or_else(|| USUAL_FILE.into()),
        }
    }

    fn after(&mut self, result: Result<(), greenroom_runtime::Error>) -> Outcome {
        result.map_err(reason)?;
        self.menu = Menu::new(&mut self.session);
        Ok(String::new())
    }

    pub fn items(&self) -> Vec<Item> {
        if self.session.story().is_over() { Vec::new() } else { self.menu.items() }
    }

    pub fn choose(&mut self, item: Item) -> Outcome {
        match item {
            Item::Wait => self.wait(None),
            Item::Act(_, act) => self.act(&act),
            Item::Unavailable(text) => {
                Err(self.session.prose_about("play_not_available", &text, 1))
            }
            Item::Heading(name, _) => {
                self.menu.path.push(name);
                Ok(String::new())
            }
        }
    }

    pub fn act(&mut self, act: &str) -> Outcome {
        let result = self.session.act(act);
        self.after(result)
    }

    pub fn wait(&mut self, seconds: Option<f64>) -> Outcome {
        let (told, result) = (self.session.history().len(), self.session.wait(seconds));
        self.after(result).map(|_| {
            if self.session.history().len() == told {
                self.session.prose("play_time_passes")
            } else {
                String::new()
            }
        })
    }

    pub fn undo(&mut self) -> Outcome {
        if !self.session.undo() {
            return Err(self.session.prose("play_no_undo"));
        }
        self.after(Ok(())).map(|_| self.session.prose("play_undone"))
    }

    pub fn save(&mut self, path: PathBuf) -> Outcome {
        if self.session.story().is_over() {
            return Err(self.session.prose("play_too_late"));
        }
        recorder::write_save(&path, &self.session.save().map_err(reason)?)
            .map_err(|it| self.session.reworded_or("play_not_saved", reason(it)))?;
        self.file = path;
        Ok(self.session.prose_about("play_saved", &self.file.to_string_lossy(), 1))
    }

    pub fn load(&mut self, path: PathBuf) -> Outcome {
        let (session, warnings) =
            load(self.session.story().scenario(), &path, None, &Premise::default())
                .map_err(|it| self.session.reworded_or("play_not_loaded", reason(it)))?;
        *self = Self::new(session, Some(path));
        Ok(warnings.iter().fold(
            self.session.prose_about("play_loaded", &self.file.to_string_lossy(), 1),
            |text, warning| text + "\n" + warning,
        ))
    }
}
