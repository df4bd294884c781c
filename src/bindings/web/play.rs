//! The game in play.

use std::time::Duration;

use damier::{
    Board, DrawAnswer, Evaluation, LiveGame, Move, MoveSquares, Pick, Position, Side, TimeControl,
};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::gesture::Gesture;
use crate::record;
use crate::view::{BoardView, ListedMove, result_words};

#[derive(Deserialize)]
pub struct Setup {
    /// The engine's side, unless two people play.
    engine: Option<usize>,
    skill: u8,
    /// As `300+3`, or empty.
    clock: String,
}

impl Setup {
    fn time_control(&self) -> Result<Option<TimeControl>> {
        Ok(if self.clock.is_empty() { None } else { Some(self.clock.parse()?) })
    }

    fn engine(&self) -> Option<Side> {
        Side::BOTH.get(self.engine?).copied()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Start {
    /// A game by its name, or else from the position that is being studied.
    New {
        game: Option<String>,
        date: String,
    },
    Resume(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Only lets time pass.
    Look,
    Gesture(Gesture),
    EngineMove(String),
    Hint(String),
    GoTo(usize),
    TakeBack,
    Resign,
    AgreeDraw,
    /// With the engine's score for the person, who is to move.
    OfferDraw(i32),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayView {
    #[serde(flatten)]
    board: BoardView,
    moves: Vec<ListedMove>,
    current: usize,
    pdn: String,
    /// In milliseconds: what each side has left, or has used if there is no clock.
    times: [u64; 2],
    increment: u64,
    has_started: bool,
    outcome: Option<String>,
    /// The first player's wins, losses and ties in rock-paper-scissors, and the rounds to play.
    tally: Option<[usize; 4]>,
}

pub struct Play {
    game: LiveGame,
    engine: Option<Side>,
    choices: Vec<Move>,
}

impl Play {
    pub fn start(start: Start, setup: &Setup, studied: &Board) -> Result<Self> {
        let (clock, engine) = (setup.time_control()?, setup.engine());
        let game = match start {
            Start::Resume(pdn) => LiveGame::resume(record::read(&pdn)?, clock)?,
            Start::New { game, date } => {
                let mut game = match game {
                    Some(name) => LiveGame::new(&Position::new(name.parse()?), clock),
                    None => LiveGame::from_board(studied, clock),
                };
                game.set_tag("Event", "Casual game");
                game.set_tag("Date", &date);
                if let Some(side) = engine {
                    game.set_player(side, &format!("Damier, skill {}", setup.skill));
                    game.set_player(!side, "Player");
                }
                game
            }
        };
        Ok(Self { game, engine, choices: Vec::new() })
    }

    /// `elapsed` is how long the mover's clock has run since the last call.
    pub fn act(&mut self, elapsed: Duration, action: Action) -> Result<()> {
        self.game.tick(elapsed);
        match action {
            Action::Look => return Ok(()),
            Action::Gesture(gesture) => return self.gesture(gesture),
            Action::EngineMove(_) if !self.awaits_engine() => {}
            Action::EngineMove(text) => self.game.play(self.position().parse_move(&text)?)?,
            Action::Hint(text) => {
                self.game.set_hint(MoveSquares::of(self.position().parse_move(&text)?).clicks);
            }
            Action::GoTo(ply) => {
                while self.game.ply() > ply && self.game.take_back() {}
                while self.game.ply() < ply && self.game.redo() {}
            }
            Action::TakeBack => self.take_back()?,
            Action::Resign => self.game.resign(self.engine.map_or(self.mover(), |side| !side))?,
            Action::AgreeDraw => self.game.agree_draw()?,
            Action::OfferDraw(score) => match self.game.draw_answer(Evaluation::of(score)) {
                DrawAnswer::Accept => self.game.agree_draw()?,
                DrawAnswer::Ahead => return Err("Damier declines: it likes its chances".into()),
                DrawAnswer::TooEarly => return Err("Damier declines: it is too early".into()),
            },
        }
        self.choices.clear();
        Ok(())
    }

    fn gesture(&mut self, gesture: Gesture) -> Result<()> {
        if self.is_engines_turn() && self.game.outcome().is_none() {
            return Err("it is Damier's move".into());
        }
        self.choices.clear();
        match gesture.apply(&mut self.game)? {
            Pick::Pending => {}
            Pick::Move(mv) => self.game.play(mv)?,
            Pick::Ambiguous(moves) => self.choices = moves,
        }
        Ok(())
    }

    /// Goes back to before a person's last move.
    fn take_back(&mut self) -> Result<()> {
        let played = &self.game.line()[..self.game.ply()];
        let last = played.iter().rposition(|it| Some(it.mover) != self.engine);
        let last = last.ok_or("there is no move to take back")?;
        while self.game.ply() > last && self.game.take_back() {}
        Ok(())
    }

    fn position(&self) -> &Position {
        self.game.board().position()
    }

    fn mover(&self) -> Side {
        self.position().side_to_move()
    }

    fn is_engines_turn(&self) -> bool {
        self.engine == Some(self.mover())
    }

    /// While the engine's move was on its way, a flag may have fallen or a move been taken back.
    fn awaits_engine(&self) -> bool {
        self.is_engines_turn() && self.game.is_at_end() && self.game.outcome().is_none()
    }

    pub fn view(&self) -> PlayView {
        let (board, outcome) = (self.game.board(), self.game.outcome());
        let end = self.game.line().last().map_or(board.game().root(), |last| last.node);
        let tally = self.position().tally(Side::First).zip(board.naming().game.rounds());
        PlayView {
            board: BoardView::of(
                board,
                outcome.is_none() && !self.is_engines_turn(),
                &self.choices,
            ),
            moves: ListedMove::leading_to(board.game(), end),
            current: self.game.ply(),
            pdn: self.game.record().to_string(),
            times: Side::BOTH.map(|side| self.game.time(side).as_millis() as u64),
            increment: self.game.time_control().map_or(0, |it| it.increment.as_millis() as u64),
            has_started: self.game.has_started(),
            outcome: outcome.map(|it| result_words(board.naming(), it.result, it.reason.words())),
            tally: tally.map(|(tally, rounds)| [tally.wins, tally.losses, tally.ties, rounds]),
        }
    }
}
