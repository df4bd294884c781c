//! Making a move of any game square by square.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::BoardError;
use crate::Error;
use crate::pdn::Naming;
use crate::position::{Family, Move, Position};
use crate::types::{Side, Square};

/// A move as it shows on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveSquares {
    /// The move.
    pub mv: Move,
    /// The squares to pick, in order.
    pub clicks: Vec<Square>,
    /// Every square on which the piece stands or lands.
    pub route: Vec<Square>,
    /// The pieces that it removes, a huffed one first.
    pub taken: Vec<Square>,
    /// Whether it starts with a huff, which is then the first square to pick.
    pub is_huff: bool,
}

impl MoveSquares {
    /// The squares of any move. A throw has none.
    pub fn of(mv: Move) -> Self {
        let (route, huffed) = (mv.path(), mv.huffed());
        let ends = if let [from, .., to] = route[..] { vec![from, to] } else { route.clone() };
        let clicks = huffed.into_iter().chain(ends).collect();
        let taken = huffed.into_iter().chain(mv.captures()).collect();
        Self { mv, clicks, route, taken, is_huff: huffed.is_some() }
    }

    /// Whether these squares begin it. A capture may be picked by its ends, or hop by hop.
    fn begins_with(&self, picked: &[Square]) -> bool {
        self.clicks.starts_with(picked) || self.hops_begin_with(picked) || self.is_made_by(picked)
    }

    /// Whether these squares make all of it. Its last square ends it after any number of hops.
    fn is_made_by(&self, picked: &[Square]) -> bool {
        let Some((last, hops)) = picked.split_last() else { return false };
        let has_hopped = picked.len() > self.clicks.len() && self.hops_begin_with(hops);
        self.clicks == picked || (has_hopped && self.clicks.last() == Some(last))
    }

    fn hops_begin_with(&self, picked: &[Square]) -> bool {
        let huffed = &self.clicks[..usize::from(self.is_huff)];
        self.route.len() > 2
            && picked.strip_prefix(huffed).is_some_and(|it| self.route.starts_with(it))
    }
}

/// What the squares picked so far, or some typed text, come to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// More squares are needed.
    Pending,
    /// One move, which has not been played yet.
    Move(Move),
    /// Several captures with the same ends, of which the player must choose one.
    Ambiguous(Vec<Move>),
}

impl Pick {
    fn of(moves: Vec<Move>) -> Self {
        match moves[..] {
            [] => Self::Pending,
            [only] => Self::Move(only),
            _ => Self::Ambiguous(moves),
        }
    }
}

/// Why a square stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// It has been picked for the next move.
    Picked,
    /// It can be picked next.
    Target,
    /// Its piece can be taken by the move being made, or huffed.
    Threatened,
    /// In renju, Black may not play on it.
    Forbidden,
    /// A hint points at it.
    Hint,
    /// The last move touched it.
    LastMove,
    /// The last move took a piece from it.
    Captured,
}

/// The move that is being made on a [`Board`](crate::Board), which has an example.
#[derive(Clone, Debug)]
pub struct MovePicker {
    naming: Naming,
    moves: Vec<MoveSquares>,
    last: Option<MoveSquares>,
    forbidden: Vec<Square>,
    dominoes: HashMap<Square, (Side, Square)>,
    pub(super) picked: Vec<Square>,
    pub(super) hint: Vec<Square>,
}

impl MovePicker {
    pub(super) fn new(position: &Position, naming: Naming) -> Self {
        let mut moves = Vec::from_iter(position.legal_moves().into_iter().map(MoveSquares::of));
        let mut dominoes = HashMap::new();
        if matches!(naming.game.family(), Family::Domineering(_)) {
            // Either half of a domino may be picked first.
            for mut reversed in moves.clone() {
                reversed.clicks.reverse();
                moves.push(reversed);
            }
            let mut mover = position.side_to_move();
            for mv in position.history().rev() {
                mover = !mover;
                if let [one, other] = mv.path()[..] {
                    dominoes.extend([(one, (mover, other)), (other, (mover, one))]);
                }
            }
        }
        let last = position.last_move().map(MoveSquares::of);
        let forbidden = position.forbidden_points();
        Self { naming, moves, last, forbidden, dominoes, picked: Vec::new(), hint: Vec::new() }
    }

    /// The legal moves. A domino is listed once for each half that can be picked first.
    pub fn moves(&self) -> &[MoveSquares] {
        &self.moves
    }

    /// The squares picked so far.
    pub fn picked(&self) -> &[Square] {
        &self.picked
    }

    /// The squares that can be picked next, from the top left. A capture's next hop can be too.
    pub fn targets(&self) -> Vec<Square> {
        let next =
            |mv: &MoveSquares| mv.clicks.get(self.picked.len()).or(mv.clicks.last()).copied();
        let mut targets = Vec::from_iter(self.moves_from(&self.picked).filter_map(next));
        targets.sort_unstable_by_key(|square| (Reverse(square.rank), square.file));
        targets.dedup();
        targets
    }

    /// Whether letting the button go here drops a piece that was dragged.
    pub fn is_drop(&self, square: Square) -> bool {
        let goes_on = self.moves_from(&[&self.picked[..], &[square]].concat()).next().is_some();
        goes_on && self.picked.last().is_some_and(|&from| from != square)
    }

    /// For half a domino, its owner and its other half, unless it was there from the start.
    pub fn domino_at(&self, square: Square) -> Option<(Side, Square)> {
        self.dominoes.get(&square).copied()
    }

