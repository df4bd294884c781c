//! The sizes of a network's layers, and where each weight stands.

use std::fmt;

use super::features::{self, MEN_PHASES, TERM_ROWS, TILE_STATES};
use super::windows::WINDOW_ROWS;
use crate::games::draughts::Variant;
use crate::games::draughts::board::Geometry;

/// The first layer comes in chunks of this many numbers, whose halves are multiplied together.
pub const CHUNK: usize = 64;
/// It is worked out two chunks at a time.
pub const SLICE: usize = 2 * CHUNK;
/// A hidden layer is worked out this many units at a time.
pub const GROUP: usize = 16;
pub const MAX_WIDTH: usize = 512;
pub const MAX_UNITS: usize = 128;
/// The output's inputs besides the hidden units: the three material terms and 1, then padding.
pub const DIRECT_INPUTS: usize = GROUP;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    geometry: Geometry,
    width: usize,
    hidden: Vec<usize>,
    /// Whether windows take the place of the tiles while there is no king. No wide board has them.
    pub has_windows: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ShapeError {
    #[error("no variant has this board")]
    Board,
    #[error("the first layer's width must be a multiple of {SLICE}, up to {MAX_WIDTH}")]
    Width,
    #[error("each hidden layer must be a multiple of {GROUP}, with 16 to {MAX_UNITS} units in all")]
    Hidden,
}

/// A hidden layer's place among a phase's weights: each unit's weights, then each unit's bias.
#[derive(Clone, Copy)]
pub struct Layer {
    pub inputs: usize,
    pub units: usize,
    pub weights: usize,
    pub biases: usize,
}

impl Shape {
    pub fn new(geometry: Geometry, width: usize, hidden: Vec<usize>) -> Result<Self, ShapeError> {
        let fits = |size: usize, step: usize, most: usize| {
            size.is_multiple_of(step) && (step..=most).contains(&size)
        };
        if Variant::ALL.iter().all(|variant| variant.board.geometry() != geometry) {
            return Err(ShapeError::Board);
        }
        if !fits(width, SLICE, MAX_WIDTH) {
            return Err(ShapeError::Width);
        }
        let each_fits = hidden.iter().all(|&units| fits(units, GROUP, MAX_UNITS));
        if !each_fits || !fits(hidden.iter().sum(), GROUP, MAX_UNITS) {
            return Err(ShapeError::Hidden);
        }
        Ok(Self { geometry, width, hidden, has_windows: false })
    }

    pub fn geometry(&self) -> Geometry {
        self.geometry
    }

    /// The numbers in a row of the first layer.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn hidden(&self) -> &[usize] {
        &self.hidden
    }

    pub fn tiles(&self) -> usize {
        features::tile_count(self.geometry)
    }

    /// The rows of the terms and the tiles.
    pub fn tile_rows(&self) -> usize {
        TERM_ROWS + self.tiles() * TILE_STATES
    }

    pub fn window_rows(&self) -> usize {
        if self.has_windows { WINDOW_ROWS } else { 0 }
    }

    pub fn uses_windows(&self, phase: usize) -> bool {
        self.has_windows && phase < MEN_PHASES
    }

    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        let first = Layer { inputs: 0, units: self.width, weights: 0, biases: 0 };
        self.hidden.iter().scan((first, 0), |(layer, end), &units| {
            let (inputs, weights) = (layer.units, *end);
            *layer = Layer { inputs, units, weights, biases: weights + inputs * units };
            *end = layer.biases + units;
            Some(*layer)
        })
    }

    /// The output reads every hidden layer, and the direct inputs. Its weights end a phase's.
    pub fn output_inputs(&self) -> usize {
        self.hidden.iter().sum::<usize>() + DIRECT_INPUTS
    }

    pub fn weights_per_phase(&self) -> usize {
        let hidden: usize = self.layers().map(|layer| (layer.inputs + 1) * layer.units).sum();
        hidden + self.output_inputs()
    }
}

/// As the flags give it: `128,16,32`, or `128,16,32 windows`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.width)?;
        self.hidden.iter().try_for_each(|units| write!(f, ",{units}"))?;
        f.write_str(if self.has_windows { " windows" } else { "" })
    }
}
