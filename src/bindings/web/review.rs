//! Reviewing a game.

use std::time::Duration;

use damier::{Engine, GameTree, Limits, Review, ReviewedMove, Side, winning_chances};
use serde::Serialize;

use crate::view::indices;
use crate::{Result, host};

/// For each search of a review, of a puzzle, or of a solver's move. The time counts only on a slow
/// device, and in the games whose positions cost the most.
pub fn limits() -> Limits {
    Limits::default().nodes(200_000).time(Duration::from_millis(400)).poll(host::is_stopped)
}

/// It reports the share that is done.
pub fn run(engine: &mut Engine, game: GameTree) -> Result<Review> {
    let mut review = Review::new(game);
    while !review.is_done() {
        review.step(engine, &limits())?;
        let (done, all) = review.progress();
        host::report(done as f64 / all as f64);
    }
    Ok(review)
}

/// A position of the main line, with the move that led to it.
#[derive(Serialize)]
struct Point {
    chances: f64,
    title: String,
    #[serde(flatten)]
    fault: Option<FaultView>,
}

#[derive(Serialize)]
struct FaultView {
    severity: &'static str,
    mover: usize,
    played: Vec<usize>,
    better: Vec<usize>,
}

#[derive(Serialize)]
struct PlayerView {
    accuracy: Option<f64>,
    /// Inaccuracies, mistakes and blunders.
    counts: [usize; 3],
}

#[derive(Serialize)]
pub struct ReviewView {
    points: Vec<Point>,
    players: [PlayerView; 2],
    /// What a diagram without moves comes to.
    verdict: Option<String>,
}

pub fn view(review: &Review) -> ReviewView {
    let game = review.game().game_type();
    let point = |reviewed: &ReviewedMove| Point {
        chances: winning_chances(reviewed.evaluation),
        title: format!("{} · {}", review.label(reviewed), review.lead(reviewed.evaluation)),
        fault: reviewed.fault.as_ref().map(|fault| FaultView {
            severity: fault.severity.name(),
            mover: reviewed.mover.index(),
            played: indices(game, reviewed.mv.path()),
            better: indices(game, fault.better_line.iter().take(1).flat_map(|mv| mv.path())),
        }),
    };
    let chances = review.start_evaluation().map_or(0.0, winning_chances);
    let start = Point { chances, title: "Start".into(), fault: None };
    let player = |side| {
        let it = review.summary(side);
        PlayerView { accuracy: it.accuracy, counts: [it.inaccuracies, it.mistakes, it.blunders] }
    };
    ReviewView {
        points: [start].into_iter().chain(review.moves().map(point)).collect(),
        players: Side::BOTH.map(player),
        verdict: review.verdict().map(|verdict| verdict.words.clone()),
    }
}
