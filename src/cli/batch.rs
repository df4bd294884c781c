//! Any number of games, examined on every core and handed back in their order, in flat memory.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::{Result, anyhow};

use crate::analysis::review::Examiner;
use crate::engine::{Engine, Limits};
use crate::files::Encoding;
use crate::os::files::Spool;
use crate::os::progress;
use crate::pdn::{GameTree, PdnReader};
use crate::workers::{self, lock};

/// Games that wait their turn. They are all read first, so that a bad one is reported at once.
#[derive(Default)]
pub struct Batch {
    text: Spool,
    pub games: usize,
    plies: usize,
}

/// Who does the work.
pub struct Crew<'a> {
    pub cores: usize,
    pub new_engine: &'a (dyn Fn() -> Result<Engine> + Sync),
    pub limits: Limits,
}

/// Examines a game, and calls back once for each move.
pub type Examine<T> = fn(&mut Examiner, GameTree, &dyn Fn()) -> Result<T>;

impl Batch {
    pub fn push(&mut self, game: &GameTree) -> io::Result<()> {
        self.games += 1;
        self.plies += game.main_line().count();
        self.text.push(game.to_string())
    }

    /// After a failure or a signal to stop, the games that were done are still taken.
    pub fn run<T: Send>(
        mut self,
        crew: &Crew,
        examine: Examine<T>,
        mut take: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let (count, bar) = (self.games, progress::bar(self.plies as u64));
        let (engines, threads) = crew.split(count)?;
        let games = PdnReader::decoding(self.text.whole()?, Some(Encoding::UTF_8)).enumerate();
        // The next game to hand back, and the later ones that were done before it.
        let queue = Mutex::new((0, BTreeMap::new(), &mut take));
        let done = workers::share(engines, games, |_, games| {
            let mut engine = (crew.new_engine)()?;
            engine.set_option("Threads", &threads.to_string())?;
            for (index, game) in games {
                let name = format!("game {} of {count}", index + 1);
                bar.set_message(name.clone());
                let game = game?;
                engine.prepare(game.game_type())?;
                if let Some(shortfall) = engine.take_shortfall() {
                    let _ = bar.suspend(|| writeln!(io::stderr(), "warning: {shortfall}"));
                }
                let mut examiner = Examiner { engine: &mut engine, limits: crew.limits.clone() };
                let found = examine(&mut examiner, game, &|| bar.inc(1));
                let found = found.map_err(|cause| anyhow!("{name}: {cause}"))?;
                let (next, early, take) = &mut *lock(&queue);
                early.insert(index, found);
                while let Some(found) = early.remove(next) {
                    *next += 1;
                    bar.suspend(|| take(found))?;
                }
            }
            Ok::<(), anyhow::Error>(())
        });
        bar.finish_and_clear();
        let early = std::mem::take(&mut lock(&queue).1);
        done.and(early.into_values().try_for_each(take))
    }
}

impl Crew<'_> {
    /// How many engines work side by side, and the threads of each. Cores that have no game join
    /// the searches, unless that would cost a limit of depth or nodes its repeatable result.
    fn split(&self, games: usize) -> Result<(usize, usize)> {
        let asked = (self.new_engine)()?.options().threads;
        let engines = (self.cores / asked).min(games).max(1);
        let is_timed = self.limits.move_time.is_some();
        Ok((engines, if asked == 1 && is_timed { self.cores / engines } else { asked }))
    }
}
