//! The first list and the commands. Their words go to a `Ranking`.

use super::line::{is_blank, Line};
use super::ranking::Ranking;
use std::io;
use std::io::BufRead;

/// These limits keep the length of the list within an `i32`, and that of the text
/// within a `u32`.
const MAX_LINE_BYTES: usize = 1 << 30;
const MAX_INPUT_BYTES: u64 = u32::MAX as u64;

const KEYWORDS: [&str; 6] = ["Delete", "Put", "Swap", "Replace", "Sort", "Stop"];

pub(super) enum Command {
    Delete(i32),
    Put(i32),
    Swap,
    Replace,
    Sort,
    Stop,
}

/// Returns the length of the first list, and the commands.
pub(super) fn read_commands(
    mut input: impl BufRead,
    ranking: &mut Ranking,
) -> io::Result<(usize, Vec<Command>)> {
    let mut line = Line::new(MAX_LINE_BYTES);
    line.advance(&mut input, "a line of words")?;
    let mut bytes = line.text().len() as u64;

    // The list starts empty if blank lines are followed by a command in exact case.
    let is_exact = |name: &&str| line.text().starts_with(name.as_bytes());
    let is_command = KEYWORDS.iter().any(is_exact) && parse(line.text()).is_some();
    let mut list_len = 0;
    if line.number() == 1 || !is_command {
        list_len = split(line.text()).count();
        split(line.text()).for_each(|word| ranking.push(word));
        line.advance(&mut input, "Stop")?;
    }

    let mut commands = Vec::new();
    loop {
        bytes += line.text().len() as u64;
        if bytes >= MAX_INPUT_BYTES {
            return Err(line.expected("Stop within 4 GiB"));
        }

        match parse(line.text()) {
            Some((Command::Stop, _)) => return Ok((list_len, commands)),
            Some((command, word_count)) => {
                commands.push(command);
                for word in split(line.text()).skip(1).take(word_count) {
                    ranking.push(word);
                }
            }
            None => {}
        }
        line.advance(&mut input, "Stop")?;
    }
}

fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// A command and how many words it names, or `None` for a line to skip.
fn parse(text: &[u8]) -> Option<(Command, usize)> {
    let mut words = split(text);
    let first = words.next()?;
    let is_spelled = |name: &&str| first.eq_ignore_ascii_case(name.as_bytes());
    let keyword = KEYWORDS.into_iter().find(is_spelled)?;

    match (keyword, words.next(), words.next(), words.next()) {
        ("Delete", Some(index), None, _) => Some((Command::Delete(parse_index(index)?), 0)),
        ("Put", _, Some(index), None) => Some((Command::Put(parse_index(index)?), 1)),
        ("Swap", _, Some(_), None) => Some((Command::Swap, 2)),
        ("Replace", _, Some(_), None) => Some((Command::Replace, 2)),
        ("Sort", None, ..) => Some((Command::Sort, 0)),
        ("Stop", None, ..) => Some((Command::Stop, 0)),
        _ => None,
    }
}

/// An index that is too large for an `i32` is out of range, whatever its sign.
fn parse_index(word: &[u8]) -> Option<i32> {
    let text = str::from_utf8(word).ok()?;
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(i32::MAX))
}
