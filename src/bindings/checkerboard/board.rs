//! CheckerBoard's board and move, laid out as in its `cb_interface.h`.

use damier::{Move, Piece, Position, Square};

use crate::Refusal;
use crate::variant::Variant;

pub const WHITE: i32 = 1;
pub const BLACK: i32 = 2;
const FREE: i32 = 0;
const MAN: i32 = 4;
const KING: i32 = 8;
/// The most victims of one move that CheckerBoard can hold.
const MAX_JUMPS: usize = 12;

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
    /// Where each jump lands, from index 1. Only the animation reads it, so it may lack a twelfth.
    path: [Point; MAX_JUMPS],
    victims: [Point; MAX_JUMPS],
    victim_pieces: [i32; MAX_JUMPS],
}

/// A man on its crowning row, where CheckerBoard's set-up mode readily puts one, is read as a king.
pub fn read(variant: Variant, board: &Board, colour: i32) -> Result<Position, Refusal> {
    let mover = variant.side(colour).ok_or_else(|| format!("{colour} is not a colour"))?;
    let mut pieces = Vec::new();
    for square in (0..64).map(|index| Square { file: index % 8, rank: index / 8 }) {
        let Point { x, y } = variant.point(square);
        let cell = board[x as usize][y as usize];
        let is_crowned = (cell, y) == (WHITE | MAN, 0) || (cell, y) == (BLACK | MAN, 7);
        match (cell & !(WHITE | BLACK), variant.side(cell & (WHITE | BLACK))) {
            _ if cell == FREE => {}
            (MAN, Some(side)) if !is_crowned => pieces.push((square, Piece::Man(side))),
            (MAN | KING, Some(side)) => pieces.push((square, Piece::King(side))),
            _ => return Err(format!("board[{x}][{y}] is {cell}, which is no piece").into()),
        }
    }
    Ok(Position::from_pieces(variant.game(), mover, &pieces)?)
}

/// The board and the mover of a FEN as CheckerBoard writes it, in its own numbers.
pub fn from_fen(variant: Variant, fen: &str) -> Result<(Board, i32), Refusal> {
    let colour_of = |field: &'_ str| match field.as_bytes().first() {
        Some(b'W') => Ok(WHITE),
        Some(b'B') => Ok(BLACK),
        _ => Err(format!("{fen} is not a FEN")),
    };
    let (mut board, mut fields) = (Board::default(), fen.trim_end_matches('.').split(':'));
    let mover = colour_of(fields.next().unwrap_or_default())?;
    for field in fields {
        let colour = colour_of(field)?;
        for word in field[1..].split(',').filter(|word| !word.is_empty()) {
            let (piece, number) = word.strip_prefix('K').map_or((MAN, word), |rest| (KING, rest));
            let square = number.parse().ok().and_then(|number| variant.square(number));
            let Point { x, y } = variant.point(square.ok_or(format!("{word} is no square"))?);
            board[x as usize][y as usize] = colour | piece;
        }
    }
    Ok((board, mover))
}

fn cell(board: &Board, Point { x, y }: Point) -> i32 {
    board[x as usize][y as usize]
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
    /// A move that leaves the board as it is. It stands in where no move can be given.
    pub fn null(board: &Board) -> Self {
        let piece = cell(board, Point::default());
        Self { old_piece: piece, new_piece: piece, ..Self::default() }
    }

    /// `before` was read from `board`, whose own cells CheckerBoard needs to take the move back.
    pub fn of(
        variant: Variant,
        board: &Board,
        before: &Position,
        mv: Move,
    ) -> Result<Self, Refusal> {
        let (path, victims, mut after) = (mv.path(), victims(mv), before.clone());
        after.play(mv)?;
        let (&[from, .., to], ..=MAX_JUMPS) = (&path[..], victims.len()) else {
            return Err(format!("CheckerBoard cannot hold a capture of {}", victims.len()).into());
        };
        let is_king = matches!(after.piece_at(to), Some(Piece::King(_)));
        let mut full = Self {
            jumps: victims.len() as i32,
            new_piece: variant.colour(before.side_to_move()) | if is_king { KING } else { MAN },
            old_piece: cell(board, variant.point(from)),
            from: variant.point(from),
            to: variant.point(to),
            ..Self::default()
        };
        for (place, &square) in full.path.iter_mut().zip(&path) {
            *place = variant.point(square);
        }
        for (jump, &square) in victims.iter().enumerate() {
            full.victims[jump] = variant.point(square);
            full.victim_pieces[jump] = cell(board, variant.point(square));
        }
        Ok(full)
    }

    pub fn play_on(&self, board: &mut Board) {
        let mut put = |Point { x, y }, cell| board[x as usize][y as usize] = cell;
        self.victims[..self.jumps as usize].iter().for_each(|&victim| put(victim, FREE));
        put(self.from, FREE);
        put(self.to, self.new_piece);
    }

    /// Its entry in the reply to `get movelist`. `mv` is the move that it was made of.
    pub fn list_entry(&self, variant: Variant, mv: Move) -> String {
        let mut numbers = vec![self.jumps, self.old_piece, self.new_piece];
        numbers.extend(variant.ends(mv));
        let jumps = mv.path().into_iter().skip(1).zip(victims(mv));
        for ((landing, victim), piece) in jumps.zip(self.victim_pieces) {
            numbers.extend([variant.number(landing), variant.number(victim), piece]);
        }
        Vec::from_iter(numbers.iter().map(i32::to_string)).join(",") + ";"
    }
}
