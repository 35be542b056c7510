//! Reads a scenario's files, following its includes.

use crate::{
    FORMAT,
    decode::SourceFile,
    grammar::Rule,
    xml,
    yarn::{
        Script, Settings,
        project::{Additions, Reader, is_yarn},
    },
};
use greenroom_syntax::{Element, Problem, Report, Span, Text};
use greenroom_world::{Saliency, limits};
use std::collections::{BTreeMap, HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

/// A provider of a scenario's files.
pub trait Sources {
    /// Whether these are the files in a recording, which an earlier release may have taken and played.
    fn is_recorded(&self) -> bool {
        false
    }

    /// Whether they were recorded by a release in which plan nodes with the same cost had the same roll of the dice.
    fn shares_rolls(&self) -> bool {
        false
    }

    /// The bytes of a file, or why not. Reading may stop once past the limit on a file's size.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    /// The path from a folder of each `.yarn` file in it or under it, with slashes, or why not.
    fn yarn_in(&self, _folder: &str) -> Result<Vec<String>, String> {
        Err("these files cannot be listed; name each in the project, or ship a pack".into())
    }

    /// A key for a file, which is equal for any two paths to it.
    fn identity(&self, path: &str) -> String {
        path.into()
    }
}

fn parse_xml(path: &str, bytes: &[u8], lenient: bool, report: &Report) -> Option<Element> {
    let file = SourceFile::read(path, bytes, report)?;
    xml::parse(&file.text, file.id, lenient, report)
}

/// Parses one file and checks it against the rule for its `root` element.
pub(crate) fn parse_file(path: &str, bytes: &[u8], root: &str, report: &Report) -> Option<Element> {
    let mut element = parse_xml(path, bytes, false, report)?;
    if element.tag != root {
        let message = format!("this file's root is <{}>", element.tag);
        let hint = format!("it should be <{root} format=\"{FORMAT}\">");
        return report.add(Problem::UnknownElement, element.span, message).hint(hint).refuse();
    }
    if let Some(format) = element.get("format").filter(|format| format.trimmed() != FORMAT) {
        let message = format!(
            "this file is in format \"{}\", and this Greenroom reads format {FORMAT}",
            format.trimmed()
        );
        let hint = "a newer Greenroom may read it";
        return report.add(Problem::Format, format.span(), message).hint(hint).refuse();
    }
    Rule::find(root)?.enforce(&mut element, report);
    Some(element)
}

/// The scenario's root element, with each include replaced by what it brings in. None if a file
/// could not be read, since every name that it declares would then be reported as unknown.
///
/// `aliases` is given each further path by which a file is named, with its first, and `script` all the Yarn.
pub(crate) fn load(
    path: &str,
    sources: &dyn Sources,
    aliases: &mut BTreeMap<String, String>,
    script: &mut Script,
    report: &Report,
) -> Option<Element> {
    let mut loader = Loader {
        aliases,
        script,
        first_paths: HashMap::new(),
        sources,
        report,
        chain: Vec::new(),
        loaded: HashSet::new(),
        trees: HashMap::new(),
        language: "en".into(),
    };
    if is_yarn(path) {
        return loader.yarn_alone(path);
    }
    let root = loader.load(path, None)?;
    if root.lacks(&["format"]) {
        let message = format!("no format is given, so format {FORMAT} is assumed");
        report.add(Problem::NoFormat, root.span, message).hint(format!("add format=\"{FORMAT}\""));
    }
    Some(root)
}

struct Loader<'a> {
    aliases: &'a mut BTreeMap<String, String>,
    script: &'a mut Script,
    first_paths: HashMap<String, String>,
    sources: &'a dyn Sources,
    report: &'a Report,
    /// The files that are being read, outermost first: each one's path and identity.
    chain: Vec<(String, String)>,
    loaded: HashSet<String>,
    /// The files of behaviours, by identity.
    trees: HashMap<String, Option<Element>>,
    /// The tag of the scenario's own language.
    language: String,
}

