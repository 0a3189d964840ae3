//! Holds a running program to its limits on time and memory.

use super::system::{self, Family};
use super::{Exit, Limits, Usage};
use std::io;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// The pause between two checks of the memory. It is shorter when the time limit is nearer.
const MIN_POLL_PAUSE: Duration = Duration::from_millis(1);
const MAX_POLL_PAUSE: Duration = Duration::from_millis(20);
/// The limit is on the largest process. All of them together may hold this many times as much.
const DESCENDANTS_ALLOWANCE: u64 = 4;

enum Event {
    ProgramEnded(io::Result<Usage>),
    /// foxen closes the supervisor's standard input when the program has written too much.
    InputClosed,
}

pub(super) struct Monitor<'a> {
    family: &'a mut Family,
    start: Instant,
    limits: Limits,
    /// The first limit that the program exceeded, for which it was killed.
    breach: Option<Exit>,
    /// The most that any one process has been seen to hold.
    max_resident_bytes: u64,
}

impl<'a> Monitor<'a> {
    pub(super) fn new(family: &'a mut Family, start: Instant, limits: Limits) -> Self {
        Self {
            family,
            start,
            limits,
            breach: None,
            max_resident_bytes: 0,
        }
    }

    /// Waits for `child` to end, and kills it if it exceeds a limit.
    ///
    /// The result has no CPU time, since the program's own children may still be running.
    pub(super) fn wait_for(mut self, child: Child) -> io::Result<Usage> {
        let events = listen(child, self.start);
        loop {
            let breach = match events.recv_timeout(self.pause()) {
                Ok(Event::ProgramEnded(usage)) => return Ok(self.finish(usage?)),
                Ok(Event::InputClosed) | Err(RecvTimeoutError::Disconnected) => {
                    Some(Exit::TooMuchOutput)
                }
                Err(RecvTimeoutError::Timeout) => self.check_limits(),
            };
            if let Some(breach) = breach {
                self.breach.get_or_insert(breach);
                self.family.kill();
            }
        }
    }

    /// How long to wait for an event before the limits are checked again.
    fn pause(&self) -> Duration {
        let time_left = self.limits.time.saturating_sub(self.start.elapsed());
        // On Windows a program's peak leaves out its children, which do all of a launcher's work.
        let is_polling = cfg!(windows) || self.limits.memory.is_some() || self.breach.is_some();
        if is_polling {
            time_left.clamp(MIN_POLL_PAUSE, MAX_POLL_PAUSE)
        } else {
            time_left
        }
    }

    /// The limit that the running program exceeds, if any.
    fn check_limits(&mut self) -> Option<Exit> {
        if self.start.elapsed() >= self.limits.time {
            return Some(Exit::OutOfTime);
        }

        let memory = self.family.memory();
        self.note_resident(memory.largest);
        let is_over = self.exceeds_memory(self.max_resident_bytes)
            || self.exceeds_memory(memory.total / DESCENDANTS_ALLOWANCE);
        is_over.then_some(Exit::OutOfMemory)
    }

    /// Adds what was seen during the run to what the system `reported` at its end.
    fn finish(mut self, reported: Usage) -> Usage {
        if cfg!(windows) {
            let memory = self.family.memory();
            self.note_resident(memory.largest);
        }
        self.note_resident(reported.peak_bytes().unwrap_or(0));

        let ending = match self.breach {
            Some(breach) => breach,
            None if self.exceeds_memory(self.max_resident_bytes) => Exit::OutOfMemory,
            None if reported.time() > self.limits.time => Exit::OutOfTime,
            None => reported.ending(),
        };
        // Polling can miss the peak, so it stays unknown if the system reports none.
        let is_peak_known = reported.peak_bytes().is_some();
        let peak_bytes = is_peak_known.then_some(self.max_resident_bytes);
        Usage::new(ending, reported.time(), peak_bytes)
    }

    fn note_resident(&mut self, bytes: u64) {
        self.max_resident_bytes = self.max_resident_bytes.max(bytes);
    }

    fn exceeds_memory(&self, bytes: u64) -> bool {
        self.limits.memory.is_some_and(|limit| bytes > limit)
    }
}

/// Starts one thread to wait for each kind of event.
fn listen(child: Child, start: Instant) -> Receiver<Event> {
    let (on_end, events) = mpsc::channel();
    let on_close = on_end.clone();

    thread::spawn(move || {
        let usage = system::wait_for(child, start);
        on_end.send(Event::ProgramEnded(usage))
    });
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        on_close.send(Event::InputClosed)
    });
    events
}
