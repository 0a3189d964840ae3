//! Memory straight from the operating system.
//!
//! `map` gives zeros, or null on failure. `discard` gives back the pages of a part of a mapping,
//! which stays usable. Each unsafe function takes memory that the caller owns and nothing borrows.

pub(super) use self::calls::*;

#[cfg(all(unix, target_pointer_width = "64"))]
mod calls {
    use std::ptr::null_mut;

    /// Below this, two system calls would cost a small input more than its work.
    pub(crate) const LEAST_MAPPED: usize = 1 << 16;

    const READ_WRITE: i32 = 0x3;
    const IS_LINUX: bool = cfg!(any(target_os = "linux", target_os = "android"));
    const PRIVATE_ANONYMOUS: i32 = if IS_LINUX { 0x22 } else { 0x1002 };
    const FIXED: i32 = 0x10;

    extern "C" {
        fn mmap(at: *mut u8, len: usize, prot: i32, flags: i32, fd: i32, offset: i64) -> *mut u8;
        fn munmap(at: *mut u8, len: usize) -> i32;
    }

    pub(crate) fn map(bytes: usize) -> *mut u8 {
        // SAFETY: a new mapping touches no other memory.
        let start = unsafe { mmap(null_mut(), bytes, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0) };
        if start as isize == -1 {
            return null_mut();
        }
        start
    }

    pub(crate) unsafe fn discard(start: *mut u8, bytes: usize) {
        // SAFETY: fresh pages replace only those of the caller.
        unsafe { mmap(start, bytes, READ_WRITE, PRIVATE_ANONYMOUS | FIXED, -1, 0) };
    }

    pub(crate) unsafe fn unmap(start: *mut u8, bytes: usize) {
        // SAFETY: the caller owns the mapping.
        unsafe { munmap(start, bytes) };
    }
}

#[cfg(windows)]
#[cfg(feature = "cli")]
mod calls {
    pub(crate) const LEAST_MAPPED: usize = 1 << 16;

    const COMMIT_RESERVE: u32 = 0x3000;
    const READ_WRITE: u32 = 0x4;
    const RELEASE: u32 = 0x8000;
    const RESET: u32 = 0x8_0000;

    extern "system" {
        fn VirtualAlloc(at: *mut u8, len: usize, kind: u32, protection: u32) -> *mut u8;
        fn VirtualFree(at: *mut u8, len: usize, kind: u32) -> i32;
        fn VirtualUnlock(at: *mut u8, len: usize) -> i32;
    }

    pub(crate) fn map(bytes: usize) -> *mut u8 {
        // SAFETY: a new mapping touches no other memory.
        unsafe { VirtualAlloc(std::ptr::null_mut(), bytes, COMMIT_RESERVE, READ_WRITE) }
    }

    pub(crate) unsafe fn discard(start: *mut u8, bytes: usize) {
        // SAFETY: the pages stay committed, and only leave the working set without their contents.
        unsafe {
            (
                VirtualAlloc(start, bytes, RESET, READ_WRITE),
                VirtualUnlock(start, bytes),
            )
        };
    }

    pub(crate) unsafe fn unmap(start: *mut u8, _bytes: usize) {
        // SAFETY: the caller owns the mapping.
        unsafe { VirtualFree(start, 0, RELEASE) };
    }
}

/// Everything comes from the allocator: no size is as large as `LEAST_MAPPED`.
#[cfg(not(any(all(windows, feature = "cli"), all(unix, target_pointer_width = "64"))))]
mod calls {
    pub(crate) const LEAST_MAPPED: usize = usize::MAX;

    pub(crate) fn map(_bytes: usize) -> *mut u8 {
        std::ptr::null_mut()
    }

    pub(crate) unsafe fn discard(_start: *mut u8, _bytes: usize) {}

    pub(crate) unsafe fn unmap(_start: *mut u8, _bytes: usize) {}
}

/// Resizes a mapping without a copy, where the system can.
#[cfg(target_os = "linux")]
pub(super) unsafe fn remap(start: *mut u8, had: usize, bytes: usize) -> Option<*mut u8> {
    const MAY_MOVE: i32 = 1;
    extern "C" {
        fn mremap(at: *mut u8, len: usize, new_len: usize, flags: i32, ...) -> *mut u8;
    }
    // SAFETY: the caller owns the mapping.
    Some(unsafe { mremap(start, had, bytes, MAY_MOVE) }).filter(|&start| start as isize != -1)
}

#[cfg(not(target_os = "linux"))]
pub(super) unsafe fn remap(_start: *mut u8, _had: usize, _bytes: usize) -> Option<*mut u8> {
    None
}

/// Huge pages spare a large array most of its page faults and address translations.
pub(super) fn ask_for_huge_pages(_start: *mut u8, _bytes: usize) {
    #[cfg(target_os = "linux")]
    {
        const USE_HUGE_PAGES: i32 = 14;
        extern "C" {
            fn madvise(at: *mut u8, len: usize, advice: i32) -> i32;
        }
        // SAFETY: this advice changes no memory's contents or access.
        unsafe { madvise(_start, _bytes, USE_HUGE_PAGES) };
    }
}
