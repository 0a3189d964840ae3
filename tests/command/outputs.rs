//! What `-o` does to whatever is there.

use crate::support::workload;
use crate::{has_unnamed_drafts, signal, Desk, Ran};
use foxen::Puzzle::Ball;
use rustix::process::Signal;
use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{chown, symlink, FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

const GOOD: &str = "1\nRock\n";

#[test]
fn an_output_is_replaced_only_on_success_and_keeps_its_permissions() {
    let desk = Desk::new();
    desk.write("out", "old").write("a.in", GOOD);
    fs::set_permissions(desk.path("out"), Permissions::from_mode(0o640)).unwrap();
    desk.pipe("fox -o out a.in -", "2\nRock\n")
        .assert_fails(1, "expected 2 rows");
    assert_eq!(desk.read("out"), "old");
    assert_eq!(desk.list(""), ["a.in", "out"]);
    assert_eq!(desk.run("fox -o out a.in a.in"), Ran::success(""));
    assert_eq!(desk.read("out"), "Paper\nPaper\n");
    assert_eq!(
        fs::metadata(desk.path("out")).unwrap().permissions().mode() & 0o777,
        0o640
    );
    desk.run("fox -o nowhere/out a.in")
        .assert_fails(4, "nowhere/out: cannot write");
    desk.run("fox --out-dir out a.in")
        .assert_fails(4, "out: cannot create the folder");
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("out", "old")
        .write("a.in", workload(Ball, "random", 9000));
    let mut limited = Command::new("sh");
    limited
        .args([
            "-c",
            "ulimit -f 8; exec \"$0\" ball a.in -o out",
            crate::FOXEN,
        ])
        .current_dir(desk.path(""));
    assert_eq!(limited.output().unwrap().status.code(), Some(4));
    assert_eq!(desk.read("out"), "old");
    assert_eq!(desk.list("").len(), 2);
}

#[test]
fn links_are_followed_and_streams_are_written_to() {
    let desk = Desk::new();
    desk.write("a.in", GOOD).write("deep/other", "");
    symlink("target", desk.path("deep/link")).unwrap();
    for _ in ["dangling", "existing"] {
        assert_eq!(desk.run("fox a.in -o deep/link"), Ran::success(""));
        assert!(desk.path("deep/link").is_symlink() && desk.read("deep/target") == "Paper\n");
    }

    assert_eq!(desk.shell("mkfifo fifo").code, 0);
    let child = desk.spawn("fox a.in -o fifo");
    assert_eq!(desk.read("fifo"), "Paper\n");
    assert_eq!(Ran::of(child).code, 0);
    let fifo = fs::metadata(desk.path("fifo")).unwrap();
    assert!(fifo.file_type().is_fifo());

    let log = File::options()
        .append(true)
        .open(desk.path("deep/target"))
        .unwrap();
    let ran = Ran::of_command(desk.command("fox a.in -o /dev/stdout").stdout(log));
    assert_eq!(ran.code, 0);
    assert_eq!(desk.read("deep/target"), "Paper\nPaper\n");
}

#[test]
fn a_signal_leaves_the_old_file_whole() {
    for ending in [Signal::TERM, Signal::INT, Signal::KILL] {
        let desk = Desk::new();
        desk.write("out", "old");
        let mut child = desk.spawn("fox -o out");
        let mut stdin = child.stdin.take().unwrap();
        // More than a pipe holds, so some of it has been answered.
        stdin
            .write_all(format!("999999\n{}", "Rock\n".repeat(400_000)).as_bytes())
            .unwrap();
        signal(&child, ending);
        // A background job inherits Ctrl-C as ignored, so the input ends too.
        if ending == Signal::INT {
            std::thread::sleep(std::time::Duration::from_millis(200));
            drop(stdin);
        }
        assert!(!child.wait().unwrap().success());
        assert_eq!(desk.read("out"), "old");

        let may_leave_draft = ending == Signal::KILL && !has_unnamed_drafts(&desk);
        assert!(may_leave_draft || desk.list("") == ["out"]);
    }
}

#[test]
fn a_descriptor_is_written_as_the_shell_opened_it() {
    let desk = Desk::new();
    desk.write("a.in", GOOD);
    symlink("/dev/fd/3", desk.path("link")).unwrap();
    for line in [
        "echo old >log; \"$0\" fox a.in -o /dev/fd/3 3>>log; echo new >>log",
        "echo old >log; \"$0\" fox a.in -o /dev/stderr 2>>log; echo new >>log",
        "{ echo old >&3; \"$0\" fox a.in -o link; echo new >&3; } 3>log",
    ] {
        assert_eq!(desk.shell(line), Ran::success(""));
        assert_eq!(desk.read("log"), "old\nPaper\nnew\n");
    }
    desk.run("fox a.in -o /dev/fd/99")
        .assert_fails(4, "/dev/fd/99: cannot write");
    desk.shell("\"$0\" fox a.in -o /dev/fd/3 3>>a.in")
        .assert_fails(2, "is also an input");
}

#[test]
fn a_name_that_promises_compression_gets_a_warning() {
    let desk = Desk::new();
    desk.pipe("fox -o a.out.gz", GOOD)
        .assert_fails(0, "a.out.gz: warning: this is plain text");
    assert_eq!(desk.read("a.out.gz"), "Paper\n");
    assert_eq!(desk.pipe("fox -q -o a.XZ", GOOD), Ran::success(""));
}

/// Runs foxen without root's powers.
fn unprivileged(desk: &Desk, output: &str, input: &str) -> Ran {
    // Its own folder may be closed to others. A copy made here could be busy in a forked thread.
    assert_eq!(desk.shell("cp \"$0\" foxen").code, 0);
    fs::set_permissions(desk.path(""), Permissions::from_mode(0o777)).unwrap();
    let mut command = Command::new(desk.path("foxen"));
    if rustix::process::geteuid().is_root() {
        command.uid(4321).gid(4321);
    }
    command
        .args(["fox", "-o", output])
        .current_dir(desk.path(""))
        .env("TMPDIR", desk.path(""));
    crate::feed(
        command.stdin(Stdio::piped()).stderr(Stdio::piped()),
        input.as_bytes(),
    )
}

#[test]
fn a_file_that_may_be_written_and_not_replaced_is_copied_into() {
    // Only root's run has another user's file in the sticky folder.
    for (mode, old) in [
        (0o555, "old"),
        (0o555, "longer than the answer"),
        (0o1777, "old"),
    ] {
        let desk = Desk::new();
        desk.write("shut/out", old);
        let set_mode =
            |name, mode| fs::set_permissions(desk.path(name), Permissions::from_mode(mode));
        set_mode("shut/out", 0o666).unwrap();
        set_mode("shut", mode).unwrap();

        let failed = unprivileged(&desk, "shut/out", "2\nRock\n");
        let after_failure = desk.read("shut/out");
        let solved = unprivileged(&desk, "shut/out", GOOD);
        let after_success = desk.read("shut/out");
        let names = desk.list("shut");
        let created = unprivileged(&desk, "shut/new", GOOD);

        // The folder is opened first, so that it can be removed even if an assertion fails.
        set_mode("shut", 0o755).unwrap();
        assert_eq!(failed.code, 1);
        assert_eq!(after_failure, old);
        assert_eq!(solved.code, 0);
        assert_eq!(after_success, "Paper\n");
        assert_eq!(names, ["out"]);
        if mode == 0o555 {
            created.assert_fails(4, "shut/new: cannot write: the folder shut is not writable");
        }
    }
}

/// A desk with `shut/out`, which may be written to and not replaced, until `work` is done.
fn with_shut_folder(work: impl FnOnce(&Desk)) {
    let desk = Desk::new();
    desk.write("shut/out", "old");
    assert_eq!(desk.shell("chmod 666 shut/out && chmod 555 shut").code, 0);
    work(&desk);
    assert_eq!(desk.shell("chmod 755 shut").code, 0);
}

#[test]
fn a_file_with_other_names_is_not_copied_into() {
    with_shut_folder(|desk| {
        fs::hard_link(desk.path("shut/out"), desk.path("twin")).unwrap();
        unprivileged(desk, "shut/out", GOOD).assert_fails(4, "would change its hard links");
        assert_eq!(desk.read("twin"), "old");
    });
}

#[test]
fn a_copy_waits_for_one_that_is_under_way() {
    with_shut_folder(|desk| {
        let rival = fs::File::options()
            .write(true)
            .open(desk.path("shut/out"))
            .unwrap();
        rival.lock().unwrap();
        std::thread::scope(|scope| {
            let waiting = scope.spawn(|| unprivileged(desk, "shut/out", GOOD));
            for _ in 0..50 {
                desk.write("shut/out", "the rival's answer");
                std::thread::sleep(std::time::Duration::from_millis(20));
            }
            rival.unlock().unwrap();
            assert_eq!(waiting.join().unwrap().code, 0);
        });
        assert_eq!(desk.read("shut/out"), "Paper\n");
    });
}

#[test]
fn a_mount_point_is_copied_into_and_outlasts_a_full_disk() {
    let desk = Desk::new();
    desk.write("small.in", GOOD)
        .write("large.in", workload(Ball, "random", 9000));
    desk.write("out", "").write("disk/.keep", "");
    let mounted = |line: &str| {
        let mounts = "mount -t tmpfs -o size=64k none disk && echo old >disk/file && mount --bind disk/file out";
        desk.shell(&format!("unshare -rm sh -c '{mounts} && {line}' \"$0\""))
    };
    if mounted("true").code != 0 {
        return eprintln!("skipped: this user can make no mounts of its own");
    }
    assert_eq!(
        mounted("\"$0\" fox small.in -o out && cat disk/file"),
        Ran::success("Paper\n")
    );
    let full = mounted("\"$0\" ball large.in -o out; echo $?; cat disk/file");
    assert!(
        full.stdout == "4\nold\n" && full.stderr.contains("out: cannot write"),
        "{full:?}"
    );
    assert_eq!(desk.list(""), ["disk", "large.in", "out", "small.in"]);
}

/// Linux's form of `user::rw-,user:ID:rw-,group::---,mask::rw-,other::---`.
#[cfg(target_os = "linux")]
fn acl_that_names_this_user() -> Vec<u8> {
    const VERSION: u32 = 2;
    const OWNER: u16 = 0x01;
    const NAMED_USER: u16 = 0x02;
    const GROUP: u16 = 0x04;
    const MASK: u16 = 0x10;
    const OTHER: u16 = 0x20;
    const READ_WRITE: u16 = 6;
    const NO_ID: u32 = u32::MAX;

    let mut acl = VERSION.to_le_bytes().to_vec();
    let mut add_entry = |tag: u16, rights: u16, id: u32| {
        acl.extend(tag.to_le_bytes());
        acl.extend(rights.to_le_bytes());
        acl.extend(id.to_le_bytes());
    };
    add_entry(OWNER, READ_WRITE, NO_ID);
    add_entry(NAMED_USER, READ_WRITE, rustix::process::geteuid().as_raw());
    add_entry(GROUP, 0, NO_ID);
    add_entry(MASK, READ_WRITE, NO_ID);
    add_entry(OTHER, 0, NO_ID);
    acl
}

#[test]
#[cfg(target_os = "linux")]
fn a_replaced_file_keeps_its_acl_and_gains_none() {
    use rustix::fs::{getxattr, setxattr, XattrFlags};
    let desk = Desk::new();
    desk.write("with", "old").write("without", "old");
    let acl = acl_that_names_this_user();
    let set = |name, kind| setxattr(desk.path(name), kind, &acl, XattrFlags::empty());
    if set("with", "system.posix_acl_access").is_err() {
        return eprintln!("skipped: this file system has no ACLs");
    }
    let after_replacing = |name| {
        let inode = || fs::metadata(desk.path(name)).unwrap().ino();
        let before = inode();
        assert_eq!(desk.pipe(&format!("fox -o {name}"), GOOD).code, 0);
        assert_ne!(inode(), before);

        let mut found = [0; 99];
        let length = getxattr(desk.path(name), "system.posix_acl_access", &mut found);
        length.ok().map(|length| found[..length].to_vec())
    };
    assert_eq!(after_replacing("with").as_ref(), Some(&acl));
    set("", "system.posix_acl_default").unwrap();
    assert_eq!(after_replacing("without"), None);
}

#[test]
fn a_replaced_file_keeps_its_owner_or_loses_its_setuid_bit() {
    let desk = Desk::new();
    let out = desk.write("out", "old").path("out");
    if chown(&out, Some(1234), Some(1235)).is_err() {
        return eprintln!("skipped: only root can give a file away");
    }
    let state = || {
        fs::metadata(&out)
            .map(|it| (it.uid(), it.gid(), it.mode() & 0o7777))
            .unwrap()
    };
    for mode in [0o600, 0o6777] {
        fs::set_permissions(&out, Permissions::from_mode(mode)).unwrap();
        assert_eq!(desk.pipe("fox -o out", GOOD).code, 0);
        assert_eq!(state(), (1234, 1235, mode));
    }
    assert_eq!(unprivileged(&desk, "out", GOOD).code, 0);
    assert_eq!(state(), (4321, 4321, 0o777));
}
