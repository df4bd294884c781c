//! One game over DXP. With no referee between them, each side keeps the board and both clocks.

use std::time::{Duration, Instant};

use super::lag::RoundTrip;
use super::{EndReason, GameRequest};
use crate::Error;
use crate::engine::{Go, Request, SentClock};
use crate::games::draughts::Variant;
use crate::games::draughts::wide::Draughts;
use crate::pdn::GameTree;
use crate::position::{Ending, Move, Position};
use crate::protocol::dialect::Dialect;
use crate::protocol::squares::WireMove;
use crate::types::{GameResult, Side};

/// The milliseconds a move in a game of 000 minutes, which is how pydraughts sends under a minute.
const UNCLOCKED_MOVE_TIME: i64 = 100;
/// One part in this many of the clock is never spent, for lag that has not been measured.
const CLOCK_MARGIN: u32 = 25;

/// The name that pydraughts always gives. It counts some draws later than Damier does, and when it
/// expects a move it waits for ever, whatever else happens.
const PYDRAUGHTS: &str = "DXP Client";

/// A game that is over or was broken off.
#[derive(Debug)]
pub struct Finished {
    pub pdn: GameTree,
    pub own_side: Side,
    pub outcome: Option<GameResult>,
    pub cause: String,
    pub plies: usize,
    /// Damier's thinking time, then the peer's.
    pub used: [Duration; 2],
}

pub struct DxpGame {
    dialect: Dialect,
    position: Position,
    own_side: Side,
    peer_name: String,
    time: Duration,
    move_limit: u16,
    used: [Duration; 2],
    turn_started: Instant,
    round_trip: RoundTrip,
}

