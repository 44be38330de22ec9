//! Tables of distances: indexing, building, and the cache on disk.

mod cache;
pub(crate) mod complete;

pub use cache::Cache;
