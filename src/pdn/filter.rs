//! Which games of a collection are wanted: by their players, or by a position that they reach.

use super::skim::{Diagram, Skim};
use crate::Error;
use crate::position::{GameType, Position};
use crate::types::Side;

#[derive(Default)]
pub struct Filter {
    /// In lower case.
    player: Option<String>,
    /// What the FEN means in each variant that can read it.
    diagrams: Option<Vec<(GameType, Diagram)>>,
}

impl Filter {
    /// Wants the games of everyone whose name has this in it, in any letter case.
    pub fn played_by(name: Option<&str>) -> Self {
        Self { player: name.map(str::to_lowercase), diagrams: None }
    }

    /// Of those, wants the ones whose main line reaches a position. It must be one in some of the
    /// `variants`.
    pub fn reaching(self, fen: &str, variants: &[GameType]) -> Result<Self, Error> {
        let fen = Some(fen).filter(|fen| !fen.eq_ignore_ascii_case("startpos"));
        let (mut diagrams, mut refusal) = (Vec::new(), None);
        for &game in variants {
            match Position::starting_at(game, fen) {
                Ok(position) => diagrams.extend(Diagram::of(&position).map(|seen| (game, seen))),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        match refusal.filter(|_| diagrams.is_empty()) {
            Some(error) => Err(error),
            None => Ok(Self { diagrams: Some(diagrams), ..self }),
        }
    }

    pub fn wants(&self, record: &Skim) -> bool {
        let has_player = |part: &String| {
            let mut names = Side::BOTH.into_iter().filter_map(|side| record.player(side));
            names.any(|name| name.to_lowercase().contains(part))
        };
        let reaches = |diagrams: &Vec<(GameType, Diagram)>| {
            let wanted = diagrams.iter().find(|(game, _)| *game == record.naming().game);
            wanted.is_some_and(|(_, wanted)| record.diagrams().any(|seen| seen == *wanted))
        };
        self.player.as_ref().is_none_or(has_player) && self.diagrams.as_ref().is_none_or(reaches)
    }
}
