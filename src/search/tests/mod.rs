//! The real search against the textbook ones, and on positions whose answer is known.

mod mates;

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::clock::Deadlines;
use super::*;
use crate::games::draughts::eval::{DraughtsKnowledge, Evaluator};
use crate::games::draughts::{Draughts, Move, Position, Variant};
use crate::types::score::{DRAW, WIN, plies_to_end};
use crate::types::{Notation, Score, Selectivity, Side};

const GAME: Draughts = Draughts(&Variant::INTERNATIONAL);

fn narrow_variants() -> impl Iterator<Item = &'static Variant> + Clone {
    Variant::ALL.into_iter().filter(|variant| !variant.board.is_wide())
}

fn handwritten() -> DraughtsKnowledge {
    DraughtsKnowledge::new(Evaluator::Handwritten)
}

/// The evaluation and ordering alone: no pruning, no extension, no quiescence.
struct Plain;

impl Knowledge<Draughts> for Plain {
    const MOVE_SLOTS: usize = <DraughtsKnowledge as Knowledge<Draughts>>::MOVE_SLOTS;

    fn evaluate(&self, cpu: impl Cpu, game: &Draughts, position: &Position) -> Score {
        handwritten().evaluate(cpu, game, position)
    }

    fn move_slot(&self, game: &Draughts, position: &Position, mv: Move) -> usize {
        handwritten().move_slot(game, position, mv)
    }

    fn selectivity(&self, _: &Draughts) -> Selectivity {
        Selectivity::Exact
    }
}

fn to_depth(depth: u32) -> Task<Move> {
    Task::within(SearchLimits { depth: Some(depth), ..SearchLimits::default() })
}

fn record(fen: &str, moves: &str) -> Record<Draughts> {
    let mut record = Record::new(GAME.parse_position(fen).unwrap());
    for text in moves.split_whitespace() {
        record.play(&GAME, GAME.parse_move(record.position(), text).unwrap());
    }
    record
}

fn random_game(game: &Draughts, random: &mut ChaCha8Rng) -> Record<Draughts> {
    let mut record = Record::new(game.start());
    for _ in 0..random.random_range(0..110) {
        let Some(&mv) = game.moves(record.position()).choose(random) else { break };
        record.play(game, mv);
    }
    if record.outcome(game).is_some() {
        record.undo();
    }
    record
}

/// Each reported line's rank, score and moves, and the result.
type Transcript = (Vec<(usize, Score, Vec<Move>)>, SearchResult<Move>);

fn run(
    game: &Draughts,
    knowledge: &impl Knowledge<Draughts>,
    record: &Record<Draughts>,
    task: &Task<Move>,
    threads: usize,
) -> Transcript {
    let mut lines = Vec::new();
    let mut report = |line: &PvLine<Move>| lines.push((line.rank, line.score, line.moves.to_vec()));
    let result = Searcher::new(1, threads).search(
        game,
        knowledge,
        record,
        task,
        &Signals::default(),
        &mut report,
    );
    (lines, result)
}

fn result(record: &Record<Draughts>, task: &Task<Move>) -> SearchResult<Move> {
    run(&GAME, &handwritten(), record, task, 1).1
}

#[test]
fn without_pruning_it_returns_the_value_of_the_textbook_searches() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for variant in narrow_variants().cycle().take(150) {
        let game = Draughts(variant);
        let record = random_game(&game, &mut random);
        let depth = random.random_range(1..=if variant.huffing { 3 } else { 6 });
        let value =
            |method| run(&game, &Plain, &record, &Task { method, ..to_depth(depth) }, 1).1.score;
        let about =
            format!("{} {} depth {depth}", variant.name, game.write_position(record.position()));
        assert_eq!(value(Method::Best), value(Method::AlphaBeta), "{about}");
        if depth <= 4 {
            assert_eq!(value(Method::Best), value(Method::Minimax), "{about}");
        }
    }
}

