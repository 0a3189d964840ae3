//! A program and all that it starts, on Windows, where a job object holds them.

use super::{Exit, Memory, Usage};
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

/// The supervisor needs no shelter from Ctrl-C: however it ends, its job ends with it.
pub(super) fn detach(_supervisor: &mut Command) {}

pub(super) struct Family {
    /// The supervisor is in it too, so that the program is in it from its first instruction.
    /// Closing it ends them all, so that is left to the supervisor's exit.
    job: ManuallyDrop<Job>,
    /// By process number. A handle keeps the figures of a process after its end.
    members: HashMap<u32, OwnedHandle>,
    cpu_time_before: Duration,
}

impl Family {
    /// A stack's size is set when a program is linked, so it cannot be raised here.
    pub(super) fn start(
        program: &mut Command,
        _stack_bytes: u64,
    ) -> io::Result<(Self, Child, Instant)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let job = ManuallyDrop::new(job);
        job.assign_current_process()?;
        // SAFETY: it only sets a flag, which children inherit: a crash waits on no dialog box.
        unsafe { SetErrorMode(SEM_NOGPFAULTERRORBOX) };
        let cpu_time_before = cpu_time(&job).unwrap_or_default();
        let (start, child) = (Instant::now(), program.spawn()?);
        Ok((
            Self {
                job,
                members: HashMap::new(),
                cpu_time_before,
            },
            child,
            start,
        ))
    }

    /// Meets new members, and says whether any is still running.
    fn gather(&mut self) -> bool {
        let mut running = self.job.query_process_id_list().unwrap_or_default();
        running.retain(|&id| id as u32 != process::id());
        for id in running.iter().map(|&id| id as u32) {
            if !self.members.contains_key(&id) {
                self.members
                    .extend(open_member(&self.job, id).map(|handle| (id, handle)));
            }
        }
        !running.is_empty()
    }

    pub(super) fn memory(&mut self) -> Memory {
        self.gather();
        let handles = self
            .members
            .values()
            .map(|handle| handle.as_raw_handle() as isize);
        let all = Vec::from_iter(handles.flat_map(get_process_memory_info));
        Memory {
            largest: all
                .iter()
                .map(|one| one.peak_working_set_size as u64)
                .max()
                .unwrap_or(0),
            total: all.iter().map(|one| one.working_set_size as u64).sum(),
        }
    }

    pub(super) fn kill(&mut self) {
        self.sweep();
    }

    /// Kills what is left, and says whether anything was.
    pub(super) fn sweep(&mut self) -> bool {
        let is_any_running = self.gather();
        for handle in self.members.values() {
            // SAFETY: the handle is open. For a process that has ended, the call fails.
            unsafe { TerminateProcess(handle.as_raw_handle(), 1) };
        }
        is_any_running
    }

    pub(super) fn cpu_time(&self) -> Option<Duration> {
        cpu_time(&self.job)?.checked_sub(self.cpu_time_before)
    }
}

/// Every process has page faults, so a system that shows none, as Wine does, keeps no accounts.
fn cpu_time(job: &Job) -> Option<Duration> {
    let used = job.query_basic_and_io_accounting_info().ok()?;
    (used.total_page_fault_count > 0).then(|| used.total_user_time + used.total_kernel_time)
}

/// None if it has gone, or if its number has passed to a stranger since the job listed it.
fn open_member(job: &Job, id: u32) -> Option<OwnedHandle> {
    // SAFETY: `OpenProcess` gives null, or a new handle that nothing else owns.
    let opened = unsafe { HandleOrNull::from_raw_handle(OpenProcess(PROCESS_ALL_ACCESS, 0, id)) };
    let (handle, mut is_member) = (OwnedHandle::try_from(opened).ok()?, 0);
    // SAFETY: both handles are open, and the call writes only to this local.
    unsafe { IsProcessInJob(handle.as_raw_handle(), job.handle() as _, &mut is_member) };
    (is_member != 0).then_some(handle)
}

/// Wine gives 0 once it has let go of the process.
pub(super) fn wait_for(mut child: Child, start: Instant) -> io::Result<Usage> {
    let (status, time) = (child.wait()?, start.elapsed());
    let peak = get_process_memory_info(child.as_raw_handle() as isize)?.peak_working_set_size;
    let ending = Exit::Exited(status.code().unwrap_or_default());
    Ok(Usage {
        ending,
        time,
        cpu_time: None,
        peak_bytes: (peak > 0).then_some(peak as u64),
    })
}
