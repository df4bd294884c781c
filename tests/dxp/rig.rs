//! `damier dxp` on a free loopback port, and a scripted peer.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::common;

pub struct Damier {
    pub child: Child,
    stdout: BufReader<ChildStdout>,
    folder: TempDir,
    pub port: String,
}

/// What a run left behind.
pub struct Remains {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub pdn: String,
}

impl Damier {
    pub fn start(arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = common::damier(&["dxp", "--option", "Hash=1"]);
        command.args(arguments).env("DAMIER_HOME", folder.path());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        Self { child, stdout, folder, port: String::new() }
    }

    pub fn listening(arguments: &[&str]) -> Self {
        let mut damier = Self::start(&[&["--port", "0"], arguments].concat());
        let mut line = String::new();
        damier.stdout.read_line(&mut line).unwrap();
        damier.port = line.trim().strip_prefix("listening on 127.0.0.1:").expect(&line).into();
        damier
    }

    pub fn connecting(arguments: &[&str]) -> (Self, Peer) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port().to_string();
        let damier = Self::start(&[&["--connect", "--port", &port], arguments].concat());
        (damier, Peer::new(listener.accept().unwrap().0))
    }

    pub fn peer(&self) -> Peer {
        Peer::new(TcpStream::connect(format!("127.0.0.1:{}", self.port)).unwrap())
    }

    pub fn pdn_path(&self) -> PathBuf {
        self.folder.path().join("dxp.pdn")
    }

    pub fn wait(&mut self) -> Remains {
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.stdout.read_to_string(&mut stdout).unwrap();
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        let status = self.child.wait().unwrap().code();
        let pdn = std::fs::read_to_string(self.pdn_path()).unwrap_or_default();
        Remains { status, stdout, stderr, pdn }
    }

    pub fn kill(&mut self) -> Remains {
        self.child.kill().unwrap();
        self.wait()
    }
}

impl Drop for Damier {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Peer(BufReader<TcpStream>);

impl Peer {
    fn new(stream: TcpStream) -> Self {
        // Only a hang takes this long.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn send(&mut self, message: &str) {
        self.write(format!("{message}\0").as_bytes());
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }

    /// The next message, which is empty once Damier has hung up.
    pub fn hear(&mut self) -> String {
        let mut bytes = Vec::new();
        self.0.read_until(0, &mut bytes).unwrap();
        bytes.pop();
        assert!(bytes.len() <= 127 && bytes.is_ascii(), "{bytes:?}");
        String::from_utf8(bytes).unwrap()
    }

    /// The next message as a move, without its seconds.
    pub fn hear_move(&mut self) -> String {
        let message = self.hear();
        assert!(message.starts_with('M'), "{message}");
        message[5..].into()
    }

    pub fn hear_chat(&mut self, part: &str) {
        let message = self.hear();
        assert!(message.starts_with('C') && message.contains(part), "{message}");
    }

    /// The code of the next message, a GAMEACC.
    pub fn hear_answer(&mut self) -> char {
        let message = self.hear();
        assert!(message.starts_with("ADamier ") && message.len() == 34, "{message}");
        message.chars().last().unwrap()
    }

    /// Starts a game. `terms` is the GAMEREQ from the follower's colour on.
    pub fn begin(&mut self, terms: &str) {
        self.send(&request(terms));
        assert_eq!(self.hear_answer(), '0');
    }
}

pub fn request(terms: &str) -> String {
    format!("R01{:32}{terms}", "Peer \"1\"")
}

/// The end of a GAMEREQ with a position, from each letter's squares.
pub fn setup(mover: char, pieces: &[(u8, &[usize])]) -> String {
    let mut letters = [b'e'; 50];
    for &(letter, squares) in pieces {
        squares.iter().for_each(|&square| letters[square - 1] = letter);
    }
    format!("B{mover}{}", str::from_utf8(&letters).unwrap())
}
