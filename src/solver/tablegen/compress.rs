//! Turns one side's half of a solved slice into runs of a byte each.
//!
//! Unused indices, which include all captures, join whichever run suits. The order of the index's
//! digits, and the meaning of each byte, are chosen for each slice from a sample of its blocks.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use super::TableError;
use super::Workers;
use super::slice::{Layout, Slice};
use crate::games::draughts::endgame::{BLOCK, Code, Contents, Value};
use crate::types::Side;
use crate::workers;

const SAMPLE_BLOCKS: usize = 512;

type Block = [Value; BLOCK];

/// Leaves in that half of the slice only what the file stores.
pub(super) fn compress(
    slice: &mut Slice,
    side: Side,
    workers: Workers,
) -> Result<Contents, TableError> {
    let (values, longest) = simplify(slice, side, workers)?;
    let slice = &*slice;
    let mut best = SliceReader { slice, side, order: [0, 1, 2, 3] };
    let mut fewest = u64::MAX;
    for reader in orders(slice, side).map(|order| SliceReader { slice, side, order }) {
        let runs = reader.sample().iter().map(|usage| usage.runs).sum();
        if runs < fewest {
            (best, fewest) = (reader, runs);
        }
    }
    let coder = Coder::new(&values, &best.sample());
    let parts = Mutex::new(Vec::new());
    workers.share(best.blocks(), &|blocks: Range<usize>| {
        let (first, mut starts, mut runs) = (blocks.start, Vec::new(), Vec::new());
        for block in blocks {
            starts.push(runs.len());
            coder.write(&best.read(block), &mut runs);
        }
        parts.lock().expect("no holder panics").push((first, starts, runs));
        Ok(())
    })?;
    let mut parts = parts.into_inner().expect("no holder panics");
    parts.sort_unstable_by_key(|part| part.0);
    let (mut body, mut offset) = (Vec::new(), 0);
    for (_, starts, runs) in &parts {
        body.extend(starts.iter().flat_map(|start| ((offset + start) as u32).to_le_bytes()));
        offset += runs.len();
    }
    u32::try_from(offset).map_err(|_| TableError::TooLarge(slice.layout.pair))?;
    body.reserve_exact(offset);
    parts.into_iter().for_each(|(_, _, runs)| body.extend(runs));
    Ok(Contents { order: best.order, longest, codes: coder.codes, body })
}

/// Drops captures and the lengths of losses. Returns the values that remain, and the longest loss.
fn simplify(
    slice: &mut Slice,
    side: Side,
    workers: Workers,
) -> Result<(Vec<Value>, u8), TableError> {
    let Layout { size, record, halves, .. } = slice.layout;
    let (is_present, longest) = ([const { AtomicBool::new(false) }; 256], AtomicU8::new(0));
    let parts = slice.records.chunks_mut(workers.part(slice.layout.placings()) * record);
    workers::share(workers.0, parts, |_, parts| {
        let mut is_seen = [false; 256];
        for record in parts.flat_map(|part| part.chunks_mut(record)) {
            let (values, captures) = record.split_at_mut(halves * size);
            let start = side.index() * size;
            for (cell, value) in (start..).zip(&mut values[start..start + size]) {
                // Which positions have a capture is too irregular for a branch.
                let is_capture = captures[cell / 8] >> (cell % 8) & 1 != 0;
                *value = select_unpredictable(is_capture, Value::UNUSED.0, *value);
                is_seen[slot(Value(*value))] = true;
            }
            // A loop of its own compiles to vector code.
            for value in &mut values[start..start + size] {
                let kept = Value(*value);
                *value = if kept == Value::UNUSED { kept } else { kept.stored() }.0;
            }
        }
        for value in all_values().filter(|&value| is_seen[slot(value)]) {
            is_present[slot(value.stored())].store(true, Relaxed);
            if value.stored() == Value::LOST {
                longest.fetch_max(value.plies() as u8, Relaxed);
            }
        }
        Ok::<(), TableError>(())
    })?;
    let values = all_values().filter(|&value| is_present[slot(value)].load(Relaxed));
    Ok((values.collect(), longest.into_inner()))
}

fn all_values() -> impl Iterator<Item = Value> {
    (Value::LOST.0..=Value::WON.0).map(Value)
}

#[inline(always)]
fn slot(value: Value) -> usize {
    usize::from(value.0 as u8)
}

/// The orders of the mover's and the opponent's groups that differ in effect: empty ones lead.
fn orders(slice: &Slice, side: Side) -> impl Iterator<Item = [u8; 4]> {
    let counts =
        if side == Side::First { slice.layout.pair } else { slice.layout.pair.flipped() }.0;
    let weight = move |group: u8| if counts[usize::from(group)] == 0 { group } else { 4 };
    let all = (0..=u8::MAX).map(|digits| [6, 4, 2, 0].map(|at| digits >> at & 3));
    all.filter(move |order| (0..4).all(|it| order.contains(&it)) && order.map(weight).is_sorted())
}

/// A stretch of one value. It must cover `needed` indices of its block, and may cover `allowed`.
struct Run {
    value: Value,
    needed: usize,
    allowed: usize,
}

fn runs(block: &Block) -> impl Iterator<Item = Run> {
    let mut at = block.iter().position(|&value| value != Value::UNUSED).unwrap_or(BLOCK);
    std::iter::from_fn(move || {
        let (value, mut needed) = (*block.get(at)?, at);
        while at < BLOCK && (block[at] == value) | (block[at] == Value::UNUSED) {
            needed = if block[at] == value { at + 1 } else { needed };
            at += 1;
        }
        Some(Run { value, needed, allowed: at })
    })
}

