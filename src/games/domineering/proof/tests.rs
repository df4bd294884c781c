//! Every claim of the prover, held against plain search on boards with random holes.

use std::collections::HashMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// Who wins, by the rules alone.
struct Oracle(Domineering, HashMap<(u128, Side), bool>);

impl Oracle {
    fn wins(&mut self, position: &Position) -> bool {
        let (game, key) = (self.0, (position.free, position.mover));
        if let Some(&known) = self.1.get(&key) {
            return known;
        }
        let wins =
            game.moves(position).iter().any(|&domino| !self.wins(&game.play(position, domino)));
        self.1.insert(key, wins);
        wins
    }
}

/// Positions of `cells` free cells or a few less, left by dominoes and single holes.
fn check_claims(rows: usize, columns: usize, cells: u32, rounds: usize) -> usize {
    let game = Domineering::new(rows, columns).unwrap();
    let (mut prover, mut oracle) = (DomineeringProver::new(&game), Oracle(game, HashMap::new()));
    let mut random = ChaCha8Rng::seed_from_u64(cells.into());
    let mut by_key = HashMap::new();
    let mut proved = 0;
    for _ in 0..rounds {
        let mut free = game.start().free;
        while free.count_ones() > cells {
            let shape = [1, 0b11, 1 | 1 << columns][random.random_range(0..3)];
            free &= !(shape << random.random_range(0..rows * columns));
        }
        oracle.wins(&Position { free, mover: Side::First });
        oracle.wins(&Position { free, mover: Side::Second });
        // The search has met many positions on its way, most of them close fights.
        for ((free, mover), wins) in oracle.1.clone() {
            let position = Position { free, mover };
            let bounds = prover.bounds(&position);
            assert!(bounds.contains(&if wins { WIN } else { LOSS }), "{position:?}");
            proved += usize::from(bounds.len() == 1);
            assert_eq!(*by_key.entry(prover.essential_key(&position)).or_insert(wins), wins);
            let mut moves = ArrayVec::new();
            prover.select(&position, &mut moves);
            assert_eq!(moves.is_empty(), !game.has_moves(&position), "{position:?}");
            assert_eq!(
                moves.iter().any(|&mv| !oracle.wins(&game.play(&position, mv))),
                wins,
                "{position:?}"
            );
        }
        oracle.1.clear();
    }
    proved
}

#[test]
fn bounds_keys_and_selected_moves_agree_with_plain_search() {
    for (rows, columns, cells) in
        [(4, 5, 18), (6, 6, 21), (3, 9, 20), (7, 5, 21), (11, 11, 26), (1, 9, 8)]
    {
        assert!(check_claims(rows, columns, cells, 40) > 0);
    }
}

#[test]
fn strips_have_their_known_values() {
    let mut strips = Strips::new(8);
    let mut worth = |lower, upper| strips.worth(lower, upper);
    assert!(worth(0b1, 0b1).wins_moving_second() && worth(0b111, 0b111).wins_moving_first());
    assert!(!worth(0xf, 0xf).wins_moving_first() && !worth(0xf, 0xf).wins_moving_second());
    // Three cells in a row and one above an end are worth minus one half.
    let half = worth(0b111, 0b001);
    assert!((half + half + worth(1, 1)).wins_moving_second());
    assert!(!(half + half + worth(1, 1)).wins_moving_first());
}
