//! The colours of a diagram.

/// How a [`Diagram`](crate::Diagram) is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Palette {
    /// A wooden board, for screens.
    #[default]
    Colour,
    /// Black, white and greys, which spare the ink and survive a copier.
    Print,
}

pub struct Colours {
    pub light_square: &'static str,
    pub dark_square: &'static str,
    pub highlight: &'static str,
    pub square_number: &'static str,
    /// The frame, the grid, and the outlines of pieces.
    pub ink: &'static str,
    pub arrow: &'static str,
    /// The crowns on White's kings and on Black's.
    pub crowns: [&'static str; 2],
    /// The marks of the first player and of the second.
    pub marks: [&'static str; 2],
    /// Their dominoes.
    pub dominoes: [&'static str; 2],
}

impl Palette {
    pub(super) fn colours(self) -> Colours {
        match self {
            Self::Colour => Colours {
                light_square: "#f0d9b5",
                dark_square: "#a97c50",
                highlight: "#b5a642",
                square_number: "#fffaf0",
                ink: "#1d1a17",
                arrow: "#15803d",
                crowns: ["#c98a0b", "#f0b73a"],
                marks: ["#1d1a17", "#b3261e"],
                dominoes: ["#2f6db5", "#d9772b"],
            },
            Self::Print => Colours {
                light_square: "#fff",
                dark_square: "#d4d4d4",
                highlight: "#a8a8a8",
                square_number: "#222",
                ink: "#000",
                arrow: "#333",
                crowns: ["#000", "#fff"],
                marks: ["#000", "#000"],
                dominoes: ["#444", "#d4d4d4"],
            },
        }
    }
}