impl Loader<'_> {
    fn identity(&mut self, path: &str) -> String {
        identity(path, self.sources, &mut self.first_paths, self.aliases)
    }

    /// Reads a Yarn file or project. None if that has an error, since the rest of it would then seem to have more.
    fn yarn(
        &mut self,
        path: &str,
        named_at: Option<Span>,
        settings: Settings,
    ) -> Option<Additions> {
        let Self { sources, report, script, loaded, first_paths, aliases, .. } = self;
        let identity = &mut |path: &str| identity(path, *sources, first_paths, aliases);
        let mut reader = Reader {
            sources: *sources,
            report,
            script,
            settings: settings.into(),
            identity,
            loaded,
        };
        report.if_sound(|| reader.include(path, named_at))
    }

    /// The root of a scenario that has nothing but some Yarn, which is played as Yarn's own tools would.
    fn yarn_alone(&mut self, path: &str) -> Option<Element> {
        let cast = Some(Text::standing_for(Span::default(), "stage".into()));
        let Additions { language, phrases } =
            self.yarn(path, None, Settings { cast, shows_closed: true, ..Settings::default() })?;
        self.script.is_alone = true;
        let mut names =
            path.rsplit(['/', '\\']).map(|it| it.rsplit_once('.').map_or(it, |it| it.0));
        let title = names.find(|it| !matches!(*it, "" | ".")).unwrap_or("Dialogue");
        let root = Element { children: phrases, ..Element::new("scenario", Span::default()) };
        let root = root.with_implied("title", title).with_implied("length", "none");
        Some(language.into_iter().fold(root, |root, it| root.with("language", it)))
    }

    /// What an `<include>` says of how its Yarn is played.
    fn settings(&self, include: &Element) -> Settings {
        fn one_of<T: Copy + Default>(
            text: Option<&Text>,
            words: &[(&str, T)],
            report: &Report,
        ) -> T {
            let Some(text) = text else { return T::default() };
            words
                .iter()
                .find(|it| it.0.eq_ignore_ascii_case(text.trimmed()))
                .map(|it| it.1)
                .unwrap_or_else(|| {
                    let known = Vec::from_iter(words.iter().map(|it| it.0)).join(", ");
                    report.add(
                        Problem::BadValue,
                        text.span(),
                        format!("\"{}\" is not one of {known}", text.trimmed()),
                    );
                    T::default()
                })
        }
        Settings {
            saliency: one_of(include.get("saliency"), &Saliency::NAMED, self.report),
            shows_closed: one_of(
                include.get("unavailable"),
                &[("hidden", false), ("shown", true)],
                self.report,
            ),
            cast: include.get("cast").cloned(),
        }
    }

    fn load(&mut self, path: &str, named_at: Option<Span>) -> Option<Element> {
        let identity = self.identity(path);
        if let Some(first) = self.chain.iter().position(|(_, reading)| *reading == identity) {
            let chain: Vec<&str> =
                self.chain[first..].iter().map(|(path, _)| path.as_str()).chain([path]).collect();
            let message =
                format!("these files include each other in a cycle: {}", chain.join(" -> "));
            let hint = "remove one of the includes";
            self.report.add(Problem::IncludeCycle, named_at, message).hint(hint);
            return Some(Element::default());
        } else if !self.loaded.insert(identity.clone()) {
            return Some(Element::default());
        } else if self.chain.len() > limits::INCLUDE_DEPTH || self.loaded.len() > limits::FILES {
            let message = format!(
                "includes go past the limit of {} deep or {} files",
                limits::INCLUDE_DEPTH,
                limits::FILES
            );
            return self.report.add(Problem::Limit, named_at, message).refuse();
        }
        let bytes = self.read(path, named_at)?;
        let mut root = parse_file(path, &bytes, "scenario", self.report)?;
        if let Some(language) = root.get("language").filter(|_| self.chain.is_empty()) {
            self.language = language.trimmed().into();
        }
        self.chain.push((path.into(), identity));
        let mut whole = true;
        for mut child in std::mem::take(&mut root.children) {
            self.respell(path, &mut child, "file");
            if child.tag == "behavior" {
                whole &= self.fill_behavior(path, &mut child).is_some();
            } else if matches!(&*child.tag, "strings" | "lengths") {
                child.children = self.table(path, &child).unwrap_or_default();
            } else if child.tag == "include"
                && child.has("file") == child.has("library")
                && !child.garbled
            {
                let message = "<include> needs either \"file\" or \"library\"";
                let hint = "write file=\"…\" for a file of your own, or library=\"narrative\"";
                self.report.add(Problem::Missing, child.span, message).hint(hint);
            }
            match child.get("file").filter(|_| child.tag == "include") {
                Some(file) if is_yarn(file.trimmed()) => {
                    let added = self.yarn(
                        &beside(path, file.trimmed()),
                        Some(file.span()),
                        self.settings(&child),
                    );
                    whole &= added.map(|it| root.children.extend(it.phrases)).is_some();
                }
                Some(file) => match self.load(&beside(path, file.trimmed()), Some(file.span())) {
                    Some(included) => root.children.extend(included.children),
                    None => whole = false,
                },
                None => root.children.push(child),
            }
        }
        self.chain.pop();
        whole.then_some(root)
    }

    /// Gives an attribute that names a file the accents that the file's own name has.
    fn respell(&self, from: &str, element: &mut Element, attribute: &str) {
        for it in element.attributes.iter_mut().filter(|it| it.name == attribute) {
            it.value.value = spelling(from, it.value.as_written(), self.sources);
        }
    }

    fn read(&self, path: &str, named_at: Option<Span>) -> Option<Vec<u8>> {
        let refuse = |why| {
            self.report.add(Problem::Unreadable, named_at, format!("cannot read {path}: {why}"));
        };
        self.sources.read(path).map_err(refuse).ok()
    }

    /// The rows of the spreadsheet that an element names.
    fn table(&mut self, from: &str, element: &Element) -> Option<Vec<Element>> {
        let file = element.get("file")?;
        let path = beside(from, file.trimmed());
        let bytes = self.read(&path, Some(file.span()))?;
        self.report
            .of_table(|| crate::sheet::rows(element, &path, &bytes, &self.language, self.report))
    }

    /// Makes the root of a behaviour's `file` its only child.
    fn fill_behavior(&mut self, from: &str, behavior: &mut Element) -> Option<()> {
        let Some(file) = behavior.get("file") else {
            if let Some(tree) = behavior.get("tree") {
                self.report.add(Problem::Missing, tree.span(), "\"tree\" needs \"file\"");
            }
            return Some(());
        };
        if let Some(child) = behavior.children.first() {
            let message = "a behavior from a file has no nodes of its own";
            self.report.add(Problem::UnknownElement, child.span, message);
        }
        let path = beside(from, file.trimmed());
        let mut root = self.tree_file(&path, file.span())?;
        let mut seen = HashSet::from([self.identity(&path)]);
        // Groot2's includes bring in more trees, and each file counts once.
        let mut pending = vec![(path, root.all("include").cloned().collect::<Vec<_>>())];
        while let Some((from, includes)) = pending.pop() {
            for include in includes {
                let Some(name) = include.get("path").filter(|_| !include.has("ros_pkg")) else {
                    let message = "this <include> needs a \"path\", and no \"ros_pkg\"";
                    return self.report.add(Problem::Unsupported, include.span, message).refuse();
                };
                let path = beside(&from, name.trimmed());
                if seen.insert(self.identity(&path)) {
                    let included = self.tree_file(&path, name.span())?;
                    pending.push((path, included.all("include").cloned().collect()));
                    root.children.extend(included.children);
                }
            }
        }
        behavior.children = vec![root];
        Some(())
    }

    fn tree_file(&mut self, path: &str, named_at: Span) -> Option<Element> {
        let identity = self.identity(path);
        if !self.trees.contains_key(&identity) {
            let root = self.parse_tree_file(path, named_at);
            self.trees.insert(identity.clone(), root);
        }
        self.trees[&identity].clone()
    }

    fn parse_tree_file(&self, path: &str, named_at: Span) -> Option<Element> {
        if self.trees.len() >= limits::FILES {
            let message = format!("this is past the limit of {} files", limits::FILES);
            return self.report.add(Problem::Limit, named_at, message).refuse();
        }
        let mut root = parse_xml(path, &self.read(path, Some(named_at))?, true, self.report)?;
        for include in root.children.iter_mut().filter(|it| it.tag == "include") {
            self.respell(path, include, "path");
        }
        match (root.tag.as_str(), root.get("BTCPP_format")) {
            ("behaviour", _) => Rule::find("behaviour")?.enforce(&mut root, self.report),
            ("root", Some(format)) if format.trimmed() != "4" => {
                let message = format!(
                    "this tree is in format \"{}\", and Greenroom reads format 4",
                    format.trimmed()
                );
                let hint = "Groot2 can convert an older one";
                self.report.add(Problem::Format, format.span(), message).hint(hint);
                return None;
            }
            ("root", _) => {}
            (tag, _) => {
                let message = format!("this file's root is <{tag}>");
                let hint =
                    "it should be <root>, for a tree from Groot2, or <behaviour>, for a graph";
                self.report.add(Problem::UnknownElement, root.span, message).hint(hint);
                return None;
            }
        }
        Some(root)
    }
}

