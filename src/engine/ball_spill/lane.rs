//! A temporary file with a thread that does its writing.
//!
//! Most of a spill's time is the system finding pages for what is written. It does that for one
//! writer to a file at a time, so only several files let the cores share it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::mpsc::{self, Receiver, SendError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

/// A parcel goes once it has this many writes, which spreads the cost of waking the thread.
const PARCEL_WRITES: usize = 8;
const MOST_AWAY: usize = 2;
/// The most writes whose bytes a lane holds in memory.
pub(crate) const HELD_WRITES: usize = PARCEL_WRITES * (MOST_AWAY + 1);

#[derive(Default)]
struct Parcel {
    bytes: Vec<u8>,
    /// The place in the file, and the length, of each run of `bytes`.
    writes: Vec<(u64, usize)>,
}

impl Parcel {
    fn empty_into(&mut self, file: &Mutex<File>) -> io::Result<()> {
        let (mut file, mut rest) = (lock(file), &self.bytes[..]);
        for (at, length) in self.writes.drain(..) {
            file.seek(SeekFrom::Start(at))?;
            file.write_all(&rest[..length])?;
            rest = &rest[length..];
        }
        self.bytes.clear();
        Ok(())
    }
}

pub(crate) struct Lane {
    /// Dropped first, which leaves the thread to close the file and wait for its pages to go.
    file: Arc<Mutex<File>>,
    to_thread: Sender<Parcel>,
    returned: Receiver<io::Result<Parcel>>,
    away: usize,
    filling: Parcel,
    spares: Vec<Parcel>,
}

impl Lane {
    /// The file has no name, and so outlives nothing.
    pub(crate) fn new() -> io::Result<Self> {
        let file = Arc::new(Mutex::new(tempfile::tempfile()?));
        let ((to_thread, parcels), (to_lane, returned)) = (mpsc::channel(), mpsc::channel());
        let shared = Arc::clone(&file);
        // If no thread can be had, sending fails and `write` does the work.
        let _ = thread::Builder::new().spawn(move || {
            let emptied = |mut parcel: Parcel| parcel.empty_into(&shared).map(|()| parcel);
            parcels.iter().try_for_each(|parcel| to_lane.send(emptied(parcel)))
        });
        let (filling, spares) = Default::default();
        Ok(Self { file, to_thread, returned, away: 0, filling, spares })
    }

    /// A failure may show only in a later call, at the latest in `settle`.
    pub(crate) fn write(&mut self, at: u64, bytes: &[u8]) -> io::Result<()> {
        self.filling.bytes.extend_from_slice(bytes);
        self.filling.writes.push((at, bytes.len()));
        if self.filling.writes.len() < PARCEL_WRITES {
            return Ok(());
        }
        self.wait_until_away(MOST_AWAY - 1)?;
        let full = mem::replace(&mut self.filling, self.spares.pop().unwrap_or_default());
        match self.to_thread.send(full) {
            Ok(()) => self.away += 1,
            Err(SendError(mut full)) => full.empty_into(&self.file)?,
        }
        Ok(())
    }

    /// Waits until all that was written can be read.
    pub(crate) fn settle(&mut self) -> io::Result<()> {
        self.wait_until_away(0)?;
        self.filling.empty_into(&self.file)
    }

    fn wait_until_away(&mut self, most: usize) -> io::Result<()> {
        while self.away > most {
            self.away -= 1;
            self.spares.push(self.returned.recv().map_err(io::Error::other)??);
        }
        Ok(())
    }

    pub(crate) fn read(&self, at: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(at))?;
        file.read_exact(bytes)
    }

    /// Says that these bytes will be read soon.
    #[cfg(target_os = "linux")]
    pub(crate) fn announce(&self, at: u64, bytes: u64) {
        if let length @ Some(_) = std::num::NonZero::new(bytes) {
            let _ =
                rustix::fs::fadvise(&*lock(&self.file), at, length, rustix::fs::Advice::WillNeed);
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn announce(&self, _at: u64, _bytes: u64) {}
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
