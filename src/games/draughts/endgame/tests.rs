use std::cmp::Ordering;

use super::*;
use crate::games::draughts::draw::FORCADA_PLIES;
use crate::games::draughts::eval::DraughtsKnowledge;
use crate::games::draughts::{Colour, Draughts, Move, Position};
use crate::types::score::{DECISIVE, DRAW, TABLE_WIN};
use crate::types::{Game, Knowledge, Record};

const GAME: &Variant = &Variant::INTERNATIONAL;

#[test]
fn sets_come_in_the_order_of_their_ranks() {
    for variant in [&Variant::ENGLISH, GAME] {
        let ranks = Ranks::new(&variant.board);
        for (group, count) in (0..4).flat_map(|group| (0..4).map(move |count| (group, count))) {
            let sets = ranks.sets(group, count);
            assert_eq!(sets.len() as u64, Material([count; 4]).sizes(variant)[group]);
            for (rank, set) in (0..).zip(sets) {
                assert_eq!(ranks.of(group, set), (rank, count));
            }
        }
    }
}

#[test]
fn a_win_is_late_once_it_outlasts_the_clock() {
    let nine = (0..9).fold(Value::LOST, |value, _| value.before_tick(10));
    assert_eq!((nine.within(9), nine.within(8)), (Ordering::Greater, Ordering::Equal));
    assert_eq!(nine.before_tick(10).within(10), Ordering::Less);
    assert_eq!(nine.before_tick(10).before_restart(), Value::BEST);
    let late = nine.before_tick(10).before_tick(10);
    assert_eq!((late.in_theory(), late.within(120)), (Ordering::Greater, Ordering::Equal));
    let before = late.before_restart();
    assert_eq!((before.in_theory(), before.within(120)), (Ordering::Less, Ordering::Equal));
}

#[test]
fn every_table_of_three_or_four_pieces_is_built_in() {
    for variant in Variant::ALL.into_iter().filter(|variant| has_tables(variant)) {
        let pieces = built_in_pieces(variant);
        let tables = Tables::built_in(variant);
        let is_sound = |material| tables.table(material).is_some_and(|it| !it.is_outdated());
        assert_eq!(tables.most_pieces(), pieces);
        assert!(Material::up_to(variant, pieces).into_iter().all(is_sound));
    }
}

#[test]
fn a_large_table_is_probed_only_with_depth_left() {
    let material = Material([0, 1, 0, 4]);
    let blocks = material.indices(GAME).div_ceil(BLOCK as u64) as usize;
    let codes = [Code { value: Value::DRAW, length: BLOCK as u16 }; 256];
    let drawn = Contents { order: [0, 1, 2, 3], longest: 0, codes, body: vec![0; 4 * blocks + 1] };
    let bytes = drawn.to_bytes(GAME, material, Cut::whole(material.sizes(GAME)), 0);
    let mut knowledge = DraughtsKnowledge::built_in(GAME);
    knowledge.tables = Tables::built_in(GAME);
    knowledge.tables.add(Table::read(bytes, GAME, material).unwrap());
    let probe = |fen, depth| knowledge.probe(&Draughts(GAME), &GAME.parse_fen(fen).unwrap(), depth);
    assert_eq!(probe("W:WK47:BK1,K2", 0), Some(DRAW));
    assert_eq!([2, 3].map(|depth| probe("W:WK47:BK1,K2,K3,K4", depth)), [None, Some(DRAW)]);
}

#[test]
fn a_bundle_gives_each_variant_its_own_tables_back() {
    let material = Material([1, 2, 0, 1]);
    let all: Vec<_> = sharing_bundle(&Variant::POOL).map(Tables::built_in).collect();
    let bytes = bundle(all.iter().map(|it| (it.variant(), it.table(material).unwrap()))).unwrap();
    for tables in &all {
        let restored =
            bundle::entries(&bytes).filter_map(|it| bundle::restore(it, tables.variant()).unwrap());
        let restored: Vec<_> = restored.map(|table| table.bytes().to_vec()).collect();
        assert!(restored == [tables.table(material).unwrap().bytes()]);
    }
}

/// The same pieces and mover, once each king in turn has gone away and come back.
fn after_dawdling(start: &Position) -> Position {
    let game = Draughts(GAME);
    let mut line = vec![*start];
    for _ in 0..4 {
        let next = |it: &Position| game.moves(it).iter().map(|&mv| game.play(it, mv)).collect();
        line = line.iter().flat_map(|it| -> Vec<_> { next(it) }).collect();
    }
    line.into_iter().find(|position| position.without_history() == start.without_history()).unwrap()
}

