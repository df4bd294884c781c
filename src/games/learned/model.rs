//! The models, as they are stored and played. Each rates a position for the player who has just
//! moved: 1 is a sure win, 0 a draw, and less is worse.

use super::{Features, set_bits};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "files", serde(rename_all = "lowercase"))]
pub enum Model {
    /// In order of features. Any other position counts as a draw.
    Table(Vec<(Features, f32)>),
    /// The mean of one or more trees, each with its root first.
    Trees(Vec<Vec<TreeNode>>),
    Network(Perceptron),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "files", serde(rename_all = "lowercase"))]
pub enum TreeNode {
    Leaf(f32),
    /// An input, and the later nodes to go on to when it is clear and when it is set.
    Split(u8, [u32; 2]),
}

/// A perceptron with one hidden layer of rectified units.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
pub struct Perceptron {
    pub hidden: usize,
    /// A row of `hidden` for the units' biases, one for their outputs, and one for each input.
    pub weights: Vec<f32>,
}

impl Perceptron {
    pub const BIASES: usize = 0;
    pub const OUTPUTS: usize = 1;
    pub const FIRST_INPUT: usize = 2;

    pub fn row(&self, row: usize) -> &[f32] {
        self.weights.get(row * self.hidden..(row + 1) * self.hidden).unwrap_or_default()
    }

    /// The rating, leaving each hidden unit's activity in `units`.
    pub fn forward(&self, features: Features, units: &mut Vec<f32>) -> f32 {
        self.row(Self::BIASES).clone_into(units);
        for input in set_bits(features) {
            units
                .iter_mut()
                .zip(self.row(Self::FIRST_INPUT + input))
                .for_each(|(unit, weight)| *unit += weight);
        }
        units.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        units.iter().zip(self.row(Self::OUTPUTS)).map(|(unit, weight)| unit * weight).sum()
    }
}

fn descend(tree: &[TreeNode], features: Features) -> f32 {
    let mut place = 0;
    loop {
        match tree[place] {
            TreeNode::Leaf(rating) => return rating,
            TreeNode::Split(input, next) => place = next[(features >> input & 1) as usize] as usize,
        }
    }
}

/// Whether every descent ends at a leaf.
fn is_tree(tree: &[TreeNode]) -> bool {
    let leads_on = |(place, node): (usize, &TreeNode)| match *node {
        TreeNode::Leaf(_) => true,
        TreeNode::Split(input, next) => {
            u32::from(input) < Features::BITS
                && next.iter().all(|&next| (place + 1..tree.len()).contains(&(next as usize)))
        }
    };
    !tree.is_empty() && tree.iter().enumerate().all(leads_on)
}

impl Model {
    pub fn rate(&self, features: Features) -> f32 {
        match self {
            Self::Table(entries) => entries
                .binary_search_by_key(&features, |entry| entry.0)
                .map_or(0.0, |place| entries[place].1),
            Self::Trees(trees) => {
                trees.iter().map(|tree| descend(tree, features)).sum::<f32>() / trees.len() as f32
            }
            Self::Network(network) => network.forward(features, &mut Vec::new()),
        }
    }

    /// Whether [`Self::rate`] can be trusted with it.
    pub fn is_well_formed(&self) -> bool {
        match self {
            Self::Table(entries) => entries.is_sorted_by_key(|entry| entry.0),
            Self::Trees(trees) => !trees.is_empty() && trees.iter().all(|tree| is_tree(tree)),
            Self::Network(Perceptron { hidden, weights }) => {
                (1..weights.len()).contains(hidden) && weights.len().is_multiple_of(*hidden)
            }
        }
    }
}
