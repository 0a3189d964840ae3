//! An input as the command line names it, a file or standard input, and how it is opened.

use super::error::{Context, FileError};
use super::opened::{widen_pipe, Opened};
use crate::printable::printable;
use same_file::Handle;
use std::fs::File;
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
            Self::Standard => Handle::stdin().ok()?,
            // Opening a FIFO to look at it would take its writer away.
            Self::File(path) if !path.is_file() => return None,
            Self::File(path) => Handle::from_path(path).ok()?,
        };

        let metadata = handle.as_file().metadata().ok()?;
        metadata.is_file().then_some(handle)
    }

    /// The size in bytes, if it is a regular file.
    pub(crate) fn size(&self) -> Option<u64> {
        let handle = self.regular_file()?;
        let metadata = handle.as_file().metadata().ok()?;
        Some(metadata.len())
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
        let file = handle.as_file().try_clone()?;
        return Opened::new(file);
    }

    widen_pipe(&io::stdin());
    Ok(Opened::Stream(Box::new(io::stdin().lock())))
}

fn open_named(path: &Path) -> Result<Opened<'static>, OpenError> {
    let opened = File::open(path).and_then(Opened::new);

    // Windows refuses to open a folder, and Unix opens it as something other than a regular file.
    let is_regular = matches!(opened, Ok(Opened::Regular(_)));
    if !is_regular && path.is_dir() {
        return Err(OpenError::Folder {
            name: printable(path),
            pattern: printable(path.join("*.in")),
        });
    }
    Ok(opened.cannot("open", path)?)
}
