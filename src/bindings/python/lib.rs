//! Damier as a Python module: the native half of the package in `damier/`.
//!
//! `Board`, `Move` and `Score` are what users hold, so their docs are docstrings. The rest is
//! wrapped by the package, and `damier/_native.pyi` has the types of all.

mod board;
mod encoding;
mod engine;
mod errors;
mod limits;
mod move_list;
mod moves;
mod options;
mod reader;
mod review;
mod score;
mod selfplay;

mod task;
mod tree;
mod values;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use damier::{GameType, OwnCommand};
use pyo3::prelude::*;

/// The games that have a name of their own. Others are named by their numbers, as `mnk-6-7-4` is.
#[pyfunction]
fn games() -> Vec<String> {
    GameType::all().map(|game| game.to_string()).collect()
}

/// Runs the `damier` command, and gives its exit status. `python script` starts it again, and `code`
/// is this module's file.
#[pyfunction]
fn run_command_line(
    py: Python,
    arguments: Vec<OsString>,
    python: PathBuf,
    script: OsString,
    code: PathBuf,
) -> u8 {
    let own = OwnCommand { program: python, arguments: vec![script], code };
    let status = py.detach(|| damier::run_command_line_with(arguments, own));
    // Python's exit does not flush Rust's buffer.
    let _ = std::io::stdout().flush();
    status
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::board::Board;
    #[pymodule_export]
    use super::encoding::{action_count, legal_actions, observation, observation_shape};
    #[pymodule_export]
    use super::engine::Engine;
    #[pymodule_export]
    use super::moves::Move;
    #[pymodule_export]
    use super::reader::Reader;
    #[pymodule_export]
    use super::score::Score;
    #[pymodule_export]
    use super::selfplay::read_selfplay;
    #[pymodule_export]
    use super::task::Task;
    #[pymodule_export]
    use super::tree::Tree;
    #[pymodule_export]
    use super::{games, run_command_line};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
