//! Rock-paper-scissors, whose player reads the opponent instead of searching.

use std::time::Duration;

use nom::bytes::complete::tag;
use nom::character::complete::usize as number;
use nom::combinator::all_consuming;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::Found;
use crate::engine::options::FULL_SKILL;
use crate::engine::{
    Choice, Ending, Info, Job, Options, Player, Reason, Referee, Report, Strategy,
};
use crate::game::score::MAX_EVALUATION;
use crate::game::{NotationError, Score, Side};
use crate::games::rps::{
    Ensemble, Follower, HIDDEN, MOST_ROUNDS, Minasi, Plan, Rounds, Throw, USUAL_ROUNDS,
};

pub const NAMES: &[&str] = &["rps"];

pub fn find(name: &str) -> Found {
    let length = match numbered(name) {
        _ if name == "rps" => USUAL_ROUNDS,
        Ok((_, length @ 1..=MOST_ROUNDS)) => length,
        _ if name.starts_with("rps-") => {
            return Some(Err(format!("bad game {name}: rps-ROUNDS takes 1 to {MOST_ROUNDS}")));
        }
        _ => return None,
    };
    Some(Ok(Box::new(Thrower::new(length))))
}

fn numbered(name: &str) -> IResult<&str, usize> {
    all_consuming(preceded(tag("rps-"), number)).parse(name)
}

/// What one side has learned of the other. A client may ask for both sides' throws in turn.
#[derive(Default)]
struct Seat {
    ensemble: Follower<Ensemble>,
    minasi: Follower<Minasi>,
}

struct Thrower {
    name: String,
    rounds: Rounds,
    seats: [Seat; 2],
}

impl Thrower {
    fn new(length: usize) -> Self {
        let name = if length == USUAL_ROUNDS { "rps".into() } else { format!("rps-{length}") };
        Self { name, rounds: Rounds::new(length), seats: Default::default() }
    }

    fn rewind_seats(&mut self) {
        for seat in &mut self.seats {
            seat.ensemble.rewind(self.rounds.finished().len());
            seat.minasi.rewind(self.rounds.finished().len());
        }
    }

    /// Throws are uniform when the time runs out before a long new history has been read.
    fn plan(&mut self, job: &Job) -> Plan {
        let (finished, side) = (self.rounds.finished(), self.rounds.side());
        let limit = time_limit(job, side);
        let interrupted = || {
            job.signals.is_stopped() || limit.is_some_and(|limit| job.started.elapsed() >= limit)
        };
        let seat = &mut self.seats[side.index()];
        let plan = match job.options.strategy {
            Strategy::Random => None,
            Strategy::Minasi => seat.minasi.plan(finished, side, interrupted),
            _ => {
                let skill = f32::from(job.options.skill) / f32::from(FULL_SKILL);
                seat.ensemble.plan(finished, side, interrupted).map(|plan| plan.diluted(skill))
            }
        };
        plan.unwrap_or(Plan::UNIFORM)
    }

    fn describe(&self, plan: &Plan) -> String {
        let favourite = plan.favourite().map_or("none".into(), |throw| throw.to_string());
        let [rock, paper, scissors] = plan.forecast;
        let tally = self.rounds.tally(self.rounds.side());
        format!(
            "predict {favourite} rock {rock:.3} paper {paper:.3} scissors {scissors:.3} \
             wins {} losses {} ties {}",
            tally.wins, tally.losses, tally.ties
        )
    }
}

fn time_limit(job: &Job, side: Side) -> Option<Duration> {
    const SHARE_OF_CLOCK: i64 = 4;
    let on_clock = job.go.clock(side, Side::First).time.map(|time| time / SHARE_OF_CLOCK);
    let milliseconds = on_clock.into_iter().chain(job.go.move_time).min()?.max(0) as u64;
    Some(Duration::from_millis(milliseconds.saturating_sub(job.options.move_overhead_ms)))
}

/// The throws that `searchmoves` names, or all three if it names none.
fn allowed_throws(job: &Job, report: &mut dyn FnMut(Report)) -> Vec<Throw> {
    let mut named = Vec::new();
    for text in &job.go.search_moves {
        match Rounds::parse_throw(text) {
            Ok(throw) => named.push(throw),
            Err(error) => report(Report::Error(error.to_string())),
        }
    }
    Throw::ALL.into_iter().filter(|throw| named.is_empty() || named.contains(throw)).collect()
}

impl Referee for Thrower {
    fn game(&self) -> &str {
        &self.name
    }

    fn set_start(&mut self, fen: Option<&str>) -> Result<(), NotationError> {
        if let Some(fen) = fen {
            let cause = format!("rps takes startpos and the throws so far, not {fen}");
            return Err(NotationError::BadFen(cause));
        }
        self.rounds.restart();
        self.rewind_seats();
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), NotationError> {
        self.rounds.play(text)
    }

    fn undo(&mut self) -> bool {
        let undone = self.rounds.undo();
        self.rewind_seats();
        undone
    }

    fn plies(&self) -> usize {
        self.rounds.plies()
    }

    fn last_move(&self) -> Option<String> {
        self.rounds.last_throw()
    }

    fn legal_moves(&self) -> Vec<String> {
        let throws = if self.rounds.plies_left() == 0 { &[][..] } else { &Throw::ALL };
        throws.iter().map(Throw::to_string).collect()
    }

    fn side(&self) -> Side {
        self.rounds.side()
    }

    fn ending(&self) -> Option<Ending> {
        self.rounds.outcome().map(|outcome| Ending { outcome, reason: Reason::PlayedOut })
    }

    fn fen(&self) -> Option<String> {
        None
    }

    fn diagram(&self) -> String {
        self.rounds.to_string()
    }

    fn hidden_move(&self) -> Option<&'static str> {
        Some(HIDDEN)
    }
}

impl Player for Thrower {
    fn configure(&mut self, options: &Options) -> Result<(), String> {
        match options.strategy {
            Strategy::Best | Strategy::Random | Strategy::Minasi => Ok(()),
            other => Err(other.missing_from(&self.name)),
        }
    }

    /// A plan follows from the match's history alone, so there is nothing to forget.
    fn forget(&mut self) {}

    fn think(&mut self, job: &Job, report: &mut dyn FnMut(Report)) -> Option<Choice> {
        if self.rounds.plies_left() == 0 {
            return None;
        }
        let allowed = allowed_throws(job, report);
        let plan = self.plan(job);
        let mut rng = ChaCha8Rng::seed_from_u64(job.seed);
        let planned = allowed.choose_weighted(&mut rng, |throw| plan.throws[throw.index()]);
        let best = planned.ok().or_else(|| allowed.choose(&mut rng))?.to_string();
        report(Report::Text(self.describe(&plan)));
        report(Report::Line(Info {
            depth: 1,
            selective_depth: 1,
            score: Some(self.evaluate()),
            nodes: 1,
            time: job.started.elapsed(),
            pv: vec![best.clone()],
            ..Info::default()
        }));
        Some(Choice { best, ponder: None })
    }

    /// The mover's lead in rounds.
    fn evaluate(&mut self) -> Score {
        self.rounds.tally(self.rounds.side()).lead().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
