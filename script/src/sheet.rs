//! Tables of phrases and of lengths, as spreadsheets and game engines save them.
//!
//! A workbook becomes CSV (`workbook`), which is cut into `sheets`. Each sheet's `header` says
//! which columns to read, and its `body` gives an element for each row.

mod body;
mod cells;
mod header;
mod languages;
mod sheets;
mod workbook;

use crate::decode::{SourceFile, check_size};
use body::Body;
pub(crate) use body::{FROM_AN_ENGINE, IN_MILLISECONDS, ORIGINAL, UNREAD, WAS_A_TIME};
use cells::Csv;
use greenroom_syntax::{
    Element, Problem, Report,
    encoding::{self, Cause, Decoded, decode},
    fold,
};
use header::{Header, Layout};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A cell that begins with one of these is a formula to some spreadsheet.
const FORMULA_SIGNS: [char; 10] = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];

fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches(['\'', ' ']).starts_with(FORMULA_SIGNS)
}

/// One line of CSV, in which no cell can be taken for a formula. Reading takes the guard off again.
pub fn csv_row<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    let guarded = |cell| if needs_guard(cell) { format!("'{cell}") } else { cell.into() };
    record(cells.into_iter().map(guarded), csv::Terminator::CRLF)
}

/// One line of CSV. Quotes all round keep a cell whole where the list separator is not a comma.
fn record(cells: impl IntoIterator<Item = String>, end: csv::Terminator) -> String {
    let (mut builder, mut line) = (csv::WriterBuilder::new(), Vec::new());
    builder.quote_style(csv::QuoteStyle::Always).terminator(end).buffer_capacity(256);
    builder.from_writer(&mut line).write_record(cells).expect("memory takes any write");
    String::from_utf8(line).expect("only ASCII was put between the cells")
}

/// A filled cell of a table of strings.
pub struct TableCell {
    /// The heading of its column, folded.
    pub heading: String,
    /// Its text, trimmed.
    pub text: String,
}

/// Each filled cell of a CSV file, the headings first. None if it is no table of strings.
pub fn table_cells(bytes: &[u8]) -> Option<Vec<TableCell>> {
    let text = decode(bytes, None).text;
    DELIMITERS.into_iter().find_map(|delimiter| {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true);
        let rows = Vec::from_iter(reader.from_reader(text.as_bytes()).into_records().flatten());
        let headings = Vec::from_iter(rows.first()?.iter().map(|it| fold(it.trim())));
        let has = |heading: &str| headings.iter().any(|it| it == heading);
        let cells = rows.iter().flat_map(|row| row.iter().map(str::trim).enumerate());
        let cells = cells.filter(|(_, cell)| !cell.is_empty());
        let cells = cells.map(|(at, it)| TableCell {
            heading: headings.get(at).cloned().unwrap_or_default(),
            text: it.into(),
        });
        (has("id") && (has("text") || has("translation"))).then(|| cells.collect())
    })
}

/// The table as text, which is also how a recording keeps it.
fn as_text<'b>(bytes: &'b [u8], element: &Element) -> Result<Decoded<'b>, (String, &'static str)> {
    const RESAVE: &str = "save it as .xlsx, or as CSV in UTF-8";
    if bytes.starts_with(b"PK\x03\x04") {
        match workbook::as_csv(bytes) {
            Ok(csv) => Ok(Decoded { text: csv.into(), flaw: None }),
            Err(workbook::Error::Broken(why)) => {
                Err((format!("it is not a whole .xlsx workbook: {why}"), RESAVE))
            }
            Err(workbook::Error::Vast(most)) => Err((
                format!("it comes to more than the limit of {most} bytes"),
                "put the table in a workbook of its own, or split it",
            )),
        }
    } else if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        Err(("it is an old .xls workbook, or has a password".into(), RESAVE))
    } else {
        let label = element.get("encoding").map(|it| it.trimmed());
        let decoded = decode(bytes, label.and_then(encoding::named));
        let hint = "save it as \"CSV UTF-8\", or say which encoding it is in, as in encoding=\"windows-1252\"";
        match (decoded.flaw.map(|it| it.cause), label) {
            (None, _) => Ok(decoded),
            (Some(cause @ Cause::ZeroByte), None) => Err((
                cause.to_string(),
                "save it as \"CSV UTF-8\", or say which encoding it is in, as in encoding=\"UTF-16LE\"",
            )),
            (_, None) => Err(("it is not in UTF-8".into(), hint)),
            (_, Some(label)) => Err((format!("it is not in an encoding \"{label}\""), hint)),
        }
    }
}

/// An element for each row of the table that `element` names, and an [`UNREAD`] one for each part that was passed over.
///
/// `own_language` is the tag of the language that the scenario is written in.
pub(crate) fn rows(
    element: &Element,
    path: &str,
    bytes: &[u8],
    own_language: &str,
    report: &Report,
) -> Option<Vec<Element>> {
    let named_at = element.get("file")?.span();
    let refuse = |(why, hint)| {
        report.add(Problem::Unreadable, named_at, format!("cannot read {path}: {why}")).hint(hint);
    };
    check_size(path, bytes.len(), report)?;
    let decoded = as_text(bytes, element).map_err(refuse).ok()?;
    check_size(path, decoded.text.len(), report)?;
    let SourceFile { id: file, text } = SourceFile::add(path, decoded, report)?;
    let (sheets, index) = sheets::split(&text);
    if let Some(index) = index {
        report.index_cells(file, index);
    }
    let layouts = Layout::all_for(element, own_language);
    let mut near_miss = None;
    for (layout, delimiter) in layouts.iter().flat_map(|it| DELIMITERS.map(|sign| (it, sign))) {
        let parts = sheets.iter().map(|bytes| Csv::new(file, &text, bytes.clone(), delimiter));
        let parts: Vec<_> = parts.map(|csv| (Header::find(&csv, layout), csv)).collect();
        if parts.iter().any(|(header, _)| header.as_ref().is_some_and(Header::is_whole)) {
            return Body::new(element, layout, report).read(parts);
        }
        near_miss = near_miss.or(parts.into_iter().find_map(|(header, _)| header));
    }
    let (message, hint) = match near_miss {
        Some(header) => (format!("{path} has {}", layouts[0].lack()), layouts[0].advice(&header)),
        None => (
            format!("{path} has no header"),
            format!("it needs a row with the headings \"id\" and \"{}\"", layouts[0].heading()),
        ),
    };
    report.add(Problem::Missing, named_at, message).hint(hint).refuse()
}
