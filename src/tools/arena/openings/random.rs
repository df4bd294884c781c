//! Random openings that a short search finds level, or as uneven as was asked. Each follows from
//! the seed and its round, so none is stored and a shard finds only its own.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::below;
use crate::engine::{Engine, Limits};
use crate::error::Failure;
use crate::game::{Score, score};
use crate::rules::{GameType, Position};
use crate::tools::arena::config::MatchConfig;
use crate::tools::arena::ending::EngineError;
use crate::tools::arena::stop::MatchStop;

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
    game: GameType,
    seed: u64,
    plies: u32,
    lead: RangeInclusive<Score>,
}

impl RandomOpenings {
    /// `None` means that games should begin at the usual start.
    pub fn new(
        config: &MatchConfig,
        plies: Option<u32>,
        lead: Option<(u16, u16)>,
    ) -> Result<Option<Self>, Failure> {
        let was_asked = plies.is_some() || lead.is_some();
        let is_simultaneous = config.game.is_simultaneous();
        if plies == Some(0) || (is_simultaneous && !was_asked) {
            return Ok(None);
        } else if is_simultaneous {
            return Err(format!("{} has no openings", config.game).into());
        }
        let (usual_plies, usual_lead) = match config.game.variant() {
            Some(_) => (DRAUGHTS_PLIES, DRAUGHTS_LEAD),
            None => (OTHER_PLIES, OTHER_LEAD),
        };
        let openings = Self {
            game: config.game,
            seed: config.seed,
            plies: plies.unwrap_or(usual_plies),
            lead: lead.map_or(usual_lead, |(least, most)| least.into()..=most.into()),
        };
        match openings.find(0, FIRST_TRIES, &MatchStop::default()) {
            Ok(_) => Ok(Some(openings)),
            Err(EngineError::Fatal(cause)) if was_asked => Err(cause.into()),
            Err(_) => {
                eprintln!(
                    "warning: {} has no level opening; games begin at the start",
                    config.game
                );
                Ok(None)
            }
        }
    }

    /// Another release searches differently, and so keeps other openings.
    pub fn identity(&self) -> String {
        format!("random, {}, by {}", self.describe(), crate::engine::NAME)
    }

    pub fn of_round(&self, round: u64, stop: &MatchStop) -> Result<Position, EngineError> {
        self.find(round, TRIES, stop)
    }

    fn describe(&self) -> String {
        format!("{} plies with a lead of {} to {}", self.plies, self.lead.start(), self.lead.end())
    }

    fn find(&self, round: u64, tries: u32, stop: &MatchStop) -> Result<Position, EngineError> {
        let mut engine = Engine::for_game(self.game);
        // With a seed, no search depends on an earlier one.
        for (option, value) in [("Hash", "1"), ("Seed", "1"), ("TablePath", "none")] {
            engine.set_option(option, value).map_err(EngineError::fatal)?;
        }
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(round);
        for _ in 0..tries {
            stop.check()?;
            if let Some(opening) = self.wander(&mut random)
                && judge(&mut engine, &opening)
                    .is_some_and(|score| self.lead.contains(&score.abs()))
            {
                return Ok(opening);
            }
        }
        Err(EngineError::Fatal(format!(
            "none of {tries} random openings had {}; change --random-plies or --random-score",
            self.describe()
        )))
    }

    /// Plays random moves from the start, unless they end the game.
    fn wander(&self, random: &mut ChaCha8Rng) -> Option<Position> {
        (0..self.plies).try_fold(Position::new(self.game), |mut position, _| {
            let legal = Some(position.legal_moves()).filter(|legal| !legal.is_empty())?;
            position.play(legal[below(legal.len(), random)]).ok()?;
            position.ending().is_none().then_some(position)
        })
    }
}

fn judge(engine: &mut Engine, opening: &Position) -> Option<Score> {
    let best = engine.think(opening, &Limits::default().nodes(SEARCH_NODES), |_| {})?;
    Some(best.lines.first()?.evaluation?.score())
}
