//! Solving on the board: the pace of the replies, what is said, and the count of successes.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::app::App;
use crate::{Answer, Attempt, Move};

/// The reply is held back this long, so that the move before it can be seen.
const REPLY_DELAY: Duration = Duration::from_millis(450);

/// By the index of each game that was tried, whether the first attempt needed no help.
#[derive(Default)]
pub struct SolvedCount(HashMap<usize, bool>);

impl SolvedCount {
    /// The games solved without help, and all that were tried.
    pub fn get(&self) -> (usize, usize) {
        (self.0.values().filter(|&&is_solved| is_solved).count(), self.0.len())
    }

    fn note(&mut self, index: usize, is_solved: bool) {
        self.0.entry(index).or_insert(is_solved);
    }
}

impl App {
    pub fn hide(&mut self) {
        // The tables are asked about each move, and must not wait for a review.
        (self.review, self.reply_due) = (None, None);
        self.attempt = Some(Attempt::start(&mut self.board));
    }

    /// A diagram that has no solution is opened by any move.
    pub fn try_move(&mut self, mv: Move) -> Result<()> {
        let expected = self.attempt.as_ref().and_then(|attempt| attempt.expected(&self.board));
        let (Some(attempt), Some(expected)) = (&mut self.attempt, expected) else {
            self.attempt = None;
            return Ok(self.board.play(mv)?);
        };
        let is_as_good = mv != expected && {
            let table = self.analyst.table_moves(self.board.position());
            attempt.is_as_good_by_tables(&self.board, mv, &table)
        };
        let [tried, expected] = [mv, expected].map(|mv| self.board.naming().move_text(mv));
        match attempt.try_move(&mut self.board, mv, is_as_good)? {
            Answer::Right => self.reply_due = Some(Instant::now() + REPLY_DELAY),
            Answer::Solved => self.finish_attempt("Solved!"),
            Answer::AsGood => {
                self.finish_attempt(&format!("Solved! {tried} is as good as {expected}."))
            }
            Answer::Wrong => {
                self.solved.note(self.index, false);
                bail!("{tried} is not it. Try again.");
            }
        }
        Ok(())
    }

    /// With `at_once`, the solver has not waited for it.
    pub fn reply_if_due(&mut self, at_once: bool) {
        let is_due = self.reply_due.take_if(|due| at_once || *due <= Instant::now()).is_some();
        if let Some(attempt) = self.attempt.as_mut().filter(|_| is_due) {
            attempt.reply(&mut self.board);
            if attempt.is_solved(&self.board) {
                self.finish_attempt("Solved!");
            }
        }
    }

    fn finish_attempt(&mut self, praise: &str) {
        self.attempt = None;
        self.solved.note(self.index, true);
        let (solved, tried) = self.solved.get();
        let next = if self.neighbour(true).is_some() { " Next: ]" } else { "" };
        self.message = Some(format!("{praise} {solved} of {tried} without help.{next}"));
    }

    pub fn give_hint(&mut self) -> Result<()> {
        let square = self.attempt.as_mut().and_then(|attempt| attempt.hint(&mut self.board));
        let square = square.context("hints are for a solution that is hidden")?;
        self.message = Some(format!("Look at {}", self.board.naming().square_name(square)));
        self.solved.note(self.index, false);
        Ok(())
    }

    pub fn show_solution(&mut self) {
        if self.attempt.take().is_some_and(|attempt| attempt.expected(&self.board).is_some()) {
            self.solved.note(self.index, false);
        }
    }

    pub fn start_again(&mut self) {
        self.reply_due = None;
        if let Some(attempt) = &mut self.attempt {
            attempt.restart(&mut self.board);
        }
    }
}
