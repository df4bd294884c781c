//! On seeded random positions, the fast generator agrees with the slow one and with itself.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::reference::{Piece, Pieces, Place, Reference};
use crate::games::draughts::board::{Geometry, SquareIndex};
use crate::games::draughts::eval::{DraughtsKnowledge, Evaluator};
use crate::games::draughts::wide::{Bitboard, Move, Position};
use crate::games::draughts::{Draughts, Variant};
use crate::types::{Game, Knowledge, Side};

/// From a few pieces to a crowded board, and from no kings to nothing else.
fn random_position(variant: &Variant, random: &mut impl Rng) -> Position {
    let mut squares: Vec<_> = variant.board.squares::<u128>().squares().collect();
    squares.shuffle(random);
    // Among more pieces a Turkish king has too many paths for the slow generator.
    let most = if variant.lifts_at_once { 22 } else { squares.len() * 2 / 3 };
    squares.truncate(random.random_range(2..=most));
    let king_share = *[0.0, 0.0, 0.1, 0.5, 1.0].choose(random).unwrap();
    let first_share = *[0.2, 0.5, 0.8].choose(random).unwrap();
    let (mut pieces, mut kings) = ([Bitboard::EMPTY; 2], Bitboard::EMPTY);
    for square in squares {
        let side = if random.random_bool(first_share) { Side::First } else { Side::Second };
        if random.random_bool(king_share) {
            kings |= Bitboard::of(square);
        } else if variant.board.crowns(side, square) {
            continue;
        }
        pieces[side.index()] |= Bitboard::of(square);
    }
    Position::new(*Side::BOTH.choose(random).unwrap(), pieces, kings)
}

