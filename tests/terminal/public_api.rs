//! The full-screen boards prove that the public API is enough for a GUI, so they may use no more.

use std::fs;
use std::path::{Path, PathBuf};

const BOARDS: [&str; 4] = ["play", "study", "screen", "game_file.rs"];
/// What they may name beside the root's exports: each other, the system, and the breaking of lines.
const ALLOWED: [&str; 3] = ["terminal::", "os::", "text::wrap;"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The private modules that some source reaches into. An export has no path of its own.
fn private_paths(source: &str) -> Vec<&str> {
    let is_private = |path: &&str| {
        let first = path.split("::").next().unwrap_or_default().trim();
        let is_module = src().join(first).is_dir() || src().join(format!("{first}.rs")).is_file();
        is_module
            && first.starts_with(char::is_lowercase)
            && !ALLOWED.iter().any(|allowed| path.trim().starts_with(allowed))
    };
    let mut paths = Vec::new();
    for rest in source.split("crate::").skip(1) {
        match rest.strip_prefix('{') {
            Some(group) => paths.extend(group.split(';').next().unwrap().split([',', '}'])),
            None => paths.push(rest.lines().next().unwrap_or_default()),
        }
    }
    paths.extend(source.matches("super::super::"));
    paths.into_iter().filter(|path| is_private(path) || path.starts_with("super")).collect()
}

#[test]
fn the_boards_import_only_what_the_library_exports() {
    let sample =
        "use crate::pdn::Skim;\nuse crate::{Board, engine::Session, date};\nuse crate::os::files;";
    assert_eq!(private_paths(sample), ["pdn::Skim;", " engine::Session"]);
    for path in BOARDS.iter().flat_map(|board| sources(&src().join("terminal").join(board))) {
        let source = fs::read_to_string(&path).unwrap();
        assert_eq!(private_paths(&source), [""; 0], "{}", path.display());
    }
}
