//! How much memory one input may take, and what happens when that is not enough.
//!
//! A budget has a *target*, which foxen plans for and warns of exceeding, and may have a *ceiling*,
//! which it never exceeds. A `--memory` that was given is both. Each is of the whole process.

use crate::size::{Size, MIB};
use std::fmt;

pub(crate) const DEFAULT_BYTES: usize = 64 * MIB;
/// The smallest `--memory`. It has room for the longest lines.
pub(crate) const MIN_BYTES: usize = 16 * MIB;

/// What no solver counts: the program, its allocator, and the buffers of the reader and a decoder.
pub(crate) const PROCESS_BYTES: usize = 7 * MIB;
/// What a solver keeps however large a decoder's window is: enough to use the disk at a fair speed.
pub(crate) const MIN_WORK_BYTES: usize = 7 * MIB;
/// The window of `zstd --long`. That of `xz -9` is half as large.
const DEFAULT_MAX_WINDOW_BYTES: usize = 128 * MIB;
/// However low a ceiling is, a window may take this fraction of it, so that small inputs work.
const SMALL_WINDOW_DIVISOR: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    target: usize,
    /// It is at least the target.
    ceiling: Option<Ceiling>,
    /// What a solver may hold before it turns to the disk.
    allowance: usize,
    is_given: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ceiling {
    bytes: usize,
    origin: Origin,
}

/// What sets a ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Given,
    Container,
    AddressSpace,
    HalfOfMachine,
}

impl Budget {
    pub(crate) const DEFAULT: Self = Self::with_target(DEFAULT_BYTES);
    pub(crate) const UNLIMITED: Self = Self::with_target(isize::MAX as usize);

    const fn with_target(target: usize) -> Self {
        Self {
            target,
            ceiling: None,
            allowance: target.saturating_sub(PROCESS_BYTES),
            is_given: false,
        }
    }

    pub(crate) fn given(bytes: usize) -> Self {
        let bytes = bytes.min(Self::UNLIMITED.target);
        Self {
            ceiling: Some(Ceiling::new(bytes, Origin::Given)),
            is_given: true,
            ..Self::with_target(bytes)
        }
    }

    /// One that plans as if a solver had only `bytes`, so that a small test takes every path.
    pub(crate) fn scaled_down(bytes: usize) -> Self {
        Self {
            allowance: bytes.min(Self::DEFAULT.allowance),
            ..Self::DEFAULT
        }
    }

    /// This budget, made to fit under one more ceiling.
    pub(crate) fn under(self, ceiling: Ceiling) -> Self {
        if self.ceiling.is_some_and(|own| own.bytes <= ceiling.bytes) {
            return self;
        }
        Self {
            target: self.target.min(ceiling.bytes),
            ceiling: Some(ceiling),
            allowance: self.allowance.min(ceiling.allowance()),
            is_given: self.is_given,
        }
    }

    /// As `under`, for a ceiling that only guards against what the user did not ask for.
    pub(crate) fn under_unless_given(self, ceiling: Ceiling) -> Self {
        if self.is_given {
            self
        } else {
            self.under(ceiling)
        }
    }

    pub(crate) fn target(self) -> usize {
        self.target
    }

    pub(crate) fn ceiling(self) -> Option<Ceiling> {
        self.ceiling
    }

    pub(crate) fn allowance(self) -> usize {
        self.allowance
    }

    /// Whether the process exceeds its target while a solver holds `bytes`.
    pub(crate) fn is_exceeded_by(self, bytes: usize) -> bool {
        bytes > self.target.saturating_sub(PROCESS_BYTES)
    }

    /// The ceiling that the process exceeds while a solver holds `bytes`.
    pub(crate) fn ceiling_exceeded_by(self, bytes: usize) -> Option<Ceiling> {
        self.ceiling.filter(|ceiling| bytes > ceiling.allowance())
    }

    /// How much of a decoder's window may fill within the target.
    pub(crate) fn room_for_window(self) -> usize {
        self.target.saturating_sub(Self::for_window(0))
    }

    /// The ceiling that a window exceeds once `filled` bytes of it are in use.
    pub(crate) fn ceiling_for_window(self, filled: usize) -> Option<Ceiling> {
        // A few bytes of an archive can ask for gigabytes, so the user has to allow that much.
        let by_default = Ceiling::new(Self::for_window(DEFAULT_MAX_WINDOW_BYTES), Origin::Given);
        self.under_unless_given(by_default)
            .ceiling
            .filter(|ceiling| Self::for_window(filled) > ceiling.bytes)
            .filter(|ceiling| filled > ceiling.allowance() / SMALL_WINDOW_DIVISOR)
    }

    /// The smallest budget that has room for a window of `bytes`.
    pub(crate) fn for_window(bytes: usize) -> usize {
        bytes.saturating_add(PROCESS_BYTES + MIN_WORK_BYTES)
    }
}

impl Ceiling {
    pub(crate) fn new(bytes: usize, origin: Origin) -> Self {
        Self { bytes, origin }
    }

    pub(crate) fn origin(self) -> Origin {
        self.origin
    }

    /// What it leaves to a solver.
    pub(crate) fn allowance(self) -> usize {
        self.bytes.saturating_sub(PROCESS_BYTES)
    }

    pub(crate) fn remedy(self) -> &'static str {
        match self.origin {
            Origin::Given => "give a larger --memory",
            Origin::Container => "raise that limit, or lower -j if it is given",
            Origin::AddressSpace => "raise ulimit -v or -d, or lower -j if it is given",
            Origin::HalfOfMachine => "give a --memory that is larger than that",
        }
    }
}

impl fmt::Display for Ceiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = Size(self.bytes);
        match self.origin {
            Origin::Given => write!(f, "--memory {size}"),
            Origin::Container => write!(f, "the {size} that the container's memory limit leaves"),
            Origin::AddressSpace => write!(f, "the {size} that the limit on address space leaves"),
            Origin::HalfOfMachine => write!(
                f,
                "the {size} that it may use, out of half the machine's memory"
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn container(mib: usize) -> Ceiling {
        Ceiling::new(mib * MIB, Origin::Container)
    }

    #[test]
    fn the_lowest_ceiling_holds_and_lowers_the_target() {
        let roomy = Budget::DEFAULT.under(container(100));
        assert_eq!(roomy.target(), DEFAULT_BYTES);
        assert_eq!(roomy.ceiling_exceeded_by(80 * MIB), None);
        assert_eq!(roomy.ceiling_exceeded_by(99 * MIB), Some(container(100)));

        let tight = Budget::given(90 * MIB).under(container(30));
        assert_eq!(tight.under(container(100)), tight);
        assert_eq!(tight.target(), 30 * MIB);
        assert_eq!(tight.allowance(), 30 * MIB - PROCESS_BYTES);
    }

    #[test]
    fn a_window_may_take_all_but_14_mib_of_a_ceiling_and_128_by_default() {
        for (budget, max_mib) in [
            (Budget::DEFAULT, 128),
            (Budget::DEFAULT.under(container(500)), 128),
            (Budget::DEFAULT.under(container(100)), 86),
            (Budget::DEFAULT.under(container(15)), 1),
            (Budget::given(22 * MIB), 8),
            (Budget::given(300 * MIB), 286),
        ] {
            assert_eq!(budget.ceiling_for_window(max_mib * MIB), None);
            assert!(budget.ceiling_for_window(max_mib * MIB + 1).is_some());
        }
    }
}
