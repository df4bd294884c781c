//! The board under a person's hand: making a move by picking squares, or by typing it.

use super::Scene;
use crate::Error;
use crate::position::{Family, Move, Position};
use crate::types::{Side, Square};

pub struct Board {
    pub scene: Scene,
    /// The squares picked so far for the next move.
    pub picked: Vec<Square>,
    pub cursor: Option<Square>,
    pub hint: Vec<Square>,
    /// Whether the side that the game usually has at the bottom is at the top.
    pub is_flipped: bool,
}

/// The moves that a person may mean: none while one is still being picked. Or why there is none.
pub type Choice = Result<Vec<Move>, String>;

impl Board {
    pub fn new(scene: Scene) -> Self {
        Self { scene, picked: Vec::new(), cursor: None, hint: Vec::new(), is_flipped: false }
    }

    pub fn show(&mut self, scene: Scene) {
        (self.scene, self.picked, self.hint) = (scene, Vec::new(), Vec::new());
    }

    /// The side at the bottom.
    pub fn near_side(&self) -> Side {
        let white = self.scene.game.white();
        if self.is_flipped { !white } else { white }
    }

    /// Only a board of draughts is ever turned.
    pub fn seat(&mut self, near: Side) {
        self.is_flipped = self.scene.game.is_draughts() && near != self.scene.game.white();
    }

    /// Takes a typed move, or the name of one square as if it were picked.
    pub fn enter(&mut self, position: &Position, text: &str) -> Choice {
        let is_whole_move = matches!(self.scene.game.family(), Family::Mnk(..));
        match self.scene.naming.square_named(text).filter(|_| !is_whole_move) {
            Some(square) => self.pick(position, square),
            None => self.scene.naming.moves_named(position, text).map_err(|why| why.to_string()),
        }
    }

    pub fn pick(&mut self, position: &Position, place: Square) -> Choice {
        if !self.scene.game.is_playable(place) {
            return Ok(Vec::new());
        }
        self.picked = self.reading_of(place).ok_or_else(|| self.objection(position, place))?;
        let complete = self.scene.moves_from(&self.picked).filter(|mv| mv.clicks == self.picked);
        Ok(complete.map(|footprint| footprint.mv).collect())
    }

    /// Whether letting the button go here drops a piece that was dragged.
    pub fn is_drop(&self, place: Square) -> bool {
        self.picked.last().is_some_and(|&from| from != place)
            && self.scene.targets(&self.picked).contains(&place)
    }

    /// What a person who is to move can do now. `turn` says who that is.
    pub fn guidance(&self, turn: &str) -> Option<String> {
        let (scene, name) = (&self.scene, |square| self.scene.naming.square_name(square));
        let huff = scene.moves_from(&self.picked).find(|mv| mv.is_huff).map(|mv| mv.clicks[0]);
        let is_capture_due =
            !scene.moves.is_empty() && scene.moves.iter().all(|mv| !mv.taken.is_empty());
        Some(match (scene.game.family(), &self.picked[..], huff) {
            (_, [], Some(_)) => format!("{turn}. You may first huff a marked piece: pick it."),
            (_, [_], Some(huffed)) => format!("Huffing {}. Now make your move.", name(huffed)),
            (Family::Domineering(_), [_], _) => "Pick the domino's other half.".into(),
            (_, &[.., from], _) => format!("From {}: pick where it goes.", name(from)),
            _ => is_capture_due.then(|| format!("{turn}: a capture is compulsory."))?,
        })
    }

    /// A square goes on with the move begun, or starts it afresh, or is the end of the only move
    /// that leads there.
    fn reading_of(&self, place: Square) -> Option<Vec<Square>> {
        let begins_move = |clicks: &Vec<Square>| self.scene.moves_from(clicks).next().is_some();
        let after = |kept: usize| [&self.picked[..kept], &[place]].concat();
        if self.picked.last() == Some(&place) && !begins_move(&after(self.picked.len())) {
            return Some(self.picked[..self.picked.len() - 1].to_vec());
        }
        (0..=self.picked.len()).rev().map(after).find(begins_move).or_else(|| {
            let mut arrivals = self
                .scene
                .moves
                .iter()
                .filter(|mv| !mv.is_huff && mv.clicks.last() == Some(&place));
            let first = arrivals.next().filter(|_| self.picked.is_empty())?;
            arrivals.all(|other| other.clicks == first.clicks).then(|| first.clicks.clone())
        })
    }

    /// Why a square cannot be picked, in the referee's words where it has any.
    fn objection(&self, position: &Position, place: Square) -> String {
        let naming = self.scene.naming;
        let (name, is_occupied) =
            (naming.square_name(place), self.scene.pieces.contains_key(&place));
        match self.scene.game.family() {
            Family::Draughts(_) => {
                let from = self.picked.last().copied().filter(|_| !is_occupied);
                let tried = format!("{}-{name}", naming.square_name(from.unwrap_or(place)));
                match naming.moves_named(position, &tried) {
                    Err(Error::IllegalMove { reason, .. }) if is_occupied || from.is_some() => {
                        reason.to_string()
                    }
                    _ => "pick the piece to move first".into(),
                }
            }
            _ if is_occupied => format!("{name} is taken"),
            _ => format!("no domino of yours fits on {name}"),
        }
    }

    /// Moves the cursor as the board is seen. On a draughts board it keeps to the dark squares.
    pub fn move_cursor(&mut self, down: i8, right: i8) {
        let Some(Square { file, rank }) = self.cursor else { return self.cursor_to_next_target(1) };
        let (game, sign) = (self.scene.game, if self.is_flipped { -1 } else { 1 });
        let (file, stride) =
            if game.is_draughts() { (file ^ down.unsigned_abs(), 2) } else { (file, 1) };
        let moved = (file
            .checked_add_signed(right * sign * stride)
            .zip(rank.checked_add_signed(-down * sign)))
        .map(|(file, rank)| Square { file, rank });
        self.cursor = moved.filter(|&square| game.is_playable(square)).or(self.cursor);
    }

    /// Jumps to the next square that can be picked, or with a negative step to the one before.
    pub fn cursor_to_next_target(&mut self, step: isize) {
        let mut targets = self.scene.targets(&self.picked);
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
