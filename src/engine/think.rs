//! Choosing a move: from the book, or by the game's player.

use std::cell::RefCell;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use web_time::Instant;

use super::players::Turn;
use super::{BestMove, Engine, Limits, Line, Options, Report, Strategy};
use crate::position::{Move, Position};
use crate::types::Evaluation;
use crate::workers;

/// The search for a reply to the last move of a book line.
const REPLY_NODES: u64 = 2_000;

impl Engine {
    /// Chooses a move, and tells `report` what it finds on the way. It gives `None` if there is no
    /// legal move, or after reporting that the game's weights are missing.
    ///
    /// `report` and the poll callback run on the caller's thread. So does the search, which needs 1 MB
    /// of stack; a build with debug assertions needs more, and searches on a thread of its own.
    pub fn think(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut report: impl FnMut(Report),
    ) -> Option<BestMove> {
        self.think_with_poll(position, limits, &|| limits.is_stopped(), &mut report)
    }

    /// The same with a poll callback that may borrow, in place of the one in `limits`.
    pub(super) fn think_with_poll(
        &mut self,
        position: &Position,
        limits: &Limits,
        poll: &dyn Fn() -> bool,
        report: &mut dyn FnMut(Report),
    ) -> Option<BestMove> {
        let (started, report) = (Instant::now(), RefCell::new(report));
        // A call carries a report, or else is a poll.
        let serve = |call: Option<Report>| match call {
            Some(found) => {
                report.borrow_mut()(found);
                false
            }
            None => poll(),
        };
        let choose = |call: &dyn Fn(Option<Report>) -> Option<bool>| {
            let poll = || call(None).unwrap_or(true);
            self.choose(position, limits, started, &poll, &mut |found| _ = call(Some(found)))
        };
        workers::with_search_stack(choose, serve)
    }

    fn choose(
        &mut self,
        position: &Position,
        limits: &Limits,
        started: Instant,
        poll: &dyn Fn() -> bool,
        report: &mut dyn FnMut(Report),
    ) -> Option<BestMove> {
        let game = position.game_type();
        for error in self.prepare_with_warnings(game) {
            report(Report::Warning(error));
        }
        self.check_weights(game).ok()?;
        let Some(line) = self.book_line(position, limits) else {
            return self.search(position, limits, started, poll, report);
        };
        report(Report::Line(line.clone()));
        let mv = line.pv[0];
        let ponder = line.pv.get(1).copied().or_else(|| self.reply_to(position, mv));
        Some(BestMove { mv, ponder, lines: vec![line] })
    }

    fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        started: Instant,
        poll: &dyn Fn() -> bool,
        report: &mut dyn FnMut(Report),
    ) -> Option<BestMove> {
        // Not every client announces a new game, and an earlier one must not sway a repeatable one.
        let has_gone_on = (self.last_search)
            .is_some_and(|last| last.plies < position.plies() && position.passes_through(last));
        if self.options.seed != 0 && limits.is_repeatable() && !has_gone_on {
            self.clear_searcher();
        }
        self.last_search = Some(position.checkpoint(position.plies()));

        let (options, mut lines) = (&self.options, Vec::new());
        let turn =
            Turn { position, limits, options, started, seed: self.move_seed(position), poll };
        let moves = self.player.as_mut()?.think(&turn, &mut self.searcher, &mut |found| {
            if let Report::Line(line) = &found {
                line.update(&mut lines, options.multi_pv);
            }
            report(found);
        });
        self.loader.take_damage().into_iter().for_each(|error| report(Report::Warning(error)));
        Some(BestMove { mv: *moves.first()?, ponder: moves.get(1).copied(), lines })
    }

    fn book_line(&mut self, position: &Position, limits: &Limits) -> Option<Line> {
        let Options { own_book, book_plies, book_margin, multi_pv, strategy, .. } = self.options;
        if !(own_book && limits.is_timed_play() && multi_pv == 1 && strategy == Strategy::Best) {
            return None;
        }
        let random = &mut ChaCha8Rng::seed_from_u64(self.move_seed(position));
        let book = self.loader.book(position.game_type())?;
        let (pv, stats) =
            position.book_move(book, book_plies.into(), book_margin.into(), random)?;
        Some(Line { evaluation: Some(Evaluation::of(stats.score())), ..Line::of(pv) })
    }

    /// A move to ponder on, where the book has none.
    fn reply_to(&mut self, position: &Position, mv: Move) -> Option<Move> {
        let mut after = position.clone();
        after.play(mv).ok()?;
        let limits = Limits::default().nodes(REPLY_NODES);
        Some(self.search(&after, &limits, Instant::now(), &|| false, &mut |_| {})?.mv)
    }

    fn move_seed(&self, position: &Position) -> u64 {
        let seed = if self.options.seed == 0 { self.drawn_seed } else { self.options.seed };
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(position.plies() as u64);
        random.next_u64()
    }
}
