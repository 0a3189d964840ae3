//! Round and round we go.
//!
//! The answer to a row names whoever passed to its passer. So the answer *is* another row, read
//! backwards: the one whose receiver is this row's passer. A `shuffle` by the hash of a name brings
//! the two together, which makes this a Grace hash join.
//!
//! Each row enters the shuffle twice. As a *question*, it is sent by its passer's name, and asks
//! who passed to them. As a *fact*, it is sent by its receiver's name, and says who did. The result
//! of a question is the fact with the same name:
//!
//! ```text
//! row        question    fact         result       answer
//! A to B     A           B from A     A from C     A passes the ball to C
//! B to C     B           C from B     B from A     B passes the ball to A
//! C to A     C           A from C     C from B     C passes the ball to B
//! ```
//!
//! The rows form circles exactly if each fact is found by one question. Otherwise `flaw` says why.
//!
//! The steps of the shuffle are in `reading`, in `join` with its `table`, and in `AnswerLines`.

mod flaw;
mod join;
mod line_map;
pub(crate) mod phrase;
mod reading;
mod records;
mod repeats;
mod row;
mod table;

use self::flaw::Flaw;
use self::join::Join;
use self::reading::Rows;
use self::records::AnswerLines;
use super::error::{Error, Result};
use super::input::{lines::Lines, reading::Ending};
use super::schedule::Host;
use super::shuffle::merge_back;
use super::{count, output};
use std::io::Write;

/// Nothing is written unless the whole input is valid.
pub(crate) fn solve(host: Host, lines: &mut Lines, sink: &mut dyn Write) -> Result<()> {
    let count = count::read(lines)?;
    let mut rows = Rows::new(host, lines, count)?;
    let ending = rows.read(lines, count);

    // A flaw in the rows comes before a bad line after them, so that error has to wait.
    let has_every_row = matches!(ending, Ok(Ending::LastRow | Ending::Surplus));
    let later_error = match ending.and_then(|ending| count::check(lines, count, ending)) {
        Ok(()) => None,
        Err(error @ (Error::Invalid { .. } | Error::Read(_))) => Some(error),
        Err(error) => return Err(error),
    };
    lines.close()?;

    let (split, line_map) = rows.finish()?;
    let wants_answers = has_every_row && later_error.is_none();
    let (results, findings) = Join::new(host, wants_answers).run(&split)?;

    // Someone who has not passed may yet do so, unless every row has been read.
    if let Some(finding) = findings.first() {
        if has_every_row || finding.flaw() != Flaw::NeverPasses {
            let line = line_map.line_of(finding.number())?;
            return Err(finding.error(line));
        }
    }
    if let Some(error) = later_error {
        return Err(error);
    }

    // Rows can also be missing because the reading paused, but then a flaw has been reported.
    assert!(wants_answers, "only a repeat pauses the reading");
    let write = |text: &[u8]| output::write(sink, text);
    merge_back(host, &split, &results, &AnswerLines, write)
}
