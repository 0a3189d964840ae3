//! Temporary files and folders that go away when dropped, and on Ctrl-C.

use super::temporary_folder::temporary_folder;
use crate::solve::locks::lock;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

/// Every live scratch path. Whoever makes or removes one holds the lock meanwhile.
static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Locks the list, and makes sure that a fatal signal removes what is on it.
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

/// Runs `work`, which must not make or drop a scratch path. Ctrl-C waits for it to end.
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = live();
    work()
}

fn remove(path: &Path) {
    // What cannot be removed is left: there is nothing better to do with it.
    if fs::remove_file(path).is_err() {
        let _ = fs::remove_dir_all(path);
    }
}

pub(crate) struct Scratch(PathBuf);

impl Scratch {
    /// Creates a hidden file in `folder`, with the permissions that any new file gets.
    pub(crate) fn file_in(folder: &Path) -> io::Result<(File, Self)> {
        Self::make_in(folder, |path| File::create_new(path))
    }

    /// Has `make` create something under a new hidden name in `folder`. If `make` finds the name
    /// taken, it is called again with another.
    pub(super) fn make_in<T>(
        folder: &Path,
        make: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, Self)> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(".foxen-").suffix(".tmp");

        let mut live = live();
        let temporary = builder.make_in(folder, make)?;
        let (made, path) = temporary.keep().map_err(|failed| failed.error)?;
        live.push(path.clone());
        Ok((made, Self(path)))
    }

    /// Has `make` create something at `path`. It must fail if something is there already.
    pub(super) fn make_at(
        path: PathBuf,
        make: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut live = live();
        make(&path)?;
        live.push(path.clone());
        Ok(Self(path))
    }

    /// Creates a folder in the temporary folder.
    pub(crate) fn folder() -> io::Result<Self> {
        let mut live = live();
        let folder = tempfile::Builder::new()
            .prefix("foxen-")
            .tempdir_in(temporary_folder())?;
        let path = folder.keep();
        live.push(path.clone());
        Ok(Self(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// Moves it to `target`, where it stays.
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
            live.swap_remove(at);
            remove(&self.0);
        }
    }
}
