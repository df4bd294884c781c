//! DXP's seven messages, and their printer.

use std::fmt::{self, Display};
use std::time::Duration;

use crate::protocol::squares::{WireMove, WirePosition};
use crate::types::Side;

/// The most characters in a message, without the NUL that ends it.
pub const MAX_LENGTH: usize = 127;
pub const NAME_WIDTH: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    GameRequest(GameRequest),
    GameAccept {
        name: String,
        answer: Acceptance,
    },
    Move {
        seconds: u16,
        mv: WireMove,
    },
    /// `stop` asks for no further game.
    GameEnd {
        reason: EndReason,
        stop: bool,
    },
    Chat(String),
    /// Asks to go back to before `mover` made move `number`. A game's first move is number 1.
    BackRequest {
        number: u16,
        mover: Side,
    },
    BackAccept(TakeBack),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRequest {
    pub name: String,
    /// The side of whoever receives the request. The first is White.
    pub follower: Side,
    /// Each player's time for `moves` moves. It travels as minutes in three characters.
    pub time: Duration,
    /// Zero is no limit.
    pub moves: u16,
    /// `None` is the usual start.
    pub setup: Option<WirePosition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Acceptance {
    Accepted = 0,
    WrongVersion = 1,
    NotThisGame = 2,
    NoGames = 3,
}

/// The result as its sender sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndReason {
    Unknown = 0,
    SenderLoses = 1,
    Draw = 2,
    SenderWins = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TakeBack {
    Accepted = 0,
    Unsupported = 1,
    Declined = 2,
}

/// Writes the message without its NUL. Text is cut to its field, and numbers stop at their largest.
impl Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameRequest(request) => request.fmt(out),
            Self::GameAccept { name, answer } => {
                write!(out, "A{:NAME_WIDTH$}{}", ascii(name, NAME_WIDTH), *answer as u8)
            }
            Self::Move { seconds, mv: WireMove { from, to, captured } } => {
                write!(out, "M{:04}{from:02}{to:02}{:02}", seconds.min(&9999), captured.len())?;
                captured.iter().try_for_each(|square| write!(out, "{square:02}"))
            }
            Self::GameEnd { reason, stop } => write!(out, "E{}{}", *reason as u8, u8::from(*stop)),
            Self::Chat(text) => write!(out, "C{}", ascii(text, MAX_LENGTH - 1)),
            Self::BackRequest { number, mover } => {
                write!(out, "B{:03}{}", number.min(&999), letter(*mover))
            }
            Self::BackAccept(answer) => write!(out, "K{}", *answer as u8),
        }
    }
}

impl Display for GameRequest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "R01{:NAME_WIDTH$}{}", ascii(&self.name, NAME_WIDTH), letter(self.follower))?;
        write!(out, "{}{:03}", minutes(self.time), self.moves.min(999))?;
        match &self.setup {
            None => write!(out, "A"),
            Some(squares) => write!(out, "B{}", squares.letters('z')),
        }
    }
}

fn letter(colour: Side) -> char {
    if colour == Side::First { 'W' } else { 'Z' }
}

fn ascii(text: &str, width: usize) -> String {
    let printable =
        |letter: char| if letter.is_ascii_graphic() || letter == ' ' { letter } else { '?' };
    text.chars().take(width).map(printable).collect()
}

/// The time that a peer reads when `time` is sent.
pub fn wire_time(time: Duration) -> Duration {
    minutes(time).parse().map_or(time, |minutes: f64| Duration::from_secs_f64(minutes * 60.0))
}

/// The nearest that three characters come: `.17`, `1.5` or `010`.
fn minutes(time: Duration) -> String {
    let hundredths = (time.as_millis() + 300) / 600;
    let tenths = (hundredths + 5) / 10;
    if (1..100).contains(&hundredths) {
        format!(".{hundredths:02}")
    } else if tenths < 100 && !tenths.is_multiple_of(10) {
        format!("{}.{}", tenths / 10, tenths % 10)
    } else {
        format!("{:03}", ((tenths + 5) / 10).min(999))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minutes_fit_three_characters() {
        let written =
            [0, 10, 59, 60, 90, 599, 630, 100_000].map(|s| minutes(Duration::from_secs(s)));
        assert_eq!(written, ["000", ".17", ".98", "001", "1.5", "010", "011", "999"]);
    }

    #[test]
    fn text_stays_in_its_field() {
        let name = format!("Zoë\0{}", "x".repeat(40));
        let accept = Message::GameAccept { name, answer: Acceptance::NoGames };
        assert_eq!(accept.to_string(), format!("AZo??{}3", "x".repeat(28)));
        assert_eq!(Message::Chat("x".repeat(200)).to_string().len(), MAX_LENGTH);
    }
}
