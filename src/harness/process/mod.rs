//! One run of a program, within limits, with its time and its own peak memory.
//!
//! Each run goes through a supervisor, a fresh and small copy of foxen, which ends all that the
//! program started. It must be small, as on Unix a child's peak memory starts at its parent's.

#[cfg(unix)]
mod descendants;
mod environment;
mod monitor;
pub(crate) mod supervisor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod usage;

pub(crate) use self::environment::plain_environment;
pub(crate) use self::usage::{Exit, Usage};

use self::supervisor::{Order, Reply, FLAG};
use crate::files::error::Context;
use crate::harness::error::{Error, Result};
use crate::size::MIB;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// Wall-clock time.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: Option<u64>,
}

pub(super) struct Program<'a> {
    /// Its name and arguments. No shell ever sees them.
    pub words: Vec<OsString>,
    /// Its working and temporary folder. A program that has one also gets the plain environment.
    pub home: Option<&'a Path>,
    /// Its stack is raised to this size, where the system allows that.
    pub stack_bytes: u64,
}

/// A program's standard input and output.
pub(super) struct Streams<'a> {
    pub input: &'a Path,
    /// Whether the program reads its input from a pipe, instead of from the file itself.
    pub through_pipe: bool,
    /// What goes to `Stdio::piped` is kept, up to the `output_cap` for `answer_bytes`.
    pub output: Stdio,
    /// The length of the right answer. It matters only if the output is kept.
    pub answer_bytes: usize,
}

impl<'a> Streams<'a> {
    pub(super) fn captured(input: &'a Path, answer_bytes: usize) -> Self {
        Self {
            input,
            through_pipe: false,
            output: Stdio::piped(),
            answer_bytes,
        }
    }
}

/// What a program wrote, and how it ended.
#[derive(Clone)]
pub(crate) struct Run {
    usage: Usage,
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Run {
    pub(crate) fn usage(&self) -> &Usage {
        &self.usage
    }

    pub(crate) fn output(&self) -> &[u8] {
        &self.output
    }

    /// Standard error, without its middle if it is long.
    pub(crate) fn errors(&self) -> &[u8] {
        &self.errors
    }

    pub(super) fn set_ending(&mut self, ending: Exit) {
        self.usage = self.usage.with_ending(ending);
    }

    pub(super) fn set_output(&mut self, output: Vec<u8>) {
        self.output = output;
    }

    pub(super) fn set_errors(&mut self, errors: Vec<u8>) {
        self.errors = errors;
    }
}

/// A program that a supervisor has just started.
struct Started {
    family: system::Family,
    child: Child,
    start: Instant,
}

/// The resident bytes of a program and of all that it started.
struct Memory {
    /// Those of the largest single process.
    largest: u64,
    total: u64,
}

pub(super) fn own_path() -> Result<PathBuf> {
    Ok(std::env::current_exe().cannot("find its own binary", "foxen")?)
}

/// More than any answer of about `expected` bytes could take, however it is spaced.
pub(super) fn output_cap(expected: u64) -> u64 {
    2 * expected + MIB as u64
}

pub(super) fn run(program: &Program, streams: Streams, limits: Limits) -> Result<Run> {
    let expected = streams.answer_bytes;
    let command = supervisor_command(program, streams, limits)?;
    let name = program.words.join(" ".as_ref());
    let (reply, output) = run_supervisor(command, expected).cannot("supervise", name)?;
    let (mut usage, errors) = reply.map_err(Error::Supervisor)?;

    if output.len() as u64 > output_cap(expected as u64) {
        usage = usage.with_ending(Exit::TooMuchOutput);
    }
    Ok(Run {
        usage,
        output,
        errors,
    })
}

/// The program inherits the supervisor's standard output, folder and environment.
fn supervisor_command(program: &Program, streams: Streams, limits: Limits) -> Result<Command> {
    let order = Order::new(program, &streams, limits);
    let order = serde_json::to_string(&order).expect("an order is plain data");

    let mut command = Command::new(own_path()?);
    command
        .args([FLAG, &order])
        .arg(streams.input)
        .args(&program.words)
        .stdin(Stdio::piped())
        .stdout(streams.output)
        .stderr(Stdio::piped());

    if let Some(home) = program.home {
        debug_assert!(
            streams.input.is_absolute(),
            "the supervisor opens it from the new folder"
        );
        plain_environment(&mut command).current_dir(home);
        for name in ["TMPDIR", "TMP", "TEMP"] {
            command.env(name, home);
        }
    }

    system::detach(&mut command);
    Ok(command)
}

/// Gives the supervisor's reply and the program's output.
///
/// The supervisor ends the program when its own standard input closes, which also happens if this
/// process dies.
fn run_supervisor(mut command: Command, expected: usize) -> io::Result<(Reply, Vec<u8>)> {
    let cap = output_cap(expected as u64);
    let mut output = resident_buffer(expected + 1);
    let mut reply = Vec::new();

    let mut supervisor = command.spawn()?;
    // The command holds a copy of the output stream, which would keep a pipe from ending.
    drop(command);
    let stdout = supervisor.stdout.take();
    let mut stderr = supervisor.stderr.take().expect("it is piped");

    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, || stderr.read_to_end(&mut reply))?;
        if let Some(stdout) = stdout {
            stdout.take(cap + 1).read_to_end(&mut output)?;
        }
        if output.len() as u64 > cap {
            drop(supervisor.stdin.take());
        }
        io::Result::Ok(())
    })?;
    supervisor.wait()?;

    match serde_json::from_slice(&reply) {
        Ok(reply) => Ok((reply, output)),
        Err(_) => Err(io::Error::other("the supervisor was killed")),
    }
}

/// An empty buffer whose pages are in memory, so that a timed program waits for no page faults.
fn resident_buffer(capacity: usize) -> Vec<u8> {
    let mut buffer = std::hint::black_box(vec![1; capacity]);
    buffer.clear();
    buffer
}
