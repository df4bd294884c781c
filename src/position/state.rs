//! A position of any game, with the moves that led to it.

use std::any::Any;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::sync::atomic::AtomicBool;

use super::referee::{self, BoardReferee, Referee, Start};
use super::{BoardGame, Ending, GameType, Move};
use crate::error::{Error, MoveFault};
use crate::games::draughts::notation::WrittenMove;
use crate::games::draughts::wide::Draughts;
use crate::games::draughts::{Variant, wide};
use crate::games::gomoku::{self, Gomoku};
use crate::games::rps::{Rounds, Tally};
use crate::search::perft::Cache;
use crate::types::{Game, Piece, Record, Side, Square};

/// The board, the mover, and the moves since the start, which the draw rules need. It prints as a
/// diagram. A call that fails changes nothing.
///
/// ```
/// use damier::{GameType, Piece, Position, Side};
///
/// let mut position = Position::new("tictactoe".parse()?);
/// let centre = position.parse_move("b2")?;
/// position.play(centre)?;
/// assert_eq!((position.side_to_move(), position.legal_moves().len()), (Side::Second, 8));
/// assert_eq!(Vec::from_iter(position.pieces()), [(centre.path()[0], Piece::Mark(Side::First))]);
/// assert_eq!(Piece::Mark(Side::First).side(), Some(Side::First));
/// assert_eq!(position.fen().as_deref(), Some("3/1x1/3 o"));
///
/// let kept = position.clone();
/// assert_eq!(position.undo(), Some(centre));
/// assert!(kept.history().eq([centre]) && kept.start() == position);
/// assert_eq!(kept.game_type().to_string(), "tictactoe");
/// # Ok::<(), damier::Error>(())
/// ```
pub struct Position {
    game: GameType,
    referee: Box<dyn Referee>,
    /// Whether the start was given, even if it is the usual one.
    is_set_up: bool,
    /// A hash of the game at its start, then one of the whole game so far after each move.
    trail: Vec<u64>,
}

/// Stands for one moment of one game, so that a later position can tell if it came by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    /// The moves played until then.
    pub plies: usize,
    hash: u64,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Position {
    /// The game's usual start.
    pub fn new(game: GameType) -> Self {
        Self::starting_at(game, None).expect("every game has a start")
    }

    /// A start of one's own, in the game's notation for positions.
    pub fn from_fen(game: GameType, fen: &str) -> Result<Self, Error> {
        Self::starting_at(game, Some(fen))
    }

    /// A start of one's own, from its pieces.
    ///
    /// ```
    /// use damier::{GameType, Piece, Position, Side, Square};
    ///
    /// let pieces = [(Square { file: 0, rank: 0 }, Piece::King(Side::Second))];
    /// let position = Position::from_pieces(GameType::default(), Side::First, &pieces)?;
    /// assert_eq!(position.fen().as_deref(), Some("W:W:BK46"));
    /// # Ok::<(), damier::Error>(())
    /// ```
    pub fn from_pieces(
        game: GameType,
        mover: Side,
        pieces: &[(Square, Piece)],
    ) -> Result<Self, Error> {
        let referee = referee::start(game.family(), Start::Pieces(mover, pieces))?;
        Ok(Self::with_referee(game, referee, true))
    }

    /// Whose rules apply.
    pub fn game_type(&self) -> GameType {
        self.game
    }

    /// The mover.
    pub fn side_to_move(&self) -> Side {
        self.referee.side()
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.referee.piece_at(square)
    }

    /// Every piece with its square, in the order of [`GameType::squares`].
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.game.squares().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The mover's moves. A draw by repetition or by a move count does not remove them.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.referee.legal_moves()
    }

    /// The legal move that `text` names, in any spelling that the protocol takes.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        self.referee.parse_move(text)
    }

    /// Plays a move, if it is legal here.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        self.referee.play(mv)?;
        self.trail.push(hash((self.trail.last(), mv)));
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.last_move()?;
        self.referee.undo();
        self.trail.pop();
        Some(last)
    }

    /// The moves since the start.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.history_from(0)
    }

    /// The position before all of [`Self::history`].
    pub fn start(&self) -> Self {
        self.after(0)
    }

    /// Why the game is over, or `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.referee.ending()
    }

    /// The board and the mover as a FEN. Rock-paper-scissors has none.
    pub fn fen(&self) -> Option<String> {
        self.referee.fen()
    }

    /// A hash of all that decides the legal moves, whatever led here: equal keys in one game mean a
    /// repetition. It may differ between releases, and is always 0 in rock-paper-scissors.
    pub fn key(&self) -> u64 {
        self.referee.key()
    }

    /// In `polish`, the opponent's pieces that the mover may huff.
    pub fn huffable(&self) -> Vec<Square> {
        let Some((game, record)) = self.board::<Draughts>() else { return Vec::new() };
        let squares = record.position().huffable().squares();
        squares.map(|square| game.variant().on_board(square)).collect()
    }

    /// In `renju` with Black to move, the empty squares on which Black may not play.
    pub fn forbidden_points(&self) -> Vec<Square> {
        let Some((game, record)) = self.board::<Gomoku>() else { return Vec::new() };
        game.forbidden_points(record.position()).into_iter().map(gomoku::square_of).collect()
    }

    /// A side's rounds so far, in rock-paper-scissors.
    pub fn tally(&self, side: Side) -> Option<Tally> {
        self.rounds().map(|rounds| rounds.tally(side))
    }

    /// The move-count rule that draws the game here, in words that follow "drawn by".
    pub fn draw_rule(&self) -> Option<String> {
        let (game, record) = self.board::<Draughts>()?;
        game.variant().count_rule(record.position()).filter(|_| game.has_moves(record.position()))
    }

    /// A FEN, or else the usual start.
    pub fn starting_at(game: GameType, fen: Option<&str>) -> Result<Self, Error> {
        let referee = referee::start(game.family(), fen.map_or(Start::Usual, Start::Fen))?;
        Ok(Self::with_referee(game, referee, fen.is_some()))
    }

    /// The FEN of the start, if that was given.
    pub fn start_fen(&self) -> Option<String> {
        if self.is_set_up { self.start().fen() } else { None }
    }

    /// How many moves [`Self::history`] has.
    pub fn plies(&self) -> usize {
        self.trail.len() - 1
    }

    /// The move that led here.
    pub fn last_move(&self) -> Option<Move> {
        self.history().next_back()
    }

    /// The history without its first so many moves.
    pub fn history_from(
        &self,
        ply: usize,
    ) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        (ply..self.plies()).map(|ply| self.referee.move_at(ply))
    }

    /// This game as it stood after so many moves.
    pub fn after(&self, plies: usize) -> Self {
        let mut earlier = self.clone();
        while earlier.plies() > plies {
            earlier.undo();
        }
        earlier
    }

    /// Reads a move and plays it.
    pub fn play_text(&mut self, text: &str) -> Result<Move, Error> {
        let mv = self.parse_move(text)?;
        self.play(mv).map(|()| mv)
    }

    /// The moment after so many of the moves, or after all of them if there are fewer.
    pub fn checkpoint(&self, plies: usize) -> Checkpoint {
        let plies = plies.min(self.plies());
        Checkpoint { plies, hash: self.trail[plies] }
    }

    /// Whether this game came by that moment, with the same start and moves.
    pub fn passes_through(&self, checkpoint: Checkpoint) -> bool {
        self.trail.get(checkpoint.plies) == Some(&checkpoint.hash)
    }
}

