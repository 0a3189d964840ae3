//! Where the input comes from.

use std::io::{self, ErrorKind, Read};

/// Whole lines that a source has passed over, for any thread to read.
pub(crate) trait Unread: Send {
    fn len(&self) -> usize;

    /// Fills `room`, which is of their length.
    fn read(&self, room: &mut [u8]) -> io::Result<()>;

    /// Makes the no-break spaces in what was read plain ones, and returns its new length.
    fn tidy(&self, text: &mut [u8]) -> usize;
}

/// The defaults suit a reader of which nothing is known.
pub(crate) trait Source: Read {
    /// Whether it is sure to end, and so may be read past the last row that is needed.
    fn is_finite(&self) -> bool {
        false
    }

    /// About how long the text is, if that is known.
    fn text_bytes(&self) -> Option<u64> {
        None
    }

    /// The memory that its decoder holds, or will hold after one more read.
    fn window_bytes(&self) -> usize {
        0
    }

    /// As `read`, but fails with `WouldBlock` rather than wait.
    fn read_arrived(&mut self, _buffer: &mut [u8]) -> io::Result<usize> {
        Err(ErrorKind::WouldBlock.into())
    }

    /// Passes over the most bytes, up to `max_bytes`, that end a line.
    fn pass_over(&mut self, _max_bytes: usize) -> Option<Box<dyn Unread>> {
        None
    }

    /// Takes a step towards ruling out damage to what has been read. False once that is done.
    fn verify_more(&mut self) -> io::Result<bool> {
        Ok(false)
    }
}

impl Source for &mut (dyn Read + '_) {}
