//! The inner loops of a long single-tile search. They refute whole subtrees through a [`MoveCache`].
//!
//! A [`Tree`](super::tree::Tree) keeps the few nodes that have slack to spare, with their paths, and
//! hands the others over. Here a node has no path: if a subtree holds the goal, the tree searches it
//! again to find the way.
//!
//! The search is depth first, a batch of nodes at a time, over two stacks: nodes are taken from one,
//! and their children written to the other.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::downhill::{FIRST_BORDER, MOST_PATTERNS, is_entry_of, right_border};
use super::filter::{Candidate, Filter};
use super::move_cache::{MOST_VIEWS, Miss, MoveCache, NEAR_SLOTS, NearCache, near_slot};
use super::node::{Edge, Nodes};
use super::refuter_node::*;
use super::scout;
use crate::platform::prefetch;
use crate::proof::Counts;
use crate::puzzle::Move;
use crate::simd::{Kernel, Level};
use crate::tables::{Automaton, bits};

/// The most nodes in a batch, and room for their children.
const BATCH: usize = 128;
const CHILDREN: usize = 4 * BATCH;
/// Subtrees with this much slack have about a thousand nodes. One call takes some dozens of them, which
/// makes up for the narrow batches at its end. It cannot pause, so the slack falls after a call of
/// more than [`MOST_NODES`], and rises again after one of fewer than [`FEWEST_NODES`].
const FIRST_SLACK: usize = 4;
const FEWEST_NODES: u64 = 1 << 15;
const MOST_NODES: u64 = 1 << 19;
/// A value has one byte.
pub(super) const HIGHEST_THRESHOLD: usize = 255;

/// What one tile's move does in each view: where its pattern is, and what it adds to the key.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct Effect {
    key_changes: [u32; MOST_VIEWS],
    patterns: [u8; MOST_VIEWS],
}

/// What the inner loops look up about moves.
struct MoveEffects {
    /// By the tile's home and its move.
    effects: [[Effect; 4]; 32],
    /// For each move, the cell of its tile less the blank's.
    sources: [u8; 4],
    /// For each cell of the blank, the bit of an entry for the border above it.
    first_borders: [u8; 256],
    /// For the ten bits from there on, the moves whose borders' bits are clear.
    uphill: [u8; 1024],
    /// All ones for each view that bounds the way ahead, and 0 for one that looks back to the root.
    is_ahead: [u8; MOST_VIEWS],
}

/// For each number of moves that are left, the value from which no move may go uphill.
type Ceilings = [u8; 256];

/// One thread's refuter.
pub(super) struct Refuter<'a> {
    cache: &'a MoveCache,
    filter: Option<&'a Filter>,
    tables: Box<MoveEffects>,
    /// The automaton's entries.
    states: &'a [u32],
    stacks: [Stack; 2],
    near: NearCache<'a>,
    /// The most moves to spare in a node that it takes.
    pub slack: usize,
    /// How far its threshold lies above the tree's. It is 0 unless this is a [`scout`].
    pub margin: usize,
}

impl MoveEffects {
    fn new(cache: &MoveCache) -> Self {
        let size = cache.heuristic.family.size;
        let width = size.width();
        let offsets = [width as i32, -(width as i32), 1, -1];
        let effect = |tile: usize, step: usize| {
            let mut effect = Effect::default();
            for (view, keys) in cache.keys.iter().enumerate() {
                let (pattern, worth) = keys.digits[tile];
                effect.key_changes[view] = worth.wrapping_mul(-offsets[step] as u32);
                effect.patterns[view] =
                    (patterns(view) + usize::from(pattern) * PATTERN_BYTES) as u8;
            }
            effect
        };
        let effects = std::array::from_fn(|tile| std::array::from_fn(|step| effect(tile, step)));
        let first_borders = std::array::from_fn(|cell| {
            (FIRST_BORDER + right_border(size, cell % size.cells()) - width) as u8
        });
        let borders = [2 * width - 1, 0, width, width - 1];
        let uphill = std::array::from_fn(|bits| {
            (0..4).map(|step| ((!bits >> borders[step] & 1) << step) as u8).sum()
        });
        let views = &cache.heuristic.views;
        let is_ahead = std::array::from_fn(|view| {
            u8::MAX * u8::from(views.get(view).is_some_and(|it| !it.is_second))
        });
        Self { effects, sources: offsets.map(|it| it as u8), first_borders, uphill, is_ahead }
    }
}

