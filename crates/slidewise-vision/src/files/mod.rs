//! Image files.

mod jpeg;
mod webp;

use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError};
use image::{ImageFormat, ImageReader, Limits};

use crate::memory::{ensure_room, search_bytes};
use crate::raster::check_size;
use crate::{Error, Image, MAX_PIXELS};

/// The bytes that are allowed for a decoder's tables and the few rows that it works on.
const ROW_BUFFERS: u64 = 8 << 20;

/// Whether a file that starts with these bytes is an image, even of a format that is refused.
/// Twelve bytes are enough.
pub fn is_image(start: &[u8]) -> bool {
    !matches!(format_of(start), Err(Error::Unsupported { format: None }))
}

fn format_of(start: &[u8]) -> Result<ImageFormat, Error> {
    use ImageFormat::{Gif, Jpeg, Png, Tiff, WebP};
    let format = match (image::guess_format(start), start.get(4..12)) {
        // Other containers, such as WAV, also start as WebP does.
        (Ok(WebP), Some(tag)) if !tag.ends_with(b"WEBP") => None,
        (Ok(format @ (Png | Jpeg | WebP | Gif)), _) => return Ok(format),
        (Ok(Tiff), _) => Some("TIFF"),
        (_, Some(b"ftypheic" | b"ftypheix" | b"ftyphevc" | b"ftypmif1" | b"ftypmsf1")) => {
            Some("HEIC")
        }
        (_, Some(b"ftypavif" | b"ftypavis")) => Some("AVIF"),
        // Text can start with the same two letters, but has no zero bytes.
        (Ok(ImageFormat::Bmp), Some([_, _, 0, 0, ..])) => Some("BMP"),
        _ => None,
    };
    Err(Error::Unsupported { format })
}

/// About the most bytes that it takes to decode an image `file` and to read its board, beside the
/// file itself. Only its header is looked at.
pub fn memory_to_read(file: &[u8]) -> Result<u64, Error> {
    Ok(Header::read(&webp::mended(file)?)?.memory)
}

/// A file whose pixels are yet to be decoded.
struct Header<'a> {
    decoder: Box<dyn ImageDecoder + 'a>,
    orientation: Orientation,
    /// The most bytes that are taken at any time, in decoding or in the search for a board.
    memory: u64,
}

impl<'a> Header<'a> {
    fn read(file: &'a [u8]) -> Result<Self, Error> {
        let format = format_of(file)?;
        let coefficients = match format {
            ImageFormat::Jpeg => jpeg::coefficients_per_pixel(file)?,
            _ => 0.0,
        };
        let mut reader = ImageReader::with_format(Cursor::new(file), format);
        let mut limits = Limits::default();
        // Four channels of 16 bits.
        limits.max_alloc = Some(8 * MAX_PIXELS);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        check_size(width.into(), height.into())?;
        // Damaged metadata is no reason to refuse sound pixels.
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);

        // Beside the decoded pixels, one thing is held at a time: the decoder's own buffers, a
        // turned copy, or a copy in RGB.
        let (pixels, decoded) = (u64::from(width) * u64::from(height), decoder.total_bytes());
        let buffers = match format {
            ImageFormat::Jpeg => file.len() as u64 + (2.0 * coefficients * pixels as f32) as u64,
            ImageFormat::Png => 0,
            // An animation has a canvas and a frame.
            ImageFormat::WebP if webp::is_animated(file) => 10 * pixels,
            _ => 5 * pixels,
        };
        let turned = if orientation == Orientation::NoTransforms { 0 } else { decoded };
        let converted = if decoder.color_type() == ColorType::Rgb8 { 0 } else { 4 * pixels };
        let decoding = ROW_BUFFERS + decoded + buffers.max(turned).max(converted);
        let memory = decoding.max(3 * pixels + search_bytes(pixels));
        Ok(Self { decoder: Box::new(decoder), orientation, memory })
    }
}

fn damaged(error: ImageError) -> Error {
    Error::Damaged { reason: error.to_string().trim().to_owned() }
}

impl Image {
    /// The image in a PNG, JPEG, WebP or GIF file, turned upright as its EXIF data says. Of an
    /// animation, it is the first frame. The size, and the memory that the system gives, are
    /// checked before any pixel is decoded.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        let file = webp::mended(file)?;
        let header = Header::read(&file)?;
        ensure_room(header.memory)?;
        let mut image = DynamicImage::from_decoder(header.decoder).map_err(damaged)?;
        image.apply_orientation(header.orientation);
        let (width, height) = (image.width() as usize, image.height() as usize);
        let bytes = match image {
            DynamicImage::ImageLuma16(_) => image.into_luma8().into_raw(),
            DynamicImage::ImageLumaA16(_) => image.into_luma_alpha8().into_raw(),
            DynamicImage::ImageRgb16(_) => image.into_rgb8().into_raw(),
            DynamicImage::ImageRgba16(_) => image.into_rgba8().into_raw(),
            _ => image.into_bytes(),
        };
        Self::new(width, height, bytes)
    }

    /// The image as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let (mut file, width, height) = (Vec::new(), self.width() as u32, self.height() as u32);
        PngEncoder::new(&mut file)
            .write_image(self.rgb(), width, height, ExtendedColorType::Rgb8)
            .expect("an image has pixels, and memory takes any write");
        file
    }
}
