//! Reads a Yarn file into its nodes.

use super::{
    Clause, Condition, Enum, Line, Name, Node, Script, Settings, Statement,
    rows::{Indentation, Row},
    terms::Cursor,
};
use crate::decode::SourceFile;
use greenroom_syntax::{Problem, Report, Span, Text};
use greenroom_world::limits;
use std::{iter::Peekable, sync::Arc, vec::IntoIter};

/// What has been read of a node.
#[derive(Default)]
struct Draft {
    /// Where its first header is, if it has had one.
    start: Option<Span>,
    title: Option<Name>,
    subtitle: Option<Name>,
    when: Vec<Condition>,
    roles: Option<Text>,
    is_untracked: bool,
    /// Some once its headers are over.
    rows: Option<Vec<(Row, Span)>>,
    indentation: Indentation,
    /// A line of it could not be read, so what does not nest is not reported too.
    is_garbled: bool,
}

/// Adds a file's nodes and declarations to `script`.
pub(crate) fn parse(
    file: &SourceFile,
    settings: &Arc<Settings>,
    script: &mut Script,
    report: &Report,
) {
    script.texts.insert(file.id, file.text.clone());
    let (mut draft, mut start) = (Draft::default(), 0);
    for line in file.text.split('\n') {
        let (text, terms) = (&file.text[..start + line.len()], &mut script.terms);
        let mut cursor = Cursor { text, at: start, file: file.id, report, terms };
        start += line.len() + 1;
        if draft.rows.is_none() {
            draft.is_garbled |= draft.header(&mut cursor).is_none();
        } else if draft.body(&mut cursor) {
            std::mem::take(&mut draft).finish(settings, script, report);
        }
    }
    if let Some(start) = draft.start.filter(|_| !draft.is_garbled) {
        let (message, hint) = match draft.rows {
            Some(_) => ("this node never ends", "put === on a line after it"),
            None => ("this node has no body", "put --- after its headers, and === after its lines"),
        };
        report.add(Problem::Syntax, start, message).hint(hint);
    }
}

impl Draft {
    fn header(&mut self, cursor: &mut Cursor) -> Option<()> {
        let start = cursor.skip_space();
        if cursor.is_done() || (self.start.is_none() && cursor.eat("#")) {
            return Some(());
        }
        self.start.get_or_insert(Span::new(cursor.file, start..cursor.text.len()));
        if cursor.eat("---") {
            self.rows = Some(Vec::new());
        } else {
            let key = cursor.name("a header, such as \"title: Start\", or ---")?;
            cursor.expect(":")?;
            self.value_of(key, cursor)?;
        }
        if cursor.is_done() { Some(()) } else { cursor.unexpected("the end of the line") }
    }

    fn value_of(&mut self, key: Name, cursor: &mut Cursor) -> Option<()> {
        let start = cursor.skip_space();
        if key.text == "title" {
            if self.title.replace(cursor.name("a name")?).is_some() {
                cursor.report.add(Problem::Duplicate, key.span, "this node has a title already");
            }
        } else if key.text == "when" {
            let mut condition = cursor.condition(start)?;
            if condition.is_empty() && !cursor.eat("always") {
                condition.test = Some(cursor.expression()?);
            }
            self.when.push(Condition { span: cursor.since(start), ..condition });
        } else {
            let value = cursor.rest().split("//").next().unwrap_or("").trim_end();
            cursor.at += value.len();
            match (&*key.text, cursor.since(start)) {
                ("subtitle", span) => self.subtitle = Some(Name { text: value.into(), span }),
                ("roles", span) => {
                    self.roles = Some(Text::standing_for(span, value.into()).composed())
                }
                ("tracking", _) => self.is_untracked = value == "never",
                _ => {}
            }
        }
        Some(())
    }

    /// Reads one line of the body. True if that ends it.
    fn body(&mut self, cursor: &mut Cursor) -> bool {
        let rows = self.rows.get_or_insert_default();
        self.indentation.enter(cursor, rows);
        while !cursor.is_done() {
            let start = cursor.at;
            if cursor.eat("===") {
                return true;
            }
            let Some(row) = cursor.row() else {
                self.is_garbled = true;
                break;
            };
            self.indentation.follows_an_arrow = matches!(row, Row::Option(_) | Row::Member(_));
            rows.push((row, cursor.since(start)));
        }
        false
    }

    fn finish(self, settings: &Arc<Settings>, script: &mut Script, report: &Report) {
        let Self { start, title, subtitle, when, roles, is_untracked, rows, is_garbled, .. } = self;
        let rows = rows.unwrap_or_default().into_iter().peekable();
        let mut nester = Nester { rows, script, report, depth: 0, is_garbled };
        let mut body = nester.block();
        while let Some((row, span)) = nester.rows.next() {
            nester.stray(&row, span);
            body.extend(nester.block());
        }
        let Some(title) = title else {
            if !is_garbled {
                report
                    .add(Problem::Missing, start, "this node has no title")
                    .hint("add one, as in title: Start");
            }
            return;
        };
        let (name, settings, is_tracked) = (title.text.clone(), settings.clone(), !is_untracked);
        script.nodes.push(Node {
            title,
            subtitle,
            when,
            roles,
            is_tracked,
            body,
            settings,
            name,
            counts: Vec::new(),
        });
    }
}

