//! Reads the rows under a header, and keeps note of those that it passes over.

use super::{
    cells::{Cell, CellType, Csv, godot_unescaped},
    header::{Dialect, Header, Layout},
};
use greenroom_syntax::{Element, Problem, Report, Text, fold};
use std::collections::{HashMap, HashSet};

/// The tag of an element for some rows that were passed over. The text of each child may be an id of the scenario's.
/// If one is, the rows were meant to be read, and the attributes `message` and `hint` say why they were not.
pub(crate) const UNREAD: &str = "unread";
/// An attribute of a row from a game engine's table, which has the rest of the game's words too.
pub(crate) const FROM_AN_ENGINE: &str = "from-an-engine";
/// An attribute of a row of an exported table: the text that was translated.
pub(crate) const ORIGINAL: &str = "translated-from";
/// An attribute of a length whose heading says that it is in milliseconds.
pub(crate) const IN_MILLISECONDS: &str = "in-milliseconds";
/// An attribute of a length that a spreadsheet took for a date or a time. Its text is that in seconds.
pub(crate) const WAS_A_TIME: &str = "was-a-time";

/// So many cells of a sheet that is passed over are enough to tell whether it has ids.
const MOST_SAMPLED: usize = 2_000;

/// The reading of one table.
pub(super) struct Body<'a> {
    table: &'a Element,
    layout: &'a Layout,
    report: &'a Report,
    found: Vec<Element>,
    /// What has been noted since the last header.
    section: Section,
}

#[derive(Default)]
struct Section {
    /// How many columns there are up to the last heading.
    width: usize,
    /// The columns past that which have been warned of.
    strays: HashSet<usize>,
    /// The rows that follow are further forms of one of Godot's plurals.
    is_in_a_plural: bool,
    /// Each key of a table with Godot's `?context`: the context that is read, and where its row is among those found.
    contexts: HashMap<String, (String, usize)>,
}

impl<'a> Body<'a> {
    pub(super) fn new(table: &'a Element, layout: &'a Layout, report: &'a Report) -> Self {
        Self { table, layout, report, found: Vec::new(), section: Section::default() }
    }

    /// Reads each sheet, from its header on. None if one is too broken to go on with.
    pub(super) fn read(mut self, sheets: Vec<(Option<Header>, Csv)>) -> Option<Vec<Element>> {
        let (layout, mut passed_over) = (self.layout, Vec::new());
        for (header, csv) in sheets {
            match header {
                Some(header) if header.is_whole() => {
                    let ids = sample(&csv, header.record, Some(header.key));
                    let message = "this row is above the header, so it is not read";
                    self.found.push(unread(ids, message, "move the header to the top"));
                    self.sheet(header, &csv)?;
                }
                Some(header) if header.is_for_something_else(layout) => {}
                Some(header) => passed_over.push(unread(
                    sample(&csv, usize::MAX, Some(header.key)),
                    &format!("this sheet is not read, as it has {}", layout.lack()),
                    &layout.advice(&header),
                )),
                None => passed_over.push(unread(
                    sample(&csv, usize::MAX, None),
                    "this sheet is not read, as it has no header",
                    &format!("give it the headings \"id\" and \"{}\"", layout.heading()),
                )),
            }
        }
        // A sheet for each language has the same ids as the one that was read.
        let ids = self.found.iter().filter_map(|row| row.get("id"));
        let ids: HashSet<String> = ids.map(|id| fold(id.trimmed())).collect();
        for mut sheet in passed_over {
            sheet.children.retain(|cell| !ids.contains(&fold(cell.text.trimmed())));
            self.found.push(sheet);
        }
        self.found.retain(|it| it.tag != UNREAD || !it.children.is_empty());
        Some(self.found)
    }

    fn sheet(&mut self, mut header: Header, csv: &Csv) -> Option<()> {
        for (at, record) in csv.records().enumerate().skip(header.record) {
            let cells = csv.sound_cells(&record, self.report)?;
            if at > header.record {
                match Header::of(&record, at, self.layout).filter(Header::is_whole) {
                    Some(next) => header = next,
                    None => {
                        self.row(&cells, &header);
                        continue;
                    }
                }
            }
            header.check(&cells, self.layout, self.report);
            let width = header.names.iter().rposition(|it| !it.is_empty()).map_or(0, |it| it + 1);
            self.section = Section { width, ..Section::default() };
        }
        Some(())
    }

