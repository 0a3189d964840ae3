//! A vector of plain data, for which a lack of memory is an error and not the end of the process.
//!
//! A large one is a mapping of its own. So dropping it returns its memory at once, whichever
//! allocator the program uses, and it can have huge pages.

use crate::size::{KIB, MIB};
use bytemuck::Pod;
use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::slice;

pub(crate) const HUGE_PAGE_BYTES: usize = 2 * MIB;
/// Below this, two system calls would cost a small input more than its work. Above it, an allocator
/// would keep megabytes resident, in blocks of every size that a growing buffer has had.
const MIN_MAPPED_BYTES: usize = if cfg!(any(unix, windows)) {
    16 * KIB
} else {
    usize::MAX
};
/// From this size on, rounding up to huge pages wastes at most a third.
const MIN_ROUNDED_BYTES: usize = 3 * MIB;
/// A small buffer doubles, up to steps of this size.
const MAX_DOUBLING_BYTES: usize = 64 * KIB;
/// A large one grows by this fraction. Linux moves pages without a copy, so small steps are cheap.
const GROWTH_DIVISOR: usize = if cfg!(target_os = "linux") { 16 } else { 2 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

/// The result of work that needs more memory.
pub(crate) type Fits<T> = Result<T, OutOfMemory>;

/// The memory that a buffer takes once it is `bytes` long.
pub(crate) fn footprint(bytes: usize) -> usize {
    if bytes < MIN_ROUNDED_BYTES {
        return bytes;
    }
    bytes
        .div_ceil(HUGE_PAGE_BYTES)
        .saturating_mul(HUGE_PAGE_BYTES)
}

/// The most bytes that a buffer can have, if its `footprint` is to be within `max_bytes`.
pub(crate) fn fitting(max_bytes: usize) -> usize {
    if footprint(max_bytes) == max_bytes {
        return max_bytes;
    }
    (max_bytes - max_bytes % HUGE_PAGE_BYTES).max(MIN_ROUNDED_BYTES - size_of::<u128>())
}

pub(crate) struct Buffer<T> {
    backing: Backing<T>,
    /// The first item of `backing`. The items stay where they are when the `Buffer` is moved.
    /// Finding them anew on each access makes quest take up to 50% longer.
    start: NonNull<T>,
    /// How many items `backing` has room for. All of them are initialised.
    capacity: usize,
    /// It is at most `capacity`.
    len: usize,
}

// SAFETY: it owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Buffer<T> {}
// SAFETY: and only its owner can change them.
unsafe impl<T: Sync> Sync for Buffer<T> {}

enum Backing<T> {
    Heap(Vec<T>),
    Mapped(MmapMut),
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self {
            backing: Backing::Heap(Vec::new()),
            start: NonNull::dangling(),
            capacity: 0,
            len: 0,
        }
    }
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeroed(len: usize) -> Fits<Self> {
        let mut buffer = Self::default();
        buffer.set_capacity(len)?;
        buffer.len = len;
        Ok(buffer)
    }

    /// As `zeroed`, but its memory is taken a small page at a time, as it is touched.
    pub(crate) fn zeroed_on_small_pages(len: usize) -> Fits<Self> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(OutOfMemory)?;
        let mut buffer = Self {
            backing: Backing::zeroed(bytes)?,
            ..Self::default()
        };
        buffer.find_items();
        buffer.len = len;
        Ok(buffer)
    }

    /// New items hold leftover values, which the caller must overwrite.
    #[inline(always)]
    pub(crate) fn resize(&mut self, len: usize) -> Fits<()> {
        if len > self.capacity {
            self.grow(len)?;
        }
        self.len = len;
        Ok(())
    }

    /// As `resize`, but the old items are not kept. So growing never holds two copies at once.
    pub(crate) fn reset(&mut self, len: usize) -> Fits<()> {
        self.clear();
        self.resize(len)
    }

    /// Adds `more` items, for the caller to fill.
    #[inline(always)]
    pub(crate) fn lengthen(&mut self, more: usize) -> Fits<&mut [T]> {
        let old_len = self.len;
        self.resize(old_len + more)?;
        Ok(&mut self[old_len..])
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) -> Fits<()> {
        self.lengthen(1)?[0] = item;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn extend(&mut self, items: &[T]) -> Fits<()> {
        self.lengthen(items.len())?.copy_from_slice(items);
        Ok(())
    }

    /// Keeps the memory, as `clear` does.
    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    #[cold]
    fn grow(&mut self, len: usize) -> Fits<()> {
        let doubling = self.capacity.min(MAX_DOUBLING_BYTES / size_of::<T>());
        let step = doubling.max(self.capacity / GROWTH_DIVISOR);
        self.set_capacity(len.max(self.capacity + step))
    }

    /// Keeps the items. On failure, nothing has changed that a caller can see.
    fn set_capacity(&mut self, capacity: usize) -> Fits<()> {
        assert!(capacity >= self.len);
        let bytes = footprint(capacity.checked_mul(size_of::<T>()).ok_or(OutOfMemory)?);

        if !self.backing.resize_in_place(bytes) {
            if self.len == 0 {
                *self = Self::default();
            }
            let mut backing = Backing::zeroed(bytes)?;
            backing.items()[..self.len].copy_from_slice(self);
            self.backing = backing;
        }

        self.find_items();
        self.backing.ask_for_huge_pages();
        Ok(())
    }

    /// It must follow every change to `backing`.
    fn find_items(&mut self) {
        self.capacity = self.backing.items().len();
        let start = match &mut self.backing {
            Backing::Heap(items) => items.as_mut_ptr(),
            Backing::Mapped(bytes) => bytes.as_mut_ptr().cast(),
        };
        self.start = NonNull::new(start).expect("no backing is at address 0");
    }
}

