//! The inputs below a folder.

use super::include::Include;
use super::log::is_log;
use super::passed_over::PassedOver;
use crate::files::links::resolve;
use crate::files::names::ends_in;
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Default)]
pub(super) struct Found {
    /// In the order of their names.
    pub inputs: Vec<PathBuf>,
    pub unreadable: Vec<(PathBuf, io::Error)>,
    /// Other files, and links that were not followed.
    pub others: PassedOver,
}

/// Walks each real folder once, and leaves out `out_dir` unless that holds `root` itself.
pub(super) fn inputs_below(root: &Path, include: Include, out_dir: &Path) -> Found {
    let (real_root, out_dir) = (resolve(root), resolve(out_dir));
    let holds_answers = real_root.starts_with(&out_dir);
    let is_output = |real: &Path| real.starts_with(&out_dir) && !holds_answers;
    // A pattern such as `input_*` fits the answers that an earlier run put beside the inputs.
    let is_input = |path: &Path| include.takes(path) && !(holds_answers && ends_in(path, &["out"]));
    let (mut found, mut walked) = (Found::default(), HashSet::new());
    let by_name = |a: &walkdir::DirEntry, b: &walkdir::DirEntry| {
        a.path().as_os_str().cmp(b.path().as_os_str())
    };
    let mut entries = WalkDir::new(root)
        .follow_links(true)
        .min_depth(1)
        .sort_by(by_name)
        .into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                let real = entry
                    .path()
                    .canonicalize()
                    .unwrap_or_else(|_| entry.path().into());
                // What is in the tree is walked under its own name, and what is above it is not.
                let leads_back = entry.path_is_symlink()
                    && (real.starts_with(&real_root) || real_root.starts_with(&real));
                if is_output(&real) {
                    entries.skip_current_dir();
                } else if leads_back || !walked.insert(real) {
                    entries.skip_current_dir();
                    found.others.add(entry.into_path());
                }
            }
            Ok(entry) if is_log(entry.path()) => {}
            // A FIFO would hold the batch up for ever.
            Ok(entry) if entry.file_type().is_file() && is_input(entry.path()) => {
                found.inputs.push(entry.into_path());
            }
            Ok(entry) => found.others.add(entry.into_path()),
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                let is_broken_link = path.is_symlink() && !path.exists();
                match error.into_io_error() {
                    // It fails as a file that is named and missing does.
                    Some(_) if is_broken_link && is_input(&path) => found.inputs.push(path),
                    Some(cause) if !is_broken_link => found.unreadable.push((path, cause)),
                    _ => found.others.add(path),
                }
            }
        }
    }
    found
}
