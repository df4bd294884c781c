//! Plays a match: a thread for each game in progress, each with engines of its own.

use std::sync::{Mutex, MutexGuard};
use std::thread;

use super::Conclusion;
use super::ending::Trouble;
use super::game::Table;
use super::ledger::Ledger;
use super::openings::{Opening, Openings};
use super::plan::Plan;
use super::schedule::Fixture;
use super::stop::Stop;
use crate::workers::STACK_BYTES;

/// What the threads share.
struct Runner<'a> {
    openings: &'a Openings,
    fixtures: Mutex<&'a mut (dyn Iterator<Item = Fixture> + Send)>,
    ledger: Mutex<&'a mut Ledger>,
    stop: &'a Stop,
}

/// Fails before the first game, or else concludes with the games that were played.
pub fn play(plan: &Plan) -> Result<Conclusion, String> {
    let openings = Openings::prepare(plan)?;
    let settings = plan.settings(openings.identity());
    let schedule = settings.schedule();
    let (mut ledger, finished) = Ledger::open(plan, settings)?;
    let threads = ledger.games_left().min(plan.concurrency.into()) as u16;
    let stop = Stop::on_interrupt();
    let mut tables: Vec<_> = (0..threads).map(|number| Table::new(plan, number, &stop)).collect();
    if let Some(first) = tables.first_mut() {
        first.start_every_engine()?;
        ledger.show_progress();
    }
    let mut fixtures = schedule.share(plan.shard).filter(|game| !finished.contains(&game.number));
    let runner = &Runner {
        openings: &openings,
        fixtures: Mutex::new(&mut fixtures),
        ledger: Mutex::new(&mut ledger),
        stop: &stop,
    };
    let failure = thread::scope(|scope| {
        let start = |table| {
            let work = move || runner.work(table).inspect_err(|_| runner.stop.raise());
            let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            thread.inspect_err(|_| runner.stop.raise())
        };
        let workers: Vec<_> = tables.into_iter().map(start).collect();
        workers.into_iter().find_map(|worker| match worker {
            Ok(worker) => match worker.join().expect("no game panics") {
                Err(Trouble::Fatal(cause)) => Some(cause),
                _ => None,
            },
            Err(error) => Some(format!("cannot start a thread: {error}")),
        })
    });
    Ok(ledger.close(failure))
}

impl Runner<'_> {
    fn work(&self, mut table: Table) -> Result<(), Trouble> {
        let (mut round, mut opening) = (None, Opening::default());
        while let Some(fixture) = self.next_fixture() {
            if round.replace(fixture.round) != Some(fixture.round) {
                opening = self.openings.of_round(fixture.round, self.stop)?;
            }
            let played = table.play(fixture, &opening)?;
            let mut ledger = lock(&self.ledger);
            ledger.enter(fixture, played).map_err(Trouble::Fatal)?;
            if ledger.games_left() == 0 {
                self.stop.raise();
            }
        }
        Ok(())
    }

    fn next_fixture(&self) -> Option<Fixture> {
        self.stop.check().ok()?;
        lock(&self.fixtures).next()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics with a lock")
}
