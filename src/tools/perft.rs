//! `damier perft`: shares a count out between threads, by the first two moves of each line.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::progress;
use crate::engine::{Player, Signals, catalog};
use crate::game::NotationError;
use crate::search::perft::Cache;
use crate::workers::STACK_BYTES;

/// Shallower counts are over too soon to be worth sharing out.
const SHARED_DEPTH: u32 = 5;

pub struct Plan<'a> {
    pub game: &'a str,
    pub fen: Option<&'a str>,
    pub depth: u32,
    pub threads: usize,
    pub cache: Option<&'a Cache>,
}

#[derive(Debug, thiserror::Error)]
pub enum PerftError {
    #[error("{0}")]
    Game(String),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}

impl Plan<'_> {
    /// The number of lines of play of the plan's depth.
    pub fn count(&self) -> Result<u64, PerftError> {
        let opening_plies = if self.depth < SHARED_DEPTH { 0 } else { 2 };
        let openings = lines(&mut *self.player()?, opening_plies)?;
        let (next, bar) = (AtomicUsize::new(0), progress::bar(openings.len() as u64));
        let work = || -> Result<u64, PerftError> {
            let (mut player, mut leaves) = (self.player()?, 0);
            while let Some(opening) = openings.get(next.fetch_add(1, Relaxed)) {
                opening.iter().try_for_each(|mv| player.play(mv))?;
                let depth = self.depth - opening_plies;
                leaves += player.perft(depth, self.cache, &Signals::default()).unwrap_or(0);
                while player.undo() {}
                bar.inc(1);
            }
            Ok(leaves)
        };
        let leaves = std::thread::scope(|scope| {
            let spawn =
                |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            let workers: Vec<_> =
                (0..self.threads.min(openings.len())).map(spawn).collect::<Result<_, _>>()?;
            (workers.into_iter())
                .map(|worker| {
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .sum()
        });
        bar.finish_and_clear();
        leaves
    }

    fn player(&self) -> Result<Box<dyn Player>, PerftError> {
        let mut player = catalog::player(self.game).map_err(PerftError::Game)?;
        player.set_start(self.fen)?;
        Ok(player)
    }
}

/// Every line of `plies` moves from the player's position.
fn lines(player: &mut dyn Player, plies: u32) -> Result<Vec<Vec<String>>, NotationError> {
    if plies == 0 {
        return Ok(vec![Vec::new()]);
    }
    let mut all = Vec::new();
    for mv in player.legal_moves() {
        player.play(&mv)?;
        let sequels = lines(player, plies - 1)?;
        all.extend(sequels.into_iter().map(|sequel| [vec![mv.clone()], sequel].concat()));
        player.undo();
    }
    Ok(all)
}
