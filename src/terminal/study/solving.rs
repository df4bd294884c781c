//! Finding a record's moves while they are hidden: a composition's, a puzzle's, or a game's.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::app::App;
use crate::pdn::NodeId;
use crate::position::Move;
use crate::terminal::screen::Footprint;
use crate::types::Side;

/// The reply is held back this long, so that the move before it can be seen.
const PACE: Duration = Duration::from_millis(450);

pub struct Attempt {
    pub start: NodeId,
    pub solver: Side,
    reply_due: Option<Instant>,
}

/// By the index of each game that was tried, whether the first attempt needed no help.
#[derive(Default)]
pub struct Tally(HashMap<usize, bool>);

impl Tally {
    /// The games solved without help, and all that were tried.
    pub fn counts(&self) -> (usize, usize) {
        (self.0.values().filter(|&&is_solved| is_solved).count(), self.0.len())
    }
}

impl App {
    pub fn hide(&mut self) {
        let (start, solver) = (self.node, self.position.side_to_move());
        self.attempt = Some(Attempt { start, solver, reply_due: None });
    }

    /// The record's next move, and its node.
    pub fn expected(&self) -> Option<(NodeId, Move)> {
        self.game.line_after(self.node).next()
    }

    /// A diagram that has no solution is opened by any move.
    pub fn try_move(&mut self, mv: Move) -> Result<()> {
        let Some((node, expected)) = self.expected().filter(|_| self.attempt.is_some()) else {
            self.attempt = None;
            return self.play(&[mv]);
        };
        if mv != expected {
            self.count_help();
            self.board.picked.clear();
            return Err(anyhow!("{} is not it. Try again.", self.game.naming().move_text(mv)));
        }
        self.advance(node, Some(Instant::now() + PACE));
        Ok(())
    }

    /// With `at_once`, the solver has not waited for it.
    pub fn reply_if_due(&mut self, at_once: bool) {
        let due = self.attempt.as_ref().and_then(|attempt| attempt.reply_due);
        if let Some((node, _)) =
            due.filter(|&due| at_once || due <= Instant::now()).and(self.expected())
        {
            self.advance(node, None);
        }
    }

    fn advance(&mut self, node: NodeId, reply_due: Option<Instant>) {
        self.go_to(node);
        self.attempt.iter_mut().for_each(|attempt| attempt.reply_due = reply_due);
        if self.expected().is_none() {
            self.attempt = None;
            self.tally.0.entry(self.index).or_insert(true);
            let (solved, tried) = self.tally.counts();
            let next = if self.index + 1 < self.games.entries().len() {
                " Press ] for the next."
            } else {
                ""
            };
            self.message = Some(format!("Solved! {solved} of {tried} so far without help.{next}"));
        }
    }

    pub fn give_hint(&mut self) -> Result<()> {
        let hidden = self.expected().filter(|_| self.attempt.is_some());
        let (_, mv) = hidden.context("hints are for a solution that is hidden")?;
        self.board.hint = Footprint::of(mv).clicks.into_iter().take(1).collect();
        let name = |&square| self.game.naming().square_name(square);
        self.message = self.board.hint.first().map(|square| format!("Look at {}", name(square)));
        self.count_help();
        Ok(())
    }

    /// Shows the solution.
    pub fn give_up(&mut self) {
        if self.expected().is_some() {
            self.count_help();
        }
        self.attempt = None;
    }

    pub fn start_again(&mut self) {
        if let Some(attempt) = &mut self.attempt {
            attempt.reply_due = None;
            let start = attempt.start;
            self.go_to(start);
        }
    }

    fn count_help(&mut self) {
        self.tally.0.entry(self.index).or_insert(false);
    }
}
