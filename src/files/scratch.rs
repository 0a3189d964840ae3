//! Temporary files and folders that go away when dropped, and on Ctrl-C.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// Every live scratch path. Whoever makes or removes one holds the lock meanwhile.
static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn live() -> MutexGuard<'static, Vec<PathBuf>> {
    static WATCH: Once = Once::new();
    WATCH.call_once(signals::watch);
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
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
        let made = builder.prefix(".foxen-").suffix(".tmp").make_in(folder, make);
        let (made, path) = made?.keep().map_err(|failed| failed.error)?;
        live.push(path.clone());
        Ok((made, Self(path)))
    }

    /// A folder in the system's temporary folder.
    pub(crate) fn folder() -> io::Result<Self> {
        let mut live = live();
        let path = tempfile::Builder::new().prefix("foxen-").tempdir()?.keep();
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

#[cfg(unix)]
mod signals {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// Cleans up on a signal that ends the process, then lets it do so.
    pub(crate) fn watch() {
        let (starting, started) = std::sync::mpsc::channel::<()>();
        // The thread takes the signals over itself, so that they still work if it cannot start.
        let _ = std::thread::Builder::new().stack_size(1 << 18).spawn(move || {
            let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter();
            let signals = Signals::new(fatal.filter(|&signal| !is_ignored(signal)));
            drop(starting);
            if let Some(signal) = signals.ok().as_mut().and_then(|all| all.forever().next()) {
                // The lock is never given back, so that nothing new appears.
                let live = super::live();
                live.iter().for_each(|path| super::remove(path));
                let _ = emulate_default_handler(signal);
            }
        });
        let _ = started.recv();
    }

    /// `nohup` and background jobs start with signals ignored, and those must stay so.
    fn is_ignored(signal: i32) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only reads.
        unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut current) == 0
                && current.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(not(unix))]
mod signals {
    pub(crate) fn watch() {}
}
