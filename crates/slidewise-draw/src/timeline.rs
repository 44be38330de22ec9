//! When each piece slides and each caption shows, whatever the format of the file.

use std::mem;

use crate::{Scene, Slide};

/// Hundredths of a second, as GIF counts them.
pub type Time = usize;

/// The rest before the first slide, and again after the last.
const REST: Time = 140;
/// A slide takes this long, which the eye can follow, unless all would then take over `MAX_PLAY`.
const SLIDE: Time = 32;
const MAX_PLAY: Time = 4000;
/// More slides than this are shown in time lapse: several at once, in a loop of `LAPSE_PLAY`.
const MAX_SINGLE_SLIDES: usize = 1000;
const LAPSE_PLAY: Time = 1600;
/// A time lapse has as many moments in this range as keep it to about `LAPSE_ARRIVALS` changes of
/// place, which make the size of the file.
const LAPSE_MOMENTS: (usize, usize) = (24, 200);
const LAPSE_ARRIVALS: usize = 30_000;
/// A learner gets longer for a slide, and this long for each word before a chapter's first slide.
const TAUGHT_SLIDE: Time = 44;
const WORD: Time = 20;

/// The most characters in a line of a caption.
pub const CAPTION_COLUMNS: usize = 48;

/// A scene, and what happens in it during one loop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timeline {
    /// The start.
    pub scene: Scene,
    /// The slides, in order.
    pub moments: Vec<Moment>,
    /// The captions, in order. Each holds until the next.
    pub narration: Vec<Narration>,
    /// The length of the loop.
    pub duration: Time,
    /// The number of slides that it stands for.
    pub slides: usize,
}

/// A stretch of time in which pieces move: one piece, or in a time lapse any number.
#[derive(Clone, Debug)]
pub struct Moment {
    /// When the pieces leave.
    pub start: Time,
    /// When they arrive.
    pub end: Time,
    /// Where they arrive.
    pub arrivals: Vec<Slide>,
}

/// A step of a lesson.
#[derive(Clone, Debug, Default)]
pub struct Chapter {
    /// What to do, and why.
    pub caption: String,
    /// The look of each piece of the scene.
    pub looks: Vec<Look>,
    /// The cells that the marked pieces are heading for.
    pub targets: Vec<usize>,
    /// Its moves.
    pub slides: Vec<Slide>,
}

/// How a piece stands out during a chapter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// It does not.
    #[default]
    Plain,
    /// The chapter is about it.
    Marked,
    /// It is finished.
    Dimmed,
}

/// What a chapter shows, beside its slides.
#[derive(Clone, Debug)]
pub struct Narration {
    /// When it appears.
    pub start: Time,
    /// The caption, in lines of at most [`CAPTION_COLUMNS`].
    pub lines: Vec<String>,
    /// The look of each piece.
    pub looks: Vec<Look>,
    /// The cells to outline.
    pub targets: Vec<usize>,
}

impl Timeline {
    /// A scene in which nothing moves.
    pub fn still(scene: Scene) -> Self {
        Self::new(scene, std::iter::empty())
    }

    /// Plays `slides` in a loop of under a minute. It takes little memory however many there are.
    pub fn new(scene: Scene, mut slides: impl ExactSizeIterator<Item = Slide>) -> Self {
        let total = slides.len();
        let (count, time) = if total <= MAX_SINGLE_SLIDES {
            (total, SLIDE.min(MAX_PLAY / total.max(1)))
        } else {
            let (fewest, most) = LAPSE_MOMENTS;
            let affordable = LAPSE_ARRIVALS / scene.pieces.len().max(1);
            let count = if total <= LAPSE_ARRIVALS { most } else { affordable.clamp(fewest, most) };
            (count, LAPSE_PLAY / count)
        };
        let mut anchors: Vec<_> = scene.pieces.iter().map(|piece| piece.cells[0]).collect();
        let moment = |index: usize| {
            let before = anchors.clone();
            let share = slides.len() / (count - index);
            slides.by_ref().take(share).for_each(|slide| anchors[slide.piece] = slide.to);
            let moved = (0..anchors.len()).filter(|&piece| anchors[piece] != before[piece]);
            let arrivals = moved.map(|piece| Slide { piece, to: anchors[piece] }).collect();
            let start = REST + index * time;
            Moment { start, end: start + time, arrivals }
        };
        let moments = (0..count).map(moment).collect();
        Self {
            scene,
            moments,
            narration: Vec::new(),
            duration: 2 * REST + count * time,
            slides: total,
        }
    }

