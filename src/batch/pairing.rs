//! Which output each input gets. A file's goes into the output folder, and a folder is mirrored there.

use super::clashes::Claims;
use super::error::{Error, Result};
use super::ignored::Ignored;
use super::include::Include;
use super::log::record::Name;
use super::task::{Place, Task};
use super::walk;
use crate::files::error::FileError;
use crate::files::input::Input;
use crate::files::links::{folder_of, resolve};
use crate::files::names::output_name;
use crate::printable::printable;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct Paired {
    pub tasks: Vec<Task>,
    /// Folders whose inputs are unknown.
    pub unreadable: Vec<(PathBuf, FileError)>,
    pub ignored: Ignored,
}

/// Fails if an output would land on another, or on an input.
pub(super) fn pair(inputs: &[Input], include: Include, out_dir: &Path) -> Result<Paired> {
    let mut pairing = Pairing::new(include, out_dir);
    for input in inputs {
        let Input::File(path) = input else {
            return Err(Error::StandardInput);
        };
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => pairing.add_folder(path)?,
            found => pairing.add_named_file(path, found.ok()),
        }
    }

    pairing.claims.check(&pairing.paired.tasks)?;
    Ok(pairing.paired)
}

struct Pairing<'a> {
    include: Include<'a>,
    out_dir: &'a Path,
    real_out_dir: PathBuf,
    /// The folder of the latest file that was named, and the way to it from the output folder.
    latest_folder: Option<(PathBuf, PathBuf)>,
    claims: Claims,
    paired: Paired,
}

impl<'a> Pairing<'a> {
    fn new(include: Include<'a>, out_dir: &'a Path) -> Self {
        Self {
            include,
            out_dir,
            real_out_dir: resolve(out_dir),
            latest_folder: None,
            claims: Claims::default(),
            paired: Paired::default(),
        }
    }

    /// The log names inputs from its own folder, so that the two can be moved together.
    fn way_to(&self, folder: &Path) -> PathBuf {
        let folder = resolve(folder);
        pathdiff::diff_paths(&folder, &self.real_out_dir).unwrap_or(folder)
    }

    fn add_named_file(&mut self, path: &Path, found: Option<Metadata>) {
        let folder = folder_of(path);
        let way = match self.latest_folder.take() {
            Some((latest, way)) if latest == folder => way,
            _ => self.way_to(folder),
        };
        let name = Name::new(&way.join(path.file_name().unwrap_or_default()));
        self.latest_folder = Some((folder.into(), way));

        self.add(Place::new(path.into(), name, found), &output_name(path));
    }

    fn add_folder(&mut self, root: &Path) -> Result<()> {
        let found = walk::inputs_below(root, self.include, self.out_dir);
        if found.inputs.is_empty() && found.unreadable.is_empty() {
            let folder = printable(root);
            return Err(match found.others.count() {
                0 => Error::NoFiles(folder),
                _ => Error::NoInputs {
                    folder,
                    names: self.include.to_string(),
                    others: found.others,
                },
            });
        }

        let way = self.way_to(root);
        self.paired.tasks.reserve(found.inputs.len());
        for path in found.inputs {
            let below = path
                .strip_prefix(root)
                .expect("a walk stays below its root");
            let name = Name::new(&way.join(below));
            let answer = below.with_file_name(output_name(below));
            let metadata = fs::metadata(&path).ok();
            self.add(Place::new(path, name, metadata), &answer);
        }

        self.paired.ignored.extend(found.others);
        for (folder, cause) in found.unreadable {
            let error = FileError::new(&folder, "read the folder", cause);
            self.paired.unreadable.push((folder, error));
        }
        Ok(())
    }

    /// `answer` starts at the output folder.
    fn add(&mut self, input: Place, answer: &Path) {
        let path = self.out_dir.join(answer);
        let found = self.claims.add(&path);
        let output = Place::new(path, Name::new(answer), found);
        self.paired.tasks.push(Task::new(input, output));
    }
}