/// How a sample uses one value.
#[derive(Clone, Copy, Default)]
struct Usage {
    runs: u64,
    indices: u64,
}

/// Reads the slice in the order of a table.
struct SliceReader<'r> {
    slice: &'r Slice,
    side: Side,
    order: [u8; 4],
}

impl SliceReader<'_> {
    fn indices(&self) -> usize {
        self.slice.layout.placings() * self.slice.layout.size
    }

    fn blocks(&self) -> usize {
        self.indices().div_ceil(BLOCK)
    }

    fn read(&self, block: usize) -> Block {
        let Self { slice: Slice { layout, records }, side, order } = *self;
        let groups = order.map(|group| usize::from(group) ^ (2 * side.index()));
        let (sizes, fastest) = (layout.sizes(), groups[3]);
        let (mut ranks, mut digits) = ([0; 4], block * BLOCK);
        for &group in groups.iter().rev() {
            (ranks[group], digits) = (digits % sizes[group], digits / sizes[group]);
        }
        let mut values = [Value::UNUSED; BLOCK];
        let mut rest = &mut values[..BLOCK.min(self.indices() - block * BLOCK)];
        while !rest.is_empty() {
            let length = rest.len().min(sizes[fastest] - ranks[fastest]);
            let (row, later) = rest.split_at_mut(length);
            let cell = side.index() * layout.size + ranks[1] * sizes[3] + ranks[3];
            if fastest % 2 == 1 {
                let start = layout.record_start([ranks[0], ranks[2]]) + cell;
                let stride = if fastest == 1 { sizes[3] } else { 1 };
                for (step, value) in row.iter_mut().enumerate() {
                    *value = Value(records[start + step * stride]);
                }
            } else {
                for (rank, value) in (ranks[fastest]..).zip(row) {
                    let men = if fastest == 0 { [rank, ranks[2]] } else { [ranks[0], rank] };
                    *value = Value(records[layout.record_start(men) + cell]);
                }
            }
            rest = later;
            ranks[fastest] = 0;
            for &group in groups[..3].iter().rev() {
                ranks[group] = if ranks[group] + 1 == sizes[group] { 0 } else { ranks[group] + 1 };
                if ranks[group] > 0 {
                    break;
                }
            }
        }
        values
    }

    fn sample(&self) -> [Usage; 256] {
        // A prime stride visits no block twice, and falls in step with no digit.
        const STRIDE: u64 = 2_654_435_761;
        let mut usages = [Usage::default(); 256];
        for turn in 0..self.blocks().min(SAMPLE_BLOCKS) as u64 {
            let mut start = 0;
            for run in runs(&self.read((turn * STRIDE % self.blocks() as u64) as usize)) {
                usages[slot(run.value)].runs += 1;
                usages[slot(run.value)].indices += (run.allowed - start) as u64;
                start = run.allowed;
            }
        }
        usages
    }
}

struct Coder {
    codes: [Code; 256],
    /// For each value, and each length up to a block: the longest code that is no longer.
    fitting: Vec<Vec<u8>>,
}

impl Coder {
    fn new(values: &[Value], usages: &[Usage; 256]) -> Self {
        let mut codes = [Code { value: Value::DRAW, length: 1 }; 256];
        let mut fitting = vec![Vec::new(); 256];
        let mut next = 0;
        for (&value, share) in values.iter().zip(shares(values, usages)) {
            fitting[slot(value)] = vec![0; BLOCK + 1];
            for length in lengths(share, usages[slot(value)]) {
                codes[next] = Code { value, length: length as u16 };
                fitting[slot(value)][length..].fill(next as u8);
                next += 1;
            }
        }
        Self { codes, fitting }
    }

    fn write(&self, block: &Block, bytes: &mut Vec<u8>) {
        let mut covered = 0;
        for run in runs(block) {
            while covered < run.needed {
                // The last run may reach past its block.
                let room = if run.allowed == BLOCK { BLOCK } else { run.allowed - covered };
                let byte = self.fitting[slot(run.value)][room];
                covered += usize::from(self.codes[usize::from(byte)].length);
                bytes.push(byte);
            }
        }
    }
}

/// Shares the 256 codes by the square root of each value's runs. Each gets two at least.
fn shares(values: &[Value], usages: &[Usage; 256]) -> Vec<usize> {
    let mut shares = vec![2; values.len()];
    for _ in 2 * values.len()..256 {
        let claim = |&place: &usize| {
            ((usages[slot(values[place])].runs + 1) << 20) / (shares[place] as u64).pow(2)
        };
        if let Some(neediest) = (0..values.len()).max_by_key(claim) {
            shares[neediest] += 1;
        }
    }
    shares
}

/// `count` ascending lengths: from 1 in equal ratios to well above the mean, and a whole block.
fn lengths(count: usize, usage: Usage) -> Vec<usize> {
    let mean = (usage.indices + 2) as f64 / (usage.runs + 1) as f64;
    let top = (6.0 * mean).min(BLOCK as f64 - 1.0);
    let mut lengths = vec![1];
    for steps in (1..count - 1).rev() {
        let last = lengths[lengths.len() - 1];
        let next = last as f64 * (top / last as f64).powf(1.0 / steps as f64);
        lengths.push((next as usize).clamp(last + 1, BLOCK - steps));
    }
    lengths.push(BLOCK);
    lengths
}
