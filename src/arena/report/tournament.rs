//! The ranking and the crosstable, for three engines or more.

use std::fmt::{self, Formatter};

use super::{columns, interval, tenths, wins_draws_losses};
use crate::arena::schedule::Tournament;
use crate::arena::standings::{MatchScore, Standings};
use crate::arena::statistics::{self, PairingResult};

pub fn write(
    out: &mut Formatter,
    tournament: Tournament,
    names: &[String],
    standings: &Standings,
) -> fmt::Result {
    let pairings = standings.schedule.pairings().iter().zip(&standings.pairings);
    let pairing_result = |(&engines, score): (_, &MatchScore)| PairingResult {
        engines,
        games: score.played(),
        points: score.points(),
        pairs: score.pairs,
    };
    let pairing_results: Vec<_> = pairings.map(pairing_result).collect();
    let ratings = statistics::ratings(names.len(), &pairing_results);
    let rating = |engine: usize| ratings.as_ref().map(|ratings| ratings[engine]);
    let rank_key = |engine: usize| match rating(engine) {
        // In a gauntlet the first engine plays more games than the others.
        Some(rating) if tournament == Tournament::Gauntlet => (rating.elo * 10.0).round() as i64,
        _ => (standings.engines[engine].score.points() * 2.0) as i64,
    };
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&engine| -rank_key(engine));

    let heading =
        ["rank", "engine", "points", "games", "wins", "draws", "losses", "rating", "95% interval"];
    let mut rows = vec![columns::row(&heading)];
    for &engine in &order {
        let score = &standings.engines[engine].score;
        let rank = 1 + order.iter().filter(|&&other| rank_key(other) > rank_key(engine)).count();
        let mut row = vec![rank.to_string(), names[engine].clone()];
        row.extend([tenths(score.points()), score.played().to_string()]);
        row.extend(wins_draws_losses(score));
        row.extend(rating(engine).map_or(["-".into(), "-".into()], |rating| {
            [tenths(rating.elo), interval(rating.interval)]
        }));
        rows.push(row);
    }
    columns::write(out, &rows, 1)?;
    write_crosstable(out, names, &order, &pairing_results)
}

/// Each row has an engine's points against the others, out of the games played.
fn write_crosstable(
    out: &mut Formatter,
    names: &[String],
    order: &[usize],
    pairing_results: &[PairingResult],
) -> fmt::Result {
    let cell = |engine: usize, other: usize| {
        let pair = [engine.min(other), engine.max(other)];
        let met = pairing_results.iter().find(|met| met.engines == pair && met.games > 0);
        met.map_or("-".into(), |&PairingResult { games, points, .. }| {
            let points = if engine < other { points } else { games as f64 - points };
            format!("{}/{games}", tenths(points))
        })
    };
    let line = |first: &str, cell: &dyn Fn(usize) -> String| {
        [first.to_owned()].into_iter().chain(order.iter().map(|&other| cell(other))).collect()
    };
    let mut rows = vec![line("crosstable", &|other| names[other].clone())];
    rows.extend(order.iter().map(|&engine| line(&names[engine], &|other| cell(engine, other))));
    columns::write(out, &rows, 0)
}
