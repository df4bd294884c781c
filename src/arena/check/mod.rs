//! `damier check-engine`: puts one engine through its protocol.
//!
//! Each of the [`checks`] talks to it through a [`probe`], about some of the [`positions`].

mod checks;
mod gomocup;
mod positions;
mod probe;

use std::collections::VecDeque;
use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use checks::{CHECKS, Check};
use positions::Positions;
use probe::{CheckError, Probe};

use super::config::Timeouts;
use super::ending::EngineError;
use super::pause::PauseWatch;
use super::player::{self, Launch};
use super::spec::{Protocol, Spec};
use super::stop::MatchStop;
use super::traffic::{Direction, IoLog, LineSink};
use crate::os::files::write_out;
use crate::position::GameType;
use crate::text::{none_of, printable};
use crate::workers::lock;

/// A failed check shows this many lines from each end of its traffic.
const SHOWN_LINES: usize = 12;
const MAX_LINE: usize = 400;

pub struct CheckConfig {
    pub engine: Spec,
    pub game: GameType,
    pub timeouts: Timeouts,
    /// The names of the checks to run, or none for all.
    pub only: Vec<String>,
}

impl CheckConfig {
    pub fn completed(mut self) -> Result<Self> {
        if self.engine.protocol == Protocol::Dxp {
            bail!("check-engine speaks UGI, UCI, Hub and Gomocup; a match tries a DXP engine");
        }
        self.engine.name = self.engine.default_name();
        // Some engines name the reply that they expect only if they may ponder.
        self.engine.ponders = !self.game.is_simultaneous();
        player::check(&self.engine, self.game, 1)?;
        let names = Vec::from_iter(checks_of(self.engine.protocol).iter().map(|check| check.name));
        match self.only.iter().find(|name| !names.contains(&name.as_str())) {
            Some(name) => Err(anyhow!(none_of("check", name, names))),
            None => Ok(self),
        }
    }
}

fn checks_of(protocol: Protocol) -> Vec<Check> {
    if protocol != Protocol::Gomocup {
        return CHECKS.into();
    }
    let common = CHECKS.into_iter().filter(|check| gomocup::COMMON.contains(&check.name));
    common.chain(gomocup::CHECKS).collect()
}

/// The traffic of one check.
#[derive(Default)]
struct Transcript(Mutex<KeptLines>);

#[derive(Default)]
struct KeptLines {
    first: Option<Instant>,
    lines: VecDeque<String>,
    dropped: usize,
}

impl LineSink for Transcript {
    fn record(&self, _: u64, _: &str, direction: Direction, line: &str) {
        let kept = &mut *lock(&self.0);
        let time = kept.first.get_or_insert_with(Instant::now).elapsed().as_millis();
        kept.lines.push_back(format!("{time:>9} ms {direction} {line:.MAX_LINE$}"));
        if kept.lines.len() > 2 * SHOWN_LINES {
            kept.lines.remove(SHOWN_LINES);
            kept.dropped += 1;
        }
    }
}

impl Transcript {
    fn take(&self) -> String {
        let KeptLines { mut lines, dropped, .. } = std::mem::take(&mut *lock(&self.0));
        if dropped > 0 {
            lines.insert(SHOWN_LINES, format!("{:>12} {dropped} more lines", "..."));
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }
}

/// Writes a line for each check as it ends, and fails if any of them does.
pub fn check_engine(config: &CheckConfig, out: &mut dyn Write) -> Result<()> {
    let CheckConfig { engine: spec, game, timeouts, only } = config;
    let (stop, transcript) = (MatchStop::on_interrupt(), Arc::new(Transcript::default()));
    let io_log = IoLog::new(&spec.name, Some(transcript.clone()));
    let launch = Launch { spec, game: *game, timeouts, thread: 0, stop: &stop, io_log };
    let positions = Positions::find(*game);
    let (mut probe, mut ran, mut passed) = (None, 0, 0);
    let is_chosen = |check: &&Check| only.is_empty() || only.iter().any(|name| name == check.name);
    for check in checks_of(spec.protocol).iter().filter(is_chosen) {
        let (outcome, has_started) = loop {
            let watch = PauseWatch::start();
            transcript.take();
            let running = probe.take().map_or_else(|| Probe::start(&launch, &positions), Ok);
            let has_started = running.is_ok();
            let outcome = running.and_then(|mut running| {
                let outcome = (check.run)(&mut running);
                // After a failure nothing is known of the engine's state, so it is started afresh.
                // So is a brain, whose limits and board would outlast the check that set them.
                let is_sound = matches!(outcome, Ok(()) | Err(CheckError::Skipped(_)));
                probe = (is_sound && spec.protocol != Protocol::Gomocup).then_some(running);
                outcome
            });
            if !(matches!(outcome, Err(CheckError::Failed(_))) && watch.excuses_delay()) {
                break (outcome, has_started);
            }
        };
        stop.check().map_err(|_: EngineError| anyhow!("stopped before the last check"))?;
        let Check { name, claim, .. } = check;
        let text = match &outcome {
            Ok(()) => format!("ok    {name}: {claim}\n"),
            Err(CheckError::Skipped(why)) => format!("skip  {name}: {why}\n"),
            Err(CheckError::Failed(why)) => format!("FAIL  {name}: {why}\n{}", transcript.take()),
        };
        ran += u32::from(!matches!(outcome, Err(CheckError::Skipped(_))));
        passed += u32::from(outcome.is_ok());
        write_out(out, &text)?;
        if !has_started {
            write_out(out, "no other check can run without a handshake\n")?;
            break;
        }
    }
    write_out(out, &format!("checks {ran} passed {passed}\n"))?;
    match ran - passed {
        0 => Ok(()),
        failed => Err(anyhow!("{} failed {failed} of {ran} checks", printable(&spec.name))),
    }
}
