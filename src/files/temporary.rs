//! One range of bytes in unnamed temporary files, which vanish however foxen ends.
//!
//! Most of a write's time is the system finding pages for it. It does that for one writer to a file
//! at a time, so the range is striped over several files, and threads seldom wait for each other.

use super::positional::at;
use super::temporary_folder::temporary_folder;
use crate::printable::printable;
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::thread;

/// A multiple of every block size.
const STRIPE: u64 = 1 << 18;
const FILES: usize = 8;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum TemporaryError {
    #[error("cannot use a temporary file in {folder}: {0}; {advice}", folder = folder(), advice = advice(.0))]
    Create(Arc<io::Error>),
    #[error("cannot use a temporary file in {folder}: a write failed: {0}; {advice}", folder = folder(), advice = advice(.0))]
    Write(Arc<io::Error>),
    #[error("cannot use a temporary file in {folder}: a read failed: {0}", folder = folder())]
    Read(Arc<io::Error>),
}

fn advice(cause: &io::Error) -> &'static str {
    match cause.raw_os_error() {
        #[cfg(unix)]
        Some(libc::EMFILE) => "raise the limit on open files (ulimit -n), or --memory",
        #[cfg(unix)]
        Some(libc::EFBIG) => "raise the limit on file size (ulimit -f), or --memory",
        _ => "set TMPDIR to a folder with room, or raise --memory",
    }
}

fn folder() -> String {
    printable(temporary_folder())
}

pub(crate) struct TemporaryFiles(Vec<File>);

impl TemporaryFiles {
    /// One file will do, if the limit on open files allows no more.
    pub(crate) fn new(threads: usize) -> Result<Self, TemporaryError> {
        let first = tempfile::tempfile_in(temporary_folder())
            .map_err(|cause| TemporaryError::Create(cause.into()))?;
        let more = (1..if threads > 1 { FILES } else { 1 })
            .map_while(|_| tempfile::tempfile_in(temporary_folder()).ok());
        Ok(Self([first].into_iter().chain(more).collect()))
    }

    fn at(&self, offset: u64) -> impl Read + Write + '_ {
        let (stripe, files) = (offset / STRIPE, self.0.len() as u64);
        at(&self.0[(stripe % files) as usize], stripe / files * STRIPE + offset % STRIPE)
    }

    /// The bytes lie within one stripe, as for `read`.
    pub(crate) fn write(&self, offset: u64, bytes: &[u8]) -> Result<(), TemporaryError> {
        self.at(offset).write_all(bytes).map_err(|cause| TemporaryError::Write(cause.into()))
    }

    pub(crate) fn read(&self, offset: u64, bytes: &mut [u8]) -> Result<(), TemporaryError> {
        self.at(offset).read_exact(bytes).map_err(|cause| TemporaryError::Read(cause.into()))
    }
}

impl Drop for TemporaryFiles {
    /// Closing a file frees its pages, which takes long enough to be shared too.
    fn drop(&mut self) {
        thread::scope(|scope| {
            for file in self.0.drain(1..) {
                let _ =
                    thread::Builder::new().stack_size(1 << 16).spawn_scoped(scope, || drop(file));
            }
            self.0.clear();
        });
    }
}
