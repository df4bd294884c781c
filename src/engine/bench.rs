//! A fixed set of searches. Their node count is the search's signature: it changes with any change
//! to the search or the weights, and with nothing else.

use std::time::{Duration, Instant};

use crate::Error;
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::{Draughts, International};
use crate::search::{SearchLimits, Searcher, Signals, Task};
use crate::types::{Notation, Record};

const HASH_MEGABYTES: usize = 16;

/// From the opening to the ending.
const POSITIONS: [&str; 8] = [
    "W:W31-50:B1-20",
    "B:W28,31,33-45,47-50:B1-4,6-16,18-20,24",
    "W:W27,32-40,42-45,47-49:B2-4,6,8,9,11-16,18,19,21,23,24",
    "B:W24,29,32,33,36-38,40,42,43,45,47-49:B2-4,6,8,9,11-13,15-18,25",
    "W:W25,27,28,30,32-35,37,38:B12-14,16,18,19,21,23,24,26",
    "W:W22,28,32,35,36,39,43,48:B3,8,11,13,16,19,24,26",
    "B:W24,27,33,37,40,45:B9,12,15,16,18,26",
    "W:WK3,29,35,37:B15,16,26,K44",
];

/// The nodes and the time of searching each position to `depth`.
pub fn run(depth: u32, threads: usize) -> Result<(u64, Duration), Error> {
    let game = Draughts(International);
    let evaluation = DraughtsKnowledge::built_in(game.variant());
    let task = Task::within(SearchLimits { depth: Some(depth), ..SearchLimits::default() });
    let mut searcher = Searcher::new(HASH_MEGABYTES, threads);
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for fen in crate::os::progress::bar(POSITIONS.len() as u64).wrap_iter(POSITIONS.iter()) {
        let record = Record::new(game.parse_position(fen)?);
        searcher.clear();
        let started = Instant::now();
        nodes += searcher
            .search(&game, &evaluation, &record, &task, &Signals::default(), &mut |_| {})
            .nodes;
        time += started.elapsed();
    }
    Ok((nodes, time))
}
