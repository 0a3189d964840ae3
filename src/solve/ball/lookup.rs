//! Pairs found by the text on one of their sides, many at a time.
//!
//! Each loop takes a text through its steps some turns apart, so that work goes on while memory is
//! fetched.

use super::pairs::{Pairs, Place, Side, NOWHERE};
use crate::solve::support::index::Index;
use crate::solve::support::key::{same, Hasher};
use crate::solve::support::pages::{Fits, Pages};

const AHEAD: usize = 16;
const RING: usize = 4 * AHEAD;

/// Equal texts always find the same pair.
pub(crate) struct Lookup<'a> {
    pairs: &'a Pairs,
    side: Side,
    index: Index,
}

/// A search past a full bucket waits for memory that nothing fetched ahead, so few should be full.
fn capacity_for(count: usize) -> usize {
    count.saturating_add(count / 2 + 1)
}

pub(crate) fn index_for(count: usize) -> Fits<Index> {
    Index::with_capacity(capacity_for(count)).map(Index::touched)
}

/// The place of each pair, in order.
pub(crate) fn places(pairs: &Pairs) -> Fits<Pages<Place>> {
    let mut places = Pages::zeroed(pairs.count())?;
    places.iter_mut().zip(pairs.numbered()).for_each(|(slot, (_, place))| *slot = place);
    Ok(places)
}

impl<'a> Lookup<'a> {
    /// `index` holds each pair's place under the hash of its text on `side`, which may repeat.
    pub(crate) fn indexed(pairs: &'a Pairs, side: Side, index: Index) -> Self {
        Self { pairs, side, index }
    }

    /// The inner error is the first pair that repeats an earlier one's text.
    #[inline(always)]
    pub(crate) fn new(pairs: &'a Pairs, side: Side) -> Fits<Result<Self, Place>> {
        let mut lookup = Self { pairs, side, index: index_for(pairs.count())? };
        let (hasher, mut ring, mut coming) = (Hasher::seeded(), [(0, 0); RING], pairs.numbered());
        for turn in 0..pairs.count() + AHEAD {
            if let Some((_, place)) = coming.next() {
                let hash = hasher.key(pairs.text(place, side)).hash;
                lookup.index.prefetch(hash);
                ring[turn % RING] = (place, hash);
            }
            if let Some(due) = turn.checked_sub(AHEAD) {
                let (place, hash) = ring[due % RING];
                let is_repeat = |other| same(pairs.text(other, side), pairs.text(place, side));
                if lookup.index.find(hash, is_repeat).is_some() {
                    return Ok(Err(place));
                }
                lookup.index.insert(hash, place);
            }
        }
        Ok(Ok(lookup))
    }

    /// Replaces each of `places`, which are in `keys`, by the place of the pair that has the text
    /// on its `key_side`, or by `NOWHERE`.
    #[inline(always)]
    pub(crate) fn find_all(&self, keys: &Pairs, key_side: Side, places: &mut [Place]) {
        let Self { pairs, side, index } = self;
        if pairs.count() == 0 {
            return places.fill(NOWHERE);
        }
        let (hasher, mut hashes, mut guesses) = (Hasher::seeded(), [0; RING], [0; RING]);
        let mut texts = [&[][..]; RING];
        for turn in 0..places.len() + 2 * AHEAD {
            if let Some(&place) = places.get(turn) {
                let key = hasher.key(keys.text(place, key_side));
                index.prefetch(key.hash);
                (texts[turn % RING], hashes[turn % RING]) = (key.text, key.hash);
            }
            let halfway = turn.wrapping_sub(AHEAD) % RING;
            guesses[halfway] = index.guess(hashes[halfway]);
            pairs.prefetch(guesses[halfway]);
            let due = turn.wrapping_sub(2 * AHEAD);
            if let Some(place) = places.get_mut(due) {
                let (text, guess) = (texts[due % RING], guesses[due % RING]);
                *place = match same(pairs.text(guess, *side), text) {
                    true => guess,
                    false => self.find(text, hashes[due % RING]),
                };
            }
        }
    }

    #[inline(never)]
    fn find(&self, text: &[u8], hash: u64) -> Place {
        self.index.find(hash, |at| same(self.pairs.text(at, self.side), text)).unwrap_or(NOWHERE)
    }
}

/// Which pairs have been found, a bit for each.
pub(crate) struct Claims(Pages<u64>);

impl Claims {
    pub(crate) fn new(pairs: &Pairs) -> Fits<Self> {
        Pages::zeroed(pairs.end() / 128 + 1).map(Self)
    }

    /// False if `place` is `NOWHERE`, or was claimed before.
    #[inline(always)]
    pub(crate) fn claim(&mut self, place: Place) -> bool {
        let (word, bit) = (place as usize / 128, 1 << (place / 2 % 64));
        let Some(word) = self.0.get_mut(word).filter(|_| place != NOWHERE) else { return false };
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

/// The memory of `pairs` with `more` of them whose texts take `bytes`, and with the `Claims`, the
/// `Lookup` and the `places` of `count`.
#[cfg(feature = "cli")]
#[inline(always)]
pub(crate) fn bytes_to_join(pairs: &Pairs, more: usize, bytes: usize, count: usize) -> usize {
    let (bytes, places) =
        (pairs.bytes_after(more, bytes), count.saturating_mul(size_of::<Place>()));
    Index::bytes_for(capacity_for(count)).saturating_add(places).saturating_add(bytes + bytes / 64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[test]
    fn finds_and_claims_are_those_of_a_plain_search() {
        let mut random = Random::new(1);
        for count in (0..70).chain([1000; 8]) {
            let (mut pairs, mut claimed) = (Pairs::default(), Vec::new());
            let names = random.pick(&[count + 1, count * count + 1]);
            let name = |person: u64| format!("{person:0width$}", width = person as usize % 23);
            for row in 0..count {
                let (left, right) = (name(random.below(count + 9)), name(random.below(names)));
                let right = if names == count + 1 { name(row) } else { right };
                pairs.push(row + 1, left.as_bytes(), right.as_bytes()).unwrap();
            }
            let all = places(&pairs).unwrap();
            let search = |at, side| {
                all.iter()
                    .copied()
                    .find(|&other| pairs.text(other, Side::Right) == pairs.text(at, side))
            };
            let repeat = all.iter().copied().find(|&at| search(at, Side::Right) != Some(at));
            let lookup = Lookup::new(&pairs, Side::Right).unwrap();
            assert_eq!(lookup.as_ref().err(), repeat.as_ref());
            let Ok(lookup) = lookup else { continue };
            let (mut found, mut claims) = (all.to_vec(), Claims::new(&pairs).unwrap());
            lookup.find_all(&pairs, Side::Left, &mut found);
            for (&at, found) in all.iter().zip(found) {
                assert_eq!(found, search(at, Side::Left).unwrap_or(NOWHERE));
                assert_eq!(claims.claim(found), found != NOWHERE && !claimed.contains(&found));
                claimed.push(found);
            }
        }
    }
}
