//! Which of a folder's files are inputs.

use crate::files::names::{is_mac_twin, name_in_role, unpacked};
use crate::printable::printable;
use glob::{MatchOptions, Pattern};
use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

/// Letter case is ignored, as it is for `*.in`, and a wildcard does not match hidden files.
const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

/// The patterns of `--include`. With none, inputs are named `*.in`.
#[derive(Clone, Copy)]
pub(crate) struct Include<'a> {
    patterns: &'a [Pattern],
}

/// Parses one value of `--include`.
pub(crate) fn pattern(text: &str) -> Result<Pattern, &'static str> {
    if text.contains(std::path::is_separator) {
        return Err("expected a pattern for a file's name, with no folder, such as '*.txt'");
    }
    Pattern::new(text).map_err(|error| error.msg)
}

impl<'a> Include<'a> {
    pub(crate) fn new(patterns: &'a [Pattern]) -> Self {
        Self { patterns }
    }

    /// Whether the file has the name of an input, with or without a compression suffix.
    pub(super) fn takes(self, path: &Path) -> bool {
        if self.patterns.is_empty() {
            return name_in_role(path, "in").is_some();
        }
        if is_mac_twin(path) {
            return false;
        }

        let name = path.file_name().unwrap_or_default();
        self.matches(name) || self.matches(unpacked(path).as_os_str())
    }

    fn matches(self, name: &OsStr) -> bool {
        let name = name.to_string_lossy();
        self.patterns
            .iter()
            .any(|pattern| pattern.matches_with(&name, MATCHING))
    }
}

impl fmt::Display for Include<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.patterns.is_empty() {
            return f.write_str("*.in");
        }

        let patterns = self.patterns.iter().map(Pattern::as_str);
        let patterns = Vec::from_iter(patterns.map(printable));
        f.write_str(&patterns.join(" or "))
    }
}
