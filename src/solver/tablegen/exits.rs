//! The moves that leave a placing of the men: their steps and crownings, and all captures.
//!
//! Every position is set up as its mover sees the board, so the mover is always the first side.

use std::ops::Range;

use super::cache::Prober;
use super::jumps::threatened;
use super::probes::{MAX_PROBES, Probes};
use super::slice::Layout;
use super::spread::Spread;
use crate::cpu::Cpu;
use crate::games::draughts::board::Direction;
use crate::games::draughts::endgame::{
    Material, Value, clock_plies_left, with_streaks, without_moves,
};
use crate::games::draughts::{Bitboard, Goal, Move, Position, Rules};
use crate::types::Side;

/// A placing to solve. Its values are all [`Value::UNUSED`], and its bits are clear.
pub struct Placing<'p> {
    /// The numbers of the two sides' men.
    pub men: [usize; 2],
    pub values: &'p mut [i8],
    pub captures: &'p mut [i8],
}

/// A man's move that crowns or leaves the slice. A king may stand in its way.
#[derive(Clone, Copy)]
struct FarStep {
    mv: Move,
    /// In the cache, for the first rank of the opponent's kings, and what each further rank adds.
    first_index: u64,
    stride: u64,
}

/// A position, and what is known of the moves that leave its placing.
struct Exit {
    position: Position,
    states: [usize; 2],
    must_capture: bool,
    /// The best value among the moves that have no probe listed.
    best: Value,
    probes: Range<usize>,
}

pub struct Exits<'e, R: Rules, C> {
    layout: &'e Layout,
    /// The records of the earlier waves.
    earlier: &'e [i8],
    prober: Prober<'e, R, C>,
    /// The plies of a fresh clock.
    limit: usize,
    /// Whether the clock limits the material, and so runs on when a man moves.
    counts_men: bool,
    /// Whether each far step restarts the clock, and leads to an index that the squares alone give.
    lists_steps: bool,
    far_steps: Vec<FarStep>,
    probes: Probes,
    /// The positions whose probes are yet to be read.
    waiting: Vec<Exit>,
}

impl<'e, R: Rules<Word = u64>, C: Cpu> Exits<'e, R, C> {
    pub fn new(layout: &'e Layout, earlier: &'e [i8], prober: Prober<'e, R, C>) -> Self {
        // Any squares will do: the limits depend on the material alone.
        let mut free = layout.variant.board.rows(1, 7).squares();
        let [men, kings, other_men, other_kings] =
            (layout.pair.0).map(|count| free.by_ref().take(count.into()).collect::<Bitboard>());
        let pieces = [men | kings, other_men | other_kings];
        let sample = Position::new(Side::First, pieces, kings | other_kings);
        let limit = clock_plies_left(layout.variant, &sample);
        let counts_men = layout.variant.ending_plies_left(&sample).is_some();
        let lists_steps = !(counts_men || layout.variant.limits_king_moves)
            && layout.variant.goal != Goal::FirstKing;
        let (far_steps, probes, waiting) = (Vec::new(), Probes::new(), Vec::new());
        Self { layout, earlier, prober, limit, counts_men, lists_steps, far_steps, probes, waiting }
    }

    /// `None` if a probe fails.
    pub fn solve(&mut self, mut placing: Placing, spread: &mut Spread) -> Option<()> {
        let (layout, cpu) = (self.layout, self.prober.cpu);
        let sets = [0, 1].map(|side| layout.men[side].sets[placing.men[side]]);
        let turned = sets.map(|set| layout.variant.board.turn(set));
        if sets[0].intersects(turned[1]) {
            return Some(());
        }
        spread.start([sets[0] | turned[1], sets[1] | turned[0]]);
        for side in 0..layout.halves {
            let men = [sets[side], turned[side ^ 1]];
            cpu.run(
                #[inline(always)]
                || {
                    self.take_near_steps(side, men, &mut placing);
                    self.evaluate_all(side, men, &mut placing, spread)
                },
            )?;
        }
        spread.run(cpu, placing.values, self.limit);
        Some(())
    }

