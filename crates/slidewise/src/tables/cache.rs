//! The folder in which costly tables are kept between runs.

use std::path::{Path, PathBuf};

/// A folder of tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// The folder that `SLIDEWISE_CACHE` names, or else `slidewise` in the platform's cache folder.
    pub fn standard() -> Option<Self> {
        let named = std::env::var_os("SLIDEWISE_CACHE").filter(|folder| !folder.is_empty());
        named.map(PathBuf::from).or_else(platform_folder).map(Self::at)
    }

    /// A folder of your choice. It is created when the first table is stored.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.folder
    }
}

#[cfg(not(target_family = "wasm"))]
fn platform_folder() -> Option<PathBuf> {
    use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
    Some(choose_native_strategy().ok()?.cache_dir().join("slidewise"))
}

#[cfg(target_family = "wasm")]
fn platform_folder() -> Option<PathBuf> {
    None
}
