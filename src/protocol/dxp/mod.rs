//! DXP, or DamExchange: two draughts programs play each other over TCP, with no referee.
//!
//! A [`Conversation`] holds the protocol's rules and does no input or output. [`converse`] runs one
//! between a socket and a session.

mod config;
mod connection;
mod conversation;
mod game;
mod lag;
mod link;
mod message;
mod parse;

pub use config::{Challenge, DisconnectReason, DxpConfig, Notice};
pub use connection::{Connection, ReceiveError};
pub use game::Finished;
pub use link::{Host, Interrupter, converse};
pub use message::{Acceptance, EndReason, GameRequest, Message, TakeBack};
pub use parse::MessageError;
#[cfg(any(test, fuzzing))]
pub use {
    connection::Framer,
    conversation::{Action, Conversation},
};

pub const DEFAULT_PORT: u16 = 27531;
