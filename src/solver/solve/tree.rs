//! The top of a search, recorded and written as a Graphviz graph.

use std::fmt::Write;
use std::ops::RangeInclusive;

use crate::games::proof::{DRAW, LOSS, Value, WIN};
use crate::types::{Game, Notation};

/// More would make a picture that nobody can read.
pub const MAX_NODES: usize = 10_000;

/// How a position came by its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofReason {
    ProofSearch,
    GameOver,
    Repetition,
    Horizon,
    Table,
    Knowledge,
}

impl ProofReason {
    pub fn is_exact(self) -> bool {
        matches!(self, Self::GameOver | Self::Repetition)
    }
}

pub struct Visit<G: Game> {
    pub position: G::Position,
    /// The move that led here.
    pub mv: Option<G::Move>,
    pub ply: usize,
    pub bounds: RangeInclusive<Value>,
    pub reason: ProofReason,
    pub nodes: u64,
}

pub struct Tree<G: Game> {
    pub depth: usize,
    /// Each comes after its children.
    pub visits: Vec<Visit<G>>,
}

/// Whether the whole tree, down to `depth`, has at most [`MAX_NODES`].
pub fn fits<G: Game>(game: &G, root: &G::Position, depth: usize) -> bool {
    let mut waiting = vec![(*root, 0)];
    for _ in 0..=MAX_NODES {
        let Some((position, ply)) = waiting.pop() else { return true };
        if ply < depth {
            waiting.extend(
                game.moves(&position).iter().map(|&mv| (game.play(&position, mv), ply + 1)),
            );
        }
    }
    false
}

impl<G: Notation> Visit<G> {
    fn attributes(&self, game: &G) -> String {
        let (value, colour) = match (*self.bounds.start(), *self.bounds.end()) {
            _ if self.reason == ProofReason::Horizon => ("is at the horizon", "white"),
            (WIN, _) => ("wins", "palegreen"),
            (_, LOSS) => ("loses", "mistyrose"),
            (DRAW, DRAW) => ("draws", "lightyellow"),
            (DRAW, _) => ("draws or wins", "lightyellow"),
            _ => ("draws or loses", "lightyellow"),
        };
        let reason = match self.reason {
            ProofReason::ProofSearch | ProofReason::Horizon => format!("nodes: {}", self.nodes),
            ProofReason::GameOver => "game over".to_owned(),
            ProofReason::Repetition => "repetition".to_owned(),
            ProofReason::Table => "from the table".to_owned(),
            ProofReason::Knowledge => "by knowledge".to_owned(),
        };
        let board: String =
            game.diagram(&self.position, self.mv).lines().flat_map(|l| [l, "\\l"]).collect();
        let mover = game.side(&self.position).index() + 1;
        format!("label=\"{board}\\np{mover} {value}\\n{reason}\", fillcolor={colour}")
    }
}

impl<G: Notation> Tree<G> {
    pub fn to_graphviz(&self, game: &G) -> String {
        let mut dot = String::from("digraph solve {\n  ordering=out\n");
        dot += "  node [shape=box, style=filled, fontname=Courier]\n";
        let mut orphans: Vec<usize> = Vec::new();
        for (id, visit) in self.visits.iter().enumerate() {
            let _ = writeln!(dot, "  n{id} [{}]", visit.attributes(game));
            let others = orphans.partition_point(|&other| self.visits[other].ply <= visit.ply);
            let mut untried = game.moves(&visit.position).to_vec();
            for child in orphans.drain(others..) {
                let Some(mv) = self.visits[child].mv else { continue };
                untried.retain(|&other| other != mv);
                let name = game.write_move(&visit.position, mv);
                let _ = writeln!(dot, "  n{id} -> n{child} [label=\"{name}\"]");
            }
            if visit.ply < self.depth
                && visit.reason == ProofReason::ProofSearch
                && !untried.is_empty()
            {
                let names: Vec<_> =
                    untried.iter().map(|&mv| game.write_move(&visit.position, mv)).collect();
                let lines: Vec<_> = names.chunks(4).map(|line| line.join(" ")).collect();
                let style = "style=dashed, color=red, fontcolor=red";
                let _ =
                    writeln!(dot, "  cut{id} [label=\"cut off\\n{}\", {style}]", lines.join("\\n"));
                let _ = writeln!(dot, "  n{id} -> cut{id} [{style}]");
            }
            orphans.push(id);
        }
        dot + "}\n"
    }
}
