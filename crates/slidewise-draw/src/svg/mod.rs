//! A timeline as SVG.
//!
//! The picture has no script, style sheet or id, and moves by SMIL. So it plays in an `<img>`, and
//! any number of them can stand inline in one page.

mod mosaic;
mod pieces;
mod smil;

use std::fmt::{self, Display, Formatter};

use self::smil::Clock;
use crate::colours::{CHALK, KEY, Rgb, TRAY, WALL};
use crate::{Exit, Narration, Side, Timeline};

/// The side of a cell, and the rim around the cells, in the picture's units.
const CELL: usize = 100;
const RIM: usize = 14;
/// Beyond this many cells, labels are too small to read, and a board is a mosaic of colours.
const MAX_LABELLED_CELLS: usize = 1024;
/// A cell is shown 72 pixels wide, or less where the picture would not fit a column of text.
const MAX_SCALE: f64 = 0.72;
const MAX_PIXELS: f64 = 720.0;
/// A picture with captions is at least this wide, and their letters are a share of its width.
const CAPTIONED_WIDTH: usize = 600;
const EMS_ACROSS: usize = 28;
const FONT: &str = "system-ui,'Segoe UI',Helvetica,Arial,sans-serif";

impl Timeline {
    /// The picture, which plays in a loop. Without captions it stays within about two megabytes.
    pub fn to_svg(&self) -> String {
        self.to_svg_of_images(&[])
    }

    /// As [`to_svg`](Self::to_svg), with an image in place of each piece, given by its address.
    pub fn to_svg_of_images(&self, images: &[String]) -> String {
        Svg { timeline: self, images, clock: Clock { duration: self.duration } }.to_string()
    }
}

struct Svg<'a> {
    timeline: &'a Timeline,
    images: &'a [String],
    clock: Clock,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Timeline { scene, moments, .. } = self.timeline;
        let (across, down) = (scene.width * CELL, scene.height * CELL);
        // The rim grows with a large board, so that it stays in sight.
        let rim = RIM.max(scene.width.max(scene.height) * 2);
        let lines = self.timeline.caption_lines();
        let width = (across + 2 * rim).max(if lines > 0 { CAPTIONED_WIDTH } else { 0 });
        let (left, em) = ((width - across) / 2, width / EMS_ACROSS);
        // Under the cells come the rim, the bar of progress and the captions.
        let bar_top = down + if scene.exit.is_some() { rim } else { rim / 2 };
        let captions_top = if moments.is_empty() { down + rim } else { bar_top + rim * 3 / 2 };
        let height = rim + captions_top + if lines > 0 { lines * leading(em) + em } else { 0 };
        let scale = (MAX_PIXELS / width.max(height) as f64).min(MAX_SCALE);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="-{left} -{rim} {width} {height}" role="img" font-family="{FONT}" text-anchor="middle">
