//! Any game's position as a grid of pieces, and its moves as squares to click.

use std::collections::HashMap;

use nom::Parser;
use nom::character::complete::{satisfy, u8 as number};
use nom::multi::many0;

use super::table::Table;
use crate::game::{Game, Side};
use crate::games::draughts::board::{bit, squares};
use crate::games::draughts::{Colour, Draughts, Move, Numbering, Position, Variant};

/// A row from the top and a column from the left, on a board that is not flipped.
pub type Place = (u8, u8);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Draughts(&'static Variant),
    /// Noughts and crosses, of any size.
    Marks,
    Dominoes,
    /// Rock-paper-scissors, which has no board.
    Throws,
}

impl Kind {
    pub fn of(game: &str) -> Self {
        match Variant::named(game) {
            Some(variant) => Self::Draughts(variant),
            None if game.starts_with("rps") => Self::Throws,
            None if game.starts_with("domineering") => Self::Dominoes,
            None => Self::Marks,
        }
    }

    pub fn side_name(self, side: Side) -> &'static str {
        match self {
            Self::Draughts(variant) => variant.colour(side).name(),
            Self::Marks => ["X", "O"][side.index()],
            Self::Dominoes => ["Vertical", "Horizontal"][side.index()],
            Self::Throws => ["Player 1", "Player 2"][side.index()],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Draughts {
        colour: Colour,
        is_king: bool,
    },
    Mark(Side),
    /// Half a domino, with its owner and its other half unless it was there from the start.
    Domino(Option<(Side, Place)>),
}

/// A move as it shows on the board.
#[derive(Clone, Default)]
pub struct Footprint {
    pub text: String,
    /// The squares to pick, in order.
    pub clicks: Vec<Place>,
    /// Every square on which the piece stands or lands.
    pub route: Vec<Place>,
    pub taken: Vec<Place>,
    pub is_huff: bool,
}

pub struct Scene {
    pub kind: Kind,
    pub rows: u8,
    pub columns: u8,
    pub pieces: HashMap<Place, Piece>,
    pub moves: Vec<Footprint>,
    pub last: Footprint,
}

impl Scene {
    pub fn of(table: &Table) -> Self {
        let kind = Kind::of(table.referee().game());
        let (pieces, moves, last) = Default::default();
        let mut scene = Self { kind, rows: 0, columns: 0, pieces, moves, last };
        let fen = table.referee().fen().unwrap_or_default();
        match kind {
            Kind::Draughts(variant) => scene.set_draughts(variant, &fen, table),
            Kind::Marks | Kind::Dominoes => scene.set_grid(&fen, table),
            Kind::Throws => {}
        }
        if table.verdict().is_some() {
            scene.moves.clear();
        }
        scene
    }

    fn set_draughts(&mut self, variant: &'static Variant, fen: &str, table: &Table) {
        (self.rows, self.columns) = (variant.board.size, variant.board.size);
        let Ok(position) = variant.parse_fen(fen) else { return };
        for side in Side::BOTH {
            for square in squares(position.pieces(side)) {
                let (colour, is_king) =
                    (variant.colour(side), position.all_kings() & bit(square) != 0);
                self.pieces.insert(variant.place(square), Piece::Draughts { colour, is_king });
            }
        }
        let moves = Draughts(variant).moves(&position);
        self.moves = moves.iter().map(|&mv| footprint(variant, &position, mv)).collect();
        if let Some(last) = table.played().last()
            && let Ok(before) = variant.parse_fen(last.fen_before.as_deref().unwrap_or_default())
            && let Ok(mv) = variant.parse_move(&before, &last.text)
        {
            self.last = footprint(variant, &before, mv);
        }
    }

    fn set_grid(&mut self, fen: &str, table: &Table) {
        for row in fen.split(' ').next().unwrap_or_default().split('/') {
            self.add_row(row);
        }
        for played in table.played() {
            self.last = self.grid_footprint(&played.text);
            if let [one, other] = self.last.route[..] {
                self.pieces.insert(one, Piece::Domino(Some((played.mover, other))));
                self.pieces.insert(other, Piece::Domino(Some((played.mover, one))));
            }
        }
        for text in table.referee().legal_moves() {
            let forward = self.grid_footprint(&text);
            if let [one, other] = forward.clicks[..] {
                self.moves.push(Footprint { clicks: vec![other, one], ..forward.clone() });
            }
            self.moves.push(forward);
        }
    }

