use slidewise_vision::{Doubt, Error, Hints, Image, Method, Reading, read};

use crate::{drawing, image, labelled, noise, photographed, pixel, scrambled, small, turned};

/// Smooth waves of colour, which never repeat.
fn painting(seed: usize, width: usize, height: usize) -> Image {
    let random = |index: usize| (noise(seed * 1000 + index) % 2001) as f32 / 1000.0 - 1.0;
    image(width, height, |x, y| {
        let wave = |index: usize| {
            ((x * random(3 * index) + y * random(3 * index + 1)) * 0.06
                + 9.0 * random(3 * index + 2))
            .sin()
        };
        [0, 5, 10].map(|first| (128.0 + 28.0 * (first..first + 5).map(wave).sum::<f32>()) as u8)
    })
}

fn read_with(image: &Image, picture: &Image) -> Option<Reading> {
    let mut hints = Hints::default();
    hints.picture = Some(picture);
    read(image, &hints).ok()
}

#[test]
fn pieces_are_matched_whichever_is_missing() {
    let picture = painting(1, 400, 300);
    for (width, height, missing, goal) in
        [(4, 4, 15, "last"), (3, 3, 1, "1 0 3/4 5 6/7 8 9"), (5, 3, 14, "last")]
    {
        let tiles = scrambled(width, height, missing);
        let reading = read_with(&small(&drawing(width, &tiles, Some(&picture))), &picture).unwrap();
        assert_eq!(
            (&reading.tiles, reading.goal_text().as_str(), &reading.doubts[..]),
            (&tiles, goal, &[][..])
        );
    }
}

#[test]
fn a_photo_is_matched_to_a_wider_picture_in_uneven_light() {
    let (picture, tiles) = (painting(2, 400, 400), scrambled(4, 4, 15));
    let part = image(300, 300, |x, y| pixel(&picture, x + 70.0, y + 20.0).unwrap());
    let photo = photographed(&small(&drawing(4, &tiles, Some(&part))));
    let shadowed = image(photo.width(), photo.height(), |x, y| {
        let light = 0.75 + 0.25 * (x / 30.0).sin() * (y / 40.0).cos();
        pixel(&photo, x, y).unwrap().map(|value| (f32::from(value) * light) as u8)
    });
    assert_eq!(read_with(&shadowed, &picture).unwrap().tiles, tiles);
}

#[test]
fn pieces_that_look_alike_are_identical_tiles() {
    let (waves, tiles) = (painting(3, 400, 400), scrambled(4, 4, 15));
    let picture = image(400, 400, |x, y| {
        if x < 300.0 && y < 100.0 { [120, 180, 250] } else { pixel(&waves, x, y).unwrap() }
    });
    let reading = read_with(&small(&drawing(4, &tiles, Some(&picture))), &picture).unwrap();
    assert_eq!(reading.goal_text(), "1 1 1 4/5 6 7 8/9 10 11 12/13 14 15 0");
    assert_eq!(
        reading.tiles,
        tiles.iter().map(|&tile| if tile <= 3 { tile.min(1) } else { tile }).collect::<Vec<_>>()
    );
    assert!(reading.is_sure());
}

#[test]
fn a_picture_is_called_wrong_only_for_a_clear_board() {
    let board = small(&drawing(3, &scrambled(3, 3, 8), Some(&painting(4, 300, 300))));
    let (other, mut hints) = (painting(5, 200, 200), Hints::default());
    hints.picture = Some(&other);
    assert_eq!(read(&board, &hints), Err(Error::WrongPicture));
    assert_eq!(read(&image(60, 60, |_, _| [9; 3]), &hints), Err(Error::NoMatch));
}