/// Puts the rows of one body within each other.
struct Nester<'a> {
    rows: Peekable<IntoIter<(Row, Span)>>,
    script: &'a mut Script,
    report: &'a Report,
    depth: usize,
    /// Something has been reported that would make the rest seem not to nest.
    is_garbled: bool,
}

impl Nester<'_> {
    fn refuse(&mut self, span: Span, message: &str, hint: &str) {
        if !std::mem::replace(&mut self.is_garbled, true) {
            self.report.add(Problem::Syntax, span, message).hint(hint);
        }
    }

    fn stray(&mut self, row: &Row, span: Span) {
        match row {
            Row::Gap => self.refuse(
                span,
                "this line is indented under an option, and has nothing on it",
                "delete its spaces",
            ),
            _ => self.refuse(
                span,
                "this is not within what it continues or closes",
                "indent it as far as its opening",
            ),
        }
    }

    /// The statements up to a row that continues or closes something.
    fn block(&mut self) -> Vec<Statement> {
        let mut body = Vec::new();
        let begins = |(row, _): &(Row, Span)| {
            !matches!(
                row,
                Row::Otherwise(_) | Row::Close(_) | Row::Case(..) | Row::EndEnum | Row::Dedent
            )
        };
        self.depth += 1;
        while let Some((row, span)) = self.rows.next_if(begins) {
            if self.depth > limits::NESTING {
                let message = format!("this is nested past the limit of {} deep", limits::NESTING);
                self.report
                    .add(Problem::Limit, span, message)
                    .hint("move a part of it to a node of its own");
                self.is_garbled = true;
                self.rows.by_ref().for_each(drop);
                break;
            }
            match row {
                Row::Statement(statement) => body.push(statement),
                Row::Option(first) => body.push(Statement::Options(self.items(first, true))),
                Row::Member(first) => body.push(Statement::Group(self.items(first, false))),
                Row::Open(condition) => body.push(self.clauses(condition, span)),
                Row::Declare(declaration) => self.script.declarations.push(declaration),
                Row::Enum(name) => self.cases(name),
                other => self.stray(&other, span),
            }
        }
        self.depth -= 1;
        body
    }

    fn eat(&mut self, is_it: fn(&Row) -> bool) -> bool {
        self.rows.next_if(|(row, _)| is_it(row)).is_some()
    }

    /// A list of options, or of lines to choose among.
    fn items(&mut self, first: Line, are_options: bool) -> Vec<Line> {
        let is_another = |(row, _): &(Row, Span)| {
            matches!((row, are_options), (Row::Option(_), true) | (Row::Member(_), false))
        };
        let (mut items, mut next) = (Vec::new(), Some(first));
        while let Some(mut item) = next.take() {
            if self.eat(|it| matches!(it, Row::Indent)) {
                item.body = self.block();
                if let Some((row, span)) =
                    self.rows.next().filter(|it| !matches!(it.0, Row::Dedent))
                {
                    self.stray(&row, span);
                }
            }
            items.push(item);
            if let Some((Row::Option(line) | Row::Member(line), _)) = self.rows.next_if(is_another)
            {
                next = Some(line);
            }
        }
        self.eat(|it| matches!(it, Row::Gap));
        items
    }

    fn clauses(&mut self, first: Condition, opening: Span) -> Statement {
        let (is_once, mut clauses, mut next) = (first.is_once, Vec::<Clause>::new(), Some(first));
        while let Some(condition) = next.take() {
            if clauses
                .last()
                .is_some_and(|it| it.condition.is_empty() || (is_once && !condition.is_empty()))
            {
                self.refuse(
                    condition.span,
                    "this cannot follow the clause before it",
                    "<<else>> comes last, and <<once>> has no <<elseif>>",
                );
            }
            clauses.push(Clause { condition, body: self.block(), counts: Vec::new() });
            if let Some((Row::Otherwise(condition), _)) =
                self.rows.next_if(|it| matches!(it.0, Row::Otherwise(_)))
            {
                next = Some(condition);
            }
        }
        if self.rows.next_if(|it| matches!(it.0, Row::Close(own) if own == is_once)).is_none() {
            let hint = if is_once { "add <<endonce>>" } else { "add <<endif>>" };
            self.refuse(opening, "this is not closed within its node or its option", hint);
        }
        Statement::Clauses(clauses)
    }

    fn cases(&mut self, name: Name) {
        let mut cases = Vec::new();
        while let Some((Row::Case(name, value), _)) =
            self.rows.next_if(|it| matches!(it.0, Row::Case(..)))
        {
            cases.push((name, value));
        }
        if !self.eat(|it| matches!(it, Row::EndEnum)) {
            self.refuse(
                name.span,
                "this enum is not closed",
                "it has only <<case>>s, and then <<endenum>>",
            );
        }
        self.script.enums.push(Enum { name, cases });
    }
}
