//! Analyses as one web page, which needs no other file and runs no script.

use super::judge::{Analysis, Flaw, JudgedMove, Severity, chances, score_text};
use crate::engine::NAME;
use crate::game::{Piece, Side, Square};
use crate::pdn::{GameTree, NodeId, Note};
use crate::rules::{GameType, Move, Position};

const STYLE: &str = include_str!("page.css");
const GRAPH_WIDTH: f64 = 960.0;
const GRAPH_HEIGHT: f64 = 200.0;

pub fn page(analyses: &[Analysis]) -> String {
    let title = match analyses {
        [only] => escape(&only.heading().0),
        _ => format!("{} games", analyses.len()),
    };
    let sections: String = analyses.iter().enumerate().map(section).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n{sections}\
         <footer>Analysed by {NAME}. Scores are White's, in men. \
         Red is the move played, and green the better one.</footer>\n</html>\n"
    )
}

/// Whatever came from the file passes through here.
fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    entities.iter().fold(text.to_owned(), |text, (sign, entity)| text.replace(*sign, entity))
}

/// The name of the card for a move of the game with this number.
fn anchor(game: usize, judged: &JudgedMove) -> String {
    format!("g{game}-{}", judged.ply)
}

fn section((game, analysis): (usize, &Analysis)) -> String {
    let (players, details) = analysis.heading();
    let cards: String =
        analysis.flaws().map(|(judged, flaw)| card(game, analysis, judged, flaw)).collect();
    format!(
        "<section>\n<h1>{}</h1>\n<p class=\"soft\">{}</p>\n{}{}<div class=\"cards\">\n{cards}</div>\n\
         <p>{}</p>\n</section>\n",
        escape(&players),
        escape(&details),
        graph(game, analysis),
        counts(analysis),
        move_list(game, analysis),
    )
}

fn counts(analysis: &Analysis) -> String {
    let row = |side| {
        let cells = Severity::ALL.map(|severity| format!("<td>{}", analysis.count(side, severity)));
        format!("<tr><th>{}{}\n", escape(analysis.name(side)), cells.concat())
    };
    format!(
        "<table>\n<tr><th><th class=\"Inaccuracy\">Inaccuracies<th class=\"Mistake\">Mistakes\
         <th class=\"Blunder\">Blunders\n{}</table>\n",
        Side::BOTH.map(row).concat()
    )
}

/// White's share of the chances fills the graph from below.
fn graph(game: usize, analysis: &Analysis) -> String {
    let middle = GRAPH_HEIGHT / 2.0;
    let (mut outline, mut numbers, mut dots) = (String::new(), String::new(), String::new());
    let mut y = middle;
    for (ply, judged) in (1..).zip(&analysis.moves) {
        let x = f64::from(ply) * GRAPH_WIDTH / (analysis.moves.len() + 1) as f64;
        y = middle - chances(judged.score) * (middle - 8.0);
        outline += &format!(" {x:.1},{y:.1}");
        if let Some(number) = judged.number.strip_suffix("0.") {
            numbers +=
                &format!("<text x=\"{x:.1}\" y=\"194\" text-anchor=\"middle\">{number}0</text>");
        }
        if let Some(flaw) = &judged.flaw {
            let (class, title) = (flaw.severity.name(), label(judged));
            dots += &format!(
                "<a href=\"#{}\"><circle class=\"{class}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"6\">\
                 <title>{title}</title></circle></a>\n",
                anchor(game, judged)
            );
        }
    }
    format!(
        "<svg class=\"graph\" viewBox=\"0 0 {GRAPH_WIDTH} {GRAPH_HEIGHT}\" role=\"img\" \
         aria-label=\"The evaluation over the game\">\n<polygon fill=\"#f1ece3\" \
         points=\"0,{GRAPH_HEIGHT} 0,{middle}{outline} {GRAPH_WIDTH},{y:.1} {GRAPH_WIDTH},{GRAPH_HEIGHT}\"/>\n\
         <path d=\"M0 {middle}H{GRAPH_WIDTH}\" stroke=\"#9a9186\" stroke-dasharray=\"4\"/>\n\
         {numbers}\n{dots}</svg>\n"
    )
}

fn label(judged: &JudgedMove) -> String {
    let mark = judged.flaw.as_ref().map_or("", |flaw| flaw.severity.mark());
    format!("{} {}{mark}", judged.number, judged.text)
}

