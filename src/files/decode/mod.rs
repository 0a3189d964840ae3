//! From the bytes of a file to plain UTF-8: decompression, then UTF-16, then no-break spaces.

mod codecs;
pub(crate) mod error;
mod lookahead;
pub(crate) mod no_break;
mod reader;
mod sniff;
mod window;

use self::codecs::{Codec, Utf16};
use self::lookahead::Lookahead;
use self::no_break::PlainSpaces;
use self::reader::CodecReader;
use self::window::DecoderMemory;
use crate::size::KIB;
use crate::solve::budget::Budget;
use std::io::{self, BufReader, Read};

/// How much text one step of verifying decodes.
const VERIFY_STEP_BYTES: usize = 16 * KIB;
/// Large reads bypass this buffer. It spares the layers from reads too small for a character.
const SMALL_READ_BYTES: usize = 64;

type Decompressed<'a> = CodecReader<Box<dyn Read + 'a>>;
type Utf8<'a> = CodecReader<Decompressed<'a>>;

pub(crate) struct Decoded<'a> {
    text: BufReader<PlainSpaces<Utf8<'a>>>,
    is_compressed: bool,
    is_utf16: bool,
    memory: DecoderMemory,
}

impl<'a> Decoded<'a> {
    /// Reads as much of `source` as it takes to tell its format. Fails if it holds no text.
    pub(crate) fn new(source: impl Read + 'a, budget: Budget) -> io::Result<Self> {
        let source: Box<dyn Read + 'a> = Box::new(source);
        let mut stored = Lookahead::new(source);
        let compression = sniff::compression(stored.peek(sniff::is_enough)?);

        let memory = DecoderMemory::default();
        let decompressor = match compression {
            Some(compression) => Some(compression.codec(budget, memory.clone())?),
            None => None,
        };
        let mut decompressed = Lookahead::new(CodecReader::new(stored, decompressor));

        let head = decompressed.peek(sniff::is_enough)?;
        let encoding = sniff::utf16(head);
        let refusal = match encoding {
            Some(_) => None,
            None => sniff::refusal(head),
        };
        let transcoder = encoding.map(|encoding| Box::new(Utf16::new(encoding)) as Box<dyn Codec>);
        let text = PlainSpaces::new(CodecReader::new(decompressed, transcoder));

        let mut decoded = Self {
            text: BufReader::with_capacity(SMALL_READ_BYTES, text),
            is_compressed: compression.is_some(),
            is_utf16: encoding.is_some(),
            memory,
        };
        if let Some(refusal) = refusal {
            // Damage can look like a binary file, so it is ruled out first.
            while decoded.verify_more()? {}
            return Err(refusal.into());
        }
        Ok(decoded)
    }

    pub(crate) fn is_compressed(&self) -> bool {
        self.is_compressed
    }

    /// Whether the text is the source's bytes, apart from their no-break spaces.
    pub(crate) fn is_plain(&self) -> bool {
        !self.is_compressed && !self.is_utf16
    }

    /// The memory that the decoder holds, or will hold after one more read.
    pub(crate) fn window_bytes(&self) -> usize {
        self.memory.bytes()
    }

    /// Whether the source's next bytes are the next text, apart from their no-break spaces.
    pub(crate) fn is_bypassable(&self) -> bool {
        let spaces = self.text.get_ref();
        let utf8 = spaces.source();
        let decompressed = utf8.source();

        let holds_bytes = !self.text.buffer().is_empty() || spaces.holds_byte();
        !holds_bytes && utf8.is_bypassable() && decompressed.is_bypassable()
    }

    /// Reads on towards the checksum at an archive's end. Returns false once it is there.
    pub(crate) fn verify_more(&mut self) -> io::Result<bool> {
        if !self.is_compressed {
            return Ok(false);
        }

        let utf8 = self.text.get_mut().source_mut();
        let decompressed = utf8.source_mut();
        let count = decompressed.read(&mut [0; VERIFY_STEP_BYTES])?;
        Ok(count > 0)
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
