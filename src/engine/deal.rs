//! Texts that come in any order, handed on in order of position, within a memory limit.
//!
//! When they do not all fit, each goes to the pile on disk for its range of positions. The piles
//! are then taken in turn: one that fits is put in order in memory, and any other is dealt again.

use super::error::Fault;
use crate::files::temporary::{Reader, Store, Stream, Writer};
use crate::solve::support::key::copy;
use crate::solve::support::pages::{OutOfMemory, Pages};
use crate::solve::support::simd::prefetch;

/// A pile of about this size is put in order within the processor's cache.
const IDEAL_PILE: usize = 1 << 22;
const LEAST_PILES: usize = 4;
const MOST_PILES: usize = 256;
/// A place holds a text's start above its length.
const LENGTH_BITS: u32 = 24;
const AHEAD: usize = 16;

pub(crate) struct Dealer {
    store: Store,
    count: u64,
    /// For the table and the piles' blocks.
    memory: usize,
    /// Holds the texts while there are no piles.
    table: Table,
    piles: Vec<Pile<Writer>>,
    /// The positions in each pile.
    width: u64,
}

/// Each text after its position within the pile, and the sum of their lengths.
struct Pile<S> {
    texts: S,
    bytes: u64,
}

impl Dealer {
    /// For `count` texts of roughly `bytes` in all. `memory` leaves out what the store holds by
    /// itself, and is passed only if it is too small for one text and a few blocks.
    pub(crate) fn new(store: &Store, count: u64, bytes: u64, memory: usize) -> Result<Self, Fault> {
        // One block is for reading a pile.
        let memory = memory.saturating_sub(store.block());
        let (table, piles) = Default::default();
        let mut dealer = Self { store: store.clone(), count, memory, table, piles, width: 1 };
        if Table::bytes_for(count, bytes) <= dealer.memory_for_table() as u64 {
            dealer.table.reset(count, bytes)?;
        } else {
            dealer.start_piles(bytes, memory / 2);
        }
        Ok(dealer)
    }

    /// Leaves room for a few piles, in case the texts are longer than was said.
    fn memory_for_table(&self) -> usize {
        self.memory.saturating_sub(LEAST_PILES * self.store.block())
    }

    fn start_piles(&mut self, bytes: u64, memory_for_blocks: usize) {
        let ideal = (self.memory / 2).clamp(1, IDEAL_PILE) as u64;
        let most = (memory_for_blocks / self.store.block()).clamp(LEAST_PILES, MOST_PILES);
        let piles =
            (Table::bytes_for(self.count, bytes) / ideal).clamp(LEAST_PILES as u64, most as u64);
        self.width = self.count.div_ceil(piles).max(1);
        let pile = |_| Pile { texts: Writer::new(&self.store), bytes: 0 };
        self.piles = (0..self.count.div_ceil(self.width)).map(pile).collect();
    }

    /// Takes each position of `0..count` once. A text is shorter than 16 MiB.
    #[inline(always)]
    pub(crate) fn add(&mut self, position: u64, text: &[u8]) -> Result<(), Fault> {
        debug_assert!(position < self.count);
        if self.piles.is_empty() {
            if self.table.bytes_after(text.len()) <= self.memory_for_table() {
                copy(self.table.room(position, text.len())?, text);
                return Ok(());
            }
            self.move_to_piles()?;
        }
        self.add_to_pile(position, text)
    }

    #[inline(always)]
    fn add_to_pile(&mut self, position: u64, text: &[u8]) -> Result<(), Fault> {
        let pile = &mut self.piles[(position / self.width) as usize];
        pile.bytes += text.len() as u64;
        pile.texts.number(position % self.width)?;
        Ok(pile.texts.text(text)?)
    }

    #[cold]
    fn move_to_piles(&mut self) -> Result<(), Fault> {
        let table = std::mem::take(&mut self.table);
        self.start_piles(0, 0);
        let mut texts = (0..).zip(table.texts()).filter_map(|(at, text)| Some((at, text?)));
        texts.try_for_each(|(position, text)| self.add_to_pile(position, text))
    }

