//! An analysis as text for the terminal: the graph, the faults, and their count by player.

use unicode_width::UnicodeWidthStr;

use crate::analysis::review::{Analysis, Flaw, JudgedMove, Severity, chances};
use crate::position::Move;
use crate::text::{excerpt, wrap};
use crate::types::Side;

const WIDTH: usize = 79;
const GRAPH_WIDTH: usize = 72;
/// Rows on each side of the axis. Half blocks give each row two levels.
const GRAPH_ROWS: i32 = 4;
const MARGIN: usize = 7;

pub fn summary(analysis: &Analysis) -> String {
    let game = &analysis.game;
    let mut lines = vec![format!("{}  {}", excerpt(&game.title()), excerpt(&game.details()))];
    if let Some(verdict) = &analysis.verdict {
        lines.push(format!("{}.", verdict.words));
        lines.extend(line_of_play(analysis, "solution", game.first_ply(), &verdict.solution));
    } else if !analysis.moves.is_empty() {
        lines.push(String::new());
        lines.extend(graph(&analysis.moves));
        lines.push(String::new());
        lines.extend(analysis.flaws().flat_map(|(judged, flaw)| fault(analysis, judged, flaw)));
        lines.extend(counts(analysis));
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn fault(analysis: &Analysis, judged: &JudgedMove, flaw: &Flaw) -> Vec<String> {
    let [was, now] = [flaw.better_score, judged.score].map(|score| analysis.lead(score));
    let missed = if flaw.is_missed_combination { ", a missed combination" } else { "" };
    let (label, severity) = (analysis.label(judged), flaw.severity.name());
    let answer = if flaw.punishment().is_some() { "punished" } else { "answered" };
    [
        vec![format!("{label:<13} {severity}{missed}: {was} → {now}")],
        line_of_play(analysis, answer, judged.ply + 1, &flaw.refutation[1..]),
        line_of_play(analysis, "better", judged.ply, &flaw.better_line),
        vec![String::new()],
    ]
    .concat()
}

fn line_of_play(analysis: &Analysis, label: &str, ply: usize, moves: &[Move]) -> Vec<String> {
    const INDENT: usize = 14;
    let rows = wrap(analysis.game.naming().numbered(ply, moves), WIDTH - INDENT);
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels
        .zip(rows)
        .map(|(label, row)| format!("{:INDENT$}{row}", format!("    {label}")))
        .collect()
}

fn counts(analysis: &Analysis) -> Vec<String> {
    let names = Side::BOTH.map(|side| excerpt(analysis.game.name(side)));
    let width = names[0].width().max(names[1].width());
    let mut lines =
        vec![format!("{:width$}  Inaccuracies  Mistakes  Blunders  Missed combinations", "")];
    for (side, name) in Side::BOTH.into_iter().zip(names) {
        let [slips, mistakes, blunders, missed] = analysis.counts(side);
        let padding = " ".repeat(width - name.width());
        lines.push(format!(
            "{name}{padding}  {slips:>12}  {mistakes:>8}  {blunders:>8}  {missed:>19}"
        ));
    }
    lines
}

/// White's chances rise above the axis and Black's hang below it.
fn graph(moves: &[JudgedMove]) -> Vec<String> {
    let width = GRAPH_WIDTH.min(moves.len() * 4);
    let column_of = |ply: usize| (ply * width).div_ceil(moves.len()).min(width - 1);
    let level_at = |column: usize| {
        let score = moves[((column + 1) * moves.len() - 1) / width].score;
        (chances(score) * f64::from(2 * GRAPH_ROWS)).round() as i32
    };
    let row = |label: &str, sign: i32, row: i32, half: char| {
        let block = |column| match level_at(column) * sign - 2 * row {
            2.. => '█',
            1 => half,
            _ => ' ',
        };
        let label = if row == GRAPH_ROWS - 1 { label } else { "" };
        format!("{label:>5} │{}", (0..width).map(block).collect::<String>())
    };
    let mut axis = vec!['─'; width];
    let mut numbers = String::new();
    for (ply, judged) in moves.iter().enumerate() {
        let column = column_of(ply);
        if judged.flaw.as_ref().is_some_and(|flaw| flaw.severity != Severity::Inaccuracy) {
            axis[column] = '?';
        }
        let number = judged.ply / 2 + 1;
        let is_round = ply == 0 || (judged.mover == Side::First && number % 5 == 0);
        if is_round && (ply == 0 || numbers.len() + 1 < column) {
            numbers = format!("{numbers:<column$}{number}");
        }
    }
    let mut lines: Vec<_> = (0..GRAPH_ROWS).rev().map(|at| row("White", 1, at, '▄')).collect();
    lines.push(format!("{:>5} ┼{}", 0, String::from_iter(axis)));
    lines.extend((0..GRAPH_ROWS).map(|at| row("Black", -1, at, '▀')));
    lines.push(format!("{:<MARGIN$}{numbers}", " move"));
    lines
}
