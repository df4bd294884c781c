//! What the worker's script does for this module.

use wasm_bindgen::prelude::*;

// The path is from `generated/`.
#[wasm_bindgen(raw_module = "../worker/host.ts")]
extern "C" {
    pub fn emit(output: &str);

    #[wasm_bindgen(js_name = takeSignal)]
    pub fn take_signal() -> Option<String>;

    #[wasm_bindgen(js_name = isStopped)]
    pub fn is_stopped() -> bool;

    #[wasm_bindgen(js_name = fetchData, catch)]
    pub fn fetch_data(file: &str) -> Result<Vec<u8>, js_sys::Error>;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    pub fn log_error(message: &str);
}

/// Tells the page how a call is getting on.
pub fn report(progress: impl serde::Serialize) {
    if let Ok(json) = serde_json::to_string(&progress) {
        emit(&json);
    }
}
