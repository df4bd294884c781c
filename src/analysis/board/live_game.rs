//! A game in play: its clocks, take-backs, and the ways in which it can end.

use std::collections::HashMap;
use std::time::Duration;

use super::clock::{elapsed_time, elapsed_time_note};
use super::{Board, BoardError, DrawAnswer, EndReason, Outcome, Pick, TimeControl};
use crate::pdn::{GameTree, NodeId};
use crate::position::{Move, Position};
use crate::types::{Evaluation, GameResult, Side, Square};

/// Marks a game as played on one of Damier's boards, and gives the version of its tags.
pub(super) const FORMAT_TAG: &str = "DamierFormat";
const FORMAT: &str = "1";
/// For so long the engine declines a draw in a level position.
const EARLY_PLIES: usize = 40;

/// A move of [`LiveGame::line`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedMove {
    /// The node that it leads to.
    pub node: NodeId,
    /// The move.
    pub mv: Move,
    /// Who made it.
    pub mover: Side,
    /// How long it took. A move of a given opening has no time, and earns no increment.
    pub spent: Option<Duration>,
}

/// A game in play, of any kind. The caller seats the players, and tells it how time passes. Moves
/// that are taken back can be redone, and stay in the record as variations.
///
/// ```
/// use std::time::Duration;
/// use damier::{EndReason, GameType, LiveGame, Position, Side};
///
/// let start = Position::new(GameType::default());
/// let mut game = LiveGame::new(&start, Some("60+1".parse()?));
/// game.tick(Duration::from_secs(5));
/// game.play(start.parse_move("32-28")?)?;
/// assert_eq!(game.time(Side::First), Duration::from_secs(56));
///
/// game.tick(Duration::from_secs(60));
/// assert_eq!(game.outcome().map(|outcome| outcome.reason), Some(EndReason::Time));
/// assert_eq!(LiveGame::resume(game.record(), game.time_control())?.outcome(), game.outcome());
/// # Ok::<(), damier::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LiveGame {
    board: Board,
    /// The end of the line in play. The board's cursor is there, unless moves were taken back.
    end: NodeId,
    /// How the players or the clock ended that line.
    termination: Option<Outcome>,
    time_control: Option<TimeControl>,
    /// The time used so far on the next move.
    running: Duration,
    /// The exact times of the moves played here. The record has them only to a tenth of a second.
    spent: HashMap<NodeId, Duration>,
}

impl LiveGame {
    /// A new game. The position's history is its opening.
    pub fn new(start: &Position, time_control: Option<TimeControl>) -> Self {
        Self::starting_with(GameTree::new(start), time_control)
    }

    /// A new game that goes on from a board's cursor, with the same names for its squares.
    pub fn from_board(board: &Board, time_control: Option<TimeControl>) -> Self {
        let position = board.position();
        let mut game = GameTree::new(position);
        if game.naming() != board.naming() {
            game = board.game().with_start(&position.start());
            position.history().fold(game.root(), |node, mv| game.follow(node, mv));
        }
        Self::starting_with(game, time_control)
    }

    /// Takes up a record at the end of its main line. If it was played elsewhere, that stays its main
    /// line, and other moves become variations.
    pub fn resume(record: GameTree, time_control: Option<TimeControl>) -> Result<Self, BoardError> {
        if record.tag(FORMAT_TAG).is_some_and(|format| format != FORMAT) {
            return Err(BoardError::NewerFormat);
        }
        Ok(Self::at_end_of(record, time_control))
    }

    fn starting_with(mut game: GameTree, time_control: Option<TimeControl>) -> Self {
        game.set_tag(FORMAT_TAG, FORMAT);
        Self::at_end_of(game, time_control)
    }

    fn at_end_of(record: GameTree, time_control: Option<TimeControl>) -> Self {
        let termination = Outcome::read(&record);
        let end = end_of_line(&record, record.root());
        let mut board = Board::new(record);
        board.show(end);
        let (running, spent) = (Duration::ZERO, HashMap::new());
        Self { board, end, termination, time_control, running, spent }
    }

