//! Any game's position as pieces to draw, and its moves as squares to click.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::pdn::Naming;
use crate::position::{Family, GameType, Move, Position};
use crate::types::{Piece, Side, Square};

/// A move as it shows on the board.
#[derive(Clone)]
pub struct Footprint {
    pub mv: Move,
    /// The squares to pick, in order.
    pub clicks: Vec<Square>,
    /// Every square on which the piece stands or lands.
    pub route: Vec<Square>,
    pub taken: Vec<Square>,
    pub is_huff: bool,
}

impl Footprint {
    pub fn of(mv: Move) -> Self {
        let (route, huffed) = (mv.path(), mv.huffed());
        let ends = if let [from, .., to] = route[..] { vec![from, to] } else { route.clone() };
        let clicks = huffed.into_iter().chain(ends).collect();
        let taken = huffed.into_iter().chain(mv.captures()).collect();
        Self { mv, clicks, route, taken, is_huff: huffed.is_some() }
    }
}

pub struct Scene {
    pub game: GameType,
    pub naming: Naming,
    pub pieces: HashMap<Square, Piece>,
    /// For half a domino, its owner and its other half, unless it was there from the start.
    pub dominoes: HashMap<Square, (Side, Square)>,
    pub moves: Vec<Footprint>,
    pub last: Option<Footprint>,
}

impl Scene {
    /// It offers no move if the game `is_over`, as it may be on time.
    pub fn of(position: &Position, naming: Naming, is_over: bool) -> Self {
        let game = position.game_type();
        let has_dominoes = matches!(game.family(), Family::Domineering(_));
        let (mut dominoes, mut mover) = (HashMap::new(), position.side_to_move());
        for mv in position.history().rev().take_while(|_| has_dominoes) {
            mover = !mover;
            if let [one, other] = mv.path()[..] {
                dominoes.extend([(one, (mover, other)), (other, (mover, one))]);
            }
        }
        let mut moves = Vec::new();
        for forward in position.legal_moves().into_iter().filter(|_| !is_over).map(Footprint::of) {
            if let (true, &[one, other]) = (has_dominoes, &forward.clicks[..]) {
                moves.push(Footprint { clicks: vec![other, one], ..forward.clone() });
            }
            moves.push(forward);
        }
        let last = position.last_move().map(Footprint::of);
        Self { game, naming, pieces: position.pieces().collect(), dominoes, moves, last }
    }

    /// Whether a move can start with this letter, which then cannot be a command.
    pub fn uses_letter(&self, letter: char) -> bool {
        match self.game.family() {
            Family::Draughts(variant) if self.naming.is_numbered() => {
                variant.huffing && letter == 'h'
            }
            Family::Rps(_) => "rps".contains(letter),
            _ => ('a'..char::from(b'a' + self.game.files())).contains(&letter),
        }
    }

    /// The key to press for a command.
    pub fn key_label(&self, key: char) -> char {
        if self.uses_letter(key) { key.to_ascii_uppercase() } else { key }
    }

    /// The moves whose squares start with these.
    pub fn moves_from<'a>(&'a self, clicks: &'a [Square]) -> impl Iterator<Item = &'a Footprint> {
        self.moves.iter().filter(move |mv| mv.clicks.starts_with(clicks))
    }

    /// The squares that can be picked after these, from the top left.
    pub fn targets(&self, clicks: &[Square]) -> Vec<Square> {
        let mut targets: Vec<_> =
            self.moves_from(clicks).filter_map(|mv| mv.clicks.get(clicks.len()).copied()).collect();
        targets.sort_unstable_by_key(|square| (Reverse(square.rank), square.file));
        targets.dedup();
        targets
    }
}
