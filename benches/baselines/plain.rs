//! What a Rust user would write first: bstr's line loop, a `HashMap`, a `Vec`. Tidy input only.

use bstr::io::BufReadExt;
use std::collections::HashMap;
use std::io::{self, BufRead, BufWriter, Write};

const PHRASE: &str = " passes the ball to ";

pub(crate) fn solve(puzzle: &str, input: impl BufRead, output: impl Write) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, output);
    match puzzle {
        "fox" => fox(input, &mut output),
        "ball" => ball(&io::read_to_string(input)?, &mut output),
        "quest" => quest(&io::read_to_string(input)?, &mut output),
        _ => Err(io::Error::other("expected fox, ball or quest")),
    }?;
    output.flush()
}

fn fox(mut input: impl BufRead, output: &mut impl Write) -> io::Result<()> {
    input.skip_until(b'\n')?;
    input.for_byte_line(|line| {
        let answer = match line {
            b"Rock" => "Paper\n",
            b"Paper" => "Scissors\n",
            b"Scissors" => "Rock\n",
            b"Fox" => "Foxen\n",
            _ => return Ok(false),
        };
        output.write_all(answer.as_bytes()).map(|()| true)
    })
}

fn ball(input: &str, output: &mut impl Write) -> io::Result<()> {
    let rows = Vec::from_iter(input.lines().filter_map(|row| row.split_once(PHRASE)));
    let passer_to: HashMap<_, _> = rows.iter().map(|&(from, to)| (to, from)).collect();
    rows.iter()
        .try_for_each(|(from, _)| writeln!(output, "{from}{PHRASE}{}", passer_to[from]))
}

fn quest(input: &str, output: &mut impl Write) -> io::Result<()> {
    let mut lines = input.lines();
    let mut words = Vec::from_iter(lines.next().unwrap_or_default().split(' '));
    for line in lines {
        let find = |word| words.iter().position(|&other| other == word);
        let place = |index: &str, shift, end| {
            let place = usize::try_from(index.parse::<i64>().ok()? + shift).ok()?;
            (place < end).then_some(place)
        };
        match Vec::from_iter(line.split(' '))[..] {
            ["Delete", index] => {
                if let Some(at) = place(index, 1, words.len()) {
                    words.remove(at);
                }
            }
            ["Put", word, index] => {
                if let Some(at) = place(index, -1, words.len() + 1) {
                    words.insert(at, word);
                }
            }
            ["Swap", a, b] => {
                if let (Some(a), Some(b)) = (find(a), find(b)) {
                    words.swap(a, b);
                }
            }
            ["Replace", new, old] => {
                if let Some(at) = find(old) {
                    words[at] = new;
                }
            }
            ["Sort"] => words.sort_by(|a, b| b.cmp(a)),
            _ => break,
        }
    }
    writeln!(output, "{}", words.join(" "))
}
