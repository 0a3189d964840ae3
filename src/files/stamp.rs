//! Which file a name leads to, and what state it is in, as far as that shows without reading it.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// Nanoseconds since 1970. It wraps around every 584 years, which does no harm to a comparison.
type Time = i64;

const SECOND: Time = 1_000_000_000;
/// The clock that dates files moves in steps: up to 10 ms on Linux, and 16 ms on Windows.
const FINE_STEP: Time = 20_000_000;
/// A file system that keeps only whole seconds may, like FAT, keep only even ones.
const COARSE_STEP: Time = 2 * SECOND + FINE_STEP;

/// A regular file's identity and state. Two equal stamps mean the same contents, provided that the
/// first was [settled](Self::time_to_settle) when it was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "cli", serde(from = "Stored", into = "Stored"))]
pub(crate) struct Stamp {
    identity: Identity,
    bytes: u64,
    /// When it was last written to. A writer can put this back.
    modified: Time,
    /// When its status last changed. Nobody can put this back, but a rename moves it too.
    changed: Time,
}

/// Tells a file from every other, whatever names it goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    device: u64,
    inode: u64,
}

impl Stamp {
    /// None for anything but a regular file.
    pub(super) fn of(file: &File, metadata: &Metadata) -> io::Result<Option<Self>> {
        if !metadata.is_file() {
            return Ok(None);
        }
        system::of_open_file(file, metadata).map(Some)
    }

    /// None unless `file` is a regular file that can be looked at.
    pub(crate) fn of_file(file: &File) -> Option<Self> {
        Self::of(file, &file.metadata().ok()?).ok()?
    }

    /// None unless `path` leads to a regular file that can be looked at.
    pub(crate) fn at(path: &Path) -> Option<Self> {
        Self::found(path, &fs::metadata(path).ok()?)
    }

    /// As `at`, for a caller that has asked for the metadata already.
    pub(crate) fn found(path: &Path, metadata: &Metadata) -> Option<Self> {
        if !metadata.is_file() {
            return None;
        }
        system::of_named_file(path, metadata).ok()
    }

    pub(crate) fn identity(&self) -> Identity {
        self.identity
    }

    pub(super) fn device(&self) -> u64 {
        self.identity.device
    }

    /// Enough to tell two files of one folder apart.
    pub(crate) fn inode(&self) -> u64 {
        self.identity.inode
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Whether the size or the modification time shows a write since `earlier`.
    pub(super) fn shows_write_since(&self, earlier: &Self) -> bool {
        self.bytes != earlier.bytes || self.modified != earlier.modified
    }

    /// Whether one rename can have made both this stamp out of `earlier` and the latest change to
    /// `folder`. A later change to the folder hides the answer, so it counts as yes.
    #[cfg(target_os = "linux")]
    pub(super) fn may_be_renamed_into(&self, folder: &Metadata, earlier: &Self) -> bool {
        let earliest = earlier
            .changed
            .max(self.changed.saturating_sub(self.clock_step()));
        system::stamp(folder).changed >= earliest
    }

    /// How long it is until a write is sure to get a later date than this stamp has. Until then, a
    /// write may leave the stamp as it is. A date far in the future is no likelier to recur than
    /// one in the past.
    pub(crate) fn time_to_settle(&self) -> Duration {
        let age = time_of(SystemTime::now()).wrapping_sub(self.changed);
        let step = self.clock_step();
        if age.saturating_abs() >= step {
            return Duration::ZERO;
        }
        Duration::from_nanos((step - age) as u64)
    }

    fn clock_step(&self) -> Time {
        if self.changed % SECOND == 0 {
            COARSE_STEP
        } else {
            FINE_STEP
        }
    }
}

/// Waits until any write to one of these files is sure to change its stamp.
pub(crate) fn wait_until_settled(stamps: impl Iterator<Item = Stamp>) {
    let longest = stamps.map(|stamp| stamp.time_to_settle()).max();
    std::thread::sleep(longest.unwrap_or_default());
}

fn time_of(time: SystemTime) -> Time {
    match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as Time,
        Err(before) => (before.duration().as_nanos() as Time).wrapping_neg(),
    }
}

/// A stamp as the batch log spells it: device, inode, bytes, modified, changed.
type Stored = (u64, u64, u64, Time, Time);

impl From<Stored> for Stamp {
    fn from((device, inode, bytes, modified, changed): Stored) -> Self {
        Self {
            identity: Identity { device, inode },
            bytes,
            modified,
            changed,
        }
    }
}

