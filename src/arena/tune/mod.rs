//! `damier tune`: finds good values for an engine's options, by games against itself.

mod ledger;
mod parameters;
mod spsa;

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, anyhow};
pub use parameters::{Parameter, read as read_parameters};

use super::builds::Build;
use super::config::MatchConfig;
use super::ending::EngineError;
use super::game::EnginePool;
use super::openings::Openings;
use super::schedule::Schedule;
use super::stop::MatchStop;
use super::{MatchSummary, remark};
use crate::position::Position;
use crate::text::printable;
use crate::types::{GameResult, Side};
use crate::workers::{self, lock};
use ledger::Ledger;
use spsa::Spsa;

/// The values are shown this many times in a run.
const REPORTS: u64 = 20;

/// `config` is a match of the engine against itself. Fails only before the first game.
pub fn tune(config: &MatchConfig, parameters: &[Parameter], folder: &Path) -> Result<MatchSummary> {
    let openings = Openings::prepare(config)?;
    let builds = Vec::from_iter(
        config.engines.iter().map(|spec| Build::from_files(spec, config.game, &[folder])),
    );
    let settings = serde_json::to_vec(&(config.settings(openings.identity()), parameters))?;
    let pairs = config.games.div_ceil(2);
    let spsa = Spsa::new(parameters, pairs, config.seed);
    let ledger = Mutex::new(Ledger::open(folder, config.shard, crc32fast::hash(&settings), spsa)?);
    let stop = MatchStop::on_interrupt();
    let report_interval = pairs.div_ceil(REPORTS).div_ceil(config.shard.count);
    let jobs = (0..pairs)
        .filter(|&pair| config.shard.holds(pair) && !lock(&ledger).played.contains(&pair));
    let played = workers::share(config.concurrency.into(), jobs, |thread, jobs| {
        for pair in jobs {
            let mut perturbed = config.clone();
            let options = lock(&ledger).spsa.options(pair);
            for (engine, options) in perturbed.engines.iter_mut().zip(options) {
                engine.options.extend(options);
            }
            let pool = EnginePool::new(&perturbed, thread as u16, builds.clone(), &stop, None);
            let lead = play_pair(pool, pair, &openings.of_round(pair, &stop)?)?;
            let mut ledger = lock(&ledger);
            ledger.add(pair, lead).map_err(EngineError::fatal)?;
            if (pair / config.shard.count + 1).is_multiple_of(report_interval) {
                remark(progress(&ledger, pairs));
            }
        }
        Ok(())
    });
    let failure = played.err().map(|error| match error {
        EngineError::Fatal(cause) => anyhow!(cause),
        _ => anyhow!("stopped: the same command goes on"),
    });
    Ok(MatchSummary { report: report(&lock(&ledger), pairs), failure })
}

/// The first engine's wins less its losses. Each pair starts its engines anew, since not every
/// protocol can change an option later.
fn play_pair(mut pool: EnginePool, pair: u64, opening: &Position) -> Result<i8, EngineError> {
    pool.start_every_engine()?;
    let mut lead = 0;
    for (game, side) in Schedule::pair_of_two(pair).into_iter().zip(Side::BOTH) {
        let result = loop {
            if let Some(played) = pool.play(game, opening)? {
                break played.result;
            }
        };
        lead += i8::from(result == GameResult::win(side));
        lead -= i8::from(result == GameResult::win(!side));
    }
    Ok(lead)
}

fn progress(ledger: &Ledger, pairs: u64) -> String {
    let values = ledger.spsa.values().map(|(it, value)| format!(" {}={value:.1}", it.name));
    printable(&format!(
        "{}/{} games:{}",
        2 * ledger.played.len(),
        2 * pairs,
        String::from_iter(values)
    ))
}

/// A table of the values, and then the same as the words of a SPEC.
fn report(ledger: &Ledger, pairs: u64) -> String {
    let width = ledger.spsa.values().map(|(it, _)| it.name.len()).fold("option".len(), usize::max);
    let mut text = format!("{:width$} {:>10} {:>10}\n", "option", "start", "value");
    let mut words = Vec::new();
    for (parameter, value) in ledger.spsa.values() {
        let Parameter { name, start, .. } = parameter;
        text += &format!("{name:width$} {start:10.2} {value:10.2}\n");
        let word = format!("option.{name}={}", parameter.text(value, 0.5));
        words.push(if word.contains(' ') { format!("\"{word}\"") } else { word });
    }
    text + &format!("\ngames {} of {}\n{}\n", 2 * ledger.played.len(), 2 * pairs, words.join(" "))
}
