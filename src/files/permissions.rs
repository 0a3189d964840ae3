//! Who may use a file stays the same when a new one takes its place.

use std::fs::{File, Metadata};
use std::io;

/// Gives `file` the old one's permissions, and its owner and group as far as that is allowed.
#[cfg(unix)]
pub(super) fn take_after(file: &File, _old_file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{fchown, MetadataExt, PermissionsExt};
    const SET_USER: u32 = 0o4000;
    const SET_GROUP: u32 = 0o2000;
    let set_mode = |mode| file.set_permissions(PermissionsExt::from_mode(mode));
    let plain = old.mode() & !(SET_USER | SET_GROUP);
    set_mode(plain)?;
    #[cfg(target_os = "linux")]
    copy_acl(_old_file, file)?;
    let user = fchown(file, Some(old.uid()), None).map_or(0, |()| SET_USER);
    let group = fchown(file, None, Some(old.gid())).map_or(0, |()| SET_GROUP);
    // Last, since a change of owner clears these bits.
    match old.mode() & (user | group) {
        0 => Ok(()),
        kept => set_mode(plain | kept),
    }
}

#[cfg(not(unix))]
pub(super) fn take_after(file: &File, _old_file: &File, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

#[cfg(target_os = "linux")]
fn copy_acl(old: &File, new: &File) -> rustix::io::Result<()> {
    use rustix::fs::{fgetxattr, fremovexattr, fsetxattr, XattrFlags};
    use rustix::io::Errno;
    const ACL: &str = "system.posix_acl_access";
    // Room for 500 entries. A longer list fails, and the answer is then copied into the old file.
    let mut acl = [0; 4096];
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
