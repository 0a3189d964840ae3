//! Temporary files and folders that go away when dropped, and on Ctrl-C.

use super::temporary_folder::temporary_folder;
use crate::solve::locks::lock;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

/// Every live scratch path. Whoever makes or removes one holds the lock meanwhile.
static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn live() -> MutexGuard<'static, Vec<PathBuf>> {
    #[cfg(unix)]
    crate::signals::before_ending(remove_all);
    lock(&LIVE)
}

#[cfg(unix)]
fn remove_all() {
    let live = lock(&LIVE);
    for path in live.iter() {
        remove(path);
    }
    // The lock is never given back, so that nothing new appears.
    std::mem::forget(live);
}

/// Runs `work`, which may not make or drop a scratch path. Ctrl-C waits for it to end.
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = live();
    work()
}

fn remove(path: &Path) {
    // What cannot be removed is left: there is nothing better to do with it.
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

pub(crate) struct Scratch(PathBuf);

impl Scratch {
    /// A hidden file in `folder`, with the permissions that any new file gets.
    pub(crate) fn file_in(folder: &Path) -> io::Result<(File, Self)> {
        Self::make_in(folder, |path| File::create_new(path))
    }

    /// A hidden name in `folder`, which `make` puts something at unless it is taken.
    pub(super) fn make_in<T>(
        folder: &Path,
        make: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, Self)> {
        let mut live = live();
        let mut builder = tempfile::Builder::new();
        let made = builder
            .prefix(".foxen-")
            .suffix(".tmp")
            .make_in(folder, make);
        let (made, path) = made?.keep().map_err(|failed| failed.error)?;
        live.push(path.clone());
        Ok((made, Self(path)))
    }

    /// Whatever `make` puts at `path`. It must fail if something is there already.
    pub(super) fn make_at(
        path: PathBuf,
        make: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut live = live();
        make(&path)?;
        live.push(path.clone());
        Ok(Self(path))
    }

    /// A folder in the temporary folder.
    pub(crate) fn folder() -> io::Result<Self> {
        let mut live = live();
        let path = tempfile::Builder::new()
            .prefix("foxen-")
            .tempdir_in(temporary_folder())?
            .keep();
        live.push(path.clone());
        Ok(Self(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn rename(self, target: &Path) -> io::Result<()> {
        fs::rename(&self.0, target)?;
        live().retain(|path| *path != self.0);
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut live = live();
        if let Some(at) = live.iter().position(|path| *path == self.0) {
            remove(&live.swap_remove(at));
        }
    }
}
