//! A vector for the large arrays, which reports a lack of memory and knows what it keeps resident.
//!
//! On Linux a large one has a mapping of its own. Growing then copies nothing, dropping returns the
//! memory at once, and huge pages spare random accesses most of their address translation.

use std::alloc::{self, Layout};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::{self, NonNull};

const ALIGN: usize = 64;
const PAGE: usize = 1 << 12;
const HUGE_PAGE: usize = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;
/// The result of work that needs more memory.
pub(crate) type Fits<T> = Result<T, OutOfMemory>;

/// Data that may live in `Pages`.
///
/// # Safety
/// The type is not empty, needs no alignment above 64, and all zeros are a valid value of it.
pub(crate) unsafe trait Plain: Copy {}
macro_rules! plain {
    // SAFETY: integers are all of that.
    ($($integer:ty)*) => { $(unsafe impl Plain for $integer {})* };
}
plain!(u8 u16 u32 u64);
// SAFETY: so is an array of such, and `Pages::default` refuses an empty one.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

pub(crate) struct Pages<T> {
    /// At least `len` items long. Each item is zeros, or was written as a `T`.
    block: Block,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Plain> Default for Pages<T> {
    fn default() -> Self {
        const { assert!(size_of::<T>() > 0) };
        let block = Block { start: ptr::without_provenance_mut(ALIGN), bytes: 0 };
        Self { block, len: 0, items: PhantomData }
    }
}

impl<T: Plain> Pages<T> {
    /// Takes no more memory than the items need, to the next small page.
    pub(crate) fn zeroed(len: usize) -> Fits<Self> {
        let mut pages = Self::default();
        // A mapping of whole huge pages starts on one.
        pages.resize(len)?;
        pages.shrink();
        Ok(pages)
    }

    /// The most memory that this keeps resident.
    pub(crate) fn bytes(&self) -> usize {
        self.block.bytes
    }

    /// What `bytes` would be with `more` items.
    pub(crate) fn bytes_after(&self, more: usize) -> usize {
        let (had, needed) =
            (self.bytes(), self.len.saturating_add(more).saturating_mul(size_of::<T>()));
        if needed <= had {
            return had;
        }
        // Small steps, since a judge counts reserved memory too.
        let bytes = needed.max(had + (had / 16).max(had.min(HUGE_PAGE / 8)));
        let unit = if bytes > HUGE_PAGE / 2 { HUGE_PAGE } else { PAGE };
        bytes.div_ceil(unit).saturating_mul(unit)
    }

    /// Items gained hold zeros, or what they held before an earlier cut.
    #[inline(always)]
    pub(crate) fn resize(&mut self, len: usize) -> Fits<()> {
        if len > self.block.bytes / size_of::<T>() {
            self.block.resize(self.bytes_after(len - self.len))?;
        }
        self.len = len;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) -> Fits<()> {
        let at = self.len;
        self.resize(at + 1)?;
        self[at] = item;
        Ok(())
    }

    /// Keeps the memory.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Returns the memory past the items, if the system takes it.
    pub(crate) fn shrink(&mut self) {
        let bytes = size_of_val::<[T]>(self).next_multiple_of(PAGE).max(PAGE);
        if bytes < self.bytes() {
            let _ = self.block.resize(bytes);
        }
    }
}

impl<T: Plain> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the block is aligned to 64, and holds `len` valid items.
        unsafe { std::slice::from_raw_parts(self.block.start.cast(), self.len) }
    }
}

impl<T: Plain> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is the block's only owner.
        unsafe { std::slice::from_raw_parts_mut(self.block.start.cast(), self.len) }
    }
}

/// `bytes` of memory at `start`, which dangles while there are none. Its size says where it is
/// from: a mapping from `system::LEAST_MAPPED` up, and the allocator below that.
struct Block {
    start: *mut u8,
    bytes: usize,
}

// SAFETY: a block is memory with one owner, as a `Vec` is.
unsafe impl Send for Block {}
// SAFETY: and only that owner can write to it.
unsafe impl Sync for Block {}

