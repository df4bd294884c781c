//! `damier tune`, on an option whose best value is known.

use super::Folder;

const TUNE: &str = "tune --game english --nodes 300 --engine option.Hash=1 --max-moves 60 \
                    --resign 2,200 --parameters skill.csv --folder run";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("skill.csv", "Skill, int, 4, 1, 10, 3, 0.1\r\n");
    folder
}

#[test]
fn shards_tune_together_and_a_finished_run_plays_no_more() {
    let folder = folder();
    let half = folder.run(&format!("{TUNE} --games 24 --shard 2/2"), &[]);
    assert!(half.stdout.contains("games 12 of 24"), "{}{}", half.stdout, half.stderr);
    let whole = folder.run(&format!("{TUNE} --games 24 --shard 1/2"), &[]).stdout;
    assert!(whole.contains("games 24 of 24"), "{whole}");
    let skill: u8 = whole.trim().rsplit_once("option.Skill=").unwrap().1.parse().unwrap();
    assert!(skill > 5, "{whole}");

    assert_eq!(folder.run(&format!("{TUNE} --games 24"), &[]).stdout, whole);
    assert_eq!(folder.read("run/1-of-1.spsa"), "");
    let other = folder.run(&format!("{TUNE} --games 24 --seed 2"), &[]);
    assert!(other.status == Some(1) && other.stderr.contains("other settings"), "{}", other.stderr);
}
