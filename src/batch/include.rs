//! Which of a folder's files are inputs.

use crate::files::names::{is_mac_twin, name_in_role, unpacked};
use crate::printable::printable;
use glob::{MatchOptions, Pattern};
use std::fmt;
use std::path::Path;

/// Letter case counts no more than it does in `*.in`, and a wildcard skips hidden files.
const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

/// The patterns of `--include`. With none, inputs are named `*.in`.
#[derive(Clone, Copy)]
pub(crate) struct Include<'a>(pub &'a [Pattern]);

pub(crate) fn pattern(text: &str) -> Result<Pattern, &'static str> {
    if text.contains(std::path::is_separator) {
        return Err("expected a pattern for a file's name, with no folder, such as '*.txt'");
    }
    Pattern::new(text).map_err(|error| error.msg)
}

impl Include<'_> {
    pub(super) fn takes(self, path: &Path) -> bool {
        if self.0.is_empty() {
            return name_in_role(path, "in").is_some();
        }
        let matches = |name: &str| self.0.iter().any(|it| it.matches_with(name, MATCHING));
        let names = [
            path.file_name().unwrap_or_default(),
            unpacked(path).as_os_str(),
        ];
        !is_mac_twin(path) && names.iter().any(|name| matches(&name.to_string_lossy()))
    }
}

impl fmt::Display for Include<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let patterns = Vec::from_iter(self.0.iter().map(|pattern| printable(pattern.as_str())));
        f.write_str(&if patterns.is_empty() {
            "*.in".into()
        } else {
            patterns.join(" or ")
        })
    }
}
