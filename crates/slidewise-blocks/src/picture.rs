//! Pictures of puzzles and of solutions.

use slidewise::{Move, PuzzleKind};
use slidewise_draw::{self as draw, Paint, Scene, Side, Timeline};

use crate::puzzle::Want;
use crate::{Exit, MovesError, Piece, Puzzle, Slide};

impl Puzzle {
    /// A picture of the position as SVG, with each block as one piece.
    pub fn to_svg(&self) -> String {
        Timeline::still(self.scene()).to_svg()
    }

    /// A picture like [`to_svg`](Self::to_svg) that plays `slides` in a loop of under a minute.
    pub fn to_animated_svg(&self, slides: &[Slide]) -> Result<String, MovesError> {
        Ok(self.timeline(slides)?.to_svg())
    }

    /// The position and `slides` as an animation in no format yet. `slidewise-vision` makes a GIF of it.
    pub fn timeline(&self, slides: &[Slide]) -> Result<Timeline, MovesError> {
        self.after(slides)?;
        let (scene, width) = (self.scene(), self.width());
        let mut anchors: Vec<_> = scene.pieces.iter().map(|piece| piece.cells[0]).collect();
        let arrival = |slide: &Slide| {
            let piece = usize::from(slide.piece);
            anchors[piece] = match slide.step {
                Move::Up => anchors[piece] - width,
                Move::Down => anchors[piece] + width,
                Move::Left => anchors[piece] - 1,
                Move::Right => anchors[piece] + 1,
            };
            draw::Slide { piece, to: anchors[piece] }
        };
        Ok(Timeline::new(scene, slides.iter().map(arrival)))
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(self.width(), self.height());
        scene.walls = (0..scene.width * scene.height).filter(|&cell| self.is_wall(cell)).collect();
        scene.exit = self.exit().map(|Exit { side, cells }| {
            let ends = [cells[0], cells[cells.len() - 1]];
            let (side, [first, last]) = match side {
                Move::Right => (Side::Right, ends.map(|cell| cell / self.width())),
                _ => (Side::Bottom, ends.map(|cell| cell % self.width())),
            };
            draw::Exit { side, span: first..last + 1 }
        });
        let is_alone_with_home = self.pieces().filter(|piece| piece.has_home).count() == 1;
        let drawn = |(index, piece): (usize, Piece)| {
            let want = Want::Label(self.rules.shapes[index].label_id);
            let home = self.rules.goal.iter().position(|&wanted| wanted == want);
            let paint = match (self.kind(), home, &piece.cells[..]) {
                (PuzzleKind::Tiles, Some(home), _) => Paint::Home(home),
                (_, Some(_), _) if is_alone_with_home => Paint::Key,
                // Pieces of one shape stand for each other, and look alike.
                (PuzzleKind::Klotski, _, [_]) => Paint::Group(1),
                (PuzzleKind::Klotski, _, &[first, second]) if second == first + 1 => {
                    Paint::Group(2)
                }
                (PuzzleKind::Klotski, ..) => Paint::Group(0),
                _ => Paint::Group(index),
            };
            draw::Piece { label: piece.label.into(), cells: piece.cells, paint }
        };
        scene.pieces = self.pieces().enumerate().map(drawn).collect();
        scene
    }
}
