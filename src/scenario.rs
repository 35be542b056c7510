//! A scenario: loaded once, and shared by any number of stories.

use crate::{Error, ErrorKind, Test, stock::STOCK};
use greenroom_runtime as runtime;
use greenroom_script::{self as script, Supplied};
use ref_cast::{RefCastCustom, ref_cast_custom};
use std::{fmt, path::Path};

/// A compiled scenario. It never changes, and a clone is another handle on the same one.
#[derive(Clone, RefCastCustom)]
#[repr(transparent)]
pub struct Scenario(pub(crate) runtime::Scenario);

impl Scenario {
    #[ref_cast_custom]
    pub(crate) fn wrap(scenario: &runtime::Scenario) -> &Self;

    /// Loads a file, a pack, or a folder that holds `scenario.xml`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        script::load_file(path.as_ref()).map(Self)
    }

    /// Compiles a scenario that includes no other file.
    pub fn parse(xml: &str) -> Result<Self, Error> {
        Self::from_files("scenario.xml", |path| (path == "scenario.xml").then(|| xml.into()))
    }

    /// Loads from files that `read` supplies by path, such as a game's own assets, starting at `first`.
    pub fn from_files(first: &str, read: impl Fn(&str) -> Option<Vec<u8>>) -> Result<Self, Error> {
        script::load(first, &Supplied(read)).map(Self)
    }

    /// Opens a pack that this release made. A game that loads in no other way has no compiler linked into it.
    pub fn from_pack(pack: &[u8]) -> Result<Self, Error> {
        runtime::pack::read("this", pack).map(Self)
    }

    /// Its pack, as `greenroom pack` writes it. That has all its languages.
    pub fn pack(&self) -> Result<Vec<u8>, Error> {
        script::pack(&self.0)
    }

    /// One of the scenarios that come with Greenroom.
    pub fn stock(name: &str) -> Result<Self, Error> {
        let files = Self::stock_files(name)?;
        Self::from_files(files[0].0, |path| {
            files.iter().find(|(file, _)| *file == path).map(|(_, text)| (*text).into())
        })
    }

    /// The path and text of each file of a stock scenario, its first file first. They are in a folder of its name.
    pub fn stock_files(name: &str) -> Result<&'static [(&'static str, &'static str)], Error> {
        let found = STOCK.iter().find(|(stock, _)| *stock == name);
        found.map(|(_, files)| *files).ok_or_else(|| {
            let known = Vec::from_iter(Self::stock_names()).join(", ");
            let message = format!("there is no stock scenario {name:?}; there are {known}");
            Error::new(ErrorKind::BadScenario, message)
        })
    }

    /// The names that [`Self::stock`] knows.
    pub fn stock_names() -> impl Iterator<Item = &'static str> {
        STOCK.iter().map(|(name, _)| *name)
    }

    /// The tags of the languages that it has words in, its own first.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.0.languages()
    }

    /// This scenario, told in one of its translations, such as `fr`. Its stories are the same but for their words, and its saves open in either.
    pub fn in_language(&self, tag: &str) -> Result<Self, Error> {
        self.0.in_language(tag).map(Self)
    }

    /// Its title.
    pub fn title(&self) -> &str {
        self.0.title()
    }

    /// How many ticks make a second of story time.
    pub fn ticks_per_second(&self) -> u32 {
        self.0.ticks_per_second()
    }

    /// Its warnings as text, if it has any.
    pub fn warnings(&self) -> Option<String> {
        self.0.warnings()
    }

    /// Its own tests, in the order written.
    pub fn tests(&self) -> impl ExactSizeIterator<Item = Test<'_>> {
        self.0.tests().map(Test)
    }
}

/// For the tools in Greenroom's own workspace. The engine's type may change in any release.
impl From<Scenario> for runtime::Scenario {
    fn from(it: Scenario) -> Self {
        it.0
    }
}

/// For the tools in Greenroom's own workspace. The engine's type may change in any release.
impl AsRef<runtime::Scenario> for Scenario {
    fn as_ref(&self) -> &runtime::Scenario {
        &self.0
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
