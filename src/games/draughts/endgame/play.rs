//! What the tables tell the search: scores in the tree, and the right moves at the root.

use std::cmp::Ordering;
use std::fmt;

use super::repetition::Detours;
use super::{Tables, Value, fresh, plies_left};
use crate::games::draughts::board::row;
use crate::games::draughts::draw::FORCADA_PLIES;
use crate::games::draughts::{Bitboard, Draughts, Goal, Move, Position};
use crate::types::score::{DRAW, TABLE_WIN};
use crate::types::{Game, GameResult, Score, Side};

/// Until kings have made this many plies in a row, the search may take a longer way to win. Each
/// later move shortens the win, so no position can occur a third time.
const FREE_PLIES: usize = 3;

/// What the endgame tables promise the player of a move, with the move counts as they stand.
///
/// ```
/// use damier::TableValue;
///
/// assert_eq!(TableValue::Win(9).to_string(), "wins in 9");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableValue {
    /// A win, with the plies until the game ends or the move count starts again.
    Win(usize),
    /// A win in theory, which a move-count rule makes a draw.
    LateWin,
    /// A draw.
    Draw,
    /// A loss in theory, which a move-count rule makes a draw.
    LateLoss,
    /// A loss, with its plies as for a win.
    Loss(usize),
}

impl fmt::Display for TableValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&match self {
            Self::Win(plies) => format!("wins in {plies}"),
            Self::LateWin => "wins too late".into(),
            Self::Draw => "draws".into(),
            Self::LateLoss => "draws by a move count".into(),
            Self::Loss(plies) => format!("loses in {plies}"),
        })
    }
}

impl Tables {
    /// Every move with its value, best first, if the tables hold them all.
    pub fn verdicts(&self, position: &Position) -> Option<Vec<(Move, TableValue)>> {
        let moves = Draughts(self.variant).moves(position);
        let mut valued = Vec::from_iter(
            self.move_values(position, &moves)?.into_iter().zip(moves.iter().copied()),
        );
        valued.sort_by_key(|&(value, _)| std::cmp::Reverse(value));
        let left = plies_left(self.variant, position);
        let table_value = |value: Value| match (value.in_theory(), value.within(left).is_ne()) {
            (Ordering::Greater, true) => TableValue::Win(value.plies()),
            (Ordering::Greater, false) => TableValue::LateWin,
            (Ordering::Equal, _) => TableValue::Draw,
            (Ordering::Less, false) => TableValue::LateLoss,
            (Ordering::Less, true) => TableValue::Loss(value.plies()),
        };
        Some(valued.into_iter().map(|(value, mv)| (mv, table_value(value))).collect())
    }

    pub(super) fn move_values(&self, position: &Position, moves: &[Move]) -> Option<Vec<Value>> {
        if !self.may_hold(position) || position.enemy().is_empty() || self.may_gain_time(position) {
            return None;
        }
        // A game that goes on past the long diagonal's count has a referee who does not keep it.
        let fresh = if position.is_past_diagonal_count() {
            position.without_history()
        } else {
            fresh(position)
        };
        moves.iter().map(|&mv| self.move_value(&fresh, mv)).collect()
    }

    /// Whether a win that is too long for the count of king moves may still be reached by starting
    /// the *forçada*, which replaces that count. Only a search can tell.
    fn may_gain_time(&self, position: &Position) -> bool {
        self.variant.forcada_kings(position).is_some()
            && self.variant.king_plies_left(position).is_some_and(|left| left < FORCADA_PLIES)
    }

    /// The result with best play, move-count rules aside.
    pub fn outcome(&self, position: &Position) -> Option<GameResult> {
        Some(match self.value(position)?.in_theory() {
            Ordering::Greater => GameResult::win(position.side()),
            Ordering::Equal => GameResult::Draw,
            Ordering::Less => GameResult::win(!position.side()),
        })
    }

    /// The score of a position that [`Self::may_hold`] accepts, with its clock as it stands.
    /// Captures and finished games are left to the search, which then sees where a game ends. So
    /// are the wins and losses of outdated tables.
    #[inline(never)]
    pub fn score(&self, position: &Position) -> Option<Score> {
        if position.own().is_empty() || position.enemy().is_empty() || self.must_capture(position) {
            return None;
        }
        let (mut value, table) = self.entry(position)?;
        if !value.is_in_time() {
            // The tables count king moves even where the rules do not.
            let is_uncounted = self.is_saturated || self.variant.is_too_full_to_count(position);
            let may_be_won = value != Value::DRAW && is_uncounted;
            return if may_be_won { None } else { Some(DRAW) };
        }
        if self.may_gain_time(position) {
            return None;
        }
        let left = plies_left(self.variant, position);
        if value.plies() == 0 && !Draughts(self.variant).has_moves(position) {
            return None;
        }
        if position.has_diagonal_count() || (value == Value::LOST && left < table.longest_loss()) {
            value = self.value(position)?;
        }
        Some(match value.within(left) {
            Ordering::Equal => DRAW,
            _ if self.is_outdated(position.occupied().count()) => return None,
            Ordering::Greater => TABLE_WIN - self.work_left(position, position.side()),
            Ordering::Less => self.work_left(position, !position.side()) - TABLE_WIN,
        })
    }

    /// A guess, from 0 to 300, at how far the end is. It only ranks wins among themselves.
    fn work_left(&self, position: &Position, winner: Side) -> Score {
        let last_row = self.variant.board.size - 1;
        let to_go = |at| if winner == Side::First { row(at) } else { last_row - row(at) };
        let steps: Score = position.men(winner).squares().map(|at| Score::from(to_go(at))).sum();
        let count = |set: Bitboard| set.count() as Score;
        if self.variant.goal == Goal::NoMove {
            return 24 * count(position.pieces(winner)) + 2 * steps;
        }
        let defence = 16 * count(position.pieces(!winner)) + 8 * count(position.kings(!winner));
        defence + 2 * steps + 20 * (7 - count(position.pieces(winner))).min(6)
    }

    /// Keeps the moves with the best result under the clock. Where the clock matters, it keeps only
    /// the quickest wins or the slowest losses. Among draws it prefers what wins in theory.
    ///
    /// The `repeated` positions would draw the game if they came again.
    pub fn narrow(&self, position: &Position, repeated: &[Position], moves: &mut Vec<Move>) {
        let Some(values) = self.move_values(position, moves) else { return };
        let Some(&best) = values.iter().max() else { return };
        let left = plies_left(self.variant, position);
        if !repeated.is_empty()
            && best.within(left).is_ne()
            && let Some(kept) = Detours::new(self, repeated).best(position, moves, &values)
        {
            *moves = kept;
            return;
        }
        let has_time_to_spare = position.king_plies() < FREE_PLIES
            && self.variant.ending_plies_left(position).is_none();
        // The quickest win of an outdated table may be one that the rules spoil.
        let is_unsure = self.is_outdated(position.occupied().count());
        let is_free = best.within(left).is_ne() && (has_time_to_spare || is_unsure);
        let is_kept =
            |value: Value| value == best || (is_free && value.within(left) == best.within(left));
        let mut values = values.into_iter();
        moves.retain(|_| values.next().is_some_and(is_kept));
    }
}
