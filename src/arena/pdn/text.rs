//! A game of a match as PDN. It follows from the game's line of results alone.

use anyhow::Result;

use crate::arena::ending::Termination;
use crate::arena::limit::{EngineLimit, TimeControl};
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
    set_for_sides(&mut game, limits.map(time_control), |colour| format!("TimeControl{colour}"));
    set_for_sides(&mut game, limits.map(search_limit), |colour| format!("{colour}SearchLimit"));
    for (side, build) in Side::BOTH.into_iter().zip(played.builds.iter().flatten()) {
        if let Some(id) = &build.id {
            game.set_tag(&format!("{}Engine", rules.side_name(side)), id);
        }
    }
    if played.reason != Termination::Rules {
        let separator = if played.detail.is_empty() { "" } else { ": " };
        let details = [played.reason.words(), separator, &played.detail].concat();
        game.set_tag("Termination", termination(played.reason));
        game.set_tag("TerminationDetails", &details);
    }
    let book = played.opening.split_whitespace().map(|_| "book".into());
    game.comment_main_line(book.chain(comments(played)));
    Ok(game)
}

/// One tag if the sides agree, or else one for each colour. `name` is given the colour, or "".
fn set_for_sides(game: &mut GameTree, values: [Option<String>; 2], name: fn(&str) -> String) {
    for (side, value) in Side::BOTH.into_iter().zip(&values) {
        let colour = if values[0] == values[1] { "" } else { game.game_type().side_name(side) };
        value.iter().for_each(|value| game.set_tag(&name(colour), value));
    }
}

/// The clock in the grammar of PDN 3.0, if that can say it. The grammar has only whole seconds, no
/// increment within a period, and no time for each move.
fn time_control(limit: EngineLimit) -> Option<String> {
    let Some(TimeControl { period, base, increment }) = limit.control else {
        return limit.move_time.is_none().then(|| "-".into());
    };
    if base.subsec_nanos() > 0 || increment.subsec_nanos() > 0 {
        return None;
    }
    match (period, base.as_secs(), increment.as_secs()) {
        (None, base, 0) => Some(base.to_string()),
        (None, base, increment) => Some(format!("{base}+{increment}")),
        (Some(moves), base, 0) => Some(format!("{moves}/{base}")),
        (Some(_), ..) => None,
    }
}

/// The limits that [`time_control`] leaves unsaid, in the words of a SPEC.
fn search_limit(limit: EngineLimit) -> Option<String> {
    let control = limit.control.filter(|_| time_control(limit).is_none());
    let rest = EngineLimit { control, ..limit };
    rest.is_set().then(|| rest.to_string())
}

/// The nearest of the values that PDN 3.0 takes from PGN.
fn termination(reason: Termination) -> &'static str {
    match reason {
        Termination::Rules | Termination::Resignation => "normal",
        Termination::Adjudication | Termination::MoveLimit => "adjudication",
        Termination::Crash | Termination::Hang => "abandoned",
        Termination::Time => "time forfeit",
        Termination::IllegalMove | Termination::Flood => "rules infraction",
    }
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
    fn a_limit_that_the_standard_cannot_say_has_a_tag_of_its_own() {
        for (words, standard, own) in [
            ("tc=1:30", Some("90"), None),
            ("tc=60+1 depth=4", Some("60+1"), Some("depth=4")),
            ("tc=40/60 st=2", Some("40/60"), Some("movetime=2000")),
            ("nodes=9", Some("-"), Some("nodes=9")),
            ("tc=10+0.1", None, Some("tc=10+0.1")),
            ("tc=0.5", None, Some("tc=0.5+0")),
            ("tc=40/60+1", None, Some("tc=40/60+1")),
            ("movetime=10", None, Some("movetime=10")),
        ] {
            let limit = words.parse::<Spec>().unwrap().limit;
            assert_eq!(time_control(limit).as_deref(), standard, "{words}");
            assert_eq!(search_limit(limit).as_deref(), own, "{words}");
        }
    }

    #[test]
    fn writes_scores() {
        let scores = [31, -5, score::WIN - 7, score::TABLE_WIN - 40, -28_999];
        assert_eq!(scores.map(score_text), ["+0.31", "-0.05", "+M7", "win", "loss"]);
    }
}
