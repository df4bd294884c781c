//! Players that have learned a small game: what they see, how they rate it, and their files.

#[cfg(feature = "files")]
mod file;
mod model;

#[cfg(feature = "files")]
pub use file::ModelFile;
pub use model::{Model, Perceptron, TreeNode};

use super::domineering::Domineering;
use super::mnk::Mnk;
use crate::types::{Game, Side};

/// The largest board that a model can be made for.
pub const MAX_CELLS: usize = 36;

#[derive(Debug, thiserror::Error)]
#[error("models are for boards of up to {MAX_CELLS} cells, not {cells}")]
pub struct BoardTooLarge {
    cells: usize,
}

/// A position as a model sees it: bit 0 is the mover, then come the cells of each plane in turn.
/// Of its mirror images, this is the least. Model files depend on this layout.
pub type Features = u128;

/// A game whose positions are planes of marked cells.
pub trait Encodable: Game {
    const PLANES: usize;

    /// Where each cell goes under each symmetry of the rules.
    fn symmetries(&self) -> Vec<Vec<usize>>;

    /// The plane in which a cell is marked, if any.
    fn plane(&self, position: &Self::Position, cell: usize) -> Option<usize>;
}

impl Encodable for Mnk {
    const PLANES: usize = 2;

    fn symmetries(&self) -> Vec<Vec<usize>> {
        self.size().symmetries()
    }

    fn plane(&self, position: &Self::Position, cell: usize) -> Option<usize> {
        self.owner(position, cell).map(Side::index)
    }
}

impl Encodable for Domineering {
    const PLANES: usize = 1;

    fn symmetries(&self) -> Vec<Vec<usize>> {
        self.size().mirrors()
    }

    fn plane(&self, position: &Self::Position, cell: usize) -> Option<usize> {
        (position.free >> cell & 1 == 0).then_some(0)
    }
}

/// Turns the positions of one game into features.
pub struct Encoder<G> {
    pub game: G,
    cells: usize,
    /// For each cell of each plane, its bit in each image.
    images: Vec<[Features; 8]>,
}

impl<G: Encodable> Encoder<G> {
    pub fn new(game: &G) -> Result<Self, BoardTooLarge> {
        let symmetries = game.symmetries();
        let cells = symmetries[0].len();
        if cells > MAX_CELLS {
            return Err(BoardTooLarge { cells });
        }
        let images = |input: usize| {
            let (plane, cell) = (input / cells, input % cells);
            std::array::from_fn(|image| {
                2 << (plane * cells + symmetries[image % symmetries.len()][cell])
            })
        };
        Ok(Self { game: game.clone(), cells, images: (0..G::PLANES * cells).map(images).collect() })
    }

    /// How many features a position has.
    pub fn inputs(&self) -> usize {
        1 + self.images.len()
    }

    pub fn encode(&self, position: &G::Position) -> Features {
        let mut images = [self.game.side(position).index() as Features; 8];
        for cell in 0..self.cells {
            if let Some(plane) = self.game.plane(position, cell) {
                let bits = self.images[plane * self.cells + cell];
                images.iter_mut().zip(bits).for_each(|(features, bit)| *features |= bit);
            }
        }
        images.into_iter().fold(Features::MAX, Features::min)
    }

    /// The move to the position that is rated best. Ties go by features, so that mirror images of a
    /// position are played alike.
    pub fn best_move(
        &self,
        position: &G::Position,
        moves: &[G::Move],
        rate: &mut dyn FnMut(Features) -> f32,
    ) -> Option<G::Move> {
        let rated = moves.iter().map(|&mv| {
            let features = self.encode(&self.game.play(position, mv));
            (rate(features), features, mv)
        });
        rated.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|best| best.2)
    }
}

/// The numbers of the bits that are set.
pub fn set_bits(mut features: Features) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let input = (features != 0).then(|| features.trailing_zeros() as usize)?;
        features &= features - 1;
        Some(input)
    })
}
