//! A match's standings as text.

mod columns;
mod tournament;

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::ending::Termination;
use super::results::MatchIdentity;
use super::spec::keyword;
use super::standings::{EngineStats, MatchScore, Standings};
use super::statistics::{Estimate, Hypothesis, Sprt};
use crate::text::printable;

/// The full summary. Its last line is the one that scripts read.
pub struct StandingsReport<'a> {
    pub settings: &'a MatchIdentity,
    pub standings: &'a Standings,
}

impl Display for StandingsReport<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { settings, standings } = self;
        let names: Vec<_> = settings.engines.iter().map(|engine| printable(&engine.name)).collect();
        write_table(out, &names, &standings.engines)?;
        if names.len() > 2 {
            tournament::write(out, settings.tournament, &names, standings)?;
        }
        for (name, stats) in names.iter().zip(&standings.engines) {
            if !stats.faults.is_empty() {
                writeln!(out, "faults of {name}: {}", counts(&stats.faults))?;
            }
        }
        if !standings.endings.is_empty() {
            writeln!(out, "endings: {}", counts(&standings.endings))?;
        }
        for (&[engine, opponent], score) in
            standings.schedule.pairings().iter().zip(&standings.pairings)
        {
            let Estimate { normalized_elo, superiority, .. } = Estimate::of(score.pairs);
            writeln!(
                out,
                "{} vs {}: {}, nelo {}, los {:.1}%, pentanomial {:?}",
                names[engine],
                names[opponent],
                score_text(score),
                tenths(normalized_elo),
                100.0 * superiority,
                score.pairs.0
            )?;
        }
        if let repeated @ 1.. = standings.repeated_pairs {
            let different: u64 = standings.pairings.iter().map(|score| score.pairs.pairs()).sum();
            writeln!(
                out,
                "repeated pairs: {repeated} of {}; only the other {different} count for Elo and tests",
                repeated + different
            )?;
        }
        if let Some(sprt) = &standings.sprt {
            let accepted = match standings.accepted {
                Some(Hypothesis::Null) => "H0 accepted",
                Some(Hypothesis::Alternative) => "H1 accepted",
                None => "undecided",
            };
            let (model, ratio) = (keyword(&sprt.model), ratio(sprt, standings));
            writeln!(out, "sprt [{}, {}] {model}: {ratio}, {accepted}", sprt.elo0, sprt.elo1)?;
        }
        let first = &standings.engines[0].score;
        let [losses, draws, wins] = first.games;
        let games = wins + draws + losses;
        let Estimate { elo, margin, .. } = Estimate::of(first.pairs);
        let (elo, margin) = (tenths(elo), tenths(margin));
        writeln!(
            out,
            "games {games} wins {wins} draws {draws} losses {losses} elo {elo} +- {margin}"
        )
    }
}

/// The first engine's result so far, in a few words.
pub fn progress(standings: &Standings) -> String {
    let mut parts = vec![score_text(&standings.engines[0].score)];
    parts.extend(standings.sprt.map(|sprt| ratio(&sprt, standings)));
    if standings.repeated_pairs > 0 {
        parts.push(format!("repeated pairs {}", standings.repeated_pairs));
    }
    parts.join(", ")
}

/// The table of each engine's time and nodes. For two engines it has their results too.
fn write_table(out: &mut Formatter, names: &[String], stats: &[EngineStats]) -> fmt::Result {
    let has_results = names.len() == 2;
    let results: &[_] =
        if has_results { &["wins", "draws", "losses", "elo", "95% interval"] } else { &[] };
    let heading = [&["engine"], results, &["moves", "ms/move", "longest", "nodes/move"]].concat();
    let mut rows = vec![columns::row(&heading)];
    for (name, EngineStats { score, effort, .. }) in names.iter().zip(stats) {
        let mut row = vec![name.clone()];
        if has_results {
            row.extend(wins_draws_losses(score).into_iter().chain(elo(score)));
        }
        let moves = effort.moves.max(1);
        let mean = format!("{:.2}", effort.time_us as f64 / 1e3 / moves as f64);
        let longest = format!("{:.1}", effort.longest_us as f64 / 1e3);
        let nodes = if effort.nodes == 0 { "-".into() } else { (effort.nodes / moves).to_string() };
        row.extend([effort.moves.to_string(), mean, longest, nodes]);
        rows.push(row);
    }
    columns::write(out, &rows, 0)
}

fn wins_draws_losses(score: &MatchScore) -> [String; 3] {
    [2, 1, 0].map(|points| score.games[points].to_string())
}

fn score_text(score: &MatchScore) -> String {
    let [losses, draws, wins] = score.games;
    format!("+{wins} ={draws} -{losses}, elo {}", elo(score).join(" "))
}

/// The estimate and its interval.
fn elo(score: &MatchScore) -> [String; 2] {
    [tenths(Estimate::of(score.pairs).elo), interval(Estimate::interval(score.pairs))]
}

fn interval([low, high]: [f64; 2]) -> String {
    format!("[{}, {}]", tenths(low), tenths(high))
}

fn ratio(sprt: &Sprt, standings: &Standings) -> String {
    let (lower, upper) = sprt.bounds();
    let ratio = sprt.log_likelihood_ratio(standings.engines[0].score.pairs);
    format!("llr {ratio:.2} ({lower:.2}, {upper:.2})")
}

/// One decimal, and never `-0.0`.
fn tenths(value: f64) -> String {
    format!("{:.1}", (value * 10.0).round() / 10.0 + 0.0)
}

fn counts(reasons: &BTreeMap<Termination, u64>) -> String {
    let each = reasons.iter().map(|(reason, count)| format!("{count} {}", reason.words()));
    each.collect::<Vec<_>>().join(", ")
}
