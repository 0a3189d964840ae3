//! The input, a line at a time, and its errors.

use std::io;
use std::io::BufRead;
use std::io::ErrorKind;
use std::io::Read;
use std::io::Write;
use std::process::ExitCode;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const CTRL_Z: u8 = 0x1A;
/// Room for these marks and a line end.
const MARK_BYTES: usize = 8;
/// The buffer shrinks to this size after a long line.
const USUAL_BYTES: usize = 4096;
const MAX_QUOTED_BYTES: usize = 60;

/// The line that was read last, without its line end or the blanks around it.
pub(super) struct Line {
    text: Vec<u8>,
    number: u64,
    max_bytes: usize,
}

impl Line {
    pub(super) fn new(max_bytes: usize) -> Self {
        Self {
            text: Vec::new(),
            number: 0,
            max_bytes,
        }
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(super) fn number(&self) -> u64 {
        self.number
    }

    /// Reads the next line that is not blank. If there is none, the error names `wanted`.
    pub(super) fn advance(&mut self, input: &mut impl BufRead, wanted: &str) -> io::Result<()> {
        self.text.clear();
        self.text.shrink_to(USUAL_BYTES);

        while self.text.is_empty() {
            self.number += 1;
            let mut enough = input.take((self.max_bytes + MARK_BYTES) as u64);
            if enough.read_until(b'\n', &mut self.text)? == 0 {
                return Err(self.expected(wanted));
            }

            if self.number == 1 && self.text.starts_with(BYTE_ORDER_MARK) {
                self.text.drain(..BYTE_ORDER_MARK.len());
            }
            self.text.pop_if(|last| matches!(*last, b'\n' | CTRL_Z));
            self.text.pop_if(|last| *last == b'\r');
            if self.text.len() > self.max_bytes {
                return Err(self.expected(&format!("at most {} bytes", self.max_bytes)));
            }

            while self.text.pop_if(|last| is_blank(last)).is_some() {}
            let indent = self.text.iter().take_while(|byte| is_blank(byte)).count();
            self.text.drain(..indent);
        }
        Ok(())
    }

    /// The error for a line that is not what was `wanted`.
    pub(super) fn expected(&self, wanted: &str) -> io::Error {
        let found = match self.text() {
            [] if self.number == 1 => "an empty input".into(),
            [] => "the end of the input".into(),
            text => quote(text),
        };
        let message = format!("line {}: expected {wanted}, found {found}", self.number());
        io::Error::new(ErrorKind::InvalidData, message)
    }
}

pub(super) fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The start of `text`, escaped for a message.
pub(super) fn quote(text: &[u8]) -> String {
    let start = &text[..text.len().min(MAX_QUOTED_BYTES)];
    format!("{:?}", String::from_utf8_lossy(start))
}

/// Prints the error, if any. A closed pipe, as from `| head`, counts as success.
pub(super) fn exit_code(outcome: io::Result<()>) -> ExitCode {
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "{error}");
            let is_invalid = error.kind() == ErrorKind::InvalidData;
            ExitCode::from(if is_invalid { 1 } else { 4 })
        }
        _ => ExitCode::SUCCESS,
    }
}
