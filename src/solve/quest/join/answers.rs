//! A part's answers: a stream of records, with each section after its length or `TOO_LONG`.

use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::storage::stream::{Reader, Stream, Writer};
use crate::solve::text::record::read_length;
use crate::solve::text::record::Text;

/// Stands for the length of a section that is too long to be held in memory.
const TOO_LONG: u64 = 1 << 48;

/// The text of the next record, by way of `buffer`.
pub(super) fn read_record<'b>(from: &mut Reader, buffer: &'b mut Buffer<u8>) -> Result<Text<'b>> {
    let length = read_length(|bytes| from.read(bytes))?;
    buffer.clear();
    from.append(length, buffer)?;
    Ok(Text::from(&buffer[..]))
}

/// A stream of answers that is being written.
pub(super) struct Answers<'a> {
    writer: Writer<'a>,
    /// The part of the section that has not been written.
    held: Buffer<u8>,
    most_held: usize,
    has_header: bool,
}

impl<'a> Answers<'a> {
    pub(super) fn new(store: &'a Memory) -> Self {
        let (writer, most_held) = (
            Writer::new(store),
            64 * store.plan().stream_buffer_bytes().min(1 << 12),
        );
        Self {
            writer,
            held: Buffer::default(),
            most_held,
            has_header: false,
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: Text) -> Result<()> {
        value.push_record_to(&mut self.held)?;
        if self.held.len() > self.most_held {
            self.write_held(TOO_LONG)?;
        }
        Ok(())
    }

    fn write_held(&mut self, length: u64) -> Result<()> {
        if !std::mem::replace(&mut self.has_header, true) {
            self.writer.write(&length.to_le_bytes())?;
        }
        self.writer
            .write(&self.held)
            .inspect(|()| self.held.clear())
    }

    pub(super) fn finish(self) -> Result<Stream<'a>> {
        self.writer.finish()
    }

    pub(super) fn end_section(&mut self) -> Result<()> {
        self.write_held(self.held.len() as u64)
            .inspect(|()| self.has_header = false)
    }
}
