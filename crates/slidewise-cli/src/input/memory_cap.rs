//! `--memory`, for work that needs no solver.

use clap::{ArgMatches, Args, FromArgMatches};
use slidewise::quantities::format_bytes;

use crate::output::screen::Screen;

/// The memory of the process before that work.
const OVERHEAD: u64 = 8 << 20;

/// The value of `--memory`. Every command takes that option, so this declares none. It must come
/// before the command's `SearchArgs`, which take the value away.
#[derive(Default)]
pub struct MemoryCap(Option<u64>);

impl MemoryCap {
    /// Says how much memory a `thing` takes, if the bytes that are `needed` for it pass the cap.
    pub fn warn_unless_room(
        &self,
        thing: &str,
        needed: impl FnOnce() -> Option<u64>,
        screen: &Screen,
    ) {
        if let Some(cap) = self.0
            && let Some(needed) = needed().map(|bytes| OVERHEAD + bytes).filter(|&it| it > cap)
        {
            let (needed, cap) = (format_bytes(needed), format_bytes(cap));
            let warning = format!("this {thing} needs up to {needed} of memory; --memory is {cap}");
            screen.warn_once(&warning, &warning);
        }
    }
}

impl FromArgMatches for MemoryCap {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.try_get_one("memory").ok().flatten().copied()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|cap| *self = cap)
    }
}

impl Args for MemoryCap {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}
