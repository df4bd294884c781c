//! GAMEEND and hanging up: however a game ends, it is reported once.

use std::time::Instant;

use super::{Action, Conversation, Phase};
use crate::protocol::dxp::{DisconnectReason, EndReason, Message, Notice};
use crate::types::GameResult;

impl Conversation<'_> {
    pub(super) fn on_end(&mut self, claim: EndReason, stop: bool, now: Instant) {
        self.peer_wants_no_more |= stop;
        match &self.phase {
            Phase::Playing(game) => {
                let (outcome, cause) = game.result_after(claim);
                self.finish(outcome, cause);
                self.send(Message::GameEnd { reason: EndReason::Unknown, stop: self.is_over() });
                self.between_games(now);
            }
            Phase::Ending => self.between_games(now),
            // A manager sends one to clear the way, and would take an answer for its next game's end.
            Phase::Idle | Phase::Asked(_) | Phase::Leaving => {}
        }
    }

    pub(super) fn send_end(&mut self, outcome: Option<GameResult>, cause: String, now: Instant) {
        let Phase::Playing(game) = &self.phase else { return };
        let reason = match outcome {
            None => EndReason::Unknown,
            Some(GameResult::Draw) => EndReason::Draw,
            Some(win) if win == game.own_win() => EndReason::SenderWins,
            Some(_) => EndReason::SenderLoses,
        };
        self.finish(outcome, cause);
        self.send(Message::GameEnd { reason, stop: self.is_over() });
        self.enter(Phase::Ending, now);
    }

    /// The connection is gone, which is a failure only in a game or before its answer.
    pub fn hang_up(&mut self, cause: &str) {
        let failed = match &self.phase {
            Phase::Playing(game) => game.result_by_rule().is_none(),
            Phase::Asked(_) => true,
            Phase::Idle | Phase::Ending | Phase::Leaving => false,
        };
        self.break_off(cause);
        self.actions.push(Action::Disconnect(match failed {
            true => DisconnectReason::Failed(cause.into()),
            false if self.has_played_all() => DisconnectReason::Done,
            false => DisconnectReason::PeerLeft,
        }));
    }

    /// Tells the peer why it is dropped.
    pub fn drop_peer(&mut self, cause: &str, now: Instant) {
        self.send(Message::Chat(cause.into()));
        self.leave(cause, DisconnectReason::Failed(cause.into()), now);
    }

    /// Saves the game at once, but ends it as DXP asks: on Damier's own turn.
    pub fn interrupt(&mut self, now: Instant) {
        const CAUSE: &str = "interrupted";
        if matches!(&self.phase, Phase::Playing(game) if !game.is_own_turn()) {
            self.break_off(CAUSE);
            self.enter(Phase::Leaving, now);
        } else {
            self.leave(CAUSE, DisconnectReason::Done, now);
        }
    }

    pub(super) fn send_last_end(&mut self) {
        self.send(Message::GameEnd { reason: EndReason::Unknown, stop: true });
        self.actions.push(Action::Disconnect(DisconnectReason::Done));
    }

    /// Ends the game, if there is one, and the conversation.
    fn leave(&mut self, cause: &str, reason: DisconnectReason, now: Instant) {
        if self.break_off(cause) {
            self.send(Message::GameEnd { reason: EndReason::Unknown, stop: true });
        }
        self.enter(Phase::Idle, now);
        self.actions.push(Action::Disconnect(reason));
    }

    /// Reports the game in progress, if there is one, with a result only if the rules give it one.
    fn break_off(&mut self, cause: &str) -> bool {
        let Phase::Playing(game) = &self.phase else { return false };
        let (outcome, cause) = game.result_by_rule().unwrap_or((None, cause.into()));
        self.finish(outcome, cause);
        true
    }

    /// Reports the game before the peer hears of its end, as the peer may then kill this process.
    fn finish(&mut self, outcome: Option<GameResult>, cause: String) {
        let Phase::Playing(game) = std::mem::replace(&mut self.phase, Phase::Idle) else { return };
        self.stop_thinking();
        self.played = self.played.saturating_add(1);
        let finished = game.finish(&self.config.name, outcome, cause);
        self.actions.push(Action::Notify(Notice::Game(Box::new(finished))));
    }
}
