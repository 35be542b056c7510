//! The records and cells of one sheet's CSV, with their places.

use super::{
    needs_guard,
    workbook::{A_NUMBER, A_TIME, AN_ERROR, NO_VALUE},
};
use csv::StringRecord;
use greenroom_syntax::{Problem, Report, Span, Text};
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

/// What spreadsheets put in CSV for a formula that has gone wrong, in English and then in other languages.
const ERRORS: &str = "#NAME? #VALUE! #REF! #DIV/0! #N/A #NUM! #NULL! #SPILL! #CALC! #ERROR! #FIELD! #BLOCKED! #BUSY! \
    #CONNECT! #UNKNOWN! #GETTING_DATA #WERT! #BEZUG! #NV #ZAHL! #NOM? #VALEUR! #NOMBRE! #¿NOMBRE? #¡VALOR! #¡REF! \
    #¡DIV/0! #N/D #NOME? #VALOR! #VALORE! #RIF! #NAAM? #WAARDE! #VERW! #N/B #NAZWA? #ИМЯ? #ЗНАЧ! #ССЫЛКА! #Н/Д";

/// The text of one sheet.
pub(super) struct Csv<'a> {
    file: usize,
    /// The file's text, up to the end of the sheet.
    text: &'a str,
    start: usize,
    delimiter: u8,
}

/// What a spreadsheet took a cell for. Only a workbook tells of numbers and times.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellType {
    Text,
    Number,
    Time,
    Error,
    FormulaWithNoValue,
}

pub(super) struct Cell {
    pub(super) text: Text,
    pub(super) kind: CellType,
    pub(super) is_quoted: bool,
}

impl Cell {
    pub(super) fn is_filled(&self) -> bool {
        self.kind != CellType::Text || !self.text.trimmed().is_empty()
    }
}

impl<'a> Csv<'a> {
    pub(super) fn new(file: usize, text: &'a str, bytes: Range<usize>, delimiter: u8) -> Self {
        Self { file, text: &text[..bytes.end], start: bytes.start, delimiter }
    }

    pub(super) fn records(&self) -> impl Iterator<Item = StringRecord> + use<'a> {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.delimiter);
        let bytes = &self.text.as_bytes()[self.start..];
        builder.from_reader(bytes).into_records().map_while(Result::ok)
    }

    /// A record's cells, or else the place of one whose quotes do not pair up.
    pub(super) fn cells(&self, record: &StringRecord) -> Result<Vec<Cell>, Span> {
        let (file, text) = (self.file, self.text);
        let start = self.start + record.position().map_or(0, |it| it.byte() as usize);
        let mut at =
            text.len() - text.get(start..).unwrap_or_default().trim_start_matches('\n').len();
        let cell = |value: &str| {
            let rest = text.get(at..).unwrap_or_default();
            let is_quoted = rest.starts_with('"');
            let quotes = usize::from(is_quoted);
            let written = if is_quoted {
                format!("\"{}\"", value.replace('"', "\"\""))
            } else {
                value.into()
            };
            if !rest.starts_with(&written) {
                return Err(Span::new(file, at..at + quotes));
            }
            let (kind, bare) = unmarked(value);
            let bytes = at + quotes + value.len() - bare.len()..at + written.len() - quotes;
            at += written.len() + 1;
            let mut text = Text::standing_for(Span::new(file, bytes), bare.nfc().collect());
            text.is_cell = true;
            Ok(Cell { text, kind, is_quoted })
        };
        record.iter().map(cell).collect()
    }

    /// A record's cells. None, with an error, if its quotes do not pair up.
    pub(super) fn sound_cells(&self, record: &StringRecord, report: &Report) -> Option<Vec<Cell>> {
        let hint = "put quotes round the whole cell, and write each within it twice";
        let refuse = |span| {
            report.add(Problem::Syntax, span, "this cell's quotes do not pair up").hint(hint)
        };
        self.cells(record).map_err(refuse).ok()
    }
}

/// A cell's type, and its text without the mark of that type or the guard against formulas.
fn unmarked(value: &str) -> (CellType, &str) {
    let marks = [
        (A_NUMBER, CellType::Number),
        (A_TIME, CellType::Time),
        (AN_ERROR, CellType::Error),
        (NO_VALUE, CellType::FormulaWithNoValue),
    ];
    let marked = marks.iter().find_map(|(mark, kind)| Some((*kind, value.strip_prefix(mark)?)));
    let trimmed = value.trim();
    let is_error = trimmed.starts_with("Err:5")
        || (trimmed.starts_with('#') && ERRORS.split(' ').any(|error| error == trimmed));
    marked.unwrap_or(match value.strip_prefix('\'').filter(|rest| needs_guard(rest)) {
        Some(guarded) => (CellType::Text, guarded),
        None if is_error => (CellType::Error, value),
        None => (CellType::Text, value),
    })
}

/// A cell of a table for Godot, with the escapes that Godot's importer reads and a template does not.
pub(super) fn godot_unescaped(cell: &Text) -> Text {
    let (mut value, mut chars) = (String::new(), cell.value.chars().peekable());
    while let Some(c) = chars.next() {
        match chars.next_if(|next| c == '\\' && "nrt'\"\\".contains(*next)) {
            Some('n') => value.push('\n'),
            Some('r') => {}
            Some('t') => value.push('\t'),
            Some('\\') => value.push_str("\\\\"),
            Some(quote) => value.push(quote),
            None => value.push(c),
        }
    }
    let mut text = cell.clone();
    text.value = value;
    text
}
