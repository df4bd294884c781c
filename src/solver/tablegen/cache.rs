//! The values of positions in finished tables, remembered once they are worked out.
//!
//! A probe walks a compressed block, and follows any captures. Many moves lead to one position, and
//! neighbours in a placing lead to neighbours, so the entries lie in the order of an index.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::{TableError, allocate};
use crate::cpu::{Cpu, prefetch};
use crate::games::draughts::endgame::{
    Material, Ranks, Tables, Value, clock_goes_on, final_value, fresh, strides,
};
use crate::games::draughts::{Bitboard, Draughts, Move, Moves, Position, Rules, Variant};
use crate::types::Game;

const MAX_ENTRIES: u64 = 1 << 26;
/// The lowest byte of an entry is the value, and the rest tells whose it is.
const MAX_TAG: u64 = (1 << 24) - 1;

/// Where a material's positions lie among those of all materials.
#[derive(Clone, Copy, Default)]
struct Place {
    start: u64,
    strides: [u64; 3],
}

/// All threads share it, and it stays right from one table to the next.
pub struct Cache {
    entries: Vec<AtomicU32>,
    index_bits: u32,
    /// By the material's key.
    places: Box<[Place; Material::KEYS]>,
    /// For each group, by its first square and its second, with 64 for none: its rank.
    small_ranks: Box<[[[u16; 65]; 65]; 4]>,
}

impl Cache {
    fn entries(variant: &Variant, pieces: u8) -> u64 {
        let indices: u64 =
            Material::up_to(variant, pieces).iter().map(|it| it.indices(variant)).sum();
        (indices / 64).next_power_of_two().clamp(1 << 16, MAX_ENTRIES)
    }

    pub fn memory_bytes(variant: &Variant, pieces: u8) -> u64 {
        4 * Self::entries(variant, pieces)
    }

    pub fn new(variant: &Variant, pieces: u8) -> Result<Self, TableError> {
        let count = Self::entries(variant, pieces);
        // No position has the tag of an empty entry.
        let (mut places, mut start) = (Box::new([Place::default(); Material::KEYS]), count);
        for material in Material::up_to(variant, pieces) {
            let [men, kings, enemy_men, _] = strides(material.sizes(variant), [0, 2, 1, 3]);
            places[material.key()] = Place { start, strides: [men, kings, enemy_men] };
            start += material.indices(variant);
        }
        let (ranks, mut small_ranks) = (Ranks::new(&variant.board), Box::new([[[0; 65]; 65]; 4]));
        for (group, count) in (0..4).flat_map(|group| [(group, 1), (group, 2)]) {
            for (rank, set) in (0..).zip(ranks.sets(group, count)) {
                let [first, second] = first_two(set);
                small_ranks[group][first][second] = rank;
            }
        }
        let entries = allocate(count as usize)?;
        Ok(Self { entries, index_bits: count.ilog2(), places, small_ranks })
    }

    #[inline(always)]
    pub fn index(&self, material: Material, ranks: [u64; 4]) -> u64 {
        let Place { start, strides } = self.places[material.key() % Material::KEYS];
        start + ranks[0] * strides[0] + ranks[1] * strides[1] + ranks[2] * strides[2] + ranks[3]
    }

    #[inline(always)]
    fn entry(&self, index: u64) -> &AtomicU32 {
        &self.entries[index as usize & (self.entries.len() - 1)]
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u64) {
        prefetch(self.entry(index));
    }

    /// The value at an index. A loss that was not measured is [`Value::LOST`].
    #[inline(always)]
    pub fn value(
        &self,
        index: u64,
        measures_losses: bool,
        work_out: impl FnOnce() -> Option<Value>,
    ) -> Option<Value> {
        let entry = self.entry(index);
        let (known, tag) = (entry.load(Relaxed), index >> self.index_bits);
        let value = Value(known as i8);
        if u64::from(known >> 8) == tag && !(measures_losses && value == Value::LOST) {
            return Some(value);
        }
        let value = work_out()?;
        if tag <= MAX_TAG {
            entry.store((tag as u32) << 8 | u32::from(value.0 as u8), Relaxed);
        }
        Some(value)
    }
}

#[inline(always)]
fn first_two(set: Bitboard) -> [usize; 2] {
    [set.0.trailing_zeros() as usize, (set ^ set.lowest()).0.trailing_zeros() as usize]
}

/// Probes as [`Tables`] does, but through the cache, and compiled for its rules and processor.
#[derive(Clone, Copy)]
pub struct Prober<'p, R: Rules, C> {
    pub game: Draughts<R>,
    pub cpu: C,
    pub tables: &'p Tables,
    pub cache: &'p Cache,
    /// Whether it may value captures [without the generator](super::jumps).
    pub takes_short_cuts: bool,
}

