//! The colours of all pictures.

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// What the pieces lie on.
pub const TRAY: Rgb = [30, 41, 59];
/// Cells that no piece may enter.
pub const WALL: Rgb = [71, 85, 105];
/// The labels of pieces.
pub const INK: Rgb = [15, 23, 42];
/// Captions, and the marks on pieces and cells that they speak of.
pub const CHALK: Rgb = [248, 250, 252];
/// The piece that has to get out, and its exit.
pub const KEY: Rgb = [255, 107, 107];
/// How much of a dimmed piece shows over the tray.
pub const DIMMED_OPACITY: f32 = 0.38;

/// The other blocks take these in turn.
pub(crate) const BLOCKS: [Rgb; 6] = [
    [150, 170, 255],
    [255, 214, 92],
    [88, 232, 200],
    [216, 180, 254],
    [125, 211, 252],
    [190, 230, 120],
];

/// The corners of a solved board of tiles, in reading order.
const CORNERS: [Rgb; 4] = [[255, 138, 148], [255, 214, 92], [150, 170, 255], [88, 232, 200]];

/// The colour of the tile that belongs in a cell: a blend of the corners' colours.
pub(crate) fn of_home(home: usize, width: usize, height: usize) -> Rgb {
    let blend = |from: usize, to: usize, at: usize, side: usize| {
        let span = (side - 1).max(1);
        (from * (span - at) + to * at) / span
    };
    let (row, column) = (home / width, home % width);
    [0, 1, 2].map(|channel| {
        let [a, b, c, d] = CORNERS.map(|corner| usize::from(corner[channel]));
        blend(blend(a, b, column, width), blend(c, d, column, width), row, height) as u8
    })
}
