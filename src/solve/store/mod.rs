//! One range of addresses for all that a solver stores, first in memory and then, if need be, on
//! disk. An address means the same bytes in both places, so nothing above notices the move.
//!
//! The solvers use it only through piles. A pile takes *extents*, which are ranges of addresses.

pub(crate) mod disk;
mod slabs;
pub(crate) mod space;

use self::disk::Disk;
use self::slabs::Slabs;
use self::space::{Extent, Space};
use super::error::{Error, Result};
use super::locks::{lock, read, write};
use super::plan::Plan;
use std::sync::{Mutex, RwLock};

/// On disk, a pile grows by this fraction of its length, so it lies in a few long runs.
const DISK_GROWTH_DIVISOR: u64 = 8;

pub(crate) struct Store<'a> {
    segment_bytes: u64,
    /// It is locked before `slabs`.
    space: Mutex<Space>,
    /// None once the bytes are on `disk`.
    slabs: RwLock<Option<Slabs>>,
    disk: Option<&'a dyn Disk>,
}

impl<'a> Store<'a> {
    pub(crate) fn new(plan: Plan, disk: Option<&'a dyn Disk>) -> Self {
        Self {
            segment_bytes: plan.segment_bytes() as u64,
            space: Mutex::default(),
            slabs: Some(Slabs::new(plan)).into(),
            disk,
        }
    }

    /// Every extent starts and ends at a multiple of this.
    pub(crate) fn segment_bytes(&self) -> u64 {
        self.segment_bytes
    }

    pub(crate) fn disk(&self) -> Option<&dyn Disk> {
        self.disk
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        read(&self.slabs).is_none()
    }

    /// An extent for a pile of `pile_bytes` that lacks `missing` bytes. It may be too short.
    pub(crate) fn take(&self, missing: u64, pile_bytes: u64) -> Result<Extent> {
        let mut space = lock(&self.space);
        let Some(slabs) = &mut *write(&self.slabs) else {
            let wanted = missing.max(pile_bytes / DISK_GROWTH_DIVISOR);
            return Ok(space.take(wanted.next_multiple_of(self.segment_bytes)));
        };

        let extent = space.take(missing.next_multiple_of(self.segment_bytes));
        slabs.occupy(extent)?;
        Ok(extent)
    }

    pub(crate) fn give_back(&self, extent: Extent) {
        let mut space = lock(&self.space);
        if let Some(slabs) = &mut *write(&self.slabs) {
            slabs.vacate(extent);
        }
        space.give_back(extent);
    }

    pub(crate) fn write(&self, address: u64, bytes: &[u8]) -> Result<()> {
        if let Some(slabs) = &*read(&self.slabs) {
            slabs.write(address, bytes);
            return Ok(());
        }
        self.write_to_disk(address, bytes)
    }

    pub(crate) fn read(&self, address: u64, bytes: &mut [u8]) -> Result<()> {
        if let Some(slabs) = &*read(&self.slabs) {
            slabs.read(address, bytes);
            return Ok(());
        }
        let disk = self.disk.expect("the bytes have moved there");
        disk.read(address, bytes).map_err(Error::Temporary)
    }

    fn write_to_disk(&self, address: u64, bytes: &[u8]) -> Result<()> {
        let disk = self.disk.expect("it has been opened");
        disk.write(address, bytes).map_err(Error::Temporary)
    }

    /// The memory that the extents in use take.
    pub(crate) fn used_bytes(&self) -> usize {
        read(&self.slabs).as_ref().map_or(0, Slabs::used_bytes)
    }

    /// If it holds more than `max_bytes` of memory, returns what is not in use.
    pub(crate) fn trim_to(&self, max_bytes: usize) {
        let resident = read(&self.slabs).as_ref().map_or(0, Slabs::resident_bytes);
        if resident <= max_bytes {
            return;
        }
        if let Some(slabs) = &mut *write(&self.slabs) {
            slabs.trim();
        }
    }

    /// The disk must have been opened. On failure, everything is still in memory.
    pub(crate) fn move_to_disk(&self) -> Result<()> {
        let mut slabs = write(&self.slabs);
        if let Some(slabs) = &*slabs {
            slabs.save(|address, bytes| self.write_to_disk(address, bytes))?;
        }
        *slabs = None;
        Ok(())
    }
}
