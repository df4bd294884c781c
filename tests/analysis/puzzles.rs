use damier::{GameTree, PdnReader, Position, Side};

use crate::{Folder, SHOT};

const PUZZLES: &str = "puzzles games.pdn --out p.pdn --nodes 50000";
/// Bea misses Black's shot, and Cas finds another. Taking back on 23 is no puzzle.
const GAMES: &str = "[White \"<b>Ann\"] [Black \"Bea\"] 1. 32-28 18-23 2. 37-32 12-18 *\n\
    [White \"Bea\"] [Black \"Cas\"] [FEN \"B:W27,29,35,39,45:B2,5,7,12,17\"] 1... 17-22 *\n\
    1. 32-28 19-23 2. 28x19 14x23 *\n";

fn puzzles(folder: &Folder, flags: &str) -> Vec<GameTree> {
    let command = format!("{PUZZLES} --force {flags}");
    folder.write("p.pdn", "");
    let (status, stdout, stderr) = folder.run(command.trim(), &[]);
    let found = Vec::from_iter(PdnReader::new(folder.read("p.pdn").as_bytes()).map(Result::unwrap));
    assert!(
        status == 0 && stdout.ends_with(&format!(" puzzles {}\n", found.len())),
        "{stdout}{stderr}"
    );
    found
}

fn answers(folder: &Folder, flags: &str) -> Vec<String> {
    let first_move = |record: &GameTree| record.main_line().next().unwrap().1.to_string();
    puzzles(folder, flags).iter().map(first_move).collect()
}

fn lead(position: &Position, side: Side) -> i32 {
    position.pieces().map(|(_, piece)| if piece.side() == Some(side) { 1 } else { -1 }).sum()
}

#[test]
fn a_shot_is_one_puzzle_however_often_it_comes_up() {
    let folder = Folder::with(&format!("[White \"<b>Ann\"] {SHOT} *\n{SHOT} *\n"));
    assert_eq!(answers(&folder, "--html p.html"), ["23-29"]);
    let sheet = folder.read("p.html");
    let (diagrams, answers) = sheet.split_once("<h1>Answers").unwrap();
    assert!(diagrams.contains("No. 1</b> Black to play") && !diagrams.contains("23-29"));
    assert!(answers.contains("1... 23-29!") && answers.contains("&lt;b&gt;Ann"));
}

#[test]
fn a_solution_goes_on_until_the_solver_is_ahead() {
    let found = puzzles(&Folder::with(GAMES), "");
    assert_eq!(found.len(), 2);
    for record in found {
        let end = record.final_position();
        let next_takes = end.legal_moves().iter().any(|mv| !mv.captures().is_empty());
        assert!(lead(&end, Side::Second) > 0 && !next_takes, "{record}");
    }
}

#[test]
fn no_diagram_shows_the_answer_to_another() {
    // The shot stays on the board for two moves.
    let waiting = "[FEN \"B:W27,29,35,39,46:B2,5,7,12,17\"] 1... 5-10 2. 46-41 *";
    assert_eq!(answers(&Folder::with(waiting), ""), ["17-22"]);

    // The second record starts in the middle of the first one's solution.
    let first = "[FEN \"W:W6,17,18,38,41:B8,14,24,34,36\"] *\n";
    let second = "[FEN \"W:W6,18,38,41:B14,17,24,34,36\"] *\n";
    assert_eq!(answers(&Folder::with(&[first, second].concat()), ""), ["17-12"]);
    assert_eq!(answers(&Folder::with(&[second, first].concat()), ""), ["6-1"]);
}

#[test]
fn a_second_win_that_is_too_long_to_see_makes_it_no_puzzle() {
    // `h2xf4` wins at once. `f2xh4` scores under half a man, and wins by the 5-piece tables.
    let folder = Folder::with("[GameType \"25\"] [FEN \"W:Wc3,f2,g7,h2:Ba3,b2,g3\"] *");
    assert_eq!(answers(&folder, ""), [""; 0]);
}

#[test]
fn puzzles_are_chosen_by_player_level_and_number() {
    let folder = Folder::with(GAMES);
    assert_eq!(answers(&folder, "--missed-by bea"), ["23-29"]);
    assert_eq!(answers(&folder, "--missed-by cas"), [""; 0]);
    assert_eq!(answers(&folder, "--count 1 --threads 2"), ["23-29"]);
    assert_eq!(answers(&folder, "--difficulty easy,hard"), ["17-22"]);
    folder.refuses(&format!("{PUZZLES} --missed-by dirk"), 1, "dirk");
    folder.refuses(&format!("{PUZZLES} --difficulty tricky"), 2, "tricky");
}
