//! Every method must find the same value, and a move that keeps it.

use clap::ValueEnum;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::games::domineering::{Domineering, DomineeringProver};
use crate::games::draughts::Variant;
use crate::games::mnk::{Mnk, MnkProver};
use crate::types::{Notation, Record};

fn by<G: Game>(
    method: SolveMethod,
    game: &G,
    prover: &mut dyn Prover<G>,
    root: &G::Position,
) -> Solution<G> {
    let settings = SolveConfig { method, hash_megabytes: 1, time_limit: None, tree_depth: None };
    solve(game, prover, root, settings).unwrap()
}

/// Holds the methods from `first` on to one value, which it returns.
fn agreed<G: Notation>(
    first: SolveMethod,
    game: &G,
    prover: &mut dyn Prover<G>,
    root: &G::Position,
) -> GameResult {
    let (expected, fen) = (by(first, game, prover, root).outcome, game.write_position(root));
    for &method in SolveMethod::value_variants().iter().filter(|&&method| method >= first) {
        let Solution { outcome, best_move, .. } = by(method, game, prover, root);
        assert_eq!(outcome, expected, "{method:?} on {fen}");
        assert_eq!(best_move.is_some(), game.has_moves(root), "{method:?} on {fen}");
        if let Some(mv) = best_move {
            let after = by(SolveMethod::Table, game, prover, &game.play(root, mv)).outcome;
            assert_eq!(after, expected, "the move of {method:?} on {fen}");
        }
    }
    expected.unwrap()
}

/// Plays the `picks` until `is_small`, avoiding moves that end the game where it can.
fn reach<G: Game>(
    game: &G,
    picks: &[usize],
    is_small: impl Fn(&G::Position) -> bool,
) -> G::Position {
    let mut position = game.start();
    for pick in picks {
        let children =
            game.moves(&position).iter().map(|&mv| game.play(&position, mv)).collect::<Vec<_>>();
        if children.is_empty() || is_small(&position) {
            break;
        }
        let mut from_pick =
            children.iter().cycle().skip(pick % children.len()).take(children.len());
        position = *from_pick.find(|child| game.has_moves(child)).unwrap_or(&children[0]);
    }
    position
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..Default::default() })]

    #[test]
    fn methods_agree_on_mnk(rows in 1..6usize, columns in 4..6usize, k in 2..5usize, picks in vec(0..99usize, 30)) {
        let game = Mnk::new(rows, columns, k).unwrap();
        for (first, empty) in [(SolveMethod::Full, 7), (SolveMethod::Table, 11)] {
            let root = reach(&game, &picks, |position| game.count_moves(position) <= empty);
            agreed(first, &game, &mut MnkProver::new(&game), &root);
        }
    }

    #[test]
    fn methods_agree_on_domineering(rows in 1..9usize, columns in 1..10usize, picks in vec(0..99usize, 40)) {
        let game = Domineering::new(rows, columns).unwrap();
        for (first, free) in [(SolveMethod::Full, 16), (SolveMethod::Table, 28)] {
            let root = reach(&game, &picks, |position| position.free.count_ones() <= free);
            agreed(first, &game, &mut DomineeringProver::new(&game), &root);
        }
    }
}

fn draughts(first: SolveMethod, variant: &str, fen: &str) -> GameResult {
    let game = Variant::named(variant).unwrap().game();
    agreed(first, &game, &mut DraughtsProver::new(&game), &game.parse_position(fen).unwrap())
}

#[test]
fn methods_agree_on_draughts() {
    assert_eq!(
        draughts(SolveMethod::Full, "international", "W:W28:B18"),
        GameResult::SecondPlayerWins
    );
    assert_eq!(
        draughts(SolveMethod::Full, "international", "B:W28:B18"),
        GameResult::FirstPlayerWins
    );
    assert_eq!(
        draughts(SolveMethod::Full, "international", "W:WK46:BK10"),
        GameResult::FirstPlayerWins
    );
    assert_eq!(draughts(SolveMethod::Full, "frisian", "W:WK47:BK5"), GameResult::Draw);
    assert_eq!(draughts(SolveMethod::Prune, "international", "W:WK47:BK5"), GameResult::Draw);
    assert_eq!(draughts(SolveMethod::Table, "english", "B:WK1:BK32"), GameResult::Draw);
    assert_eq!(
        draughts(SolveMethod::Table, "english", "B:WK1:BK31,K32"),
        GameResult::FirstPlayerWins
    );
}

#[test]
fn a_count_that_runs_out_turns_a_win_into_a_draw() {
    let game = Variant::ENGLISH.game();
    let mut record = Record::new(game.parse_position("B:WK1:BK31,K32").unwrap());
    let limit = usize::from(game.variant().draws.king_plies.unwrap());
    for text in ["32-28", "1-5", "28-32", "5-1"].iter().cycle().take(limit - 8) {
        record.play(&game, game.parse_move(record.position(), text).unwrap());
    }
    assert_eq!(
        agreed(SolveMethod::Table, &game, &mut DraughtsProver::new(&game), record.position()),
        GameResult::Draw
    );
}