#[test]
fn each_line_of_a_multi_pv_has_the_value_of_its_move() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..20 {
        let record = random_game(&GAME, &mut random);
        let mut values: Vec<Score> = GAME
            .moves(record.position())
            .iter()
            .map(|&mv| {
                let task = Task { root_moves: vec![mv], method: Method::AlphaBeta, ..to_depth(5) };
                run(&GAME, &Plain, &record, &task, 1).1.score
            })
            .collect();
        values.sort_by_key(|value| -value);
        values.truncate(3);
        let (lines, _) = run(&GAME, &Plain, &record, &Task { multi_pv: 3, ..to_depth(5) }, 1);
        let last: Vec<Score> =
            lines[lines.len() - values.len()..].iter().map(|line| line.1).collect();
        assert_eq!(last, values);
    }
}

#[test]
fn every_reported_line_is_legal_with_one_thread_or_three() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for (variant, threads) in narrow_variants().cycle().zip([1, 3].into_iter().cycle()).take(90) {
        let game = Draughts(variant);
        let record = random_game(&game, &mut random);
        let task = Task {
            multi_pv: 2,
            ..Task::within(SearchLimits { nodes: Some(8_000), ..SearchLimits::default() })
        };
        let (lines, result) = run(&game, &handwritten(), &record, &task, threads);
        assert!(result.best.is_some() && !lines.is_empty());
        for (_, _, moves) in lines {
            moves.iter().fold(*record.position(), |position, mv| {
                assert!(game.moves(&position).contains(mv), "{} {moves:?}", variant.name);
                game.play(&position, *mv)
            });
        }
    }
}

/// The distances are Michel Grimminck's.
#[test]
fn wins_come_with_their_exact_distance() {
    for (fen, plies) in
        [("W:W10:BK46", 3), ("W:WK42:B22", 7), ("W:WK1,K7:BK50", 7), ("W:WK2,11:B45", 11)]
    {
        let mut record = record(fen, "");
        let found = result(&record, &to_depth(24));
        assert_eq!(found.score, WIN - plies, "{fen}");
        record.play(&GAME, found.best.unwrap());
        assert_eq!(plies_to_end(result(&record, &to_depth(24)).score), Some(1 - plies), "{fen}");
    }
}

#[test]
fn a_shot_past_the_horizon_wins_less_where_it_may_be_declined() {
    let men_won = |variant: &'static Variant| {
        let (game, knowledge) = (Draughts(variant), DraughtsKnowledge::new(Evaluator::Material));
        let record = Record::new(game.parse_position("W:W33,34,38,42:B5,12,23,24").unwrap());
        run(&game, &knowledge, &record, &to_depth(1), 1).1.score / 100
    };
    assert_eq!([men_won(&Variant::INTERNATIONAL), men_won(&Variant::POLISH)], [2, 1]);
}

#[test]
fn the_weaker_side_takes_a_third_repetition_but_a_second_is_no_draw() {
    let (fen, cycle) = ("W:WK47,K48,K49,K50,36:BK4,15", "47-42 4-9 42-47");
    let once = record(fen, cycle);
    assert!(result(&once, &to_depth(2)).score < -300);
    let twice = record(fen, &format!("{cycle} 9-4 {cycle}"));
    let found = result(&twice, &to_depth(2));
    assert_eq!(
        (found.score, GAME.write_move(twice.position(), found.best.unwrap())),
        (DRAW, "9-4".into())
    );
}

#[test]
fn it_sees_a_move_count_draw_coming() {
    assert_eq!(result(&record("W:WK48,K49:BK5", ""), &to_depth(16)).score, DRAW);
}

