//! What every game must do, checked along seeded random games.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::AtomicBool;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::session::Scoresheet;
use super::{Engine, Limits, Line, Report, Strategy};
use crate::pdn::{GameTree, PdnReader};
use crate::position::{GameType, Move, Position};
use crate::types::{Piece, Side, Square};

const SIZED_GAMES: [&str; 5] =
    ["mnk-1-4-2", "mnk-4-5-4", "domineering-1x1", "domineering-3x5", "rps-5"];
const LONGEST_GAME: usize = 150;

fn for_every_game(check: fn(GameType, &mut ChaCha8Rng)) {
    let sized = SIZED_GAMES.map(|name| name.parse().unwrap());
    for (seed, game) in (1..).zip(GameType::all().chain(sized)) {
        // A failure shows what was printed.
        println!("{game}");
        check(game, &mut ChaCha8Rng::seed_from_u64(seed));
    }
}

fn random_game(game: GameType, plies: usize, random: &mut ChaCha8Rng) -> Position {
    let mut position = Position::new(game);
    while position.plies() < plies
        && let Some(&mv) = position.legal_moves().choose(random)
    {
        position.play(mv).unwrap();
    }
    position
}

fn along_a_game(game: GameType, random: &mut ChaCha8Rng, check: impl Fn(&mut Position)) {
    let mut position = Position::new(game);
    check(&mut position);
    for mv in random_game(game, LONGEST_GAME, random).history() {
        position.play(mv).unwrap();
        check(&mut position);
    }
}

fn view(position: &Position) -> impl PartialEq + std::fmt::Debug + use<> {
    let history = (position.plies(), position.last_move(), position.ending());
    (history, position.side_to_move(), position.fen(), position.legal_moves(), position.to_string())
}

fn seeded(game: GameType) -> Engine {
    let mut engine = Engine::for_game(game);
    engine.configure(|options| (options.hash_mb, options.seed) = (1, 7)).unwrap();
    engine
}

fn search(engine: &mut Engine, position: &Position, limits: &Limits) -> (Option<Move>, Vec<Line>) {
    let mut lines = Vec::new();
    let best = engine.think(position, limits, |report| match report {
        Report::Line(line) => lines.push(Line { time: Default::default(), ..line }),
        Report::Warning(error) => panic!("{error}"),
    });
    (best.map(|best| best.mv), lines)
}

fn briefly() -> Limits {
    Limits::default().nodes(400)
}

#[test]
fn a_game_is_found_by_its_own_name_in_any_case() {
    for_every_game(|game, _| assert_eq!(game.to_string().to_uppercase().parse(), Ok(game)));
    assert!(SIZED_GAMES.iter().all(|name| name.parse::<GameType>().unwrap().to_string() == *name));
}

#[test]
fn each_listed_move_is_one_word_that_names_that_move() {
    for_every_game(|game, random| {
        along_a_game(game, random, |position| {
            let (before, moves) = (view(position), position.legal_moves());
            assert_eq!(BTreeSet::from_iter(moves.iter().map(Move::to_string)).len(), moves.len());
            for mv in moves {
                let text = mv.to_string();
                assert!(text.chars().all(|c| c.is_ascii_graphic()), "{text:?}");
                assert_eq!(position.play_text(&text.to_uppercase()), Ok(mv));
                assert_eq!(position.undo().map(|mv| mv.to_string()), Some(text));
            }
            assert_eq!(view(position), before);
        });
    });
}

#[test]
fn a_move_changes_only_the_squares_that_it_names() {
    for_every_game(|game, random| {
        assert!(game.squares().all(|at| game.square_named(&game.square_name(at)) == Some(at)));
        along_a_game(game, random, |position| {
            let Some(mv) = position.undo() else { return };
            let before: HashSet<_> = position.pieces().collect();
            position.play(mv).unwrap();
            let (after, path) = (position.pieces().collect(), mv.path());
            let mut changed = BTreeSet::from_iter(before.symmetric_difference(&after).map(|x| x.0));
            let ends = BTreeSet::from_iter(path.first().into_iter().chain(path.last()).copied());
            let mut named = &ends | &mv.captures().into_iter().chain(mv.huffed()).collect();
            // A capture may end where it began.
            if path.len() > 1 && ends.len() == 1 {
                (changed, named) = (&changed - &ends, &named - &ends);
            }
            assert_eq!(changed, named, "{mv}");
        });
    });
}

#[test]
fn a_written_position_reads_back() {
    for_every_game(|game, random| {
        along_a_game(game, random, |position| {
            let Some(fen) = position.fen() else { return };
            let copy = Position::from_fen(game, &fen.to_lowercase()).unwrap();
            assert_eq!((copy.fen(), copy.side_to_move()), (Some(fen), position.side_to_move()));
            assert_eq!(copy.legal_moves(), position.legal_moves());
            let pieces: Vec<_> = position.pieces().collect();
            let rebuilt = Position::from_pieces(game, position.side_to_move(), &pieces);
            assert!(rebuilt.unwrap().pieces().eq(pieces));
        });
    });
}

#[test]
fn squares_off_the_board_hold_nothing() {
    for_every_game(|game, _| {
        let (position, on_board) = (Position::new(game), HashSet::<_>::from_iter(game.squares()));
        let lines = || (0..20).chain([127, 128, u8::MAX]);
        let squares = lines().flat_map(|file| lines().map(move |rank| Square { file, rank }));
        for square in squares.filter(|square| !on_board.contains(square)) {
            assert_eq!(position.piece_at(square), None, "{square}");
            assert_eq!(game.square_name(square), square.to_string());
            let king = [(square, Piece::King(Side::First))];
            assert!(Position::from_pieces(game, Side::First, &king).is_err(), "{square}");
        }
    });
}

