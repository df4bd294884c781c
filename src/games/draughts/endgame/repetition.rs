//! Wins that keep clear of the positions which would draw the game by repetition.
//!
//! The tables know nothing of the game's past, so their quickest win may pass through one. This is
//! a small proof search on top of them. It is over as soon as a line is nearer to its end than any
//! repeated position is, because the quickest win only gets shorter.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Tables, Value, plies_left};
use crate::games::draughts::{Draughts, Move, Position};
use crate::types::Game;

/// No clock is read meanwhile, so only this many positions are looked into. The tables are believed
/// of the rest, which the next moves look at again.
const MAX_POSITIONS: usize = 2_000;

pub struct Detours<'a> {
    tables: &'a Tables,
    game: Draughts,
    repeated: Vec<u64>,
    /// The fewest plies from a repeated position to the end of its win.
    nearest: usize,
    /// Whether the mover wins a position within so many plies.
    known: HashMap<(Position, usize), bool>,
}

impl<'a> Detours<'a> {
    pub fn new(tables: &'a Tables, repeated: &[Position]) -> Self {
        let game = Draughts(tables.variant());
        let plies =
            |position: &Position| tables.value(&position.without_history()).map(Value::plies);
        Self {
            tables,
            game,
            repeated: repeated.iter().map(|position| game.key(position)).collect(),
            nearest: repeated.iter().filter_map(plies).min().unwrap_or(0),
            known: HashMap::new(),
        }
    }

    /// In a won position, the quickest wins that repetition does not spoil. In a lost one, the
    /// moves that it saves. `None` if there are no such moves. `values` are those of `moves`.
    pub fn best(
        mut self,
        position: &Position,
        moves: &[Move],
        values: &[Value],
    ) -> Option<Vec<Move>> {
        let (best, left) = (*values.iter().max()?, plies_left(self.game.variant(), position));
        if best < Value::DRAW {
            let saves = |&mv: &Move| !self.loses_within(position, mv, left);
            let saving: Vec<_> = moves.iter().copied().filter(saves).collect();
            return if saving.is_empty() { None } else { Some(saving) };
        }
        (best.plies()..=left).find_map(|plies| {
            let mut winning = Vec::new();
            for (&mv, &value) in moves.iter().zip(values) {
                if self.wins_within(position, mv, value, plies) {
                    winning.push(mv);
                }
            }
            if winning.is_empty() { None } else { Some(winning) }
        })
    }

    /// Whether a move of this value wins, or restarts the clock on a win, within so many plies.
    fn wins_within(&mut self, position: &Position, mv: Move, value: Value, plies: usize) -> bool {
        let child = self.game.play(position, mv);
        if value.within(plies).is_le() || self.is_repeated(&child) {
            return false;
        }
        if child.king_plies() == 0 || value.plies() <= self.nearest {
            return true;
        }
        let replies = self.game.moves(&child).to_vec();
        replies.into_iter().all(|reply| self.loses_within(&child, reply, plies.saturating_sub(1)))
    }

    /// The same from the defender's side, for a move that the tables say loses in time.
    fn loses_within(&mut self, position: &Position, mv: Move, plies: usize) -> bool {
        let child = self.game.play(position, mv);
        if self.is_repeated(&child) {
            return false;
        }
        if let Some(&is_won) = self.known.get(&(child, plies)) {
            return is_won;
        }
        if child.king_plies() == 0 || self.known.len() >= MAX_POSITIONS {
            return true;
        }
        let moves = self.game.moves(&child).to_vec();
        let Some(values) = self.tables.move_values(&child, &moves) else { return true };
        let mut valued: Vec<_> = moves.into_iter().zip(values).collect();
        valued.sort_by_key(|&(_, value)| Reverse(value));
        let is_won = valued
            .into_iter()
            .any(|(mv, value)| self.wins_within(&child, mv, value, plies.saturating_sub(1)));
        self.known.insert((child, plies), is_won);
        is_won
    }

    fn is_repeated(&self, position: &Position) -> bool {
        self.repeated.contains(&self.game.key(position))
    }
}