/// The first path by which a file was named. Any other is added to `aliases`.
fn identity(
    path: &str,
    sources: &dyn Sources,
    first_paths: &mut HashMap<String, String>,
    aliases: &mut BTreeMap<String, String>,
) -> String {
    let first = first_paths.entry(sources.identity(path)).or_insert_with(|| path.into());
    if first != path {
        aliases.insert(path.into(), first.clone());
    }
    first.clone()
}

/// How the file that is called `name`, beside `from`, is spelt: as written, or else with its accents composed or decomposed.
/// Those look alike, and copying a folder between systems can change one to another.
pub(crate) fn spelling(from: &str, name: &str, sources: &dyn Sources) -> String {
    if name.is_ascii() {
        return name.into();
    }
    let exists = |name: &String| sources.read(&sources.identity(&beside(from, name))).is_ok();
    let spellings: [String; 3] = [name.into(), name.nfc().collect(), name.nfd().collect()];
    spellings.into_iter().find(exists).unwrap_or_else(|| name.into())
}

/// The path of `name`, which is relative to the file at `from`. Either slash will do.
pub(crate) fn beside(from: &str, name: &str) -> String {
    let name = name.replace('\\', "/");
    if name.starts_with('/') || name.chars().nth(1) == Some(':') {
        return name;
    }
    let mut path = String::from(&from[..from.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]);
    for part in name.split('/').filter(|part| !matches!(*part, "" | ".")) {
        let folder = path.trim_end_matches(['/', '\\']);
        let last = folder.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
        if part == ".." && !matches!(&folder[last..], "" | "." | "..") {
            path.truncate(last);
        } else {
            path = path + part + "/";
        }
    }
    let path = path.trim_end_matches('/');
    // In what Windows calls a verbatim path, a slash is only a letter.
    if path.starts_with(r"\\?\") { path.replace('/', "\\") } else { path.into() }
}

#[cfg(test)]
mod tests {
    use super::beside;

    #[test]
    fn an_include_is_relative_to_the_file_that_names_it() {
        assert_eq!(beside("a.xml", "./b.xml"), "b.xml");
        assert_eq!(beside("story/cast/a.xml", "..\\set/b.xml"), "story/set/b.xml");
        assert_eq!(beside("../a.xml", "../b.xml"), "../../b.xml");
        assert_eq!(beside("C:\\story\\a.xml", "b.xml"), "C:\\story\\b.xml");
        assert_eq!(beside(r"\\?\C:\story\a.xml", "set/b.xml"), r"\\?\C:\story\set\b.xml");
        assert_eq!(beside("story/a.xml", "/common/b.xml"), "/common/b.xml");
    }
}
