//! The one function of `slidewise-ask`, for the npm package in `bindings/js`.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use slidewise::{Cancel, Resources};
use slidewise_ask::{Session, Watch};
use wasm_bindgen::prelude::*;

/// For tables and search together. With a browser's own needs, a page stays under 300 MB.
const MEMORY: u64 = 80 << 20;

static SESSION: LazyLock<Session> =
    LazyLock::new(|| Session::new(Resources::new().cache(None).threads(1).memory(MEMORY)));

thread_local! {
    /// The cancellation token of the question that is being answered.
    static RUNNING: RefCell<Cancel> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    /// Gets the progress of a search, as JSON.
    #[wasm_bindgen(typescript_type = "{ hear(progress: string): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn hear(this: &Listener, progress: &str);
}

/// The JSON answer to a JSON question. A search blocks its thread, so it belongs in a worker.
#[wasm_bindgen]
pub fn ask(question: &str, listener: Option<Listener>) -> String {
    let progress = listener.map(|listener| Arc::new(move |json: &str| listener.hear(json)) as _);
    let watch = Watch { cancel: Cancel::new(), progress };
    RUNNING.set(watch.cancel.clone());
    SESSION.ask(question, &watch)
}

/// Stops the search, which has called the JavaScript that calls this.
#[wasm_bindgen]
pub fn stop() {
    RUNNING.with_borrow(Cancel::cancel);
}

/// Hands over the weights of the network for the multi-tile metric, which no module holds.
#[wasm_bindgen]
pub fn provide_weights(file: Vec<u8>) {
    slidewise::provide_multi_tile_weights(file);
}
