//! A program and all that it starts, on Unix, where they are the supervisor's descendants.

use super::{descendants, Exit, Memory, Usage};
use rustix::process::{getrlimit, setrlimit, Resource, Rlimit};
use rustix::process::{kill_process, kill_process_group, wait, Pid, Signal, WaitOptions};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// In a group of its own, the supervisor outlives a Ctrl-C for long enough to clean up.
pub(super) fn detach(supervisor: &mut Command) {
    supervisor.process_group(0);
}

pub(super) struct Family(Pid);

impl Family {
    pub(super) fn start(
        program: &mut Command,
        stack_bytes: u64,
    ) -> io::Result<(Self, Child, Instant)> {
        // Orphans become our children and not those of init, so that they stay in the family.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let _ = setrlimit(
            Resource::Core,
            Rlimit {
                current: Some(0),
                maximum: Some(0),
            },
        );
        // The stack is raised as far as the system allows, and never lowered.
        let Rlimit { current, maximum } = getrlimit(Resource::Stack);
        let wanted = stack_bytes.min(maximum.unwrap_or(u64::MAX));
        let current = current.map(|current| current.max(wanted));
        let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
        // SAFETY: the hook does nothing. With one, std forks, and the child's peak memory then
        // starts at our few private pages. Without, it would be charged with all of ours.
        unsafe { program.pre_exec(|| Ok(())) };
        let (start, child) = (Instant::now(), program.process_group(0).spawn()?);
        Ok((Self(Pid::from_child(&child)), child, start))
    }

    pub(super) fn memory(&mut self) -> Memory {
        let members = descendants::members();
        let sizes = || members.iter().map(|member| member.resident_bytes);
        Memory {
            largest: sizes().max().unwrap_or(0),
            total: sizes().sum(),
        }
    }

    pub(super) fn kill(&mut self) {
        let _ = kill_process_group(self.0, Signal::KILL);
        let _ = kill_process(self.0, Signal::KILL);
    }

    /// Once the program has been waited for: kills what is left, and says whether anything was.
    pub(super) fn sweep(&mut self) -> bool {
        let _ = kill_process_group(self.0, Signal::KILL);
        while let Ok(reaped) = wait(WaitOptions::NOHANG) {
            if reaped.is_none() {
                for member in descendants::members() {
                    let _ = kill_process(member.pid, Signal::KILL);
                }
                return true;
            }
        }
        false
    }

    /// That of every member that has been waited for.
    pub(super) fn cpu_time(&self) -> Option<Duration> {
        let mut usage = no_usage();
        // SAFETY: `getrusage` writes only to this local.
        unsafe { libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) };
        let duration = |time: libc::timeval| {
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
        };
        Some(duration(usage.ru_utime) + duration(usage.ru_stime))
    }
}

/// Takes the peak memory from where GNU time does.
pub(super) fn wait_for(child: Child, start: Instant) -> io::Result<Usage> {
    let (mut status, mut usage) = (0, no_usage());
    // SAFETY: `wait4` writes only to these two locals.
    while unsafe { libc::wait4(child.id() as i32, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let unit = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };
    let (status, time) = (ExitStatus::from_raw(status), start.elapsed());
    let ending = status
        .code()
        .map_or(Exit::Signalled(status.signal().unwrap_or(0)), Exit::Exited);
    Ok(Usage {
        ending,
        time,
        cpu_time: None,
        peak_bytes: Some(usage.ru_maxrss as u64 * unit),
    })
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
