//! Random openings that a short search finds level, or as uneven as was asked. Each follows from
//! the seed and its round, so none is stored and a shard finds only its own.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Opening, below};
use crate::engine::{Core, Go, Report, Signals, catalog};
use crate::game::{Score, score};
use crate::tools::arena::ending::Trouble;
use crate::tools::arena::plan::Plan;
use crate::tools::arena::stop::Stop;

const DRAUGHTS_PLIES: u32 = 8;
const DRAUGHTS_LEAD: RangeInclusive<Score> = 0..=30;
const OTHER_PLIES: u32 = 2;
/// Other games have scales of their own, so any opening will do that is not seen to be won.
const OTHER_LEAD: RangeInclusive<Score> = 0..=score::MAX_EVALUATION;
const SEARCH_NODES: u64 = 10_000;
/// The first round gets few tries, so that a match that would run out later is refused at once.
const FIRST_TRIES: u32 = 1_000;
const TRIES: u32 = 100_000;

pub struct RandomOpenings {
    game: String,
    seed: u64,
    plies: u32,
    lead: RangeInclusive<Score>,
}

impl RandomOpenings {
    /// `None` means that games should begin at the usual start.
    pub fn new(
        plan: &Plan,
        plies: Option<u32>,
        lead: Option<(u16, u16)>,
    ) -> Result<Option<Self>, String> {
        let was_asked = plies.is_some() || lead.is_some();
        let is_simultaneous = catalog::referee(&plan.game)?.hidden_move().is_some();
        if plies == Some(0) || (is_simultaneous && !was_asked) {
            return Ok(None);
        } else if is_simultaneous {
            return Err(format!("{} has no openings", plan.game));
        }
        let (usual_plies, usual_lead) = match plan.variant() {
            Some(_) => (DRAUGHTS_PLIES, DRAUGHTS_LEAD),
            None => (OTHER_PLIES, OTHER_LEAD),
        };
        let openings = Self {
            game: plan.game.clone(),
            seed: plan.seed,
            plies: plies.unwrap_or(usual_plies),
            lead: lead.map_or(usual_lead, |(least, most)| least.into()..=most.into()),
        };
        match openings.find(0, FIRST_TRIES, &Stop::default()) {
            Ok(_) => Ok(Some(openings)),
            Err(Trouble::Fatal(cause)) if was_asked => Err(cause),
            Err(_) => {
                eprintln!("warning: {} has no level opening; games begin at the start", plan.game);
                Ok(None)
            }
        }
    }

    /// Another release searches differently, and so keeps other openings.
    pub fn identity(&self) -> String {
        format!("random, {}, by {}", self.describe(), crate::engine::NAME)
    }

    pub fn of_round(&self, round: u64, stop: &Stop) -> Result<Opening, Trouble> {
        self.find(round, TRIES, stop)
    }

    fn describe(&self) -> String {
        format!("{} plies with a lead of {} to {}", self.plies, self.lead.start(), self.lead.end())
    }

    fn find(&self, round: u64, tries: u32, stop: &Stop) -> Result<Opening, Trouble> {
        let mut core = Core::new(&self.game).map_err(Trouble::Fatal)?;
        // With a seed, no search depends on an earlier one.
        for (option, value) in [("Hash", "1"), ("Seed", "1"), ("TablePath", "none")] {
            core.set_option(option, value).map_err(Trouble::Fatal)?;
        }
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(round);
        for _ in 0..tries {
            stop.check()?;
            if let Some(moves) = self.wander(&mut core, &mut random)
                && judge(&mut core).is_some_and(|score| self.lead.contains(&score.abs()))
            {
                return Ok(Opening { fen: None, moves });
            }
        }
        Err(Trouble::Fatal(format!(
            "none of {tries} random openings had {}; change --random-plies or --random-score",
            self.describe()
        )))
    }

    /// Plays random moves from the start, and gives them unless they end the game.
    fn wander(&self, core: &mut Core, random: &mut ChaCha8Rng) -> Option<Vec<String>> {
        core.set_position(None, "").ok()?;
        let step = |_| {
            let mut legal = core.legal_moves();
            let text = legal.swap_remove(below(legal.len(), random));
            core.play(&text).ok()?;
            core.outcome().is_none().then_some(text)
        };
        (0..self.plies).map(step).collect()
    }
}

fn judge(core: &mut Core) -> Option<Score> {
    let go = Go { nodes: Some(SEARCH_NODES), ..Go::default() };
    let mut score = None;
    core.think(&go, &Signals::default(), &mut |report| {
        if let Report::Line(line) = report {
            score = line.score.or(score);
        }
    });
    score
}
