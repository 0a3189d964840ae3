//! A file or standard input, by name and then opened.

use super::error::{Context, FileError};
use super::opened::{widen_pipe, Opened};
use crate::printable::printable;
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Standard,
    File(PathBuf),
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

    pub(crate) fn open(&self) -> Result<Opened<'static>, OpenError> {
        match self {
            Self::Standard => Ok(open_standard_input().cannot("open", self.name())?),
            Self::File(path) => open_named(path),
        }
    }
}

fn open_standard_input() -> io::Result<Opened<'static>> {
    if let Some(handle) = Input::Standard.regular_file() {
        return Opened::new(handle.as_file().try_clone()?);
    }

    widen_pipe(&io::stdin());
    Ok(Opened::Stream(Box::new(io::stdin().lock())))
}

fn open_named(path: &Path) -> Result<Opened<'static>, OpenError> {
    match File::open(path).and_then(Opened::new) {
        Ok(file @ Opened::Regular(_)) => Ok(file),
        // Windows refuses to open a folder, and Unix does not.
        _ if path.is_dir() => Err(OpenError::Folder {
            name: printable(path),
            pattern: printable(path.join("*.in")),
        }),
        opened => opened.map_err(|cause| FileError::new(path, "open", cause).into()),
    }
}
