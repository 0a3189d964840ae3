//! A temporary folder for the files of a run.

use crate::files::error::Context;
use crate::files::scratch::Scratch;
use crate::harness::error::Result;
use std::path::PathBuf;

pub(crate) struct Workspace(Scratch);

impl Workspace {
    pub(crate) fn new() -> Result<Self> {
        Ok(Self(Scratch::folder().cannot("make a temporary folder", std::env::temp_dir())?))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Saves the input of the next runs.
    pub(crate) fn save_input(&self, input: &[u8]) -> Result<PathBuf> {
        let path = self.path("input");
        // Some file systems flush a file that is rewritten in place, which takes far longer.
        let _ = std::fs::remove_file(&path);
        std::fs::write(&path, input).cannot("write", &path)?;
        Ok(path)
    }
}
