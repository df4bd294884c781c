//! Game records, and Portable Draughts Notation: reading files as people save them, and writing
//! PDN 3.0.
//!
//! Reading goes from a `window` on the text to words (`lexer`), to one `record` of tags and tokens
//! (`stray`, `header`, `tokens`), to legal moves (`chooser`, `infer`, `game_type`, `replay`), and to
//! a [`GameTree`] (`build`). A search of many games stops before that last step, at a [`Skim`].

mod build;
mod chooser;
mod dates;
#[cfg(feature = "cli")]
mod duplicates;
mod edit;
mod error;
mod filter;
mod game_type;
mod header;
mod infer;
mod lexer;
mod merge;
mod movetext;
mod naming;
pub mod notes;
mod paste;
mod placement;
mod player_name;
mod reader;
mod record;
mod replay;
mod score;
mod separator;
mod skim;
mod stray;
mod summary;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;
mod tree_tags;
mod window;
mod write;

pub use dates::date;
#[cfg(feature = "cli")]
pub use duplicates::DuplicateFinder;
pub use error::{PdnError, PdnErrorKind};
pub use filter::{Filter, FilterError, Searchable, WantedResult};
pub use movetext::Element;
pub use naming::{Naming, with_number};
pub use paste::{MAX_PASTE, Paste, looks_pasted};
pub use placement::Placement;
pub use player_name::PlayerName;
pub use reader::PdnReader;
pub use score::{result_named_by, result_text};
pub use separator::record_separator;
pub use skim::Skim;
pub use summary::Summary;
pub use tree::{GameTree, NodeId, Note};

use crate::files::FileKind;

pub const PDN_FILE: FileKind = FileKind { name: "PDN", fits: stray::is_pdn };

/// Panics unless every game that can be read from `bytes` is written, and copied, so that it reads
/// the same.
#[cfg(any(test, fuzzing))]
pub fn check_round_trip(bytes: &[u8]) {
    /// The tree in preorder. Comments and marks may be respelt, so of the notes it has the glyphs.
    fn outline(game: &GameTree) -> Vec<impl PartialEq + std::fmt::Debug + use<>> {
        let (mut outline, mut unseen) = (Vec::new(), vec![game.root()]);
        while let Some(node) = unseen.pop() {
            let mut glyphs = game.notes(node).to_vec();
            glyphs.retain(|note| matches!(note, Note::Glyph(_)));
            let (step, next) = (game.nodes[node.0].step.clone(), game.next(node));
            outline.push((step, glyphs, next.is_some(), game.variations(node).len()));
            unseen.extend(next.iter().chain(game.variations(node)));
        }
        outline
    }
    let mut copy = Vec::new();
    let mut copier = PdnReader::new(bytes).salvaging_all();
    for game in PdnReader::new(bytes).salvaging_all() {
        copy.clear();
        copier.skim(|record| record.write(&mut copy));
        let Ok(game) = game else { continue };
        for written in [game.to_string(), String::from_utf8_lossy(&copy).into()] {
            let reread: Vec<_> = PdnReader::of_text(&written).collect();
            let [Ok(again)] = &reread[..] else { panic!("{written}\nreads as {reread:?}") };
            assert_eq!(outline(again), outline(&game), "{written}");
            assert_eq!((again.game_type(), again.result()), (game.game_type(), game.result()));
        }
    }
}
