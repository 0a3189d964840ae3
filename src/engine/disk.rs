//! Temporary files, as a solver's `Disk`.

use super::limits::machine_bytes;
use super::observer::Observer;
use super::solver::Solver;
use crate::files::temporary_folder::temporary_folder;
use crate::files::temporary_space::TemporaryFiles;
use crate::size::MIB;
use crate::solve::store::disk::{Disk, NoDisk};
use std::io;
use std::sync::OnceLock;

pub(super) struct TemporaryDisk<'a> {
    solver: &'a Solver,
    observer: &'a dyn Observer,
    files: OnceLock<TemporaryFiles>,
}

impl<'a> TemporaryDisk<'a> {
    /// It touches nothing until it is opened.
    pub(super) fn new(solver: &'a Solver, observer: &'a dyn Observer) -> Self {
        Self {
            solver,
            observer,
            files: OnceLock::new(),
        }
    }

    fn files(&self) -> &TemporaryFiles {
        self.files.get().expect("it has been opened")
    }

    /// Fails if a write was lost after it had seemed to succeed.
    pub(super) fn close(self, threads: usize) -> io::Result<()> {
        match self.files.into_inner() {
            Some(files) => files.close(threads),
            None => Ok(()),
        }
    }
}

impl Disk for TemporaryDisk<'_> {
    fn open(&self) -> Result<(), NoDisk> {
        let given = self.solver.given_temporary_folder();
        match TemporaryFiles::new(given.unwrap_or_else(|| temporary_folder())) {
            Ok(files) => {
                self.files.get_or_init(|| files);
                Ok(())
            }
            Err(cause) => {
                // Without a disk, the inputs in progress share half of the machine's memory.
                let share = machine_bytes() / 2 / self.solver.inputs_at_once();
                Err(NoDisk::new(cause, share - share % MIB))
            }
        }
    }

    fn write(&self, address: u64, bytes: &[u8]) -> io::Result<()> {
        self.observer.add_work(bytes.len() as u64);
        self.files().write(address, bytes)
    }

    fn read(&self, address: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.observer.advance(bytes.len() as u64);
        self.files().read(address, bytes)
    }
}
