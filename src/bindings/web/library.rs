//! The collections: a file as it was brought, with the games that the store holds for it.

use std::collections::{HashMap, HashSet};

use damier::{Board, Change, Collection, Filter, Match, ReadOptions, result_text};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use crate::analysis::Choice;
use crate::{Result, record, to_json};

/// The record of a file that a stored game stands in for.
#[derive(Deserialize, Serialize)]
pub struct Original {
    index: usize,
    /// As text, because JavaScript's numbers are too short for it.
    hash: String,
}

#[derive(Deserialize)]
pub struct StoredGame {
    id: String,
    original: Option<Original>,
    /// A deleted game has none.
    pdn: Option<String>,
}

#[derive(Deserialize)]
pub struct Query {
    words: String,
    /// Whether a game must reach the position that is being studied.
    here: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    /// The file's bytes come with the call.
    Load {
        game: Option<String>,
        encoding: Option<String>,
        games: Vec<StoredGame>,
    },
    Unload,
    Put(StoredGame),
    Get(String),
    /// The id of the game so many places on among those that fit.
    Neighbour {
        id: String,
        step: isize,
        query: Query,
    },
    List {
        query: Query,
        first: usize,
        count: usize,
        is_reversed: bool,
    },
    /// The games that fit, or else the whole file.
    Download(Option<Query>),
    /// The kinds of game among those that fit.
    GameTypes(Query),
    Openings(String),
}

#[derive(Serialize)]
struct Row<'a> {
    id: String,
    number: usize,
    title: &'a str,
    details: &'a str,
    game: Option<String>,
    result: &'static str,
    ply: usize,
}

struct Shelf {
    id: String,
    games: Collection,
    /// How many indices the file and its changes take up.
    restored: usize,
    /// The ids of the games that were added, by their indices. A file's own are `SHELF/INDEX`.
    added: HashMap<usize, String>,
}

#[derive(Default)]
pub struct Library(HashMap<String, Shelf>);

impl Library {
    pub fn act(
        &mut self,
        id: String,
        action: Action,
        bytes: &[u8],
        studied: &Board,
    ) -> Result<JsValue> {
        let shelf = self.0.get_mut(&id).ok_or("that collection is not open");
        match action {
            Action::Load { game, encoding, games } => {
                let game = game.map(|name| name.parse()).transpose()?;
                let encoding = encoding.map(|label| label.parse()).transpose()?;
                let file = Collection::read(bytes, ReadOptions { game, encoding })?;
                let mut shelf = Shelf {
                    id: id.clone(),
                    restored: file.len(),
                    games: file,
                    added: HashMap::new(),
                };
                let warning = match shelf.restore(games) {
                    0 => shelf.games.warning().map(String::from),
                    damaged => Some(format!("{damaged} stored games cannot be read")),
                };
                self.0.insert(id, shelf);
                to_json(warning)
            }
            Action::Unload => to_json(self.0.remove(&id).is_some()),
            Action::Put(game) => to_json(shelf?.put(game)?),
            Action::Get(id) => shelf?.get(&id),
            Action::Neighbour { id, step, query } => {
                let shelf = shelf?;
                let (found, index) = (shelf.find(&query, studied)?, shelf.index(&id));
                let place = found.iter().position(|it| Some(it.index) == index);
                let next = place.and_then(|place| found.get(place.checked_add_signed(step)?));
                to_json(next.map(|next| shelf.id(next.index)))
            }
            Action::List { query, first, count, is_reversed } => {
                let shelf = shelf?;
                let mut found = shelf.find(&query, studied)?;
                if is_reversed {
                    found.reverse();
                }
                let rows = found.iter().skip(first).take(count).map(|it| shelf.row(it));
                to_json((Vec::from_iter(rows), found.len(), shelf.games.len()))
            }
            Action::Download(query) => {
                let shelf = shelf?;
                let bytes = match query {
                    Some(query) => {
                        let found = shelf.find(&query, studied)?;
                        shelf.games.export(found.iter().map(|it| it.index)).into_bytes()
                    }
                    None if shelf.games.unsaved().is_empty() => return to_json(()),
                    None => shelf.games.to_saved()?.file_bytes(),
                };
                Ok(js_sys::Uint8Array::from(&bytes[..]).into())
            }
            Action::GameTypes(query) => {
                let shelf = shelf?;
                let found = shelf.find(&query, studied)?.into_iter();
                let games = HashSet::<_>::from_iter(
                    found.filter_map(|it| shelf.games.entry(it.index).game_type()),
                );
                to_json(Vec::from_iter(games.iter().map(ToString::to_string)))
            }
            Action::Openings(words) => {
                let openings = shelf?.games.openings(studied.position(), &words.parse()?);
                let choices =
                    openings.moves.iter().map(|it| Choice::played(studied, it.mv, it.results));
                to_json(Vec::from_iter(choices))
            }
        }
    }
}

