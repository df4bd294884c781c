//! A board as the page draws it. A square is its place in `GameType::squares`.

use std::collections::HashMap;

use damier::{
    Board, Element, GameKind, GameResult, GameTree, GameType, Highlight, Move, MoveSquares, Naming,
    NodeId, Piece, Side, Square, notes,
};
use serde::Serialize;

use crate::Result;
use crate::record::Place;

/// From this width on, marks are stones on the crossings of lines.
const STONES_FROM: u8 = 9;

pub fn square_at(game: GameType, index: usize) -> Result<Square> {
    Ok(game.squares().nth(index).ok_or("the board has no such square")?)
}

pub fn indices(game: GameType, squares: impl IntoIterator<Item = Square>) -> Vec<usize> {
    squares.into_iter().filter_map(|square| game.squares().position(|it| it == square)).collect()
}

pub fn letter(naming: Naming, piece: Piece) -> char {
    let is_white = piece.side() == Some(naming.white());
    match (piece, is_white) {
        (Piece::Man(_), true) => 'w',
        (Piece::Man(_), false) => 'b',
        (Piece::King(_), true) => 'W',
        (Piece::King(_), false) => 'B',
        (Piece::Mark(Side::First), _) => 'x',
        (Piece::Mark(Side::Second), _) => 'o',
        _ => '#',
    }
}

pub fn letters(naming: Naming, piece_at: impl Fn(Square) -> Option<Piece>) -> String {
    let pieces = naming.game.squares().map(piece_at);
    pieces.map(|piece| piece.map_or('.', |piece| letter(naming, piece))).collect()
}

/// How a game ended. `reason` follows the verb.
pub fn result_words(naming: Naming, result: GameResult, reason: &str) -> String {
    match result.winner() {
        Some(side) => format!("{} wins{reason}", naming.side_name(side)),
        None => format!("Drawn{reason}"),
    }
}

#[derive(Serialize)]
pub struct Layout {
    style: &'static str,
    columns: u8,
    rows: u8,
    squares: Vec<LaidSquare>,
}

#[derive(Serialize)]
struct LaidSquare {
    column: u8,
    row: u8,
    name: String,
}

impl Layout {
    /// With White below, even where a file has swapped the colours.
    pub fn of(naming: Naming) -> Self {
        let game = naming.game;
        let (columns, rows) = (game.files(), game.ranks());
        let lay = |square @ Square { file, rank }| {
            let (column, row) = if naming.white() == game.white() {
                (file, rows - 1 - rank)
            } else {
                (columns - 1 - file, rank)
            };
            LaidSquare { column, row, name: naming.square_name(square) }
        };
        let style = match game.kind() {
            GameKind::Draughts => "draughts",
            GameKind::Domineering => "dominoes",
            _ if columns >= STONES_FROM => "stones",
            _ => "marks",
        };
        Self { style, columns, rows, squares: game.squares().map(lay).collect() }
    }
}

#[derive(Serialize)]
struct Scene {
    pieces: String,
    last: Option<LastMove>,
    dominoes: Vec<Vec<usize>>,
}

#[derive(Serialize)]
struct LastMove {
    path: Vec<usize>,
    taken: Vec<usize>,
    before: String,
}

impl Scene {
    fn of(board: &Board) -> Self {
        let (naming, position) = (board.naming(), board.position());
        let mut before = position.clone();
        let last = before.undo().map(MoveSquares::of).map(|mv| LastMove {
            path: indices(naming.game, mv.route),
            taken: indices(naming.game, mv.taken),
            before: letters(naming, |square| before.piece_at(square)),
        });
        let domino = |square| {
            let (_, other) = board.picker().domino_at(square)?;
            (square < other).then(|| indices(naming.game, [square, other]))
        };
        let dominoes = naming.game.squares().filter_map(domino).collect();
        Self { pieces: letters(naming, |square| position.piece_at(square)), last, dominoes }
    }
}

#[derive(Default, Serialize)]
struct Marks {
    picked: Vec<usize>,
    target: Vec<usize>,
    victim: Vec<usize>,
    hint: Vec<usize>,
    movable: Vec<usize>,
}

