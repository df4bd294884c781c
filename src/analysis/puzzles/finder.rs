//! Goes through the main line of a game, and makes a record of each puzzle in it.

use super::solution::{self, Solution};
use super::{Puzzle, unique};
use crate::analysis::analyser::{Analyser, ReviewError};
use crate::analysis::tactics::is_capture;
use crate::engine::{Engine, Limits, NAME};
use crate::pdn::{GameTree, Note};
use crate::position::{Move, Position};
use crate::types::{GameResult, Side};

/// A diagram that comes sooner after a side's last puzzle looks so like it that it shows the answer.
const MIN_PLIES_APART: usize = 12;

/// Finds the [`Puzzle`]s in a game's main line, one position at each [`step`](Self::step).
///
/// ```
/// use damier::{Engine, Limits, PdnReader, PuzzleFinder};
///
/// let text = "1. 32-28 18-23 2. 37-32 12-18 *";
/// let game = PdnReader::new(text.as_bytes()).next().expect("there is a game")?;
/// let mut engine = Engine::for_game(game.game_type());
/// let puzzles = PuzzleFinder::new(&game).run(&mut engine, &Limits::default().nodes(50_000))?;
/// assert_eq!(puzzles[0].solution[0].to_string(), "23-29");
/// assert!(puzzles[0].was_missed && puzzles[0].record.tag("Difficulty").is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleFinder {
    game: GameTree,
    moves: Vec<Move>,
    /// How many positions have been looked at, and the next one.
    done: usize,
    position: Position,
    missed_by: Option<Vec<Side>>,
    /// For each side, the first ply at which it may have another puzzle.
    next_plies: [usize; 2],
    /// The first moves of the solutions so far. A chance that stays for many moves is one puzzle.
    answers: Vec<Move>,
}

impl PuzzleFinder {
    /// A finder at the start of a game.
    pub fn new(game: &GameTree) -> Self {
        Self {
            game: game.clone(),
            moves: game.main_line().map(|(_, mv)| mv).collect(),
            done: 0,
            position: game.position(game.root()),
            missed_by: None,
            next_plies: [0; 2],
            answers: Vec::new(),
        }
    }

    /// Finds only the wins that these sides had, and did not play.
    pub fn missed_by(self, sides: &[Side]) -> Self {
        Self { missed_by: Some(sides.to_vec()), ..self }
    }

    /// The positions that have been looked at, and all of them.
    pub fn progress(&self) -> (usize, usize) {
        (self.done, self.moves.len() + 1)
    }

    /// Whether no step is left.
    pub fn is_done(&self) -> bool {
        self.done > self.moves.len()
    }

    /// Looks at one more position. It gets a short search, and only a candidate gets searches with
    /// these limits or larger ones. After an error nothing has changed.
    pub fn step(
        &mut self,
        engine: &mut Engine,
        limits: &Limits,
    ) -> Result<Option<Puzzle>, ReviewError> {
        if self.is_done() {
            return Ok(None);
        } else if self.done == 0 {
            engine.new_game();
        }
        let puzzle = self.puzzle(&mut Analyser::new(engine, limits, &self.position)?)?;
        if let Some(Puzzle { solution, .. }) = &puzzle {
            self.next_plies[self.position.side_to_move().index()] =
                self.done + solution.len().max(MIN_PLIES_APART);
            self.answers.push(solution[0]);
        }
        if let Some(&mv) = self.moves.get(self.done) {
            self.position.play(mv)?;
        }
        self.done += 1;
        Ok(puzzle)
    }

    /// Takes all the steps that are left.
    pub fn run(
        &mut self,
        engine: &mut Engine,
        limits: &Limits,
    ) -> Result<Vec<Puzzle>, ReviewError> {
        let mut puzzles = Vec::new();
        while !self.is_done() {
            puzzles.extend(self.step(engine, limits)?);
        }
        Ok(puzzles)
    }

    fn puzzle(&self, analyser: &mut Analyser) -> Result<Option<Puzzle>, ReviewError> {
        let solver = self.position.side_to_move();
        let is_wanted = self.missed_by.as_ref().is_none_or(|sides| sides.contains(&solver));
        if !is_wanted || self.done < self.next_plies[solver.index()] {
            return Ok(None);
        }
        // The solver sees a diagram, and no history with its repetitions and counts.
        let position =
            Position::starting_at(self.game.game_type(), self.position.fen().as_deref())?;
        if position.ending().is_some() || position.legal_moves().len() < 2 {
            return Ok(None);
        }
        let Some(win) = unique::only_win(analyser, &position, |mv| self.may_be_answer(mv))? else {
            return Ok(None);
        };
        let Some(solution) = solution::follow(analyser, &position, win)? else { return Ok(None) };
        Ok(Some(Puzzle {
            record: self.record(&position, &solution)?,
            difficulty: solution.difficulty(&position),
            was_missed: self.is_missed(solution.moves[0]),
            solution: solution.moves,
            ply: self.done,
            position,
        }))
    }

    fn may_be_answer(&self, mv: Move) -> bool {
        let is_recapture = is_capture(mv) && self.position.last_move().is_some_and(is_capture);
        !is_recapture
            && !self.answers.contains(&mv)
            && (self.missed_by.is_none() || self.is_missed(mv))
    }

    fn is_missed(&self, mv: Move) -> bool {
        self.moves.get(self.done).is_some_and(|&played| played != mv)
    }

    fn record(&self, start: &Position, solution: &Solution) -> Result<GameTree, ReviewError> {
        let (mut record, solver) = (GameTree::new(start), start.side_to_move());
        for name in ["Event", "Site", "Date", "Round"] {
            if let Some(value) = self.game.tag(name) {
                record.set_tag(name, value);
            }
        }
        for side in Side::BOTH {
            if let Some(name) = self.game.player(side) {
                record.set_player(side, name);
            }
        }
        record.set_result(Some(GameResult::win(solver)));
        record.set_tag("Difficulty", solution.difficulty(start).name());
        record.set_tag("Annotator", NAME);

        let (root, side) = (record.root(), record.naming().side_name(solver));
        let number = (self.game.first_ply() + self.done) / 2 + 1;
        let task = format!("{side} to play and win. Move {number} of the game.");
        record.notes_mut(root).push(Note::Comment(task));
        record.add_line(root, &solution.moves)?;
        let nodes = Vec::from_iter(record.main_line().map(|(node, _)| node));
        record.notes_mut(nodes[0]).push(Note::Mark("!".into()));
        if let Some(ply) = solution.first_free_choice {
            record.notes_mut(nodes[ply]).push(Note::Comment("For example.".into()));
        }
        Ok(record)
    }
}
