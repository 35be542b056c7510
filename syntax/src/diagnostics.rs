//! Errors and warnings, each with its place.

mod cells;
mod files;

pub use cells::{CellIndex, Row};

use codespan_reporting::{
    diagnostic::{Diagnostic, Label, Severity},
    files::{Error, Files, SimpleFiles},
    term::{self, Config, DisplayStyle, termcolor::Ansi},
};
use greenroom_world::Origin;
use serde::{Deserialize, Serialize};
use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    fmt,
    ops::Range,
    sync::Arc,
};

/// More than anyone reads in one sitting, and few enough to find suggestions for.
const MOST_SHOWN: usize = 500;
/// A longer line is not quoted.
const LONGEST_SNIPPET: usize = 1_000;
/// Further along a line than so many bytes, the column of a fault in play counts bytes.
const LONGEST_COUNTED: usize = 20_000;

macro_rules! problems {
    ($(#[doc = $about:literal] $variant:ident $code:literal $severity:ident,)*) => {
        /// Every kind of thing that can be wrong. `docs/diagnostics.md` has an example of each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Problem { $(#[doc = $about] $variant,)* }

        impl Problem {
            /// Every problem.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in messages and in the manual.
            pub fn code(self) -> &'static str {
                match self { $(Self::$variant => $code,)* }
            }

            fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }
        }
    };
}

problems! {
    /// A file cannot be opened.
    Unreadable "unreadable" Error,
    /// A file is not text in a known encoding, or holds a control character.
    Encoding "encoding" Error,
    /// A file is not well-formed XML.
    Xml "xml" Error,
    /// An entity is undefined, or names another file.
    Entity "entity" Error,
    /// Files include each other.
    IncludeCycle "include-cycle" Error,
    /// A file is in a format that this release does not read.
    Format "format" Error,
    /// An element does not exist, or is in the wrong place.
    UnknownElement "unknown-element" Error,
    /// An element has no such attribute.
    UnknownAttribute "unknown-attribute" Error,
    /// An attribute or a child is needed.
    Missing "missing" Error,
    /// A number, duration, name or list is malformed or out of range.
    BadValue "bad-value" Error,
    /// A name is declared twice.
    Duplicate "duplicate" Error,
    /// A name is not declared.
    UnknownName "unknown-name" Error,
    /// An expression, pattern or line cannot be parsed.
    Syntax "syntax" Error,
    /// A value is of the wrong type, or a call has the wrong number of arguments.
    Type "type" Error,
    /// An act would be performed by someone who cannot or may not perform it.
    Performer "performer" Error,
    /// A repeat is sure to go round for ever without the clock moving.
    TimelessLoop "timeless-loop" Error,
    /// A behaviour has something in it that Greenroom cannot run.
    Unsupported "unsupported" Error,
    /// A cost is sure to go under 0, where a search cannot take that.
    NegativeCost "negative-cost" Error,
    /// Something is past a limit.
    Limit "limit" Error,
    /// The root element does not say which format it is in.
    NoFormat "no-format" Warning,
    /// A character or a prop is in no place.
    OffStage "off-stage" Warning,
    /// Nothing leads to a plan.
    Unused "unused" Warning,
    /// A number is sure to be outside its range, and swapped for another.
    OutOfRange "out-of-range" Warning,
    /// An act of the player's can leave the director with no plan.
    Unguarded "unguarded" Warning,
    /// A number's words do not fit its language's plural classes.
    Plural "plural" Warning,
/// Yarn lets it pass, but it is likely to be a mistake.
Dubious "dubious" Warning,
}

/// A range of bytes in one of a [`Report`]'s files.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Span {
    /// The number of the file.
    pub file: usize,
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// The span of these bytes of a file.
    pub fn new(file: usize, Range { start, end }: Range<usize>) -> Self {
        Self { file, start, end }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Finding {
    problem: Problem,
    span: Option<Span>,
    /// In a workbook, which has no lines to quote: its file, sheet, row and column.
    cell: Option<String>,
    message: String,
    hint: String,
}

impl Finding {
    fn on_one_line(&self) -> String {
        let Self { message, hint, .. } = self;
        let message = self.cell.as_ref().map_or(message.clone(), |it| format!("{it}: {message}"));
        if hint.is_empty() { message } else { format!("{message} ({hint})") }
    }
}

/// One error or warning, for an editor.
pub struct Remark<'a> {
    /// Its [`Problem::code`].
    pub code: &'static str,
    /// Whether it is an error, and not a warning.
    pub is_error: bool,
    /// What is wrong and what to do, on one line.
    pub message: String,
    /// Its file's path and text, and the bytes in that.
    pub place: Option<(&'a str, &'a str, Range<usize>)>,
}

/// What was wrong with some files, with enough of them to show where.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Diagnostics {
    #[serde(with = "files")]
    files: SimpleFiles<Arc<str>, Arc<str>>,
    findings: Vec<Finding>,
    errors: usize,
    warnings: usize,
}

