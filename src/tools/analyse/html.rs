//! Analyses as one web page, which needs no other file and runs no script.

use super::judge::{Analysis, Fault, JudgedMove, Verdict, chances, score_text};
use crate::engine::NAME;
use crate::game::Side;
use crate::games::draughts::board::{bit, squares};
use crate::games::draughts::pdn::Item;
use crate::games::draughts::{Position, Square, Variant};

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
    format!("g{game}-{}", judged.item)
}

fn section((game, analysis): (usize, &Analysis)) -> String {
    let (players, details) = analysis.heading();
    let cards: String =
        analysis.faults().map(|(judged, fault)| card(game, analysis, judged, fault)).collect();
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
        let cells = Verdict::ALL.map(|verdict| format!("<td>{}", analysis.count(side, verdict)));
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
        if let Some(fault) = &judged.fault {
            let (class, title) = (fault.verdict.name(), label(judged));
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
    let mark = judged.fault.as_ref().map_or("", |fault| fault.verdict.mark());
    format!("{} {}{mark}", judged.number, judged.text)
}

fn card(game: usize, analysis: &Analysis, judged: &JudgedMove, fault: &Fault) -> String {
    let verdict = fault.verdict.name();
    let line: Vec<_> = fault
        .better_line
        .iter()
        .map(|text| format!("<span class=\"move\">{text}</span>"))
        .collect();
    format!(
        "<article id=\"{}\">\n{}<h2>{} <span class=\"{verdict}\">{verdict}</span></h2>\n\
         <p class=\"soft\">{}: {} → {}</p>\n<p>Better: {}</p>\n<p class=\"soft\">{}</p>\n</article>\n",
        anchor(game, judged),
        diagram(analysis.game.game(), judged, fault).unwrap_or_default(),
        label(judged),
        escape(analysis.name(judged.mover)),
        score_text(fault.better_score),
        score_text(judged.score),
        line.join(" "),
        comments_from(analysis, judged.item + 1),
    )
}

/// The file's own comments from an item up to the next move, without commands such as `[%clk]`.
fn comments_from(analysis: &Analysis, item: usize) -> String {
    let notes = analysis.game.items[item..]
        .iter()
        .take_while(|item| !matches!(item, Item::Move(_) | Item::Open));
    let mut words = Vec::new();
    for note in notes {
        let Item::Comment(text) = note else { continue };
        let mut parts = text.split("[%");
        words.extend(parts.next());
        words.extend(parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after)));
    }
    escape(words.join(" ").trim())
}

fn move_list(game: usize, analysis: &Analysis) -> String {
    let note = |item| match comments_from(analysis, item) {
        text if text.is_empty() => text,
        text => format!("<i class=\"soft\">{text}</i>\n"),
    };
    let entry = |judged: &JudgedMove| {
        let text = match (&judged.fault, judged.mover) {
            (Some(fault), _) => {
                let (class, anchor) = (fault.verdict.name(), anchor(game, judged));
                format!("<a class=\"{class}\" href=\"#{anchor}\">{}</a>", label(judged))
            }
            (None, Side::First) => label(judged),
            (None, Side::Second) => judged.text.clone(),
        };
        format!(
            "<span class=\"move\" title=\"{}\">{text}</span>\n{}",
            score_text(judged.score),
            note(judged.item + 1)
        )
    };
    note(0) + &analysis.moves.iter().map(entry).collect::<String>()
}

/// The position before a fault, with the move played and the better one. A square is 10 units wide.
fn diagram(game: &str, judged: &JudgedMove, fault: &Fault) -> Option<String> {
    let variant = Variant::named(game)?;
    let position = variant.parse_fen(&fault.fen).ok()?;
    let size = 10 * variant.board.size;
    let (mut dark, mut names) = (String::new(), String::new());
    for square in squares(variant.board.squares) {
        let (x, y) = centre(variant, square);
        dark += &format!("M{} {}h10v10h-10z", x - 5, y - 5);
        names += &format!(
            "<text x=\"{}.2\" y=\"{}.2\">{}</text>",
            x - 5,
            y - 3,
            variant.square_name(square)
        );
    }
    Some(format!(
        "<svg class=\"board\" viewBox=\"0 0 {size} {size}\" role=\"img\" aria-label=\"{}\">\n\
         <path fill=\"#a97c50\" d=\"{dark}\"/>\n{names}\n{}\n{}{}</svg>\n",
        fault.fen,
        pieces(variant, &position),
        arrow(variant, &position, &judged.text, "played")?,
        arrow(variant, &position, &fault.better_line[0], "better")?,
    ))
}

fn centre(variant: &Variant, square: Square) -> (u8, u8) {
    let (row, column) = variant.place(square);
    (10 * column + 5, 10 * row + 5)
}

fn pieces(variant: &Variant, position: &Position) -> String {
    let mut svg = String::new();
    for side in Side::BOTH {
        for square in squares(position.pieces(side)) {
            let ((x, y), colour) = (centre(variant, square), variant.colour(side).name());
            svg += &format!("<circle class=\"{colour}\" cx=\"{x}\" cy=\"{y}.4\" r=\"3.5\"/>");
            if position.all_kings() & bit(square) != 0 {
                svg += &format!(
                    "<path class=\"crown\" d=\"M{x} {y}m-2 2l-.4-3.2 1.4 1.2 1-1.8 1 1.8 1.4-1.2-.4 3.2z\"/>"
                );
            }
        }
    }
    svg
}

fn arrow(
    variant: &'static Variant,
    position: &Position,
    text: &str,
    class: &str,
) -> Option<String> {
    let mv = variant.parse_move(position, text).ok()?;
    let path = if mv.is_lone_huff() { vec![mv.to()] } else { variant.path(position, mv) };
    let point = |square| format!("{0},{1} ", centre(variant, square).0, centre(variant, square).1);
    let (points, (x, y)) =
        (path.into_iter().map(point).collect::<String>(), centre(variant, mv.to()));
    Some(format!(
        "<g class=\"{class}\"><polyline points=\"{points}\"/><circle cx=\"{x}\" cy=\"{y}\" r=\"1.4\"/></g>\n"
    ))
}
