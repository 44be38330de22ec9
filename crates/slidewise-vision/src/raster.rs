//! Images in memory, and views of them at any scale and angle.

use std::borrow::Cow;

use crate::Error;
use crate::geometry::{Homography, Point, point};
use crate::memory::ensure_room;

/// The most pixels that an image may have.
pub const MAX_PIXELS: u64 = 100_000_000;

/// What shows through transparency: a grey on which both black and white figures stand out.
const BACKDROP: u32 = 200;

/// Interpolation rounds a place to this many steps a pixel.
const SUBPIXELS: u64 = 64;

/// Red, green and blue, from 0 to 255.
pub(crate) type Colour = [f32; 3];

/// An opaque colour image.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: usize,
    height: usize,
    rgb: Vec<u8>,
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}

impl Image {
    /// An image from its rows of pixels, top first. A pixel is one to four bytes: grey, grey and
    /// alpha, RGB or RGBA. Transparent parts become light grey.
    pub fn new(width: usize, height: usize, bytes: Vec<u8>) -> Result<Self, Error> {
        check_size(width as u64, height as u64)?;
        let (pixels, length) = (width * height, bytes.len());
        if pixels == 0 || length % pixels != 0 || !(1..=4).contains(&(length / pixels)) {
            return Err(Error::BadPixels { width, height, bytes: length });
        }
        let over = |value: u8, alpha: u8| {
            let alpha = u32::from(alpha);
            ((u32::from(value) * alpha + BACKDROP * (255 - alpha)) / 255) as u8
        };
        let opaque = |pixel: &[u8]| match *pixel {
            [grey, alpha] => [over(grey, alpha); 3],
            [red, green, blue, alpha] => [red, green, blue].map(|value| over(value, alpha)),
            _ => [pixel[0]; 3],
        };
        let rgb = match length / pixels {
            3 => bytes,
            depth => {
                ensure_room(3 * pixels as u64)?;
                bytes.chunks_exact(depth).map(opaque).collect::<Vec<_>>().into_flattened()
            }
        };
        Ok(Self { width, height, rgb })
    }

    /// The number of pixels across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of pixels down.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The rows of pixels, top first, with three bytes a pixel.
    pub fn rgb(&self) -> &[u8] {
        &self.rgb
    }

    pub(crate) fn from_fn(
        width: usize,
        height: usize,
        mut pixel: impl FnMut(usize, usize) -> [u8; 3],
    ) -> Self {
        let mut rgb = Vec::with_capacity(width * height * 3);
        for y in 0..height {
            (0..width).for_each(|x| rgb.extend(pixel(x, y)));
        }
        Self { width, height, rgb }
    }

    pub(crate) fn pixels(&self) -> &[[u8; 3]] {
        self.rgb.as_chunks().0
    }

    pub(crate) fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels()[y * self.width + x]
    }

    #[cfg(feature = "files")]
    pub(crate) fn pixel_mut(&mut self, x: usize, y: usize) -> &mut [u8; 3] {
        &mut self.rgb.as_chunks_mut().0[y * self.width + x]
    }

    /// The colour between pixels. Beyond the border, the border goes on.
    pub(crate) fn interpolate(&self, at: Point) -> [u8; 3] {
        self.blend(Between::new(at.x, self.width), Between::new(at.y, self.height))
    }

    /// The three channels lie side by side in one integer, so one multiplication serves them all.
    #[inline(always)]
    fn blend(&self, column: Between, row: Between) -> [u8; 3] {
        /// Room for a channel that has been weighted along both axes.
        const BITS: u32 = 8 + 2 * SUBPIXELS.ilog2();
        if (column.subpixels, row.subpixels) == (0, 0) {
            return self.pixel(column.before, row.before);
        }
        let pack = |[red, green, blue]: [u64; 3]| red | green << BITS | blue << (2 * BITS);
        let sum = row.weigh(|y| column.weigh(|x| pack(self.pixel(x, y).map(u64::from))));
        let sum = sum + pack([SUBPIXELS.pow(2) / 2; 3]);
        [0, 1, 2].map(|at| ((sum >> (at * BITS)) / SUBPIXELS.pow(2)) as u8)
    }

    fn halved(&self) -> Self {
        Self::from_fn(self.width.div_ceil(2), self.height.div_ceil(2), |x, y| {
            let (right, bottom) =
                ((2 * x + 1).min(self.width - 1), (2 * y + 1).min(self.height - 1));
            let four = [(2 * x, 2 * y), (right, 2 * y), (2 * x, bottom), (right, bottom)];
            mean(four.map(|(x, y)| self.pixel(x, y)))
        })
    }
}

