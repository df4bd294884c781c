//! Plays a match: a thread for each game in progress, each with engines of its own.

use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Result, bail};

use super::builds::Build;
use super::config::MatchConfig;
use super::ending::EngineError;
use super::game::EnginePool;
use super::ledger::Ledger;
use super::openings::Openings;
use super::schedule::Fixture;
use super::stop::MatchStop;
use super::traffic::LogFile;
use super::{Conclusion, remark};
use crate::position::Position;
use crate::workers::{self, lock};

/// Between the lines that show progress away from a terminal.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(4);

/// Fails before the first game, or else concludes with the games that were played.
pub fn play(config: &MatchConfig) -> Result<Conclusion> {
    let mut openings = Openings::prepare(config)?;
    let settings = config.settings(openings.identity());
    let schedule = settings.schedule();
    let log = LogFile::open(config.log.as_deref(), "game")?;
    let (mut ledger, earlier) = Ledger::open(config, settings)?;
    let threads = ledger.games_left().min(config.concurrency.into()) as usize;
    if threads == 0 {
        // No engine is started, but the old result must not pass for that of a new build.
        let now = |(engine, spec)| {
            ledger.roster.build(engine).unwrap_or(&Build::default()).with_files_that_remain(spec)
        };
        let builds: Vec<_> = config.engines.iter().enumerate().map(now).collect();
        earlier.check_builds(&mut ledger.roster, &builds)?;
        ledger.begin()?;
        return Ok(ledger.close(None));
    }
    let stop = MatchStop::on_interrupt();
    let pool = |thread, builds| EnginePool::new(config, thread, builds, &stop, log.as_ref());
    let outputs: Vec<_> = config.outputs().into_iter().filter_map(|(_, path)| path).collect();
    let survey = |spec| Build::survey(spec, &outputs);
    let mut first = pool(0, config.engines.iter().map(survey).collect());
    let started = first.start_every_engine();
    let builds = match started
        .and_then(|builds| earlier.check_openings(config, &mut openings, &stop).map(|()| builds))
    {
        Ok(builds) => builds,
        Err(EngineError::Fatal(cause)) => bail!(cause),
        Err(_) => return Ok(ledger.close(None)),
    };
    earlier.check_builds(&mut ledger.roster, &builds)?;
    ledger.begin()?;

    let (first, shared) = (Mutex::new(Some(first)), Mutex::new(&mut ledger));
    let fixtures = schedule.share(config.shard).filter(|&game| !earlier.has(game));
    let work = |number: usize, fixtures: &mut dyn Iterator<Item = Fixture>| {
        let started = lock(&first).take_if(|_| number == 0);
        let mut pool = started.unwrap_or_else(|| pool(number as u16, builds.clone()));
        let played = play_games(&mut pool, fixtures, &openings, &shared, &stop);
        match played.inspect_err(|_| stop.raise()) {
            Err(EngineError::Fatal(cause)) => Err(cause),
            _ => Ok(()),
        }
    };
    let played = with_progress_lines(&shared, || {
        workers::share(threads, fixtures.take_while(|_| stop.check().is_ok()), work)
    });
    Ok(ledger.close(played.err().map(anyhow::Error::msg)))
}

/// The lines come by the clock, so that a long game does not look like a hang.
fn with_progress_lines<T>(ledger: &Mutex<&mut Ledger>, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let line = lock(ledger).progress_line();
                line.into_iter().for_each(remark);
            }
        });
        work()
    })
}

fn play_games(
    pool: &mut EnginePool,
    fixtures: &mut dyn Iterator<Item = Fixture>,
    openings: &Openings,
    ledger: &Mutex<&mut Ledger>,
    stop: &MatchStop,
) -> Result<(), EngineError> {
    let mut latest: Option<(u64, Position)> = None;
    for fixture in fixtures {
        let opening = match latest.take().filter(|(round, _)| *round == fixture.round) {
            Some((_, opening)) => opening,
            None => openings.of_round(fixture.round, stop)?,
        };
        let played = loop {
            if let Some(played) = pool.play(fixture, &opening)? {
                break played;
            }
            let number = fixture.number;
            lock(ledger)
                .say(format!("game {number}: the runner was paused, so it is played again"));
        };
        latest = Some((fixture.round, opening));
        let mut ledger = lock(ledger);
        ledger.enter(fixture, played).map_err(EngineError::fatal)?;
        if ledger.games_left() == 0 {
            stop.raise();
        }
    }
    Ok(())
}
