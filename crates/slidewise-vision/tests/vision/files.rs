use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngEncoder;
use image::{AnimationDecoder, ExtendedColorType, ImageEncoder, ImageFormat, RgbImage};
use slidewise_vision::{Error, Hints, Image, is_image, read};

use crate::drawing;

/// A file of 48 by 16 pixels that are white on the left and black on the right.
fn file(format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(48, 16, |x, _| [if x < 24 { 255 } else { 0 }; 3].into())
        .write_to(&mut file, format)
        .unwrap();
    file.into_inner()
}

#[test]
fn four_formats_are_decoded_and_refused_when_cut_short() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif] {
        let file = file(format);
        let image = Image::decode(&file).unwrap();
        assert!(is_image(&file[..12]) && image.width() == 48 && image.rgb()[0] > 250, "{format:?}");
        for length in [14, file.len() / 2, file.len() - 20] {
            assert!(
                matches!(Image::decode(&file[..length]), Err(Error::Damaged { .. })),
                "{format:?} at {length}"
            );
        }
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_data_says() {
    let quarter_turn =
        b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let plain = file(ImageFormat::Jpeg);
    let image = Image::decode(&[&plain[..2], quarter_turn, &plain[2..]].concat()).unwrap();
    assert_eq!((image.width(), image.height()), (16, 48));
    assert!(image.rgb()[15 * 3] > 250, "the left has come to the top");
}

#[test]
fn a_png_is_turned_as_its_exif_data_says() {
    let quarter_turn = b"MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut png = Vec::new();
    let mut encoder = PngEncoder::new(&mut png);
    encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
    encoder.write_image(&[255, 0], 2, 1, ExtendedColorType::L8).unwrap();
    assert_eq!(Image::decode(&png), Image::new(1, 2, vec![255, 0]));
}

#[test]
fn a_progressive_jpeg_with_restart_markers_is_decoded() {
    // Pillow wrote it, with `progressive=True, restart_marker_rows=1`. Its left half is white.
    let image = Image::decode(include_bytes!("../data/progressive-restarts.jpg")).unwrap();
    for (at, &value) in image.rgb().iter().enumerate() {
        assert_eq!(value > 128, at / 3 % 48 < 24);
    }
}

#[test]
fn a_webp_may_announce_metadata_that_it_lacks() {
    let plain = file(ImageFormat::WebP);
    let extended = b"WEBPVP8X\x0A\0\0\0\x0C\0\0\0\x2F\0\0\x0F\0\0";
    let length = (extended.len() + plain.len() - 12) as u32;
    let stale = [b"RIFF", &length.to_le_bytes(), &extended[..], &plain[12..]].concat();
    assert_eq!(Image::decode(&stale).unwrap(), Image::decode(&plain).unwrap());
}

#[test]
fn transparency_hides_neither_black_nor_white() {
    let image = Image::new(3, 1, vec![0, 255, 0, 0, 255, 255]).unwrap();
    assert_eq!(image.rgb(), [0, 0, 0, 200, 200, 200, 255, 255, 255]);
    assert!(matches!(Image::new(2, 2, vec![0; 7]), Err(Error::BadPixels { .. })));
}

#[test]
fn a_huge_image_is_refused_by_its_header() {
    let mut gif = file(ImageFormat::Gif);
    gif[6..10].copy_from_slice(&[0x20, 0x4E, 0x20, 0x4E]);
    assert_eq!(Image::decode(&gif), Err(Error::TooLarge { width: 20_000, height: 20_000 }));
}

#[test]
fn heic_is_named_and_text_is_no_image() {
    let heic = b"\0\0\0\x18ftypheic\0\0\0\0";
    assert!(is_image(heic));
    assert_eq!(Image::decode(heic), Err(Error::Unsupported { format: Some("HEIC") }));
    for text in ["", "1 0 3/4 2 5/7 8 6", "BM puzzle 1 2 3", "P1\n1 2\n3 0"] {
        assert!(!is_image(text.as_bytes()), "{text}");
    }
}

#[test]
fn an_animation_starts_at_the_board_and_ends_after_its_moves() {
    let drawing = drawing(3, &[1, 0, 3, 4, 2, 5, 7, 8, 6], None);
    let gif = drawing.to_gif(&[4, 5, 8]).unwrap();
    let last = GifDecoder::new(Cursor::new(&gif))
        .unwrap()
        .into_frames()
        .last()
        .unwrap()
        .unwrap()
        .into_buffer();
    let last = Image::new(last.width() as usize, last.height() as usize, last.into_raw()).unwrap();
    let boards = [Image::decode(&gif).unwrap(), last]
        .map(|image| read(&image, &Hints::default()).unwrap().board_text());
    assert_eq!(boards, ["1 0 3/4 2 5/7 8 6", "1 2 3/4 5 6/7 8 0"]);

    let svg = drawing.to_svg(&[4, 5, 8]).unwrap();
    assert_eq!((svg.matches("<image").count(), svg.matches("<animateTransform").count()), (8, 3));
    assert!(svg.contains(r#"values="100 100;100 100;100 0;100 0""#));
    assert_eq!(drawing.to_gif(&[8]), Err(Error::BadBoard));
}