<title>{}</title>
<rect x="-{left}" y="-{rim}" width="{width}" height="{height}" rx="{}" fill="{}"/>"#,
            width as f64 * scale,
            height as f64 * scale,
            self.title(),
            rim + 12,
            hex(TRAY),
        )?;
        self.walls_and_exit(f, rim)?;
        if scene.width * scene.height <= MAX_LABELLED_CELLS || !self.images.is_empty() {
            self.pieces(f)?;
        } else {
            self.mosaic(f)?;
        }
        self.progress_bar(f, bar_top, rim / 2)?;
        for index in 0..self.timeline.narration.len() {
            self.narration(f, index, captions_top, em)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
    fn title(&self) -> String {
        let Timeline { scene, slides, .. } = self.timeline;
        let puzzle = format!("{}x{} sliding puzzle", scene.width, scene.height);
        let is_of_tiles = scene.pieces.iter().all(|piece| piece.cells.len() == 1);
        match slides {
            0 => format!("A {puzzle}"),
            // A block's move can be several slides, so the number of moves is not known here.
            _ if !is_of_tiles => format!("Moves on a {puzzle}"),
            1 => format!("1 move on a {puzzle}"),
            _ => format!("{slides} moves on a {puzzle}"),
        }
    }

    fn walls_and_exit(&self, f: &mut Formatter<'_>, rim: usize) -> fmt::Result {
        let scene = &self.timeline.scene;
        for &wall in &scene.walls {
            let (x, y) = self.corner(wall);
            writeln!(f, r#"<path d="M{x} {y}h{CELL}v{CELL}h-{CELL}z" fill="{}"/>"#, hex(WALL))?;
        }
        let Some(Exit { side, span }) = &scene.exit else { return Ok(()) };
        let (start, length) = (span.start * CELL + 12, span.len() * CELL - 24);
        let line = match side {
            Side::Right => format!("M{} {start}v{length}", scene.width * CELL + rim / 3),
            Side::Bottom => format!("M{start} {}h{length}", scene.height * CELL + rim / 3),
        };
        writeln!(
            f,
            r#"<path d="{line}" stroke="{}" stroke-width="{}" stroke-linecap="round"/>"#,
            hex(KEY),
            rim / 2
        )
    }

    fn progress_bar(&self, f: &mut Formatter<'_>, top: usize, thickness: usize) -> fmt::Result {
        let Timeline { scene, moments, .. } = self.timeline;
        let Some((first, last)) = moments.first().zip(moments.last()) else { return Ok(()) };
        let bar = format!(r#"<rect x="12" y="{top}" height="{thickness}" rx="{}""#, thickness / 2);
        let full = scene.width * CELL - 24;
        writeln!(
            f,
            r##"{bar} width="{full}" fill="#334155"/>
{bar} width="0" fill="#cbd5e1"><animate attributeName="width" values="0;0;{full};{full}" keyTimes="0;{};{};1" {}/></rect>"##,
            self.clock.share(first.start),
            self.clock.share(last.end),
            self.clock.repeat(),
        )
    }

    /// One chapter's caption and the outlines of its targets, which are hidden at other times.
    fn narration(&self, f: &mut Formatter<'_>, index: usize, top: usize, em: usize) -> fmt::Result {
        let Timeline { scene, narration, .. } = self.timeline;
        let Narration { lines, targets, .. } = &narration[index];
        let visibility = narration.iter().enumerate().map(|(other, narration)| {
            (narration.start, if other == index { "visible" } else { "hidden" }.into())
        });
        let (visibility, chalk) = (self.clock.switch("visibility", visibility), hex(CHALK));
        write!(
            f,
            r#"<g font-size="{em}" fill="{chalk}"{}>{}"#,
            visibility.at_first, visibility.animation
        )?;
        for &target in targets {
            let (x, y) = self.corner(target);
            write!(
                f,
                r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" rx="16" fill="none" stroke="{chalk}" stroke-width="4" stroke-dasharray="10 8"/>"#
            )?;
        }
        for (number, line) in lines.iter().enumerate() {
            let (x, y) = (scene.width * CELL / 2, top + em + number * leading(em));
            write!(f, r#"<text x="{x}" y="{y}">{}</text>"#, as_xml(line))?;
        }
        writeln!(f, "</g>")
    }

    /// The top left corner of a cell.
    fn corner(&self, cell: usize) -> (usize, usize) {
        let width = self.timeline.scene.width;
        (cell % width * CELL, cell / width * CELL)
    }
}

/// The distance between lines of text.
fn leading(em: usize) -> usize {
    em * 4 / 3
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Text that stays text in an element or an attribute. XML has no way to write most control
/// characters, U+FFFE or U+FFFF, so they become U+FFFD.
fn as_xml(text: &str) -> String {
    let is_unwritable = |c| matches!(c, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_unwritable, "\u{fffd}").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use crate::{Chapter, Scene, Timeline};

    #[test]
    fn labels_and_captions_stay_text() {
        let text = "<a&b>\u{fffe}\u{1}";
        let scene = Scene::of_tiles(2, [Some((text.into(), 0)), None].into_iter());
        let chapter = Chapter { caption: text.into(), ..Chapter::default() };
        let svg = Timeline::narrated(scene, [chapter]).to_svg();
        assert_eq!(svg.matches(">&lt;a&amp;b&gt;\u{fffd}\u{fffd}</text>").count(), 2);
    }
}