    /// Calls `take` with each text, in order of position.
    pub(crate) fn finish(
        self,
        mut take: impl FnMut(&[u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.hand_over(&mut take)
    }

    fn hand_over(self, take: &mut impl FnMut(&[u8]) -> Result<(), Fault>) -> Result<(), Fault> {
        let Self { store, count, memory, mut table, piles, width } = self;
        let finished = |Pile::<Writer> { texts, bytes }| Ok(Pile { texts: texts.finish()?, bytes });
        let piles =
            piles.into_iter().map(finished).collect::<Result<Vec<Pile<Stream>>, Fault>>()?;
        table.hand_over(take)?;
        let fits = |bytes| width == 1 || Table::bytes_for(width, bytes) <= memory as u64;
        let largest = piles.iter().map(|pile| pile.bytes).filter(|&bytes| fits(bytes)).max();
        for (number, Pile { texts, bytes }) in (0..).zip(piles) {
            let (mut texts, count) = (Reader::new(texts), width.min(count - number * width));
            if fits(bytes) {
                table.reset(count, largest.unwrap_or(bytes))?;
                while !texts.is_done() {
                    let (position, length) = (texts.number()?, texts.number()?);
                    texts.fill(table.room(position, length as usize)?)?;
                }
                table.hand_over(take)?;
            } else {
                table = Table::default();
                Self::deal_again(&store, Pile { texts, bytes }, count, memory)?.hand_over(take)?;
            }
        }
        Ok(())
    }

    fn deal_again(
        store: &Store,
        pile: Pile<Reader>,
        count: u64,
        memory: usize,
    ) -> Result<Self, Fault> {
        let (Pile { mut texts, bytes }, mut text) = (pile, Pages::<u8>::default());
        let (table, piles) = Default::default();
        let mut dealer = Self { store: store.clone(), count, memory, table, piles, width: 1 };
        // The rest is for the text on its way.
        dealer.start_piles(bytes, memory / 4);
        while !texts.is_done() {
            let (position, length) = (texts.number()?, texts.number()? as usize);
            if length > text.len() {
                drop(std::mem::take(&mut text));
                text = Pages::zeroed(length)?;
            }
            texts.fill(&mut text[..length])?;
            dealer.add_to_pile(position, &text[..length])?;
        }
        Ok(dealer)
    }
}

/// Texts in memory, in the order that they came.
#[derive(Default)]
struct Table {
    /// For each position, 0 or one more than its text's place.
    places: Pages<u64>,
    bytes: Pages<u8>,
}

impl Table {
    fn bytes_for(count: u64, bytes: u64) -> u64 {
        count.saturating_mul(size_of::<u64>() as u64).saturating_add(bytes)
    }

    fn bytes_after(&self, more: usize) -> usize {
        self.places.bytes() + self.bytes.bytes_after(more)
    }

    /// Empties the table, and makes room for `bytes` with no rounding up to huge pages.
    fn reset(&mut self, count: u64, bytes: u64) -> Result<(), OutOfMemory> {
        if self.places.len() as u64 >= count {
            self.places.truncate(count as usize);
            self.places.fill(0);
        } else {
            self.places = Pages::zeroed(count as usize)?;
        }
        if (self.bytes.bytes() as u64) < bytes {
            self.bytes = Pages::zeroed(bytes as usize)?;
        }
        self.bytes.truncate(0);
        Ok(())
    }

    /// Where the caller is to put the text for `position`.
    #[inline(always)]
    fn room(&mut self, position: u64, length: usize) -> Result<&mut [u8], OutOfMemory> {
        debug_assert!(length < 1 << LENGTH_BITS && self.places[position as usize] == 0);
        let start = self.bytes.len();
        self.bytes.resize(start + length)?;
        self.places[position as usize] = ((start as u64) << LENGTH_BITS | length as u64) + 1;
        Ok(&mut self.bytes[start..])
    }

    #[inline(always)]
    fn texts(&self) -> impl Iterator<Item = Option<&[u8]>> {
        self.places.iter().enumerate().map(|(at, place)| {
            let later = self.places.get(at + AHEAD).map_or(0, |place| place >> LENGTH_BITS);
            prefetch(&self.bytes, later as usize);
            let place = place.checked_sub(1)?;
            Some(
                &self.bytes[(place >> LENGTH_BITS) as usize..]
                    [..place as usize % (1 << LENGTH_BITS)],
            )
        })
    }

    fn hand_over(&self, take: &mut impl FnMut(&[u8]) -> Result<(), Fault>) -> Result<(), Fault> {
        debug_assert!(!self.places.contains(&0), "a position got no text");
        self.texts().flatten().try_for_each(take)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::progress::Progress;
    use crate::workload::random::Random;

    #[test]
    fn texts_come_out_in_order_whatever_the_memory_and_the_estimate() {
        let mut random = Random::new(1);
        for _ in 0..200 {
            let (count, longest) = (random.pick(&[0, 1, 2, 17, 700]), random.pick(&[1, 20, 300]));
            let text = |at: usize| {
                let longest = if at < 5 { 20_000 } else { longest };
                vec![at as u8; random.index(longest)]
            };
            let texts = Vec::from_iter((0..count).map(text));
            let bytes = texts.concat().len() as u64 * random.below(5) / 2;
            let store = Store::new(random.pick(&[64, 1024]), &Progress::default());
            let memory = random.pick(&[0, 3000, 30_000, 1 << 20]);
            let mut dealer = Dealer::new(&store, count as u64, bytes, memory).unwrap();
            let mut order = Vec::from_iter(0..count);
            random.shuffle(&mut order);
            order.into_iter().for_each(|at| dealer.add(at as u64, &texts[at]).unwrap());
            assert!(memory < 1 << 20 || dealer.piles.is_empty());
            let held = dealer.table.bytes_after(0) + dealer.piles.len() * store.block();
            assert!(held <= memory.max(8192));
            let mut found = Vec::new();
            let take = |text: &[u8]| {
                found.push(text.to_vec());
                Ok(())
            };
            dealer.finish(take).unwrap();
            assert!(found == texts);
        }
    }
}
