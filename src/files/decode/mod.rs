//! From the bytes of a file to plain UTF-8: decompression, then UTF-16, then no-break spaces.
//!
//! Formats are known by their first bytes. No layer reads again while it has bytes to hand on,
//! so a short answer never waits for input that it does not need.

pub(crate) mod error;
mod no_break;
mod sniff;
mod utf16;
mod zstd;

use self::error::damaged;
use self::no_break::PlainSpaces;
use self::sniff::Sniffed;
use self::utf16::Utf16;
use crate::budget::{Budget, DecoderMemory};
use encoding_rs::{UTF_16BE, UTF_16LE};
use flate2::bufread::MultiGzDecoder;
use std::io::{self, BufReader, Read};

const COMPRESSED_READ: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Gzip,
    Zstd,
}

type Bytes<'a> = Box<dyn Read + 'a>;

pub(crate) struct Decoded<'a> {
    text: PlainSpaces<Utf16<Sniffed<Bytes<'a>>>>,
    pub compression: Option<Compression>,
    pub memory: DecoderMemory,
}

impl<'a> Decoded<'a> {
    pub(crate) fn new(source: impl Read + 'a, budget: Budget) -> io::Result<Self> {
        let mut source = Sniffed::new(source);
        let compression = if source.starts_with(b"\x1F\x8B")? {
            Some(Compression::Gzip)
        } else {
            zstd::is_next(&mut source)?.then_some(Compression::Zstd)
        };
        let memory = DecoderMemory::default();
        let buffered = |source| BufReader::with_capacity(COMPRESSED_READ, source);
        let mut bytes = Sniffed::<Bytes>::new(match compression {
            None => Box::new(source),
            Some(Compression::Gzip) => Box::new(Gzip(MultiGzDecoder::new(buffered(source)))),
            Some(Compression::Zstd) => {
                Box::new(zstd::Zstd::new(buffered(source), budget, memory.clone())?)
            }
        });
        let encoding = if bytes.starts_with(b"\xFF\xFE")? {
            Some(UTF_16LE)
        } else {
            bytes.starts_with(b"\xFE\xFF")?.then_some(UTF_16BE)
        };
        Ok(Self { text: PlainSpaces::new(Utf16::new(bytes, encoding)), compression, memory })
    }

    /// Reads an archive to its end, which is where its checksum is.
    pub(crate) fn verify(&mut self) -> io::Result<()> {
        if self.compression.is_some() {
            io::copy(&mut self.text.source.source, &mut io::sink())?;
        }
        Ok(())
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer)
    }
}

struct Gzip<R>(MultiGzDecoder<BufReader<R>>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => damaged("gzip", &error),
        })
    }
}
