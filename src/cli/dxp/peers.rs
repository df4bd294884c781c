//! Where the connections come from: a listening socket, or a peer that listens.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::os::files::say;

/// A peer that was started at the same moment gets this long to open its port.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const RETRY_PAUSE: Duration = Duration::from_millis(50);

pub enum Peers {
    Listening { listener: TcpListener, waiting: Option<(TcpStream, SocketAddr)> },
    Connecting(Vec<SocketAddr>),
}

impl Peers {
    pub fn new(host: &str, port: u16, connect: bool) -> Result<Self> {
        let addresses = (host, port).to_socket_addrs();
        let addresses: Vec<_> =
            addresses.map_err(|error| anyhow!("bad host {host}: {error}"))?.collect();
        if connect {
            return Ok(Self::Connecting(addresses));
        }
        let listener = TcpListener::bind(&addresses[..])
            .map_err(|error| anyhow!("cannot listen on {host}:{port}: {error}"))?;
        say(format_args!("listening on {}", listener.local_addr()?));
        Ok(Self::Listening { listener, waiting: None })
    }

    pub fn next(&mut self) -> Result<TcpStream> {
        let (stream, address) = match self {
            Self::Listening { listener, waiting } => {
                waiting.take().map_or_else(|| accept(listener, false), Ok)?
            }
            Self::Connecting(addresses) => connect(addresses)?,
        };
        say(format_args!("connected to {address}"));
        Ok(stream)
    }

    pub fn is_another_waiting(&mut self) -> bool {
        let Self::Listening { listener, waiting } = self else { return false };
        *waiting = waiting.take().or_else(|| accept(listener, true).ok());
        waiting.is_some()
    }
}

fn accept(listener: &TcpListener, nonblocking: bool) -> io::Result<(TcpStream, SocketAddr)> {
    listener.set_nonblocking(nonblocking)?;
    loop {
        match listener.accept() {
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            accepted => return accepted,
        }
    }
}

fn connect(addresses: &[SocketAddr]) -> Result<(TcpStream, SocketAddr)> {
    let started = Instant::now();
    let mut failure = "the host has no address".to_owned();
    while started.elapsed() < CONNECT_TIMEOUT {
        for address in addresses {
            match TcpStream::connect_timeout(address, CONNECT_TIMEOUT) {
                Ok(stream) => return Ok((stream, *address)),
                Err(error) => failure = format!("cannot connect to {address}: {error}"),
            }
        }
        std::thread::sleep(RETRY_PAUSE);
    }
    Err(anyhow!(failure))
}
