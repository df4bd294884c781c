//! Minasi's predictor: beat what most often followed the longest ending that has occurred before.

use super::matcher::Matcher;
use super::reader::{MixedStrategy, Reader};
use super::throw::{Round, Throw};

/// The history is one string, with our throw and then theirs for each round.
#[derive(Default)]
pub struct Minasi(Matcher<6>);

impl Reader for Minasi {
    fn observe(&mut self, round: Round) {
        self.0.observe(round, &[round.ours.index(), 3 + round.theirs.index()]);
    }

    fn plan(&mut self) -> MixedStrategy {
        let counts = self.0.sequels().theirs;
        let Some(most) = counts.into_iter().max().filter(|&most| most > 0) else {
            return MixedStrategy::UNIFORM;
        };
        let beats_a_commonest = |throw: Throw| u32::from(counts[throw.turned(2).index()] == most);
        MixedStrategy {
            forecast: shares(counts),
            throws: shares(Throw::ALL.map(beats_a_commonest)),
        }
    }
}

fn shares(counts: [u32; 3]) -> [f32; 3] {
    counts.map(|count| count as f32 / counts.iter().sum::<u32>() as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::rps::Rounds;

    fn plan_after(throws: &str) -> MixedStrategy {
        let mut rounds = Rounds::new(100);
        throws
            .split_whitespace()
            .for_each(|throw| rounds.play(rounds.parse(throw).unwrap()).unwrap());
        let mut minasi = Minasi::default();
        rounds.finished().iter().for_each(|&round| minasi.observe(round));
        minasi.plan()
    }

    #[test]
    fn follows_the_worked_example() {
        let plan = plan_after(
            "R r S r P s S s P s R p P p R s R r S p S s P s S r R p P s R p P s S s P s",
        );
        assert_eq!(plan, MixedStrategy { forecast: [0.0, 1.0, 0.0], throws: [0.0, 0.0, 1.0] });
    }

    #[test]
    fn matches_half_a_round_and_splits_ties() {
        // Only the last symbol has occurred before, and it was followed once by p and once by s.
        let plan = plan_after("R r R p P r P s S r");
        assert_eq!(plan, MixedStrategy { forecast: [0.0, 0.5, 0.5], throws: [0.5, 0.0, 0.5] });
    }

    #[test]
    fn throws_uniformly_without_a_match() {
        assert_eq!(plan_after(""), MixedStrategy::UNIFORM);
        assert_eq!(plan_after("R r R p R s"), MixedStrategy::UNIFORM);
    }
}
