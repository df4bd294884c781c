//! CheckerBoard's board and move, laid out as in its `cb_interface.h`.

use damier::{Move, Piece, Position, Square};

use crate::Refusal;
use crate::variant::Variant;

pub const WHITE: i32 = 1;
pub const BLACK: i32 = 2;
const FREE: i32 = 0;
const MAN: i32 = 4;
const KING: i32 = 8;
const PATH_LENGTH: usize = 12;

/// By `x`, then `y`.
pub type Board = [[i32; 8]; 8];

#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// `CBmove`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FullMove {
    jumps: i32,
    new_piece: i32,
    old_piece: i32,
    from: Point,
    to: Point,
    /// Where each jump lands, from index 1.
    path: [Point; PATH_LENGTH],
    victims: [Point; PATH_LENGTH],
    victim_pieces: [i32; PATH_LENGTH],
}

pub fn read(variant: Variant, board: &Board, colour: i32) -> Result<Position, Refusal> {
    let mover = variant.side(colour).ok_or_else(|| format!("{colour} is not a colour"))?;
    let mut pieces = Vec::new();
    for square in (0..64).map(|index| Square { file: index % 8, rank: index / 8 }) {
        let Point { x, y } = variant.point(square);
        let cell = board[x as usize][y as usize];
        match (cell & !(WHITE | BLACK), variant.side(cell & (WHITE | BLACK))) {
            _ if cell == FREE => {}
            (MAN, Some(side)) => pieces.push((square, Piece::Man(side))),
            (KING, Some(side)) => pieces.push((square, Piece::King(side))),
            _ => return Err(format!("board[{x}][{y}] is {cell}, which is no piece").into()),
        }
    }
    Ok(Position::from_pieces(variant.game(), mover, &pieces)?)
}

fn cell(variant: Variant, position: &Position, square: Square) -> i32 {
    match position.piece_at(square) {
        Some(Piece::Man(side)) => MAN | variant.colour(side),
        Some(Piece::King(side)) => KING | variant.colour(side),
        _ => FREE,
    }
}

/// The victims in the order in which they are jumped.
fn victims(mv: Move) -> Vec<Square> {
    let is_between = |at: Square, from: Square, to: Square| {
        let is_inside = |at, from: u8, to: u8| from.min(to) < at && at < from.max(to);
        at.file.abs_diff(from.file) == at.rank.abs_diff(from.rank)
            && is_inside(at.file, from.file, to.file)
            && is_inside(at.rank, from.rank, to.rank)
    };
    let taken = mv.captures();
    let jumped = |leg: &[Square]| taken.iter().copied().find(|&at| is_between(at, leg[0], leg[1]));
    mv.path().windows(2).filter_map(jumped).collect()
}

impl FullMove {
    pub fn of(variant: Variant, before: &Position, mv: Move) -> Result<Self, Refusal> {
        let (path, victims, mut after) = (mv.path(), victims(mv), before.clone());
        after.play(mv)?;
        let (&[from, .., to], ..PATH_LENGTH) = (&path[..], victims.len()) else {
            return Err(format!("CheckerBoard cannot hold a capture of {}", victims.len()).into());
        };
        let mut full = Self {
            jumps: victims.len() as i32,
            new_piece: cell(variant, &after, to),
            old_piece: cell(variant, before, from),
            from: variant.point(from),
            to: variant.point(to),
            ..Self::default()
        };
        for (place, &square) in full.path.iter_mut().zip(&path) {
            *place = variant.point(square);
        }
        for (jump, &square) in victims.iter().enumerate() {
            full.victims[jump] = variant.point(square);
            full.victim_pieces[jump] = cell(variant, before, square);
        }
        Ok(full)
    }

    pub fn play_on(&self, board: &mut Board) {
        let mut put = |Point { x, y }, cell| board[x as usize][y as usize] = cell;
        self.victims[..self.jumps as usize].iter().for_each(|&victim| put(victim, FREE));
        put(self.from, FREE);
        put(self.to, self.new_piece);
    }
}

/// A move's entry in the reply to `get movelist`.
pub fn listed(variant: Variant, before: &Position, mv: Move) -> Result<String, Refusal> {
    let full = FullMove::of(variant, before, mv)?;
    let path = Vec::from_iter(mv.path().into_iter().map(|square| variant.number(square)));
    let mut numbers =
        vec![full.jumps, full.old_piece, full.new_piece, path[0], path[path.len() - 1]];
    for (jump, victim) in victims(mv).into_iter().enumerate() {
        numbers.extend([path[jump + 1], variant.number(victim), full.victim_pieces[jump]]);
    }
    Ok(Vec::from_iter(numbers.iter().map(i32::to_string)).join(",") + ";")
}
