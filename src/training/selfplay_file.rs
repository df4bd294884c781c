//! Self-play files in the public types, for those who train with tools of their own.

use std::path::{Path, PathBuf};

use super::archive::{Archive, PlayedGame};
use super::gomoku;
use crate::Asset;
use crate::files::{FileError, FileFault};
use crate::games::draughts::Variant;
use crate::position::{BoardGame, GameType, Move, Position};
use crate::text::excerpt;
use crate::types::{Game, GameResult};

/// The games that `damier selfplay` or `damier improve` has written to a file.
///
/// ```no_run
/// let file = damier::SelfPlayFile::read("english.games".as_ref())?;
/// for game in file.games() {
///     let game = game?;
///     println!("{} plies, {:?}", game.plies.len(), game.result);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SelfPlayFile {
    path: PathBuf,
    game: GameType,
    archive: Archive,
}

/// A game of self-play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelfPlayGame {
    /// The position before the first ply.
    pub start: Position,
    /// The moves, in order.
    pub plies: Vec<SelfPlayPly>,
    /// By the rules, or by adjudication.
    pub result: GameResult,
}

/// A move of self-play.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SelfPlayPly {
    /// The move that was played.
    pub mv: Move,
    /// The mover's score before the move, if the position was searched. A man is 100.
    pub score: Option<i32>,
    /// Whether chance chose the move, and not the search.
    pub is_random: bool,
}

impl SelfPlayFile {
    /// Reads a file of any version. Half a game at its end, as a kill leaves, is passed over.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let archive = Archive::read_quietly(path)?;
        let name = &archive.settings.game;
        let has_weights = |game: &GameType| game.asset_file(Asset::Weights).is_some();
        let Some(game) = name.parse().ok().filter(has_weights) else {
            let cause = format!("it holds games of {}, which is no variant", excerpt(name));
            return Err(FileFault::Content(cause).at(path));
        };
        Ok(Self { path: path.to_owned(), game, archive })
    }

    /// The game of all its games.
    pub fn game_type(&self) -> GameType {
        self.game
    }

    /// The damage that was passed over, if there was any.
    pub fn warning(&self) -> Option<&str> {
        self.archive.warning.as_deref()
    }

    /// The games, in the order in which they ended. One with an illegal move is an error.
    pub fn games(&self) -> impl ExactSizeIterator<Item = Result<SelfPlayGame, FileError>> {
        self.archive.games.iter().enumerate().map(|(count, game)| {
            self.replay(game).ok_or_else(|| Archive::damaged_after(count).at(&self.path))
        })
    }

    fn replay(&self, game: &PlayedGame) -> Option<SelfPlayGame> {
        let (start, moves) = match self.game.gomoku_rules() {
            Some(rules) => {
                let cells = gomoku::replay(&rules, game)?.into_iter();
                let moves = cells.map(|cell| rules.export(&rules.start(), cell));
                (Position::new(self.game), moves.collect())
            }
            None => replay_draughts(self.game.variant()?, game)?,
        };
        let plies = game.plies.iter().zip(moves).map(|(ply, mv)| SelfPlayPly {
            mv,
            score: ply.score().map(i32::from),
            is_random: ply.is_random(),
        });
        Some(SelfPlayGame { start, plies: plies.collect(), result: game.outcome })
    }
}

fn replay_draughts(variant: &'static Variant, game: &PlayedGame) -> Option<(Position, Vec<Move>)> {
    let rules = variant.game();
    let positions = game.positions(&rules)?;
    let moves = game.plies.iter().zip(&positions).map(|(ply, before)| {
        Some(Move::draughts(variant, before, ply.legal_move(&rules, before)?))
    });
    Some((Position::of_draughts(variant, positions[0]), moves.collect::<Option<_>>()?))
}
