//! Plays a timeline as a GIF.

use std::collections::HashMap;

use color_quant::NeuQuant;
use slidewise_draw::colours::TRAY;
use slidewise_draw::{Look, Moment, Narration, Time, Timeline};

use super::Drawing;
use super::canvas::Canvas;
use crate::Image;

/// How long a frame of a slide is shown. Browsers slow down frames under 2.
const FRAME: Time = 4;
/// How many pixels in a row the search for a GIF's colours skips: from 1, the slowest, to 30.
const PALETTE_SAMPLING: i32 = 3;
const WRITES: &str = "memory takes any write, and each frame is within the image";

impl Drawing {
    /// A GIF that plays a timeline of this drawing's scene in a loop.
    pub fn gif(&self, timeline: &Timeline) -> Vec<u8> {
        let mut film = Film::new(self, timeline);
        let mut narration = timeline.narration.iter().peekable();
        for moment in &timeline.moments {
            while let Some(next) = narration.next_if(|next| next.start <= moment.start) {
                film.narrate(next);
            }
            film.hold_until(moment.start);
            let frames = if timeline.is_lapse() { 1 } else { (moment.end - moment.start) / FRAME };
            film.play(moment, frames);
        }
        narration.for_each(|next| film.narrate(next));
        film.hold_until(timeline.duration);
        film.encoder.into_inner().expect(WRITES)
    }
}

/// A GIF in the making. Its images are indices into its palette.
struct Film<'a> {
    canvas: Canvas<'a>,
    palette: Palette,
    encoder: gif::Encoder<Vec<u8>>,
    background: Vec<u8>,
    /// For each piece: the width of its sprite, the sprite, and its top left pixel in the frame.
    pieces: Vec<(usize, Vec<u8>, (usize, usize))>,
    /// The last frame that was written, and when it ends.
    shown: Vec<u8>,
    now: Time,
}

impl<'a> Film<'a> {
    fn new(drawing: &'a Drawing, timeline: &Timeline) -> Self {
        let canvas = Canvas::new(drawing, timeline);
        let mut samples = vec![drawing.first_frame(timeline)];
        if !timeline.narration.is_empty() {
            let looks = |piece| [Look::Plain, Look::Dimmed].map(|look| canvas.sprite(piece, look));
            samples.extend((0..drawing.sprites.len()).flat_map(looks));
        }
        let mut palette = Palette::of(&samples);
        let (width, height) = (canvas.width as u16, canvas.height as u16);
        let colours = palette.quantiser.color_map_rgb();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colours).expect(WRITES);
        encoder.set_repeat(gif::Repeat::Infinite).expect(WRITES);
        let pieces = drawing.sprites.iter().zip(&drawing.scene.pieces).enumerate();
        let pieces = pieces.map(|(index, (sprite, piece))| {
            (sprite.width(), palette.index(sprite), canvas.place(index, piece.cells[0]))
        });
        let pieces = pieces.collect();
        let background = palette.index(&canvas.background(None));
        Self { canvas, palette, encoder, background, pieces, shown: Vec::new(), now: 0 }
    }

    /// Begins a chapter.
    fn narrate(&mut self, narration: &Narration) {
        self.hold_until(narration.start);
        self.background = self.palette.index(&self.canvas.background(Some(narration)));
        for (index, (piece, &look)) in self.pieces.iter_mut().zip(&narration.looks).enumerate() {
            piece.1 = self.palette.index(&self.canvas.sprite(index, look));
        }
    }

    /// Moves the pieces of a moment to their new places in some frames.
    fn play(&mut self, moment: &Moment, frames: usize) {
        for frame in 1..=frames {
            let steps_left = frames - frame + 1;
            let nearer = |from: usize, to: usize| (from * (steps_left - 1) + to) / steps_left;
            for arrival in &moment.arrivals {
                let (to, at) =
                    (self.canvas.place(arrival.piece, arrival.to), self.pieces[arrival.piece].2);
                self.pieces[arrival.piece].2 = (nearer(at.0, to.0), nearer(at.1, to.1));
            }
            self.hold_until(moment.start + (moment.end - moment.start) * frame / frames);
        }
    }

    /// Writes a frame of things as they stand, unless `time` has come already.
    fn hold_until(&mut self, time: Time) {
        if time <= self.now {
            return;
        }
        let (mut pixels, tray) = (self.background.clone(), self.palette.nearest(TRAY));
        for (width, sprite, (left, top)) in &self.pieces {
            for (y, row) in sprite.chunks(*width).enumerate() {
                let under = &mut pixels[(top + y) * self.canvas.width + left..][..*width];
                for (under, &over) in under.iter_mut().zip(row) {
                    *under = if over == tray { *under } else { over };
                }
            }
        }
        let (delay, changes) =
            ((time - self.now) as u16, changes(&self.shown, &pixels, self.canvas.width));
        self.encoder.write_frame(&gif::Frame { delay, ..changes }).expect(WRITES);
        (self.shown, self.now) = (pixels, time);
    }
}

/// The 256 colours of a GIF.
struct Palette {
    quantiser: NeuQuant,
    /// The search for the nearest colour is slow, and most pixels repeat a colour.
    known: HashMap<[u8; 3], u8>,
}

impl Palette {
    fn of(images: &[Image]) -> Self {
        let pixels = images.iter().flat_map(Image::pixels);
        let rgba: Vec<u8> =
            pixels.flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        Self { quantiser: NeuQuant::new(PALETTE_SAMPLING, 256, &rgba), known: HashMap::new() }
    }

    fn nearest(&mut self, colour @ [red, green, blue]: [u8; 3]) -> u8 {
        let search = || self.quantiser.index_of(&[red, green, blue, u8::MAX]) as u8;
        *self.known.entry(colour).or_insert_with(search)
    }

    fn index(&mut self, image: &Image) -> Vec<u8> {
        let runs = image.pixels().chunk_by(|a, b| a == b);
        runs.flat_map(|run| std::iter::repeat_n(self.nearest(run[0]), run.len())).collect()
    }
}

/// A frame with the smallest rectangle of `now` that differs from `before`, which may be empty.
fn changes(before: &[u8], now: &[u8], width: usize) -> gif::Frame<'static> {
    let mut changed = None;
    for (y, row) in now.chunks(width).enumerate() {
        let old = before.get(y * width..(y + 1) * width).unwrap_or_default();
        if old != row {
            let differs = |&x: &usize| old.get(x) != Some(&row[x]);
            let (first, last) =
                ((0..width).find(differs).unwrap_or(0), (0..width).rfind(differs).unwrap_or(0));
            let (left, top, right, _) = changed.unwrap_or((first, y, last, y));
            changed = Some((first.min(left), top, last.max(right), y));
        }
    }
    let (left, top, right, bottom) = changed.unwrap_or_default();
    let pixels: Vec<u8> =
        (top..=bottom).flat_map(|y| &now[y * width..][left..=right]).copied().collect();
    let frame = gif::Frame::from_indexed_pixels(
        (right - left + 1) as u16,
        (bottom - top + 1) as u16,
        pixels,
        None,
    );
    gif::Frame { left: left as u16, top: top as u16, ..frame }
}
