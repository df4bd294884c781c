//! The ranking and the crosstable, for three engines or more.

use std::fmt::{self, Formatter};

use super::{columns, interval, tenths, wins_draws_losses};
use crate::arena::schedule::Tournament;
use crate::arena::standings::{MatchScore, Standings};
use crate::arena::statistics::{self, Encounter};

pub fn write(
    out: &mut Formatter,
    tournament: Tournament,
    names: &[String],
    standings: &Standings,
) -> fmt::Result {
    let pairings = standings.schedule.pairings().iter().zip(&standings.pairings);
    let encounter = |(&engines, tally): (_, &MatchScore)| Encounter {
        engines,
        games: tally.played(),
        points: tally.points(),
        pairs: tally.pairs,
    };
    let encounters: Vec<_> = pairings.map(encounter).collect();
    let ratings = statistics::ratings(names.len(), &encounters);
    let rating = |engine: usize| ratings.as_ref().map(|ratings| ratings[engine]);
    let merit = |engine: usize| match rating(engine) {
        // In a gauntlet the first engine plays more games than the others.
        Some(rating) if tournament == Tournament::Gauntlet => (rating.elo * 10.0).round() as i64,
        _ => (standings.engines[engine].tally.points() * 2.0) as i64,
    };
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&engine| -merit(engine));

    let heading =
        ["rank", "engine", "points", "games", "wins", "draws", "losses", "rating", "95% interval"];
    let mut rows = vec![columns::row(&heading)];
    for &engine in &order {
        let tally = &standings.engines[engine].tally;
        let rank = 1 + order.iter().filter(|&&other| merit(other) > merit(engine)).count();
        let mut row = vec![rank.to_string(), names[engine].clone()];
        row.extend([tenths(tally.points()), tally.played().to_string()]);
        row.extend(wins_draws_losses(tally));
        row.extend(rating(engine).map_or(["-".into(), "-".into()], |rating| {
            [tenths(rating.elo), interval(rating.interval)]
        }));
        rows.push(row);
    }
    columns::write(out, &rows, 1)?;
    write_crosstable(out, names, &order, &encounters)
}

/// Each row has an engine's points against the others, out of the games played.
fn write_crosstable(
    out: &mut Formatter,
    names: &[String],
    order: &[usize],
    encounters: &[Encounter],
) -> fmt::Result {
    let cell = |engine: usize, other: usize| {
        let pair = [engine.min(other), engine.max(other)];
        let met = encounters.iter().find(|met| met.engines == pair && met.games > 0);
        met.map_or("-".into(), |&Encounter { games, points, .. }| {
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
