//! What one answer was made from, and the line of the log that says so.
//!
//! A line is a checksum, a space and a JSON object. A line that is cut or damaged fails its
//! checksum, and is then no record at all.

use crate::files::stamp::Stamp;
use crate::puzzle::Puzzle;
use crate::{Rules, Warning};
use bstr::{ByteSlice, ByteVec};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use twox_hash::XxHash3_64;

/// The checksum's hexadecimal digits.
const CHECKSUM_BYTES: usize = 16;

/// A path from the log's folder. Bytes that are not printable Unicode are escaped, and none is lost.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Name(String);

impl Name {
    pub(crate) fn new(path: &Path) -> Self {
        let bytes = path.as_os_str().as_encoded_bytes();
        let is_plain = bytes
            .iter()
            .all(|&byte| byte.is_ascii_graphic() && byte != b'\\');
        match path.to_str() {
            // Escaping goes a character at a time, which shows in a batch of many files.
            Some(text) if is_plain => Self(text.into()),
            _ => Self(bytes.escape_bytes().to_string()),
        }
    }

    pub(crate) fn to_path(&self) -> PathBuf {
        Vec::unescape_bytes(&self.0).into_path_buf_lossy()
    }
}

/// What is asked of every input in a batch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    puzzle: Puzzle,
    reading: String,
}

impl Question {
    pub(crate) fn new(puzzle: Puzzle, rules: Rules) -> Self {
        Self {
            puzzle,
            reading: rules.to_string(),
        }
    }
}

/// A file, in the state in which it was read or written.
pub(crate) struct Stamped<'a> {
    pub name: &'a Name,
    pub stamp: Stamp,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record<'a> {
    answer: Cow<'a, Name>,
    answer_stamp: Stamp,
    input: Cow<'a, Name>,
    input_stamp: Stamp,
    puzzle: Puzzle,
    reading: Cow<'a, str>,
    /// Each is a line's number and a message.
    warnings: Vec<(u64, String)>,
}

impl<'a> Record<'a> {
    pub(crate) fn new(
        question: &'a Question,
        input: Stamped<'a>,
        answer: Stamped<'a>,
        warnings: &[Warning],
    ) -> Self {
        Self {
            answer: Cow::Borrowed(answer.name),
            answer_stamp: answer.stamp,
            input: Cow::Borrowed(input.name),
            input_stamp: input.stamp,
            puzzle: question.puzzle,
            reading: Cow::Borrowed(&question.reading),
            warnings: warnings
                .iter()
                .map(|it| (it.line, it.message.clone()))
                .collect(),
        }
    }

    /// Whether this shows that `answer` is the answer to `question` for `input`.
    pub(crate) fn shows(&self, question: &Question, input: Stamped, answer: Stamped) -> bool {
        let is_question = self.puzzle == question.puzzle && self.reading == question.reading;
        let is_input = *self.input == *input.name && self.input_stamp == input.stamp;
        let is_answer = *self.answer == *answer.name && self.answer_stamp == answer.stamp;
        is_question && is_input && is_answer
    }

    pub(crate) fn answer(&self) -> &Name {
        &self.answer
    }

    pub(crate) fn input(&self) -> &Name {
        &self.input
    }

    pub(crate) fn into_warnings(self) -> Vec<Warning> {
        self.warnings
            .into_iter()
            .map(|(line, message)| Warning { line, message })
            .collect()
    }

    /// Adds this record's line, with its line break, to `text`.
    pub(super) fn write(&self, text: &mut Vec<u8>) {
        let json = serde_json::to_vec(self).expect("a record holds only text and numbers");
        let checksum = XxHash3_64::oneshot(&json);
        text.push_str(format!("{checksum:0CHECKSUM_BYTES$x} "));
        text.push_str(json);
        text.push(b'\n');
    }

    /// None unless `line` is whole, up to its line break.
    pub(super) fn parse(line: &[u8]) -> Option<Self> {
        let (checksum, rest) = line.split_at_checked(CHECKSUM_BYTES)?;
        let json = rest.strip_prefix(b" ")?.strip_suffix(b"\n")?;

        let checksum = u64::from_str_radix(checksum.to_str().ok()?, 16).ok()?;
        if checksum != XxHash3_64::oneshot(json) {
            return None;
        }
        serde_json::from_str(json.to_str().ok()?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_a_record_only_if_it_is_whole() {
        let question = Question::new(Puzzle::Quest, Rules::default());
        let name = Name::new("a \"b\"\n.in".as_ref());
        let file = || Stamped {
            name: &name,
            stamp: Stamp::from((1, u64::MAX, 3, -4, i64::MAX)),
        };
        let warnings = [Warning {
            line: 7,
            message: "odd\n\u{e9}".into(),
        }];
        let record = Record::new(&question, file(), file(), &warnings);

        let mut line = Vec::new();
        record.write(&mut line);
        assert_eq!(line.lines().count(), 1);
        assert_eq!(Record::parse(&line).as_ref(), Some(&record));

        for at in 0..line.len() {
            assert_eq!(Record::parse(&line[..at]), None);
            line[at] ^= 1;
            assert_eq!(Record::parse(&line), None);
            line[at] ^= 1;
        }
        assert_eq!(record.into_warnings(), warnings);
    }

    #[test]
    #[cfg(unix)]
    fn a_name_loses_no_byte() {
        for bytes in [
            &b"a/b.in"[..],
            b"\xff\xfe",
            b"\\xff",
            b"\\\\ \t\n\0",
            "d\u{e9}j\u{e0}".as_bytes(),
        ] {
            let path = bytes.to_path().unwrap();
            assert_eq!(Name::new(path).to_path(), path);
        }
    }
}