    /// The position, the move being made, and the game so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether it was resumed from a record that none of Damier's boards has written.
    pub fn is_from_elsewhere(&self) -> bool {
        self.board.game().tag(FORMAT_TAG).is_none()
    }

    /// As [`Board::pick`], unless the game is over.
    pub fn pick(&mut self, square: Square) -> Result<Pick, BoardError> {
        self.refuse_if_over()?;
        self.board.pick(square)
    }

    /// As [`Board::enter`], unless the game is over.
    pub fn enter(&mut self, text: &str) -> Result<Pick, BoardError> {
        self.refuse_if_over()?;
        self.board.enter(text)
    }

    /// As [`Board::cancel_pick`].
    pub fn cancel_pick(&mut self) {
        self.board.cancel_pick();
    }

    /// As [`Board::set_hint`].
    pub fn set_hint(&mut self, squares: Vec<Square>) {
        self.board.set_hint(squares);
    }

    /// Plays a move, and starts the other clock.
    pub fn play(&mut self, mv: Move) -> Result<(), BoardError> {
        self.refuse_if_over()?;
        self.board.position().clone().play(mv)?;
        let (parent, spent) = (self.board.node(), std::mem::take(&mut self.running));
        let node = if self.is_from_elsewhere() {
            self.game_mut().follow(parent, mv)
        } else {
            let game = self.game_mut();
            let node = game.continue_with(parent, mv);
            game.notes_mut(node).push(elapsed_time_note(spent));
            node
        };
        self.spent.insert(node, spent);
        (self.end, self.termination) = (end_of_line(self.board.game(), node), None);
        self.board.step_to(node);
        Ok(())
    }

    /// Takes back one move with its time, and tells whether there was one. A throw that has been seen
    /// cannot be taken back.
    pub fn take_back(&mut self) -> bool {
        let has_moved = !self.board.naming().game.is_simultaneous() && self.board.back();
        if has_moved {
            self.running = Duration::ZERO;
        }
        has_moved
    }

    /// Plays again the move that was taken back last, and tells whether there was one.
    pub fn redo(&mut self) -> bool {
        let (game, node) = (self.board.game(), self.board.node());
        let Some(next) = game.ancestors(self.end).find(|&it| game.parent(it) == Some(node)) else {
            return false;
        };
        self.board.step_to(next);
        self.running = Duration::ZERO;
        true
    }

    /// The moves played, then those that were taken back.
    pub fn line(&self) -> Vec<PlayedMove> {
        let game = self.board.game();
        let mut mover = game.position(game.root()).side_to_move();
        let mut line = Vec::new();
        for node in Vec::from_iter(game.ancestors(self.end)).into_iter().rev() {
            let Some(mv) = game.move_to(node) else { continue };
            let exact = self.spent.get(&node).copied();
            let spent = exact.or_else(|| game.notes(node).iter().find_map(elapsed_time));
            line.push(PlayedMove { node, mv, mover, spent });
            mover = !mover;
        }
        line
    }

    /// How many moves of [`Self::line`] are on the board.
    pub fn ply(&self) -> usize {
        self.board.position().plies()
    }

    /// Whether no move waits to be redone.
    pub fn is_at_end(&self) -> bool {
        self.board.node() == self.end
    }

    /// Whether a move has been timed. Until then a person's clock need not run.
    pub fn has_started(&self) -> bool {
        self.spent.contains_key(&self.end) || self.line().iter().any(|it| it.spent.is_some())
    }

