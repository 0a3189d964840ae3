//! The files in a batch's folders that are not inputs. A few are named, in case one was meant to be.

use crate::files::names::{ends_in, unpacked};
use crate::printable::printable;
use std::fmt;
use std::path::{Path, PathBuf};

/// As many as fit on a line or two.
const MAX_NAMED: usize = 5;

#[derive(Debug, Default)]
pub(crate) struct Ignored {
    count: usize,
    /// The first few, with those that may have been meant as inputs before the rest.
    named: Vec<PathBuf>,
}

impl Ignored {
    pub(super) fn add(&mut self, path: PathBuf) {
        self.count += 1;
        self.name(path);
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.count += other.count;
        for path in other.named {
            self.name(path);
        }
    }

    fn name(&mut self, path: PathBuf) {
        self.named.push(path);
        self.named.sort_by_key(|path| is_plainly_no_input(path));
        self.named.truncate(MAX_NAMED);
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }
}

/// The names, with dots in the place of any more.
impl fmt::Display for Ignored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = Vec::from_iter(self.named.iter().map(printable));
        if self.count > names.len() {
            names.push("...".into());
        }
        f.write_str(&names.join(", "))
    }
}

/// Answers and hidden files are often many, and would crowd out the one name that matters.
fn is_plainly_no_input(path: &Path) -> bool {
    let name = unpacked(path);
    ends_in(name, &["out", "ans"]) || name.as_os_str().as_encoded_bytes().starts_with(b".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn likely_inputs_are_named_first() {
        let mut first = Ignored::default();
        for name in [
            "d/.DS_Store",
            "d/1.out",
            "d/2.ans.gz",
            "d/3.out",
            "d/4.out",
            "d/5.inp",
        ] {
            first.add(name.into());
        }
        let mut second = Ignored::default();
        second.add("e/0.txt".into());
        first.extend(second);

        assert_eq!(first.count(), 7);
        assert_eq!(
            first.to_string(),
            "d/5.inp, e/0.txt, d/.DS_Store, d/1.out, d/2.ans.gz, ..."
        );
    }
}
