//! Shows the reviews of games: as text for the terminal, and as a web page.

mod game_data;
mod html;
mod summary;

pub use html::HtmlReport;
pub use summary::summary;

use super::{PlayerSummary, Review};

/// Says how far a game was analysed, if its record goes on past the main line's legal moves.
fn cut_notice(review: &Review) -> Option<String> {
    let game = review.game();
    let end = game.main_line().last().map_or(game.root(), |(node, _)| node);
    let cause = if game.next(end).is_some() {
        "a new position is set up there"
    } else if game.is_cut_short() {
        "the record's next move is illegal or cannot be read"
    } else {
        return None;
    };
    Some(match review.moves().next_back() {
        Some(last) => format!("Analysed to move {}: {cause}.", last.ply / 2 + 1),
        None => format!("No move was analysed: {cause}."),
    })
}

/// The inaccuracies, mistakes, blunders and missed combinations, in the order of a table's columns.
fn fault_counts(summary: PlayerSummary) -> [usize; 4] {
    [summary.inaccuracies, summary.mistakes, summary.blunders, summary.missed_combinations]
}

fn percentage(accuracy: Option<f64>) -> String {
    accuracy.map_or_else(String::new, |accuracy| format!("{accuracy:.0}%"))
}