    /// The clock, if there is one.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.time_control
    }

    /// Changes the clock. The time used so far counts on the new one.
    pub fn set_time_control(&mut self, time_control: Option<TimeControl>) {
        self.time_control = time_control;
    }

    /// Runs the mover's clock, which may end the game.
    pub fn tick(&mut self, elapsed: Duration) {
        if self.outcome().is_some() {
            return;
        }
        self.running += elapsed;
        let mover = self.board.position().side_to_move();
        if self.time_control.is_some() && self.is_at_end() && self.time(mover).is_zero() {
            self.terminate(GameResult::win(!mover), EndReason::Time);
        }
    }

    /// The time left on a side's clock, or the time that it has used if there is no clock.
    pub fn time(&self, side: Side) -> Duration {
        let played = self.line().into_iter().take(self.ply()).filter(|it| it.mover == side);
        let times = Vec::from_iter(played.filter_map(|it| it.spent));
        let mut used: Duration = times.iter().sum();
        if side == self.board.position().side_to_move() {
            used += self.running;
        }
        self.time_control.map_or(used, |TimeControl { base, increment }| {
            (base + increment * times.len() as u32).saturating_sub(used)
        })
    }

    /// How the game has ended, if it has in the position on the board.
    pub fn outcome(&self) -> Option<Outcome> {
        let terminated = self.termination.filter(|_| self.is_at_end());
        terminated.or_else(|| Outcome::by_rules(self.board.position()))
    }

    /// Fails if the game can be neither resigned nor drawn now.
    pub fn check_can_concede(&self) -> Result<(), BoardError> {
        self.refuse_if_over()?;
        if self.is_at_end() { Ok(()) } else { Err(BoardError::NotAtEnd) }
    }

    /// Ends the game as a loss for this side.
    pub fn resign(&mut self, loser: Side) -> Result<(), BoardError> {
        self.check_can_concede()?;
        self.terminate(GameResult::win(!loser), EndReason::Resignation);
        Ok(())
    }

    /// Ends the game as a draw.
    pub fn agree_draw(&mut self) -> Result<(), BoardError> {
        self.check_can_concede()?;
        self.terminate(GameResult::Draw, EndReason::Agreement);
        Ok(())
    }

    /// Whether the engine takes a draw, given what a search at full strength makes of the position
    /// for the player who offers it.
    pub fn draw_answer(&self, offerer: Evaluation) -> DrawAnswer {
        let is_early = self.ply() < EARLY_PLIES && !self.board.game().has_set_up();
        DrawAnswer::to_offer(offerer, is_early)
    }

    /// Sets a tag of the record, such as `Date`.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.game_mut().set_tag(name, value);
    }

    /// Names a player in the record.
    pub fn set_player(&mut self, side: Side, name: &str) {
        self.game_mut().set_player(side, name);
    }

    /// The game to save. One from elsewhere keeps its main line, and any result that it has.
    pub fn record(&self) -> GameTree {
        if !self.is_from_elsewhere() {
            return self.record_as_played();
        }
        let mut record = self.board.game().clone();
        let is_own_result = record.result().is_none() && self.end == record.last_node();
        if let Some(outcome) = self.final_outcome().filter(|_| is_own_result) {
            record.set_result(Some(outcome.result));
        }
        record
    }

    /// The game with [`Self::line`] as its main line, wherever it came from. [`Self::resume`] gives
    /// this game again, but for a throw that has not been answered, which is secret.
    pub fn record_as_played(&self) -> GameTree {
        let (game, outcome) = (self.board.game(), self.final_outcome());
        let mut record = game.clone();
        game.ancestors(self.end).for_each(|node| record.promote_fully(node));
        if game.game_type().is_simultaneous() && self.ply() % 2 == 1 {
            record.remove(self.end);
        }
        record.set_tag(FORMAT_TAG, FORMAT);
        Outcome::write(outcome, &mut record);
        record
    }

    /// The outcome at the end of the line, even while an earlier position is shown.
    fn final_outcome(&self) -> Option<Outcome> {
        if self.is_at_end() {
            return self.outcome();
        }
        self.termination.or_else(|| Outcome::by_rules(&self.board.game().position(self.end)))
    }

    fn refuse_if_over(&self) -> Result<(), BoardError> {
        if self.outcome().is_some() { Err(BoardError::GameOver) } else { Ok(()) }
    }

    fn terminate(&mut self, result: GameResult, reason: EndReason) {
        self.termination = Some(Outcome { result, reason });
        self.board.cancel_pick();
        self.board.revision += 1;
    }

    fn game_mut(&mut self) -> &mut GameTree {
        self.board.revision += 1;
        &mut self.board.game
    }
}

fn end_of_line(game: &GameTree, node: NodeId) -> NodeId {
    game.line_after(node).last().map_or(node, |(end, _)| end)
}
