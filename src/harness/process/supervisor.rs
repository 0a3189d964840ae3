//! The small process that starts a program, holds it to its limits and leaves none of it behind.
//!
//! It replies on its standard error. The end of its standard input tells it to end the program.

use super::monitor::Monitor;
use super::system::Family;
use super::{Limits, Program, Started, Streams, Usage};
use crate::files::error::{Context, Result};
use crate::size::KIB;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// The arguments after it are an `Order` as JSON, the input's path, and the program's words.
pub(super) const FLAG: &str = "--supervise";
/// After this long, a process that cannot be killed is left alone.
const MAX_SWEEP_TIME: Duration = Duration::from_secs(2);
const SWEEP_PAUSE: Duration = Duration::from_millis(1);
/// How much is kept of each end of the program's standard error.
const KEPT_ERROR_BYTES: usize = 16 * KIB;
const FEED_BUFFER_BYTES: usize = 128 * KIB;

/// How foxen wants the program to be run.
#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    limits: Limits,
    through_pipe: bool,
    stack_bytes: u64,
}

impl Order {
    pub(super) fn new(program: &Program, streams: &Streams, limits: Limits) -> Self {
        Self {
            limits,
            through_pipe: streams.through_pipe,
            stack_bytes: program.stack_bytes,
        }
    }
}

/// What the program used and wrote to standard error, or why it could not be run.
pub(super) type Reply = std::result::Result<(Usage, Vec<u8>), String>;

/// Acts as the supervisor, if that is what this process was started for.
pub(crate) fn serve_if_asked() -> Option<Result<()>> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != FLAG {
        return None;
    }
    let order = arguments.next()?;
    let order = serde_json::from_slice(order.as_encoded_bytes()).ok()?;
    let input = arguments.next()?;
    let mut command = Command::new(arguments.next()?);
    command.args(arguments);

    let reply: Reply = supervise(&order, input.as_ref(), command).map_err(|why| why.to_string());
    let reply = serde_json::to_vec(&reply).expect("a reply is plain data");
    Some(io::stderr().write_all(&reply).cannot("reply", "supervisor"))
}

fn supervise(order: &Order, input: &Path, mut command: Command) -> Result<(Usage, Vec<u8>)> {
    let Started {
        mut family,
        mut child,
        start,
    } = start_on_input(order, input, &mut command)?;
    let stderr = child.stderr.take().expect("it is piped");
    let error_reader = thread::spawn(|| keep_ends(stderr));

    let usage = Monitor::new(&mut family, start, order.limits).wait_for(child);
    kill_survivors(&mut family);
    let usage = usage.cannot("wait for it", command.get_program())?;

    let errors = error_reader.join().unwrap_or_default();
    Ok((usage.with_cpu_time(family.cpu_time()), errors))
}

/// Starts the program with `input` as its standard input, and a pipe as its standard error.
fn start_on_input(order: &Order, input: &Path, command: &mut Command) -> Result<Started> {
    let file = File::open(input).cannot("open", input)?;
    let mut file_to_feed = None;
    if order.through_pipe {
        command.stdin(Stdio::piped());
        file_to_feed = Some(file);
    } else {
        command.stdin(file);
    }
    command.stderr(Stdio::piped());

    let started = Family::start(command, order.stack_bytes);
    let mut started = started.cannot("start", command.get_program())?;
    if let Some(file) = file_to_feed {
        let pipe = started.child.stdin.take().expect("it is piped");
        thread::spawn(move || feed(file, pipe));
    }
    Ok(started)
}

/// Ends whatever the program started and left running.
fn kill_survivors(family: &mut Family) {
    let start = Instant::now();
    while family.sweep() && start.elapsed() < MAX_SWEEP_TIME {
        thread::sleep(SWEEP_PAUSE);
    }
}

/// Reads all of `stream`, and keeps its start and its end: a crash may follow much debugging text.
fn keep_ends(mut stream: impl Read) -> Vec<u8> {
    let mut kept = Vec::new();
    loop {
        let mut piece = stream.by_ref().take(KEPT_ERROR_BYTES as u64);
        if matches!(piece.read_to_end(&mut kept), Ok(0) | Err(_)) {
            return kept;
        }
        if kept.len() > 2 * KEPT_ERROR_BYTES {
            let middle = KEPT_ERROR_BYTES..kept.len() - KEPT_ERROR_BYTES;
            kept.splice(middle, [b'\n']);
        }
    }
}

/// Copies as `cat` does. `io::copy` would splice, which makes the reader look faster than it is.
fn feed(mut file: File, mut pipe: ChildStdin) -> io::Result<()> {
    let mut buffer = vec![0; FEED_BUFFER_BYTES];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(()),
            count => pipe.write_all(&buffer[..count])?,
        }
    }
}
