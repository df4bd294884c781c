//! Which way round a board is seen, and the keyboard's cursor on it.

use crate::{Board, GameType, Side, Square};

#[derive(Default)]
pub struct BoardView {
    pub cursor: Option<Square>,
    /// Whether the side that the game usually has at the bottom is at the top.
    pub is_flipped: bool,
}

impl BoardView {
    /// The side at the bottom.
    pub fn near_side(&self, game: GameType) -> Side {
        if self.is_flipped { !game.white() } else { game.white() }
    }

    /// Only a board of draughts is ever turned.
    pub fn seat(&mut self, game: GameType, near: Side) {
        self.is_flipped = game.is_draughts() && near != game.white();
    }

    /// Moves the cursor as the board is seen. On a chequered board it keeps to the dark squares.
    pub fn move_cursor(&mut self, board: &Board, down: i8, right: i8) {
        let Some(Square { file, rank }) = self.cursor else { return self.jump(board, 1) };
        let (game, sign) = (board.naming().game, if self.is_flipped { -1 } else { 1 });
        let (file, stride) =
            if game.is_chequered() { (file ^ down.unsigned_abs(), 2) } else { (file, 1) };
        let moved = (file
            .checked_add_signed(right * sign * stride)
            .zip(rank.checked_add_signed(-down * sign)))
        .map(|(file, rank)| Square { file, rank });
        self.cursor = moved.filter(|&square| game.is_playable(square)).or(self.cursor);
    }

    /// Jumps to the next square that can be picked, or with a negative step to the one before.
    pub fn jump(&mut self, board: &Board, step: isize) {
        let mut targets = board.picker().targets();
        if self.is_flipped {
            targets.reverse();
        }
        let next = match targets.iter().position(|&target| Some(target) == self.cursor) {
            Some(at) => (at as isize + step).rem_euclid(targets.len() as isize) as usize,
            None => targets.len() / 2,
        };
        self.cursor = targets.get(next).copied().or(self.cursor);
    }
}
