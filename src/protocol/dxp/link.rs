//! Runs a conversation between a socket and a session. Both feed one channel, so the peer is heard
//! while the engine thinks.

use std::io;
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::conversation::{Action, Conversation};
use super::{Connection, DisconnectReason, DxpConfig, Message, Notice, ReceiveError};
use crate::engine::{Engine, Event, Printer, Session};

/// A peer that does not play gives way to the next one after this long.
const IDLE_PEER_TIMEOUT: Duration = Duration::from_secs(2);
const QUEUE_POLL: Duration = Duration::from_millis(100);
/// The reader runs no further ahead, so a flood of messages takes no memory.
const MAX_UNHANDLED: usize = 64;

/// The program around a conversation.
pub trait Host {
    fn notice(&mut self, notice: Notice);

    /// How many games have been noticed.
    fn games_played(&self) -> u32;

    fn is_another_peer_waiting(&mut self) -> bool;
}

enum Input {
    Peer(Result<Message, ReceiveError>),
    Engine(Event),
    Interrupt,
}

/// Lets another thread end the conversation in good order.
#[derive(Clone, Default)]
pub struct Interrupter(Arc<Mutex<Option<Sender<Input>>>>);

impl Interrupter {
    /// Returns whether there was a conversation to end.
    pub fn interrupt(&self) -> bool {
        self.replace(None).is_some_and(|inputs| inputs.send(Input::Interrupt).is_ok())
    }

    fn replace(&self, inputs: Option<Sender<Input>>) -> Option<Sender<Input>> {
        std::mem::replace(&mut crate::workers::lock(&self.0), inputs)
    }
}

impl Printer for Sender<Input> {
    fn print(&mut self, event: Event) {
        if matches!(event, Event::BestMove(_) | Event::Error(_)) {
            // Nobody listens once the conversation is over.
            let _ = self.send(Input::Engine(event));
        }
    }
}

/// Plays with one peer until either side is done.
pub fn converse(
    stream: TcpStream,
    engine: Engine,
    config: &DxpConfig,
    host: &mut dyn Host,
    interrupter: &Interrupter,
) -> io::Result<DisconnectReason> {
    let (sender, inputs) = mpsc::channel();
    let (unhandled, handled) = mpsc::sync_channel(MAX_UNHANDLED);
    let reader = Connection::new(stream.try_clone()?)?;
    let writer = Connection::new(stream.try_clone()?)?;
    let session = Session::new(engine, sender.clone())?;
    interrupter.replace(Some(sender.clone()));
    let reason = std::thread::scope(|scope| {
        scope.spawn(move || listen(reader, &sender, &unhandled));
        let conversation = Conversation::new(config, host.games_played(), Instant::now());
        let reason = Link { conversation, writer, session, host, inputs, handled }.run();
        // This wakes the reader. It fails only if the peer was first to hang up.
        let _ = stream.shutdown(Shutdown::Both);
        reason
    });
    let was_interrupted = interrupter.replace(None).is_none();
    Ok(if was_interrupted { DisconnectReason::Done } else { reason })
}

fn listen(mut reader: Connection, inputs: &Sender<Input>, unhandled: &SyncSender<()>) {
    while unhandled.send(()).is_ok() {
        // On Windows a shutdown ends no read that has begun, so each is kept short.
        let received = loop {
            match reader.receive(Some(Instant::now() + QUEUE_POLL)) {
                Err(ReceiveError::Timeout) => {}
                received => break received,
            }
        };
        let is_last = matches!(received, Err(ReceiveError::Closed | ReceiveError::Broken(_)));
        if inputs.send(Input::Peer(received)).is_err() || is_last {
            return;
        }
    }
}

struct Link<'a> {
    conversation: Conversation<'a>,
    writer: Connection,
    session: Session,
    host: &'a mut dyn Host,
    inputs: Receiver<Input>,
    handled: Receiver<()>,
}

impl Link<'_> {
    fn run(mut self) -> DisconnectReason {
        loop {
            if let Some(reason) = self.act() {
                return reason;
            }
            match self.next_input() {
                Some(input) => self.receive(input),
                None => self.check_timeouts(),
            }
        }
    }

    fn act(&mut self) -> Option<DisconnectReason> {
        let mut failure = None;
        for action in self.conversation.take_actions() {
            match action {
                Action::Send(_) if failure.is_some() => {}
                Action::Send(message) => failure = self.writer.send(&message).err(),
                Action::Request(request) => _ = self.session.submit(request),
                Action::Notify(notice) => self.host.notice(notice),
                Action::Disconnect(reason) => return Some(reason),
            }
        }
        // What a peer said before it hung up is still to be heard, and the reader reports the rest.
        let kind = failure?.kind();
        if matches!(kind, io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) {
            self.conversation.hang_up("the peer has stopped reading");
            return self.act();
        }
        None
    }

    /// The next input, unless a deadline comes first.
    fn next_input(&mut self) -> Option<Input> {
        let now = Instant::now();
        let left = self.conversation.deadline().map(|end| end.saturating_duration_since(now));
        match left.unwrap_or(QUEUE_POLL).min(QUEUE_POLL) {
            Duration::ZERO => None,
            wait => self.inputs.recv_timeout(wait).ok(),
        }
    }

    fn receive(&mut self, input: Input) {
        let now = Instant::now();
        if matches!(input, Input::Peer(_)) {
            let _ = self.handled.try_recv();
        }
        match input {
            Input::Peer(Ok(message)) => self.conversation.receive(Ok(message), now),
            Input::Peer(Err(ReceiveError::BadMessage(bad))) => {
                self.conversation.receive(Err(bad), now)
            }
            Input::Peer(Err(error)) => self.conversation.hang_up(&error.to_string()),
            Input::Engine(Event::BestMove(best)) => {
                self.conversation.on_engine_move(best.map(|best| best.mv), now);
            }
            Input::Engine(Event::Error(error)) => self.host.notice(Notice::Fault(error)),
            Input::Engine(_) => {}
            Input::Interrupt => self.conversation.interrupt(now),
        }
    }

    fn check_timeouts(&mut self) {
        let now = Instant::now();
        let has_timed_out = |since: Instant| now >= since + IDLE_PEER_TIMEOUT;
        if self.conversation.idle_since().is_some_and(has_timed_out)
            && self.host.is_another_peer_waiting()
        {
            self.conversation.drop_peer("the peer was not playing, and another has connected", now);
        } else {
            self.conversation.tick(now);
        }
    }
}
