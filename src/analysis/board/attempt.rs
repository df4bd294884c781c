//! Finding a record's moves while they are hidden: a composition's, a puzzle's, or a game's.

use super::live_game::FORMAT_TAG;
use super::{Board, BoardError, MoveSquares};
use crate::TableValue;
use crate::pdn::{GameTree, NodeId, notes};
use crate::position::{Move, Position};
use crate::types::{Side, Square};

/// A set-up that lacks no more pieces than this is an opening, such as a ballot.
const MAX_MISSING_IN_OPENING: usize = 4;
/// A line of this many plies is a game, and one of a third as many if it has two named players.
const GAME_PLIES: usize = 60;

/// What became of a solver's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It is on the board, and the solution goes on with [`Attempt::reply`].
    Right,
    /// It is on the board, and ends the solution.
    Solved,
    /// The record lacks it, but it is as good, which solves the exercise. The board has not moved.
    AsGood,
    /// The board has not moved.
    Wrong,
}

/// A try at the moves that follow a [`Board`]'s cursor. It never changes the game. The front end
/// hides those moves, and gives it the board at each call.
///
/// ```
/// use damier::{Answer, Attempt, Board, PdnReader};
///
/// let text = "[GameType \"21\"] [FEN \"W:W31,27,19:B17,12,5\"] 1... 19-16 2. 12x19 27-23 *";
/// let mut board = Board::new(PdnReader::new(text.as_bytes()).next().expect("a record")?);
/// assert!(Attempt::is_exercise(board.game()));
/// let mut attempt = Attempt::start(&mut board);
/// let expected = [("19-15", Answer::Wrong), ("19-16", Answer::Right), ("27-23", Answer::Solved)];
/// for (text, answer) in expected {
///     let mv = board.position().parse_move(text)?;
///     assert_eq!(attempt.try_move(&mut board, mv, false)?, answer);
///     attempt.reply(&mut board);
/// }
/// assert!(attempt.is_solved(&board) && attempt.was_helped());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Attempt {
    start: NodeId,
    /// The solution's first move, and whether that is all of it.
    first: Option<NodeId>,
    is_one_move: bool,
    solver: Side,
    has_found_as_good: bool,
    was_helped: bool,
}

impl Attempt {
    /// Whether a record is a position to solve. A whole game is none, even if it starts from a FEN.
    pub fn is_exercise(game: &GameTree) -> bool {
        let (start, usual) = (game.position(game.root()), Position::new(game.game_type()));
        if start.fen() == usual.fen() || game.tag(FORMAT_TAG).is_some() {
            return false;
        }
        let is_opening = game.game_type().is_draughts()
            && start.pieces().count() + MAX_MISSING_IN_OPENING >= usual.pieces().count();
        let is_named = |side| game.name(side) != game.naming().side_name(side);
        let most = if Side::BOTH.into_iter().all(is_named) { GAME_PLIES / 3 } else { GAME_PLIES };
        game.tag("Difficulty").is_some() || (!is_opening && game.main_line().count() < most)
    }

    /// Starts at the cursor. If a set-up opens with a move marked `?` or `??`, the task is to punish
    /// that, so it is played first.
    pub fn start(board: &mut Board) -> Self {
        let game = board.game();
        let lead_in = match Vec::from_iter(game.main_line().take(2))[..] {
            [(first, _), _] if matches!(mark(game, first), "?" | "??") => Some(first),
            _ => None,
        };
        if let Some(node) = lead_in.filter(|_| game.has_set_up() && board.node() == game.root()) {
            board.go_to(node);
        }
        Self::expecting(board, board.game().next(board.node()), false)
    }

    /// Asks for one move that is better than the next: the first variation that starts with another.
    pub fn guess_better(board: &mut Board) -> Self {
        let (game, node) = (board.game(), board.node());
        let played = game.next(node).and_then(|next| game.move_to(next));
        let better = game.variations(node).iter().copied().find(|&it| game.move_to(it) != played);
        Self::expecting(board, better, true)
    }

