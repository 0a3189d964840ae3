//! From the bytes of a file to plain UTF-8: decompression, then UTF-16, then no-break spaces.

mod codecs;
pub(crate) mod error;
pub(crate) mod no_break;
mod pump;
mod sniff;
mod window;

use self::no_break::PlainSpaces;
use self::pump::Pump;
use crate::budget::{Budget, DecoderMemory};
use std::io::{self, BufReader, Read};

type Decompressed<'a> = Pump<Box<dyn Read + 'a>>;

pub(crate) struct Decoded<'a> {
    /// Large reads pass the buffer by. It spares the layers reads too small for a character.
    text: BufReader<PlainSpaces<Pump<Decompressed<'a>>>>,
    pub compression: Option<codecs::Compression>,
    pub memory: DecoderMemory,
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
            compression,
            memory,
        };
        match refusal {
            Some(refusal) if encoding.is_none() => decoded.verify().and(Err(refusal.into())),
            _ => Ok(decoded),
        }
    }

    /// Whether the source's next bytes are the next text, but for their no-break spaces.
    pub(crate) fn is_bypassable(&self) -> bool {
        let spaces = self.text.get_ref();
        let holds_bytes = !self.text.buffer().is_empty() || spaces.holds_lead;
        !holds_bytes && spaces.source.is_bypassable() && spaces.source.source.is_bypassable()
    }

    /// Reads an archive to its end, which is where its checksum is.
    pub(crate) fn verify(&mut self) -> io::Result<()> {
        if self.compression.is_some() {
            io::copy(&mut self.text.get_mut().source.source, &mut io::sink())?;
        }
        Ok(())
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer)
    }
}