#[test]
fn a_win_scores_as_a_draw_once_too_little_of_the_clock_is_left() {
    let tables = Tables::built_in(GAME);
    let won = GAME.parse_fen("W:WK40,K45,50:BK11").unwrap();
    let needed = tables.value(&won).unwrap().plies();
    let mut position = won;
    while plies_left(GAME, &position) >= needed {
        assert!((DECISIVE..=TABLE_WIN).contains(&tables.score(&position).unwrap()));
        position = after_dawdling(&position);
    }
    assert!(plies_left(GAME, &position) > 0);
    assert_eq!(tables.score(&position), Some(DRAW));
    assert_eq!(tables.outcome(&position), Some(crate::types::GameResult::FirstPlayerWins));

    let mut moves = Draughts(GAME).moves(&won).to_vec();
    tables.narrow(&won, &[], &mut moves);
    assert!(tables.score(&Draughts(GAME).play(&won, moves[0])).unwrap() <= -DECISIVE);
    assert_eq!(tables.score(&Draughts(GAME).play(&position, moves[0])), Some(DRAW));
}

#[test]
fn no_changed_or_missing_byte_is_believed() {
    let material = Material([0, 1, 1, 0]);
    let tables = Tables::built_in(GAME);
    let table = tables.table(material).unwrap();
    for bytes in [table.bytes().to_vec(), in_pages(table)] {
        assert!(Table::read(bytes.clone(), GAME, material).is_ok());
        assert!(Table::read(bytes.clone(), &Variant::KILLER, material).is_err());
        assert!(Table::read(bytes.clone(), GAME, material.flipped()).is_err());
        for place in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[place] ^= 1;
            assert!(Table::read(changed, GAME, material).is_err());
            assert!(Table::read(bytes[..place].to_vec(), GAME, material).is_err());
        }
    }
}

/// A built-in table as a file of version 3.
fn in_pages(table: &Table) -> Vec<u8> {
    let mut bytes = Vec::new();
    table.write(GAME, &mut bytes).unwrap();
    bytes
}

#[test]
fn a_damaged_page_gives_no_value_and_is_named_once() {
    let (material, tables) = (Material([1, 1, 0, 2]), Tables::built_in(GAME));
    let good = tables.table(material).unwrap();
    let (bytes, sizes) = (in_pages(good), material.sizes(GAME));
    let all = (0..material.indices(GAME)).step_by(101).map(|index| {
        [index % sizes[0], index / sizes[0] % sizes[1], 0, index / sizes[0] / sizes[1]]
    });
    // A block's offset, and some runs.
    for (place, block) in [(5000, 4096), (13_000, 12_288)] {
        let mut changed = bytes.clone();
        changed[place] ^= 1;
        let table = Table::read(changed, GAME, material).unwrap();
        assert_eq!(table.take_damage().count(), 0);
        let (kept, lost): (Vec<_>, Vec<_>) = all.clone().partition(|&it| table.get(it).is_some());
        assert!(kept.len() > 1000 && lost.len() > 100, "{} {}", kept.len(), lost.len());
        assert!(kept.into_iter().all(|ranks| table.get(ranks) == good.get(ranks)));
        let named = Vec::from_iter(table.take_damage().map(|error| error.fault.to_string()));
        assert_eq!(named, [format!("it is damaged in the block at byte {block}")]);
        assert!(table.take_damage().count() == 0 && table.check().is_err());
    }
}

#[test]
fn tables_load_from_bytes_unless_they_are_cut_short_or_of_another_variant() {
    let (pool, material) = (&Variant::POOL, Material([0, 1, 1, 0]));
    let packed = crate::assets::Asset::Tables.built_in(pool.name).unwrap();
    let unpacked = Tables::from_bundle(packed, pool).unwrap();
    let bytes = unpacked.table(material).unwrap().bytes();
    assert!(bytes == Tables::built_in(pool).table(material).unwrap().bytes());
    for bad in [&packed[..1000], b"", b"<html>404</html>"] {
        assert!(Tables::from_bundle(bad, pool).is_err());
    }
    let refusal = Tables::from_bundle(packed, &Variant::ENGLISH).err().unwrap();
    assert_eq!(refusal.to_string(), "it holds no table of english");
}

/// Every way to play four plies of kings that end where they began.
fn round_trips(game: &Draughts, start: &Position) -> Vec<Vec<Move>> {
    let back = |mv: Move| Move::new(mv.to(), mv.from(), mv.captured());
    let mut trips = Vec::new();
    for &first in game.moves(start).iter() {
        for &second in game.moves(&game.play(start, first)).iter() {
            let trip = vec![first, second, back(first), back(second)];
            let play = |position: Position, mv: &Move| {
                let is_quiet = !mv.is_capture() && game.moves(&position).contains(mv);
                is_quiet.then(|| game.play(&position, *mv))
            };
            if trip.iter().try_fold(*start, play).is_some() {
                trips.push(trip);
            }
        }
    }
    trips
}

