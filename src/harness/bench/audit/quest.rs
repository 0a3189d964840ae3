//! quest's answer by the reference solver, which needs the input tidy, in UTF-8 and in memory.

use super::rows::{words, Rows, COMMANDS};
use crate::harness::bench::answer::are_identical;
use crate::reference::labelled::LabelledList;
use crate::reference::quest::{obey, WordList};
use crate::Rules;
use bstr::ByteSlice;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::time::{Duration, Instant};

/// These admit every shape at 10^6 lines. The reference takes about 200 bytes for a word.
const MOST_BYTES: u64 = 400_000_000;
const MOST_WORDS: usize = 8_000_000;
/// Many insertions at one place take it quadratic time.
const PATIENCE: Duration = Duration::from_secs(60);

/// Or why there is no telling.
pub(super) fn is_right(
    mut input: impl Read + Seek,
    answer: impl BufRead,
) -> io::Result<Result<bool, &'static str>> {
    if is_too_large(&mut input)? {
        return Ok(Err("the input is too large for the reference solver"));
    }
    input.rewind()?;
    let Some(text) = tidy(Rows::new(input))? else { return Ok(Ok(false)) };
    let Some(expected) = solve(&text, PATIENCE) else {
        return Ok(Err("the reference solver takes over a minute on this input"));
    };
    are_identical(&expected[..], answer).map(Ok)
}

fn is_too_large(input: &mut (impl Read + Seek)) -> io::Result<bool> {
    if input.seek(SeekFrom::End(0))? > MOST_BYTES {
        return Ok(true);
    }
    input.rewind()?;
    let (mut count, mut was_gap) = (0, true);
    for byte in BufReader::new(input).bytes() {
        let is_gap = byte?.is_ascii_whitespace();
        count += usize::from(was_gap && !is_gap);
        was_gap = is_gap;
    }
    Ok(count > MOST_WORDS)
}

/// The list and the commands before `Stop`. Each byte becomes the character of that number, which
/// keeps the order of words that are not UTF-8. CRLF keeps a CR that ends a word.
fn tidy(mut rows: Rows<impl Read>) -> io::Result<Option<String>> {
    let mut text = String::new();
    while let Some((number, row)) = rows.next()? {
        let command = command(row);
        let is_exact = command.as_ref().is_some_and(|words| row.starts_with(words[0]));
        let is_list = text.is_empty() && (number == 1 || !is_exact);
        if text.is_empty() && !is_list {
            text += "\r\n";
        }
        let line = match command {
            _ if is_list => words(row).collect(),
            Some(words) if words[0] == b"Stop" => return Ok(Some(text)),
            Some(words) => words,
            None => break,
        };
        text.extend(line.join(&b' ').into_iter().map(char::from));
        text += "\r\n";
    }
    Ok(None)
}

/// The words of a command as the reference reads them.
fn command(row: &[u8]) -> Option<Vec<&[u8]>> {
    let mut all = Vec::from_iter(words(row).take(4));
    let &(name, _) = COMMANDS.iter().find(|&&(name, arguments)| {
        all.len() == 1 + arguments && name.as_bytes().eq_ignore_ascii_case(all[0])
    })?;
    all[0] = name.as_bytes();
    if let ("Delete" | "Put", Some(index)) = (name, all.last_mut()) {
        let digits = index.strip_prefix(b"-").or(index.strip_prefix(b"+")).unwrap_or(index);
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return None;
        }
        // One that is too long to parse is out of range, and so is this.
        if index.to_str_lossy().parse::<i64>().is_err() {
            *index = b"-2";
        }
    }
    Some(all)
}

/// None if it takes longer than `patience`.
fn solve(text: &str, patience: Duration) -> Option<Vec<u8>> {
    let (start, rules, mut lines) = (Instant::now(), Rules::default(), text.lines());
    let words = lines.next()?.split(' ').filter(|word| !word.is_empty());
    let mut list = LabelledList::new(words.collect(), text, rules);
    for line in lines {
        obey(&mut list, line, rules).filter(|()| start.elapsed() < patience)?;
    }
    Some(list.words().join(" ").chars().map(|byte| byte as u8).chain([b'\n']).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Cursor;

    #[test]
    fn the_reference_is_spared_what_it_cannot_do() {
        let input = Cursor::new("a ".repeat(MOST_WORDS) + "\nStop\n");
        assert!(is_right(input, &b""[..]).unwrap().unwrap_err().contains("too large"));
        assert_eq!(solve("a b\nSort\n", PATIENCE).unwrap(), b"b a\n");
        assert_eq!(solve("a b\nSort\n", Duration::ZERO), None);
    }
}
