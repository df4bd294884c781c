//! A material and its flipped twin as a build sees them: their slices, and what each needs.

use std::collections::BTreeSet;

use super::{slice, spread};
use crate::games::draughts::Variant;
use crate::games::draughts::endgame::{Cut, Material, STREAK_MOVES, TableCost, streak_count};
use crate::types::Side;

/// A pair that is not finished.
pub struct Pair {
    pub material: Material,
    pub cut: Cut,
    /// Its place among all pairs, which is the same for every build.
    pub place: usize,
    /// The tables of other pairs that its moves can lead to.
    pub needs: Vec<Material>,
    /// The slices that are not known to be solved.
    pub left: BTreeSet<usize>,
}

impl Pair {
    /// `all` are the materials of the build. No slice is left as yet.
    pub fn new(material: Material, cut: Cut, place: usize, all: &[Material]) -> Self {
        let is_needed = |it: &Material| {
            let both = [*it, it.flipped()];
            !both.contains(&material) && both.iter().any(|&to| leads_to(material, to))
        };
        let needs = all.iter().copied().filter(is_needed).collect();
        Self { material, cut, place, needs, left: BTreeSet::new() }
    }

    /// The cut of the table with this side to move.
    pub fn cut_for(&self, side: Side) -> Cut {
        if side == Side::First { self.cut } else { self.cut.flipped() }
    }

    fn is_even(&self) -> bool {
        self.material == self.material.flipped()
    }

    /// The slices to solve. With equal forces, each gives its mirror image too.
    pub fn slices(&self) -> impl Iterator<Item = usize> {
        (0..self.cut.count()).filter(|&slice| !self.is_even() || self.twin(slice) <= slice)
    }

    /// The number of a slice in the flipped table.
    fn twin(&self, slice: usize) -> usize {
        let [own, enemy] = self.cut.ranges_of(slice);
        self.cut.flipped().number([enemy, own])
    }

    /// What a slice gives for each side to move: the table, its cut, and the slice's number in it.
    pub fn outputs(&self, slice: usize) -> Vec<(Side, Material, Cut, usize)> {
        let mut outputs = vec![(Side::First, self.material, self.cut, slice)];
        if !self.is_even() || self.twin(slice) != slice {
            let (material, cut) = (self.material.flipped(), self.cut.flipped());
            outputs.push((Side::Second, material, cut, self.twin(slice)));
        }
        outputs
    }

    /// The slices that must be solved before this one.
    pub fn before(&self, slice: usize) -> impl Iterator<Item = usize> {
        let [own, enemy] = self.cut.ranges_of(slice);
        self.slices().filter(move |&other| {
            let [other_own, other_enemy] = self.cut.ranges_of(other);
            other != slice && other_own <= own && other_enemy <= enemy
        })
    }

    pub fn indices(&self, slice: usize) -> u64 {
        self.cut.sizes_of(slice).iter().product()
    }

    /// The number of the job that joins the parts. The others have their slices' numbers.
    pub fn joining(&self) -> usize {
        self.cut.count()
    }

    /// What its largest slice takes, with the pages of other tables that it reads.
    pub fn memory_bytes(&self, variant: &Variant, threads: usize) -> u64 {
        let [men, kings, other_men, other_kings] = self.cut.sizes_of(0);
        let (placings, halves) = (men * other_men, slice::halves(self.material) as u64);
        let values = halves * kings * other_kings;
        let fewer = |group: usize| match self.material.0[group] {
            0 => 0,
            count => Material([0, count - 1, 0, 0]).indices(variant),
        };
        let rows = |group: usize, enemy_states: u64| {
            let streaks = streak_count(variant, self.material.0[group - 1], self.material.0[group]);
            fewer(group) * enemy_states * if streaks == 1 { 1 } else { STREAK_MOVES as u64 }
        };
        let rows = rows(1, other_kings) + (halves - 1) * rows(3, kings);
        let spreads = placings.min(threads as u64) * spread::memory_bytes(values, rows);
        let lists = 256 * (fewer(1) + fewer(3)) + 40 * (men + kings + other_men + other_kings);
        let file = TableCost::of(variant, self.material, self.indices(0)).disk_bytes;
        let read = self.needs.iter().map(|&it| TableCost::of(variant, it, it.indices(variant)));
        let read = read.map(|cost| cost.disk_bytes).sum::<u64>().min(12 * file);
        placings * slice::record_bytes(values) + lists + read + spreads.max(3 * file)
    }
}

/// Whether captures and crownings can turn one material into the other, with the same mover.
fn leads_to(from: Material, to: Material) -> bool {
    let pieces = |it: Material, men: usize| it.0[men] + it.0[men + 1];
    [0, 2].iter().all(|&men| to.0[men] <= from.0[men] && pieces(to, men) <= pieces(from, men))
}
