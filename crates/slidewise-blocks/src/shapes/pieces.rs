//! The moves of pieces of any shape.
//!
//! Pieces that look alike and have no home, or the same label, form a class. A key has one field for
//! each class: the set of its anchors, or the index of the anchor if it has only one piece. The
//! classic Klotski takes 60 bits. A few shifts of the empty cells tell which pieces of a class can
//! move at all, and only those are looked at. If the puzzle is symmetric, a position and its mirror
//! image count as one, and the lesser key stands for both.

use std::array::from_fn;
use std::hint::select_unpredictable;

use slidewise::Move;

use super::frame::{Frame, bits};
use super::{Estimate, Key, Node, Space};
use crate::puzzle::Want;
use crate::{Metric, Puzzle};

/// The distance from an anchor that cannot reach a home, even on an empty board.
const NEVER: u8 = u8::MAX;

/// Pieces that can stand in for each other.
struct Class {
    /// The cells of a piece whose anchor is bit 0.
    shape: u64,
    /// The cells that the goal wants this class in.
    wanted: u64,
    /// The anchors that a piece could reach on an empty board.
    places: u64,
    /// For each way, the places from which a step leads to another.
    leaving: [u64; 4],
    /// For each way, the first and the last cell that a step enters, as offsets from the anchor modulo 64.
    entered: [[u32; 2]; 4],
    pieces: Vec<usize>,
    field: Field,
    /// The [code](Field::code) of each place.
    codes: [u64; 64],
    /// For each place, that of the mirror image. If the puzzle is not symmetric, it is the same place.
    mirrors: [u8; 64],
}

/// Where a key holds the anchors of a class.
#[derive(Clone, Copy, Default)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    /// The lowest place of the class, from which anchors are counted.
    lowest: u32,
    is_set: bool,
}

impl Field {
    #[inline]
    fn anchors<const N: usize>(&self, key: &Key<N>) -> u64 {
        let value = key[self.word % N] >> self.shift & self.mask;
        (if self.is_set { value } else { 1 << value }) << self.lowest
    }

    /// What an anchor adds to the field's word.
    fn code(&self, anchor: usize) -> u64 {
        let index = anchor as u64 - u64::from(self.lowest);
        (if self.is_set { 1 << index } else { index }) << self.shift
    }
}

/// An anchor at which the goal wants a piece.
struct Home {
    class: usize,
    anchor: usize,
    /// The steps to it from each anchor, on an empty board.
    distances: [u8; 64],
}

pub(super) struct Pieces {
    frame: Frame,
    classes: Vec<Class>,
    homes: Vec<Home>,
    wanted_empty: u64,
    counts_pieces: bool,
}

impl Class {
    fn new(puzzle: &Puzzle, frame: &Frame, piece: usize) -> Self {
        let (cells, steps) = (frame.set(puzzle.cells_of(piece)), puzzle.rules.shapes[piece].steps);
        let shape = cells >> cells.trailing_zeros();
        let (mut places, mut leaving, mut unvisited) =
            (1 << cells.trailing_zeros(), [0; 4], vec![cells]);
        let mut entered = [[0; 2]; 4];
        while let Some(cells) = unvisited.pop() {
            let anchor = cells.trailing_zeros();
            for &step in steps {
                let Some(next) = frame.stepped(cells, step) else { continue };
                let offsets = (next & !cells).rotate_right(anchor);
                entered[step as usize] = [offsets.trailing_zeros(), offsets.ilog2()];
                leaving[step as usize] |= 1 << anchor;
                if places & 1 << next.trailing_zeros() == 0 {
                    places |= 1 << next.trailing_zeros();
                    unvisited.push(next);
                }
            }
        }
        let mut wanted = frame.wanting(puzzle, Want::Label(puzzle.rules.shapes[piece].label_id));
        if puzzle.has_one_blank() {
            // Identical tiles that walls keep apart are of several classes, each with its own homes.
            // The puzzle is known to be solvable, so every home is within the reach of one.
            wanted &= places;
        }
        let (pieces, field) = (vec![piece], Field::default());
        Self {
            shape,
            wanted,
            places,
            leaving,
            entered,
            pieces,
            field,
            codes: [0; 64],
            mirrors: from_fn(|place| place as u8),
        }
    }

