//! Searches in the background, so that the screen stays alive.

use std::io;
use std::time::Duration;

use crate::{BackgroundEngine, Engine, Error, GameType, Job, Options, Position, Report};

pub fn start() -> io::Result<BackgroundEngine> {
    BackgroundEngine::new(Engine::for_game(GameType::default()))
}

/// Readies an engine for a search. It moves all the same if an option fails.
pub fn configure(
    engine: &mut Engine,
    options: Options,
    position: &Position,
    report: &mut dyn FnMut(Report),
) {
    if let Err(error) = engine.set_options(options) {
        report(Report::Warning(error));
    }
    if position.plies() < 2 {
        // A new game gets a new seed.
        engine.new_game();
    }
}

/// Takes in all that a job has reported, and gives the last warning.
pub fn poll<T>(job: &mut Job<T>) -> Option<Error> {
    let mut warning = None;
    while let Some(report) = job.next_report(Duration::ZERO) {
        if let Report::Warning(error) = report {
            warning = Some(error);
        }
    }
    warning
}
