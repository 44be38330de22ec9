#![doc = include_str!("../README.md")]

mod answer;
mod boards;
mod call;
mod failure;
#[cfg(feature = "blocks")]
mod layouts;
mod question;
mod reading;
mod scrambles;
mod session;

pub use call::Watch;
pub use session::Session;
