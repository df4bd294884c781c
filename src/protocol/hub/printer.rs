//! Turns a session's events into the few lines that every Hub client can read.

use std::io;
use std::sync::mpsc::Receiver;

use super::pace::Output;
use super::{Dialect, Line, params};
use crate::engine::{Choice, Event, Info, Printer};
use crate::game::{Game, Score, score};
use crate::games::draughts::{Draughts, Position};

/// Hub's score of a game won now, in hundredths of a man.
const WIN: Score = 10_000;
/// Clients read a score beyond this as a win at a known distance.
const MOST_UNPROVEN: Score = 8_999;

/// How one `go` is to be answered.
#[derive(Clone, Copy)]
pub struct Manner {
    pub dialect: Dialect,
    pub is_on_clock: bool,
}

/// The search whose lines are being printed.
struct Search {
    manner: Manner,
    root: Option<Position>,
    has_score: bool,
}

pub struct HubPrinter<O> {
    output: O,
    /// Whole lines that wait for the next flush.
    text: String,
    /// Where in `text` each line starts that a client is waiting for, and must not miss.
    awaited: Vec<usize>,
    manners: Receiver<Manner>,
    replies: Receiver<&'static str>,
    search: Option<Search>,
}

impl<O: Output> HubPrinter<O> {
    pub fn new(output: O, manners: Receiver<Manner>, replies: Receiver<&'static str>) -> Self {
        Self { output, text: String::new(), awaited: Vec::new(), manners, replies, search: None }
    }

    fn say(&mut self, line: &Line) {
        log::trace!("sent {line}");
        self.text += &format!("{line}\n");
    }

    fn say_apart(&mut self, line: &Line) {
        self.awaited.push(self.text.len());
        self.say(line);
    }

    fn start_search(&mut self, fen: Option<String>) {
        self.search = self.manners.try_recv().ok().map(|manner| {
            let root = fen.and_then(|fen| manner.dialect.variant.parse_fen(&fen).ok());
            Search { manner, root, has_score: false }
        });
    }

    fn inform(&mut self, info: &Info) {
        let Some(search) = &mut self.search else { return };
        search.has_score |= info.score.is_some();
        let pv = search.respell(&info.pv).join(" ");
        let mut line = Line::new("info").with("depth", info.depth);
        if let Some(score) = info.score {
            line = line.with("score", men(score));
        }
        line = line
            .with("nodes", info.nodes)
            .with("time", format_args!("{:.3}", info.time.as_secs_f64()))
            .with("nps", format_args!("{:.1}", info.nodes_per_second() as f64 / 1e6));
        self.say(&if pv.is_empty() { line } else { line.with("pv", pv) });
    }

    fn end_search(&mut self, choice: Option<Choice>) {
        let Some(search) = self.search.take() else { return };
        let chosen = choice.into_iter().flat_map(|choice| [Some(choice.best), choice.ponder]);
        let moves = search.respell(&chosen.flatten().collect::<Vec<_>>());
        if !search.has_score && !moves.is_empty() {
            // lidraughts-bot needs a score even for a move that was chosen without a search.
            self.say(&Line::new("info").with("depth", 0).with("score", men(score::DRAW)));
        }
        let mut done = Line::new("done").with("move", moves.first().map_or("0-0", String::as_str));
        if let Some(reply) = moves.get(1) {
            done = done.with("ponder", reply);
        }
        // The client that needs the pause has no clock, so a clock is never charged for it.
        if search.manner.is_on_clock { self.say(&done) } else { self.say_apart(&done) }
    }
}

impl Search {
    /// A line of play from the root, in Hub's form.
    fn respell(&self, moves: &[String]) -> Vec<String> {
        let Some(root) = self.root else { return Vec::new() };
        let dialect = self.manner.dialect;
        let step = |position: &mut Position, text: &String| {
            let mv = dialect.variant.parse_move(position, text).ok()?;
            *position = Draughts(dialect.variant).play(position, mv);
            Some(dialect.write_move(mv))
        };
        moves.iter().scan(root, step).collect()
    }
}

fn men(score: Score) -> String {
    let hundredths = match score::plies_to_end(score) {
        Some(plies) => (WIN - plies.abs().min(WIN - MOST_UNPROVEN - 2)) * score.signum(),
        None => score.clamp(-MOST_UNPROVEN, MOST_UNPROVEN),
    };
    format!("{:.2}", f64::from(hundredths) / 100.0)
}

impl<O: Output> Printer for HubPrinter<O> {
    fn print(&mut self, event: Event) {
        match event {
            Event::Hello { game, .. } => {
                params::greeting(&game).iter().for_each(|line| self.say(line));
                self.say_apart(&Line::new("wait"));
            }
            Event::Ready => self.say(&Line::new(self.replies.try_recv().unwrap_or("pong"))),
            Event::Thinking { fen, .. } => self.start_search(fen),
            Event::Info(info) => self.inform(&info),
            Event::BestMove(choice) => self.end_search(choice),
            Event::Error(error) => self.say(&Line::new("error").with("message", error)),
            other => log::debug!("Hub has no line for {other:?}"),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        let text = std::mem::take(&mut self.text);
        let mut start = 0;
        for end in self.awaited.drain(..) {
            self.output.write(&text[start..end])?;
            self.output.let_reader_catch_up();
            start = end;
        }
        self.output.write(&text[start..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_in_men_and_a_win_is_a_hundred() {
        let scores = [0, -7, 123, score::MAX_EVALUATION, score::WIN - 3, 4 - score::WIN];
        assert_eq!(scores.map(men), ["0.00", "-0.07", "1.23", "89.99", "99.97", "-99.96"]);
    }
}
