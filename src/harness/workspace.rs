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

pub(crate) struct Workspace(Scratch);

impl Workspace {
    pub(crate) fn new() -> Result<Self> {
        Ok(Self(
            Scratch::folder().cannot("make a temporary folder", temporary_folder())?,
        ))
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
        Ok((File::create(&path).cannot("write", &path)?, path))
    }
}

/// The limits under test are a solution's, so an archive gets whatever window it was made with.
pub(super) fn decoder_budget() -> Budget {
    Budget::given(usize::MAX)
}

/// The text of `file`, in whatever form it was saved, less any byte-order mark.
pub(super) fn plain_text(file: File) -> io::Result<impl Read> {
    let (mut text, mark, mut head) = (
        Decoded::new(file, decoder_budget())?,
        "\u{FEFF}",
        Vec::new(),
    );
    text.by_ref()
        .take(mark.len() as u64)
        .read_to_end(&mut head)?;
    if head == mark.as_bytes() {
        head.clear();
    }
    Ok(io::Cursor::new(head).chain(text))
}
