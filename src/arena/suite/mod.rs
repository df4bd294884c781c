//! `damier suite`: how many test positions an engine solves, and how soon.

mod file;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use file::Problem;

use super::config::{Timeouts, apply_default_limit};
use super::ending::EngineError;
use super::limit::EngineLimit;
use super::pause::PauseWatch;
use super::player::{EngineMove, Launch};
use super::slot::EngineSlot;
use super::spec::Spec;
use super::stop::MatchStop;
use super::traffic::{IoLog, LogFile};
use crate::files::{Encoding, FileFault};
use crate::os::files::{self, write_out};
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
    pub timeouts: Timeouts,
    pub log: Option<PathBuf>,
}

impl SuiteConfig {
    /// Fills in what was left to defaults, and refuses what cannot be run.
    pub fn completed(mut self) -> Result<Self> {
        files::check_distinct(&[("--log", self.log.as_deref())], &[&self.file])
            .map_err(anyhow::Error::msg)?;
        self.engine.name = self.engine.default_name();
        apply_default_limit(&mut self.engine, self.limit, self.game.unwrap_or_default(), 1)?;
        Ok(self)
    }
}

/// Writes a line for each position as it is done. Those that are not solved are no failure.
pub fn run_suite(config: &SuiteConfig) -> Result<()> {
    let SuiteConfig { file: path, engine: spec, timeouts, .. } = config;
    let problems = file::read(path, config.game, config.encoding)
        .map_err(|cause| FileFault::content(cause).at(path))?;
    let game = problems[0].position.game_type();
    super::player::check(spec, game, 1)?;
    let io_log = IoLog::new(&spec.name, LogFile::open(config.log.as_deref(), "position")?);
    let (stop, out) = (MatchStop::on_interrupt(), &mut files::summary());
    let mut slot = EngineSlot::new(Launch { spec, game, timeouts, thread: 0, stop: &stop, io_log });
    let unfinished = |error| match error {
        EngineError::Fatal(cause) => anyhow::Error::msg(cause),
        _ => anyhow!("stopped before the last position"),
    };
    slot.check_start().map_err(unfinished)?;

    let bar = progress::bar(problems.len() as u64);
    let (mut times, mut tried, mut failure) = (Vec::new(), 0, None);
    for (number, problem) in (1..).zip(&problems) {
        let outcome = match attempt(&mut slot, number, problem, &stop) {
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
                failure = Some(unfinished(slot.with_name(error)));
                break;
            }
        };
        tried = number;
        bar.suspend(|| write_out(out, &format!("{number} ({}) {outcome}\n", problem.name)))?;
        bar.set_message(format!("{} solved", times.len()));
        bar.inc(1);
    }
    bar.finish_and_clear();
    write_out(out, &format!("{}positions {tried} solved {}\n", summary(&mut times), times.len()))?;
    failure.map_or(Ok(()), Err)
}

/// Each position is a new game, so that none is helped by the last.
fn attempt(
    slot: &mut EngineSlot,
    number: u64,
    problem: &Problem,
    stop: &MatchStop,
) -> Result<EngineMove, EngineError> {
    loop {
        let watch = PauseWatch::start();
        let answer = (slot.new_game(number, 1))
            .and_then(|()| slot.think(&problem.position, [slot.clock(); 2], &mut || {}));
        stop.check()?;
        let must_repeat = match &answer {
            Ok(_) => {
                slot.end_game(GameResult::Draw);
                slot.is_timed() && watch.saw_pause()
            }
            Err(error) => {
                slot.kill();
                matches!(error, EngineError::Loss(reason, _) if reason.is_delay())
                    && watch.excuses_delay()
            }
        };
        if !must_repeat {
            return answer;
        }
    }
}

/// When the engine's main line began with a solution, never to leave one again.
fn time_to_solution(problem: &Problem, answer: &EngineMove) -> Duration {
    let is_right = |(_, mv): &&(Duration, Option<Move>)| mv.is_some_and(|mv| problem.accepts(mv));
    answer
        .best_moves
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
