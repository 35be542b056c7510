//! Turns an .xlsx workbook into CSV.

use calamine::{DataRef, Reader, Xlsx, XlsxError};
use greenroom_world::limits;
use std::io::{self, Cursor, Read};

/// No table of ours is wider, so what lies beyond is some other.
pub(super) const WIDEST: usize = 1_000;

/// After this line of a workbook's text, there is no header until another comes.
pub(super) const NEXT_SHEET: &str = "(next sheet)";

/// Goes before the seconds in a cell that a spreadsheet has taken for a date or a time. If it was words, those are lost.
pub(crate) const A_TIME: &str = "(as a time) ";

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

/// With a line for each row, and one between sheets.
pub(super) fn as_csv(bytes: &[u8]) -> Result<String, Error> {
    check_unpacked_size(bytes)?;
    let (mut book, mut csv) = (Xlsx::new(Cursor::new(bytes))?, String::new());
    for name in book.sheet_names() {
        let mut cells = match book.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells?,
        };
        let (mut rows, mut size, mut width) = (Vec::<Vec<String>>::new(), csv.len(), 0);
        while let Some(cell) = cells.next_cell()? {
            let text = match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::DateTime(time) => format!("{A_TIME}{:.3}", time.as_f64() * 86_400.0),
                value => calamine::Data::from(value.clone()).to_string().replace(['\r', '\n'], " "),
            };
            let (row, column) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
            if column < WIDEST && row < limits::FILE_BYTES / 8 {
                width = width.max(column + 1);
                rows.resize(rows.len().max(row + 1), Vec::new());
                let row = &mut rows[row];
                size += text.len() + (column + 1).saturating_sub(row.len());
                check_size(size)?;
                row.resize(row.len().max(column + 1), String::new());
                row[column] = text;
            }
        }
        if !csv.is_empty() {
            csv += &format!("{NEXT_SHEET}\n");
        }
        for mut row in rows {
            row.resize(if row.is_empty() { 0 } else { width }, String::new());
            let quoted = row.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")));
            csv += &(quoted.collect::<Vec<_>>().join(",") + "\n");
            check_size(csv.len())?;
        }
    }
    Ok(csv)
}

fn check_size(size: usize) -> Result<(), Error> {
    if size > limits::FILE_BYTES { Err(Error::Vast(limits::FILE_BYTES)) } else { Ok(()) }
}
