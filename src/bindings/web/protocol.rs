//! The engine that speaks in lines of text.

use damier::{Asset, Engine, GameType, SessionHost, TextSession};
use wasm_bindgen::prelude::*;

use crate::{Result, host};

/// That of `damier bench`.
const BENCH_DEPTH: u32 = 20;

struct Worker;

impl SessionHost for Worker {
    fn write_line(&mut self, line: &str) {
        host::emit(line);
    }

    fn poll_line(&mut self) -> Option<String> {
        host::take_signal()
    }

    fn fetch(&mut self, file: &str) -> std::result::Result<Vec<u8>, String> {
        host::fetch_data(file).map_err(|error| error.message().into())
    }
}

/// A session of the native protocol or of Hub, which also knows `bench [DEPTH]`.
#[wasm_bindgen]
pub struct Protocol(TextSession);

#[wasm_bindgen]
impl Protocol {
    /// A session that has heard nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(TextSession::new(Engine::for_game(GameType::default())))
    }

    /// Answers a line, and tells whether the session goes on.
    pub fn send(&mut self, line: &str) -> bool {
        let mut words = line.split_whitespace();
        if words.next() != Some("bench") {
            return self.0.send(line, &mut Worker);
        }
        let answer = bench(words.last());
        host::emit(&answer.unwrap_or_else(|error| format!("info string error: {error}")));
        true
    }
}

fn bench(depth: Option<&str>) -> Result<String> {
    let depth = match depth.map(str::parse) {
        None => BENCH_DEPTH,
        Some(Ok(depth @ 1..=30)) => depth,
        Some(_) => return Err("bench takes a depth from 1 to 30".into()),
    };
    let game = GameType::default();
    let mut engine = Engine::for_game(game);
    if let Some(file) = game.asset_file(Asset::Weights) {
        engine.add_asset(game, Asset::Weights, &Worker.fetch(file)?)?;
    }
    let bench = engine.bench(depth, |_, _| {})?;
    Ok(format!("{} nodes {:.0} nps", bench.nodes, bench.nodes as f64 / bench.time.as_secs_f64()))
}
