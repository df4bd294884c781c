//! Finds the mistakes in games, and shows them as text, as PDN and as a web page.

mod annotate;
mod html;
mod judge;
mod summary;

pub use annotate::annotated;
pub use html::page;
pub use judge::Analysis;
use judge::Annotator;
pub use summary::summary;

use super::progress;
use crate::engine::{Engine, Limits};
use crate::error::Failure;
use crate::pdn::GameTree;

/// Analyses games, showing each when it is done. After a failure or a signal to stop, it returns
/// those that were done, and the cause.
pub fn run(
    games: Vec<GameTree>,
    engine: &mut Engine,
    limits: &Limits,
    show: &dyn Fn(&Analysis),
) -> (Vec<Analysis>, Result<(), Failure>) {
    let bar = progress::bar(games.iter().map(|game| game.main_line().count() as u64).sum());
    let (count, mut analyses) = (games.len(), Vec::new());
    let mut judge = Annotator { engine, limits };
    let done = (1..).zip(games).try_for_each(|(number, game)| {
        bar.set_message(format!("game {number} of {count}"));
        let analysis = judge.analyse(game, &|| bar.inc(1));
        let analysis = analysis.map_err(|cause| format!("game {number} of {count}: {cause}"))?;
        bar.suspend(|| show(&analysis));
        analyses.push(analysis);
        Ok(())
    });
    bar.finish_and_clear();
    (analyses, done)
}
