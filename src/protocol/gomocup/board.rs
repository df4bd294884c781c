//! The stones as a manager knows them: by owner, and in no order.

use super::command::{Owner, Point};
use crate::games::gomoku::{Gomoku, Rule};
use crate::games::grid::Size;
use crate::position::{GameType, Position};
use crate::types::{Piece, Side, Square};

#[derive(Clone)]
pub struct Stones {
    pub size: Size,
    stones: Vec<(Square, Owner)>,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        Self { size, stones: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.stones.is_empty()
    }

    pub fn add(&mut self, point: Point, owner: Owner) -> Result<(), String> {
        let square = point.square(self.size)?;
        if self.stones.iter().any(|&(taken, _)| taken == square) {
            return Err(format!("{point} already has a stone"));
        }
        self.stones.push((square, owner));
        Ok(())
    }

    pub fn remove(&mut self, point: Point) -> Result<(), String> {
        let square = point.square(self.size)?;
        let place = self.stones.iter().position(|&(taken, _)| taken == square);
        self.stones.remove(place.ok_or_else(|| format!("{point} has no stone"))?);
        Ok(())
    }

    /// The position with the brain to move. It is White if it has the fewer stones.
    pub fn position(&self, rule: Rule) -> Result<Position, String> {
        let count = |owner| self.stones.iter().filter(|&&(_, whose)| whose == owner).count();
        let brain = Side::BOTH[usize::from(count(Owner::Brain) < count(Owner::Opponent))];
        let piece = |owner| match owner {
            Owner::Brain => Piece::Mark(brain),
            Owner::Opponent => Piece::Mark(!brain),
            Owner::Nobody => Piece::Covered,
        };
        let pieces =
            Vec::from_iter(self.stones.iter().map(|&(square, owner)| (square, piece(owner))));
        let game =
            Gomoku::new(self.size.rows, self.size.columns, rule).map_err(|it| it.to_string())?;
        Position::from_pieces(GameType::gomoku(game), brain, &pieces).map_err(|it| it.to_string())
    }
}
