//! Puzzles from a person's games, or from games that the engine plays for the purpose.

use damier::{
    Engine, GameTree, GameType, Limits, Options, PdnReader, Position, PuzzleFinder, PuzzleSet,
    ReviewError,
};

use crate::searcher::configure;
use crate::{Result, host, review};

/// A player who falls for combinations, yet seldom leaves a piece hanging.
const SKILL: u8 = 5;
const MAX_PLIES: usize = 90;
const MAX_GAMES: usize = 30;

/// The puzzles in some games of one kind, as PDN. It reports the share that is done, and once it is
/// stopped gives what it has found.
pub fn find(engine: &mut Engine, pdn: &str) -> Result<Vec<String>> {
    let mut games = PdnReader::of_text(pdn).salvaging();
    let (mut set, mut found) = (PuzzleSet::default(), Vec::new());
    while let Some(game) = games.next().filter(|_| !host::is_stopped()) {
        search(engine, &game?, &mut set, &mut found)?;
        host::report(games.last_span().end as f64 / pdn.len() as f64);
    }
    Ok(found)
}

/// The puzzles of the first game between two weak players that has any.
pub fn invent(engine: &mut Engine, game: GameType) -> Result<Vec<String>> {
    let (mut set, mut found) = (PuzzleSet::default(), Vec::new());
    let limits = Limits::default().nodes(5_000).poll(host::is_stopped);
    for _ in 0..MAX_GAMES {
        configure(engine, SKILL, 1)?;
        let mut position = Position::new(game);
        while position.plies() < MAX_PLIES && position.ending().is_none() && !host::is_stopped() {
            let Some(best) = engine.think(&position, &limits, |_| {}) else { break };
            position.play(best.mv)?;
        }
        let mut record = GameTree::new(&position);
        record.set_tag("Event", "Puzzle");
        configure(engine, Options::FULL_SKILL, 1)?;
        search(engine, &record, &mut set, &mut found)?;
        if !found.is_empty() || host::is_stopped() {
            break;
        }
    }
    Ok(found)
}

fn search(
    engine: &mut Engine,
    game: &GameTree,
    set: &mut PuzzleSet,
    found: &mut Vec<String>,
) -> Result<()> {
    let mut finder = PuzzleFinder::new(game);
    while !finder.is_done() {
        match finder.step(engine, &review::limits()) {
            Ok(Some(puzzle)) if set.insert(&puzzle) => found.push(puzzle.record.to_string()),
            Ok(_) => {}
            Err(ReviewError::Stopped) => break,
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}
