//! Replays a dialogue in the manual's notation.

use crate::common::Engine;

/// `> ` lines are sent and `< ` lines expected, and nothing else may be printed.
pub fn replay(transcript: &str) {
    let mut engine = Engine::start(&[]);
    let mut skipping = false;
    for step in transcript.lines().map(str::trim_start).filter(|step| !step.is_empty()) {
        match step.split_at(2) {
            ("> ", line) => engine.send(line),
            ("< ", "...") => skipping = true,
            ("< ", pattern) => {
                let mut line = engine.line();
                // Nothing follows the end of a search, so to skip it would only be to hang.
                let is_last = |line: &str| line.starts_with("bestmove") || line.starts_with("done");
                while skipping && !fits(pattern, &line) && !is_last(&line) {
                    line = engine.line();
                }
                assert!(fits(pattern, &line), "wanted {pattern:?}, got {line:?} in\n{transcript}");
                skipping = false;
            }
            _ => panic!("{step:?} is neither sent nor received"),
        }
    }
    let (rest, status) = engine.close();
    assert!(status.success() && (skipping || rest.is_empty()), "{rest:?} after\n{transcript}");
}

/// A word that ends in `*` fits any word that starts as it does, and `...` fits the rest.
fn fits(pattern: &str, line: &str) -> bool {
    let mut words = line.split(' ');
    for wanted in pattern.split(' ') {
        let fits = match wanted.strip_suffix('*') {
            _ if wanted == "..." => return true,
            Some(start) => words.next().is_some_and(|word| word.starts_with(start)),
            None => words.next() == Some(wanted),
        };
        if !fits {
            return false;
        }
    }
    words.next().is_none()
}

#[test]
#[should_panic(expected = "wanted")]
fn a_wrong_line_fails() {
    replay("> query p1turn\n< response * *");
}

#[test]
#[should_panic(expected = "after")]
fn an_extra_line_fails() {
    replay("> query p1turn");
}
