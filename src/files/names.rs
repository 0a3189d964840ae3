//! What a file's name says about it. Batches and the judge share these rules.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const COMPRESSED_EXTENSIONS: [&str; 7] = ["gz", "gzip", "zst", "zstd", "xz", "bz2", "bzip2"];
/// These too promise something other than text, though foxen does not read them.
const OTHER_PACKED_EXTENSIONS: [&str; 7] = ["zip", "7z", "tar", "tgz", "lz4", "lzma", "br"];

/// Whether the path's extension is one of `extensions`, in any letter case.
pub(crate) fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    let last = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|known| last.eq_ignore_ascii_case(known))
}

/// The file's name, without its extension if that is one of `extensions`.
fn without<'a>(path: &'a Path, extensions: &[&str]) -> &'a Path {
    let name = if ends_in(path, extensions) {
        path.file_stem()
    } else {
        path.file_name()
    };
    Path::new(name.unwrap_or_default())
}

/// The file's name, without a compression suffix.
pub(crate) fn unpacked(path: &Path) -> &Path {
    without(path, &COMPRESSED_EXTENSIONS)
}

/// macOS puts a `._NAME` of metadata beside each file of an archive or of a foreign disk.
pub(crate) fn is_mac_twin(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}

/// Returns `NAME` if the file is called `NAME.ROLE`, as in `a.in`. That may be followed by `.txt`
/// and by a compression suffix.
pub(crate) fn name_in_role<'a>(path: &'a Path, role: &str) -> Option<&'a OsStr> {
    let name = without(unpacked(path), &["txt"]);
    if !ends_in(name, &[role]) || is_mac_twin(path) {
        return None;
    }
    name.file_stem()
}

/// The name of an input's answer: `a.in` and `a.in.gz` both give `a.out`.
pub(crate) fn output_name(input: &Path) -> PathBuf {
    let mut name = unpacked(input).file_stem().unwrap_or_default().to_owned();
    name.push(".out");
    name.into()
}

pub(crate) fn looks_packed(path: &Path) -> bool {
    ends_in(path, &COMPRESSED_EXTENSIONS) || ends_in(path, &OTHER_PACKED_EXTENSIONS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_whether_it_is_an_input_and_what_its_answer_is_called() {
        for (file, name, output) in [
            ("d/a.in", Some("a"), "a.out"),
            ("a.b.IN.XZ", Some("a.b"), "a.b.out"),
            ("a.in.gzip", Some("a"), "a.out"),
            ("a.in.zstd", Some("a"), "a.out"),
            ("t.01.IN.TXT.bz2", Some("t.01"), "t.01.IN.out"),
            ("a.in.gz.gz", None, "a.in.out"),
            ("a.zst", None, "a.out"),
            ("in.gz", None, "in.out"),
            ("notes.txt", None, "notes.out"),
            ("d/._a.in", None, "._a.out"),
        ] {
            let path = Path::new(file);
            assert_eq!(name_in_role(path, "in"), name.map(OsStr::new), "{file}");
            assert_eq!(output_name(path), Path::new(output), "{file}");
        }
    }
}
