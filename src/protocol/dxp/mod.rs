//! DXP, or DamExchange: two draughts programs play each other over TCP, with no referee.

mod connection;
mod message;
mod parse;

pub use connection::{Connection, ReceiveError};
pub use message::{Acceptance, EndReason, GameRequest, Message, TakeBack};
pub use parse::MessageError;

pub const DEFAULT_PORT: u16 = 27531;
