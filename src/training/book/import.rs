//! A book of what people played, and how it turned out.

use std::collections::HashSet;

use anyhow::{Result, bail};

use crate::games::draughts::book::{Book, BookResults, BookStats, Entry, MAX_POSITIONS, Source};
use crate::games::draughts::wide;
use crate::games::draughts::wide::Draughts;
use crate::pdn::{GameTree, NodeId, Skim, notes};
use crate::position::Position;
use crate::types::{Game, GameResult, Record};

#[derive(Default)]
pub struct Importer {
    max_plies: u16,
    takes_variations: bool,
    /// The book takes the first game's variant.
    book: Option<Book>,
    pub games: usize,
    /// Games that were left out, being of another variant.
    pub foreign_games: usize,
}

/// A move of a record.
struct PlayedMove {
    position: wide::Position,
    plies: u16,
    mv: wide::Move,
    result: Option<GameResult>,
}

impl Importer {
    pub fn new(max_plies: u16, takes_variations: bool) -> Self {
        Self { max_plies, takes_variations, ..Self::default() }
    }

    /// Counts a record's first moves. `sides` tells by `Side::index` whose moves are wanted.
    pub fn add(&mut self, record: Skim, sides: [bool; 2]) -> Result<()> {
        let Some((variant, mut position, main_line)) = record.opening() else { return Ok(()) };
        let book = self.book.get_or_insert_with(|| Book::new(variant, Source::Games));
        if book.variant != variant {
            self.foreign_games += 1;
            return Ok(());
        }
        self.games += 1;
        let (mut moves, result) = (Vec::new(), record.result());
        for (plies, mv) in (0..self.max_plies).zip(main_line) {
            if !Book::admits(variant, &position) {
                break;
            }
            moves.push(PlayedMove { position, plies, mv, result });
            position = variant.game().play(&position, mv);
        }
        if self.takes_variations {
            moves = repertoire(&record.into_game(), &moves, self.max_plies);
        }
        let mut wanted = moves.iter().filter(|played| sides[played.position.side().index()]);
        wanted.try_for_each(|played| count(book, played))
    }

    /// The book of the moves that were played in at least `min_games`, unless there was no game.
    pub fn finish(self, min_games: u32) -> Option<Book> {
        let mut book = self.book?;
        let is_rare =
            |entry: &Entry| matches!(entry.merit, BookStats::Played(it) if it.games < min_games);
        (0..book.pages().len()).for_each(|page| book.entries_mut(page).retain(|it| !is_rare(it)));
        Some(book)
    }
}

fn count(book: &mut Book, &PlayedMove { position, plies, mv, result }: &PlayedMove) -> Result<()> {
    let page = book.open(position, plies);
    if page == MAX_POSITIONS {
        bail!("a book holds {MAX_POSITIONS} positions: take fewer games, or lower --plies");
    }
    let entries = book.entries_mut(page);
    let place = entries.iter().position(|entry| entry.mv == mv).unwrap_or_else(|| {
        // Most positions are met once.
        entries.reserve_exact(1);
        entries.push(Entry { mv, merit: BookStats::Played(BookResults::default()) });
        entries.len() - 1
    });
    if let BookStats::Played(results) = &mut entries[place].merit {
        results.count(position.side(), result.map(GameResult::winner));
    }
    Ok(())
}

/// The moves of every line, each once. Only those of the main line have the game's result.
fn repertoire(game: &GameTree, main_line: &[PlayedMove], max_plies: u16) -> Vec<PlayedMove> {
    let mut moves = Vec::new();
    collect(game, game.root(), &mut game.position(game.root()), (0, max_plies), &mut moves);
    let mut seen = HashSet::new();
    moves.retain(|played| seen.insert((played.position, played.mv)));
    for played in &mut moves {
        let is_same = |main: &&PlayedMove| (main.position, main.mv) == (played.position, played.mv);
        played.result = main_line.iter().find(is_same).and_then(|main| main.result);
    }
    moves
}

/// A move that is marked as a mistake is left out, and its refutation is kept.
fn collect(
    game: &GameTree,
    node: NodeId,
    position: &mut Position,
    (plies, max_plies): (u16, u16),
    moves: &mut Vec<PlayedMove>,
) {
    let admits = |(rules, record): (&Draughts, &Record<Draughts>)| {
        Book::admits(rules.variant(), record.position())
    };
    if plies == max_plies || !position.board().is_some_and(admits) {
        return;
    }
    for &child in game.next(node).iter().chain(game.variations(node)) {
        // A set-up ends its line.
        if game.move_to(child).is_none_or(|mv| position.play(mv).is_err()) {
            continue;
        }
        if !matches!(notes::mark(game.notes(child)), Some("?" | "??"))
            && let Some((_, record)) = position.board::<Draughts>()
            && let Some(&(position, mv)) = record.past().last()
        {
            moves.push(PlayedMove { position, plies, mv, result: None });
        }
        collect(game, child, position, (plies + 1, max_plies), moves);
        position.undo();
    }
}
