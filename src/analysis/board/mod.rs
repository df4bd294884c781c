//! The model of a board to play, study or solve on.
