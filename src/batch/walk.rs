//! Finds the inputs below a folder.

use super::ignored::Ignored;
use super::include::Include;
use super::log::is_log;
use crate::files::links::resolve;
use crate::files::names::ends_in;
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

#[derive(Default)]
pub(super) struct Found {
    /// In the order of their names.
    pub inputs: Vec<PathBuf>,
    pub unreadable: Vec<(PathBuf, io::Error)>,
    /// Other files, and links that were not followed.
    pub others: Ignored,
}

/// Walks each real folder once, and leaves out `out_dir` unless that holds `root` itself.
pub(super) fn inputs_below(root: &Path, include: Include, out_dir: &Path) -> Found {
    let mut walk = Walk::new(root, include, out_dir);
    let mut entries = WalkDir::new(root)
        .follow_links(true)
        .min_depth(1)
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()))
        .into_iter();

    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => match walk.visit_folder(entry) {
                Visit::Enter => {}
                Visit::Skip => entries.skip_current_dir(),
            },
            Ok(entry) => walk.visit_file(entry),
            Err(error) => walk.visit_error(error),
        }
    }
    walk.found
}

/// What to do with a folder's contents.
enum Visit {
    Enter,
    Skip,
}

/// A *real* path is one whose links have been resolved.
struct Walk<'a> {
    root: &'a Path,
    include: Include<'a>,
    real_root: PathBuf,
    real_out_dir: PathBuf,
    /// The root lies in the output folder, so answers may stand beside the inputs.
    is_in_out_dir: bool,
    /// The real path of each folder that has been entered.
    entered: HashSet<PathBuf>,
    found: Found,
}

impl<'a> Walk<'a> {
    fn new(root: &'a Path, include: Include<'a>, out_dir: &Path) -> Self {
        let real_root = resolve(root);
        let real_out_dir = resolve(out_dir);
        let is_in_out_dir = real_root.starts_with(&real_out_dir);
        Self {
            root,
            include,
            real_root,
            real_out_dir,
            is_in_out_dir,
            entered: HashSet::new(),
            found: Found::default(),
        }
    }

    fn visit_folder(&mut self, entry: DirEntry) -> Visit {
        let path = entry.path();
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        if real.starts_with(&self.real_out_dir) && !self.is_in_out_dir {
            return Visit::Skip;
        }

        // A folder in the tree is walked under its own name, and one above the tree not at all.
        let is_in_tree = real.starts_with(&self.real_root);
        let is_above_tree = self.real_root.starts_with(&real);
        let links_back = entry.path_is_symlink() && (is_in_tree || is_above_tree);
        if links_back || self.entered.contains(&real) {
            self.found.others.add(entry.into_path());
            return Visit::Skip;
        }

        self.entered.insert(real);
        Visit::Enter
    }

    fn visit_file(&mut self, entry: DirEntry) {
        if is_log(entry.path()) {
            return;
        }

        // Only regular files are taken, since a FIFO would hold the batch up for ever.
        if entry.file_type().is_file() && self.has_input_name(entry.path()) {
            self.found.inputs.push(entry.into_path());
        } else {
            self.found.others.add(entry.into_path());
        }
    }

    fn visit_error(&mut self, error: walkdir::Error) {
        let path = error.path().unwrap_or(self.root).to_owned();
        let Some(cause) = error.into_io_error() else {
            // The only other kind of error is a loop of links.
            self.found.others.add(path);
            return;
        };

        let is_broken_link = path.is_symlink() && !path.exists();
        if !is_broken_link {
            self.found.unreadable.push((path, cause));
        } else if self.has_input_name(&path) {
            // It fails later, like any input that is missing.
            self.found.inputs.push(path);
        } else {
            self.found.others.add(path);
        }
    }

    fn has_input_name(&self, path: &Path) -> bool {
        // A pattern such as `input_*` matches the answers that an earlier run put beside the inputs.
        let may_be_answer = self.is_in_out_dir && ends_in(path, &["out"]);
        self.include.takes(path) && !may_be_answer
    }
}
