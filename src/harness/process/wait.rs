//! Waiting for children, and what the system says that they used.

use rustix::process::Pid;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub(super) struct Ended {
    pub status: ExitStatus,
    pub at: Instant,
    pub peak_bytes: u64,
}

/// Some launchers pass on an ignored SIGCHLD, under which the system discards exit statuses.
pub(super) fn keep_exit_statuses() {
    // SAFETY: the default action runs no code of ours, and foxen sets no other for this signal.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

/// Waits for `pid`, and takes its peak memory from where GNU time does.
pub(super) fn for_child(pid: Pid) -> io::Result<Ended> {
    let (mut status, mut usage) = (0, no_usage());
    // SAFETY: `wait4` writes only to these two locals.
    while unsafe { libc::wait4(pid.as_raw_nonzero().get(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let (status, at) = (ExitStatus::from_raw(status), Instant::now());
    Ok(Ended { status, at, peak_bytes: usage.ru_maxrss as u64 * unit })
}

/// The processor time of every descendant that has been waited for.
pub(super) fn cpu_time_of_children() -> Duration {
    let mut usage = no_usage();
    // SAFETY: `getrusage` writes only to this local.
    unsafe { libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

fn no_usage() -> libc::rusage {
    // SAFETY: it holds only integers, so zeros are valid.
    unsafe { std::mem::zeroed() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_failed_wait_is_an_error_and_no_exit_status() {
        assert!(super::for_child(rustix::process::getpid()).is_err());
    }
}
