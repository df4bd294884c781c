//! What a list of games keeps of each: enough to show it, and to filter it without its text.

use super::dates::Period;
use super::placement::PlacementList;
use super::{GameTree, Naming, Placement, Skim, tags};
use crate::types::{GameResult, Side};

/// A game's heading and the positions of its main line, in some hundreds of bytes. It is made from
/// a [`Skim`], which has an example, or from a [`GameTree`].
#[derive(Clone, Debug)]
pub struct Summary {
    naming: Naming,
    players: [Option<Box<str>>; 2],
    title: Box<str>,
    details: Box<str>,
    pub(super) date: Option<Period>,
    result: Option<GameResult>,
    plies: usize,
    is_guessed: bool,
    placements: PlacementList,
}

impl Summary {
    /// The game, and what the record calls its sides and squares.
    pub fn naming(&self) -> Naming {
        self.naming
    }

    /// The name of a side's player, as the record has it.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.players[side.index()].as_deref()
    }

    /// The players, or the event where they have no names.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What else is known of where and when it was played.
    pub fn details(&self) -> &str {
        &self.details
    }

    /// Who has won, if that is known.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// The length of the main line.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// As [`Skim::is_guessed`].
    pub fn is_guessed(&self) -> bool {
        self.is_guessed
    }

    /// The start and every later position of the main line, if the game is draughts.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        self.placements.iter()
    }

    /// The ply at which the main line first has a placement, and the next one unless it ends there.
    pub fn find(&self, wanted: Placement) -> Option<(usize, Option<Placement>)> {
        let min_pieces = if self.placements.only_shrinks { wanted.piece_count() } else { 0 };
        let mut placements = self.placements();
        let mut possible = placements.by_ref().take_while(|seen| seen.piece_count() >= min_pieces);
        let ply = possible.position(|seen| seen == wanted)?;
        Some((ply, placements.next()))
    }
}

impl From<&Skim<'_>> for Summary {
    fn from(record: &Skim) -> Self {
        let players = Side::BOTH.map(|side| record.player(side).map(Box::from));
        let names = players.each_ref().map(Option::as_deref);
        let title = tags::title(names, record.tag("Event").as_deref());
        let details = tags::details(&title, |name| record.tag(name));
        Self {
            naming: record.naming(),
            players,
            title: title.into(),
            details: details.into(),
            date: Period::of_tags(|name| record.record.tag(name)),
            result: record.result(),
            plies: record.plies(),
            is_guessed: record.is_guessed(),
            placements: PlacementList::new(record.placements()),
        }
    }
}

impl From<&GameTree> for Summary {
    fn from(game: &GameTree) -> Self {
        let details = tags::details(&game.title(), |name| game.tag(name));
        Self {
            naming: game.naming(),
            players: Side::BOTH.map(|side| game.player(side).map(Into::into)),
            title: game.title().into(),
            details: details.into(),
            date: Period::of_tags(|name| game.tag(name)),
            result: game.result(),
            plies: game.main_nodes().filter_map(|node| game.move_to(node)).count(),
            is_guessed: false,
            placements: PlacementList::new(placements(game)),
        }
    }
}

fn placements(game: &GameTree) -> impl Iterator<Item = Placement> {
    let mut position = game.position(game.root());
    game.main_nodes().map_while(move |node| {
        match game.move_to(node) {
            Some(mv) => position.play(mv).ok()?,
            None => position = game.position(node),
        }
        Placement::of(&position)
    })
}
