//! Plays a match: a thread for each game in progress, each with engines of its own.

use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Result, bail};

use super::builds::Build;
use super::config::MatchConfig;
use super::ending::EngineError;
use super::game::EnginePool;
use super::openings::Openings;
use super::recorder::MatchRecorder;
use super::schedule::ScheduledGame;
use super::stop::MatchStop;
use super::traffic::LogFile;
use super::{MatchSummary, remark};
use crate::position::Position;
use crate::workers::{self, lock};

/// The time between the lines that show progress away from a terminal.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(4);

/// Fails only before the first game. A later failure is in the summary, with the games so far.
pub fn play(config: &MatchConfig) -> Result<MatchSummary> {
    let mut openings = Openings::prepare(config)?;
    let settings = config.settings(openings.identity());
    let schedule = settings.schedule();
    let log = LogFile::open(config.log.as_deref(), "game")?;
    let (mut recorder, earlier) = MatchRecorder::open(config, settings)?;
    let threads = recorder.games_left().min(config.concurrency.into()) as usize;
    if threads == 0 {
        // No engine is started, but the old result must not pass for that of a new build.
        let now = |(engine, spec)| {
            let earlier = recorder.builds_seen.build(engine).cloned().unwrap_or_default();
            earlier.with_files_that_remain(spec, config.game)
        };
        let builds: Vec<_> = config.engines.iter().enumerate().map(now).collect();
        earlier.check_builds(&mut recorder.builds_seen, &builds)?;
        recorder.begin()?;
        return Ok(recorder.close(None));
    }
    let stop = MatchStop::on_interrupt();
    let pool = |thread, builds| EnginePool::new(config, thread, builds, &stop, log.as_ref());
    let outputs: Vec<_> = config.outputs().into_iter().filter_map(|(_, path)| path).collect();
    let from_files = |spec| Build::from_files(spec, config.game, &outputs);
    let mut first = pool(0, config.engines.iter().map(from_files).collect());
    let started = first.start_every_engine();
    let builds = match started
        .and_then(|builds| earlier.check_openings(config, &mut openings, &stop).map(|()| builds))
    {
        Ok(builds) => builds,
        Err(EngineError::Fatal(cause)) => bail!(cause),
        Err(_) => return Ok(recorder.close(None)),
    };
    earlier.check_builds(&mut recorder.builds_seen, &builds)?;
    recorder.begin()?;

    let (first, shared) = (Mutex::new(Some(first)), Mutex::new(&mut recorder));
    let games = schedule.share(config.shard).filter(|&game| !earlier.has(game));
    let work = |number: usize, games: &mut dyn Iterator<Item = ScheduledGame>| {
        let started = lock(&first).take_if(|_| number == 0);
        let mut pool = started.unwrap_or_else(|| pool(number as u16, builds.clone()));
        let played = play_games(&mut pool, games, &openings, &shared, &stop);
        match played.inspect_err(|_| stop.raise()) {
            Err(EngineError::Fatal(cause)) => Err(cause),
            _ => Ok(()),
        }
    };
    let played = with_progress_lines(&shared, || {
        workers::share(threads, games.take_while(|_| stop.check().is_ok()), work)
    });
    Ok(recorder.close(played.err().map(anyhow::Error::msg)))
}

/// Prints progress at fixed times, so that a long game does not look like a hang.
fn with_progress_lines<T>(recorder: &Mutex<&mut MatchRecorder>, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let line = lock(recorder).progress_line();
                line.into_iter().for_each(remark);
            }
        });
        work()
    })
}

fn play_games(
    pool: &mut EnginePool,
    games: &mut dyn Iterator<Item = ScheduledGame>,
    openings: &Openings,
    recorder: &Mutex<&mut MatchRecorder>,
    stop: &MatchStop,
) -> Result<(), EngineError> {
    let mut latest: Option<(u64, Position)> = None;
    for scheduled in games {
        let opening = match latest.take().filter(|(round, _)| *round == scheduled.round) {
            Some((_, opening)) => opening,
            None => openings.of_round(scheduled.round, stop)?,
        };
        let played = loop {
            if let Some(played) = pool.play(scheduled, &opening)? {
                break played;
            }
            let number = scheduled.number;
            lock(recorder)
                .say(format!("game {number}: the runner was paused, so it is played again"));
        };
        latest = Some((scheduled.round, opening));
        let mut recorder = lock(recorder);
        recorder.add_game(scheduled, played).map_err(EngineError::fatal)?;
        if recorder.games_left() == 0 {
            stop.raise();
        }
    }
    Ok(())
}
