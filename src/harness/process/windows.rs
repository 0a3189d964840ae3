//! A program and all that it starts, on Windows, where a job object holds them.

use super::{Exit, Memory, Started, Usage};
use std::collections::HashMap;
use std::io;
use std::mem::ManuallyDrop;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{self, Child, Command};
use std::time::{Duration, Instant};
use win32job::utils::get_process_memory_info;
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::System::Diagnostics::Debug::{SetErrorMode, SEM_NOGPFAULTERRORBOX};
use windows_sys::Win32::System::JobObjects::IsProcessInJob;
use windows_sys::Win32::System::Threading::{OpenProcess, TerminateProcess, PROCESS_ALL_ACCESS};

const KILLED_EXIT_CODE: u32 = 1;

/// The supervisor needs no protection from Ctrl-C: however it ends, its job ends with it.
pub(super) fn detach(_supervisor: &mut Command) {}

pub(super) struct Family {
    /// The supervisor is in it too, so that the program is in it from its first instruction.
    /// Closing it ends them all, so that is left to the supervisor's exit.
    job: ManuallyDrop<Job>,
    /// By process ID. A handle keeps the figures of a process after it has ended.
    members: HashMap<u32, OwnedHandle>,
    /// What the supervisor had used before the program started.
    cpu_time_before: Duration,
}

impl Family {
    /// A stack's size is set when a program is linked, so it cannot be raised here.
    pub(super) fn start(program: &mut Command, _stack_bytes: u64) -> io::Result<Started> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let job = ManuallyDrop::new(job);
        job.assign_current_process()?;
        // SAFETY: it only sets a flag, which children inherit: a crash waits on no dialog box.
        unsafe { SetErrorMode(SEM_NOGPFAULTERRORBOX) };

        let cpu_time_before = cpu_time(&job).unwrap_or_default();
        let family = Self {
            job,
            members: HashMap::new(),
            cpu_time_before,
        };

        let start = Instant::now();
        let child = program.spawn()?;
        Ok(Started {
            family,
            child,
            start,
        })
    }

    /// The IDs of the members that are running, which leave out the supervisor.
    fn running_ids(&self) -> Vec<u32> {
        let listed = self.job.query_process_id_list().unwrap_or_default();
        let ids = listed.into_iter().map(|id| id as u32);
        ids.filter(|&id| id != process::id()).collect()
    }

    /// Opens a handle for each of `ids` that has none yet.
    fn add_members(&mut self, ids: &[u32]) {
        for &id in ids {
            if self.members.contains_key(&id) {
                continue;
            }
            if let Some(handle) = open_member(&self.job, id) {
                self.members.insert(id, handle);
            }
        }
    }

    pub(super) fn memory(&mut self) -> Memory {
        let running = self.running_ids();
        self.add_members(&running);

        let mut largest: u64 = 0;
        let mut total: u64 = 0;
        for handle in self.members.values() {
            if let Ok(counters) = get_process_memory_info(handle.as_raw_handle() as isize) {
                largest = largest.max(counters.peak_working_set_size as u64);
                total += counters.working_set_size as u64;
            }
        }
        Memory { largest, total }
    }

    pub(super) fn kill(&mut self) {
        self.sweep();
    }

    /// Kills what is left, and says whether anything was.
    pub(super) fn sweep(&mut self) -> bool {
        let running = self.running_ids();
        self.add_members(&running);

        for handle in self.members.values() {
            // SAFETY: the handle is open. For a process that has ended, the call fails.
            unsafe { TerminateProcess(handle.as_raw_handle(), KILLED_EXIT_CODE) };
        }
        !running.is_empty()
    }

    pub(super) fn cpu_time(&self) -> Option<Duration> {
        cpu_time(&self.job)?.checked_sub(self.cpu_time_before)
    }
}

/// Every process has page faults, so a system that shows none, as Wine does, keeps no accounts.
fn cpu_time(job: &Job) -> Option<Duration> {
    let used = job.query_basic_and_io_accounting_info().ok()?;
    if used.total_page_fault_count == 0 {
        return None;
    }
    Some(used.total_user_time + used.total_kernel_time)
}

/// None if it has gone, or if another process has been given its ID since the job listed it.
fn open_member(job: &Job, id: u32) -> Option<OwnedHandle> {
    // SAFETY: `OpenProcess` gives null, or a new handle that nothing else owns.
    let opened = unsafe { HandleOrNull::from_raw_handle(OpenProcess(PROCESS_ALL_ACCESS, 0, id)) };
    let handle = OwnedHandle::try_from(opened).ok()?;

    let mut is_member = 0;
    // SAFETY: both handles are open, and the call writes only to this local.
    unsafe { IsProcessInJob(handle.as_raw_handle(), job.handle() as _, &mut is_member) };
    (is_member != 0).then_some(handle)
}

pub(super) fn wait_for(mut child: Child, start: Instant) -> io::Result<Usage> {
    let status = child.wait()?;
    let time = start.elapsed();
    let ending = Exit::Exited(status.code().unwrap_or_default());

    let peak = get_process_memory_info(child.as_raw_handle() as isize)?.peak_working_set_size;
    // Wine gives 0 once it has let go of the process.
    let peak_bytes = (peak > 0).then_some(peak as u64);
    Ok(Usage::new(ending, time, peak_bytes))
}
