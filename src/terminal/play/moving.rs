//! How a person makes a move: by picking squares, or by typing it.

use super::app::App;
use super::dialog::{Dialog, MenuItem};
use crate::Error;
use crate::game::Square;
use crate::games::draughts::notation::WrittenMove;
use crate::rules::{Family, Move};

impl App {
    /// Takes a typed move, or the name of one square as if it were picked.
    pub fn enter(&mut self, text: &str) {
        let is_whole_move = matches!(self.scene.game.family(), Family::Mnk(..));
        match self.scene.game.square_named(text).filter(|_| !is_whole_move) {
            Some(square) => self.pick(square),
            None => self.make_move(self.game.position().parse_move(text)),
        }
    }

    /// Plays a person's move, or takes up why it is none.
    pub fn make_move(&mut self, mv: Result<Move, Error>) {
        if self.refuses_moves() {
            return;
        }
        match mv.and_then(|mv| self.play(mv, None)) {
            Ok(()) => {}
            Err(Error::AmbiguousMove { candidates, .. }) => {
                let position = self.game.position();
                self.ask_which(
                    candidates.iter().flat_map(|text| position.parse_move(text)).collect(),
                );
            }
            Err(error) => self.message = Some(error.to_string()),
        }
    }

    pub fn pick(&mut self, place: Square) {
        if !self.scene.game.is_playable(place) || self.refuses_moves() {
            return;
        }
        self.message = None;
        let Some(clicks) = self.reading_of(place) else { return self.object_to(place) };
        let complete = self.scene.moves_from(&clicks).filter(|mv| mv.clicks == clicks);
        let moves: Vec<_> = complete.map(|footprint| footprint.mv).collect();
        self.picked = clicks;
        match moves[..] {
            [] => {}
            [only] => self.make_move(Ok(only)),
            _ => self.ask_which(moves),
        }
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

    /// Says why a square cannot be picked, in the referee's words where it has any.
    fn object_to(&mut self, place: Square) {
        let name = self.scene.game.square_name(place);
        let is_occupied = self.scene.pieces.contains_key(&place);
        self.message = Some(match self.scene.game.family() {
            Family::Draughts(variant) => {
                let from = self.picked.last().copied().filter(|_| !is_occupied);
                let ends =
                    [from.unwrap_or(place), place].into_iter().flat_map(|at| variant.bit_index(at));
                let squares = ends.map(|at| variant.label(at)).collect();
                let tried = WrittenMove { huffed: None, squares, is_capture: false };
                match self.game.position().find_move(&tried) {
                    Err(Error::IllegalMove { reason, .. }) if is_occupied || from.is_some() => {
                        reason
                    }
                    _ => "pick the piece to move first".into(),
                }
            }
            _ if is_occupied => format!("{name} is taken"),
            _ => format!("no domino of yours fits on {name}"),
        });
    }

    fn refuses_moves(&mut self) -> bool {
        if self.game.ending().is_none() && !self.awaits_person() {
            self.message = Some("Damier is thinking: Space makes it move now".into());
        }
        !self.awaits_person()
    }

    fn ask_which(&mut self, moves: Vec<Move>) {
        let choices = moves.into_iter().map(|mv| (mv.to_string(), MenuItem::Move(mv))).collect();
        self.dialog = Some(Dialog::menu("Which capture?", choices));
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
