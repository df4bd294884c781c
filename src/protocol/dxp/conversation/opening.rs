//! GAMEREQ and GAMEACC: how a game begins.

use std::time::Instant;

use super::{Action, Conversation, PAUSE_AFTER_ANSWER, Phase};
use crate::engine::Request;
use crate::protocol::dialect::Dialect;
use crate::protocol::dxp::game::DxpGame;
use crate::protocol::dxp::message::wire_time;
use crate::protocol::dxp::{Acceptance, GameRequest, Message};
use crate::types::Side;

impl Conversation<'_> {
    pub(super) fn between_games(&mut self, now: Instant) {
        self.enter(Phase::Idle, now);
        let Some(challenge) = &self.config.challenge else { return };
        if self.is_over() {
            return self.hang_up("");
        }
        let dialect = Dialect::new(self.config.variant);
        let request = GameRequest {
            name: self.config.name.clone(),
            follower: if self.played.is_multiple_of(2) { Side::Second } else { Side::First },
            time: wire_time(challenge.time),
            moves: challenge.moves,
            setup: challenge.setup.as_ref().map(|position| dialect.write_position(position)),
        };
        self.send_greeting();
        self.send(Message::GameRequest(request.clone()));
        self.phase = Phase::Asked(request);
    }

    pub(super) fn follow(&mut self, request: &GameRequest, now: Instant) {
        if self.config.challenge.is_some() || self.has_played_all() {
            return self.refuse(Acceptance::NoGames, "no game can be requested now".into());
        }
        if matches!(self.phase, Phase::Playing(_)) {
            return self.refuse(Acceptance::NotThisGame, "a game is in progress".into());
        }
        match DxpGame::new(self.config.variant, request, (request.follower, &request.name), now) {
            Ok(game) => {
                self.peer_wants_no_more = false;
                self.send_greeting();
                self.answer(Acceptance::Accepted);
                self.pause_end = now + PAUSE_AFTER_ANSWER;
                self.begin(game, now);
            }
            Err(error) => self.refuse(Acceptance::NotThisGame, error),
        }
    }

    pub(super) fn on_answer(&mut self, name: &str, answer: Acceptance, now: Instant) {
        let Phase::Asked(request) = &self.phase else {
            return self.complain("no game was requested".into());
        };
        let game = match answer {
            Acceptance::Accepted => {
                DxpGame::new(self.config.variant, request, (!request.follower, name), now)
            }
            Acceptance::WrongVersion => Err(format!("{name} does not speak version 1 of DXP")),
            Acceptance::NotThisGame => Err(format!("{name} declines this game")),
            Acceptance::NoGames => Err(format!("{name} accepts no games")),
        };
        match game {
            Ok(game) => self.begin(game, now),
            Err(error) => self.hang_up(&error),
        }
    }

    fn begin(&mut self, game: DxpGame, now: Instant) {
        self.phase = Phase::Playing(Box::new(game));
        self.actions.push(Action::Request(Request::NewGame));
        self.start_turn(now);
    }

    pub(super) fn refuse(&mut self, answer: Acceptance, cause: String) {
        self.answer(answer);
        self.complain(cause);
    }

    fn answer(&mut self, answer: Acceptance) {
        self.send(Message::GameAccept { name: self.config.name.clone(), answer });
    }

    fn send_greeting(&mut self) {
        self.actions.extend(self.config.chat.clone().map(Message::Chat).map(Action::Send));
    }
}
