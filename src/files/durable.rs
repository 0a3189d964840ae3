//! Getting files onto the disk, so that they outlast a power cut.

use super::links::folder_of;
use super::stamp::Stamp;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

/// Syncing a whole file system waits for the disk once, but also for other programs' files. For up
/// to this many files, a wait for each is the safer bet.
const MAX_SYNCED_SINGLY: usize = 8;

pub(crate) enum Synced {
    Yes,
    /// The file could not be opened to ask.
    Unknown,
    /// What was written to it may be lost.
    Failed(io::Error),
}

/// Syncs the contents and the names of `files`, and says how that went for each in turn.
pub(crate) fn sync_all(files: &[(&Path, Stamp)]) -> Vec<Synced> {
    let mut is_device_synced = HashMap::new();
    let mut folders = HashSet::new();
    let mut outcomes = Vec::with_capacity(files.len());

    for &(path, stamp) in files {
        // The first file on each device syncs the whole device, if that is worth it.
        let is_synced = is_device_synced
            .entry(stamp.device())
            .or_insert_with(|| files.len() > MAX_SYNCED_SINGLY && sync_file_system(path));

        if *is_synced {
            outcomes.push(Synced::Yes);
        } else {
            outcomes.push(sync_named(path));
            folders.insert(folder_of(path));
        }
    }

    // Not every system can sync a folder. A name that is lost only has its file solved again.
    for folder in folders {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    outcomes
}

fn sync_named(path: &Path) -> Synced {
    // Windows syncs only a file that is open for writing.
    let Ok(file) = File::options().read(true).write(cfg!(windows)).open(path) else {
        return Synced::Unknown;
    };
    match sync(&file) {
        Ok(()) => Synced::Yes,
        Err(error) => Synced::Failed(error),
    }
}

/// Succeeds too on a file system that has no such thing as a sync.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    use ErrorKind::{InvalidInput, Unsupported};

    match file.sync_all() {
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported) => Ok(()),
        outcome => outcome,
    }
}

/// Whether all of the file system that holds `path` is now on the disk. A failure does not say
/// which file it was about, so each must then be asked.
#[cfg(target_os = "linux")]
fn sync_file_system(path: &Path) -> bool {
    use rustix::fs::{fstatfs, syncfs, FsWord};

    /// FUSE reports success for this call without passing it on.
    const FUSE: FsWord = 0x6573_5546;

    let Ok(file) = File::open(path) else {
        return false;
    };
    fstatfs(&file).is_ok_and(|system| system.f_type != FUSE) && syncfs(&file).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn sync_file_system(_path: &Path) -> bool {
    false
}
