//! What the JPEG decoder does not tell about a file.

use crate::Error;

const PROGRESSIVE_FRAME: u8 = 0xC2;
const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];

/// How many coefficients the decoder keeps for each pixel: none if one scan holds the whole image.
///
/// It fails if the file lacks the marker that ends it. The decoder would fill the rest with grey,
/// and the part that is left can pass for a smaller board.
pub(super) fn coefficients_per_pixel(file: &[u8]) -> Result<f32, Error> {
    let (mut rest, mut is_progressive, mut components) = (&file[2..], false, Vec::new());
    // Segments are skipped by their lengths, since one may hold a whole thumbnail.
    let in_first_scan = loop {
        let skip = match *rest {
            [0xFF, START_OF_SCAN, _, _, count, ..] => break usize::from(count),
            [0xFF, marker @ 0xC0..=0xFE, high, low, ..] => {
                let length = 2 + usize::from(u16::from_be_bytes([high, low]));
                if marker <= PROGRESSIVE_FRAME {
                    is_progressive = marker == PROGRESSIVE_FRAME;
                    // A component's second byte has its samples across and down.
                    let listed = rest.get(10..length).unwrap_or_default().as_chunks().0;
                    components =
                        listed.iter().map(|[_, it, _]| f32::from((it >> 4) * (it & 15))).collect();
                }
                length
            }
            [] => break 0,
            _ => 1,
        };
        rest = rest.get(skip..).unwrap_or_default();
    };
    if !rest.windows(2).any(|pair| pair == END_OF_IMAGE) {
        return Err(Error::Damaged { reason: "the file is cut short".to_owned() });
    }
    if !is_progressive && in_first_scan == components.len() {
        return Ok(0.0);
    }
    Ok(components.iter().sum::<f32>() / components.iter().copied().fold(1.0, f32::max))
}
