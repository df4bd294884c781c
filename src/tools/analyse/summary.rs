//! An analysis as text for the terminal: the graph, the faults, and their count by player.

use unicode_width::UnicodeWidthStr;

use super::judge::{Analysis, JudgedMove, Severity, chances, score_text};
use crate::game::Side;
use crate::text::excerpt;

const GRAPH_WIDTH: usize = 72;
/// Rows on each side of the axis. Half blocks give each row two levels.
const GRAPH_ROWS: i32 = 4;
const MARGIN: usize = 7;

pub fn summary(analysis: &Analysis) -> String {
    let (players, details) = analysis.heading();
    let mut lines = vec![format!("{}  {}", excerpt(&players), excerpt(&details)), String::new()];
    if !analysis.moves.is_empty() {
        lines.extend(graph(&analysis.moves));
        lines.push(String::new());
    }
    for (judged, flaw) in analysis.flaws() {
        let played = format!("{:>5} {}{}", judged.number, judged.text, flaw.severity.mark());
        let (was, now) = (score_text(flaw.better_score), score_text(judged.score));
        let line =
            Vec::from_iter(flaw.better_line.iter().take(5).map(|&mv| analysis.game.move_text(mv)))
                .join(" ");
        lines.push(format!(
            "{played:<14} {:<10} {was:>6} → {now:<6} better {line}",
            flaw.severity.name()
        ));
    }
    if analysis.flaws().next().is_some() {
        lines.push(String::new());
    }
    lines.extend(counts(analysis));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn counts(analysis: &Analysis) -> Vec<String> {
    let names = Side::BOTH.map(|side| excerpt(analysis.name(side)));
    let width = names[0].width().max(names[1].width());
    let mut lines = vec![format!("{:width$}  Inaccuracies  Mistakes  Blunders", "")];
    for (side, name) in Side::BOTH.into_iter().zip(names) {
        let [slips, mistakes, blunders] =
            Severity::ALL.map(|severity| analysis.count(side, severity));
        let padding = " ".repeat(width - name.width());
        lines.push(format!("{name}{padding}  {slips:>12}  {mistakes:>8}  {blunders:>8}"));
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
        let number = judged.number.trim_end_matches('.');
        let is_round = ply == 0 || (judged.mover == Side::First && number.ends_with(['0', '5']));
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
