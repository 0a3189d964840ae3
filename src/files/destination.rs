//! Where an answer goes. A regular file is replaced whole, on success, or not at all.

use super::error::{Context, Result, STANDARD_OUTPUT};
use super::input::widen_pipe;
use super::scratch::Scratch;
use crate::printable::printable;
use same_file::Handle;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, StdoutLock, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(crate) struct Destination {
    /// As the user gave it, or what messages call standard output.
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Standard(StdoutLock<'static>),
    /// A device or a FIFO.
    Stream(File),
    Replacement {
        file: File,
        draft: Scratch,
        target: PathBuf,
    },
}

impl Destination {
    pub(crate) fn standard() -> Self {
        let stdout = io::stdout().lock();
        widen_pipe(&stdout);
        Self { path: STANDARD_OUTPUT.into(), sink: Sink::Standard(stdout) }
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        let sink = Sink::open(path).cannot("write", path)?;
        Ok(Self { path: path.into(), sink })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        match &self.sink {
            Sink::Standard(stdout) => stdout.is_terminal(),
            Sink::Stream(file) => file.is_terminal(),
            Sink::Replacement { .. } => false,
        }
    }

    pub(crate) fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Standard(stdout) => stdout,
            Sink::Stream(file) | Sink::Replacement { file, .. } => file,
        }
    }

    pub(crate) fn name(&self) -> String {
        printable(&self.path)
    }

    /// Puts the answer in place. Dropping the destination instead discards the draft.
    pub(crate) fn commit(self) -> Result<()> {
        let Sink::Replacement { file, draft, target } = self.sink else { return Ok(()) };
        drop(file);
        draft.rename(&target).cannot("write", &self.path)
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // Opening what is there proves that it may be written to, and changes nothing.
        let old = match OpenOptions::new().write(true).open(path) {
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let mut permissions = None;
        if let Some(old) = old {
            let metadata = old.metadata()?;
            if !metadata.is_file() {
                return Ok(Self::Stream(old));
            }
            // `/dev/stdout` leads to whatever the shell opened, perhaps for appending.
            if path.starts_with("/dev") && Handle::from_file(old).ok() == Handle::stdout().ok() {
                return Ok(Self::Standard(io::stdout().lock()));
            }
            permissions = Some(metadata.permissions());
        }
        let target = follow_links(path);
        let (file, draft) = Scratch::file_in(folder_of(&target))?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(Self::Replacement { file, draft, target })
    }
}

/// The file that writing to `path` would reach, whether it exists or not.
pub(crate) fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
