//! What `-o` does to whatever is there.

use crate::support::workload;
use crate::{has_unnamed_drafts, signal, Desk, Ran, FOXEN};
use foxen::internal::Puzzle::Ball;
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
    desk.pipe("fox -o out a.in -", "2\nRock\n").assert_fails(1, "expected 2 rows");
    assert_eq!(
        (desk.read("out"), desk.list("")),
        ("old".into(), vec!["a.in".into(), "out".into()])
    );
    assert_eq!(desk.run("fox -o out a.in a.in"), Ran::success(""));
    assert_eq!(desk.read("out"), "Paper\nPaper\n");
    assert_eq!(fs::metadata(desk.path("out")).unwrap().permissions().mode() & 0o777, 0o640);
    desk.run("fox -o nowhere/out a.in").assert_fails(4, "nowhere/out: cannot write");
    desk.run("fox --out-dir out a.in").assert_fails(4, "out: cannot create the folder");
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("out", "old").write("a.in", workload(Ball, "random", 9000));
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "ulimit -f 8; exec \"$0\" ball a.in -o out", crate::FOXEN])
        .current_dir(desk.path(""));
    assert_eq!(limited.output().unwrap().status.code(), Some(4));
    assert_eq!((desk.read("out"), desk.list("").len()), ("old".into(), 2));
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
    assert!(Command::new("mkfifo").arg(desk.path("fifo")).status().unwrap().success());
    let child = desk.command("fox a.in -o fifo").spawn().unwrap();
    assert_eq!((desk.read("fifo"), Ran::of(child).code), ("Paper\n".into(), 0));
    assert!(fs::metadata(desk.path("fifo")).unwrap().file_type().is_fifo());

    let log = File::options().append(true).open(desk.path("deep/target")).unwrap();
    assert_eq!(
        Ran::of(desk.command("fox a.in -o /dev/stdout").stdout(log).spawn().unwrap()).code,
        0
    );
    assert_eq!(desk.read("deep/target"), "Paper\nPaper\n");
}

#[test]
fn a_signal_leaves_the_old_file_whole() {
    for ending in [Signal::TERM, Signal::INT, Signal::KILL] {
        let desk = Desk::new();
        desk.write("out", "old");
        let mut child = desk.command("fox -o out").spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // More than a pipe holds, so some of it has been answered.
        stdin.write_all(format!("999999\n{}", "Rock\n".repeat(400_000)).as_bytes()).unwrap();
        signal(&child, ending);
        // A background job inherits Ctrl-C as ignored, so the input ends too.
        if ending == Signal::INT {
            std::thread::sleep(std::time::Duration::from_millis(200));
            drop(stdin);
        }
        assert!(!child.wait().unwrap().success());
        assert_eq!(desk.read("out"), "old");
        assert!(ending == Signal::KILL && !has_unnamed_drafts(&desk) || desk.list("") == ["out"]);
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
        assert_eq!(
            (desk.shell(line), desk.read("log")),
            (Ran::success(""), "old\nPaper\nnew\n".into())
        );
    }
    desk.run("fox a.in -o /dev/fd/99").assert_fails(4, "/dev/fd/99: cannot write");
    desk.shell("\"$0\" fox a.in -o /dev/fd/3 3>>a.in").assert_fails(2, "is also an input");
}

#[test]
fn a_name_that_promises_compression_gets_a_warning() {
    let desk = Desk::new();
    desk.pipe("fox -o a.out.gz", GOOD).assert_fails(0, "a.out.gz: warning: this is plain text");
    assert_eq!(desk.read("a.out.gz"), "Paper\n");
    assert_eq!(desk.pipe("fox -q -o a.XZ", GOOD), Ran::success(""));
}

/// Runs foxen without root's powers.
fn unprivileged(desk: &Desk, output: &str) -> Ran {
    // Its own folder may be closed to others. A copy made here could be busy in a forked thread.
    assert!(Command::new("cp").arg(FOXEN).arg(desk.path("foxen")).status().unwrap().success());
    fs::set_permissions(desk.path(""), Permissions::from_mode(0o777)).unwrap();
    let mut command = Command::new(desk.path("foxen"));
    if rustix::process::geteuid().is_root() {
        command.uid(4321).gid(4321);
    }
    command.args(["fox", "-o", output]).current_dir(desk.path(""));
    crate::feed(command.stdin(Stdio::piped()).stderr(Stdio::piped()), GOOD.as_bytes())
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let desk = Desk::new();
    desk.write("shut/out", "old");
    let set_mode = |name, mode| fs::set_permissions(desk.path(name), Permissions::from_mode(mode));
    set_mode("shut/out", 0o666).and(set_mode("shut", 0o555)).unwrap();
    let ran = unprivileged(&desk, "shut/out");
    set_mode("shut", 0o755).unwrap();
    ran.assert_fails(4, "shut/out: cannot write: the folder shut is not writable");
}

#[test]
fn a_replaced_file_keeps_its_owner_or_loses_its_setuid_bit() {
    let desk = Desk::new();
    let out = desk.write("out", "old").path("out");
    if chown(&out, Some(1234), Some(1235)).is_err() {
        return eprintln!("skipped: only root can give a file away");
    }
    let state = || fs::metadata(&out).map(|it| (it.uid(), it.gid(), it.mode() & 0o7777)).unwrap();
    for mode in [0o600, 0o6777] {
        fs::set_permissions(&out, Permissions::from_mode(mode)).unwrap();
        assert_eq!((desk.pipe("fox -o out", GOOD).code, state()), (0, (1234, 1235, mode)));
    }
    assert_eq!((unprivileged(&desk, "out").code, state()), (0, (4321, 4321, 0o777)));
}
