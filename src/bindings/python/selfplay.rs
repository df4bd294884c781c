//! A self-play file as the bytes of arrays.

use std::path::PathBuf;

use damier::{FileError, FileFault, SelfPlayFile, SelfPlayGame};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};

use crate::encoding::{actions, observe};
use crate::errors::{OrRaise, os_error, value_error};

/// The fields of `damier.rl.SelfPlay`, each in this machine's byte order.
#[derive(Default)]
struct Columns {
    observations: Vec<u8>,
    actions: Vec<u8>,
    scores: Vec<u8>,
    results: Vec<u8>,
    is_random: Vec<u8>,
    games: Vec<u8>,
}

impl Columns {
    fn add(&mut self, number: usize, game: SelfPlayGame) -> PyResult<()> {
        let mut position = game.start;
        for ply in game.plies {
            let (mover, legal) = (position.side_to_move(), position.legal_moves());
            let action = (legal.iter().zip(actions(position.game_type(), &legal)?))
                .find_map(|(&mv, action)| (mv == ply.mv).then_some(action as i32))
                .ok_or_else(|| value_error(format!("game {number} has an illegal move")))?;
            let result =
                game.result.winner().map_or(0_i8, |side| if side == mover { 1 } else { -1 });
            observe(&position, mover, &mut self.observations);
            self.actions.extend(action.to_ne_bytes());
            self.scores.extend(ply.score.map_or(f32::NAN, |score| score as f32).to_ne_bytes());
            self.results.extend(result.to_ne_bytes());
            self.is_random.push(ply.is_random.into());
            self.games.extend((number as i32).to_ne_bytes());
            position.play(ply.mv).or_raise()?;
        }
        Ok(())
    }
}

fn exception(error: FileError) -> PyErr {
    match &error.fault {
        FileFault::Io(cause) => os_error(cause.kind(), &error),
        _ => value_error(error),
    }
}

/// The game's name, any warning, and the columns of the games from `start` up to `stop`.
#[pyfunction]
pub fn read_selfplay(
    py: Python,
    path: PathBuf,
    start: usize,
    stop: Option<usize>,
) -> PyResult<(String, Option<String>, Bound<PyTuple>)> {
    let file = py.detach(|| SelfPlayFile::read(&path)).map_err(exception)?;
    let mut columns = Columns::default();
    for (number, game) in file.games().enumerate().take(stop.unwrap_or(usize::MAX)).skip(start) {
        py.check_signals()?;
        columns.add(number, game.map_err(exception)?)?;
    }
    let Columns { observations, actions, scores, results, is_random, games } = columns;
    let columns = [observations, actions, scores, results, is_random, games];
    let columns = PyTuple::new(py, columns.map(|bytes| PyByteArray::new(py, &bytes)))?;
    Ok((file.game_type().to_string(), file.warning().map(|it| it.to_string()), columns))
}
