//! One range of bytes in unnamed temporary files, which vanish however foxen ends.
//!
//! Most of a write's time is the system finding pages for it. It does that for one writer to a file
//! at a time, so the range is striped over several files, and threads seldom wait for each other.

use super::late_errors;
use super::positional::at;
use super::temporary_folder::temporary_folder;
use crate::printable::printable;
use crate::size::{KIB, MIB};
use crate::solve::schedule::shared_work;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::thread;

/// Few reads and writes are cut in two by the end of a stripe.
const STRIPE_BYTES: u64 = MIB as u64;
/// It is the same on any number of threads, since it decides when `ulimit -f` is met.
const FILES: usize = 8;
/// Enough for a thread that makes one kind of system call.
const CLOSER_STACK_BYTES: usize = 64 * KIB;

pub(crate) struct TemporaryFiles {
    folder: PathBuf,
    files: Vec<File>,
}

/// What failed.
#[derive(Clone, Copy)]
enum Action {
    Create,
    Write,
    Read,
}

impl Action {
    /// `cause`, with a message that names the folder and the remedy.
    fn error(self, folder: &Path, cause: io::Error) -> io::Error {
        let advice = match cause.raw_os_error() {
            #[cfg(unix)]
            Some(libc::EMFILE) => "raise the limit on open files (ulimit -n), or --memory",
            #[cfg(unix)]
            Some(libc::EFBIG) => "raise the limit on file size (ulimit -f), or --memory",
            _ if folder == temporary_folder() => {
                "set TMPDIR to a folder with room, or raise --memory"
            }
            _ => "give a temporary folder with room, or more memory",
        };
        let detail = match self {
            Self::Create => format!("{cause}; {advice}"),
            Self::Write => format!("a write failed: {cause}; {advice}"),
            Self::Read => format!("a read failed: {cause}"),
        };

        let folder = printable(folder);
        let message = format!("cannot use a temporary file in {folder}: {detail}");
        io::Error::new(cause.kind(), message)
    }
}

impl TemporaryFiles {
    /// One file will do, if the limit on open files allows no more.
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        let create = || tempfile::tempfile_in(folder);
        let first = create().map_err(|cause| Action::Create.error(folder, cause))?;
        let more = (1..FILES).map_while(|_| create().ok());
        Ok(Self {
            folder: folder.to_owned(),
            files: [first].into_iter().chain(more).collect(),
        })
    }

    /// The file at `address`, and how many of `len` bytes from there on lie in its stripe.
    fn locate(&self, address: u64, len: usize) -> (impl Read + Write + '_, usize) {
        let stripe = address / STRIPE_BYTES;
        let within = address % STRIPE_BYTES;
        let files = self.files.len() as u64;

        let file = &self.files[(stripe % files) as usize];
        let offset = stripe / files * STRIPE_BYTES + within;
        (at(file, offset), len.min((STRIPE_BYTES - within) as usize))
    }

    pub(crate) fn write(&self, address: u64, bytes: &[u8]) -> io::Result<()> {
        let mut done = 0;
        while done < bytes.len() {
            let (mut file, len) = self.locate(address + done as u64, bytes.len() - done);
            let written = file.write_all(&bytes[done..done + len]);
            written.map_err(|cause| Action::Write.error(&self.folder, cause))?;
            done += len;
        }
        Ok(())
    }

    pub(crate) fn read(&self, address: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut done = 0;
        while done < bytes.len() {
            let (mut file, len) = self.locate(address + done as u64, bytes.len() - done);
            let read = file.read_exact(&mut bytes[done..done + len]);
            read.map_err(|cause| Action::Read.error(&self.folder, cause))?;
            done += len;
        }
        Ok(())
    }

    /// Fails if a write was lost after it had seemed to succeed. What was read back is then in doubt.
    pub(crate) fn close(self, threads: usize) -> io::Result<()> {
        let (to_closers, files) = crossbeam_channel::unbounded();
        let helpers = threads.min(self.files.len()) - 1;
        for file in self.files {
            to_closers.send(file).expect("this thread holds a receiver");
        }

        // Closing a file frees its pages, which takes long enough to be shared too.
        let failure = OnceLock::new();
        let close_some = || {
            for file in files.try_iter() {
                if let Err(cause) = shared_work(|| late_errors::close(file)) {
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
            Some(cause) => Err(Action::Write.error(&self.folder, cause)),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_cross_stripes_come_back_at_any_address() {
        let folder = tempfile::tempdir().unwrap();
        let files = TemporaryFiles::new(folder.path()).unwrap();
        let bytes = Vec::from_iter((0..10 * STRIPE_BYTES).map(|at| (at % 251) as u8));
        files.write(77, &bytes).unwrap();

        let mut found = vec![0; bytes.len() - 1000];
        files.read(1077, &mut found).unwrap();

        assert!(found == bytes[1000..]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        files.close(3).unwrap();
    }
}
