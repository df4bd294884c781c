//! The positions of self-play games, each with the chance and the move to learn.

use std::path::PathBuf;

use crate::files::{FileError, FileFault};
use crate::games::gomoku::lines::Lines;
use crate::games::gomoku::{Gomoku, MAX_CELLS};
use crate::games::grid::Cell;
use crate::position::GameType;
use crate::training::archive::{Archive, PlayedGame};
use crate::training::samples::sigmoid;
use crate::types::score::is_decisive;
use crate::types::{Game, Side};

/// One game in so many is held out.
const HELD_OUT: u64 = 40;

#[derive(Clone, Copy)]
pub struct Sample {
    /// Where its game starts in [`Dataset::moves`], and the stones that are on the board.
    start: u32,
    stones: u16,
    /// `None` where chance chose the move, or where every move loses.
    pub best: Option<Cell>,
    pub chance: f32,
}

pub struct Dataset {
    pub rules: Gomoku,
    empty: Lines,
    moves: Vec<Cell>,
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
}

/// A game's moves, unless one of them is illegal.
pub fn replay(rules: &Gomoku, game: &PlayedGame) -> Option<Vec<Cell>> {
    let mut position = game.setup.is_none().then(|| rules.start())?;
    let play = |cell: Cell| {
        let is_legal = usize::from(cell) < MAX_CELLS && rules.is_legal(&position, cell);
        is_legal.then(|| position = rules.play(&position, cell)).map(|()| cell)
    };
    game.plies.iter().map(|ply| ply.code()).map(play).collect()
}

impl Sample {
    pub fn mover(&self) -> Side {
        Side::BOTH[usize::from(self.stones) % 2]
    }
}

impl Dataset {
    /// `lambda` is the share of each position's chance that comes from later in its game.
    pub fn read(rules: Gomoku, paths: &[PathBuf], lambda: f32) -> Result<Self, FileError> {
        let (moves, training, validation) = (Vec::new(), Vec::new(), Vec::new());
        let mut data = Self { rules, empty: rules.start().lines, moves, training, validation };
        for path in paths {
            let Archive { settings, games, .. } = Archive::read(path)?;
            let (found, wanted) = (&settings.game, GameType::gomoku(rules));
            if found.parse() != Ok(wanted) {
                return Err(
                    FileFault::content(format_args!("it is from {found}, not {wanted}")).at(path)
                );
            }
            for (count, game) in games.iter().enumerate() {
                let moves =
                    replay(&rules, game).ok_or_else(|| Archive::damaged_after(count).at(path))?;
                data.add(game, &moves, settings.points_per_logit.into(), lambda);
            }
        }
        Ok(data)
    }

    fn add(&mut self, game: &PlayedGame, moves: &[Cell], points_per_logit: f32, lambda: f32) {
        let start = self.moves.len() as u32;
        self.moves.extend(moves);
        let is_held_out = game.number.is_multiple_of(HELD_OUT);
        let samples = if is_held_out { &mut self.validation } else { &mut self.training };
        // The chance of whoever moves next. A game that was left as a draw tells nothing.
        let mut later = game.outcome.winner().map(|it| f32::from(it.index() == moves.len() % 2));
        for (stones, ply) in game.plies.iter().enumerate().rev() {
            later = later.filter(|_| !ply.is_random()).map(|chance| 1.0 - chance);
            let Some(score) = ply.score() else { continue };
            let (searched, is_proved) =
                (sigmoid(f32::from(score) / points_per_logit), is_decisive(score.into()));
            let mixed =
                later.filter(|_| !is_proved).map(|it| lambda * it + (1.0 - lambda) * searched);
            let chance = *later.insert(mixed.unwrap_or(searched));
            let best = (!ply.is_random() && (!is_proved || score > 0)).then(|| moves[stones]);
            samples.push(Sample { start, stones: stones as u16, best, chance });
        }
    }

    /// The board with the mover in the low half of each line.
    pub fn lines(&self, sample: &Sample) -> Lines {
        let mut lines = self.empty;
        let stones = &self.moves[sample.start as usize..][..sample.stones.into()];
        for (age, &cell) in stones.iter().rev().enumerate() {
            lines.place(!Side::BOTH[age % 2], cell);
        }
        lines
    }
}
