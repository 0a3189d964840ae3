//! Round and round we go: everyone passes the ball back to whoever passed to them.

mod count;
mod line;

use self::count::read_count;
use self::line::{exit_code, is_blank, quote, Line};
use std::hash::BuildHasher;
use std::hash::BuildHasherDefault;
use std::hash::DefaultHasher;
use std::io;
use std::io::BufRead;
use std::io::BufReader;
use std::io::BufWriter;
use std::io::ErrorKind;
use std::io::Read;
use std::io::Write;
use std::ops::Range;
use std::process::ExitCode;

const MAX_LINE_BYTES: usize = 1 << 20;
const PHRASE: &str = " passes the ball to ";
const WANTED_ROW: &str = "one \"A passes the ball to B\"";

/// Name `2 * r` is the passer of row `r`, and the next is its receiver. They are
/// packed end to end, so that a million rows of short names fit in 64 MiB.
struct Names {
    text: Vec<u8>,
    bounds: Vec<u32>,
}

impl Names {
    fn get(&self, index: u32) -> &[u8] {
        let index = index as usize;
        &self.text[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }
}

fn main() -> ExitCode {
    exit_code(solve(io::stdin().lock(), io::stdout().lock()))
}

pub(crate) fn solve(input: impl Read, output: impl Write) -> io::Result<()> {
    let names = read_names(BufReader::new(input))?;
    let sources = find_sources(&names)?;

    let mut output = BufWriter::new(output);
    for (row, source) in (0..).zip(sources) {
        output.write_all(names.get(2 * row))?;
        output.write_all(PHRASE.as_bytes())?;
        output.write_all(names.get(2 * source))?;
        output.write_all(b"\n")?;
    }
    output.flush()
}

fn read_names(mut input: impl BufRead) -> io::Result<Names> {
    let mut line = Line::new(MAX_LINE_BYTES);
    let count = read_count(&mut input, &mut line, |text| split(text).is_some())?;

    let mut text = Vec::new();
    let mut bounds = vec![0];
    for _ in 0..count {
        line.advance(&mut input, WANTED_ROW)?;
        for name in split(line.text()).ok_or_else(|| line.expected(WANTED_ROW))? {
            text.extend(name);
            let end = u32::try_from(text.len());
            bounds.push(end.map_err(|_| line.expected("under 4 GiB of names"))?);
        }
    }
    text.shrink_to_fit();
    Ok(Names { text, bounds })
}

/// The names on each side of the phrase, which must occur once. Lower case is tried
/// first, and then any case.
fn split(row: &[u8]) -> Option<[&[u8]; 2]> {
    let mut words = Vec::new();
    let mut start = 0;
    for word in row.split(is_blank) {
        if !word.is_empty() {
            words.push(start..start + word.len());
        }
        start += word.len() + 1;
    }

    for same in [<[u8]>::eq, <[u8]>::eq_ignore_ascii_case] {
        let is_phrase = |four: &[Range<usize>]| {
            let mut pairs = four.iter().zip(PHRASE.split_ascii_whitespace());
            pairs.all(|(word, wanted)| same(&row[word.clone()], wanted.as_bytes()))
        };
        // The phrase needs a word of a name on each side.
        let mut found = words.windows(6).filter(|six| is_phrase(&six[1..5]));
        if let Some(six) = found.next() {
            let names = [&row[..six[0].end], &row[six[5].start..]];
            return found.next().is_none().then_some(names);
        }
    }
    None
}

/// For each row, the row in which its passer receives the ball.
fn find_sources(names: &Names) -> io::Result<Vec<u32>> {
    // Sorting brings equal names together. Their hashes are quicker to compare.
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let with_hash = |index| (hasher.hash_one(names.get(index)) as u32, index);
    let mut sorted = Vec::from_iter((0..names.bounds.len() as u32 - 1).map(with_hash));
    let compare = |(hash_a, a): &(u32, u32), (hash_b, b): &(u32, u32)| {
        let by_name = || names.get(*a).cmp(names.get(*b));
        hash_a.cmp(hash_b).then_with(by_name)
    };
    sorted.sort_unstable_by(compare);

    let mut sources = vec![0; sorted.len() / 2];
    for person in sorted.chunk_by(|a, b| compare(a, b).is_eq()) {
        let (passer, receiver) = match *person {
            // One passer and one receiver, in either order.
            [(_, a), (_, b)] | [(_, b), (_, a)] if a % 2 == 0 && b % 2 == 1 => (a, b),
            _ => {
                let name = quote(names.get(person[0].1));
                let message = format!("expected {name} to pass once and receive once");
                return Err(io::Error::new(ErrorKind::InvalidData, message));
            }
        };
        sources[passer as usize / 2] = receiver / 2;
    }
    Ok(sources)
}
