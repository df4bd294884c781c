//! What every board game provides: rules ([`Game`]), skill ([`Knowledge`]) and text ([`Notation`]).

mod knowledge;
mod notation;
mod record;
mod result;
pub mod score;
mod square;

use std::fmt::Debug;
use std::ops::{DerefMut, Not};

use arrayvec::ArrayVec;

pub use knowledge::{Knowledge, PARTS, Selectivity, TuningSet};
pub use notation::Notation;
pub use record::Record;
pub use result::GameResult;
pub use score::{Evaluation, Score};
pub use square::{Piece, Square, UnknownSquare};

/// A player, named by who starts the game: p1 or p2 in the protocol. `!side` is the opponent.
///
/// ```
/// use damier::{GameType, Side};
///
/// let english: GameType = "english".parse()?;
/// assert_eq!(english.side_name(Side::First), "Black");
/// assert_eq!(english.white(), !Side::First);
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves first from the usual start.
    First,
    /// Moves second.
    Second,
}

impl Side {
    /// The first, then the second.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Its place in [`Self::BOTH`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A list of moves that lives on the stack.
pub trait MoveList<M>: Default + DerefMut<Target = [M]> + Send {
    fn push(&mut self, mv: M);
    fn clear(&mut self);
}

impl<M: Send, const CAPACITY: usize> MoveList<M> for ArrayVec<M, CAPACITY> {
    #[inline(always)]
    fn push(&mut self, mv: M) {
        ArrayVec::push(self, mv);
    }

    #[inline(always)]
    fn clear(&mut self) {
        ArrayVec::clear(self);
    }
}

/// The rules of a game of perfect information in which two players move in turn.
///
/// A value of the type holds what never changes, such as the board's size. Positions are small and
/// are copied, never unmade.
pub trait Game: Clone + Send + Sync + 'static {
    type Position: Copy + Eq + Debug + Send + Sync;
    type Move: Copy + Eq + Default + Debug + Send + Sync;
    type Moves: MoveList<Self::Move>;

    fn start(&self) -> Self::Position;

    fn side(&self, position: &Self::Position) -> Side;

    /// Appends the legal moves to an empty list, always in the same order. There are none exactly
    /// when the game is decided on the board; draws by rule leave the moves as they are.
    fn generate(&self, position: &Self::Position, moves: &mut Self::Moves);

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, mv: Self::Move) -> Self::Position;

    /// A well-mixed hash of all that decides the legal moves. Equal keys mean a repetition.
    fn key(&self, position: &Self::Position) -> u64;

    /// The result of a position that has no legal move.
    fn final_outcome(&self, position: &Self::Position) -> GameResult;

    /// Whether a move-count rule draws the game here, provided that the mover has a move.
    #[inline(always)]
    fn is_drawn_by_count(&self, _position: &Self::Position) -> bool {
        false
    }

    /// The plies until a move-count rule would draw the game, if one is counting.
    #[inline(always)]
    fn plies_before_draw(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// How many plies back an equal position could lie.
    #[inline(always)]
    fn reversible_plies(&self, _position: &Self::Position) -> usize {
        0
    }

    /// Which occurrence of a position draws the game, if any does.
    #[inline(always)]
    fn repetition_limit(&self) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn moves(&self, position: &Self::Position) -> Self::Moves {
        let mut moves = Self::Moves::default();
        self.generate(position, &mut moves);
        moves
    }

    /// The number of legal moves, for games that can count faster than they can list.
    #[inline(always)]
    fn count_moves(&self, position: &Self::Position) -> usize {
        self.moves(position).len()
    }

    /// The number of legal moves after each legal move, added up: perft's innermost loop.
    #[inline(always)]
    fn count_replies(&self, position: &Self::Position) -> u64 {
        let mut moves = Self::Moves::default();
        self.generate(position, &mut moves);
        let mut replies = 0;
        for &mv in moves.iter() {
            replies += self.count_moves(&self.play(position, mv)) as u64;
        }
        replies
    }

    /// Whether the game goes on, for games that can tell faster than they can count.
    #[inline(always)]
    fn has_moves(&self, position: &Self::Position) -> bool {
        self.count_moves(position) > 0
    }
}
