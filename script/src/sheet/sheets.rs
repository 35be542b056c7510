//! Finds the sheets, rows and columns of a workbook again in its text.

use super::workbook::NEXT_SHEET;
use std::ops::Range;

/// Where each row of a workbook begins in its text.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellIndex {
    names: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
struct Row {
    start: usize,
    sheet: usize,
    number: usize,
}

impl CellIndex {
    /// The sheet, row and column of a byte of the workbook's `text`, as a spreadsheet shows them.
    pub(crate) fn describe(&self, text: &str, byte: usize) -> Option<String> {
        let row = &self.rows[self.rows.partition_point(|it| it.start <= byte).checked_sub(1)?];
        let outside_quotes = text.get(row.start..byte)?.split('"').step_by(2);
        let mut column = 1 + outside_quotes.map(|it| it.matches(',').count()).sum::<usize>();
        let mut letters = String::new();
        while column > 0 {
            letters.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
            column = (column - 1) / 26;
        }
        let name = self.names.get(row.sheet)?;
        Some(format!("sheet \"{name}\", row {}, column {letters}", row.number))
    }
}

/// The bytes of each sheet, of which CSV has one, and the index of a workbook whose sheets have names.
pub(super) fn split(text: &str) -> (Vec<Range<usize>>, Option<CellIndex>) {
    let (mut sheets, mut index, is_named) =
        (Vec::new(), CellIndex::default(), text.starts_with(NEXT_SHEET));
    let (mut at, mut start, mut number, mut is_in_quotes) = (0, 0, 0, false);
    for line in text.split_inclusive('\n') {
        if let Some(name) = line.strip_prefix(NEXT_SHEET).filter(|_| !is_in_quotes) {
            sheets.push(start..at);
            index.names.push(name.trim().into());
            (start, number) = (at + line.len(), 0);
        } else {
            number += usize::from(!is_in_quotes);
            if is_named && !is_in_quotes && line != "\n" {
                index.rows.push(Row { start: at, sheet: index.names.len() - 1, number });
            }
            is_in_quotes ^= line.matches('"').count() % 2 == 1;
        }
        at += line.len();
    }
    sheets.push(start..at);
    sheets.retain(|bytes| !bytes.is_empty());
    (sheets, is_named.then_some(index))
}
