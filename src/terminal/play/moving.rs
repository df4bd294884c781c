//! How a person makes a move: by picking squares, or by typing it.

use super::app::App;
use super::dialog::{Choice, Dialog};
use super::scene::{Kind, Place};
use crate::game::NotationError;

impl App {
    /// Takes a typed move, or the name of one square as if it were picked.
    pub fn enter(&mut self, text: &str) {
        if let Some(place) = self.scene.place_named(text).filter(|_| self.scene.kind != Kind::Marks)
        {
            return self.pick(place);
        }
        if self.refuses_moves() {
            return;
        }
        match self.play(text, String::new()) {
            Ok(()) => {}
            Err(NotationError::AmbiguousMove { candidates, .. }) => self.ask_which(candidates),
            Err(error) => self.message = Some(error.to_string()),
        }
    }

    pub fn pick(&mut self, place: Place) {
        if !self.scene.is_playable(place) || self.refuses_moves() {
            return;
        }
        self.message = None;
        let Some(clicks) = self.reading_of(place) else { return self.object_to(place) };
        let complete = self.scene.moves_from(&clicks).filter(|mv| mv.clicks == clicks);
        let texts: Vec<_> = complete.map(|mv| mv.text.clone()).collect();
        self.picked = clicks;
        match &texts[..] {
            [] => {}
            [only] => self.enter(only),
            _ => self.ask_which(texts),
        }
    }

    /// A square goes on with the move begun, or starts it afresh, or is the end of the only move
    /// that leads there.
    fn reading_of(&self, place: Place) -> Option<Vec<Place>> {
        let begins_move = |clicks: &Vec<Place>| self.scene.moves_from(clicks).next().is_some();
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
    fn object_to(&mut self, place: Place) {
        let name = self.scene.name(place);
        let is_occupied = self.scene.pieces.contains_key(&place);
        let fen = self.table.referee().fen().unwrap_or_default();
        self.message = Some(match self.scene.kind {
            Kind::Draughts(variant) => {
                let from = self.picked.last().filter(|_| !is_occupied);
                let text =
                    format!("{}-{name}", from.map_or(name.clone(), |&from| self.scene.name(from)));
                match variant
                    .parse_fen(&fen)
                    .and_then(|position| variant.parse_move(&position, &text))
                {
                    Err(NotationError::IllegalMove { reason, .. })
                        if is_occupied || from.is_some() =>
                    {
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
        if self.table.verdict().is_none() && !self.awaits_person() {
            self.message = Some("Damier is thinking: Space makes it move now".into());
        }
        !self.awaits_person()
    }

    fn ask_which(&mut self, texts: Vec<String>) {
        let choices = texts.into_iter().filter(|text| self.scene.find(text).is_some());
        let choices = choices.map(|text| (text.clone(), Choice::Move(text))).collect();
        self.dialog = Some(Dialog::menu("Which capture?", choices));
    }

    /// Moves the cursor as the board is seen. On a draughts board it keeps to the dark squares.
    pub fn move_cursor(&mut self, down: i8, right: i8) {
        let Some((row, column)) = self.cursor else { return self.cursor_to_next_target(1) };
        let sign = if self.is_flipped { -1 } else { 1 };
        let (column, stride) = match self.scene.kind {
            Kind::Draughts(_) => (column ^ down.unsigned_abs(), 2),
            _ => (column, 1),
        };
        let moved = row
            .checked_add_signed(down * sign)
            .zip(column.checked_add_signed(right * sign * stride));
        self.cursor = moved.filter(|&place| self.scene.is_playable(place)).or(self.cursor);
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
