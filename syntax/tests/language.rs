//! Checks that the source and the manual keep up with the language's operations and functions.

use std::{
    fs,
    path::{Path, PathBuf},
};
use syn::{
    Pat,
    visit::{self, Visit},
};

/// The enums whose variants are operations of the language.
const OPERATIONS: [&str; 6] = ["Op", "EffectOp", "TopicOp", "Query", "HistoryQuery", "Quantifier"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let within = |path: PathBuf| match path.file_name().unwrap().to_str().unwrap() {
        name if name.ends_with(".rs") => vec![path],
        name if name.starts_with('.') || name == "target" || name == "node_modules" => vec![],
        _ if path.is_dir() => sources(&path),
        _ => vec![],
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| within(entry.unwrap().path())).collect()
}

/// Whether a pattern takes whatever it is given.
fn is_wildcard(pattern: &Pat) -> bool {
    match pattern {
        Pat::Wild(_) | Pat::Rest(_) => true,
        Pat::Ident(name) => match &name.subpat {
            Some((_, inner)) => is_wildcard(inner),
            None => !name.ident.to_string().starts_with(char::is_uppercase),
        },
        Pat::Or(cases) => cases.cases.iter().any(is_wildcard),
        Pat::Tuple(parts) => parts.elems.iter().all(is_wildcard),
        _ => false,
    }
}

#[derive(Default)]
struct Search {
    /// What `Self` stands for, and the function that is being read.
    own_type: String,
    function: String,
    has_seen_an_operation: bool,
    found: Vec<String>,
}

impl Visit<'_> for Search {
    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        if let syn::Type::Path(name) = &*item.self_ty {
            self.own_type = name.path.segments.last().unwrap().ident.to_string();
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.function = signature.ident.to_string();
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let owner = path.segments.iter().nth_back(1).map(|it| it.ident.to_string());
        let owner = owner.map(|it| if it == "Self" { self.own_type.clone() } else { it });
        self.has_seen_an_operation |= owner.is_some_and(|it| OPERATIONS.contains(&&*it));
    }

    fn visit_expr_match(&mut self, whole: &syn::ExprMatch) {
        self.has_seen_an_operation = false;
        whole.arms.iter().for_each(|arm| self.visit_pat(&arm.pat));
        let has_wildcard =
            whole.arms.iter().any(|arm| arm.guard.is_none() && is_wildcard(&arm.pat));
        if self.has_seen_an_operation && has_wildcard {
            self.found.push(self.function.clone());
        }
        visit::visit_expr_match(self, whole);
    }
}

/// The functions in which a match over operations has a wildcard.
fn wildcards(source: &str) -> Vec<String> {
    let mut search = Search::default();
    search.visit_file(&syn::parse_file(source).unwrap());
    search.found
}

#[test]
fn no_match_over_operations_has_a_wildcard() {
    let paths = sources(root());
    assert!(paths.iter().any(|path| path.ends_with("world/src/eval.rs")));
    let in_file = |path: &PathBuf| {
        let found = wildcards(&fs::read_to_string(path).unwrap());
        Vec::from_iter(found.iter().map(|function| format!("{}: {function}", path.display())))
    };
    let found: Vec<String> = paths.iter().flat_map(in_file).collect();
    assert!(found.is_empty(), "name every operation, or ask `Op::describe`: {found:#?}");
}

#[test]
fn a_wildcard_is_found_however_it_is_written() {
    let source = "
        fn plain() { match op { Op::Not(a) => 1, _ => 0 } }
        fn named() { match op { world::Op::Get { .. } => 1, other => 0 } }
        fn nested() { call(|| match (a, b) { (Some(EffectOp::Nothing), _) => 1, (_, ..) => 0 }) }
        impl Query { fn own(self) { match self { Self::Now => 1, _ => 0 } } }
        fn guarded() { match op { _ if is_fixed => 1, Op::Not(a) => 0 } }
        fn unrelated() { match node { TreeOp::Listen => Op::Not(0), _ => Op::Abs(0) } }";
    assert_eq!(wildcards(source), ["plain", "named", "nested", "own"]);
}

#[test]
fn each_function_has_one_entry_and_a_row_in_the_manual() {
    let pages = ["docs/expressions.md", "docs/talk.md"];
    let manual = pages.map(|page| fs::read_to_string(root().join(page)).unwrap()).concat();
    let rows = || manual.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").next());
    let functions = greenroom_syntax::functions();
    for name in functions.iter().map(|it| it.name()) {
        assert_eq!(functions.iter().filter(|it| it.name() == name).count(), 1, "{name}");
        assert!(rows().any(|row| row.contains(&format!("`{name}("))), "the manual lacks {name}");
    }
}
