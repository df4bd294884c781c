//! Trees and forests, fitted by smartcore and then copied into the model's own form.
//!
//! They are regressors, as smartcore's classifiers give no probabilities to rank moves by. Its trees
//! can be read only by serialising them, which is done here so that no file depends on their layout.

use serde::{Deserialize, Serialize};
use smartcore::ensemble::random_forest_regressor::{
    RandomForestRegressor, RandomForestRegressorParameters,
};
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::tree::decision_tree_regressor::{
    DecisionTreeRegressor, DecisionTreeRegressorParameters,
};

use crate::error::Failure;
use crate::games::learned::{Features, Model, TreeNode};

const TREES_IN_FOREST: usize = 24;

#[derive(Deserialize)]
struct FittedTree {
    nodes: Vec<FittedNode>,
}

/// The true child is for inputs at or below the split, which here are the clear ones.
#[derive(Deserialize)]
struct FittedNode {
    output: f32,
    split_feature: u8,
    true_child: Option<u32>,
    false_child: Option<u32>,
}

#[derive(Deserialize)]
struct Regressor {
    tree_regressor: Option<FittedTree>,
    forest_regressor: Option<FittedForest>,
}

#[derive(Deserialize)]
struct FittedForest {
    trees: Vec<FittedTree>,
}

fn complain(error: impl std::fmt::Display) -> Failure {
    format!("cannot fit the trees: {error}").into()
}

fn matrix(
    examples: &[(Features, f32)],
    inputs: usize,
) -> Result<(DenseMatrix<f32>, Vec<f32>), Failure> {
    let column = |input| examples.iter().map(move |example| f32::from(example.0 >> input & 1 == 1));
    let values = (0..inputs).flat_map(column).collect();
    let matrix = DenseMatrix::new(examples.len(), inputs, values, true).map_err(complain)?;
    Ok((matrix, examples.iter().map(|example| example.1).collect()))
}

fn copy(fitted: &impl Serialize) -> Result<Model, Failure> {
    let json = serde_json::to_vec(fitted).map_err(complain)?;
    let Regressor { tree_regressor, forest_regressor } =
        serde_json::from_slice(&json).map_err(complain)?;
    let node = |node: &FittedNode| match (node.true_child, node.false_child) {
        (Some(clear), Some(set)) => TreeNode::Split(node.split_feature, [clear, set]),
        _ => TreeNode::Leaf(node.output),
    };
    let trees = forest_regressor.into_iter().flat_map(|forest| forest.trees).chain(tree_regressor);
    let model = Model::Trees(trees.map(|tree| tree.nodes.iter().map(node).collect()).collect());
    model
        .is_well_formed()
        .then_some(model)
        .ok_or_else(|| complain("smartcore lays them out in a new way"))
}

pub fn tree(examples: &[(Features, f32)], inputs: usize, seed: u64) -> Result<Model, Failure> {
    let (positions, labels) = matrix(examples, inputs)?;
    let parameters = DecisionTreeRegressorParameters { seed: Some(seed), ..Default::default() };
    copy(
        &DecisionTreeRegressor::fit(&positions, &labels, parameters.with_min_samples_leaf(2))
            .map_err(complain)?,
    )
}

pub fn forest(examples: &[(Features, f32)], inputs: usize, seed: u64) -> Result<Model, Failure> {
    let (positions, labels) = matrix(examples, inputs)?;
    let parameters = RandomForestRegressorParameters::default()
        .with_n_trees(TREES_IN_FOREST)
        .with_m(inputs.div_ceil(2))
        .with_min_samples_leaf(2)
        .with_seed(seed);
    copy(&RandomForestRegressor::fit(&positions, &labels, parameters).map_err(complain)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_rate_as_what_was_fitted() {
        let label = |features: Features| (features % 7) as f32;
        let examples: Vec<_> = (0..32 * 40).map(|n| (n % 32, label(n % 32))).collect();
        // A forest's trees see only some inputs at each split. One rating for all would err by 55.
        for (model, most) in [(tree(&examples, 5, 1), 0.01), (forest(&examples, 5, 1), 20.0)] {
            let model = model.unwrap();
            let error: f32 =
                (0..32).map(|features| (model.rate(features) - label(features)).abs()).sum();
            assert!(error < most, "{error}");
        }
    }
}
