//! Where an answer goes. A regular file is replaced whole, on success, or not at all.

use super::draft::Draft;
use super::error::{Context, Result, STANDARD_OUTPUT};
use super::opened::widen_pipe;
use super::{late_errors, links};
use crate::printable::printable;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, StdoutLock, Write};
use std::path::{Path, PathBuf};

pub(crate) struct Destination {
    /// As the user gave it, or what messages call standard output.
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Standard(StdoutLock<'static>),
    /// A device, a FIFO, or a descriptor that the shell opened.
    Stream(File),
    Replacement(Draft),
}

impl Destination {
    pub(crate) fn standard() -> Self {
        let stdout = io::stdout().lock();
        widen_pipe(&stdout);
        Self {
            path: STANDARD_OUTPUT.into(),
            sink: Sink::Standard(stdout),
        }
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        let sink = Sink::open(path).cannot("write", path)?;
        Ok(Self {
            path: path.into(),
            sink,
        })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        match &self.sink {
            Sink::Standard(stdout) => stdout.is_terminal(),
            Sink::Stream(file) => file.is_terminal(),
            Sink::Replacement(_) => false,
        }
    }

    pub(crate) fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Standard(stdout) => stdout,
            Sink::Stream(file) => file,
            Sink::Replacement(draft) => draft.file(),
        }
    }

    pub(crate) fn name(&self) -> String {
        printable(&self.path)
    }

    /// Writes all of `text`, and commits it.
    pub(crate) fn save(mut self, text: &str) -> Result<()> {
        self.writer()
            .write_all(text.as_bytes())
            .cannot("write", &self.path)?;
        self.commit()?;
        Ok(())
    }

    /// Puts the answer in place, and returns the file if it has replaced or made one. Dropping the
    /// destination instead discards the draft.
    pub(crate) fn commit(self) -> Result<Option<File>> {
        match self.sink {
            // Every command checks it as it ends.
            Sink::Standard(_) => Ok(None),
            Sink::Stream(file) => {
                late_errors::check(&file).cannot("write", &self.path)?;
                Ok(None)
            }
            Sink::Replacement(draft) => draft.commit().map(Some).cannot("write", &self.path),
        }
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let mut target = path.to_owned();
        for step in links::chain(path) {
            #[cfg(unix)]
            if let Some(descriptor) = descriptor(&step) {
                return descriptor.map(Self::Stream);
            }
            target = step;
        }
        // Opening what is there proves that it may be written to, and changes nothing.
        let old = match OpenOptions::new().write(true).open(path) {
            Ok(old) => match old.metadata()? {
                metadata if metadata.is_file() => Some((old, metadata)),
                _ => return Ok(Self::Stream(old)),
            },
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        Draft::new(target, old).map(Self::Replacement)
    }
}

/// The open file that a name such as `/dev/fd/3` stands for, with its position and its mode.
#[cfg(unix)]
fn descriptor(path: &Path) -> Option<io::Result<File>> {
    let number = path
        .file_name()?
        .to_str()?
        .parse()
        .ok()
        .filter(|&number| number >= 0)?;
    let folder = links::folder_of(path).canonicalize().ok()?;
    let is_ours = |name| {
        Path::new(name)
            .canonicalize()
            .is_ok_and(|ours| ours == folder)
    };
    if ["/dev/fd", "/proc/self/fd"].into_iter().any(is_ours) {
        return Some(path.metadata().and_then(|_| {
            // SAFETY: its entry shows that the descriptor is open, and it is only duplicated.
            let open = unsafe { std::os::fd::BorrowedFd::borrow_raw(number) };
            open.try_clone_to_owned().map(File::from)
        }));
    }
    // Another process's position cannot be shared.
    let is_anothers = folder.starts_with("/proc") && folder.ends_with("fd");
    is_anothers.then(|| OpenOptions::new().append(true).open(path))
}
