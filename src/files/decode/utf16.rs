//! UTF-16 as UTF-8. A broken character is an error: a stand-in could make two names one.

use super::error::DecodeError;
use crate::solve::io::lines::CTRL_Z;
use encoding_rs::{Decoder, DecoderResult, Encoding};
use std::io::{self, Read};

const READ_SIZE: usize = 1 << 16;

/// Hands `source` on unchanged when there is no encoding.
pub(crate) struct Utf16<R> {
    pub source: R,
    transcoder: Option<Transcoder>,
}

struct Transcoder {
    decoder: Decoder,
    /// `raw[..odd]` is half a code unit from the last read.
    raw: Vec<u8>,
    odd: usize,
    /// `text[taken..]` is still to be read.
    text: Vec<u8>,
    taken: usize,
    state: State,
}

/// What follows the text at hand.
#[derive(PartialEq, Eq)]
enum State {
    More,
    End,
    Broken,
}

impl<R: Read> Utf16<R> {
    pub(crate) fn new(source: R, encoding: Option<&'static Encoding>) -> Self {
        let transcoder = encoding.map(|encoding| Transcoder {
            decoder: encoding.new_decoder_without_bom_handling(),
            raw: vec![0; READ_SIZE],
            odd: 0,
            text: Vec::new(),
            taken: 0,
            state: State::More,
        });
        Self { source, transcoder }
    }
}

impl Transcoder {
    fn refill(&mut self, source: &mut impl Read) -> io::Result<()> {
        let count = source.read(&mut self.raw[self.odd..])?;
        let (filled, ended) = (self.odd + count, count == 0);
        let whole = filled / 2 * 2;
        // Three bytes for two at most, and a pair that began in the last read.
        self.text.resize(whole / 2 * 3 + 8, 0);
        let (result, _, written) = self.decoder.decode_to_utf8_without_replacement(
            &self.raw[..whole],
            &mut self.text,
            ended,
        );
        self.text.truncate(written);
        self.raw.copy_within(whole..filled, 0);
        (self.odd, self.taken) = (filled - whole, 0);
        // DOS tools append their Ctrl-Z as one byte, whatever the encoding.
        let is_cut = ended && self.odd == 1 && self.raw[0] != CTRL_Z;
        if result != DecoderResult::InputEmpty || is_cut {
            self.state = State::Broken;
        } else if ended {
            self.state = State::End;
        }
        Ok(())
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(transcoder) = &mut self.transcoder else { return self.source.read(buffer) };
        while transcoder.taken == transcoder.text.len() {
            match transcoder.state {
                State::More => transcoder.refill(&mut self.source)?,
                State::End => return Ok(0),
                State::Broken => return Err(DecodeError::BrokenUtf16.into()),
            }
        }
        let count = (&transcoder.text[transcoder.taken..]).read(buffer)?;
        transcoder.taken += count;
        Ok(count)
    }
}
