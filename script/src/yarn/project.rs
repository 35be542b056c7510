//! Finds and reads the files of a Yarn project: its scripts, its definitions and its translations.

use super::{Script, Settings, definitions, parser};
use crate::{
    Sources,
    decode::{SourceFile, check_size},
    files::beside,
};
use globset::GlobBuilder;
use greenroom_syntax::{Element, Problem, Report, Span, Text, encoding::decode};
use greenroom_world::limits;
use serde::{Deserialize, de::DeserializeOwned};
use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

/// The name of the project that a folder has if it has no other, and that project's text.
pub const IMPLIED: (&str, &str) = (".yarnproject", r#"{"sourceFiles": ["**/*.yarn"]}"#);

/// Marks a `<phrase>` that is from one of Yarn's own tables, and so begins with its line's speaker.
pub(crate) const FROM_YARN: &str = "from Yarn";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    source_files: Option<Vec<String>>,
    exclude_files: Option<Vec<String>>,
    base_language: Option<String>,
    localisation: Option<BTreeMap<String, Localisation>>,
    definitions: Option<Paths>,
}

#[derive(Deserialize)]
struct Localisation {
    strings: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Paths {
    One(String),
    Many(Vec<String>),
}

/// Whether a path names a Yarn file or a Yarn project.
pub fn is_yarn(path: &str) -> bool {
    let (_, ending) = path.rsplit_once('.').unwrap_or_default();
    ["yarn", "yarnproject"].iter().any(|it| it.eq_ignore_ascii_case(ending))
}

/// What a project adds to a scenario besides its nodes.
#[derive(Default)]
pub(crate) struct Additions {
    pub(crate) language: Option<Text>,
    pub(crate) phrases: Vec<Element>,
}

/// Reads what one `<include>` brings in.
pub(crate) struct Reader<'a> {
    pub(crate) sources: &'a dyn Sources,
    pub(crate) report: &'a Report,
    pub(crate) script: &'a mut Script,
    pub(crate) settings: Arc<Settings>,
    /// Gives a file's identity. One that is in `loaded` is not read again.
    pub(crate) identity: &'a mut dyn FnMut(&str) -> String,
    pub(crate) loaded: &'a mut HashSet<String>,
}

