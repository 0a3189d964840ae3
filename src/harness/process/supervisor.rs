//! The small process that starts a program, watches its limits and leaves none of it behind.

use super::descendants;
use super::usage::{Exit, Limits, Usage};
use super::wait::{self, Ended};
use crate::files::error::{Context, Result};
use rustix::process::{getrlimit, setrlimit, Resource, Rlimit};
use rustix::process::{kill_process, kill_process_group, Pid, Signal};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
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
    pub stack_bytes: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Ran(Usage),
    Failed(String),
}

enum Notice {
    Ended(io::Result<Ended>),
    LineClosed,
}

impl Order {
    pub(super) fn arguments(&self, input: &Path, program: &[OsString]) -> Vec<OsString> {
        let order = serde_json::to_string(self).expect("an order is plain data");
        [FLAG.into(), order.into(), input.into()].into_iter().chain(program.to_vec()).collect()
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
    if let Some(bytes) = order.stack_bytes {
        raise_stack_limit(bytes);
    }
    // SAFETY: the hook does nothing. With one, std forks, and the child's peak memory then starts
    // at our few private pages. Without, it would share and be charged with all of ours.
    unsafe { command.pre_exec(|| Ok(())) };

    let start = Instant::now();
    let mut child = command.process_group(0).spawn().cannot("start", command.get_program())?;
    let name = command.get_program().to_owned();
    drop(command);
    let pid = Pid::from_child(&child);
    if let Some((file, pipe)) = piped.zip(child.stdin.take()) {
        thread::spawn(move || feed(file, pipe));
    }
    let (sender, events) = mpsc::channel();
    let on_close = sender.clone();
    thread::spawn(move || sender.send(Notice::Ended(wait::for_child(pid))));
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        on_close.send(Notice::LineClosed)
    });
    let usage = watch(&events, pid, start, order.limits);
    let _ = kill_process_group(pid, Signal::KILL);
    descendants::end();
    Ok(Usage { cpu_time: wait::cpu_time_of_children(), ..usage.cannot("wait for it", name)? })
}

/// As far as the system allows. A program that overflows a smaller stack shows that by itself.
fn raise_stack_limit(bytes: u64) {
    let Rlimit { current, maximum } = getrlimit(Resource::Stack);
    let wanted = bytes.min(maximum.unwrap_or(u64::MAX));
    let current = current.map(|current| current.max(wanted));
    let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
}

/// Leaves the processor time at zero, since the program's own children may still be running.
fn watch(events: &Receiver<Notice>, pid: Pid, start: Instant, limits: Limits) -> io::Result<Usage> {
    let (mut cut_short, mut largest_seen) = (None, 0);
    loop {
        let left = limits.time.saturating_sub(start.elapsed());
        let is_polling = limits.memory.is_some() || cut_short.is_some();
        let pause =
            if is_polling { left.clamp(Duration::from_millis(1), MEMORY_POLL) } else { left };
        let breach = match events.recv_timeout(pause) {
            Ok(Notice::Ended(ended)) => {
                let Ended { status, at, peak_bytes } = ended?;
                let (time, peak_bytes) = (at - start, peak_bytes.max(largest_seen));
                let ending = match (cut_short, status.code()) {
                    (Some(ending), _) => ending,
                    _ if limits.memory.is_some_and(|limit| peak_bytes > limit) => Exit::OutOfMemory,
                    _ if time > limits.time => Exit::OutOfTime,
                    (None, Some(code)) => Exit::Exited(code),
                    (None, None) => Exit::Signalled(status.signal().unwrap_or(0)),
                };
                return Ok(Usage { ending, time, cpu_time: Duration::ZERO, peak_bytes });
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
