//! What every game in the catalog must do, checked along seeded random games.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Answer, Core, Go, Info, Query, Referee, Report, Signals, catalog};
use crate::workers::STACK_BYTES;

const SIZED_GAMES: [&str; 5] =
    ["mnk-1-4-2", "mnk-4-5-4", "domineering-1x1", "domineering-3x5", "rps-5"];
const LONGEST_GAME: usize = 150;

fn for_every_game(check: fn(&str, &mut ChaCha8Rng)) {
    for (seed, game) in (1..).zip(catalog::names().chain(SIZED_GAMES)) {
        // The thread's name shows in a failure.
        let thread = std::thread::Builder::new().name(game.into()).stack_size(STACK_BYTES);
        let check = move || check(game, &mut ChaCha8Rng::seed_from_u64(seed));
        assert!(thread.spawn(check).unwrap().join().is_ok(), "{game} failed");
    }
}

fn random_game(game: &str, plies: usize, random: &mut ChaCha8Rng) -> Vec<String> {
    let mut referee = catalog::referee(game).unwrap();
    let play = || {
        let text = referee.legal_moves().choose(random)?.clone();
        referee.play(&text).unwrap();
        Some(text)
    };
    std::iter::from_fn(play).take(plies).collect()
}

fn along_a_game(game: &str, random: &mut ChaCha8Rng, check: impl Fn(&mut dyn Referee)) {
    let mut referee = catalog::referee(game).unwrap();
    check(&mut *referee);
    for text in random_game(game, LONGEST_GAME, random) {
        referee.play(&text).unwrap();
        check(&mut *referee);
    }
}

fn view(referee: &dyn Referee) -> impl PartialEq + std::fmt::Debug + use<> {
    let history = (referee.plies(), referee.last_move(), referee.ending());
    (history, referee.side(), referee.fen(), referee.legal_moves(), referee.diagram())
}

fn seeded(game: &str) -> Core {
    let mut core = Core::new(game).unwrap();
    core.set_option("Hash", "1").unwrap();
    core.set_option("Seed", "7").unwrap();
    core
}

fn search(core: &mut Core, go: &Go) -> (Option<String>, Vec<Info>) {
    let mut lines = Vec::new();
    let choice = core.think(go, &Signals::default(), &mut |report| match report {
        Report::Line(info) => lines.push(Info { time: Default::default(), ..info }),
        Report::Text(_) => {}
        Report::Error(error) => panic!("{error}"),
    });
    (choice.map(|choice| choice.best), lines)
}

fn briefly() -> Go {
    Go { nodes: Some(400), ..Go::default() }
}

#[test]
fn a_game_is_found_by_its_own_name_in_any_case() {
    for_every_game(|game, _| {
        assert_eq!(catalog::referee(&game.to_uppercase()).unwrap().game(), game);
    });
}

#[test]
fn each_listed_move_is_one_word_that_names_that_move() {
    for_every_game(|game, random| {
        along_a_game(game, random, |referee| {
            let (before, moves) = (view(referee), referee.legal_moves());
            assert_eq!(moves.iter().collect::<BTreeSet<_>>().len(), moves.len());
            for text in moves {
                assert!(text.chars().all(|c| c.is_ascii_graphic()), "{text:?}");
                referee.play(&text.to_uppercase()).unwrap();
                assert_eq!(referee.last_move(), Some(text));
                assert!(referee.undo());
            }
            assert_eq!(view(referee), before);
        });
    });
}

#[test]
fn a_written_position_reads_back() {
    for_every_game(|game, random| {
        along_a_game(game, random, |referee| {
            let Some(fen) = referee.fen() else { return };
            let mut copy = catalog::referee(game).unwrap();
            copy.set_start(Some(&fen.to_lowercase())).unwrap();
            assert_eq!((copy.fen(), copy.side()), (Some(fen), referee.side()));
            assert_eq!(copy.legal_moves(), referee.legal_moves());
        });
    });
}

#[test]
fn bad_text_is_named_and_changes_nothing() {
    for_every_game(|game, random| {
        along_a_game(game, random, |referee| {
            let before = view(referee);
            for text in ["z99", "99-98", "é"] {
                assert!(referee.play(text).unwrap_err().to_string().contains(text));
                assert!(referee.set_start(Some(text)).is_err());
            }
            assert_eq!(view(referee), before);
        });
    });
}

