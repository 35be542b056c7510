//! The names that a Yarn file declares, and what could be written at a place in one. It goes by lines, so a broken file is no bar.

use super::{Index, Location, Name, Sort, candidates::Holding};
use greenroom_syntax::{continues_name, fold, offset_in};

/// What opens a stretch of Yarn in which our own names are written, and what closes it.
const STRETCHES: [(&str, &str, Holding); 13] = [
    ("holds(\"", "\"", Holding::Expression),
    ("amount(\"", "\"", Holding::Expression),
    ("say(\"", "\"", Holding::Expression),
    ("<<effect ", ">>", Holding::Expression),
    ("<<do ", ">>", Holding::Calls(&[Sort::Action])),
    ("<<join ", ">>", Holding::Names(&[Sort::Variable, Sort::Thing])),
    ("<<talk ", ">>", Holding::Names(&[Sort::Variable, Sort::Thing, Sort::Action])),
    ("<<jump ", ">>", Holding::Names(&[Sort::Node])),
    ("<<detour ", ">>", Holding::Names(&[Sort::Node])),
    ("visited(\"", "\"", Holding::Names(&[Sort::Node])),
    ("visited_count(\"", "\"", Holding::Names(&[Sort::Node])),
    ("roles:", "//", Holding::Roles),
    ("#pick:", " ", Holding::Roles),
];

fn first_word(text: &str) -> &str {
    let text = text.trim_start();
    &text[..text.len() - text.trim_start_matches(continues_name).len()]
}

/// `name` is a slice of `line`, and that of `text`.
fn declared((file, text): (usize, &str), line: &str, sort: Sort, name: &str) -> Name {
    let start = offset_in(text, name);
    Name {
        place: Some(Location { file, bytes: start..start + name.len() }),
        ..Name::built_in(sort, name, line.trim(), "")
    }
}

/// Its nodes and its variables, each with the comment above it.
pub(super) fn declarations(file: usize, text: &str, names: &mut Vec<Name>) {
    let mut above = "";
    for line in text.lines().map(str::trim) {
        let node = line.strip_prefix("title:").map(|it| (Sort::Node, it));
        let variable =
            line.strip_prefix("<<declare").and_then(|it| it.trim_start().strip_prefix('$'));
        if let Some((sort, rest)) = node.or(variable.map(|it| (Sort::Property, it))) {
            let about =
                above.strip_prefix("//").unwrap_or("").trim_start_matches('/').trim().into();
            names.push(Name {
                about,
                owner: "world".into(),
                ..declared((file, text), line, sort, first_word(rest))
            });
        }
        above = line;
    }
}

/// The roles and the picks of the node that `at` is in.
fn variables(file: usize, text: &str, at: usize) -> Vec<Name> {
    let start = text[..at].rfind("\n===").unwrap_or(0);
    let node = &text[start..text[at..].find("\n===").map_or(text.len(), |it| at + it)];
    let mut names = Vec::new();
    for line in node.lines() {
        let roles =
            line.trim_start().strip_prefix("roles:").or(line.split_once("#pick:").map(|it| it.1));
        for (name, kind) in
            roles.iter().flat_map(|it| it.split([' ', ','])).filter_map(|it| it.split_once(':'))
        {
            let role = declared((file, text), line, Sort::Variable, name);
            names.extend((!name.starts_with('#')).then(|| Name { kind: fold(kind), ..role }));
        }
    }
    names
}

impl Index {
    /// `at` is where a word begins.
    pub(super) fn in_yarn(&self, file: usize, at: usize) -> Vec<Name> {
        let text = self.files[file].text();
        let (typed, scope) =
            (text[..at].rsplit('\n').next().unwrap_or(""), variables(file, text, at));
        let open = STRETCHES.into_iter().filter_map(|(opens, closes, holding)| {
            let (_, within) = typed.rsplit_once(opens).filter(|it| !it.1.contains(closes))?;
            Some((holding, within))
        });
        match open.min_by_key(|(_, within)| within.len()) {
            _ if typed.ends_with('$') => self.properties(Some("world".into())),
            Some((holding, within)) => self.held(&scope, holding, within),
            None if ["", "->", "=>"].contains(&typed.trim()) => {
                self.held(&scope, Holding::Names(&[Sort::Variable, Sort::Thing]), "")
            }
            None => Vec::new(),
        }
    }
}
