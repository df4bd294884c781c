//! The game that is studied, and solving on it.

use damier::{Answer, Attempt, Board, BoardError, Diagram, EndReason, GameTree, Move, Pick, notes};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::editing::{Edit, Step};
use crate::gesture::Gesture;
use crate::record::{self, Place};
use crate::view::{BoardView, ListedMove, result_words};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    Look,
    /// Without a node, an exercise is opened for solving.
    Open {
        pdn: String,
        node: Option<usize>,
    },
    OpenPlace {
        place: Place,
        ply: Option<usize>,
    },
    Gesture(Gesture),
    Go(Step),
    Edit(Edit),
    Solve,
    /// Asks for a better move than the one after so many moves of the main line.
    Guess(usize),
    Try {
        id: String,
        is_as_good: bool,
    },
    Reply,
    Hint,
    Restart,
    Reveal,
}

/// A solver's move that is not the record's. The engine must say whether it is as good.
#[derive(Clone, Serialize)]
struct Question {
    id: String,
    solution: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Solving {
    solver: usize,
    is_solved: bool,
    was_helped: bool,
    /// What the record says before the first move.
    task: String,
    question: Option<Question>,
    /// What became of the last move.
    verdict: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StudyView {
    #[serde(flatten)]
    board: BoardView,
    moves: Vec<ListedMove>,
    current: usize,
    pdn: String,
    title: String,
    details: String,
    tags: Vec<(String, String)>,
    comment: String,
    outcome: Option<String>,
    /// The moves with which the line goes on.
    ahead: Vec<String>,
    /// Differs whenever the main line does.
    main_line: String,
    main_ply: usize,
    solving: Option<Solving>,
}

pub struct Study {
    pub board: Board,
    attempt: Option<Attempt>,
    choices: Vec<Move>,
    question: Option<Question>,
    verdict: Option<String>,
}

impl Study {
    pub fn new(game: GameTree) -> Self {
        let board = Board::new(game);
        Self { board, attempt: None, choices: Vec::new(), question: None, verdict: None }
    }

    pub fn act(&mut self, action: Action) -> Result<()> {
        if !matches!(action, Action::Look) {
            (self.choices, self.question, self.verdict) = (Vec::new(), None, None);
        }
        let board = &mut self.board;
        match (action, &mut self.attempt) {
            (Action::Look, _) => {}
            (Action::Open { pdn, node }, _) => self.open(record::read(&pdn)?, node)?,
            (Action::OpenPlace { place, ply }, _) => {
                let last = place.position()?;
                self.open(GameTree::new(&last), Some(ply.unwrap_or(last.plies())))?;
            }
            (Action::Gesture(gesture), _) => match gesture.apply(board)? {
                Pick::Pending => {}
                Pick::Move(mv) => self.make_move(mv)?,
                Pick::Ambiguous(moves) => self.choices = moves,
            },
            (Action::Solve, _) => self.attempt = Some(Attempt::start(board)),
            (Action::Guess(ply), _) => {
                Step::Ply(ply).apply(board)?;
                self.attempt = Some(Attempt::guess_better(board));
            }
            (Action::Try { id, is_as_good }, _) => {
                let mv = board.position().parse_move(&id)?;
                self.try_move(mv, is_as_good)?;
            }
            (Action::Reply, Some(attempt)) => _ = attempt.reply(board),
            (Action::Hint, Some(attempt)) => _ = attempt.hint(board),
            (Action::Restart, Some(attempt)) => attempt.restart(board),
            (Action::Reveal, Some(attempt)) => {
                attempt.expected(board).map(|mv| board.play(mv)).transpose()?;
                self.attempt = None;
            }
            (Action::Reply | Action::Hint | Action::Restart | Action::Reveal, None) => {}
            (Action::Go(step), _) => {
                step.apply(board)?;
                self.attempt = None;
            }
            (Action::Edit(edit), _) => {
                edit.apply(board)?;
                self.attempt = None;
            }
        }
        Ok(())
    }

    fn open(&mut self, game: GameTree, node: Option<usize>) -> Result<()> {
        if game.game_type().is_simultaneous() {
            return Err(BoardError::NoBoard.into());
        }
        *self = Self::new(game);
        let game = self.board.game();
        match node {
            Some(index) => self.board.go_to(record::node_at(game, index).unwrap_or(game.root())),
            None if Attempt::is_exercise(game) && game.next(game.root()).is_some() => {
                self.attempt = Some(Attempt::start(&mut self.board));
            }
            None => {}
        }
        Ok(())
    }

    fn make_move(&mut self, mv: Move) -> Result<()> {
        let board = &self.board;
        let unsolved = self.attempt.as_ref().filter(|attempt| !attempt.is_solved(board));
        let Some(expected) = unsolved.and_then(|attempt| attempt.expected(board)) else {
            self.attempt = None;
            return Ok(self.board.play(mv)?);
        };
        if mv == expected {
            return self.try_move(mv, false);
        }
        let game = board.game();
        let first = game.children(board.node()).find(|&node| game.move_to(node) == Some(expected));
        let rest = first.into_iter().flat_map(|node| game.line_after(node)).map(|(_, mv)| mv);
        let solution = record::move_texts([expected].into_iter().chain(rest));
        self.question = Some(Question { id: mv.to_string(), solution });
        Ok(())
    }

    fn try_move(&mut self, mv: Move, is_as_good: bool) -> Result<()> {
        let Some(attempt) = &mut self.attempt else { return Ok(()) };
        let text = self.board.naming().move_text(mv);
        self.verdict = Some(match attempt.try_move(&mut self.board, mv, is_as_good)? {
            Answer::Right | Answer::Solved => format!("{text} is right."),
            Answer::AsGood => format!("{text} is as good as the move of the solution."),
            Answer::Wrong => format!("{text} is not it. Try again."),
        });
        Ok(())
    }

    /// The position as SVG, with the last move.
    pub fn picture(&self, is_flipped: bool) -> String {
        let (board, white) = (&self.board, self.board.naming().white());
        let last = board.position().last_move().map_or(Vec::new(), Move::path);
        let diagram = Diagram::of_node(board.game(), board.node()).highlight(&last).width(800);
        diagram.bottom(if is_flipped { !white } else { white }).to_string()
    }

    pub fn view(&self) -> StudyView {
        let (board, game, node) = (&self.board, self.board.game(), self.board.node());
        let unsolved = self.attempt.as_ref().filter(|attempt| !attempt.is_solved(board));
        let (moves, current, ahead) = if unsolved.is_some() {
            let moves = ListedMove::leading_to(game, node);
            let last = moves.len() - 1;
            (moves, last, Vec::new())
        } else {
            let current = record::nodes(game).iter().position(|&it| it == node).unwrap_or(0);
            let ahead = record::move_texts(game.line_after(node).map(|(_, mv)| mv));
            (ListedMove::all(game), current, ahead)
        };
        let mover = board.position().side_to_move();
        let may_move = unsolved.is_none_or(|attempt| attempt.solver() == mover);
        let start = game.position(game.root()).fen().unwrap_or_default();
        let main_moves = record::move_texts(game.main_line().map(|(_, mv)| mv));
        StudyView {
            board: BoardView::of(board, may_move, &self.choices),
            moves,
            current,
            pdn: game.to_string(),
            title: game.title(),
            details: game.details(),
            tags: game.tags().map(|(name, value)| (name.into(), value.into())).collect(),
            comment: board.comment(),
            outcome: board.position().ending().map(|ending| {
                result_words(board.naming(), ending.result(), EndReason::Rules(ending).words())
            }),
            ahead,
            main_line: format!("{start} {}", main_moves.join(" ")),
            main_ply: record::main_ply(game, node),
            solving: self.attempt.as_ref().map(|attempt| Solving {
                solver: attempt.solver().index(),
                is_solved: attempt.is_solved(board),
                was_helped: attempt.was_helped(),
                task: game.tag("Difficulty").map_or(String::new(), |difficulty| {
                    format!("{} Difficulty: {difficulty}.", notes::prose(game.notes(game.root())))
                }),
                question: self.question.clone(),
                verdict: self.verdict.clone(),
            }),
        }
    }
}
