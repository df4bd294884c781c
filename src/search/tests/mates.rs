//! Each mate that the search reports is held against every legal defence.

use super::*;
use crate::games::gomoku::eval::{Network, Weights};
use crate::games::gomoku::{Gomoku, GomokuKnowledge, Rule, SearchedGomoku};
use crate::games::mnk::{Mnk, MnkKnowledge};
use crate::types::score::{is_mated, of_outcome};

/// The last score that a search shows for its best line.
fn shown<G: Game>(
    game: &G,
    knowledge: &impl Knowledge<G>,
    position: G::Position,
    task: &Task<G::Move>,
) -> Score {
    let (mut score, record, signals) = (DRAW, Record::new(position), Signals::default());
    let mut report = |line: &PvLine<G::Move>| score = line.score;
    Searcher::new(1, 1).search(game, knowledge, &record, task, &signals, &mut report);
    score
}

fn limited<M>(depth: Option<u32>, nodes: Option<u64>) -> Task<M> {
    Task::within(SearchLimits { depth, nodes, time: None })
}

/// Whether `winner` can force the end within so many plies, by plain minimax.
fn wins_within<G: Game>(game: &G, position: &G::Position, winner: Side, plies: u32) -> bool {
    let moves = game.moves(position);
    if moves.is_empty() {
        return of_outcome(game.final_outcome(position), winner, 0) > 0;
    }
    if plies == 0 || game.is_drawn_by_count(position) {
        return false;
    }
    let wins = |&mv: &G::Move| wins_within(game, &game.play(position, mv), winner, plies - 1);
    if game.side(position) == winner { moves.iter().any(wins) } else { moves.iter().all(wins) }
}

#[test]
fn a_gomoku_win_that_a_distant_cell_refutes_is_no_mate() {
    let game = Mnk::new(15, 15, 5).unwrap();
    let knowledge = MnkKnowledge::new(&game);
    let fen =
        "15/4o10/2x1ooo1x6/4x1xo7/4oxoxo6/3xooox1x5/4x1oxx6/6xx7/5ooox6/15/15/15/13x1/15/15 o";
    let start = game.parse_position(fen).unwrap();
    let play = |position, text| game.play(&position, game.parse_move(&position, text).unwrap());
    let (attack, refutation) = ("f12", "d14");
    let refuted = play(play(start, attack), refutation);
    assert_eq!(plies_to_end(shown(&game, &knowledge, refuted, &limited(None, Some(50_000)))), None);
    for skill in [skill::FULL - 1, skill::FULL] {
        let root_moves = vec![game.parse_move(&start, attack).unwrap()];
        let task = Task { skill, root_moves, ..limited(None, Some(50_000)) };
        assert_eq!(plies_to_end(shown(&game, &knowledge, start, &task)), None, "{skill}");
        let task = Task { skill, ..limited(None, Some(50_000)) };
        assert!(!is_mated(shown(&game, &knowledge, play(start, attack), &task)), "{skill}");
    }
}

#[test]
fn a_gomoku_loss_with_a_quiet_move_to_make_is_still_found() {
    let game = Mnk::new(9, 9, 5).unwrap();
    // X has two ways to make two open threes, too far apart for one mark to spoil.
    let position = game.parse_position("9/2xx5/9/1x7/1x5x1/7x1/9/5xx2/9 o").unwrap();
    let score = shown(&game, &MnkKnowledge::new(&game), position, &limited(Some(8), None));
    assert!(is_mated(score), "{score}");
}

#[test]
fn a_mate_under_a_policy_holds_against_every_reply() {
    let random = &mut ChaCha8Rng::seed_from_u64(5);
    for rule in Rule::ALL {
        let network = Network::new(&Weights::built_in(rule).unwrap()).into();
        let (game, mut mates) =
            (SearchedGomoku { rules: Gomoku::new(6, 6, rule).unwrap(), network }, 0);
        while mates < 2 {
            let mut position = game.start();
            while let Some(&cell) = game.moves(&position).choose(random) {
                position = game.play(&position, cell);
                let score = shown(&game, &GomokuKnowledge, position, &limited(Some(5), None));
                if plies_to_end(score) == Some(-4) {
                    let winner = !game.side(&position);
                    assert!(wins_within(&game.rules, &position.board, winner, 4), "{rule:?}");
                    mates += 1;
                    break;
                }
            }
        }
    }
}

/// Small endings, where mates abound. The limits cut iterations short, and leave captures that
/// `polish` may decline to the quiescence search.
#[test]
fn mates_in_draughts_hold_wherever_the_search_stops() {
    let (random, mut mates) = (&mut ChaCha8Rng::seed_from_u64(3), 0);
    for variant in [&Variant::POLISH, &Variant::RUSSIAN, &Variant::ANTIDRAUGHTS].repeat(60) {
        let (game, mut record) = (Draughts(variant), Record::new(variant.start()));
        while let Some(&mv) = game.moves(record.position()).choose(random)
            && record.outcome(&game).is_none()
        {
            record.play(&game, mv);
        }
        for &(position, _) in record.past().iter().rev().take(6) {
            for task in [limited(Some(1), None), limited(None, Some(random.random_range(256..600)))]
            {
                let score = shown(&game, &handwritten(), position, &task);
                let Some(plies) = plies_to_end(score).filter(|plies| plies.abs() <= 6) else {
                    continue;
                };
                let winner = if plies > 0 { position.side() } else { !position.side() };
                let about = format!("{} {}: {plies}", variant.name, variant.write_fen(&position));
                assert!(wins_within(&game, &position, winner, plies.unsigned_abs()), "{about}");
                mates += 1;
            }
        }
    }
    assert!(mates > 200, "{mates}");
}
