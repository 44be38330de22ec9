//! The windowed solver, for boards of any size. It runs a narrow beam [`search`] in one window of
//! at most 256 cells at a time.
//!
//! [`sort()`] brings every tile near its home, and [`settle()`] then places the tiles row by row.
//! [`solve_part`] places only the tiles that a target asks for.

mod partial;
mod paths;
mod search;
mod settle;
mod sort;

pub(super) use partial::solve_part;
pub(super) use search::WindowSearch;
pub(super) use settle::settle;
pub(super) use sort::sort;
