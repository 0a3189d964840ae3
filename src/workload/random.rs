//! Seeded randomness. It uses no crate, since an update to one could change the workloads.

/// The SplitMix64 generator. The constants here and in `scramble` are that algorithm's.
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
        // The bits are a fraction of 2^64, which is scaled up to the bound.
        let product = u128::from(self.bits()) * u128::from(bound);
        (product >> u64::BITS) as u64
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
            let other = self.index(at + 1);
            items.swap(at, other);
        }
    }
}

fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// A shuffle of `0..len` that is computed and not stored.
pub(crate) struct Shuffle {
    len: u64,
    /// Every number below `len` fits in this many bits.
    bits: u32,
    /// There is one for each round of mixing.
    keys: [u64; 4],
}

impl Shuffle {
    pub(crate) fn new(len: u64, random: &mut Random) -> Self {
        let bits = len.next_power_of_two().ilog2().max(2);
        Self {
            len,
            bits,
            keys: std::array::from_fn(|_| random.bits()),
        }
    }

    /// The number that the shuffle puts at `index`.
    ///
    /// Each round maps the numbers of `bits` bits one to one, so no two indexes get the same
    /// result. A result that is out of range is mixed again until it is in range.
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
