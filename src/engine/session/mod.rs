//! Serves a client's requests in order, while `stop` and its like overtake a search.
//!
//! [`SessionState`] holds the order and does no waiting. It hands each search out as a
//! [`StartedSearch`], which `Session` runs in the background, and a
//! [`TextSession`](crate::TextSession) on the caller's thread.

mod client;
mod go;
mod lag;
mod message;
mod scoresheet;
mod search;
mod state;
#[cfg(feature = "cli")]
mod threaded;

use std::io;

pub use go::{Go, SentClock};
pub use message::{Answer, Event, Handshake, Query, Request};
pub use scoresheet::Scoresheet;
pub use search::StartedSearch;
pub use state::SessionState;
#[cfg(feature = "cli")]
pub use threaded::Session;

/// Where a session's events go. It is called from any thread, but from one at a time, and must not
/// call the session.
pub trait Printer: Send {
    fn print(&mut self, event: Event);

    /// The client should now see all that was printed. An error ends the session.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Printer for std::sync::mpsc::Sender<Event> {
    fn print(&mut self, event: Event) {
        // A receiver that has gone wants no more events.
        let _ = self.send(event);
    }
}

impl Printer for Box<dyn Printer> {
    fn print(&mut self, event: Event) {
        (**self).print(event);
    }

    fn flush(&mut self) -> io::Result<()> {
        (**self).flush()
    }
}
