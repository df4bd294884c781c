//! A game as a client tells it in text, with what becomes of it after bad text.

use crate::Error;
use crate::position::{GameType, Move, Position};
use crate::types::GameResult;

/// What became of the last position that was sent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Legal,
    /// The mover sent an illegal move.
    Forfeited,
    /// The position could not be read.
    Unreadable,
}

pub struct Scoresheet {
    position: Position,
    standing: Standing,
    /// The text that gave the position, if text did. Clients send the whole game again and again,
    /// and only what is new is played.
    sent: Option<SentText>,
}

#[derive(Default)]
struct SentText {
    fen: Option<String>,
    moves: String,
    /// Where each move ends in `moves`.
    ends: Vec<usize>,
}

impl Scoresheet {
    pub fn new(game: GameType) -> Self {
        Self::of(Position::new(game))
    }

    pub fn of(position: Position) -> Self {
        Self { position, standing: Standing::Legal, sent: None }
    }

    pub fn game_type(&self) -> GameType {
        self.position.game_type()
    }

    /// The game as it stands, unless the last position could not be read.
    pub fn position(&self) -> Option<&Position> {
        (self.standing != Standing::Unreadable).then_some(&self.position)
    }

    /// The same, unless it is forfeit too.
    pub fn playable(&self) -> Option<&Position> {
        (self.standing == Standing::Legal).then_some(&self.position)
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        self.playable().map_or(Vec::new(), Position::legal_moves)
    }

    pub fn outcome(&self) -> Option<GameResult> {
        match self.standing {
            Standing::Legal => self.position.ending().map(|ending| ending.result()),
            Standing::Forfeited => Some(GameResult::win(!self.position.side_to_move())),
            Standing::Unreadable => None,
        }
    }

    pub fn lose_position(&mut self) {
        self.standing = Standing::Unreadable;
    }

    /// A FEN or else the start, then moves separated by blanks. A bad FEN leaves no position, and an
    /// illegal move forfeits the game.
    pub fn set_text(&mut self, fen: Option<&str>, moves: &str) -> Result<(), Error> {
        self.standing = Standing::Unreadable;
        if self.sent.as_ref().is_none_or(|sent| sent.fen.as_deref() != fen) {
            self.position = Position::starting_at(self.game_type(), fen)?;
            self.sent = Some(SentText { fen: fen.map(String::from), ..SentText::default() });
        }
        let (plies, length) = self.sent.as_ref().map_or((0, 0), |sent| sent.shared_with(moves));
        self.go_back_to(plies);
        self.standing = Standing::Forfeited;
        self.play_until_illegal(&moves[length..])?;
        self.standing = Standing::Legal;
        Ok(())
    }

    /// Plays on with moves separated by blanks: all of them, or none. The first replaces a hidden one.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        let Some(first) = moves.split_ascii_whitespace().next() else { return Ok(()) };
        match self.standing {
            Standing::Legal => {}
            Standing::Forfeited => return Err(Error::Forfeit { text: first.into() }),
            Standing::Unreadable => {
                return Err(Error::NoPosition { action: format!("play {first}") });
            }
        }
        let hidden = self.position.last_move().filter(|&last| last == Move::HIDDEN);
        let plies = self.position.plies() - usize::from(hidden.is_some());
        self.go_back_to(plies);
        let Err(error) = self.play_until_illegal(moves) else { return Ok(()) };
        self.go_back_to(plies);
        hidden.iter().try_for_each(|mv| self.play_until_illegal(&mv.to_string()))?;
        Err(error)
    }

    /// Takes back the last move, which may be the illegal one that forfeited the game.
    pub fn undo(&mut self) -> Result<(), Error> {
        match self.standing {
            Standing::Unreadable => return Err(Error::NoPosition { action: "undo".into() }),
            Standing::Forfeited => self.standing = Standing::Legal,
            Standing::Legal => {
                self.go_back_to(self.position.plies().checked_sub(1).ok_or(Error::NothingToUndo)?);
            }
        }
        Ok(())
    }

    fn play_until_illegal(&mut self, moves: &str) -> Result<(), Error> {
        for text in moves.split_ascii_whitespace() {
            self.position.play_text(text)?;
            if let Some(SentText { moves, ends, .. }) = &mut self.sent {
                moves.extend([if ends.is_empty() { "" } else { " " }, text]);
                ends.push(moves.len());
            }
        }
        Ok(())
    }

    fn go_back_to(&mut self, plies: usize) {
        while self.position.plies() > plies {
            self.position.undo();
        }
        if let Some(SentText { moves, ends, .. }) = &mut self.sent {
            ends.truncate(plies);
            moves.truncate(ends.last().copied().unwrap_or(0));
        }
    }
}

impl SentText {
    /// How many of the moves `other` begins with, and their length in bytes.
    fn shared_with(&self, other: &str) -> (usize, usize) {
        let shared = shared_length(self.moves.as_bytes(), other.as_bytes());
        let ends_word = |end| other.as_bytes().get(end).is_none_or(u8::is_ascii_whitespace);
        let last = self.ends.iter().rposition(|&end| end <= shared && ends_word(end));
        last.map_or((0, 0), |last| (last + 1, self.ends[last]))
    }
}

/// The length of the common prefix. Whole blocks are compared first, which is far faster.
fn shared_length(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 64;
    let blocks = left.chunks_exact(BLOCK).zip(right.chunks_exact(BLOCK));
    let start = BLOCK * blocks.take_while(|(left, right)| left == right).count();
    start + left[start..].iter().zip(&right[start..]).take_while(|(a, b)| a == b).count()
}