/// Evaluates `$body` with `$prober` bound to the quickest [`Prober`] of these tables.
macro_rules! with_prober {
    ($tables:expr, $cache:expr, $takes_short_cuts:expr, |$prober:ident| $body:expr) => {
        $crate::cpu::with_best_cpu!(|cpu| {
            use $crate::games::draughts::{English, International, Variant};
            let variant: &'static Variant = $tables.variant();
            let prober = super::cache::Prober {
                game: $crate::games::draughts::Draughts(variant),
                cpu,
                tables: $tables,
                cache: $cache,
                takes_short_cuts: $takes_short_cuts,
            };
            if *variant == Variant::INTERNATIONAL {
                let $prober = prober.with_rules(International);
                $body
            } else if *variant == Variant::ENGLISH {
                let $prober = prober.with_rules(English);
                $body
            } else {
                let $prober = prober;
                $body
            }
        })
    };
}
pub(super) use with_prober;

impl<'p, R: Rules<Word = u64>, C: Cpu> Prober<'p, R, C> {
    pub fn with_rules<Other: Rules>(self, rules: Other) -> Prober<'p, Other, C> {
        let Self { cpu, tables, cache, takes_short_cuts, .. } = self;
        Prober { game: Draughts(rules), cpu, tables, cache, takes_short_cuts }
    }

    /// The value of the best move of a position with a fresh clock, if it has any moves. Unless it
    /// `measures_losses`, a loss that a move leads to may come back shorter than it is.
    #[inline(never)]
    pub fn best_move_value(&self, position: &Position, measures_losses: bool) -> Option<Value> {
        self.cpu.run(
            #[inline(always)]
            || {
                let mut moves = Moves::default();
                self.game.generate(position, &mut moves);
                let mut best = Value::LOST;
                let restarts = moves.first().is_some_and(|mv| mv.is_capture())
                    && self.game.variant().ending_plies_left(position).is_none();
                for &mv in moves.iter() {
                    best = best.max(if restarts {
                        self.restart_value(position, mv)?
                    } else {
                        self.move_value(position, mv, measures_losses)?
                    });
                    if best == Value::BEST {
                        break;
                    }
                }
                Some(best)
            },
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn move_value(
        &self,
        position: &Position,
        mv: Move,
        measures_losses: bool,
    ) -> Option<Value> {
        let (variant, child) = (self.game.variant(), self.game.play(position, mv));
        if child.has_diagonal_count() {
            return self.tables.move_value(position, mv);
        }
        let limit = clock_goes_on(variant, &child);
        let value = self.value(&fresh(&child), measures_losses && limit.is_some())?;
        Some(limit.map_or(value.before_restart(), |limit| value.before_tick(limit)))
    }

    /// The same for a capture or a man's move, where no rule limits the material.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn restart_value(&self, position: &Position, mv: Move) -> Option<Value> {
        Some(self.value(&fresh(&self.game.play(position, mv)), false)?.before_restart())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&self, position: &Position, measures_losses: bool) -> Option<Value> {
        if let Some(value) = final_value(self.game.variant(), position) {
            return Some(value);
        }
        let (material, ranks) = self.locate(position);
        let work_out = || self.work_out(position, material, ranks, measures_losses);
        self.cache.value(self.cache.index(material, ranks), measures_losses, work_out)
    }

    /// As [`Ranks::of_position`], with no loop over a group of one or two.
    #[inline(always)]
    pub fn locate(&self, position: &Position) -> (Material, [u64; 4]) {
        let variant = self.game.variant();
        if variant.limits_king_moves {
            return self.tables.ranks().of_position(variant, position);
        }
        let (own, enemy, kings) = (position.own(), position.enemy(), position.all_kings());
        let sets = [own & !kings, own & kings, enemy & !kings, enemy & kings];
        let (mut counts, mut ranks) = ([0; 4], [0; 4]);
        for group in 0..4 {
            counts[group] = sets[group].count() as u8;
            ranks[group] = self.rank(group ^ (2 * position.side().index()), sets[group]);
        }
        (Material(counts), ranks)
    }

    #[inline(always)]
    pub fn rank(&self, group: usize, set: Bitboard) -> u64 {
        if set.count() > 2 {
            return self.tables.ranks().of(group, set).0;
        }
        let [first, second] = first_two(set);
        self.cache.small_ranks[group][first][second].into()
    }

    #[inline(never)]
    pub fn work_out(
        &self,
        position: &Position,
        material: Material,
        ranks: [u64; 4],
        measures_losses: bool,
    ) -> Option<Value> {
        self.cpu.run(
            #[inline(always)]
            || {
                if self.game.has_capture(position, position.side()) {
                    return if self.takes_short_cuts {
                        self.capture_value(position)
                    } else {
                        self.best_move_value(position, true)
                    };
                }
                match self.tables.table(material)?.get(ranks)? {
                    // Its moves all lead to wins, so there is no further loss to measure.
                    Value::LOST if measures_losses => self.best_move_value(position, false),
                    value => Some(value),
                }
            },
        )
    }
}