impl<'a> Refuter<'a> {
    /// `None` if there is no memory for it.
    pub fn new(cache: &'a MoveCache, filter: Option<&'a Filter>, is_scout: bool) -> Option<Self> {
        let (tables, near) = (Box::new(MoveEffects::new(cache)), NearCache::new(cache)?);
        let states = cache.heuristic.automaton.entries();
        Some(Self {
            cache,
            filter,
            tables,
            states,
            stacks: Default::default(),
            near,
            slack: FIRST_SLACK,
            margin: if is_scout { scout::MARGIN } else { 0 },
        })
    }

    /// Searches the subtrees of some new nodes, each given with the slide that made it. Returns the
    /// work below them, or `None` if one of them holds the goal.
    pub fn refute(
        &mut self,
        nodes: &Nodes,
        roots: impl Iterator<Item = Edge>,
        threshold: usize,
    ) -> Option<Counts> {
        let threshold = threshold + self.margin;
        self.stacks.iter_mut().for_each(|stack| stack.top = 0);
        roots.for_each(|root| self.push_root(nodes, root, threshold));
        self.give_entries(0);
        let level = self.cache.level;
        let counts = match self.cache.keys.len() {
            1 => level.run(Run::<1> { refuter: self, threshold }),
            2 => level.run(Run::<2> { refuter: self, threshold }),
            3 => level.run(Run::<3> { refuter: self, threshold }),
            _ => level.run(Run::<4> { refuter: self, threshold }),
        }?;
        if counts.nodes > MOST_NODES {
            self.slack = self.slack.saturating_sub(2);
        } else if (1..FEWEST_NODES).contains(&counts.nodes) {
            self.slack = (self.slack + 2).min(FIRST_SLACK);
        }
        Some(counts)
    }

    /// Puts a node of a tree on the first stack.
    fn push_root(&mut self, nodes: &Nodes, root: Edge, threshold: usize) {
        let (source, views) = (nodes.node(root.node()), self.cache.keys.len());
        let (at, cells) = (self.stacks[0].top, self.cache.heuristic.family.size.cells());
        let node = window_mut(self.stacks[0].with_room(node_bytes(views)), at);
        node[..node_bytes(views)].fill(0);
        set(node, 0, source.board(cells));
        let (blank, depth) = (root.source(), source.head().depth as usize);
        node[BLANK] = blank as u8;
        set(node, STATE, source.head().state);
        // A solution has the parity of its bound, so an odd move to spare is of no use.
        let length = self.cache.heuristic.combine(source.values(nodes.layout));
        node[VALUES + views] = (threshold - (threshold - length) % 2 - depth) as u8;
        for (view, value) in source.values(nodes.layout).enumerate() {
            node[VALUES + view] = (value - depth) as u8;
            let (numbering, mut keys) = (&self.cache.keys[view], [0; MOST_PATTERNS]);
            for cell in (0..cells).filter(|&cell| cell != blank) {
                let (pattern, worth) = numbering.digits[usize::from(node[cell]) % 32];
                keys[usize::from(pattern) % MOST_PATTERNS] += cell as u32 * worth;
            }
            for (pattern, first) in numbering.first.iter().enumerate() {
                let (key, place) =
                    (first + keys[pattern], patterns(view) + pattern * PATTERN_BYTES);
                let entry = self.near.slots()[near_slot(view, key)];
                set(node, place + 1, entry);
                set(node, place, key);
                if !is_entry_of(entry, key) {
                    self.near.ask(Miss { view, key, name: at + place });
                }
            }
        }
        self.stacks[0].top += node_bytes(views);
    }

    /// Gives the nodes of a stack the entries that were asked for.
    #[inline(always)]
    fn give_entries(&mut self, stack: usize) {
        let bytes = self.stacks[stack].with_room(0);
        self.near.answer(|place, entry| set(bytes, place + 1, entry));
    }
}

/// The search of the nodes on the stacks within a threshold, compiled for a number of views.
struct Run<'a, 'b, const VIEWS: usize> {
    refuter: &'b mut Refuter<'a>,
    threshold: usize,
}

/// The moves from the nodes of a batch, four bits for each node.
type MoveSets = [u64; BATCH / 16];

/// The patterns that the moves from a batch have changed, for each child and view.
struct Changes<const VIEWS: usize> {
    /// Where each is in its node.
    places: [[u8; VIEWS]; CHILDREN],
    /// 1 if the near cache lacked its entry, or else 0.
    misses: [[u8; VIEWS]; CHILDREN + 64],
}

impl<const VIEWS: usize> Kernel for Run<'_, '_, VIEWS> {
    type Output = Option<Counts>;

