//! What the rules can find wrong with a board, a position or a move. Squares and moves are named
//! as the game writes them.

use crate::types::{Side, Square, UnknownSquare};

/// Why a family of games has no such board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeFault {
    /// The name does not have this form.
    #[error("write {0}")]
    Syntax(&'static str),
    /// The board is empty, or too large.
    #[error("a board has 1 to {max} rows and 1 to {max} columns, not {rows}x{columns}")]
    Board {
        /// As asked for.
        rows: usize,
        /// As asked for.
        columns: usize,
        /// The longest side that the family allows.
        max: usize,
    },
    /// The board is too small or too large for gomoku.
    #[error("a gomoku board has 5 to 20 rows and columns, not {rows}x{columns}")]
    GomokuBoard {
        /// As asked for.
        rows: usize,
        /// As asked for.
        columns: usize,
    },
    /// The line that wins is empty, or does not fit on the board.
    #[error("a line on this board has 1 to {max} cells, not {length}")]
    Line {
        /// As asked for.
        length: usize,
        /// The board's longer side.
        max: usize,
    },
    /// The rounds of rock-paper-scissors are not from 1 to this many.
    #[error("rps-ROUNDS takes 1 to {0}")]
    Rounds(usize),
}

/// Why a FEN or a list of pieces is no position.
///
/// ```
/// use damier::{Error, FenFault, GameType, Position};
///
/// let error = Position::from_fen(GameType::default(), "W:W3:B20").unwrap_err();
/// assert_eq!(error, Error::BadFen(FenFault::ManOnCrowningRow("3".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenFault {
    /// It does not have the form of this game's FEN, as this text says.
    #[error("{0}")]
    Syntax(String),
    /// A square is off the board.
    #[error(transparent)]
    UnknownSquare(#[from] UnknownSquare),
    /// This square has two pieces.
    #[error("square {0} is named twice")]
    RepeatedSquare(String),
    /// The man on this square would be a king.
    #[error("the man on {0} is on its crowning row (a king is written K{0})")]
    ManOnCrowningRow(String),
    /// This square is open to a huff, but holds no piece of the side that has just moved.
    #[error("the opponent has no piece to huff on {0}")]
    NothingToHuff(String),
    /// A Frisian king's count of moves does not fit the pieces, as this text says.
    #[error("{0}")]
    KingCount(String),
    /// Both sides have won in this m,n,k position.
    #[error("both x and o have a line in {0}")]
    TwoWinners(String),
    /// A listed piece is on a light square, or off the board.
    #[error("no piece can stand on {0}")]
    UnplayableSquare(Square),
    /// The piece listed on this square is of another game.
    #[error("the piece on {0} is of another game")]
    ForeignPiece(Square),
    /// Rock-paper-scissors was given this set-up.
    #[error("rps takes startpos and the throws so far, not {0}")]
    NoSetUps(String),
}

/// Why a move cannot be read or played. A list of moves has the first dozen, then how many more
/// there are.
///
/// ```
/// use damier::{Error, GameType, MoveFault, Position};
///
/// let position = Position::from_fen(GameType::default(), "W:W28,50:B23")?;
/// let Err(Error::IllegalMove { reason, .. }) = position.parse_move("50-45") else { panic!() };
/// assert_eq!(reason, MoveFault::MustCapture(vec!["28x19".into()]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveFault {
    /// It is no move of this game. This text says how one is written.
    #[error("{0}")]
    Syntax(String),
    /// A square of draughts is off the board.
    #[error(transparent)]
    UnknownSquare(#[from] UnknownSquare),
    /// A cell lies beyond this one, the board's last.
    #[error("the board runs from a1 to {0}")]
    OffBoard(Square),
    /// No move is left.
    #[error("the game is over")]
    GameOver,
    /// The [`Move`](crate::Move) is of another position or game.
    #[error("it belongs to another position")]
    OtherPosition,
    /// The mover has no piece where the move starts.
    #[error("{mover} is to move, and has no piece on {square}")]
    NoPiece {
        /// `White` or `Black`.
        mover: &'static str,
        /// Where the move starts.
        square: String,
    },
    /// It takes nothing, and one of these captures is compulsory.
    #[error("a capture is compulsory: {}", .0.join(" or "))]
    MustCapture(Vec<String>),
    /// It is a capture, but the rules ask for one of these.
    #[error("the capture must be {}", .0.join(" or "))]
    WrongCapture(Vec<String>),
    /// It is none of these, the legal moves.
    #[error("the move must be {}", .0.join(" or "))]
    NoSuchMove(Vec<String>),
    /// The piece on this square has no move.
    #[error("the piece on {0} cannot move")]
    Blocked(String),
    /// The piece has moves, but not this one.
    #[error("the piece on {square} can only play {}", moves.join(" or "))]
    WrongDestination {
        /// Where the move starts.
        square: String,
        /// The piece's moves.
        moves: Vec<String>,
    },
    /// The Frisian king on this square may make no fourth quiet move in a row.
    #[error("the king on {0} has made three moves in a row")]
    KingMustRest(String),
    /// This square holds no piece that shirked a capture.
    #[error("no piece on {0} can be huffed")]
    NothingToHuff(String),
    /// The huff on this square is not of the last piece, and so is no whole move.
    #[error("a move must follow the huff, after h{0}/")]
    LoneHuff(String),
    /// The cell holds this mark, `x` or `o`.
    #[error("{0} has taken that cell")]
    Taken(char),
    /// In renju, Black would make this shape.
    #[error("Black may not make {0}")]
    Forbidden(ForbiddenShape),
    /// A domino lies on this cell.
    #[error("{0} is covered")]
    Covered(Square),
    /// The cells are no domino of this side, the mover.
    #[error("{}", match .0 {
        Side::First => "Vertical covers a cell and the one above it",
        Side::Second => "Horizontal covers two cells side by side",
    })]
    WrongDomino(Side),
    /// All of so many rounds have been played.
    #[error("the match ended with round {0}")]
    MatchOver(usize),
    /// A throw follows a hidden one.
    #[error("? can only be the last throw")]
    AfterHiddenThrow,
    /// The second player's throw is hidden.
    #[error("only p1's throw can be hidden")]
    HiddenReply,
    /// The move came over a wire that numbers the squares in its own way.
    #[error("{fault} (it was sent as {sent})")]
    SentAs {
        /// What is wrong, with the game's own names for the squares.
        fault: Box<MoveFault>,
        /// The move on the wire.
        sent: String,
    },
}

/// What Black may not make in renju, unless the same stone makes five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ForbiddenShape {
    /// Six or more in a line.
    #[error("six or more in a line")]
    Overline,
    /// Two fours with one stone.
    #[error("two fours with one stone")]
    DoubleFour,
    /// Two open threes with one stone.
    #[error("two open threes with one stone")]
    DoubleThree,
}

impl From<FenFault> for super::Error {
    fn from(fault: FenFault) -> Self {
        Self::BadFen(fault)
    }
}
