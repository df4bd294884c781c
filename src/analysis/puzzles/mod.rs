//! Puzzles as PDN, and as a `sheet` to print.

mod sheet;

pub use sheet::Sheet;

use anyhow::Result;

use crate::analysis::review::{Examiner, Puzzle};
use crate::engine::NAME;
use crate::files::FileKind;
use crate::pdn::{GameTree, Note};
use crate::position::Position;
use crate::types::{GameResult, Side};

/// A collection of games is PDN too, and must not be replaced.
pub const PUZZLE_FILE: FileKind = FileKind {
    name: "puzzles",
    fits: |start| memchr::memmem::find(start, b"[Difficulty ").is_some(),
};

/// A puzzle as a record of its own, whose moves are the solution.
pub struct Exercise {
    pub record: GameTree,
    pub puzzle: Puzzle,
}

/// The exercises in a game. It calls `step` once for each move.
pub fn find(examiner: &mut Examiner, game: GameTree, step: &dyn Fn()) -> Result<Vec<Exercise>> {
    let puzzles = examiner.puzzles(&game.final_position(), step)?;
    puzzles.into_iter().map(|puzzle| Exercise::new(&game, puzzle)).collect()
}

impl Exercise {
    fn new(game: &GameTree, puzzle: Puzzle) -> Result<Self> {
        let start = Position::starting_at(game.game_type(), puzzle.position.fen().as_deref())?;
        let (mut record, solver) = (GameTree::new(&start), start.side_to_move());
        for name in ["Event", "Site", "Date", "Round"] {
            game.tag(name).inspect(|value| record.set_tag(name, value));
        }
        for side in Side::BOTH {
            game.player(side).inspect(|name| record.set_player(side, name));
        }
        let wins = [GameResult::FirstPlayerWins, GameResult::SecondPlayerWins];
        record.set_result(Some(wins[solver.index()]));
        record.set_tag("Difficulty", puzzle.difficulty.name());
        record.set_tag("Annotator", NAME);

        let (root, naming) = (record.root(), record.naming());
        let in_game = (game.first_ply() + puzzle.position.plies()) / 2 + 1;
        let task =
            format!("{} to play and win. Move {in_game} of the game.", naming.side_name(solver));
        record.notes_mut(root).push(Note::Comment(task));
        let end = record.add_line(root, &puzzle.solution)?;
        if let Some(first) = record.next(root) {
            record.notes_mut(first).push(Note::Mark("!".into()));
        }
        if !puzzle.sequel.is_empty() {
            let sequel =
                naming.numbered(record.first_ply() + puzzle.solution.len(), &puzzle.sequel);
            record.notes_mut(end).push(Note::Comment(format!("For example {}", sequel.join(" "))));
        }
        Ok(Self { record, puzzle })
    }
}
