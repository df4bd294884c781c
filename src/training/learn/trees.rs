//! Regression trees and forests over a position's bits.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::games::learned::{Features, Model, TreeNode};

const TREES_IN_FOREST: usize = 24;
const SMALLEST_LEAF: usize = 2;

type Example = (Features, f32);

pub fn tree(examples: &[Example], inputs: usize, random: &mut impl Rng) -> Model {
    Model::Trees(vec![grown(examples.to_vec(), inputs, inputs, random)])
}

/// Each tree sees its own draw of the examples, and only half the inputs at each split.
pub fn forest(examples: &[Example], inputs: usize, random: &mut impl Rng) -> Model {
    let tree = |_| {
        let drawn = examples.iter().filter_map(|_| examples.choose(random).copied()).collect();
        grown(drawn, inputs, inputs.div_ceil(2), random)
    };
    Model::Trees((0..TREES_IN_FOREST).map(tree).collect())
}

/// Splits each node on the best of `tried` random inputs, for as long as that lowers the error.
fn grown(
    examples: Vec<Example>,
    inputs: usize,
    tried: usize,
    random: &mut impl Rng,
) -> Vec<TreeNode> {
    let mut inputs = Vec::from_iter(0..inputs as u8);
    // The examples of each node, which waits here until its turn comes.
    let (mut groups, mut nodes) = (vec![examples], Vec::new());
    while let Some(group) = groups.get_mut(nodes.len()).map(std::mem::take) {
        let candidates = inputs.partial_shuffle(random, tried).0.iter();
        let gains = candidates.filter_map(|&input| Some((input, gain(&group, input)?)));
        nodes.push(match gains.max_by(|one, other| one.1.total_cmp(&other.1)) {
            Some((input, gain)) if gain > 1e-9 => {
                let (clear, set) = group.iter().partition(|example| example.0 >> input & 1 == 0);
                groups.extend([clear, set]);
                TreeNode::Split(input, [2, 1].map(|back| groups.len() as u32 - back))
            }
            _ => TreeNode::Leaf(
                group.iter().map(|example| example.1).sum::<f32>() / group.len().max(1) as f32,
            ),
        });
    }
    nodes
}

/// How much a split lowers the squared error, unless it leaves too few examples on a side.
fn gain(examples: &[Example], input: u8) -> Option<f64> {
    let (mut counts, mut sums) = ([0; 2], [0.0; 2]);
    for &(features, label) in examples {
        let side = (features >> input & 1) as usize;
        counts[side] += 1;
        sums[side] += f64::from(label);
    }
    let [clear, set] = counts.map(|count| count as f64);
    (counts[0].min(counts[1]) >= SMALLEST_LEAF)
        .then(|| (sums[0] / clear - sums[1] / set).powi(2) * clear * set / (clear + set))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn they_rate_as_the_examples_do() {
        let label = |features: Features| (features % 7) as f32;
        let examples: Vec<_> = (0..32 * 40).map(|n| (n % 32, label(n % 32))).collect();
        let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(1);
        // A forest's trees see only some inputs at each split. One rating for all would err by 55.
        for (model, most) in
            [(tree(&examples, 5, random), 0.01), (forest(&examples, 5, random), 20.0)]
        {
            let error: f32 =
                (0..32).map(|features| (model.rate(features) - label(features)).abs()).sum();
            assert!(model.is_well_formed() && error < most, "{error}");
        }
    }
}
