//! Positions in which an engine's mistake shows as an illegal move. They are found by the rules,
//! so every game has its own.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::position::{GameType, Move, Position};
use crate::types::{Piece, Side, Square};

const PLAYOUTS: usize = 200;
const MAX_PLAYOUT: usize = 400;
const PLACEMENTS: usize = 400_000;

pub struct Positions {
    /// After a few moves, with either side to move and a choice to think about.
    pub early: [Position; 2],
    /// Set-ups without a history: each side to move, and in draughts with kings.
    pub set_ups: Vec<Position>,
    /// A whole game that has left no move.
    pub finished: Option<Position>,
    game: GameType,
}

impl Positions {
    pub fn find(game: GameType) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let start = Position::new(game);
        let (mut early, mut set_ups) = ([None, None], [const { None }; 4]);
        let mut finished = None;
        for _ in 0..PLAYOUTS {
            let mut position = start.clone();
            while position.ending().is_none() && position.plies() < MAX_PLAYOUT {
                let (moves, side) = (position.legal_moves(), position.side_to_move().index());
                let Some(&mv) = moves.choose(&mut random) else { break };
                if moves.len() > 2 && position.plies() >= 2 {
                    early[side].get_or_insert_with(|| position.clone());
                    // An engine that stays at the start must not find a legal move by chance.
                    let is_far = !game.is_draughts() || share_no_move(&position, &start);
                    let is_king = |mv: &Move| {
                        let from = mv.path().first().and_then(|&from| position.piece_at(from));
                        matches!(from, Some(Piece::King(_)))
                    };
                    let kind = 2 * usize::from(moves.iter().any(is_king)) + side;
                    if is_far && set_ups[kind].is_none() {
                        set_ups[kind] =
                            position.fen().and_then(|fen| Position::from_fen(game, &fen).ok());
                    }
                }
                if position.play(mv).is_err() {
                    break;
                }
            }
            if position.legal_moves().is_empty() {
                finished.get_or_insert(position);
            }
            let kinds = if game.is_draughts() { 4 } else { 2 };
            if finished.is_some()
                && (game.is_simultaneous() || set_ups[..kinds].iter().all(Option::is_some))
            {
                break;
            }
        }
        let early = early.map(|found| found.unwrap_or_else(|| start.clone()));
        Self { early, set_ups: set_ups.into_iter().flatten().collect(), finished, game }
    }

    pub fn start(&self) -> Position {
        Position::new(self.game)
    }

    /// A set-up whose only captures are two with the same ends, and what each of them leads to.
    /// No reply to one is legal after the other.
    pub fn ambiguous_capture(&self) -> Option<(Position, [Position; 2])> {
        let game = self.game;
        game.variant()?;
        let squares: Vec<_> = game.squares().collect();
        let is_inner = |&Square { file, rank }: &Square| {
            (1..game.files() - 1).contains(&file) && (1..game.ranks() - 1).contains(&rank)
        };
        let inner: Vec<_> = squares.iter().copied().filter(is_inner).collect();
        let mut random = ChaCha8Rng::seed_from_u64(1);
        (0..PLACEMENTS).find_map(|count| {
            let taker = [Piece::Man, Piece::King][count % 2](Side::First);
            let victims = inner.choose_multiple(&mut random, 4 + count / 2 % 3);
            let mut pieces: Vec<_> = victims.map(|&at| (at, Piece::Man(Side::Second))).collect();
            pieces.push((*squares.choose(&mut random)?, taker));
            let position = Position::from_pieces(game, Side::First, &pieces).ok()?;
            let mut captures = position.legal_moves();
            captures.retain(|mv| !mv.captures().is_empty());
            let captures: [Move; 2] = captures.try_into().ok()?;
            let [one, other] = captures.map(|mv| (mv.path().first().copied(), mv.path().pop()));
            let after = captures.map(|mv| {
                let mut after = position.clone();
                after.play(mv).ok().filter(|()| after.ending().is_none()).map(|()| after)
            });
            let [Some(first), Some(second)] = after else { return None };
            (one == other && share_no_move(&first, &second)).then_some((position, [first, second]))
        })
    }
}

/// Whether no move's text is legal in both positions.
fn share_no_move(one: &Position, other: &Position) -> bool {
    let names =
        |of: &Position| HashSet::<_>::from_iter(of.legal_moves().iter().map(Move::to_string));
    names(one).is_disjoint(&names(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_has_its_positions() {
        for game in GameType::all().filter(|game| !game.is_simultaneous()) {
            let positions = Positions::find(game);
            assert!(positions.set_ups.len() >= 2 && positions.finished.is_some(), "{game}");
            assert_eq!(positions.early.each_ref().map(Position::side_to_move), Side::BOTH);
            let lacks_one = ["breakthrough", "polish"].contains(&game.to_string().as_str());
            let has_one = game.is_draughts() && !lacks_one;
            assert_eq!(positions.ambiguous_capture().is_some(), has_one, "{game}");
        }
    }
}
