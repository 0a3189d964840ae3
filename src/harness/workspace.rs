//! A temporary folder for the files of a run, and a user's file as text to put there.

use crate::files::decode::Decoded;
use crate::files::error::Context;
use crate::files::late_errors;
use crate::files::scratch::Scratch;
use crate::files::temporary_folder::temporary_folder;
use crate::harness::error::Result;
use crate::solve::budget::Budget;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

pub(crate) struct Workspace(Scratch);

impl Workspace {
    pub(crate) fn new() -> Result<Self> {
        let folder = Scratch::folder().cannot("make a temporary folder", temporary_folder())?;
        Ok(Self(folder))
    }

    pub(crate) fn folder(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn save(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let (mut file, path) = self.create(name)?;
        file.write_all(bytes).cannot("write", &path)?;
        late_errors::check(&file).cannot("write", &path)?;
        Ok(path)
    }

    pub(crate) fn create(&self, name: &str) -> Result<(File, PathBuf)> {
        let path = self.path(name);
        // Some file systems flush a file that is rewritten in place, which takes far longer.
        let _ = fs::remove_file(&path);
        let file = File::create(&path).cannot("write", &path)?;
        Ok((file, path))
    }
}

/// The memory limit applies only to the solution, so a compressed file may use any window size.
pub(super) fn decoder_budget() -> Budget {
    Budget::given(usize::MAX)
}

/// The text of `file`, in whatever form it was saved, without a byte-order mark.
pub(super) fn plain_text(file: File) -> io::Result<impl Read> {
    let mut text = Decoded::new(file, decoder_budget())?;

    let mut head = Vec::new();
    let mark_len = BYTE_ORDER_MARK.len() as u64;
    text.by_ref().take(mark_len).read_to_end(&mut head)?;
    if head == BYTE_ORDER_MARK {
        head.clear();
    }
    Ok(io::Cursor::new(head).chain(text))
}
