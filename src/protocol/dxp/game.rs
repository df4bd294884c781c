//! One game over DXP. With no referee between them, each side keeps the board and both clocks.

use std::time::{Duration, Instant};

use super::{EndReason, GameRequest};
use crate::engine::{Clock, Go, Request};
use crate::game::{Game as _, Outcome, Record, Side};
use crate::games::draughts::pdn::PdnGame;
use crate::games::draughts::{Draughts, Move, Position, Variant};
use crate::protocol::hub::{Dialect, SquareMove};

/// The milliseconds a move in a game of 000 minutes, which is how pydraughts sends under a minute.
const UNCLOCKED_MOVE_TIME: i64 = 100;
/// One part in this many of the clock is never spent: the peer times each move with its journey.
const CLOCK_MARGIN: u32 = 25;

/// The name that pydraughts always gives. It counts some draws later than Damier does, and when it
/// expects a move it waits for ever, whatever else happens.
const PYDRAUGHTS: &str = "DXP Client";

/// A game that is over or was broken off.
#[derive(Debug)]
pub struct Finished {
    pub pdn: PdnGame,
    pub own_side: Side,
    pub outcome: Option<Outcome>,
    pub cause: String,
    pub plies: usize,
    /// Damier's thinking time, then the peer's.
    pub used: [Duration; 2],
}

pub struct Game {
    rules: Draughts,
    start: Position,
    record: Record<Draughts>,
    /// Each move in the variant's notation.
    moves: Vec<String>,
    own_side: Side,
    peer_name: String,
    time: Duration,
    move_limit: u16,
    used: [Duration; 2],
    turn_started: Instant,
}

impl Game {
    pub fn new(
        variant: &'static Variant,
        request: &GameRequest,
        (own_side, peer_name): (Side, &str),
        now: Instant,
    ) -> Result<Self, String> {
        let start = match &request.setup {
            None => variant.start(),
            Some(squares) => (Dialect::new(variant).read_position(squares))
                .map_err(|cause| format!("bad set-up: {cause}"))?,
        };
        Ok(Self {
            rules: Draughts(variant),
            start,
            record: Record::new(start),
            moves: Vec::new(),
            own_side,
            peer_name: peer_name.to_owned(),
            time: request.time,
            move_limit: request.moves,
            used: [Duration::ZERO; 2],
            turn_started: now,
        })
    }

    pub fn is_own_turn(&self) -> bool {
        self.mover() == self.own_side
    }

    /// When the mover's flag falls.
    pub fn flag_fall(&self) -> Instant {
        self.turn_started + self.time.saturating_sub(self.used[self.mover().index()])
    }

    /// What to ask of the engine on its turn.
    pub fn search(&self, limits: &Go, now: Instant) -> [Request; 2] {
        let mut go = limits.clone();
        if !self.time.is_zero() {
            let left = self.flag_fall().saturating_duration_since(now + self.time / CLOCK_MARGIN);
            go.players = [Clock { time: Some(left.as_millis() as i64), increment: None }; 2];
            go.moves_to_go = self.moves_left();
        } else if go == Go::default() {
            go.move_time = Some(UNCLOCKED_MOVE_TIME);
        }
        let fen = Some(self.variant().write_fen(&self.start));
        [Request::Position { fen, moves: self.moves.join(" ") }, Request::Go(go)]
    }

    /// Plays the engine's move, and returns it with the whole seconds that it took.
    pub fn play_own(&mut self, text: &str, now: Instant) -> Option<(SquareMove, u16)> {
        let mv = self.variant().parse_move(self.record.position(), text).ok()?;
        let seconds = self.play(mv, now).as_secs_f64().round() as u16;
        Some((Dialect::new(self.variant()).square_move(mv), seconds))
    }

    pub fn play_peer(&mut self, mv: &SquareMove, now: Instant) -> Result<(), String> {
        let mv = Dialect::new(self.variant()).read_move(self.record.position(), &mv.to_string())?;
        self.play(mv, now);
        Ok(())
    }

