mod diagonal;
mod slices;

use std::cmp::Ordering;

use indicatif::ProgressBar;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::games::draughts::endgame::{Cut, Table, Value, bundle, plies_left};
use crate::games::draughts::{Bitboard, Draughts, Position};
use crate::types::{Game, GameResult, Record};

fn build(variant: &'static Variant, pieces: u8) -> (Tables, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let build = Build::plan(variant, pieces, folder.path(), Settings::new(2));
    build.run(&ProgressBar::hidden()).unwrap();
    (load(variant, folder.path()), folder)
}

fn load(variant: &'static Variant, folder: &std::path::Path) -> Tables {
    let mut tables = Tables::empty(variant);
    assert!(tables.load_folder(folder).is_empty());
    tables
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
    for material in Material::up_to(variant, tables.most_pieces()).repeat(games_per_material) {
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
    for name in ["russian", "czech", "giveaway", "frisian", "antidraughts", "breakthrough"] {
        let built_in = Tables::built_in(Variant::named(name).unwrap());
        let (built, _folder) = build(built_in.variant(), built_in.most_pieces());
        assert!(bundle_of(&built) == bundle_of(&built_in), "{name}");
    }
    let russian = Tables::built_in(&Variant::RUSSIAN);
    assert_eq!(verify(&russian, 4, None, 2, &ProgressBar::hidden()).unwrap(), 6_408_836);
}

fn bundle_of(tables: &Tables) -> Vec<u8> {
    let all = Material::up_to(tables.variant(), 4).into_iter().filter_map(|it| tables.table(it));
    bundle(all.map(|table| (tables.variant(), table))).unwrap()
}

#[test]
fn other_aims_and_streaks_verify() {
    for (name, positions) in [("frisian", 2_021_865), ("antidraughts", 815_145)] {
        let tables = Tables::built_in(Variant::named(name).unwrap());
        assert_eq!(verify(&tables, 3, None, 2, &ProgressBar::hidden()).unwrap(), positions);
    }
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
        let positions = verify(&tables, 3, None, 2, &ProgressBar::hidden()).unwrap();
        assert_eq!(positions, 3_488 + 196_032);
        play_out(&tables, 10);
    }
}

#[test]
fn verify_finds_a_wrong_value_under_a_right_checksum() {
    let variant = &Variant::ENGLISH;
    let (mut tables, _folder) = build(variant, 2);
    let (pair, workers, hidden) = (Material([1, 0, 1, 0]), Workers(1), &ProgressBar::hidden());
    let (cut, cache) = (Cut::whole(pair.sizes(variant)), cache::Cache::new(variant, 2).unwrap());
    let mut slice = solve::solve(pair, &cut.ranks(0), &tables, &cache, workers, hidden).unwrap();
    let mut records = slice.records.chunks_mut(slice.layout.record);
    records.find(|record| matches!(record, [0, _, 0])).unwrap()[0] = Value::BEST.0;
    let contents = compress::compress(&mut slice, Side::First, workers).unwrap();
    tables.add(Table::read(contents.to_bytes(variant, pair, cut, 0), variant, pair).unwrap());
    let verified = verify(&tables, 2, None, 1, hidden);
    assert!(matches!(verified, Err(TableError::Wrong { material, .. }) if material == pair));
}
