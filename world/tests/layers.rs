//! Holds the crate's modules to layers: no two may depend on each other, however indirectly.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// A module's path from the crate's root, or an item's.
type Route<'a> = Vec<&'a str>;

/// The words and signs of a file, without its comments and its tests.
fn tokens(source: &str) -> Vec<&str> {
    let source = source.split("#[cfg(test)]\nmod tests").next().unwrap();
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut found = Vec::new();
    for mut rest in source.lines().map(|line| line.split("//").next().unwrap().trim()) {
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            let length = if rest.starts_with("::") { 2 } else { word.max(first.len_utf8()) };
            found.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    found
}

/// Adds each path in the tree that `tokens` begins with, as in `a::{b, c::d}`. Gives what follows the tree.
fn read_paths<'a, 't>(
    tokens: &'t [&'a str],
    mut path: Route<'a>,
    out: &mut Vec<Route<'a>>,
) -> &'t [&'a str] {
    if tokens[0] == "{" {
        let mut rest = &tokens[1..];
        while rest[0] != "}" {
            rest = if rest[0] == "," { &rest[1..] } else { read_paths(rest, path.clone(), out) };
        }
        return &rest[1..];
    }
    match tokens[0] {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        name => path.push(name),
    }
    if tokens[1] == "::" {
        return read_paths(&tokens[2..], path, out);
    }
    out.push(path);
    &tokens[1..]
}

/// The paths that begin where `opens` says, given the token before and the first of the path.
fn paths<'a>(
    tokens: &[&'a str],
    module: &Route<'a>,
    opens: impl Fn(&str, &str) -> bool,
) -> Vec<Route<'a>> {
    let mut found = Vec::new();
    for (at, three) in tokens.windows(3).enumerate() {
        if three[2] == "::" && opens(three[0], three[1]) {
            read_paths(&tokens[at + 1..], module.clone(), &mut found);
        }
    }
    found
}

/// Each dependency that is part of a circle, as `from -> to`. `files` are by their paths under `src`.
///
/// Modules are compared with their siblings, at every depth, by what they import. Those at the top
/// are also compared by the methods that they call, since a module can add one to a lower type.
fn circles(files: &BTreeMap<String, String>) -> Vec<String> {
    let mut modules: BTreeMap<Route, Vec<&str>> = files
        .iter()
        .map(|(file, source)| (file.trim_end_matches(".rs").split('/').collect(), tokens(source)))
        .collect();
    let exports = paths(&modules.remove(&vec!["lib"]).unwrap(), &vec![], |it, _| it == "use");
    let exported = |name: &str| exports.iter().find(|it| it.last() == Some(&name));
    let module_of = |path: &Route<'_>| {
        let path = exported(path[0]).unwrap_or(path);
        modules.keys().rfind(|module| path.starts_with(module))
    };

    // A name that two functions have says nothing of which is called.
    let mut added_by: BTreeMap<&str, Option<&str>> = BTreeMap::new();
    for (module, tokens) in &modules {
        let mut is_foreign = false;
        for (at, pair) in tokens.windows(2).enumerate() {
            if pair[0] == "impl" && matches!(tokens[at.max(1) - 1], "}" | ";" | "]") {
                let header = tokens[at..].iter().take_while(|&&it| it != "{");
                let owner = header.filter_map(|it| exported(it)).last();
                is_foreign = owner.is_some_and(|owner| owner[0] != module[0]);
            } else if pair[0] == "fn" {
                let adder = is_foreign.then_some(module[0]);
                added_by.entry(pair[1]).and_modify(|it| *it = None).or_insert(adder);
            }
        }
    }

    let mut edges = BTreeSet::new();
    for (from, tokens) in &modules {
        let opens = |before: &str, first: &str| {
            before == "use" || (before != "::" && matches!(first, "crate" | "super"))
        };
        for to in paths(tokens, from, opens).iter().filter_map(module_of) {
            if let Some(fork) = from.iter().zip(to).position(|(a, b)| a != b) {
                edges.insert([from, to].map(|it| it[..=fork].join("::")));
            }
        }
        let calls = tokens.windows(3).filter(|it| it[0] == "." && it[2] == "(");
        let adders = calls.filter_map(|it| *added_by.get(it[1])?).filter(|&it| it != from[0]);
        edges.extend(adders.map(|to| [from[0], to].map(String::from)));
    }
    // An edge that nothing leads to, or that leads no further, is in no circle.
    while let Some(loose) = edges.iter().find(|[from, to]| {
        !edges.iter().any(|it| it[1] == *from) || !edges.iter().any(|it| it[0] == *to)
    }) {
        edges.remove(&loose.clone());
    }
    edges.iter().map(|edge| edge.join(" -> ")).collect()
}

fn read_folder(folder: &Path, prefix: &str, files: &mut BTreeMap<String, String>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            read_folder(&entry.path(), &format!("{name}/"), files);
        } else if name.ends_with(".rs") {
            files.insert(name, fs::read_to_string(entry.path()).unwrap().replace("\r\n", "\n"));
        }
    }
}

fn sources() -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut files);
    files
}

#[test]
fn no_modules_depend_on_each_other() {
    assert_eq!(circles(&sources()), [""; 0], "move what the lower module needs into it, or below");
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for (file, code, edge) in [
        ("model.rs", "use crate::{Thing, World};", "model -> state"),
        ("schema.rs", "fn f(_: crate::model::action::Action) {}", "schema -> model"),
        ("state/grid.rs", "use super::{body::Bodies};", "state::grid -> state::body"),
        ("state.rs", "fn f(world: &mut World) { world.notation(); }", "state -> display"),
    ] {
        let mut files = sources();
        files.get_mut(file).unwrap().insert_str(0, &format!("; {code}\n"));
        assert!(circles(&files).iter().any(|it| it == edge), "{code} in {file}");
    }
}