    /// Goes back to before `mover` made move `number`, if the game was ever there. Time that was
    /// spent stays spent.
    pub fn take_back(&mut self, number: u16, mover: Side, now: Instant) -> bool {
        let plies =
            (2 * usize::from(number) + mover.index()).checked_sub(2 + self.start.side().index());
        let Some(plies) = plies.filter(|&plies| plies <= self.moves.len()) else { return false };
        self.end_turn(now);
        for _ in self.moves.drain(plies..) {
            self.record.undo();
        }
        true
    }

    /// The result and its cause, if the rules or the move limit end the game here.
    pub fn verdict(&self) -> Option<(Option<Outcome>, String)> {
        match self.record.outcome(&self.rules) {
            Some(Outcome::Draw) => {
                let rule = self.variant().draw_rule(&self.record)?;
                Some((Some(Outcome::Draw), format!("drawn by {rule}")))
            }
            Some(win) => Some((Some(win), "played to the end".into())),
            None => (self.moves_left() == Some(0))
                .then(|| (None, format!("the limit of {} moves was reached", self.move_limit))),
        }
    }

    /// Whether Damier ends the game on its turn instead of moving.
    pub fn is_to_be_ended(&self) -> bool {
        match self.peer_name == PYDRAUGHTS {
            true => !self.rules.has_moves(self.record.position()),
            false => self.verdict().is_some(),
        }
    }

    /// The result when the peer ends the game. Its word counts unless the board says otherwise.
    pub fn verdict_after(&self, claim: EndReason) -> (Option<Outcome>, String) {
        let (outcome, cause) = match claim {
            EndReason::Unknown => (None, "ended by the peer"),
            EndReason::SenderLoses => (Some(Outcome::Win(self.own_side)), "the peer resigned"),
            EndReason::Draw => (Some(Outcome::Draw), "the peer claimed a draw"),
            EndReason::SenderWins => (Some(Outcome::Win(!self.own_side)), "the peer claimed a win"),
        };
        let is_decided = |(ruled, _): &(Option<Outcome>, _)| ruled.is_some() || outcome.is_none();
        self.verdict().filter(is_decided).unwrap_or((outcome, cause.into()))
    }

    pub fn own_win(&self) -> Outcome {
        Outcome::Win(self.own_side)
    }

    pub fn finish(self, own_name: &str, outcome: Option<Outcome>, cause: String) -> Finished {
        let fen = self.variant().write_fen(&self.start);
        let setup = (self.start != self.rules.start()).then_some((fen.as_str(), self.start.side()));
        let mut pdn = PdnGame::new(self.variant().name, setup);
        pdn.set_tag("Event", "DXP game");
        pdn.set_player(self.own_side, own_name);
        pdn.set_player(!self.own_side, &self.peer_name);
        pdn.set_result(outcome);
        match (self.time.as_secs_f64().round(), self.move_limit) {
            (0.0, _) => {}
            (seconds, 0) => pdn.set_tag("TimeControl", &format!("{seconds}")),
            (seconds, moves) => pdn.set_tag("TimeControl", &format!("{moves}/{seconds}")),
        }
        pdn.set_tag("Termination", &cause);
        self.moves.iter().for_each(|text| pdn.push_move(text));
        let used = [self.own_side, !self.own_side].map(|side| self.used[side.index()]);
        Finished { pdn, own_side: self.own_side, outcome, cause, plies: self.moves.len(), used }
    }

    fn play(&mut self, mv: Move, now: Instant) -> Duration {
        let spent = self.end_turn(now);
        self.moves.push(self.variant().write_move(self.record.position(), mv));
        self.record.play(&self.rules, mv);
        spent
    }

    fn end_turn(&mut self, now: Instant) -> Duration {
        let spent = now.saturating_duration_since(std::mem::replace(&mut self.turn_started, now));
        self.used[self.mover().index()] += spent;
        spent
    }

    /// How many more moves the mover makes, if there is a limit.
    fn moves_left(&self) -> Option<u32> {
        let made = (self.moves.len() / 2) as u32;
        (self.move_limit > 0).then(|| u32::from(self.move_limit).saturating_sub(made))
    }

    fn mover(&self) -> Side {
        self.record.position().side()
    }

    fn variant(&self) -> &'static Variant {
        self.rules.variant()
    }
}
