//! One game as the JSON that `report.js` replays. It holds every position, so the page needs no rule.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::cut_notice;
use crate::analysis::{Fault, Review, ReviewedMove, winning_chances};
use crate::pdn::{Element, GameTree, Naming, NodeId, Note, notes};
use crate::position::Position;
use crate::types::{Evaluation, Piece, Side, Square};

/// `annotated` is the review as a game. A field that has no value is left out.
pub fn json(review: &Review, annotated: &GameTree) -> serde_json::Result<String> {
    let naming = annotated.naming();
    let squares = Vec::from_iter(naming.game.squares().map(|square| square_data(naming, square)));
    serde_json::to_string(&without_nulls(json!({
        "files": naming.game.files(),
        "ranks": naming.game.ranks(),
        "squares": squares,
        "players": Side::BOTH.map(|side| player_data(review, side)),
        "notice": cut_notice(review),
        "verdict": review.verdict().map(|verdict| &verdict.words),
        "nodes": Nodes::list(review, annotated),
    })))
}

fn without_nulls(mut value: Value) -> Value {
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|_, field| !field.is_null());
    }
    value
}

/// A square's place counts from the top left, with White below.
fn square_data(naming: Naming, square: Square) -> Value {
    let (column, row) = if naming.white() == naming.game.white() {
        (square.file, naming.game.ranks() - 1 - square.rank)
    } else {
        (naming.game.files() - 1 - square.file, square.rank)
    };
    json!({ "name": naming.square_name(square), "column": column, "row": row })
}

fn player_data(review: &Review, side: Side) -> Value {
    let summary = review.summary(side);
    without_nulls(json!({
        "name": review.game().name(side),
        "colour": review.game().naming().side_name(side),
        "accuracy": summary.accuracy.map(f64::round),
        "inaccuracies": summary.inaccuracies,
        "mistakes": summary.mistakes,
        "blunders": summary.blunders,
        "missed": summary.missed_combinations,
    }))
}

/// The nodes in the order in which PDN prints them. They refer to each other and to squares by index.
struct Nodes<'a> {
    review: &'a Review,
    game: &'a GameTree,
    squares: Vec<Square>,
    indices: HashMap<NodeId, usize>,
    data: Vec<Value>,
}

impl<'a> Nodes<'a> {
    fn list(review: &'a Review, game: &'a GameTree) -> Vec<Value> {
        let squares = game.game_type().squares().collect();
        let mut nodes = Self { review, game, squares, indices: HashMap::new(), data: Vec::new() };
        nodes.add_moves();
        nodes.add_boards();
        if let Some(evaluation) = review.start_evaluation() {
            nodes.add_score(game.root(), evaluation);
        }
        if let Some((verdict, first)) = review.verdict().zip(game.next(game.root())) {
            nodes.add_label(first, "solution", verdict.evaluation);
        }
        for reviewed in review.moves() {
            nodes.add_score(reviewed.node, reviewed.evaluation);
        }
        review.faults().for_each(|(reviewed, fault)| nodes.add_fault(reviewed, fault));
        nodes.data.into_iter().map(without_nulls).collect()
    }

    fn set(&mut self, node: NodeId, field: &str, value: impl Into<Value>) {
        self.data[self.indices[&node]][field] = value.into();
    }

    fn add_moves(&mut self) {
        let (game, mut depth) = (self.game, 0);
        self.add_node(game.root(), game.first_ply(), depth);
        for element in game.movetext() {
            match element {
                Element::Step { node, ply, .. } => self.add_node(node, ply, depth),
                Element::Preamble(_) => {}
                Element::Open => depth += 1,
                Element::Close => depth -= 1,
            }
        }
    }

    fn add_node(&mut self, node: NodeId, ply: usize, depth: usize) {
        let (game, mv) = (self.game, self.game.move_to(node));
        let words = |notes: &[Note]| Some(notes::prose(notes)).filter(|words| !words.is_empty());
        let taken = mv.map(|mv| self.square_indices(mv.captures().into_iter().chain(mv.huffed())));
        self.indices.insert(node, self.data.len());
        self.data.push(json!({
            "parent": game.parent(node).map(|parent| self.indices[&parent]),
            "depth": depth,
            "ply": ply,
            "text": mv.map(|mv| game.naming().move_text(mv)),
            "mark": notes::mark(game.notes(node)),
            "path": mv.map(|mv| self.square_indices(mv.path())),
            "taken": taken.filter(|taken| !taken.is_empty()),
            "before": words(game.preamble(node)),
            "comment": words(game.notes(node)),
        }));
    }

    fn square_indices(&self, squares: impl IntoIterator<Item = Square>) -> Vec<usize> {
        let index = |square| self.squares.iter().position(|&known| known == square);
        squares.into_iter().filter_map(index).collect()
    }

    /// Walks the tree with one position, since asking the game for each would replay it from the start.
    fn add_boards(&mut self) {
        enum Visit {
            Enter(NodeId),
            Undo,
            /// Returns from a set-up to the position before it.
            Restore(Position),
        }
        let game = self.game;
        let (mut position, mut visits) =
            (game.position(game.root()), vec![Visit::Enter(game.root())]);
        while let Some(visit) = visits.pop() {
            match visit {
                Visit::Undo => _ = position.undo(),
                Visit::Restore(earlier) => position = earlier,
                Visit::Enter(node) => {
                    visits.push(match game.move_to(node) {
                        Some(mv) => {
                            position.play(mv).expect("a tree holds only legal moves");
                            Visit::Undo
                        }
                        None => {
                            Visit::Restore(std::mem::replace(&mut position, game.position(node)))
                        }
                    });
                    self.add_board(node, &position);
                    visits.extend(game.children(node).map(Visit::Enter));
                }
            }
        }
    }

    fn add_board(&mut self, node: NodeId, position: &Position) {
        let naming = self.game.naming();
        let letter = |&square| match position.piece_at(square) {
            Some(Piece::Man(side)) => {
                if side == naming.white() {
                    'w'
                } else {
                    'b'
                }
            }
            Some(Piece::King(side)) => {
                if side == naming.white() {
                    'W'
                } else {
                    'B'
                }
            }
            _ => '.',
        };
        let board: String = self.squares.iter().map(letter).collect();
        let children = Vec::from_iter(self.game.children(node).map(|child| self.indices[&child]));
        self.set(node, "board", board);
        self.set(node, "mover", naming.side_name(position.side_to_move()));
        self.set(node, "children", children);
    }

    fn add_score(&mut self, node: NodeId, evaluation: Evaluation) {
        self.set(node, "score", self.review.lead(evaluation));
        self.set(node, "chances", (winning_chances(evaluation) * 1000.0).round() / 1000.0);
    }

    fn add_label(&mut self, first: NodeId, kind: &str, evaluation: Evaluation) {
        self.set(first, "line", json!({ "kind": kind, "score": self.review.lead(evaluation) }));
    }

    /// The annotated game has the better line as its first variation, and the refutation next.
    fn add_fault(&mut self, reviewed: &ReviewedMove, fault: &Fault) {
        let lines = self.game.variations(reviewed.parent);
        let (better, refutation) = (lines[0], (fault.refutation.len() > 1).then(|| lines[1]));
        self.add_label(better, "better", fault.better_evaluation);
        if let Some(first) = refutation {
            self.add_label(first, "refutation", reviewed.evaluation);
        }
        let data = json!({
            "severity": fault.severity.name(),
            "was": self.review.lead(fault.better_evaluation),
            "better": self.indices[&better],
            "refutation": refutation.map(|first| self.indices[&first]),
        });
        self.set(reviewed.node, "fault", without_nulls(data));
    }
}
