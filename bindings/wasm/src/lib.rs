//! The slidewise library for the npm package in `bindings/js`. It only translates, and is no public
//! interface.

mod page;
mod question;
mod searches;

/// A result whose error JavaScript throws.
type Thrown<T> = Result<T, wasm_bindgen::JsError>;
