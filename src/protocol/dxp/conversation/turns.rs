//! MOVE, BACKREQ and BACKACC: how a game goes on.

use std::time::Instant;

use super::{Action, Conversation, OwnTurn, PAUSE_AFTER_ANSWER, Phase};
use crate::engine::Request;
use crate::position::Move;
use crate::protocol::dxp::{Message, Notice, TakeBack};
use crate::protocol::squares::WireMove;
use crate::types::Side;

impl Conversation<'_> {
    pub(super) fn start_turn(&mut self, now: Instant) {
        (self.since, self.has_sent_bad_message) = (now, false);
        let Phase::Playing(game) = &self.phase else { return };
        if !game.is_own_turn() {
            return;
        }
        if game.is_to_be_ended() {
            self.held = Some(OwnTurn::End);
            return self.tick(now);
        }
        self.is_thinking = true;
        self.actions.extend(game.search(&self.config.limits, now).map(Action::Request));
    }

    /// Takes the result of each search that was asked for, in order.
    pub fn on_engine_move(&mut self, best: Option<Move>, now: Instant) {
        if self.stale_searches > 0 {
            self.stale_searches -= 1;
            return;
        }
        self.is_thinking = false;
        self.held = Some(best.map_or(OwnTurn::End, OwnTurn::Move));
        self.tick(now);
    }

    pub(super) fn reply(&mut self, reply: OwnTurn, now: Instant) {
        let Phase::Playing(game) = &mut self.phase else { return };
        if let OwnTurn::Move(mv) = reply
            && let Some((mv, seconds)) = game.play_own(mv, now)
        {
            self.send(Message::Move { seconds, mv });
            return self.start_turn(now);
        }
        let (outcome, cause) =
            game.result_by_rule().unwrap_or((None, "the engine found no move".into()));
        self.send_end(outcome, cause, now);
    }

    pub(super) fn on_move(&mut self, mv: &WireMove, seconds: u16, now: Instant) {
        match &mut self.phase {
            Phase::Playing(game) if !game.is_own_turn() => match game.play_peer(mv, seconds, now) {
                Ok(()) => {
                    // A peer that has moved has read all that came before.
                    self.pause_end = now;
                    self.start_turn(now);
                }
                Err(error) => {
                    let outcome =
                        game.result_by_rule().and_then(|(ruled, _)| ruled).or(Some(game.own_win()));
                    self.complain(error.to_string());
                    self.send_end(outcome, error.to_string(), now);
                }
            },
            Phase::Playing(_) => self.complain(format!("move {mv} is out of turn")),
            Phase::Ending | Phase::Leaving => {}
            Phase::Idle | Phase::Asked(_) => self.complain(format!("move {mv} is outside a game")),
        }
    }

    pub(super) fn take_back(&mut self, number: u16, mover: Side, now: Instant) {
        let is_accepted = match &mut self.phase {
            Phase::Playing(game) => game.take_back(number, mover, now),
            _ => false,
        };
        if !is_accepted {
            let colour = ["White", "Black"][mover.index()];
            let fault = format!("cannot go back to move {number} with {colour} to play");
            self.actions.push(Action::Notify(Notice::Fault(fault)));
            return self.send(Message::BackAccept(TakeBack::Declined));
        }
        self.stop_thinking();
        self.send(Message::BackAccept(TakeBack::Accepted));
        self.pause_end = now + PAUSE_AFTER_ANSWER;
        self.start_turn(now);
    }

    pub(super) fn stop_thinking(&mut self) {
        self.held = None;
        if std::mem::take(&mut self.is_thinking) {
            self.stale_searches += 1;
            self.actions.push(Action::Request(Request::Stop));
        }
    }
}
