//! A game of a match as PDN. It follows from the game's line of results alone.

use anyhow::Result;

use crate::arena::ending::Termination;
use crate::arena::limit::EngineLimit;
use crate::arena::results::{GameLog, ResultLine};
use crate::arena::spec::Spec;
use crate::pdn::{GameTree, date};
use crate::position::{GameType, Position};
use crate::types::{Evaluation, Score, Side, score};

pub fn tree(entry: &ResultLine, rules: GameType) -> Result<GameTree> {
    let ResultLine { p1, p2, played, settings, event, .. } = entry;
    let mut position = Position::starting_at(rules, played.fen.as_deref())?;
    for text in played.opening.split_whitespace().chain(played.moves.split_whitespace()) {
        position.play_text(text)?;
    }
    let mut game = GameTree::new(&position);
    game.set_tag("Event", event.as_deref().unwrap_or("damier match"));
    game.set_tag("Date", &date(played.started));
    game.set_tag("Round", &entry.game.to_string());
    game.set_player(Side::First, p1);
    game.set_player(Side::Second, p2);
    game.set_result(Some(played.result));
    let limits =
        entry.scheduled_game()?.engines.map(|at| Spec::limit_in(&settings.engines[at].spec));
    set_for_sides(&mut game, "TimeControl", limits.map(|limit| Some(time_control(limit))));
    set_for_sides(&mut game, "SearchLimit", limits.map(search_limit));
    for (side, build) in Side::BOTH.into_iter().zip(played.builds.iter().flatten()) {
        if let Some(id) = &build.id {
            game.set_tag(&format!("{}Engine", rules.side_name(side)), id);
        }
    }
    if played.reason != Termination::Rules {
        let separator = if played.detail.is_empty() { "" } else { ": " };
        game.set_tag("Termination", &[played.reason.words(), separator, &played.detail].concat());
    }
    let book = played.opening.split_whitespace().map(|_| "book".into());
    game.comment_main_line(book.chain(comments(played)));
    Ok(game)
}

/// One tag if the sides agree, or else one for each colour, as cutechess has it.
fn set_for_sides(game: &mut GameTree, name: &str, values: [Option<String>; 2]) {
    for (side, value) in Side::BOTH.into_iter().zip(&values) {
        let colour = if values[0] == values[1] { "" } else { game.game_type().side_name(side) };
        value.iter().for_each(|value| game.set_tag(&[colour, name].concat(), value));
    }
}

fn time_control(limit: EngineLimit) -> String {
    match (limit.control, limit.move_time) {
        (Some(control), _) => control.to_string().trim_end_matches("+0").into(),
        (None, Some(time)) => format!("{}/move", time.as_secs_f64()),
        (None, None) => "-".into(),
    }
}

/// Whatever the time control leaves unsaid.
fn search_limit(limit: EngineLimit) -> Option<String> {
    let move_time = limit.move_time.filter(|_| limit.control.is_some());
    let rest = EngineLimit { control: None, move_time, ..limit };
    rest.is_set().then(|| rest.to_string())
}

/// `+0.31/12 0.520s`, as cutechess has it: the mover's score in men, the depth and the time.
fn comments(played: &GameLog) -> impl Iterator<Item = String> {
    let moves = played.scores.iter().zip(&played.depths).zip(&played.times_us);
    moves.map(|((score, depth), &time)| {
        let score = score.map(score_text).unwrap_or_default();
        let depth = depth.map(|depth| format!("/{depth}")).unwrap_or_default();
        format!("{score}{depth} {:.3}s", time as f64 / 1e6).trim_start().to_owned()
    })
}

fn score_text(score: Score) -> String {
    // Release 0.1.0 stored a table's win as the highest estimate.
    let is_clamped = score.unsigned_abs() + 1 == score::DECISIVE.unsigned_abs();
    match Evaluation::of(if is_clamped { score + score.signum() } else { score }) {
        Evaluation::WinIn(plies) => format!("+M{plies}"),
        Evaluation::LossIn(plies) => format!("-M{plies}"),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_scores() {
        let scores = [31, -5, score::WIN - 7, score::TABLE_WIN - 40, -28_999];
        assert_eq!(scores.map(score_text), ["+0.31", "-0.05", "+M7", "win", "loss"]);
    }
}
