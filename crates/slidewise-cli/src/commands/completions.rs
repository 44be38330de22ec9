//! `completions`: a script that teaches a shell the commands and options.

use std::io::Write;

use clap::Args;

use crate::error::CommandError;
use crate::output::screen::Screen;

pub const EXAMPLES: &str = "Examples:
  slidewise completions bash > ~/.local/share/bash-completion/completions/slidewise
  slidewise completions fish > ~/.config/fish/completions/slidewise.fish";

#[derive(Args)]
pub struct CompletionsCommand {
    /// The shell
    shell: clap_complete::Shell,
}

impl CompletionsCommand {
    pub fn run(&self, mut cli: clap::Command, screen: &Screen) -> Result<(), CommandError> {
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "slidewise", &mut script);
        screen.print(|out| Ok(out.write_all(&script)?))
    }
}
