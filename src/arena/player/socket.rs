//! A DXP engine's connection, with the program behind it if the runner started one.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Launch;
use crate::arena::child::{Child, TICK};
use crate::arena::ending::{EngineError, Termination};
use crate::arena::spec::{PORT_PLACEHOLDER, Role, Spec};
use crate::arena::stop::MatchStop;
use crate::arena::traffic::{Direction, IoLog};
use crate::games::draughts::Variant;
use crate::protocol::dxp::{Connection, DEFAULT_PORT, Message, MessageError, ReceiveError};

const RETRY_PAUSE: Duration = Duration::from_millis(5);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);

pub struct Socket {
    /// Declared, and so dropped, before the connection: a faulty engine is killed first.
    peer: Peer,
    connection: Connection,
    io_log: IoLog,
}

struct Peer {
    child: Option<Child>,
    stop: MatchStop,
}

impl Socket {
    pub fn open(launch: &Launch, variant: &Variant) -> Result<Self, EngineError> {
        let Launch { spec, thread, stop, .. } = *launch;
        let deadline = Instant::now() + launch.timeouts.start_timeout;
        let role = spec.role.unwrap_or(Role::Listen);
        let (address, listener) = reserve(spec, role, thread)?;
        let is_running = spec.command.is_none() && spec.host.is_some();
        let start = || Child::start(launch, &arguments(spec, role, address.port(), variant));
        let mut peer = Peer { child: (!is_running).then(start).transpose()?, stop: stop.clone() };
        loop {
            let stream = match &listener {
                Some(listener) => listener.accept().map(|(stream, _)| stream),
                None => TcpStream::connect_timeout(&address, CONNECT_TIMEOUT)
                    .and_then(refuse_self_connection),
            };
            if let Ok(connection) = stream.and_then(Connection::new) {
                return Ok(Self { peer, connection, io_log: launch.io_log.clone() });
            }
            match peer.keep_waiting(deadline) {
                // The runner cannot restart this engine, so it would lose every game that is left.
                Err(EngineError::Late) if is_running => {
                    return Err(EngineError::Fatal(format!("no engine answered at {address}")));
                }
                other => other?,
            }
            sleep(RETRY_PAUSE);
        }
    }

    pub fn send(&mut self, message: &Message) -> Result<(), EngineError> {
        self.peer.child.iter_mut().for_each(Child::reset_output_count);
        self.io_log.record(Direction::Sent, message);
        self.connection.send(message).map_err(|error| self.peer.crash(&error.to_string()))
    }

    pub fn receive(&mut self, deadline: Instant) -> Result<Message, EngineError> {
        loop {
            self.peer.keep_waiting(deadline)?;
            match self.connection.receive(Some(Instant::now() + TICK)) {
                Ok(message) => {
                    self.io_log.record(Direction::Received, &message);
                    return Ok(message);
                }
                // Only chat can be too long.
                Err(
                    ReceiveError::Timeout | ReceiveError::BadMessage(MessageError::TooLong { .. }),
                ) => {}
                Err(ReceiveError::BadMessage(error)) => {
                    return Err(Termination::IllegalMove.because(error));
                }
                Err(error) => return Err(self.peer.crash(&error.to_string())),
            }
        }
    }

    /// Gives the program a moment to exit by itself.
    pub fn await_exit(&mut self) {
        self.peer.child.as_mut().and_then(Child::await_exit);
    }
}

impl Peer {
    fn keep_waiting(&mut self, deadline: Instant) -> Result<(), EngineError> {
        match &mut self.child {
            Some(child) => child.keep_waiting(deadline).and_then(|()| child.check_alive()),
            None => self.stop.check_until(deadline),
        }
    }

    fn crash(&mut self, symptom: &str) -> EngineError {
        match &mut self.child {
            Some(child) => child.crash(symptom),
            None => Termination::Crash.because(symptom),
        }
    }
}

/// The engine's address, with a listener on it if that is the runner's role. Each thread has the
/// port after the last one's, unless any free port will do.
fn reserve(
    spec: &Spec,
    role: Role,
    thread: u16,
) -> Result<(SocketAddr, Option<TcpListener>), EngineError> {
    let port = match spec.port {
        None if spec.takes_any_port() => 0,
        first => first.unwrap_or(DEFAULT_PORT).saturating_add(thread),
    };
    let host = spec.host.clone().unwrap_or(Ipv4Addr::LOCALHOST.to_string());
    let attempt = || {
        // DXP programs seldom speak IPv6.
        let addresses = (host.as_str(), port).to_socket_addrs()?;
        let address = addresses.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::NotFound)?;
        if role == Role::Connect && port != 0 {
            return Ok((address, None));
        }
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok((listener.local_addr()?, (role == Role::Listen).then_some(listener)))
    };
    attempt().map_err(|error: io::Error| {
        EngineError::Fatal(format!("cannot use port {port} of {host}: {error}"))
    })
}

/// TCP can connect a socket to itself while nothing listens on a local port.
fn refuse_self_connection(stream: TcpStream) -> io::Result<TcpStream> {
    if stream.local_addr()? == stream.peer_addr()? {
        return Err(ErrorKind::ConnectionRefused.into());
    }
    Ok(stream)
}

fn arguments(spec: &Spec, role: Role, port: u16, variant: &Variant) -> Vec<String> {
    let own = spec.is_damier().then(|| own_arguments(spec, role, port, variant));
    let given = spec.arguments.iter().map(|word| word.replace(PORT_PLACEHOLDER, &port.to_string()));
    own.into_iter().flatten().chain(given).collect()
}

/// Damier takes on its command line the options and limits that DXP cannot carry.
fn own_arguments(spec: &Spec, role: Role, port: u16, variant: &Variant) -> Vec<String> {
    let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let mut flags =
        vec![format!("port={port}"), format!("game={}", variant.name), format!("pdn={nowhere}")];
    flags.extend((role == Role::Listen).then(|| "connect".into()));
    flags.push("option=OwnBook=false".into());
    flags.extend(spec.options.iter().map(|(name, value)| format!("option={name}={value}")));
    flags.extend(spec.limit.move_time.map(|time| format!("movetime={}", time.as_millis())));
    flags.extend(spec.limit.nodes.map(|nodes| format!("nodes={nodes}")));
    flags.extend(spec.limit.depth.map(|depth| format!("depth={depth}")));
    ["dxp".into()].into_iter().chain(flags.iter().map(|flag| format!("--{flag}"))).collect()
}
