//! The `slidewise` command.
fn main() {}
