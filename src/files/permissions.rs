//! Copies a file's permissions and owner to the file that replaces it.

use std::fs::{File, Metadata};
use std::io;

/// Gives `new` the old file's permissions, and its owner and group as far as that is allowed.
#[cfg(unix)]
pub(super) fn copy(_old_file: &File, old: &Metadata, new: &File) -> io::Result<()> {
    use std::fs::Permissions;
    use std::os::unix::fs::{fchown, MetadataExt, PermissionsExt};

    const SET_USER_ID: u32 = 0o4000;
    const SET_GROUP_ID: u32 = 0o2000;

    let plain_mode = old.mode() & !(SET_USER_ID | SET_GROUP_ID);
    new.set_permissions(Permissions::from_mode(plain_mode))?;
    #[cfg(target_os = "linux")]
    copy_acl(_old_file, new)?;

    // Each of the two bits is kept only if the owner or group that it refers to is kept.
    let mut mode = plain_mode;
    if fchown(new, Some(old.uid()), None).is_ok() {
        mode |= old.mode() & SET_USER_ID;
    }
    if fchown(new, None, Some(old.gid())).is_ok() {
        mode |= old.mode() & SET_GROUP_ID;
    }

    // They are set last, since a change of owner clears them.
    if mode != plain_mode {
        new.set_permissions(Permissions::from_mode(mode))?;
    }
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn copy(_old_file: &File, old: &Metadata, new: &File) -> io::Result<()> {
    new.set_permissions(old.permissions())
}

#[cfg(target_os = "linux")]
fn copy_acl(old: &File, new: &File) -> rustix::io::Result<()> {
    use rustix::fs::{fgetxattr, fremovexattr, fsetxattr, XattrFlags};
    use rustix::io::Errno;

    const ACL: &str = "system.posix_acl_access";
    /// This holds 500 entries. A longer list fails, and the answer is then copied into the old file.
    const MAX_ACL_BYTES: usize = 4096;

    let mut acl = [0; MAX_ACL_BYTES];
    match fgetxattr(old, ACL, &mut acl) {
        Ok(length) => fsetxattr(new, ACL, &acl[..length], XattrFlags::empty()),
        // The new file may have inherited one from its folder.
        Err(Errno::NODATA) => match fremovexattr(new, ACL) {
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
            removed => removed,
        },
        Err(Errno::NOTSUP) => Ok(()),
        Err(error) => Err(error),
    }
}
