//! Damier as WebAssembly. `Protocol` is the engine of `damier.js`. The site has a `Model` in one
//! worker and a `Searcher` in another, and calls both with JSON; `site/types.ts` has its types.

mod analysis;
mod editing;
mod editor;
mod gesture;
mod host;
mod library;
mod model;
mod play;
mod protocol;
mod puzzles;
mod record;
mod review;
mod searcher;
mod study;
mod view;

use wasm_bindgen::prelude::*;

/// An error is a refusal, whose message the page shows.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| host::log_error(&panic.to_string())));
}

fn to_json(value: impl serde::Serialize) -> Result<JsValue> {
    Ok(serde_json::to_string(&value)?.into())
}