/// Whether White wins by any move that the tables allow, against every defence.
fn is_always_won(tables: &Tables, record: &mut Record<Draughts>, minds_repetitions: bool) -> bool {
    let (game, position) = (Draughts(tables.variant()), *record.position());
    if let Some(result) = record.outcome(&game) {
        return result.winner() == Some(game.variant().side(Colour::White));
    }
    if position.king_plies() == 0 {
        return true;
    }
    let mut moves = game.moves(&position).to_vec();
    if game.variant().colour(position.side()) == Colour::White {
        let repeated = if minds_repetitions { record.last_repetitions(&game) } else { Vec::new() };
        tables.narrow(&position, &repeated, &mut moves);
    }
    moves.into_iter().all(|mv| {
        record.play(&game, mv);
        let is_won = is_always_won(tables, record, minds_repetitions);
        record.undo();
        is_won
    })
}

#[test]
fn a_win_goes_round_a_third_repetition() {
    let (game, tables) = (Draughts(&Variant::ENGLISH), Tables::built_in(&Variant::ENGLISH));
    // Black is to move and lost. White dawdles, so that its quickest way leads back here.
    let start = game.variant().parse_fen("B:WK10,K19:BK1").unwrap();
    let (mut spoiled, mut saved) = (0, 0);
    for trip in round_trips(&game, &start) {
        let mut record = Record::new(start);
        trip.iter().chain(&trip[..3]).for_each(|&mv| record.play(&game, mv));
        let mut quickest = game.moves(record.position()).to_vec();
        tables.narrow(record.position(), &[], &mut quickest);
        if quickest.contains(&trip[3]) {
            spoiled += 1;
            assert!(!is_always_won(&tables, &mut record, false));
            saved += usize::from(is_always_won(&tables, &mut record, true));
        }
    }
    assert!(spoiled > 0 && saved == spoiled, "{saved} of {spoiled}");
}

#[test]
fn a_lost_game_is_drawn_by_a_third_repetition() {
    let (game, tables) = (Draughts(&Variant::ENGLISH), Tables::built_in(&Variant::ENGLISH));
    let start = |square| game.variant().parse_fen(&format!("W:WK22,K23:BK{square}")).unwrap();
    let trips = |start| round_trips(&game, &start).into_iter().map(move |trip| (start, trip));
    let mut overlooked = 0;
    for (start, trip) in (1..=12).map(start).flat_map(trips) {
        let mut record = Record::new(start);
        trip.iter().chain(&trip[..3]).for_each(|&mv| record.play(&game, mv));
        let kept = |repeated: &[Position]| {
            let mut moves = game.moves(record.position()).to_vec();
            tables.narrow(record.position(), repeated, &mut moves);
            moves
        };
        if tables.value(record.position()).unwrap() < Value::DRAW {
            assert!(kept(&record.last_repetitions(&game)).contains(&trip[3]));
            overlooked += usize::from(!kept(&[]).contains(&trip[3]));
        }
    }
    assert!(overlooked > 0);
}

/// So the `spanish` tables need not know of it, and those that users have built stay right.
#[test]
fn a_whole_forcada_is_long_enough_for_every_win() {
    let (spanish, lone_king) = (&Variant::SPANISH, Material([0, 1, 0, 3]));
    let longest = Tables::built_in(spanish).table(lone_king).unwrap().longest_loss();
    assert!(longest < FORCADA_PLIES, "{longest}");
}

#[test]
fn a_forcada_that_has_run_too_long_scores_as_a_draw() {
    let (game, tables) = (Draughts(&Variant::SPANISH), Tables::built_in(&Variant::SPANISH));
    let mut position = game.variant().parse_fen("W:WK1,K2,K3:BK29").unwrap();
    let needed = tables.value(&position).unwrap().plies();
    let trip = round_trips(&game, &position).remove(0);
    for left in (1..=FORCADA_PLIES).rev().step_by(4) {
        assert_eq!(plies_left(game.variant(), &position), left);
        assert_eq!(tables.score(&position) == Some(DRAW), left < needed, "{left} {needed}");
        position = trip.iter().fold(position, |position, &mv| game.play(&position, mv));
    }
    assert!(needed > 4 && game.is_drawn_by_count(&position));
}