    fn row(&mut self, cells: &[Cell], header: &Header) -> Option<()> {
        let filled = |at: usize| cells.get(at).filter(|cell| cell.is_filled());
        let under = |name: &str| filled(header.column(name)?);
        let (main, dialect, id) = (header.main()?, header.dialect(), filled(header.key));
        if dialect == Dialect::Godot {
            if id.is_some() {
                self.section.is_in_a_plural = under("?plural").is_some();
            }
            if id.is_some_and(|id| id.text.trimmed() == "?pluralrule") {
                return None;
            } else if self.section.is_in_a_plural {
                let hint =
                    "write its forms in one cell, as in [#me.coins: one=# coin|other=# coins]";
                let ids = vec![id.filter(|_| filled(main).is_some())?.text.clone()];
                self.found.push(unread(ids, "a row with a ?plural is not read", hint));
                return None;
            }
        }
        self.check_shape(cells, header, main);
        let value = filled(main)?;
        let Some(id) = id else {
            // An engine passes over such a row itself.
            let problem =
                if dialect == Dialect::Greenroom { Problem::Missing } else { Problem::Unused };
            let message = "this row has no id";
            let hint = "for another wording of the row above, repeat its id";
            return self.report.add(problem, value.text.span(), message).hint(hint).refuse();
        };
        let others = self.layout.others().iter().filter_map(|&name| Some((name, under(name)?)));
        let named: Vec<(&str, &Cell)> = [("id", id)].into_iter().chain(others).collect();
        let is_length = matches!(self.layout, Layout::Lengths);
        named.iter().try_for_each(|(_, cell)| self.check_type(cell, false))?;
        self.check_type(value, is_length)?;
        if !is_length && value.kind == CellType::Number {
            let message =
                format!("the spreadsheet has made this cell the number {}", value.text.value);
            let hint = "to keep it as it is shown, type it again with ' in front";
            self.report.add(Problem::Unused, value.text.span(), message).hint(hint);
        }
        let flags = [
            (FROM_AN_ENGINE, dialect != Dialect::Greenroom),
            (IN_MILLISECONDS, is_length && header.is_in_milliseconds()),
            (WAS_A_TIME, value.kind == CellType::Time),
        ];
        let unvalued = Text::default();
        let flags = flags.iter().filter(|it| it.1).map(|it| (it.0, &unvalued));
        let texts = named.iter().map(|(name, cell)| (*name, &cell.text));
        let texts = texts.chain(self.table.get("language").map(|it| ("language", it)));
        // In a table that was made by hand, "text" may be a gist, or in a third language.
        let is_exported = header.names[main] == "translation" && header.column("note").is_some();
        let original = under("text").filter(|_| is_exported);
        let texts = texts.chain(original.map(|it| (ORIGINAL, &it.text)));
        let row = Element::new(if is_length { "length" } else { "phrase" }, id.text.span());
        let mut row = texts.chain(flags).fold(row, |row, (name, it)| row.with(name, it.clone()));
        row.text = if dialect == Dialect::Godot {
            godot_unescaped(&value.text)
        } else {
            value.text.clone()
        };
        match header.column("?context") {
            Some(at) => self.add_in_context(row, filled(at).map_or("", |it| it.text.trimmed())),
            None => self.found.push(row),
        }
        Some(())
    }

    /// Godot's contexts give one key several meanings, and a line has one: that with no context, or else the first.
    fn add_in_context(&mut self, mut row: Element, context: &str) {
        let key =
            ["id", "form", "style"].map(|it| row.get(it).map_or("", Text::trimmed)).join("\n");
        let first = (context.into(), self.found.len());
        let (chosen, at) = self.section.contexts.entry(key).or_insert(first);
        if chosen == context {
            return self.found.push(row);
        } else if context.is_empty() {
            chosen.clear();
            std::mem::swap(&mut row, &mut self.found[*at]);
        }
        let message = "this row is not read, as its key has a row with another ?context";
        let ids = Vec::from_iter(row.get("id").cloned());
        self.found.push(unread(ids, message, "give each meaning a key of its own"));
    }

