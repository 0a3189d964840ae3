//! A hash of names by folded multiplication, as in wyhash.

use super::record::Text;
use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;

/// Seeded for each process, so that no input can be built to collide.
#[derive(Clone, Copy)]
pub(crate) struct Hasher([u64; 3]);

impl Hasher {
    /// Each `number` gives a hash function that is independent of the others.
    pub(crate) fn seeded(number: u32) -> Self {
        static RANDOM: OnceLock<RandomState> = OnceLock::new();
        Self([0, 1, 2].map(|part| {
            RANDOM
                .get_or_init(RandomState::new)
                .hash_one((number, part))
        }))
    }

    #[inline(always)]
    pub(crate) fn hash(self, text: Text) -> u64 {
        let [first, second, third] = self.0;
        let step =
            |state: u64, bytes: u128| mix(bytes as u64 ^ first, (bytes >> 64) as u64 ^ state);
        let state = match text.bytes().last_chunk() {
            Some(last) if text.len > 16 => {
                let chunks = text.bytes()[..text.len - 1]
                    .as_chunks()
                    .0
                    .iter()
                    .chain([last]);
                chunks.fold(second, |state, &chunk| {
                    step(state, u128::from_le_bytes(chunk))
                })
            }
            _ => step(second, text.head()),
        };
        (state ^ text.len as u64).wrapping_mul(third | 1)
    }
}

/// A multiplication whose high half is folded onto the low one.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_of_a_name_counts_and_none_after_it() {
        let (hasher, buffer) = (Hasher::seeded(0), Vec::from_iter(1..100));
        for length in 1..70 {
            let name = Text::from(&buffer[..length]);
            assert_eq!(
                hasher.hash(name),
                hasher.hash(Text::at(&buffer, [0, length as u32]))
            );
            assert_ne!(hasher.hash(name), Hasher::seeded(1).hash(name));
            for (at, bit) in (0..length).flat_map(|at| [(at, 1), (at, 0x80)]) {
                let mut other = name.bytes().to_vec();
                other[at] ^= bit;
                assert!(!name.is(other[..].into()));
                assert_ne!(hasher.hash(name), hasher.hash(other[..].into()));
            }
        }
    }
}
