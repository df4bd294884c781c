//! Tables that are cut far finer than any real build cuts them.

use std::fs;
use std::path::Path;

use super::*;
use crate::arena::shard::Shard;

fn plan(variant: &'static Variant, pieces: u8, folder: &Path, slice_indices: u64) -> Build {
    Build::plan(variant, pieces, folder, Settings { slice_indices, ..Settings::new(2) })
}

fn names(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string());
    let mut names: Vec<_> = names.map(Result::unwrap).collect();
    names.sort();
    names
}

/// Holds every position of every table in the folder to the built-in ones, which are not cut.
fn assert_as_built_in(variant: &'static Variant, pieces: u8, folder: &Path) {
    let (built, built_in) = (load(variant, folder), Tables::built_in(variant));
    let materials = Material::up_to(variant, pieces);
    assert_eq!(names(folder).len(), materials.len(), "{:?}", names(folder));
    for &material in &materials {
        let [table, known] = [&built, &built_in].map(|tables| tables.table(material).unwrap());
        let visit = &mut |ranks: [usize; 4], position: &Position| {
            let ranks = ranks.map(|rank| rank as u64);
            let is_stored = !Draughts(variant).has_capture(position, Side::First);
            assert!(!is_stored || table.get(ranks) == known.get(ranks), "{material} {ranks:?}");
            Ok(())
        };
        let positions = verify::Positions::new(&built, material);
        positions.visit(0..positions.rows(), visit).unwrap();
        assert_eq!(table.longest_loss(), known.longest_loss());
    }
    assert!(materials.iter().any(|&it| built.table(it).unwrap().cut().count() > 2));
}

#[test]
fn slices_give_the_values_of_whole_tables() {
    // Equal forces with kings; a clock that runs on when a man moves; streaks.
    for (variant, pieces, slice_indices) in [
        (&Variant::ENGLISH, 4, 100_000),
        (&Variant::RUSSIAN, 3, 6000),
        (&Variant::FRISIAN, 3, 150_000),
    ] {
        let folder = tempfile::tempdir().unwrap();
        plan(variant, pieces, folder.path(), slice_indices).run(&ProgressBar::hidden()).unwrap();
        assert_as_built_in(variant, pieces, folder.path());
    }
}

#[test]
fn shards_share_a_folder_and_need_not_all_start() {
    let (variant, folder) = (&Variant::ENGLISH, tempfile::tempdir().unwrap());
    std::thread::scope(|scope| {
        for number in 1..=3 {
            let settings =
                Settings { threads: 1, shard: Shard { number, count: 4 }, slice_indices: 4000 };
            let build = Build::plan(variant, 3, folder.path(), settings);
            scope.spawn(|| build.run(&ProgressBar::hidden()).unwrap());
        }
    });
    assert_as_built_in(variant, 3, folder.path());
}

#[test]
fn a_build_that_cannot_write_keeps_its_slices_and_goes_on_from_them() {
    let (variant, temporary) = (&Variant::ENGLISH, tempfile::tempdir().unwrap());
    let (folder, hidden) = (temporary.path(), &ProgressBar::hidden());
    let obstacle = folder.join("english-mm-m.table");
    fs::create_dir(&obstacle).unwrap();
    let stopped = plan(variant, 3, folder, 4000).run(hidden).unwrap_err().to_string();
    assert!(stopped.starts_with("cannot write ") && stopped.contains("mm-m.table"), "{stopped}");
    fs::remove_dir(&obstacle).unwrap();
    assert_eq!(plan(variant, 3, folder, 4000).steps(), 0);

    let part = folder.join("english-mm-m.parts/m-mm.1");
    let bytes = fs::read(&part).unwrap();
    fs::write(&part, &bytes[..bytes.len() - 1]).unwrap();
    let again = plan(variant, 3, folder, 4000);
    assert!((1..=4000).contains(&again.steps()) && again.tables_left() == 2);
    assert!(matches!(&again.rejected[..], [reason] if reason.contains("m-mm.1: it is damaged")));
    again.run(hidden).unwrap();
    assert_as_built_in(variant, 3, folder);
}

#[test]
fn memory_stays_bounded() {
    let empty = tempfile::tempdir().unwrap();
    for (variant, pieces, gigabytes) in [(&Variant::INTERNATIONAL, 6, 2), (&Variant::ENGLISH, 8, 8)]
    {
        let bytes = Build::plan(variant, pieces, empty.path(), Settings::new(16)).memory_bytes();
        assert!(bytes <= gigabytes * 1_000_000_000, "{} {bytes}", variant.name);
    }
}