#[test]
fn a_game_without_moves_has_ended_and_diagrams_are_tidy() {
    for_every_game(|game, random| {
        along_a_game(game, random, |referee| {
            assert!(!referee.legal_moves().is_empty() || referee.ending().is_some());
            assert!(referee.diagram().split('\n').all(|line| line == line.trim_end()));
        });
    });
}

#[test]
fn perft_counts_the_listed_moves() {
    for_every_game(|game, random| {
        let mut player = catalog::player(game).unwrap();
        random_game(game, 3, random).iter().for_each(|text| player.play(text).unwrap());
        let mut listed = 0;
        for text in player.legal_moves() {
            player.play(&text).unwrap();
            listed += player.legal_moves().len() as u64;
            player.undo();
        }
        assert_eq!(player.perft(2, None, &Signals::default()), Some(listed));
    });
}

#[test]
fn searches_give_legal_moves_and_lines() {
    for_every_game(|game, random| {
        let (mut core, moves) = (seeded(game), random_game(game, LONGEST_GAME, random));
        for plies in (0..moves.len()).step_by(9).chain([moves.len()]) {
            let history = moves[..plies].join(" ");
            core.set_position(None, &history).unwrap();
            let (legal, (best, lines)) = (core.legal_moves(), search(&mut core, &briefly()));
            assert!(best.map_or(legal.is_empty(), |best| legal.contains(&best)), "{history}");
            for line in lines {
                core.set_position(None, &format!("{history} {}", line.pv.join(" "))).unwrap();
            }
        }
    });
}

#[test]
fn searchmoves_binds_every_strategy() {
    for_every_game(|game, random| {
        let mut core = seeded(game);
        let Some(only) = core.legal_moves().choose(random).cloned() else { return };
        let go = Go { search_moves: vec![only.clone()], ..briefly() };
        let own: &[_] =
            if game.starts_with("rps") { &["minasi"] } else { &["minimax", "alphabeta"] };
        for strategy in ["best", "random"].iter().chain(own) {
            core.set_option("Strategy", strategy).unwrap();
            assert_eq!(search(&mut core, &go).0.as_ref(), Some(&only), "{strategy}");
        }
    });
}

#[test]
fn a_seeded_game_repeats_whatever_came_before() {
    fn play_on(core: &mut Core, opening: &str) -> Vec<(String, Vec<Info>)> {
        core.set_position(None, opening).unwrap();
        let play = || {
            let (best, lines) = search(core, &briefly());
            core.play(best.as_ref()?).unwrap();
            Some((best?, lines))
        };
        std::iter::from_fn(play).take(6).collect()
    }
    for_every_game(|game, random| {
        let mut core = seeded(game);
        let first = play_on(&mut core, "");
        play_on(&mut core, &random_game(game, 2, random).join(" "));
        assert_eq!(play_on(&mut core, ""), first, "without uginewgame");
        core.new_game();
        assert_eq!(play_on(&mut core, ""), first);
    });
}

#[test]
fn a_resent_history_gives_the_same_position_as_a_fresh_one() {
    let answers = |core: &mut Core| -> [Answer; 4] {
        [Query::FirstToMove, Query::Result, Query::Moves, Query::Fen]
            .map(|query| core.answer(query))
    };
    for (seed, game) in (1..).zip(catalog::names().chain(SIZED_GAMES)) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let games = [random_game(game, 40, random), random_game(game, 40, random)];
        let mut core = Core::new(game).unwrap();
        for _ in 0..60 {
            let moves = &games[usize::from(random.random_ratio(1, 5))];
            let text = moves.join([" ", " ", " ", "\t "].choose(random).unwrap());
            // A cut within a word makes an illegal move, or another move: `a1` from `a11`.
            let text = &text[..random.random_range(0..=text.len())];
            let mut fresh = Core::new(game).unwrap();
            assert_eq!(core.set_position(None, text), fresh.set_position(None, text), "{game}");
            assert_eq!(answers(&mut core), answers(&mut fresh), "{game}: {text}");
            if random.random() {
                assert_eq!(core.undo(), fresh.undo());
                core.legal_moves().choose(random).inspect(|text| core.play(text).unwrap());
            }
        }
    }
}