    /// The mirror image of each place, if they are all places of this same class.
    fn find_mirrors(&self, frame: &Frame) -> Option<[u8; 64]> {
        let mut mirrors = self.mirrors;
        let is_symmetric = bits(self.places).all(|anchor| {
            let image = frame.mirrored(self.shape << anchor);
            let mirror = image.trailing_zeros();
            mirrors[anchor] = mirror as u8;
            image == self.shape << mirror && self.places >> mirror & 1 == 1
        });
        (is_symmetric && frame.mirrored(self.wanted) == self.wanted).then_some(mirrors)
    }

    /// The places one step from any of `anchors`.
    #[inline]
    fn around(&self, frame: &Frame, anchors: u64) -> u64 {
        let stepped =
            |step| (anchors & self.leaving[step as usize]).rotate_left(frame.rotation(step));
        stepped(Move::Up) | stepped(Move::Down) | stepped(Move::Left) | stepped(Move::Right)
    }

    /// The places from which a piece may be able to step. Only for pieces of over two cells across can
    /// that turn out wrong.
    #[inline]
    fn movable(&self, empty: u64) -> u64 {
        let may_step = |way: usize| {
            let [first, last] = self.entered[way];
            self.leaving[way] & empty.rotate_right(first) & empty.rotate_right(last)
        };
        may_step(0) | may_step(1) | may_step(2) | may_step(3)
    }
}

impl Pieces {
    pub fn new(puzzle: &Puzzle, frame: Frame, may_mirror: bool) -> Self {
        let mut classes: Vec<Class> = Vec::new();
        for piece in 0..puzzle.anchors.len() {
            let new = Class::new(puzzle, &frame, piece);
            let look = |class: &Class| (class.shape, class.wanted, class.places);
            match classes.iter_mut().find(|class| look(class) == look(&new)) {
                Some(class) => class.pieces.push(piece),
                None => classes.push(new),
            }
        }
        let (mut word, mut shift) = (0, 0);
        for class in &mut classes {
            let (lowest, is_set) = (class.places.trailing_zeros(), class.pieces.len() > 1);
            let span = class.places.ilog2() - lowest + 1;
            let width = if is_set { span } else { span.next_power_of_two().ilog2().max(1) };
            if shift + width > 64 {
                (word, shift) = (word + 1, 0);
            }
            class.field = Field { word, shift, mask: u64::MAX >> (64 - width), lowest, is_set };
            bits(class.places).for_each(|place| class.codes[place] = class.field.code(place));
            shift += width;
        }
        let mut homes = Vec::new();
        for (index, class) in classes.iter().enumerate() {
            // Only identical tiles have more than one home.
            let anchors = bits(class.wanted).take(if class.shape == 1 { usize::MAX } else { 1 });
            homes.extend(anchors.map(|anchor| Home::new(&frame, class, index, anchor)));
        }
        let wanted_empty = frame.wanting(puzzle, Want::Empty);
        let is_symmetric =
            [frame.floor, wanted_empty].iter().all(|&cells| frame.mirrored(cells) == cells);
        let mirrors: Option<Vec<_>> =
            classes.iter().map(|class| class.find_mirrors(&frame)).collect();
        if let Some(mirrors) = mirrors.filter(|_| may_mirror && is_symmetric) {
            classes.iter_mut().zip(mirrors).for_each(|(class, mirrors)| class.mirrors = mirrors);
        }
        let counts_pieces = puzzle.metric() == Metric::Piece;
        Self { frame, classes, homes, wanted_empty, counts_pieces }
    }

    /// The words of a key.
    pub fn words(&self) -> usize {
        self.classes.last().map_or(1, |class| class.field.word + 1)
    }

    #[inline]
    fn empty<const N: usize>(&self, key: &Key<N>) -> u64 {
        // The pieces of a class do not overlap, so the product has no carries.
        let cells = |class: &Class| class.field.anchors(key).wrapping_mul(class.shape);
        self.classes.iter().fold(self.frame.floor, |empty, class| empty ^ cells(class))
    }

    /// The anchors that one move takes a piece to.
    #[inline]
    fn destinations(&self, class: &Class, anchor: usize, empty: u64) -> u64 {
        let free = empty | class.shape << anchor;
        let fitting = bits(class.shape).fold(u64::MAX, |fitting, offset| fitting & free >> offset);
        let (mut reached, mut new) = (1 << anchor, 1 << anchor);
        loop {
            new = class.around(&self.frame, new) & fitting & !reached;
            reached |= new;
            if new == 0 || !self.counts_pieces {
                return reached ^ 1 << anchor;
            }
        }
    }
}

