//! Tables of phrases and of lengths, as spreadsheets save them.

mod workbook;

use crate::{
    diagnostics::{Problem, Report, Span},
    files::text_of,
    fold,
    names::nearest,
    xml::{Attribute, Element, Text},
};
use greenroom_world::limits;
pub(crate) use workbook::A_TIME;
use workbook::{NEXT_SHEET, WIDEST};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A cell that begins with one of these is a formula to some spreadsheet.
const FORMULA_SIGNS: [char; 10] = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];
/// What a spreadsheet saves of a formula that has gone wrong.
const ERRORS: [&str; 9] =
    ["#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];

fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches(['\'', ' ']).starts_with(FORMULA_SIGNS)
}

/// One line of CSV, in which no cell can be taken for a formula. Reading takes the guard off again.
pub fn csv_row<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    // Quotes all round keep a cell whole where the list separator is not a comma.
    let quoted = |cell: &str| {
        format!("\"{}{}\"", if needs_guard(cell) { "'" } else { "" }, cell.replace('"', "\"\""))
    };
    cells.into_iter().map(quoted).collect::<Vec<_>>().join(",") + "\r\n"
}

/// What a table is read for.
struct Layout {
    /// The tag of the element that each row stands for.
    tag: &'static str,
    /// The headings that its main column may have, the best first.
    values: Vec<String>,
    /// The other columns that are read, each as an attribute.
    others: &'static [&'static str],
}

impl Layout {
    fn of(element: &Element) -> Self {
        let named = |names: &[&str]| names.iter().map(|name| fold(name)).collect();
        match (&*element.tag, element.get("language")) {
            ("lengths", _) => Self {
                tag: "length",
                values: named(&["seconds", "length", "duration"]),
                others: &["speaker"],
            },
            (_, language) => Self {
                tag: "phrase",
                values: language.map_or_else(
                    || named(&["text"]),
                    |it| named(&["translation", it.trimmed(), "text"]),
                ),
                others: &["form", "style"],
            },
        }
    }

    /// If this row is a header, the index of its main column.
    fn main_column<'c>(&self, row: impl Iterator<Item = &'c str>) -> Option<usize> {
        let headings: Vec<String> = row.map(|cell| fold(cell.trim())).collect();
        let main = self.values.iter().find_map(|name| headings.iter().position(|it| it == name));
        main.filter(|_| headings.iter().any(|it| it == "id"))
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok)
}

/// The table as text, which is also how a recording keeps it.
fn as_text(bytes: Vec<u8>, element: &Element) -> Result<Vec<u8>, (String, &'static str)> {
    const RESAVE: &str = "save it as .xlsx, or as CSV in UTF-8";
    let is_wide = encoding_rs::Encoding::for_bom(&bytes).is_some()
        || bytes.iter().take(2).any(|&byte| byte == 0);
    if bytes.len() > limits::FILE_BYTES {
        Ok(bytes)
    } else if bytes.starts_with(b"PK\x03\x04") {
        workbook::as_csv(&bytes).map(Into::into).map_err(|error| match error {
            workbook::Error::Broken(why) => {
                (format!("it is not a whole .xlsx workbook: {why}"), RESAVE)
            }
            workbook::Error::Vast(most) => (
                format!("it comes to more than the limit of {most} bytes"),
                "put the table in a workbook of its own, or split it",
            ),
        })
    } else if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        Err(("it is an old .xls workbook, or has a password".into(), RESAVE))
    } else if is_wide || std::str::from_utf8(&bytes).is_ok() {
        Ok(bytes)
    } else {
        let hint = "save it as \"CSV UTF-8\", or say which encoding it is in, as in encoding=\"windows-1252\"";
        let label = element.get("encoding").ok_or(("it is not in UTF-8".into(), hint))?.trimmed();
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let text =
            encoding.and_then(|it| it.decode_without_bom_handling_and_without_replacement(&bytes));
        text.map(|text| text.into_owned().into())
            .ok_or((format!("it is not in an encoding \"{label}\""), hint))
    }
}

/// A record's cells, each with its place. None, with an error, if its quotes do not pair up.
fn cells(
    record: &csv::StringRecord,
    (file, text): (usize, &str),
    report: &Report,
) -> Option<Vec<Text>> {
    let start = record.position().map_or(0, |it| it.byte() as usize);
    let mut at = text.len() - text.get(start..).unwrap_or_default().trim_start_matches('\n').len();
    let mut cell = |value: &str| {
        let rest = text.get(at..).unwrap_or_default();
        let quotes = usize::from(rest.starts_with('"'));
        let written =
            if quotes == 1 { format!("\"{}\"", value.replace('"', "\"\"")) } else { value.into() };
        if !rest.starts_with(&written) {
            let hint = "put quotes round the whole cell, and write each within it twice";
            report.add(
                Problem::Syntax,
                Span::new(file, at..at + quotes),
                "this cell's quotes do not pair up",
                hint,
            );
            return None;
        }
        let bare = value.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(value);
        let span =
            Span::new(file, at + quotes + value.len() - bare.len()..at + written.len() - quotes);
        at += written.len() + 1;
        Some(Text::standing_for(span, bare.into()))
    };
    record.iter().map(&mut cell).collect()
}