    /// Reports a row whose cells do not line up with the headings.
    fn check_shape(&mut self, cells: &[Cell], header: &Header, main: usize) {
        let quote_it = "if the cell before has the separator in it, put quotes round that";
        let mut strays = cells.iter().enumerate().skip(self.section.width);
        if let Some((at, stray)) = strays.find(|(_, cell)| cell.is_filled()) {
            let message = "this cell is under no heading";
            if at >= header.names.len() {
                self.report.add(Problem::Syntax, stray.text.span(), message).hint(quote_it);
            } else if self.section.strays.insert(at) {
                let hint = if stray.is_quoted { "give its column a heading" } else { quote_it };
                self.report.add(Problem::Unused, stray.text.span(), message).hint(hint);
            }
        } else if let Some([value, next]) = cells.get(main..main + 2) {
            // `Well, sit down.` with no quotes spills into the next column.
            let is_spaced = |cell: &Cell| cell.text.value.starts_with(' ');
            let are_bare = [value, next].iter().all(|it| it.is_filled() && !it.is_quoted);
            // Some of the notes in an exported table are " to ".
            if are_bare && is_spaced(next) && !is_spaced(value) && !next.text.value.ends_with(' ') {
                let message = "this looks like the rest of the cell before it";
                self.report.add(Problem::Unused, next.text.span(), message).hint(quote_it);
            }
        }
        // Excel leaves off the empty cells at the end of a row, which in a translation is usual.
        let is_short =
            (2..=main).contains(&cells.len()) && !matches!(self.layout, Layout::Translation { .. });
        if let Some(last) = cells.last().filter(|last| is_short && last.is_filled()) {
            let message = format!("this row ends before the column \"{}\"", header.names[main]);
            let hint = "each empty cell needs its separator";
            self.report.add(Problem::Unused, last.text.span(), message).hint(hint);
        }
    }

    /// None, with an error, if the spreadsheet has lost what was typed in a cell.
    fn check_type(&self, cell: &Cell, may_be_a_time: bool) -> Option<()> {
        let (message, hint) = match cell.kind {
            CellType::Text | CellType::Number => return Some(()),
            CellType::Time if may_be_a_time => return Some(()),
            CellType::Time => (
                "the spreadsheet has made this cell a date or a time",
                "type it again with ' in front",
            ),
            CellType::Error => (
                "this cell is a formula that has gone wrong",
                "if it was text that began with =, + or -, type it again with ' in front",
            ),
            CellType::FormulaWithNoValue => (
                "this cell is a formula with no stored value, or only 0",
                "open the workbook in a spreadsheet, work it out and save it, or type the value",
            ),
        };
        self.report.add(Problem::BadValue, cell.text.span(), message).hint(hint).refuse()
    }
}

/// What could be ids in a sheet's first `rows` records: cells with others beside them, in the `key` column if that is known.
fn sample(csv: &Csv, rows: usize, key: Option<usize>) -> Vec<Text> {
    let records = csv.records().take(rows).filter_map(|record| csv.cells(&record).ok());
    let full = records.filter(|cells| cells.iter().filter(|it| it.is_filled()).count() > 1);
    let cells = full.flat_map(|cells| cells.into_iter().enumerate());
    let ids = cells.filter(|(at, cell)| key.is_none_or(|key| key == *at) && cell.is_filled());
    ids.map(|(_, cell)| cell.text).take(MOST_SAMPLED).collect()
}

/// An [`UNREAD`] element.
fn unread(ids: Vec<Text>, message: &str, hint: &str) -> Element {
    let children = ids.into_iter().map(|text| Element { text, ..Element::default() }).collect();
    let part = Element { tag: UNREAD.into(), children, ..Element::default() };
    part.with_implied("message", message).with_implied("hint", hint)
}
