//! Where the store's bytes go when memory has no room for them.

use std::io;

/// One range of addresses in temporary files. Any thread may read and write.
pub(crate) trait Disk: Sync {
    /// Makes the files. It is called before the others.
    fn open(&self) -> Result<(), NoDisk>;

    fn write(&self, address: u64, bytes: &[u8]) -> io::Result<()>;

    fn read(&self, address: u64, bytes: &mut [u8]) -> io::Result<()>;
}

/// No temporary file could be made.
pub(crate) struct NoDisk {
    cause: io::Error,
    /// The most memory that may be taken in its place, unless the user has said otherwise.
    max_bytes: usize,
}

impl NoDisk {
    pub(crate) fn new(cause: io::Error, max_bytes: usize) -> Self {
        Self { cause, max_bytes }
    }

    pub(crate) fn cause(&self) -> &io::Error {
        &self.cause
    }

    pub(crate) fn max_bytes(&self) -> usize {
        self.max_bytes
    }
}

/// A disk for unit tests.
#[cfg(test)]
#[derive(Default)]
pub(crate) struct FakeDisk(std::sync::Mutex<Vec<u8>>);

#[cfg(test)]
impl FakeDisk {
    pub(crate) fn size(&self) -> usize {
        self.0.lock().unwrap().len()
    }
}

#[cfg(test)]
impl Disk for FakeDisk {
    fn open(&self) -> Result<(), NoDisk> {
        Ok(())
    }

    fn write(&self, address: u64, bytes: &[u8]) -> io::Result<()> {
        let mut all = self.0.lock().unwrap();
        let end = address as usize + bytes.len();
        if all.len() < end {
            all.resize(end, 0);
        }
        all[address as usize..end].copy_from_slice(bytes);
        Ok(())
    }

    fn read(&self, address: u64, bytes: &mut [u8]) -> io::Result<()> {
        bytes.copy_from_slice(&self.0.lock().unwrap()[address as usize..][..bytes.len()]);
        Ok(())
    }
}