impl Shelf {
    /// Tells how many of the games are damaged.
    fn restore(&mut self, stored: Vec<StoredGame>) -> usize {
        let (mut changes, mut added) = (Vec::new(), Vec::new());
        for game in stored {
            match game.original {
                Some(Original { index, hash }) => changes.push(Change {
                    index,
                    replaces: hash.parse().unwrap_or(0),
                    is_deleted: game.pdn.is_none(),
                    pdn: game.pdn,
                }),
                None => added.push(game),
            }
        }
        let damaged = self.games.apply(&changes);
        self.restored =
            self.restored.max(self.games.indices().next_back().map_or(0, |last| last + 1));
        damaged + added.into_iter().filter_map(|game| self.put(game).err()).count()
    }

    fn put(&mut self, StoredGame { id, pdn, .. }: StoredGame) -> Result<()> {
        match (self.index(&id), pdn) {
            (Some(index), Some(pdn)) => {
                self.games.replace(index, &record::read(&pdn)?)?;
                self.games.undelete(index);
            }
            (Some(index), None) => self.games.delete(index),
            (None, Some(pdn)) => {
                self.added.insert(self.games.add(&record::read(&pdn)?)?, id);
            }
            (None, None) => {}
        }
        Ok(())
    }

    /// Where a record is in the file, and then its game with a warning, or why it is unreadable.
    fn get(&self, id: &str) -> Result<JsValue> {
        let index = self.index(id).ok_or("that game is no longer there")?;
        let original = (!self.added.contains_key(&index))
            .then(|| Original { index, hash: self.games.change(index).replaces.to_string() });
        match self.games.game(index) {
            Ok((game, warning)) => to_json((original, game.to_string(), warning)),
            Err(error) => to_json((original, (), error.to_string())),
        }
    }

    fn index(&self, id: &str) -> Option<usize> {
        match id.strip_prefix(&self.id).and_then(|rest| rest.strip_prefix('/')) {
            Some(index) => index.parse().ok().filter(|&index| index < self.restored),
            None => self.added.iter().find(|(_, known)| *known == id).map(|(&index, _)| index),
        }
    }

    fn id(&self, index: usize) -> String {
        self.added.get(&index).cloned().unwrap_or_else(|| format!("{}/{index}", self.id))
    }

    fn find(&self, Query { words, here }: &Query, studied: &Board) -> Result<Vec<Match>> {
        let filter: Filter = words.parse()?;
        Ok(self.games.find(&if *here { filter.position(studied.position()) } else { filter }))
    }

    fn row(&self, &Match { index, ply }: &Match) -> Row<'_> {
        let entry = self.games.entry(index);
        Row {
            id: self.id(index),
            number: self.games.number(index),
            title: entry.title(),
            details: entry.details(),
            game: entry.game_type().map(|game| game.to_string()),
            result: entry.game_type().map_or("", |game| result_text(game, entry.result())),
            ply,
        }
    }
}
