//! Turns a session's events into the few lines that every Hub client can read.

use std::io;
use std::sync::mpsc::Receiver;

use super::{HubLine, params};
use crate::engine::{BestMove, Event, Line, Printer};
use crate::protocol::dialect::Dialect;
use crate::protocol::{Output, nodes_per_second};
use crate::types::{Evaluation, Score};

/// Hub's score of a game won now, in hundredths of a man.
const WIN: Score = 10_000;
/// Clients read a score beyond this as a win at a known distance.
const MAX_UNPROVEN: Score = 8_999;

/// How one `go` is to be answered.
#[derive(Clone, Copy)]
pub struct ReplyFormat {
    pub dialect: Dialect,
    pub is_on_clock: bool,
}

pub struct HubPrinter<O> {
    output: O,
    /// Whole lines that wait for the next flush.
    text: String,
    /// Where in `text` each line starts that a client is waiting for, and must not miss.
    awaited: Vec<usize>,
    formats: Receiver<ReplyFormat>,
    replies: Receiver<&'static str>,
    /// That of the search under way.
    format: Option<ReplyFormat>,
    has_score: bool,
}

impl<O: Output> HubPrinter<O> {
    pub fn new(output: O, formats: Receiver<ReplyFormat>, replies: Receiver<&'static str>) -> Self {
        Self {
            output,
            text: String::new(),
            awaited: Vec::new(),
            formats,
            replies,
            format: None,
            has_score: false,
        }
    }

    fn say(&mut self, line: &HubLine) {
        log::trace!("sent {line}");
        self.text += &format!("{line}\n");
    }

    fn say_apart(&mut self, line: &HubLine) {
        self.awaited.push(self.text.len());
        self.say(line);
    }

    fn inform(&mut self, found: &Line) {
        let Some(ReplyFormat { dialect, .. }) = self.format else { return };
        self.has_score |= found.evaluation.is_some();
        let pv: Vec<_> = found.pv.iter().map(|&mv| dialect.write_move(mv)).collect();
        let mut line = HubLine::new("info").with("depth", found.depth);
        if let Some(evaluation) = found.evaluation {
            line = line.with("score", men(evaluation));
        }
        line = line
            .with("nodes", found.nodes)
            .with("time", format_args!("{:.3}", found.time.as_secs_f64()))
            .with(
                "nps",
                format_args!("{:.1}", nodes_per_second(found.nodes, found.time) as f64 / 1e6),
            );
        self.say(&if pv.is_empty() { line } else { line.with("pv", pv.join(" ")) });
    }

    fn end_search(&mut self, best: Option<BestMove>) {
        let Some(ReplyFormat { dialect, is_on_clock }) = self.format.take() else { return };
        if !self.has_score && best.is_some() {
            // lidraughts-bot needs a score even for a move that was chosen without a search.
            self.say(
                &HubLine::new("info").with("depth", 0).with("score", men(Evaluation::Score(0))),
            );
        }
        let mv = best.as_ref().map_or("0-0".into(), |best| dialect.write_move(best.mv));
        let mut done = HubLine::new("done").with("move", mv);
        if let Some(reply) = best.and_then(|best| best.ponder) {
            done = done.with("ponder", dialect.write_move(reply));
        }
        // The client that needs the pause has no clock, so a clock is never charged for it.
        if is_on_clock { self.say(&done) } else { self.say_apart(&done) }
    }
}

fn men(evaluation: Evaluation) -> String {
    let win_in = |plies| WIN.saturating_sub_unsigned(plies).max(MAX_UNPROVEN + 2);
    let hundredths = match evaluation {
        Evaluation::WinIn(plies) => win_in(plies),
        Evaluation::LossIn(plies) => -win_in(plies),
        Evaluation::TableWin(_) => MAX_UNPROVEN,
        Evaluation::TableLoss(_) => -MAX_UNPROVEN,
        Evaluation::Score(score) => score.clamp(-MAX_UNPROVEN, MAX_UNPROVEN),
    };
    format!("{:.2}", f64::from(hundredths) / 100.0)
}

impl<O: Output> Printer for HubPrinter<O> {
    fn print(&mut self, event: Event) {
        match event {
            Event::Hello { game, .. } => {
                params::greeting(game).iter().for_each(|line| self.say(line));
                self.say_apart(&HubLine::new("wait"));
            }
            Event::Ready => self.say(&HubLine::new(self.replies.try_recv().unwrap_or("pong"))),
            Event::Thinking { .. } => {
                (self.format, self.has_score) = (self.formats.try_recv().ok(), false)
            }
            Event::Info(line) => self.inform(&line),
            Event::BestMove(best) => self.end_search(best),
            Event::Error(error) => self.say(&HubLine::new("error").with("message", error)),
            other => log::debug!("Hub has no line for {other:?}"),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        let text = std::mem::take(&mut self.text).into_bytes();
        let mut start = 0;
        for end in self.awaited.drain(..) {
            self.output.write_all(&text[start..end])?;
            self.output.flush()?;
            self.output.let_reader_catch_up();
            start = end;
        }
        self.output.write_all(&text[start..])?;
        self.output.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::score;

    #[test]
    fn scores_are_in_men_and_a_win_is_a_hundred() {
        let scores = [0, -7, 123, score::MAX_EVALUATION, score::WIN - 3, 4 - score::WIN];
        assert_eq!(
            scores.map(Evaluation::of).map(men),
            ["0.00", "-0.07", "1.23", "89.99", "99.97", "-99.96"]
        );
    }
}