fn card(game: usize, analysis: &Analysis, judged: &JudgedMove, flaw: &Flaw) -> String {
    let severity = flaw.severity.name();
    let line: Vec<_> = flaw
        .better_line
        .iter()
        .map(|&mv| format!("<span class=\"move\">{}</span>", analysis.game.move_text(mv)))
        .collect();
    format!(
        "<article id=\"{}\">\n{}<h2>{} <span class=\"{severity}\">{severity}</span></h2>\n\
         <p class=\"soft\">{}: {} → {}</p>\n<p>Better: {}</p>\n<p class=\"soft\">{}</p>\n</article>\n",
        anchor(game, judged),
        diagram(&analysis.game, judged, flaw),
        label(judged),
        escape(analysis.name(judged.mover)),
        score_text(flaw.better_score),
        score_text(judged.score),
        line.join(" "),
        comments(analysis, judged.node),
    )
}

/// The file's own comments on a move, without commands such as `[%clk]`.
fn comments(analysis: &Analysis, node: NodeId) -> String {
    let mut words = Vec::new();
    for note in analysis.game.notes(node) {
        let Note::Comment(text) = note else { continue };
        let mut parts = text.split("[%");
        words.extend(parts.next());
        words.extend(parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after)));
    }
    escape(words.join(" ").trim())
}

fn move_list(game: usize, analysis: &Analysis) -> String {
    let note = |node| match comments(analysis, node) {
        text if text.is_empty() => text,
        text => format!("<i class=\"soft\">{text}</i>\n"),
    };
    let entry = |judged: &JudgedMove| {
        let text = match (&judged.flaw, judged.mover) {
            (Some(flaw), _) => {
                let (class, anchor) = (flaw.severity.name(), anchor(game, judged));
                format!("<a class=\"{class}\" href=\"#{anchor}\">{}</a>", label(judged))
            }
            (None, Side::First) => label(judged),
            (None, Side::Second) => judged.text.clone(),
        };
        format!(
            "<span class=\"move\" title=\"{}\">{text}</span>\n{}",
            score_text(judged.score),
            note(judged.node)
        )
    };
    note(analysis.game.root()) + &analysis.moves.iter().map(entry).collect::<String>()
}

/// The position before a fault, with the move played and the better one. A square is 10 units wide.
fn diagram(record: &GameTree, judged: &JudgedMove, flaw: &Flaw) -> String {
    let (game, position) = (record.game_type(), record.position(judged.parent));
    let (mut dark, mut names) = (String::new(), String::new());
    for square in game.squares() {
        let ((x, y), name) = (centre(game, square), record.square_name(square));
        dark += &format!("M{} {}h10v10h-10z", x - 5, y - 5);
        names += &format!("<text x=\"{}.2\" y=\"{}.2\">{name}</text>", x - 5, y - 3);
    }
    format!(
        "<svg class=\"board\" viewBox=\"0 0 {0} {0}\" role=\"img\" aria-label=\"{1}\">\n\
         <path fill=\"#a97c50\" d=\"{dark}\"/>\n{names}\n{2}\n{3}{4}</svg>\n",
        10 * game.files(),
        record.fen_text(&position),
        pieces(record, &position),
        arrow(game, judged.mv, "played"),
        arrow(game, flaw.better_line[0], "better"),
    )
}

fn centre(game: GameType, Square { file, rank }: Square) -> (u8, u8) {
    (10 * file + 5, 10 * (game.ranks() - rank) - 5)
}

fn pieces(record: &GameTree, position: &Position) -> String {
    let (game, mut svg) = (position.game_type(), String::new());
    for (square, piece) in position.pieces() {
        let ((x, y), colour) =
            (centre(game, square), piece.side().map_or("", |side| record.player_tag(side)));
        svg += &format!("<circle class=\"{colour}\" cx=\"{x}\" cy=\"{y}.4\" r=\"3.5\"/>");
        if matches!(piece, Piece::King(_)) {
            svg += &format!(
                "<path class=\"crown\" d=\"M{x} {y}m-2 2l-.4-3.2 1.4 1.2 1-1.8 1 1.8 1.4-1.2-.4 3.2z\"/>"
            );
        }
    }
    svg
}

fn arrow(game: GameType, mv: Move, class: &str) -> String {
    let path =
        Some(mv.path()).filter(|path| !path.is_empty()).unwrap_or(Vec::from_iter(mv.huffed()));
    let centres: Vec<_> = path.into_iter().map(|square| centre(game, square)).collect();
    let points: String = centres.iter().map(|(x, y)| format!("{x},{y} ")).collect();
    let (x, y) = centres.last().copied().unwrap_or_default();
    format!(
        "<g class=\"{class}\"><polyline points=\"{points}\"/><circle cx=\"{x}\" cy=\"{y}\" r=\"1.4\"/></g>\n"
    )
}
