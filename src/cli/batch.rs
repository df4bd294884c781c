//! Any number of games, examined on every core and handed back in their order, in flat memory.

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::sync::Mutex;

use anyhow::{Result, anyhow};

use super::games::Selection;
use crate::analysis::ReviewError;
use crate::engine::{Engine, Limits, Stop};
use crate::error::{Error, remark};
use crate::files::Encoding;
use crate::os::files::Spool;
use crate::os::interrupt::{self, Catch};
use crate::os::progress;
use crate::pdn::{GameTree, PdnReader};
use crate::position::GameType;
use crate::workers::{self, all_cores, lock};

/// The engines that work on a batch.
#[derive(clap::Args)]
pub struct Engines {
    /// The cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// An option of the engine, such as Hash=256; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
}

impl Engines {
    /// Fails if an option is bad.
    pub fn new_engine(&self) -> Result<Engine> {
        super::engine(GameType::default(), &self.option)
    }

    /// How many engines work side by side, and the threads of each. Cores that have no game join
    /// the searches, unless that would cost a limit of depth or nodes its repeatable result.
    fn split(&self, games: usize, limits: &Limits) -> Result<(usize, usize)> {
        let cores = self.threads.map_or_else(all_cores, usize::from);
        let asked = self.new_engine()?.options().threads;
        let engines = (cores / asked).min(games).max(1);
        Ok((
            engines,
            if asked == 1 && limits.move_time.is_some() { cores / engines } else { asked },
        ))
    }
}

/// Games that wait their turn. They are all read first, so that a bad one is reported at once.
#[derive(Default)]
pub struct Batch {
    text: Spool,
    games: usize,
    plies: usize,
}

/// One game, and what it is examined with.
pub struct Task<'a> {
    pub game: GameTree,
    pub engine: &'a mut Engine,
    pub limits: &'a Limits,
    /// To be called after each move.
    pub on_step: &'a dyn Fn(),
}

/// Hands results to `take` in the order of their games, until it has had enough.
struct InOrder<T, F> {
    take: F,
    next_index: usize,
    /// Results that were done before an earlier one.
    waiting: BTreeMap<usize, T>,
    has_enough: bool,
}

impl<T, F: FnMut(T) -> Result<ControlFlow<()>>> InOrder<T, F> {
    fn add(&mut self, index: usize, result: T) -> Result<()> {
        self.waiting.insert(index, result);
        while let Some(result) = self.waiting.remove(&self.next_index) {
            self.next_index += 1;
            self.hand_over(result)?;
        }
        Ok(())
    }

    fn hand_over(&mut self, result: T) -> Result<()> {
        self.has_enough = self.has_enough || (self.take)(result)?.is_break();
        Ok(())
    }

    /// Hands over the results that follow a game which was never finished.
    fn flush(&mut self) -> Result<()> {
        std::mem::take(&mut self.waiting)
            .into_values()
            .try_for_each(|result| self.hand_over(result))
    }
}

impl Batch {
    /// The chosen games that are wanted, and the failure to end with if other records were bad.
    pub fn read(
        games: &Selection,
        is_wanted: impl Fn(&GameTree) -> bool,
    ) -> Result<(Self, Result<()>)> {
        let mut batch = Self::default();
        let reading = games.for_each(|record| {
            let game = record.into_game();
            if is_wanted(&game) {
                batch.push(&game)?;
            }
            Ok(())
        })?;
        Ok((batch, reading))
    }

    pub fn is_empty(&self) -> bool {
        self.games == 0
    }

    fn push(&mut self, game: &GameTree) -> io::Result<()> {
        self.games += 1;
        self.plies += game.main_line().count();
        self.text.push(game.to_string())
    }

    /// After a failure or a signal to stop, the games that were done are still taken.
    pub fn run<T: Send>(
        mut self,
        engines: &Engines,
        limits: Limits,
        examine: impl Fn(Task) -> Result<T, ReviewError> + Sync,
        take: impl FnMut(T) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let stop = Stop::default();
        let (limits, on_signal) = (&limits.until(&stop), stop.clone());
        interrupt::on(Catch::AnyEnding, move || on_signal.stop());

        let (count, bar) = (self.games, progress::bar(self.plies as u64));
        let (engine_count, threads) = engines.split(count, limits)?;
        let games = PdnReader::with_encoding(self.text.whole()?, Some(Encoding::UTF_8)).enumerate();
        let results = Mutex::new(InOrder {
            take,
            next_index: 0,
            waiting: BTreeMap::new(),
            has_enough: false,
        });
        let done = workers::share(engine_count, games, |_, games| {
            let mut engine = engines.new_engine()?;
            engine.configure(|options| options.threads = threads)?;
            for (index, game) in games {
                let name = format!("game {} of {count}", index + 1);
                bar.set_message(name.clone());
                let game = game?;
                for problem in engine.prepare_with_warnings(game.game_type()) {
                    match problem {
                        Error::LowMemory { .. } => {
                            bar.suspend(|| remark(format!("warning: {problem}")))
                        }
                        _ => return Err(problem.into()),
                    }
                }
                let task = Task { game, engine: &mut engine, limits, on_step: &|| bar.inc(1) };
                let result = examine(task).map_err(|cause| anyhow!("{name}: {cause}"))?;
                let mut results = lock(&results);
                bar.suspend(|| results.add(index, result))?;
                if results.has_enough {
                    stop.stop();
                }
            }
            Ok::<(), anyhow::Error>(())
        });
        bar.finish_and_clear();
        let mut results = lock(&results);
        if results.has_enough { Ok(()) } else { done.and(results.flush()) }
    }
}