    #[inline(always)]
    fn run(mut self, _: Level) -> Option<Counts> {
        let (mut counts, mut side) = (Counts::default(), 0);
        let ceilings = std::array::from_fn(|left| {
            let margin = scout::margin(self.threshold, (self.threshold + 1).saturating_sub(left));
            left.saturating_sub(margin.min(self.refuter.margin)) as u8
        });
        let mut changes = Changes { places: [[0; _]; _], misses: [[0; _]; _] };
        while self.refuter.stacks.iter().any(|stack| stack.top > 0) {
            let size = (self.refuter.stacks[side].top / Self::BYTES).min(BATCH);
            self.refuter.stacks[side].top -= size * Self::BYTES;
            let (moves, generated) = self.choose_moves(side, size, &ceilings)?;
            let mut count = self.make_children(side, &moves, &mut changes);
            side ^= 1;
            if let Some(filter) = self.refuter.filter {
                count = self.sift(filter, side, count, &mut changes);
            }
            self.read_near(side, count, &mut changes);
            self.load_missing(side, count, &mut changes);
            self.refuter.stacks[side].top += count * Self::BYTES;
            counts += Counts { nodes: count as u64, generated };
        }
        Some(counts)
    }
}

impl<const VIEWS: usize> Run<'_, '_, VIEWS> {
    const BYTES: usize = node_bytes(VIEWS);
    /// 1 in the byte of each view.
    const ONES: u64 = 0x0101_0101_0101_0101 >> (64 - 8 * VIEWS);

    /// The moves that stay within the threshold, from so many nodes just above the top of a stack,
    /// and the number of moves that it tried; or `None` if a node is the goal.
    #[inline(always)]
    fn choose_moves(
        &mut self,
        side: usize,
        size: usize,
        ceilings: &Ceilings,
    ) -> Option<(MoveSets, u64)> {
        let (tables, states) = (&*self.refuter.tables, self.refuter.states);
        let seeks_goal = self.refuter.filter.is_none_or(|filter| !filter.fills);
        let nodes =
            &mut self.refuter.stacks[side].above_top(BATCH * Self::BYTES)[..size * Self::BYTES];
        let (mut sets, mut generated) = ([0; _], 0);
        for (moves, nodes) in sets.iter_mut().zip(nodes.chunks_mut(16 * Self::BYTES)) {
            let (mut allowed, mut cut) = (0, 0);
            for node in nodes.chunks_exact_mut(Self::BYTES).rev() {
                if node[VALUES] == 0 && seeks_goal {
                    return None;
                }
                let state = states[get::<u32>(node, STATE) as usize];
                set(node, STATE, Automaton::index(state, Move::Up));
                (allowed, cut) = (allowed << 4 | u64::from(state % 16), cut << 4);
                let shift = tables.first_borders[usize::from(node[BLANK])];
                let ceiling = ceilings[usize::from(node[VALUES + VIEWS])];
                for view in 0..VIEWS {
                    let entry = |it| get::<u64>(node, patterns(view) + it * PATTERN_BYTES + 1);
                    let borders = entry(0) ^ entry(1) ^ entry(2) ^ entry(3);
                    let uphill = tables.uphill[borders.wrapping_shr(shift.into()) as usize % 1024];
                    node[UPHILL + view] = uphill;
                    let has_no_slack = node[VALUES + view] >= ceiling;
                    let too_far = uphill & tables.is_ahead[view];
                    cut |= select_unpredictable(has_no_slack, too_far.into(), 0);
                }
            }
            *moves = allowed & !cut;
            generated += u64::from(allowed.count_ones());
        }
        Some((sets, generated))
    }

    /// Writes their children just above the top of the other stack, and prefetches their entries
    /// and states. Returns their number.
    #[inline(always)]
    fn make_children(
        &mut self,
        side: usize,
        moves: &MoveSets,
        changes: &mut Changes<VIEWS>,
    ) -> usize {
        let (tables, states) = (&*self.refuter.tables, self.refuter.states);
        let near = &self.refuter.near.slots()[..VIEWS * NEAR_SLOTS];
        let [parents, children] =
            self.refuter.stacks.get_disjoint_mut([side, side ^ 1]).expect("two stacks");
        let parents = &*parents.above_top(BATCH * Self::BYTES);
        let (children, mut count) = (children.above_top(CHILDREN * Self::BYTES), 0);
        for (group, &moves) in moves.iter().enumerate() {
            let parents = &parents[group * 16 * Self::BYTES..][..16 * Self::BYTES + WINDOW];
            for bit in bits(moves).map(|bit| bit as usize % 64) {
                let (parent, step) = (window(parents, bit / 4 * Self::BYTES), bit % 4);
                let child = window_mut(children, count % CHILDREN * Self::BYTES);
                let source = parent[BLANK].wrapping_add(tables.sources[step]);
                let tile = parent[usize::from(source)];
                let effect = &tables.effects[usize::from(tile) % 32][step];
                child[..Self::BYTES].copy_from_slice(&parent[..Self::BYTES]);
                child[usize::from(parent[BLANK])] = tile;
                child[BLANK] = source;
                let rises = get::<u64>(parent, UPHILL) >> step & Self::ONES;
                set(child, VALUES, get::<u64>(parent, VALUES) + 2 * rises - (Self::ONES << 8 | 1));
                let state = get::<u32>(parent, STATE) + step as u32;
                set(child, STATE, state);
                prefetch(states.as_ptr().wrapping_add(state as usize));
                changes.places[count % CHILDREN].copy_from_slice(&effect.patterns[..VIEWS]);
                for view in 0..VIEWS {
                    let place = effect.patterns[view].into();
                    let key = get::<u32>(parent, place).wrapping_add(effect.key_changes[view]);
                    prefetch(&near[near_slot(view, key)]);
                    set(child, place, key);
                }
                count += 1;
            }
        }
        count
    }

