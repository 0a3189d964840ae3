//! Cuts the order of words into parts of about one size, by a sample.
//!
//! Words may share a start of any length, so they are compared with a *pivot* from the sample.
//! A word's *key* says on which side of the pivot it is, how much the two share, and what its next
//! five bytes are. Keys are numbers in the order of their words, and the parts are ranges of keys.
//!
//! ```text
//! word               side     shares    next bytes      with the pivot page/m1
//! site/home/a        above    0         site/
//! site/home/b        above    0         site/           the same key
//! page/z3            above    5         z3
//! page/m1            below    7                         only the pivot has this key
//! page/c2            below    5         c2
//! ```
//!
//! A *node* is a pivot with its ranges. If many words of the sample have one key, as the first two
//! above do, their range leads to a further node, with one of them as its pivot.
//!
//! A pivot that is frequent gets a *uniform* part, which holds only its copies and so needs no
//! sorting. So does the first pivot, unless the parts have run out. Either way some word is set
//! apart, so splitting a part again and again comes to an end.

use super::collation::max_key_len;
use super::sample::{fixed_random, Sample, Spot};
use super::sorter::{digit, DIGIT_BITS};
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::{Memory, Purpose, Reservation};
use crate::solve::pile::Pile;
use crate::solve::plan::{MAX_LINE_BYTES, MAX_PARTS};
use crate::solve::shuffle::{Lane, Router};
use crate::solve::text::record::{size_of_first, span_of, Span, Text, SLACK};
use std::hint::select_unpredictable;

/// A sample that is thinned keeps over half of these. With so many, few parts are over 1.5 times
/// the size that they should be.
const MAX_SPOTS_PER_PART: usize = 64;
/// One byte of a `Target` names a node.
const MAX_NODES: usize = 1 << u8::BITS;
/// So many searches keep the processor busy.
const BATCH_WORDS: usize = 8;
/// No two words share more.
const MAX_SHARED: u64 = max_key_len(MAX_LINE_BYTES) as u64;
const MAX_KEY: u64 = (2 * MAX_SHARED + 2) << DIGIT_BITS;

pub(super) struct Splitters<'a> {
    /// The first one is the root. With only one part, there are none.
    nodes: Vec<Node>,
    is_uniform: Vec<bool>,
    reservation: Reservation<'a>,
}

#[derive(Default)]
struct Node {
    pivot: Fetched,
    /// The first key of each range, in order. They are padded to a power of two with `u64::MAX`.
    first_keys: Vec<u64>,
    /// One for each range.
    targets: Vec<Target>,
}

#[derive(Clone, Copy)]
enum Target {
    Part(u8),
    Node(u8),
}

/// A record in memory.
#[derive(Default)]
struct Fetched {
    bytes: Buffer<u8>,
    text: Span,
}

impl Fetched {
    fn fetch(&mut self, pile: &Pile, spot: Spot) -> Result<()> {
        self.bytes.reset(spot.size() + SLACK)?;
        pile.read(spot.offset(), &mut self.bytes[..spot.size()])?;
        self.text = span_of(Text::take(&mut &self.bytes[..]).bytes(), &self.bytes);
        Ok(())
    }

    #[inline(always)]
    fn text(&self) -> Text<'_> {
        Text::at(&self.bytes, self.text)
    }
}

/// A greater word never has a greater key, since `Sort` is descending.
#[inline(always)]
fn key(word: Text, pivot: Text) -> u64 {
    let shared = word.shared_len(pivot);
    let next_bytes = digit(word.after(shared));
    let goes_on_higher = next_bytes > digit(pivot.after(shared));
    let extends_pivot = (shared == pivot.len()) & (word.len() > pivot.len());
    let is_above = goes_on_higher | extends_pivot;

    // On either side, a word that shares more with the pivot is nearer to it. So the heights below
    // the pivot count up from 0, and those above it count down from the top.
    let shared = shared as u64;
    let height = select_unpredictable(is_above, 2 * MAX_SHARED + 1 - shared, shared);
    MAX_KEY - (height << DIGIT_BITS | next_bytes)
}

