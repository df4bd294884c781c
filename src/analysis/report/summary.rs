//! A review as text for the terminal: the graph, the faults, and their count by player.

use unicode_width::UnicodeWidthStr;

use super::{cut_notice, fault_counts, percentage};
use crate::analysis::{Fault, Review, ReviewedMove, Severity, winning_chances};
use crate::position::Move;
use crate::text::{excerpt, wrap};
use crate::types::Side;

const WIDTH: usize = 79;
const GRAPH_WIDTH: usize = 72;
/// Rows on each side of the axis. Half blocks give each row two levels.
const GRAPH_ROWS: i32 = 4;
const MARGIN: usize = 7;

pub fn summary(review: &Review) -> String {
    let game = review.game();
    let mut lines = vec![format!("{}  {}", excerpt(&game.title()), excerpt(&game.details()))];
    lines.extend(cut_notice(review));
    if let Some(verdict) = review.verdict() {
        lines.push(format!("{}.", verdict.words));
        lines.extend(line_of_play(review, "solution", game.first_ply(), &verdict.solution));
    } else if review.moves().len() > 0 {
        lines.push(String::new());
        lines.extend(graph(&Vec::from_iter(review.moves())));
        lines.push(String::new());
        lines.extend(review.faults().flat_map(|(reviewed, it)| fault(review, reviewed, it)));
        lines.extend(counts(review));
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn fault(review: &Review, reviewed: &ReviewedMove, fault: &Fault) -> Vec<String> {
    let [was, now] = [fault.better_evaluation, reviewed.evaluation].map(|it| review.lead(it));
    let missed = if fault.is_missed_combination { ", a missed combination" } else { "" };
    let (label, severity) = (review.label(reviewed), fault.severity.name());
    let answer = if fault.punishment().is_some() { "punished" } else { "answered" };
    [
        vec![format!("{label:<13} {severity}{missed}: {was} → {now}")],
        line_of_play(review, answer, reviewed.ply + 1, &fault.refutation[1..]),
        line_of_play(review, "better", reviewed.ply, &fault.better_line),
        vec![String::new()],
    ]
    .concat()
}

fn line_of_play(review: &Review, label: &str, ply: usize, moves: &[Move]) -> Vec<String> {
    const INDENT: usize = 14;
    let rows = wrap(review.game().naming().numbered(ply, moves), WIDTH - INDENT);
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels
        .zip(rows)
        .map(|(label, row)| format!("{:INDENT$}{row}", format!("    {label}")))
        .collect()
}

fn counts(review: &Review) -> Vec<String> {
    let names = Side::BOTH.map(|side| excerpt(review.game().name(side)));
    let width = names[0].width().max(names[1].width());
    let mut lines = vec![format!(
        "{:width$}  Accuracy  Inaccuracies  Mistakes  Blunders  Missed combinations",
        ""
    )];
    for (side, name) in Side::BOTH.into_iter().zip(names) {
        let summary = review.summary(side);
        let [inaccuracies, mistakes, blunders, missed] = fault_counts(summary);
        let (accuracy, padding) = (percentage(summary.accuracy), " ".repeat(width - name.width()));
        lines.push(format!(
            "{name}{padding}  {accuracy:>8}  {inaccuracies:>12}  {mistakes:>8}  {blunders:>8}  {missed:>19}"
        ));
    }
    lines
}

/// White's chances rise above the axis and Black's hang below it.
fn graph(moves: &[&ReviewedMove]) -> Vec<String> {
    let width = GRAPH_WIDTH.min(moves.len() * 4);
    let column_of = |ply: usize| (ply * width).div_ceil(moves.len()).min(width - 1);
    let level_at = |column: usize| {
        let evaluation = moves[((column + 1) * moves.len() - 1) / width].evaluation;
        (winning_chances(evaluation) * f64::from(2 * GRAPH_ROWS)).round() as i32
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
    for (ply, reviewed) in moves.iter().enumerate() {
        let column = column_of(ply);
        if reviewed.fault.as_ref().is_some_and(|fault| fault.severity != Severity::Inaccuracy) {
            axis[column] = '?';
        }
        let number = reviewed.ply / 2 + 1;
        let is_round = ply == 0 || (reviewed.mover == Side::First && number % 5 == 0);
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
