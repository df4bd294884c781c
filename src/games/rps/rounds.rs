//! The rules: a match of some rounds, played as alternating throws.

use std::cmp::Ordering;
use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::combinator::{all_consuming, value};
use nom::{IResult, Parser};

use super::throw::{Round, Throw};
use crate::game::{NotationError, Outcome, Side};

pub const USUAL_ROUNDS: usize = 1_000;
/// The whole history of the longest match still fits on one line of the protocol.
pub const MOST_ROUNDS: usize = 100_000;
/// Stands for p1's throw while p2 chooses.
pub const HIDDEN: &str = "?";

/// A throw as a referee sends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sent {
    Open(Throw),
    Hidden,
}

fn sent(input: &str) -> IResult<&str, Sent> {
    let throw = |throw, word, letter| {
        value(Sent::Open(throw), alt((tag_no_case(word), tag_no_case(letter))))
    };
    all_consuming(alt((
        throw(Throw::Rock, "rock", "r"),
        throw(Throw::Paper, "paper", "p"),
        throw(Throw::Scissors, "scissors", "s"),
        value(Sent::Hidden, tag_no_case(HIDDEN)),
    )))
    .parse(input)
}

/// One player's results so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub wins: usize,
    pub losses: usize,
    pub ties: usize,
}

impl Tally {
    pub fn lead(self) -> i32 {
        self.wins as i32 - self.losses as i32
    }
}

/// A match in progress.
pub struct Rounds {
    length: usize,
    /// As p1 saw them.
    finished: Vec<Round>,
    /// p1's throw in the round under way.
    pending: Option<Sent>,
    /// How many rounds were tied, won by p1, and won by p2.
    results: [usize; 3],
}

impl Rounds {
    pub fn new(length: usize) -> Self {
        Self { length, finished: Vec::new(), pending: None, results: [0; 3] }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.length);
    }

    /// The finished rounds, as p1 saw them.
    pub fn finished(&self) -> &[Round] {
        &self.finished
    }

    pub fn plies(&self) -> usize {
        2 * self.finished.len() + usize::from(self.pending.is_some())
    }

    pub fn plies_left(&self) -> usize {
        2 * self.length - self.plies()
    }

    pub fn side(&self) -> Side {
        if self.pending.is_some() { Side::Second } else { Side::First }
    }

    pub fn tally(&self, side: Side) -> Tally {
        let [ties, first, second] = self.results;
        match side {
            Side::First => Tally { wins: first, losses: second, ties },
            Side::Second => Tally { wins: second, losses: first, ties },
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        (self.plies_left() == 0).then(|| match self.tally(Side::First).lead().cmp(&0) {
            Ordering::Greater => Outcome::Win(Side::First),
            Ordering::Less => Outcome::Win(Side::Second),
            Ordering::Equal => Outcome::Draw,
        })
    }

    /// The throw that `text` names, by its letter or in full.
    pub fn parse_throw(text: &str) -> Result<Throw, NotationError> {
        match sent(text) {
            Ok((_, Sent::Open(throw))) => Ok(throw),
            _ => Err(illegal(text, "a throw is r, p or s")),
        }
    }

    pub fn play(&mut self, text: &str) -> Result<(), NotationError> {
        let (_, sent) = sent(text).map_err(|_| illegal(text, "a throw is r, p or s"))?;
        if self.plies_left() == 0 {
            return Err(illegal(text, format!("the match ended with round {}", self.length)));
        }
        match (self.pending, sent) {
            (None, _) => self.pending = Some(sent),
            (Some(Sent::Hidden), _) => return Err(illegal(text, "? can only be the last throw")),
            (_, Sent::Hidden) => return Err(illegal(text, "only p1's throw can be hidden")),
            (Some(Sent::Open(ours)), Sent::Open(theirs)) => {
                self.pending = None;
                self.finished.push(Round { ours, theirs });
                self.results[ours.steps_from(theirs)] += 1;
            }
        }
        Ok(())
    }

    pub fn undo(&mut self) -> bool {
        if self.pending.take().is_some() {
            return true;
        }
        let Some(Round { ours, theirs }) = self.finished.pop() else { return false };
        self.results[ours.steps_from(theirs)] -= 1;
        self.pending = Some(Sent::Open(ours));
        true
    }

    pub fn last_throw(&self) -> Option<String> {
        match self.pending {
            Some(Sent::Hidden) => Some(HIDDEN.into()),
            Some(Sent::Open(throw)) => Some(throw.to_string()),
            None => self.finished.last().map(|round| round.theirs.to_string()),
        }
    }
}

fn illegal(text: &str, reason: impl Into<String>) -> NotationError {
    NotationError::IllegalMove { text: text.into(), reason: reason.into() }
}

/// The score and the latest rounds. A pending throw is shown hidden.
impl fmt::Display for Rounds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 30;
        let Tally { wins, losses, ties } = self.tally(Side::First);
        let (played, length) = (self.finished.len(), self.length);
        write!(formatter, "rounds {played} of {length}: p1 {wins}, p2 {losses}, ties {ties}")?;
        for side in Side::BOTH {
            write!(formatter, "\np{}:", side.index() + 1)?;
            for round in &self.finished[played.saturating_sub(SHOWN)..] {
                write!(formatter, " {}", round.seen_by(side).ours)?;
            }
            if side == Side::First && self.pending.is_some() {
                write!(formatter, " {HIDDEN}")?;
            }
        }
        Ok(())
    }
}
