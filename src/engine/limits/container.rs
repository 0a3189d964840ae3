//! The memory limit of a Linux control group, which is what a container or a systemd unit has.
//!
//! A group is bound by the limits of all the groups above it. In a container, the top of what is
//! mounted may be the container's own group, and the process's path may then lead nowhere below it.

use std::fs;
use std::path::Path;

/// Where one version of control groups keeps its limits.
struct Layout {
    mount: &'static str,
    /// The file, in each group's folder, that holds its limit.
    limit_file: &'static str,
}

const VERSION_2: Layout = Layout {
    mount: "sys/fs/cgroup",
    limit_file: "memory.max",
};
const VERSION_1: Layout = Layout {
    mount: "sys/fs/cgroup/memory",
    limit_file: "memory.limit_in_bytes",
};

/// Version 1 spells "no limit" as a number near 2^63.
const MAX_REAL_LIMIT: u64 = 1 << 62;

/// The lowest limit on this process, in the file system that starts at `root`.
pub(super) fn memory_limit(root: &Path) -> Option<u64> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    groups.lines().filter_map(|line| limit_of(root, line)).min()
}

/// `line` is a number, the controllers and the path of a group, with colons between them.
fn limit_of(root: &Path, line: &str) -> Option<u64> {
    let (_, rest) = line.split_once(':')?;
    let (controllers, path) = rest.split_once(":/")?;
    let layout = match controllers {
        "" => VERSION_2,
        _ if controllers.split(',').any(|name| name == "memory") => VERSION_1,
        _ => return None,
    };

    let mount = root.join(layout.mount);
    let limit_in = |group: &Path| read_limit(&mount.join(group).join(layout.limit_file));
    Path::new(path).ancestors().filter_map(limit_in).min()
}

fn read_limit(file: &Path) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let bytes = text.trim().parse().ok()?;
    (bytes < MAX_REAL_LIMIT).then_some(bytes)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// The limit of a process in `groups`, where these files stand below `sys/fs/cgroup`.
    fn limit(groups: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("proc/self/cgroup", groups);
        for (name, text) in files {
            write(&format!("sys/fs/cgroup/{name}"), text);
        }
        memory_limit(root.path())
    }

    #[test]
    fn the_lowest_limit_from_the_group_upwards_holds() {
        let files = [
            ("a/memory.max", "900\n"),
            ("a/b:c/memory.max", "500\n"),
            ("a/b:c/d/memory.max", "max\n"),
            ("a/other/memory.max", "100\n"),
        ];
        assert_eq!(limit("0::/a/b:c/d\n", &files), Some(500));
        assert_eq!(limit("0::/a\n", &files), Some(900));
        assert_eq!(limit("0::/\n", &files), None);
    }

    #[test]
    fn a_container_finds_its_own_group_at_the_top() {
        assert_eq!(limit("0::/\n", &[("memory.max", "700\n")]), Some(700));

        let groups = "5:pids:/docker/1\n4:cpu,memory:/docker/1\n0::/\n";
        let file = "memory/memory.limit_in_bytes";
        assert_eq!(limit(groups, &[(file, "700\n")]), Some(700));
        assert_eq!(limit(groups, &[(file, "9223372036854771712\n")]), None);
    }
}
