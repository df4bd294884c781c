//! What is kept in memory of each record: enough to list it, and to find the positions in it.

use super::{Collection, reader};
use crate::games::draughts::book::Results;
use crate::pdn::{Diagram, GameTree, PdnError, Skim};
use crate::position::{GameType, Move, Position};
use crate::types::GameResult;

pub struct Entry {
    /// The title, a line end, and the details.
    heading: Box<str>,
    /// None if the record cannot be read.
    pub game: Option<GameType>,
    pub result: Option<GameResult>,
    /// Of the positions of the main line.
    keys: Box<[u32]>,
}

/// A move that games of the collection make in a position.
pub struct Continuation {
    pub mv: Move,
    pub results: Results,
}

impl Entry {
    pub(super) fn of(record: &Skim) -> Self {
        let heading = record.heading().map(|part| part.replace('\n', " ")).join("\n").into();
        let mut keys = Vec::with_capacity(record.plies() + 1);
        keys.extend(record.diagrams().map(Diagram::key));
        match Some(record.naming().game).filter(|game| !game.is_simultaneous()) {
            None => Self::unreadable(&"rock-paper-scissors has no board to study"),
            game => Self { heading, game, result: record.result(), keys: keys.into() },
        }
    }

    pub(super) fn unreadable(cause: &dyn std::fmt::Display) -> Self {
        let heading = format!("Unreadable\n{cause}").into();
        Self { heading, game: None, result: None, keys: Box::default() }
    }

    /// The entry for a game, if its `text` reads back whole. It may be past one of PDN's limits.
    pub(super) fn checked(game: &GameTree, text: &str) -> Result<Self, String> {
        let read = reader(text.as_bytes(), None).skim(|it| (Self::of(&it), it.into_game()));
        match read {
            Some(Ok((entry, again))) if again.step_count() == game.step_count() => Ok(entry),
            Some(Err(PdnError { cause, .. })) => {
                Err(format!("a file could not hold that: {cause}"))
            }
            _ => Err("a file could not hold a variation there".into()),
        }
    }

    /// The title and the details.
    pub fn heading(&self) -> (&str, &str) {
        self.heading.split_once('\n').unwrap_or_default()
    }

    /// `words` are in lower case.
    pub fn mentions(&self, words: &[&str]) -> bool {
        let heading = self.heading.to_lowercase();
        words.iter().all(|word| heading.contains(word))
    }
}

/// A position, as the entries know it.
struct Probe {
    game: GameType,
    key: u32,
    /// The key after each legal move.
    next: Vec<(u32, Move)>,
}

impl Probe {
    fn of(position: &Position) -> Option<Self> {
        let after = |mv| {
            let mut next = position.clone();
            next.play(mv).ok()?;
            Some((Diagram::of(&next)?.key(), mv))
        };
        let next = position.legal_moves().into_iter().filter_map(after).collect();
        Some(Self { game: position.game_type(), key: Diagram::of(position)?.key(), next })
    }

    /// The ply at which a game first has the position, and its move there, unless it ends. A key
    /// is short, so the next one must fit too.
    fn find(&self, entry: &Entry) -> Option<(usize, Option<Move>)> {
        (entry.game == Some(self.game) && entry.keys.contains(&self.key)).then_some(())?;
        let ply = entry.keys.iter().position(|&key| key == self.key)?;
        let Some(after) = entry.keys.get(ply + 1) else { return Some((ply, None)) };
        self.next.iter().find(|(key, _)| key == after).map(|&(_, mv)| (ply, Some(mv)))
    }
}

impl Collection {
    /// The games of draughts whose main line reaches a position, each with the ply.
    pub fn reaching(&self, position: &Position) -> Vec<(usize, usize)> {
        let Some(probe) = Probe::of(position) else { return Vec::new() };
        let found = |(index, entry)| Some((index, probe.find(entry)?.0));
        self.entries.iter().enumerate().filter_map(found).collect()
    }

    /// What those games play there, the most usual move first.
    pub fn continuations(&self, position: &Position) -> Vec<Continuation> {
        let Some(probe) = Probe::of(position) else { return Vec::new() };
        let unplayed = |&(_, mv): &(u32, Move)| Continuation { mv, results: Results::default() };
        let (mut moves, mover) =
            (Vec::from_iter(probe.next.iter().map(unplayed)), position.side_to_move());
        for entry in &self.entries {
            let played =
                probe.find(entry).and_then(|(_, mv)| moves.iter_mut().find(|it| Some(it.mv) == mv));
            let Some(played) = played else { continue };
            played.results.count(mover, entry.result.map(GameResult::winner));
        }
        moves.retain(|played| played.results.games > 0);
        moves.sort_by_key(|played| std::cmp::Reverse(played.results.games));
        moves
    }
}
