//! Runs a conversation between a socket and a session. Both feed one channel, so the peer is heard
//! while the engine thinks.

use std::io;
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::conversation::{Action, Conversation};
use super::{Connection, DxpConfig, Message, Notice, Parting, ReceiveError};
use crate::engine::{Engine, Event, Printer, Session};

/// A peer that does not play gives way to the next one after this long.
const RIGHT_OF_WAY: Duration = Duration::from_secs(2);
const QUEUE_POLL: Duration = Duration::from_millis(100);
/// The reader runs no further ahead, so a flood of messages takes no memory.
const MAX_UNHEARD: usize = 64;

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
) -> io::Result<Parting> {
    let (sender, inputs) = mpsc::channel();
    let (unheard, heard) = mpsc::sync_channel(MAX_UNHEARD);
    let reader = Connection::new(stream.try_clone()?)?;
    let writer = Connection::new(stream.try_clone()?)?;
    let session = Session::new(engine, sender.clone())?;
    interrupter.replace(Some(sender.clone()));
    let parting = std::thread::scope(|scope| {
        scope.spawn(move || listen(reader, &sender, &unheard));
        let conversation = Conversation::new(config, host.games_played(), Instant::now());
        let parting = Link { conversation, writer, session, host, inputs, heard }.run();
        // This wakes the reader. It fails only if the peer was first to hang up.
        let _ = stream.shutdown(Shutdown::Both);
        parting
    });
    let was_interrupted = interrupter.replace(None).is_none();
    Ok(if was_interrupted { Parting::Done } else { parting })
}

fn listen(mut reader: Connection, inputs: &Sender<Input>, unheard: &SyncSender<()>) {
    while unheard.send(()).is_ok() {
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
    heard: Receiver<()>,
}

impl Link<'_> {
    fn run(mut self) -> Parting {
        loop {
            if let Some(parting) = self.act() {
                return parting;
            }
            match self.next_input() {
                Some(input) => self.hear(input),
                None => self.keep_time(),
            }
        }
    }

    fn act(&mut self) -> Option<Parting> {
        let mut failure = None;
        for action in self.conversation.take_actions() {
            match action {
                Action::Send(_) if failure.is_some() => {}
                Action::Send(message) => failure = self.writer.send(&message).err(),
                Action::Ask(request) => _ = self.session.submit(request),
                Action::Tell(notice) => self.host.notice(notice),
                Action::Part(parting) => return Some(parting),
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

    fn hear(&mut self, input: Input) {
        let now = Instant::now();
        if matches!(input, Input::Peer(_)) {
            let _ = self.heard.try_recv();
        }
        match input {
            Input::Peer(Ok(message)) => self.conversation.hear(Ok(message), now),
            Input::Peer(Err(ReceiveError::BadMessage(bad))) => {
                self.conversation.hear(Err(bad), now)
            }
            Input::Peer(Err(error)) => self.conversation.hang_up(&error.to_string()),
            Input::Engine(Event::BestMove(best)) => {
                self.conversation.hear_engine(best.map(|best| best.mv), now);
            }
            Input::Engine(Event::Error(error)) => self.host.notice(Notice::Fault(error)),
            Input::Engine(_) => {}
            Input::Interrupt => self.conversation.interrupt(now),
        }
    }

    fn keep_time(&mut self) {
        let now = Instant::now();
        let has_had_its_turn = |since: Instant| now >= since + RIGHT_OF_WAY;
        if self.conversation.useless_since().is_some_and(has_had_its_turn)
            && self.host.is_another_peer_waiting()
        {
            self.conversation.dismiss("the peer was not playing, and another has connected", now);
        } else {
            self.conversation.tick(now);
        }
    }
}
