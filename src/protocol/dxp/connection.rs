//! Messages over TCP: each ends with a NUL, however the bytes are split or run together.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::message::{MAX_LENGTH, Message};
use super::parse::MessageError;

/// A peer that reads nothing for this long, with every buffer full, is gone.
const SEND_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum ReceiveError {
    /// The connection is still good, and the next message can be read.
    #[error(transparent)]
    BadMessage(#[from] MessageError),
    /// The connection is still good, and no byte is lost.
    #[error("the peer is silent")]
    Timeout,
    #[error("the peer closed the connection")]
    Closed,
    #[error("the connection broke: {0}")]
    Broken(#[from] io::Error),
}

/// Cuts a stream of bytes into messages, and keeps no more than one message's bytes.
#[derive(Default)]
pub struct Framer {
    partial: Vec<u8>,
    /// Whether the rest of an oversized message is still to be dropped.
    skipping: bool,
}

impl Framer {
    pub fn push(&mut self, byte: u8) -> Option<Result<Message, MessageError>> {
        if byte == 0 {
            self.skipping = false;
            let bytes = std::mem::take(&mut self.partial);
            return (!bytes.trim_ascii().is_empty()).then(|| Message::parse(&bytes));
        }
        if self.partial.len() == MAX_LENGTH {
            self.skipping = true;
            return Some(Err(MessageError::too_long(&std::mem::take(&mut self.partial))));
        }
        if !self.skipping {
            self.partial.push(byte);
        }
        None
    }
}

pub struct Connection {
    stream: TcpStream,
    framer: Framer,
    arrived: VecDeque<Result<Message, MessageError>>,
}

impl Connection {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        // Otherwise a message that follows another can wait 40 ms for an acknowledgement.
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(SEND_TIMEOUT))?;
        Ok(Self { stream, framer: Framer::default(), arrived: VecDeque::new() })
    }

    pub fn send(&mut self, message: &Message) -> io::Result<()> {
        log::trace!("sent {message}");
        self.stream.write_all(format!("{message}\0").as_bytes())
    }

    /// The next message. With no deadline it waits for ever.
    pub fn receive(&mut self, deadline: Option<Instant>) -> Result<Message, ReceiveError> {
        loop {
            if let Some(message) = self.arrived.pop_front() {
                return Ok(message.inspect(|message| log::trace!("received {message}"))?);
            }
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if left == Some(Duration::ZERO) {
                return Err(ReceiveError::Timeout);
            }
            self.read(left)?;
        }
    }

    fn read(&mut self, timeout: Option<Duration>) -> Result<(), ReceiveError> {
        let mut bytes = [0; 1024];
        self.stream.set_read_timeout(timeout)?;
        // Windows may lose bytes that arrive just as a read times out. A peek takes none.
        match self.stream.peek(&mut bytes).and_then(|_| self.stream.read(&mut bytes)) {
            Ok(0) => return Err(ReceiveError::Closed),
            Ok(length) => {
                self.arrived
                    .extend(bytes[..length].iter().filter_map(|&byte| self.framer.push(byte)));
            }
            Err(error) => match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => {}
                ErrorKind::ConnectionReset => return Err(ReceiveError::Closed),
                _ => return Err(error.into()),
            },
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(bytes: &[u8]) -> Vec<String> {
        let mut framer = Framer::default();
        let show = |frame: Result<Message, MessageError>| match frame {
            Ok(message) => message.to_string(),
            Err(error) => error.to_string(),
        };
        bytes.iter().filter_map(|&byte| framer.push(byte)).map(show).collect()
    }

    #[test]
    fn splits_messages_that_arrive_together() {
        assert_eq!(frames(b"E00\0\0\r\nK0\0Cunfinished"), ["E00", "K0"]);
    }

    #[test]
    fn drops_an_oversized_message_and_goes_on() {
        let longest = "C".repeat(MAX_LENGTH);
        let frames = frames(format!("{longest}\0{}\0K0\0", "C".repeat(1000)).as_bytes());
        let error = format!("message '{}...' is longer than 127 characters", "C".repeat(20));
        assert_eq!(frames, [longest, error, "K0".into()]);
    }
}