/// The element for each row of the table that `element` names. Rows above a header are passed over.
pub(crate) fn rows(
    element: &Element,
    path: &str,
    bytes: Vec<u8>,
    report: &Report,
) -> Option<Vec<Element>> {
    let (layout, named_at) = (Layout::of(element), element.get("file")?.span());
    let refuse = |(why, hint)| {
        report.add(Problem::Unreadable, named_at, format!("cannot read {path}: {why}"), hint)
    };
    let (file, text) = text_of(path, &as_text(bytes, element).map_err(refuse).ok()?, report)?;
    let has_header = |&delimiter: &u8| {
        records(&text, delimiter).any(|row| layout.main_column(row.iter()).is_some())
    };
    let Some(delimiter) = DELIMITERS.into_iter().find(has_header) else {
        let hint = format!("it needs a row with the headings \"id\" and \"{}\"", layout.values[0]);
        report.add(Problem::Missing, named_at, format!("{path} has no header"), hint);
        return None;
    };
    let (mut header, mut found) = (None, Vec::new());
    for record in records(&text, delimiter) {
        let main = layout.main_column(record.iter());
        header = header.filter(|_| !record.iter().eq([NEXT_SHEET]));
        if main.or(header.as_ref().map(|(main, _)| *main)).is_none() {
            continue;
        }
        let cells = cells(&record, (file, &text), report)?;
        match (main, &header) {
            (Some(main), _) => header = Some((main, headings(&cells, &layout, report))),
            (None, Some((main, headings))) => {
                found.extend(row(&cells, (*main, headings), element, &layout, report))
            }
            (None, None) => {}
        }
    }
    Some(found)
}

fn headings(cells: &[Text], layout: &Layout, report: &Report) -> Vec<String> {
    let headings: Vec<String> = cells.iter().map(|cell| fold(cell.trimmed())).collect();
    for (at, heading) in headings.iter().enumerate().take(WIDEST) {
        if !heading.is_empty() && headings[..at].contains(heading) {
            report.add(
                Problem::Duplicate,
                cells[at].span(),
                format!("there is already a column \"{heading}\""),
                "",
            );
        } else if let Some(meant) = nearest(heading, layout.others.iter().copied()).filter(|it| {
            headings.iter().all(|own| own != it) && strsim::osa_distance(heading, it) == 1
        }) {
            report.add(
                Problem::Unused,
                cells[at].span(),
                format!("the column \"{heading}\" is not read"),
                format!("did you mean \"{meant}\"?"),
            );
        }
    }
    headings
}

fn row(
    cells: &[Text],
    (main, headings): (usize, &[String]),
    table: &Element,
    layout: &Layout,
    report: &Report,
) -> Option<Element> {
    let filled = |at: usize| cells.get(at).filter(|cell| !cell.trimmed().is_empty());
    let under = |name: &str| filled(headings.iter().position(|heading| heading == name)?);
    if let Some(stray) = (headings.len()..cells.len()).find_map(filled) {
        let hint = "if the cell before has the separator in it, put quotes round that";
        report.add(Problem::Syntax, stray.span(), "this cell is under no heading", hint);
    }
    // Excel leaves off the empty cells at the end of a row, which in a translation is usual.
    if let Some(last) = filled(cells.len() - 1)
        .filter(|_| (2..=main).contains(&cells.len()) && table.get("language").is_none())
    {
        let message = format!("this row ends before the column \"{}\"", headings[main]);
        report.add(Problem::Unused, last.span(), message, "each empty cell needs its separator");
    }
    let value = filled(main)?;
    if ERRORS.contains(&value.trimmed()) || value.trimmed().starts_with("Err:5") {
        let hint = "if it was text that began with =, + or -, type it again with ' in front";
        report.add(
            Problem::BadValue,
            value.span(),
            "this cell is a formula that has gone wrong",
            hint,
        );
    }
    if layout.tag == "phrase" && value.trimmed().starts_with(A_TIME) {
        let hint = "type it again with ' in front";
        report.add(
            Problem::BadValue,
            value.span(),
            "the spreadsheet has made this cell a date or a time",
            hint,
        );
    }
    let Some(id) = under("id") else {
        report.add(
            Problem::Missing,
            value.span(),
            "this row has no id",
            "for another wording of the row above, repeat its id",
        );
        return None;
    };
    let own = ["id"].iter().chain(layout.others).filter_map(|&name| Some((name, under(name)?)));
    let attributes = own.chain(table.get("language").map(|language| ("language", language)));
    let attribute = |(name, value): (&str, &Text)| Attribute {
        name: name.into(),
        span: value.span(),
        value: value.clone(),
    };
    Some(Element {
        tag: layout.tag.into(),
        span: id.span(),
        attributes: attributes.map(attribute).collect(),
        text: value.clone(),
        ..Element::default()
    })
}
