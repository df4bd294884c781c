//! One game on the web page: its board, its graph, and its moves with all that `report.js` needs.

use std::collections::HashMap;

use super::report::{COUNT_HEADINGS, count_cells};
use crate::analysis::page::{escape, piece_name, place};
use crate::analysis::review::{Analysis, JudgedMove, chances};
use crate::pdn::{Element, GameTree, NodeId, Note, notes, with_number};
use crate::types::{Side, Square};

const GRAPH_WIDTH: f64 = 600.0;
const GRAPH_HEIGHT: f64 = 130.0;

/// `annotated` is the analysis as a game, and `number` counts from 1.
pub fn section(number: usize, analysis: &Analysis, annotated: &GameTree) -> String {
    let naming = annotated.naming();
    let square = |square| {
        let (column, row) = place(naming, square);
        format!("{column},{row},{}", naming.square_name(square))
    };
    format!(
        include_str!("game.html"),
        number = number,
        previous = number - 1,
        next = number + 1,
        size = naming.game.files(),
        squares = Vec::from_iter(naming.game.squares().map(square)).join(" "),
        title = escape(&annotated.title()),
        details = escape(&annotated.details()),
        graph = if analysis.moves.is_empty() { String::new() } else { graph(analysis) },
        counts = if analysis.moves.is_empty() { String::new() } else { counts(analysis) },
        moves = MoveList::of(analysis, annotated),
    )
}

fn counts(analysis: &Analysis) -> String {
    let row = |side| {
        let (name, colour) = (analysis.game.name(side), analysis.game.naming().side_name(side));
        let colour = if name == colour { "" } else { colour };
        let cells = count_cells(analysis.counts(side));
        format!("<tr><td>{} <span class=\"soft\">{colour}</span>{cells}\n", escape(name))
    };
    format!("<table>\n<tr><th>{COUNT_HEADINGS}\n{}</table>\n", Side::BOTH.map(row).concat())
}

/// White's share of the chances fills the graph from below.
fn graph(analysis: &Analysis) -> String {
    let (middle, steps) = (GRAPH_HEIGHT / 2.0, analysis.moves.len() + 1);
    let (mut outline, mut labels) = (String::new(), String::new());
    let mut y = middle;
    for (step, judged) in (1..).zip(&analysis.moves) {
        let x = f64::from(step) * GRAPH_WIDTH / steps as f64;
        y = middle - chances(judged.score) * (middle - 8.0);
        outline += &format!(" {x:.1},{y:.1}");
        if judged.ply % 20 == 18 && x < GRAPH_WIDTH - 12.0 {
            let (y, number) = (GRAPH_HEIGHT - 4.0, judged.ply / 2 + 1);
            labels += &format!("<text x=\"{x:.1}\" y=\"{y}\">{number}</text>\n");
        }
        if let Some(flaw) = &judged.flaw {
            let (class, title) = (flaw.severity.name(), analysis.label(judged));
            labels += &format!(
                "<circle class=\"{class}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"6\"><title>{title}</title></circle>\n"
            );
        }
    }
    format!(
        "<svg class=\"graph\" data-steps=\"{steps}\" viewBox=\"0 0 {GRAPH_WIDTH} {GRAPH_HEIGHT}\" \
         role=\"img\" aria-label=\"White's chances over the game\">\n<polygon \
         points=\"0,{GRAPH_HEIGHT} 0,{middle}{outline} {GRAPH_WIDTH},{y:.1} {GRAPH_WIDTH},{GRAPH_HEIGHT}\"/>\n\
         <path class=\"axis\" d=\"M0 {middle}H{GRAPH_WIDTH}\"/>\
         <path class=\"now\" d=\"M0 0V{GRAPH_HEIGHT}\"/>\n{labels}</svg>\n"
    )
}

/// A button for each position. Buttons and squares refer to each other by their places in order.
struct MoveList<'a> {
    analysis: &'a Analysis,
    game: &'a GameTree,
    judged: HashMap<NodeId, &'a JudgedMove>,
    squares: Vec<Square>,
    buttons: HashMap<NodeId, usize>,
    html: String,
}

impl<'a> MoveList<'a> {
    fn of(analysis: &'a Analysis, game: &'a GameTree) -> String {
        let judged = analysis.moves.iter().map(|judged| (judged.node, judged)).collect();
        let (squares, (buttons, html)) = (game.game_type().squares().collect(), Default::default());
        let mut list = Self { analysis, game, judged, squares, buttons, html };
        let mover = game.naming().side_name(game.position(game.root()).side_to_move());
        list.button(game.root(), "Start", &format!("{mover} to move"));
        for element in game.movetext() {
            match element {
                Element::Step { node, ply, is_mid_line } => list.step(node, ply, is_mid_line),
                Element::Preamble(notes) => list.comment(notes),
                Element::Open => list.html += "<div class=\"variation\">\n",
                Element::Close => list.html += "</div>\n",
            }
        }
        list.html
    }

    fn step(&mut self, node: NodeId, ply: usize, is_mid_line: bool) {
        let notes = self.game.notes(node);
        match self.game.move_to(node) {
            Some(mv) => {
                let text = self.game.naming().move_text(mv) + notes::mark(notes).unwrap_or("");
                let title = with_number(&text, ply, false) + &self.verdict(node);
                self.button(node, &with_number(&text, ply, is_mid_line), &title);
            }
            None => self.button(node, "Diagram", "A new position"),
        }
        self.comment(notes);
    }

    fn verdict(&self, node: NodeId) -> String {
        let Some(judged) = self.judged.get(&node) else { return String::new() };
        let was = judged.flaw.as_ref().map(|flaw| self.analysis.lead(flaw.better_score) + " → ");
        format!(" · {}{}", was.unwrap_or_default(), self.analysis.lead(judged.score))
    }

    fn button(&mut self, node: NodeId, label: &str, title: &str) {
        let (position, naming) = (self.game.position(node), self.game.naming());
        let piece = |&square| position.piece_at(square).map_or('.', |it| piece_name(naming, it));
        let mut data = vec![("board", self.squares.iter().map(piece).collect())];
        data.extend(self.game.parent(node).map(|up| ("parent", self.buttons[&up].to_string())));
        if let Some(mv) = self.game.move_to(node) {
            data.push(("path", self.places(mv.path())));
            data.push(("taken", self.places(mv.captures().into_iter().chain(mv.huffed()))));
        }
        let flaw = self.judged.get(&node).and_then(|judged| judged.flaw.as_ref());
        data.extend(flaw.map(|flaw| ("better", self.places(flaw.better_line[0].path()))));
        data.retain(|(_, value)| !value.is_empty());
        let data: String =
            data.iter().map(|(key, value)| format!(" data-{key}=\"{value}\"")).collect();
        let class = flaw.map_or(String::new(), |flaw| format!(" {}", flaw.severity.name()));
        let (title, label) = (escape(title), escape(label));
        self.html +=
            &format!("<button class=\"move{class}\" title=\"{title}\"{data}>{label}</button>\n");
        self.buttons.insert(node, self.buttons.len());
    }

    fn places(&self, squares: impl IntoIterator<Item = Square>) -> String {
        let place = |square| self.squares.iter().position(|&known| known == square);
        Vec::from_iter(squares.into_iter().filter_map(place).map(|at| at.to_string())).join(" ")
    }

    fn comment(&mut self, notes: &[Note]) {
        let words = notes::prose(notes);
        if !words.is_empty() {
            self.html += &format!("<span class=\"comment\">{}</span>\n", escape(&words));
        }
    }
}
