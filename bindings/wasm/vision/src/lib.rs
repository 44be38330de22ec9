//! slidewise-vision for a page. It only translates, and is no public interface.
//!
//! It is a module of its own, so that only people with an image download it. The browser decodes
//! the file, and hands over the RGBA bytes of an `ImageData`.

use slidewise_vision::{Error, Hints, Image, Method};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// A board as an image shows it.
#[wasm_bindgen(getter_with_clone)]
pub struct ImageReading {
    /// The number of columns.
    pub width: usize,
    /// The tiles in reading order. Pieces that look alike have the same number.
    pub tiles: Vec<u16>,
    /// The same tiles when the puzzle is solved.
    pub goal: Vec<u16>,
    /// Whether the tiles bear numbers or letters, and are not pieces of a picture.
    pub numbered: bool,
    /// Why the reading is not safe to act on, in words.
    pub doubts: Vec<String>,
    /// The cells that may be wrong, in reading order from 0.
    pub doubtful: Vec<usize>,
    /// `x` and `y` of the board's four corners, clockwise from its top left.
    pub corners: Vec<f32>,
}

/// An image, and what is known about it.
#[wasm_bindgen]
pub struct ImageReader {
    image: Image,
    picture: Option<Image>,
    hints: Hints<'static>,
}

#[wasm_bindgen]
impl ImageReader {
    #[wasm_bindgen(constructor)]
    pub fn new(width: usize, height: usize, rgba: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self { image: Image::new(width, height, rgba)?, picture: None, hints: Hints::default() })
    }

    /// Gives the finished picture of a picture puzzle.
    #[wasm_bindgen(js_name = setPicture)]
    pub fn set_picture(
        &mut self,
        width: usize,
        height: usize,
        rgba: Vec<u8>,
    ) -> Result<(), JsError> {
        self.picture = Some(Image::new(width, height, rgba)?);
        Ok(())
    }

    /// Says where the board is, in the form of [`ImageReading::corners`].
    #[wasm_bindgen(js_name = setCorners)]
    pub fn set_corners(&mut self, corners: &[f32]) -> Result<(), JsError> {
        let (&[a, b, c, d], []) = corners.as_chunks() else { return Err(Error::BadCorners.into()) };
        self.hints.corners = Some([a, b, c, d]);
        Ok(())
    }

    /// Gives the board's columns and rows.
    #[wasm_bindgen(js_name = setSize)]
    pub fn set_size(&mut self, width: usize, height: usize) {
        self.hints.size = Some((width, height));
    }

    /// Gives the row and the column of the blank, from 0.
    #[wasm_bindgen(js_name = setBlank)]
    pub fn set_blank(&mut self, row: usize, column: usize) {
        self.hints.blank = Some((row, column));
    }

    /// Finds the board and reads it, or throws if there is none. It can take a few seconds, so it
    /// belongs in a worker.
    pub fn read(&self) -> Result<ImageReading, JsError> {
        let mut hints = self.hints;
        hints.picture = self.picture.as_ref();
        let reading = slidewise_vision::read(&self.image, &hints)?;
        Ok(ImageReading {
            width: reading.width,
            numbered: matches!(reading.method, Method::Numbers | Method::Letters),
            doubts: reading.doubts.iter().map(ToString::to_string).collect(),
            corners: reading.corners.concat(),
            doubtful: reading.doubtful,
            tiles: reading.tiles,
            goal: reading.goal,
        })
    }
}