    /// Gives each position the best of the steps that stay in the slice, and lists the others.
    #[inline(always)]
    fn take_near_steps(&mut self, side: usize, [own, enemy]: [Bitboard; 2], placing: &mut Placing) {
        let (layout, limit) = (self.layout, self.limit);
        let (board, forward) = (&layout.variant.board, Direction::forward(Side::First));
        self.far_steps.clear();
        for from in own.squares() {
            let reach = forward[0].ahead(Bitboard::of(from)) | forward[1].ahead(Bitboard::of(from));
            for to in (reach & board.squares & !(own | enemy)).squares() {
                let moved = own ^ Bitboard::of(from) ^ Bitboard::of(to);
                let rank = self.prober.tables.ranks().of(0, moved).0;
                let number = rank.checked_sub(layout.men[side].first_rank);
                let Some(number) = number.filter(|_| !board.crowns(Side::First, to)) else {
                    let mv = Move::quiet(from, to);
                    self.far_steps.push(FarStep { mv, first_index: 0, stride: 0 });
                    continue;
                };
                let mut men = placing.men;
                men[side] = number as usize;
                let start = layout.record_start(men) + (side ^ 1) * layout.size;
                let children = &self.earlier[start..][..layout.size];
                let values = &mut placing.values[side * layout.size..][..layout.size];
                if self.counts_men {
                    improve(layout, side, values, children, |child| child.before_tick(limit));
                } else {
                    improve(layout, side, values, children, Value::before_restart);
                }
            }
        }
    }

    #[inline(always)]
    fn evaluate_all(
        &mut self,
        side: usize,
        men: [Bitboard; 2],
        placing: &mut Placing,
        spread: &mut Spread,
    ) -> Option<()> {
        let (layout, variant) = (self.layout, self.prober.game.variant());
        let (own, enemy) = (&layout.kings[side], &layout.kings[side ^ 1]);
        // The mover's kings vary slowest, so that its captures differ little from one to the next.
        for own_state in 0..own.states() {
            let (own_rank, own_streak) = own.split(own_state);
            let own_kings = own.sets[own_rank];
            let is_blocked = own_kings.intersects(men[0] | men[1]);
            // One look at the mover's pieces rules out a capture for most of the opponent's kings.
            let threatened = if is_blocked || enemy.states() == 1 {
                variant.board.squares
            } else {
                let empty = variant.board.squares & !(men[0] | men[1] | own_kings);
                threatened(variant, men[0], own_kings, empty)
            };
            if self.lists_steps && !is_blocked {
                self.locate_far_steps(men, own_kings, enemy.count as u8);
            }
            for enemy_state in 0..enemy.states() {
                let cell = layout.cell(side, own_state, enemy_state);
                let (enemy_rank, enemy_streak) = enemy.split(enemy_state);
                let enemy_kings = enemy.turned[enemy_rank];
                if is_blocked | enemy_kings.intersects(men[0] | men[1] | own_kings) {
                    placing.values[cell] = Value::UNUSED.0;
                    continue;
                }
                let pieces = [men[0] | own_kings, men[1] | enemy_kings];
                let mut position = Position::new(Side::First, pieces, own_kings | enemy_kings);
                if variant.limits_king_moves {
                    position = with_streaks(position, [own_streak, enemy_streak]);
                }
                let start = self.probes.len();
                let must_capture = threatened.intersects(pieces[1])
                    && self.prober.game.has_capture(&position, Side::First);
                let best = if must_capture {
                    placing.captures[cell / 8] |= 1 << (cell % 8);
                    self.prober.list_captures(&position, &mut self.probes)?
                } else {
                    self.take_far_steps(&position, enemy_rank, Value(placing.values[cell]))?
                };
                let (states, probes) = ([own_state, enemy_state], start..self.probes.len());
                let exit = Exit { position, states, must_capture, best, probes };
                if exit.probes.is_empty() {
                    self.finish(side, &exit, best, placing, spread);
                } else {
                    self.waiting.push(exit);
                    if self.probes.len() > MAX_PROBES {
                        self.finish_waiting(side, placing, spread)?;
                    }
                }
            }
        }
        self.finish_waiting(side, placing, spread)
    }