impl From<Stamp> for Stored {
    fn from(stamp: Stamp) -> Self {
        let Identity { device, inode } = stamp.identity;
        (device, inode, stamp.bytes, stamp.modified, stamp.changed)
    }
}

#[cfg(unix)]
mod system {
    use super::{Identity, Stamp, Time, SECOND};
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;

    pub(super) fn of_open_file(_file: &File, metadata: &Metadata) -> io::Result<Stamp> {
        Ok(stamp(metadata))
    }

    pub(super) fn of_named_file(_path: &Path, metadata: &Metadata) -> io::Result<Stamp> {
        Ok(stamp(metadata))
    }

    pub(super) fn stamp(metadata: &Metadata) -> Stamp {
        let time =
            |seconds: Time, nanoseconds| seconds.wrapping_mul(SECOND).wrapping_add(nanoseconds);
        Stamp {
            identity: Identity {
                device: metadata.dev(),
                inode: metadata.ino(),
            },
            bytes: metadata.len(),
            modified: time(metadata.mtime(), metadata.mtime_nsec()),
            changed: time(metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

/// Windows tells a file's identity, and when its status changed, only through a handle.
#[cfg(windows)]
mod system {
    use super::{Identity, Stamp, Time, SECOND};
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::windows::fs::OpenOptionsExt;
    use std::os::windows::io::AsRawHandle;
    use std::path::Path;
    use windows_sys::Win32::Storage::FileSystem::{
        FileBasicInfo, GetFileInformationByHandleEx, FILE_BASIC_INFO, FILE_READ_ATTRIBUTES,
    };

    /// Windows counts from 1601, in steps of 100 ns.
    const TICK: Time = 100;
    const TICKS_BEFORE_1970: Time = 11_644_473_600 * (SECOND / TICK);

    pub(super) fn of_open_file(file: &File, metadata: &Metadata) -> io::Result<Stamp> {
        let information = winapi_util::file::information(file)?;
        let identity = Identity {
            device: information.volume_serial_number(),
            inode: information.file_index(),
        };

        let times = times(file)?;
        let time = |ticks: Time| ticks.wrapping_sub(TICKS_BEFORE_1970).wrapping_mul(TICK);
        // FAT keeps no time of a change of status, and gives 0.
        let changed = if times.ChangeTime == 0 {
            times.LastWriteTime
        } else {
            times.ChangeTime
        };
        let modified = time(times.LastWriteTime);
        Ok(Stamp {
            identity,
            bytes: metadata.len(),
            modified,
            changed: time(changed),
        })
    }

    pub(super) fn of_named_file(path: &Path, metadata: &Metadata) -> io::Result<Stamp> {
        let file = File::options()
            .access_mode(FILE_READ_ATTRIBUTES)
            .open(path)?;
        of_open_file(&file, metadata)
    }

    fn times(file: &File) -> io::Result<FILE_BASIC_INFO> {
        let mut times = FILE_BASIC_INFO::default();
        let place = (&raw mut times).cast();
        let size = size_of::<FILE_BASIC_INFO>() as u32;

        // SAFETY: the handle is open, and the call writes only the structure that it is told of.
        match unsafe {
            GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, place, size)
        } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(times),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed_at(changed: Time) -> Stamp {
        Stamp::from((1, 2, 3, 0, changed))
    }

    #[test]
    fn only_a_stamp_from_about_now_has_to_settle() {
        let now = time_of(SystemTime::now());
        for hours in [-1, 1] {
            assert_eq!(
                changed_at(now + hours * 3600 * SECOND).time_to_settle(),
                Duration::ZERO
            );
        }

        let next_second = (now / SECOND + 1) * SECOND;
        let waiting = changed_at(next_second).time_to_settle();
        let end = time_of(SystemTime::now() + waiting);
        assert!(end >= next_second + 2 * SECOND);
    }

    #[test]
    fn a_settled_stamp_shows_a_write_whose_time_was_put_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let save = |text| {
            fs::write(&path, text).unwrap();
            let file = File::options().write(true).open(&path).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
            Stamp::at(&path).unwrap()
        };

        let before = save("old");
        wait_until_settled([before].into_iter());
        assert_eq!(Stamp::at(&path), Some(before));

        let after = save("new");
        assert!(after != before && !after.shows_write_since(&before));
        assert_eq!(Stamp::at(folder.path()), None);
    }
}
