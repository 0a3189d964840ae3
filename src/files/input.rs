//! A file or standard input, by name and then opened.

use super::error::{Context, FileError};
use super::input_file::InputFile;
use crate::printable::printable;
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Standard,
    File(PathBuf),
}

pub(crate) enum Opened {
    /// Reads of it never wait for a writer.
    Regular(Arc<InputFile>),
    Stream(Box<dyn Pipe>),
}

/// An input whose reads may wait for a writer.
pub(crate) trait Pipe: Read {
    /// False unless a read is sure not to wait.
    fn has_input(&self) -> bool;
}

#[cfg(unix)]
impl<T: Read + std::os::fd::AsFd> Pipe for T {
    fn has_input(&self) -> bool {
        rustix::io::ioctl_fionread(self).is_ok_and(|bytes| bytes > 0)
    }
}

#[cfg(windows)]
impl<T: Read + std::os::windows::io::AsRawHandle> Pipe for T {
    fn has_input(&self) -> bool {
        use std::ptr::null_mut;
        use windows_sys::Win32::System::Pipes::PeekNamedPipe;
        let (pipe, mut bytes) = (self.as_raw_handle(), 0);
        // SAFETY: the handle is open, and the call writes only to `bytes`.
        unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut bytes, null_mut()) };
        bytes > 0
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    #[error("{name}: is a folder; to solve the files in it, add --out-dir DIR or give {pattern}")]
    Folder { name: String, pattern: String },
    #[error(transparent)]
    File(#[from] FileError),
}

impl Input {
    pub(crate) fn new(path: PathBuf) -> Self {
        if path.as_os_str() == "-" {
            Self::Standard
        } else {
            Self::File(path)
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Standard => "stdin".into(),
            Self::File(path) => printable(path),
        }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        *self == Self::Standard && io::stdin().is_terminal()
    }

    /// Identifies a regular file, whatever name it goes by.
    pub(crate) fn regular_file(&self) -> Option<Handle> {
        let handle = match self {
            Self::Standard => Handle::stdin(),
            // Opening a FIFO to look at it would take its writer away.
            Self::File(path) if !fs::metadata(path).ok()?.is_file() => return None,
            Self::File(path) => Handle::from_path(path),
        };
        handle.ok().filter(|handle| {
            handle
                .as_file()
                .metadata()
                .is_ok_and(|found| found.is_file())
        })
    }

    pub(crate) fn size(&self) -> Option<u64> {
        Some(self.regular_file()?.as_file().metadata().ok()?.len())
    }

    pub(crate) fn open(&self) -> Result<Opened, OpenError> {
        match self {
            Self::Standard => Ok(open_standard_input().cannot("open", self.name())?),
            Self::File(path) => open_named(path),
        }
    }
}

fn open_standard_input() -> io::Result<Opened> {
    if let Some(handle) = Input::Standard.regular_file() {
        if let Ok(file) = InputFile::new(handle.as_file().try_clone()?)? {
            return Ok(Opened::Regular(file.into()));
        }
    }

    widen_pipe(&io::stdin());
    Ok(Opened::Stream(Box::new(io::stdin().lock())))
}

fn open_named(path: &Path) -> Result<Opened, OpenError> {
    match File::open(path).and_then(InputFile::new) {
        Ok(Ok(file)) => Ok(Opened::Regular(file.into())),
        // Windows refuses to open a folder, and Unix does not.
        _ if path.is_dir() => {
            let pattern = printable(path.join("*.in"));
            Err(OpenError::Folder {
                name: printable(path),
                pattern,
            })
        }
        Ok(Err(stream)) => {
            widen_pipe(&stream);
            Ok(Opened::Stream(Box::new(stream)))
        }
        Err(cause) => Err(FileError::new(path, "open", cause).into()),
    }
}

/// Asks for a larger pipe buffer, so that the two ends wait for each other less often.
#[cfg(target_os = "linux")]
pub(crate) fn widen_pipe(pipe: &impl std::os::fd::AsFd) {
    // Anything that is no pipe refuses, and so may a user's quota: neither matters.
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn widen_pipe<T>(_pipe: &T) {}
