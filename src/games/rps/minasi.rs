//! Minasi's predictor: beat what most often followed the longest ending that has occurred before.

use super::matcher::Matcher;
use super::reader::{Plan, Reader};
use super::throw::{Round, Throw};

/// The history is one string, with our throw and then theirs for each round.
#[derive(Default)]
pub struct Minasi(Matcher<6>);

impl Reader for Minasi {
    fn observe(&mut self, round: Round) {
        self.0.observe(round, &[round.ours.index(), 3 + round.theirs.index()]);
    }

    fn plan(&mut self) -> Plan {
        let counts = self.0.sequels().theirs;
        let Some(most) = counts.into_iter().max().filter(|&most| most > 0) else {
            return Plan::UNIFORM;
        };
        let beats_a_commonest = |throw: Throw| u32::from(counts[throw.turned(2).index()] == most);
        Plan { forecast: shares(counts), throws: shares(Throw::ALL.map(beats_a_commonest)) }
    }
}

fn shares(counts: [u32; 3]) -> [f32; 3] {
    counts.map(|count| count as f32 / counts.iter().sum::<u32>() as f32)
}
