//! Finds the sheets, rows and columns of a workbook again in its text.

use super::workbook::NEXT_SHEET;
use greenroom_syntax::{CellIndex, Row};
use std::ops::Range;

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
