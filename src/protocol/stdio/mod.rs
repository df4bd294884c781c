//! A text protocol on stdin and stdout, until `quit` or the end of input.

mod pace;

use std::io::{self, StdinLock};

use super::gomocup;
use super::hub::HubLine;
use super::transport::{InputLine, LineReader};
use super::wire::{Protocol, Wire};
use crate::engine::{Engine, Session};

/// Speaks the protocol that the first line chooses.
pub fn serve(engine: Engine) -> io::Result<()> {
    let mut lines = LineReader::new(io::stdin().lock());
    while let Some(line) = lines.next_line()? {
        if matches!(line, InputLine::Text(text) if gomocup::is_first_line(text)) {
            let mut brain = gomocup::Server::start(engine, io::stdout())?;
            brain.send(&line);
            return serve_brain(brain, lines);
        } else if let Some(protocol) = Protocol::of_first_line(&line) {
            let mut server = Server::new(engine, protocol)?;
            server.send(&line);
            return server.serve(lines);
        }
    }
    Ok(())
}

/// Speaks Hub, after the `set-param` lines that stand for the command line.
pub fn serve_hub(engine: Engine, params: &[HubLine]) -> io::Result<()> {
    let mut server = Server::new(engine, Protocol::Hub)?;
    params.iter().for_each(|line| server.send(&InputLine::Text(&line.to_string())));
    server.serve(LineReader::new(io::stdin().lock()))
}

pub fn serve_gomocup(engine: Engine) -> io::Result<()> {
    serve_brain(gomocup::Server::start(engine, io::stdout())?, LineReader::new(io::stdin().lock()))
}

fn serve_brain(mut brain: gomocup::Server, mut lines: LineReader<StdinLock>) -> io::Result<()> {
    while lines.next_line()?.is_some_and(|line| brain.send(&line)) {}
    brain.finish();
    Ok(())
}

struct Server {
    wire: Wire,
    session: Session,
    is_open: bool,
}

impl Server {
    fn new(engine: Engine, protocol: Protocol) -> io::Result<Self> {
        let output = pace::PacedStdout::default();
        let (wire, printer, set_up) = Wire::open(protocol, engine.game_type(), output);
        let session = Session::new(engine, printer)?;
        let is_open = set_up.into_iter().all(|request| session.submit(request));
        Ok(Self { wire, session, is_open })
    }

    fn send(&mut self, line: &InputLine) {
        for request in self.wire.requests(line) {
            self.is_open = self.session.submit(request);
        }
    }

    fn serve(mut self, mut lines: LineReader<StdinLock>) -> io::Result<()> {
        while self.is_open
            && let Some(line) = lines.next_line()?
        {
            self.send(&line);
        }
        // In Hub the end of input means `quit`.
        if matches!(self.wire, Wire::Native) {
            self.session.finish();
        }
        Ok(())
    }
}