    fn add_row(&mut self, text: &str) {
        let mark = satisfy::<_, _, ()>(|_| true).map(|mark| match mark {
            'x' => Piece::Mark(Side::First),
            'o' => Piece::Mark(Side::Second),
            _ => Piece::Domino(None),
        });
        let run = number.map(|gap| (gap, None)).or(mark.map(|piece| (1, Some(piece))));
        self.columns = 0;
        for (length, piece) in many0(run).parse(text).map_or(Vec::new(), |(_, runs)| runs) {
            self.pieces.extend(piece.map(|piece| ((self.rows, self.columns), piece)));
            self.columns += length;
        }
        self.rows += 1;
    }

    fn grid_footprint(&self, text: &str) -> Footprint {
        let cell = (satisfy::<_, _, ()>(|file| file.is_ascii_lowercase()), number);
        let place = cell.map(|(file, rank)| (self.rows.saturating_sub(rank), file as u8 - b'a'));
        let clicks = many0(place).parse(text).map_or(Vec::new(), |(_, places)| places);
        Footprint { text: text.into(), route: clicks.clone(), clicks, ..Footprint::default() }
    }

    /// Whether a piece can ever stand here.
    pub fn is_playable(&self, (row, column): Place) -> bool {
        match self.kind {
            Kind::Draughts(variant) => variant.square_at(row, column).is_some(),
            _ => row < self.rows && column < self.columns,
        }
    }

    pub fn is_numbered(&self) -> bool {
        matches!(self.kind, Kind::Draughts(variant) if variant.numbering != Numbering::Algebraic)
    }

    pub fn name(&self, (row, column): Place) -> String {
        match self.kind {
            Kind::Draughts(variant) if self.is_numbered() => {
                variant.square_at(row, column).map_or(String::new(), |at| variant.square_name(at))
            }
            _ => format!("{}{}", char::from(b'a' + column), self.rows - row),
        }
    }

    pub fn place_named(&self, name: &str) -> Option<Place> {
        self.places().find(|&at| self.is_playable(at) && self.name(at).eq_ignore_ascii_case(name))
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)))
    }

    /// Whether a move can start with this letter, which then cannot be a command.
    pub fn uses_letter(&self, letter: char) -> bool {
        match self.kind {
            Kind::Draughts(variant) if self.is_numbered() => variant.huffing && letter == 'h',
            Kind::Throws => "rps".contains(letter),
            _ => ('a'..char::from(b'a' + self.columns)).contains(&letter),
        }
    }

    /// The moves whose squares start with these.
    pub fn moves_from<'a>(&'a self, clicks: &'a [Place]) -> impl Iterator<Item = &'a Footprint> {
        self.moves.iter().filter(move |mv| mv.clicks.starts_with(clicks))
    }

    /// The squares that can be picked after these.
    pub fn targets(&self, clicks: &[Place]) -> Vec<Place> {
        let mut targets: Vec<_> =
            self.moves_from(clicks).filter_map(|mv| mv.clicks.get(clicks.len()).copied()).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    pub fn find(&self, text: &str) -> Option<&Footprint> {
        self.moves.iter().find(|mv| mv.text == text)
    }
}

fn footprint(variant: &'static Variant, position: &Position, mv: Move) -> Footprint {
    let place = |square| variant.place(square);
    let (ends, path) = if mv.is_lone_huff() {
        (Vec::new(), Vec::new())
    } else {
        (vec![mv.from(), mv.to()], variant.path(position, mv))
    };
    Footprint {
        text: variant.write_move(position, mv),
        clicks: mv.huffed().into_iter().chain(ends).map(place).collect(),
        route: path.into_iter().map(place).collect(),
        taken: mv.huffed().into_iter().chain(squares(mv.captured())).map(place).collect(),
        is_huff: mv.huffed().is_some(),
    }
}
