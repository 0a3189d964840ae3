//! One temporary file, which gets a thread for its writing once it has had enough to earn one.

use std::fs::File;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::Arc;
use std::{io, mem, thread};

/// Blocks go to the thread this many at a time, which spreads the cost of waking it.
const BATCH: usize = 8;
const MOST_AWAY: usize = 2;
/// The most blocks that a file holds in memory.
pub(super) const HELD_BLOCKS: usize = BATCH * (MOST_AWAY + 1);
const BYTES_BEFORE_A_THREAD: u64 = 1 << 21;

/// `buffer[..length]` is bound for the offset `at`.
struct Block {
    buffer: Box<[u8]>,
    length: usize,
    at: u64,
}

type Batch = Vec<Block>;

pub(super) struct BlockFile {
    /// Dropped first, which leaves the thread to close the file and wait for its pages to go.
    file: Arc<File>,
    written: u64,
    thread: Option<(Sender<Batch>, Receiver<io::Result<Batch>>)>,
    /// The batches that the thread has not yet given back.
    away: usize,
    waiting: Batch,
    spares: Vec<Box<[u8]>>,
}

impl BlockFile {
    pub(super) fn new() -> io::Result<Self> {
        let (file, (waiting, spares)) = (Arc::new(tempfile::tempfile()?), Default::default());
        Ok(Self { file, written: 0, thread: None, away: 0, waiting, spares })
    }

    /// Writes `buffer[..length]`, and may exchange the buffer for another of its size. A failure
    /// may show only in a later call, at the latest in `settle`.
    pub(super) fn write(
        &mut self,
        at: u64,
        buffer: &mut Box<[u8]>,
        length: usize,
    ) -> io::Result<()> {
        let before = self.written;
        self.written += length as u64;
        if (before..self.written).contains(&BYTES_BEFORE_A_THREAD) {
            self.start_thread();
        }
        if self.thread.is_none() {
            return system::write(&self.file, at, &buffer[..length]);
        }
        let spare = self.spares.pop().unwrap_or_else(|| vec![0; buffer.len()].into());
        self.waiting.push(Block { buffer: mem::replace(buffer, spare), length, at });
        if self.waiting.len() == BATCH {
            self.send()?;
        }
        Ok(())
    }

    /// If no thread can be had, `write` goes on doing the work.
    fn start_thread(&mut self) {
        let ((to_thread, batches), (give_back, returned)) = (mpsc::channel(), mpsc::channel());
        let file = Arc::clone(&self.file);
        let write = move |batch: Batch| {
            for Block { buffer, length, at } in &batch {
                system::write(&file, *at, &buffer[..*length])?;
            }
            Ok(batch)
        };
        let work = move || batches.iter().try_for_each(|batch| give_back.send(write(batch)));
        self.thread = thread::Builder::new().spawn(work).ok().map(|_| (to_thread, returned));
    }

    fn send(&mut self) -> io::Result<()> {
        self.wait_until_away(MOST_AWAY - 1)?;
        if let Some((to_thread, _)) = self.thread.as_ref().filter(|_| !self.waiting.is_empty()) {
            to_thread.send(mem::take(&mut self.waiting)).map_err(io::Error::other)?;
            self.away += 1;
        }
        Ok(())
    }

    fn wait_until_away(&mut self, most: usize) -> io::Result<()> {
        while let Some((_, returned)) = self.thread.as_ref().filter(|_| self.away > most) {
            self.away -= 1;
            let batch = returned.recv().map_err(io::Error::other)??;
            self.spares.extend(batch.into_iter().map(|block| block.buffer));
        }
        Ok(())
    }

    /// Waits until all that was written can be read.
    pub(super) fn settle(&mut self) -> io::Result<()> {
        self.send()?;
        self.wait_until_away(0)
    }

    pub(super) fn read(&self, at: u64, bytes: &mut [u8]) -> io::Result<()> {
        system::read(&self.file, at, bytes)
    }

    /// Says that these bytes will be read soon.
    #[cfg(target_os = "linux")]
    pub(super) fn announce(&self, at: u64, bytes: u64) {
        if let length @ Some(_) = std::num::NonZero::new(bytes) {
            let _ = rustix::fs::fadvise(&*self.file, at, length, rustix::fs::Advice::WillNeed);
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn announce(&self, _at: u64, _bytes: u64) {}
}

#[cfg(unix)]
mod system {
    use std::os::unix::fs::FileExt;
    use std::{fs::File, io};

    pub(super) fn write(file: &File, at: u64, bytes: &[u8]) -> io::Result<()> {
        file.write_all_at(bytes, at)
    }

    pub(super) fn read(file: &File, at: u64, bytes: &mut [u8]) -> io::Result<()> {
        file.read_exact_at(bytes, at)
    }
}

#[cfg(not(unix))]
mod system {
    use std::fs::File;
    use std::io::{self, Read, Seek, SeekFrom, Write};
    use std::sync::Mutex;

    /// A file has one position, which its reader and its writing thread share.
    static POSITION: Mutex<()> = Mutex::new(());

    pub(super) fn write(mut file: &File, at: u64, bytes: &[u8]) -> io::Result<()> {
        let _held = POSITION.lock();
        file.seek(SeekFrom::Start(at)).and_then(|_| file.write_all(bytes))
    }

    pub(super) fn read(mut file: &File, at: u64, bytes: &mut [u8]) -> io::Result<()> {
        let _held = POSITION.lock();
        file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(bytes))
    }
}
