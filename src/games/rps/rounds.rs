//! The rules: a match of some rounds, played as alternating throws.

use std::cmp::Ordering;
use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::combinator::{all_consuming, value};
use nom::{IResult, Parser};

use super::throw::{Round, Throw};
use crate::error::{Error, MoveFault};
use crate::types::{GameResult, Side};

pub const DEFAULT_ROUNDS: usize = 1_000;
/// The whole history of the longest match still fits on one line of the protocol.
pub const MAX_ROUNDS: usize = 100_000;

/// A throw as a referee sends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sent {
    Open(Throw),
    /// Stands for p1's throw while p2 chooses.
    Hidden,
}

impl fmt::Display for Sent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(throw) => throw.fmt(formatter),
            Self::Hidden => formatter.write_str("?"),
        }
    }
}

fn sent(input: &str) -> IResult<&str, Sent> {
    let throw = |throw, word, letter| {
        value(Sent::Open(throw), alt((tag_no_case(word), tag_no_case(letter))))
    };
    all_consuming(alt((
        throw(Throw::Rock, "rock", "r"),
        throw(Throw::Paper, "paper", "p"),
        throw(Throw::Scissors, "scissors", "s"),
        value(Sent::Hidden, tag_no_case("?")),
    )))
    .parse(input)
}

/// One player's results so far in rock-paper-scissors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The rounds won.
    pub wins: usize,
    /// The rounds lost.
    pub losses: usize,
    /// The rounds in which both threw the same.
    pub ties: usize,
}

impl Tally {
    /// The wins less the losses.
    pub fn lead(self) -> i32 {
        self.wins as i32 - self.losses as i32
    }
}

/// A match in progress.
#[derive(Clone)]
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

    pub fn outcome(&self) -> Option<GameResult> {
        (self.plies_left() == 0).then(|| match self.tally(Side::First).lead().cmp(&0) {
            Ordering::Greater => GameResult::FirstPlayerWins,
            Ordering::Less => GameResult::SecondPlayerWins,
            Ordering::Equal => GameResult::Draw,
        })
    }

    /// The throw that `text` names, by its letter or in full.
    pub fn parse(&self, text: &str) -> Result<Sent, Error> {
        let unreadable = |_| Error::illegal(text, MoveFault::Syntax("a throw is r, p or s".into()));
        let (_, sent) = sent(text).map_err(unreadable)?;
        self.check_under_way(sent).map(|()| sent)
    }

    fn check_under_way(&self, sent: Sent) -> Result<(), Error> {
        if self.plies_left() == 0 {
            return Err(Error::illegal(sent.to_string(), MoveFault::MatchOver(self.length)));
        }
        Ok(())
    }

    pub fn play(&mut self, sent: Sent) -> Result<(), Error> {
        self.check_under_way(sent)?;
        let refuse = |reason| Err(Error::illegal(sent.to_string(), reason));
        match (self.pending, sent) {
            (None, _) => self.pending = Some(sent),
            (Some(Sent::Hidden), _) => return refuse(MoveFault::AfterHiddenThrow),
            (_, Sent::Hidden) => return refuse(MoveFault::HiddenReply),
            (Some(Sent::Open(ours)), Sent::Open(theirs)) => {
                self.pending = None;
                self.finished.push(Round { ours, theirs });
                self.results[ours.steps_from(theirs)] += 1;
            }
        }
        Ok(())
    }

    pub fn undo(&mut self) {
        if self.pending.take().is_none()
            && let Some(Round { ours, theirs }) = self.finished.pop()
        {
            self.results[ours.steps_from(theirs)] -= 1;
            self.pending = Some(Sent::Open(ours));
        }
    }

    /// The throw that was made after so many others.
    pub fn throw_at(&self, ply: usize) -> Sent {
        let open = |round: &Round| Sent::Open(round.seen_by(Side::BOTH[ply % 2]).ours);
        self.finished.get(ply / 2).map(open).or(self.pending).expect("the ply was played")
    }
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
                write!(formatter, " {}", Sent::Hidden)?;
            }
        }
        Ok(())
    }
}
