//! The parts of a scenario that come with Greenroom.

use crate::files;
use greenroom_syntax::{Element, Problem, Report, continues_name, fold};

/// Those that `<include library="…"/>` can name.
const LIBRARIES: [(&str, &str); 3] = [
    ("narrative", include_str!("library/narrative.xml")),
    ("barter", include_str!("library/barter.xml")),
    ("patterns", PATTERNS),
];

const PATTERNS: &str = include_str!("library/patterns.xml");

const TOPICS: &str = include_str!("library/topics.xml");
pub(crate) const ACTIONS: &str = include_str!("built_in.xml");

/// Those whose names a scenario can use without including them.
pub(crate) const ALWAYS: [&str; 2] = [TOPICS, ACTIONS];

/// The names that `<include library="…"/>` can give.
pub fn names() -> impl Iterator<Item = &'static str> {
    LIBRARIES.iter().map(|(name, _)| *name)
}

/// The XML of the standard library of this name.
pub fn text_of(name: &str) -> Option<&'static str> {
    LIBRARIES.iter().find(|(known, _)| *known == fold(name)).map(|(_, text)| *text)
}

/// The tags that share one set of names.
const NAMESAKES: [&[&str]; 4] = [
    &["action", "affordance", "event", "rule", "pattern"],
    &["property", "trait", "mood", "value"],
    &["relation"],
    &["fact", "predicate"],
];

pub(crate) fn parse(name: &str, text: &str, report: &Report) -> Vec<Element> {
    files::parse_file(name, text.as_bytes(), "scenario", report).unwrap_or_default().children
}

/// Whether any word of `text` is the name of one of the library's patterns.
pub(crate) fn names_a_pattern(text: &str) -> bool {
    let mut words = text.split(|c| !continues_name(c));
    words.any(|word| PATTERNS.contains(&format!("<pattern name=\"{}\"", fold(word))))
}

/// Whether anything in a scenario can be talked about.
pub(crate) fn has_talk(root: &Element) -> bool {
    root.children.iter().any(|it| {
        matches!(&*it.tag, "rule" | "goal" | "fact" | "predicate" | "obstacle" | "social")
            || is_news(it)
    })
}

/// Whether an action says that it can be talked about.
pub(crate) fn is_news(action: &Element) -> bool {
    matches!(&*action.tag, "action" | "affordance")
        && (action.has_any(&["interest", "values", "secret"])
            || action.all("obstacle").next().is_some())
}

fn key(element: &Element) -> Option<(usize, String)> {
    let family = NAMESAKES.iter().position(|tags| tags.contains(&&*element.tag))?;
    Some((family, fold(element.get("name")?.trimmed())))
}

/// Adds the libraries that a scenario includes, but for what it has its own of or goes `without`.
pub(crate) fn add_to(root: &mut Element, report: &Report) {
    let (own, mut added, mut seen) = (root.children.len(), Vec::<Element>::new(), Vec::new());
    let mut includes: Vec<Element> = root.all("include").cloned().collect();
    while let Some(include) = includes.pop() {
        let Some(name) = include.get("library") else { continue };
        match LIBRARIES.iter().find(|(known, _)| *known == fold(name.trimmed())) {
            Some((name, _)) if seen.contains(name) => {}
            Some((name, text)) => {
                seen.push(*name);
                let children = parse(&format!("library {name}"), text, report);
                let (more, children): (Vec<_>, Vec<_>) =
                    children.into_iter().partition(|it| it.tag == "include");
                includes.extend(more);
                added.extend(children);
            }
            None => {
                report.no_such("library", name.trimmed(), name.span(), names());
            }
        }
    }
    let name_of = |it: &Element| it.get("name").map(|name| name.trimmed().to_string());
    let rules: Vec<String> =
        added.iter().filter(|it| it.tag == "rule").filter_map(name_of).collect();
    for (name, span) in
        root.all("include").filter_map(|it| it.get("without")).flat_map(|it| it.words())
    {
        added.retain(|it| it.tag != "rule" || name_of(it) != Some(fold(name)));
        if !rules.contains(&fold(name)) {
            let message = format!("the library has no rule \"{name}\"");
            let known = rules.iter().map(String::as_str);
            report.add(Problem::UnknownName, span, message).suggest(name, known);
        }
    }
    for element in added {
        match root.children[..own].iter().find(|it| key(it).is_some() && key(it) == key(&element)) {
            Some(first) if element.tag == "rule" && first.tag != "rule" => {
                let name = name_of(&element).unwrap_or_default();
                let message = format!("the library has a rule \"{name}\"");
                let hint = format!("rename this, or add without=\"{name}\" to the <include>");
                report.add(Problem::Duplicate, first.span, message).hint(hint);
            }
            Some(_) => {}
            None => root.children.push(element),
        }
    }
    if has_talk(root) {
        // First, so that a clash of names is blamed on the scenario's.
        root.children.splice(0..0, parse("built-in", TOPICS, report));
    }
    root.children.extend(parse("built-in", include_str!("library/words.xml"), report));
}
