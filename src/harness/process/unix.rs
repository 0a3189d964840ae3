//! A program and all that it starts, on Unix, where they are the supervisor's descendants.

use super::{descendants, Exit, Memory, Started, Usage};
use rustix::process::{getrlimit, setrlimit, Resource, Rlimit};
use rustix::process::{kill_process, kill_process_group, wait, Pid, Signal, WaitOptions};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// The bytes in one unit of `ru_maxrss`.
#[cfg(target_vendor = "apple")]
const MAX_RSS_UNIT: u64 = 1;
#[cfg(not(target_vendor = "apple"))]
const MAX_RSS_UNIT: u64 = 1024;

/// In a group of its own, the supervisor outlives a Ctrl-C for long enough to clean up.
pub(super) fn detach(supervisor: &mut Command) {
    supervisor.process_group(0);
}

pub(super) struct Family {
    /// The program itself, which leads a process group of the same number.
    leader: Pid,
}

impl Family {
    pub(super) fn start(program: &mut Command, stack_bytes: u64) -> io::Result<Started> {
        // Orphans become our children and not those of init, so that they stay in the family.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        // The program inherits these limits.
        forbid_core_dumps();
        raise_stack_limit(stack_bytes);

        // SAFETY: the hook does nothing. With one, std forks, and the child's peak memory then
        // starts at our few private pages. Without, it would be charged with all of ours.
        unsafe { program.pre_exec(|| Ok(())) };
        program.process_group(0);

        let start = Instant::now();
        let child = program.spawn()?;
        let leader = Pid::from_child(&child);
        Ok(Started {
            family: Self { leader },
            child,
            start,
        })
    }

    pub(super) fn memory(&mut self) -> Memory {
        let mut largest = 0;
        let mut total = 0;
        for process in descendants::find() {
            largest = largest.max(process.resident_bytes());
            total += process.resident_bytes();
        }
        Memory { largest, total }
    }

    pub(super) fn kill(&mut self) {
        let _ = kill_process_group(self.leader, Signal::KILL);
        let _ = kill_process(self.leader, Signal::KILL);
    }

    /// Kills what is left once the program has been waited for, and says whether anything was.
    pub(super) fn sweep(&mut self) -> bool {
        let _ = kill_process_group(self.leader, Signal::KILL);
        loop {
            match wait(WaitOptions::NOHANG) {
                // One child had ended, and there may be more.
                Ok(Some(_)) => {}
                // A child is still running.
                Ok(None) => break,
                // No child is left.
                Err(_) => return false,
            }
        }

        for process in descendants::find() {
            let _ = kill_process(process.pid(), Signal::KILL);
        }
        true
    }

    /// The CPU time of every member that has been waited for.
    pub(super) fn cpu_time(&self) -> Option<Duration> {
        let mut usage = no_usage();
        // SAFETY: `getrusage` writes only to this local.
        unsafe { libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) };
        Some(duration(usage.ru_utime) + duration(usage.ru_stime))
    }
}

fn forbid_core_dumps() {
    let no_bytes = Rlimit {
        current: Some(0),
        maximum: Some(0),
    };
    let _ = setrlimit(Resource::Core, no_bytes);
}

/// Raises it to `stack_bytes`, or as far as the system allows. It is never lowered.
fn raise_stack_limit(stack_bytes: u64) {
    let mut limit = getrlimit(Resource::Stack);
    let wanted = stack_bytes.min(limit.maximum.unwrap_or(u64::MAX));
    limit.current = limit.current.map(|current| current.max(wanted));
    let _ = setrlimit(Resource::Stack, limit);
}

/// Takes the peak memory from `wait4`, as GNU time does.
pub(super) fn wait_for(child: Child, start: Instant) -> io::Result<Usage> {
    let mut status = 0;
    let mut usage = no_usage();
    // SAFETY: `wait4` writes only to these two locals.
    while unsafe { libc::wait4(child.id() as i32, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let time = start.elapsed();

    let status = ExitStatus::from_raw(status);
    let ending = match status.code() {
        Some(code) => Exit::Exited(code),
        None => Exit::Signalled(status.signal().unwrap_or(0)),
    };
    let peak_bytes = usage.ru_maxrss as u64 * MAX_RSS_UNIT;
    Ok(Usage::new(ending, time, Some(peak_bytes)))
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

fn no_usage() -> libc::rusage {
    // SAFETY: it holds only integers, so zeros are valid.
    unsafe { std::mem::zeroed() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_failed_wait_is_an_error_and_no_exit_status() {
        let mut reaped = std::process::Command::new("true").spawn().unwrap();
        reaped.wait().unwrap();
        assert!(super::wait_for(reaped, super::Instant::now()).is_err());
    }
}
