//! Lessons in words and drawings, for `teach` and `hint --teach`.

use std::io::Write;

use console::style;
use slidewise::lessons::{Lesson, Role, Scene};
use slidewise::{Board, Metric, Notation, Tile};

use crate::error::CommandError;
use crate::output::phrases;
use crate::output::screen::{Screen, printable};
use crate::output::stages::MOST_DRAWN_CELLS;
use crate::output::stdout::Out;

/// How the moves of a lesson are written.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub notation: Notation,
    pub metric: Metric,
}

/// Every step, and then the solved board. A long lesson ends at Ctrl-C.
pub fn write_lesson(
    out: &mut Out,
    lesson: &Lesson,
    spelling: Spelling,
    screen: &Screen,
) -> Result<(), CommandError> {
    let (moves, steps) = (lesson.moves(), lesson.steps.len());
    let length = spelling.metric.describe(moves.length(spelling.metric));
    writeln!(out, "{} in {}.", style(length).bold(), phrases::count(steps, "step"))?;
    write_legend(out, &lesson.board, spelling)?;
    for scene in lesson.scenes() {
        screen.check()?;
        write_scene(out, &format!("Step {} of {steps}", scene.index + 1), &scene, spelling)?;
    }
    writeln!(out, "\n{}", style("Solved.").green().bold())?;
    write_board(out, &lesson.board.after(&moves).map_err(CommandError::bad)?, |_| Role::Other)
}

/// The one step of a hint.
pub fn write_hint(out: &mut Out, hint: &Lesson, spelling: Spelling) -> Result<(), CommandError> {
    write_legend(out, &hint.board, spelling)?;
    hint.scenes().try_for_each(|scene| write_scene(out, "Next step", &scene, spelling))
}

fn write_legend(out: &mut Out, board: &Board, spelling: Spelling) -> Result<(), CommandError> {
    if board.size().cells() <= MOST_DRAWN_CELLS {
        writeln!(out, "[ ] marks the tiles in question, and ( ) those that are finished.")?;
    }
    if spelling.notation != Notation::Number {
        writeln!(out, "{}.", spelling.notation.legend())?;
    }
    Ok(())
}

fn write_scene(
    out: &mut Out,
    place: &str,
    scene: &Scene,
    Spelling { notation, metric }: Spelling,
) -> Result<(), CommandError> {
    let Scene { board, step, .. } = scene;
    writeln!(out, "\n{}", style(format!("{place}: {}", step.technique.title())).bold())?;
    write_board(out, board, |tile| scene.role(tile))?;
    phrases::write_paragraph(out, &printable(&step.says))?;
    // With a toy in hand, tiles are easier to follow than letters.
    let mut moves =
        format!("Slide {}", phrases::spell(board, &step.moves, Notation::Number, metric)?);
    if notation != Notation::Number {
        moves += &format!(" ({})", phrases::spell(board, &step.moves, notation, metric)?);
    }
    phrases::write_paragraph(out, &style(printable(&moves)).cyan().to_string())
}

/// Draws a board, with marks that need no colour in place of the spaces beside each label.
fn write_board(
    out: &mut Out,
    board: &Board,
    role: impl Fn(Tile) -> Role,
) -> Result<(), CommandError> {
    if board.size().cells() > MOST_DRAWN_CELLS {
        return Ok(());
    }
    let mut roles = board.tiles().iter().map(|&tile| role(tile));
    let mark = |part: &str| {
        let label = part.strip_prefix(' ').and_then(|part| part.strip_suffix(' '));
        match label.and_then(|label| Some((label, roles.next()?))) {
            Some((label, Role::Marked)) => style(format!("[{label}]")).yellow().bold().to_string(),
            Some((label, Role::Finished)) => style(format!("({label})")).dim().to_string(),
            _ => part.into(),
        }
    };
    let parts: Vec<_> = board.grid().to_string().split('│').map(mark).collect();
    Ok(writeln!(out, "{}", parts.join("│"))?)
}
