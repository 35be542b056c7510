//! The files that the editor has open, the scenarios that they belong to, and what is wrong with those.

use super::{
    positions::{Encoding, Positions},
    uris,
};
use greenroom_script::{Disk, Sources, compile, editor::Index, first_file, is_yarn};
use lsp_types::{
    Diagnostic, DiagnosticSeverity, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, NumberOrString, PublishDiagnosticsParams,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// How many files beside one are looked in, for a scenario that includes it.
const NEIGHBOURS: usize = 100;

pub struct Workspace {
    encoding: Encoding,
    /// By identity: the editor's own name for each, and its text.
    open: BTreeMap<String, (String, String)>,
    /// The URIs that have diagnostics showing.
    marked: BTreeSet<String>,
}

impl Sources for Workspace {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        match self.open.get(&self.identity(path)) {
            Some((_, text)) => Ok(text.clone().into_bytes()),
            None => Disk.read(path),
        }
    }

    fn yarn_in(&self, folder: &str) -> Result<Vec<String>, String> {
        Disk.yarn_in(folder)
    }

    fn identity(&self, path: &str) -> String {
        Disk.identity(path)
    }
}

impl Workspace {
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, open: BTreeMap::new(), marked: BTreeSet::new() }
    }

    pub fn open(&mut self, DidOpenTextDocumentParams { text_document }: DidOpenTextDocumentParams) {
        self.keep(text_document.uri.as_str(), text_document.text);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let uri = params.text_document.uri.as_str();
        let known = self.open.values().find(|(own, _)| own == uri);
        let mut text = known.map(|(_, text)| text.clone()).unwrap_or_default();
        for change in params.content_changes {
            let positions =
                Positions { text: &text, encoding: self.encoding, follows_a_mark: false };
            let [start, end] = change
                .range
                .map_or([0, text.len()], |it| [it.start, it.end].map(|it| positions.offset(it)));
            text.replace_range(start..end.max(start), &change.text);
        }
        self.keep(uri, text);
    }

    pub fn close(&mut self, params: &DidCloseTextDocumentParams) {
        self.open.retain(|_, (own, _)| own != params.text_document.uri.as_str());
    }

    fn keep(&mut self, uri: &str, text: String) {
        // A file's identity can change when it is first saved.
        self.open.retain(|_, (own, _)| own != uri);
        self.open.insert(self.identity(&uris::path(uri)), (uri.into(), text));
    }

    /// How the editor counts along `text`, which is the file at `path` as the compiler has read it.
    pub fn positions<'t>(&self, path: &str, text: &'t str) -> Positions<'t> {
        let own = self.open.get(&self.identity(path));
        let follows_a_mark = own.is_some_and(|(_, text)| text.starts_with('\u{feff}'));
        Positions { text, encoding: self.encoding, follows_a_mark }
    }

    pub fn uri(&self, path: &str) -> String {
        self.open.get(&self.identity(path)).map_or_else(|| uris::uri(path), |(uri, _)| uri.clone())
    }

    /// The scenario that a file is part of, and which of its files it is. That is the nearest `scenario.xml`
    /// above that includes it, or else the largest file beside it that does, or else itself, or for Yarn, its project or its folder.
    pub fn index(&self, uri: &str) -> Option<(Index, usize)> {
        let path = uris::path(uri);
        let identity = Some(self.identity(&path));
        let with_it = |first: &Path| {
            let index = Index::of(first.to_str()?, self);
            let file = index
                .files
                .iter()
                .position(|it| it.path.as_ref().map(|own| self.identity(own)) == identity)?;
            Some((index, file))
        };
        let folders = || Path::new(&path).ancestors().skip(1).filter(|it| it.is_absolute());
        let above = folders()
            .map(|it| it.join("scenario.xml"))
            .filter(|it| it.is_file())
            .find_map(|it| with_it(&it));
        above
            .or_else(|| {
                let beside = folders()
                    .take(1)
                    .flat_map(fs::read_dir)
                    .flatten()
                    .flatten()
                    .map(|it| it.path());
                let beside =
                    BTreeSet::from_iter(beside.filter(|it| {
                        it.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml"))
                    }));
                let itself = (!is_yarn(&path)).then(|| path.clone().into());
                let all = beside.into_iter().take(NEIGHBOURS).chain(itself);
                all.filter_map(|it| with_it(&it)).max_by_key(|(index, _)| index.files.len())
            })
            .or_else(|| {
                let mut firsts = folders()
                    .map(first_file)
                    .filter(|it| it.is_file())
                    .chain(folders().next().map(first_file));
                firsts.find_map(|it| with_it(&it)).or_else(|| with_it(path.as_ref()))
            })
    }

    /// The parameters of each `publishDiagnostics` that is now due. Other programs' XML gets none.
    pub fn diagnose(&mut self) -> Vec<PublishDiagnosticsParams> {
        let indices = self
            .open
            .values()
            .filter_map(|(uri, _)| self.index(uri))
            .filter(|(it, _)| it.is_a_scenario());
        let firsts =
            BTreeSet::from_iter(indices.filter_map(|(index, _)| index.files[0].path.clone()));
        let known = self.marked.iter().chain(self.open.values().map(|(uri, _)| uri));
        let mut found = BTreeMap::from_iter(known.map(|uri| (uri.clone(), Vec::new())));
        for first in &firsts {
            let diagnostics = compile(first, self).map_or_else(|errors| errors, |it| it.warnings);
            for remark in diagnostics.remarks() {
                // What has no place, or is in a library, is shown at the top of the scenario.
                let place = remark.place.filter(|(path, ..)| self.read(path).is_ok());
                let (path, text, range) = place.unwrap_or((first, "", 0..0));
                let severity = match remark.is_error {
                    true => DiagnosticSeverity::ERROR,
                    false => DiagnosticSeverity::WARNING,
                };
                let diagnostic = Diagnostic {
                    range: self.positions(path, text).range(range),
                    severity: Some(severity),
                    code: Some(NumberOrString::String(remark.code.into())),
                    source: Some("greenroom".into()),
                    message: remark.message,
                    ..Diagnostic::default()
                };
                let list = found.entry(self.uri(path)).or_default();
                list.extend((!list.contains(&diagnostic)).then_some(diagnostic));
            }
        }
        self.marked =
            found.iter().filter(|(_, list)| !list.is_empty()).map(|(uri, _)| uri.clone()).collect();
        // An editor may take two spellings of a URI for one, so those that are cleared come first.
        let (clear, marked): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|(_, it)| it.is_empty());
        clear
            .into_iter()
            .chain(marked)
            .filter_map(|(uri, list)| {
                Some(PublishDiagnosticsParams::new(uri.parse().ok()?, list, None))
            })
            .collect()
    }
}
