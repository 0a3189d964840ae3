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

fn remove(path: &Path) {
    // What cannot be removed is left: there is nothing better to do with it.
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

pub(crate) struct Scratch(PathBuf);

impl Scratch {
    /// A hidden file in `folder`, with the permissions that any new file gets.
    pub(crate) fn file_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut live = live();
        let mut builder = tempfile::Builder::new();
        let made =
            builder.prefix(".foxen-").suffix(".tmp").make_in(folder, |path| File::create_new(path));
        let (file, path) = made?.keep()?;
        live.push(path.clone());
        Ok((file, Self(path)))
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
        fs::rename(&self.0, target)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut live = live();
        remove(&self.0);
        live.retain(|path| *path != self.0);
    }
}

#[cfg(unix)]
mod signals {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// Cleans up on a signal that ends the process, then lets it do so.
    pub(crate) fn watch() {
        let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ];
        let Ok(mut signals) = Signals::new(fatal.into_iter().filter(|&signal| !is_ignored(signal)))
        else {
            return;
        };
        let _ = std::thread::Builder::new().spawn(move || {
            // Past a limit on file size, the failed write reports itself.
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                // The lock is never given back, so that nothing new appears.
                let live = super::live();
                live.iter().for_each(|path| super::remove(path));
                let _ = emulate_default_handler(signal);
            }
        });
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
