//! `damier suite`: how many test positions an engine solves, and how soon.

mod file;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use file::Problem;

use super::config::{Patience, settle_limit};
use super::ending::EngineError;
use super::limit::EngineLimit;
use super::outputs;
use super::pause::PauseWatch;
use super::player::{EngineMove, Launch};
use super::seat::Seat;
use super::spec::Spec;
use super::stop::MatchStop;
use super::traffic::{LogFile, Tap};
use crate::files::{Encoding, FileFault};
use crate::os::files::write_out;
use crate::os::progress;
use crate::position::{GameType, Move};
use crate::types::GameResult;

pub struct SuiteConfig {
    pub file: PathBuf,
    pub encoding: Option<Encoding>,
    /// Without it, PDN says its own game, and lines are of the usual one.
    pub game: Option<GameType>,
    pub engine: Spec,
    pub limit: EngineLimit,
    pub patience: Patience,
    pub log: Option<PathBuf>,
}

impl SuiteConfig {
    /// Fills in what was left to defaults, and refuses what cannot be run.
    pub fn completed(mut self) -> Result<Self> {
        outputs::check_distinct(&[("--log", self.log.as_deref())], &[&self.file])
            .map_err(anyhow::Error::msg)?;
        self.engine.name = self.engine.usual_name();
        settle_limit(&mut self.engine, self.limit, self.game.unwrap_or_default(), 1)?;
        Ok(self)
    }
}

/// Writes a line for each position as it is done. Those that are not solved are no failure.
pub fn run_suite(config: &SuiteConfig, out: &mut dyn Write) -> Result<()> {
    let SuiteConfig { file: path, engine: spec, patience, .. } = config;
    let problems = file::read(path, config.game, config.encoding)
        .map_err(|cause| FileFault::content(cause).at(path))?;
    let game = problems[0].position.game_type();
    super::player::check(spec, game, 1)?;
    let tap = Tap::new(&spec.name, LogFile::open(config.log.as_deref(), "position")?);
    let stop = MatchStop::on_interrupt();
    let mut seat = Seat::new(Launch { spec, game, patience, thread: 0, stop: &stop, tap });
    let unfinished = |error| match error {
        EngineError::Fatal(cause) => anyhow::Error::msg(cause),
        _ => anyhow!("stopped before the last position"),
    };
    seat.audition().map_err(unfinished)?;

    let bar = progress::bar(problems.len() as u64);
    let (mut times, mut tried, mut shortfall) = (Vec::new(), 0, None);
    for (number, problem) in (1..).zip(&problems) {
        let verdict = match attempt(&mut seat, number, problem, &stop) {
            Ok(answer) if problem.accepts(answer.mv) => {
                let time = time_to_solution(problem, &answer);
                times.push(time);
                format!("solved in {:.3} s: {}", time.as_secs_f64(), answer.mv)
            }
            Ok(answer) => format!("failed: {}, {}", answer.mv, wanted(problem)),
            Err(EngineError::Loss(reason, detail)) => {
                format!("failed by {}: {detail}", reason.words())
            }
            Err(error) => {
                shortfall = Some(unfinished(seat.blame(error)));
                break;
            }
        };
        tried = number;
        bar.suspend(|| write_out(out, &format!("{number} ({}) {verdict}\n", problem.name)))?;
        bar.set_message(format!("{} solved", times.len()));
        bar.inc(1);
    }
    bar.finish_and_clear();
    write_out(out, &format!("{}positions {tried} solved {}\n", summary(&mut times), times.len()))?;
    shortfall.map_or(Ok(()), Err)
}

/// Each position is a new game, so that none is helped by the last.
fn attempt(
    seat: &mut Seat,
    number: u64,
    problem: &Problem,
    stop: &MatchStop,
) -> Result<EngineMove, EngineError> {
    loop {
        let watch = PauseWatch::start();
        let answer = (seat.new_game(number, 1))
            .and_then(|()| seat.think(&problem.position, [seat.clock(); 2], &mut || {}));
        stop.check()?;
        let is_spoilt = match &answer {
            Ok(_) => {
                seat.end_game(GameResult::Draw);
                seat.is_timed() && watch.saw_pause()
            }
            Err(error) => {
                seat.vacate();
                matches!(error, EngineError::Loss(reason, _) if reason.is_delay())
                    && watch.excuses_delay()
            }
        };
        if !is_spoilt {
            return answer;
        }
    }
}

/// When the engine's main line began with a solution, never to leave one again.
fn time_to_solution(problem: &Problem, answer: &EngineMove) -> Duration {
    let is_right = |(_, mv): &&(Duration, Option<Move>)| mv.is_some_and(|mv| problem.accepts(mv));
    answer
        .favourites
        .iter()
        .rev()
        .take_while(is_right)
        .last()
        .map_or(answer.time, |&(time, _)| time)
}

fn wanted(problem: &Problem) -> String {
    let names: Vec<_> = problem.best.iter().map(Move::to_string).collect();
    if names.is_empty() {
        "which is to be avoided".into()
    } else {
        format!("not {}", names.join(" or "))
    }
}

fn summary(times: &mut [Duration]) -> String {
    times.sort_unstable();
    let Some(longest) = times.last() else { return String::new() };
    let median = (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2;
    let mean = times.iter().sum::<Duration>().div_f64(times.len() as f64);
    let [median, mean, longest] = [median, mean, *longest].map(|time| time.as_secs_f64());
    format!("time to solution: median {median:.3} s, mean {mean:.3} s, longest {longest:.3} s\n")
}
