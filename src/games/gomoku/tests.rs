use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::eval::patterns::{PATTERNS, TABLE};
use super::eval::{Network, Weights};
use super::*;
use crate::cpu::{Baseline, with_best_cpu};
use crate::types::{Knowledge, Notation, Piece};

/// The positions of random games that stay on a small board, where lines soon meet.
fn random_positions(rule: Rule, games: usize) -> Vec<(Gomoku, Position)> {
    let (mut random, mut found) = (ChaCha8Rng::seed_from_u64(rule as u64), Vec::new());
    for _ in 0..games {
        let game =
            Gomoku::new(random.random_range(6..10), random.random_range(6..10), rule).unwrap();
        let mut position = game.start();
        while let Some(&cell) = game.moves(&position).choose(&mut random) {
            position = game.play(&position, cell);
            found.push((game, position));
        }
    }
    found
}

/// The rules as their books give them: by the length of each run, and what lies at its ends.
fn has_won(game: &Gomoku, position: &Position, side: Side) -> bool {
    let at = |(file, rank): (i32, i32)| {
        game.piece_on(position, Square { file: file.try_into().ok()?, rank: rank.try_into().ok()? })
    };
    let wins = |(x, y): (i32, i32), (dx, dy): (i32, i32)| {
        let along = |steps: i32| at((x + steps * dx, y + steps * dy));
        let length = (0..).take_while(|&steps| along(steps) == Some(Piece::Mark(side))).count();
        let is_closed = [-1, length as i32].map(along) == [Some(Piece::Mark(!side)); 2];
        along(-1) != Some(Piece::Mark(side))
            && match (game.rule, side) {
                (Rule::Freestyle, _) | (Rule::Renju, Side::Second) => length >= 5,
                (Rule::Exact | Rule::Renju, _) => length == 5,
                (Rule::Caro, _) => length == 5 && !is_closed,
                (Rule::CaroOverline, _) => length > 5 || length == 5 && !is_closed,
            }
    };
    let mut starts = (0..10).flat_map(|x| (0..10).map(move |y| (x, y)));
    starts.any(|start| [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&step| wins(start, step)))
}

#[test]
fn each_rule_ends_the_game_as_its_book_says() {
    for (game, position) in Rule::ALL.into_iter().flat_map(|rule| random_positions(rule, 60)) {
        let fen = game.write_position(&position);
        assert_eq!(
            position.has_five,
            Side::BOTH.map(|side| has_won(&game, &position, side)),
            "{fen}"
        );
        assert_eq!(game.parse_position(&fen), Ok(position));
    }
}

/// Whether the mover wins within `plies` against every reply, trying only moves that make a four.
fn wins_by_fours(game: &Gomoku, position: &Position, plies: usize) -> bool {
    let five = game.winning_cell(position, position.mover).filter(|_| game.has_moves(position));
    if let Some(cell) = five {
        return game.play(position, cell).has_five[position.mover.index()];
    }
    let wins = |&cell: &Cell| {
        let next = game.play(position, cell);
        let loses = |&reply: &Cell| wins_by_fours(game, &game.play(&next, reply), plies - 2);
        next.has_four(position.mover)
            && game.has_moves(&next)
            && game.moves(&next).iter().all(loses)
    };
    plies >= 3 && game.moves(position).iter().any(wins)
}

#[test]
fn a_win_by_fours_holds_against_every_reply() {
    for rule in Rule::ALL {
        let quiet = random_positions(rule, 12)
            .into_iter()
            .filter(|(game, it)| game.has_moves(it) && it.fours == [0; 2]);
        let wins = Vec::from_iter(
            quiet.filter_map(|(game, it)| Some((game, it, game.win_by_fours(&it)?))),
        );
        assert!(wins.iter().any(|&(.., plies)| plies > 3), "{rule:?}");
        for (game, position, plies) in wins.into_iter().filter(|&(.., plies)| plies <= 7) {
            assert!(
                wins_by_fours(&game, &position, plies),
                "{rule:?} {}",
                game.write_position(&position)
            );
        }
    }
}

fn searched(rules: Gomoku) -> SearchedGomoku {
    SearchedGomoku { rules, network: Network::new(&Weights::built_in(rules.rule).unwrap()).into() }
}

