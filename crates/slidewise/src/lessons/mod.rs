//! Teaches a method by which a person can solve any board, with five named [`Technique`]s.
//!
//! The method places the rows one by one, then the last two rows column by column, and then turns the
//! last 2x2 square. It never searches, and a finished tile never moves again. Each step follows from
//! the board alone, so a learner may slip, undo or play on, and ask again after any move.
//!
//! ```
//! use slidewise::lessons::{self, Technique};
//! use slidewise::{Board, Goal};
//!
//! let board: Board = "4 1 3/7 0 6/5 2 8".parse()?;
//! let lesson = lessons::teach(&board, &Goal::Last)?;
//! assert_eq!(lesson.steps[0].technique, Technique::Walk);
//! assert!(lesson.steps[0].says.starts_with("Walk tile 1 home"));
//! assert!(Goal::Last.is_reached_by(&board.after(&lesson.moves())?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod drills;
mod lesson;
mod method;
mod picture;
mod technique;

pub use drills::Drills;
pub use lesson::{Lesson, Role, Scene, Step, hint, memory_to_teach, next_step, teach};
pub use technique::{Technique, UnknownTechnique};
