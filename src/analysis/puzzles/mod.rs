//! The positions of a game in which exactly one move wins. The `finder` goes through a game, `unique`
//! shows that no second move wins, and `solution` follows the win until its point is plain.

mod finder;
mod solution;
mod unique;

use std::collections::HashSet;

pub use finder::PuzzleFinder;

use crate::pdn::GameTree;
use crate::position::{GameType, Move, Position};

/// A rough guide to how hard a [`Puzzle`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// A short combination.
    Easy,
    /// A longer one, or one quiet move.
    Medium,
    /// Many choices, or a quiet move before a combination.
    Hard,
}

impl Difficulty {
    /// From the easiest to the hardest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// `easy`, `medium` or `hard`.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}

/// A position in which exactly one move wins. [`PuzzleFinder`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The diagram, without the game that led to it.
    pub position: Position,
    /// The winning move, and the play until the game is over or the solver has won material and is
    /// ahead. A later move need not be the only one that wins.
    pub solution: Vec<Move>,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// How many moves of the game's main line lead to it.
    pub ply: usize,
    /// Whether the game went on with another move.
    pub was_missed: bool,
    /// The puzzle as a record of its own, with the game's tags. Its main line is the solution.
    pub record: GameTree,
}

/// Keeps the puzzles of many games apart, so that no diagram repeats one or shows its answer.
///
/// ```
/// use damier::{Engine, Limits, PdnReader, PuzzleFinder, PuzzleSet};
///
/// let game = PdnReader::new(&b"1. 32-28 18-23 2. 37-32 *"[..]).next().expect("a game")?;
/// let mut engine = Engine::for_game(game.game_type());
/// let puzzles = PuzzleFinder::new(&game).run(&mut engine, &Limits::default().nodes(50_000))?;
/// let mut set = PuzzleSet::default();
/// assert!(set.insert(&puzzles[0]) && !set.insert(&puzzles[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PuzzleSet {
    /// The diagrams, by their FENs.
    starts: HashSet<(GameType, Option<String>)>,
    /// Those, and the positions along their solutions.
    shown: HashSet<(GameType, Option<String>)>,
}

impl PuzzleSet {
    /// Adds a puzzle and gives `true`, unless it lies on the solution of one that was added, or its
    /// own solution passes through one.
    pub fn insert(&mut self, puzzle: &Puzzle) -> bool {
        let record = &puzzle.record;
        let nodes = std::iter::successors(Some(record.root()), |&node| record.next(node));
        let keys =
            Vec::from_iter(nodes.map(|node| (record.game_type(), record.position(node).fen())));
        if self.shown.contains(&keys[0]) || keys.iter().any(|key| self.starts.contains(key)) {
            return false;
        }
        self.starts.insert(keys[0].clone());
        self.shown.extend(keys);
        true
    }
}
