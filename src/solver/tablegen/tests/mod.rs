mod diagonal;

use std::cmp::Ordering;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::games::draughts::endgame::{Value, bundle, plies_left};
use crate::games::draughts::{Bitboard, Draughts, Position};
use crate::types::{Game, GameResult, Record};

fn build(variant: &'static Variant, pieces: u8) -> (Tables, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let tables = Build::plan(variant, pieces, folder.path(), 2).run(&ProgressBar::hidden());
    (tables.unwrap(), folder)
}

fn random_position(variant: &Variant, material: Material, random: &mut ChaCha8Rng) -> Position {
    let mut sets = [Bitboard::EMPTY; 4];
    for (group, count) in material.0.into_iter().enumerate() {
        let mut free = sets.iter().fold(variant.board.squares, |free, &set| free & !set);
        if group % 2 == 0 {
            free &= !variant.board.crowning_row(Side::BOTH[group / 2]);
        }
        let free: Vec<_> = free.squares().collect();
        sets[group] = free.choose_multiple(random, count.into()).copied().collect();
    }
    Position::new(Side::First, [sets[0] | sets[1], sets[2] | sets[3]], sets[1] | sets[3])
}

/// Both sides play any move that the tables allow, before the game's own referee.
fn result_from(start: Position, tables: &Tables, random: &mut ChaCha8Rng) -> GameResult {
    let (game, mut record) = (Draughts(tables.variant()), Record::new(start));
    loop {
        if let Some(outcome) = record.outcome(&game) {
            return outcome;
        }
        let mut moves = game.moves(record.position()).to_vec();
        tables.narrow(record.position(), &record.last_repetitions(&game), &mut moves);
        record.play(&game, *moves.choose(random).unwrap());
    }
}

/// Returns how many of the games were wins in theory only.
fn play_out(tables: &Tables, games_per_material: usize) -> usize {
    let (variant, random) = (tables.variant(), &mut ChaCha8Rng::seed_from_u64(1));
    let mut late = 0;
    for material in Material::up_to(tables.most_pieces()).repeat(games_per_material) {
        let start = random_position(variant, material, random);
        let value = tables.value(&start).unwrap();
        let promised = match value.within(plies_left(variant, &start)) {
            Ordering::Greater => GameResult::FirstPlayerWins,
            Ordering::Equal => GameResult::Draw,
            Ordering::Less => GameResult::SecondPlayerWins,
        };
        late += usize::from(promised == GameResult::Draw && value != Value::DRAW);
        assert_eq!(result_from(start, tables, random), promised, "{}", variant.write_fen(&start));
    }
    late
}

#[test]
fn the_built_in_tables_keep_their_promises() {
    for variant in Variant::ALL {
        play_out(&Tables::built_in(variant), 20);
    }
}

#[test]
fn the_built_in_tables_are_what_a_build_gives() {
    for variant in [&Variant::RUSSIAN, &Variant::CZECH] {
        let ((built, _folder), built_in) = (build(variant, 4), Tables::built_in(variant));
        assert!(bundle_of(&built) == bundle_of(&built_in), "{}", variant.name);
    }
    let russian = Tables::built_in(&Variant::RUSSIAN);
    assert_eq!(verify(&russian, 4, 2, &ProgressBar::hidden()).unwrap(), 6_408_836);
}

fn bundle_of(tables: &Tables) -> Vec<u8> {
    bundle(Material::up_to(4).into_iter().filter_map(|material| tables.table(material)))
}

#[test]
fn killer_has_wins_that_the_five_move_rule_draws() {
    let (tables, _folder) = build(&Variant::KILLER, 3);
    assert!(play_out(&tables, 40) > 0);
    let value = tables.value(&Variant::KILLER.parse_fen("W:WK1,46:BK47").unwrap()).unwrap();
    assert_eq!((value.in_theory(), value.is_in_time()), (Ordering::Greater, false));
}

#[test]
fn small_boards_build_verify_and_play() {
    for variant in [&Variant::ENGLISH, &Variant::RUSSIAN] {
        let (tables, _folder) = build(variant, 3);
        let positions = verify(&tables, 3, 2, &ProgressBar::hidden()).unwrap();
        assert_eq!(positions, 3_488 + 196_032);
        play_out(&tables, 10);
    }
}

#[test]
fn verify_finds_a_wrong_value_under_a_right_checksum() {
    let variant = &Variant::ENGLISH;
    let (mut tables, _folder) = build(variant, 2);
    let (pair, workers) = (Material([1, 0, 1, 0]), Workers(1));
    let slice = Slice::new(&tables, pair).unwrap();
    solve::solve(&slice, &tables, workers, &ProgressBar::hidden()).unwrap();
    let drawn = (0..slice.indices()).find(|&at| slice.get(Side::First, at) == Value::DRAW);
    slice.set(Side::First, drawn.unwrap(), Value::BEST);
    let bytes = compress::compress(&slice, Side::First, workers).unwrap().to_bytes(variant, pair);
    tables.add(Table::read(bytes, variant, pair).unwrap());
    let verified = verify(&tables, 2, 1, &ProgressBar::hidden());
    assert!(matches!(verified, Err(TableError::Wrong { material, .. }) if material == pair));
}