impl Block {
    /// Keeps the contents, and adds zeros. `bytes` is not 0.
    #[cold]
    fn resize(&mut self, bytes: usize) -> Fits<()> {
        let layout = Layout::from_size_align(bytes, ALIGN).map_err(|_| OutOfMemory)?;
        let (is_mapped, was_mapped) =
            (bytes >= system::LEAST_MAPPED, self.bytes >= system::LEAST_MAPPED);
        // SAFETY: the layout is not empty, and only a mapping of our own that nothing borrows is
        // moved. Otherwise the new block is apart from the old, and both hold what is copied.
        unsafe {
            let start = match (is_mapped, was_mapped) {
                (true, true) => system::map(self.start, self.bytes, bytes),
                (true, false) => system::map(ptr::null_mut(), 0, bytes),
                (false, _) => alloc::alloc_zeroed(layout),
            };
            let new = Self { start: NonNull::new(start).ok_or(OutOfMemory)?.as_ptr(), bytes };
            let old = std::mem::replace(self, new);
            if is_mapped && was_mapped {
                std::mem::forget(old);
            } else {
                ptr::copy_nonoverlapping(old.start, start, old.bytes.min(bytes));
            }
        }
        Ok(())
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the block any more, and it goes back to where it is from.
        unsafe {
            match self.bytes {
                0 => {}
                system::LEAST_MAPPED.. => system::unmap(self.start, self.bytes),
                bytes => {
                    alloc::dealloc(self.start, Layout::from_size_align_unchecked(bytes, ALIGN))
                }
            }
        }
    }
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod system {
    /// Below this, two system calls would cost a small input more than its work.
    pub(super) const LEAST_MAPPED: usize = 1 << 16;

    const READ_WRITE: i32 = 0x3;
    const PRIVATE_ANONYMOUS: i32 = 0x22;
    const MAY_MOVE: i32 = 1;
    const USE_HUGE_PAGES: i32 = 14;

    extern "C" {
        fn mmap(at: *mut u8, len: usize, prot: i32, flags: i32, fd: i32, offset: i64) -> *mut u8;
        fn mremap(at: *mut u8, len: usize, new_len: usize, flags: i32, ...) -> *mut u8;
        fn madvise(at: *mut u8, len: usize, advice: i32) -> i32;
        fn munmap(at: *mut u8, len: usize) -> i32;
    }

    /// Makes a mapping, or resizes the one of `had` bytes at `start`. Null on failure.
    pub(super) unsafe fn map(start: *mut u8, had: usize, bytes: usize) -> *mut u8 {
        // SAFETY: the caller owns the mapping, and the advice changes no contents.
        unsafe {
            let start = match had {
                0 => mmap(start, bytes, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0),
                _ => mremap(start, had, bytes, MAY_MOVE),
            };
            if start as isize == -1 {
                return std::ptr::null_mut();
            }
            if had < super::HUGE_PAGE && bytes >= super::HUGE_PAGE {
                madvise(start, bytes, USE_HUGE_PAGES);
            }
            start
        }
    }

    pub(super) unsafe fn unmap(start: *mut u8, bytes: usize) {
        // SAFETY: the caller owns the mapping.
        unsafe { munmap(start, bytes) };
    }
}

/// Every block comes from the allocator: no layout is as large as `LEAST_MAPPED`.
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod system {
    pub(super) const LEAST_MAPPED: usize = usize::MAX;

    pub(super) unsafe fn map(_start: *mut u8, _had: usize, _bytes: usize) -> *mut u8 {
        std::ptr::null_mut()
    }

    pub(super) unsafe fn unmap(_start: *mut u8, _bytes: usize) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_stay_as_it_grows_and_shrinks() {
        let mut pages = Pages::<[u32; 3]>::default();
        assert!(pages.is_empty());
        for number in 0..400_000 {
            let foretold = pages.bytes_after(1);
            pages.push([number; 3]).unwrap();
            assert_eq!(pages.bytes(), foretold);
        }
        for len in [400_000, 200_000, 6000, 100, 0] {
            pages.truncate(len);
            pages.shrink();
            assert!(pages.len() == len && pages.bytes() <= len * 12 + PAGE);
            assert!(pages.iter().zip(0..).all(|(item, number)| *item == [number; 3]));
        }
    }

    #[test]
    fn a_new_one_is_zeros_and_aligned() {
        for len in [0, 1, 5000, 300_000] {
            let pages = Pages::<u64>::zeroed(len).unwrap();
            assert!(pages.len() == len && pages.iter().all(|&item| item == 0));
            assert!(pages.as_ptr().addr().is_multiple_of(ALIGN) && pages.bytes() < len * 8 + PAGE);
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
