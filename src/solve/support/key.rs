//! Hashing, comparing and copying names without a branch on their length.
//!
//! Four overlapping pieces of four bytes cover any name of 4 to 16 bytes.

use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;

/// A name with its hash.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key<'a> {
    pub text: &'a [u8],
    pub hash: u64,
}

/// Seeded once per process, so that no input can be built to collide.
#[derive(Clone, Copy)]
pub(crate) struct Hasher([u64; 3]);

impl Hasher {
    pub(crate) fn seeded() -> Self {
        static SEEDED: OnceLock<Hasher> = OnceLock::new();
        *SEEDED.get_or_init(|| {
            let random = RandomState::new();
            Self([0, 1, 2].map(|number| random.hash_one(number)))
        })
    }

    #[inline(always)]
    pub(crate) fn key(self, text: &[u8]) -> Key<'_> {
        let [first, second, third] = self.0;
        let (low, high) = match text.len() {
            4..=16 => pack(text),
            _ => self.pack_any_length(text),
        };
        let hash = mix(mix(low ^ first, high ^ second) ^ text.len() as u64, third | 1);
        Key { text, hash }
    }

    fn pack_any_length(self, text: &[u8]) -> (u64, u64) {
        let Some(last) = text.last_chunk::<16>() else {
            return (text.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte)), 0);
        };
        let halves = |chunk: &[u8; 16]| {
            let both = u128::from_le_bytes(*chunk);
            (both as u64, (both >> 64) as u64)
        };
        let chunks = text.as_chunks().0.iter().map(halves);
        let body = chunks.fold(self.0[2], |state, (low, high)| mix(low ^ self.0[0], high ^ state));
        let (low, high) = halves(last);
        (low, high ^ body)
    }
}

/// A multiplication whose high half is folded onto the low one.
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Where the four pieces of 4 to 16 bytes start. No piece leaves a gap before it.
pub(crate) fn piece_starts(length: usize) -> [usize; 4] {
    let step = usize::from(length >= 8) * 4;
    [0, step, length - 4 - step, length - 4]
}

#[inline(always)]
pub(crate) fn pack(text: &[u8]) -> (u64, u64) {
    let piece = |at: usize| u64::from(read_u32(text, at));
    let [a, b, c, d] = piece_starts(text.len());
    (piece(b) << 32 | piece(a), piece(d) << 32 | piece(c))
}

pub(crate) fn read_u32(bytes: &[u8], at: usize) -> u32 {
    let mut four = [0; 4];
    four.copy_from_slice(&bytes[at..at + 4]);
    u32::from_le_bytes(four)
}

#[inline(always)]
pub(crate) fn same(a: &[u8], b: &[u8]) -> bool {
    match a.len() {
        length if length != b.len() => false,
        4..=16 => pack(a) == pack(b),
        _ => a == b,
    }
}

/// Fills `to` from `from`, which is as long.
#[inline(always)]
pub(crate) fn copy(to: &mut [u8], from: &[u8]) {
    if (4..=16).contains(&from.len()) {
        for at in piece_starts(from.len()) {
            to[at..at + 4].copy_from_slice(&from[at..at + 4]);
        }
    } else {
        to.copy_from_slice(from);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_of_a_name_counts() {
        let hasher = Hasher::seeded();
        for length in 1..70 {
            let name = Vec::from_iter(1..=length as u8);
            let mut copied = vec![0; length];
            copy(&mut copied, &name);
            assert!(copied == name && same(&name, &copied) && !same(&name, &name[1..]));
            for (at, bit) in (0..length).flat_map(|at| [(at, 1), (at, 0x80)]) {
                let mut other = name.clone();
                other[at] ^= bit;
                assert!(!same(&name, &other));
                assert_ne!(hasher.key(&name).hash, hasher.key(&other).hash);
            }
        }
    }
}
