//! All that the site knows but for the engine. No call searches, so each is answered at once.

use std::time::Duration;

use damier::{Board, GameTree, GameType, Position, Side};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::editor::{self, Editor};
use crate::library::{self, Library};
use crate::play::{self, Play, Setup, Start};
use crate::study::{self, Study};
use crate::{Result, to_json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    GameTypes,
    GameType(String),
    StartPlay(Start, Setup),
    /// With the milliseconds that the clock has run.
    Play(u64, play::Action),
    Study(study::Action),
    /// With whether moves may go into the game that is studied. It gives any new games, and a warning.
    Paste(String, bool),
    /// With whether the board is flipped.
    Picture(bool),
    Editor(editor::Action),
    Library(String, library::Action),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GameInfo {
    name: String,
    is_draughts: bool,
    has_board: bool,
    sides: [&'static str; 2],
}

impl GameInfo {
    fn of(game: GameType) -> Self {
        Self {
            name: game.to_string(),
            is_draughts: game.is_draughts(),
            has_board: !game.is_simultaneous(),
            sides: Side::BOTH.map(|side| game.side_name(side)),
        }
    }
}

/// The game in play, the one that is studied, the position editor and the collections.
#[wasm_bindgen]
pub struct Model {
    play: Option<Play>,
    study: Study,
    editor: Editor,
    library: Library,
}

#[wasm_bindgen]
impl Model {
    /// A model with no game in play.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let start = Position::new(GameType::default());
        let (study, editor) = (Study::new(GameTree::new(&start)), Editor::new(&start));
        Self { play: None, study, editor, library: Library::default() }
    }

    /// Answers a request with JSON or with bytes, or throws the message of a refusal.
    pub fn call(&mut self, request: &str, bytes: &[u8]) -> std::result::Result<JsValue, String> {
        self.answer(request, bytes).map_err(|error| error.to_string())
    }
}

impl Model {
    fn answer(&mut self, request: &str, bytes: &[u8]) -> Result<JsValue> {
        match serde_json::from_str(request)? {
            Request::GameTypes => to_json(Vec::from_iter(GameType::all().map(GameInfo::of))),
            Request::GameType(name) => to_json(GameInfo::of(name.trim().parse()?)),
            Request::StartPlay(start, setup) => {
                to_json(self.play.insert(Play::start(start, &setup, &self.study.board)?).view())
            }
            Request::Play(elapsed, action) => {
                let play = self.play.as_mut().ok_or("no game is in play")?;
                play.act(Duration::from_millis(elapsed), action)?;
                to_json(play.view())
            }
            Request::Study(action) => {
                self.study.act(action)?;
                to_json(self.study.view())
            }
            Request::Paste(text, is_into_study) => {
                let mut blank =
                    Board::new(GameTree::new(&Position::new(self.study.board.naming().game)));
                let board = if is_into_study { &mut self.study.board } else { &mut blank };
                let mut pasted = board.paste(&text)?;
                if pasted.games.is_empty() && !is_into_study {
                    pasted.games.push(blank.game().clone());
                }
                let games = Vec::from_iter(pasted.games.iter().map(GameTree::to_string));
                to_json((games, pasted.warning))
            }
            Request::Picture(is_flipped) => to_json(self.study.picture(is_flipped)),
            Request::Editor(action) => {
                self.editor.act(action)?;
                to_json(self.editor.view())
            }
            Request::Library(id, action) => self.library.act(id, action, bytes, &self.study.board),
        }
    }
}
