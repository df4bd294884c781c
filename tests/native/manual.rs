//! `protocol.md` says what the program does.

use crate::common::lines;
use crate::transcript::replay;

const MANUAL: &str = include_str!("../../protocol.md");

#[test]
fn every_transcript_replays() {
    let blocks: Vec<_> = MANUAL.split("```transcript").skip(1).collect();
    assert!(blocks.len() >= 9);
    blocks.iter().for_each(|block| replay(block.split_once("```").unwrap().0));
}

#[test]
fn every_option_is_listed_with_its_default() {
    let greeting = lines(&[], "ugi");
    let options: Vec<_> = greeting.iter().filter_map(|l| l.strip_prefix("option name ")).collect();
    assert!(!options.is_empty());
    for option in options {
        let words: Vec<_> = option.split(' ').collect();
        let row = match words[..] {
            [name, "type", "spin", "default", default, ..] => format!("| `{name}` | {default} |"),
            _ => format!("| `{}` |", words[0]),
        };
        assert!(MANUAL.contains(&row), "no row {row}");
    }
}

#[test]
fn every_command_in_the_help_is_in_the_grammar_and_its_example_works() {
    let help = lines(&[], "help");
    let column = help[0].find("Example").unwrap();
    for row in &help[1..] {
        let name = row.split(' ').next().unwrap();
        assert!(MANUAL.contains(&format!("\"{name}\"")), "{name}");
        let before = if name == "undo" { "32-28\n" } else { "" };
        let said = lines(&[], format!("{before}{}\nquit", &row[column..]));
        assert!(!said.iter().any(|line| line.contains("error")), "{row}: {said:?}");
    }
}