impl<'a> Splitters<'a> {
    /// For about `parts` parts. `sample` is of the records in `pile`.
    pub(super) fn choose(
        memory: &'a Memory<'a>,
        pile: &Pile,
        mut sample: Sample,
        parts: usize,
    ) -> Result<Self> {
        let mut splitters = Self {
            nodes: Vec::new(),
            is_uniform: vec![false],
            reservation: memory.reservation(Purpose::Work),
        };
        if parts == 1 {
            return Ok(splitters);
        }

        let quota = sample.total_weight().div_ceil(parts as u64);
        let spots = sample.spots(parts * MAX_SPOTS_PER_PART);
        let mut keyed = Vec::from_iter(spots.iter().map(|&spot| Keyed { key: 0, spot }));
        let longest = spots.iter().map(|spot| spot.size()).max().unwrap_or(0);

        // A stable sort takes as much again as it sorts.
        let _reservation = memory.reserve(Purpose::Work, 2 * size_of_val(&keyed[..]) + longest)?;

        let mut builder = Builder {
            splitters: &mut splitters,
            pile,
            quota,
            filled: 0,
            pivot_bytes: 0,
            max_pivot_bytes: longest + memory.plan().pivot_bytes(),
            word: Fetched::default(),
        };
        builder.add_node(&mut keyed)?;
        Ok(splitters)
    }

    /// The part of `word`, which has come to `target`.
    #[inline(never)]
    fn follow(&self, mut target: Target, word: Text) -> u8 {
        loop {
            let node = match target {
                Target::Part(part) => return part,
                Target::Node(number) => &self.nodes[usize::from(number)],
            };
            let [range] = node.ranges_of([key(word, node.pivot.text())]);
            target = node.targets[range];
        }
    }

    /// For each part, whether all its words are the same.
    pub(super) fn into_uniform_parts(self) -> Vec<bool> {
        self.is_uniform
    }
}

impl Router for Splitters<'_> {
    fn parts(&self) -> usize {
        self.is_uniform.len()
    }

    #[inline(always)]
    fn size_of(&self, _lane: Lane, records: &[u8]) -> usize {
        size_of_first(records)
    }

    #[inline(always)]
    fn part_of(&self, _lane: Lane, mut records: &[u8]) -> u8 {
        let root = if self.nodes.is_empty() {
            Target::Part(0)
        } else {
            Target::Node(0)
        };
        self.follow(root, Text::take(&mut records))
    }

    fn route(&self, lane: Lane, bytes: &[u8], spans: &[Span], route: &mut [u8]) {
        let Some(root) = self.nodes.first() else {
            return route.fill(0);
        };
        let pivot = root.pivot.text();
        let (batches, last_spans) = spans.as_chunks::<BATCH_WORDS>();
        let (batch_routes, last_route) = route.as_chunks_mut::<BATCH_WORDS>();
        let word_at = |[start, _]: Span| Text::take(&mut &bytes[start as usize..]);

        for (spans, parts) in batches.iter().zip(batch_routes) {
            let mut keys = [0; BATCH_WORDS];
            for (its_key, &span) in keys.iter_mut().zip(spans) {
                *its_key = key(word_at(span), pivot);
            }

            for ((part, &span), range) in parts.iter_mut().zip(spans).zip(root.ranges_of(keys)) {
                *part = match root.targets[range] {
                    Target::Part(part) => part,
                    further => self.follow(further, word_at(span)),
                };
            }
        }

        for (part, &[start, _]) in last_route.iter_mut().zip(last_spans) {
            *part = self.part_of(lane, &bytes[start as usize..]);
        }
    }
}

impl Node {
    fn start_range(&mut self, first_key: u64, target: Target) {
        self.first_keys.push(first_key);
        self.targets.push(target);
    }

    /// The range of each of `keys`, by a binary search. Each step of one waits for the step before,
    /// so several are made side by side.
    #[inline(always)]
    fn ranges_of<const N: usize>(&self, keys: [u64; N]) -> [usize; N] {
        let first_keys = &self.first_keys[..];
        let mut ranges = [0; N];
        let mut step = first_keys.len() / 2;

        while step > 0 {
            for (range, key) in ranges.iter_mut().zip(keys) {
                let later = *range + step;
                *range = select_unpredictable(first_keys[later] <= key, later, *range);
            }
            step /= 2;
        }
        ranges
    }
}

#[derive(Clone, Copy)]
struct Keyed {
    key: u64,
    spot: Spot,
}

/// What a part may hold.
#[derive(PartialEq, Eq)]
enum Contents {
    OneWord,
    AnyWords,
}

/// Goes through the sample in order, and starts a new part each time that one is full.
struct Builder<'b, 'a, 'p> {
    splitters: &'b mut Splitters<'a>,
    pile: &'b Pile<'p>,
    /// The weight that a part should have, and that the last one has.
    quota: u64,
    filled: u64,
    pivot_bytes: usize,
    max_pivot_bytes: usize,
    word: Fetched,
}

