//! A vector of plain data, whose memory is counted and whose lack of it is an error.

use super::allocation::{Allocation, Fits, ALIGN, HUGE_PAGE};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::slice;

/// Data that may live in `Pages`.
///
/// # Safety
/// The type is not empty, has no padding, needs no alignment above 64, and is valid for any bytes.
pub(crate) unsafe trait Plain: Copy {}
// SAFETY: integers are all of that.
unsafe impl Plain for u8 {}
// SAFETY: as above.
unsafe impl Plain for u32 {}
// SAFETY: as above.
unsafe impl Plain for u64 {}
// SAFETY: so is an array of such, and `Pages` refuses an empty one.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

pub(crate) fn as_bytes<T: Plain>(items: &[T]) -> &[u8] {
    // SAFETY: plain data has no padding.
    unsafe { slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items)) }
}

pub(crate) fn as_bytes_mut<T: Plain>(items: &mut [T]) -> &mut [u8] {
    // SAFETY: plain data has no padding, and is valid for any bytes.
    unsafe { slice::from_raw_parts_mut(items.as_mut_ptr().cast(), size_of_val(items)) }
}

pub(crate) struct Pages<T> {
    /// At least `len` items long.
    memory: Allocation,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Plain> Default for Pages<T> {
    fn default() -> Self {
        Self::new(true)
    }
}

impl<T: Plain> Pages<T> {
    /// One that is not `is_counted` is for its owner to count.
    pub(crate) fn new(is_counted: bool) -> Self {
        const { assert!(size_of::<T>() > 0) };
        Self {
            memory: Allocation::empty(is_counted),
            len: 0,
            items: PhantomData,
        }
    }

    /// Takes no more memory than the items need.
    pub(crate) fn zeroed(len: usize) -> Fits<Self> {
        let mut pages = Self::default();
        // A mapping of whole huge pages starts on one.
        pages.resize(len)?;
        pages.shrink();
        Ok(pages)
    }

    /// Items gained hold any value.
    #[inline(always)]
    pub(crate) fn resize(&mut self, len: usize) -> Fits<()> {
        if len > self.memory.bytes / size_of::<T>() {
            self.grow(len)?;
        }
        self.len = len;
        Ok(())
    }

    #[cold]
    fn grow(&mut self, len: usize) -> Fits<()> {
        let (had, needed) = (self.memory.bytes, len.saturating_mul(size_of::<T>()));
        // Small steps, since `ulimit -v` counts reserved memory too.
        let bytes = needed.max(had + (had / 16).max(had.min(HUGE_PAGE / 16)));
        let unit = if bytes > HUGE_PAGE * 3 / 4 {
            HUGE_PAGE
        } else {
            ALIGN
        };
        self.memory
            .resize(bytes.div_ceil(unit).saturating_mul(unit))
    }

    /// Adds `more` items, for the caller to fill.
    #[inline(always)]
    pub(crate) fn lengthen(&mut self, more: usize) -> Fits<&mut [T]> {
        let had = self.len;
        self.resize(had + more)?;
        Ok(&mut self[had..])
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) -> Fits<()> {
        self.lengthen(1).map(|room| room[0] = item)
    }

    #[inline(always)]
    pub(crate) fn extend(&mut self, items: &[T]) -> Fits<()> {
        self.lengthen(items.len())
            .map(|room| room.copy_from_slice(items))
    }

    /// Keeps the memory, as `clear` does.
    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Returns the memory past the items, if the system takes it.
    pub(crate) fn shrink(&mut self) {
        let bytes = size_of_val::<[T]>(self).next_multiple_of(ALIGN).max(ALIGN);
        if bytes < self.memory.bytes {
            let _ = self.memory.resize(bytes);
        }
    }
}

impl<T: Plain> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the memory is aligned to 64, and holds `len` valid items.
        unsafe { slice::from_raw_parts(self.memory.start.cast(), self.len) }
    }
}

impl<T: Plain> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is the memory's only owner.
        unsafe { slice::from_raw_parts_mut(self.memory.start.cast(), self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::support::allocation::OutOfMemory;

    #[test]
    fn items_stay_as_it_grows_and_shrinks() {
        let mut pages = Pages::<[u32; 3]>::default();
        assert!(pages.is_empty());
        (0..400_000).for_each(|number| pages.push([number; 3]).unwrap());
        for len in [400_000, 200_000, 6000, 100, 0] {
            pages.truncate(len);
            pages.shrink();
            assert!(pages.len() == len && pages.memory.bytes <= len * 12 + ALIGN);
            assert!(pages
                .iter()
                .zip(0..)
                .all(|(item, number)| *item == [number; 3]));
        }
    }

    #[test]
    fn a_new_one_is_zeros_and_aligned() {
        for len in [0, 1, 5000, 300_000] {
            let pages = Pages::<u64>::zeroed(len).unwrap();
            assert!(pages.len() == len && pages.iter().all(|&item| item == 0));
            assert!(
                pages.as_ptr().addr().is_multiple_of(ALIGN)
                    && pages.memory.bytes <= len * 8 + ALIGN
            );
        }
    }

    #[test]
    fn a_size_that_cannot_be_had_is_an_error_and_loses_nothing() {
        let mut pages = Pages::<u64>::default();
        (0..20_000).for_each(|number| pages.push(number).unwrap());
        for len in [usize::MAX, usize::MAX >> 5] {
            assert_eq!(pages.resize(len), Err(OutOfMemory));
        }
        assert!(pages.iter().copied().eq(0..20_000));
    }
}
