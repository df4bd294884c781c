//! A book of what people played, and how it turned out.

use anyhow::{Result, bail};

use crate::games::draughts::Draughts;
use crate::games::draughts::book::{Book, Entry, MAX_POSITIONS, Merit, Results, Source};
use crate::pdn::Skim;
use crate::types::Game;

#[derive(Default)]
pub struct Importer {
    /// It is of the first game's variant.
    book: Option<Book>,
    pub games: usize,
    /// Games that were left out, being of another variant.
    pub foreign_games: usize,
}

impl Importer {
    /// Counts the first moves of a game's main line.
    pub fn add(&mut self, record: &Skim, most_plies: u16) -> Result<()> {
        let Some((variant, mut position, moves)) = record.opening() else { return Ok(()) };
        let book = self.book.get_or_insert_with(|| Book::new(variant, Source::Games));
        if book.variant != variant {
            self.foreign_games += 1;
            return Ok(());
        }
        self.games += 1;
        let winner = record.result().map(|result| result.winner());
        for (plies, mv) in (0..most_plies).zip(moves) {
            if !Book::admits(&position) {
                break;
            }
            let page = book.open(position, plies);
            if page == MAX_POSITIONS {
                let advice = "take fewer games, or lower --plies";
                bail!("a book holds {MAX_POSITIONS} positions: {advice}");
            }
            let entries = book.entries_mut(page);
            let place = entries.iter().position(|entry| entry.mv == mv).unwrap_or_else(|| {
                // Most positions are met once.
                entries.reserve_exact(1);
                entries.push(Entry { mv, merit: Merit::Played(Results::default()) });
                entries.len() - 1
            });
            if let Merit::Played(results) = &mut entries[place].merit {
                results.count(position.side(), winner);
            }
            position = Draughts(variant).play(&position, mv);
        }
        Ok(())
    }

    /// The book of the moves that were played in so many games, unless there was no game.
    pub fn finish(self, least_games: u32) -> Option<Book> {
        let mut book = self.book?;
        let is_rare =
            |entry: &Entry| matches!(entry.merit, Merit::Played(it) if it.games < least_games);
        (0..book.pages().len()).for_each(|page| book.entries_mut(page).retain(|it| !is_rare(it)));
        Some(book)
    }
}
