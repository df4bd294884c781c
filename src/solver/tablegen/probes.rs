//! Probes that are listed first and read later.
//!
//! The cache is far larger than the processor's own, so nearly every read waits for memory. Listing
//! a probe starts that load, and many loads are then under way at once.

use arrayvec::ArrayVec;

use super::cache::Prober;
use crate::cpu::Cpu;
use crate::games::draughts::endgame::{Value, final_value, fresh, without_moves};
use crate::games::draughts::{Move, Moves, Position, Rules};
use crate::types::Game;

/// A move that restarts the clock, and where the cache keeps the position that it leads to.
#[derive(Clone, Copy)]
pub struct Probe {
    mv: Move,
    index: u64,
}

/// The most probes that one position adds to a list.
pub const MAX_PROBES: usize = 128;

/// Whoever adds a position's probes leaves room for [`MAX_PROBES`] first.
pub type Probes = ArrayVec<Probe, { 2 * MAX_PROBES }>;

impl<R: Rules<Word = u64>, C: Cpu> Prober<'_, R, C> {
    #[inline(always)]
    pub fn list(&self, mv: Move, index: u64, probes: &mut Probes) {
        self.cache.prefetch(index);
        probes.push(Probe { mv, index });
    }

    /// Lists the captures of a position with a fresh clock, and gives the best value of those that
    /// need no probe.
    #[inline(never)]
    pub fn list_captures(&self, position: &Position, probes: &mut Probes) -> Option<Value> {
        self.cpu.run(
            #[inline(always)]
            || {
                let variant = self.game.variant();
                if position.enemy().is_single() {
                    return Some(without_moves(variant).before_restart());
                }
                if variant.ending_plies_left(position).is_some() {
                    return self.best_move_value(position, true);
                }
                if let Some(best) = self.list_king_captures(position, probes) {
                    return Some(best);
                }
                let (mut moves, mut best) = (Moves::default(), Value::LOST);
                self.game.generate(position, &mut moves);
                if moves.is_empty() || moves.len() > MAX_PROBES {
                    return self.best_move_value(position, true);
                }
                for &mv in moves.iter() {
                    let child = fresh(&self.game.play(position, mv));
                    if let Some(value) = final_value(variant, &child) {
                        best = best.max(value.before_restart());
                    } else {
                        let (material, ranks) = self.locate(&child);
                        self.list(mv, self.cache.index(material, ranks), probes);
                    }
                }
                Some(best)
            },
        )
    }

    /// The greatest of `best` and the values of a position's listed moves.
    #[inline(always)]
    pub fn read(&self, position: &Position, probes: &[Probe], mut best: Value) -> Option<Value> {
        for &Probe { mv, index } in probes {
            if best == Value::BEST {
                break;
            }
            let value = self.cache.value(index, false, || self.work_out_after(position, mv))?;
            best = best.max(value.before_restart());
        }
        Some(best)
    }

    #[inline(never)]
    fn work_out_after(&self, position: &Position, mv: Move) -> Option<Value> {
        self.cpu.run(
            #[inline(always)]
            || {
                let child = fresh(&self.game.play(position, mv));
                let (material, ranks) = self.locate(&child);
                self.work_out(&child, material, ranks, false)
            },
        )
    }

    /// The value of a position with a fresh clock, in which the mover must capture.
    #[inline(never)]
    pub fn capture_value(&self, position: &Position) -> Option<Value> {
        let mut probes = Probes::new();
        let best = self.list_captures(position, &mut probes)?;
        self.read(position, &probes, best)
    }
}
