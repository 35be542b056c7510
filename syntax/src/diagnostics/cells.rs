//! Places in a workbook, which has no lines to quote.

/// The sheet and row of each part of a workbook's text.
#[derive(Clone, Debug, Default)]
pub struct CellIndex {
    /// The names of the sheets.
    pub names: Vec<String>,
    /// The rows, in order.
    pub rows: Vec<Row>,
}

/// One row of a workbook.
#[derive(Clone, Debug)]
pub struct Row {
    /// The byte of the text at which it starts.
    pub start: usize,
    /// The index of its sheet.
    pub sheet: usize,
    /// Its number in that sheet, from 1.
    pub number: usize,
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
