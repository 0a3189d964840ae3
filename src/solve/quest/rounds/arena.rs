//! One block of memory, from which each round cuts its arrays.
//!
//! Rounds differ in what they need. With arrays of their own, each would keep its greatest size.

use bytemuck::Pod;

/// Every array starts at a multiple of this, so no slot lies in two cache lines.
pub(super) type Unit = [u64; 2];

/// What is left of the block.
pub(super) struct Arena<'a>(&'a mut [Unit]);

impl<'a> Arena<'a> {
    pub(super) fn new(units: &'a mut [Unit]) -> Self {
        Self(units)
    }

    /// The next `len` items, which hold any value.
    #[inline(always)]
    pub(super) fn take<T: Pod>(&mut self, len: usize) -> &'a mut [T] {
        let units = (len * size_of::<T>()).div_ceil(size_of::<Unit>());
        let taken = self.0.split_off_mut(..units);
        &mut bytemuck::cast_slice_mut(taken.expect("the round fits"))[..len]
    }

    /// As `take`, for scratch space: the next array takes the same memory.
    #[inline(always)]
    pub(super) fn borrow<T: Pod>(&mut self, len: usize) -> &mut [T] {
        Arena(self.0).take(len)
    }
}