impl Reader<'_> {
    /// None if a file could not be read.
    pub(crate) fn include(&mut self, path: &str, named_at: Option<Span>) -> Option<Additions> {
        if !self.loaded.insert((self.identity)(path)) {
            return Some(Additions::default());
        } else if self.loaded.len() > limits::FILES {
            let message = format!("this is past the limit of {} files", limits::FILES);
            return self.report.add(Problem::Limit, named_at, message).refuse();
        }
        let file = self.file(path, named_at, Problem::Unreadable)?;
        if path.to_ascii_lowercase().ends_with("project") {
            return self.project(path, &file);
        }
        parser::parse(&file, &self.settings, self.script, self.report);
        Some(Additions::default())
    }

    /// `problem` is what it is if the file is not there.
    fn file(&self, path: &str, named_at: Option<Span>, problem: Problem) -> Option<SourceFile> {
        let refuse =
            |why| _ = self.report.add(problem, named_at, format!("cannot read {path}: {why}"));
        let bytes = self.sources.read(path).map_err(refuse).ok()?;
        check_size(path, bytes.len(), self.report)?;
        SourceFile::add(path, decode(&bytes, None), self.report)
    }

    fn json<T: DeserializeOwned>(&self, file: &SourceFile) -> Option<T> {
        let refuse = |error: serde_json_lenient::Error| {
            let lines = file.text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = (lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1))
                .min(file.text.len());
            let at = (0..=at).rfind(|&it| file.text.is_char_boundary(it)).unwrap_or(0);
            self.report.add(
                Problem::Syntax,
                Span::new(file.id, at..at),
                format!("this JSON cannot be read: {error}"),
            );
        };
        serde_json_lenient::from_str(&file.text).map_err(refuse).ok()
    }

    fn project(&mut self, path: &str, file: &SourceFile) -> Option<Additions> {
        let project: Project = self.json(file)?;
        let place = |text: &str| {
            Span::new(file.id, file.text.find(text).map_or(0..0, |at| at..at + text.len()))
        };
        let all = |patterns: &[String]| {
            let found = patterns.iter().map(|it| self.matching(path, it, place(it)));
            Some(found.collect::<Option<Vec<_>>>()?.concat())
        };
        let excluded = all(&project.exclude_files.unwrap_or_default())?;
        let mut scripts = all(&project.source_files.unwrap_or(vec!["**/*.yarn".into()]))?;
        scripts.retain(|it| !excluded.contains(it) && it.to_ascii_lowercase().ends_with(".yarn"));
        if scripts.is_empty() {
            return self
                .report
                .add(
                    Problem::Missing,
                    place(""),
                    "there is no scenario.xml, and no .yarn file, in this project's folder",
                )
                .refuse();
        }
        let read = scripts.iter().map(|it| self.include(it, Some(place("sourceFiles"))).is_some());
        Vec::from_iter(read).into_iter().all(|it| it).then_some(())?;
        let declared = match project.definitions {
            Some(Paths::One(path)) => vec![path],
            Some(Paths::Many(paths)) => paths,
            None => Vec::new(),
        };
        for name in declared.iter().filter(|it| !it.is_empty()) {
            if let Some(file) = self.file(&beside(path, name), Some(place(name)), Problem::Dubious)
            {
                self.script.functions.extend(self.json::<definitions::File>(&file)?.functions());
            }
        }
        let language =
            project.base_language.map(|it| Text::standing_for(place(&format!("\"{it}\"")), it));
        let mut phrases = Vec::new();
        for (tag, Localisation { strings }) in project.localisation.unwrap_or_default() {
            let is_own = language.as_ref().is_some_and(|it| it.value == tag);
            let Some(name) = strings.filter(|it| !it.is_empty() && !is_own) else { continue };
            if let Some(table) =
                self.file(&beside(path, &name), Some(place(&name)), Problem::Dubious)
            {
                phrases.extend(self.translations(
                    &table,
                    &Text::standing_for(place(&format!("\"{tag}\"")), tag),
                )?);
            }
        }
        Some(Additions { language, phrases })
    }

    /// The files that a pattern in the project at `from` names, in order.
    fn matching(&self, from: &str, pattern: &str, span: Span) -> Option<Vec<String>> {
        let pattern = pattern.replace('\\', "/");
        let Some(wild) = pattern.find('*') else { return Some(vec![beside(from, &pattern)]) };
        let (folder, rest) = pattern.split_at(pattern[..wild].rfind('/').map_or(0, |it| it + 1));
        let glob = GlobBuilder::new(rest).literal_separator(true).case_insensitive(true).build();
        let folder = beside(from, folder);
        let refuse = |why: String| {
            _ = self.report.add(
                Problem::Unreadable,
                span,
                format!("cannot look for {pattern}: {why}"),
            )
        };
        let glob = glob.map_err(|it| refuse(it.to_string())).ok()?.compile_matcher();
        let mut found = self.sources.yarn_in(&folder).map_err(refuse).ok()?;
        found.retain(|it| glob.is_match(it));
        found.sort_unstable();
        Some(
            found
                .iter()
                .map(|it| beside(from, &format!("{}{it}", &pattern[..pattern.len() - rest.len()])))
                .collect(),
        )
    }

    /// The rows of one of Yarn's tables of strings, as phrases.
    fn translations(&self, table: &SourceFile, language: &Text) -> Option<Vec<Element>> {
        let mut reader =
            csv::ReaderBuilder::new().flexible(true).from_reader(table.text.as_bytes());
        let headings = reader.headers().cloned().unwrap_or_default();
        let [Some(id), Some(text)] =
            ["id", "text"].map(|name| headings.iter().position(|it| it.trim() == name))
        else {
            let message =
                "a table of Yarn's has the columns \"id\" and \"text\", with commas between";
            return self.report.add(Problem::Missing, Span::new(table.id, 0..0), message).refuse();
        };
        let phrase = |row: csv::StringRecord| {
            let start = row.position()?.byte() as usize;
            let span = Span::new(
                table.id,
                start..start + table.text.get(start..)?.find('\n').unwrap_or(0),
            );
            let text =
                Text::standing_for(span, row.get(text).filter(|it| !it.trim().is_empty())?.into());
            let phrase =
                Element { text, ..Element::new("phrase", span) }.with("language", language.clone());
            Some(phrase.with_implied("id", row.get(id)?).with_implied(FROM_YARN, ""))
        };
        Some(reader.records().filter_map(|row| phrase(row.ok()?)).collect())
    }
}
