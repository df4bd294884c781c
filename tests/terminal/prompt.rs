use std::path::Path;

use tempfile::tempdir;

use crate::pty::Pty;

fn prompt(home: &Path) -> Pty {
    let mut pty = Pty::start(home, &[], &[]);
    pty.see("Type help").see("international> ");
    pty
}

impl Pty {
    /// Waits for some words, and then for a fresh prompt.
    #[track_caller]
    fn answers(&mut self, words: &str) -> &mut Self {
        self.see(words).until(|pty| pty.text().trim_end().ends_with('>'))
    }
}

#[test]
fn explains_itself_and_its_refusals() {
    let home = tempdir().unwrap();
    let mut pty = prompt(home.path());
    pty.press("help\r").answers("go depth 12");
    pty.press("positon\r").answers("did you mean position?");
    pty.press("32-28 19-23\r").answers("19-23\n");
    pty.press("33-29\r").answers("error: illegal move 33-29: a capture is compulsory: 28x19");
    assert!(pty.press("\x04").ends_well());
}

#[test]
fn draws_the_board_after_a_move_and_after_undo() {
    let home = tempdir().unwrap();
    let mut pty = prompt(home.path());
    pty.press("setoption name Game value tictactoe\r").answers("tictactoe>");
    pty.press("a1\r").answers("[X]");
    pty.press("undo\r").answers(" 1  .  .  .");
    pty.press("a1 b1 a2 b2 a3\r").answers("the first player wins");
}

#[test]
fn completes_commands_options_and_moves() {
    let home = tempdir().unwrap();
    let mut pty = prompt(home.path());
    pty.press("seto\t\tstra\t\tmina\t").see("setoption name Strategy value minasi");
    pty.press("\x1535\t").see("> 35-30");
    pty.press("\x15position startpos moves 32-28 19-23 \t").see("19-23 28x19");
}

#[test]
fn a_search_is_aligned_and_can_be_stopped() {
    let home = tempdir().unwrap();
    for stop in ["\x03", "stop\n"] {
        let mut pty = prompt(home.path());
        pty.press("go infinite\r").see("depth     score").see("\n    3 ");
        let text = pty.text();
        let mut columns = text.lines().filter_map(|line| line.find("M/s"));
        assert!(
            columns.next().is_some_and(|first| columns.all(|column| column == first)),
            "{text}"
        );
        assert!(pty.press(stop).answers("bestmove 3").press("quit\r").ends_well());
    }
}

#[test]
fn ends_when_it_is_told_to() {
    let home = tempdir().unwrap();
    assert!(!prompt(home.path()).signal(libc::SIGTERM).ends_well());
}

#[test]
fn remembers_lines_from_earlier_runs() {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("history"), include_str!("fixtures/history-1")).unwrap();
    assert!(prompt(home.path()).press("isready\r").answers("readyok").press("\x04").ends_well());
    prompt(home.path()).press("\x1b[A").see("> isready").press("\x1b[A").see("> query fen");
}

#[test]
fn takes_what_people_type() {
    let home = tempdir().unwrap();
    let mut pty = prompt(home.path());
    pty.press("1. 32-28 19-23\rundo\rundo\rredo\rfen\r").answers("B:W28,31,33,");
    pty.press("1... 19-23 2. 33-29\r").answers("a capture is compulsory");
    pty.press("redo\rhint\r").answers("Hint: 28x19");
    pty.press("game english\r").answers("english>");
    pty.press("W:W31,27,19:B17,12,5\reval\r").answers("White wins").see("1... 19-16");
    pty.press("new\rfen\r").answers("B:W21,22,");
    pty.press("hnit\r").answers("did you mean hint?");
    assert!(pty.press("exit\r").ends_well());
    let piped = crate::common::lines(&[], "fen\nexit\n1. 32-28\n");
    assert_eq!(piped.iter().filter(|line| line.starts_with(crate::common::ERROR)).count(), 3);
}

#[test]
fn loads_and_saves_without_losing_anything() {
    let home = tempdir().unwrap();
    let read = |name| std::fs::read_to_string(home.path().join(name)).unwrap();
    let text =
        "[White \"Ann\"] 1. 32-28 *\n[White \"Bea\"] [GameType \"25\"] 1. c3-d4 {Good} b6-a5 *\n";
    std::fs::write(home.path().join("club.pdn"), text).unwrap();
    let mut pty = prompt(home.path());
    pty.press("load club 3\r").answers("club.pdn has no game 3");
    pty.press("load club 2\r").answers("russian>");
    pty.press("save mine\r").answers("Saved mine.pdn");
    pty.press("undo\r").answers("[w]").press("f6-g5\r").answers("[b]");
    pty.press("\x1b[200~save mine\nsave club\x1b[201~\r").answers("Added the game to club.pdn");
    assert!(read("mine.pdn").ends_with("1. c3-d4 {Good} b6-a5 ( 1... f6-g5 ) *\n\n"));
    assert_eq!(read("club.pdn"), format!("{text}\n{}", read("mine.pdn")));
}

#[test]
fn the_engine_makes_its_move_when_asked() {
    let home = tempdir().unwrap();
    let mut pty = prompt(home.path());
    pty.press("32-28 19-23\r").answers("19-23\n");
    pty.press("\x1b[200~play\nquery p1turn\x1b[201~\r").answers("Damier plays 28x19").see("false");
    pty.press("W:W28:B23\r").answers("W:W28:B23").press("play\r").answers("first player wins");
    pty.press("play\r").answers("error: the game is over");
}

#[test]
fn lines_are_as_long_as_the_terminal_is_wide() {
    let home = tempdir().unwrap();
    let mut pty = prompt(home.path());
    pty.resize(24, 140).press("go depth 14\r").answers("bestmove");
    let longest = pty.text().lines().map(|line| line.trim_end().len()).max();
    assert!(longest.is_some_and(|longest| (100..140).contains(&longest)), "{}", pty.text());
}
