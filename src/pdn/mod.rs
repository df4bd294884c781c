//! Game records, and Portable Draughts Notation: reading files as people save them, and writing
//! PDN 3.0.
//!
//! Reading goes from text to words (`lexer`), to one `record` of tags and tokens (`stray`, `header`,
//! `tokens`), to legal moves (`infer`, `game_type`, `replay`), and to a [`GameTree`] (`build`).
//! A search of many games stops before that last step, at a `skim`.

mod build;
mod edit;
mod filter;
mod game_type;
mod header;
mod infer;
mod lexer;
mod movetext;
mod naming;
pub mod notes;
mod paste;
mod reader;
mod record;
mod replay;
mod separator;
mod skim;
mod stray;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;
mod write;

pub use filter::Filter;
pub use movetext::Element;
pub use naming::{Naming, with_number};
pub use paste::{Pasted, looks_pasted};
pub use reader::{PdnError, PdnReader};
pub use separator::record_separator;
pub use skim::{Diagram, Skim};
pub use tags::{date, result_named_by, result_text};
pub use tree::{GameTree, NodeId, Note};

use crate::files::FileKind;

pub const PDN_FILE: FileKind = FileKind { name: "PDN in UTF-8", fits: stray::is_pdn };

/// Panics unless every game that can be read from `bytes` is written so that it reads the same.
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
    for game in PdnReader::new(bytes).flatten() {
        let written = game.to_string();
        let reread: Vec<_> = PdnReader::new(written.as_bytes()).collect();
        let [Ok(again)] = &reread[..] else { panic!("{written}\nreads as {reread:?}") };
        assert_eq!(outline(again), outline(&game), "{written}");
    }
}