/// Visits random positions of every variant, and those that two random moves lead to.
fn sample(starts: usize, mut visit: impl FnMut(&'static Variant, &Position)) {
    let mut random = ChaCha8Rng::seed_from_u64(64);
    for variant in Variant::ALL {
        for _ in 0..starts {
            let mut position = random_position(variant, &mut random);
            for _ in 0..3 {
                visit(variant, &position);
                let Some(&mv) = variant.game().moves(&position).choose(&mut random) else {
                    break;
                };
                position = variant.game().play(&position, mv);
            }
        }
    }
}

/// Translates to the slow generator's terms, in which `side` sits at the bottom.
struct View {
    geometry: Geometry,
    side: Side,
}

impl View {
    fn place(&self, square: SquareIndex) -> Place {
        let ((row, column), last) = (self.geometry.place(square), self.geometry.size as i8 - 1);
        let (row, column) = (row as i8, column as i8);
        if self.side == Side::First { (row, column) } else { (last - row, last - column) }
    }

    fn places(&self, set: Bitboard) -> BTreeSet<Place> {
        set.squares().map(|square| self.place(square)).collect()
    }

    fn pieces(&self, position: &Position) -> Pieces {
        let piece = |square| Piece {
            is_movers: position.pieces(self.side).contains(square),
            is_king: position.all_kings().contains(square),
        };
        position.occupied().squares().map(|at| (self.place(at), piece(at))).collect()
    }
}

#[test]
fn the_slow_generator_finds_the_same_moves_with_the_same_effects() {
    sample(400, |variant, position| {
        let (game, size) = (variant.game(), variant.board.size as i8);
        let view = View { geometry: variant.board.geometry(), side: position.side() };
        let describe = |&mv: &Move| {
            let (huffed, next) = (mv.huffed().map(|at| view.place(at)), game.play(position, mv));
            let identity =
                (huffed, view.place(mv.from()), view.place(mv.to()), view.places(mv.captured()));
            assert_eq!(next.all_kings() & !next.occupied(), Bitboard::EMPTY);
            (identity, (view.pieces(&next), view.places(next.huffable())))
        };
        let moves = game.moves(position);
        let fast: BTreeMap<_, _> = moves.iter().map(describe).collect();
        let reference = Reference { game: variant.name, size, pieces: view.pieces(position) };
        let slow = reference.moves(&view.places(position.huffable()));
        let context = format!("{} {}", variant.name, variant.write_fen(position));
        assert!(fast == slow, "{context}\nfast {:?}\nslow {:?}", fast.keys(), slow.keys());
        assert_eq!(moves.len(), slow.len(), "duplicates in {context}");
    });
}

#[test]
fn the_shortcuts_agree_with_the_list() {
    sample(1500, |variant, position| {
        let game = variant.game();
        let moves = game.moves(position);
        let context = || format!("{} {}", variant.name, variant.write_fen(position));
        assert_eq!(game.count_moves(position), moves.len(), "{}", context());
        assert_eq!(game.has_moves(position), !moves.is_empty(), "{}", context());
        if !moves.is_empty() {
            let captures = moves.iter().any(|mv| mv.is_capture() && mv.huffed().is_none());
            assert_eq!(game.has_capture(position, position.side()), captures, "{}", context());
        }
        if moves.len() < 20 {
            let replies = moves.iter().map(|&mv| game.moves(&game.play(position, mv)).len() as u64);
            assert_eq!(game.count_replies(position), replies.sum::<u64>(), "{}", context());
        }
    });
}

#[test]
fn the_searchs_shortcuts_agree_with_the_list() {
    let (knowledge, mut only_moves) = (DraughtsKnowledge::new(Evaluator::Material), 0);
    sample(1000, |variant, position| {
        let game = variant.game();
        let moves = game.moves(position);
        let context = || format!("{} {}", variant.name, variant.write_fen(position));
        if knowledge.is_forced(&game, position) {
            if let Some(only) = knowledge.only_move(&game, position) {
                assert_eq!(*moves, [only], "{}", context());
                only_moves += 1;
            }
        } else if !moves.is_empty() {
            let is_sharp = |&mv: &Move| {
                let next = game.play(position, mv);
                knowledge.is_forced(&game, &next)
                    || next.all_kings().count() > position.all_kings().count()
            };
            let mut sharp = Default::default();
            knowledge.sharp_moves(&game, position, &mut sharp);
            assert_eq!(
                *sharp,
                Vec::from_iter(moves.iter().copied().filter(is_sharp)),
                "{}",
                context()
            );
        }
    });
    assert!(only_moves > 1000, "{only_moves}");
}

#[test]
fn a_board_that_fits_64_bits_plays_the_same_in_them() {
    sample(500, |variant, position| {
        if variant.board.is_wide() {
            return;
        }
        let (game, narrow_game, narrow) = (variant.game(), Draughts(variant), &position.cast());
        let (moves, narrow_moves) = (game.moves(position), narrow_game.moves(narrow));
        let context = || format!("{} {}", variant.name, variant.write_fen(position));
        assert!(moves.iter().map(|mv| mv.cast()).eq(narrow_moves.iter().copied()), "{}", context());
        assert_eq!(narrow_game.count_moves(narrow), moves.len(), "{}", context());
        assert_eq!(narrow_game.has_moves(narrow), !moves.is_empty(), "{}", context());
        if moves.len() < 20 {
            assert_eq!(narrow_game.count_replies(narrow), game.count_replies(position));
            for &mv in moves.iter() {
                assert_eq!(narrow_game.play(narrow, mv.cast()), game.play(position, mv).cast());
            }
        }
    });
}

#[test]
fn every_spelling_reads_back() {
    sample(100, |variant, position| {
        let (game, fen) = (variant.game(), variant.write_fen(position));
        let reread = variant.parse_fen(&fen).unwrap();
        assert_eq!(game.key(&reread), game.key(position), "{} {fen}", variant.name);
        let moves = game.moves(position);
        for &mv in moves.iter().step_by(1 + moves.len() / 20) {
            let ends_and_victims: Vec<_> =
                [mv.from(), mv.to()].into_iter().chain(mv.captured().squares()).collect();
            let forms = [
                variant.usual_form(position, mv),
                variant.path_form(position, mv),
                variant.spell(mv, &ends_and_victims),
            ];
            for text in forms.map(|form| form.to_string()) {
                assert_eq!(variant.parse_move(&reread, &text), Ok(mv), "{} {fen}", variant.name);
            }
        }
    });
}

#[test]
fn keys_differ_and_fill_every_bit() {
    let mut seen = HashMap::new();
    sample(300, |variant, position| {
        let state = (position.side(), position.own(), position.enemy(), position.all_kings());
        let state = (state, position.huffable(), position.own_streak, position.enemy_streak);
        let narrow_key = || Draughts(variant).key(&position.cast());
        let narrow_key = (!variant.board.is_wide()).then(narrow_key);
        for key in narrow_key.into_iter().chain([variant.game().key(position)]) {
            assert_eq!(*seen.entry(key).or_insert(state), state);
        }
    });
    for index in 0..64 {
        let ones = seen.keys().filter(|&key| key >> index & 1 == 1).count();
        assert!((47..=53).contains(&(100 * ones / seen.len())), "bit {index}");
    }
}
