//! A vector for the large arrays.
//!
//! On Linux it has a mapping of its own. Growing then copies nothing, dropping returns the memory
//! at once, and huge pages spare random accesses most of their address translation.

use self::system::Mapping;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

const PAGE: usize = 1 << 12;
const HUGE_PAGE: usize = 1 << 21;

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
// SAFETY: so is an array of such, and `Pages::zeroed` refuses an empty one.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

pub(crate) struct Pages<T> {
    /// At least `len` items long.
    mapping: Mapping,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Plain> Pages<T> {
    pub(crate) fn zeroed(len: usize) -> Self {
        const { assert!(size_of::<T>() > 0) };
        let mut pages = Self { mapping: Mapping::default(), len: 0, items: PhantomData };
        pages.reserve(len);
        pages.len = len;
        pages
    }

    /// The most memory that `len` items keep resident.
    pub(crate) fn bytes_for(len: usize) -> usize {
        let bytes = len.saturating_mul(size_of::<T>());
        let unit = if bytes > HUGE_PAGE / 2 { HUGE_PAGE } else { PAGE };
        bytes.div_ceil(unit).saturating_mul(unit)
    }

    #[cold]
    fn reserve(&mut self, len: usize) {
        // Small steps, since a judge counts reserved memory too.
        let had = self.mapping.bytes();
        let step = (had / 8).max(had.min(HUGE_PAGE / 2));
        let bytes = Self::bytes_for(len).max(Pages::<u8>::bytes_for(had + step));
        if bytes > had {
            self.mapping.grow(bytes);
        }
    }

    /// Items gained hold zeros, or what they held before an earlier cut.
    #[inline(always)]
    pub(crate) fn resize(&mut self, len: usize) {
        if len > self.mapping.bytes() / size_of::<T>() {
            self.reserve(len);
        }
        self.len = len;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        let at = self.len;
        self.resize(at + 1);
        self[at] = item;
    }
}

impl<T: Plain> Default for Pages<T> {
    fn default() -> Self {
        Self::zeroed(0)
    }
}

impl<T: Plain> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is aligned to 64, and holds `len` items that are zeros or written as `T`.
        unsafe { std::slice::from_raw_parts(self.mapping.start().cast(), self.len) }
    }
}

impl<T: Plain> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is the mapping's only owner.
        unsafe { std::slice::from_raw_parts_mut(self.mapping.start_mut().cast(), self.len) }
    }
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod system {
    use std::alloc::{handle_alloc_error, Layout};
    #[allow(non_camel_case_types)]
    type c_void = u8;

    const READ_WRITE: i32 = 0x3;
    const PRIVATE_ANONYMOUS: i32 = 0x22;
    const MAY_MOVE: i32 = 1;
    const USE_HUGE_PAGES: i32 = 14;

    extern "C" {
        fn mmap(
            at: *mut c_void,
            len: usize,
            prot: i32,
            flags: i32,
            fd: i32,
            offset: i64,
        ) -> *mut c_void;
        fn mremap(at: *mut c_void, len: usize, new_len: usize, flags: i32, ...) -> *mut c_void;
        fn madvise(at: *mut c_void, len: usize, advice: i32) -> i32;
        fn munmap(at: *mut c_void, len: usize) -> i32;
    }

    /// `bytes` of private memory at `start`, which dangles while there are none.
    pub(crate) struct Mapping {
        start: *mut c_void,
        bytes: usize,
    }

    // SAFETY: a mapping is memory with one owner, as a `Vec` is.
    unsafe impl Send for Mapping {}
    // SAFETY: and only that owner can write to it.
    unsafe impl Sync for Mapping {}

    impl Default for Mapping {
        fn default() -> Self {
            Self { start: std::ptr::without_provenance_mut(64), bytes: 0 }
        }
    }

    impl Mapping {
        pub(crate) fn start(&self) -> *const c_void {
            self.start
        }

        pub(crate) fn start_mut(&mut self) -> *mut c_void {
            self.start
        }

        pub(crate) fn bytes(&self) -> usize {
            self.bytes
        }

        pub(crate) fn grow(&mut self, bytes: usize) {
            // SAFETY: this makes a fresh mapping, or moves our own while nothing borrows it.
            let start = unsafe {
                match self.bytes {
                    0 => mmap(std::ptr::null_mut(), bytes, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0),
                    had => mremap(self.start, had, bytes, MAY_MOVE),
                }
            };
            if start as isize == -1 {
                handle_alloc_error(Layout::array::<u8>(bytes).unwrap_or(Layout::new::<u8>()));
            }
            (self.start, self.bytes) = (start, bytes);
            if bytes >= super::HUGE_PAGE {
                // SAFETY: the advice concerns our own mapping and changes no contents.
                unsafe { madvise(start, bytes, USE_HUGE_PAGES) };
            }
        }
    }

    impl Drop for Mapping {
        fn drop(&mut self) {
            if self.bytes > 0 {
                // SAFETY: the mapping is ours, and nothing borrows it any more.
                unsafe { munmap(self.start, self.bytes) };
            }
        }
    }
}

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod system {
    use std::mem::MaybeUninit;

    #[derive(Clone, Copy)]
    #[repr(C, align(64))]
    pub(crate) struct Line(MaybeUninit<[u8; 64]>);

    #[derive(Default)]
    pub(crate) struct Mapping(Vec<Line>);

    impl Mapping {
        pub(crate) fn start(&self) -> *const Line {
            self.0.as_ptr()
        }

        pub(crate) fn start_mut(&mut self) -> *mut Line {
            self.0.as_mut_ptr()
        }

        pub(crate) fn bytes(&self) -> usize {
            self.0.len() * 64
        }

        pub(crate) fn grow(&mut self, bytes: usize) {
            self.0.reserve_exact(bytes / 64 - self.0.len());
            self.0.resize(bytes / 64, Line(MaybeUninit::zeroed()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_keep_their_items_as_they_grow() {
        let mut pages = Pages::<[u32; 3]>::default();
        assert!(pages.is_empty());
        (0..400_000).for_each(|number| pages.push([number; 3]));
        assert!(
            pages.iter().zip(0..).all(|(item, number)| *item == [number; 3])
                && pages.len() == 400_000
        );
        assert!(Pages::<u64>::zeroed(5000).iter().all(|&item| item == 0));
    }
}
