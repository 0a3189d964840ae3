//! The memory of one array, and the one place where memory is counted.
//!
//! A large allocation is a mapping of its own, so that freeing it returns the memory at once and
//! growing it never holds two copies.

use super::system::{self, LEAST_MAPPED};
use std::alloc::{self, Layout};
use std::cell::RefCell;
use std::ptr;
use std::sync::Weak;

pub(super) const ALIGN: usize = 64;
pub(crate) const HUGE_PAGE: usize = 1 << 21;
/// No system has larger ordinary pages.
const GRAIN: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfMemory;
/// The result of work that needs more memory.
pub(crate) type Fits<T> = Result<T, OutOfMemory>;

/// Hears of memory before it is taken, and after it is returned.
pub(crate) trait Account: Send + Sync {
    fn add(&self, bytes: usize);
    fn remove(&self, bytes: usize);
}

thread_local! {
    /// Where this thread's allocations are counted, if anywhere. It is weak since closing a job
    /// starts threads, and on Windows a thread that is ending would wait for them for ever.
    pub(crate) static ACCOUNT: RefCell<Option<Weak<dyn Account>>> = const { RefCell::new(None) };
}

/// `bytes` of initialised memory at `start`, which dangles while there are none.
pub(super) struct Allocation {
    pub start: *mut u8,
    pub bytes: usize,
    /// The size of the mapping, or 0 for memory from the allocator.
    mapped: usize,
    is_counted: bool,
}

// SAFETY: it is memory with one owner, as a `Vec` is.
unsafe impl Send for Allocation {}
// SAFETY: and only that owner can write to it.
unsafe impl Sync for Allocation {}

impl Allocation {
    pub(super) fn empty(is_counted: bool) -> Self {
        Self {
            start: ptr::without_provenance_mut(ALIGN),
            bytes: 0,
            mapped: 0,
            is_counted,
        }
    }

    /// Keeps the contents. The first size holds zeros. `bytes` is not 0.
    #[cold]
    pub(super) fn resize(&mut self, bytes: usize) -> Fits<()> {
        let (had, layout) = (self.bytes, Layout::from_size_align(bytes, ALIGN));
        let layout = layout.map_err(|_| OutOfMemory)?;
        self.count(|account| account.add(bytes.saturating_sub(had)));
        let resized = self
            .remap(bytes)
            .map_or_else(|| self.resize_portably(layout), Ok);
        self.count(|account| account.remove(had.max(bytes) - self.bytes));
        if had < HUGE_PAGE && self.bytes >= HUGE_PAGE {
            system::ask_for_huge_pages(self.start, self.mapped);
        }
        resized
    }

    fn count(&self, tell: impl FnOnce(&dyn Account)) {
        if self.is_counted {
            ACCOUNT.with_borrow(|account| account.as_ref()?.upgrade().as_deref().map(tell));
        }
    }

    fn remap(&mut self, bytes: usize) -> Option<()> {
        let mapped = Some(self.mapped).filter(|&mapped| mapped > 0)?;
        // SAFETY: the mapping is our own, and nothing borrows it.
        self.start = unsafe { system::remap(self.start, mapped, bytes) }?;
        (self.bytes, self.mapped) = (bytes, bytes);
        Some(())
    }

    /// A mapping that has to move gets address space to grow into, which takes no memory.
    fn resize_portably(&mut self, layout: Layout) -> Fits<()> {
        let bytes = layout.size();
        if bytes <= self.mapped {
            self.discard(bytes.next_multiple_of(GRAIN), self.bytes);
            self.bytes = bytes;
            return Ok(());
        }
        let mapped = if bytes < LEAST_MAPPED {
            0
        } else {
            bytes + 2 * self.mapped
        };
        // SAFETY: the layout is not empty. The new memory is apart from the old, and both hold
        // what is copied.
        unsafe {
            let start = if mapped > 0 {
                system::map(mapped)
            } else {
                alloc::alloc_zeroed(layout)
            };
            if start.is_null() {
                return Err(OutOfMemory);
            }
            let kept = self.bytes.min(bytes);
            for at in (0..kept).step_by(4 * GRAIN) {
                let end = kept.min(at + 4 * GRAIN);
                ptr::copy_nonoverlapping(self.start.add(at), start.add(at), end - at);
                self.discard(at, end);
            }
            // The caller has counted the change, so the old memory goes uncounted.
            let is_counted = std::mem::take(&mut self.is_counted);
            *self = Self {
                start,
                bytes,
                mapped,
                is_counted,
            };
        }
        Ok(())
    }

    /// `from` is a multiple of `GRAIN`.
    fn discard(&mut self, from: usize, to: usize) {
        if from < to && to <= self.mapped {
            // SAFETY: that is a part of our own mapping, and nothing borrows it.
            unsafe { system::discard(self.start.add(from), to - from) };
        }
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the memory any more, and it goes back to where it is from.
        unsafe {
            match (self.bytes, self.mapped) {
                (0, _) => return,
                (bytes, 0) => {
                    alloc::dealloc(self.start, Layout::from_size_align_unchecked(bytes, ALIGN))
                }
                (_, mapped) => system::unmap(self.start, mapped),
            }
        }
        self.count(|account| account.remove(self.bytes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contents_stay_through_growing_and_shrinking_without_mremap() {
        let (mut memory, mut had) = (Allocation::empty(true), 0);
        for bytes in [
            100, 70_000, 90_000, 200_000, 3_000_000, 70_001, 64, 9_000_000,
        ] {
            memory
                .resize_portably(Layout::from_size_align(bytes, ALIGN).unwrap())
                .unwrap();
            // SAFETY: it has that many bytes, and nothing else borrows them.
            let all = unsafe { std::slice::from_raw_parts_mut(memory.start, bytes) };
            assert!((0..bytes.min(had)).all(|at| all[at] == (at % 251) as u8));
            (0..bytes).for_each(|at| all[at] = (at % 251) as u8);
            had = bytes;
        }
    }
}
