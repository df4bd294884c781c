//! Finds the mistakes in games, and shows them as text, as PDN and as a web page.

mod annotate;
mod html;
mod judge;
mod summary;

use std::thread;

pub use annotate::annotated;
pub use html::page;
pub use judge::Analysis;
use judge::Judge;
pub use summary::summary;

use super::progress;
use crate::engine::{Core, Go, Signals};
use crate::games::draughts::pdn::PdnGame;
use crate::workers::STACK_BYTES;

/// Analyses games, showing each when it is done. After a failure or a signal to stop, it returns
/// those that were done, and the cause.
pub fn run(
    games: Vec<PdnGame>,
    core: &mut Core,
    limit: &Go,
    signals: &Signals,
    show: &(dyn Fn(&Analysis) + Sync),
) -> (Vec<Analysis>, Option<String>) {
    let bar = progress::bar(games.iter().map(|game| game.main_line().len() as u64).sum());
    let (count, mut analyses) = (games.len(), Vec::new());
    let work = || {
        let mut judge = Judge { core, limit, signals };
        for (number, game) in (1..).zip(games) {
            bar.set_message(format!("game {number} of {count}"));
            let analysis = judge.analyse(game, &|| bar.inc(1));
            let analysis =
                analysis.map_err(|cause| format!("game {number} of {count}: {cause}"))?;
            bar.suspend(|| show(&analysis));
            analyses.push(analysis);
        }
        Ok(())
    };
    let failure = thread::scope(|scope| {
        match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
            Ok(worker) => {
                worker.join().unwrap_or_else(|_| Err("the search failed".to_owned())).err()
            }
            Err(error) => Some(error.to_string()),
        }
    });
    bar.finish_and_clear();
    (analyses, failure)
}
