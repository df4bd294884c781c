use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::features::{
    self, ACTIVE_8X8, ACTIVE_10X10, ACTIVE_12X12, ACTIVE_FULL, TERM_ROWS, TILE_STATES,
};
use super::shape::Shape;
use super::windows::{self, WINDOW_ROWS, WINDOW_STATES};
use super::{Evaluator, View, Weights, WeightsFile};
use crate::cpu::{Baseline, with_best_cpu};
use crate::files::FileFault;
use crate::games::draughts::Variant;
use crate::games::draughts::board::square_at;
use crate::games::draughts::wide::{Bitboard, Position};
use crate::types::{Game, Side};

fn random_game(variant: &'static Variant, seed: u64) -> impl Iterator<Item = Position> {
    let (game, mut random) = (variant.game(), ChaCha8Rng::seed_from_u64(seed));
    let next = move |position: &Position| {
        Some(game.play(position, *game.moves(position).choose(&mut random)?))
    };
    std::iter::successors(Some(game.start()), next).take(150)
}

/// Weights of any size, which overflow every sum.
fn wild_weights(variant: &Variant) -> Weights {
    let mut shape = Shape::new(variant.board.geometry(), 256, vec![32, 16]).unwrap();
    shape.has_windows = true;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut numbers = |length| (0..length).map(|_| random.random()).collect();
    let [terms, pieces, patterns, phases, blocks] = Weights::lengths(&shape).map(&mut numbers);
    let window_numbers: Vec<_> = (0..WINDOW_ROWS as u16).rev().step_by(20).collect();
    let windows = numbers(256 * window_numbers.len());
    Weights {
        shape,
        points_per_logit: 70,
        pattern_step: 3,
        terms,
        pieces,
        patterns,
        phases,
        blocks,
        windows,
        window_numbers,
    }
}

#[test]
fn a_tile_is_its_four_squares_in_base_five() {
    for (variant, columns) in [
        (&Variant::RUSSIAN, &[0, 2][..]),
        (&Variant::INTERNATIONAL, &[0, 2, 3]),
        (&Variant::CANADIAN, &[0, 2, 4]),
        (&Variant::TURKISH, &[0, 2, 4, 6]),
    ] {
        let positions = (0..20).flat_map(|seed| random_game(variant, seed));
        for view in positions.flat_map(|position| View::both(&variant.board, &position)) {
            let digit = |row: u8, column: u8| {
                let geometry = variant.board.geometry();
                let square = geometry.square_at(row, geometry.spacing() * column);
                let holds = |squares: Bitboard| usize::from(squares.contains(square));
                holds(view.own) + 2 * holds(view.enemy) + 2 * holds(view.kings)
            };
            let tops = |column| (0..variant.board.size).step_by(2).map(move |row| (row, column));
            let tiles =
                columns.iter().copied().flat_map(tops).enumerate().map(|(tile, (row, column))| {
                    let digits =
                        (0..4).rev().map(|place| digit(row + place / 2, column + place % 2));
                    TERM_ROWS
                        + tile * TILE_STATES
                        + digits.fold(0, |state, digit| 5 * state + digit)
                });
            let rows = match variant.board.square_count() {
                32 => features::rows::<ACTIVE_8X8, u64>(variant, view.cast()).to_vec(),
                50 => features::rows::<ACTIVE_10X10, u64>(variant, view.cast()).to_vec(),
                64 => features::rows::<ACTIVE_FULL, _>(variant, view).to_vec(),
                _ => features::rows::<ACTIVE_12X12, _>(variant, view).to_vec(),
            };
            let (terms, found) = rows.split_at(3);
            assert_eq!(found, tiles.collect::<Vec<_>>());
            assert!(terms.is_sorted() && terms[2] < TERM_ROWS);
        }
    }
}