impl Marks {
    fn of(board: &Board, may_move: bool) -> Self {
        let (game, position, mut marks) = (board.naming().game, board.position(), Self::default());
        for (square, highlight) in board.picker().highlights(None, may_move) {
            let squares = match highlight {
                Highlight::Picked => &mut marks.picked,
                Highlight::Target => &mut marks.target,
                Highlight::Threatened | Highlight::Forbidden => &mut marks.victim,
                Highlight::Hint => &mut marks.hint,
                Highlight::LastMove | Highlight::Captured => continue,
            };
            let index = indices(game, [square]);
            squares.retain(|known| !index.contains(known));
            squares.extend(index);
        }
        if may_move && game.is_draughts() {
            let own =
                position.pieces().filter(|(_, it)| it.side() == Some(position.side_to_move()));
            marks.movable = indices(game, own.map(|(square, _)| square));
        }
        marks
    }
}

/// A move that the page can draw, name and send back.
#[derive(Serialize)]
pub struct MoveView {
    /// As the protocol writes it.
    id: String,
    text: String,
    path: Vec<usize>,
}

impl MoveView {
    pub fn of(naming: Naming, mv: Move) -> Self {
        Self {
            id: mv.to_string(),
            text: naming.move_text(mv),
            path: indices(naming.game, mv.path()),
        }
    }
}

/// An entry of the move list, as `board_moves.js` takes it.
#[derive(Default, Serialize)]
pub struct ListedMove {
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<usize>,
    depth: usize,
    ply: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    mark: String,
    before: String,
    comment: String,
}

impl ListedMove {
    /// The whole game, in the order of `record::nodes`.
    pub fn all(game: &GameTree) -> Vec<Self> {
        let mut listed = vec![Self::default()];
        let mut places = HashMap::from([(game.root(), 0)]);
        let (mut depth, mut before) = (0, String::new());
        for element in game.movetext() {
            match element {
                Element::Preamble(notes) => before += &notes::prose(notes),
                Element::Open => depth += 1,
                Element::Close => depth -= 1,
                Element::Step { node, ply, .. } => {
                    places.insert(node, listed.len());
                    listed.push(Self {
                        parent: game.parent(node).map(|parent| places[&parent]),
                        depth,
                        ply,
                        text: game.move_to(node).map(|mv| game.naming().move_text(mv)),
                        mark: notes::mark(game.notes(node)).unwrap_or_default().into(),
                        before: std::mem::take(&mut before),
                        comment: notes::prose(game.notes(node)),
                    });
                }
            }
        }
        // A diagram without moves has only this comment.
        listed[0].comment = before;
        listed
    }

    /// The start and the moves that lead to a node, without any notes.
    pub fn leading_to(game: &GameTree, node: NodeId) -> Vec<Self> {
        let mut moves = Vec::from_iter(game.ancestors(node).filter_map(|node| game.move_to(node)));
        moves.reverse();
        let listed = moves.into_iter().enumerate().map(|(parent, mv)| Self {
            parent: Some(parent),
            ply: game.first_ply() + parent,
            text: Some(game.naming().move_text(mv)),
            ..Self::default()
        });
        [Self::default()].into_iter().chain(listed).collect()
    }
}

/// What playing and studying both show. A side is 0 if it moves first.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    layout: Layout,
    scene: Scene,
    marks: Marks,
    /// The captures of which the player must choose one.
    choices: Vec<MoveView>,
    /// Whose move it is, and what is special about it.
    turn: String,
    place: Place,
    fen: String,
    sides: [&'static str; 2],
    players: [String; 2],
    white: usize,
    mover: usize,
}

impl BoardView {
    pub fn of(board: &Board, may_move: bool, choices: &[Move]) -> Self {
        let (naming, position) = (board.naming(), board.position());
        let turn = format!("{} to move", naming.side_name(position.side_to_move()));
        Self {
            layout: Layout::of(naming),
            scene: Scene::of(board),
            marks: Marks::of(board, may_move),
            choices: choices.iter().map(|&mv| MoveView::of(naming, mv)).collect(),
            turn: board.picker().guidance(&turn).filter(|_| may_move).unwrap_or(turn),
            place: Place::of(position),
            fen: naming.fen_text(position),
            sides: Side::BOTH.map(|side| naming.side_name(side)),
            players: Side::BOTH.map(|side| board.game().name(side).into()),
            white: naming.white().index(),
            mover: position.side_to_move().index(),
        }
    }
}
