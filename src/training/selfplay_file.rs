//! Self-play files in the public types, for those who train with tools of their own.

use std::path::{Path, PathBuf};

use super::archive::{Archive, PlayedGame};
use crate::files::{FileError, FileFault};
use crate::games::draughts::Variant;
use crate::position::{GameType, Move, Position};
use crate::text::excerpt;
use crate::types::GameResult;

/// The games that `damier selfplay` has written to a file.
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
    variant: &'static Variant,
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
        let Some(variant) = Variant::ALL.into_iter().find(|variant| variant.name == name) else {
            let cause = format!("it holds games of {}, which is no variant", excerpt(name));
            return Err(FileFault::Content(cause).at(path));
        };
        Ok(Self { path: path.to_owned(), variant, archive })
    }

    /// The variant of all its games.
    pub fn game_type(&self) -> GameType {
        GameType::draughts(self.variant)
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
        let (variant, rules) = (self.variant, self.variant.game());
        let positions = game.positions(&rules)?;
        let plies = game.plies.iter().zip(&positions).map(|(ply, before)| {
            let mv = Move::draughts(variant, before, ply.legal_move(&rules, before)?);
            Some(SelfPlayPly { mv, score: ply.score().map(i32::from), is_random: ply.is_random() })
        });
        Some(SelfPlayGame {
            start: Position::of_draughts(variant, positions[0]),
            plies: plies.collect::<Option<_>>()?,
            result: game.outcome,
        })
    }
}