/// A place along one axis, as the pixels on either side of it.
#[derive(Clone, Copy)]
struct Between {
    before: usize,
    after: usize,
    /// How far it lies past the middle of the first.
    subpixels: u64,
}

impl Between {
    fn new(place: f32, side: usize) -> Self {
        let place = (((place - 0.5) * SUBPIXELS as f32 + 0.5) as i64).max(0) as u64;
        let before = (place / SUBPIXELS).min(side as u64 - 1) as usize;
        Self { before, after: (before + 1).min(side - 1), subpixels: place % SUBPIXELS }
    }

    /// [`SUBPIXELS`] times the value here, given that of each pixel.
    #[inline(always)]
    fn weigh(self, value: impl Fn(usize) -> u64) -> u64 {
        value(self.before) * (SUBPIXELS - self.subpixels) + value(self.after) * self.subpixels
    }
}

fn mean(four: [[u8; 3]; 4]) -> [u8; 3] {
    [0, 1, 2].map(|at| (four.iter().fold(2, |sum, pixel| sum + u16::from(pixel[at])) / 4) as u8)
}

/// Refuses an image past [`MAX_PIXELS`].
pub(crate) fn check_size(width: u64, height: u64) -> Result<(), Error> {
    if width.saturating_mul(height) > MAX_PIXELS {
        return Err(Error::TooLarge { width, height });
    }
    Ok(())
}

/// The colour that lies a `share` of the way from one to another.
pub(crate) fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|at| from[at] + (to[at] - from[at]) * share)
}

#[cfg(feature = "files")]
pub(crate) fn rounded(colour: Colour) -> [u8; 3] {
    colour.map(|value| (value + 0.5) as u8)
}

/// An image with its halves, quarters and so on, so that a small view of it has no aliasing.
pub(crate) struct Pyramid<'a>(Vec<Cow<'a, Image>>);

impl<'a> Pyramid<'a> {
    pub fn new(image: &'a Image) -> Self {
        let mut levels = vec![Cow::Borrowed(image)];
        while let Some(last) = levels.last().filter(|last| last.width.max(last.height) > 16) {
            levels.push(Cow::Owned(last.halved()));
        }
        Self(levels)
    }

    /// The width and the height of the whole image.
    pub fn extent(&self) -> Point {
        point(self.0[0].width as f32, self.0[0].height as f32)
    }

    pub fn shows(&self, place: Point) -> bool {
        (0.0..self.extent().x).contains(&place.x) && (0.0..self.extent().y).contains(&place.y)
    }

    /// A new image, whose places `map` takes to places in this one.
    pub fn view(&self, map: &Homography, width: usize, height: usize) -> Image {
        /// Interpolation skips pixels when it takes longer steps than this, so four samples are mixed.
        const LONGEST_STEP: f32 = 1.3;
        let [right, down] = map.steps(point(width as f32, height as f32) * 0.5);
        let (right, down) = (right.length(), down.length());
        let level = ((right.min(down) * 1.01).log2() as usize).min(self.0.len() - 1);
        let shrink = 0.5f32.powi(level as i32);
        let map = Homography::scaling(shrink, shrink).after(map);
        let is_coarse = right.max(down) * shrink > LONGEST_STEP;
        let (source, offsets) = (&*self.0[level], if is_coarse { [0.25, 0.75] } else { [0.5; 2] });
        let Homography([[scale_x, 0.0, left], [0.0, scale_y, top], [0.0, 0.0, 1.0]]) = map else {
            return sampled(width, height, is_coarse, |(x, i), (y, j)| {
                source.interpolate(map.apply(point(x as f32 + offsets[i], y as f32 + offsets[j])))
            });
        };
        // In an upright view, all rows share their places along the one axis, and all columns too.
        let places = |count: usize, start: f32, scale: f32, side: usize| -> Vec<_> {
            let place =
                |at: usize| offsets.map(|by| Between::new(start + scale * (at as f32 + by), side));
            (0..count).map(place).collect()
        };
        let columns = places(width, left, scale_x, source.width);
        let rows = places(height, top, scale_y, source.height);
        sampled(width, height, is_coarse, |(x, i), (y, j)| source.blend(columns[x][i], rows[y][j]))
    }
}

/// An image of one sample a pixel, or else of the mean of two by two. `sample` gets the pixel's column
/// and its row, each with the sample's own within the pixel.
fn sampled(
    width: usize,
    height: usize,
    is_coarse: bool,
    sample: impl Fn((usize, usize), (usize, usize)) -> [u8; 3],
) -> Image {
    Image::from_fn(width, height, |x, y| {
        let at = |i, j| sample((x, i), (y, j));
        if is_coarse { mean([at(0, 0), at(1, 0), at(0, 1), at(1, 1)]) } else { at(0, 0) }
    })
}
