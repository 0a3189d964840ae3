//! Copying a draft into a file that may be written to, but not replaced.

use crate::files::scratch::uninterrupted;
use crate::files::stamp::{self, Stamp};
use crate::files::{late_errors, lock};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

/// Returns the file at `target`.
pub(super) fn copy(draft: &File, target: &Path) -> io::Result<File> {
    let old = open_to_copy_over(target)?;
    uninterrupted(|| copy_over(draft, &old))?;
    Ok(old)
}

/// The file stays locked until it is closed, so that two answers are never mixed in it.
fn open_to_copy_over(target: &Path) -> io::Result<File> {
    let old = File::options().write(true).open(target)?;
    if name_count(&old)? > 1 {
        let cause = "it cannot be replaced, and writing into it would change its hard links too";
        return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
    }

    lock::take_turn(&old, File::try_lock);
    // Whoever had the last turn may have recorded its stamp, which must not fit this answer too.
    stamp::wait_until_settled(Stamp::of_file(&old).into_iter());
    Ok(old)
}

#[cfg(unix)]
fn name_count(file: &File) -> io::Result<u64> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?))
}

#[cfg(windows)]
fn name_count(file: &File) -> io::Result<u64> {
    Ok(winapi_util::file::information(file)?.number_of_links())
}

/// What goes past the old end is written first, so that a full disk still leaves the old contents.
fn copy_over(draft: &File, old: &File) -> io::Result<()> {
    let new_end = draft.metadata()?.len();
    let old_end = old.metadata()?.len();

    if let Err(error) = copy_range(draft, old, old_end..new_end.max(old_end)) {
        old.set_len(old_end)?;
        return Err(error);
    }

    copy_range(draft, old, 0..old_end)?;
    old.set_len(new_end)
}

fn copy_range(mut from: &File, mut to: &File, range: Range<u64>) -> io::Result<()> {
    from.seek(SeekFrom::Start(range.start))?;
    to.seek(SeekFrom::Start(range.start))?;
    io::copy(&mut from.take(range.end - range.start), &mut to)?;
    late_errors::check(to)
}