/// What only Damier's own front ends and players need.
impl Position {
    pub(crate) fn of_draughts(variant: &'static Variant, start: wide::Position) -> Self {
        let referee = BoardReferee { game: variant.game(), record: Record::new(start) };
        Self::with_referee(GameType::draughts(variant), Box::new(referee), true)
    }

    fn with_referee(game: GameType, referee: Box<dyn Referee>, is_set_up: bool) -> Self {
        Self { game, trail: vec![hash((game, referee.key()))], referee, is_set_up }
    }

    /// The history with blanks between its moves, as files and wires have it.
    pub(crate) fn history_text(&self) -> String {
        Vec::from_iter(self.history().map(|mv| mv.to_string())).join(" ")
    }

    /// The legal move of draughts that fits what was written.
    pub(crate) fn find_move(&self, written: &WrittenMove) -> Result<Move, Error> {
        let not_draughts = || Error::illegal(written.to_string(), MoveFault::OtherPosition);
        let (game, record) = self.board::<Draughts>().ok_or_else(not_draughts)?;
        let mv = game.variant().find_move(record.position(), written, written)?;
        Ok(game.export(record.position(), mv))
    }

    /// The game in its own types, if it is a `G`.
    pub(crate) fn board<G: BoardGame>(&self) -> Option<(&G, &Record<G>)> {
        let BoardReferee { game, record } = (&*self.referee as &dyn Any).downcast_ref()?;
        Some((game, record))
    }

    /// The match, if it is rock-paper-scissors.
    pub(crate) fn rounds(&self) -> Option<&Rounds> {
        (&*self.referee as &dyn Any).downcast_ref()
    }

    /// Counts the lines of `depth` plies from here, or gives `None` once stopped.
    pub(crate) fn perft(
        &self,
        depth: u32,
        cache: Option<&Cache>,
        stop: &AtomicBool,
    ) -> Option<u64> {
        self.referee.perft(depth, cache, stop)
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { referee: self.referee.boxed_clone(), trail: self.trail.clone(), ..*self }
    }
}

/// The same game, board and history.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game && self.fen() == other.fen() && self.history().eq(other.history())
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.game, self.key(), self.plies()).hash(state);
    }
}

/// No line has a trailing blank.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.referee.diagram())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (out.debug_struct("Position").field("game", &self.game))
            .field("start", &self.start_fen())
            .field("history", &Vec::from_iter(self.history()))
            .finish()
    }
}
