//! An opening book: positions, each with some of its moves and what speaks for them.
//!
//! After a king's quiet move the search takes over, which knows the repetitions and the move counts.
//! Where men step sideways, a book goes on for three plies that can be undone, and a position
//! includes their count. So a book has no cycle.

mod choice;
mod file;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

pub use file::FILE_KIND;

use super::Variant;
use super::eval::DEFAULT_POINTS_PER_LOGIT;
use super::wide::{Move, Position};
use crate::assets::Asset;
use crate::types::{Game, Score, Side};

/// A book this large takes about 1 GB of memory.
pub const MAX_POSITIONS: usize = 4_000_000;

/// Where a book's moves come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Searches,
    Games,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Book {
    pub variant: &'static Variant,
    pub source: Source,
    pages: Vec<Page>,
    /// By a position's key, or by the next free one if another position has that.
    index: HashMap<u64, u32>,
}

/// What a book says of one position.
#[derive(Debug, PartialEq, Eq)]
pub struct Page {
    pub position: Position,
    /// How far into the game it lies, which a client that sends bare positions does not tell.
    pub plies: u16,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub mv: Move,
    pub merit: BookStats,
}

/// What a move is worth to its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookStats {
    /// The search's score, or the minimax value of the book's position after the move.
    Score(Score),
    Played(BookResults),
}

/// The games in which a move was played. Some may have no result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BookResults {
    /// All of them.
    pub games: u32,
    /// Those that the move's player won.
    pub wins: u32,
    /// Those that were drawn.
    pub draws: u32,
    /// Those that the move's player lost.
    pub losses: u32,
}

impl BookResults {
    /// The heading of what it prints.
    pub const COLUMNS: &str = "  games    won  drawn   lost score";

    /// `winner` is `None` for a game with no result, and `Some(None)` for a draw.
    pub fn count(&mut self, mover: Side, winner: Option<Option<Side>>) {
        self.games += 1;
        self.wins += u32::from(winner == Some(Some(mover)));
        self.draws += u32::from(winner == Some(None));
        self.losses += u32::from(winner == Some(Some(!mover)));
    }

    /// Two for a win, and one for every other game that was not lost.
    fn points(self) -> i64 {
        i64::from(self.games) + i64::from(self.wins) - i64::from(self.losses)
    }

    /// The score that promises these results, drawn toward zero while they are few.
    fn score(self) -> Score {
        const IMAGINED_DRAWS: f64 = 20.0;
        let (points, most) = (self.points() as f64, 2.0 * f64::from(self.games));
        let odds = (points + IMAGINED_DRAWS) / (most - points + IMAGINED_DRAWS);
        (odds.ln() * f64::from(DEFAULT_POINTS_PER_LOGIT)).round() as Score
    }
}

impl fmt::Display for BookResults {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [games, wins, draws, losses] =
            [self.games, self.wins, self.draws, self.losses].map(u64::from);
        let share = (100 * wins + 50 * draws).checked_div(wins + draws + losses);
        let share = share.map_or(String::new(), |share| format!("{share}%"));
        write!(out, "{games:>7} {wins:>6} {draws:>6} {losses:>6} {share:>5}")
    }
}

impl BookStats {
    pub fn score(self) -> Score {
        match self {
            Self::Score(score) => score,
            Self::Played(results) => results.score(),
        }
    }

    /// Higher is better. Among played moves that is the points scored, so one lucky game is not.
    fn rank(self) -> i64 {
        match self {
            Self::Score(score) => score.into(),
            Self::Played(results) => results.points(),
        }
    }
}

impl Book {
    pub fn new(variant: &'static Variant, source: Source) -> Self {
        Self { variant, source, pages: Vec::new(), index: HashMap::new() }
    }

    /// It is empty if none is built in. The first call for a variant unpacks it.
    pub fn built_in(variant: &'static Variant) -> Arc<Self> {
        static UNPACKED: [OnceLock<Arc<Book>>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let place = Variant::ALL.iter().position(|&known| known == variant);
        let Some((place, mut bytes)) = place.zip(Asset::Book.built_in(variant.name)) else {
            return Arc::new(Self::new(variant, Source::Searches));
        };
        let unpack =
            || Arc::new(Self::parse(&mut bytes).expect("a test unpacks all embedded books"));
        Arc::clone(UNPACKED[place].get_or_init(unpack))
    }

    /// Whether a book can have this position: whether it cannot repeat an earlier one.
    pub fn admits(variant: &Variant, position: &Position) -> bool {
        position.king_plies() <= if variant.board.geometry().is_full { 3 } else { 0 }
    }

    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    pub fn entries_mut(&mut self, page: usize) -> &mut Vec<Entry> {
        &mut self.pages[page].entries
    }

    pub fn find(&self, position: &Position) -> Option<usize> {
        self.look_up(position).ok()
    }

    /// A position's page, or else the key that is free for it.
    fn look_up(&self, position: &Position) -> Result<usize, u64> {
        let mut key = self.variant.game().key(position);
        while let Some(&page) = self.index.get(&key) {
            if self.pages[page as usize].position == *position {
                return Ok(page as usize);
            }
            key = key.wrapping_add(1);
        }
        Err(key)
    }

    /// The page of a position that it [admits](Self::admits), which is added if it is new.
    pub fn open(&mut self, position: Position, plies: u16) -> usize {
        self.look_up(&position).unwrap_or_else(|key| {
            self.index.insert(key, self.pages.len() as u32);
            self.pages.push(Page { position, plies, entries: Vec::new() });
            self.pages.len() - 1
        })
    }

    /// The moves of a position, best first.
    pub fn moves(&self, position: &Position) -> Vec<Entry> {
        let mut entries =
            self.find(position).map_or(Vec::new(), |it| self.pages[it].entries.clone());
        entries.sort_by_key(|entry| Reverse(entry.merit.rank()));
        entries
    }

    /// A move, and the best ones after it for as long as there are any.
    pub fn line(&self, position: &Position, first: Move) -> Vec<Move> {
        let next = |(position, mv): &(Position, Move)| {
            let position = self.variant.game().play(position, *mv);
            Some((position, self.moves(&position).first()?.mv))
        };
        std::iter::successors(Some((*position, first)), next).map(|(_, mv)| mv).collect()
    }
}
