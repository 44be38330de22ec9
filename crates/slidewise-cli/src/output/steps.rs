//! The positions along a solution, drawn or as JSON. There can be too many to hold, so they are made
//! one at a time, and end at Ctrl-C.

use std::io::Write;

use console::style;

use crate::engines::{Puzzle, Route, Setting};
use crate::error::CommandError;
use crate::output::screen::Screen;
use crate::output::stdout::Out;

pub struct Steps<'a, P: Puzzle> {
    pub start: &'a P,
    pub route: Route<'a, P::Slide>,
    pub setting: Setting<'a>,
    pub screen: &'a Screen,
}

impl<P: Puzzle> Steps<'_, P> {
    /// Each move, as the metric counts them, with the position before it and the one after it.
    fn moves(&self) -> impl Iterator<Item = (&[P::Slide], P, P)> {
        let moves = self.start.moves(self.route.slides, self.setting.options);
        moves.take_while(|_| self.screen.check().is_ok()).scan(self.start.clone(), |now, slides| {
            let after = now.after(slides)?;
            Some((slides, std::mem::replace(now, after.clone()), after))
        })
    }

    /// The start and each position after it, in slash form.
    pub fn positions(&self) -> impl Iterator<Item = String> {
        [self.start.to_string()]
            .into_iter()
            .chain(self.moves().map(|(_, _, after)| after.to_string()))
    }

    pub fn draw(&self, out: &mut Out) -> Result<(), CommandError> {
        writeln!(out, "\nStart\n{}", self.start.grid(self.start))?;
        for (number, (slides, before, after)) in (1..).zip(self.moves()) {
            let spelled = style(before.spell(slides, self.setting)?).bold();
            let (length, meaning) = (self.route.length, before.describe(slides));
            writeln!(
                out,
                "\nMove {number} of {length}: {spelled} ({meaning})\n{}",
                after.grid(&before)
            )?;
        }
        Ok(())
    }
}
