//! Turns a session's events into native lines.

use std::cmp::Ordering;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use super::cutechess;
use super::reply::{Reply, mate_score};
use crate::engine::options::{DECLARATIONS, Kind};
use crate::engine::{AUTHOR, Answer, Choice, Event, Handshake, Info, NAME, Printer, catalog};
use crate::game::{Outcome, Side, score};
use crate::text::printable;

/// An error quotes the client, so a longer one loses its middle.
const LONGEST_ERROR: usize = 600;

pub struct NativePrinter<W> {
    output: W,
    /// Whole lines, kept until the next flush so that they cost one write.
    pending: String,
    /// After `uci`, mates are counted in moves.
    is_uci: bool,
    /// Whether `UCI_Variant`, not `Game`, chose the game.
    is_variant: bool,
    /// Whether this search's moves are spelt for cutechess.
    has_drops: bool,
}

impl<W> NativePrinter<W> {
    pub fn new(output: W) -> Self {
        Self { output, pending: String::new(), is_uci: false, is_variant: false, has_drops: false }
    }

    fn line(&mut self, line: impl Display) {
        let _ = writeln!(self.pending, "{line}");
    }

    fn greet(&mut self, handshake: Handshake, game: &str) {
        self.is_uci = handshake == Handshake::Uci;
        self.line(Reply::Name(NAME.into()));
        self.line(Reply::Author(AUTHOR.into()));
        for option in DECLARATIONS {
            let declaration = declare(option.kind, game);
            self.line(Reply::Option { name: option.name.into(), declaration });
        }
        self.line(Reply::HelloOk(handshake));
    }

    fn respell(&self, text: &mut String) {
        if self.has_drops {
            text.insert_str(0, cutechess::DROP);
        }
    }

    fn info(&mut self, mut info: Info) {
        info.pv.iter_mut().for_each(|text| self.respell(text));
        if let Some(plies) = info.score.and_then(score::plies_to_end).filter(|_| self.is_uci) {
            info.score = Some(mate_score((plies + plies.signum()) / 2));
        }
        self.line(Reply::Info(info));
    }

    fn best_move(&mut self, mut choice: Option<Choice>) {
        if let Some(Choice { best, ponder }) = &mut choice {
            ponder.iter_mut().chain([best]).for_each(|text| self.respell(text));
        }
        self.line(Reply::BestMove(choice));
    }
}

impl<W: Write + Send> Printer for NativePrinter<W> {
    fn print(&mut self, event: Event) {
        match event {
            Event::Hello { handshake, game } => self.greet(handshake, &game),
            Event::Ready => self.line(Reply::ReadyOk),
            Event::OptionSet { name: "Game", .. } => self.is_variant = false,
            Event::OptionSet { name, .. } => self.is_variant |= name == "UCI_Variant",
            Event::Thinking { game, .. } => {
                self.has_drops = self.is_variant && cutechess::has_drops(&game);
            }
            Event::Info(info) => self.info(info),
            Event::Text(text) => self.line(Reply::Text(printable(text.trim_end_matches(' ')))),
            Event::BestMove(choice) => self.best_move(choice),
            Event::PerftMove { text, leaves } => self.line(format_args!("{text}: {leaves}")),
            Event::PerftTotal(leaves) => self.line(format_args!("Nodes searched: {leaves}")),
            Event::Answer(answer) => self.line(Reply::Response(spell(answer))),
            Event::Say(text) => text.lines().for_each(|line| self.line(line)),
            Event::Error(cause) => {
                self.line(Reply::Error(printable(shortened(cause).trim_end_matches(' '))))
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        log::trace!("sent {:?}", self.pending);
        let written = self.output.write_all(self.pending.as_bytes());
        self.pending.clear();
        written.and_then(|()| self.output.flush())
    }
}

fn declare(kind: Kind, game: &str) -> String {
    let combo = |default: &str, names: &[&str]| {
        format!("type combo default {default} var {}", names.join(" var "))
    };
    match kind {
        Kind::Game => format!("type string default {game}"),
        Kind::Variant => {
            let game = cutechess::variant_name(game);
            let mut names: Vec<_> = catalog::names().map(cutechess::variant_name).collect();
            if !names.contains(&game) {
                names.push(game);
            }
            combo(game, &names)
        }
        Kind::Check { default } => format!("type check default {default}"),
        Kind::Spin { default, min, max } => {
            format!("type spin default {default} min {min} max {max}")
        }
        Kind::Combo(names) => combo(names[0], names),
        Kind::Path => "type string default <empty>".into(),
    }
}

fn spell(answer: Answer) -> String {
    match answer {
        Answer::None => "none".into(),
        Answer::Truth(truth) => truth.to_string(),
        Answer::Result(Outcome::Win(Side::First)) => "p1win".into(),
        Answer::Result(Outcome::Win(Side::Second)) => "p2win".into(),
        Answer::Result(Outcome::Draw) | Answer::Table(Ordering::Equal) => "draw".into(),
        Answer::Moves(moves) => moves.join(" "),
        Answer::Fen(fen) => fen,
        Answer::Score(score) => score.to_string(),
        Answer::Table(Ordering::Greater) => "win".into(),
        Answer::Table(Ordering::Less) => "loss".into(),
    }
}

fn shortened(mut text: String) -> String {
    let mut starts = text.char_indices().map(|(start, _)| start);
    if let (Some(from), Some(to)) =
        (starts.nth(LONGEST_ERROR / 2), starts.nth_back(LONGEST_ERROR / 2))
    {
        text.replace_range(from..to, "...");
    }
    text
}
