//! The command's dealings with the operating system: files, signals, pipes and the allocator.

pub mod allocator;
pub mod files;
pub mod interrupt;
pub mod lock;
pub mod poll;
