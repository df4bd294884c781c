use crate::{Folder, SHOT};

/// Each writes the file `x`.
const COMMANDS: [&str; 6] = [
    "analyse games.pdn --depth 1 --record 2 --out x",
    "analyse games.pdn --depth 1 --record 2 --html x",
    "puzzles games.pdn --nodes 25000 --record 2 --out x",
    "puzzles games.pdn --nodes 25000 --record 2 --out p.pdn --html x",
    "sheet games.pdn --out x",
    "diagram games.pdn --out x",
];

fn folder() -> Folder {
    Folder::with("[FEN \"W:W28:B23\"] 1. 28x19 *\n\n1. 32-28 18-23 2. 37-32 *\n")
}

#[test]
fn only_its_own_unchanged_output_is_replaced_without_force() {
    for command in COMMANDS {
        let folder = folder();
        folder.succeed(command);
        folder.succeed(command);
        for text in [folder.read("x") + SHOT, SHOT.into(), "<!doctype html><p>Our club".into()] {
            folder.write("x", &text);
            folder.refuses(command, 1, "--force");
            assert_eq!(folder.read("x"), text, "{command}");
        }
        folder.succeed(&format!("{command} --force"));
        assert!(!folder.read("x").contains("Our club"), "{command}");
    }
}

#[test]
fn one_kind_of_output_does_not_replace_another() {
    for (first, second) in [(0, 2), (1, 3), (5, 4)] {
        let folder = folder();
        folder.succeed(COMMANDS[first]);
        folder.refuses(COMMANDS[second], 1, "--force");
    }
}

#[test]
fn not_even_force_replaces_the_input() {
    for command in COMMANDS {
        folder().refuses(&command.replace(" x", " ./games.pdn --force"), 2, "is the input");
    }
}

#[test]
fn an_earlier_analysis_keeps_its_name() {
    let folder = folder();
    folder.write("games-analysed.pdn", SHOT);
    folder.succeed("analyse games.pdn --depth 1");
    assert!(folder.read("games-analysed-2.pdn").contains("[%eval"));
    assert_eq!(folder.read("games-analysed.pdn"), SHOT);
}

#[cfg(unix)]
#[test]
fn stdout_holds_only_the_output() {
    for (command, start) in [(0, "[Result "), (2, "[Result "), (4, "<!doctype"), (5, "<svg")] {
        let (status, stdout, _) =
            folder().run(&COMMANDS[command].replace(" x", " /dev/stdout"), &[]);
        let end = stdout.trim_end().chars().last();
        assert!(
            status == 0 && stdout.starts_with(start) && matches!(end, Some('*' | '>')),
            "{stdout}"
        );
    }
}
