//! Random openings that a short search finds level, or as uneven as was asked. Each follows from
//! the seed and its round, so none is stored and a shard finds only its own.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::below;
use crate::arena::config::MatchConfig;
use crate::arena::ending::EngineError;
use crate::arena::stop::MatchStop;
use crate::arena::{remark, results};
use crate::engine::{Engine, Limits, TablePath};
use crate::position::{Family, GameType, Position};
use crate::types::{Score, score};

const DRAUGHTS_PLIES: u32 = 8;
const DRAUGHTS_LEAD: RangeInclusive<Score> = 0..=30;
/// In gomoku the first player wins from most short openings, so it needs longer ones that are level.
const GOMOKU_PLIES: u32 = 4;
const GOMOKU_LEAD: RangeInclusive<Score> = 0..=20;
const GOMOKU_MIN_CELLS: usize = 100;
/// Its stones lie this near the first, since a search misjudges scattered ones in Black's favour.
const GOMOKU_SPREAD: u8 = 4;
/// No search is spent on one whose static score is this far beyond the lead that is wanted.
const GOMOKU_STATIC_MARGIN: Score = 40;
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
    /// The openings of rounds that an earlier run began.
    pinned: HashMap<u64, Position>,
}

impl RandomOpenings {
    /// `None` means that games should begin at the usual start.
    pub fn new(
        config: &MatchConfig,
        plies: Option<u32>,
        lead: Option<(u16, u16)>,
    ) -> Result<Option<Self>> {
        let was_asked = plies.is_some() || lead.is_some();
        let is_simultaneous = config.game.is_simultaneous();
        if plies == Some(0) || (is_simultaneous && !was_asked) {
            return Ok(None);
        } else if is_simultaneous {
            bail!("{} has no openings", config.game);
        }
        let with_defaults = |default_plies, default_lead| Self {
            game: config.game,
            seed: config.seed,
            plies: plies.unwrap_or(default_plies),
            lead: lead.map_or(default_lead, |(least, most)| least.into()..=most.into()),
            pinned: HashMap::new(),
        };
        let other = with_defaults(OTHER_PLIES, OTHER_LEAD);
        // Release 0.1.0 had no rule for gomoku, and its matches go on as they began.
        let began_as_other = || {
            let earlier = config.out.as_deref().and_then(results::first_settings);
            earlier.is_some_and(|settings| settings.openings == other.identity())
        };
        let openings = match config.game.family() {
            Family::Draughts(_) => with_defaults(DRAUGHTS_PLIES, DRAUGHTS_LEAD),
            Family::Mnk(_, 5..) | Family::Gomoku(_)
                if config.game.squares().count() >= GOMOKU_MIN_CELLS && !began_as_other() =>
            {
                with_defaults(GOMOKU_PLIES, GOMOKU_LEAD)
            }
            _ => other,
        };
        match openings.find(0, FIRST_TRIES, &MatchStop::default()) {
            Ok(_) => Ok(Some(openings)),
            Err(EngineError::Fatal(cause)) if was_asked => Err(anyhow!(cause)),
            Err(_) => {
                let game = config.game;
                remark(format!("warning: {game} has no level opening; games begin at the start"));
                Ok(None)
            }
        }
    }

    pub fn identity(&self) -> String {
        format!("random, {}", self.describe())
    }

    pub fn pin(&mut self, round: u64, opening: Position) {
        self.pinned.insert(round, opening);
    }

    pub fn of_round(&self, round: u64, stop: &MatchStop) -> Result<Position, EngineError> {
        self.pinned.get(&round).cloned().map_or_else(|| self.find(round, TRIES, stop), Ok)
    }

    fn describe(&self) -> String {
        format!("{} plies with a lead of {} to {}", self.plies, self.lead.start(), self.lead.end())
    }

    fn find(&self, round: u64, tries: u32, stop: &MatchStop) -> Result<Position, EngineError> {
        let mut engine = Engine::for_game(self.game);
        // With a seed, no search depends on an earlier one.
        let configured = engine.configure(|options| {
            (options.hash_mb, options.seed, options.table_path) = (1, 1, TablePath::Off);
        });
        configured.map_err(EngineError::fatal)?;
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(round);
        for _ in 0..tries {
            stop.check()?;
            if let Some(opening) = self.random_line(&mut random)
                && self.is_worth_a_search(&mut engine, &opening)
                && search_score(&mut engine, &opening)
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

    fn is_level_gomoku(&self) -> bool {
        self.game.gomoku_rules().is_some() && self.lead != OTHER_LEAD
    }

    fn is_worth_a_search(&self, engine: &mut Engine, opening: &Position) -> bool {
        let most = self.lead.end() + GOMOKU_STATIC_MARGIN;
        !self.is_level_gomoku() || engine.evaluate(opening).is_ok_and(|it| it.score().abs() <= most)
    }

    /// Plays random moves from the start, unless they end the game.
    fn random_line(&self, random: &mut ChaCha8Rng) -> Option<Position> {
        (0..self.plies).try_fold(Position::new(self.game), |mut position, _| {
            let mut legal = position.legal_moves();
            if let Some(first) = position.history().next().filter(|_| self.is_level_gomoku()) {
                legal.retain(|mv| mv.path()[0].distance(first.path()[0]) <= GOMOKU_SPREAD);
            }
            let legal = Some(legal).filter(|legal| !legal.is_empty())?;
            position.play(legal[below(legal.len(), random)]).ok()?;
            position.ending().is_none().then_some(position)
        })
    }
}

fn search_score(engine: &mut Engine, opening: &Position) -> Option<Score> {
    let best = engine.think(opening, &Limits::default().nodes(SEARCH_NODES), |_| {})?;
    Some(best.lines.first()?.evaluation?.score())
}
