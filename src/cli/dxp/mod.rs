//! `damier dxp`: games over TCP, listening or connecting, as initiator or follower.

mod journal;
mod peers;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::value_parser;

use super::bad_usage;
use crate::engine::{self, Engine, Go};
use crate::games::draughts::Variant;
use crate::os::files::say;
use crate::os::interrupt::{self, Catch};
use crate::position::{GameType, Position};
use crate::protocol::dxp::{
    self, Challenge, DisconnectReason, DxpConfig, Host, Interrupter, Notice,
};
use journal::Journal;
use peers::Peers;

#[derive(clap::Args)]
pub struct Arguments {
    /// Connect to a peer instead of listening for one
    #[arg(long)]
    connect: bool,
    /// The address to listen on or connect to. 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// When listening, 0 picks a free port
    #[arg(long, default_value_t = dxp::DEFAULT_PORT)]
    port: u16,
    /// The rules, which the peer must be given too: international, killer, breakthrough,
    /// antidraughts, frisian or frysk
    #[arg(long, default_value_t)]
    game: GameType,
    /// Stop after this many games [default: 2 with --initiate, else no limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Append the games to this file [default: dxp.pdn in Damier's data folder]
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Let --pdn replace a file that is not PDN
    #[arg(long, requires = "pdn")]
    force: bool,
    /// The name that the peer sees
    #[arg(long, default_value = engine::NAME)]
    name: String,
    /// A chat message to send before each game
    #[arg(long, value_name = "TEXT")]
    chat: Option<String>,
    /// Drop a peer that is silent this long, beyond what its clock allows. 0 waits for ever
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten, next_help_heading = "Starting games")]
    challenge: ChallengeArguments,
    #[command(flatten, next_help_heading = "The engine")]
    engine: EngineArguments,
}

#[derive(clap::Args)]
struct ChallengeArguments {
    /// Request the games, with White first and then colours in turn, instead of following
    #[arg(long)]
    initiate: bool,
    /// Each side's time for the game
    #[arg(long, value_name = "SECONDS", default_value = "60", requires = "initiate")]
    #[arg(value_parser = game_time)]
    time: Duration,
    /// The moves by each side after which the game is stopped. 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 75, requires = "initiate")]
    #[arg(value_parser = value_parser!(u16).range(..=999))]
    moves: u16,
    /// Start each game from this position
    #[arg(long, requires = "initiate")]
    fen: Option<String>,
}

#[derive(clap::Args)]
struct EngineArguments {
    /// Think no longer than this on a move, even if the clock allows it
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Search no deeper than this
    #[arg(long, value_name = "PLIES")]
    depth: Option<u32>,
    /// Search no more positions than this on a move
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Set an engine option, such as Threads=2. May be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    time.ok_or_else(|| "it takes a number of seconds".into())
}

fn game_time(text: &str) -> Result<Duration, String> {
    let fits = |time: &Duration| (0.6..=999.0 * 60.0).contains(&time.as_secs_f64());
    Some(seconds(text)?).filter(fits).ok_or_else(|| "DXP carries 0.6 to 59940 seconds".into())
}

impl Arguments {
    fn engine(&self) -> Result<Engine> {
        let options = [&["OwnBook=true".into()], &self.engine.options[..]].concat();
        let mut engine = super::engine(self.game, &options)?;
        engine.prepare(engine.game_type())?;
        Ok(engine)
    }

    fn config(&self, game: GameType) -> Result<DxpConfig> {
        let fits = |variant: &&Variant| variant.board.size == 10 && !variant.huffing;
        let variant = game.variant().filter(fits).ok_or_else(|| {
            bad_usage(format!("DXP cannot carry {game}: it has 50 squares, and no huffs"))
        })?;
        let ChallengeArguments { initiate, time, moves, ref fen } = self.challenge;
        let setup =
            fen.as_ref().map(|fen| Position::from_fen(game, fen)).transpose().map_err(bad_usage)?;
        let EngineArguments { movetime, depth, nodes, .. } = self.engine;
        Ok(DxpConfig {
            variant,
            name: self.name.clone(),
            challenge: initiate.then_some(Challenge { time, moves, setup }),
            games: self.games.or(initiate.then_some(2)),
            limits: Go { move_time: movetime.map(i64::from), depth, nodes, ..Go::default() },
            chat: self.chat.clone(),
            timeout: Some(self.timeout).filter(|timeout| !timeout.is_zero()),
        })
    }
}

struct Program {
    journal: Journal,
    peers: Peers,
}

impl Host for Program {
    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::Chat(text) => say(format_args!("chat: {text}")),
            Notice::Fault(fault) => journal::warn(fault),
            Notice::Game(game) => self.journal.record(*game),
        }
    }

    fn games_played(&self) -> u32 {
        self.journal.games()
    }

    fn is_another_peer_waiting(&mut self) -> bool {
        self.peers.is_another_waiting()
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let config = arguments.config(arguments.engine()?.game_type())?;
    let journal = Journal::open(arguments.pdn.clone(), arguments.force, &arguments.name)?;
    let peers = Peers::new(&arguments.host, arguments.port, arguments.connect)?;
    journal.announce();
    let mut program = Program { journal, peers };
    let served = serve(&arguments, &config, &mut program);
    served.and(program.journal.close())
}

fn serve(arguments: &Arguments, config: &DxpConfig, program: &mut Program) -> Result<()> {
    let interrupter = Interrupter::default();
    let for_signal = interrupter.clone();
    interrupt::on(Catch::AnyEnding, move || {
        // Outside a conversation every game is on disk already.
        if !for_signal.interrupt() {
            std::process::exit(0);
        }
    });
    loop {
        let engine = arguments.engine()?;
        let stream = program.peers.next()?;
        let reason = dxp::converse(stream, engine, config, program, &interrupter);
        match reason.unwrap_or_else(|error| DisconnectReason::Failed(error.to_string())) {
            DisconnectReason::Done => return Ok(()),
            DisconnectReason::Failed(cause) if arguments.connect => bail!(cause),
            DisconnectReason::Failed(cause) => journal::warn(cause),
            DisconnectReason::PeerLeft => say("the peer has left"),
        }
        if arguments.connect || config.games.is_some_and(|games| program.games_played() >= games) {
            return Ok(());
        }
    }
}