    fn expecting(board: &mut Board, first: Option<NodeId>, is_one_move: bool) -> Self {
        board.cancel_pick();
        let (start, solver) = (board.node(), board.position().side_to_move());
        Self { start, first, is_one_move, solver, has_found_as_good: false, was_helped: false }
    }

    /// Whose moves are asked for.
    pub fn solver(&self) -> Side {
        self.solver
    }

    /// Where the solver's first move is made.
    pub fn start_node(&self) -> NodeId {
        self.start
    }

    /// Whether there has been a wrong move or a hint.
    pub fn was_helped(&self) -> bool {
        self.was_helped
    }

    /// The solution's next move. A diagram may have none at all.
    pub fn expected(&self, board: &Board) -> Option<Move> {
        board.game().move_to(self.next_node(board)?)
    }

    /// Whether the solver has come to the end.
    pub fn is_solved(&self, board: &Board) -> bool {
        self.has_found_as_good || (board.node() != self.start && self.expected(board).is_none())
    }

    /// Judges a move. The record's own is right, and so is a variation marked `!` or `!!`, which is
    /// then followed. `is_as_good` says whether tables or a search rate it with the expected move.
    pub fn try_move(
        &mut self,
        board: &mut Board,
        mv: Move,
        is_as_good: bool,
    ) -> Result<Answer, BoardError> {
        board.position().clone().play(mv)?;
        board.cancel_pick();
        let game = board.game();
        let is_praised = |&node: &NodeId| matches!(mark(game, node), "!" | "!!");
        let right = (self.next_node(board).into_iter())
            .chain(game.children(board.node()).filter(is_praised))
            .find(|&node| game.move_to(node) == Some(mv));
        Ok(if let Some(node) = right {
            board.go_to(node);
            if self.is_solved(board) { Answer::Solved } else { Answer::Right }
        } else if is_as_good {
            self.has_found_as_good = true;
            Answer::AsGood
        } else {
            self.was_helped = true;
            Answer::Wrong
        })
    }

    /// Whether a move wins, or saves a draw, as the expected one does. `table` is what
    /// [`Engine::table_moves`](crate::Engine::table_moves) says of the board's position.
    pub fn is_as_good_by_tables(
        &self,
        board: &Board,
        mv: Move,
        table: &[(Move, TableValue)],
    ) -> bool {
        let points = |wanted| match table.iter().find(|&&(mv, _)| Some(mv) == wanted)?.1 {
            TableValue::Win(_) => Some(2),
            TableValue::Loss(_) => Some(0),
            _ => Some(1),
        };
        let both = points(Some(mv)).zip(points(self.expected(board)));
        both.is_some_and(|(tried, expected)| tried > 0 && tried >= expected)
    }

    /// Plays the defender's move, and tells whether one was due.
    pub fn reply(&mut self, board: &mut Board) -> bool {
        let is_due = board.position().side_to_move() != self.solver;
        self.next_node(board).filter(|_| is_due).inspect(|&node| board.go_to(node)).is_some()
    }

    /// Highlights the square on which the expected move starts, and gives it.
    pub fn hint(&mut self, board: &mut Board) -> Option<Square> {
        let square = *MoveSquares::of(self.expected(board)?).clicks.first()?;
        board.set_hint(vec![square]);
        self.was_helped = true;
        Some(square)
    }

    /// Goes back to the solver's first move.
    pub fn restart(&mut self, board: &mut Board) {
        self.has_found_as_good = false;
        board.go_to(self.start);
    }

    fn next_node(&self, board: &Board) -> Option<NodeId> {
        let next = if board.node() == self.start {
            self.first
        } else {
            board.game().next(board.node()).filter(|_| !self.is_one_move)
        };
        next.filter(|&node| board.game().move_to(node).is_some())
    }
}

fn mark(game: &GameTree, node: NodeId) -> &str {
    notes::mark(game.notes(node)).unwrap_or_default()
}
