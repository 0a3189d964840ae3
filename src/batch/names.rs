//! What the names of inputs and outputs say.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const COMPRESSED: [&str; 4] = ["gz", "zst", "xz", "bz2"];
/// These too promise something other than text, though foxen does not read them.
const PACKED: [&str; 8] = ["zip", "7z", "tar", "tgz", "lz4", "lzma", "zstd", "br"];

fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    let last = path.extension().unwrap_or_default();
    extensions.iter().any(|known| last.eq_ignore_ascii_case(known))
}

/// The file's name, less a compression suffix.
fn unpacked(path: &Path) -> &Path {
    let name = if ends_in(path, &COMPRESSED) { path.file_stem() } else { path.file_name() };
    Path::new(name.unwrap_or(OsStr::new("")))
}

/// Whether a file in a folder is to be solved.
pub(super) fn is_input(path: &Path) -> bool {
    ends_in(unpacked(path), &["in"])
}

/// The input's name, less a compression suffix and one more extension, plus `.out`.
pub(super) fn output_name(input: &Path) -> PathBuf {
    let mut name = unpacked(input).file_stem().unwrap_or_default().to_owned();
    name.push(".out");
    name.into()
}

pub(crate) fn looks_packed(path: &Path) -> bool {
    ends_in(path, &COMPRESSED) || ends_in(path, &PACKED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_whether_it_is_an_input_and_what_its_answer_is_called() {
        for (name, is_taken, output) in [
            ("d/a.in", true, "a.out"),
            ("a.b.IN.XZ", true, "a.b.out"),
            ("a.in.bz2", true, "a.out"),
            ("a.in.gz.gz", false, "a.in.out"),
            ("a.zst", false, "a.out"),
            ("in", false, "in.out"),
            ("a.in.txt", false, "a.in.out"),
        ] {
            let path = Path::new(name);
            assert_eq!((is_input(path), output_name(path)), (is_taken, output.into()), "{name}");
        }
    }
}