impl Diagnostics {
    /// How many errors there are.
    pub fn errors(&self) -> usize {
        self.errors
    }

    /// How many warnings there are.
    pub fn warnings(&self) -> usize {
        self.warnings
    }

    /// The path and text of each file that was read.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        (0..).map_while(|id| self.files.get(id).ok()).map(|file| (&**file.name(), &**file.source()))
    }

    /// Every message, in the order of the files.
    pub fn render(&self, colour: bool) -> String {
        let mut findings: Vec<&Finding> = self.findings.iter().collect();
        findings.sort_by_key(|finding| finding.span);
        let show = |finding: &Finding| {
            self.render_one(finding, colour)
                .unwrap_or_else(|_| format!("error: {}\n", finding.message))
        };
        let mut text: String = findings.into_iter().map(show).collect();
        if let more @ 1.. = self.errors + self.warnings - self.findings.len() {
            text += &format!("and {more} more\n");
        }
        text
    }

    /// The errors on one line, for text that came from no file.
    pub fn brief(&self) -> String {
        let errors = self.findings.iter().filter(|it| it.problem.severity() == Severity::Error);
        errors.map(Finding::on_one_line).collect::<Vec<_>>().join("; ")
    }

    /// Each error and warning, in the order that they were found in.
    pub fn remarks(&self) -> impl Iterator<Item = Remark<'_>> {
        self.findings.iter().map(|it| Remark {
            code: it.problem.code(),
            is_error: it.problem.severity() == Severity::Error,
            message: it.on_one_line(),
            place: it.span.filter(|_| it.cell.is_none()).and_then(|span| {
                self.files().nth(span.file).map(|(path, text)| (path, text, span.start..span.end))
            }),
        })
    }

    fn render_one(&self, finding: &Finding, colour: bool) -> Result<String, Error> {
        let mut diagnostic = Diagnostic::new(finding.problem.severity())
            .with_code(finding.problem.code())
            .with_message(&finding.message);
        let mut config = Config::default();
        let mut hint = Some(&finding.hint).filter(|hint| !hint.is_empty());
        if let Some(cell) = &finding.cell {
            diagnostic.notes.push(format!("in {cell}"));
        } else if let Some(Span { file, start, end }) = finding.span {
            let line = self.files.line_range(file, self.files.line_index(file, start)?)?;
            let mut label = Label::primary(file, start..end.min(line.end).max(start));
            if line.len() > LONGEST_SNIPPET {
                config.display_style = DisplayStyle::Medium;
            } else {
                label.message = hint.take().cloned().unwrap_or_default();
            }
            diagnostic.labels.push(label);
        }
        diagnostic.notes.extend(hint.cloned());
        if !colour {
            return term::emit_into_string(&config, &self.files, &diagnostic);
        }
        let mut writer = Ansi::new(Vec::new());
        term::emit_to_write_style(&mut writer, &config, &self.files, &diagnostic)?;
        Ok(String::from_utf8_lossy(&writer.into_inner()).into_owned())
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

/// Collects findings while files are read.
#[derive(Default)]
pub struct Report {
    found: RefCell<Diagnostics>,
    /// A behaviour is compiled for each action that has it, but its faults are told once.
    seen: RefCell<HashSet<(Option<Span>, Problem, String)>>,
    /// The files that are workbooks, by number.
    workbooks: RefCell<HashMap<usize, CellIndex>>,
    /// The files are a recording's. What a later release refuses in them must not keep it from opening, so
    /// the errors that leave the rest of a scenario whole are let pass: those of tables, and negative costs.
    is_recorded: bool,
    shares_rolls: bool,
    /// The numbers of the files that are tables, or [`usize::MAX`] last while one is being read.
    tables: RefCell<Vec<usize>>,
    /// The actions that have been asked about by `times`, `since` or `doing`.
    pub recalled: RefCell<Vec<greenroom_world::ActionId>>,
    /// The queries that have been asked, and that read a record.
    pub recorded: RefCell<Vec<greenroom_world::Query>>,
}

impl Report {
    /// Keeps a file's text for quoting, and gives its number.
    pub fn add_file(&self, name: &str, text: Arc<str>) -> usize {
        self.found.borrow_mut().files.add(name.into(), text)
    }

    /// Marks a file as a workbook, so that a place in it is given by its sheet, row and column.
    pub fn index_cells(&self, file: usize, index: CellIndex) {
        self.workbooks.borrow_mut().insert(file, index);
    }

    fn cell_at(&self, span: Span) -> Option<String> {
        let (found, workbooks) = (self.found.borrow(), self.workbooks.borrow());
        let file = found.files.get(span.file).ok()?;
        let cell = workbooks.get(&span.file)?.describe(file.source(), span.start)?;
        Some(format!("{}, {cell}", file.name()))
    }

    /// An empty report. `is_recorded` lets pass what a later release refuses in a recording's files, and
    /// `shares_rolls` says that its release gave plan nodes with the same cost the same roll.
    pub fn new(is_recorded: bool, shares_rolls: bool) -> Self {
        Self { is_recorded, shares_rolls, ..Self::default() }
    }

    /// Whether plan nodes with the same cost are to have the same roll, as in an old recording.
    pub fn shares_rolls(&self) -> bool {
        self.shares_rolls
    }

    /// Runs `read`, all of whose files and findings are a table's.
    pub fn of_table<T>(&self, read: impl FnOnce() -> T) -> T {
        let first = self.files();
        self.tables.borrow_mut().push(usize::MAX);
        let rows = read();
        self.tables.borrow_mut().pop();
        self.tables.borrow_mut().extend(first..self.files());
        rows
    }

    fn lets_pass(&self, problem: Problem, span: Option<Span>) -> bool {
        let is_its = |&file: &usize| file == usize::MAX || span.is_some_and(|it| it.file == file);
        self.is_recorded
            && (problem == Problem::NegativeCost || self.tables.borrow().iter().any(is_its))
    }

    /// Reports a problem. A repeat of one is dropped.
    pub fn add(
        &self,
        problem: Problem,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
    ) -> Reported<'_> {
        let (span, message) = (span.into(), message.into());
        if self.lets_pass(problem, span)
            || !self.seen.borrow_mut().insert((span, problem, message.clone()))
        {
            return Reported { report: self, index: None };
        }
        let cell = span.and_then(|span| self.cell_at(span));
        let mut found = self.found.borrow_mut();
        let (is_error, index) = (problem.severity() == Severity::Error, found.findings.len());
        found.errors += usize::from(is_error);
        found.warnings += usize::from(!is_error);
        // Warnings never crowd out the first errors.
        let is_shown = index < MOST_SHOWN || (is_error && found.errors <= MOST_SHOWN);
        if is_shown {
            found.findings.push(Finding { problem, span, cell, message, hint: String::new() });
        }
        Reported { report: self, index: is_shown.then_some(index) }
    }

    /// Reports that no `what`, such as an action, has this name, and offers the nearest that is `known`.
    pub fn no_such<'a>(
        &self,
        what: &str,
        name: &str,
        span: Span,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Reported<'_> {
        let message = format!("there is no {what} \"{name}\"");
        self.add(Problem::UnknownName, span, message).suggest(name, known)
    }

    /// Reports that `holder`, such as "an action", already has this name.
    pub fn taken(&self, holder: &str, name: &str, span: Span) {
        let message = format!("there is already {holder} \"{name}\"");
        self.add(Problem::Duplicate, span, message).hint("give this one another name");
    }

    /// How many files have been added.
    pub fn files(&self) -> usize {
        self.found.borrow().files().count()
    }

    /// How many errors have been reported so far.
    pub fn errors(&self) -> usize {
        self.found.borrow().errors
    }

    /// What `read` gives, unless it reports an error.
    pub fn if_sound<T>(&self, read: impl FnOnce() -> Option<T>) -> Option<T> {
        let errors = self.errors();
        read().filter(|_| self.errors() == errors)
    }

    /// The path, line and column at which a span starts.
    pub fn origin(&self, span: Span) -> Origin {
        let found = self.found.borrow();
        let locate = || -> Result<Origin, Error> {
            let file = found.files.get(span.file)?;
            let line = file.line_index((), span.start)?;
            let before =
                file.source().get(file.line_range((), line)?.start..span.start).unwrap_or("");
            // Counting along one enormous line for each thing on it would take quadratic time.
            let column =
                if before.len() > LONGEST_COUNTED { before.len() } else { before.chars().count() };
            let (line, column) = (line as u32 + 1, column as u32 + 1);
            Ok(Origin { file: file.name().clone(), line, column })
        };
        locate().unwrap_or_default()
    }

    /// `value` and the warnings, or else the errors.
    pub fn conclude<T>(self, value: Option<T>) -> Result<(T, Diagnostics), Diagnostics> {
        let found = self.found.into_inner();
        match value {
            Some(value) if found.errors == 0 => Ok((value, found)),
            _ => Err(found),
        }
    }
}

/// A problem that has just been reported, to which advice can be added.
pub struct Reported<'a> {
    report: &'a Report,
    /// Where it is among the findings, unless it will not be shown.
    index: Option<usize>,
}

impl Reported<'_> {
    /// Says what to do about it.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        if let Some(index) = self.index {
            self.report.found.borrow_mut().findings[index].hint = hint.into();
        }
        self
    }

    /// Offers the `known` name that `name` is most likely a slip for, if there is one.
    pub fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match self.index.and_then(|_| crate::names::nearest(name, known)) {
            Some(meant) => self.hint(format!("did you mean \"{meant}\"?")),
            None => self,
        }
    }

    /// None, for a reader that has no value to give because of it.
    pub fn refuse<T>(self) -> Option<T> {
        None
    }
}
