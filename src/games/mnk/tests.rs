//! The windows and threats, held against plain looks at the board.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::types::{Knowledge, Notation};

fn has_line_by_looking(game: &Mnk, position: &Position, side: Side) -> bool {
    let (rows, columns) = (game.size.rows as isize, game.size.columns as isize);
    let is_marked = |row, column| {
        (0..rows).contains(&row)
            && (0..columns).contains(&column)
            && game.owner(position, (row * columns + column) as usize) == Some(side)
    };
    (0..rows * columns).any(|cell| {
        [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|(up, right)| {
            (0..game.k as isize)
                .all(|n| is_marked(cell / columns + n * up, cell % columns + n * right))
        })
    })
}

#[test]
fn random_games_end_at_the_first_line_and_survive_their_fen() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (rows, columns, k) in
        [(1, 1, 1), (1, 7, 3), (7, 1, 2), (3, 3, 3), (4, 9, 5), (15, 15, 5), (19, 19, 19)]
    {
        let game = Mnk::new(rows, columns, k).unwrap();
        let knowledge = MnkKnowledge::new(&game);
        for _ in 0..=400 / (rows * columns) {
            let mut position = game.start();
            while let Some(&cell) = game.moves(&position).choose(&mut random) {
                let mover = position.mover;
                let (legal, mut candidates) = (game.moves(&position), Cells::new());
                knowledge.candidates(&game, &position, &mut candidates);
                assert!(
                    !candidates.is_empty() && candidates.iter().all(|cell| legal.contains(cell))
                );
                assert_eq!(game.parse_move(&position, &game.write_move(&position, cell)), Ok(cell));
                position = game.play(&position, cell);
                assert_eq!(
                    game.has_line(&position, mover),
                    has_line_by_looking(&game, &position, mover)
                );
                assert_eq!(game.parse_position(&game.write_position(&position)), Ok(position));
            }
        }
    }
}

fn candidates(row: &str, mover: &str) -> Vec<String> {
    let game = Mnk::new(5, 11, 5).unwrap();
    let position = game.parse_position(&format!("11/11/11/11/{row} {mover}")).unwrap();
    let mut moves = Cells::new();
    MnkKnowledge::new(&game).candidates(&game, &position, &mut moves);
    moves.sort_unstable();
    moves.iter().map(|&cell| game.write_move(&position, cell)).collect()
}

#[test]
fn threats_leave_few_candidates() {
    assert_eq!(candidates("oxxxx6", "x"), ["f1"]);
    assert_eq!(candidates("oxxxx6", "o"), ["f1"]);
    assert_eq!(candidates("3xx1x4", "x"), ["f1"]);
    assert_eq!(candidates("3xx1x4", "o"), ["c1", "f1", "h1"]);
    assert_eq!(candidates("3xxx5", "o"), ["c1", "g1"]);
    // A threat of one's own is a defence too.
    assert_eq!(candidates("2xxx3ooo", "o"), ["b1", "f1", "g1", "h1"]);
}
