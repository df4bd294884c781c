//! Turns a client's lines into requests. What it does not know it ignores, as Hub requires.

use std::sync::mpsc::{self, Sender};

use super::HubLine;
use super::level::Level;
use super::params::{self, Setting};
use super::printer::{HubPrinter, ReplyFormat};
use crate::Error;
use crate::engine::{Handshake, Request};
use crate::games::draughts::Variant;
use crate::position::{GameType, Position};
use crate::protocol::Output;
use crate::protocol::dialect::Dialect;
use crate::text::excerpt;

pub struct Adapter {
    dialect: Dialect,
    /// Whether `move-numbers` is `auto`: the numbering then follows the client's moves.
    follows_numbering: bool,
    level: Level,
    /// Whether a search has used the level, so that the next `pos` or `level` starts afresh.
    is_level_spent: bool,
    /// The last `pos`, which `new-game` must leave standing.
    position: Option<Request>,
    /// Tells the printer how to answer each `go`. Requests may queue, so it cannot ask later.
    formats: Sender<ReplyFormat>,
    /// Tells it the word for each `IsReady`.
    replies: Sender<&'static str>,
}

impl Adapter {
    /// An adapter, and the printer for the session that serves its requests.
    pub fn new<O: Output>(output: O) -> (Self, HubPrinter<O>) {
        let (formats, formats_due) = mpsc::channel();
        let (replies, replies_due) = mpsc::channel();
        let adapter = Self {
            dialect: Dialect::new(&Variant::INTERNATIONAL),
            follows_numbering: true,
            level: Level::default(),
            is_level_spent: false,
            position: None,
            formats,
            replies,
        };
        (adapter, HubPrinter::new(output, formats_due, replies_due))
    }

    /// The first requests for a session that starts in `game`.
    pub fn set_up(&mut self, game: GameType) -> Vec<Request> {
        // Scan gives the expected reply and plays from its book without being asked.
        let mut requests = vec![set_option("Ponder", "true"), set_option("OwnBook", "true")];
        match game.variant() {
            Some(variant) => self.dialect.variant = variant,
            None => requests.extend([
                Request::Refuse(format!("Hub cannot carry {game}: playing international draughts")),
                set_option("Game", self.dialect.variant.name),
            ]),
        }
        requests
    }

    pub fn requests(&mut self, line: &HubLine) -> Vec<Request> {
        let requests = match line.command() {
            "hub" => Ok(vec![Request::Hello(Handshake::Hub)]),
            "set-param" => self.set_param(line),
            "init" => Ok(self.ask_for("ready")),
            "ping" => Ok(self.ask_for("pong")),
            "new-game" => Ok([Request::NewGame].into_iter().chain(self.position.clone()).collect()),
            "pos" => Ok(self.set_position(line)),
            "level" => Ok(self.fresh_level().add(line).into_iter().map(Request::Refuse).collect()),
            "go" => Ok(self.go(line)),
            "ponder-hit" => Ok(vec![Request::PonderHit]),
            "stop" => Ok(vec![Request::Stop]),
            "quit" => Ok(vec![Request::Quit]),
            _ => Ok(Vec::new()),
        };
        requests.unwrap_or_else(|error| vec![Request::Refuse(error)])
    }

    fn set_param(&mut self, line: &HubLine) -> Result<Vec<Request>, String> {
        let name = line.get("name").ok_or("set-param needs a name")?;
        Ok(match params::read(name, line.get("value").unwrap_or(""))? {
            Setting::Variant(variant) => {
                (self.dialect.variant, self.position) = (variant, None);
                vec![set_option("Game", variant.name)]
            }
            Setting::Numbers(numbers) => {
                self.dialect.numbers = numbers.unwrap_or_default();
                self.follows_numbering = numbers.is_none();
                Vec::new()
            }
            Setting::Option(name, value) => vec![set_option(name, &value)],
            Setting::Ignored => Vec::new(),
        })
    }

    fn ask_for(&self, reply: &'static str) -> Vec<Request> {
        // The printer is gone only when the session is.
        let _ = self.replies.send(reply);
        vec![Request::IsReady]
    }

    fn fresh_level(&mut self) -> &mut Level {
        if std::mem::take(&mut self.is_level_spent) {
            self.level = Level::default();
        }
        &mut self.level
    }

    fn set_position(&mut self, line: &HubLine) -> Vec<Request> {
        self.fresh_level();
        let request = self.read_position(line).map_or_else(Request::BadPosition, Request::SetUp);
        self.position = Some(request.clone());
        vec![request]
    }

    fn read_position(&mut self, line: &HubLine) -> Result<Position, String> {
        let start = match line.get("pos") {
            None => Position::new(self.dialect.game_type()),
            Some(text) => (text.parse().and_then(|squares| self.dialect.read_position(&squares)))
                .map_err(|cause| format!("bad position {}: {cause}", excerpt(text)))?,
        };
        let sent = line.get("moves").unwrap_or("");
        let error = match play(self.dialect, start.clone(), sent) {
            Ok(position) => return Ok(position),
            Err(error) => error,
        };
        let other = Dialect { numbers: self.dialect.numbers.other(), ..self.dialect };
        match play(other, start, sent) {
            Ok(position) if self.follows_numbering => {
                self.dialect = other;
                Ok(position)
            }
            Ok(_) => {
                Err(format!("{error}; try the param move-numbers with {}", other.numbers.name()))
            }
            Err(_) => Err(error.to_string()),
        }
    }

    fn go(&mut self, line: &HubLine) -> Vec<Request> {
        self.is_level_spent = true;
        let is_analysis = line.get("analyze").or(line.get("analyse")).is_some();
        let go = self.level.go(is_analysis, line.get("ponder").is_some());
        let is_on_clock = go.players[0].time.is_some();
        let _ = self.formats.send(ReplyFormat { dialect: self.dialect, is_on_clock });
        vec![Request::Go(go)]
    }
}

fn set_option(name: &str, value: &str) -> Request {
    Request::SetOption { name: name.into(), value: value.into() }
}

fn play(dialect: Dialect, mut position: Position, sent: &str) -> Result<Position, Error> {
    for text in sent.split_whitespace() {
        position.play(dialect.read_move(&position, text)?)?;
    }
    Ok(position)
}
