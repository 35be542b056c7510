//! What a writer's editor asks of files that are being typed, and so may not compile or even be XML.

mod candidates;
mod declarations;
mod markup;
mod yarn;

pub use declarations::{Location, Name, Sort};

use crate::{
    Sources, decoded_text,
    files::{beside, spelling},
    is_yarn, library,
};
use greenroom_syntax::{continues_name, fold};
use greenroom_world::limits;
use markup::{Cursor, Markup};
use std::ops::Range;

/// One of a scenario's files, as the editor has it.
pub struct File {
    /// Its path, or None for a file that comes with Greenroom.
    pub path: Option<String>,
    markup: Markup,
}

impl File {
    fn is_yarn(&self) -> bool {
        self.path.as_deref().is_some_and(is_yarn)
    }

    /// Its text, which every offset is into.
    pub fn text(&self) -> &str {
        &self.markup.text
    }
}

/// A scenario's files, and all that they declare.
pub struct Index {
    /// The first file, and then those that it includes or that come with Greenroom.
    pub files: Vec<File>,
    names: Vec<Name>,
}

/// The names that fit a word of a file.
pub struct Lookup {
    /// The bytes of the word.
    pub word: Range<usize>,
    /// The names, the likeliest first.
    pub names: Vec<Name>,
}

impl Index {
    /// Indexes the file at `first` and all that it includes.
    pub fn of(first: &str, sources: &dyn Sources) -> Self {
        let (mut files, mut seen) = (Vec::new(), Vec::new());
        let mut pending: Vec<Result<String, &str>> = library::ALWAYS.map(Err).into();
        pending.push(Ok(first.into()));
        while let Some(next) = pending.pop().filter(|_| files.len() <= limits::FILES) {
            let identity = next.as_ref().map(|path| sources.identity(path)).map_err(|text| *text);
            if seen.contains(&identity) {
                continue;
            }
            seen.push(identity);
            let text = match &next {
                Ok(path) => {
                    sources.read(path).map(|bytes| decoded_text(&bytes)).unwrap_or_default()
                }
                Err(text) => (*text).into(),
            };
            let path = next.ok();
            let markup = if path.as_deref().is_some_and(is_yarn) {
                Markup::none(text)
            } else {
                Markup::of(text)
            };
            if let Some(project) = path.as_ref().filter(|it| it.ends_with(".yarnproject")) {
                let scripts = sources.yarn_in(&beside(project, "")).unwrap_or_default();
                pending.extend(scripts.iter().map(|it| Ok(beside(project, it))));
            }
            for include in markup.tags().filter(|it| it.name() == "include") {
                pending.extend(path.as_ref().zip(include.get("file")).map(|(from, name)| {
                    let name = quick_xml::escape::unescape(name).unwrap_or(name.into());
                    Ok(beside(from, &spelling(from, &name, sources)))
                }));
                pending.extend(include.get("library").and_then(library::text_of).map(Err));
            }
            files.push(File { path, markup });
        }
        Self { names: declarations::all(&files), files }
    }

    /// Whether the first file is a scenario, or Yarn that stands for one.
    pub fn is_a_scenario(&self) -> bool {
        self.files[0].is_yarn()
            || self.files[0].markup.tags().next().is_some_and(|it| it.name() == "scenario")
    }

    /// The name that has `at` in it or at its end, which may be empty.
    fn word_at(&self, file: usize, at: usize) -> Range<usize> {
        let (text, is_markup) =
            (self.files[file].text(), |it| !matches!(it, Cursor::Value(..) | Cursor::Text(_)));
        let has_hyphens =
            !self.files[file].is_yarn() && is_markup(self.files[file].markup.cursor(at));
        let is_part = |c: char| continues_name(c) || (c == '-' && has_hyphens);
        text[..at].trim_end_matches(is_part).len()
            ..text.len() - text[at..].trim_start_matches(is_part).len()
    }

    /// What could be written at a byte of a file, and the word that it would replace.
    pub fn complete(&self, file: usize, at: usize) -> Lookup {
        let (word, mut seen) = (self.word_at(file, at), std::collections::HashSet::new());
        let mut names = self.candidates(file, word.start);
        names.retain(|it| seen.insert((fold(&it.name), it.sort)));
        Lookup { word, names }
    }

    /// What the word at a byte of a file means, the likeliest first.
    pub fn meanings(&self, file: usize, at: usize) -> Lookup {
        let word = self.word_at(file, at);
        let key = fold(&self.files[file].text()[word.clone()]);
        // A crowd's members are declared together.
        let crowd = key
            .rsplit_once('_')
            .filter(|(_, number)| number.parse::<u32>().is_ok())
            .map(|(name, _)| format!("{name}_1"));
        let own = self
            .names
            .iter()
            .filter(|it| it.place == Some(Location { file, bytes: word.clone() }))
            .cloned();
        let mut names: Vec<Name> = self
            .candidates(file, word.start)
            .into_iter()
            .filter(|it| fold(&it.name) == key || Some(fold(&it.name)) == crowd)
            .chain(own)
            .collect();
        let first = names.first().map(|it| it.sort);
        names.retain(|it| Some(it.sort) == first);
        Lookup { word, names }
    }
}
