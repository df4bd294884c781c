//! What the search needs to play a game well, beyond its rules.

use super::{Game, Record, Score, Side};
use crate::cpu::Cpu;

/// The number of [`Knowledge::part_keys`].
pub const PARTS: usize = 4;

/// How boldly the search may skip moves in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selectivity {
    /// Every move to full depth: the value is that of plain minimax.
    Exact,
    /// Late moves are searched less deeply. This asks nothing of the evaluation's scale.
    Reductions,
    /// Also prunes on margins, which suit an evaluation where 100 usually wins.
    Margins,
}

/// The games that share one set of the search's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TuningSet {
    #[default]
    General,
    /// Draughts on 10x10 or more.
    LargeBoard,
    /// Draughts on 8x8 whose kings step one square.
    ShortKings,
    /// Draughts on 8x8 whose kings fly.
    FlyingKings,
}

/// Skill at a game: evaluation, move ordering, and which positions are too sharp to evaluate.
///
/// The search calls most of these at every node, so mark them `#[inline(always)]`.
pub trait Knowledge<G: Game>: Send + Sync {
    /// One more than the largest [`Self::move_slot`]. At most 512.
    const MOVE_SLOTS: usize;

    /// Whether [`Self::policy`] and [`Self::forced_win`] steer the search. The scores are then in
    /// hundredths of a logit.
    const HAS_POLICY: bool = false;

    /// The mover's static score, within `MAX_EVALUATION` of zero, when the game is not over.
    fn evaluate(&self, cpu: impl Cpu, game: &G, position: &G::Position) -> Score;

    /// Shrinks a static score as a move-count draw comes nearer, which the position's key hides.
    #[inline(always)]
    fn fade(&self, _game: &G, _position: &G::Position, score: Score) -> Score {
        score
    }

    /// The mover's lead in material, in a game where a change in that mostly decides the score.
    #[inline(always)]
    fn material(&self, _game: &G, _position: &G::Position) -> Score {
        0
    }

    /// From 0 to about 6: how well a side may make up for a loss of material.
    #[inline(always)]
    fn counterplay(&self, _game: &G, _position: &G::Position, _side: Side) -> i32 {
        0
    }

    /// Whether the game has reached its ending, where late moves are reduced less.
    #[inline(always)]
    fn is_ending(&self, _game: &G, _position: &G::Position) -> bool {
        false
    }

    /// A hash of each part of the board, in the high bits, for the correction history.
    #[inline(always)]
    fn part_keys(&self, _game: &G, _position: &G::Position) -> Option<[u64; PARTS]> {
        None
    }

    /// Names a move in the history tables. Like moves of one side should share a slot.
    fn move_slot(&self, game: &G, position: &G::Position, mv: G::Move) -> usize;

    /// What stands around a move, in a game where that says more of it than the last moves do.
    /// It must be given for all moves, or for none.
    #[inline(always)]
    fn move_pattern(&self, _game: &G, _position: &G::Position, _mv: G::Move) -> Option<u64> {
        None
    }

    fn selectivity(&self, game: &G) -> Selectivity;

    fn tuning_set(&self, _game: &G) -> TuningSet {
        TuningSet::General
    }

    /// Appends the moves worth searching below the root to an empty list, always in the same
    /// order. It leaves none only if the game is over.
    #[inline(always)]
    fn candidates(&self, game: &G, position: &G::Position, moves: &mut G::Moves) {
        game.generate(position, moves);
    }

    /// Added to a move's history (which stays within ±32,000) to order it; higher goes first.
    #[inline(always)]
    fn move_prior(&self, _game: &G, _position: &G::Position, _mv: G::Move) -> i32 {
        0
    }

    /// Gives each move the logarithm of its chance to be the best, in hundredths, plus any constant.
    fn policy(
        &self,
        _cpu: impl Cpu,
        _game: &G,
        _position: &G::Position,
        _moves: &[G::Move],
        _logits: &mut [i16],
    ) {
    }

    /// The plies within which a quick solver proves that the mover wins, outside a forced sequence.
    fn forced_win(&self, _game: &G, _position: &G::Position) -> Option<usize> {
        None
    }

    /// Whether the mover is in a forced sequence, such as a compulsory capture. The static score
    /// then means nothing, and the search goes on past the horizon.
    #[inline(always)]
    fn is_forced(&self, _game: &G, _position: &G::Position) -> bool {
        false
    }

    /// The one legal move in a forced sequence, if that is quicker to find than the list.
    #[inline(always)]
    fn only_move(&self, _game: &G, _position: &G::Position) -> Option<G::Move> {
        None
    }

    /// Appends the moves to search past the horizon in a forced sequence, which they must soon end.
    #[inline(always)]
    fn forced_moves(&self, game: &G, position: &G::Position, moves: &mut G::Moves) {
        self.candidates(game, position, moves);
    }

    /// About what the mover loses by playing none of [`Self::forced_moves`], if the rules allow that.
    #[inline(always)]
    fn cost_of_declining(&self, _game: &G) -> Option<Score> {
        None
    }

    /// Appends the legal moves that `searched` leaves out on a guess, where it came from
    /// [`Self::candidates`] or [`Self::forced_moves`]. A loss is proved only once these lose too.
    fn omitted_moves(
        &self,
        _game: &G,
        _position: &G::Position,
        _searched: &[G::Move],
        _moves: &mut G::Moves,
    ) {
    }

    /// Whether listing these forced moves may have taken as long as thousands of nodes.
    #[inline(always)]
    fn was_slow_to_generate(&self, _moves: &[G::Move]) -> bool {
        false
    }

    /// Whether the opponent would be in a forced sequence if it were to move.
    #[inline(always)]
    fn is_threatened(&self, _game: &G, _position: &G::Position) -> bool {
        false
    }

    /// Appends the optional moves that are worth a try at the horizon, such as sacrifices.
    /// With [`Selectivity::Margins`], they must include all that force the reply.
    #[inline(always)]
    fn sharp_moves(&self, _game: &G, _position: &G::Position, _moves: &mut G::Moves) {}

    /// Whether exact knowledge covers this position.
    fn is_in_tables(&self, _game: &G, _position: &G::Position) -> bool {
        false
    }

    /// A draw, or a win or loss of at most `TABLE_WIN`, if a table holds the position, and is worth
    /// reading to save a search of `depth` plies.
    #[inline(always)]
    fn probe(&self, _game: &G, _position: &G::Position, _depth: i32) -> Option<Score> {
        None
    }

    /// Keeps the root moves worth searching, at least one. The others come back if these all lose.
    fn narrow_root(&self, _game: &G, _record: &Record<G>, _moves: &mut Vec<G::Move>) {}
}
