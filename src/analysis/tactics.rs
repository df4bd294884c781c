//! Material and captures: what makes a line a combination.

use crate::games::draughts::Goal;
use crate::position::{GameType, Move, Position};
use crate::types::{Piece, Side};

/// A forcing line that gives pieces away, and comes out ahead.
pub struct Combination {
    /// The most men by which its player is behind on the way.
    pub sacrifice: i32,
}

impl Combination {
    /// The combination with which a line opens, if it does: every reply in it is a capture.
    pub fn opening(start: &Position, line: &[Move]) -> Option<Self> {
        if !material_counts(start.game_type()) {
            return None;
        }
        let (player, mut position) = (start.side_to_move(), start.clone());
        let (mut sacrifice, mut gain) = (0, 0);
        for &mv in line {
            if position.side_to_move() != player && !is_capture(mv) {
                break;
            }
            position.play(mv).ok()?;
            gain = material(&position, player) - material(start, player);
            sacrifice = sacrifice.max(-gain);
        }
        if sacrifice > 0 && gain > 0 { Some(Self { sacrifice }) } else { None }
    }
}

pub fn is_capture(mv: Move) -> bool {
    !mv.captures().is_empty()
}

/// Whether a line starts outside an exchange. A capture after one more move is still part of one.
pub fn is_quiet(line: &[Move]) -> bool {
    !line.iter().take(2).any(|&mv| is_capture(mv))
}

pub fn must_capture(position: &Position) -> bool {
    let moves = position.legal_moves();
    position.ending().is_none() && moves.into_iter().all(is_capture)
}

/// Whether it is good to have more pieces in this game.
pub fn material_counts(game: GameType) -> bool {
    game.variant().is_some_and(|variant| variant.goal != Goal::NoMove)
}

/// How many men a side is ahead.
pub fn material(position: &Position, side: Side) -> i32 {
    let kings_fly = position.game_type().variant().is_some_and(|variant| variant.flying_kings);
    let worth = |piece| match piece {
        Piece::King(_) => 2 + i32::from(kings_fly),
        _ => 1,
    };
    let signed =
        |(_, piece): (_, Piece)| worth(piece) * if piece.side() == Some(side) { 1 } else { -1 };
    position.pieces().map(signed).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sacrifice(opening: &str, line: &str) -> Option<i32> {
        let mut position = Position::new(GameType::default());
        let mut play = |text: &str| {
            let before = position.clone();
            (before, Vec::from_iter(text.split(' ').map(|mv| position.play_text(mv).unwrap())))
        };
        play(opening);
        let (start, line) = play(line);
        Combination::opening(&start, &line).map(|found| found.sacrifice)
    }

    #[test]
    fn a_shot_is_a_combination_but_an_exchange_or_a_gift_is_none() {
        assert_eq!(sacrifice("32-28 18-23 37-32", "23-29 34x23 17-22 28x17 19x26 41-37"), Some(2));
        assert_eq!(sacrifice("32-28", "19-23 28x19 14x23 37-32"), None);
        assert_eq!(sacrifice("32-28 18-23 33-29", "23x32 37x28"), None);
    }
}
