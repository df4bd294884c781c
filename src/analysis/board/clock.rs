//! Time controls, and the time of a move as PDN holds it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nom::Parser;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{char, u16 as number};
use nom::combinator::{all_consuming, opt};
use nom::number::complete::double;
use nom::sequence::preceded;

use super::BoardError;
use crate::pdn::Note;
use crate::text::excerpt;

const MAX_SECONDS: f64 = 86_400.0;

/// A Fischer clock. It is read and written in seconds, as `300+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// Each player's time at the start.
    pub base: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut parser = all_consuming((double::<_, ()>, opt(preceded(char('+'), double))));
        match parser.parse(text).map(|(_, (base, increment))| (base, increment.unwrap_or(0.0))) {
            Ok((base @ 0.001..=MAX_SECONDS, increment @ 0.0..=MAX_SECONDS)) => Ok(Self {
                base: Duration::from_secs_f64(base),
                increment: Duration::from_secs_f64(increment),
            }),
            _ => Err(BoardError::BadTimeControl(excerpt(text))),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

/// The `[%emt]` comment for a move that took this long, to a tenth of a second.
pub fn elapsed_time_note(spent: Duration) -> Note {
    let (minutes, tenths) = (spent.as_secs() / 60, spent.as_millis() % 60_000 / 100);
    let (hours, minutes) = (minutes / 60, minutes % 60);
    Note::Comment(format!("[%emt {hours}:{minutes:02}:{:02}.{}]", tenths / 10, tenths % 10))
}

/// The time in such a comment.
pub fn elapsed_time(note: &Note) -> Option<Duration> {
    let start = (take_until::<_, _, ()>("[%emt "), tag("[%emt "));
    let (_, (_, hours, _, minutes, _, seconds)) =
        (start, number, char(':'), number, char(':'), double).parse(note.as_comment()?).ok()?;
    let whole = f64::from(hours) * 3600.0 + f64::from(minutes) * 60.0;
    (0.0..60.0).contains(&seconds).then(|| Duration::from_secs_f64(whole + seconds))
}
