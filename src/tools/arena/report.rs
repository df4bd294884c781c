//! A match's standings as text.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use unicode_width::UnicodeWidthStr;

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
        writeln!(out)?;
        for (name, form) in names.iter().zip(&standings.engines) {
            if !form.faults.is_empty() {
                writeln!(out, "faults of {name}: {}", counts(&form.faults))?;
            }
        }
        if !standings.endings.is_empty() {
            writeln!(out, "endings: {}", counts(&standings.endings))?;
        }
        for (&[host, guest], tally) in standings.schedule.pairings().iter().zip(&standings.pairings)
        {
            let Estimate { normalized_elo, superiority, .. } = Estimate::of(tally.pairs);
            writeln!(
                out,
                "{} vs {}: {}, nelo {}, los {:.1}%, pentanomial {:?}",
                names[host],
                names[guest],
                score(tally),
                tenths(normalized_elo),
                100.0 * superiority,
                tally.pairs.0
            )?;
        }
        if let Some(sprt) = &standings.sprt {
            let verdict = match standings.verdict {
                Some(Hypothesis::Null) => "H0 accepted",
                Some(Hypothesis::Alternative) => "H1 accepted",
                None => "undecided",
            };
            let (model, ratio) = (keyword(&sprt.model), ratio(sprt, standings));
            writeln!(out, "sprt [{}, {}] {model}: {ratio}, {verdict}", sprt.elo0, sprt.elo1)?;
        }
        let first = &standings.engines[0].tally;
        let [losses, draws, wins] = first.games;
        let games = wins + draws + losses;
        writeln!(out, "games {games} wins {wins} draws {draws} losses {losses} elo {}", elo(first))
    }
}

/// The first engine's result so far, in a few words.
pub fn progress(standings: &Standings) -> String {
    let test = standings.sprt.map(|sprt| format!(", {}", ratio(&sprt, standings)));
    score(&standings.engines[0].tally) + &test.unwrap_or_default()
}

fn write_table(out: &mut Formatter, names: &[String], forms: &[EngineStats]) -> fmt::Result {
    let heading =
        ["engine", "wins", "draws", "losses", "elo", "moves", "ms/move", "longest", "nodes/move"];
    let mut rows = vec![heading.map(String::from)];
    for (name, EngineStats { tally, effort, .. }) in names.iter().zip(forms) {
        let [losses, draws, wins] = tally.games.map(|count| count.to_string());
        let moves = effort.moves.max(1);
        let mean = format!("{:.2}", effort.time_us as f64 / 1e3 / moves as f64);
        let longest = format!("{:.1}", effort.longest_us as f64 / 1e3);
        let nodes = if effort.nodes == 0 { "-".into() } else { (effort.nodes / moves).to_string() };
        let moves = effort.moves.to_string();
        rows.push([name.clone(), wins, draws, losses, elo(tally), moves, mean, longest, nodes]);
    }
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    for row in &rows {
        write!(out, "{}{}", row[0], " ".repeat(width(0) - row[0].width()))?;
        for (column, cell) in row.iter().enumerate().skip(1) {
            write!(out, "  {cell:>0$}", width(column))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn score(tally: &MatchScore) -> String {
    let [losses, draws, wins] = tally.games;
    format!("+{wins} ={draws} -{losses}, elo {}", elo(tally))
}

fn elo(tally: &MatchScore) -> String {
    let estimate = Estimate::of(tally.pairs);
    format!("{} +- {}", tenths(estimate.elo), tenths(estimate.margin))
}

fn ratio(sprt: &Sprt, standings: &Standings) -> String {
    let (lower, upper) = sprt.bounds();
    let ratio = sprt.log_likelihood_ratio(standings.engines[0].tally.pairs);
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
