//! Drafts where a file must have a name: on NFS, and on every system but Linux.

use crate::{eventually, signal, Desk, Ran};
use rustix::process::Signal;
use std::io::Write;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Child;

/// Has the kernel refuse `O_TMPFILE` to this process with `errno`.
#[cfg(target_os = "linux")]
fn refuse_unnamed_files(errno: i32) -> std::io::Result<()> {
    use libc::{sock_filter, BPF_ABS, BPF_JEQ, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W};

    // The call that rustix opens with, and which of its arguments holds the flags.
    #[cfg(target_arch = "x86_64")]
    let (call, flags_index) = (libc::SYS_open, 1);
    #[cfg(not(target_arch = "x86_64"))]
    let (call, flags_index) = (libc::SYS_openat, 2);
    // The filter sees the call's number at offset 0, and arguments of 8 bytes from offset 16 on.
    let flags_offset = 16 + 8 * flags_index;
    let tmpfile_flag = (libc::O_TMPFILE & !libc::O_DIRECTORY) as u32;

    let step = |code: u32, k, skipped_if_not| sock_filter {
        code: code as u16,
        jt: 0,
        jf: skipped_if_not,
        k,
    };
    let mut steps = [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JEQ, call as u32, 3),
        step(BPF_LD | BPF_W | BPF_ABS, flags_offset, 0),
        step(BPF_JMP | BPF_JSET, tmpfile_flag, 1),
        step(BPF_RET, libc::SECCOMP_RET_ERRNO | errno as u32, 0),
        step(BPF_RET, libc::SECCOMP_RET_ALLOW, 0),
    ];
    let filter = libc::sock_fprog {
        len: steps.len() as u16,
        filter: steps.as_mut_ptr(),
    };

    rustix::thread::set_no_new_privs(true)?;
    let mode = libc::SECCOMP_MODE_FILTER;
    // SAFETY: the kernel copies the filter, which outlives the call.
    match unsafe { libc::prctl(libc::PR_SET_SECCOMP, mode, &raw const filter) } {
        0 => Ok(()),
        _ => Err(std::io::Error::last_os_error()),
    }
}

/// fox, waiting for its input, with a named draft of `out`.
fn drafting(desk: &Desk) -> Child {
    let mut command = desk.write("out", "old").command("fox -o out");
    // SAFETY: between the fork and the exec, this makes system calls and nothing else.
    unsafe {
        command.pre_exec(|| {
            // Tests that run in the background or under nohup inherit these as ignored.
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            #[cfg(target_os = "linux")]
            refuse_unnamed_files(libc::EOPNOTSUPP)?;
            Ok(())
        });
    }
    let child = command.spawn().unwrap();
    eventually(|| desk.list("")[0].starts_with(".foxen-"));
    child
}

#[test]
fn a_named_draft_is_removed_on_a_signal() {
    for ending in [Signal::INT, Signal::TERM, Signal::HUP] {
        let desk = Desk::new();
        let mut child = drafting(&desk);
        let _still_open = child.stdin.take();
        signal(&child, ending);
        assert_eq!(child.wait().unwrap().signal(), Some(ending.as_raw()));
        assert_eq!(desk.list(""), ["out"]);
        assert_eq!(desk.read("out"), "old");
    }
}

#[test]
fn a_named_draft_replaces_its_target_or_leaves_no_trace() {
    for (input, code, expected) in [("2\nRock\n", 1, "old"), ("1\nRock\n", 0, "Paper\n")] {
        let desk = Desk::new();
        let mut child = drafting(&desk);
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        assert_eq!(Ran::of(child).code, code);
        assert_eq!(desk.list(""), ["out"]);
        assert_eq!(desk.read("out"), expected);
    }
}

/// As when another worker makes the folder just after the first try.
#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_was_missing_a_moment_ago_gets_no_named_draft() {
    let desk = Desk::new();
    let mut command = desk.write("a.in", "1\nRock\n").command("fox a.in -o out");
    // SAFETY: between the fork and the exec, this makes system calls and nothing else.
    unsafe { command.pre_exec(|| refuse_unnamed_files(libc::ENOENT)) };
    Ran::of_command(&mut command).assert_fails(4, "out: cannot write");
    assert_eq!(desk.list(""), ["a.in"]);
}
