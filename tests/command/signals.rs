//! Signals where a launcher has changed what they do.

use crate::{feed, Desk};
use std::os::unix::process::CommandExt;

#[test]
fn a_source_is_built_under_an_ignored_sigchld() {
    let desk = Desk::new();
    desk.write("cases/a.in", "1\nRock\n");
    desk.write("a.rs", "fn main() { println!(\"Paper\"); }");

    let mut command = desk.command("judge fox --cases cases --time 60 --json a.rs");
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGCHLD, libc::SIG_IGN);
            Ok(())
        })
    };

    assert_eq!(feed(&mut command, b"").json()["cases"][0]["verdict"], "AC");
}

#[cfg(target_os = "linux")]
mod as_process_one {
    use super::*;
    use crate::{eventually, FOXEN};
    use rustix::process::{kill_process, Pid, Signal};
    use std::fs;
    use std::process::{Child, Command, Stdio};

    const IN_A_CONTAINER: [&str; 4] = ["--map-root-user", "--pid", "--fork", "--kill-child"];

    fn start(desk: &Desk, arguments: &str) -> Child {
        let mut command = Command::new("unshare");
        command
            .args(IN_A_CONTAINER)
            .arg(FOXEN)
            .args(shlex::split(arguments).unwrap());
        command
            .current_dir(desk.path(""))
            .env("TMPDIR", desk.path("tmp"));
        command.stdin(Stdio::piped()).stdout(Stdio::null());
        // SAFETY: `signal` may be called between fork and exec.
        unsafe {
            command.pre_exec(|| {
                // Tests that run in the background inherit it as ignored.
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        command.spawn().unwrap()
    }

    /// The child of `unshare`, once it is foxen and has taken SIGTERM, the last of its signals.
    fn listening_foxen(unshare: &Child) -> Option<Pid> {
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let mut statuses = processes.flat_map(|it| fs::read_to_string(it.path().join("status")));
        let status = statuses.find(|it| it.contains(&format!("\nPPid:\t{}\n", unshare.id())))?;
        let field = |name| {
            status
                .lines()
                .find_map(|line| line.strip_prefix(name))
                .unwrap()
        };

        let caught = u64::from_str_radix(field("SigCgt:\t"), 16).unwrap();
        let catches_sigterm = caught & (1 << (libc::SIGTERM - 1)) != 0;
        if field("Name:\t") != "foxen" || !catches_sigterm {
            return None;
        }
        Pid::from_raw(field("Pid:\t").parse().unwrap())
    }

    #[test]
    fn a_signal_cleans_up_and_gives_128_plus_its_number() {
        let trial = Command::new("unshare")
            .args(IN_A_CONTAINER)
            .arg("true")
            .output();
        if !trial.is_ok_and(|ran| ran.status.success()) {
            return eprintln!("skipped: this user can make no container of its own");
        }

        for arguments in [
            "fox",
            "ball -o out",
            "quest",
            "judge fox --time 600 -- sleep 600",
            "hunt fox --time 600 -- sleep 600",
            "bench fox --lines 10 --time 600 -- sleep 600",
        ] {
            for (signal, code) in [(Signal::TERM, 143), (Signal::INT, 130)] {
                let desk = Desk::new();
                desk.write("out", "old");
                fs::create_dir(desk.path("tmp")).unwrap();
                let mut unshare = start(&desk, arguments);
                let _still_open = unshare.stdin.take();

                let has_begun = || !arguments.contains("sleep") || !desk.list("tmp").is_empty();
                eventually(|| listening_foxen(&unshare).is_some() && has_begun());
                kill_process(listening_foxen(&unshare).unwrap(), signal).unwrap();

                assert_eq!(unshare.wait().unwrap().code(), Some(code), "{arguments}");
                assert_eq!(desk.list("tmp"), [""; 0], "{arguments}");
                assert_eq!(desk.read("out"), "old");
            }
        }
    }
}
