//! The small process that starts a program, watches its limits and leaves none of it behind.

use super::{descendants, Exit, Limits, Program, Usage};
use crate::files::error::{Context, Result};
use rustix::process::{kill_process, kill_process_group, setrlimit, Pid, Resource, Rlimit, Signal};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const FLAG: &str = "--supervise";
const MEMORY_POLL: Duration = Duration::from_millis(20);
/// The limit is on the largest process. All of them together may hold this many times as much.
const DESCENDANTS_ALLOWANCE: u64 = 4;

#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    pub limits: Limits,
    pub through_pipe: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Ran(Usage),
    Failed(String),
}

enum Notice {
    Ended { status: ExitStatus, at: Instant, peak_bytes: u64 },
    LineClosed,
}

impl Order {
    pub(crate) fn arguments(&self, input: &Path, program: &Program) -> Vec<OsString> {
        let order = serde_json::to_string(self).expect("an order is plain data");
        [FLAG.into(), order.into(), input.into()].into_iter().chain(program.0.clone()).collect()
    }
}

/// Acts as the supervisor, if that is what this process was started for.
pub(crate) fn serve_if_asked() -> Option<Result<()>> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == FLAG)?;
    let order = serde_json::from_slice(arguments.next()?.as_encoded_bytes()).ok()?;
    let (input, name) = (arguments.next()?, arguments.next()?);
    let mut command = Command::new(name);
    command.args(arguments);
    let reply = supervise(&order, input.as_ref(), command);
    let reply = reply.map_or_else(|error| Reply::Failed(error.to_string()), Reply::Ran);
    let line = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    let sent = line.and_then(|mut line| line.write_all(&serde_json::to_vec(&reply)?));
    Some(sent.cannot("reply", "supervisor"))
}

fn supervise(order: &Order, input: &Path, mut command: Command) -> Result<Usage> {
    let file = File::open(input).cannot("open", input)?;
    let piped = if order.through_pipe {
        command.stdin(Stdio::piped());
        Some(file)
    } else {
        command.stdin(file);
        None
    };
    descendants::adopt_orphans();
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    // SAFETY: the hook does nothing. With one, std forks, and the child's peak memory then starts
    // at our few private pages. Without, it would share and be charged with all of ours.
    unsafe { command.pre_exec(|| Ok(())) };

    let start = Instant::now();
    let mut child = command.process_group(0).spawn().cannot("start", command.get_program())?;
    drop(command);
    let pid = Pid::from_child(&child);
    if let Some((file, pipe)) = piped.zip(child.stdin.take()) {
        thread::spawn(move || feed(file, pipe));
    }
    let (sender, events) = mpsc::channel();
    let on_close = sender.clone();
    thread::spawn(move || sender.send(wait(pid)));
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        on_close.send(Notice::LineClosed)
    });
    let usage = watch(&events, pid, start, order.limits);
    let _ = kill_process_group(pid, Signal::KILL);
    descendants::end();
    Ok(usage)
}

fn watch(events: &Receiver<Notice>, pid: Pid, start: Instant, limits: Limits) -> Usage {
    let (mut cut_short, mut largest_seen) = (None, 0);
    loop {
        let left = limits.time.saturating_sub(start.elapsed());
        let is_polling = limits.memory.is_some() || cut_short.is_some();
        let pause =
            if is_polling { left.clamp(Duration::from_millis(1), MEMORY_POLL) } else { left };
        let breach = match events.recv_timeout(pause) {
            Ok(Notice::Ended { status, at, peak_bytes }) => {
                let (time, peak_bytes) = (at - start, peak_bytes.max(largest_seen));
                let ending = match (cut_short, status.code()) {
                    (Some(ending), _) => ending,
                    _ if limits.memory.is_some_and(|limit| peak_bytes > limit) => Exit::OutOfMemory,
                    _ if time > limits.time => Exit::OutOfTime,
                    (None, Some(code)) => Exit::Exited(code),
                    (None, None) => Exit::Signalled(status.signal().unwrap_or(0)),
                };
                return Usage { ending, time, peak_bytes };
            }
            Ok(Notice::LineClosed) | Err(RecvTimeoutError::Disconnected) => {
                Some(Exit::TooMuchOutput)
            }
            Err(_) if start.elapsed() >= limits.time => Some(Exit::OutOfTime),
            Err(_) => limits.memory.and_then(|limit| {
                let resident = Vec::from_iter(
                    descendants::members().iter().map(|member| member.resident_bytes),
                );
                largest_seen = resident.iter().copied().fold(largest_seen, u64::max);
                let is_over = largest_seen > limit
                    || resident.iter().sum::<u64>() / DESCENDANTS_ALLOWANCE > limit;
                is_over.then_some(Exit::OutOfMemory)
            }),
        };
        if breach.is_some() {
            cut_short = cut_short.or(breach);
            let _ = kill_process_group(pid, Signal::KILL);
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}

/// Copies as `cat` does. `io::copy` would splice, and flatter the reader.
fn feed(mut file: File, mut pipe: ChildStdin) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 17];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(()),
            count => pipe.write_all(&buffer[..count])?,
        }
    }
}

/// Waits for `pid`, and takes its peak memory from where GNU time does.
fn wait(pid: Pid) -> Notice {
    let mut status = 0;
    // SAFETY: zeros are a valid `rusage`, and `wait4` writes only to these two locals.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        while libc::wait4(pid.as_raw_nonzero().get(), &mut status, 0, &mut usage) < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        usage
    };
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let (status, at) = (ExitStatus::from_raw(status), Instant::now());
    Notice::Ended { status, at, peak_bytes: usage.ru_maxrss as u64 * unit }
}
