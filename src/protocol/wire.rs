//! The choice between the protocols that are spoken in lines of text.

use std::io::Write;

use super::hub::{Adapter, HubLine};
use super::native::{self, NativePrinter};
use super::transport::{InputLine, TOO_LONG};
use crate::engine::{Printer, Request};
use crate::position::GameType;

/// Where a wire's lines go.
pub trait Output: Write + Send {
    /// Returns when the reader has probably taken all that was written.
    fn let_reader_catch_up(&mut self) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Native,
    Hub,
}

impl Protocol {
    /// The protocol of a client that opens with this line, unless it is blank.
    pub fn of_first_line(line: &InputLine) -> Option<Self> {
        let is_hub = |text| HubLine::parse(text).is_some_and(|line| line.command() == "hub");
        match line {
            InputLine::Text("") => None,
            InputLine::Text(text) if is_hub(text) => Some(Self::Hub),
            _ => Some(Self::Native),
        }
    }
}

/// Turns a client's lines into requests.
pub enum Wire {
    Native,
    Hub(Box<Adapter>),
}

impl Wire {
    /// A wire, the printer for its session, and the requests that the session must serve first.
    pub fn open(
        protocol: Protocol,
        game: GameType,
        output: impl Output + 'static,
    ) -> (Self, Box<dyn Printer>, Vec<Request>) {
        match protocol {
            Protocol::Native => (Self::Native, Box::new(NativePrinter::new(output)), Vec::new()),
            Protocol::Hub => {
                let (mut adapter, printer) = Adapter::new(output);
                let set_up = adapter.set_up(game);
                (Self::Hub(Box::new(adapter)), Box::new(printer), set_up)
            }
        }
    }

    pub fn requests(&mut self, line: &InputLine) -> Vec<Request> {
        match (self, line) {
            (_, InputLine::TooLong) => vec![Request::Refuse(TOO_LONG.into())],
            (Self::Native, InputLine::Text(text)) => native::parse_line(text),
            (Self::Hub(adapter), InputLine::Text(text)) => {
                HubLine::parse(text).map_or_else(Vec::new, |line| adapter.requests(&line))
            }
        }
    }
}
