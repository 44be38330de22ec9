//! A lesson as an animation with captions.

use std::ops::RangeBounds;

use slidewise_draw::{Chapter, Look, Timeline};

use super::{Lesson, Role};
use crate::{Goal, GoalMismatch};

impl Lesson {
    /// The steps in a range, counted from 0, at a learner's pace. Each has its advice as a caption,
    /// marks its tiles and where they go, and dims the finished ones. `goal` gives the tiles' colours.
    ///
    /// ```
    /// use slidewise::{Goal, lessons};
    ///
    /// let lesson = lessons::teach(&"4 1 3/7 0 6/5 2 8".parse()?, &Goal::Last)?;
    /// assert!(lesson.timeline(&Goal::Last, ..)?.to_svg().contains("Walk tile 1 home"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn timeline(
        &self,
        goal: &Goal,
        steps: impl RangeBounds<usize>,
    ) -> Result<Timeline, GoalMismatch> {
        let mut scenes = self.scenes().filter(|scene| steps.contains(&scene.index)).peekable();
        let start = scenes.peek().map_or(&self.board, |scene| &scene.board).clone();
        let picture = start.scene(goal)?;
        let mut slide = start.slider(&picture);
        let tiles = || start.tiles().iter().filter(|tile| !tile.is_blank());
        let chapters = scenes.map(|scene| {
            let look = |&tile| match scene.role(tile) {
                Role::Marked => Look::Marked,
                Role::Finished => Look::Dimmed,
                Role::Other => Look::Plain,
            };
            Chapter {
                caption: format!("{}. {}", scene.step.technique.title(), scene.step.says),
                looks: tiles().map(look).collect(),
                targets: scene.step.heading.iter().map(|cell| cell.index()).collect(),
                slides: scene.step.moves.iter().map(&mut slide).collect(),
            }
        });
        Ok(Timeline::narrated(picture, chapters))
    }
}
