//! A pair of games that repeats an earlier one is no new evidence.

use crate::{Folder, Run};

const ENGINES: [&str; 3] = ["name=a depth=1", "name=b depth=3", "name=c depth=2"];
const ENGLISH: &str = "--game english --each option.Hash=1 --max-moves 40 --openings book";
const TWO_OPENINGS: &str = "11-15 23-19\n9-13 22-18\n";

impl Run {
    /// The last line's Elo and margin.
    fn elo(&self) -> &str {
        self.result().split_once(" elo ").unwrap().1
    }

    fn line(&self, start: &str) -> Option<&str> {
        self.stdout.lines().find(|line| line.starts_with(start))
    }
}

#[test]
fn repeated_pairs_count_as_games_but_not_as_evidence() {
    let folder = Folder::new();
    folder.write("book", TWO_OPENINGS);
    let play = |flags: &str| folder.play(&ENGINES[..2], &format!("{ENGLISH} --sprt 0,10 {flags}"));
    let once = play("--games 4 --out out");
    assert_eq!(once.line("repeated"), None);
    for shard in 1..=3 {
        play(&format!("--games 12 --shard {shard}/3 --out {shard}")).result();
    }
    let tripled = once.score().split(' ').map(|word| match word.parse::<u32>() {
        Ok(count) => (3 * count).to_string(),
        Err(_) => word.into(),
    });
    let tripled = Vec::from_iter(tripled).join(" ");
    for run in
        [play("--games 12 --concurrency 2"), play("--games 12 --out out"), folder.merge("3 1 2")]
    {
        assert_eq!((run.score(), run.elo()), (tripled.as_str(), once.elo()));
        assert_eq!(run.line("sprt").unwrap(), once.line("sprt").unwrap());
        assert!(run.line("repeated pairs: 4 of 6;").is_some(), "{}", run.stdout);
    }
}

#[test]
fn a_repeat_is_known_however_its_opening_was_written() {
    for book in [
        "9-13 22-18 10-14\n10-14 22-18 9-13\n",
        "9-13\nW:W21-32:B1-8,10-13\n",
        // The capture is forced.
        "9-13 22-17\n9-13 22-17 13x22\n",
    ] {
        let folder = Folder::new();
        folder.write("book", book);
        let flags = "--game english --each option.Hash=1 --openings book --games 4";
        let run = folder
            .play(&["option.Strategy=minimax depth=1", "option.Strategy=minimax depth=2"], flags);
        assert!(run.line("repeated pairs: 1 of 2;").is_some(), "{book}: {}", run.stdout);
    }
}

#[test]
fn repeated_pairs_move_no_rating() {
    let folder = Folder::new();
    folder.write("book", TWO_OPENINGS);
    let [once, twice] =
        [4, 8].map(|games| folder.play(&ENGINES, &format!("{ENGLISH} --games {games}")));
    let ratings = |run: &Run| -> Vec<String> {
        let rows = run.stdout.split("\n\n").nth(1).unwrap().lines();
        rows.flat_map(|row| row.split_whitespace().skip(7)).map(String::from).collect()
    };
    assert_eq!(ratings(&twice), ratings(&once));
    assert!(twice.line("repeated pairs: 6 of 12;").is_some(), "{}", twice.stdout);
}
