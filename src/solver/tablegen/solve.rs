//! Retrograde analysis of one slice.
//!
//! Men never move back, so their placings are solved one by one, the most advanced first. Within a
//! placing only kings move, and all else leads to a value that is known. Each position is looked at
//! once for those [`exits`](super::exits). Wins and losses then [`spread`](super::spread) backward
//! along the king moves, and what they never reach is drawn.

use std::ops::Range;

use indicatif::ProgressBar;

use super::cache::{Cache, with_prober};
use super::exits::{Exits, Placing};
use super::slice::{Group, Layout, Slice};
use super::spread::Spread;
use super::{TableError, Workers, reserve};
use crate::cpu::prefer_huge_pages;
use crate::games::draughts::endgame::{Material, Tables, Value};
use crate::workers;

/// Solves the slice with these ranks. The tables must hold all that its moves lead to.
pub(super) fn solve(
    pair: Material,
    ranks: &[Range<u64>; 4],
    tables: &Tables,
    cache: &Cache,
    workers: Workers,
    progress: &ProgressBar,
) -> Result<Slice, TableError> {
    let layout = Layout::new(tables.variant(), pair, ranks);
    // Zeros come from the system untouched, but that way cannot report a lack of memory.
    drop(reserve::<i8>(layout.placings() as u64 * layout.record as u64)?);
    let mut records = vec![0; layout.placings() * layout.record];
    prefer_huge_pages(&mut records);
    let mut solved = 0;
    for wave in &layout.waves {
        let placings: usize = wave.iter().map(|group| group.placings).sum();
        let (earlier, later) = records.split_at_mut(solved * layout.record);
        let parts = parts(&layout, wave, workers.part(placings), later);
        solved += placings;
        if parts.is_empty() {
            continue;
        }
        workers::share(workers.0.min(parts.len()), parts.into_iter(), |_, parts| {
            let mut spread = Spread::new(&layout)?;
            with_prober!(tables, cache, true, |prober| {
                let mut exits = Exits::new(&layout, earlier, prober);
                let solve = &mut |placing: Placing| exits.solve(placing, &mut spread);
                solve_parts(&layout, parts, solve, progress)
            })
            .ok_or_else(|| TableError::of_probe(tables, pair))
        })?;
    }
    Ok(Slice { layout, records })
}

/// Some placings of one group, with their records.
struct Part<'p> {
    group: Group,
    first: usize,
    records: &'p mut [i8],
}

/// Cuts a wave, which starts `records`, into parts of no more placings than `length`.
fn parts<'p>(
    layout: &Layout,
    wave: &[Group],
    length: usize,
    mut records: &'p mut [i8],
) -> Vec<Part<'p>> {
    let mut parts = Vec::new();
    for &group in wave {
        let (own, rest) = records.split_at_mut(group.placings * layout.record);
        let chunks = (0..).step_by(length).zip(own.chunks_mut(length * layout.record));
        parts.extend(chunks.map(|(first, records)| Part { group, first, records }));
        records = rest;
    }
    parts
}

fn solve_parts(
    layout: &Layout,
    parts: &mut dyn Iterator<Item = Part>,
    solve: &mut dyn FnMut(Placing) -> Option<()>,
    progress: &ProgressBar,
) -> Option<()> {
    for Part { group, first, records } in parts {
        for (place, record) in (first..).zip(records.chunks_mut(layout.record)) {
            let (values, captures) = record.split_at_mut(layout.halves * layout.size);
            values.fill(Value::UNUSED.0);
            solve(Placing { men: layout.men_in(group, place), values, captures })?;
        }
        progress.inc((records.len() / layout.record * layout.size) as u64);
    }
    Some(())
}
