//! The writer's files, and whether any has changed since it was read.

use greenroom_runtime::{Error, Scenario};
use greenroom_script::{Disk, Sources};
use std::{cell::RefCell, collections::BTreeMap, fs, path::Path, time::SystemTime};

/// None if there is no such file.
type Stamp = Option<(Option<SystemTime>, u64)>;

/// A scenario's files on disk, with whether any has changed since it was read.
pub struct WatchedFiles {
    /// None for a stock scenario.
    first: Option<String>,
    language: Option<String>,
    stamps: RefCell<BTreeMap<String, Stamp>>,
    replace: fn(&Path, &str) -> Result<(), String>,
}

fn stamp(path: &str) -> Stamp {
    fs::metadata(path).ok().map(|it| (it.modified().ok(), it.len()))
}

impl Sources for WatchedFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.watch(path);
        Disk.read(path)
    }

    fn yarn_in(&self, folder: &str) -> Result<Vec<String>, String> {
        // A file that is added changes its folder.
        self.watch(folder);
        Disk.yarn_in(folder)
    }

    fn identity(&self, path: &str) -> String {
        Disk.identity(path)
    }
}

impl WatchedFiles {
    /// For a scenario that has just been loaded. `replace` writes a file whole or not at all.
    pub fn new(
        scenario: &Scenario,
        is_on_disk: bool,
        language: Option<&str>,
        replace: fn(&Path, &str) -> Result<(), String>,
    ) -> Self {
        let paths = || scenario.compiled().sources().map(|(path, _)| path).filter(|_| is_on_disk);
        let stamps = RefCell::new(paths().map(|path| (path.into(), stamp(path))).collect());
        Self {
            first: paths().next().map(Into::into),
            language: language.map(Into::into),
            stamps,
            replace,
        }
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        self.first.is_some()
    }

    /// Call this before reading it, so that a change in between is not missed.
    pub(crate) fn watch(&self, path: &str) {
        self.stamps.borrow_mut().entry(path.into()).or_insert_with(|| stamp(path));
    }

    pub(crate) fn has_changed(&self) -> bool {
        self.is_on_disk() && self.stamps.borrow().iter().any(|(path, known)| stamp(path) != *known)
    }

    pub(crate) fn load(&self) -> Result<Scenario, Error> {
        self.stamps.borrow_mut().clear();
        let scenario = greenroom_script::load(self.first.as_deref().unwrap_or_default(), self)?;
        self.language.as_ref().map_or(Ok(scenario.clone()), |it| scenario.in_language(it))
    }

    /// Edits a file, but only if it is still the UTF-8 text that it was compiled from.
    pub(crate) fn amend(
        &self,
        path: &str,
        known: &str,
        edit: impl Fn(&str) -> String,
    ) -> Result<(), String> {
        if !self.is_on_disk() {
            return Err("a stock scenario or a pack has no files to add to".into());
        }
        let text = String::from_utf8(Disk.read(path)?).ok().filter(|it| !it.contains('\0'));
        let text = text.ok_or(format!("{path} is not in UTF-8, so paste the test in yourself"))?;
        if greenroom_script::decoded_text(text.as_bytes()) != known {
            return Err(format!("{path} has changed since this story was made from it"));
        }
        (self.replace)(Path::new(path), &edit(&text))
    }
}