impl<T: Pod> Backing<T> {
    fn zeroed(bytes: usize) -> Fits<Self> {
        if bytes >= MIN_MAPPED_BYTES {
            let mapping = MmapMut::map_anon(bytes).map_err(|_| OutOfMemory)?;
            return Ok(Self::Mapped(mapping));
        }

        let len = bytes / size_of::<T>();
        let mut items = Vec::new();
        items.try_reserve_exact(len).map_err(|_| OutOfMemory)?;
        items.resize(len, T::zeroed());
        Ok(Self::Heap(items))
    }

    /// The cast checks that a mapping is aligned for them.
    fn items(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(bytes) => {
                let whole_bytes = bytes.len() - bytes.len() % size_of::<T>();
                bytemuck::cast_slice_mut(&mut bytes[..whole_bytes])
            }
        }
    }

    /// False if that cannot be done without a copy.
    #[cfg(target_os = "linux")]
    fn resize_in_place(&mut self, bytes: usize) -> bool {
        match self {
            Self::Mapped(mapping) if bytes >= MIN_MAPPED_BYTES => {
                let options = memmap2::RemapOptions::new().may_move(true);
                // SAFETY: `remap` is unsafe because a mapping could outgrow its file, and this one
                // has none. If it moves, the caller finds its items anew.
                unsafe { mapping.remap(bytes, options) }.is_ok()
            }
            _ => false,
        }
    }

    #[cfg(not(target_os = "linux"))]
    fn resize_in_place(&mut self, _bytes: usize) -> bool {
        false
    }

    /// Huge pages spare a large array most of its page faults and address translations.
    fn ask_for_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        match self {
            Self::Mapped(mapping) if mapping.len() >= HUGE_PAGE_BYTES => {
                // A system without them refuses, and that costs only time.
                let _ = mapping.advise(memmap2::Advice::HugePage);
            }
            _ => {}
        }
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is the first of `capacity` items that the buffer owns, and `len` is no more.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and nothing else borrows them.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_stay_as_it_grows() {
        let mut buffer = Buffer::<[u32; 3]>::default();
        for number in 0..400_000 {
            buffer.push([number; 3]).unwrap();
        }
        assert!(buffer.iter().copied().eq((0..400_000).map(|it| [it; 3])));
    }

    #[test]
    fn a_fitting_size_keeps_to_the_memory_and_wastes_under_a_huge_page() {
        for max_bytes in (0..12 * MIB).step_by(64 * KIB).flat_map(|it| [it, it + 1]) {
            let bytes = fitting(max_bytes);
            assert!(footprint(bytes) <= max_bytes && bytes + HUGE_PAGE_BYTES > max_bytes);
        }
    }

    #[test]
    fn a_new_one_is_zeros() {
        for len in [0, 1, 5000, 300_000, 900_000] {
            assert_eq!(*Buffer::<u64>::zeroed(len).unwrap(), vec![0; len]);
        }
    }

    #[test]
    fn a_size_that_cannot_be_had_is_an_error_and_loses_nothing() {
        let items = Vec::from_iter(0..20_000_u64);
        let mut buffer = Buffer::default();
        buffer.extend(&items).unwrap();

        for len in [usize::MAX, usize::MAX >> 5] {
            assert_eq!(buffer.resize(len), Err(OutOfMemory));
        }
        assert_eq!(*buffer, items);
    }
}
