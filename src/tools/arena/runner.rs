//! Plays a match: a thread for each game in progress, each with engines of its own.

use std::sync::Mutex;

use super::Conclusion;
use super::config::MatchConfig;
use super::ending::EngineError;
use super::game::EnginePool;
use super::ledger::Ledger;
use super::openings::Openings;
use super::schedule::Fixture;
use super::stop::MatchStop;
use crate::error::Failure;
use crate::rules::Position;
use crate::workers::{self, lock};

/// Fails before the first game, or else concludes with the games that were played.
pub fn play(config: &MatchConfig) -> Result<Conclusion, Failure> {
    let openings = Openings::prepare(config)?;
    let settings = config.settings(openings.identity());
    let schedule = settings.schedule();
    let (mut ledger, finished) = Ledger::open(config, settings)?;
    let threads = ledger.games_left().min(config.concurrency.into()) as usize;
    if threads == 0 {
        return Ok(ledger.close(None));
    }
    let stop = MatchStop::on_interrupt();
    let mut first = EnginePool::new(config, 0, &stop);
    first.start_every_engine()?;
    ledger.show_progress();

    let (first, shared) = (Mutex::new(Some(first)), Mutex::new(&mut ledger));
    let fixtures = schedule.share(config.shard).filter(|game| !finished.contains(&game.number));
    let played = workers::share(
        threads,
        fixtures.take_while(|_| stop.check().is_ok()),
        |number, fixtures| {
            let started = lock(&first).take_if(|_| number == 0);
            let mut pool = started.unwrap_or_else(|| EnginePool::new(config, number as u16, &stop));
            let played = play_games(&mut pool, fixtures, &openings, &shared, &stop);
            match played.inspect_err(|_| stop.raise()) {
                Err(EngineError::Fatal(cause)) => Err(cause),
                _ => Ok(()),
            }
        },
    );
    Ok(ledger.close(played.err().map(Failure::from)))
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
        let played = pool.play(fixture, &opening)?;
        latest = Some((fixture.round, opening));
        let mut ledger = lock(ledger);
        ledger.enter(fixture, played).map_err(EngineError::fatal)?;
        if ledger.games_left() == 0 {
            stop.raise();
        }
    }
    Ok(())
}