    /// What the mover can do now, unless that is just to move. `turn` says whose move it is.
    pub fn guidance(&self, turn: &str) -> Option<String> {
        let name = |square| self.naming.square_name(square);
        let huff = self.moves_from(&self.picked).find(|mv| mv.is_huff).map(|mv| mv.clicks[0]);
        let must_capture =
            !self.moves.is_empty() && self.moves.iter().all(|mv| !mv.taken.is_empty());
        Some(match (self.naming.game.family(), &self.picked[..], huff) {
            (_, [], Some(_)) => format!("{turn}. You may first huff a marked piece: pick it."),
            (_, [_], Some(huffed)) => format!("Huffing {}. Now make your move.", name(huffed)),
            (Family::Domineering(_), [_], _) => "Pick the domino's other half.".into(),
            (_, &[.., from], _) => format!("From {}: pick where it goes.", name(from)),
            _ if must_capture => format!("{turn}: a capture is compulsory."),
            _ => return None,
        })
    }

    /// The squares that stand out. Where one is listed twice, the first counts. `preview` is a
    /// capture to show in place of the picked squares, and `may_move` whether it is a person's turn.
    pub fn highlights(&self, preview: Option<Move>, may_move: bool) -> Vec<(Square, Highlight)> {
        let mut all = Vec::new();
        let mut add = |squares: &[Square], why| all.extend(squares.iter().map(|&at| (at, why)));
        if let Some(mv) = preview.map(MoveSquares::of) {
            add(&mv.route[..mv.route.len().min(1)], Highlight::Picked);
            add(&mv.route, Highlight::Target);
            add(&mv.taken, Highlight::Threatened);
        } else if may_move {
            let begun = Vec::from_iter(self.moves_from(&self.picked));
            let has_only_huffed = begun.iter().all(|mv| mv.is_huff && self.picked.len() == 1);
            for mv in &begun {
                add(&mv.taken[..usize::from(mv.is_huff)], Highlight::Threatened);
            }
            if !self.picked.is_empty() && !has_only_huffed {
                add(&self.picked, Highlight::Picked);
                add(&self.targets(), Highlight::Target);
                begun.iter().for_each(|mv| add(&mv.taken, Highlight::Threatened));
            }
        }
        add(&self.forbidden, Highlight::Forbidden);
        add(&self.hint, Highlight::Hint);
        if let Some(last) = &self.last {
            add(&last.route, Highlight::LastMove);
            add(&last.taken, Highlight::Captured);
        }
        all
    }

    pub(super) fn enter(&mut self, position: &Position, text: &str) -> Result<Pick, BoardError> {
        let is_whole_move =
            matches!(self.naming.game.family(), Family::Mnk(..) | Family::Gomoku(_));
        match self.naming.square_named(text) {
            Some(square) if !is_whole_move => self.pick(position, square),
            _ => Ok(Pick::of(self.naming.moves_named(position, text)?)),
        }
    }

    pub(super) fn pick(&mut self, position: &Position, square: Square) -> Result<Pick, BoardError> {
        if !self.naming.game.is_playable(square) {
            return Ok(Pick::Pending);
        }
        self.picked = self.picked_after(square).ok_or_else(|| self.refusal(position, square))?;
        let complete = self.moves_from(&self.picked).filter(|mv| mv.is_made_by(&self.picked));
        Ok(Pick::of(complete.map(|squares| squares.mv).collect()))
    }

    fn moves_from<'a>(&'a self, clicks: &'a [Square]) -> impl Iterator<Item = &'a MoveSquares> {
        self.moves.iter().filter(move |mv| mv.begins_with(clicks))
    }

    /// A square unpicks itself, goes on with the move begun, starts that afresh, or is the end of the
    /// only move that leads there.
    fn picked_after(&self, square: Square) -> Option<Vec<Square>> {
        let begins_move = |clicks: &Vec<Square>| self.moves_from(clicks).next().is_some();
        let after = |kept: usize| [&self.picked[..kept], &[square]].concat();
        if self.picked.last() == Some(&square) && !begins_move(&after(self.picked.len())) {
            return Some(self.picked[..self.picked.len() - 1].to_vec());
        }
        let begun = (0..=self.picked.len()).rev().map(after).find(begins_move);
        if begun.is_some() || !self.picked.is_empty() {
            return begun;
        }
        let mut arrivals =
            self.moves.iter().filter(|mv| !mv.is_huff && mv.clicks.last() == Some(&square));
        let first = arrivals.next()?;
        arrivals.all(|other| other.clicks == first.clicks).then(|| first.clicks.clone())
    }

    /// Why a square cannot be picked. In draughts the rules say, when they are given it as a move.
    fn refusal(&self, position: &Position, square: Square) -> BoardError {
        let name = self.naming.square_name(square);
        let is_occupied = position.piece_at(square).is_some();
        match (self.naming.game.family(), self.picked.last()) {
            _ if self.moves.is_empty() => BoardError::GameOver,
            (Family::Draughts(_), None) if !is_occupied => BoardError::NoPiecePicked,
            (Family::Draughts(_), picked) => {
                let from = picked.copied().filter(|_| !is_occupied).unwrap_or(square);
                let tried = format!("{}-{name}", self.naming.square_name(from));
                match self.naming.moves_named(position, &tried) {
                    Err(Error::IllegalMove { reason, .. }) => BoardError::IllegalPick(reason),
                    _ => BoardError::NoPiecePicked,
                }
            }
            _ if is_occupied => BoardError::SquareTaken(name),
            (Family::Domineering(_), _) => BoardError::NoDominoFits(name),
            _ => match position.parse_move(&name) {
                Err(Error::IllegalMove { reason, .. }) => BoardError::IllegalPick(reason),
                _ => BoardError::GameOver,
            },
        }
    }
}
