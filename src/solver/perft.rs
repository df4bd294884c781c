//! `damier perft`: shares a count out between threads, by the first two moves of each line.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::os::progress;
use crate::position::{Move, Position};
use crate::search::perft::Cache;
use crate::{Error, workers};

/// Shallower counts are over too soon to be worth sharing out.
const SHARED_DEPTH: u32 = 5;

/// The number of lines of play of `depth` plies.
pub fn count(
    root: &Position,
    depth: u32,
    threads: usize,
    cache: Option<&Cache>,
) -> Result<u64, Error> {
    let opening_plies = if depth < SHARED_DEPTH { 0 } else { 2 };
    let openings = lines(&mut root.clone(), opening_plies)?;
    let (leaves, bar) = (AtomicU64::new(0), progress::bar(openings.len() as u64));
    let counted = workers::share(threads.min(openings.len()), openings.iter(), |_, openings| {
        for opening in openings {
            let mut position = root.clone();
            opening.iter().try_for_each(|&mv| position.play(mv))?;
            let below = position.perft(depth - opening_plies, cache, &AtomicBool::new(false));
            leaves.fetch_add(below.expect("nothing stops it"), Relaxed);
            bar.inc(1);
        }
        Ok(())
    });
    bar.finish_and_clear();
    counted.map(|()| leaves.into_inner())
}

/// Every line of `plies` moves from a position.
fn lines(position: &mut Position, plies: u32) -> Result<Vec<Vec<Move>>, Error> {
    if plies == 0 {
        return Ok(vec![Vec::new()]);
    }
    let mut all = Vec::new();
    for mv in position.legal_moves() {
        position.play(mv)?;
        all.extend(
            lines(position, plies - 1)?.into_iter().map(|sequel| [vec![mv], sequel].concat()),
        );
        position.undo();
    }
    Ok(all)
}
