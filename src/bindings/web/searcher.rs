//! The site's engine. A call runs until it is done, or until the page raises its signal.

use std::time::Duration;

use damier::{Board, Engine, GameType, Limits, Options, Report, Review, is_as_good};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::record::{self, Place};
use crate::{Result, analysis, host, puzzles, review, to_json};

const HASH_MEGABYTES: usize = 32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Time {
    /// In milliseconds.
    Fixed(u64),
    Clock {
        left: u64,
        increment: u64,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// The files that a game needs and the engine lacks.
    Missing(String),
    /// One of those, whose bytes come with the call.
    Add {
        game: String,
        file: String,
    },
    Prepare(String),
    Move {
        place: Place,
        skill: u8,
        time: Time,
    },
    Analyse {
        pdn: String,
        node: usize,
        lines: usize,
    },
    Book {
        pdn: String,
        node: usize,
    },
    Judge {
        place: Place,
        id: String,
        solution: Vec<String>,
    },
    Review(String),
    /// Adds the notes of the last review to its game as it is now.
    Annotate(String),
    FindPuzzles(String),
    InventPuzzles(String),
}

#[derive(Serialize)]
struct Chosen {
    id: String,
    /// The mover's.
    score: i32,
    /// The throw that it expected, in rock-paper-scissors.
    expected: Option<String>,
}

/// An engine, and the last review that it has made.
#[wasm_bindgen]
pub struct Searcher {
    engine: Engine,
    review: Option<Review>,
}

#[wasm_bindgen]
impl Searcher {
    /// An engine with no data yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { engine: Engine::for_game(GameType::default()), review: None }
    }

    /// Answers a request with JSON, or throws the message of a refusal.
    pub fn call(&mut self, request: &str, bytes: &[u8]) -> std::result::Result<JsValue, String> {
        self.answer(request, bytes).map_err(|error| error.to_string())
    }
}

impl Searcher {
    fn answer(&mut self, request: &str, bytes: &[u8]) -> Result<JsValue> {
        let engine = &mut self.engine;
        let request = serde_json::from_str(request)?;
        match request {
            Request::Move { skill, .. } => configure(engine, skill, 1)?,
            Request::Analyse { lines, .. } => configure(engine, Options::FULL_SKILL, lines)?,
            Request::Missing(_) | Request::Add { .. } | Request::Prepare(_) => {
                configure(engine, engine.options().skill, 1)?;
            }
            _ => configure(engine, Options::FULL_SKILL, 1)?,
        }
        match request {
            Request::Missing(game) => {
                let game: GameType = game.parse()?;
                let files =
                    engine.missing_assets(game).into_iter().filter_map(|it| game.asset_file(it));
                to_json(Vec::from_iter(files))
            }
            Request::Add { game, file } => {
                let game: GameType = game.parse()?;
                for asset in engine.missing_assets(game) {
                    if game.asset_file(asset) == Some(&file) {
                        engine.add_asset(game, asset, bytes)?;
                    }
                }
                to_json(())
            }
            Request::Prepare(game) => {
                engine.prepare(game.parse()?)?;
                to_json(())
            }
            Request::Move { place, time, .. } => to_json(choose(engine, &place, time)?),
            Request::Analyse { pdn, node, .. } => {
                to_json(analysis::run(engine, &board_at(&pdn, node)?)?)
            }
            Request::Book { pdn, node } => to_json(analysis::book(engine, &board_at(&pdn, node)?)?),
            Request::Judge { place, id, solution } => {
                let position = place.position()?;
                let (mv, solution) =
                    (position.parse_move(&id)?, record::parse_line(&position, &solution)?);
                to_json(is_as_good(engine, &review::limits(), &position, mv, &solution)?)
            }
            Request::Review(pdn) => {
                to_json(review::view(self.review.insert(review::run(engine, record::read(&pdn)?)?)))
            }
            Request::Annotate(pdn) => {
                let game = record::read(&pdn)?;
                let review = self.review.take().and_then(|review| review.moved_to(game));
                to_json(
                    review.ok_or("the moves changed during the review")?.annotated().to_string(),
                )
            }
            Request::FindPuzzles(pdn) => to_json(puzzles::find(engine, &pdn)?),
            Request::InventPuzzles(game) => to_json(puzzles::invent(engine, game.parse()?)?),
        }
    }
}

pub fn configure(engine: &mut Engine, skill: u8, lines: usize) -> Result<()> {
    // A weak opponent must not find the results of a hint in the hash table.
    if skill != engine.options().skill {
        engine.new_game();
    }
    Ok(engine.configure(|options| {
        (options.skill, options.multi_pv) = (skill, lines);
        (options.hash_mb, options.own_book) = (HASH_MEGABYTES, true);
    })?)
}

fn board_at(pdn: &str, node: usize) -> Result<Board> {
    let mut board = Board::new(record::read(pdn)?);
    board.go_to(record::node_at(board.game(), node)?);
    Ok(board)
}

fn choose(engine: &mut Engine, place: &Place, time: Time) -> Result<Chosen> {
    let limits = Limits::default().poll(host::is_stopped);
    let limits = match time {
        Time::Fixed(time) => limits.time(Duration::from_millis(time)),
        Time::Clock { left, increment } => {
            limits.clock(Duration::from_millis(left), Duration::from_millis(increment))
        }
    };
    let mut warning = None;
    let best = engine.think(&place.position()?, &limits, |report| {
        if let Report::Warning(error) = report {
            warning = Some(error.to_string());
        }
    });
    let best = best.ok_or_else(|| warning.unwrap_or_else(|| "there is no move".into()))?;
    let line = best.lines.first();
    Ok(Chosen {
        id: best.mv.to_string(),
        score: line.and_then(|line| line.evaluation).map_or(0, |it| it.score()),
        expected: line.and_then(|line| line.forecast?.favourite).map(|throw| throw.to_string()),
    })
}
