//! A large board of tiles, as squares that stay in place and take the colour of the tile in their cell.

use std::fmt::{self, Formatter};

use super::smil::Switch;
use super::{CELL, Svg, hex};
use crate::colours::{Rgb, TRAY};
use crate::{Time, Timeline};

/// A moving mosaic shows at most this many squares a side, which a browser can still animate.
const MAX_SIDE: usize = 56;

impl Svg<'_> {
    pub(super) fn mosaic(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Timeline { scene, moments, .. } = self.timeline;
        let longest = scene.width.max(scene.height);
        // A square covers this many cells a side, and shows the first of them.
        let stride = if moments.is_empty() { 1 } else { longest.div_ceil(MAX_SIDE) };
        let rows = (0..scene.height).step_by(stride);
        let squares: Vec<_> = rows
            .flat_map(|row| (0..scene.width).step_by(stride).map(move |column| (row, column)))
            .collect();
        let mut histories = vec![Vec::new(); squares.len()];
        self.play(|time, colours| {
            for (&(row, column), history) in squares.iter().zip(&mut histories) {
                let colour = colours[row * scene.width + column];
                if history.last().is_none_or(|&(_, last)| last != colour) {
                    history.push((time, colour));
                }
            }
        });

        writeln!(f, r#"<g transform="scale({CELL})" shape-rendering="crispEdges">"#)?;
        for ((row, column), history) in squares.into_iter().zip(histories) {
            let (width, height) =
                (stride.min(scene.width - column), stride.min(scene.height - row));
            let fills = history.into_iter().map(|(time, colour)| (time, hex(colour)));
            let Switch { at_first, animation } = self.clock.switch("fill", fills);
            write!(f, r#"<path d="M{column} {row}h{width}v{height}h-{width}"{at_first}"#)?;
            if animation.is_empty() {
                writeln!(f, "/>")
            } else {
                writeln!(f, ">{animation}</path>")
            }?;
        }
        writeln!(f, "</g>")
    }

    /// Shows the colour of each cell at the start, and at the end of each moment.
    fn play(&self, mut show: impl FnMut(Time, &[Rgb])) {
        let Timeline { scene, moments, .. } = self.timeline;
        let mut anchors: Vec<_> = scene.pieces.iter().map(|piece| piece.cells[0]).collect();
        let mut colours = vec![TRAY; scene.width * scene.height];
        scene.pieces.iter().for_each(|piece| colours[piece.cells[0]] = scene.colour(piece));
        show(0, &colours);
        for moment in moments {
            moment.arrivals.iter().for_each(|arrival| colours[anchors[arrival.piece]] = TRAY);
            for arrival in &moment.arrivals {
                anchors[arrival.piece] = arrival.to;
                colours[arrival.to] = scene.colour(&scene.pieces[arrival.piece]);
            }
            show(moment.end, &colours);
        }
    }
}