    /// Plays a lesson at a learner's pace: each caption, time to read it, and then its slides.
    pub fn narrated(scene: Scene, chapters: impl IntoIterator<Item = Chapter>) -> Self {
        let (mut timeline, mut now) = (Self::still(scene), 0);
        for Chapter { caption, looks, targets, slides } in chapters {
            let lines = wrap(&caption);
            timeline.narration.push(Narration { start: now, lines, looks, targets });
            now += REST.max(WORD * caption.split_whitespace().count());
            for slide in slides {
                let start = now;
                now += TAUGHT_SLIDE;
                timeline.moments.push(Moment { start, end: now, arrivals: vec![slide] });
            }
            now += TAUGHT_SLIDE;
        }
        Self { duration: now + REST, slides: timeline.moments.len(), ..timeline }
    }

    /// Whether a moment stands for several slides.
    pub fn is_lapse(&self) -> bool {
        self.slides > self.moments.len()
    }

    /// The number of lines in the longest caption.
    pub fn caption_lines(&self) -> usize {
        self.narration.iter().map(|narration| narration.lines.len()).max().unwrap_or(0)
    }
}

/// Breaks text into lines between words, and within a word that is longer than a line.
fn wrap(text: &str) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split_whitespace() {
        for part in word.chars().collect::<Vec<_>>().chunks(CAPTION_COLUMNS) {
            if !line.is_empty() && line.chars().count() + 1 + part.len() > CAPTION_COLUMNS {
                lines.push(mem::take(&mut line));
            }
            line.extend((!line.is_empty()).then_some(&' ').into_iter().chain(part));
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three tiles that go round a 2x2 board.
    fn turning(count: usize) -> (Scene, Vec<Slide>) {
        let tiles =
            [Some(0), Some(1), Some(2), None].map(|home| home.map(|home| (String::new(), home)));
        let scene = Scene::of_tiles(2, tiles.into_iter());
        let cells = [1, 0, 2, 3].into_iter().cycle().take(count);
        let slides = cells.map_while(scene.tile_slider()).collect();
        (scene, slides)
    }

    fn anchors_after<'a>(scene: &Scene, slides: impl Iterator<Item = &'a Slide>) -> Vec<usize> {
        let mut anchors: Vec<_> = scene.pieces.iter().map(|piece| piece.cells[0]).collect();
        slides.for_each(|slide| anchors[slide.piece] = slide.to);
        anchors
    }

    #[test]
    fn any_number_of_slides_ends_where_they_do_within_a_minute() {
        for count in [0, 1, 125, 126, 1000, 1001, 30_001, 123_457] {
            let (scene, slides) = turning(count);
            let timeline = Timeline::new(scene.clone(), slides.iter().copied());
            let arrivals = timeline.moments.iter().flat_map(|moment| &moment.arrivals);
            assert_eq!(anchors_after(&scene, arrivals), anchors_after(&scene, slides.iter()));
            assert!(timeline.duration < 6000 && timeline.is_lapse() == (count > 1000));
            assert!(timeline.moments.iter().all(|moment| moment.end >= moment.start + 4));
        }
    }

    #[test]
    fn a_caption_keeps_its_words_and_fits_its_lines() {
        let text =
            format!("Slide {} up, and then turn the last three tiles clockwise.", "é".repeat(60));
        let lines = wrap(&text);
        assert!(lines.iter().all(|line| line.chars().count() <= CAPTION_COLUMNS));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
