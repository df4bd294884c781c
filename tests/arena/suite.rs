//! `damier suite`

use crate::{Folder, mock};

const LINES: &str = "# A capture, then a choice\nW:W28:B13,23 bm 28x8; id \"one; two\";\n\n\
    \"W:W46,K5:B36 am 46-41;\"\nW:W50:B1 am 50-44 50-45\n";

#[test]
fn lines_are_read_however_they_were_saved() {
    let folder = Folder::new();
    let windows = format!("\u{feff}{}", LINES.replace('\n', " \r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, spec) in
        [(LINES.as_bytes(), ""), (windows.as_bytes(), "proto=hub"), (&wide, "proto=dxp")]
    {
        folder.write("suite", bytes);
        let run = folder.run("suite suite --depth 4", &[spec]);
        assert_eq!(run.result(), "positions 3 solved 2");
        assert!(run.stdout.starts_with("1 (one; two) solved in "), "{}", run.stdout);
        assert!(run.stdout.contains("3 (line 5) failed: 50-4"), "{}", run.stdout);
    }
}

#[test]
fn the_quoted_cells_of_a_spreadsheet_are_read() {
    let folder = Folder::new();
    folder.write("suite", r#""3/3/3 x id ""one""";"bm a1, b2";"#);
    let run = folder.run("suite suite --game tictactoe --depth 1", &[&mock("plain")]);
    assert!(run.stdout.starts_with("1 (one) solved"), "{}{}", run.stdout, run.stderr);
}

#[test]
fn pdn_gives_its_set_ups_and_their_first_moves() {
    let folder = Folder::new();
    let record = |event, fen, moves| {
        format!("[Event \"{event}\"]\n[GameType \"21\"]\n[FEN \"{fen}\"]\n{moves} *\n")
    };
    let records = [
        record("A", "B:W14:B9", "1. 9x18"),
        record("B", "B:W32:B1", ""),
        record("C", "B:W14,17:B6,K29", "1. 6-10"),
    ];
    folder.write("suite.pdn", records.concat());
    let run = folder.run("suite suite.pdn --depth 4", &[""]);
    assert_eq!(run.result(), "positions 2 solved 1");
    assert!(run.stderr.contains("record 2 is left out") && run.stdout.contains(", not 6-10"));
}

#[test]
fn the_time_is_when_the_solution_came_to_stay() {
    let folder = Folder::new();
    folder.write("suite", "3/3/3 x bm b2 a1;\n");
    let body = "while read -r c _; do case $c in ugi) echo ugiok;; isready) echo readyok;; quit) exit;; \
        go) for move in b2 c1 a1 b2; do echo info depth 1 pv $move; sleep 0.2; done; sleep 2; echo bestmove b2;; esac; done";
    let run =
        folder.run("suite suite --game tictactoe --depth 1", &[&folder.script("waverer", body)]);
    let time: f64 = run.stdout.split(' ').nth(5).unwrap().parse().unwrap();
    assert!((0.4..2.8).contains(&time), "{}", run.stdout);
}

#[test]
fn a_fault_fails_only_its_own_position() {
    let folder = Folder::new();
    folder.write("suite", "3/3/3 x bm a1;\n".repeat(2));
    let run = folder.run("suite suite --game tictactoe --depth 1", &[&mock("crash-once")]);
    assert_eq!(run.result(), "positions 2 solved 1");
    assert!(run.stdout.starts_with("1 (line 1) failed by crash"));
}

#[test]
fn a_bad_line_is_named_before_the_first_search() {
    for (line, cause) in [
        ("W:W28:B1", "line 2: give a FEN, then"),
        ("W:W28:B1 bm 28-17;", "line 2: illegal move 28-17"),
        ("W:W28:B1 bm 28-22; 28-23;", "28-23 needs bm or am"),
        ("W:W28:B1 bm; id x", "no move after"),
        ("W:W58:B1 bm 28-22;", "line 2: bad FEN"),
    ] {
        let folder = Folder::new();
        folder.write("suite", format!("W:W28:B1 bm 28-22;\n{line}\n"));
        let run = folder.run("suite suite --depth 1", &[""]);
        run.fails(1, cause);
        assert_eq!(run.stdout, "");
    }
    Folder::new().run("suite absent --depth 1", &[""]).fails(1, "absent: ");
    Folder::new().run("suite absent", &[""]).fails(2, "no limit");
}

#[test]
fn a_suite_past_a_limit_is_refused() {
    let folder = Folder::new();
    folder.run("suite /dev/zero --depth 1", &[""]).fails(1, "the limit of 16 MiB");
    folder.write("suite", "3/3/3 x bm a1\n".repeat(100_001));
    let run = folder.run("suite suite --game tictactoe --depth 1", &[""]);
    run.fails(1, "the limit of 100000 positions");
}
