//! Portable Draughts Notation: reading files as people save them, and writing PDN 3.0.
//!
//! Reading goes from bytes to text (`decode`), to words (`lexer`), to one record's tokens
//! (`stray`, `record`), to legal moves (`infer`, `replay`), and to a game (`build`).

mod build;
mod decode;
mod game_type;
mod infer;
mod lexer;
mod reader;
mod record;
mod replay;
mod stray;
#[cfg(test)]
mod tests;
mod write;

pub use reader::{Problem, Reader};
pub use write::{Item, PdnGame};

/// Panics unless every game that can be read from `bytes` is written so that it reads the same.
#[cfg(any(test, fuzzing))]
pub fn check_round_trip(bytes: &[u8]) {
    let moves = |game: &PdnGame| -> Vec<Item> {
        let is_note = |item: &Item| matches!(item, Item::Comment(_) | Item::Strength(_));
        game.items.iter().filter(|item| !is_note(item)).cloned().collect()
    };
    for game in Reader::new(bytes, None).flatten() {
        let written = game.to_string();
        let reread: Vec<_> = Reader::new(written.as_bytes(), None).collect();
        let [Ok(again)] = &reread[..] else { panic!("{written}\nreads as {reread:?}") };
        assert_eq!((again.game(), again.fen()), (game.game(), game.fen()), "{written}");
        assert_eq!(moves(again), moves(&game), "{written}");
    }
}
