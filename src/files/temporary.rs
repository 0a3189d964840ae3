//! One range of bytes in unnamed temporary files, which vanish however foxen ends.
//!
//! Most of a write's time is the system finding pages for it. It does that for one writer to a file
//! at a time, so the range is striped over several files, and threads seldom wait for each other.

use super::late_errors;
use super::positional::at;
use super::temporary_folder::temporary_folder;
use crate::printable::printable;
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::{Arc, OnceLock};
use std::thread;

/// A multiple of every block size.
const STRIPE: u64 = 1 << 18;
const FILES: usize = 8;
/// Enough for a thread that makes one kind of system call.
const CLOSER_STACK_BYTES: usize = 1 << 16;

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
        at(
            &self.0[(stripe % files) as usize],
            stripe / files * STRIPE + offset % STRIPE,
        )
    }

    /// The bytes lie within one stripe, as for `read`.
    pub(crate) fn write(&self, offset: u64, bytes: &[u8]) -> Result<(), TemporaryError> {
        self.at(offset)
            .write_all(bytes)
            .map_err(|cause| TemporaryError::Write(cause.into()))
    }

    pub(crate) fn read(&self, offset: u64, bytes: &mut [u8]) -> Result<(), TemporaryError> {
        self.at(offset)
            .read_exact(bytes)
            .map_err(|cause| TemporaryError::Read(cause.into()))
    }

    /// Fails if a write was lost after it had seemed to succeed. What was read back is then in doubt.
    pub(crate) fn close(self) -> Result<(), TemporaryError> {
        let (to_closers, files) = crossbeam_channel::unbounded();
        let helpers = self.0.len() - 1;
        for file in self.0 {
            to_closers.send(file).expect("this thread holds a receiver");
        }

        // Closing a file frees its pages, which takes long enough to be shared too.
        let failure = OnceLock::new();
        let close_some = || {
            for file in files.try_iter() {
                if let Err(cause) = late_errors::close(file) {
                    failure.get_or_init(|| cause);
                }
            }
        };
        thread::scope(|scope| {
            for _ in 0..helpers {
                // If the system has no more threads to give, fewer do the work.
                let helper = thread::Builder::new().stack_size(CLOSER_STACK_BYTES);
                let _ = helper.spawn_scoped(scope, close_some);
            }
            close_some();
        });

        match failure.into_inner() {
            Some(cause) => Err(TemporaryError::Write(cause.into())),
            None => Ok(()),
        }
    }
}
