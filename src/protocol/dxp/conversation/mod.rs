//! DXP's rules for one connection: what to do on each message, engine move and deadline.

mod ending;
mod opening;
mod turns;

use std::time::{Duration, Instant};

use super::game::DxpGame;
use super::{DisconnectReason, DxpConfig, GameRequest, Message, MessageError, Notice};
use crate::engine::Request;
use crate::position::Move;

/// pydraughts hangs when a move arrives in the same read as the GAMEACC or BACKACC before it.
const PAUSE_AFTER_ANSWER: Duration = Duration::from_millis(200);
/// How long a peer gets to acknowledge the last game, or to hang up after it.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(5);
/// How long Damier waits for its turn when it is told to leave.
const LEAVING_TIMEOUT: Duration = Duration::from_secs(3);

pub enum Action {
    Send(Message),
    Request(Request),
    Notify(Notice),
    Disconnect(DisconnectReason),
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
    has_sent_bad_message: bool,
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
            has_sent_bad_message: false,
        };
        conversation.between_games(now);
        conversation
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    pub fn receive(&mut self, message: Result<Message, MessageError>, now: Instant) {
        match message {
            Ok(Message::Move { .. } | Message::GameEnd { .. })
                if matches!(self.phase, Phase::Leaving) =>
            {
                self.send_last_end()
            }
            _ if matches!(self.phase, Phase::Leaving) => {}
            Ok(Message::GameRequest(request)) => self.follow(&request, now),
            Ok(Message::GameAccept { name, answer }) => self.on_answer(&name, answer, now),
            Ok(Message::Move { mv, seconds }) => self.on_move(&mv, seconds, now),
            Ok(Message::GameEnd { reason, stop }) => self.on_end(reason, stop, now),
            Ok(Message::Chat(text)) => self.actions.push(Action::Notify(Notice::Chat(text))),
            Ok(Message::BackRequest { number, mover }) => self.take_back(number, mover, now),
            Ok(Message::BackAccept(_)) => self.complain("no take-back was asked for".into()),
            Err(error) => {
                self.has_sent_bad_message = true;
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
            Phase::Leaving => Some(self.since + LEAVING_TIMEOUT),
            Phase::Idle | Phase::Ending if self.is_over() => Some(self.since + CLOSING_TIMEOUT),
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
                self.actions.push(Action::Disconnect(DisconnectReason::Done))
            }
            None if self.is_over() && !matches!(self.phase, Phase::Playing(_)) => self.hang_up(""),
            None => {
                let silence = now.saturating_duration_since(self.since).as_secs_f64();
                self.drop_peer(&format!("the peer was silent for {silence:.1} s"), now);
            }
        }
    }

    /// Since when the peer has been doing nothing that another should have to wait for.
    pub fn idle_since(&self) -> Option<Instant> {
        (self.has_sent_bad_message || !matches!(self.phase, Phase::Playing(_)))
            .then_some(self.since)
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
        self.actions.push(Action::Notify(Notice::Fault(fault)));
    }

    fn send(&mut self, message: Message) {
        self.actions.push(Action::Send(message));
    }
}
