//! Boards from images. `_images.py` has turned paths and arrays into bytes.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use slidewise_vision::{Error, Hints, Image};

use crate::errors::{bad, guard};
use crate::input;

/// A file's bytes, or pixels with their width and height.
#[derive(FromPyObject)]
pub struct ImageSource(Vec<u8>, Option<(usize, usize)>);

impl ImageSource {
    fn open(self) -> Result<Image, Error> {
        match self {
            Self(file, None) => Image::decode(&file),
            Self(pixels, Some((width, height))) => Image::new(width, height, pixels),
        }
    }
}

/// The fields of Python's `Reading`, and the PNG that shows it.
#[derive(IntoPyObject)]
pub struct ReadingFields {
    board: String,
    goal: String,
    doubts: Vec<String>,
    doubtful: Vec<(usize, usize)>,
    corners: [(f32, f32); 4],
    shown: Option<Py<PyBytes>>,
}

#[pyfunction]
pub fn read_image(
    py: Python<'_>,
    image: ImageSource,
    picture: Option<ImageSource>,
    corners: Option<[[f32; 2]; 4]>,
    size: Option<Bound<'_, PyAny>>,
    blank_at: Option<[usize; 2]>,
    show: bool,
) -> PyResult<ReadingFields> {
    let size = size.as_ref().map(input::size).transpose()?;
    let read = || {
        let image = image.open().map_err(bad)?;
        let picture = picture
            .map(ImageSource::open)
            .transpose()
            .map_err(|error| bad(format!("picture: {error}")))?;
        let mut hints = Hints::default();
        (hints.picture, hints.corners) = (picture.as_ref(), corners);
        hints.blank = blank_at.map(|[row, column]| (row, column));
        hints.size = size.map(|size| (size.width(), size.height()));
        let reading = slidewise_vision::read(&image, &hints).map_err(|error| match error {
            Error::NoBoard => bad(format!("{error}; give corners= and size=")),
            Error::NotAPuzzle => bad(format!("{error}; if it is one, give its size=")),
            _ => bad(error),
        })?;
        Ok((show.then(|| reading.show(&image).to_png()), reading))
    };
    let (shown, reading) = guard(|| py.detach(read))?;
    Ok(ReadingFields {
        board: reading.board_text(),
        goal: reading.goal_text(),
        doubts: reading.doubts.iter().map(ToString::to_string).collect(),
        doubtful: reading
            .doubtful
            .iter()
            .map(|cell| (cell / reading.width, cell % reading.width))
            .collect(),
        corners: reading.corners.map(|[x, y]| (x, y)),
        shown: shown.map(|file| PyBytes::new(py, &file).unbind()),
    })
}