impl Home {
    fn new(frame: &Frame, class: &Class, index: usize, anchor: usize) -> Self {
        let (mut distances, mut reached) = ([NEVER; 64], 0);
        let mut layer = class.places & 1 << anchor;
        for distance in 0.. {
            bits(layer).for_each(|anchor| distances[anchor] = distance);
            reached |= layer;
            layer = class.around(frame, layer) & !reached;
            if layer == 0 {
                break;
            }
        }
        Self { class: index, anchor, distances }
    }
}

impl<const N: usize> Space<N> for Pieces {
    fn key(&self, puzzle: &Puzzle) -> Key<N> {
        let mut key = [0; N];
        for class in &self.classes {
            for &piece in &class.pieces {
                key[class.field.word] |= class.codes[self.frame.bit(puzzle.anchors[piece])];
            }
        }
        key
    }

    fn anchors(&self, key: Key<N>, like: &Puzzle) -> Vec<usize> {
        let mut anchors = like.anchors.clone();
        for class in &self.classes {
            let new = class.field.anchors(&key);
            let old = self.frame.set(class.pieces.iter().map(|&piece| like.anchors[piece]));
            let has_left = |piece: &&usize| new >> self.frame.bit(like.anchors[**piece]) & 1 == 0;
            for (&piece, anchor) in class.pieces.iter().filter(has_left).zip(bits(new & !old)) {
                anchors[piece] = self.frame.cell(anchor);
            }
        }
        anchors
    }

    /// A move is noted as the new anchor of its piece, if a second move could have been part of it.
    fn expand(&self, &Node { key, mirror, last_move }: &Node<N>, children: &mut Vec<Node<N>>) {
        let empty = self.empty(&key);
        let resting =
            1u64.checked_shl(last_move.into()).filter(|_| self.counts_pieces).unwrap_or(0);
        for class in &self.classes {
            for from in bits(class.field.anchors(&key) & !resting & class.movable(empty)) {
                for to in bits(self.destinations(class, from, empty)) {
                    let (mut key, mut mirror, word) = (key, mirror, class.field.word % N);
                    let [from_image, to_image] =
                        [from, to].map(|anchor| usize::from(class.mirrors[anchor]) % 64);
                    key[word] ^= class.codes[from] ^ class.codes[to];
                    mirror[word] ^= class.codes[from_image] ^ class.codes[to_image];
                    let flips = mirror < key;
                    children.push(Node {
                        key: from_fn(|word| select_unpredictable(flips, mirror[word], key[word])),
                        mirror: from_fn(|word| {
                            select_unpredictable(flips, key[word], mirror[word])
                        }),
                        last_move: select_unpredictable(flips, to_image, to) as u8,
                    });
                }
            }
        }
    }

    fn is_goal(&self, key: Key<N>) -> bool {
        let is_filled =
            |home: &Home| self.classes[home.class].field.anchors(&key) >> home.anchor & 1 == 1;
        self.homes.iter().all(is_filled) && self.wanted_empty & !self.empty(&key) == 0
    }

    fn estimate(&self, key: Key<N>) -> Estimate {
        let (mut estimate, taken) = (Estimate::default(), !self.empty(&key));
        for home in &self.homes {
            let class = &self.classes[home.class];
            let distances = bits(class.field.anchors(&key)).map(|anchor| home.distances[anchor]);
            let steps = usize::from(distances.min().unwrap_or(NEVER));
            estimate.bound += if self.counts_pieces { steps.min(1) } else { steps };
            // A cost that grows faster than the distance leaves no piece behind.
            estimate.rank += steps * (steps + 5);
            if steps > 0 {
                estimate.rank += (class.shape << home.anchor & taken).count_ones() as usize;
            }
        }
        estimate.rank += (self.wanted_empty & taken).count_ones() as usize;
        estimate
    }

    fn stranded(&self) -> Option<usize> {
        let home = self.homes.iter().find(|home| home.distances[home.anchor] == NEVER)?;
        Some(self.classes[home.class].pieces[0])
    }

    fn mirror(&self, key: Key<N>) -> Key<N> {
        let mut mirror = [0; N];
        for class in &self.classes {
            for anchor in bits(class.field.anchors(&key)) {
                mirror[class.field.word] |= class.codes[usize::from(class.mirrors[anchor])];
            }
        }
        mirror
    }
}
