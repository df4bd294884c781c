//! The native protocol or Hub, served on the caller's thread.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use super::transport::InputLine;
use super::wire::{Output, Protocol, Wire};
use crate::engine::Engine;
use crate::engine::session::{SessionState, StartedSearch};
use crate::workers::lock;

/// The program around a [`TextSession`], which has an example.
pub trait SessionHost {
    /// Takes a line of the engine's answer, without its line ending.
    fn write_line(&mut self, line: &str);

    /// A line that has arrived meanwhile, if any. A search asks every few thousand nodes. `stop`,
    /// `ponderhit` and `isready` act at once, and other lines wait their turn.
    fn poll_line(&mut self) -> Option<String> {
        None
    }

    /// The bytes of a file that [`GameType::asset_file`](crate::GameType::asset_file) names, or why
    /// they cannot be had. It is asked only for data that is not built in, when its game is first
    /// searched or made ready. After a failure the client gets an error, and it is asked again.
    fn fetch(&mut self, _file: &str) -> Result<Vec<u8>, String> {
        Err("it is not built in".into())
    }
}

/// An engine that speaks the native protocol, or Hub if the first line is `hub`. It needs no thread.
///
/// ```
/// use damier::{Engine, GameType, SessionHost, TextSession};
///
/// struct Lines(Vec<String>);
///
/// impl SessionHost for Lines {
///     fn write_line(&mut self, line: &str) {
///         self.0.push(line.into());
///     }
/// }
///
/// let (mut session, mut host) = (TextSession::new(Engine::for_game(GameType::default())), Lines(Vec::new()));
/// session.send("position startpos moves 32-28 19-23", &mut host);
/// session.send("go depth 4", &mut host);
/// assert_eq!(host.0.last().map(String::as_str), Some("bestmove 28x19"));
/// ```
pub struct TextSession {
    engine: Engine,
    /// `None` until a line has chosen the protocol.
    connection: Option<Connection>,
}

impl TextSession {
    /// A session that starts in the engine's game, with the engine's options.
    pub fn new(engine: Engine) -> Self {
        Self { engine, connection: None }
    }

    /// Serves a line, or several with line endings between them, and any that the host adds during
    /// a search. Returns whether more are welcome, which they are until `quit`.
    ///
    /// It returns when there is nothing left to compute. An infinite or pondering search that has
    /// come to its end keeps its move for the later `stop` or `ponderhit`.
    pub fn send(&mut self, text: &str, host: &mut dyn SessionHost) -> bool {
        if self.connection.is_none() {
            let first = text.lines().find_map(|line| Protocol::of_first_line(&InputLine::of(line)));
            self.connection = first.map(|protocol| Connection::open(protocol, &self.engine));
        }
        let Some(connection) = &mut self.connection else { return true };
        connection.accept(text);
        let link = RefCell::new(Link { connection, host });
        let next_search = |engine: &mut Engine| link.borrow_mut().next_search(engine);
        while let Some(mut search) = next_search(&mut self.engine) {
            let show = |event| {
                let mut link = link.borrow_mut();
                link.connection.state.print(event);
                link.deliver();
            };
            let result = search.run(&mut self.engine, &show, &|| link.borrow_mut().poll());
            link.borrow_mut().connection.state.end_search(search, result);
        }
        link.into_inner().connection.state.is_open()
    }
}

struct Connection {
    wire: Wire,
    state: SessionState,
    output: Buffer,
}

impl Connection {
    fn open(protocol: Protocol, engine: &Engine) -> Self {
        let output = Buffer::default();
        let (wire, printer, set_up) = Wire::open(protocol, engine.game_type(), output.clone());
        let mut state = SessionState::new(engine.game_type(), printer);
        set_up.into_iter().for_each(|request| state.accept(request));
        Self { wire, state, output }
    }

    fn accept(&mut self, text: &str) {
        for line in text.lines() {
            for request in self.wire.requests(&InputLine::of(line)) {
                self.state.accept(request);
            }
        }
    }
}

/// What a search's callbacks share.
struct Link<'a> {
    connection: &'a mut Connection,
    host: &'a mut dyn SessionHost,
}

impl Link<'_> {
    fn next_search(&mut self, engine: &mut Engine) -> Option<StartedSearch> {
        let search = self.connection.state.next_search(engine, &mut |file| self.host.fetch(file));
        self.deliver();
        search
    }

    fn poll(&mut self) {
        // One line a poll: a host may well repeat `stop` for as long as it is asked.
        if let Some(text) = self.host.poll_line() {
            self.connection.accept(&text);
            self.deliver();
        }
    }

    fn deliver(&mut self) {
        self.connection.state.flush();
        let bytes = std::mem::take(&mut *lock(&self.connection.output.0));
        String::from_utf8_lossy(&bytes).lines().for_each(|line| self.host.write_line(line));
    }
}

/// What the printer has written, and the host has not been given.
#[derive(Clone, Default)]
struct Buffer(Arc<Mutex<Vec<u8>>>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output for Buffer {}
