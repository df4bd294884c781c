//! Games and positions as they pass through the page. A node is named by its place in the order in
//! which PDN prints it, which stays the same when the game is written and read again.

use damier::{Element, GameTree, Move, NodeId, PdnReader, Position};
use serde::{Deserialize, Serialize};

use crate::Result;

pub fn read(pdn: &str) -> Result<GameTree> {
    Ok(PdnReader::of_text(pdn).next().ok_or("it holds no game")??)
}

pub fn nodes(game: &GameTree) -> Vec<NodeId> {
    let steps = game.movetext().into_iter().filter_map(|element| match element {
        Element::Step { node, .. } => Some(node),
        _ => None,
    });
    [game.root()].into_iter().chain(steps).collect()
}

pub fn node_at(game: &GameTree, index: usize) -> Result<NodeId> {
    Ok(*nodes(game).get(index).ok_or("the game has no such move")?)
}

/// The root, and the node after each move of the main line.
pub fn main_line(game: &GameTree) -> Vec<NodeId> {
    [game.root()].into_iter().chain(game.main_line().map(|(node, _)| node)).collect()
}

/// How many moves of the main line lead to a node, or to where its variation starts.
pub fn main_ply(game: &GameTree, node: NodeId) -> usize {
    let line = main_line(game);
    game.ancestors(node).find_map(|node| line.iter().position(|&it| it == node)).unwrap_or(0)
}

/// Moves as the protocol writes them.
pub fn move_texts(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    moves.into_iter().map(|mv| mv.to_string()).collect()
}

/// Reads moves that follow each other from a position.
pub fn parse_line(position: &Position, texts: &[String]) -> Result<Vec<Move>> {
    let mut position = position.clone();
    texts.iter().map(|text| Ok(position.play_text(text)?)).collect()
}

/// A position with its history, as the protocol and a link give it.
#[derive(Serialize, Deserialize)]
pub struct Place {
    game: String,
    fen: Option<String>,
    moves: Vec<String>,
}

impl Place {
    pub fn of(position: &Position) -> Self {
        let (game, moves) = (position.game_type().to_string(), move_texts(position.history()));
        Self { game, fen: position.start_fen(), moves }
    }

    pub fn position(&self) -> Result<Position> {
        let mut position = Position::starting_at(self.game.parse()?, self.fen.as_deref())?;
        for text in &self.moves {
            position.play_text(text)?;
        }
        Ok(position)
    }
}
