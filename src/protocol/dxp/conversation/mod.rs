//! DXP's rules for one connection: what to do on each message, engine move and deadline.

mod ending;
mod opening;
mod turns;

use std::time::{Duration, Instant};

use super::game::DxpGame;
use super::{DxpConfig, GameRequest, Message, MessageError, Notice, Parting};
use crate::engine::Request;
use crate::position::Move;

/// pydraughts hangs when a move arrives in the same read as the GAMEACC or BACKACC before it.
const PAUSE_AFTER_ANSWER: Duration = Duration::from_millis(200);
/// How long a peer gets to acknowledge the last game, or to hang up after it.
const FAREWELL: Duration = Duration::from_secs(5);
/// How long Damier waits for its turn when it is told to leave.
const LAST_MOVE: Duration = Duration::from_secs(3);

pub enum Action {
    Send(Message),
    Ask(Request),
    Tell(Notice),
    Part(Parting),
}

enum Phase {
    Idle,
    /// Damier has sent a GAMEREQ.
    Asked(GameRequest),
    Playing(Box<DxpGame>),
    /// Damier has sent a GAMEEND.
    Ending,
    /// The game is saved, and Damier waits for its turn to end it.
    Leaving,
}

/// What Damier does with its turn.
enum OwnTurn {
    Move(Move),
    End,
}

pub struct Conversation<'a> {
    config: &'a DxpConfig,
    /// How many games have ended, with earlier peers too.
    played: u32,
    phase: Phase,
    actions: Vec<Action>,
    /// When the phase began, or the last turn in it.
    since: Instant,
    /// No reply is sent before this.
    pause_end: Instant,
    held: Option<OwnTurn>,
    is_thinking: bool,
    /// How many stopped searches have yet to give their move.
    stale_searches: usize,
    peer_wants_no_more: bool,
    /// Whether the peer has sent a bad message since the last turn.
    is_confused: bool,
}

impl<'a> Conversation<'a> {
    pub fn new(config: &'a DxpConfig, played: u32, now: Instant) -> Self {
        let mut conversation = Self {
            config,
            played,
            phase: Phase::Idle,
            actions: Vec::new(),
            since: now,
            pause_end: now,
            held: None,
            is_thinking: false,
            stale_searches: 0,
            peer_wants_no_more: false,
            is_confused: false,
        };
        conversation.between_games(now);
        conversation
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    pub fn hear(&mut self, message: Result<Message, MessageError>, now: Instant) {
        match message {
            Ok(Message::Move { .. } | Message::GameEnd { .. })
                if matches!(self.phase, Phase::Leaving) =>
            {
                self.take_leave()
            }
            _ if matches!(self.phase, Phase::Leaving) => {}
            Ok(Message::GameRequest(request)) => self.follow(&request, now),
            Ok(Message::GameAccept { name, answer }) => self.hear_answer(&name, answer, now),
            Ok(Message::Move { mv, seconds }) => self.hear_move(&mv, seconds, now),
            Ok(Message::GameEnd { reason, stop }) => self.hear_end(reason, stop, now),
            Ok(Message::Chat(text)) => self.actions.push(Action::Tell(Notice::Chat(text))),
            Ok(Message::BackRequest { number, mover }) => self.take_back(number, mover, now),
            Ok(Message::BackAccept(_)) => self.complain("no take-back was asked for".into()),
            Err(error) => {
                self.is_confused = true;
                match error.refusal() {
                    Some(answer) => self.refuse(answer, error.to_string()),
                    None => self.complain(error.to_string()),
                }
            }
        }
    }

    /// When [`Self::tick`] is next due.
    pub fn deadline(&self) -> Option<Instant> {
        let after_timeout = |start: Instant| start.checked_add(self.config.timeout?);
        match &self.phase {
            Phase::Playing(_) if self.held.is_some() => Some(self.pause_end),
            Phase::Playing(game) if game.is_own_turn() => None,
            Phase::Playing(game) => after_timeout(game.flag_fall()),
            Phase::Leaving => Some(self.since + LAST_MOVE),
            Phase::Idle | Phase::Ending if self.is_over() => Some(self.since + FAREWELL),
            _ => after_timeout(self.since),
        }
    }

    pub fn tick(&mut self, now: Instant) {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        match self.held.take() {
            Some(reply) => self.reply(reply, now),
            None if matches!(self.phase, Phase::Leaving) => {
                self.actions.push(Action::Part(Parting::Done))
            }
            None if self.is_over() && !matches!(self.phase, Phase::Playing(_)) => self.hang_up(""),
            None => {
                let silence = now.saturating_duration_since(self.since).as_secs_f64();
                self.dismiss(&format!("the peer was silent for {silence:.1} s"), now);
            }
        }
    }

    /// Since when the peer has been doing nothing that another should have to wait for.
    pub fn useless_since(&self) -> Option<Instant> {
        (self.is_confused || !matches!(self.phase, Phase::Playing(_))).then_some(self.since)
    }

    fn enter(&mut self, phase: Phase, now: Instant) {
        (self.phase, self.since) = (phase, now);
    }

    fn has_played_all(&self) -> bool {
        self.config.games.is_some_and(|games| self.played >= games)
    }

    fn is_over(&self) -> bool {
        self.peer_wants_no_more || self.has_played_all()
    }

    fn complain(&mut self, fault: String) {
        self.send(Message::Chat(fault.clone()));
        self.actions.push(Action::Tell(Notice::Fault(fault)));
    }

    fn send(&mut self, message: Message) {
        self.actions.push(Action::Send(message));
    }
}
