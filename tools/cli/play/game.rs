//! What both interfaces can do.

use super::menu::{Item, Menu};
use crate::{Failure, files, keeper, staging};
use greenroom::{
    Scenario,
    playing::{Premise, Session},
};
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
    let save = files::read(path, files::LARGEST)?;
    let save = String::from_utf8_lossy(&save);
    let (story, warnings) = files::open_save(scenario, (path, &save), seed)?;
    Ok((Session::from_save(staging::restage(story, premise)?, &save), warnings))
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
            menu: Menu::new(session.choices()),
            session,
            file: file.unwrap_or_else(|| USUAL_FILE.into()),
        }
    }

    fn after(&mut self, result: Result<(), greenroom::Error>) -> Outcome {
        result.map_err(reason)?;
        self.menu = Menu::new(self.session.choices());
        Ok(String::new())
    }

    pub fn items(&self) -> Vec<Item> {
        if self.session.story().is_over() { Vec::new() } else { self.menu.items() }
    }

    pub fn choose(&mut self, item: Item) -> Outcome {
        match item {
            Item::Wait => self.wait(None),
            Item::Act(_, act) => self.act(&act),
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
            if self.session.history().len() == told { "Time passes.".into() } else { String::new() }
        })
    }

    pub fn undo(&mut self) -> Outcome {
        if !self.session.undo() {
            return Err("there is nothing to undo".into());
        }
        self.after(Ok(())).map(|_| "Undone.".into())
    }

    pub fn save(&mut self, path: PathBuf) -> Outcome {
        if self.session.story().is_over() {
            return Err("the story is over; undo a turn to save it".into());
        }
        keeper::write_save(&path, &self.session.save().map_err(reason)?).map_err(reason)?;
        self.file = path;
        Ok(format!("Saved to {}.", self.file.display()))
    }

    pub fn load(&mut self, path: PathBuf) -> Outcome {
        let (session, warnings) =
            load(self.session.story().scenario(), &path, None, &Premise::default())
                .map_err(reason)?;
        *self = Self::new(session, Some(path));
        Ok(warnings.iter().fold(format!("Loaded {}.", self.file.display()), |text, warning| {
            text + "\n" + warning
        }))
    }
}