    /// Drops those of so many children that one half of a two-ended search does not keep, and returns
    /// the number of the others.
    #[inline(always)]
    fn sift(
        &mut self,
        filter: &Filter,
        side: usize,
        count: usize,
        changes: &mut Changes<VIEWS>,
    ) -> usize {
        let (threshold, is_ahead) = (self.threshold, self.refuter.tables.is_ahead);
        let children = self.refuter.stacks[side].above_top(CHILDREN * Self::BYTES);
        let key = |child: &[u8]| {
            let highest = |flip: u8| {
                let values = (0..VIEWS).map(|view| child[VALUES + view] & (is_ahead[view] ^ flip));
                usize::from(values.fold(0, u8::max))
            };
            let candidate = Candidate {
                board: [get(child, 0), get(child, 8), get(child, 16), child[24].into()],
                blank: child[BLANK].into(),
                depth: threshold - usize::from(child[VALUES + VIEWS]),
                ahead: highest(0),
                behind: highest(u8::MAX),
            };
            filter.key(&candidate, threshold)
        };
        let keys: SmallVec<[_; CHILDREN]> =
            children.chunks_exact(Self::BYTES).take(count).map(key).collect();
        Filter::prefetch(&keys);
        let (mut kept, mut kept_count) = ([0_u16; CHILDREN], 0);
        for (&key, child) in keys.iter().zip(0..) {
            kept[kept_count % CHILDREN] = child;
            kept_count += usize::from(filter.keeps(key));
        }
        for (to, from) in kept[..kept_count].iter().map(|&child| usize::from(child)).enumerate() {
            children.copy_within(from * Self::BYTES..(from + 1) * Self::BYTES, to * Self::BYTES);
            changes.places[to] = changes.places[from];
        }
        kept_count
    }

    /// Gives so many children whatever the near cache has in the slots of their new keys. In the loop
    /// that makes them, these reads would hold up all that follows.
    #[inline(always)]
    fn read_near(&mut self, side: usize, count: usize, changes: &mut Changes<VIEWS>) {
        let near = &self.refuter.near.slots()[..VIEWS * NEAR_SLOTS];
        let children = self.refuter.stacks[side].above_top(CHILDREN * Self::BYTES);
        for number in 0..count.min(CHILDREN) {
            let child = window_mut(children, number * Self::BYTES);
            let places = changes.places[number].map(usize::from);
            let keys = places.map(|place| get::<u32>(child, place));
            for view in 0..VIEWS {
                let entry = near[near_slot(view, keys[view])];
                set(child, places[view] + 1, entry);
                // Another key's entry has overwritten a part of this one.
                set(child, places[view], keys[view]);
                changes.misses[number][view] = u8::from(!is_entry_of(entry, keys[view]));
            }
        }
    }

    /// Gives so many children the entries that the near cache lacked.
    #[inline(always)]
    fn load_missing(&mut self, side: usize, count: usize, changes: &mut Changes<VIEWS>) {
        let Refuter { stacks, near, .. } = self.refuter;
        let first = stacks[side].top;
        let children = stacks[side].above_top(CHILDREN * Self::BYTES);
        let misses = &mut changes.misses.as_flattened_mut()[..count * VIEWS + 63];
        misses[count * VIEWS..].fill(0);
        for (group, misses) in misses.as_chunks::<64>().0.iter().enumerate() {
            // The product gathers the low bits of eight bytes in its top byte.
            let gather =
                |&bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let misses = misses.as_chunks().0.iter().rfold(0, |all, it| all << 8 | gather(it));
            for change in bits(misses).map(|bit| group * 64 + bit as usize) {
                let (child, view) = (change / VIEWS % CHILDREN, change % VIEWS);
                let place = child * Self::BYTES + usize::from(changes.places[child][view]);
                near.ask(Miss { view, key: get(children, place), name: first + place });
            }
        }
        self.refuter.give_entries(side);
    }
}
