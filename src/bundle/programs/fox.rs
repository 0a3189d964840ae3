//! Rock Paper Scissors Fox: answer each move with the one that beats it.

mod count;
mod line;

use self::count::read_count;
use self::line::{exit_code, Line};
use std::io;
use std::io::BufReader;
use std::io::BufWriter;
use std::io::Read;
use std::io::Write;
use std::process::ExitCode;

const MAX_LINE_BYTES: usize = 1 << 20;
const MOVES: [&str; 5] = ["Rock", "Paper", "Scissors", "Fox", "Foxen"];
const WANTED_ROW: &str = "Rock, Paper, Scissors, Fox or Foxen";

fn main() -> ExitCode {
    exit_code(solve(io::stdin().lock(), io::stdout().lock()))
}

pub(crate) fn solve(input: impl Read, output: impl Write) -> io::Result<()> {
    let mut input = BufReader::new(input);
    let mut output = BufWriter::new(output);
    let mut line = Line::new(MAX_LINE_BYTES);
    let count = read_count(&mut input, &mut line, |text| parse(text).is_some())?;

    for _ in 0..count {
        // The other player may wait for the answers before moving again.
        if !input.buffer().trim_ascii_start().contains(&b'\n') {
            output.flush()?;
        }

        line.advance(&mut input, WANTED_ROW)?;
        let answer = match parse(line.text()) {
            Some("Rock") => "Paper\n",
            Some("Paper") => "Scissors\n",
            Some("Scissors") => "Rock\n",
            Some("Fox") => "Foxen\n",
            Some("Foxen") => break,
            _ => return Err(line.expected(WANTED_ROW)),
        };
        output.write_all(answer.as_bytes())?;
    }
    output.flush()
}

/// The move that `text` spells, in any letter case.
fn parse(text: &[u8]) -> Option<&'static str> {
    let is_spelled = |name: &&str| text.eq_ignore_ascii_case(name.as_bytes());
    MOVES.into_iter().find(is_spelled)
}
