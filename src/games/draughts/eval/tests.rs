use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::features::{BLOCK_ROWS, PHASES, ROWS, View, WINDOW_ROWS};
use super::network::{ACCUMULATOR, Network};
use super::weights::Fault;
use super::{Evaluator, Weights};
use crate::cpu::{Baseline, with_best_cpu};
use crate::game::{Game, Side};
use crate::games::draughts::board::{bit, square_at};
use crate::games::draughts::{Draughts, Position, Variant};

fn random_game(variant: &'static Variant, seed: u64) -> impl Iterator<Item = Position> {
    let (game, mut random) = (Draughts(variant), ChaCha8Rng::seed_from_u64(seed));
    let next = move |position: &Position| {
        Some(game.play(position, *game.moves(position).choose(&mut random)?))
    };
    std::iter::successors(Some(game.start()), next).take(150)
}

/// Weights of any size, which overflow every sum.
fn wild_weights() -> Weights {
    fn rows<const WIDTH: usize>(count: usize) -> Vec<[i16; WIDTH]> {
        let mut random = ChaCha8Rng::seed_from_u64(count as u64);
        (0..count).map(|_| std::array::from_fn(|_| random.random())).collect()
    }
    Weights {
        board_size: 10,
        window_step: 300,
        windows: (0..WINDOW_ROWS).map(|row| [row as i8; ACCUMULATOR]).collect(),
        blocks: rows(BLOCK_ROWS),
        terms: rows(ROWS - WINDOW_ROWS),
        hidden_weights: rows(ACCUMULATOR),
        outputs: rows(PHASES),
    }
}

#[test]
fn a_window_is_its_eight_squares_in_base_three() {
    for position in random_game(&Variant::INTERNATIONAL, 1) {
        let [view, _] = View::both(&Variant::INTERNATIONAL, &position);
        for (column, states) in (0..).zip(view.windows()) {
            for (top, state) in [0, 2].into_iter().zip(states) {
                let digit = |place: u8| {
                    let square =
                        bit(square_at(top + place / 2, 2 * (column + place % 2))) & !view.kings;
                    usize::from(view.own & square != 0) + 2 * usize::from(view.enemy & square != 0)
                };
                assert_eq!(state, (0..8).rev().fold(0, |state, place| 3 * state + digit(place)));
            }
        }
    }
}

#[test]
fn every_variant_scores_both_colours_alike_and_knows_a_level_start() {
    for variant in Variant::ALL {
        let game = Draughts(variant);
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
fn both_instruction_sets_agree_even_when_the_sums_overflow() {
    let (network, variant) = (Network::new(&wild_weights()), &Variant::INTERNATIONAL);
    for position in random_game(variant, 3) {
        let (board, views) = (variant.board.squares, View::both(variant, &position));
        let best = with_best_cpu!(|cpu| network.evaluate(cpu, board, views));
        assert_eq!(best, network.evaluate(Baseline, board, views));
    }
}

#[test]
fn a_weights_file_reads_back_whole_or_not_at_all() {
    let weights = wild_weights();
    let bytes = weights.to_bytes();
    assert!(Weights::from_bytes(&bytes).unwrap() == weights);
    for length in [10, 12, 16, bytes.len() / 2, bytes.len() - 1] {
        assert!(matches!(Weights::from_bytes(&bytes[..length]), Err(Fault::Damaged)), "{length}");
    }
    let with_byte = |place: usize, byte: u8| {
        let mut bytes = bytes.clone();
        bytes[place] = byte;
        Weights::from_bytes(&bytes).map(drop)
    };
    assert!(matches!(with_byte(0, b'X'), Err(Fault::Foreign)));
    assert!(matches!(with_byte(8, 2), Err(Fault::Newer(2))));
    assert!(matches!(with_byte(14, 8), Err(Fault::Damaged)));
}
