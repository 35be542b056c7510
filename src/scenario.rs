//! A scenario: loaded once, and shared by any number of stories.

use crate::{
    Error, ErrorKind, Test,
    sources::{Disk, STOCK, Supplied},
};
use greenroom_script::{Compiled, Sources};
use greenroom_world::{Piece, Worded, Words, hash_text};
use std::{fmt, path::Path, sync::Arc};

/// A compiled scenario. It never changes, and a clone is another handle on the same one.
#[derive(Clone)]
pub struct Scenario(pub(crate) Arc<Loaded>, /** Which of its languages it is told in. */ usize);

pub(crate) struct Loaded {
    pub(crate) compiled: Compiled,
    /// Somebody's sight depends on where they stand and which way they face.
    pub(crate) has_narrow_sight: bool,
    /// The fields whose change has characters look again: for ways, and for guises.
    pub(crate) alters_sight: [u64; 2],
}

impl Scenario {
    /// Loads a file, or a folder that holds `scenario.xml`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = if path.is_dir() { path.join("scenario.xml") } else { path.into() };
        let file = file.to_str().ok_or_else(|| {
            Error::new(
                ErrorKind::BadScenario,
                format!("the path {} is not Unicode", file.display()),
            )
        })?;
        Self::compile(file, &Disk)
    }

    /// Whether a name stands for a stock scenario. A file or a folder of that name comes first.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn is_stock(name: &Path) -> bool {
        Self::stock_names().any(|stock| name == Path::new(stock))
            && !name.is_file()
            && !name.join("scenario.xml").exists()
    }

    /// Loads a file, a folder or a stock scenario.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn named(name: &Path) -> Result<Self, Error> {
        match name.file_name() {
            Some(stock) if Self::is_stock(name) => Self::stock(&stock.to_string_lossy()),
            _ if name.exists() => Self::load(name),
            _ => Err(Error::bad_input(format!(
                "there is no file or folder {}; the stock scenarios are {}",
                name.display(),
                Vec::from_iter(Self::stock_names()).join(", ")
            ))),
        }
    }

    /// The paths of the files that it was compiled from, the first first.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn source_paths(&self) -> impl Iterator<Item = &str> {
        self.compiled().sources().map(|(path, _)| path)
    }

    /// Compiles a scenario that includes no other file.
    pub fn parse(xml: &str) -> Result<Self, Error> {
        Self::from_files("scenario.xml", |path| (path == "scenario.xml").then(|| xml.into()))
    }

    /// Loads from files that `read` supplies by path, such as a game's own assets, starting at `first`.
    pub fn from_files(first: &str, read: impl Fn(&str) -> Option<Vec<u8>>) -> Result<Self, Error> {
        Self::compile(first, &Supplied(read))
    }

    /// One of the scenarios that come with Greenroom.
    pub fn stock(name: &str) -> Result<Self, Error> {
        let files = Self::stock_files(name)?;
        Self::from_files(files[0].0, |path| {
            files.iter().find(|(file, _)| *file == path).map(|(_, text)| (*text).into())
        })
    }

    /// Each one's path, within a folder of the scenario's name, and its text.
    fn stock_files(name: &str) -> Result<&'static [(&'static str, &'static str)], Error> {
        let unknown = || {
            Error::new(
                ErrorKind::BadScenario,
                format!(
                    "there is no stock scenario {name:?}; there are {}",
                    Self::stock_names().collect::<Vec<_>>().join(", ")
                ),
            )
        };
        STOCK.iter().find(|(stock, _)| *stock == name).map(|(_, files)| *files).ok_or_else(unknown)
    }

    /// Each file's name and text.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn copy_of_stock(name: &str) -> Result<Vec<(&'static str, &'static str)>, Error> {
        let files = Self::stock_files(name)?.iter();
        Ok(files.map(|(path, text)| (&path[name.len() + 1..], *text)).collect())
    }

    /// The names that [`Self::stock`] knows.
    pub fn stock_names() -> impl Iterator<Item = &'static str> {
        STOCK.iter().map(|(name, _)| *name)
    }

    pub(crate) fn compile(path: &str, sources: &dyn Sources) -> Result<Self, Error> {
        let _span = tracing::debug_span!("load", path).entered();
        greenroom_script::compile(path, sources)
            .map(Self::of)
            .map_err(|it| Error::of(it).with_kind(ErrorKind::BadScenario))
    }

    /// Its set, cast and actions, with nothing that would happen by itself.
    #[cfg(feature = "internals")]
    pub(crate) fn inert(&self) -> Result<Self, Error> {
        self.recompile(greenroom_script::compile_inert)
    }

    /// The same, with a pattern called [`greenroom_script::FOUND`] whose steps are `story`.
    #[cfg(feature = "internals")]
    pub(crate) fn finding(&self, story: &str) -> Result<Self, Error> {
        self.recompile(|path, sources| greenroom_script::compile_to_find(path, sources, story))
    }

    /// The action that stands for that pattern.
    #[cfg(feature = "internals")]
    pub(crate) fn sought(&self) -> Option<greenroom_world::ActionId> {
        let (compiled, patterns) = (self.compiled(), self.compiled().patterns.iter());
        patterns
            .map(|(action, _)| *action)
            .find(|&it| &*compiled.model.action(it).name == greenroom_script::FOUND)
    }

    #[cfg(feature = "internals")]
    fn recompile(
        &self,
        compile: impl Fn(&str, &dyn Sources) -> Result<Compiled, greenroom_script::Diagnostics>,
    ) -> Result<Self, Error> {
        let kept = crate::sources::Kept::of(self.compiled());
        compile(kept.first(), &kept).map(|it| Self(Self::of(it).0, self.1)).map_err(Error::of)
    }

    fn of(compiled: Compiled) -> Self {
        tracing::debug!(
            things = compiled.roster.things().len(),
            plan_nodes = compiled.library.nodes.len(),
            "compiled"
        );
        let has_narrow_sight =
            compiled.model.figures.iter().any(|figure| figure.has_narrow_sight());
        let alters_sight = crate::story::fields_that_alter_sight(&compiled.model);
        Self(Arc::new(Loaded { compiled, has_narrow_sight, alters_sight }), 0)
    }

    pub(crate) fn compiled(&self) -> &Compiled {
        &self.0.compiled
    }

    /// The tags of the languages that it has words in, its own first.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.compiled().model.words.languages.iter().map(|language| &*language.tag)
    }

    /// The same scenario, told in one of its translations, such as `fr`. Its stories are the same but for their words, and its saves open in either.
    pub fn in_language(&self, tag: &str) -> Result<Self, Error> {
        let index = self.compiled().language(tag).ok_or_else(|| {
            let known = Vec::from_iter(self.languages()).join(", ");
            Error::bad_input(format!(
                "this scenario has no words in {tag:?}, only in {known}; add <strings file=\"…\" language=\"…\"/>"
            ))
        })?;
        Ok(Self(self.0.clone(), index))
    }

    pub(crate) fn language(&self) -> usize {
        self.1
    }

    /// Its title.
    pub fn title(&self) -> &str {
        let (compiled, key) =
            (self.compiled(), (Worded::Prose(hash_text("title")), Words::PLAIN, 0));
        let worded = [self.1, 0]
            .into_iter()
            .find_map(|it| compiled.model.words.languages[it].phrases.get(&key));
        if let Some([Piece::Text(title)]) = worded.map(Vec::as_slice) {
            title
        } else {
            &compiled.title
        }
    }

    /// How many ticks make a second of story time.
    pub fn ticks_per_second(&self) -> u32 {
        self.compiled().model.ticks_per_second
    }

    #[cfg(feature = "internals")]
    pub(crate) fn nearest_tick(&self, seconds: f64) -> greenroom_world::Tick {
        (seconds * f64::from(self.ticks_per_second())).round() as _
    }

    /// Its warnings as text, if it has any.
    pub fn warnings(&self) -> Option<String> {
        let warnings = &self.compiled().warnings;
        (warnings.warnings() > 0).then(|| warnings.render(false))
    }

    /// The same, for a terminal.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn render_warnings(&self, colour: bool) -> String {
        self.compiled().warnings.render(colour)
    }

    /// Its own tests, in the order written.
    pub fn tests(&self) -> impl ExactSizeIterator<Item = Test<'_>> {
        (0..self.compiled().tests.len()).map(|index| Test::new(self, index))
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scenario").field(&self.title()).finish()
    }
}
