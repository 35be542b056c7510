//! The names that saves, translations and tests know nodes, lines and answers by.
//!
//! Each is the writer's if they gave one, and is otherwise made from the words, so that edits elsewhere leave it alone.

use super::{Line, Node, Script, Statement, walk};
use greenroom_syntax::{Problem, Report, Span, continues_name, fold, starts_name};
use greenroom_world::hash_text;
use std::collections::HashMap;

/// How many lines at each end of a block it is known by.
const LANDMARKS: usize = 3;

/// Hands out names, with a number after any that has been had before.
#[derive(Default)]
pub(crate) struct Unique(HashMap<String, usize>);

impl Unique {
    pub(crate) fn name(&mut self, wanted: String, joint: char) -> String {
        let mut name = wanted.clone();
        while self.0.contains_key(&fold(&name)) {
            let count = self.0.entry(fold(&wanted)).or_insert(1);
            *count += 1;
            name = format!("{wanted}{joint}{count}");
        }
        self.0.insert(fold(&name), 1);
        name
    }
}

/// Some text as one of our names.
pub(crate) fn as_a_name(text: &str) -> String {
    let name = fold(text).replace(|c| !continues_name(c), "_");
    if name.starts_with(starts_name) && name != "_" { name } else { format!("_{name}_") }
}

struct Namer<'a> {
    script: &'a Script,
    report: &'a Report,
    /// The title of the node in hand.
    title: String,
    ids: Unique,
    answers: Unique,
    /// Where the words of the line that has each of the writer's own ids are.
    tagged: HashMap<String, Span>,
}

/// Names every node, line and answer, and reports those that clash.
pub(crate) fn assign(script: &mut Script, report: &Report) {
    let mut nodes = std::mem::take(&mut script.nodes);
    let (title, ids, answers, tagged) = Default::default();
    let mut namer = Namer { script, report, title, ids, answers, tagged };
    let (mut titles, mut members) = (HashMap::new(), Unique::default());
    for node in &mut nodes {
        namer.title = as_a_name(&node.title.text);
        namer.block(&mut node.body);
        if titles
            .insert(node.title.text.clone(), node.when.is_empty())
            .is_some_and(|was_alone| was_alone || node.when.is_empty())
        {
            let message = format!("there is already a node \"{}\"", node.title.text);
            let hint = "give this one another title, or give each a \"when:\" to make them a group";
            report.add(Problem::Duplicate, node.title.span, message).hint(hint);
        }
        if !node.when.is_empty() {
            let wanted = format!("{}.{}", node.title.text, namer.member(node));
            node.name = members.name(wanted.clone(), '.');
            node.counts = vec![node.name.clone()];
            if node.when.iter().any(|it| it.is_once) {
                node.counts.extend(namer.counts(&node.body));
            }
            if let Some(subtitle) = node.subtitle.as_ref().filter(|_| node.name != wanted) {
                report.add(
                    Problem::Duplicate,
                    subtitle.span,
                    "another node of this title has this subtitle",
                );
            }
        }
    }
    for node in &nodes {
        walk(&node.body, &mut |it| it.lines().iter().for_each(|line| namer.check_shadow(line)));
    }
    script.nodes = nodes;
}

/// The id of the first line in a body.
fn first_id(body: &[Statement]) -> Option<&str> {
    let mut first = None;
    walk(body, &mut |it| first = first.or(it.lines().first()));
    first.map(|line| &*line.id)
}

impl Namer<'_> {
    fn member(&self, node: &Node) -> String {
        let when = || node.when.first().map_or("", |it| self.script.source(it.span));
        let made =
            || format!("{:08x}", hash_text(first_id(&node.body).unwrap_or_else(when)) as u32);
        node.subtitle.as_ref().map_or_else(made, |it| it.text.clone())
    }

    /// What a body that is played once is counted under: its first few lines and its last few.
    fn counts(&mut self, body: &[Statement]) -> Vec<String> {
        let mut ids = Vec::new();
        walk(body, &mut |it| ids.extend(it.lines().iter().map(|line| &line.id)));
        ids.drain(
            LANDMARKS.min(ids.len())
                ..ids.len().saturating_sub(LANDMARKS).max(LANDMARKS.min(ids.len())),
        );
        ids.extend(ids.is_empty().then_some(&self.title));
        ids.into_iter().map(|it| self.ids.name(format!("what has {it}"), '.')).collect()
    }

    fn block(&mut self, body: &mut [Statement]) {
        for statement in body {
            match statement {
                Statement::Line(line) => self.line(line, false),
                Statement::Options(lines) => lines.iter_mut().for_each(|it| self.line(it, true)),
                Statement::Group(lines) => lines.iter_mut().for_each(|it| self.line(it, false)),
                Statement::Clauses(clauses) => {
                    for clause in clauses {
                        self.block(&mut clause.body);
                        if clause.condition.is_once {
                            clause.counts = self.counts(&clause.body);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn line(&mut self, line: &mut Line, is_an_option: bool) {
        let mut own = line
            .tags
            .iter()
            .filter(|it| ["line:", "shadow:"].iter().any(|key| it.text.starts_with(key)));
        let tag = own.next().filter(|it| it.text.starts_with("line:"));
        if let Some(second) = own.next() {
            self.report.add(
                Problem::Duplicate,
                second.span,
                "a line has one #line: or one #shadow:, and this is a second",
            );
        }
        if let Some(tag) =
            tag.filter(|it| self.tagged.insert(it.text.clone(), line.words.span).is_some())
        {
            let message = format!("there is already a line with the id \"{}\"", tag.text);
            self.report.add(Problem::Duplicate, tag.span, message);
        }
        let made = || {
            format!("{}.{:08x}", self.title, hash_text(self.script.source(line.words.span)) as u32)
        };
        line.id = tag.map(|it| it.text.clone()).unwrap_or_else(made);
        if tag.is_none() {
            line.id = self.ids.name(std::mem::take(&mut line.id), '.');
        }
        if is_an_option {
            let named = line.tag("name").map(|it| it.value);
            line.answer = named.unwrap_or_else(|| self.answers.name(as_a_name(&line.id), '_'));
        }
        self.block(&mut line.body);
    }

    fn check_shadow(&self, line: &Line) {
        let Some(tag) = line.tag("shadow") else { return };
        let (problem, message) = match self.tagged.get(&format!("line:{}", tag.value)) {
            None => (Problem::UnknownName, format!("no line has #line:{}", tag.value)),
            Some(&source) if self.script.source(source) != self.script.source(line.words.span) => (
                Problem::BadValue,
                format!(
                    "a shadow has the very words of its line, which are: {}",
                    self.script.source(source)
                ),
            ),
            Some(_) if !line.words.values.is_empty() => {
                (Problem::BadValue, "a shadow line has no expressions".into())
            }
            Some(_) => return,
        };
        self.report.add(problem, tag.span(), message);
    }
}
