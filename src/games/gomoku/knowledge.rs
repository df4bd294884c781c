//! Skill at gomoku: a network for the score and the policy, and threats to narrow the search.

use std::sync::Arc;

use super::eval::{Network, Pooled};
use super::{Cells, Gomoku, MAX_CELLS, Position, Rule};
use crate::cpu::{Baseline, Cpu};
use crate::games::grid::Cell;
use crate::types::score::MAX_EVALUATION;
use crate::types::{Game, GameResult, Knowledge, Record, Score, Selectivity, Side, Square};

/// A move further than this from every stone is searched only to prove a loss.
const REACH: usize = 3;
const ROOT_MOVES: usize = 32;

/// The game as the search plays it: each position carries the network's first layer, which a move
/// updates along its four lines.
#[derive(Clone)]
pub struct SearchedGomoku {
    pub rules: Gomoku,
    pub network: Arc<Network>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchedPosition {
    pub board: Position,
    pooled: Pooled,
}

impl SearchedGomoku {
    pub fn position(&self, board: &Position) -> SearchedPosition {
        SearchedPosition { board: *board, pooled: self.network.pool(Baseline, &board.lines) }
    }
}

impl Game for SearchedGomoku {
    type Position = SearchedPosition;
    type Move = Cell;
    type Moves = Cells;

    fn start(&self) -> SearchedPosition {
        self.position(&self.rules.start())
    }

    #[inline(always)]
    fn side(&self, position: &SearchedPosition) -> Side {
        position.board.mover
    }

    fn generate(&self, position: &SearchedPosition, moves: &mut Cells) {
        self.rules.generate(&position.board, moves);
    }

    #[inline(always)]
    fn play(&self, position: &SearchedPosition, cell: Cell) -> SearchedPosition {
        let mut next = *position;
        self.network.update(&mut next.pooled, &position.board.lines, position.board.mover, cell);
        self.rules.make(&mut next.board, cell);
        next
    }

    #[inline(always)]
    fn key(&self, position: &SearchedPosition) -> u64 {
        position.board.key
    }

    fn final_outcome(&self, position: &SearchedPosition) -> GameResult {
        self.rules.final_outcome(&position.board)
    }

    #[inline(always)]
    fn has_moves(&self, position: &SearchedPosition) -> bool {
        self.rules.has_moves(&position.board)
    }
}

pub struct GomokuKnowledge;

impl Knowledge<SearchedGomoku> for GomokuKnowledge {
    const MOVE_SLOTS: usize = MAX_CELLS;
    const HAS_POLICY: bool = true;

    #[inline(always)]
    fn evaluate(&self, cpu: impl Cpu, game: &SearchedGomoku, position: &SearchedPosition) -> Score {
        let score = game.network.score(cpu, &position.pooled, position.board.mover);
        score.clamp(1 - MAX_EVALUATION, MAX_EVALUATION - 1)
    }

    #[inline(always)]
    fn policy(
        &self,
        cpu: impl Cpu,
        game: &SearchedGomoku,
        SearchedPosition { board, pooled }: &SearchedPosition,
        moves: &[Cell],
        logits: &mut [i16],
    ) {
        game.network.policy(cpu, pooled, &board.lines, board.mover, moves, logits);
    }

    #[inline(always)]
    fn forced_win(&self, game: &SearchedGomoku, position: &SearchedPosition) -> Option<usize> {
        game.rules.win_by_fours(&position.board)
    }

    #[inline(always)]
    fn move_slot(&self, _: &SearchedGomoku, _: &SearchedPosition, cell: Cell) -> usize {
        usize::from(cell)
    }

    fn selectivity(&self, _: &SearchedGomoku) -> Selectivity {
        Selectivity::Reductions
    }

    #[inline(always)]
    fn candidates(&self, game: &SearchedGomoku, position: &SearchedPosition, moves: &mut Cells) {
        let (rules, board) = (&game.rules, &position.board);
        if board.is_won() {
            return;
        } else if self.is_forced(game, position) {
            return rules.push_answers_to_four(board, moves);
        }
        rules.push_answers_to_three(board, moves);
        if moves.is_empty() {
            board.lines.for_each_near(REACH, |cell| moves.push(cell));
            if rules.rule.has_forbidden_points(board.mover) {
                moves.retain(|&mut cell| rules.allows(board, cell));
            }
        }
        if moves.is_empty() {
            rules.generate(board, moves);
        }
    }

    #[inline(always)]
    fn is_forced(&self, _: &SearchedGomoku, position: &SearchedPosition) -> bool {
        position.board.fours != [0; 2]
    }

    fn omitted_moves(
        &self,
        game: &SearchedGomoku,
        position: &SearchedPosition,
        searched: &[Cell],
        moves: &mut Cells,
    ) {
        if self.is_forced(game, position) {
            return;
        }
        // In renju a distant stone can change which points are forbidden, and so stop a fork.
        if game.rules.rule != Rule::Renju {
            game.rules.push_answers_to_three(&position.board, moves);
        }
        let is_exhaustive = !moves.is_empty();
        moves.clear();
        if !is_exhaustive {
            game.generate(position, moves);
            moves.retain(|cell| !searched.contains(cell));
        }
    }

    /// The candidates in the policy's order, or the centre of a bare board.
    fn narrow_root(
        &self,
        game: &SearchedGomoku,
        record: &Record<SearchedGomoku>,
        moves: &mut Vec<Cell>,
    ) {
        let (position, size) = (record.position(), game.rules.size);
        let mut wanted = Cells::new();
        if usize::from(position.board.empty_cells) == size.cells() {
            let centre = Square { file: size.columns as u8 / 2, rank: size.rows as u8 / 2 };
            wanted.extend(game.rules.cell_on(centre));
        } else {
            self.candidates(game, position, &mut wanted);
        }
        wanted.retain(|cell| moves.contains(cell));
        let mut logits = vec![0; wanted.len()];
        self.policy(Baseline, game, position, &wanted, &mut logits);
        let mut ranked = Vec::from_iter(logits.into_iter().zip(wanted));
        ranked.sort_unstable();
        if !ranked.is_empty() {
            *moves = ranked.into_iter().rev().take(ROOT_MOVES).map(|(_, cell)| cell).collect();
        }
    }
}
