//! Pictures and animations of sliding puzzles. It knows no rules and no solver.
//!
//! A [`Scene`] is pieces on a grid, and a [`Timeline`] says when each of them slides. This crate
//! writes a timeline as SVG, and `slidewise-vision` writes the same one as PNG or GIF.
//!
//! ```
//! use slidewise_draw::{Paint, Piece, Scene, Slide, Timeline};
//!
//! let mut scene = Scene::new(3, 1);
//! scene.pieces.push(Piece { label: "A".into(), cells: vec![0, 1], paint: Paint::Key });
//! let timeline = Timeline::new(scene, [Slide { piece: 0, to: 1 }].into_iter());
//! assert!(timeline.to_svg().contains("<animateTransform"));
//! ```

pub mod colours;
mod scene;
mod svg;
mod timeline;

pub use scene::{Exit, Paint, Patch, Piece, Scene, Side, Slide};
pub use timeline::{CAPTION_COLUMNS, Chapter, Look, Moment, Narration, Time, Timeline};
