//! Turns an .xlsx workbook into CSV.

use calamine::{DataRef, Reader, Xlsx, XlsxError};
use greenroom_world::limits;
use std::io::{self, Cursor, Read};

/// No table of ours is wider, so what lies beyond is some other.
pub(super) const WIDEST: usize = 1_000;

/// Begins the line before each sheet in a workbook's text. The sheet's name follows it.
pub(super) const NEXT_SHEET: &str = "(next sheet)";

/// Goes before the seconds in a cell that a spreadsheet has taken for a date or a time. If it was words, those are lost.
pub(super) const A_TIME: &str = "(as a time) ";
/// Goes before a number, which the spreadsheet may show in some other way, such as 50%.
pub(super) const A_NUMBER: &str = "(as a number) ";
/// Goes before what a formula that has gone wrong shows.
pub(super) const AN_ERROR: &str = "(as an error) ";
/// Stands for a formula that was saved by a program which does not work formulas out.
pub(super) const NO_VALUE: &str = "(a formula with no value)";

pub(super) enum Error {
    Broken(XlsxError),
    /// It is past this many bytes.
    Vast(usize),
}

impl<E: Into<XlsxError>> From<E> for Error {
    fn from(error: E) -> Self {
        Self::Broken(error.into())
    }
}

/// Its reader keeps whole parts in memory, and the sizes that an archive gives for them need not be true.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut left = limits::WORKBOOK_BYTES as u64;
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index)?.take(left + 1), &mut io::sink())?;
        left = left.checked_sub(size).ok_or(Error::Vast(limits::WORKBOOK_BYTES))?;
    }
    Ok(())
}

/// With a record for each row, and a line before each sheet.
pub(super) fn as_csv(bytes: &[u8]) -> Result<String, Error> {
    check_unpacked_size(bytes)?;
    let (mut book, mut csv) = (Xlsx::new(Cursor::new(bytes))?, String::new());
    for name in book.sheet_names() {
        let mut grid = Grid { size: csv.len(), ..Grid::default() };
        let mut cells = match book.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells?,
        };
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            if let Some(text) = text_of(cell.value, cell.formula.is_some()) {
                grid.set(cell.pos.0 as usize, cell.pos.1 as usize, text)?;
            }
        }
        drop(cells);
        for merged in book.merge_cells_by_sheet_name(&name)? {
            grid.fill_down(merged.start, merged.end.0)?;
        }
        csv += &format!("{NEXT_SHEET} {}\n", name.replace(char::is_control, " "));
        for mut row in grid.rows {
            if row.is_empty() {
                csv.push('\n');
            } else {
                row.resize(grid.width, String::new());
                csv += &super::record(row, csv::Terminator::Any(b'\n'));
            }
            check_size(csv.len())?;
        }
    }
    Ok(csv)
}

/// A cell's text, marked with its type. None if it is empty.
fn text_of(value: DataRef, is_formula: bool) -> Option<String> {
    Some(match value {
        // Programs that do not work formulas out store nothing, or 0.
        DataRef::Empty | DataRef::Int(0) | DataRef::Float(0.0) if is_formula => NO_VALUE.into(),
        DataRef::Empty => return None,
        DataRef::DateTime(time) => format!("{A_TIME}{:.3}", time.as_f64() * 86_400.0),
        DataRef::DateTimeIso(time) | DataRef::DurationIso(time) => format!("{A_TIME}{time}"),
        DataRef::Int(number) => format!("{A_NUMBER}{number}"),
        DataRef::Float(number) => format!("{A_NUMBER}{number}"),
        DataRef::Bool(flag) => flag.to_string().to_uppercase(),
        DataRef::Error(error) => format!("{AN_ERROR}{error}"),
        DataRef::String(text) => text,
        DataRef::SharedString(text) => text.into(),
    })
}

/// One sheet's cells.
#[derive(Default)]
struct Grid {
    rows: Vec<Vec<String>>,
    width: usize,
    /// The least that the workbook's text will come to.
    size: usize,
}

impl Grid {
    fn set(&mut self, row: usize, column: usize, text: String) -> Result<(), Error> {
        if column < WIDEST && row < limits::FILE_BYTES / 8 {
            self.width = self.width.max(column + 1);
            self.rows.resize(self.rows.len().max(row + 1), Vec::new());
            let row = &mut self.rows[row];
            self.size += text.len().max(1) + (column + 1).saturating_sub(row.len());
            check_size(self.size)?;
            row.resize(row.len().max(column + 1), String::new());
            row[column] = text;
        }
        Ok(())
    }

    /// A cell that is merged down over several rows is in each of them.
    fn fill_down(&mut self, (top, column): (u32, u32), bottom: u32) -> Result<(), Error> {
        let (top, column) = (top as usize, column as usize);
        let text = self.rows.get(top).and_then(|row| row.get(column)).cloned().unwrap_or_default();
        let end = if text.is_empty() { 0 } else { self.rows.len().min(bottom as usize + 1) };
        (top + 1..end).try_for_each(|row| self.set(row, column, text.clone()))
    }
}

fn check_size(size: usize) -> Result<(), Error> {
    if size > limits::FILE_BYTES { Err(Error::Vast(limits::FILE_BYTES)) } else { Ok(()) }
}