#[test]
fn a_move_that_is_neither_a_candidate_nor_omitted_loses() {
    for rule in Rule::ALL {
        let (network, mut ruled_out) = (searched(Gomoku::usual(rule)).network, 0);
        for (rules, board) in random_positions(rule, 3) {
            let game = SearchedGomoku { rules, network: network.clone() };
            let (position, mut kept, mut omitted) =
                (game.position(&board), Cells::new(), Cells::new());
            GomokuKnowledge.candidates(&game, &position, &mut kept);
            GomokuKnowledge.omitted_moves(&game, &position, &kept, &mut omitted);
            let (legal, fen) = (rules.moves(&board), rules.write_position(&board));
            assert!(
                kept.iter().all(|cell| legal.contains(cell)) && kept.is_empty() == legal.is_empty()
            );
            for cell in legal.iter().filter(|cell| !kept.contains(cell) && !omitted.contains(cell))
            {
                ruled_out += 1;
                let loses = || wins_by_fours(&rules, &rules.play(&board, *cell), 3);
                assert!(
                    board.has_four(board.mover) || loses(),
                    "{rule:?} {fen} {}",
                    square_of(*cell)
                );
            }
        }
        assert!(ruled_out > 0);
    }
}

#[test]
fn renju_names_the_shape_that_it_forbids() {
    use crate::error::{Error, MoveFault};
    let game = Gomoku::new(7, 9, Rule::Renju).unwrap();
    let fault = |rows: &str| {
        let position = game.parse_position(&format!("{rows} x")).unwrap();
        game.parse_move(&position, "e4").err()
    };
    let forbidden = |shape| Some(Error::illegal("e4", MoveFault::Forbidden(shape)));
    assert_eq!(fault("9/9/9/1xxx1xx2/9/9/9"), forbidden(ForbiddenShape::Overline));
    assert_eq!(fault("9/9/9/1x1x1x1x1/9/9/9"), forbidden(ForbiddenShape::DoubleFour));
    assert_eq!(fault("9/9/4x4/3x1x3/4x4/9/9"), forbidden(ForbiddenShape::DoubleThree));
    // A closed three is none, and a five comes first.
    assert_eq!(fault("9/9/4x4/2ox1x3/4x4/9/9"), None);
    assert_eq!(fault("9/2x1x4/3xx4/2xx1xx2/4xx3/9/9"), None);
}

#[test]
fn a_dead_stone_counts_for_nobody() {
    let game = Gomoku::new(5, 6, Rule::Freestyle).unwrap();
    let position = game.parse_position("6/6/6/6/xx#xx1 x").unwrap();
    assert_eq!((game.moves(&position).len(), position.fours), (25, [0; 2]));
    assert_eq!(game.write_position(&position), "6/6/6/6/xx#xx1 x");
}

#[test]
fn exchanging_the_colours_twice_gives_each_pattern_back() {
    assert!(
        (0..PATTERNS).all(|it| usize::from(TABLE.swapped[usize::from(TABLE.swapped[it])]) == it)
    );
}

#[test]
fn the_network_follows_moves_and_agrees_on_every_processor() {
    let game = searched(Gomoku::new(20, 20, Rule::Exact).unwrap());
    let (mut position, mut random) = (game.start(), ChaCha8Rng::seed_from_u64(1));
    while let Some(&cell) = game.moves(&position).choose(&mut random) {
        position = game.play(&position, cell);
        assert_eq!(position, game.position(&position.board));
        let best = with_best_cpu!(|cpu| GomokuKnowledge.evaluate(cpu, &game, &position));
        assert_eq!(best, GomokuKnowledge.evaluate(Baseline, &game, &position));
    }
}

#[test]
fn weights_read_back_and_damage_is_found() {
    let weights = Weights::built_in(Rule::Freestyle).unwrap();
    let mut bytes = weights.to_bytes();
    assert_eq!(Weights::parse(&mut &bytes[..]).unwrap(), weights);
    bytes[100] ^= 1;
    assert!(Weights::parse(&mut &bytes[..]).unwrap_err().to_string().contains("damaged"));
}
