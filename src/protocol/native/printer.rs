//! Turns a session's events into native lines.

use std::cmp::Ordering;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use super::cutechess;
use super::reply::{Info, Reply};
use crate::engine::{
    AUTHOR, Answer, BestMove, Event, Handshake, Line, NAME, OptionInfo, OptionType, Printer,
};
use crate::position::{GameKind, GameType, Move};
use crate::text::printable;
use crate::types::Evaluation;

/// An error quotes the client, so a longer one loses its middle.
const MAX_ERROR_LENGTH: usize = 600;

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
    is_multi_pv: bool,
}

impl<W> NativePrinter<W> {
    pub fn new(output: W) -> Self {
        Self {
            output,
            pending: String::new(),
            is_uci: false,
            is_variant: false,
            has_drops: false,
            is_multi_pv: false,
        }
    }

    fn line(&mut self, line: impl Display) {
        let _ = writeln!(self.pending, "{line}");
    }

    fn greet(&mut self, handshake: Handshake, game: GameType) {
        self.is_uci = handshake == Handshake::Uci;
        self.line(Reply::Name(NAME.into()));
        self.line(Reply::Author(AUTHOR.into()));
        for option in OptionInfo::declared() {
            let declaration = declare(option.kind, game);
            self.line(Reply::Option { name: option.name.into(), declaration });
        }
        self.line(Reply::HelloOk(handshake));
    }

    fn spell(&self, mv: impl Display) -> String {
        format!("{}{mv}", if self.has_drops { cutechess::DROP } else { "" })
    }

    fn info(&mut self, line: Line) {
        let Line { depth, selective_depth, nodes, time, tablebase_hits: table_hits, .. } = line;
        let score = line.evaluation.map(|evaluation| match evaluation {
            Evaluation::WinIn(plies) if self.is_uci => Evaluation::WinIn(plies.div_ceil(2)),
            Evaluation::LossIn(plies) if self.is_uci => Evaluation::LossIn(plies.div_ceil(2)),
            other => other,
        });
        let rank = self.is_multi_pv.then_some(line.rank);
        let pv = line.pv.iter().map(|mv| self.spell(mv)).collect();
        self.line(Reply::Info(Info {
            depth,
            selective_depth,
            rank,
            score,
            nodes,
            time,
            table_hits,
            pv,
        }));
    }

    fn best_move(&mut self, best: Option<BestMove>) {
        let moves = best.map(|best| (self.spell(best.mv), best.ponder.map(|mv| self.spell(mv))));
        self.line(Reply::BestMove(moves));
    }
}

impl<W: Write + Send> Printer for NativePrinter<W> {
    fn print(&mut self, event: Event) {
        match event {
            Event::Hello { handshake, game } => self.greet(handshake, game),
            Event::Ready => self.line(Reply::ReadyOk),
            Event::OptionSet { name: "Game", .. } => self.is_variant = false,
            Event::OptionSet { name, .. } => self.is_variant |= name == "UCI_Variant",
            Event::Thinking { game, is_multi_pv } => {
                self.has_drops = self.is_variant && game.kind() == GameKind::Mnk;
                self.is_multi_pv = is_multi_pv;
            }
            Event::Info(line) => self.info(line),
            Event::Text(text) => self.line(Reply::Text(printable(text.trim_end_matches(' ')))),
            Event::BestMove(best) => self.best_move(best),
            Event::PerftMove { mv, leaves } => self.line(format_args!("{mv}: {leaves}")),
            Event::PerftTotal(leaves) => self.line(format_args!("Nodes searched: {leaves}")),
            Event::Answer(answer) => self.line(Reply::Response(response(answer))),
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

fn declare(kind: OptionType, game: GameType) -> String {
    let combo = |default: &str, names: &[&str]| {
        format!("type combo default {default} var {}", names.join(" var "))
    };
    match kind {
        OptionType::Game => format!("type string default {game}"),
        OptionType::Variant => {
            let game = game.cutechess_name();
            let mut names: Vec<_> = GameType::all().map(GameType::cutechess_name).collect();
            if !names.contains(&game) {
                names.push(game.clone());
            }
            combo(&game, &Vec::from_iter(names.iter().map(String::as_str)))
        }
        OptionType::Check { default } => format!("type check default {default}"),
        OptionType::Spin { default, min, max } => {
            format!("type spin default {default} min {min} max {max}")
        }
        OptionType::Combo(names) => combo(names[0], names),
        OptionType::Path => "type string default <empty>".into(),
    }
}

fn response(answer: Answer) -> String {
    match answer {
        Answer::None => "none".into(),
        Answer::Truth(truth) => truth.to_string(),
        Answer::Result(outcome) => outcome.name().into(),
        Answer::Table(Ordering::Equal) => "draw".into(),
        Answer::Moves(moves) => Vec::from_iter(moves.iter().map(Move::to_string)).join(" "),
        Answer::Fen(fen) => fen,
        Answer::Score(evaluation) => evaluation.score().to_string(),
        Answer::Table(Ordering::Greater) => "win".into(),
        Answer::Table(Ordering::Less) => "loss".into(),
    }
}

fn shortened(mut text: String) -> String {
    let mut starts = text.char_indices().map(|(start, _)| start);
    if let (Some(from), Some(to)) =
        (starts.nth(MAX_ERROR_LENGTH / 2), starts.nth_back(MAX_ERROR_LENGTH / 2))
    {
        text.replace_range(from..to, "...");
    }
    text
}
