//! The weights, books and endgame tables in this folder. The feature `embedded` builds them in.

use std::fmt;

/// A kind of data that a variant of draughts is played with. Gomoku has only weights.
///
/// ```
/// use damier::{Asset, GameType};
///
/// let italian: GameType = "italian".parse()?;
/// assert_eq!(italian.asset_file(Asset::Weights), Some("weights/italian.weights"));
/// assert_eq!(italian.asset_file(Asset::Tables), Some("tables/english.bundle"));
/// # Ok::<(), damier::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Asset {
    /// The evaluation's network.
    Weights,
    /// The opening book.
    Book,
    /// The endgame tables of up to three or four pieces, as one bundle.
    Tables,
}

struct File {
    /// From this folder.
    path: &'static str,
    /// The names of the variants that read it.
    variants: &'static [&'static str],
    bytes: Option<&'static [u8]>,
}

macro_rules! asset {
    ($path:literal: $($variant:literal),+) => {
        File {
            path: $path,
            variants: &[$($variant),+],
            #[cfg(feature = "embedded")]
            bytes: Some(include_bytes!($path)),
            #[cfg(not(feature = "embedded"))]
            bytes: None,
        }
    };
}

static WEIGHTS: &[File] = &[
    asset!("weights/antidraughts.weights": "antidraughts"),
    asset!("weights/breakthrough.weights": "breakthrough"),
    asset!("weights/canadian.weights": "canadian"),
    asset!("weights/czech.weights": "czech"),
    asset!("weights/english.weights": "english"),
    asset!("weights/french.weights": "french"),
    asset!("weights/frisian.weights": "frisian"),
    asset!("weights/frysk.weights": "frysk"),
    asset!("weights/giveaway.weights": "giveaway"),
    asset!("weights/gomoku.weights": "gomoku", "gomoku-exact", "caro", "caro-overline"),
    asset!("weights/international.weights": "international", "polish"),
    asset!("weights/italian.weights": "italian"),
    asset!("weights/killer.weights": "killer"),
    asset!("weights/renju.weights": "renju"),
    asset!("weights/russian.weights": "russian", "brazilian", "pool"),
    asset!("weights/spanish.weights": "spanish"),
    asset!("weights/turkish.weights": "turkish"),
];

static BOOKS: &[File] = &[
    asset!("books/antidraughts.book": "antidraughts"),
    asset!("books/brazilian.book": "brazilian"),
    asset!("books/breakthrough.book": "breakthrough"),
    asset!("books/canadian.book": "canadian"),
    asset!("books/czech.book": "czech"),
    asset!("books/english.book": "english"),
    asset!("books/french.book": "french"),
    asset!("books/frisian.book": "frisian"),
    asset!("books/frysk.book": "frysk"),
    asset!("books/giveaway.book": "giveaway"),
    asset!("books/international.book": "international"),
    asset!("books/italian.book": "italian"),
    asset!("books/killer.book": "killer"),
    asset!("books/polish.book": "polish"),
    asset!("books/pool.book": "pool"),
    asset!("books/russian.book": "russian"),
    asset!("books/spanish.book": "spanish"),
    asset!("books/turkish.book": "turkish"),
];

/// Variants with nearly the same values share a bundle, which compresses better.
static BUNDLES: &[File] = &[
    asset!("tables/antidraughts.bundle": "antidraughts"),
    asset!("tables/breakthrough.bundle": "breakthrough"),
    asset!("tables/english.bundle": "english", "italian"),
    asset!("tables/frisian.bundle": "frisian", "frysk"),
    asset!("tables/giveaway.bundle": "giveaway"),
    asset!("tables/international.bundle": "international"),
    asset!("tables/killer.bundle": "killer"),
    asset!("tables/russian.bundle": "russian", "brazilian", "pool"),
    asset!("tables/spanish.bundle": "spanish", "czech", "french"),
];

impl Asset {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Weights, Self::Book, Self::Tables];

    /// The path of a variant's file, from this folder.
    pub(crate) fn path(self, variant: &str) -> Option<&'static str> {
        self.file(variant).map(|file| file.path)
    }

    /// The bytes of that file, if they are built in.
    pub(crate) fn built_in(self, variant: &str) -> Option<&'static [u8]> {
        self.file(variant)?.bytes
    }

    /// The variants that read that file, this one included.
    pub(crate) fn sharers(self, variant: &str) -> &'static [&'static str] {
        self.file(variant).map_or(&[], |file| file.variants)
    }

    fn file(self, variant: &str) -> Option<&'static File> {
        let files = match self {
            Self::Weights => WEIGHTS,
            Self::Book => BOOKS,
            Self::Tables => BUNDLES,
        };
        files.iter().find(|file| file.variants.contains(&variant))
    }
}

impl fmt::Display for Asset {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Weights => "weights",
            Self::Book => "book",
            Self::Tables => "endgame tables",
        })
    }
}