impl Builder<'_, '_, '_> {
    /// Adds the node that tells `spots` apart, and returns its number.
    fn add_node(&mut self, spots: &mut [Keyed]) -> Result<u8> {
        let number = self.splitters.nodes.len();
        self.splitters.nodes.push(Node::default());

        let mut node = Node::default();
        let pivot = pivot_among(spots);
        self.pivot_bytes += pivot.size();
        self.splitters.reservation.grow_to(self.pivot_bytes)?;
        node.pivot.fetch(self.pile, pivot)?;

        for keyed in spots.iter_mut() {
            self.word.fetch(self.pile, keyed.spot)?;
            keyed.key = key(self.word.text(), node.pivot.text());
        }
        spots.sort_by_key(|keyed| keyed.key);

        node.start_range(0, self.last_part());
        for group in spots.chunk_by_mut(|a, b| a.key == b.key) {
            self.add_group(&mut node, number, group)?;
        }

        node.first_keys
            .resize(node.targets.len().next_power_of_two(), u64::MAX);
        self.splitters.nodes[number] = node;
        Ok(number as u8)
    }

    /// Finds a target in `node` for the spots of one key.
    fn add_group(
        &mut self,
        node: &mut Node,
        node_number: usize,
        group: &mut [Keyed],
    ) -> Result<()> {
        let is_root = node_number == 0;
        let first_key = group[0].key;
        let weight = weight_of(group);
        let is_heavy = weight >= self.quota && group.len() > 1;
        let is_pivot = first_key == key(node.pivot.text(), node.pivot.text());

        if is_pivot && (is_root || is_heavy) && self.has_room_for_parts(2) {
            // The pivot gets a part to itself.
            node.start_range(first_key, self.add_part(Contents::OneWord));
            node.start_range(first_key + 1, self.add_part(Contents::AnyWords));
        } else if !is_pivot && is_heavy && self.has_room_for_node(group) {
            // The key has too many words for one part, so a further node tells them apart.
            node.start_range(first_key, Target::Node(self.add_node(group)?));
            node.start_range(first_key + 1, self.last_part());
        } else {
            // The key joins the last part, or starts a new one if that is full.
            if self.filled >= self.quota && self.has_room_for_parts(1) {
                node.start_range(first_key, self.add_part(Contents::AnyWords));
            }
            self.filled += weight;
        }
        Ok(())
    }

    fn has_room_for_parts(&self, more: usize) -> bool {
        self.splitters.parts() + more <= MAX_PARTS
    }

    fn has_room_for_node(&self, spots: &[Keyed]) -> bool {
        let pivot_bytes = self.pivot_bytes + pivot_among(spots).size();
        self.splitters.nodes.len() < MAX_NODES && pivot_bytes <= self.max_pivot_bytes
    }

    fn add_part(&mut self, contents: Contents) -> Target {
        self.splitters
            .is_uniform
            .push(contents == Contents::OneWord);
        self.filled = 0;
        self.last_part()
    }

    fn last_part(&self) -> Target {
        Target::Part((self.splitters.parts() - 1) as u8)
    }
}

/// It picks at random. In an input that is in order, a fixed place could give the smallest word
/// every time, and so split off almost nothing.
fn pivot_among(spots: &[Keyed]) -> Spot {
    let at = fixed_random(weight_of(spots)) % spots.len() as u64;
    spots[at as usize].spot
}

fn weight_of(spots: &[Keyed]) -> u64 {
    spots.iter().map(|keyed| keyed.spot.weight()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[test]
    fn keys_are_in_the_order_of_their_words_and_the_pivot_has_its_own() {
        let mut random = Random::new(1);
        let mut word =
            || Vec::from_iter((0..1 + random.index(9)).map(|_| random.pick(b"\0\0\0a\xFF")));
        let mut words = Vec::from_iter((0..400).map(|_| word()));
        words.sort_by(|a, b| b.cmp(a));
        words.dedup();

        for pivot in &words {
            let key_of = |word: &Vec<u8>| key(word[..].into(), pivot[..].into());
            assert!(words.iter().map(key_of).is_sorted());
            assert_eq!(
                words
                    .iter()
                    .filter(|word| key_of(word) == key_of(pivot))
                    .count(),
                1
            );
        }
    }
}
