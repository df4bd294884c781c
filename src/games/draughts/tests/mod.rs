//! Tests of the rules and the notation, through the interface that the engine uses.

mod agreement;
mod draws;
mod notation;
mod reference;
mod rules;
mod turkish;

use super::Variant;
use super::wide::{Draughts, Position};
use crate::types::{Game, Record};

fn variant(name: &str) -> &'static Variant {
    Variant::named(name).unwrap()
}

/// The game after some moves from a FEN, or from `startpos`.
fn played(name: &str, fen: &str, moves: &str) -> Record<Draughts> {
    let variant = variant(name);
    let start = if fen == "startpos" { variant.start() } else { variant.parse_fen(fen).unwrap() };
    let mut record = Record::new(start);
    for text in moves.split_whitespace() {
        record.play(&variant.game(), variant.parse_move(record.position(), text).unwrap());
    }
    record
}

fn fen_after(name: &str, fen: &str, moves: &str) -> String {
    variant(name).write_fen(played(name, fen, moves).position())
}

/// The legal moves as text, sorted.
fn legal(variant: &'static Variant, position: &Position) -> Vec<String> {
    let moves = variant.game().moves(position);
    let mut texts: Vec<_> = moves.iter().map(|&mv| variant.write_move(position, mv)).collect();
    texts.sort();
    texts
}

fn legal_after(name: &str, fen: &str, moves: &str) -> Vec<String> {
    legal(variant(name), played(name, fen, moves).position())
}