#[test]
fn a_window_is_the_men_on_its_eight_squares_in_base_three() {
    let variant = &Variant::INTERNATIONAL;
    let positions = (0..20).flat_map(|seed| random_game(variant, seed));
    for view in positions.flat_map(|position| View::both(&variant.board, &position)) {
        let expected = std::array::from_fn(|window| {
            let digit = |place: u8| {
                let (row, column) =
                    (window as u8 % 2 * 2 + place / 2, window as u8 / 2 + place % 2);
                let square = Bitboard::of(square_at(row, 2 * column)) & !view.kings;
                usize::from(view.own.intersects(square))
                    + 2 * usize::from(view.enemy.intersects(square))
            };
            window * WINDOW_STATES + (0..8).rev().fold(0, |state, place| 3 * state + digit(place))
        });
        assert_eq!(windows::rows(view.cast()), expected);
    }
}

#[test]
fn every_variant_scores_both_colours_alike_and_knows_a_level_start() {
    for variant in Variant::ALL {
        let game = variant.game();
        for evaluator in [Evaluator::built_in(variant), Evaluator::Handwritten] {
            let score = |position: &Position| evaluator.score(Baseline, variant, position);
            assert!(score(&game.start()).abs() < 80, "{}", variant.name);
            for position in random_game(variant, 2) {
                let pieces = Side::BOTH.map(|side| variant.board.turn(position.pieces(!side)));
                let turned = Position::new(
                    !position.side(),
                    pieces,
                    variant.board.turn(position.all_kings()),
                );
                assert_eq!(score(&turned), score(&position), "{}", variant.name);
            }
        }
    }
}

#[test]
fn the_instruction_sets_agree_even_when_the_sums_overflow() {
    for variant in [&Variant::ENGLISH, &Variant::INTERNATIONAL] {
        let network = super::network::Network::new(&wild_weights(variant));
        for position in random_game(variant, 3) {
            let best = with_best_cpu!(|cpu| network.evaluate(cpu, variant, &position));
            assert_eq!(best, network.evaluate(Baseline, variant, &position));
        }
    }
}

#[test]
fn a_weights_file_reads_back_whole_or_not_at_all() {
    let weights = wild_weights(&Variant::ENGLISH);
    let bytes = weights.to_bytes();
    let read = |mut bytes: &[u8]| WeightsFile::parse(&mut bytes);
    assert!(matches!(read(&bytes), Ok(WeightsFile::Current(found)) if found == weights));
    for length in [10, 12, 16, bytes.len() / 2, bytes.len() - 1] {
        assert!(matches!(read(&bytes[..length]), Err(FileFault::Damaged)), "{length}");
    }
    let with_byte = |place: usize, byte: u8| {
        let mut bytes = bytes.clone();
        bytes[place] = byte;
        read(&bytes).map(drop)
    };
    assert!(matches!(with_byte(0, b'X'), Err(FileFault::Foreign(_))));
    assert!(matches!(with_byte(8, 5), Err(FileFault::Newer { found: 5, .. })));
    assert!(matches!(with_byte(8, 1), Err(FileFault::Damaged)));
    assert!(matches!(with_byte(14, 10), Err(FileFault::Damaged)));
    let mut astray = weights;
    astray.window_numbers[0] += 1;
    assert!(matches!(read(&astray.to_bytes()), Err(FileFault::Damaged)));
}

#[test]
fn weights_load_from_bytes_for_their_own_board_only() {
    let (polish, english) = (&Variant::POLISH, &Variant::ENGLISH);
    let bytes = crate::Asset::Weights.built_in(polish.name).unwrap();
    let fingerprint = Evaluator::built_in(&Variant::INTERNATIONAL).fingerprint();
    assert_eq!(Evaluator::from_bytes(bytes, polish).unwrap().fingerprint(), fingerprint);
    assert!(
        Evaluator::from_bytes(bytes, english).is_err_and(|it| it.to_string().contains("10x10"))
    );
    let turkish = crate::Asset::Weights.built_in("turkish").unwrap();
    assert!(
        Evaluator::from_bytes(turkish, english)
            .is_err_and(|it| it.to_string().contains("full 8x8"))
    );
    assert_eq!(turkish[8], 4, "the version of wide boards");
}