    /// Finds where each far step leads in the cache, for every placing of the opponent's kings.
    #[inline(always)]
    fn locate_far_steps(&mut self, [own, enemy]: [Bitboard; 2], kings: Bitboard, enemy_kings: u8) {
        let (prober, last_row) =
            (&self.prober, self.layout.variant.board.crowning_row(Side::First));
        for step in self.far_steps.iter_mut().filter(|step| !kings.contains(step.mv.to())) {
            let (from, to) = (Bitboard::of(step.mv.from()), Bitboard::of(step.mv.to()));
            let (own, kings) = (own ^ from | to & !last_row, kings | to & last_row);
            let material = Material([
                enemy.count() as u8,
                enemy_kings,
                own.count() as u8,
                kings.count() as u8,
            ]);
            let mut ranks = [prober.rank(2, enemy), 0, prober.rank(0, own), prober.rank(1, kings)];
            step.first_index = prober.cache.index(material, ranks);
            ranks[1] = 1;
            step.stride = prober.cache.index(material, ranks) - step.first_index;
        }
    }

    /// The greatest of `best` and the values of the far steps, but for those that it lists.
    #[inline(always)]
    fn take_far_steps(
        &mut self,
        position: &Position,
        enemy_rank: usize,
        mut best: Value,
    ) -> Option<Value> {
        for &FarStep { mv, first_index, stride } in &self.far_steps {
            if best == Value::BEST || position.occupied().contains(mv.to()) {
                continue;
            }
            if self.lists_steps {
                self.prober.list(mv, first_index + enemy_rank as u64 * stride, &mut self.probes);
            } else if self.counts_men {
                best = best.max(self.prober.move_value(position, mv, true)?);
            } else {
                best = best.max(self.prober.restart_value(position, mv)?);
            }
        }
        Some(best)
    }

    #[inline(always)]
    fn finish_waiting(
        &mut self,
        side: usize,
        placing: &mut Placing,
        spread: &mut Spread,
    ) -> Option<()> {
        for exit in &self.waiting {
            let probes = &self.probes[exit.probes.clone()];
            let best = self.prober.read(&exit.position, probes, exit.best)?;
            self.finish(side, exit, best, placing, spread);
        }
        self.waiting.clear();
        self.probes.clear();
        Some(())
    }

    /// Records the value of a position's best exit, and opens it to its kings' moves.
    #[inline(always)]
    fn finish(
        &self,
        side: usize,
        &Exit { ref position, states, must_capture, .. }: &Exit,
        mut best: Value,
        placing: &mut Placing,
        spread: &mut Spread,
    ) {
        let variant = self.prober.game.variant();
        let is_open = !must_capture
            && best != Value::BEST
            && spread.open(side, states, variant.empty(position));
        if best == Value::UNUSED {
            best = if is_open { Value::LOST } else { without_moves(variant) };
        }
        placing.values[self.layout.cell(side, states[0], states[1])] = best.0;
        spread.note(side, states, best, is_open);
    }
}

/// Raises each value to that of one step, which leaves the kings where they are. A king in its way
/// makes the child unused. The step ends the mover's streak, so all its streaks share the children.
#[inline(always)]
fn improve(
    layout: &Layout,
    side: usize,
    values: &mut [i8],
    children: &[i8],
    before: impl Fn(Value) -> Value,
) {
    let streaks = layout.kings[side].streaks;
    let period = if side == 0 || streaks == 1 { layout.size } else { layout.kings[1].states() };
    let length = if streaks == 1 { period } else { period / streaks };
    for (values, children) in values.chunks_mut(period).zip(children.chunks(period)) {
        for values in values.chunks_mut(length) {
            for (value, &child) in values.iter_mut().zip(children) {
                let step = if child == Value::UNUSED.0 { child } else { before(Value(child)).0 };
                *value = step.max(*value);
            }
        }
    }
}
