//! Text in columns.

use std::fmt::{self, Formatter};

use unicode_width::UnicodeWidthStr;

/// The column of `names` is set to the left, and the others to the right. A blank line follows.
pub fn write(out: &mut Formatter, rows: &[Vec<String>], names: usize) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in rows {
        let pad = |(column, cell): (usize, &String)| {
            let blanks = " ".repeat(widths[column] - cell.width());
            if column == names { format!("{cell}{blanks}") } else { format!("{blanks}{cell}") }
        };
        writeln!(out, "{}", Vec::from_iter(row.iter().enumerate().map(pad)).join("  ").trim_end())?;
    }
    writeln!(out)
}

pub fn row(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.to_owned()).collect()
}
