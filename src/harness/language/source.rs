//! A user's source file.

use super::languages::Language;
use crate::harness::error::{Error, Result};
use crate::harness::stderr::missing_files;
use crate::printable::printable;
use std::path::{Path, PathBuf};

/// A file whose name says which language it is in.
pub(crate) struct SourceFile {
    path: PathBuf,
    language: Language,
}

impl SourceFile {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let Some(language) = Language::of(path) else {
            return Err(Error::UnknownLanguage {
                file: printable(path),
                known: Language::ALL.map(Language::extension).join(", ."),
            });
        };
        Ok(Self {
            path: path.into(),
            language,
        })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn language(&self) -> Language {
        self.language
    }

    pub(crate) fn name(&self) -> String {
        printable(&self.path)
    }

    pub(crate) fn language_name(&self) -> &'static str {
        self.language.name()
    }

    /// If a line of `message` says that a file is missing, and it lies beside the source.
    pub(crate) fn second_file_hint(&self, message: &[String]) -> Option<String> {
        let found = missing_files(message)
            .map(|name| self.path.with_file_name(name))
            .flat_map(|path| [path.with_extension(self.language.extension()), path])
            .find(|path| path.is_file() && *path != self.path)?;
        let name = printable(found);
        Some(format!(
            "the sites take one file, and so does foxen: copy {name} into the source"
        ))
    }
}
