//! The small process that starts a program, watches its limits and leaves none of it behind.
//!
//! It replies on its standard error. The end of its standard input tells it to end the program.

use super::system::{self, Family};
use super::{Exit, Limits, Usage};
use crate::files::error::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// After it come an `Order` as JSON, the input, and the words of the program.
pub(super) const FLAG: &str = "--supervise";
const MEMORY_POLL: Duration = Duration::from_millis(20);
/// The limit is on the largest process. All of them together may hold this many times as much.
const DESCENDANTS_ALLOWANCE: u64 = 4;
/// After this long, a process that cannot be killed is left.
const SWEEP_TIME: Duration = Duration::from_secs(2);
/// How much is kept of each end of the program's standard error.
const ERROR_TEXT: usize = 1 << 14;

#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    pub limits: Limits,
    pub through_pipe: bool,
    pub stack_bytes: u64,
}

/// What the program used and wrote to standard error, or why it could not be run.
pub(super) type Reply = std::result::Result<(Usage, Vec<u8>), String>;

enum Notice {
    Ended(io::Result<Usage>),
    InputClosed,
}

/// Acts as the supervisor, if that is what this process was started for.
pub(crate) fn serve_if_asked() -> Option<Result<()>> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == FLAG)?;
    let order = serde_json::from_slice(arguments.next()?.as_encoded_bytes()).ok()?;
    let (input, name) = (arguments.next()?, arguments.next()?);
    let mut command = Command::new(name);
    command.args(arguments);
    let reply: Reply = supervise(&order, input.as_ref(), command).map_err(|why| why.to_string());
    let reply = serde_json::to_vec(&reply).expect("a reply is plain data");
    Some(io::stderr().write_all(&reply).cannot("reply", "supervisor"))
}

fn supervise(order: &Order, input: &Path, mut command: Command) -> Result<(Usage, Vec<u8>)> {
    let file = File::open(input).cannot("open", input)?;
    let (stdin, piped) = if order.through_pipe {
        (Stdio::piped(), Some(file))
    } else {
        (file.into(), None)
    };
    let started = Family::start(
        command.stdin(stdin).stderr(Stdio::piped()),
        order.stack_bytes,
    );
    let (mut family, mut child, start) = started.cannot("start", command.get_program())?;
    if let Some((file, pipe)) = piped.zip(child.stdin.take()) {
        thread::spawn(move || feed(file, pipe));
    }
    let errors = child
        .stderr
        .take()
        .map(|stream| thread::spawn(|| keep_ends(stream)));
    let (sender, events) = mpsc::channel();
    let on_close = sender.clone();
    thread::spawn(move || sender.send(Notice::Ended(system::wait_for(child, start))));
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        on_close.send(Notice::InputClosed)
    });
    let usage = watch(&events, &mut family, start, order.limits);
    let ended = Instant::now();
    while family.sweep() && ended.elapsed() < SWEEP_TIME {
        thread::sleep(Duration::from_millis(1));
    }
    let usage = usage.cannot("wait for it", command.get_program())?;
    let errors = errors
        .and_then(|reader| reader.join().ok())
        .unwrap_or_default();
    Ok((
        Usage {
            cpu_time: family.cpu_time(),
            ..usage
        },
        errors,
    ))
}

/// Leaves out the processor time, since the program's own children may still be running.
fn watch(
    events: &Receiver<Notice>,
    family: &mut Family,
    start: Instant,
    limits: Limits,
) -> io::Result<Usage> {
    let (mut cut_short, mut largest_seen) = (None, 0);
    let is_over = |bytes| limits.memory.is_some_and(|limit| bytes > limit);
    loop {
        let left = limits.time.saturating_sub(start.elapsed());
        // On Windows a program's peak leaves out its children's, and a launcher has little else.
        let is_polling = cfg!(windows) || limits.memory.is_some() || cut_short.is_some();
        let pause = if is_polling {
            left.clamp(Duration::from_millis(1), MEMORY_POLL)
        } else {
            left
        };
        let breach = match events.recv_timeout(pause) {
            Ok(Notice::Ended(ended)) => {
                let Usage {
                    ending,
                    time,
                    peak_bytes,
                    ..
                } = ended?;
                if cfg!(windows) {
                    largest_seen = largest_seen.max(family.memory().largest);
                }
                let largest = largest_seen.max(peak_bytes.unwrap_or(0));
                let ending = match cut_short {
                    Some(breach) => breach,
                    None if is_over(largest) => Exit::OutOfMemory,
                    None if time > limits.time => Exit::OutOfTime,
                    None => ending,
                };
                let peak_bytes = peak_bytes.and(Some(largest));
                return Ok(Usage {
                    ending,
                    time,
                    cpu_time: None,
                    peak_bytes,
                });
            }
            Ok(Notice::InputClosed) | Err(RecvTimeoutError::Disconnected) => {
                Some(Exit::TooMuchOutput)
            }
            Err(_) if start.elapsed() >= limits.time => Some(Exit::OutOfTime),
            Err(_) => {
                let memory = family.memory();
                largest_seen = largest_seen.max(memory.largest);
                let counted = largest_seen.max(memory.total / DESCENDANTS_ALLOWANCE);
                is_over(counted).then_some(Exit::OutOfMemory)
            }
        };
        if breach.is_some() {
            cut_short = cut_short.or(breach);
            family.kill();
        }
    }
}

/// Reads all of `stream`, and keeps its start and its end: a crash may follow much debugging text.
fn keep_ends(mut stream: impl Read) -> Vec<u8> {
    let mut kept = Vec::new();
    while let Ok(1..) = (&mut stream).take(ERROR_TEXT as u64).read_to_end(&mut kept) {
        if kept.len() > 2 * ERROR_TEXT {
            kept.splice(ERROR_TEXT..kept.len() - ERROR_TEXT, [b'\n']);
        }
    }
    kept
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