#[test]
fn pieces_are_fitted_by_their_edges_for_a_person_to_confirm() {
    let (picture, tiles) = (painting(6, 400, 400), scrambled(4, 4, 15));
    let board = small(&drawing(4, &tiles, Some(&picture)));
    let reading = read(&board, &Hints::default()).unwrap();
    assert_eq!(
        (&reading.tiles, reading.method, &reading.doubts[..]),
        (&tiles, Method::Edges, &[Doubt::Unconfirmed][..])
    );

    let solved = read_with(&reading.solved(&board), &picture).unwrap();
    assert_eq!(solved.tiles, reading.goal);
}

#[test]
fn a_turned_puzzle_is_matched() {
    let (picture, tiles) = (painting(7, 300, 300), scrambled(3, 3, 8));
    let board = turned(&small(&drawing(3, &tiles, Some(&picture))), 1);
    assert_eq!(read_with(&board, &picture).unwrap().tiles, tiles);
}

/// Pieces of 80 pixels from a picture that is three wide, with a grainy tray for 0 and a wall for #.
fn toy(text: &str, picture: &Image) -> Image {
    let rows: Vec<Vec<_>> = text.split('/').map(|row| row.split(' ').collect()).collect();
    image(84 * 3 + 40, 84 * rows.len() + 40, |x, y| {
        let (x, y) = ((x as usize).wrapping_sub(20), (y as usize).wrapping_sub(20));
        let cell = rows.get(y / 84).and_then(|row| row.get(x / 84));
        match cell.filter(|_| x % 84 < 80 && y % 84 < 80).and_then(|it| it.parse::<usize>().ok()) {
            None => [235, 235, 235],
            Some(0) => [70, 50, 30].map(|value| value + (noise(x / 8 * 99 + y / 8) % 24) as u8),
            Some(tile) => {
                let (x, y) = ((tile - 1) % 3 * 80 + x % 84, (tile - 1) / 3 * 80 + y % 84);
                pixel(picture, x as f32, y as f32).unwrap()
            }
        }
    })
}

#[test]
fn a_spare_slot_stands_in_a_line_of_walls() {
    let picture = painting(8, 240, 240);
    for board in ["0 # #/1 5 2/4 9 3/7 8 6", "1 # #/5 9 2/4 0 3/7 8 6"] {
        let image = toy(board, &picture);
        let reading = read_with(&image, &picture).unwrap();
        assert_eq!([reading.board_text(), reading.goal_text()], [board, "0 # #/1 2 3/4 5 6/7 8 9"]);
        let solved = reading.solved(&image);
        assert_eq!(4 * solved.width(), 3 * solved.height(), "it has the slot's row too");
    }
}

#[test]
fn a_grainy_gap_is_told_from_plain_pieces() {
    let waves = painting(9, 240, 320);
    let picture = image(240, 320, |x, y| {
        let sky = [90.0 + x / 20.0, 120.0 + y / 20.0, 220.0].map(|value| value as u8);
        if y < 84.0 { sky } else { pixel(&waves, x, y).unwrap() }
    });
    let board = toy("4 9 1/11 0 7/2 10 5/8 3 6", &picture);
    assert_eq!(read(&board, &Hints::default()).unwrap().tiles[4], 0);
    let mut hints = Hints::default();
    hints.blank = Some((0, 2));
    assert_eq!(read(&board, &hints).unwrap().tiles[2], 0);
}

#[test]
fn a_puzzle_outweighs_a_list_of_numbers_beside_it() {
    let (picture, tiles) = (painting(6, 400, 400), scrambled(4, 4, 15));
    let board = small(&drawing(4, &tiles, Some(&picture)));
    let list = labelled("1 2 3/4 5 6/7 8 9/10 11 12/13 . _");
    let both = image(board.width() + 130, board.height(), |x, y| {
        let in_list = pixel(&list, 2.0 * (x - board.width() as f32 - 25.0), 2.0 * (y - 7.0));
        pixel(&board, x, y).or(in_list).unwrap_or([255; 3])
    });
    assert_eq!(read(&both, &Hints::default()).unwrap().tiles, tiles);
}
