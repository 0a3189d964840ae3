//! Seeded randomness. Workloads must never change, so it depends on no crate's choices.

/// SplitMix64.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        scramble(self.0)
    }

    /// A number in `0..bound`, or 0 if that is empty.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    pub fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, self.index(at + 1));
        }
    }
}

fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// A shuffle of `0..len` that is computed and not stored.
pub(crate) struct Shuffle {
    len: u64,
    bits: u32,
    keys: [u64; 4],
}

impl Shuffle {
    pub(crate) fn new(len: u64, random: &mut Random) -> Self {
        let bits = len.next_power_of_two().ilog2().max(2);
        Self {
            len,
            bits,
            keys: [(); 4].map(|()| random.bits()),
        }
    }

    /// Each step is a bijection on `bits` bits; a result out of range goes round again.
    pub(crate) fn at(&self, index: u64) -> u64 {
        let mask = (1 << self.bits) - 1;
        let mut value = index % self.len;
        loop {
            for key in self.keys {
                value = value.wrapping_mul(key | 1).wrapping_add(key >> 16) & mask;
                value ^= value >> (self.bits / 2);
            }
            if value < self.len {
                return value;
            }
        }
    }
}

/// Appends `count` characters that spell the lowest digits of `number` in `alphabet`.
pub(crate) fn spell<const BASE: usize>(
    text: &mut Vec<u8>,
    mut number: u64,
    count: usize,
    alphabet: &[u8; BASE],
) {
    for _ in 0..count {
        text.push(alphabet[(number % BASE as u64) as usize]);
        number /= BASE as u64;
    }
}
