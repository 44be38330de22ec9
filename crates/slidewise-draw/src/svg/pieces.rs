//! Labelled pieces that slide.

use std::fmt::{self, Formatter};

use super::smil::{Switch, list};
use super::{CELL, Svg, as_xml, hex};
use crate::colours::{CHALK, DIMMED_OPACITY, INK};
use crate::{Look, Patch, Piece, Time, Timeline};

/// The gap between a piece and the edge of its cells.
const MARGIN: isize = 4;
/// The font size times the number of characters that fills a tile.
const TEXT_WIDTH: usize = 120;
/// Easing shows only where a slide takes several frames of the screen.
const MIN_EASED: Time = 10;

/// The times at which a piece leaves or reaches a cell, from time 0 on.
type Track = Vec<(Time, usize)>;

impl Svg<'_> {
    /// Writes a line for each piece.
    pub(super) fn pieces(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let pieces = &self.timeline.scene.pieces;
        let longest = pieces.iter().map(|piece| piece.label.chars().count()).max().unwrap_or(0);
        let em = [46, 46, 46, 38].get(longest).copied().unwrap_or_else(|| TEXT_WIDTH / longest);
        writeln!(f, r#"<g font-size="{em}" font-weight="700" fill="{}">"#, hex(INK))?;
        for (index, (piece, track)) in pieces.iter().zip(self.tracks()).enumerate() {
            let (x, y) = self.corner(piece.cells[0]);
            let opacity = self.opacity(index, Look::Dimmed, DIMMED_OPACITY, 1.0);
            write!(f, r#"<g transform="translate({x} {y})"{}>"#, opacity.at_first)?;
            match self.images.get(index) {
                Some(image) => self.image(f, piece, image),
                None => self.face(f, piece, em as isize),
            }?;
            self.slides(f, track)?;
            self.mark(f, index)?;
            writeln!(f, "{}</g>", opacity.animation)?;
        }
        writeln!(f, "</g>")
    }

    fn tracks(&self) -> Vec<Track> {
        let Timeline { scene, moments, .. } = self.timeline;
        let mut tracks: Vec<_> =
            scene.pieces.iter().map(|piece| vec![(0, piece.cells[0])]).collect();
        for moment in moments {
            for arrival in &moment.arrivals {
                let track = &mut tracks[arrival.piece];
                let (since, from) = track[track.len() - 1];
                if since < moment.start {
                    track.push((moment.start, from));
                }
                track.push((moment.end, arrival.to));
            }
        }
        tracks
    }

    fn face(&self, f: &mut Formatter<'_>, piece: &Piece, em: isize) -> fmt::Result {
        let scene = &self.timeline.scene;
        let (patches, fill) = (scene.patches(piece), hex(scene.colour(piece)));
        for &patch in &patches {
            write!(f, r#"<rect {} rx="13" fill="{fill}"/>"#, extent(patch, MARGIN))?;
        }
        let (Patch { left, top, width, height }, half) = (patches[0], CELL as isize / 2);
        let (x, y) = ((2 * left + width) * half, (2 * top + height) * half + em * 36 / 100);
        write!(f, r#"<text x="{x}" y="{y}">{}</text>"#, as_xml(&piece.label))
    }

    fn image(&self, f: &mut Formatter<'_>, piece: &Piece, address: &str) -> fmt::Result {
        let bounds = self.timeline.scene.bounds(piece);
        write!(f, r#"<image {} href="{}"/>"#, extent(bounds, 0), as_xml(address))
    }

    /// The ring that a piece has while a chapter is about it.
    fn mark(&self, f: &mut Formatter<'_>, index: usize) -> fmt::Result {
        let Switch { at_first, animation } = self.opacity(index, Look::Marked, 1.0, 0.0);
        if at_first.is_empty() {
            return Ok(());
        }
        let scene = &self.timeline.scene;
        write!(
            f,
            r#"<rect {} rx="11" fill="none" stroke="{}" stroke-width="9"{at_first}>{animation}</rect>"#,
            extent(scene.bounds(&scene.pieces[index]), 2 * MARGIN),
            hex(CHALK),
        )
    }

    /// An opacity that is `with` while a piece has a look, and `without` in the other chapters.
    fn opacity(&self, piece: usize, look: Look, with: f32, without: f32) -> Switch {
        let values = self.timeline.narration.iter().map(|narration| {
            let opacity = if narration.looks.get(piece) == Some(&look) { with } else { without };
            (narration.start, opacity.to_string())
        });
        self.clock.switch("opacity", values)
    }

    fn slides(&self, f: &mut Formatter<'_>, mut track: Track) -> fmt::Result {
        let [_, .., (_, last)] = track[..] else { return Ok(()) };
        track.push((self.timeline.duration, last));
        let corners = track.iter().map(|&(_, cell)| self.corner(cell));
        write!(
            f,
            r#"<animateTransform attributeName="transform" type="translate" values="{}" keyTimes="{}" "#,
            list(corners.map(|(x, y)| format!("{x} {y}"))),
            list(track.iter().map(|&(time, _)| self.clock.share(time))),
        )?;
        let first = &self.timeline.moments[0];
        if first.end - first.start > MIN_EASED && !self.timeline.is_lapse() {
            let easing = vec![".4 0 .2 1"; track.len() - 1].join(";");
            write!(f, r#"calcMode="spline" keySplines="{easing}" "#)?;
        }
        write!(f, "{}/>", self.clock.repeat())
    }
}

/// The attributes that place a rectangle on a patch, less a margin all round.
fn extent(Patch { left, top, width, height }: Patch, margin: isize) -> String {
    let [x, y] = [left, top].map(|cells| cells * CELL as isize + margin);
    let [width, height] = [width, height].map(|cells| cells * CELL as isize - 2 * margin);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}
