//! Where an answer goes. A regular file is replaced whole, on success, or not at all.

#[cfg(unix)]
use super::descriptor;
use super::draft::{Draft, OldFile};
use super::error::{Context, Result, STANDARD_OUTPUT};
use super::opened::widen_pipe;
use super::{late_errors, links};
use crate::printable::printable;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, StdoutLock, Write};
use std::path::{Path, PathBuf};

pub(crate) struct Destination {
    /// The path as the user gave it, or what messages call standard output.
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
        let written = self.writer().write_all(text.as_bytes());
        written.cannot("write", &self.path)?;
        self.commit()?;
        Ok(())
    }

    /// Puts the answer in place, and returns the file if it has replaced or made one. Dropping the
    /// destination instead discards the draft.
    pub(crate) fn commit(self) -> Result<Option<File>> {
        match self.sink {
            // Every command checks standard output before it exits.
            Sink::Standard(_) => Ok(None),
            Sink::Stream(file) => {
                late_errors::check(&file).cannot("write", &self.path)?;
                Ok(None)
            }
            Sink::Replacement(draft) => {
                let file = draft.commit().cannot("write", &self.path)?;
                Ok(Some(file))
            }
        }
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let mut target = path.to_owned();
        for step in links::chain(path) {
            #[cfg(unix)]
            if let Some(file) = descriptor::open(&step)? {
                return Ok(Self::Stream(file));
            }
            target = step;
        }

        // Opening what is there proves that it may be written to, and changes nothing.
        let old = match File::options().write(true).open(path) {
            Ok(file) => {
                let metadata = file.metadata()?;
                if !metadata.is_file() {
                    return Ok(Self::Stream(file));
                }
                Some(OldFile { file, metadata })
            }
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };

        let draft = Draft::new(target, old)?;
        Ok(Self::Replacement(draft))
    }
}
