//! The command's dealings with the operating system: signals, pipes and the allocator.

pub mod allocator;
pub mod interrupt;
pub mod lock;
pub mod poll;