#[test]
fn on_the_last_ply_of_a_count_it_hangs_no_king() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let mut risky = 0;
    for _ in 0..40 {
        // Three kings against one: the count ends at the lone king's move.
        let mut record = record("W:WK6,K16,K49:BK5", "");
        let is_quiet =
            |position: &Position| Side::BOTH.iter().all(|&side| !GAME.has_capture(position, side));
        while record.past().len() < 31 {
            let mut moves = GAME.moves(record.position()).to_vec();
            moves.retain(|&mv| is_quiet(&GAME.play(record.position(), mv)));
            record.play(&GAME, *moves.choose(&mut random).unwrap());
        }
        let hangs = |mv| GAME.has_capture(&GAME.play(record.position(), mv), Side::First);
        risky += usize::from(GAME.moves(record.position()).iter().any(|&mv| hangs(mv)));
        let found = result(&record, &to_depth(6));
        assert!(
            found.score == DRAW && !hangs(found.best.unwrap()),
            "{}",
            GAME.write_position(record.position())
        );
    }
    assert!(risky > 10);
}

#[test]
fn it_ends_when_nothing_is_left_to_learn() {
    for fen in ["W:WK48:BK5", "W:WK42:B22"] {
        assert!(result(&record(fen, ""), &to_depth(MAX_DEPTH)).depth < 30, "{fen}");
    }
}

#[test]
fn no_time_at_all_still_buys_a_search() {
    let time = Some(Deadlines { soft: Some(Duration::ZERO), hard: Duration::ZERO });
    let found = result(
        &record("W:W31-50:B1-20", ""),
        &Task::within(SearchLimits { time, ..SearchLimits::default() }),
    );
    assert!(found.depth >= 4 && found.nodes >= 1_500, "{found:?}");
}

#[test]
fn a_node_limit_is_kept_and_a_cleared_searcher_repeats_itself() {
    let record = Record::new(GAME.start());
    let task = Task::within(SearchLimits { nodes: Some(20_000), ..SearchLimits::default() });
    let mut searcher = Searcher::new(1, 1);
    let [first, second] = [(); 2].map(|()| {
        searcher.clear();
        searcher.search(&GAME, &handwritten(), &record, &task, &Signals::default(), &mut |_| {})
    });
    assert_eq!(first, second);
    assert!((20_000..20_100).contains(&first.nodes), "{} nodes", first.nodes);
}

#[test]
fn the_deadlines_wait_for_a_ponder_hit() {
    let time = Some(Deadlines { soft: Some(Duration::ZERO), hard: Duration::ZERO });
    let task = Task::within(SearchLimits { time, depth: Some(30), nodes: None });
    let signals = Signals { pondering: true.into(), ..Signals::default() };
    let mut hit_at_depth_8 = |line: &PvLine<Move>| signals.pondering.store(line.depth < 8, Relaxed);
    let record = Record::new(GAME.start());
    let found = Searcher::new(1, 1).search(
        &GAME,
        &handwritten(),
        &record,
        &task,
        &signals,
        &mut hit_at_depth_8,
    );
    assert_eq!(found.depth, 8);
}

#[test]
fn a_low_skill_varies_its_move_with_the_seed_and_full_skill_does_not() {
    let record = Record::new(GAME.start());
    let choices = |skill| {
        let moves = (0..12).map(|seed| result(&record, &Task { skill, seed, ..to_depth(4) }).best);
        moves.collect::<std::collections::HashSet<_>>().len()
    };
    assert!(choices(skill::WEAKEST) > 3);
    assert_eq!(choices(skill::FULL), 1);
}

#[test]
fn the_poll_hook_runs_on_the_searching_thread_and_can_stop_it() {
    for method in [Method::Best, Method::AlphaBeta] {
        let (caller, calls) = (std::thread::current().id(), std::cell::Cell::new(0));
        let mut poll = || {
            assert_eq!(std::thread::current().id(), caller);
            calls.set(calls.get() + 1);
            calls.get() == 3
        };
        let (task, signals) = (Task { method, ..to_depth(MAX_DEPTH) }, Signals::default());
        let (knowledge, record) = (handwritten(), Record::new(GAME.start()));
        let found = Searcher::new(1, 1).search_with_poll(
            &GAME,
            &knowledge,
            &record,
            &task,
            &signals,
            &mut poll,
            &mut |_| {},
        );
        assert!(found.best.is_some() && (12_000..13_000).contains(&found.nodes), "{found:?}");
    }
}
