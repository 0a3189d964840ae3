//! From the bytes of a file to plain UTF-8: decompression, then UTF-16, then no-break spaces.

mod codecs;
pub(crate) mod error;
pub(crate) mod no_break;
mod pump;
mod sniff;
mod window;

use self::no_break::PlainSpaces;
use self::pump::Pump;
use self::window::DecoderMemory;
use crate::size::KIB;
use crate::solve::budget::Budget;
use std::io::{self, BufReader, Read};

/// How much text one step of verifying decodes.
const VERIFY_STEP_BYTES: usize = 16 * KIB;

type Decompressed<'a> = Pump<Box<dyn Read + 'a>>;

pub(crate) struct Decoded<'a> {
    /// Large reads pass the buffer by. It spares the layers reads too small for a character.
    text: BufReader<PlainSpaces<Pump<Decompressed<'a>>>>,
    is_compressed: bool,
    is_utf16: bool,
    memory: DecoderMemory,
}

impl<'a> Decoded<'a> {
    pub(crate) fn new(source: impl Read + 'a, budget: Budget) -> io::Result<Self> {
        let memory = DecoderMemory::default();
        let mut bytes = Pump::new(Box::new(source) as Box<dyn Read>);
        let compression = sniff::compression(bytes.peek(sniff::is_enough)?);
        bytes.codec = compression
            .map(|start| start(budget, memory.clone()))
            .transpose()?;
        let mut text = Pump::new(bytes);
        let head = text.peek(sniff::is_enough)?;
        let (encoding, refusal) = (sniff::utf16(head), sniff::refusal(head));
        text.codec = encoding.map(codecs::utf16);
        let text = BufReader::with_capacity(64, PlainSpaces::new(text));
        let mut decoded = Self {
            text,
            is_compressed: compression.is_some(),
            is_utf16: encoding.is_some(),
            memory,
        };
        if let Some(refusal) = refusal.filter(|_| encoding.is_none()) {
            while decoded.verify_more()? {}
            return Err(refusal.into());
        }
        Ok(decoded)
    }

    pub(crate) fn is_compressed(&self) -> bool {
        self.is_compressed
    }

    /// Whether the text is the source's bytes, but for their no-break spaces.
    pub(crate) fn is_plain(&self) -> bool {
        !self.is_compressed && !self.is_utf16
    }

    /// The memory that the decoder holds, or will hold after one more read.
    pub(crate) fn window_bytes(&self) -> usize {
        self.memory.bytes()
    }

    /// Whether the source's next bytes are the next text, but for their no-break spaces.
    pub(crate) fn is_bypassable(&self) -> bool {
        let spaces = self.text.get_ref();
        let holds_bytes = !self.text.buffer().is_empty() || spaces.holds_lead;
        !holds_bytes && spaces.source.is_bypassable() && spaces.source.source.is_bypassable()
    }

    /// Reads on towards an archive's end, which is where its checksum is. False once it is there.
    pub(crate) fn verify_more(&mut self) -> io::Result<bool> {
        if !self.is_compressed {
            return Ok(false);
        }
        let decompressed = &mut self.text.get_mut().source.source;
        Ok(decompressed.read(&mut [0; VERIFY_STEP_BYTES])? > 0)
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use flate2::{write::GzEncoder, Compression};
    use std::io::Write;

    #[test]
    fn reads_of_one_byte_give_the_whole_text() {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        for unit in "\u{FEFF}🦊\u{A0}é".encode_utf16() {
            encoder.write_all(&unit.to_le_bytes()).unwrap();
        }
        let saved = encoder.finish().unwrap();

        let mut decoded = Decoded::new(&saved[..], Budget::DEFAULT).unwrap();
        let mut text = Vec::new();
        let mut byte = [0];
        while decoded.read(&mut byte).unwrap() == 1 {
            text.extend(byte);
        }
        assert_eq!(text, "\u{FEFF}🦊 é".as_bytes());
    }
}
