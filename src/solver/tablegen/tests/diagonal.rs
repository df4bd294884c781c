//! The long diagonal's count, against a forward search that has only the game's own draw rules.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::types::score::DRAW;

/// Tries every line to the end of the game. The tables only order the moves, and cut off what is
/// no win even in theory, which no draw rule bears on.
struct Prover<'t> {
    tables: &'t Tables,
    winner: Side,
    known: HashMap<Position, bool>,
}

impl Prover<'_> {
    fn wins(&mut self, position: &Position) -> bool {
        let game = Draughts(self.tables.variant());
        if !game.has_moves(position) {
            return position.side() != self.winner;
        }
        if game.is_drawn_by_count(position)
            || self.tables.outcome(position) != Some(GameResult::win(self.winner))
        {
            return false;
        }
        if let Some(&wins) = self.known.get(position) {
            return wins;
        }
        let mut children: Vec<_> =
            game.moves(position).iter().map(|&mv| game.play(position, mv)).collect();
        children.sort_by_cached_key(|child| self.tables.value(child));
        let wins = if position.side() == self.winner {
            children.iter().any(|child| self.wins(child))
        } else {
            children.iter().all(|child| self.wins(child))
        };
        self.known.insert(*position, wins);
        wins
    }
}

/// Every position in which a lone king has the long diagonal to itself, before any move is counted.
fn held(tables: &Tables) -> Vec<Position> {
    let (diagonal, mut held) = (tables.variant().board.long_diagonal(), Vec::new());
    for material in [[2, 1, 0, 1], [1, 2, 0, 1], [0, 3, 0, 1]].map(Material) {
        let visit = &mut |_, position: &Position| {
            if position.occupied() & diagonal == position.pieces(Side::Second) {
                held.extend(Side::BOTH.map(|mover| position.with_mover(mover)));
            }
            Ok(())
        };
        let positions = verify::Positions::new(tables, material);
        positions.visit(0..positions.rows(), visit).unwrap();
    }
    held
}

/// One position for each placing that a further counted move leads to.
fn a_ply_later(game: Draughts, positions: &[Position]) -> Vec<Position> {
    let (mut seen, mut later) = (HashSet::new(), Vec::new());
    for position in positions {
        for &mv in game.moves(position).iter() {
            let child = game.play(position, mv);
            if child.has_diagonal_count() && seen.insert(game.key(&child)) {
                later.push(child);
            }
        }
    }
    later
}

#[test]
fn the_tables_promise_just_the_wins_that_the_count_allows() {
    for variant in [&Variant::RUSSIAN, &Variant::BRAZILIAN] {
        let (tables, random) = (&Tables::built_in(variant), &mut ChaCha8Rng::seed_from_u64(1));
        let (game, mut positions) = (Draughts(variant), held(tables));
        let (mut won, mut spoiled) = ([0; 10], [0; 10]);
        for plies in 0..10 {
            let mut provers =
                Side::BOTH.map(|winner| Prover { tables, winner, known: HashMap::new() });
            for start in &positions {
                let Some(winner) = tables.outcome(start).and_then(GameResult::winner) else {
                    continue;
                };
                let case = format!("{} after {plies} plies", variant.write_fen(start));
                let wins = provers[winner.index()].wins(start);
                let value = tables.value(start).unwrap();
                assert_eq!(value.within(plies_left(variant, start)).is_ne(), wins, "{case}");
                assert!(tables.score(start).is_none_or(|it| (it != DRAW) == wins), "{case}");
                let result = if wins { GameResult::win(winner) } else { GameResult::Draw };
                assert_eq!(result_from(*start, tables, random), result, "{case}");
                (if wins { &mut won } else { &mut spoiled })[plies] += 1;
            }
            positions = a_ply_later(game, &positions);
        }
        println!("{}: won {won:?}, spoiled {spoiled:?}", variant.name);
        assert!(won[9] > 0 && spoiled[9] > 0);
    }
}
