//! Where the input comes from.

use std::io::{self, ErrorKind, Read};

/// Reads bytes that a source has passed over into a buffer of their size, on any thread. Returns
/// the length of their text, which may be less.
pub(crate) type Unread = Box<dyn Fn(&mut [u8]) -> io::Result<usize> + Send>;

/// The defaults suit a reader of which nothing is known.
pub(crate) trait Source: Read {
    /// Whether it is sure to end, and so may be read past the last row that is needed.
    fn is_finite(&self) -> bool {
        false
    }

    /// As `read`, but fails with `WouldBlock` rather than wait.
    fn read_arrived(&mut self, _buffer: &mut [u8]) -> io::Result<usize> {
        Err(ErrorKind::WouldBlock.into())
    }

    /// Passes over up to `most` bytes that end a line, and says how many.
    fn pass_over(&mut self, _most: usize) -> Option<(usize, Unread)> {
        None
    }

    /// Hears of each piece that is cut. A long line or word makes one far larger than was meant.
    fn note_piece(&mut self, _bytes: usize) {}

    /// Rules out damage to what has been read.
    fn verify(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Source for &mut (dyn Read + '_) {}
