//! A fixed set of searches. Their node count is the search's signature: it changes with any change
//! to the search or the weights, and with nothing else.

use std::time::Duration;

use web_time::Instant;

use super::Engine;
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::{Draughts, International};
use crate::position::GameType;
use crate::search::{SearchLimits, Searcher, Signals, Task};
use crate::types::{Notation, Record};
use crate::{Asset, Error};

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

/// What [`Engine::bench`] measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bench {
    /// The positions visited. With one thread this is the same on every machine.
    pub nodes: u64,
    /// The time of the searches alone.
    pub time: Duration,
}

impl Engine {
    /// Searches fixed positions of international draughts to `depth`, as `damier bench` does, with
    /// this engine's evaluation and threads. `progress` hears how many are done, and of how many.
    pub fn bench(
        &mut self,
        depth: u32,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Bench, Error> {
        let (game, rules) = (GameType::default(), Draughts(International));
        self.load(game)?;
        let missing = Error::MissingAsset { game, asset: Asset::Weights };
        let evaluator = self.loader.assets().evaluator.clone().ok_or(missing)?;
        let knowledge = DraughtsKnowledge::new(evaluator);
        let task = Task::within(SearchLimits { depth: Some(depth), ..SearchLimits::default() });
        let mut searcher = Searcher::new(HASH_MEGABYTES, self.options.threads);
        let mut bench = Bench::default();
        for (done, fen) in (1..).zip(POSITIONS) {
            let record = Record::new(rules.parse_position(fen)?);
            searcher.clear();
            let (started, signals) = (Instant::now(), Signals::default());
            let result = searcher.search(&rules, &knowledge, &record, &task, &signals, &mut |_| {});
            bench.nodes += result.nodes;
            bench.time += started.elapsed();
            progress(done, POSITIONS.len());
        }
        Ok(bench)
    }
}
