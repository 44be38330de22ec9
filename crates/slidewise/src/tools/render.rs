//! Pictures of boards and of solutions.

use slidewise_draw::{Scene, Slide, Timeline};

use crate::{Board, Error, Goal, GoalMismatch, Move};

impl Board {
    /// A picture of the board, as SVG. Tiles are coloured by their places in `goal`, so that the
    /// solved board is a smooth blend. Boards of over 1,024 cells show the colours alone.
    ///
    /// The picture has no script, style sheet or id, so any number can stand inline in one page.
    pub fn to_svg(&self, goal: &Goal) -> Result<String, GoalMismatch> {
        Ok(Timeline::still(self.scene(goal)?).to_svg())
    }

    /// A picture like [`to_svg`](Self::to_svg) that plays `moves` in a loop.
    ///
    /// A loop takes under a minute and the text stays within about two megabytes, since long
    /// solutions run in time lapse.
    pub fn to_animated_svg(&self, moves: &[Move], goal: &Goal) -> Result<String, Error> {
        Ok(self.timeline(moves, goal)?.to_svg())
    }

    /// The board and `moves` as an animation in no format yet. `slidewise-vision` makes a GIF of it.
    pub fn timeline(&self, moves: &[Move], goal: &Goal) -> Result<Timeline, Error> {
        self.after(moves)?;
        let scene = self.scene(goal)?;
        let slides = moves.iter().map(self.slider(&scene));
        Ok(Timeline::new(scene, slides))
    }

    /// The tiles in reading order, as pieces to draw.
    pub(crate) fn scene(&self, goal: &Goal) -> Result<Scene, GoalMismatch> {
        let mut homes = vec![0; self.size().cells()];
        for (home, tile) in goal.board(self.size())?.tiles().iter().enumerate() {
            homes[tile.index()] = home;
        }
        let tiles = self.tiles().iter().map(|&tile| {
            (!tile.is_blank()).then(|| (self.label(tile).to_string(), homes[tile.index()]))
        });
        Ok(Scene::of_tiles(self.size().width(), tiles))
    }

    /// A function that takes legal moves, one after another, and gives their slides in `scene`.
    pub(crate) fn slider(&self, scene: &Scene) -> impl FnMut(&Move) -> Slide + use<> {
        let (size, mut blank, mut slide) = (self.size(), self.blank().index(), scene.tile_slider());
        move |&step| {
            blank = size.source(blank, step).expect("the moves are legal");
            slide(blank).expect("a legal move is of a tile beside the blank")
        }
    }
}