impl DxpGame {
    pub fn new(
        variant: &'static Variant,
        request: &GameRequest,
        (own_side, peer_name): (Side, &str),
        now: Instant,
    ) -> Result<Self, String> {
        let dialect = Dialect::new(variant);
        let usual = Position::new(dialect.game_type());
        let setup = request.setup.as_ref().map(|squares| dialect.read_position(squares));
        let setup = setup.transpose().map_err(|cause| format!("bad set-up: {cause}"))?;
        Ok(Self {
            dialect,
            position: setup.filter(|setup| *setup != usual).unwrap_or(usual),
            own_side,
            peer_name: peer_name.to_owned(),
            time: request.time,
            move_limit: request.moves,
            used: [Duration::ZERO; 2],
            turn_started: now,
            round_trip: RoundTrip::default(),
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
            // The session sees this clock lose the round trip with each move, and allows for more.
            let lag = self.round_trip.estimate() * (self.position.plies() / 2) as u32;
            let left = self.flag_fall().saturating_duration_since(now);
            let left = left.saturating_sub(lag + self.time / CLOCK_MARGIN);
            go.players = [SentClock { time: Some(left.as_millis() as i64), increment: None }; 2];
            go.moves_to_go = self.moves_left();
        } else if go == Go::default() {
            go.move_time = Some(UNCLOCKED_MOVE_TIME);
        }
        [Request::SetUp(self.position.clone()), Request::Go(go)]
    }

    /// Plays the engine's move, and returns it with the whole seconds that it took.
    pub fn play_own(&mut self, mv: Move, now: Instant) -> Option<(WireMove, u16)> {
        let seconds = self.play(mv, now).ok()?.as_secs_f64().round() as u16;
        Some((self.dialect.square_move(mv), seconds))
    }

    /// `seconds` is the time that the peer says it took.
    pub fn play_peer(&mut self, mv: &WireMove, seconds: u16, now: Instant) -> Result<(), Error> {
        let is_forced = self.position.legal_moves().len() == 1;
        // The game's first move answers none of Damier's.
        let is_reply = self.position.plies() > 0;
        let turn = self.play(self.dialect.read_square_move(&self.position, mv)?, now)?;
        if is_reply {
            self.round_trip.observe(turn, seconds, is_forced);
        }
        Ok(())
    }

    /// Goes back to before `mover` made move `number`, if the game was ever there. Time that was
    /// spent stays spent.
    pub fn take_back(&mut self, number: u16, mover: Side, now: Instant) -> bool {
        let plies = (2 * usize::from(number) + mover.index())
            .checked_sub(2 + self.position.start().side_to_move().index());
        let Some(plies) = plies.filter(|&plies| plies <= self.position.plies()) else {
            return false;
        };
        self.end_turn(now);
        self.position = self.position.after(plies);
        true
    }

    /// The result and its cause, if the rules or the move limit end the game here.
    pub fn result_by_rule(&self) -> Option<(Option<GameResult>, String)> {
        // A peer that counts no draws may have played on from one, and undone it.
        let may_claim =
            self.is_own_turn() && self.position.plies() > 0 && self.peer_name != PYDRAUGHTS;
        let reached = may_claim.then(|| self.position.after(self.position.plies() - 1));
        let position =
            reached.as_ref().filter(|reached| reached.ending().is_some()).unwrap_or(&self.position);
        match position.ending() {
            Some(Ending::Repetition) => {
                Some((Some(GameResult::Draw), "drawn by repetition".into()))
            }
            Some(Ending::MoveCount) => {
                let (game, record) = position.board::<Draughts>()?;
                let rule = game.variant().count_rule(record.position())?;
                Some((Some(GameResult::Draw), format!("drawn by {rule}")))
            }
            Some(ending) => Some((Some(ending.result()), "played to the end".into())),
            None => (self.moves_left() == Some(0))
                .then(|| (None, format!("the limit of {} moves was reached", self.move_limit))),
        }
    }

    /// Whether Damier ends the game on its turn instead of moving.
    pub fn is_to_be_ended(&self) -> bool {
        match self.peer_name == PYDRAUGHTS {
            true => self.position.legal_moves().is_empty(),
            false => self.result_by_rule().is_some(),
        }
    }

    /// The result when the peer ends the game. Its word counts unless the board says otherwise.
    pub fn result_after(&self, claim: EndReason) -> (Option<GameResult>, String) {
        let (outcome, cause) = match claim {
            EndReason::Unknown => (None, "ended by the peer"),
            EndReason::SenderLoses => (Some(GameResult::win(self.own_side)), "the peer resigned"),
            EndReason::Draw => (Some(GameResult::Draw), "the peer claimed a draw"),
            EndReason::SenderWins => {
                (Some(GameResult::win(!self.own_side)), "the peer claimed a win")
            }
        };
        let is_decided =
            |(ruled, _): &(Option<GameResult>, _)| ruled.is_some() || outcome.is_none();
        self.result_by_rule().filter(is_decided).unwrap_or((outcome, cause.into()))
    }

    pub fn own_win(&self) -> GameResult {
        GameResult::win(self.own_side)
    }

    pub fn finish(self, own_name: &str, outcome: Option<GameResult>, cause: String) -> Finished {
        let mut pdn = GameTree::new(&self.position);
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
        let used = [self.own_side, !self.own_side].map(|side| self.used[side.index()]);
        Finished {
            pdn,
            own_side: self.own_side,
            outcome,
            cause,
            plies: self.position.plies(),
            used,
        }
    }

    fn play(&mut self, mv: Move, now: Instant) -> Result<Duration, Error> {
        let spent = self.end_turn(now);
        self.position.play(mv).map(|()| spent)
    }

    fn end_turn(&mut self, now: Instant) -> Duration {
        let spent = now.saturating_duration_since(std::mem::replace(&mut self.turn_started, now));
        self.used[self.mover().index()] += spent;
        spent
    }

    /// How many more moves the mover makes, if there is a limit.
    fn moves_left(&self) -> Option<u32> {
        let made = (self.position.plies() / 2) as u32;
        (self.move_limit > 0).then(|| u32::from(self.move_limit).saturating_sub(made))
    }

    fn mover(&self) -> Side {
        self.position.side_to_move()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_round_trip_is_charged_to_each_own_move() {
        let (time, mut now) = (Duration::from_secs(25), Instant::now());
        let request =
            GameRequest { name: String::new(), follower: Side::First, time, moves: 0, setup: None };
        let mut game =
            DxpGame::new(&Variant::INTERNATIONAL, &request, (Side::First, ""), now).unwrap();
        // Only the second reply is forced.
        for (own, reply, milliseconds, clock) in
            [("32-28", "20-25", 900, 24_000), ("34-30", "25x34", 80, 24_000 - 2 * 80)]
        {
            game.play_own(game.position.parse_move(own).unwrap(), now).unwrap();
            now += Duration::from_millis(milliseconds);
            let reply = game.dialect.square_move(game.position.parse_move(reply).unwrap());
            game.play_peer(&reply, 0, now).unwrap();
            let [_, Request::Go(go)] = game.search(&Go::default(), now) else {
                panic!("no search")
            };
            assert_eq!(go.players[0].time, Some(clock));
        }
    }
}