#[test]
fn a_written_game_reads_back() {
    for_every_game(|game, random| {
        let position = random_game(game, LONGEST_GAME, random);
        let text = GameTree::new(&position).to_string();
        let read = PdnReader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(read.final_position(), position);
    });
}

#[test]
fn bad_text_and_foreign_moves_are_named_and_change_nothing() {
    for_every_game(|game, random| {
        along_a_game(game, random, |position| {
            let before = view(position);
            for text in ["z99", "99-98", "é"] {
                assert!(position.play_text(text).unwrap_err().to_string().contains(text));
                assert!(Position::from_fen(position.game_type(), text).is_err());
            }
            if let Some(last) = position.last_move().filter(|mv| mv.throw().is_none()) {
                assert!(position.play(last).unwrap_err().to_string().contains(&last.to_string()));
            }
            assert_eq!(view(position), before);
        });
    });
}

#[test]
fn a_game_without_moves_has_ended_and_diagrams_are_tidy() {
    for_every_game(|game, random| {
        along_a_game(game, random, |position| {
            assert!(!position.legal_moves().is_empty() || position.ending().is_some());
            assert!(position.to_string().split('\n').all(|line| line == line.trim_end()));
        });
    });
}

#[test]
fn perft_counts_the_listed_moves() {
    for_every_game(|game, random| {
        let mut position = random_game(game, 3, random);
        let mut listed = 0;
        for mv in position.legal_moves() {
            position.play(mv).unwrap();
            listed += position.legal_moves().len() as u64;
            position.undo();
        }
        assert_eq!(position.perft(2, None, &AtomicBool::new(false)), Some(listed));
    });
}

#[test]
fn searches_give_legal_moves_and_lines() {
    for_every_game(|game, random| {
        let (mut engine, whole) = (seeded(game), random_game(game, LONGEST_GAME, random));
        for plies in (0..whole.plies()).step_by(9).chain([whole.plies()]) {
            let position = whole.after(plies);
            let (best, lines) = search(&mut engine, &position, &briefly());
            let legal = position.legal_moves();
            assert!(best.map_or(legal.is_empty(), |best| legal.contains(&best)), "{position:?}");
            for line in lines {
                let mut position = position.clone();
                let played = line.pv.iter().map(|mv| position.play_text(&mv.to_string()).unwrap());
                assert_eq!(Vec::from_iter(played), line.pv);
            }
        }
    });
}

#[test]
fn searchmoves_binds_every_strategy() {
    for_every_game(|game, random| {
        let (mut engine, start) = (seeded(game), Position::new(game));
        let Some(&only) = start.legal_moves().choose(random) else { return };
        let limits = briefly().search_moves(&[only]);
        let own: &[_] = if game.is_simultaneous() {
            &[Strategy::Minasi]
        } else {
            &[Strategy::Minimax, Strategy::AlphaBeta]
        };
        for &strategy in [Strategy::Best, Strategy::Random].iter().chain(own) {
            engine.configure(|options| options.strategy = strategy).unwrap();
            assert_eq!(search(&mut engine, &start, &limits).0, Some(only), "{strategy}");
        }
    });
}

#[test]
fn a_seeded_game_repeats_whatever_came_before() {
    fn play_on(engine: &mut Engine, mut position: Position) -> Vec<(Move, Vec<Line>)> {
        let play = || {
            let (best, lines) = search(engine, &position, &briefly());
            position.play(best?).unwrap();
            Some((best?, lines))
        };
        std::iter::from_fn(play).take(6).collect()
    }
    for_every_game(|game, random| {
        let mut engine = seeded(game);
        let first = play_on(&mut engine, Position::new(game));
        play_on(&mut engine, random_game(game, 2, random));
        assert_eq!(play_on(&mut engine, Position::new(game)), first, "without a new game");
        play_on(&mut engine, Position::new("mnk-4-4-3".parse().unwrap()));
        assert_eq!(play_on(&mut engine, Position::new(game)), first, "after another game");
        engine.new_game();
        assert_eq!(play_on(&mut engine, Position::new(game)), first);
    });
}

#[test]
fn a_resent_history_gives_the_same_position_as_a_fresh_one() {
    for_every_game(|game, random| {
        let games = [random_game(game, 40, random), random_game(game, 40, random)];
        let mut sheet = Scoresheet::new(game);
        for _ in 0..60 {
            let moves = games[usize::from(random.random_ratio(1, 5))].history();
            let moves: Vec<_> = moves.map(|mv| mv.to_string()).collect();
            let text = moves.join([" ", " ", " ", "\t "].choose(random).unwrap());
            // A cut within a word makes an illegal move, or another move: `a1` from `a11`.
            let text = &text[..random.random_range(0..=text.len())];
            let mut fresh = Scoresheet::new(game);
            assert_eq!(sheet.set_text(None, text), fresh.set_text(None, text));
            let [kept, new] =
                [&sheet, &fresh].map(|it| (it.position(), it.outcome(), it.legal_moves()));
            assert_eq!(kept, new, "{text}");
            if random.random() {
                assert_eq!(sheet.undo(), fresh.undo());
                sheet
                    .legal_moves()
                    .choose(random)
                    .inspect(|mv| sheet.play(&mv.to_string()).unwrap());
            }
        }
    });
}
