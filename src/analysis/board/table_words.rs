//! What a board says of a move in an ending that the tables hold.

use crate::{Evaluation, TableValue};

/// A move's value in words. `wins in 9` counts the mover's moves to the end, which the search has
/// seen. `wins (4)` is the tables' own count, to the end or to the next restart of the move count.
pub fn table_words(value: TableValue, searched: Option<Evaluation>) -> String {
    match (value, searched) {
        (TableValue::Win(_), Some(Evaluation::WinIn(plies))) => {
            format!("wins in {}", plies.div_ceil(2))
        }
        (TableValue::Loss(_), Some(Evaluation::LossIn(plies))) => {
            format!("loses in {}", plies.div_ceil(2))
        }
        (TableValue::Win(plies), _) => format!("wins ({})", plies.div_ceil(2)),
        (TableValue::Loss(plies), _) => format!("loses ({})", plies.div_ceil(2)),
        (TableValue::LateWin, _) => "wins too late".into(),
        (TableValue::LateLoss, _) => "draws by count".into(),
        (TableValue::Draw, _) => "draws".into(),
    }
}
